/* Keeping soles out of the ground, and within their legs' reach. */
#include "locomotion/outputs/placer.h"

/* A swinging foot looks this many seconds ahead, so that it rises before a stair and not at it. */
#define SWING_FORESIGHT 0.12
/* Shares of a leg: what it stretches to, since a straight knee snaps, and the most that the pelvis sinks for
 * it. */
#define LONGEST_STRETCH 0.995
#define DEEPEST_SINK 0.75
/* Halvings in the search for a stair's edge, and the least that counts as one, as a share of the leg. */
#define EDGE_HALVINGS 4
#define LEAST_EDGE 0.005

foot_ground lope_find_foot_ground(const foot_placer *p, const drawn_base *base, lope_vec3 floor)
{
    const double above = p->def->foot_trace_above * p->frame->scale + greater(-p->mesh_lag, 0);
    const double below = p->def->foot_trace_below * p->frame->scale + greater(p->mesh_lag, 0);
    const lope_vec3 ahead = minus(out_of_pose(&base->queried, into_pose(&base->drawn, floor)), floor);
    const lope_character *character = p->layer->character;
    lope_hit hit;
    if (!p->is_grounded ||
        !lope_collision_ray(collision_around(character), &p->query,
                            advanced(plus(floor, ahead), p->space->up, above),
                            scaled(p->space->up, -above - below), &hit) ||
        !lope_character_can_walk_on(character, hit.normal, &hit.surface)) {
        return (foot_ground){.point = floor, .normal = p->space->up};
    }
    return (foot_ground){minus(hit.point, ahead), hit.normal, moving_body_of(&hit.surface), true};
}

typedef struct sole_point {
    lope_vec3 place;
    foot_ground ground;
    double depth; /* Under the ground, or -DBL_MAX without any. */
} sole_point;

static sole_point sound_sole(const foot_placer *p, const drawn_base *base, lope_vec3 place)
{
    const lope_vec3 up = p->space->up;
    const double height = dot(minus(place, p->root.position), up);
    const foot_ground ground = lope_find_foot_ground(p, base, advanced(place, up, -height / 2));
    return (sole_point){place, ground, ground.exists ? dot(minus(ground.point, place), up) : -DBL_MAX};
}

static bool share_a_plane(const sole_point *a, const sole_point *b, double tolerance)
{
    return a->ground.exists == b->ground.exists &&
           (!a->ground.exists ||
            fabs(dot(minus(b->ground.point, a->ground.point), a->ground.normal)) < tolerance);
}

/* A stair's edge can come up between two points that both clear their treads. */
static double deepest_between(const foot_placer *p, const drawn_base *base, sole_point a, sole_point b,
                              double tolerance)
{
    double deepest = greater(a.depth, b.depth);
    for (int i = 0; i < EDGE_HALVINGS && !share_a_plane(&a, &b, tolerance); i++) {
        const sole_point middle = sound_sole(p, base, between(a.place, b.place, 0.5));
        deepest = greater(deepest, middle.depth);
        *(share_a_plane(&a, &middle, tolerance) ? &a : &b) = middle;
    }
    return deepest;
}

void lope_fit_sole(const foot_placer *p, int side, const drawn_base *base)
{
    const lope_animated_foot *animated = &p->frame->feet[side];
    lope_foot *foot = &p->layer->outputs.feet[side];
    double *lift = &p->layer->memory.feet[side].lift;
    uint8_t *touching = &p->layer->memory.feet[side].touching;
    double needed = -DBL_MAX;
    sole_point sole[COUNT_OF(animated->sole)];
    *touching = 0;
    for (size_t i = 0; i < COUNT_OF(sole); i++) {
        sole[i] =
            sound_sole(p, base, out_of_pose(&foot->target, into_pose(&animated->pose, animated->sole[i])));
        *touching = sole[i].depth > sole[*touching].depth ? (uint8_t)i : *touching;
    }
    p->layer->memory.feet[side].pivot = into_pose(&animated->pose, animated->sole[*touching]);
    for (size_t i = 1; i < COUNT_OF(sole); i++) {
        needed = greater(needed,
                         deepest_between(p, base, sole[i - 1], sole[i], LEAST_EDGE * animated->leg_length));
    }
    if (foot->lock_alpha == 1 && needed > -DBL_MAX) {
        *lift = needed;
    } else {
        const lope_vec3 velocity = in_plane(lope_character_own_velocity(p->layer->character), p->space->up);
        const lope_vec3 ahead = advanced(sole[COUNT_OF(sole) - 1].place, velocity,
                                         lesser(SWING_FORESIGHT, animated->time_to_contact));
        const double wanted = greater(sound_sole(p, base, ahead).depth, 0);
        *lift = greater(eased(*lift, wanted, smoothing_share(p->def->foot_rise_smoothing, p->frame->seconds)),
                        needed);
    }
    foot->offset = advanced(foot->offset, p->space->up, *lift);
    foot->target.position = advanced(foot->target.position, p->space->up, *lift);
}

double lope_reachable_pelvis(const foot_placer *p, int side)
{
    const lope_animated_foot *animated = &p->frame->feet[side];
    const lope_foot *foot = &p->layer->outputs.feet[side];
    if (animated->leg_length == 0 || animated->enable_foot_ik <= 0) {
        return DBL_MAX;
    }
    const lope_vec3 leg = minus(foot->target.position, out_of_pose(&p->root, animated->hip));
    const double room =
        squared(LONGEST_STRETCH * animated->leg_length) - length_squared(in_plane(leg, p->space->up));
    const double highest =
        greater(dot(leg, p->space->up) + square_root(greater(room, 0)), -DEEPEST_SINK * animated->leg_length);
    return highest < 0 ? highest * greater(foot->lock_alpha, foot->landing_alpha) : highest;
}
