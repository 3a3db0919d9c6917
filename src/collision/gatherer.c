#include "collision/placement.h"

#include "collision/tolerances.h"

#include <string.h>

/* A triangle whose corner has a sine under the root of this has no normal worth the name. */
#define FLAT_CORNER 1e-20

static void empty_gatherer(lope_gatherer *g)
{
    g->triangle_count = g->surface_count = g->round_count = 0;
}

LOPE_RARE static bool make_room(lope_gatherer *g)
{
    if (!g->drain) {
        g->overflowed = true;
        return false;
    }
    const shape_list shapes = gathered_shapes(g);
    g->drain(g->stream, &shapes);
    empty_gatherer(g);
    return true;
}

static bool is_last_surface(const lope_gatherer *g, const lope_surface *surface)
{
    const lope_surface *last = &g->surfaces[g->surface_count > 0 ? g->surface_count - 1 : 0];
    return g->surface_count > 0 && last->body == surface->body && last->material == surface->material &&
           last->flags == surface->flags;
}

/* The batch that the next triangle goes into, or NULL. The next surface has room too. */
static LOPE_INLINE triangle_batch *open_batch(lope_gatherer *g)
{
    if ((g->triangle_count == g->triangle_capacity || g->surface_count == GATHERED_SURFACES) &&
        !make_room(g)) {
        return NULL;
    }
    return &g->batches[g->triangle_count / BATCH_SIZE];
}

/* Counts this many more lanes of the open batch as taken. */
static LOPE_INLINE void take_lanes(lope_gatherer *g, const lope_surface *surface, uint32_t count)
{
    if (!is_last_surface(g, surface)) {
        g->surfaces[g->surface_count++] = *surface;
    }
    memset(&g->surface_indices[g->triangle_count], (int)g->surface_count - 1, BATCH_SIZE);
    g->triangle_count += count;
}

static LOPE_INLINE void put_in_lane(float parts[3][BATCH_SIZE], uint32_t lane, lope_vec3 v)
{
    parts[0][lane] = (float)v.x;
    parts[1][lane] = (float)v.y;
    parts[2][lane] = (float)v.z;
}

static LOPE_INLINE void put_triangle(triangle_batch *batch, uint32_t lane, lope_vec3 a, lope_vec3 b,
                                     lope_vec3 c, lope_vec3 normal)
{

    put_in_lane(batch->corners[0], lane, a);
    put_in_lane(batch->corners[1], lane, b);
    put_in_lane(batch->corners[2], lane, c);
    put_in_lane(batch->normal, lane, normal);
}

#define FAR_ROW                                                                        \
    {                                                                                  \
        FAR_AWAY, FAR_AWAY, FAR_AWAY, FAR_AWAY, FAR_AWAY, FAR_AWAY, FAR_AWAY, FAR_AWAY \
    }
static const triangle_batch empty_batch = {.corners = {{FAR_ROW}, {FAR_ROW}, {FAR_ROW}}};
#undef FAR_ROW

static LOPE_INLINE void lay_out(lope_gatherer *g, const lope_surface *surface, lope_vec3 a, lope_vec3 b,
                                lope_vec3 c, lope_vec3 normal)
{
    triangle_batch *batch = open_batch(g);
    if (!batch) {
        return;
    }
    const uint32_t lane = g->triangle_count % BATCH_SIZE;
    if (lane == 0) {
        *batch = empty_batch;
    }
    take_lanes(g, surface, 1);
    put_triangle(batch, lane, a, b, c, normal);
}

static LOPE_INLINE lope_box box_of_triangle(lope_vec3 a, lope_vec3 b, lope_vec3 c)
{
    return (lope_box){lesser_parts(lesser_parts(a, b), c), greater_parts(greater_parts(a, b), c)};
}

static LOPE_INLINE bool is_too_long(const lope_gatherer *g, const lope_box *box)
{
    return !is_within(minus(box->max, box->min), LONGEST_EDGE / 100 * g->axes->units_per_metre);
}

/* Halves the longest edge until the parts that touch the box are short. */
LOPE_RARE static void lay_out_in_parts(lope_gatherer *g, const lope_surface *surface, lope_vec3 a,
                                       lope_vec3 b, lope_vec3 c, lope_vec3 normal)
{
    const lope_box box = box_of_triangle(a, b, c);
    if (!boxes_overlap(&box, &g->box) || g->overflowed) {
        return;
    }
    const double ab = length_squared(minus(b, a));
    if (!is_too_long(g, &box)) {
        lay_out(g, surface, a, b, c, normal);
    } else if (ab < length_squared(minus(c, b)) || ab < length_squared(minus(a, c))) {
        lay_out_in_parts(g, surface, b, c, a, normal);
    } else {
        const lope_vec3 middle = scaled(plus(a, b), 0.5);
        lay_out_in_parts(g, surface, a, middle, c, normal);
        lay_out_in_parts(g, surface, middle, b, c, normal);
    }
}

