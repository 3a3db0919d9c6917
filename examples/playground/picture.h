/* Draws the level, the characters and the debug lines. It changes nothing that moves. */
#ifndef PLAYGROUND_PICTURE_H
#define PLAYGROUND_PICTURE_H

#include "lighting.h"

#include "figure/figure.h"

typedef struct picture {
    const game *played;
    camera view;
    lighting light;
    figure *stick_figure; /* NULL without the locomotion layer. */
    GLuint first_list;    /* OpenGL keeps each body's triangles. */
    double fraction;
} picture;

/* Release it on failure too, and before the game. */
bool picture_init(picture *self, const game *played, sim_problem *problem);
void picture_release(picture *self);

/* Lets a frame of `seconds` pass, which ends a `fraction` of the way through the game's last tick. */
void picture_advance(picture *self, double zoom, double seconds, double fraction);
void picture_draw(picture *self, screen size);

#endif
