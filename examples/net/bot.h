/* Plays in place of a person. A game has a lope_player here. */
#ifndef LOPE_NET_BOT_H
#define LOPE_NET_BOT_H

#include "arena.h"

/* Weaves across the turntable, and jumps now and then. */
void steer_bot(const arena *a, lope_character *character);

/* Whether it fires in this tick. */
bool does_bot_fire(const arena *a, const lope_character *character);

#endif
