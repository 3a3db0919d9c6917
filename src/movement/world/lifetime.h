/* Making and destroying a character. */
#ifndef LOPE_MOVEMENT_WORLD_LIFETIME_H
#define LOPE_MOVEMENT_WORLD_LIFETIME_H

#include "movement/state/character.h"

/* Frees a character that its world has already let go of. */
void lope_character_release(lope_character *character);

#endif
