/* Checking each kind of shape, and adding it as a body. */
#include "scene/scene_state.h"

#define MIN_SHAPE_RADIUS 1e-9

static const lope_mesh_def default_mesh_def = {.size = sizeof(lope_mesh_def)};
static const lope_height_field_def default_height_field_def = {.size = sizeof(lope_height_field_def)};
static const lope_water_def default_water_def = {
    .size = sizeof(lope_water_def), .fluid_friction = -1, .terminal_velocity = -1};

lope_result lope_mesh_def_init(lope_mesh_def *def, size_t size)
{
    return lope_sized_write(def, size, &default_mesh_def, sizeof default_mesh_def);
}

lope_result lope_height_field_def_init(lope_height_field_def *def, size_t size)
{
    return lope_sized_write(def, size, &default_height_field_def, sizeof default_height_field_def);
}

lope_result lope_water_def_init(lope_water_def *def, size_t size)
{
    return lope_sized_write(def, size, &default_water_def, sizeof default_water_def);
}

static lope_result make_box_shape(const lope_host *host, const lope_box *box, scene_shape *shape)
{
    if (!box) {
        return REFUSE_NULL(host, "box");
    }
    if (!lope_check_vector(host, "box.min", box->min) || !lope_check_vector(host, "box.max", box->max)) {
        return LOPE_ERROR_ARGUMENT;
    }
    if (!is_same_vector(lesser_parts(box->min, box->max), box->min)) {
        return REFUSE(host, LOPE_ERROR_ARGUMENT, "box.min (%g, %g, %g) has a part above box.max (%g, %g, %g)",
                      box->min.x, box->min.y, box->min.z, box->max.x, box->max.y, box->max.z);
    }
    *shape = (scene_shape){.kind = SCENE_SHAPE_BOX, .bounds = *box};
    return LOPE_OK;
}

static lope_result make_capsule_shape(const lope_host *host, const lope_capsule *capsule, scene_shape *shape)
{
    if (!capsule) {
        return REFUSE_NULL(host, "capsule");
    }
    if (!lope_check_vector(host, "capsule.a", capsule->a) ||
        !lope_check_vector(host, "capsule.b", capsule->b) ||
        !lope_check_range(host, "radius", capsule->radius, MIN_SHAPE_RADIUS, LOPE_MAX_COORDINATE)) {
        return LOPE_ERROR_ARGUMENT;
    }
    const lope_box axis = {lesser_parts(capsule->a, capsule->b), greater_parts(capsule->a, capsule->b)};
    *shape = (scene_shape){
        .kind = SCENE_SHAPE_CAPSULE, .bounds = box_widened(axis, capsule->radius), .as.capsule = *capsule};
    return LOPE_OK;
}

static lope_result make_mesh_shape(const lope_scene *scene, const lope_mesh_def *mesh, body_role role,
                                   scene_shape *shape)
{
    lope_mesh_def def = default_mesh_def;
    *shape = (scene_shape){.kind = SCENE_SHAPE_MESH, .role = role};
    const lope_result result = lope_sized_read(&scene->host, "mesh", mesh, &def, sizeof def);
    return result == LOPE_OK
               ? lope_mesh_create(&scene->host, &scene->space, &def, &shape->as.mesh, &shape->bounds)
               : result;
}

static lope_result make_field_shape(const lope_scene *scene, const lope_height_field_def *field,
                                    scene_shape *shape)
{
    lope_height_field_def def = default_height_field_def;
    *shape = (scene_shape){.kind = SCENE_SHAPE_HEIGHT_FIELD};
    const lope_result result = lope_sized_read(&scene->host, "field", field, &def, sizeof def);
    return result == LOPE_OK
               ? lope_height_field_create(&scene->host, &scene->space, &def, &shape->as.field, &shape->bounds)
               : result;
}

static lope_result make_water_shape(const lope_host *host, const lope_water_def *water, scene_shape *shape)
{
    lope_water_def def = default_water_def;
    if (lope_sized_read(host, "water", water, &def, sizeof def) != LOPE_OK ||
        !lope_check_range(host, "water.fluid_friction", def.fluid_friction, -1, LOPE_MAX_COORDINATE) ||
        !lope_check_range(host, "water.terminal_velocity", def.terminal_velocity, -1, LOPE_MAX_COORDINATE) ||
        make_box_shape(host, &def.box, shape) != LOPE_OK) {
        return LOPE_ERROR_ARGUMENT;
    }
    shape->role = BODY_ROLE_WATER;
    shape->as.water.fluid_friction = def.fluid_friction;
    shape->as.water.terminal_velocity = def.terminal_velocity;
    return LOPE_OK;
}

static lope_result make_hull_shape(const lope_host *host, const lope_vec3 *points, uint32_t count,
                                   scene_shape *shape)
{
    *shape = (scene_shape){.kind = SCENE_SHAPE_HULL};
    return lope_hull_create(host, points, count, &shape->as.hull, &shape->bounds);
}

lope_result lope_scene_add_box(lope_scene *scene, const lope_body_def *body, const lope_box *box)
{
    lope_body_def def;
    scene_shape shape;
    lope_result result = lope_scene_read_body(scene, body, &def);
    result = result == LOPE_OK ? make_box_shape(&scene->host, box, &shape) : result;
    return result == LOPE_OK ? lope_scene_add_shape(scene, &def, &shape) : result;
}

