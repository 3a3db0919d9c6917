#include "collision/coverage.h"

#include "collision/tolerances.h"

#include <string.h>

/* Where geometry is sparse, this many centimetres more are gathered, so that the cache survives a turn or a
 * slope, and this many seconds of travel ahead. Height is cheap, since most levels spread sideways. */
#define CACHE_MARGINS vec3(20, 20, 80)
#define CACHE_SECONDS 0.6
#define MAX_CACHE_LEAD 400.0
/* Elsewhere a share of that is, which each gathering changes by a factor in this range. */
#define LEAST_CACHE_SHARE 0.07
#define LEAST_SHARE_FACTOR 0.65
#define MOST_SHARE_FACTOR 1.3

/* Without a cache, the first gathering of a tick should still serve all of it. */
#define TICK_LEAD_SECONDS 0.02

/* A changing body that spoils the cache is gathered apart from it, until none has come near for this many
 * ticks. */
#define TICKS_APART 200
/* Centimetres beyond a tick's likely queries in which changing bodies are gathered. */
#define PASSING_MARGINS vec3(6, 6, 6)
/* Under this share of the margins, a cache's own room is hardly worth filling. */
#define CROWDED_SHARE 0.1

static void forget_shapes(nearby *n)
{
    n->covered = (float_box){{1, 1, 1}, {0, 0, 0}};
    n->has_passing = false;
}

static LOPE_INLINE shape_list cached_shapes(const geometry_cache *cache)
{
    if (cache->is_in_large) {
        const large_cache *large = cache->large;
        return (shape_list){large->batches, large->surface_indices, cache->surfaces,
                            NULL,           cache->triangle_count,  0,
                            large->bounds};
    }
    return (shape_list){
        cache->batches, cache->surface_indices, cache->surfaces, NULL, cache->triangle_count, 0, NULL};
}

static lope_box box_of_floats(const float_box *box)
{
    return (lope_box){vec3(box->min[0], box->min[1], box->min[2]),
                      vec3(box->max[0], box->max[1], box->max[2])};
}

/* A query beyond the grid's reach must take another origin, whatever was gathered. */
static void cover_box(nearby *n, const lope_box *box)
{
    const double most = (GRID_REACH - GATHER_SLACK) * n->centimetre;
    put_floats(n->covered.min, greater_parts(box->min, vec3(-most, -most, -most)));
    put_floats(n->covered.max, lesser_parts(box->max, vec3(most, most, most)));
}

static lope_box box_of_tick(const nearby *n, const lope_box *box)
{
    return box_swept(*box, limited(scaled(*n->velocity, TICK_LEAD_SECONDS), MAX_CACHE_LEAD * n->centimetre));
}

/* The part of the cache's box that this tick is likely to need. */
static lope_box box_for_passing(const nearby *n, const lope_box *box)
{
    const lope_vec3 margin = scaled(PASSING_MARGINS, n->centimetre);
    const lope_box cached = box_of_floats(&n->cache->box);
    const lope_box likely = box_of_tick(n, box);
    return (lope_box){greater_parts(minus(likely.min, margin), cached.min),
                      lesser_parts(plus(likely.max, margin), cached.max)};
}

/* The still bodies serve alone if no other is near. */
static LOPE_APART void open_still_cache(nearby *n)
{
    geometry_cache *cache = n->cache;
    const lope_collision *collision = n->collision;
    if (--cache->ticks_apart == 0 ||
        cache->stamp != collision->still_stamp(collision->user, n->query.tick, &cache->box_in_world)) {
        cache->stamp = 0;
        return;
    }
    n->has_still = true;
    const lope_box expected = nearby_expected_box(n, n->shift);
    const lope_box box = box_for_passing(n, &expected);
    const lope_box wider = box_widened(box, GATHER_SLACK * n->centimetre);
    const lope_box in_world = lope_box_in_world(n->axes, n->origin, &wider);
    if (!box_contains(&box, &expected)) {
        return;
    }
    if (collision->stamp(collision->user, n->query.tick, &in_world) ==
        collision->still_stamp(collision->user, n->query.tick, &in_world)) {
        cover_box(n, &box);
        n->is_clear = cache->is_clear;
        n->shapes = cached_shapes(cache);
    } else {
        cache->ticks_apart = TICKS_APART;
    }
}

