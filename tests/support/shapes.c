#include "support/shapes.h"

/* Each step keeps 0.618 of the interval, so this many leave a billionth. */
#define SEARCH_STEPS 44
#define GOLDEN_SHARE 0.6180339887498949

test_shape triangle_shape(lope_vec3 a, lope_vec3 b, lope_vec3 c)
{
    return (test_shape){.kind = SHAPE_TRIANGLE,
                        .pose.rotation = NO_ROTATION,
                        .corners = {(float)a.x, (float)a.y, (float)a.z, (float)b.x, (float)b.y, (float)b.z,
                                    (float)c.x, (float)c.y, (float)c.z}};
}

test_shape box_shape(lope_vec3 centre, lope_quat rotation, lope_vec3 half_size)
{
    return (test_shape){.kind = SHAPE_BOX, .pose = {centre, rotation}, .half_size = half_size};
}

test_shape capsule_shape(lope_vec3 a, lope_vec3 b, double radius)
{
    return (test_shape){.kind = SHAPE_CAPSULE, .pose.rotation = NO_ROTATION, .capsule = {a, b, radius}};
}

static lope_quat composed(lope_quat second, lope_quat first)
{
    const lope_vec3 a = {second.x, second.y, second.z};
    const lope_vec3 b = {first.x, first.y, first.z};
    const lope_vec3 v = plus(plus(times(b, second.w), times(a, first.w)), outer(a, b));
    return (lope_quat){v.x, v.y, v.z, second.w * first.w - inner(a, b)};
}

test_shape shape_moved(const test_shape *shape, const lope_pose *pose)
{
    test_shape moved = *shape;
    moved.pose.position = to_world(pose, shape->pose.position);
    moved.pose.rotation = composed(pose->rotation, shape->pose.rotation);
    moved.capsule.a = to_world(pose, shape->capsule.a);
    moved.capsule.b = to_world(pose, shape->capsule.b);
    return moved;
}

static lope_vec3 local_corner(const test_shape *triangle, size_t index)
{
    const float *corner = &triangle->corners[3 * index];
    return xyz(corner[0], corner[1], corner[2]);
}

lope_vec3 shape_corner(const test_shape *triangle, uint32_t index)
{
    return to_world(&triangle->pose, local_corner(triangle, index));
}

lope_capsule capsule_moved(const lope_capsule *capsule, lope_vec3 move)
{
    return (lope_capsule){plus(capsule->a, move), plus(capsule->b, move), capsule->radius};
}

static double point_to_segment(lope_vec3 point, lope_vec3 a, lope_vec3 b)
{
    const lope_vec3 way = minus(b, a);
    const double share = inner(way, way) > 0 ? inner(minus(point, a), way) / inner(way, way) : 0;
    return apart(point, plus(a, times(way, fmin(fmax(share, 0), 1))));
}

/* The nearest points include an end of one segment, or else they are those of the two lines. */
static double segment_to_segment(lope_vec3 a, lope_vec3 b, lope_vec3 c, lope_vec3 d)
{
    const double ends = fmin(fmin(point_to_segment(a, c, d), point_to_segment(b, c, d)),
                             fmin(point_to_segment(c, a, b), point_to_segment(d, a, b)));
    const lope_vec3 across = outer(minus(b, a), minus(d, c));
    if (inner(across, across) == 0) {
        return ends;
    }
    const double share = inner(outer(minus(c, a), minus(d, c)), across) / inner(across, across);
    return share > 0 && share < 1 ? fmin(ends, point_to_segment(plus(a, times(minus(b, a), share)), c, d))
                                  : ends;
}

static bool is_over_face(lope_vec3 point, const lope_vec3 corners[3], lope_vec3 normal)
{
    for (int i = 0; i < 3; i++) {
        if (inner(outer(minus(corners[(i + 1) % 3], corners[i]), minus(point, corners[i])), normal) < 0) {
            return false;
        }
    }
    return true;
}

static double segment_to_face(lope_vec3 a, lope_vec3 b, const lope_vec3 corners[3])
{
    const lope_vec3 area = outer(minus(corners[1], corners[0]), minus(corners[2], corners[0]));
    if (inner(area, area) == 0) {
        return INFINITY;
    }
    const lope_vec3 normal = direction_of(area);
    const double height_a = inner(minus(a, corners[0]), normal);
    const double height_b = inner(minus(b, corners[0]), normal);
    if (height_a * height_b < 0 &&
        is_over_face(plus(a, times(minus(b, a), height_a / (height_a - height_b))), corners, normal)) {
        return 0;
    }
    return fmin(is_over_face(a, corners, normal) ? fabs(height_a) : INFINITY,
                is_over_face(b, corners, normal) ? fabs(height_b) : INFINITY);
}

