#include "movement/rules/push_out.h"

#include "movement/rules/footing.h"
#include "movement/rules/pushing.h"
#include "movement/state/bodies.h"

/* How fast the overlapping body comes toward the capsule. */
static double closing_speed(const mover *m, const lope_hit *overlap)
{
    lope_body_state body;
    if (!lope_read_body(m, &overlap->surface, &body)) {
        return 0;
    }
    return dot(lope_body_velocity_at(m, &body, overlap->point), overlap->normal);
}

/* A one-sided triangle pushes only if the capsule was in front of it a moment ago. */
static bool is_passing_through(const mover *m, const lope_hit *overlap)
{
    return (overlap->surface.flags & LOPE_SURFACE_ONE_SIDED) &&
           overlap->depth >
               centimetres(m, ONE_SIDED_DEPTH) + greater(closing_speed(m, overlap), 0) * m->seconds;
}

static bool find_deepest(mover *m, lope_hit *deepest)
{
    const upright capsule = capsule_at(m, m->feet, OVERLAP_MARGIN);
    lope_hit overlaps[MAX_PUSHES];
    overlap_list list = {overlaps, COUNT_OF(overlaps), 0};
    lope_find_overlaps(m, &capsule, &list);
    for (uint32_t i = 0; i < list.count; i++) {
        if (!is_passing_through(m, &overlaps[i])) {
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
static bool push_away(mover *m, const lope_hit *overlap, walls *met)
{
    const lope_vec3 way = lope_along_walls(met, way_out(m, overlap));
    const double gain = dot(way, overlap->normal);
    if (gain < LEAST_PUSH_GAIN) {
        return false;
    }
    const bool is_character = (overlap->surface.flags & LOPE_SURFACE_CHARACTER) != 0;
    const double depth = overlap->depth + centimetres(m, SKIN - OVERLAP_MARGIN);
    const double most = centimetres(m, is_character ? MAX_PUSH_FROM_CHARACTERS : MAX_PUSH_FROM_GEOMETRY);
    lope_hit hit;
    return !advance_feet(m, limited(scaled(way, depth / gain), most), &hit) ||
           lope_add_wall(m, met, hit.normal);
}

/* A floor that rises faster than a character in the air has caught it. */
static void land_if_overtaken(mover *m, const lope_hit *overlap)
{
    if (m->state->mode == LOPE_MODE_FALLING && m->seconds > 0 &&
        is_walkable(m, overlap->normal, &overlap->surface) &&
        closing_speed(m, overlap) > greater(dot(m->state->velocity, overlap->normal), 0)) {
        const floor_state floor = lope_floor_of_contact(m, overlap);
        lope_land(m, overlap, &floor, m->seconds);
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
        if (push == MAX_PUSHES || !push_away(m, &overlap, &met)) {
            const uint32_t kind = overlap.surface.flags & (LOPE_SURFACE_MOVING | LOPE_SURFACE_DYNAMIC);
            if (kind == LOPE_SURFACE_MOVING && overlap.depth > centimetres(m, CRUSH_DEPTH)) {
                lope_raise_contact(m, LOPE_EVENT_CRUSHED, &overlap, closing_speed(m, &overlap));
            }
            return;
        }
        land_if_overtaken(m, &overlap);
    }
}

void lope_push_out(mover *m)
{
    const upright capsule = capsule_at(m, m->feet, OVERLAP_MARGIN);
    if (lope_may_overlap(m, &capsule)) {
        resolve_overlaps(m);
    }
}
