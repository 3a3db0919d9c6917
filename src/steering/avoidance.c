/* Choosing a velocity among others.
 *
 * Of two who go the same way, the one in front has the right of way: it pays no heed to the other, who keeps
 * its distance and backs off if need be. So no arch can form at a door. Whoever is left in the way is passed
 * in the direction that is free for longest and turns least, and on the right if that is a tie. */
#include "steering/layer.h"

#include "movement/rules/sweep.h"

enum {
    MAX_AVOIDED = 8, /* The nearest count. */
    MAX_FENCES = 2
};

/* Headings with a lesser cosine are opposed, and neither is in front. */
#define OPPOSED_COSINE (-0.5)
/* It slows so as to reach what is in its way in no less than this. */
#define HEADWAY_SECONDS 0.25
/* It goes on at this share of its speed even so, and slides round what it touches. */
#define LEAST_SPEED_SHARE 0.3
/* Before one who comes the other way, it keeps right at up to this share, so that lanes form. */
#define KEEP_RIGHT_SHARE 0.6
/* In centimetres, how far it aims to miss others by. */
#define PASSING_GAP 3.0
/* A way that is shut at once costs this, where turning by a right angle costs 1. */
#define BLOCKED_COST 1.6
#define WAVERING_COST 0.15
#define LEFT_COST 0.02
/* A direction is tried against the level for this many radii. */
#define PROBE_RADII 1.5

#define RETREAT_ANGLE 115.0

/* The cosine and the sine of 10, 20, 35, 50, 70 and 90 degrees. */
static const double TURNS[][2] = {{0.9848, 0.1736}, {0.9397, 0.3420}, {0.8192, 0.5736},
                                  {0.6428, 0.7660}, {0.3420, 0.9397}, {0, 1}};

/* Another character, seen from above. */
typedef struct passer {
    const crowd_member *member;
    lope_vec3 offset, velocity;
    double width, gap; /* Between the axes when they touch, and between the capsules now. */
} passer;

/* A wall or a drop. It goes toward one no more than its course does. */
typedef struct fence {
    lope_vec3 normal;
} fence;

typedef struct outlook {
    const course *wanted;
    double horizon, passing_gap;
    lope_vec3 present; /* Its velocity, as a share of the speed that it wants. */
    uint32_t passer_count, fence_count;
    passer passers[MAX_AVOIDED + 1];
    fence fences[MAX_FENCES];
} outlook;

static void keep_if_near(outlook *view, const passer *other)
{
    uint32_t at = view->passer_count;
    for (; at > 0 &&
           (other->gap < view->passers[at - 1].gap || (other->gap == view->passers[at - 1].gap &&
                                                       other->member->id < view->passers[at - 1].member->id));
         at--) {
        view->passers[at] = view->passers[at - 1];
    }
    view->passers[at] = *other;
    view->passer_count += view->passer_count < MAX_AVOIDED;
}

static void look_around(const mover *m, const crowd *all, const lope_steering_def *def, outlook *view)
{
    const double radius = m->settings->radius;
    const double half_height = m->state->half_height;
    const double least = radius + def->personal_space;
    const double aside = greater(0.6 * def->look_ahead, least);
    const lope_vec3 centre = raised(scaled(view->wanted->direction, aside - least), half_height);
    const lope_box local = box_around(centre, vec3(aside, aside, half_height - radius / 2));
    const lope_box box = lope_box_in_world(&m->tuning->axes, m->nearby.anchor, &local);
    crowd_search search;
    lope_crowd_search(all, &box, &search);
    const blocking_rule rule = blocking_rule_of(m->settings);
    /* More than fit side by side are a pile, in which there is no way to find. */
    double room = 4 * squared(aside / radius + 1);
    for (const crowd_member *member;
         (member = crowd_next_blocker(&search, m->character->id, rule)) != NULL;) {
        /* The search finds shovers from farther, and by how much depends on when it is made. */
        const lope_box its_box = box_of_capsule(&member->capsule);
        if (!boxes_overlap(&box, &its_box)) {
            continue;
        }
        if (--room < 0) {
            view->passer_count = 0;
            return;
        }
        passer other = {member, level(nearby_from_world(&m->nearby, member->capsule.a)),
                        level(local_direction(m, velocity_of_member(member))),
                        radius + member->capsule.radius, 0};
        other.gap = length(other.offset) - other.width;
        keep_if_near(view, &other);
    }
}

