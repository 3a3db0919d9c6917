/* Bending an animation's root motion to end at a place and a facing. */
#ifndef LOPE_MOVEMENT_RULES_WARP_H
#define LOPE_MOVEMENT_RULES_WARP_H

#include "movement/state/mover.h"

/* Rewrites the command's animation by the first warp among the sources, if there is one. So any mode follows
 * it. */
void lope_warp_animation(mover *m);

#endif
