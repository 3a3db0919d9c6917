/* Going along with the frame, and finding out which it is. */
#ifndef LOPE_MOVEMENT_RULES_CARRY_H
#define LOPE_MOVEMENT_RULES_CARRY_H

#include "movement/state/mover.h"

/* Moves the character as its base, its conveyor or its carry has moved in this tick. Only still geometry is
 * in the way: the bodies that move are met afterwards, by their motion relative to this. */
void lope_follow_frame(mover *m);
/* Whether there is any ground within reach below. `body` gets the one that moves it, or 0. */
bool lope_probe_for_base(mover *m, double reach, uint64_t *body);
/* Takes the velocity of what is below as the carry. */
void lope_renew_carry(mover *m);

#endif
