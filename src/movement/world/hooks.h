/* Calling the extensions. The character is up to date for each call, and may be changed by it. */
#ifndef LOPE_MOVEMENT_WORLD_HOOKS_H
#define LOPE_MOVEMENT_WORLD_HOOKS_H

#include "movement/state/mover.h"

void lope_run_before_hooks(mover *m);
void lope_run_after_hooks(mover *m);

#endif
