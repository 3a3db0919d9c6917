/* Sun, shadows, sky and haze. What is drawn in a pass is in the world's axes and units, with the camera at
 * the origin. */
#ifndef PLAYGROUND_LIGHTING_H
#define PLAYGROUND_LIGHTING_H

#include "camera.h"
#include "gl.h"
#include "window.h"

typedef struct lighting {
    lope_space space;
    lope_space sun; /* Its forward is the way that the light travels. */
    GLuint program, shadow_map, shadow_buffer;
    GLfloat to_shadow_map[16];
} lighting;

/* What it makes lasts as long as the window. */
bool lighting_init(lighting *self, const lope_space *space, sim_problem *problem);

/* Draw what casts shadows after the first, and then all that is seen after the second. */
void lighting_begin_shadows(lighting *self, const camera *view);
void lighting_begin_view(const lighting *self, const camera *view, screen size);
/* In the view: how strongly the shapes that follow show a grid of metres, in their own coordinates. */
void lighting_set_grid(const lighting *self, float strength);

#endif
