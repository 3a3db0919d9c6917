/* Other characters as obstacles, where they stood at the start of the tick. */
#ifndef LOPE_MOVEMENT_RULES_OTHERS_H
#define LOPE_MOVEMENT_RULES_OTHERS_H

#include "movement/state/mover.h"

/* Replaces the hit, or makes one, if a character is in the way sooner. Returns whether there is one. */
bool lope_sweep_characters(mover *m, const upright *capsule, lope_vec3 move, bool has_hit, lope_hit *hit);
void lope_overlap_characters(mover *m, const upright *capsule, overlap_list *list);

#endif
