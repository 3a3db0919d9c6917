/* A predictor's life, its moves, and its exchange with the server. */
#include "net/predictor.h"

#include "movement/saving/change_bytes.h"
#include "movement/saving/restore.h"
#include "net/moves_packet.h"

/* With the envelope, this stays within a datagram that no route splits. */
#define MAX_MOVES_BODY_BYTES 1160

static lope_result record_change(void *user, const lope_character *character, const lope_change *change)
{
    lope_predictor *predictor = user;
    next_move *next = &predictor->next;
    if (predictor->is_replaying) {
        return LOPE_OK;
    }
    byte_writer writer = {next->changes, sizeof next->changes, next->change_size};
    lope_change_write(character, change, &writer);
    if (writer.size > writer.capacity || next->change_count == MAX_MOVE_CHANGES) {
        return REFUSE(predictor->endpoint.host, LOPE_ERROR_FULL,
                      "change: one move holds at most %d changes in %d bytes", MAX_MOVE_CHANGES,
                      MAX_MOVE_CHANGE_BYTES);
    }
    next->change_size = (uint16_t)writer.size;
    next->change_count++;
    return LOPE_OK;
}

static void release_predictor(lope_predictor *predictor)
{
    lope_move_queue_release(&predictor->moves, predictor->endpoint.host);
    lope_host_release(predictor->endpoint.host, predictor);
}

lope_result lope_predictor_create(lope_character *character, const lope_net_def *def,
                                  lope_predictor **predictor)
{
    net_endpoint endpoint;
    lope_result result = lope_endpoint_init(&endpoint, LOPE_ROLE_PREDICTOR, character, def);
    if (result != LOPE_OK) {
        return result;
    }
    if (!predictor) {
        return REFUSE_NULL(endpoint.host, "predictor");
    }
    lope_predictor *made = lope_host_allocate(endpoint.host, 1, sizeof *made);
    if (!made) {
        return LOPE_ERROR_OUT_OF_MEMORY;
    }
    made->endpoint = endpoint;
    made->tick = endpoint_now(&endpoint);
    result = lope_move_queue_init(&made->moves, endpoint.host, endpoint.def.max_moves)
                 ? lope_character_set_recorder(character, record_change, made)
                 : LOPE_ERROR_OUT_OF_MEMORY;
    if (result != LOPE_OK) {
        release_predictor(made);
        return result;
    }
    lope_character_set_manual(character, true);
    *predictor = made;
    return LOPE_OK;
}

static void destroy_predictor(net_endpoint *endpoint)
{
    lope_character_set_recorder(endpoint->character, NULL, NULL);
    lope_character_set_manual(endpoint->character, false);
    release_predictor((lope_predictor *)endpoint);
}

void lope_predictor_destroy(lope_predictor *predictor)
{
    if (predictor && !lope_endpoint_defers_destroy(&predictor->endpoint)) {
        destroy_predictor(&predictor->endpoint);
    }
}

lope_result lope_predictor_attach(lope_predictor *predictor, const uint8_t *bytes, size_t size)
{
    if (!predictor || !bytes) {
        return predictor ? REFUSE_NULL(predictor->endpoint.host, "bytes") : REFUSE_NULL(NULL, "predictor");
    }
    next_move *next = &predictor->next;
    const size_t room = sizeof next->attachment - next->attachment_size;
    if (size > room) {
        return REFUSE(predictor->endpoint.host, LOPE_ERROR_FULL,
                      "size is %lu, but this move's attachment has room for %lu more", (unsigned long)size,
                      (unsigned long)room);
    }
    memcpy(next->attachment + next->attachment_size, bytes, size);
    next->attachment_size = (uint16_t)(next->attachment_size + size);
    return LOPE_OK;
}

/* The saved moves and the told events belong to ticks that are no longer just behind. */
static void restart_predictor_at(lope_predictor *predictor, uint64_t tick)
{
    if (tick != predictor->tick) {
        lope_move_queue_drop_through(&predictor->moves, UINT64_MAX);
        memset(predictor->told, 0, sizeof predictor->told);
        predictor->tick = tick;
    }
}

/* What the host saw of the character before an answer. */
typedef struct predicted_state {
    net_placement placement;
    uint64_t hash;
} predicted_state;