lope_result lope_scene_add_sphere(lope_scene *scene, const lope_body_def *body, lope_vec3 centre,
                                  double radius)
{
    if (scene && !lope_check_vector(&scene->host, "centre", centre)) {
        return LOPE_ERROR_ARGUMENT;
    }
    return lope_scene_add_capsule(scene, body, &(lope_capsule){centre, centre, radius});
}

lope_result lope_scene_add_capsule(lope_scene *scene, const lope_body_def *body, const lope_capsule *capsule)
{
    lope_body_def def;
    scene_shape shape;
    lope_result result = lope_scene_read_body(scene, body, &def);
    result = result == LOPE_OK ? make_capsule_shape(&scene->host, capsule, &shape) : result;
    return result == LOPE_OK ? lope_scene_add_shape(scene, &def, &shape) : result;
}

static lope_result add_mesh_in_role(lope_scene *scene, const lope_body_def *body, const lope_mesh_def *mesh,
                                    body_role role)
{
    lope_body_def def;
    scene_shape shape;
    lope_result result = lope_scene_read_body(scene, body, &def);
    result = result == LOPE_OK ? make_mesh_shape(scene, mesh, role, &shape) : result;
    return result == LOPE_OK ? lope_scene_add_shape(scene, &def, &shape) : result;
}

lope_result lope_scene_add_mesh(lope_scene *scene, const lope_body_def *body, const lope_mesh_def *mesh)
{
    return add_mesh_in_role(scene, body, mesh, BODY_ROLE_SOLID);
}

lope_result lope_scene_add_navigation(lope_scene *scene, const lope_body_def *body, const lope_mesh_def *mesh)
{
    return add_mesh_in_role(scene, body, mesh, BODY_ROLE_NAVIGATION);
}

lope_result lope_scene_add_height_field(lope_scene *scene, const lope_body_def *body,
                                        const lope_height_field_def *field)
{
    lope_body_def def;
    scene_shape shape;
    lope_result result = lope_scene_read_body(scene, body, &def);
    result = result == LOPE_OK ? make_field_shape(scene, field, &shape) : result;
    return result == LOPE_OK ? lope_scene_add_shape(scene, &def, &shape) : result;
}

lope_result lope_scene_add_water(lope_scene *scene, const lope_body_def *body, const lope_water_def *water)
{
    lope_body_def def;
    scene_shape shape;
    lope_result result = lope_scene_read_body(scene, body, &def);
    result = result == LOPE_OK ? make_water_shape(&scene->host, water, &shape) : result;
    return result == LOPE_OK ? lope_scene_add_shape(scene, &def, &shape) : result;
}

lope_result lope_scene_add_hull(lope_scene *scene, const lope_body_def *body, const lope_vec3 *points,
                                uint32_t count)
{
    lope_body_def def;
    scene_shape shape;
    lope_result result = lope_scene_read_body(scene, body, &def);
    result = result == LOPE_OK ? make_hull_shape(&scene->host, points, count, &shape) : result;
    return result == LOPE_OK ? lope_scene_add_shape(scene, &def, &shape) : result;
}

lope_result lope_shape_def_init(lope_shape_def *def, size_t size)
{
    return lope_sized_write(def, size, &(lope_shape_def){0}, sizeof *def);
}

static lope_result make_any_shape(const lope_scene *scene, const lope_shape_def *theirs, scene_shape *shape)
{
    const lope_host *host = &scene->host;
    lope_shape_def def;
    if (lope_sized_read(host, "def", theirs, &def, sizeof def) != LOPE_OK) {
        return LOPE_ERROR_ARGUMENT;
    }
    if (!!def.box + !!def.capsule + !!def.mesh + !!def.height_field + !!def.hull_points != 1) {
        return REFUSE(host, LOPE_ERROR_ARGUMENT,
                      "def: set one of box, capsule, mesh, height_field and hull_points");
    }
    return def.box            ? make_box_shape(host, def.box, shape)
           : def.capsule      ? make_capsule_shape(host, def.capsule, shape)
           : def.mesh         ? make_mesh_shape(scene, def.mesh, BODY_ROLE_SOLID, shape)
           : def.height_field ? make_field_shape(scene, def.height_field, shape)
                              : make_hull_shape(host, def.hull_points, def.hull_point_count, shape);
}

lope_result lope_scene_create_shape(lope_scene *scene, const lope_shape_def *def, lope_shape **shape)
{
    if (!scene || !shape) {
        return scene ? REFUSE_NULL(&scene->host, "shape") : REFUSE_NULL(NULL, "scene");
    }
    scene_shape own;
    const lope_result result = make_any_shape(scene, def, &own);
    if (result != LOPE_OK) {
        return result;
    }
    lope_shape *made = lope_host_allocate(&scene->host, 1, sizeof *made);
    if (!made) {
        lope_shape_release(&scene->host, &own);
        return LOPE_ERROR_OUT_OF_MEMORY;
    }
    *made = (lope_shape){own, scene, 1, scene->shared_shapes, &scene->shared_shapes};
    if (made->next) {
        made->next->link = &made->next;
    }
    *shape = scene->shared_shapes = made;
    return LOPE_OK;
}

void lope_scene_release_shape(lope_scene *scene, lope_shape *shape)
{
    if (scene && shape && shape->scene == scene) {
        lope_shape_drop_user(&scene->host, shape);
    }
}
