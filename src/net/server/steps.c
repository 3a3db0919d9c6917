/* Running a client's moves: one in each tick, and a guess for one that is missing. */
#include "net/server/authority.h"

/* A shot may reach this much further back than the delay that was measured, for jitter and a slow frame. */
#define SHOT_SLACK_SECONDS 0.1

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

/* A client that may start root motion may still not end or aim the server's. */
static bool is_source_the_servers(const lope_authority *authority, const lope_change *change)
{
    const owner_link *owner = authority->owner;
    bool is_servers = change->type == LOPE_CHANGE_REMOVE_SOURCE || change->type == LOPE_CHANGE_AIM_SOURCE;
    for (uint32_t i = 0; i < owner->source_count; i++) {
        is_servers &= owner->sources[i] != change->option;
    }
    return is_servers && !(authority->endpoint.def.trust & LOPE_TRUST_STATE);
}

static bool is_change_allowed(const lope_authority *authority, const lope_change *change)
{
    const lope_net_def *def = &authority->endpoint.def;
    const bool ends_too_fast =
        change->source && length(change->source->finish_velocity) > def->max_root_speed;
    return (def->trust & trust_needed_for(change->type)) && !ends_too_fast &&
           !is_source_the_servers(authority, change) &&
           (!def->vet_change || def->vet_change(def->user, authority->endpoint.character, change));
}

static void forget_ended_sources(owner_link *owner, const lope_character *character)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < owner->source_count; i++) {
        owner->sources[kept] = owner->sources[i];
        kept += lope_character_has_source(character, owner->sources[i], NULL);
    }
    owner->source_count = kept;
}

static void make_client_changes(lope_authority *authority, const uint8_t *bytes, size_t size)
{
    lope_character *character = authority->endpoint.character;
    owner_link *owner = authority->owner;
    byte_reader reader = {.bytes = bytes, .size = size};
    stored_change stored;
    while (reader.position < size && !authority->endpoint.is_doomed &&
           lope_change_read(character, &reader, &stored)) {
        stored.change.tick = authority->server_tick;
        forget_ended_sources(owner, character);
        if (!is_change_allowed(authority, &stored.change) ||
            lope_character_apply(character, &stored.change) != LOPE_OK) {
            owner->ignored_changes++;
        } else if (stored.change.type == LOPE_CHANGE_ADD_SOURCE && owner->source_count < MAX_SOURCES) {
            owner->sources[owner->source_count++] = character->state.last_source_id;
        }
    }
}

/* A move that came late still makes its changes and its jump, and is the best guess at the missing one.
 * Returns a move with the tick of the newest that has come, or 0. */
static saved_move take_due_moves(lope_authority *authority)
{
    const net_endpoint *endpoint = &authority->endpoint;
    owner_link *owner = authority->owner;
    move_queue *moves = &owner->moves;
    const uint32_t patience = endpoint_ticks(endpoint, endpoint->def.max_silence);
    saved_move taken = {.tick = 0};
    uint8_t jump = 0;
    while (moves->count > 0 && queued_move(moves, 0)->tick <= authority->server_tick) {
        taken = *queued_move(moves, 0);
        make_client_changes(authority, moves->changes, taken.change_size);
        jump |= authority->server_tick - taken.tick <= patience ? taken.command.flags & COMMAND_PRESSES : 0;
        owner->is_steady = memcmp(taken.command.extension_bytes, owner->last_command.extension_bytes,
                                  LOPE_COMMAND_EXTENSION_BYTES) == 0;
        owner->last_command = taken.command;
        owner->silence = 0;
        lope_move_queue_drop_through(moves, taken.tick);
    }
    taken.command.flags |= jump;
    if (taken.tick == 0) {
        owner->silence += owner->silence <= patience;
        taken.command = lope_command_stand_in(&owner->last_command, owner->silence <= patience);
        if (owner->silence <= patience && owner->is_steady) {
            memcpy(taken.command.extension_bytes, owner->last_command.extension_bytes,
                   LOPE_COMMAND_EXTENSION_BYTES);
        }
    }
    return taken;
}

