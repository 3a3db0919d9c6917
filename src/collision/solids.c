/* Boxes and hulls: triangles that have an inside. */
#include "collision/placement.h"
#include "collision/tolerances.h"

#include <float.h>

/* A face whose height is under the root of this share of its length has no plane that floats can be trusted
 * for. */
#define SLIVER 1e-8

enum {
    HULL_BATCH = 32
};

/* An axis that is only just outside could be behind the face once that is floats. */
static double inside_margin(const lope_gatherer *g)
{
    return ARRIVAL / 100 * g->axes->units_per_metre;
}

/* Returns whether the solid has been taken in place of its faces. */
static bool take_inside(lope_gatherer *g, const lope_hit *hit)
{
    g->is_inside_solid = true;
    if (g->overlaps) {
        lope_overlap_list_add(g->overlaps, hit);
    }
    return g->overlaps != NULL;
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
    const lope_vec3 normals[] = {normalized(p->x), normalized(p->y), normalized(p->z)};
    for (size_t i = 0; i < COUNT_OF(faces); i++) {
        const uint8_t *face = faces[i];
        if (plane_touches(&g->box, corners[face[0]], normals[i / 2])) {
            const lope_vec3 rectangle[] = {corners[face[0]], corners[face[second]], corners[face[2]],
                                           corners[face[4 - second]]};
            lope_gather_rectangle(g, surface, rectangle, scaled(normals[i / 2], i % 2 ? 1 : -1));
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
    if (is_axis_inside(&gatherer->capsule, &p, half, inside_margin(gatherer), &hit) &&
        take_inside(gatherer, &hit)) {
        return;
    }
    hit.surface.flags |= SURFACE_IS_SOLID;
    add_box_faces(gatherer, &hit.surface, &p, half);
}

static const float *hull_corner(const lope_hull *hull, size_t triangle, size_t corner)
{
    return hull->points + 3 * (size_t)hull->corners[3 * triangle + corner];
}

static lope_vec3 stretched_corner(const lope_hull *hull, size_t triangle, size_t corner, lope_vec3 scale)
{
    const float *point = hull_corner(hull, triangle, corner);
    return vec3(point[0] * scale.x, point[1] * scale.y, point[2] * scale.z);
}

/* Twice the area, along the outward normal. Zero for a sliver. */
static lope_vec3 hull_face(const lope_hull *hull, size_t triangle, lope_vec3 scale, lope_vec3 *point)
{
    *point = stretched_corner(hull, triangle, 0, scale);
    const lope_vec3 ab = minus(stretched_corner(hull, triangle, 1, scale), *point);
    const lope_vec3 ac = minus(stretched_corner(hull, triangle, 2, scale), *point);
    const lope_vec3 area = scaled(cross(ab, ac), scale.x * scale.y * scale.z < 0 ? -1 : 1);
    return length_squared(area) > SLIVER * squared(greater(length_squared(ab), length_squared(ac)))
               ? area
               : ZERO_VECTOR;
}

static lope_vec3 along_placement(const placement *p, lope_vec3 v)
{
    return vec3(dot(p->x, v), dot(p->y, v), dot(p->z, v));
}

/* As for a box. Planes alone would not do where slivers leave some out, so the hull's box counts too. */
static bool is_axis_in_hull(const lope_gatherer *g, const placement *p, lope_vec3 scale,
                            const lope_hull *hull, lope_hit *hit)
{
    const upright *capsule = &g->capsule;
    const lope_vec3 base = along_placement(p, minus(capsule->base, p->position));
    const lope_vec3 axis = along_placement(p, vec3(0, 0, capsule->height));
    const double margin = inside_margin(g);
    double enters = 0;
    double leaves = 1;
    double volume = 0;
    lope_box bounds = {vec3(DBL_MAX, DBL_MAX, DBL_MAX), vec3(-DBL_MAX, -DBL_MAX, -DBL_MAX)};
    hit->depth = DBL_MAX;
    for (size_t i = 0; i < hull->triangle_count && enters <= leaves; i++) {
        lope_vec3 point;
        const lope_vec3 area = hull_face(hull, i, scale, &point);
        if (is_zero(area)) {
            continue;
        }
        const lope_vec3 normal = normalized(area);
        const double bottom = dot(normal, minus(base, point)) - margin;
        const double change = dot(normal, axis);
        const double least = bottom + lesser(change, 0);
        if (!(least <= 0)) {
            return false;
        }
        enters = change < 0 ? greater(enters, -bottom / change) : enters;
        leaves = change > 0 ? lesser(leaves, -bottom / change) : leaves;
        volume += dot(area, minus(point, base));
        for (size_t corner = 0; corner < 3; corner++) {
            const lope_vec3 at = stretched_corner(hull, i, corner, scale);
            bounds = box_joined(bounds, (lope_box){at, at});
        }
        if (capsule->radius - least - margin < hit->depth) {
            hit->depth = capsule->radius - least - margin;
            hit->face_normal = hit->normal = minus(placed(p, normal.x, normal.y, normal.z), p->position);
        }
    }
    const lope_box reach = box_widened(box_swept((lope_box){base, base}, axis), margin);
    hit->point = vec3(capsule->base.x, capsule->base.y, capsule->base.z + capsule->height * enters);
    return enters <= leaves && boxes_overlap(&bounds, &reach) &&
           volume > margin * length_squared(minus(bounds.max, bounds.min));
}

/* The gatherer's box in a hull's own floats. */
static void find_box_in_hull(const lope_gatherer *g, const placement *p, lope_vec3 scale, float low[3],
                             float high[3])
{
    const lope_vec3 centre =
        along_placement(p, minus(scaled(plus(g->box.min, g->box.max), 0.5), p->position));
    const lope_vec3 half = scaled(minus(g->box.max, g->box.min), 0.5);
    const lope_box box = box_around(vec3(centre.x / scale.x, centre.y / scale.y, centre.z / scale.z),
                                    absolute_parts(vec3(dot(absolute_parts(p->x), half) / scale.x,
                                                        dot(absolute_parts(p->y), half) / scale.y,
                                                        dot(absolute_parts(p->z), half) / scale.z)));
    put_floats(low, box.min);
    put_floats(high, box.max);
}

/* Faces that are far away are dropped here, since each would leave a lane empty. */
static void add_hull_faces(lope_gatherer *g, const lope_surface *surface, const placement *p, lope_vec3 scale,
                           const lope_hull *hull)
{
    float low[3];
    float high[3];
    float corners[HULL_BATCH * 9];
    uint32_t count = 0;
    find_box_in_hull(g, p, scale, low, high);
    for (size_t i = 0; i < hull->triangle_count; i++) {
        float *own = corners + 9 * (size_t)count;
        bool is_near = true;
        for (size_t axis = 0; axis < 3; axis++) {
            const float a = own[axis] = hull_corner(hull, i, 0)[axis];
            const float b = own[3 + axis] = hull_corner(hull, i, 1)[axis];
            const float c = own[6 + axis] = hull_corner(hull, i, 2)[axis];
            is_near &= lesser_float(a, lesser_float(b, c)) <= high[axis] &&
                       greater_float(a, greater_float(b, c)) >= low[axis];
        }
        count += is_near;
        if (count == HULL_BATCH || (count > 0 && i + 1 == hull->triangle_count)) {
            lope_gather_triangles(g, surface, p, scale, corners, count);
            count = 0;
        }
    }
}

void lope_gatherer_add_hull(lope_gatherer *gatherer, const lope_surface *surface, const lope_pose *pose,
                            lope_vec3 scale, const lope_hull *hull)
{
    if (!gatherer || !surface || !pose || !hull || !hull->points || !hull->corners) {
        return;
    }
    const placement p = placement_of(gatherer, pose);
    lope_hit hit = {.surface = with_host_flags(surface)};
    if (is_axis_in_hull(gatherer, &p, scale, hull, &hit) && take_inside(gatherer, &hit)) {
        return;
    }
    hit.surface.flags |= SURFACE_IS_SOLID;
    add_hull_faces(gatherer, &hit.surface, &p, scale, hull);
}
