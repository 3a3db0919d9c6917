/* Gathered geometry, laid out for the kernels. Its axes are a character's: forward, right and up. */
#ifndef LOPE_COLLISION_SHAPES_H
#define LOPE_COLLISION_SHAPES_H

#include "core/vector.h"
#include "lope/collision.h"

/* A capsule that stands along z. */
typedef struct upright {
    lope_vec3 base; /* The centre of its lower sphere. */
    double height;  /* From there to the centre of the upper one. */
    double radius;
} upright;

static inline lope_vec3 upright_top(const upright *capsule)
{
    return vec3(capsule->base.x, capsule->base.y, capsule->base.z + capsule->height);
}

static inline lope_box box_of_capsule(const lope_capsule *capsule)
{
    return box_widened(
        (lope_box){lesser_parts(capsule->a, capsule->b), greater_parts(capsule->a, capsule->b)},
        capsule->radius);
}

static inline lope_box upright_box(const upright *capsule)
{
    return box_widened((lope_box){capsule->base, upright_top(capsule)}, capsule->radius);
}

enum {
    BATCH_SIZE = 8,
    MAX_BATCHES = 16, /* In a shape_list without `bounds`. */
    /* Marks the triangles of a box or a hull, which has an inside. It is never shown to a host. */
    SURFACE_IS_SOLID = 1 << 30,
    HOST_SURFACE_FLAGS = LOPE_SURFACE_NO_STEP | LOPE_SURFACE_ONE_SIDED | LOPE_SURFACE_MOVING |
                         LOPE_SURFACE_DYNAMIC | LOPE_SURFACE_NO_GRIP
};

/* Where empty lanes lie, along x. Its square is still a float. */
#define FAR_AWAY 1e15F

typedef struct box_batch {
    float low[3][BATCH_SIZE], high[3][BATCH_SIZE];
} box_batch;

/* One triangle to a lane. */
typedef struct triangle_batch {

    float corners[3][3][BATCH_SIZE]; /* By corner, then by axis. */
    float normal[3][BATCH_SIZE];
} triangle_batch;

/* A sphere or a capsule. These are few, and may be as large as planets, so they stay doubles. */
typedef struct round_shape {
    lope_capsule capsule;
    lope_surface surface;
} round_shape;

typedef struct shape_list {
    const triangle_batch *batches;
    const uint8_t *surface_indices; /* By triangle. */
    const lope_surface *surfaces;
    const round_shape *rounds;
    uint32_t triangle_count, round_count;
    const box_batch *bounds; /* Around each batch, or NULL. */
} shape_list;

static inline float lesser_float(float a, float b)
{
    return a < b ? a : b;
}

static inline float greater_float(float a, float b)
{
    return a > b ? a : b;
}

static LOPE_INLINE void put_floats(float parts[3], lope_vec3 v)
{
    parts[0] = (float)v.x;
    parts[1] = (float)v.y;
    parts[2] = (float)v.z;
}

static inline uint32_t batches_for(uint32_t triangle_count)
{
    return (triangle_count + BATCH_SIZE - 1) / BATCH_SIZE;
}

#endif
