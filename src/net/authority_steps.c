/* Running a client's moves: each once, in order, and never faster than time passes. */
#include "movement/saving/change_bytes.h"
#include "net/authority.h"

/* Moves in hand count as surplus once the link has not needed them for this long. */
#define SURPLUS_WATCH_SECONDS 1.0

static lope_trust trust_needed_for(lope_change_type type)
{
    switch (type) {
    case LOPE_CHANGE_SETTINGS:
        return LOPE_TRUST_SETTINGS;
    case LOPE_CHANGE_ADD_SOURCE:
    case LOPE_CHANGE_REMOVE_SOURCE:
    case LOPE_CHANGE_AIM_SOURCE:
        return LOPE_TRUST_ROOT_MOTION;
    default:
        return LOPE_TRUST_STATE;
    }
}

static bool is_change_allowed(const net_endpoint *endpoint, const lope_change *change)
{
    const lope_net_def *def = &endpoint->def;
    return (def->trust & trust_needed_for(change->type)) &&
           (!def->vet_change || def->vet_change(def->user, endpoint->character, change));
}

static void make_client_changes(lope_authority *authority, const uint8_t *bytes, size_t size)
{
    lope_character *character = authority->endpoint.character;
    byte_reader reader = {.bytes = bytes, .size = size};
    stored_change stored;
    while (reader.position < size && !authority->endpoint.is_doomed &&
           lope_change_read(character, &reader, &stored)) {
        stored.change.tick = authority->stepped_tick;
        if (!is_change_allowed(&authority->endpoint, &stored.change) ||
            lope_character_apply(character, &stored.change) != LOPE_OK) {
            authority->ignored_changes++;
        }
    }
}

static lope_command vetted_command(lope_authority *authority, const packed_command *packed)
{
    const lope_net_def *def = &authority->endpoint.def;
    lope_command command = lope_command_unpacked(packed, authority->endpoint.centimetre);
    if ((command.flags & LOPE_COMMAND_ANIMATION) && !(def->trust & LOPE_TRUST_ROOT_MOTION)) {
        command.flags &= ~(uint32_t)LOPE_COMMAND_ANIMATION;
        command.animation_translation = ZERO_VECTOR;
        command.animation_yaw = 0;
        authority->ignored_changes++;
    }
    if (def->vet_command && !authority->endpoint.is_doomed) {
        def->vet_command(def->user, authority->endpoint.character, &command);
    }
    return command;
}

static bool step_authority(lope_authority *authority, const lope_command *command)
{
    lope_character *character = authority->endpoint.character;
    const double seconds = authority->endpoint.def.tick_seconds;
    if (lope_character_step(character, authority->stepped_tick, seconds, command) != LOPE_OK) {
        return false;
    }
    lope_pawn_set_view(lope_character_pawn(character), command->view_yaw, command->view_pitch);
    lope_authority_watch_step(authority);
    return true;
}

static void run_forced_step(lope_authority *authority)
{
    const packed_command idle = lope_command_idle(&authority->last_command);
    const lope_command command = lope_command_unpacked(&idle, authority->endpoint.centimetre);
    step_authority(authority, &command);
    authority->forced_steps++;
    authority->owes_snapshot = true;
}

static void run_client_move(lope_authority *authority, const saved_move *move, const uint8_t *extras)
{
    const net_endpoint *endpoint = &authority->endpoint;
    make_client_changes(authority, extras, move->change_size);
    const lope_command command = vetted_command(authority, &move->command);
    if (endpoint->is_doomed) {
        return;
    }
    authority->last_command = move->command;
    if (!step_authority(authority, &command)) {
        run_forced_step(authority);
    } else if (move->has_hash) {
        authority->owes_snapshot = move->hash != short_hash_of(endpoint->character);
    }
    if (move->attachment_size > 0 && endpoint->def.take_attachment && !endpoint->is_doomed) {
        endpoint->def.take_attachment(endpoint->def.user, endpoint->character, extras + move->change_size,
                                      move->attachment_size);
    }
}

/* Without credit the tick still passes, but not as the client's. So withholding moves banks no time. */
static void run_next_step(lope_authority *authority)
{
    move_queue *moves = &authority->moves;
    authority->stepped_tick++;
    if (moves->count > 0 && queued_move(moves, 0)->tick == authority->stepped_tick &&
        authority->pacer.credit > 0) {
        authority->pacer.credit--;
        run_client_move(authority, queued_move(moves, 0), moves->extras);
    } else {
        run_forced_step(authority);
    }
    lope_move_queue_drop_through(moves, authority->stepped_tick);
}

static void watch_spare_moves(step_pacer *pacer, const net_endpoint *endpoint, uint64_t spare)
{
    if (pacer->watched == 0 || spare < pacer->least_spare) {
        pacer->least_spare = spare;
    }
    if (++pacer->watched >= endpoint_ticks(endpoint, SURPLUS_WATCH_SECONDS)) {
        const uint32_t wanted = endpoint_ticks(endpoint, endpoint->def.jitter_buffer);
        pacer->surplus = pacer->least_spare > wanted ? pacer->least_spare - wanted : 0;
        pacer->watched = 0;
    }
}

/* Running dry makes the character wait, which deepens the buffer to what the link needs. */
static unsigned count_due_steps(lope_authority *authority)
{
    const net_endpoint *endpoint = &authority->endpoint;
    step_pacer *pacer = &authority->pacer;
    const uint64_t now = authority->server_tick;
    const uint64_t received = authority_received_tick(authority);
    const uint64_t ready = (received < now ? received : now) - authority->stepped_tick;
    const uint32_t wanted = endpoint_ticks(endpoint, endpoint->def.jitter_buffer);
    const bool is_overdue = now - authority->stepped_tick > endpoint_ticks(endpoint, endpoint->def.max_delay);
    if (ready == 0) {
        pacer->wait = wanted;
        pacer->watched = 0;
        pacer->surplus = 0;
        return is_overdue || pacer->silence > endpoint_ticks(endpoint, endpoint->def.max_silence);
    }
    if (pacer->wait > 0 && ready <= wanted && !is_overdue) {
        pacer->wait--;
        return 0;
    }
    pacer->wait = 0;
    const unsigned steps = pacer->surplus > 0 && ready > 1 ? 2 : 1;
    pacer->surplus -= steps - 1;
    watch_spare_moves(pacer, endpoint, ready - steps);
    return steps;
}

static void pass_server_tick(lope_authority *authority)
{
    const net_endpoint *endpoint = &authority->endpoint;
    step_pacer *pacer = &authority->pacer;
    pacer->silence += pacer->silence < UINT32_MAX;
    pacer->credit += pacer->credit <= endpoint_ticks(endpoint, endpoint->def.time_allowance);

    /* Only if the host wound its world forward, or skipped this authority. */
    const uint32_t longest = endpoint_ticks(endpoint, endpoint->def.max_delay) + 1;
    if (authority->server_tick - authority->stepped_tick > longest) {
        authority->stepped_tick = authority->server_tick - longest;
        lope_move_queue_drop_through(&authority->moves, authority->stepped_tick);
    }
}

void lope_authority_run_steps(lope_authority *authority)
{
    lope_character *character = authority->endpoint.character;
    pass_server_tick(authority);
    const unsigned steps = count_due_steps(authority);
    if (steps == 1) {
        run_next_step(authority);
        return;
    }
    for (unsigned i = 0; i < steps && !authority->endpoint.is_doomed; i++) {
        run_next_step(authority);
        lope_event_list_collect(&authority->events, character);
    }
    lope_event_list_publish(&authority->events, character);
}
