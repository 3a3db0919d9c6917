/* Ground that moves: bodies that carry a character, and materials that do. */
#ifndef LOPE_MOVEMENT_RULES_BASE_H
#define LOPE_MOVEMENT_RULES_BASE_H

#include "movement/state/mover.h"

void lope_follow_base(mover *m);
/* Makes the floor's body the base, if it moves. */
void lope_take_base(mover *m);
/* Notes the ground's velocity, which lope_impart_velocity adds when this tick's moves are over. */
void lope_leave_ground(mover *m);
void lope_impart_velocity(mover *m);
/* Makes the velocity relative to a new floor, and lets it carry the character for the rest of the tick. */
void lope_join_ground(mover *m, double seconds_left);

#endif
