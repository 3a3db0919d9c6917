#include "collision/gatherer.h"

#include "collision/tolerances.h"

#include <string.h>

#define HOST_SURFACE_FLAGS \
    (LOPE_SURFACE_NO_STEP | LOPE_SURFACE_ONE_SIDED | LOPE_SURFACE_MOVING | LOPE_SURFACE_DYNAMIC)

/* A triangle whose corner has a sine under the root of this has no normal worth the name. */
#define FLAT_CORNER 1e-20

/* Takes a pose's coordinates to the gatherer's. */
typedef struct placement {
    lope_vec3 x, y, z, position;
    double handedness; /* -1 if it mirrors, which would turn normals around. */
} placement;

static placement placement_of(const lope_gatherer *g, const lope_pose *pose)
{
    const lope_space *axes = g->axes;
    lope_space turned = *axes;
    if (!is_zero(quat_axis_part(pose->rotation))) {
        const lope_quat back = quat_inverse(pose->rotation);
        turned = (lope_space){0, rotated(back, axes->forward), rotated(back, axes->right),
                              rotated(back, axes->up)};
    }
    return (placement){vec3(turned.forward.x, turned.right.x, turned.up.x),
                       vec3(turned.forward.y, turned.right.y, turned.up.y),
                       vec3(turned.forward.z, turned.right.z, turned.up.z),
                       into_space(axes, minus(pose->position, g->origin)),
                       dot(cross(axes->forward, axes->right), axes->up) < 0 ? -1 : 1};
}

