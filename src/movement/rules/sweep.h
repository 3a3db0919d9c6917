/* Sweeps and overlaps of the capsule, among the geometry and the other characters. */
#ifndef LOPE_MOVEMENT_RULES_SWEEP_H
#define LOPE_MOVEMENT_RULES_SWEEP_H

#include "movement/state/mover.h"

/* Adds the other characters and the debug lines to a sweep of the geometry. */
bool lope_finish_sweep(mover *m, const upright *capsule, lope_vec3 move, bool is_blocked, lope_hit *hit);

void lope_find_overlaps(mover *m, const upright *capsule, overlap_list *list);
bool lope_fits(mover *m, lope_vec3 feet, double half_height);

/* The first of the geometry and the other characters in a capsule's way. */
static LOPE_INLINE bool sweep_capsule(mover *m, const upright *capsule, lope_vec3 move, lope_hit *hit)
{
    const bool is_blocked = nearby_sweep(&m->nearby, capsule, move, hit);
    if (m->meets_characters || m->character->tracer) {
        const upright own_capsule = *capsule;
        return lope_finish_sweep(m, &own_capsule, move, is_blocked, hit);
    }
    return is_blocked;
}

/* Moves the feet as far as they can go, and returns whether something stopped them. */
static LOPE_INLINE bool advance_feet(mover *m, lope_vec3 move, lope_hit *hit)
{
    const upright capsule = capsule_at(m, m->feet, SKIN);
    move = constrained(m, move);
    const bool is_blocked = sweep_capsule(m, &capsule, move, hit);
    m->feet = is_blocked ? advanced(m->feet, move, hit->fraction) : plus(m->feet, move);
    return is_blocked;
}

#endif
