#include "movement/rules/sweep.h"

#include "movement/rules/others.h"

bool lope_finish_sweep(mover *m, const upright *capsule, lope_vec3 move, bool is_blocked, lope_hit *hit)
{
    if (m->meets_characters) {
        is_blocked = lope_sweep_characters(m, capsule, move, is_blocked, hit);
    }
    if (m->character->tracer && m->self) {
        m->character->tracer->sweep(m, capsule, move, is_blocked ? hit : NULL);
    }
    return is_blocked;
}

void lope_find_overlaps(mover *m, const upright *capsule, overlap_list *list)
{
    lope_nearby_overlaps(&m->nearby, capsule, list);
    if (m->meets_characters) {
        lope_overlap_characters(m, capsule, false, list);
    }
}

bool lope_fits(mover *m, lope_vec3 feet, double half_height)
{
    upright capsule = capsule_at(m, feet, OVERLAP_MARGIN);
    capsule.height = 2 * greater(half_height - m->settings->radius, 0);
    lope_hit overlaps[MAX_PUSHES];
    overlap_list list = {overlaps, COUNT_OF(overlaps), 0};
    lope_find_overlaps(m, &capsule, &list);
    for (uint32_t i = 0; i < list.count; i++) {
        /* A jump-through platform takes no room. */
        if (!(overlaps[i].surface.flags & LOPE_SURFACE_ONE_SIDED) || overlaps[i].normal.z < RIM_NORMAL_Z) {
            return false;
        }
    }
    return true;
}
