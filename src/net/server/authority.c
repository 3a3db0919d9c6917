/* An authority's life, and its tick. */
#include "net/server/authority.h"

static void release_authority(lope_authority *authority)
{
    const lope_host *host = authority->endpoint.host;
    if (authority->owner) {
        lope_move_queue_release(&authority->owner->moves, host);
    }
    lope_host_release(host, authority->owner);
    lope_host_release(host, authority->history.ring);
    lope_host_release(host, authority);
}

static bool equip_authority(lope_authority *authority)
{
    const net_endpoint *endpoint = &authority->endpoint;
    const lope_net_def *def = &endpoint->def;
    capsule_history *history = &authority->history;
    history->capacity = endpoint_ticks(endpoint, def->history_seconds) + 1;
    history->ring = lope_host_allocate(endpoint->host, history->capacity, sizeof *history->ring);
    if (!history->ring || !def->has_owner) {
        return history->ring != NULL;
    }
    authority->owner = lope_host_allocate(endpoint->host, 1, sizeof *authority->owner);
    const uint32_t room = endpoint_ticks(endpoint, def->max_delay + def->time_allowance) + 2;
    return authority->owner && lope_move_queue_init(&authority->owner->moves, endpoint->host, room);
}

static void start_authority(lope_authority *authority)
{
    net_endpoint *endpoint = &authority->endpoint;
    lope_character *character = endpoint->character;
    const uint64_t now = endpoint_now(endpoint);
    const lope_command view = {.view_yaw = character->pawn.view_yaw,
                               .view_pitch = character->pawn.view_pitch};
    owner_link *owner = authority->owner;
    if (owner) {
        owner->last_command = lope_command_packed(&view, endpoint->centimetre);
        owner->heard_tick = owner->answered_tick = now;
        owner->rules.view_yaw = view.view_yaw;
        owner->rules.view_pitch = view.view_pitch;
        owner->rules.ignores_input = has_flag(&character->state, STATE_IGNORES_INPUT);
        endpoint->link.is_owned_elsewhere = true;
        character->is_manual = true;
    }
    lope_endpoint_join(endpoint);
    authority->server_tick = authority->posed_tick = now;
    authority->history.oldest_tick = authority->history.newest_tick = now;
    lope_authority_watch_step(authority, &view);
    lope_authority_remember(authority);
}

lope_result lope_authority_create(lope_character *character, const lope_net_def *def,
                                  lope_authority **authority)
{
    net_endpoint endpoint;
    const lope_result result = lope_endpoint_init(&endpoint, LOPE_ROLE_AUTHORITY, character, def);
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
    if (!equip_authority(made)) {
        release_authority(made);
        return LOPE_ERROR_OUT_OF_MEMORY;
    }
    start_authority(made);
    *authority = made;
    return LOPE_OK;
}

static void destroy_authority(net_endpoint *endpoint)
{
    lope_character *character = endpoint->character;
    if (endpoint->def.has_owner) {
        character->is_manual = false;
        /* The pawn sees to that again. */
        set_flag(&character->state, STATE_IGNORES_INPUT, false);
    }
    lope_endpoint_part(endpoint);
    release_authority((lope_authority *)endpoint);
}

void lope_authority_destroy(lope_authority *authority)
{
    if (authority && !lope_endpoint_defers_destroy(&authority->endpoint)) {
        destroy_authority(&authority->endpoint);
    }
}

lope_result lope_authority_tick(lope_authority *authority)
{
    if (!authority) {
        return REFUSE_NULL(NULL, "authority");
    }
    net_endpoint *endpoint = &authority->endpoint;
    lope_result result = lope_endpoint_check_tick(endpoint, authority->server_tick);
    result = result == LOPE_OK ? lope_endpoint_enter(endpoint) : result;
    if (result != LOPE_OK) {
        return result;
    }
    if (authority->owner) {
        lope_authority_settle_rules(authority);
        authority->server_tick = endpoint_now(endpoint);
        lope_authority_step(authority);
    } else {
        authority->server_tick = endpoint_now(endpoint);
        lope_authority_watch_step(authority, &(lope_command){.move = endpoint->character->pawn.last});
        lope_authority_remember(authority);
    }
    lope_endpoint_leave(endpoint, destroy_authority);
    return LOPE_OK;
}

lope_result lope_authority_status(const lope_authority *authority, lope_owner_status *status, size_t size)
{
    if (!authority) {
        return REFUSE_NULL(NULL, "authority");
    }
    const owner_link *owner = authority->owner;
    lope_owner_status whole = {.tick = authority->server_tick};
    if (owner) {
        whole.waiting_moves = owner->moves.count;
        whole.forced_steps = owner->forced_steps;
        whole.ignored_changes = owner->ignored_changes;
        whole.excess_seconds = owner->excess_seconds;
    }
    return lope_sized_write(status, size, &whole, sizeof whole);
}
