/* Adding and removing bodies, whatever their shape. */
#include "core/array.h"
#include "scene/scene_state.h"

#define BODY_FLAGS (LOPE_SURFACE_NO_STEP | LOPE_SURFACE_NO_GRIP | LOPE_SURFACE_ONE_SIDED | MOVABLE_BODY_FLAGS)
#define MAX_SCENE_BODIES 100000000
/* All that the shortest history has. */
#define FIRST_RECORDS 3
#define MIN_BODY_MASS 1e-6
#define MAX_BODY_MASS 1e12

static lope_body_def default_body_def(void)
{
    return (lope_body_def){
        .size = sizeof(lope_body_def), .layers = 1, .pose.rotation.w = 1, .mass = 100, .enabled = true};
}

lope_result lope_body_def_init(lope_body_def *def, size_t size)
{
    const lope_body_def defaults = default_body_def();
    return lope_sized_write(def, size, &defaults, sizeof defaults);
}

static lope_result check_body_id(const lope_scene *scene, const lope_body_def *def)
{
    if (def->id == 0 && ((def->flags & MOVABLE_BODY_FLAGS) || !def->enabled || def->reserve_history)) {
        return REFUSE(
            &scene->host, LOPE_ERROR_ARGUMENT,
            "body.id is 0, but a body that is moving, dynamic, disabled or has a history needs one");
    }
    if (lope_id_map_find(&scene->ids, def->id) != NO_INDEX) {
        return REFUSE(&scene->host, LOPE_ERROR_EXISTS, "body.id %llu is taken", (unsigned long long)def->id);
    }
    return LOPE_OK;
}

lope_result lope_scene_read_body(const lope_scene *scene, const lope_body_def *theirs, lope_body_def *def)
{
    if (!scene) {
        return REFUSE_NULL(NULL, "scene");
    }
    const lope_host *host = &scene->host;
    *def = default_body_def();
    if ((theirs && lope_sized_read(host, "body", theirs, def, sizeof *def) != LOPE_OK) ||
        !lope_check_pose(host, "body.pose", &def->pose) ||
        !lope_check_range(host, "body.mass", def->mass, MIN_BODY_MASS, MAX_BODY_MASS)) {
        return LOPE_ERROR_ARGUMENT;
    }
    if (def->flags & ~(uint32_t)BODY_FLAGS) {
        return REFUSE(host, LOPE_ERROR_ARGUMENT,
                      "body.flags is 0x%lx, which has a bit that a body cannot have",
                      (unsigned long)def->flags);
    }
    if (scene->first_vacant == NO_INDEX && scene->body_count == MAX_SCENE_BODIES) {
        return REFUSE(host, LOPE_ERROR_FULL, "the scene has %d bodies, which is the most", MAX_SCENE_BODIES);
    }
    return check_body_id(scene, def);
}

void lope_scene_release_body(const lope_scene *scene, scene_body *body)
{
    lope_shape_release(&scene->host, &body->shape);
    lope_host_release(&scene->host, body->history);
    *body = (scene_body){0};
}

/* The latest tick, so many before it, and the one that the oldest of those moved from. */
static uint32_t most_records(const lope_scene *scene)
{
    return scene->history_ticks + 2;
}

static bool give_body_history(lope_scene *scene, scene_body *body, bool enabled, uint32_t capacity)
{
    const body_record start = {.serial = ++scene->last_serial,
                               .pose = body->pose,
                               .passage = box_out_of_pose(&body->pose, &body->shape.bounds),
                               .enabled = enabled};
    body->history = lope_history_create(&scene->host, capacity, &start);
    if (body->history) {
        body->history->reach = start.passage;
    }
    return body->history != NULL;
}

static box_tree *tree_of_body(lope_scene *scene, const scene_body *body)
{
    return body->history ? &scene->changing : &scene->still[body->shape.role];
}

static void file_body(lope_scene *scene, uint32_t index)
{
    const scene_body *body = &scene->bodies[index];
    const lope_box bounds = box_out_of_pose(&body->pose, &body->shape.bounds);
    lope_box_tree_insert(tree_of_body(scene, body), index, &bounds);
    scene->water_count += body->shape.role == BODY_ROLE_WATER;
}

static void unfile_body(lope_scene *scene, box_tree *tree, uint32_t index)
{
    lope_box_tree_remove(tree, index);
    scene->water_count -= scene->bodies[index].shape.role == BODY_ROLE_WATER;
}

/* A body with a history shows in stamps by its records, and so only to those near it. */
static void note_body_came_or_went(lope_scene *scene, const scene_body *body)
{
    if (!body->history) {
        scene->still_serial = ++scene->last_serial;
    }
}

