/* Putting a character somewhere, or under another gravity, from outside a mode. Nothing here is recorded. */
#ifndef LOPE_MOVEMENT_WORLD_PLACING_H
#define LOPE_MOVEMENT_WORLD_PLACING_H

#include "movement/state/character.h"

void lope_character_put_at(lope_character *character, lope_vec3 position);
/* Takes these settings, and fits the capsule, the axes and the velocity to them. */
void lope_character_retune(lope_character *character, const lope_settings *settings);
/* The part of that for a state that was saved under other axes than its gravity calls for. */
void lope_character_follow_gravity(lope_character *character);

#endif
