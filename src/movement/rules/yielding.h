/* Giving way to other characters. */
#ifndef LOPE_MOVEMENT_RULES_YIELDING_H
#define LOPE_MOVEMENT_RULES_YIELDING_H

#include "movement/state/mover.h"

/* Moves out of those beside it, before those who shove it, and off a head that sheds it. Returns whether it
 * is inside one above or below, which is for lope_push_out to end. */
bool lope_yield_to_others(mover *m);

#endif
