/* A predictor's life, its moves, and its exchange with the server. */
#include "net/client/predictor.h"

#include "movement/saving/change_bytes.h"
#include "movement/saving/restore.h"
#include "net/wire/moves_packet.h"

/* With the envelope, this stays within a datagram that no route splits. */
#define MAX_MOVES_BODY_BYTES 1160

#define REPEAT_SECONDS 0.17

/* In centimetres, and in degrees. */
#define HAIR 0.1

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
    lope_company_release(&predictor->others);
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
    result = lope_company_init(&made->others, &made->endpoint) &&
                     lope_move_queue_init(&made->moves, endpoint.host, endpoint.def.max_moves)
                 ? lope_character_set_recorder(character, record_change, made)
                 : LOPE_ERROR_OUT_OF_MEMORY;
    if (result != LOPE_OK) {
        release_predictor(made);
        return result;
    }
    lope_character_set_manual(character, true);
    lope_endpoint_join(&made->endpoint);
    *predictor = made;
    return LOPE_OK;
}

static void destroy_predictor(net_endpoint *endpoint)
{
    lope_character_set_recorder(endpoint->character, NULL, NULL);
    lope_character_set_manual(endpoint->character, false);
    lope_endpoint_part(endpoint);
    release_predictor((lope_predictor *)endpoint);
}

void lope_predictor_destroy(lope_predictor *predictor)
{
    if (predictor && !lope_endpoint_defers_destroy(&predictor->endpoint)) {
        destroy_predictor(&predictor->endpoint);
    }
}

/* The saved moves belong to ticks that are no longer just behind.  */
static void wind_predictor_to(lope_predictor *predictor, uint64_t tick)
{
    if (tick == predictor->tick) {
        return;
    }
    lope_move_queue_drop_through(&predictor->moves, UINT64_MAX);
    for (size_t i = 0; i < MAX_TOLD_EVENTS; i++) {
        predictor->told[i].tick = tick > predictor->tick ? predictor->told[i].tick : 0;
    }
    predictor->tick = tick;
}

/* What the host saw of the character before an answer. */
typedef struct predicted_state {
    net_placement placement;
    lope_vec3 velocity;
    uint64_t hash;
    uint8_t teleports, mode, sub_mode;
} predicted_state;

/* For what happened on the server before its snapshot. */
static void tell_unless_replayed(lope_predictor *predictor, lope_event event)
{
    event_list *told = &predictor->replay_events;
    for (uint32_t i = 0; i < told->count; i++) {
        if (told->events[i].type == event.type && told->events[i].mode == event.mode) {
            return;
        }
    }
    lope_event_list_add(told, &event);
}

/* The others' poses are rounded, so one who touches them is put right by a hair, of which nobody need hear.
 */
static void announce_correction(lope_predictor *predictor, const predicted_state *before)
{
    const net_endpoint *endpoint = &predictor->endpoint;
    const lope_character *character = endpoint->character;
    const net_placement jump = placement_jump(before->placement, net_placement_of(character));
    lope_fading_hide(&predictor->fading, &endpoint->def, jump.position, jump.yaw);
    const character_state *state = &character->state;
    if (state->teleport_count != before->teleports) {
        tell_unless_replayed(predictor, (lope_event){.type = LOPE_EVENT_TELEPORTED});
    }
    if (state->mode != before->mode || state->sub_mode != before->sub_mode) {
        tell_unless_replayed(predictor, (lope_event){.type = LOPE_EVENT_MODE_CHANGED,
                                                     .mode = state->mode,
                                                     .sub_mode = state->sub_mode,
                                                     .old_mode = before->mode,
                                                     .old_sub_mode = before->sub_mode});
    }
    const double hair = HAIR * endpoint->centimetre;
    const bool is_slight =
        predictor->others.ghost_count > 0 && is_within(jump.position, hair) && fabs(jump.yaw) < HAIR &&
        is_within(minus(character->state.velocity, before->velocity), hair / endpoint->def.tick_seconds);
    if (!is_slight && lope_character_hash(character) != before->hash) {
        predictor->correction = plus(predictor->correction, jump.position);
        predictor->is_corrected = true;
    }
}

