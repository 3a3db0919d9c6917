/* Falling through the one-sided floor underfoot. */
#ifndef LOPE_MOVEMENT_RULES_DROP_H
#define LOPE_MOVEMENT_RULES_DROP_H

#include "movement/state/mover.h"

void lope_drop_through(mover *m);

#endif
