/* The little arithmetic that a scenario needs. */
#ifndef SIM_VECTORS_H
#define SIM_VECTORS_H

#include "lope/core.h"

#include <math.h>

static inline lope_vec3 sim_along(lope_vec3 from, lope_vec3 direction, double scale)
{
    const lope_vec3 to = {from.x + direction.x * scale, from.y + direction.y * scale,
                          from.z + direction.z * scale};
    return to;
}

static inline lope_vec3 sim_scaled(lope_vec3 v, double scale)
{
    const lope_vec3 scaled = {v.x * scale, v.y * scale, v.z * scale};
    return scaled;
}

static inline lope_vec3 sim_minus(lope_vec3 a, lope_vec3 b)
{
    const lope_vec3 difference = {a.x - b.x, a.y - b.y, a.z - b.z};
    return difference;
}

static inline double sim_dot(lope_vec3 a, lope_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline lope_vec3 sim_cross(lope_vec3 a, lope_vec3 b)
{
    const lope_vec3 cross = {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
    return cross;
}

static inline double sim_length(lope_vec3 v)
{
    return sqrt(sim_dot(v, v));
}

/* The length of the part at right angles to `up`. */
static inline double sim_level_length(lope_vec3 v, lope_vec3 up)
{
    return sim_length(sim_along(v, up, -sim_dot(v, up)));
}

/* The box grown to hold the point. */
static inline lope_box sim_box_with(lope_box box, lope_vec3 p)
{
    const lope_box grown = {{p.x < box.min.x ? p.x : box.min.x, p.y < box.min.y ? p.y : box.min.y,
                             p.z < box.min.z ? p.z : box.min.z},
                            {p.x > box.max.x ? p.x : box.max.x, p.y > box.max.y ? p.y : box.max.y,
                             p.z > box.max.z ? p.z : box.max.z}};
    return grown;
}

static inline lope_vec3 sim_box_centre(lope_box box)
{
    return sim_along(box.min, sim_minus(box.max, box.min), 0.5);
}

#endif
