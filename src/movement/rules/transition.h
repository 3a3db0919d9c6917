/* What a change of mode keeps and drops. */
#ifndef LOPE_MOVEMENT_RULES_TRANSITION_H
#define LOPE_MOVEMENT_RULES_TRANSITION_H

#include "movement/state/mover.h"

void lope_enter_mode(mover *m, lope_mode mode, uint8_t sub_mode);

#endif
