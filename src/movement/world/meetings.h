/* Two characters that both move can overlap or pass, though each kept out of where the other stood. At the
 * end of a tick, each such pair goes back to where it met. */
#ifndef LOPE_MOVEMENT_WORLD_MEETINGS_H
#define LOPE_MOVEMENT_WORLD_MEETINGS_H

#include "movement/state/character.h"

void lope_part_characters(lope_world *world);

#endif
