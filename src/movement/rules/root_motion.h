/* Which root motion moves the character in this tick: animation, then the top override, then additives. */
#ifndef LOPE_MOVEMENT_RULES_ROOT_MOTION_H
#define LOPE_MOVEMENT_RULES_ROOT_MOTION_H

#include "movement/state/mover.h"

void lope_finish_sources(mover *m);
void lope_evaluate_root_motion(mover *m);
/* Remembers what the next tick must know of this one's root motion. */
void lope_close_root_motion(mover *m);

#endif
