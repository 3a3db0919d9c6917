/* What meshes and height fields share: how their corners become floats, and how they are handed on.
 *
 * Floats are coarse far from their origin, so a large shape is cut into tiles, each with an origin in
 * doubles. Its corners are then snapped to one grid, on which every tile's floats are exact, so that tiles
 * meet without a crack. */
#ifndef LOPE_SCENE_TRIANGLES_H
#define LOPE_SCENE_TRIANGLES_H

#include "core/check.h"
#include "core/vector.h"

/* Floats reach this far in steps of under 0.005 cm. */
#define MAX_TILE_METRES 700

/* A power of two. */
static inline double tile_side(const lope_space *space)
{
    double side = 0.5;
    while (2 * side <= MAX_TILE_METRES * space->units_per_metre) {
        side *= 2;
    }
    return side;
}

/* The step of the grid on which floats are exact up to a tile's side from their origin. */
static inline double tile_grain(double side)
{
    return side / (1 << FLT_MANT_DIG);
}

/* For a `step` that is a power of two. */
static inline lope_vec3 snapped_to_step(lope_vec3 v, double step)
{
    const lope_vec3 steps = scaled(v, 1 / step);
    return scaled(vec3(rounded(steps.x), rounded(steps.y), rounded(steps.z)), step);
}

typedef struct float_triangle {
    float corners[9];
} float_triangle;

static inline void set_float_corner(float_triangle *triangle, size_t corner, lope_vec3 v)
{
    triangle->corners[3 * corner] = (float)v.x;
    triangle->corners[3 * corner + 1] = (float)v.y;
    triangle->corners[3 * corner + 2] = (float)v.z;
}

static inline lope_vec3 float_corner(const float_triangle *triangle, size_t corner)
{
    const float *v = &triangle->corners[3 * corner];
    return vec3(v[0], v[1], v[2]);
}

enum {
    SINK_CAPACITY = 128
};

/* Collects triangles of one origin and material, and hands them on together. Whoever takes them makes this
 * the first member of a struct of its own. */
typedef struct triangle_sink triangle_sink;
struct triangle_sink {
    void (*take)(triangle_sink *sink);
    lope_vec3 origin; /* In the body's coordinates. */
    uint32_t material;
    uint32_t count;
    float_triangle triangles[SINK_CAPACITY];
};

static inline void flush_sink(triangle_sink *sink)
{
    if (sink->count > 0) {
        sink->take(sink);
        sink->count = 0;
    }
}

static inline void set_sink_material(triangle_sink *sink, uint32_t material)
{
    if (material != sink->material) {
        flush_sink(sink);
        sink->material = material;
    }
}

static inline void make_room_in_sink(triangle_sink *sink, uint32_t count)
{
    if (sink->count + count > SINK_CAPACITY) {
        flush_sink(sink);
    }
}

#endif
