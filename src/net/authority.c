/* An authority's life, and its exchange with the owner. */
#include "net/authority.h"

#include "net/answer_packet.h"
#include "net/moves_packet.h"

static void release_authority(lope_authority *authority)
{
    const lope_host *host = authority->endpoint.host;
    lope_move_queue_release(&authority->moves, host);
    lope_host_release(host, authority->history.ring);
    lope_host_release(host, authority);
}

static lope_result equip_authority(lope_authority *authority)
{
    const net_endpoint *endpoint = &authority->endpoint;
    const lope_net_def *def = &endpoint->def;
    capsule_history *history = &authority->history;
    history->capacity = endpoint_ticks(endpoint, def->history_seconds) + 1;
    history->ring = lope_host_allocate(endpoint->host, history->capacity, sizeof *history->ring);
    if (!history->ring) {
        return LOPE_ERROR_OUT_OF_MEMORY;
    }
    if (!def->has_owner) {
        return LOPE_OK;
    }
    const uint32_t room = endpoint_ticks(endpoint, def->max_delay + def->time_allowance) + 2;
    return lope_move_queue_init(&authority->moves, endpoint->host, room)
               ? lope_character_set_manual(endpoint->character, true)
               : LOPE_ERROR_OUT_OF_MEMORY;
}

static void start_authority(lope_authority *authority)
{
    const net_endpoint *endpoint = &authority->endpoint;
    const uint64_t now = endpoint_now(endpoint);
    const lope_pawn *pawn = lope_character_pawn(endpoint->character);
    const lope_command view = {.view_yaw = lope_pawn_view_yaw(pawn),
                               .view_pitch = lope_pawn_view_pitch(pawn)};
    authority->last_command = lope_command_packed(&view, endpoint->centimetre);
    authority->server_tick = authority->stepped_tick = authority->heard_tick = authority->answered_tick = now;
    authority->poses.posed_tick = authority->poses.server_tick = now;
    authority->history.oldest_tick = authority->history.newest_tick = now;
    lope_authority_remember(authority);
}

lope_result lope_authority_create(lope_character *character, const lope_net_def *def,
                                  lope_authority **authority)
{
    net_endpoint endpoint;
    lope_result result = lope_endpoint_init(&endpoint, LOPE_ROLE_AUTHORITY, character, def);
    if (result != LOPE_OK) {
        return result;
    }
    if (!authority) {
        return REFUSE_NULL(endpoint.host, "authority");
    }
    lope_authority *made = lope_host_allocate(endpoint.host, 1, sizeof *made);
    if (!made) {
        return LOPE_ERROR_OUT_OF_MEMORY;
    }
    made->endpoint = endpoint;
    result = equip_authority(made);
    if (result != LOPE_OK) {
        release_authority(made);
        return result;
    }
    start_authority(made);
    *authority = made;
    return LOPE_OK;
}

static void destroy_authority(net_endpoint *endpoint)
{
    if (endpoint->def.has_owner) {
        lope_character_set_manual(endpoint->character, false);
    }
    release_authority((lope_authority *)endpoint);
}

void lope_authority_destroy(lope_authority *authority)
{
    if (authority && !lope_endpoint_defers_destroy(&authority->endpoint)) {
        destroy_authority(&authority->endpoint);
    }
}

/* Moves that are too early or find no room stay unacknowledged, so an honest client sends them again. */
static void queue_new_moves(lope_authority *authority, moves_reader *reader)
{
    const net_endpoint *endpoint = &authority->endpoint;
    const uint64_t latest =
        endpoint_now(endpoint) + 1 + endpoint_ticks(endpoint, endpoint->def.time_allowance);
    if (reader->newest_tick > latest) {
        const double excess = (double)(reader->newest_tick - latest) * endpoint->def.tick_seconds;
        authority->excess_seconds = greater(authority->excess_seconds, excess);
        /* Its hash goes unchecked. */
        authority->owes_snapshot = true;
    } else if (reader->newest_tick != authority->claimed_tick) {
        authority->pacer.silence = 0;
    }
    authority->claimed_tick = reader->newest_tick;
    while (lope_moves_take(reader) && reader->move.tick <= latest) {
        if (reader->move.tick > authority_received_tick(authority) &&
            !lope_move_queue_push(&authority->moves, &reader->move, reader->move_extras,
                                  reader->move_extras + reader->move.change_size)) {
            return;
        }
    }
}

