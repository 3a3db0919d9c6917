/* An authority's exchange with the owner. */
#include "movement/saving/snapshot.h"
#include "net/server/authority.h"
#include "net/wire/answer_packet.h"
#include "net/wire/moves_packet.h"

/* While the client stays wrong, snapshots go out this often. */
#define SNAPSHOT_SECONDS 0.05

/* The delay follows its samples slowly, so that no single packet buys a shot more of the past. */
#define DELAY_SAMPLE_WEIGHT 0.05
#define DELAY_SAMPLE_SECONDS 0.1

static void note_delay(const net_endpoint *endpoint, owner_link *owner, const moves_reader *reader)
{
    const double sample =
        greater((double)endpoint_now(endpoint) - (double)reader->heard_tick, 0) + owner->moves.count;
    const double clip = DELAY_SAMPLE_SECONDS / endpoint->def.tick_seconds;
    owner->delay = owner->delay == 0
                       ? lesser(sample, 3 * clip)
                       : owner->delay + DELAY_SAMPLE_WEIGHT * clamped(sample - owner->delay, -clip, clip);
}

/* Moves that are too early or find no room stay unacknowledged, so an honest client sends them again. */
static void queue_new_moves(const net_endpoint *endpoint, owner_link *owner, moves_reader *reader)
{
    const uint64_t latest =
        endpoint_now(endpoint) + 1 + endpoint_ticks(endpoint, endpoint->def.time_allowance);
    if (reader->newest_tick > latest) {
        const double excess = (double)(reader->newest_tick - latest) * endpoint->def.tick_seconds;
        owner->excess_seconds = greater(owner->excess_seconds, excess);
        /* Its hash goes unchecked. */
        owner->owes_snapshot = true;
    }
    while (lope_moves_take(reader) && reader->move.tick <= latest) {
        if (reader->move.tick <= owner->received_tick) {
            continue;
        }
        const bool is_stale =
            reader->move.tick + endpoint_ticks(endpoint, endpoint->def.max_delay) <= endpoint_now(endpoint);
        if (!is_stale && !lope_move_queue_push(&owner->moves, &reader->move, reader->move_changes)) {
            return;
        }
        owner->ignored_changes += is_stale && reader->move.change_size > 0;
        owner->received_tick = reader->move.tick;
    }
}

static void take_moves(lope_authority *authority, moves_reader *reader)
{
    owner_link *owner = authority->owner;
    queue_new_moves(&authority->endpoint, owner, reader);
    owner->heard_tick = authority->server_tick;
    if (lope_mailbox_acknowledge(&owner->rules.announcements, reader->announcements)) {
        owner->rules.acknowledged_tick = reader->newest_tick;
    }
    if (reader->heard_tick != 0) {
        note_delay(&authority->endpoint, owner, reader);
    }
}

lope_result lope_authority_receive(lope_authority *authority, const uint8_t *bytes, size_t size)
{
    if (!authority) {
        return REFUSE_NULL(NULL, "authority");
    }
    net_endpoint *endpoint = &authority->endpoint;
    if (!authority->owner) {
        return REFUSE(endpoint->host, LOPE_ERROR_STATE, "has_owner is off, so the authority takes no moves");
    }
    opened_packet packet;
    const lope_result result = lope_packet_open(endpoint, bytes, size, &packet);
    if (result != LOPE_OK) {
        return result;
    }
    moves_reader reader;
    if (!lope_moves_open(endpoint->character, packet.body, &reader)) {
        return REFUSE_PACKET_BODY(endpoint, "moves are");
    }
    lope_mailbox_read(&authority->owner->attachments, &reader.attachments);
    if (!lope_packet_is_late(endpoint, &packet)) {
        take_moves(authority, &reader);
    }
    lope_packet_accept(endpoint, &packet);
    return LOPE_OK;
}

static bool is_snapshot_due(const lope_authority *authority)
{
    const owner_link *owner = authority->owner;
    return owner->owes_snapshot && is_packet_due(&authority->endpoint, owner->snapshot_tick,
                                                 authority->server_tick, SNAPSHOT_SECONDS);
}

/* The snapshot is taken now rather than after the step, so that it holds the host's changes since. */
bool lope_authority_put_answer(lope_authority *authority, byte_writer *writer)
{
    const net_endpoint *endpoint = &authority->endpoint;
    owner_link *owner = authority->owner;
    if (!owner ||
        !is_packet_due(endpoint, owner->answered_tick, authority->server_tick, endpoint->def.send_interval)) {
        return false;
    }
    uint8_t room[LOPE_MAX_SNAPSHOT_BYTES];
    byte_writer saved = {room, sizeof room, 0};
    if (is_snapshot_due(authority)) {
        lope_snapshot_write(endpoint->character, &saved);
    }
    const net_answer answer = {.server_tick = authority->server_tick,
                               .received_tick = owner->received_tick,
                               .echo = endpoint->newest_sequence,
                               .echo_age = authority->server_tick - owner->heard_tick,
                               .attachments = owner->attachments.end,
                               .snapshot = room,
                               .snapshot_size = saved.size};
    lope_answer_write(&answer, &owner->rules.announcements, writer);
    return true;
}

void lope_authority_mark_answered(lope_authority *authority)
{
    if (is_snapshot_due(authority)) {
        authority->owner->snapshot_tick = authority->server_tick;
    }
    authority->owner->answered_tick = authority->server_tick;
}

lope_result lope_authority_write_answer(lope_authority *authority, uint8_t *bytes, size_t capacity,
                                        size_t *size)
{
    if (!authority) {
        return REFUSE_NULL(NULL, "authority");
    }
    const net_endpoint *endpoint = &authority->endpoint;
    byte_writer writer = {0};
    lope_result result = lope_packet_prepare(endpoint->host, bytes, capacity, size, &writer);
    if (result != LOPE_OK) {
        return result;
    }
    lope_packet_begin(endpoint, LOPE_ROLE_PREDICTOR, authority->server_tick, &writer);
    if (!lope_authority_put_answer(authority, &writer)) {
        return LOPE_OK;
    }
    result = lope_packet_seal(endpoint->host, &writer, size);
    if (result == LOPE_OK) {
        lope_authority_mark_answered(authority);
    }
    return result;
}
