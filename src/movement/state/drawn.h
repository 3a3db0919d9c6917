/* Keeping what only drawing reads. */
#ifndef LOPE_MOVEMENT_STATE_DRAWN_H
#define LOPE_MOVEMENT_STATE_DRAWN_H

#include "movement/state/character.h"

/* Makes this tick's drawn pose the one to come from, and lets the lags fade. */
void lope_drawn_start_tick(lope_character *character, double seconds);

#endif
