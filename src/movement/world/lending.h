/* Lending the world's large caches. No result depends on who has one. */
#ifndef LOPE_MOVEMENT_WORLD_LENDING_H
#define LOPE_MOVEMENT_WORLD_LENDING_H

#include "movement/state/character.h"

/* Makes one more for a character that is about to be created, unless there are enough. False if memory runs
 * out. */
bool lope_pool_grow(lope_world *world);
void lope_pool_release(lope_world *world);
/* Between ticks: looks at a few characters, and lends to those in need. */
void lope_pool_lend(lope_world *world);
void lope_pool_welcome(lope_world *world, lope_character *character);
void lope_pool_take_back(lope_world *world, const lope_character *character);

#endif
