/* Finding the water that holds a character. */
#ifndef LOPE_MOVEMENT_RULES_WATER_H
#define LOPE_MOVEMENT_RULES_WATER_H

#include "movement/state/mover.h"

/* Whether the centre is in water. */
bool lope_find_water(const mover *m, lope_water *water);
/* Starts to swim if it is. */
void lope_check_water(mover *m);

#endif
