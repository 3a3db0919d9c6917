/* Triangles for OpenGL, with positions alone: the shader finds their normals. */
#ifndef PLAYGROUND_SHAPES_H
#define PLAYGROUND_SHAPES_H

#include "sim/body.h"

/* Each is drawn relative to `origin`, which keeps floats fine far out in the world. */
void shapes_box(lope_box box, lope_vec3 origin);
void shapes_capsule(lope_capsule capsule, int sides, lope_vec3 origin);
void shapes_body(const sim_body *body, lope_vec3 origin);

#endif
