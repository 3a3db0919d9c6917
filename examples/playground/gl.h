/* OpenGL 2.1 with frame buffers, linked directly. */
#ifndef PLAYGROUND_GL_H
#define PLAYGROUND_GL_H

#include "lope/core.h"

#define GL_GLEXT_PROTOTYPES
#include <SDL_opengl.h>

/* 0xRRGGBB. */
typedef uint32_t colour;

static inline void gl_colour(colour rgb, double opacity)
{
    glColor4ub((GLubyte)(rgb >> 16), (GLubyte)(rgb >> 8), (GLubyte)rgb, (GLubyte)(255 * opacity));
}

static inline void gl_vertex(lope_vec3 point)
{
    glVertex3d(point.x, point.y, point.z);
}

#endif
