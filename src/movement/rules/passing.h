/* Meeting the bodies that have moved in this tick, however fast or thin. Seen from each, the character has
 * made a move, which is swept. What that holds back is how far the body pushes. */
#ifndef LOPE_MOVEMENT_RULES_PASSING_H
#define LOPE_MOVEMENT_RULES_PASSING_H

#include "movement/state/mover.h"

/* Call it when the frame has carried the character from `start`. */
void lope_meet_passing_bodies(mover *m, lope_vec3 start);

#endif