static double segment_to_triangle(lope_vec3 a, lope_vec3 b, const test_shape *triangle)
{
    const lope_vec3 corners[] = {local_corner(triangle, 0), local_corner(triangle, 1),
                                 local_corner(triangle, 2)};
    double least = segment_to_face(a, b, corners);
    for (int i = 0; i < 3; i++) {
        least = fmin(least, segment_to_segment(a, b, corners[i], corners[(i + 1) % 3]));
    }
    return least;
}

typedef double convex_function(const void *subject, double share);

/* The least value from 0 to 1, by golden section. The distance between convex shapes is convex along a line.
 */
static double least_value(convex_function *value, const void *subject)
{
    double kept = 0, other = 1, best = GOLDEN_SHARE, least = value(subject, best);
    for (int step = 0; step < SEARCH_STEPS; step++) {
        const double tried = kept + (best - kept) * GOLDEN_SHARE;
        const double found = value(subject, tried);
        if (found < least) {
            other = best;
            best = tried;
            least = found;
        } else {
            kept = other;
            other = tried;
        }
    }
    return least;
}

typedef struct segment_by_box {
    lope_vec3 from, way, half_size;
} segment_by_box;

static double point_to_box(const void *subject, double share)
{
    const segment_by_box *s = subject;
    const double x = fmax(fabs(s->from.x + s->way.x * share) - s->half_size.x, 0);
    const double y = fmax(fabs(s->from.y + s->way.y * share) - s->half_size.y, 0);
    const double z = fmax(fabs(s->from.z + s->way.z * share) - s->half_size.z, 0);
    return sqrt(x * x + y * y + z * z);
}

double shape_gap(const test_shape *shape, const lope_capsule *capsule)
{
    if (shape->kind == SHAPE_CAPSULE) {
        return segment_to_segment(capsule->a, capsule->b, shape->capsule.a, shape->capsule.b) -
               shape->capsule.radius - capsule->radius;
    }
    const lope_vec3 a = to_body(&shape->pose, capsule->a);
    const lope_vec3 b = to_body(&shape->pose, capsule->b);
    if (shape->kind == SHAPE_BOX) {
        return least_value(point_to_box, &(segment_by_box){a, minus(b, a), shape->half_size}) -
               capsule->radius;
    }
    return segment_to_triangle(a, b, shape) - capsule->radius;
}

typedef struct passage {
    const test_shape *shape;
    const lope_capsule *capsule;
    lope_vec3 move;
} passage;

static double gap_on_the_way(const void *subject, double share)
{
    const passage *p = subject;
    const lope_capsule there = capsule_moved(p->capsule, times(p->move, share));
    return shape_gap(p->shape, &there);
}

double shape_least_gap(const test_shape *shape, const lope_capsule *capsule, lope_vec3 move)
{
    return least_value(gap_on_the_way, &(passage){shape, capsule, move});
}

double list_gap(const shape_list *list, const lope_capsule *capsule)
{
    double least = INFINITY;
    for (uint32_t i = 0; i < list->count; i++) {
        least = fmin(least, shape_gap(&list->shapes[i], capsule));
    }
    return least;
}

static void hand_over(void *user, const lope_query *query, const lope_box *box, lope_gatherer *gatherer)
{
    (void)query;
    (void)box;
    const shape_list *list = user;
    for (uint32_t i = 0; i < list->count; i++) {
        const test_shape *shape = &list->shapes[i];
        if (shape->kind == SHAPE_TRIANGLE) {
            lope_gatherer_add_triangles(gatherer, &shape->surface, &shape->pose, shape->corners, 1);
        } else if (shape->kind == SHAPE_BOX) {
            lope_gatherer_add_box(gatherer, &shape->surface, &shape->pose, shape->half_size);
        } else {
            lope_gatherer_add_capsule(gatherer, &shape->surface, &shape->capsule);
        }
    }
}

lope_collision list_collision(shape_list *list)
{
    lope_collision collision;
    assert_ok(lope_collision_init(&collision, sizeof collision));
    collision.user = list;
    collision.gather = hand_over;
    return collision;
}
