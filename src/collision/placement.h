/* Placing a host's triangles in a gatherer, for the shapes that are made of them. */
#ifndef LOPE_COLLISION_PLACEMENT_H
#define LOPE_COLLISION_PLACEMENT_H

#include "collision/gatherer.h"

/* Takes a shape's coordinates to the gatherer's. */
typedef struct placement {
    lope_vec3 x, y, z, position; /* The three are square to each other. */
    double handedness;           /* -1 if it mirrors, which would turn normals around. */
} placement;

static inline placement placement_of(const lope_gatherer *g, const lope_pose *pose)
{
    const lope_space *axes = g->axes;
    lope_space turned = *axes;
    if (!is_zero(quat_axis_part(pose->rotation))) {
        const lope_quat back = quat_inverse(pose->rotation);
        turned = (lope_space){0, rotated(back, axes->forward), rotated(back, axes->right),
                              rotated(back, axes->up)};
    }
    return (placement){vec3(turned.forward.x, turned.right.x, turned.up.x),
                       vec3(turned.forward.y, turned.right.y, turned.up.y),
                       vec3(turned.forward.z, turned.right.z, turned.up.z),
                       into_space(axes, minus(pose->position, g->origin)),
                       dot(cross(axes->forward, axes->right), axes->up) < 0 ? -1 : 1};
}

static LOPE_INLINE lope_vec3 placed(const placement *p, double x, double y, double z)
{
    return advanced(advanced(advanced(p->position, p->x, x), p->y, y), p->z, z);
}

static inline lope_surface with_host_flags(const lope_surface *surface)
{
    return (lope_surface){surface->body, surface->material, surface->flags & HOST_SURFACE_FLAGS};
}

static LOPE_INLINE bool plane_touches(const lope_box *box, lope_vec3 point, lope_vec3 normal)
{
    const lope_vec3 twice_to_centre = minus(plus(box->min, box->max), plus(point, point));
    return fabs(dot(normal, twice_to_centre)) <= dot(absolute_parts(normal), minus(box->max, box->min));
}

/* In the gatherer's coordinates. */
void lope_gather_triangle(lope_gatherer *g, const lope_surface *surface, lope_vec3 a, lope_vec3 b,
                          lope_vec3 c);
/* Anticlockwise round its unit normal. */
void lope_gather_rectangle(lope_gatherer *g, const lope_surface *surface, const lope_vec3 corners[4],
                           lope_vec3 normal);
/* Nine floats each, which are stretched and then placed. */
void lope_gather_triangles(lope_gatherer *g, const lope_surface *surface, const placement *unscaled,
                           lope_vec3 scale, const float *corners, uint32_t count);

#endif
