/* Handing the parts of a feed's packet to a client's roles. */
#include "movement/state/lookup.h"
#include "net/client/observer.h"
#include "net/client/predictor.h"

/* All is checked before anything is taken, and poses come first, since a correction is replayed among them.
 */
typedef enum feed_pass {
    PASS_CHECK,
    PASS_POSES,
    PASS_ANSWERS
} feed_pass;

static lope_result pass_pose(lope_observer *observer, const opened_packet *part, feed_pass pass)
{
    net_pose pose;
    const lope_result result = pass == PASS_ANSWERS ? LOPE_OK : lope_observer_check(observer, *part, &pose);
    if (result == LOPE_OK && pass == PASS_POSES) {
        lope_observer_take(observer, part, &pose);
    }
    return result;
}

static lope_result pass_answer(lope_predictor *predictor, const opened_packet *part, feed_pass pass)
{
    net_answer answer;
    checked_snapshot saved;
    const lope_result result =
        pass == PASS_POSES ? LOPE_OK : lope_predictor_check(predictor, *part, &answer, &saved);
    return result == LOPE_OK && pass == PASS_ANSWERS ? lope_predictor_take(predictor, part, &answer, &saved)
                                                     : result;
}

static lope_result pass_piece(lope_predictor *predictor, opened_packet part, feed_pass pass)
{
    uint16_t whole;
    uint16_t index;
    read_number(&part.body, &whole, sizeof whole);
    read_number(&part.body, &index, sizeof index);
    const size_t start = (size_t)index * PIECE_BYTES;
    const size_t size = part.body.size - part.body.position;
    if (part.body.overran || whole > sizeof predictor->pieces || start >= whole ||
        size != (whole - start < PIECE_BYTES ? whole - start : PIECE_BYTES)) {
        return REFUSE_PACKET_BODY(&predictor->endpoint, "piece of an answer is");
    }
    if (pass != PASS_ANSWERS || part.sequence < predictor->pieces_tick) {
        return LOPE_OK;
    }
    predictor->pieces_here =
        (part.sequence == predictor->pieces_tick ? predictor->pieces_here : 0) | 1U << index;
    predictor->pieces_tick = part.sequence;
    memcpy(predictor->pieces + start, part.body.bytes + part.body.position, size);
    part.body = (byte_reader){.bytes = predictor->pieces, .size = whole};
    return predictor->pieces_here + 1 == 1U << (whole + PIECE_BYTES - 1) / PIECE_BYTES
               ? pass_answer(predictor, &part, pass)
               : LOPE_OK;
}

static lope_result pass_parts(lope_world *world, opened_packet packet, uint64_t microseconds, feed_pass pass)
{
    lope_result result = LOPE_OK;
    for (byte_reader *parts = &packet.body; result == LOPE_OK && parts->position < parts->size;) {
        const lope_character *character = lope_world_find_character(world, take_varint(parts, UINT64_MAX));
        const uint64_t mark = take_varint(parts, LOPE_FEED_PACKET_BYTES << PART_KIND_BITS);
        const uint64_t kind = mark % (1U << PART_KIND_BITS);
        const size_t size = (size_t)(mark >> PART_KIND_BITS);
        const opened_packet part = {{.bytes = read_bytes(parts, size), .size = size}, packet.sequence};
        if (parts->overran || kind > PART_PIECE) {
            return REFUSE(&world->host, LOPE_ERROR_CORRUPT, "packet: its parts are malformed");
        }
        net_endpoint *to =
            endpoint_of(character, kind == PART_POSE ? LOPE_ROLE_OBSERVER : LOPE_ROLE_PREDICTOR);
        if (!to || packet.sequence <= to->newest_sequence) {
            continue;
        }
        if (!lope_packet_check_tick(to, microseconds)) {
            return LOPE_ERROR_VERSION;
        }
        result = kind == PART_POSE     ? pass_pose((lope_observer *)to, &part, pass)
                 : kind == PART_ANSWER ? pass_answer((lope_predictor *)to, &part, pass)
                                       : pass_piece((lope_predictor *)to, part, pass);
    }
    return result;
}

lope_result lope_feed_receive(lope_world *world, const uint8_t *bytes, size_t size)
{
    lope_result result = lope_refuse_in_tick(world, NULL, "receiving a feed's packet");
    opened_packet packet;
    uint64_t microseconds = 0;
    result =
        result == LOPE_OK ? lope_packet_open_feed(&world->host, bytes, size, &packet, &microseconds) : result;
    for (int pass = PASS_CHECK; pass <= PASS_ANSWERS && result == LOPE_OK; pass++) {
        result = pass_parts(world, packet, microseconds, (feed_pass)pass);
    }
    return result;
}