static void take_letters(lope_predictor *predictor, const net_answer *answer)
{
    mailbox *sent = &predictor->attachments;
    lope_mailbox_acknowledge(sent, answer->attachments);
    while (sent->first < sent->acknowledged) {
        drop_first_letter(sent);
    }
    mailbox *heard = &predictor->announcements;
    byte_reader reader = answer->announcements;
    lope_mailbox_read(heard, &reader);
    lope_predictor_heed_views(predictor, predictor->tick);
    while (heard->first < heard->end && letter_at(heard, heard->first)->tick <= answer->server_tick) {
        drop_first_letter(heard);
    }
}

static lope_result take_answer(lope_predictor *predictor, const net_answer *answer,
                               const checked_snapshot *saved)
{
    const net_endpoint *endpoint = &predictor->endpoint;
    lope_character *character = endpoint->character;
    tick_sync sync = predictor->sync;
    const uint64_t tick = lope_tick_sync_update(&sync, endpoint, answer);
    const bool jumps = tick != endpoint_now(endpoint);
    if (jumps && lope_world_set_tick_number(endpoint->world, tick) != LOPE_OK) {
        return LOPE_ERROR_STATE;
    }
    predictor->sync = sync;
    predictor->received_tick = answer->received_tick;
    predictor->heard_tick = answer->server_tick;
    if (jumps) {
        wind_predictor_to(predictor, tick);
    }
    take_letters(predictor, answer);
    /* The move of the answer's own tick stays, since its hash judges the answer. */
    const uint64_t judged = answer->server_tick - (answer->server_tick > 0);
    lope_move_queue_drop_through(&predictor->moves,
                                 answer->received_tick < judged ? answer->received_tick : judged);
    if (answer->snapshot && (jumps || lope_predictor_is_wrong(predictor, answer))) {
        const predicted_state before = {net_placement_of(character),    character->state.velocity,
                                        lope_character_hash(character), character->state.teleport_count,
                                        character->state.mode,          character->state.sub_mode};
        lope_snapshot_adopt(character, saved);
        lope_predictor_replay(predictor, answer);
        announce_correction(predictor, &before);
    }
    return LOPE_OK;
}

lope_result lope_predictor_check(const lope_predictor *predictor, opened_packet packet, net_answer *answer,
                                 checked_snapshot *saved)
{
    if (!lope_answer_read(packet, answer)) {
        return REFUSE_PACKET_BODY(&predictor->endpoint, "answer is");
    }
    return answer->snapshot ? lope_snapshot_check_from_peer(predictor->endpoint.character, answer->snapshot,
                                                            answer->snapshot_size, saved)
                            : LOPE_OK;
}

lope_result lope_predictor_take(lope_predictor *predictor, const opened_packet *packet,
                                const net_answer *answer, const checked_snapshot *saved)
{
    net_endpoint *endpoint = &predictor->endpoint;
    lope_result result = lope_endpoint_enter(endpoint);
    if (result != LOPE_OK) {
        return result;
    }
    result = lope_packet_is_late(endpoint, packet) ? LOPE_OK : take_answer(predictor, answer, saved);
    if (result == LOPE_OK) {
        lope_packet_accept(endpoint, packet);
    }
    lope_endpoint_leave(endpoint, destroy_predictor);
    return result;
}

lope_result lope_predictor_receive(lope_predictor *predictor, const uint8_t *bytes, size_t size)
{
    if (!predictor) {
        return REFUSE_NULL(NULL, "predictor");
    }
    opened_packet packet;
    net_answer answer;
    checked_snapshot saved;
    lope_result result = lope_packet_open(&predictor->endpoint, bytes, size, &packet);
    result = result == LOPE_OK ? lope_predictor_check(predictor, packet, &answer, &saved) : result;
    return result == LOPE_OK ? lope_predictor_take(predictor, &packet, &answer, &saved) : result;
}

/* A full queue loses its oldest moves, so that a client that hears nothing still moves. */
static void save_predicted_move(lope_predictor *predictor)
{
    next_move *next = &predictor->next;
    const saved_move move = {.tick = predictor->tick,
                             .command = predictor->last_command,
                             .hash = short_hash_of(predictor->endpoint.character),
                             .change_size = next->change_size};
    while (!lope_move_queue_push(&predictor->moves, &move, next->changes)) {
        lope_move_queue_drop_through(&predictor->moves, queued_move(&predictor->moves, 0)->tick);
    }
    next->change_size = next->change_count = 0;
    lope_predictor_post_attachment(predictor, predictor->tick);
}