static void announce_correction(lope_predictor *predictor, const predicted_state *before)
{
    const lope_character *character = predictor->endpoint.character;
    if (lope_character_hash(character) == before->hash) {
        return;
    }
    const net_placement jump = placement_jump(before->placement, net_placement_of(character));
    lope_fading_hide(&predictor->fading, &predictor->endpoint.def, jump);
    predictor->fading.previous = predictor->fading.current;
    predictor->correction = plus(predictor->correction, jump.position);
    predictor->is_corrected = true;
}

/* All that can refuse comes before any change to the predictor. */
static lope_result take_answer(lope_predictor *predictor, const net_answer *answer)
{
    const net_endpoint *endpoint = &predictor->endpoint;
    const predicted_state before = {net_placement_of(endpoint->character),
                                    lope_character_hash(endpoint->character)};
    tick_sync sync = predictor->sync;
    const uint64_t tick = lope_tick_sync_update(&sync, endpoint, answer);
    const bool jumps = tick != endpoint_now(endpoint);
    const bool restores = answer->snapshot && (jumps || lope_predictor_is_wrong(predictor, answer));
    const uint64_t old_tick = endpoint_now(endpoint);
    lope_result result = jumps ? lope_world_set_tick_number(endpoint->world, tick) : LOPE_OK;
    if (result == LOPE_OK && restores) {
        result =
            lope_character_restore_from_peer(endpoint->character, answer->snapshot, answer->snapshot_size);
        if (result != LOPE_OK && jumps) {
            lope_world_set_tick_number(endpoint->world, old_tick);
        }
    }
    if (result != LOPE_OK) {
        return result;
    }
    predictor->sync = sync;
    predictor->received_tick = answer->received_tick;
    restart_predictor_at(predictor, jumps ? tick : predictor->tick);
    /* The move of the answer's own tick stays, since its hash judges further answers for that tick. */
    if (answer->stepped_tick > 0) {
        lope_move_queue_drop_through(&predictor->moves, answer->stepped_tick - 1);
    }
    if (restores) {
        lope_predictor_replay(predictor, answer);
        announce_correction(predictor, &before);
    }
    return LOPE_OK;
}

lope_result lope_predictor_receive(lope_predictor *predictor, const uint8_t *bytes, size_t size)
{
    if (!predictor) {
        return REFUSE_NULL(NULL, "predictor");
    }
    net_endpoint *endpoint = &predictor->endpoint;
    opened_packet packet;
    lope_result result = lope_packet_open(endpoint, bytes, size, &packet);
    if (result != LOPE_OK) {
        return result;
    }
    net_answer answer;
    if (!lope_answer_read(packet, &answer)) {
        return REFUSE_PACKET_BODY(endpoint, "answer is");
    }
    result = lope_endpoint_enter(endpoint);
    if (result != LOPE_OK) {
        return result;
    }
    result = lope_packet_is_late(endpoint, &packet) ? LOPE_OK : take_answer(predictor, &answer);
    if (result == LOPE_OK) {
        lope_packet_accept(endpoint, &packet);
    }
    lope_endpoint_leave(endpoint, destroy_predictor);
    return result;
}

/* A full queue loses its oldest moves, so that a client that hears nothing still moves. */
static void save_predicted_move(lope_predictor *predictor)
{
    next_move *next = &predictor->next;
    const saved_move move = {.tick = predictor->tick,
                             .command = predictor->last_command,
                             .hash = short_hash_of(predictor->endpoint.character),
                             .change_size = next->change_size,
                             .attachment_size = next->attachment_size};
    while (!lope_move_queue_push(&predictor->moves, &move, next->changes, next->attachment)) {
        lope_move_queue_drop_through(&predictor->moves, queued_move(&predictor->moves, 0)->tick);
    }
    next->change_size = next->change_count = next->attachment_size = 0;
}

