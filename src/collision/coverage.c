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

static void forget_shapes(nearby *n)
{
    n->covered = (float_box){{1, 1, 1}, {0, 0, 0}};
}

void lope_nearby_take_origin(nearby *n, lope_vec3 local)
{
    const double pitch = GRID_PITCH * n->centimetre;
    const lope_vec3 cell = scaled(is_zero(local) ? n->anchor : nearby_to_world(n, local), 1 / pitch);
    n->origin = scaled(vec3(rounded(cell.x), rounded(cell.y), rounded(cell.z)), pitch);
    n->shift = into_space(n->axes, minus(n->anchor, n->origin));
    forget_shapes(n);
}

void lope_nearby_open(nearby *n)
{
    n->centimetre = n->axes->units_per_metre * 0.01;
    n->lanes.centimetre = (float)n->centimetre;
    n->lanes.filter = (surface_filter){0};
    n->is_dense = n->is_inside_solid = n->is_clear = n->lanes.passed_inside = n->lanes.is_dropping = false;
    lope_nearby_take_origin(n, ZERO_VECTOR);

    const geometry_cache *cache = n->cache;
    if (cache && cache->stamp != 0 && is_same_vector(cache->origin, n->origin) &&
        cache->stamp == n->collision->stamp(n->collision->user, n->query.tick, &cache->box_in_world)) {
        n->covered = cache->box;
        n->is_clear = cache->is_clear;
        n->shapes = (shape_list){cache->batches, cache->surface_indices, cache->surfaces,
                                 NULL,           cache->triangle_count,  0};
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
        return box_swept(box,
                         limited(scaled(*n->velocity, TICK_LEAD_SECONDS), MAX_CACHE_LEAD * n->centimetre));
    }
    const double share = 1.0 - n->cache->thrift;
    const lope_vec3 margin = scaled(CACHE_MARGINS, n->centimetre * share);
    return box_swept(
        (lope_box){minus(box.min, margin), plus(box.max, margin)},
        scaled(limited(scaled(*n->velocity, CACHE_SECONDS), MAX_CACHE_LEAD * n->centimetre), share));
}

/* Each batch costs every sweep, so the widest margins aim at one batch, and the narrowest at a full cache. */
static float next_thrift(float thrift, uint32_t triangle_count, bool fits)
{
    const double share = 1.0 - thrift;
    const double welcome = mixed(CACHED_BATCHES * BATCH_SIZE - 2, BATCH_SIZE, share);
    const double factor =
        clamped(fits ? welcome / (triangle_count + 0.5) : 0, LEAST_SHARE_FACTOR, MOST_SHARE_FACTOR);
    return (float)(1 - clamped(share * factor, LEAST_CACHE_SHARE, 1));
}

static void fill_cache(nearby *n, const lope_box *box_in_world)
{
    const lope_gatherer *g = &n->gatherer;
    geometry_cache *cache = n->cache;
    const bool fits = g->triangle_count <= CACHED_BATCHES * BATCH_SIZE && g->surface_count <= CACHED_SURFACES;
    cache->thrift = next_thrift(cache->thrift, g->triangle_count, fits);
    /* A capsule inside a solid must gather again to learn that it still is. */
    if (!fits || g->round_count > 0 || g->overflowed || n->is_inside_solid) {
        cache->stamp = 0;
        return;
    }
    cache->stamp = n->collision->stamp(n->collision->user, n->query.tick, box_in_world);
    cache->box_in_world = *box_in_world;
    cache->origin = n->origin;
    cache->box = n->covered;
    cache->triangle_count = (uint8_t)g->triangle_count;
    memcpy(cache->surface_indices, g->surface_indices, sizeof cache->surface_indices);
    memcpy(cache->surfaces, g->surfaces, g->surface_count * sizeof(lope_surface));
    memcpy(cache->batches, g->batches, batches_for(g->triangle_count) * sizeof(triangle_batch));
}

bool lope_nearby_gather(nearby *n, const upright *capsule, const lope_box *needed)
{
    if (n->is_dense) {
        return false;
    }
    const lope_box box = worth_gathering(n, needed);
    lope_gatherer *g = aim_gatherer(n, capsule, &box);
    /* A query beyond the grid's reach must take another origin, whatever was gathered. */
    const double most = (GRID_REACH - GATHER_SLACK) * n->centimetre;
    put_floats(n->covered.min, greater_parts(box.min, vec3(-most, -most, -most)));
    put_floats(n->covered.max, lesser_parts(box.max, vec3(most, most, most)));
    const lope_box box_in_world = lope_gatherer_run(g, n->collision, &n->query);
    n->shapes = gathered_shapes(g);
    n->is_inside_solid |= g->is_inside_solid;
    n->is_dense = g->overflowed;
    if (n->cache && n->collision->stamp) {
        fill_cache(n, &box_in_world);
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