static lope_command vetted_command(lope_authority *authority, const packed_command *packed)
{
    const lope_net_def *def = &authority->endpoint.def;
    lope_command command = lope_command_unpacked(packed, authority->endpoint.centimetre);
    if ((command.flags & LOPE_COMMAND_ANIMATION) && !(def->trust & LOPE_TRUST_ROOT_MOTION)) {
        command.flags &= ~(uint32_t)LOPE_COMMAND_ANIMATION;
        command.animation_translation = ZERO_VECTOR;
        command.animation_yaw = 0;
        authority->owner->ignored_changes++;
    }
    if (def->vet_command && !authority->endpoint.is_doomed) {
        def->vet_command(def->user, authority->endpoint.character, &command);
    }
    return command;
}

/* Additive sources leave their speed behind, so a string of them must not build up more. */
static bool step_within_bounds(lope_authority *authority, const lope_command *command)
{
    net_endpoint *endpoint = &authority->endpoint;
    lope_character *character = endpoint->character;
    const double seconds = endpoint->def.tick_seconds;
    const bool is_bound = authority->owner->source_count > 0 || (command->flags & LOPE_COMMAND_ANIMATION);
    const double old_speed = length(character->state.velocity) + fabs(character->tuning->gravity) * seconds;
    const bool is_pushed = has_flag(&character->state, STATE_HAS_LAUNCH | STATE_HAS_FORCES);
    endpoint->link.root_speed_limit = is_bound ? endpoint->def.max_root_speed : 0;
    const bool has_run = lope_character_step(character, authority->server_tick, seconds, command) == LOPE_OK;
    endpoint->link.root_speed_limit = 0;
    if (is_bound && !is_pushed) {
        const double most = endpoint->def.max_root_speed + character->tuning->settings.max_walk_speed;
        character->state.velocity = limited(character->state.velocity, greater(old_speed, most));
    }
    forget_ended_sources(authority->owner, character);
    return has_run;
}

static void hand_over_attachments(lope_authority *authority)
{
    const net_endpoint *endpoint = &authority->endpoint;
    const lope_net_def *def = &endpoint->def;
    owner_link *owner = authority->owner;
    mailbox *box = &owner->attachments;
    const uint64_t now = authority->server_tick;
    const double oldest =
        (double)now - owner->delay - (def->interpolation_delay + SHOT_SLACK_SECONDS) / def->tick_seconds;
    while (box->first < box->end && !endpoint->is_doomed) {
        const letter *due = letter_at(box, box->first);
        /* One from far ahead is of a client that has been wound back since. */
        if (due->tick > now && due->tick <= now + 1 + endpoint_ticks(endpoint, def->time_allowance)) {
            return;
        }
        byte_reader reader = {.bytes = due->bytes, .size = due->size};
        const sight claimed = read_sight(&reader);
        const size_t size = reader.size - reader.position;
        if (def->take_attachment && !reader.overran && size > 0 && size <= LOPE_MAX_ATTACHMENT_BYTES) {
            owner->seen =
                (sight){claimed.character_tick, clamped(claimed.body_tick, greater(oldest, 0), (double)now)};
            owner->is_taking_attachment = true;
            endpoint->world->peer.oldest_shot_tick = oldest;
            def->take_attachment(def->user, endpoint->character, due->bytes + reader.position, size);
            endpoint->world->peer.oldest_shot_tick = 0;
            owner->is_taking_attachment = false;
        }
        drop_first_letter(box);
    }
}

void lope_authority_step(lope_authority *authority)
{
    const net_endpoint *endpoint = &authority->endpoint;
    lope_character *character = endpoint->character;
    owner_link *owner = authority->owner;
    saved_move move = take_due_moves(authority);
    lope_authority_keep_word(authority, &move.command);
    lope_command command = vetted_command(authority, &move.command);
    if (endpoint->is_doomed) {
        return;
    }
    bool is_forced = move.tick != authority->server_tick;
    if (!step_within_bounds(authority, &command)) {
        const packed_command idle = lope_command_stand_in(&move.command, false);
        command = lope_command_unpacked(&idle, endpoint->centimetre);
        step_within_bounds(authority, &command);
        is_forced = true;
    }
    owner->forced_steps += is_forced;
    if (is_forced || move.has_hash) {
        owner->owes_snapshot = is_forced || move.hash != short_hash_of(character);
    }
    lope_pawn_set_view(&character->pawn, command.view_yaw, command.view_pitch);
    owner->rules.view_yaw = character->pawn.view_yaw;
    owner->rules.view_pitch = character->pawn.view_pitch;
    lope_authority_watch_step(authority, &command);
    lope_authority_remember(authority);
    hand_over_attachments(authority);
}