void lope_nearby_take_origin(nearby *n, lope_vec3 local)
{
    const double pitch = GRID_PITCH * n->centimetre;
    const lope_vec3 cell = scaled(is_zero(local) ? n->anchor : nearby_to_world(n, local), 1 / pitch);
    n->origin = scaled(vec3(rounded(cell.x), rounded(cell.y), rounded(cell.z)), pitch);
    n->shift = into_space(n->axes, minus(n->anchor, n->origin));
    n->has_still = false;
    forget_shapes(n);
}

void lope_nearby_open(nearby *n)
{
    n->centimetre = n->axes->units_per_metre * 0.01;
    n->lanes.centimetre = (float)n->centimetre;
    n->lanes.filter = (surface_filter){0};
    n->is_dense = n->is_inside_solid = n->is_clear = n->lanes.passed_inside = n->lanes.is_dropping = false;
    geometry_cache *cache = n->cache;
    const bool is_filled = cache && cache->stamp != 0;
    /* Well inside the cache's cell, rounding would come to the same origin. */
    if (is_filled && is_within(minus(n->anchor, cache->origin), 0.499 * GRID_PITCH * n->centimetre)) {
        n->origin = cache->origin;
        n->shift = into_space(n->axes, minus(n->anchor, n->origin));
        n->has_still = false;
        forget_shapes(n);
    } else {
        lope_nearby_take_origin(n, ZERO_VECTOR);
        if (!is_filled || !is_same_vector(cache->origin, n->origin)) {
            return;
        }
    }
    if (cache->ticks_apart > 0) {
        open_still_cache(n);
    } else if (cache->stamp == n->collision->stamp(n->collision->user, n->query.tick, &cache->box_in_world)) {
        n->covered = cache->box;
        n->is_clear = cache->is_clear;
        n->shapes = cached_shapes(cache);
    } else {
        cache->stamp = 0;
        cache->ticks_apart = n->collision->still_stamp ? TICKS_APART : 0;
    }
}

static lope_gatherer *aim_gatherer(nearby *n, const upright *capsule, const lope_box *box)
{
    lope_gatherer *g = &n->gatherer;
    g->kernels = n->kernels;
    g->axes = n->axes;
    g->origin = n->origin;
    g->box = box_widened(*box, GATHER_SLACK * n->centimetre);
    g->capsule = *capsule;
    g->triangle_capacity = MAX_BATCHES * BATCH_SIZE;
    g->batches = g->own_batches;
    g->surface_indices = g->own_indices;
    g->drain = NULL;
    g->overlaps = NULL;
    return g;
}

static lope_box worth_gathering(const nearby *n, const lope_box *needed)
{
    const lope_box expected = nearby_expected_box(n, n->shift);
    if (!boxes_overlap(&expected, needed)) {
        return *needed;
    }
    const lope_box box = box_joined(expected, *needed);
    if (!n->cache) {
        return box;
    }
    if (!n->collision->stamp) {
        return box_of_tick(n, &box);
    }
    const double share = 1.0 - n->cache->thrift;
    const lope_vec3 margin = scaled(CACHE_MARGINS, n->centimetre * share);
    return box_swept(
        (lope_box){minus(box.min, margin), plus(box.max, margin)},
        scaled(limited(scaled(*n->velocity, CACHE_SECONDS), MAX_CACHE_LEAD * n->centimetre), share));
}

/* Each batch costs every sweep, so the widest margins aim at one batch, and the narrowest at a full cache. In
 * the large one, far batches cost next to nothing. */
static float next_thrift(const geometry_cache *cache, uint32_t triangle_count, bool overflowed)
{
    const double share = 1.0 - cache->thrift;
    const double welcome = cache->is_in_large ? 0.8 * LARGE_BATCHES * BATCH_SIZE
                                              : mixed(CACHED_BATCHES * BATCH_SIZE - 2, BATCH_SIZE, share);
    const double factor =
        clamped(overflowed ? 0 : welcome / (triangle_count + 0.5), LEAST_SHARE_FACTOR, MOST_SHARE_FACTOR);
    return (float)(1 - clamped(share * factor, LEAST_CACHE_SHARE, 1));
}

