/* The world around one capsule for one tick. It gathers geometry once, and lets all queries share it.
 *
 * Everything that goes in or comes out is local: along a frame's axes, and counting from its anchor. No
 * result depends on what was gathered when, or on what a cache held. */
#ifndef LOPE_COLLISION_NEARBY_H
#define LOPE_COLLISION_NEARBY_H

#include "collision/gatherer.h"
#include "collision/tolerances.h"

enum {
    CACHED_BATCHES = 3,
    CACHED_SURFACES = 8,
    LARGE_BATCHES = 128
};

/* In the floats' coordinates. */
typedef struct float_box {
    float min[3], max[3];
} float_box;

/* Room for fine meshes, with a box for each batch. */
typedef struct large_cache {
    triangle_batch batches[LARGE_BATCHES];
    batch_bounds bounds[LARGE_BATCHES / BATCH_SIZE];
    uint8_t surface_indices[(LARGE_BATCHES + 1) * BATCH_SIZE];
} large_cache;

/* Triangles that last from tick to tick, for as long as the host's stamp stays the same. */
typedef struct geometry_cache {
    uint64_t stamp;     /* 0 while it is empty. */
    large_cache *large; /* Borrowed, or NULL. */
    lope_box box_in_world;
    lope_vec3 origin;
    float_box box;
    float thrift; /* The share of the margins that is given up, to make dense places fit. */
    uint16_t triangle_count;
    uint8_t ticks_apart; /* For so long it holds still bodies alone, and `stamp` is theirs. */
    bool is_clear;       /* The capsule overlapped nothing, and no sweep since can have changed that. */
    bool is_crowded;     /* The triangles are too fine for its own room. */
    bool is_in_large;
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
    /* These affect speed alone: how far queries are likely to reach from the anchor, and where it is going.
     */
    double reach_aside, reach_below, reach_above;
    const lope_vec3 *velocity;

    lane_query lanes; /* Its filter may be changed at any time. */
    double centimetre;
    lope_vec3 origin;  /* Of the floats, in the world. */
    lope_vec3 shift;   /* From local coordinates to those of the floats. */
    float_box covered; /* What `shapes` is complete for. */
    shape_list shapes;
    shape_list passing; /* The changing bodies, if `shapes` has only the still ones and this is true: */
    bool has_passing;
    bool has_still; /* The cache holds the still bodies, as they are now. */
    bool is_dense;  /* The shapes do not fit the gatherer, so every query streams them. */
    bool is_inside_solid;
    bool is_clear; /* As the cache's. */
    lope_gatherer gatherer;
} nearby;

void lope_nearby_open(nearby *n);

/* Where queries are likely, for an anchor at this point. */
static inline lope_box nearby_expected_box(const nearby *n, lope_vec3 anchor)
{
    return (lope_box){minus(anchor, vec3(n->reach_aside, n->reach_aside, n->reach_below)),
                      plus(anchor, vec3(n->reach_aside, n->reach_aside, n->reach_above))};
}

static inline bool nearby_is_clear(const nearby *n)
{
    return n->is_clear && !n->lanes.passed_inside;
}

/* Lets the cache remember that the capsule is still clear. */
static inline void nearby_close(nearby *n)
{
    n->cache->is_clear = nearby_is_clear(n);
}

/* A quick test that is true if the capsule overlaps anything, and now and then if not. It must be about the
 * capsule that the cache belongs to. */
bool lope_nearby_may_overlap(nearby *n, const upright *capsule);
/* Fills an empty list. */
void lope_nearby_overlaps(nearby *n, const upright *capsule, overlap_list *list);
/* nearby_sweep, for all but the usual case. */
bool lope_nearby_sweep(nearby *n, const upright *capsule, const lope_vec3 *move, lope_hit *hit);

static LOPE_INLINE bool covers_on_axis(const nearby *n, size_t axis, float height)
{
    const lane_query *q = &n->lanes;
    const float from = q->base[axis];
    const float to = from + q->move[axis];
    const bool covers_low = lesser_float(from, to) - q->radius >= n->covered.min[axis];
    const bool covers_high = greater_float(from, to) + (q->radius + height) <= n->covered.max[axis];
    return covers_low & covers_high;
}

/* Puts a query into the floats' coordinates, and returns whether its shapes are at hand. */
static LOPE_INLINE bool aim_lanes(nearby *n, const upright *capsule, lope_vec3 move, lope_hit *hit)
{
    lane_query *q = &n->lanes;
    put_floats(q->base, plus(capsule->base, n->shift));
    put_floats(q->move, move);
    q->height = (float)capsule->height;
    q->radius = (float)capsule->radius;
    q->span = greater_float(greater_float(fabsf(q->move[0]), fabsf(q->move[1])), fabsf(q->move[2]));
    q->limit = 1;
    q->found = false;
    q->hit = hit;
    const bool covers_x = covers_on_axis(n, 0, 0);
    const bool covers_y = covers_on_axis(n, 1, 0);
    return covers_x & covers_y & covers_on_axis(n, 2, q->height);
}

static LOPE_INLINE bool is_one_piece(const nearby *n)
{
    return n->lanes.span <= (float)PIECE_LENGTH * n->lanes.centimetre;
}

static LOPE_INLINE bool take_lane_hit(const nearby *n, lope_hit *hit)
{
    if (n->lanes.found) {
        hit->point = minus(hit->point, n->shift);
    }
    return n->lanes.found;
}

/* The first thing in the way of a move. What the capsule starts inside of blocks only moves that go deeper.
 */
static LOPE_INLINE bool nearby_sweep(nearby *n, const upright *capsule, lope_vec3 move, lope_hit *hit)
{
    if (!aim_lanes(n, capsule, move, hit) || !is_one_piece(n) || n->shapes.round_count > 0 ||
        n->has_passing) {
        const upright own_capsule = *capsule; /* So that the usual case keeps these in registers. */
        const lope_vec3 own_move = move;
        return lope_nearby_sweep(n, &own_capsule, &own_move, hit);
    }
    n->kernels->sweep(&n->lanes, &n->shapes, SWEEP_BOTH);
    return take_lane_hit(n, hit);
}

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
