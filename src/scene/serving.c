/* The scene's answers to the collision interface. */
#include "collision/processor.h"
#include "core/bytes.h"
#include "scene/scene_state.h"

static bool is_admitted(const lope_query *query, const scene_body *body)
{
    const uint64_t id = body->surface.body;
    return (body->layers & query->mask) && (query->ignored_body == 0 || id != query->ignored_body) &&
           (query->only_body == 0 || id == query->only_body);
}

static uint64_t scene_next_mover(void *user, const lope_query *query, const lope_box *box, uint64_t after)
{
    const lope_scene *scene = user;
    uint64_t next = 0;
    if (scene->changing.item_count == 0) {
        return 0;
    }
    box_search search;
    box_search_begin(&search, &scene->changing, box);
    for (uint32_t index; box_search_next(&search, &index);) {
        const scene_body *body = &scene->bodies[index];
        const uint64_t id = body->surface.body;
        if (id > after && (next == 0 || id < next) && (body->surface.flags & MOVABLE_BODY_FLAGS) &&
            body->shape.role == BODY_ROLE_SOLID && is_admitted(query, body) &&
            record_near_box(body, query->tick, box)) {
            next = id;
        }
    }
    return next;
}

static void scene_gather(void *user, const lope_query *query, const lope_box *box, lope_gatherer *gatherer)
{
    body_search search;
    body_search_among(&search, user, BODY_ROLE_SOLID, query->tick, box, query->bodies);
    const lope_pose *pose = NULL;
    for (const scene_body *body; (body = body_search_next(&search, &pose)) != NULL;) {
        if (is_admitted(query, body)) {
            lope_shape_gather(&body->shape, &body->surface, pose, box, gatherer);
        }
    }
}

static bool scene_body_at_tick(void *user, uint64_t tick, uint64_t body, lope_body_state *state)
{
    return lope_scene_describe_body(user, body, tick, false, state);
}

/* How far a point between two planes can go in a direction before it passes one. */
static double way_out_of_slab(double point, double direction, double low, double high)
{
    return direction == 0 ? DBL_MAX : ((direction > 0 ? high : low) - point) / direction;
}

/* Negative for a point outside. */
static double depth_in_water(const scene_body *body, const lope_pose *pose, lope_vec3 point, lope_vec3 up)
{
    const lope_box *box = &body->shape.bounds;
    const lope_vec3 local = into_pose(pose, point);
    if (!box_contains(box, &(lope_box){local, local})) {
        return -1;
    }
    const lope_vec3 way = rotated(quat_inverse(pose->rotation), up);
    return lesser(way_out_of_slab(local.x, way.x, box->min.x, box->max.x),
                  lesser(way_out_of_slab(local.y, way.y, box->min.y, box->max.y),
                         way_out_of_slab(local.z, way.z, box->min.z, box->max.z)));
}

/* Pools often share a surface. Comparing the rest keeps the order of adding out of the answer. */
static bool water_precedes(const lope_water *a, const lope_water *b)
{
    if (a->depth != b->depth) {
        return a->depth > b->depth;
    }
    return a->fluid_friction != b->fluid_friction ? a->fluid_friction > b->fluid_friction
                                                  : a->terminal_velocity > b->terminal_velocity;
}

static bool find_scene_water(const lope_scene *scene, uint64_t tick, lope_vec3 point, lope_vec3 up,
                             lope_water *water)
{
    const lope_box box = {point, point};
    body_search search;
    body_search_begin(&search, scene, BODY_ROLE_WATER, tick, &box);
    lope_water deepest = {.depth = -1};
    const lope_pose *pose = NULL;
    for (const scene_body *body; (body = body_search_next(&search, &pose)) != NULL;) {
        const lope_water found = {depth_in_water(body, pose, point, up), body->shape.as.water.fluid_friction,
                                  body->shape.as.water.terminal_velocity};
        deepest = water_precedes(&found, &deepest) ? found : deepest;
    }
    if (deepest.depth < 0) {
        return false;
    }
    water->depth = deepest.depth;
    water->fluid_friction = deepest.fluid_friction >= 0 ? deepest.fluid_friction : water->fluid_friction;
    water->terminal_velocity =
        deepest.terminal_velocity >= 0 ? deepest.terminal_velocity : water->terminal_velocity;
    return true;
}

static bool scene_water(void *user, uint64_t tick, lope_vec3 point, lope_vec3 up, lope_water *water)
{
    const lope_scene *scene = user;
    return scene->water_count > 0 && find_scene_water(scene, tick, point, up, water);
}

/* A sum, so that the tree's order does not count. A body's velocity ends with the tick of its record. */
static uint64_t stamp_of_changing_bodies(const lope_scene *scene, uint64_t tick, const lope_box *box)
{
    uint64_t sum = 0;
    box_search search;
    box_search_begin(&search, &scene->changing, box);
    for (uint32_t index; box_search_next(&search, &index);) {
        const body_record *record = record_near_box(&scene->bodies[index], tick, box);
        if (record) {
            sum += hash_mixed(hash_mixed(hash_mixed(1, record->serial), record->tick == tick), 0);
        }
    }
    return sum;
}

static uint64_t scene_stamp(void *user, uint64_t tick, const lope_box *box)
{
    const lope_scene *scene = user;
    return scene->still_serial +
           (scene->changing.item_count > 0 ? stamp_of_changing_bodies(scene, tick, box) : 0);
}

static uint64_t scene_still_stamp(void *user, uint64_t tick, const lope_box *box)
{
    (void)tick, (void)box;
    return ((const lope_scene *)user)->still_serial;
}

void lope_scene_serve(lope_scene *scene)
{
    scene->collision = (lope_collision){.size = sizeof(lope_collision),
                                        .units_per_metre = scene->space.units_per_metre,
                                        .has_avx2 = lope_processor_has_avx2(),
                                        .user = scene,
                                        .gather = scene_gather,
                                        .body = scene_body_at_tick,
                                        .water = scene_water,
                                        .navigation = lope_scene_navigation,
                                        .stamp = scene_stamp,
                                        .still_stamp = scene_still_stamp,
                                        .next_mover = scene_next_mover};
}
