/* Moving without a floor, as flying, swimming and custom modes do. */
#ifndef LOPE_MOVEMENT_RULES_FREE_MOVE_H
#define LOPE_MOVEMENT_RULES_FREE_MOVE_H

#include "movement/state/mover.h"

/* Steps over or slides along what is in the way. True if anything was. */
bool lope_move_freely(mover *m, lope_vec3 move, lope_hit *first);
/* Makes that move at a velocity, and keeps the velocity that came of it. */
bool lope_drift(mover *m, lope_vec3 velocity, double seconds, lope_hit *first);

#endif
