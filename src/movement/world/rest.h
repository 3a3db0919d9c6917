/* Skipping the ticks of a character at rest, which may be leaning on a wall. One that a tick did not change
 * would not be changed by the next either, as long as its input and its surroundings stay the same. */
#ifndef LOPE_MOVEMENT_WORLD_REST_H
#define LOPE_MOVEMENT_WORLD_REST_H

#include "movement/state/character.h"

/* Runs a character's share of the world's tick, which is next to nothing if it is at rest. */
void lope_character_take_turn(lope_character *character);

#endif