static lope_result step_predictor(lope_predictor *predictor, uint64_t tick)
{
    const net_endpoint *endpoint = &predictor->endpoint;
    lope_command command;
    const lope_result result = lope_character_consume(endpoint->character, &command, sizeof command);
    if (result != LOPE_OK) {
        return result;
    }
    predictor->last_command = lope_command_packed(&command, endpoint->centimetre);
    command = lope_command_unpacked(&predictor->last_command, endpoint->centimetre);
    return lope_character_step(endpoint->character, tick, endpoint->def.tick_seconds, &command);
}

static lope_result run_predicted_tick(lope_predictor *predictor)
{
    const net_endpoint *endpoint = &predictor->endpoint;
    const uint64_t now = endpoint_now(endpoint);
    lope_result result = lope_endpoint_check_tick(endpoint, predictor->tick);
    if (result == LOPE_OK) {
        result = step_predictor(predictor, now);
    }
    if (result != LOPE_OK) {
        return result;
    }
    restart_predictor_at(predictor, now - 1);
    predictor->tick = now;
    predictor->sync.count++;
    save_predicted_move(predictor);
    predictor->fading.previous = predictor->fading.current;
    lope_fading_fade(&predictor->fading, &endpoint->def);
    if (predictor->shown_teleports != endpoint->character->state.teleport_count) {
        predictor->shown_teleports = endpoint->character->state.teleport_count;
        predictor->fading = (net_fading){0};
    }
    lope_predictor_tell_events(predictor);
    return LOPE_OK;
}

lope_result lope_predictor_tick(lope_predictor *predictor)
{
    if (!predictor) {
        return REFUSE_NULL(NULL, "predictor");
    }
    lope_result result = lope_endpoint_enter(&predictor->endpoint);
    if (result == LOPE_OK) {
        result = run_predicted_tick(predictor);
        lope_endpoint_leave(&predictor->endpoint, destroy_predictor);
    }
    return result;
}

/* The moves that the server lacks, and at least one. If they are too many, the newest: the older ones have
 * had their packets, and waiting for them would hold up the rest by a round trip. */
static uint32_t count_moves_to_send(const lope_predictor *predictor)
{
    const uint64_t lacking =
        predictor->tick > predictor->received_tick ? predictor->tick - predictor->received_tick : 1;
    uint32_t count = predictor->moves.count < MAX_PACKET_MOVES ? predictor->moves.count : MAX_PACKET_MOVES;
    for (count = lacking < count ? (uint32_t)lacking : count; count > 1; count = count * 3 / 4) {
        byte_writer measure = {0};
        lope_moves_write(&predictor->moves, count, &measure);
        if (measure.size <= MAX_MOVES_BODY_BYTES) {
            break;
        }
    }
    return count;
}

lope_result lope_predictor_write(lope_predictor *predictor, uint8_t *bytes, size_t capacity, size_t *size)
{
    if (!predictor) {
        return REFUSE_NULL(NULL, "predictor");
    }
    const net_endpoint *endpoint = &predictor->endpoint;
    byte_writer writer;
    lope_result result = lope_packet_prepare(endpoint, bytes, capacity, size, &writer);
    if (result != LOPE_OK || predictor->moves.count == 0 ||
        !is_packet_due(endpoint, predictor->sent_count, predictor->sync.count, endpoint->def.send_interval)) {
        return result;
    }
    lope_packet_begin(endpoint, LOPE_ROLE_AUTHORITY, predictor->sync.count, &writer);
    lope_moves_write(&predictor->moves, count_moves_to_send(predictor), &writer);
    result = lope_packet_seal(endpoint, &writer, size);
    if (result == LOPE_OK) {
        predictor->sent_count = predictor->sync.count;
    }
    return result;
}

double lope_predictor_clock_scale(const lope_predictor *predictor)
{
    return predictor ? lope_tick_sync_clock_scale(&predictor->sync, &predictor->endpoint.def) : 0;
}

double lope_predictor_round_trip(const lope_predictor *predictor)
{
    if (!predictor) {
        return 0;
    }
    const tick_sync *sync = &predictor->sync;
    return sync->has_round_trip ? sync->round_trip * predictor->endpoint.def.tick_seconds : -1;
}

lope_drawn lope_predictor_drawn(const lope_predictor *predictor, double fraction)
{
    return predictor ? lope_fading_drawn(&predictor->fading, predictor->endpoint.character, fraction)
                     : (lope_drawn){0};
}
