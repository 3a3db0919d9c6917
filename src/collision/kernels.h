/* Sweeping an upright capsule against batches of triangles, at any SIMD width, with the same bits. */
#ifndef LOPE_COLLISION_KERNELS_H
#define LOPE_COLLISION_KERNELS_H

#include "collision/hits.h"
#include "collision/shapes.h"

/* One sweep or overlap, and what it has found so far. */
typedef struct lane_query {
    float base[4], move[4]; /* The fourth is padding. */
    float height, radius;
    float span;  /* The move's longest part, which stands in for its length. */
    float limit; /* The share of the move that is worth looking at. */
    float centimetre;
    bool found;
    bool passed_inside; /* A sweep let the capsule go on with something well inside its radius. */
    bool is_dropping;   /* A one-sided triangle lets it pass once it has sunk into the triangle's plane. */
    surface_filter filter;
    lope_hit *hit;
    overlap_list *overlaps;
} lane_query;

/* A sweep looks at the faces of all triangles, and then at their edges up to the hit that this found. A
 * face has a closed form, and its hit rules out most of the edges, which do not. */
typedef enum sweep_pass {
    SWEEP_FACES = 1,
    SWEEP_EDGES = 2,
    SWEEP_BOTH = 3
} sweep_pass;

/* Takes a host's floats to a gatherer's, as axes * (corner - centre) + offset. The centre is the host's
 * float nearest to the gatherer's origin, so the corners that matter lose nothing on the way. */
typedef struct lane_placement {
    float centre[3], axes[3][3], offset[3];
    float low[3], high[3]; /* Triangles outside this box are dropped. */
    float fineness;        /* The square of the most that a triangle's length over its sharpness may be. */
    size_t
        second_corner; /* Where it starts among a triangle's nine floats. A mirror swaps it with the third. */
} lane_placement;

/* One bit for each lane of a batch. */
typedef struct placed_lanes {
    uint32_t kept;
    uint32_t awkward; /* Too long or too thin for floats, and left empty. */
} placed_lanes;

typedef struct kernel_set {
    const char *name;
    /* Fills a batch from `first_lane` on, with one or more triangles that fit, and then with empty lanes. */
    placed_lanes (*place)(const lane_placement *placement, const float *corners, uint32_t count,
                          uint32_t first_lane, triangle_batch *batch);

    void (*sweep)(lane_query *query, const shape_list *shapes, sweep_pass passes);
    /* Sets `found`, and adds to `overlaps` unless that is NULL. */
    void (*overlap)(lane_query *query, const shape_list *shapes);
} kernel_set;

static inline void limit_to_hit(lane_query *query)
{
    query->limit = query->found ? (float)query->hit->fraction : 1;
}

const kernel_set *lope_kernels_for(lope_simd simd, bool has_avx2);

#endif
