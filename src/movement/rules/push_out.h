/* Getting out of whatever overlaps the capsule: a wall that it was put into, or a body that moved into it.
 * Each push is swept, so it never leads into still geometry, and it never becomes velocity. */
#ifndef LOPE_MOVEMENT_RULES_PUSH_OUT_H
#define LOPE_MOVEMENT_RULES_PUSH_OUT_H

#include "movement/state/mover.h"

void lope_push_out(mover *m);

#endif
