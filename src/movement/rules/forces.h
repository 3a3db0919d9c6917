/* Impulses, forces and launches, which wait for the next tick. */
#ifndef LOPE_MOVEMENT_RULES_FORCES_H
#define LOPE_MOVEMENT_RULES_FORCES_H

#include "movement/state/mover.h"

void lope_apply_forces(mover *m);
void lope_apply_launch(mover *m);

#endif