/* By a quarter, since the bodies are most of what a level of copies costs. */
static bool grow_bodies(lope_scene *scene)
{
    const uint32_t capacity = scene->body_capacity + scene->body_capacity / 4 + 4;
    scene_body *bodies = lope_host_allocate(&scene->host, capacity, sizeof *bodies);
    if (!bodies) {
        return false;
    }
    if (scene->bodies) {
        memcpy(bodies, scene->bodies, scene->body_count * sizeof *bodies);
    }
    lope_host_release(&scene->host, scene->bodies);
    scene->bodies = bodies;
    scene->body_capacity = capacity;
    return true;
}

static bool reserve_for_body(lope_scene *scene, const scene_body *body, uint32_t index)
{
    if (index == scene->body_capacity && !grow_bodies(scene)) {
        return false;
    }
    return lope_id_map_reserve(&scene->ids, &scene->host) &&
           lope_box_tree_reserve(tree_of_body(scene, body), &scene->host, index);
}

lope_result lope_scene_add_shape(lope_scene *scene, const lope_body_def *def, const scene_shape *shape)
{
    scene_body body = {.surface = {def->id, def->material, def->flags},
                       .layers = def->layers,
                       .pose = pose_of_unit_rotation(&def->pose),
                       .shape = *shape,
                       .mass = def->mass,
                       .starts_enabled = def->enabled};
    const bool will_change = (def->flags & MOVABLE_BODY_FLAGS) || !def->enabled || def->reserve_history;
    const uint32_t index = scene->first_vacant != NO_INDEX ? scene->first_vacant : scene->body_count;
    if ((will_change && !give_body_history(scene, &body, def->enabled,
                                           def->reserve_history ? most_records(scene) : FIRST_RECORDS)) ||
        !reserve_for_body(scene, &body, index)) {
        lope_scene_release_body(scene, &body);
        return LOPE_ERROR_OUT_OF_MEMORY;
    }
    if (index == scene->body_count) {
        scene->body_count++;
    } else {
        scene->first_vacant = scene->bodies[index].shape.as.next_vacant;
    }
    scene->bodies[index] = body;
    if (def->id != 0) {
        lope_id_map_add(&scene->ids, def->id, index);
    }
    file_body(scene, index);
    note_body_came_or_went(scene, &body);
    return LOPE_OK;
}

lope_result lope_scene_find_body(const lope_scene *scene, uint64_t id, uint32_t *index)
{
    *index = scene ? lope_id_map_find(&scene->ids, id) : NO_INDEX;
    if (!scene) {
        return REFUSE_NULL(NULL, "scene");
    }
    if (*index == NO_INDEX) {
        return REFUSE(&scene->host, LOPE_ERROR_NOT_FOUND, "no body has the id %llu", (unsigned long long)id);
    }
    return LOPE_OK;
}

lope_result lope_scene_remove_body(lope_scene *scene, uint64_t id)
{
    uint32_t index;
    const lope_result result = lope_scene_find_body(scene, id, &index);
    if (result != LOPE_OK) {
        return result;
    }
    scene_body *body = &scene->bodies[index];
    unfile_body(scene, tree_of_body(scene, body), index);
    lope_id_map_remove(&scene->ids, id);
    note_body_came_or_went(scene, body);
    lope_scene_release_body(scene, body);
    body->shape.as.next_vacant = scene->first_vacant;
    scene->first_vacant = index;
    return LOPE_OK;
}

lope_result lope_scene_start_history(lope_scene *scene, uint32_t index)
{
    scene_body *body = &scene->bodies[index];
    if (!lope_box_tree_reserve(&scene->changing, &scene->host, index) ||
        !give_body_history(scene, body, true, FIRST_RECORDS)) {
        return LOPE_ERROR_OUT_OF_MEMORY;
    }
    unfile_body(scene, &scene->still[body->shape.role], index);
    file_body(scene, index);
    /* Once it is disabled or gone, no record near its place would tell the stamps there from the old ones. */
    scene->still_serial = ++scene->last_serial;
    return LOPE_OK;
}

/* A body that can move will most likely go on, and one that is switched or teleported will not. */
lope_result lope_scene_reserve_records(lope_scene *scene, uint32_t index, uint32_t count)
{
    scene_body *body = &scene->bodies[index];
    const uint32_t most = most_records(scene);
    if (count <= body->history->capacity || body->history->capacity == most) {
        return LOPE_OK;
    }
    const bool takes_all = (body->surface.flags & MOVABLE_BODY_FLAGS) || count > most / 2;
    body_history *grown = lope_history_grow(&scene->host, body->history, takes_all ? most : 2 * count);
    body->history = grown ? grown : body->history;
    return grown ? LOPE_OK : LOPE_ERROR_OUT_OF_MEMORY;
}