/* Every test here fails for NaN, which drops the triangle. */
void lope_gather_triangle(lope_gatherer *g, const lope_surface *surface, lope_vec3 a, lope_vec3 b,
                          lope_vec3 c)
{
    const lope_box box = box_of_triangle(a, b, c);
    if (!boxes_overlap(&box, &g->box)) {
        return;
    }
    const lope_vec3 ab = minus(b, a);
    const lope_vec3 ac = minus(c, a);
    const lope_vec3 area = cross(ab, ac);
    const double square = length_squared(area);
    if (!(square > FLAT_CORNER * length_squared(ab) * length_squared(ac) + DBL_MIN) ||
        !plane_touches(&g->box, a, area)) {
        return;
    }
    const lope_vec3 normal = scaled(area, 1 / square_root(square));
    if (!is_too_long(g, &box)) {
        lay_out(g, surface, a, b, c, normal);
    } else if (is_within(minus(box.max, box.min), 4 * LOPE_MAX_COORDINATE)) {
        lay_out_in_parts(g, surface, a, b, c, normal);
    }
}

void lope_gather_rectangle(lope_gatherer *g, const lope_surface *surface, const lope_vec3 corners[4],
                           lope_vec3 normal)
{
    const lope_box box =
        box_joined(box_of_triangle(corners[0], corners[1], corners[2]), (lope_box){corners[3], corners[3]});
    if (!boxes_overlap(&box, &g->box)) {
        return;
    }
    const bool is_short = !is_too_long(g, &box);
    if (is_short && !is_same_vector(corners[0], corners[1]) && !is_same_vector(corners[1], corners[2])) {
        lay_out(g, surface, corners[0], corners[1], corners[2], normal);
        lay_out(g, surface, corners[2], corners[3], corners[0], normal);
    } else if (!is_short) {
        lope_gather_triangle(g, surface, corners[0], corners[1], corners[2]);
        lope_gather_triangle(g, surface, corners[2], corners[3], corners[0]);
    }
}

static LOPE_INLINE lane_placement in_floats(const lope_gatherer *g, const placement *p, lope_vec3 centre)
{
    lane_placement floats;

    put_floats(floats.centre, is_within(centre, 4 * LOPE_MAX_COORDINATE) ? centre : ZERO_VECTOR);
    put_floats(floats.axes[0], p->x);
    put_floats(floats.axes[1], p->y);
    put_floats(floats.axes[2], p->z);
    put_floats(floats.offset, placed(p, floats.centre[0], floats.centre[1], floats.centre[2]));
    put_floats(floats.low, g->box.min);
    put_floats(floats.high, g->box.max);
    floats.fineness = (float)squared(FLOAT_SHARPNESS / 100 * g->axes->units_per_metre);
    floats.second_corner = p->handedness > 0 ? 3 : 6;
    return floats;
}

/* Returns which of the triangles, at most a batch's worth, need doubles. */
static LOPE_INLINE uint32_t add_in_lanes(lope_gatherer *g, const lope_surface *surface,
                                         const lane_placement *p, triangle_batch *batch, const float *corners,
                                         uint32_t count)
{
    const uint32_t first = g->triangle_count % BATCH_SIZE;
    const placed_lanes lanes = g->kernels->place(p, corners, count, first, batch);
    if (lanes.kept != 0) {
        take_lanes(g, surface, highest_bit(lanes.kept) + 1 - first);
    }
    return lanes.awkward >> first;
}

void lope_gather_triangles(lope_gatherer *g, const lope_surface *surface, const placement *unscaled,
                           lope_vec3 scale, const float *corners, uint32_t count)
{
    const placement *u = unscaled;
    const placement p = {scaled(u->x, scale.x), scaled(u->y, scale.y), scaled(u->z, scale.z), u->position,
                         scale.x * scale.y * scale.z < 0 ? -u->handedness : u->handedness};
    const lane_placement floats =
        in_floats(g, &p,
                  vec3(-dot(u->x, u->position) / scale.x, -dot(u->y, u->position) / scale.y,
                       -dot(u->z, u->position) / scale.z));

    for (triangle_batch *batch; count > 0 && (batch = open_batch(g)) != NULL;) {
        const uint32_t room = BATCH_SIZE - g->triangle_count % BATCH_SIZE;
        const uint32_t taken = count < room ? count : room;
        for (uint32_t awkward = add_in_lanes(g, surface, &floats, batch, corners, taken); awkward != 0;
             awkward &= awkward - 1) {
            const float *a = corners + 9 * (size_t)lowest_bit(awkward);
            const float *b = a + floats.second_corner;
            const float *c = a + 9 - floats.second_corner;
            lope_gather_triangle(g, surface, placed(&p, a[0], a[1], a[2]), placed(&p, b[0], b[1], b[2]),
                                 placed(&p, c[0], c[1], c[2]));
        }
        corners += 9 * (size_t)taken;
        count -= taken;
    }
}

