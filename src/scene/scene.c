#include "scene/scene_state.h"

#define MAX_HISTORY_TICKS 65536

static lope_scene_def default_scene_def(void)
{
    return (lope_scene_def){
        .size = sizeof(lope_scene_def), .space = lope_space_unreal(), .history_ticks = 128};
}

lope_result lope_scene_def_init(lope_scene_def *def, size_t size)
{
    const lope_scene_def defaults = default_scene_def();
    return lope_sized_write(def, size, &defaults, sizeof defaults);
}

static lope_result read_scene_def(const lope_scene_def *theirs, lope_scene_def *def)
{
    *def = default_scene_def();
    if (theirs && lope_sized_read(NULL, "def", theirs, def, sizeof *def) != LOPE_OK) {
        return LOPE_ERROR_ARGUMENT;
    }
    const bool is_good =
        lope_check_host(&def->host) && lope_check_space(&def->host, &def->space) &&
        lope_check_range(&def->host, "history_ticks", def->history_ticks, 1, MAX_HISTORY_TICKS);
    return is_good ? LOPE_OK : LOPE_ERROR_ARGUMENT;
}

lope_result lope_scene_create(const lope_scene_def *def, lope_scene **scene)
{
    lope_scene_def own;
    const lope_result result = read_scene_def(def, &own);
    if (result != LOPE_OK) {
        return result;
    }
    if (!scene) {
        return REFUSE_NULL(&own.host, "scene");
    }
    lope_scene *made = lope_host_allocate(&own.host, 1, sizeof *made);
    if (!made) {
        return LOPE_ERROR_OUT_OF_MEMORY;
    }
    made->host = own.host;
    made->space = own.space;
    made->history_ticks = own.history_ticks;
    made->first_vacant = NO_INDEX;
    made->still_serial = ++made->last_serial;
    lope_scene_serve(made);
    *scene = made;
    return LOPE_OK;
}

void lope_scene_destroy(lope_scene *scene)
{
    if (!scene) {
        return;
    }
    const lope_host host = scene->host;
    for (uint32_t i = 0; i < scene->body_count; i++) {
        lope_scene_release_body(scene, &scene->bodies[i]);
    }
    while (scene->shared_shapes) {
        lope_shape_drop_user(&host, scene->shared_shapes);
    }
    for (size_t role = 0; role < BODY_ROLE_COUNT; role++) {
        lope_box_tree_release(&scene->still[role], &host);
    }
    lope_box_tree_release(&scene->changing, &host);
    lope_host_release(&host, scene->ids.slots);
    lope_host_release(&host, scene->bodies);
    lope_host_release(&host, scene);
}

const lope_collision *lope_scene_collision(const lope_scene *scene)
{
    return scene ? &scene->collision : NULL;
}