static LOPE_INLINE lope_vec3 placed(const placement *p, double x, double y, double z)
{
    return advanced(advanced(advanced(p->position, p->x, x), p->y, y), p->z, z);
}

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
    if ((g->triangle_count == MAX_BATCHES * BATCH_SIZE || g->surface_count == GATHERED_SURFACES) &&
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

static LOPE_INLINE void lay_out(lope_gatherer *g, const lope_surface *surface, lope_vec3 a, lope_vec3 b,
                                lope_vec3 c, lope_vec3 normal)
{
    triangle_batch *batch = open_batch(g);
    if (!batch) {
        return;
    }
    const uint32_t lane = g->triangle_count % BATCH_SIZE;
    for (uint32_t i = 1; lane == 0 && i < BATCH_SIZE; i++) {
        const lope_vec3 far_away = vec3(FAR_AWAY, 0, 0);
        put_triangle(batch, i, far_away, far_away, far_away, ZERO_VECTOR);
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

static LOPE_INLINE bool plane_touches(const lope_box *box, lope_vec3 point, lope_vec3 normal)
{
    const lope_vec3 twice_to_centre = minus(plus(box->min, box->max), plus(point, point));
    return fabs(dot(normal, twice_to_centre)) <= dot(absolute_parts(normal), minus(box->max, box->min));
}

/* Every test here fails for NaN, which drops the triangle. */
static void add_triangle(lope_gatherer *g, const lope_surface *surface, lope_vec3 a, lope_vec3 b, lope_vec3 c)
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
    const lope_vec3 normal = scaled(area, 1 / sqrt(square));
    if (!is_too_long(g, &box)) {
        lay_out(g, surface, a, b, c, normal);
    } else if (is_within(minus(box.max, box.min), 4 * LOPE_MAX_COORDINATE)) {
        lay_out_in_parts(g, surface, a, b, c, normal);
    }
}

static lope_surface with_host_flags(const lope_surface *surface)
{
    return (lope_surface){surface->body, surface->material, surface->flags & HOST_SURFACE_FLAGS};
}

static lane_placement in_floats(const lope_gatherer *g, const placement *p)
{
    lane_placement floats;
    const lope_vec3 centre = vec3(-dot(p->x, p->position), -dot(p->y, p->position), -dot(p->z, p->position));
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

void lope_gatherer_add_triangles(lope_gatherer *gatherer, const lope_surface *surface, const lope_pose *pose,
                                 const float *corners, uint32_t count)
{
    if (!gatherer || !surface || !pose || !corners) {
        return;
    }
    const lope_surface own = with_host_flags(surface);
    const placement p = placement_of(gatherer, pose);
    const lane_placement floats = in_floats(gatherer, &p);

    for (triangle_batch *batch; count > 0 && (batch = open_batch(gatherer)) != NULL;) {
        const uint32_t room = BATCH_SIZE - gatherer->triangle_count % BATCH_SIZE;
        const uint32_t taken = count < room ? count : room;
        for (uint32_t awkward = add_in_lanes(gatherer, &own, &floats, batch, corners, taken); awkward != 0;
             awkward &= awkward - 1) {
            const float *a = corners + 9 * (size_t)lowest_bit(awkward);
            const float *b = a + floats.second_corner;
            const float *c = a + 9 - floats.second_corner;
            add_triangle(gatherer, &own, placed(&p, a[0], a[1], a[2]), placed(&p, b[0], b[1], b[2]),
                         placed(&p, c[0], c[1], c[2]));
        }
        corners += 9 * (size_t)taken;
        count -= taken;
    }
}

/* Whether the capsule's axis passes through a box, and if so, the shortest way out through a face. */
static bool is_axis_inside(const upright *capsule, const placement *box, lope_vec3 half_size, double margin,
                           lope_hit *hit)
{
    const lope_vec3 axes[] = {box->x, box->y, box->z};
    const double halves[] = {half_size.x + margin, half_size.y + margin, half_size.z + margin};
    double enters = 0;
    double leaves = 1;
    hit->depth = DBL_MAX;
    for (size_t i = 0; i < 3; i++) {
        const double bottom = dot(axes[i], minus(capsule->base, box->position));
        const double change = axes[i].z * capsule->height;
        const double middle = bottom + change / 2;
        const double depth = halves[i] + fabs(change) / 2 - fabs(middle);
        if (!(depth >= 0)) {
            return false;
        }
        if (change != 0) {
            enters = greater(enters, -bottom / change - halves[i] / fabs(change));
            leaves = lesser(leaves, -bottom / change + halves[i] / fabs(change));
        }
        if (depth - margin + capsule->radius < hit->depth) {
            hit->depth = depth - margin + capsule->radius;
            hit->face_normal = hit->normal = scaled(axes[i], middle < 0 ? -1 : 1);
        }
    }
    hit->point = vec3(capsule->base.x, capsule->base.y, capsule->base.z + capsule->height * enters);
    return enters <= leaves;
}

static void add_box_faces(lope_gatherer *g, const lope_surface *surface, const placement *p, lope_vec3 half)
{
    /* A corner's bits say which of x, y and z are high. Each face runs anticlockwise from outside. */
    static const uint8_t faces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                        {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    lope_vec3 corners[8];
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        corners[i] = placed(p, i & 1 ? half.x : -half.x, i & 2 ? half.y : -half.y, i & 4 ? half.z : -half.z);
    }
    const size_t second = p->handedness > 0 ? 1 : 3;
    const lope_vec3 normals[] = {p->x, p->y, p->z};
    for (size_t i = 0; i < COUNT_OF(faces); i++) {
        const uint8_t *face = faces[i];
        if (plane_touches(&g->box, corners[face[0]], normals[i / 2])) {
            add_triangle(g, surface, corners[face[0]], corners[face[second]], corners[face[2]]);
            add_triangle(g, surface, corners[face[2]], corners[face[4 - second]], corners[face[0]]);
        }
    }
}

void lope_gatherer_add_box(lope_gatherer *gatherer, const lope_surface *surface, const lope_pose *pose,
                           lope_vec3 half_size)
{
    if (!gatherer || !surface || !pose) {
        return;
    }
    const placement p = placement_of(gatherer, pose);
    const lope_vec3 half = absolute_parts(half_size);
    lope_hit hit = {.surface = with_host_flags(surface)};
    /* An axis that is only just outside could be behind the face once that is floats. */
    const double margin = ARRIVAL / 100 * gatherer->axes->units_per_metre;
    if (is_axis_inside(&gatherer->capsule, &p, half, margin, &hit)) {
        gatherer->is_inside_box = true;
        if (gatherer->overlaps) {
            lope_overlap_list_add(gatherer->overlaps, &hit);
            return;
        }
    }
    hit.surface.flags |= SURFACE_IS_SOLID;
    add_box_faces(gatherer, &hit.surface, &p, half);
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
    gatherer->overflowed = gatherer->is_inside_box = false;
    collision->gather(collision->user, query, &in_world, gatherer);
    if (gatherer->drain) {
        make_room(gatherer);
    }
    return in_world;
}
