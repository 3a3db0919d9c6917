/* The figure's arithmetic. */
#ifndef FIGURE_VECTORS_H
#define FIGURE_VECTORS_H

#include "lope/core.h"

#include <math.h>

static inline double mix(double from, double to, double share)
{
    return from + (to - from) * share;
}

/* From 0 to 1 as x rises from `low` to `high`. */
static inline double ramp(double x, double low, double high)
{
    return fmax(0, fmin(1, (x - low) / (high - low)));
}

static inline double ease(double share)
{
    return share * share * (3 - 2 * share);
}

/* From 0 up to 1 and back, as a share rises from 0 to 1. */
static inline double arch(double share)
{
    return lope_sine(180 * share);
}

static inline lope_vec3 vec(double x, double y, double z)
{
    return (lope_vec3){x, y, z};
}

static inline lope_vec3 along(lope_vec3 from, lope_vec3 direction, double amount)
{
    return vec(from.x + direction.x * amount, from.y + direction.y * amount, from.z + direction.z * amount);
}

static inline lope_vec3 way(lope_vec3 from, lope_vec3 to)
{
    return along(to, from, -1);
}

static inline lope_vec3 toward(lope_vec3 from, lope_vec3 to, double share)
{
    return along(from, way(from, to), share);
}

static inline double projection(lope_vec3 a, lope_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline double norm(lope_vec3 v)
{
    return sqrt(projection(v, v));
}

static inline lope_vec3 unit(lope_vec3 v)
{
    return along(vec(0, 0, 0), v, 1 / fmax(norm(v), 1e-12));
}

static inline lope_vec3 rotate(lope_quat q, lope_vec3 v)
{
    const lope_vec3 axis = {q.x, q.y, q.z};
    const lope_vec3 side = {q.y * v.z - q.z * v.y, q.z * v.x - q.x * v.z, q.x * v.y - q.y * v.x};
    const lope_vec3 kept = along(vec(0, 0, 0), v, q.w * q.w - projection(axis, axis));
    return along(along(kept, axis, 2 * projection(axis, v)), side, 2 * q.w);
}

/* Turns x toward y, in parts that are forward, right and up. */
static inline lope_vec3 yaw_by(lope_vec3 v, double degrees)
{
    const double sine = lope_sine(degrees);
    const double cosine = lope_cosine(degrees);
    return vec(v.x * cosine - v.y * sine, v.x * sine + v.y * cosine, v.z);
}

/* Tips up toward forward. */
static inline lope_vec3 tip_by(lope_vec3 v, double degrees)
{
    const lope_vec3 turned = yaw_by(vec(v.z, v.x, v.y), degrees);
    return vec(turned.y, turned.z, turned.x);
}

#endif
