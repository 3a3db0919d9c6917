#include "net/endpoint.h"
#include "movement/world/lifetime.h"

#include <float.h>

/* Bounds the buffers that a definition can ask for. */
#define MAX_NET_SECONDS 10.0
#define MAX_SAVED_MOVES 4096
#define MAX_RELEVANT 65536

static lope_net_def default_net_def(const lope_space *space)
{
    const double centimetre = space->units_per_metre / 100;
    return (lope_net_def){.tick_seconds = 1.0 / 60,
                          .has_owner = true,
                          .max_root_speed = 4000 * centimetre,
                          .pose_interval = 0.05,
                          .bytes_per_second = 16000,
                          .max_relevant = 256,
                          .jitter_buffer = 1.0 / 30,
                          .max_silence = 0.25,
                          .max_delay = 1,
                          .time_allowance = 0.25,
                          .history_seconds = 1,
                          .max_moves = 96,
                          .interpolation_delay = 0.1,
                          .max_extrapolation = 0.25,
                          .smoothing = LOPE_NET_SMOOTHING_EXPONENTIAL,
                          .position_smoothing = 0.1,
                          .yaw_smoothing = 0.05,
                          .max_offset = 256 * centimetre,
                          .snap_distance = 384 * centimetre};
}

lope_result lope_net_def_init(lope_net_def *def, size_t size, const lope_space *space)
{
    const lope_space chosen = space ? *space : lope_space_unreal();
    if (!lope_check_space(NULL, &chosen)) {
        return LOPE_ERROR_ARGUMENT;
    }
    const lope_net_def defaults = default_net_def(&chosen);
    return lope_sized_write(def, size, &defaults, sizeof defaults);
}

static bool check_net_time(const lope_host *host, const char *field, double seconds)
{
    return lope_check_range(host, field, seconds, 0, MAX_NET_SECONDS);
}

static bool check_net_def(const lope_host *host, const lope_net_def *def)
{
    return lope_check_range(host, "tick_seconds", def->tick_seconds, 0.001, 0.25) &&
           check_net_time(host, "send_interval", def->send_interval) &&
           lope_check_range(host, "trust", def->trust, 0, LOPE_TRUST_ALL) &&
           lope_check_range(host, "max_root_speed", def->max_root_speed, DBL_MIN, LOPE_MAX_COORDINATE) &&
           lope_check_range(host, "bytes_per_second", def->bytes_per_second, 1, LOPE_MAX_COORDINATE) &&
           lope_check_range(host, "max_relevant", def->max_relevant, 1, MAX_RELEVANT) &&
           check_net_time(host, "pose_interval", def->pose_interval) &&
           lope_check_range(host, "max_delay", def->max_delay, def->tick_seconds, MAX_NET_SECONDS) &&
           lope_check_range(host, "jitter_buffer", def->jitter_buffer, 0, def->max_delay) &&
           check_net_time(host, "max_silence", def->max_silence) &&
           check_net_time(host, "time_allowance", def->time_allowance) &&
           check_net_time(host, "history_seconds", def->history_seconds) &&
           lope_check_range(host, "max_moves", def->max_moves, 1, MAX_SAVED_MOVES) &&
           check_net_time(host, "interpolation_delay", def->interpolation_delay) &&
           check_net_time(host, "max_extrapolation", def->max_extrapolation) &&
           lope_check_range(host, "smoothing", def->smoothing, 0, LOPE_NET_SMOOTHING_EXPONENTIAL) &&
           check_net_time(host, "position_smoothing", def->position_smoothing) &&
           check_net_time(host, "yaw_smoothing", def->yaw_smoothing) &&
           lope_check_range(host, "max_offset", def->max_offset, 0, LOPE_MAX_COORDINATE) &&
           lope_check_range(host, "snap_distance", def->snap_distance, 0, LOPE_MAX_COORDINATE);
}

lope_result lope_net_def_read(const lope_world *world, const lope_net_def *theirs, lope_net_def *def)
{
    *def = default_net_def(&world->space);
    const bool is_read = !theirs || lope_sized_read(&world->host, "def", theirs, def, sizeof *def) == LOPE_OK;
    return is_read && check_net_def(&world->host, def) ? LOPE_OK : LOPE_ERROR_ARGUMENT;
}

lope_result lope_endpoint_init(net_endpoint *endpoint, lope_role role, lope_character *character,
                               const lope_net_def *def)
{
    if (!character) {
        return REFUSE_NULL(NULL, "character");
    }
    lope_world *world = lope_character_world(character);
    const lope_space *space = lope_world_space(world);
    *endpoint = (net_endpoint){.character = character,
                               .world = world,
                               .host = lope_world_host(world),

                               .centimetre = space->units_per_metre / 100,
                               .role = role};
    return lope_net_def_read(world, def, &endpoint->def);
}

static uint32_t *count_of_role(const net_endpoint *endpoint)
{
    peer_state *peer = &endpoint->world->peer;
    return endpoint->role == LOPE_ROLE_OBSERVER ? &peer->observer_count : &peer->tick_keeper_count;
}

void lope_endpoint_join(net_endpoint *endpoint)
{
    endpoint->character->role = &endpoint->link;
    ++*count_of_role(endpoint);
}

void lope_endpoint_part(net_endpoint *endpoint)
{
    if (endpoint->character->role == &endpoint->link) {
        endpoint->character->role = NULL;
    }
    if (--*count_of_role(endpoint) == 0 && endpoint->role == LOPE_ROLE_OBSERVER) {
        endpoint->world->peer.newest_pose_tick = 0;
    }
}

lope_result lope_endpoint_check_tick(const net_endpoint *endpoint, uint64_t last_tick)
{
    const uint64_t now = endpoint_now(endpoint);
    if (now <= last_tick) {
        return REFUSE(endpoint->host, LOPE_ERROR_STATE,
                      "the world is at tick %llu, but this role has run tick %llu: tick the world first",
                      (unsigned long long)now, (unsigned long long)last_tick);
    }
    return LOPE_OK;
}

lope_result lope_endpoint_enter(net_endpoint *endpoint)
{
    if (endpoint->is_running) {
        return REFUSE(endpoint->host, LOPE_ERROR_STATE,
                      "this call is not possible in the role's own callback");
    }
    endpoint->is_running = true;
    lope_character_hold(endpoint->character);
    return LOPE_OK;
}

void lope_endpoint_leave(net_endpoint *endpoint, void (*destroy)(net_endpoint *endpoint))
{
    lope_character *character = endpoint->character;
    endpoint->is_running = false;
    if (endpoint->is_doomed) {
        destroy(endpoint);
    }
    lope_character_let_go(character);
}

bool lope_endpoint_defers_destroy(net_endpoint *endpoint)
{
    endpoint->is_doomed = endpoint->is_running;
    return endpoint->is_running;
}
