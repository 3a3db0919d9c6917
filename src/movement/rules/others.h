/* Other characters as obstacles, where they stood at the start of the tick. */
#ifndef LOPE_MOVEMENT_RULES_OTHERS_H
#define LOPE_MOVEMENT_RULES_OTHERS_H

#include "movement/state/mover.h"

/* Replaces the hit, or makes one, if a character is in the way sooner. Returns whether there is one. */
bool lope_sweep_characters(mover *m, const upright *capsule, lope_vec3 move, bool has_hit, lope_hit *hit);
/* With `only_stacked`, those beside it are left out. */
void lope_overlap_characters(mover *m, const upright *capsule, bool only_stacked, overlap_list *list);
/* Whether the tick's searches show that nobody is near enough to have been run into. */
bool lope_has_kept_apart(const mover *m);

/* Hands out the others near a box, from the mover's own list or else from the crowd. */
typedef struct nearby_others {
    bool is_listed;
    uint32_t index;
    neighbour found;
    crowd_search search;
} nearby_others;

void lope_list_others(mover *m, const lope_box *box, nearby_others *others);
const neighbour *lope_search_next_other(const mover *m, nearby_others *others);

/* NULL after the last. */
static LOPE_INLINE const neighbour *next_other(const mover *m, nearby_others *others)
{
    if (!others->is_listed) {
        return lope_search_next_other(m, others);
    }
    return others->index < m->neighbours.count ? &m->neighbours.list[others->index++] : NULL;
}

/* Whether a contact with another character is above or below, and not beside. */
static inline bool is_stacked(const mover *m, lope_vec3 normal)
{
    return fabs(normal.z) >= m->tuning->walkable_normal_z;
}

#endif
