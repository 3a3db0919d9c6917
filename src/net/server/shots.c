/* Where a character stood in past ticks, for shots that were aimed at what an observer showed. */
#include "net/server/authority.h"

#include <float.h>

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
        (past_capsule){lope_character_capsule(authority->endpoint.character), authority->told.pose.base,
                       authority->told.pose.teleports};
}

/* The tick may be a client's. NaN becomes the oldest. */
static double tick_within_history(const lope_authority *authority, double tick)
{
    const capsule_history *history = &authority->history;
    const double oldest =
        greater((double)history->oldest_tick, authority->endpoint.world->peer.oldest_shot_tick);
    return lesser(clamped(tick, oldest, DBL_MAX), (double)history->newest_tick);
}

static lope_capsule capsule_between(const lope_capsule *from, const lope_capsule *to, double share)
{
    return (lope_capsule){between(from->a, to->a, share), between(from->b, to->b, share),
                          mixed(from->radius, to->radius, share)};
}

/* Where a past capsule is drawn while its base is drawn as of `body_tick`. */
static lope_capsule capsule_on_base(const lope_world *world, const past_capsule *past, uint64_t tick,
                                    double body_tick)
{
    const uint64_t earlier = (uint64_t)body_tick;
    const double share = body_tick - (double)earlier;
    lope_body_state then;
    lope_body_state drawn[2];
    if (past->base == 0 || !lope_world_body(world, tick, past->base, &then) ||
        !lope_world_body(world, earlier, past->base, &drawn[0]) ||
        !lope_world_body(world, earlier + (share > 0), past->base, &drawn[1])) {
        return past->capsule;
    }
    const lope_vec3 place = into_pose(&then.pose, past->capsule.a);
    const lope_vec3 a =
        between(out_of_pose(&drawn[0].pose, place), out_of_pose(&drawn[1].pose, place), share);
    return (lope_capsule){a, plus(a, minus(past->capsule.b, past->capsule.a)), past->capsule.radius};
}

/* With a negative `body_tick`, where it was in the world. */
static lope_capsule capsule_as_seen(const lope_authority *authority, sight seen)
{
    const capsule_history *history = &authority->history;
    const double within = tick_within_history(authority, seen.character_tick);
    const uint64_t earlier = (uint64_t)within;
    const double share = within - (double)earlier;
    const past_capsule *ends[] = {&history->ring[earlier % history->capacity],
                                  &history->ring[(earlier + (share > 0)) % history->capacity]};
    lope_capsule capsules[2];
    for (unsigned i = 0; i < 2; i++) {
        capsules[i] = seen.body_tick < 0 ? ends[i]->capsule
                                         : capsule_on_base(authority->endpoint.world, ends[i],
                                                           earlier + (share > 0 ? i : 0), seen.body_tick);
    }
    return ends[0]->teleports == ends[1]->teleports ? capsule_between(&capsules[0], &capsules[1], share)
                                                    : capsules[0];
}

lope_capsule lope_authority_capsule(const lope_authority *authority, double tick)
{
    return authority ? capsule_as_seen(authority, (sight){tick, -1}) : (lope_capsule){0};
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

static bool is_sound_ray(const lope_authority *authority, lope_vec3 from, lope_vec3 move)
{
    return authority && lope_check_vector(authority->endpoint.host, "from", from) &&
           lope_check_vector(authority->endpoint.host, "move", move);
}

static bool hits_capsule(const lope_character *character, lope_capsule capsule, lope_vec3 from,
                         lope_vec3 move, lope_hit *hit)
{
    const lope_vec3 offset = minus(capsule.a, from);
    const lope_vec3 nearest =
        scaled(move, clamped(dot(offset, move) / (length_squared(move) + DBL_MIN), 0, 1));
    if (length(minus(offset, nearest)) > length(minus(capsule.b, capsule.a)) + 2 * capsule.radius) {
        return false;
    }
    shot_target target = {{.body = character->id, .flags = LOPE_SURFACE_CHARACTER}, capsule};
    const lope_collision only_target = {.size = sizeof only_target,
                                        .units_per_metre = character->world->space.units_per_metre,
                                        .user = &target,
                                        .gather = gather_shot_target};
    if (!lope_collision_ray(&only_target, &(lope_query){.mask = UINT32_MAX}, from, move, hit)) {
        return false;
    }
    hit->surface = target.surface;
    return true;
}

bool lope_authority_ray(const lope_authority *authority, double tick, lope_vec3 from, lope_vec3 move,
                        lope_hit *hit)
{
    lope_hit unused;
    return is_sound_ray(authority, from, move) &&
           hits_capsule(authority->endpoint.character, lope_authority_capsule(authority, tick), from, move,
                        hit ? hit : &unused);
}

bool lope_authority_cast_shot(const lope_authority *shooter, uint32_t mask, lope_vec3 from, lope_vec3 move,
                              lope_hit *hit)
{
    if (!is_sound_ray(shooter, from, move)) {
        return false;
    }
    const lope_world *world = shooter->endpoint.world;
    const owner_link *owner = shooter->owner;
    const sight seen = owner && owner->is_taking_attachment ? owner->seen : (sight){(double)world->tick, -1};
    lope_hit first = {.fraction = DBL_MAX};
    for (uint32_t i = 0; i < world->character_count; i++) {
        const lope_character *character = world->characters[i];
        const lope_authority *target = (lope_authority *)endpoint_of(character, LOPE_ROLE_AUTHORITY);
        lope_hit found;
        if (target && target != shooter && (character->tuning->settings.character_layers & mask) &&
            hits_capsule(character, capsule_as_seen(target, seen), from, move, &found) &&
            found.fraction < first.fraction) {
            first = found;
        }
    }
    if (hit && first.fraction <= 1) {
        *hit = first;
    }
    return first.fraction <= 1;
}
