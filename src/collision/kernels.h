/* Sweeping an upright capsule against batches of triangles, at any SIMD width, with the same bits. */
#ifndef LOPE_COLLISION_KERNELS_H
#define LOPE_COLLISION_KERNELS_H

#include "collision/hits.h"
#include "collision/shapes.h"

/* One sweep or overlap, and what it has found so far. */
typedef struct lane_query {
    float base[3], move[3];
    float height, radius;
    float blocking_distance; /* A triangle that the axis would come nearer to than this is in the way. */
    float max_back_off;      /* As a share of the move. */
    float arrival, least_approach, passing_distance;
    float limit; /* The share of the move that is worth looking at. */
    bool found;
    surface_filter filter;
    lope_hit *hit;
    overlap_list *overlaps;
} lane_query;

/* One bit for each batch of a shape_list. */
typedef uint32_t batch_set;
#define ALL_BATCHES UINT32_MAX

/* A sweep is `sweep_faces` on all triangles, and then `sweep_edges` on all of them up to the hit that this
 * found. A face has a closed form, and its hit rules out most of the edges, which do not. */
typedef struct kernel_set {
    const char *name;
    /* Returns the batches that came near. */
    batch_set (*sweep_faces)(lane_query *query, const shape_list *shapes);
    void (*sweep_edges)(lane_query *query, const shape_list *shapes, batch_set batches);
    /* Sets `found`, and adds to `overlaps` unless that is NULL. */
    void (*overlap)(lane_query *query, const shape_list *shapes);
} kernel_set;

const kernel_set *lope_kernels_for(lope_simd simd);

#endif
