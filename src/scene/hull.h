/* The convex solid around some points. */
#ifndef LOPE_SCENE_HULL_H
#define LOPE_SCENE_HULL_H

#include "core/check.h"
#include "lope/scene.h"

/* One block of memory. */
typedef struct scene_hull {
    lope_vec3 origin; /* Of its floats. */
    lope_hull faces;
    float points[];
} scene_hull;

/* Checks the points, and gives the box around them too. */
lope_result lope_hull_create(const lope_host *host, const lope_vec3 *points, uint32_t count,
                             scene_hull **hull, lope_box *bounds);

#endif
