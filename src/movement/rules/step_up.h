/* Up, forward and down, over an obstacle no higher than a step. */
#ifndef LOPE_MOVEMENT_RULES_STEP_UP_H
#define LOPE_MOVEMENT_RULES_STEP_UP_H

#include "movement/state/mover.h"

/* Tries to get over an obstacle with a level move. Returns the share of the move that it made, or 0. */
double lope_step_up(mover *m, const lope_hit *obstacle, lope_vec3 move, double ground);

#endif