lope_result lope_authority_receive(lope_authority *authority, const uint8_t *bytes, size_t size)
{
    if (!authority) {
        return REFUSE_NULL(NULL, "authority");
    }
    net_endpoint *endpoint = &authority->endpoint;
    if (!endpoint->def.has_owner) {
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
    if (!lope_packet_is_late(endpoint, &packet)) {
        queue_new_moves(authority, &reader);
        authority->heard_tick = authority->server_tick;
    }
    lope_packet_accept(endpoint, &packet);
    return LOPE_OK;
}

lope_result lope_authority_tick(lope_authority *authority)
{
    if (!authority) {
        return REFUSE_NULL(NULL, "authority");
    }
    lope_result result = lope_endpoint_check_tick(&authority->endpoint, authority->server_tick);
    result = result == LOPE_OK ? lope_endpoint_enter(&authority->endpoint) : result;
    if (result != LOPE_OK) {
        return result;
    }
    authority->server_tick = endpoint_now(&authority->endpoint);
    if (authority->endpoint.def.has_owner) {
        lope_authority_run_steps(authority);
    } else {
        authority->stepped_tick = authority->server_tick;
        lope_authority_watch_step(authority);
    }
    lope_authority_remember(authority);
    lope_endpoint_leave(&authority->endpoint, destroy_authority);
    return LOPE_OK;
}

/* The snapshot is taken now rather than after the step, so that it holds the host's changes since. */
static lope_result add_snapshot_to_answer(const lope_authority *authority, uint8_t *room, net_answer *answer)
{
    const net_endpoint *endpoint = &authority->endpoint;
    answer->hash = short_hash_of(endpoint->character);
    answer->snapshot = room;
    return lope_character_save(endpoint->character, room, LOPE_MAX_SNAPSHOT_BYTES, &answer->snapshot_size);
}

static lope_result write_authority_answer(const lope_authority *authority, byte_writer *writer, size_t *size)
{
    const net_endpoint *endpoint = &authority->endpoint;
    uint8_t room[LOPE_MAX_SNAPSHOT_BYTES];
    net_answer answer = {.server_tick = authority->server_tick,
                         .stepped_tick = authority->stepped_tick,
                         .received_tick = authority_received_tick(authority),
                         .echo = endpoint->newest_sequence,
                         .echo_age = authority->server_tick - authority->heard_tick};
    const lope_result result =
        authority->owes_snapshot ? add_snapshot_to_answer(authority, room, &answer) : LOPE_OK;
    if (result != LOPE_OK) {
        return result;
    }
    lope_packet_begin(endpoint, LOPE_ROLE_PREDICTOR, answer.server_tick, writer);
    lope_answer_write(&answer, writer);
    return lope_packet_seal(endpoint, writer, size);
}

lope_result lope_authority_write_answer(lope_authority *authority, uint8_t *bytes, size_t capacity,
                                        size_t *size)
{
    if (!authority) {
        return REFUSE_NULL(NULL, "authority");
    }
    const net_endpoint *endpoint = &authority->endpoint;
    byte_writer writer;
    lope_result result = lope_packet_prepare(endpoint, bytes, capacity, size, &writer);
    if (result != LOPE_OK || !endpoint->def.has_owner ||
        !is_packet_due(endpoint, authority->answered_tick, authority->server_tick,
                       endpoint->def.send_interval)) {
        return result;
    }
    result = write_authority_answer(authority, &writer, size);
    if (result == LOPE_OK) {
        authority->answered_tick = authority->server_tick;
    }
    return result;
}

lope_result lope_authority_status(const lope_authority *authority, lope_owner_status *status, size_t size)
{
    if (!authority) {
        return REFUSE_NULL(NULL, "authority");
    }
    const lope_owner_status whole = {.waiting_moves = authority->moves.count,
                                     .tick = authority->stepped_tick,
                                     .forced_steps = authority->forced_steps,
                                     .ignored_changes = authority->ignored_changes,
                                     .excess_seconds = authority->excess_seconds};
    return lope_sized_write(status, size, &whole, sizeof whole);
}
