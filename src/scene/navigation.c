/* Finding the navigation data above, below or beside a point. */
#include "scene/scene_state.h"

/* A point on an edge that two triangles share must count as over one of them, despite rounding. */
#define NAVIGATION_EDGE_SLACK 1e-9
/* A triangle whose normal has less than this along up is a wall, which nothing is straight above. */
#define NAVIGATION_MIN_LEAN 1e-6

typedef struct ground_choice {
    bool is_beside; /* Not straight above or below. */
    double distance_squared;
    lope_vec3 offset; /* From the point. */
    lope_vec3 normal;
    lope_surface surface;
} ground_choice;

typedef struct navigation_sink {
    triangle_sink sink;
    lope_vec3 point, up;
    double reach;
    const scene_body *body;
    const lope_pose *pose;
    ground_choice best;
} navigation_sink;

/* Whether the line through the origin along `direction` passes through the triangle. */
static bool line_meets_triangle(lope_vec3 direction, const lope_vec3 *corners)
{
    const double a = dot(direction, cross(corners[1], corners[2]));
    const double b = dot(direction, cross(corners[2], corners[0]));
    const double c = dot(direction, cross(corners[0], corners[1]));
    const double slack = NAVIGATION_EDGE_SLACK * fabs(a + b + c);
    return lesser(a, lesser(b, c)) >= -slack || greater(a, greater(b, c)) <= slack;
}

static lope_vec3 ground_nearest_origin(const lope_vec3 *corners, lope_vec3 normal)
{
    if (line_meets_triangle(normal, corners)) {
        return scaled(normal, dot(normal, corners[0]));
    }
    lope_vec3 nearest = corners[0];
    for (size_t i = 0; i < 3; i++) {
        const lope_vec3 edge = minus(corners[(i + 1) % 3], corners[i]);
        const lope_vec3 point =
            advanced(corners[i], edge, clamped(-dot(corners[i], edge) / length_squared(edge), 0, 1));
        nearest = length_squared(point) < length_squared(nearest) ? point : nearest;
    }
    return nearest;
}

/* For corners that are relative to the point. */
static ground_choice ground_on_triangle(const navigation_sink *search, const lope_vec3 *corners,
                                        lope_vec3 normal)
{
    const double lean = dot(normal, search->up);
    ground_choice choice = {.is_beside = true, .normal = lean < 0 ? scaled(normal, -1) : normal};
    if (fabs(lean) > NAVIGATION_MIN_LEAN && line_meets_triangle(search->up, corners)) {
        choice.offset = scaled(search->up, dot(normal, corners[0]) / lean);
        choice.is_beside = length_squared(choice.offset) > squared(search->reach);
    }
    if (choice.is_beside) {
        choice.offset = ground_nearest_origin(corners, normal);
    }
    choice.distance_squared = length_squared(choice.offset);
    return choice;
}

/* Ties are common along edges. Comparing the rest keeps the order of the triangles out of the answer. */
static bool ground_precedes(const ground_choice *a, const ground_choice *b)
{
    const double pairs[][2] = {{a->is_beside, b->is_beside},
                               {a->distance_squared, b->distance_squared},
                               {a->offset.x, b->offset.x},
                               {a->offset.y, b->offset.y},
                               {a->offset.z, b->offset.z},
                               {a->normal.x, b->normal.x},
                               {a->normal.y, b->normal.y},
                               {a->normal.z, b->normal.z},
                               {a->surface.material, b->surface.material},
                               {a->surface.flags, b->surface.flags}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        if (pairs[i][0] != pairs[i][1]) {
            return pairs[i][0] < pairs[i][1];
        }
    }
    return a->surface.body < b->surface.body;
}

static void choose_ground_in_sink(triangle_sink *sink)
{
    navigation_sink *search = (navigation_sink *)sink;
    const lope_pose pose = {minus(out_of_pose(search->pose, sink->origin), search->point),
                            search->pose->rotation};
    for (uint32_t i = 0; i < sink->count; i++) {
        const float_triangle *triangle = &sink->triangles[i];
        const lope_vec3 corners[] = {out_of_pose(&pose, float_corner(triangle, 0)),
                                     out_of_pose(&pose, float_corner(triangle, 1)),
                                     out_of_pose(&pose, float_corner(triangle, 2))};
        const lope_vec3 normal =
            normalized(cross(minus(corners[1], corners[0]), minus(corners[2], corners[0])));
        if (is_zero(normal)) {
            continue;
        }
        ground_choice choice = ground_on_triangle(search, corners, normal);
        choice.surface = search->body->surface;
        choice.surface.material = sink->material;
        if (ground_precedes(&choice, &search->best)) {
            search->best = choice;
        }
    }
}

static void choose_ground_in_box(navigation_sink *search, const lope_scene *scene, uint64_t tick,
                                 lope_vec3 half)
{
    const lope_box box = box_around(search->point, half);
    body_search bodies;
    body_search_begin(&bodies, scene, BODY_ROLE_NAVIGATION, tick, &box);
    while ((search->body = body_search_next(&bodies, &search->pose)) != NULL) {
        const lope_box local = box_into_pose(search->pose, &box);
        search->sink.material = search->body->surface.material;
        lope_mesh_search(search->body->shape.as.mesh, &local, &search->sink);
    }
}

bool lope_scene_navigation(void *user, uint64_t tick, lope_vec3 point, lope_vec3 up, double reach,
                           lope_hit *ground)
{
    navigation_sink search;
    search.sink.take = choose_ground_in_sink;
    search.sink.count = 0;
    search.point = point;
    search.up = up;
    search.reach = reach;
    search.best = (ground_choice){.is_beside = true, .distance_squared = HUGE_VAL};
    choose_ground_in_box(&search, user, tick, scaled(absolute_parts(up), reach));
    if (search.best.is_beside) {
        choose_ground_in_box(&search, user, tick, vec3(reach, reach, reach));
    }
    const ground_choice *best = &search.best;
    if (!(best->distance_squared <= squared(reach)) || is_zero(best->normal)) {
        return false;
    }
    *ground = (lope_hit){.point = plus(point, best->offset),
                         .normal = best->normal,
                         .face_normal = best->normal,
                         .surface = best->surface};
    return true;
}
