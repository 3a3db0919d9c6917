#include "movement/rules/floor.h"

/* Which of the faces around an edge a sweep reports is chance, so this feels for the one on top. */
bool lope_is_ledge(mover *m, const lope_hit *contact)
{
    if (!is_on_edge(contact)) {
        return false;
    }
    if (is_walkable(m, contact->face_normal, &contact->surface)) {
        return true;
    }
    const double radius = centimetres(m, FEELER_RADIUS);
    const lope_vec3 beyond = advanced(contact->point, normalized(level(contact->normal)), -1.5 * radius);
    lope_hit top;
    return probe_down(m, raised(beyond, 3 * radius), radius, 6 * radius, &top) &&
           is_walkable(m, top.normal, &top.surface);
}

/* The rim may stand on a contact only if the narrower capsule within it has ground not far below. */
static bool may_perch(mover *m, const lope_hit *contact, lope_vec3 feet)
{
    const lope_settings *s = m->settings;
    const double radius = greater(s->radius - s->perch_radius_threshold, centimetres(m, FEELER_RADIUS));
    if (length_squared(level(contact->normal)) * squared(s->radius) <= squared(radius)) {
        return true;
    }
    lope_hit below;
    const double reach = step_down_reach(m) + s->perch_additional_height;
    return probe_down(m, feet, radius, reach, &below) &&
           (is_walkable(m, below.normal, &below.surface) || lope_is_ledge(m, &below));
}

lope_refusal lope_judge_contact(mover *m, const lope_hit *contact, lope_vec3 feet, double ground)
{
    /* Hovering beside an edge must not get the character onto what a step would not. */
    if (ground != NO_GROUND && is_on_edge(contact)) {
        if (is_above_a_step(m, contact->point.z, ground)) {
            return LOPE_REFUSAL_TOO_HIGH;
        }
        if (forbids_stepping(&contact->surface) &&
            contact->point.z > ground + centimetres(m, HIGHEST_HOVER)) {
            return LOPE_REFUSAL_FORBIDDEN;
        }
    }
    if (!is_walkable(m, contact->normal, &contact->surface) &&
        (contact->normal.z < RIM_NORMAL_Z || !lope_is_ledge(m, contact))) {
        return LOPE_REFUSAL_TOO_STEEP;
    }
    const bool holds = m->settings->perch_radius_threshold == 0 || may_perch(m, contact, feet);
    return holds ? LOPE_REFUSAL_NONE : LOPE_REFUSAL_ON_THE_RIM;
}

floor_state lope_floor_of_contact(const mover *m, const lope_hit *contact)
{
    floor_state floor = {contact->normal, contact->point.z - m->feet.z, contact->surface,
                         is_on_edge(contact) ? FLOOR_EDGE : FLOOR_FACE};
    if (!is_walkable(m, contact->normal, &contact->surface)) {
        floor.normal = UP_AXIS;
        floor.kind = FLOOR_STEEP;
    }
    return floor;
}

/* What is left of gravity along the walls is as long as the sine of the slope that it runs down. */
bool lope_walls_hold(const mover *m, const walls *met)
{
    const double slope = length_squared(lope_along_walls(met, vec3(0, 0, -1)));
    return slope <= (met->count > 1 ? 1 - squared(m->tuning->walkable_normal_z) : 0) + BALANCED_SLOPE;
}

static floor_state floor_of_wedge(const mover *m, const walls *met, const lope_hit *last)
{
    const lope_vec3 support = normalized(raised(lope_along_walls(met, vec3(0, 0, -1)), 1));
    const double height = lesser(last->point.z - m->feet.z, m->settings->radius);
    return (floor_state){support.z >= m->tuning->walkable_normal_z ? support : UP_AXIS, height, last->surface,
                         FLOOR_STEEP};
}

bool lope_find_floor_by_sliding(mover *m, double reach, double ground, footing *found)
{
    walls met;
    met.count = 0;
    lope_vec3 feet = m->feet;
    double way_left = 2 * reach; /* On a shallow slope, the drop alone would allow a long way. */
    found->gap = 0;
    while (way_left > 0) {
        const lope_vec3 downhill = constrained(m, lope_along_walls(&met, vec3(0, 0, -1)));
        const double drop_left = reach + feet.z - m->feet.z;
        const lope_vec3 move =
            limited(scaled(downhill, drop_left / greater(-downhill.z, DBL_EPSILON)), way_left);
        const upright capsule = capsule_at(m, feet, SKIN);
        lope_hit hit;
        if (is_negligible(m, move) || !sweep_capsule(m, &capsule, move, &hit)) {
            return false;
        }
        feet = advanced(feet, move, hit.fraction);
        way_left -= length(move) * hit.fraction;
        found->gap = met.count == 0 ? m->feet.z - feet.z : found->gap;
        if (lope_judge_contact(m, &hit, feet, ground) == LOPE_REFUSAL_NONE) {
            found->floor = lope_floor_of_contact(m, &hit);
            found->floor.kind = FLOOR_STEEP;
            const bool is_under_foot = m->feet.z - feet.z <= centimetres(m, 2 * HOVER);
            found->floor.normal = is_under_foot ? found->floor.normal : UP_AXIS;
            return true;
        }
        const bool is_caught = !lope_add_wall(m, &met, hit.normal);
        if (is_caught || lope_walls_hold(m, &met)) {
            found->floor = floor_of_wedge(m, &met, &hit);
            return true;
        }
    }
    return false;
}

/* The probe has no skin, so it passes the walls that the capsule touches. A short one nearly always finds the
 * floor, and leaves what is under that ungathered. */
static bool probe_for_floor(mover *m, double reach, lope_hit *hit, double *gap)
{
    double depth = lesser(centimetres(m, FIRST_PROBE), reach);
    while (!probe_down(m, m->feet, m->settings->radius, depth, hit)) {
        if (depth == reach) {
            return false;
        }
        depth = reach;
    }
    *gap = depth * hit->fraction;
    return true;
}

bool lope_find_floor(mover *m, double reach, double ground, footing *found)
{
    lope_hit hit;
    if (probe_for_floor(m, reach, &hit, &found->gap) &&
        lope_judge_contact(m, &hit, raised(m->feet, -found->gap), ground) == LOPE_REFUSAL_NONE) {
        found->floor = lope_floor_of_contact(m, &hit);
        return true;
    }
    return lope_find_floor_by_sliding(m, reach, ground, found);
}
