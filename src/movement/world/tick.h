/* One tick of one character. */
#ifndef LOPE_MOVEMENT_WORLD_TICK_H
#define LOPE_MOVEMENT_WORLD_TICK_H

#include "movement/state/character.h"

void lope_character_run_tick(lope_character *character, uint64_t tick, double seconds, lope_command *command);

#endif
