/* Where a character stood in past ticks, for shots that were aimed at what an observer showed. */
#include "net/authority.h"

void lope_authority_remember(lope_authority *authority)
{
    capsule_history *history = &authority->history;
    const uint64_t now = authority->server_tick;
    if (now != history->newest_tick + 1) {
        history->oldest_tick = now;
    } else if (now - history->oldest_tick >= history->capacity) {
        history->oldest_tick++;
    }
    history->newest_tick = now;
    history->ring[now % history->capacity] =
        (past_capsule){lope_character_capsule(authority->endpoint.character), authority->poses.teleports};
}

lope_capsule lope_authority_capsule(const lope_authority *authority, double tick)
{
    if (!authority) {
        return (lope_capsule){0};
    }
    const capsule_history *history = &authority->history;
    /* The tick may be a client's. NaN becomes the oldest. */
    const double within = clamped(tick, (double)history->oldest_tick, (double)history->newest_tick);
    const uint64_t earlier = (uint64_t)within;
    const double share = within - (double)earlier;
    const past_capsule *from = &history->ring[earlier % history->capacity];
    const past_capsule *to = &history->ring[(earlier + 1) % history->capacity];
    if (share == 0 || from->teleports != to->teleports) {
        return from->capsule;
    }
    return (lope_capsule){between(from->capsule.a, to->capsule.a, share),
                          between(from->capsule.b, to->capsule.b, share),
                          mixed(from->capsule.radius, to->capsule.radius, share)};
}

typedef struct shot_target {
    lope_surface surface;
    lope_capsule capsule;
} shot_target;

static void gather_shot_target(void *user, const lope_query *query, const lope_box *box,
                               lope_gatherer *gatherer)
{
    (void)query;
    (void)box;
    const shot_target *target = user;
    lope_gatherer_add_capsule(gatherer, &target->surface, &target->capsule);
}

bool lope_authority_ray(const lope_authority *authority, double tick, lope_vec3 from, lope_vec3 move,
                        lope_hit *hit)
{
    if (!authority) {
        return false;
    }
    const net_endpoint *endpoint = &authority->endpoint;
    if (!lope_check_vector(endpoint->host, "from", from) ||
        !lope_check_vector(endpoint->host, "move", move)) {
        return false;
    }
    shot_target target = {{.body = lope_character_id(endpoint->character), .flags = LOPE_SURFACE_CHARACTER},
                          lope_authority_capsule(authority, tick)};
    const lope_collision only_target = {.size = sizeof only_target,
                                        .units_per_metre = lope_world_space(endpoint->world)->units_per_metre,
                                        .user = &target,
                                        .gather = gather_shot_target};
    const lope_query query = {.mask = UINT32_MAX};
    if (!lope_collision_ray(&only_target, &query, from, move, hit)) {
        return false;
    }
    hit->surface = target.surface;
    return true;
}
