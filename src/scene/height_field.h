/* A grid of heights, whose triangles are made when they are asked for. */
#ifndef LOPE_SCENE_HEIGHT_FIELD_H
#define LOPE_SCENE_HEIGHT_FIELD_H

#include "lope/scene.h"
#include "scene/triangles.h"

/* One block of memory. */
typedef struct height_field height_field;

/* Checks the definition, and gives the box around the field too. */
lope_result lope_height_field_create(const lope_host *host, const lope_space *space,
                                     const lope_height_field_def *def, height_field **field,
                                     lope_box *bounds);
/* Hands on the triangles near a box, and leaves the sink empty. */
void lope_height_field_search(const height_field *field, const lope_box *box, triangle_sink *sink);

#endif