/* Both come to the same answer, since they go by what both can see. */
static bool goes_first(const mover *m, const passer *other, bool *is_opposed)
{
    const lope_vec3 own =
        has_flag(m->state, STATE_HAS_HEADING) ? direction_of_heading(m->state->heading) : ZERO_VECTOR;
    const lope_vec3 its = direction_of_heading(other->member->heading);
    *is_opposed = dot(own, its) < OPPOSED_COSINE;
    const double lead = *is_opposed ? 0 : dot(other->offset, local_direction(m, plus(own, its)));
    return fabs(lead) > centimetres(m, SKIN) ? lead > 0 : other->member->id < m->character->id;
}

static bool stands_on_the_goal(const course *wanted, const passer *other)
{
    const double its_distance = length(advanced(other->offset, wanted->direction, -wanted->distance));
    return is_zero(other->velocity) && its_distance < wanted->distance &&
           (its_distance < 0.8 * other->width || (other->member->flags & MEMBER_IS_CROWDED_OUT));
}

/* Drops those who must make way themselves, and finds how to make way for the rest. */
static detour settle_rights(const mover *m, const lope_steering_def *def, outlook *view)
{
    detour way = {ZERO_VECTOR, false};
    const lope_vec3 ahead = view->wanted->direction;
    const lope_vec3 right = vec3(-ahead.y, ahead.x, 0);
    double keeping_right = 0;
    uint32_t kept = 0;
    for (const passer *other = view->passers; other < view->passers + view->passer_count; other++) {
        const bool is_close = other->gap < def->personal_space;
        bool is_opposed = false;
        if (!(other->member->flags & MEMBER_HAS_HEADING)) {
            way.is_crowded_out |= is_close && stands_on_the_goal(view->wanted, other);
        } else if (goes_first(m, other, &is_opposed)) {
            const double haste = is_close ? lesser(1 - other->gap / def->personal_space, 1) : 0;
            way.velocity = advanced(way.velocity, normalized(other->offset), -haste * view->wanted->speed);
        } else if (!is_opposed) {
            continue;
        }
        if (is_opposed && dot(other->offset, ahead) > 0 && fabs(dot(other->offset, right)) < other->width) {
            keeping_right = greater(keeping_right, 1 - other->gap / other->width);
        }
        view->passers[kept++] = *other;
    }
    way.velocity = advanced(way.velocity, right, KEEP_RIGHT_SHARE * keeping_right * view->wanted->speed);
    view->passer_count = kept;
    return way;
}

/* How far it gets at full speed in a direction, up to the horizon. */
static double free_way(const outlook *view, lope_vec3 direction)
{
    const double speed = view->wanted->speed;
    double way = view->horizon;
    for (const passer *other = view->passers; other < view->passers + view->passer_count; other++) {
        const lope_vec3 closing = advanced(scaled(direction, speed), other->velocity, -1);
        const double approach = dot(closing, other->offset);
        const double room = length_squared(other->offset) - squared(other->width + view->passing_gap);
        const double spare = squared(approach) - length_squared(closing) * room;
        if (approach > 0 && spare > 0) {
            way = lesser(way, room > 0 ? speed * room / (approach + square_root(spare)) : 0);
        }
    }
    return way;
}

static bool is_fenced_off(const outlook *view, lope_vec3 direction)
{
    for (const fence *f = view->fences; f < view->fences + view->fence_count; f++) {
        if (dot(f->normal, direction) < lesser(dot(f->normal, view->wanted->direction), 0)) {
            return true;
        }
    }
    return false;
}

typedef struct choice {
    lope_vec3 direction;
    double way, cost;
} choice;

static choice weigh(const outlook *view, double cosine, double sine)
{
    const lope_vec3 ahead = view->wanted->direction;
    choice c = {advanced(scaled(ahead, cosine), vec3(-ahead.y, ahead.x, 0), sine), 0, DBL_MAX};
    if (sine == 0 || !is_fenced_off(view, c.direction)) {
        c.way = free_way(view, c.direction);
        c.cost = 1 - cosine + BLOCKED_COST * squared(1 - c.way / view->horizon) + (sine < 0 ? LEFT_COST : 0) -
                 WAVERING_COST * dot(view->present, c.direction);
    }
    return c;
}

