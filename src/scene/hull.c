/* Points join the hull one at a time. Which faces a point sees is decided exactly, in integers on a fine
 * grid, since many points in one plane are the rule. */
#include "scene/hull.h"

#include "collision/shapes.h"

#include <string.h>

/* The volume between four points of the grid then fits in 63 bits. */
#define HULL_GRID ((1 << 20) - 1)

typedef struct grid_point {
    int64_t x, y, z;
} grid_point;

typedef struct hull_builder {
    uint32_t point_count, face_count;
    grid_point points[LOPE_MAX_HULL_POINTS];
    /* Those that a new point sees are still there while its own are added. */
    uint16_t faces[3 * LOPE_MAX_HULL_POINTS][3];
    bool is_seen[3 * LOPE_MAX_HULL_POINTS];
    uint8_t seen_edges[]; /* A bit for each pair of points. */
} hull_builder;

static grid_point grid_way(const hull_builder *b, uint32_t from, uint32_t to)
{
    const grid_point *p = b->points;
    return (grid_point){p[to].x - p[from].x, p[to].y - p[from].y, p[to].z - p[from].z};
}

static grid_point grid_area(const hull_builder *b, const uint16_t *face)
{
    const grid_point u = grid_way(b, face[0], face[1]);
    const grid_point v = grid_way(b, face[0], face[2]);
    return (grid_point){u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
}

static int64_t height_over_face(const hull_builder *b, const uint16_t *face, uint32_t point)
{
    const grid_point area = grid_area(b, face);
    const grid_point way = grid_way(b, face[0], point);
    return area.x * way.x + area.y * way.y + area.z * way.z;
}

static int64_t grid_size(grid_point v)
{
    return (v.x < 0 ? -v.x : v.x) + (v.y < 0 ? -v.y : v.y) + (v.z < 0 ? -v.z : v.z);
}

/* The length, the area or the volume that the first two, three or four corners span. */
static int64_t span_of(const hull_builder *b, const uint16_t *corners, size_t count)
{
    return grid_size(count == 2   ? grid_way(b, corners[0], corners[1])
                     : count == 3 ? grid_area(b, corners)
                                  : (grid_point){height_over_face(b, corners, corners[3]), 0, 0});
}

static void add_hull_face(hull_builder *b, uint16_t first, uint16_t second, uint16_t third)
{
    b->is_seen[b->face_count] = false;
    memcpy(b->faces[b->face_count++], (uint16_t[]){first, second, third}, sizeof *b->faces);
}

/* False if the points lie in one plane, to within the grid's rounding. */
static bool start_with_tetrahedron(hull_builder *b)
{
    uint16_t c[4] = {0};
    for (size_t next = 1; next < 4; next++) {
        uint16_t best = 0;
        int64_t most = 0;
        for (c[next] = 0; c[next] < b->point_count; c[next]++) {
            const int64_t span = span_of(b, c, next + 1);
            best = span > most ? c[next] : best;
            most = span > most ? span : most;
        }
        c[next] = best;
    }
    const size_t turn = height_over_face(b, c, c[3]) > 0;
    add_hull_face(b, c[0], c[1 + turn], c[2 - turn]);
    for (size_t i = 0; i < 3; i++) {
        add_hull_face(b, b->faces[0][(i + 1) % 3], b->faces[0][i], c[3]);
    }
    return span_of(b, c, 4) > 4 * span_of(b, c, 3);
}

static void flip_seen_edges(hull_builder *b, const uint16_t *face)
{
    for (size_t i = 0; i < 3; i++) {
        const uint32_t bit = face[i] * b->point_count + face[(i + 1) % 3];
        b->seen_edges[bit / 8] ^= (uint8_t)(1U << bit % 8);
    }
}

/* Replaces the faces that a point sees by a cone from it to their rim. */
static void add_hull_point(hull_builder *b, uint16_t point)
{
    const uint32_t old_count = b->face_count;
    for (uint32_t i = 0; i < old_count; i++) {
        b->is_seen[i] = height_over_face(b, b->faces[i], point) > 0;
        if (b->is_seen[i]) {
            flip_seen_edges(b, b->faces[i]);
        }
    }
    for (uint32_t i = 0; i < old_count; i++) {
        for (size_t k = 0; k < 3 && b->is_seen[i]; k++) {
            const uint16_t from = b->faces[i][k];
            const uint16_t to = b->faces[i][(k + 1) % 3];
            const uint32_t twin = to * b->point_count + from;
            if (!(b->seen_edges[twin / 8] & 1U << twin % 8)) {
                add_hull_face(b, from, to, point);
            }
        }
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < b->face_count; i++) {
        if (b->is_seen[i]) {
            flip_seen_edges(b, b->faces[i]);
        } else {
            memmove(b->faces[kept++], b->faces[i], sizeof *b->faces);
        }
    }
    b->face_count = kept;
}

static bool find_hull_faces(hull_builder *b, const lope_vec3 *points, const lope_box *bounds)
{
    const lope_vec3 size = greater_parts(minus(bounds->max, bounds->min), vec3(DBL_MIN, DBL_MIN, DBL_MIN));
    for (uint32_t i = 0; i < b->point_count; i++) {
        const lope_vec3 p = minus(points[i], bounds->min);
        b->points[i] = (grid_point){(int64_t)rounded(p.x / size.x * HULL_GRID),
                                    (int64_t)rounded(p.y / size.y * HULL_GRID),
                                    (int64_t)rounded(p.z / size.z * HULL_GRID)};
    }
    const bool has_volume = start_with_tetrahedron(b);
    for (uint32_t i = 0; has_volume && i < b->point_count; i++) {
        add_hull_point(b, (uint16_t)i);
    }
    return has_volume;
}

static scene_hull *keep_hull(const lope_host *host, const hull_builder *b, const lope_vec3 *points,
                             const lope_box *bounds)
{
    const size_t numbers = 3 * (size_t)b->point_count;
    scene_hull *hull = lope_host_allocate(
        host, 1, sizeof *hull + numbers * sizeof(float) + b->face_count * sizeof *b->faces);
    if (hull) {
        hull->origin = scaled(plus(bounds->min, bounds->max), 0.5);
        for (size_t i = 0; i < b->point_count; i++) {
            put_floats(&hull->points[3 * i], minus(points[i], hull->origin));
        }
        hull->faces = (lope_hull){hull->points,
                                  memcpy(hull->points + numbers, b->faces, b->face_count * sizeof *b->faces),
                                  b->face_count};
    }
    return hull;
}

lope_result lope_hull_create(const lope_host *host, const lope_vec3 *points, uint32_t count,
                             scene_hull **hull, lope_box *bounds)
{
    if (!points) {
        return REFUSE_NULL(host, "the hull's list of points");
    }
    if (!lope_check_range(host, "the hull's count of points", count, 4, LOPE_MAX_HULL_POINTS)) {
        return LOPE_ERROR_ARGUMENT;
    }
    *bounds = (lope_box){points[0], points[0]};
    for (uint32_t i = 0; i < count; i++) {
        if (!lope_check_vector(host, "a point of the hull", points[i])) {
            return LOPE_ERROR_ARGUMENT;
        }
        *bounds = box_joined(*bounds, (lope_box){points[i], points[i]});
    }
    hull_builder *builder = lope_host_allocate(host, 1, sizeof *builder + count * count / 8 + 1);
    if (!builder) {
        return LOPE_ERROR_OUT_OF_MEMORY;
    }
    builder->point_count = count;
    const bool has_volume = find_hull_faces(builder, points, bounds);
    *hull = has_volume ? keep_hull(host, builder, points, bounds) : NULL;
    lope_host_release(host, builder);
    if (!has_volume) {
        return REFUSE(host, LOPE_ERROR_ARGUMENT, "the hull's points lie in one plane; add them as a mesh");
    }
    return *hull ? LOPE_OK : LOPE_ERROR_OUT_OF_MEMORY;
}
