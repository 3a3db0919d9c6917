/* Entering and leaving trigger volumes, at points along the tick's move that lie a radius apart. */
#ifndef LOPE_MOVEMENT_RULES_TRIGGERS_H
#define LOPE_MOVEMENT_RULES_TRIGGERS_H

#include "movement/state/mover.h"

void lope_update_triggers(mover *m);

#endif
