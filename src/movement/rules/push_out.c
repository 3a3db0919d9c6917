#include "movement/rules/push_out.h"

#include "movement/rules/crush.h"
#include "movement/rules/footing.h"
#include "movement/rules/others.h"
#include "movement/rules/pushing.h"
#include "movement/rules/room.h"
#include "movement/rules/yielding.h"
#include "movement/state/bodies.h"

/* An overlap this deep, as a share of the radius, all but reaches the axis. */
#define PIERCED_SHARE 0.9

/* A one-sided triangle pushes only if the capsule was in front of it a moment ago. */
static bool is_passing_through(const mover *m, const lope_hit *overlap)
{
    return (overlap->surface.flags & LOPE_SURFACE_ONE_SIDED) &&
           overlap->depth > centimetres(m, ONE_SIDED_DEPTH) +
                                greater(lope_closing_speed(m, overlap), 0) * m->frame_seconds;
}

/* It is for the one on top to give way. */
static bool is_borne(const mover *m, const lope_hit *overlap)
{
    return (overlap->surface.flags & LOPE_SURFACE_CHARACTER) && is_grounded(m->state) &&
           -overlap->normal.z >= m->tuning->walkable_normal_z;
}

static bool find_deepest(mover *m, lope_hit *deepest)
{
    const upright capsule = capsule_at(m, m->feet, OVERLAP_MARGIN);
    lope_hit overlaps[MAX_PUSHES];
    overlap_list list = {overlaps, COUNT_OF(overlaps), 0};
    lope_nearby_own_overlaps(&m->nearby, &capsule, &list);
    if (m->meets_characters) {
        lope_overlap_characters(m, &capsule, true, &list);
    }
    for (uint32_t i = 0; i < list.count; i++) {
        if (!is_passing_through(m, &overlaps[i]) && !is_borne(m, &overlaps[i])) {
            *deepest = overlaps[i];
            return true;
        }
    }
    return false;
}

/* A pusher that is too steep to walk on must not lift a walking character off its floor. */
static lope_vec3 way_out(const mover *m, const lope_hit *overlap)
{
    const uint32_t pushers = LOPE_SURFACE_MOVING | LOPE_SURFACE_DYNAMIC | LOPE_SURFACE_CHARACTER;
    const bool is_level = is_grounded(m->state) && (overlap->surface.flags & pushers) &&
                          overlap->normal.z > 0 && overlap->normal.z < m->tuning->walkable_normal_z;
    return constrained(m, is_level ? level(overlap->normal) : overlap->normal);
}

/* False if the walls leave no way out. */
static bool push_away(mover *m, const lope_hit *overlap, double least_gain, walls *met)
{
    const lope_vec3 way = lope_along_walls(met, way_out(m, overlap));
    const double gain = dot(way, overlap->normal);
    if (gain < least_gain) {
        return false;
    }
    const bool is_character = (overlap->surface.flags & LOPE_SURFACE_CHARACTER) != 0;
    const double depth = overlap->depth + centimetres(m, SKIN - OVERLAP_MARGIN);
    const double most = centimetres(m, is_character ? MAX_PUSH_FROM_CHARACTERS : MAX_PUSH_FROM_GEOMETRY);
    lope_hit hit;
    return !advance_feet(m, limited(scaled(way, depth / gain), most), &hit) ||
           lope_add_wall(m, met, hit.normal);
}

static bool fits_no_lower(mover *m, lope_vec3 feet)
{
    return feet.z >= m->feet.z && lope_fits(m, feet, m->state->half_height);
}

/* Triangles have no inside, so those that run through the axis show no way out. */
static void escape_if_pierced(mover *m, const lope_hit *overlap)
{
    lope_vec3 feet;
    if (overlap->depth >= PIERCED_SHARE * m->settings->radius &&
        lope_find_room(m, 2 * m->state->half_height + m->settings->radius, fits_no_lower, &feet)) {
        m->feet = feet;
        m->nearby.is_clear = false;
    }
}

LOPE_RARE static void resolve_overlaps(mover *m)
{
    walls met;
    met.count = 0;
    lope_hit overlap;
    for (int push = 0; find_deepest(m, &overlap); push++) {
        if (overlap.surface.flags & LOPE_SURFACE_DYNAMIC) {
            lope_repel_body(m, &overlap);
        }
        const bool is_pusher = lope_closing_speed(m, &overlap) > 0;
        if (push < MAX_PUSHES &&
            push_away(m, &overlap, is_pusher ? LEAST_PUSHER_GAIN : LEAST_PUSH_GAIN, &met)) {
            lope_land_if_overtaken(m, &overlap);
            continue;
        }
        if (may_move(&overlap.surface) && overlap.depth > centimetres(m, CRUSH_DEPTH)) {
            lope_pin(m, &overlap);
        } else if (!(overlap.surface.flags & LOPE_SURFACE_CHARACTER)) {
            escape_if_pierced(m, &overlap);
        }
        return;
    }
}

void lope_push_out(mover *m)
{
    if (has_flag(m->state, STATE_IS_PINNED) && lope_stays_pinned(m)) {
        return;
    }
    const bool is_stacked_inside = m->meets_characters && lope_yield_to_others(m);
    const upright capsule = capsule_at(m, m->feet, OVERLAP_MARGIN);
    if (is_stacked_inside ||
        (!nearby_is_clear(&m->nearby) && lope_nearby_may_overlap(&m->nearby, &capsule))) {
        resolve_overlaps(m);
    }
}
