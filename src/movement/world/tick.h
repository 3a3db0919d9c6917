/* One tick of one character. */
#ifndef LOPE_MOVEMENT_WORLD_TICK_H
#define LOPE_MOVEMENT_WORLD_TICK_H

#include "movement/state/character.h"

void lope_character_run_tick(lope_character *character, uint64_t tick, double seconds, double dilation,
                             lope_command *command);

/* The time that passes for the character itself in such a tick. */
static inline double own_seconds(const lope_character *character, double seconds, double dilation)
{
    const lope_settings *s = &character->tuning->settings;
    return lesser(seconds * (s->ignore_time_dilation ? 1 : dilation) * s->time_scale, MAX_TICK_SECONDS);
}

#endif