static lope_result step_predictor(lope_predictor *predictor, uint64_t tick)
{
    const net_endpoint *endpoint = &predictor->endpoint;
    lope_predictor_heed_views(predictor, tick);
    lope_command command;
    const lope_result result = lope_character_consume(endpoint->character, &command, sizeof command);
    if (result != LOPE_OK) {
        return result;
    }
    predictor->last_command = lope_command_packed(&command, endpoint->centimetre);
    command = lope_command_unpacked(&predictor->last_command, endpoint->centimetre);
    lope_predictor_heed_changes(predictor, tick);
    lope_company_gather(&predictor->others, tick - 1, tick);
    return lope_company_step(&predictor->others, tick, &command);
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
    wind_predictor_to(predictor, now - 1);
    predictor->tick = now;
    predictor->sync.count++;
    save_predicted_move(predictor);
    lope_fading_tick(&predictor->fading, &endpoint->def);
    if (predictor->shown_teleports != endpoint->character->state.teleport_count) {
        predictor->shown_teleports = endpoint->character->state.teleport_count;
        predictor->fading = (lope_fading){.age = 0};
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

/* Plain input that old would come too late to matter. */
static bool is_worth_repeating(const lope_predictor *predictor, const saved_move *move)
{
    const net_endpoint *endpoint = &predictor->endpoint;
    return move->change_size > 0 || (move->command.flags & COMMAND_PRESSES) ||
           predictor->tick - move->tick <
               endpoint_ticks(endpoint, REPEAT_SECONDS + 2 * endpoint->def.send_interval);
}

/* The moves that the server lacks, and at least one. If they are too many, the newest: the older ones have
 * had their packets. */
static uint32_t count_moves_to_send(const lope_predictor *predictor, size_t room)
{
    const uint64_t lacking =
        predictor->tick > predictor->received_tick ? predictor->tick - predictor->received_tick : 1;
    uint32_t count = predictor->moves.count < MAX_PACKET_MOVES ? predictor->moves.count : MAX_PACKET_MOVES;
    count = lacking < count ? (uint32_t)lacking : count;
    while (count > 1 &&
           !is_worth_repeating(predictor, queued_move(&predictor->moves, predictor->moves.count - count))) {
        count--;
    }
    for (; count > 1; count = count * 3 / 4) {
        byte_writer measure = {0};
        lope_moves_write(&predictor->moves, count, &measure);
        if (measure.size <= room) {
            break;
        }
    }
    return count;
}

static void write_moves_body(lope_predictor *predictor, byte_writer *writer)
{
    const size_t end = writer->size + MAX_MOVES_BODY_BYTES;
    byte_writer newest = {0};
    lope_moves_write(&predictor->moves, 1, &newest);
    const size_t room = newest.size > MAX_MOVES_BODY_BYTES / 3 ? 0 : MAX_MOVES_BODY_BYTES / 2;
    lope_moves_write_head((int64_t)predictor->tick - (int64_t)predictor->heard_tick,
                          predictor->announcements.end, &predictor->attachments, room, writer);
    lope_moves_write(&predictor->moves, count_moves_to_send(predictor, end - writer->size), writer);
}

lope_result lope_predictor_write(lope_predictor *predictor, uint8_t *bytes, size_t capacity, size_t *size)
{
    if (!predictor) {
        return REFUSE_NULL(NULL, "predictor");
    }
    const net_endpoint *endpoint = &predictor->endpoint;
    byte_writer writer;
    lope_result result = lope_packet_prepare(endpoint->host, bytes, capacity, size, &writer);
    if (result != LOPE_OK || predictor->moves.count == 0 ||
        !is_packet_due(endpoint, predictor->sent_count, predictor->sync.count, endpoint->def.send_interval)) {
        return result;
    }
    lope_packet_begin(endpoint, LOPE_ROLE_AUTHORITY, predictor->sync.count, &writer);
    write_moves_body(predictor, &writer);
    result = lope_packet_seal(endpoint->host, &writer, size);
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
