/* The world around one capsule for one tick. It gathers geometry once, and lets all queries share it.
 *
 * Everything that goes in or comes out is local: along a frame's axes, and counting from its anchor. No
 * result depends on what was gathered when, or on what a cache held. */
#ifndef LOPE_COLLISION_NEARBY_H
#define LOPE_COLLISION_NEARBY_H

#include "collision/gatherer.h"
#include "collision/kernels.h"

enum {
    CACHED_BATCHES = 4,
    CACHED_SURFACES = 8
};

/* Triangles that last from tick to tick, for as long as the host's stamp stays the same. */
typedef struct geometry_cache {
    uint64_t stamp; /* 0 while it is empty. */
    lope_box box_in_world;
    lope_vec3 origin;
    lope_box box;
    uint8_t triangle_count;
    uint8_t thrift; /* How many times the margins are halved, to make dense places fit. */
    uint8_t surface_indices[CACHED_BATCHES * BATCH_SIZE];
    lope_surface surfaces[CACHED_SURFACES];
    triangle_batch batches[CACHED_BATCHES];
} geometry_cache;

typedef struct nearby {
    /* Set these, then call lope_nearby_open. */
    const lope_collision *collision;
    const kernel_set *kernels;
    lope_query query;
    const lope_space *axes;
    lope_vec3 anchor;
    geometry_cache *cache; /* May be NULL. Empty it when the axes or the mask change, or the capsule jumps. */
    lope_box expected;     /* Where queries are likely. It and the next affect speed alone. */
    lope_vec3 heading;     /* How far the capsule is likely to go while the cache lasts. */

    surface_filter filter; /* May be changed at any time. */

    double centimetre;
    lope_vec3 origin; /* Of the floats, in the world. */
    lope_vec3 shift;  /* From local coordinates to those of the floats. */
    lope_box covered; /* What `shapes` is complete for, in the floats' coordinates. */
    shape_list shapes;
    bool is_dense; /* The shapes do not fit the gatherer, so every query streams them. */
    bool is_inside_box;
    lope_gatherer gatherer;
} nearby;

void lope_nearby_open(nearby *n);

/* The first thing in the way of a move. What the capsule starts inside of blocks only moves that go deeper.
 */
bool lope_nearby_sweep(nearby *n, const upright *capsule, lope_vec3 move, lope_hit *hit);
/* A quick test that is true if the capsule overlaps anything, and now and then if not. It must be the first
 * query, and about the capsule that the cache belongs to. */
bool lope_nearby_may_overlap(nearby *n, const upright *capsule);
/* Fills an empty list. */
void lope_nearby_overlaps(nearby *n, const upright *capsule, overlap_list *list);

static inline lope_vec3 nearby_to_world(const nearby *n, lope_vec3 local)
{
    return plus(n->anchor, out_of_space(n->axes, local));
}

static inline lope_vec3 nearby_from_world(const nearby *n, lope_vec3 point)
{
    return into_space(n->axes, minus(point, n->anchor));
}

static inline lope_hit hit_in_world(const nearby *n, const lope_hit *hit)
{
    return (lope_hit){hit->fraction,
                      hit->depth,
                      nearby_to_world(n, hit->point),
                      out_of_space(n->axes, hit->normal),
                      out_of_space(n->axes, hit->face_normal),
                      hit->surface};
}

#endif
