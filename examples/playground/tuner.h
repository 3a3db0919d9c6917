/* Changes the hero's settings while it plays, by the table in which lope lists them. */
#ifndef PLAYGROUND_TUNER_H
#define PLAYGROUND_TUNER_H

#include "game.h"

/* One number: a setting, or one part of a vector. */
typedef struct tuner_row {
    const lope_setting *setting;
    uint32_t part;
} tuner_row;

typedef struct tuner_view {
    char name[64], value[32];
    bool is_changed; /* From how the level began. */

} tuner_view;

uint32_t tuner_row_count(void);
tuner_row tuner_row_at(uint32_t index);
/* The row of a setting that exists, or of its first part. */
uint32_t tuner_find(const char *name);
tuner_view tuner_describe(const game *played, tuner_row row);

/* Takes one step up or down, within the setting's range, or flips a switch. */
void tuner_nudge(game *played, tuner_row row, bool is_upward);
void tuner_reset(game *played, tuner_row row);

#endif
