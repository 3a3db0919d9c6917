/* The world around one capsule for one tick. It gathers geometry once, and lets all queries share it.
 *
 * Everything that goes in or comes out is local: along a frame's axes, and counting from its anchor. No
 * result depends on what was gathered when, or on what a cache held. */
#ifndef LOPE_COLLISION_NEARBY_H
#define LOPE_COLLISION_NEARBY_H

#include "collision/gatherer.h"
#include "collision/tolerances.h"

#if defined(LOPE_HAS_X86_SIMD)
#include <emmintrin.h>
#endif

enum {
    CACHED_BATCHES = 3,
    CACHED_SURFACES = 8,
    LARGE_BATCHES = 128
};

/* In the floats' coordinates. */
typedef struct float_box {
    float min[4], max[4]; /* The fourth is 0. */
} float_box;

/* Room for fine meshes, with a box for each batch. */
typedef struct large_cache {
    triangle_batch batches[LARGE_BATCHES];
    box_batch bounds[LARGE_BATCHES / BATCH_SIZE];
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
/* The same from what is at hand, if that will do. As lope_nearby_may_overlap, it is for the cache's own
 * capsule. */
void lope_nearby_own_overlaps(nearby *n, const upright *capsule, overlap_list *list);
/* nearby_sweep, for all but the usual case. */
bool lope_nearby_sweep(nearby *n, const upright *capsule, const lope_vec3 *move, lope_hit *hit);

#if defined(LOPE_HAS_X86_SIMD)
static LOPE_INLINE __m128 four_floats(lope_vec3 v)
{
    return _mm_movelh_ps(_mm_cvtpd_ps(_mm_set_pd(v.y, v.x)), _mm_cvtpd_ps(_mm_set_sd(v.z)));
}

/* Takes the query's base, move and span, and returns whether all that it passes through is covered. */
static LOPE_INLINE bool aim_along(nearby *n, lope_vec3 base, lope_vec3 move)
{
    lane_query *q = &n->lanes;
    const __m128 from = four_floats(base);
    const __m128 way = four_floats(move);
    const __m128 sizes = _mm_andnot_ps(_mm_set1_ps(-0.0F), way);
    const __m128 pairs = _mm_max_ps(sizes, _mm_movehl_ps(sizes, sizes));
    _mm_storeu_ps(q->base, from);
    _mm_storeu_ps(q->move, way);
    q->span = _mm_cvtss_f32(_mm_max_ss(pairs, _mm_shuffle_ps(pairs, pairs, 1)));
    const __m128 to = _mm_add_ps(from, way);
    const __m128 low = _mm_sub_ps(_mm_min_ps(from, to), _mm_set1_ps(q->radius));
    const __m128 high =
        _mm_add_ps(_mm_max_ps(from, to), _mm_set_ps(0, q->radius + q->height, q->radius, q->radius));
    return (_mm_movemask_ps(_mm_and_ps(_mm_cmpge_ps(low, _mm_loadu_ps(n->covered.min)),
                                       _mm_cmple_ps(high, _mm_loadu_ps(n->covered.max)))) &
            7) == 7;
}
#else
static LOPE_INLINE bool aim_along(nearby *n, lope_vec3 base, lope_vec3 move)
{
    lane_query *q = &n->lanes;
    put_floats(q->base, base);
    put_floats(q->move, move);
    q->span = greater_float(greater_float(fabsf(q->move[0]), fabsf(q->move[1])), fabsf(q->move[2]));
    bool is_covered = true;
    for (size_t axis = 0; axis < 3; axis++) {
        const float from = q->base[axis];
        const float to = from + q->move[axis];
        is_covered &= lesser_float(from, to) - q->radius >= n->covered.min[axis];
        is_covered &=
            greater_float(from, to) + (q->radius + (axis == 2 ? q->height : 0)) <= n->covered.max[axis];
    }
    return is_covered;
}
#endif

/* Puts a query into the floats' coordinates, and returns whether its shapes are at hand. */
static LOPE_INLINE bool aim_lanes(nearby *n, const upright *capsule, lope_vec3 move, lope_hit *hit)
{
    lane_query *q = &n->lanes;
    q->height = (float)capsule->height;
    q->radius = (float)capsule->radius;
    q->limit = 1;
    q->found = false;
    q->hit = hit;
    return aim_along(n, plus(capsule->base, n->shift), move);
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
