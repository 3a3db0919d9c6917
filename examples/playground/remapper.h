/* The screen on which a player chooses keys. It is a small example of docs/remapping.md. */
#ifndef LOPE_PLAYGROUND_REMAPPER_H
#define LOPE_PLAYGROUND_REMAPPER_H

#include "game.h"

enum {
    REMAPPER_COLUMNS = 2, /* Keyboard and mouse, and the gamepad. */
    REMAPPER_MOST_ROWS = 16
};

typedef struct remapper {
    lope_input *input;
    game *played;
    const char *path; /* Of the profile, or NULL to keep none. */
    const char *rows[REMAPPER_MOST_ROWS];
    uint32_t row_count, row, column;
    bool is_open, is_waiting;
} remapper;

/* Lists the mapping names, and loads the profile. */
void remapper_init(remapper *self, lope_input *input, game *played, const char *path);
/* After each tick of the input, while it is open. */
void remapper_tick(remapper *self);
/* LOPE_KEY_NONE for an empty cell. */
lope_key remapper_key(const remapper *self, uint32_t row, uint32_t column);
/* Whether the player has given this key to one of the rows. */
bool remapper_has_taken(const remapper *self, lope_key key);

#endif
