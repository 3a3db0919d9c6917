/* From SDL's events to the game. The SDL adapter feeds an input of the playground's own, with the actions of
 * controls.json. Its keys go on to the hero's input as timeline entries, and so into the recording. */
#ifndef PLAYGROUND_CONTROLS_H
#define PLAYGROUND_CONTROLS_H

#include "game.h"

#include "lope/sdl.h"
#include "remapper.h"

typedef struct controls {
    game *played;
    lope_input *input;
    lope_sdl *devices;
    remapper keys;

    lope_gait gait;
    lope_rotation_mode rotation_mode;
    bool walks, strafes;
    uint32_t station;

    uint32_t setting_row;
    double zoom; /* Scales the camera's arm. */
    bool shows_help, shows_settings;
    bool holds_mouse;
    bool wants_to_save; /* The caller does that after the tick, when all that was fed has been played. */
    bool wants_to_quit;
} controls;

/* Start SDL first. Release them on failure too. The player's keys are kept at `profile`, unless it is NULL.
 */
bool controls_init(controls *self, game *played, const char *profile, sim_problem *problem);
void controls_release(controls *self);

void controls_poll(controls *self);
/* Before each of the game's ticks. */
void controls_tick(controls *self);

#endif
