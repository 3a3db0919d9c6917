/* Changing the mode from outside a mode. */
#ifndef LOPE_MOVEMENT_WORLD_MODE_CHANGE_H
#define LOPE_MOVEMENT_WORLD_MODE_CHANGE_H

#include "movement/state/character.h"

/* Neither checked nor recorded. */
void lope_character_change_mode(lope_character *character, lope_mode mode, uint8_t sub_mode);

#endif
