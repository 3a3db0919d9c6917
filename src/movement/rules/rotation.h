/* Turning the character about its up. */
#ifndef LOPE_MOVEMENT_RULES_ROTATION_H
#define LOPE_MOVEMENT_RULES_ROTATION_H

#include "movement/state/mover.h"

void lope_rotate(mover *m);

#endif