static choice choose_direction(const outlook *view, choice best)
{
    for (size_t i = 0; i < COUNT_OF(TURNS) && 1 - TURNS[i][0] - WAVERING_COST < best.cost; i++) {
        for (int side = 1; side >= -1; side -= 2) {
            const choice turned = weigh(view, TURNS[i][0], side * TURNS[i][1]);
            best = turned.cost < best.cost ? turned : best;
        }
    }
    return best;
}

/* Whether a way off its course soon meets a wall or a drop. */
static bool find_fence(mover *m, lope_vec3 direction, lope_vec3 ahead, fence *found)
{
    const lope_settings *s = m->settings;
    const lope_vec3 move = scaled(direction, PROBE_RADII * s->radius);
    const upright body = {vec3(0, 0, s->max_step_height + s->radius), 0, s->radius};
    lope_hit hit;
    if (nearby_sweep(&m->nearby, &body, move, &hit)) {
        found->normal = normalized(level(hit.normal));
        return hit.normal.z < m->tuning->walkable_normal_z;
    }
    const upright foot = {plus(body.base, move), 0, s->radius / 2};
    found->normal = normalized(scaled(in_plane(direction, ahead), -1));
    return is_grounded(m->state) &&
           !nearby_sweep(&m->nearby, &foot, vec3(0, 0, -2 * s->max_step_height - s->radius), &hit);
}

static choice choose_within_fences(mover *m, outlook *view, choice straight)
{
    while (view->fence_count < MAX_FENCES) {
        const choice best = choose_direction(view, straight);
        if (best.cost == straight.cost ||
            !find_fence(m, best.direction, view->wanted->direction, &view->fences[view->fence_count])) {
            return best;
        }
        view->fence_count++;
        if (!is_fenced_off(view, best.direction)) {
            return best;
        }
    }
    return straight;
}

/* Those who stand about can form a bay, from which no turn toward the goal leads out. */
static bool turn_to_retreat(mover *m, const course *wanted, course *retreat)
{
    if (wanted->retreat == 0) {
        return false;
    }
    *retreat = *wanted;
    retreat->direction = yawed(wanted->direction, wanted->retreat > 0 ? RETREAT_ANGLE : -RETREAT_ANGLE);
    fence found;
    return !find_fence(m, retreat->direction, ZERO_VECTOR, &found);
}

detour lope_avoid_others(mover *m, const lope_steering_def *def, const course *wanted, double seconds)
{
    const crowd *all =
        m->world->characters_collide && def->look_ahead > 0 && wanted->speed > 0 && wanted->distance > 0
            ? lope_crowd_in_view(m->character->world)
            : NULL;
    outlook view;
    view.wanted = wanted;
    view.passer_count = view.fence_count = 0;
    if (all) {
        look_around(m, all, def, &view);
    }
    if (view.passer_count == 0) {
        return (detour){scaled(wanted->direction, wanted->speed), false};
    }
    course retreat;
    if (turn_to_retreat(m, wanted, &retreat)) {
        view.wanted = wanted = &retreat;
    }
    view.horizon = wanted->is_last ? lesser(def->look_ahead, wanted->distance) : def->look_ahead;
    view.passing_gap = centimetres(m, PASSING_GAP);
    view.present = limited(scaled(level(m->state->velocity), 1 / wanted->speed), 1);
    detour way = settle_rights(m, def, &view);
    choice best = weigh(&view, 1, 0);
    if (best.way < view.horizon) {
        best = choose_within_fences(m, &view, best);
    }
    fence drop;
    if (!is_zero(way.velocity) && find_fence(m, normalized(way.velocity), ZERO_VECTOR, &drop)) {
        way.velocity = advanced(way.velocity, drop.normal, -lesser(dot(way.velocity, drop.normal), 0));
    }
    const double safe_speed = best.way / greater(HEADWAY_SECONDS, 2 * seconds);
    const double speed = best.way < view.horizon
                             ? clamped(safe_speed, LEAST_SPEED_SHARE * wanted->speed, wanted->speed)
                             : wanted->speed;
    way.velocity = limited(advanced(way.velocity, best.direction, speed), wanted->speed);
    return way;
}