void lope_gatherer_add_scaled_triangles(lope_gatherer *gatherer, const lope_surface *surface,
                                        const lope_pose *pose, lope_vec3 scale, const float *corners,
                                        uint32_t count)
{
    if (gatherer && surface && pose && corners) {
        const lope_surface own = with_host_flags(surface);
        const placement p = placement_of(gatherer, pose);
        lope_gather_triangles(gatherer, &own, &p, scale, corners, count);
    }
}

void lope_gatherer_add_triangles(lope_gatherer *gatherer, const lope_surface *surface, const lope_pose *pose,
                                 const float *corners, uint32_t count)
{
    lope_gatherer_add_scaled_triangles(gatherer, surface, pose, vec3(1, 1, 1), corners, count);
}

void lope_gatherer_add_capsule(lope_gatherer *gatherer, const lope_surface *surface,
                               const lope_capsule *capsule)
{
    if (!gatherer || !surface || !capsule) {
        return;
    }
    const lope_vec3 a = into_space(gatherer->axes, minus(capsule->a, gatherer->origin));
    const lope_vec3 b = into_space(gatherer->axes, minus(capsule->b, gatherer->origin));
    const lope_box box = box_of_capsule(&(lope_capsule){a, b, capsule->radius});
    const bool is_sound = is_within(a, 4 * LOPE_MAX_COORDINATE) && is_within(b, 4 * LOPE_MAX_COORDINATE) &&
                          capsule->radius >= 0 && capsule->radius <= LOPE_MAX_COORDINATE;
    if (is_sound && boxes_overlap(&box, &gatherer->box) &&
        (gatherer->round_count < GATHERED_ROUNDS || make_room(gatherer))) {
        gatherer->rounds[gatherer->round_count++] =
            (round_shape){{a, b, capsule->radius}, with_host_flags(surface)};
    }
}

lope_box lope_box_in_world(const lope_space *axes, lope_vec3 origin, const lope_box *box)
{
    const lope_space extents = {0, absolute_parts(axes->forward), absolute_parts(axes->right),
                                absolute_parts(axes->up)};
    return box_around(plus(origin, out_of_space(axes, scaled(plus(box->min, box->max), 0.5))),
                      out_of_space(&extents, scaled(minus(box->max, box->min), 0.5)));
}

lope_box lope_gatherer_run(lope_gatherer *gatherer, const lope_collision *collision, const lope_query *query)
{
    const lope_box in_world = lope_box_in_world(gatherer->axes, gatherer->origin, &gatherer->box);
    empty_gatherer(gatherer);
    gatherer->overflowed = gatherer->is_inside_solid = false;
    collision->gather(collision->user, query, &in_world, gatherer);
    if (gatherer->drain) {
        make_room(gatherer);
    }
    return in_world;
}

/* An empty lane's box is turned inside out, so that it adds nothing. */
static void bound_batch(const triangle_batch *batch, box_batch *bounds, uint32_t place)
{
    for (size_t axis = 0; axis < 3; axis++) {
        float lows[BATCH_SIZE];
        float highs[BATCH_SIZE];
        for (size_t lane = 0; lane < BATCH_SIZE; lane++) {
            const float a = batch->corners[0][axis][lane];
            const float b = batch->corners[1][axis][lane];
            const float c = batch->corners[2][axis][lane];
            const float shove = batch->corners[0][0][lane] < FAR_AWAY ? 0 : 2 * FAR_AWAY;
            lows[lane] = lesser_float(lesser_float(a, b), c) + shove;
            highs[lane] = greater_float(greater_float(a, b), c) - shove;
        }
        for (size_t lane = 1; lane < BATCH_SIZE; lane++) {
            lows[0] = lesser_float(lows[0], lows[lane]);
            highs[0] = greater_float(highs[0], highs[lane]);
        }
        bounds->low[axis][place] = lows[0];
        bounds->high[axis][place] = highs[0];
    }
}

void lope_bound_batches(const triangle_batch *batches, uint32_t count, box_batch *bounds)
{
    for (uint32_t i = 0; i < batches_for(count) * BATCH_SIZE; i++) {
        bound_batch(i < count ? &batches[i] : &empty_batch, &bounds[i / BATCH_SIZE], i % BATCH_SIZE);
    }
}
