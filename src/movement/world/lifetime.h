/* Making and destroying a character. */
#ifndef LOPE_MOVEMENT_WORLD_LIFETIME_H
#define LOPE_MOVEMENT_WORLD_LIFETIME_H

#include "movement/state/character.h"

/* Frees a character that its world has already let go of. */
void lope_character_release(lope_character *character);

/* For a layer that calls its host and then goes on to use the character. Meanwhile the world cannot be
 * destroyed, and destroying the character waits until it is let go. */
void lope_character_hold(lope_character *character);
void lope_character_let_go(lope_character *character);

#endif
