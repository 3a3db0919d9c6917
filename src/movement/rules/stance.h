/* Crouching and standing. On the ground the feet stay where they are, and otherwise the centre does. */
#ifndef LOPE_MOVEMENT_RULES_STANCE_H
#define LOPE_MOVEMENT_RULES_STANCE_H

#include "movement/state/mover.h"

void lope_update_stance(mover *m);

#endif