/* Returns whether the cache holds what was gathered. */
static bool fill_cache(nearby *n, const lope_box *box_in_world)
{
    const lope_gatherer *g = &n->gatherer;
    geometry_cache *cache = n->cache;
    const bool is_few = g->triangle_count <= CACHED_BATCHES * BATCH_SIZE;
    const bool is_many = g->triangle_count > 2 * CACHED_BATCHES * BATCH_SIZE;
    const bool is_large = g->batches != g->own_batches;
    cache->is_crowded =
        is_large ? is_many || cache->thrift > 0 : !is_few && 1 - cache->thrift < CROWDED_SHARE;
    cache->is_in_large = is_large;
    cache->thrift =
        next_thrift(cache, g->triangle_count, g->overflowed || g->surface_count > CACHED_SURFACES);
    if (is_large && !g->overflowed) {
        lope_bound_batches(g->batches, batches_for(g->triangle_count), cache->large->bounds);
        n->shapes.bounds = cache->large->bounds;
    }
    /* A capsule inside a solid must gather again to learn that it still is. */
    if (!(is_few || is_large) || g->surface_count > CACHED_SURFACES || g->round_count > 0 || g->overflowed ||
        n->is_inside_solid) {
        cache->stamp = 0;
        return false;
    }
    const lope_collision *collision = n->collision;
    cache->stamp = (cache->ticks_apart > 0 ? collision->still_stamp
                                           : collision->stamp)(collision->user, n->query.tick, box_in_world);
    cache->box_in_world = *box_in_world;
    cache->origin = n->origin;
    cache->box = n->covered;
    cache->triangle_count = (uint16_t)g->triangle_count;
    memcpy(cache->surfaces, g->surfaces, g->surface_count * sizeof(lope_surface));
    if (!is_large) {
        memcpy(cache->surface_indices, g->surface_indices, sizeof cache->surface_indices);
        memcpy(cache->batches, g->batches, batches_for(g->triangle_count) * sizeof(triangle_batch));
    }
    return true;
}

static lope_box run_gatherer(nearby *n, lope_bodies bodies)
{
    lope_query query = n->query;
    query.bodies = bodies;
    const lope_box in_world = lope_gatherer_run(&n->gatherer, n->collision, &query);
    n->is_inside_solid |= n->gatherer.is_inside_solid;
    n->is_dense = n->gatherer.overflowed;
    return in_world;
}

/* Returns whether it is cached too. */
static bool gather_widely(nearby *n, const upright *capsule, const lope_box *needed, lope_bodies bodies)
{
    geometry_cache *cache = n->collision->stamp ? n->cache : NULL;
    const lope_box box = worth_gathering(n, needed);
    lope_gatherer *g = aim_gatherer(n, capsule, &box);
    if (cache && cache->large && cache->is_crowded) {
        g->triangle_capacity = LARGE_BATCHES * BATCH_SIZE;
        g->batches = cache->large->batches;
        g->surface_indices = cache->large->surface_indices;
    }
    cover_box(n, &box);
    const lope_box in_world = run_gatherer(n, bodies);
    n->shapes = gathered_shapes(g);
    n->has_passing = false;
    return cache && fill_cache(n, &in_world);
}

/* False if the still bodies do not fit the cache. */
static bool gather_apart(nearby *n, const upright *capsule, const lope_box *needed)
{
    const lope_box cached = box_of_floats(&n->cache->box);
    if (!n->has_still || !box_contains(&cached, needed)) {
        n->has_still = gather_widely(n, capsule, needed, LOPE_BODIES_STILL);
        if (!n->has_still) {
            return false;
        }
    }
    const lope_box expected = nearby_expected_box(n, n->shift);
    const lope_box likely = box_for_passing(n, &expected);
    const lope_box box = boxes_overlap(&likely, needed) ? box_joined(likely, *needed) : *needed;
    const lope_gatherer *g = aim_gatherer(n, capsule, &box);
    cover_box(n, &box);
    run_gatherer(n, LOPE_BODIES_CHANGING);
    n->shapes = cached_shapes(n->cache);
    n->passing = gathered_shapes(g);
    n->has_passing = g->triangle_count + g->round_count > 0;
    return true;
}

bool lope_nearby_gather(nearby *n, const upright *capsule, const lope_box *needed)
{
    if (n->is_dense) {
        return false;
    }
    if (!n->cache || n->cache->ticks_apart == 0) {
        gather_widely(n, capsule, needed, LOPE_BODIES_ALL);
    } else if (!gather_apart(n, capsule, needed)) {
        n->cache->ticks_apart = 0;
        gather_widely(n, capsule, needed, LOPE_BODIES_ALL);
    }
    if (n->is_dense) {
        forget_shapes(n);
    }
    return !n->is_dense;
}

void lope_nearby_stream(nearby *n, const upright *capsule, const lope_box *box, overlap_list *overlaps,
                        void (*drain)(stream *stream, const shape_list *shapes), stream *to)
{
    lope_gatherer *g = aim_gatherer(n, capsule, box);
    g->drain = drain;
    g->stream = to;
    g->overlaps = overlaps;
    lope_gatherer_run(g, n->collision, &n->query);
    forget_shapes(n);
}
