/* A level in lope's own scene. */
#include "backend.h"
#include "vectors.h"

#include "lope/scene.h"

enum {
    HISTORY_MARGIN = 2 /* A tick also looks at where bodies stood in the one before. */
};

struct sim_level {
    const sim_level_def *def;
    lope_scene *scene;
    double seconds;
};

static lope_mesh_def def_of_mesh(const sim_mesh *mesh, const lope_vec3 *vertices)
{
    lope_mesh_def def;
    lope_mesh_def_init(&def, sizeof def);
    def.vertex_count = mesh->vertex_count;
    def.triangle_count = mesh->triangle_count;
    def.double_vertices = (const double *)vertices;
    def.indices = mesh->indices;
    return def;
}

static lope_result create_shape(lope_scene *scene, const sim_mesh *mesh, lope_shape **shape)
{
    const lope_mesh_def triangles = def_of_mesh(mesh, mesh->vertices);
    lope_shape_def def;
    lope_shape_def_init(&def, sizeof def);
    def.mesh = &triangles;
    return lope_scene_create_shape(scene, &def, shape);
}

/* The last shape and the last part are for what is placed only once. */
static lope_result add_parts(lope_scene *scene, const sim_body *body, const lope_body_def *def,
                             lope_shape **shapes, lope_part_def *parts)
{
    const uint32_t singles = body->mesh.triangle_count > 0;
    lope_result result = LOPE_OK;
    for (uint32_t i = 0; i < body->prop_count + singles && result == LOPE_OK; i++) {
        result = create_shape(scene, i < body->prop_count ? &body->props[i] : &body->mesh, &shapes[i]);
    }
    for (uint32_t i = 0; i < body->copy_count + singles; i++) {
        const sim_copy *copy = i < body->copy_count ? &body->copies[i] : NULL;
        lope_part_def_init(&parts[i], sizeof *parts, shapes[copy ? copy->prop : body->prop_count]);
        if (copy) {
            parts[i].pose = copy->pose;
            parts[i].scale = copy->scale;
        }
        parts[i].pose.position = sim_minus(parts[i].pose.position, def->pose.position);
    }
    return result == LOPE_OK ? lope_scene_add_parts(scene, def, parts, body->copy_count + singles) : result;
}

static lope_result add_copies(const sim_level *level, const sim_body *body, const lope_body_def *def)
{
    const lope_host *host = &level->def->host;
    lope_shape **shapes = (lope_shape **)lope_host_allocate(host, body->prop_count + 1, sizeof(lope_shape *));
    lope_part_def *parts = lope_host_allocate(host, body->copy_count + 1, sizeof *parts);
    const lope_result result =
        shapes && parts ? add_parts(level->scene, body, def, shapes, parts) : LOPE_ERROR_OUT_OF_MEMORY;
    lope_host_release(host, (void *)shapes);
    lope_host_release(host, parts);
    return result;
}

static lope_result add_mesh(const sim_level *level, const sim_body *body, const lope_body_def *def)
{
    const sim_mesh *mesh = &body->mesh;
    const lope_vec3 pivot = def->pose.position;
    lope_vec3 *moved = NULL;
    if (pivot.x != 0 || pivot.y != 0 || pivot.z != 0) {
        moved = lope_host_allocate(&level->def->host, mesh->vertex_count + 1, sizeof *moved);
        if (!moved) {
            return LOPE_ERROR_OUT_OF_MEMORY;
        }
        for (uint32_t i = 0; i < mesh->vertex_count; i++) {
            moved[i] = sim_minus(mesh->vertices[i], pivot);
        }
    }
    const lope_mesh_def shape = def_of_mesh(mesh, moved ? moved : mesh->vertices);
    const lope_result result = body->is_navigation ? lope_scene_add_navigation(level->scene, def, &shape)
                                                   : lope_scene_add_mesh(level->scene, def, &shape);
    lope_host_release(&level->def->host, moved);
    return result;
}

static lope_result add_height_field(lope_scene *scene, const sim_height_field *field, lope_body_def def)
{
    lope_height_field_def shape;
    lope_height_field_def_init(&shape, sizeof shape);
    shape.forward_count = field->forward_count;
    shape.right_count = field->right_count;
    shape.forward_spacing = shape.right_spacing = field->spacing;
    shape.heights = field->heights;
    def.pose.position = field->origin;
    return lope_scene_add_height_field(scene, &def, &shape);
}

static lope_result add_body(const sim_level *level, const sim_body *body)
{
    const bool moves = body->surface.flags & LOPE_SURFACE_MOVING;
    lope_body_def def;
    lope_body_def_init(&def, sizeof def);
    def.id = body->surface.body;
    def.material = body->surface.material;
    def.flags = body->surface.flags;
    def.layers = body->layers;
    def.enabled = body->is_enabled;
    def.reserve_history = moves || body->has_timeline;
    /* The scene centres a still shape by itself. */
    def.pose.position = moves ? body->pivot : def.pose.position;
    const lope_vec3 origin = def.pose.position;

    if (body->shape == SIM_SHAPE_BOX) {
        const lope_box box = {sim_minus(body->bounds.min, origin), sim_minus(body->bounds.max, origin)};
        return lope_scene_add_box(level->scene, &def, &box);
    }
    if (body->shape == SIM_SHAPE_CAPSULE) {
        const lope_capsule capsule = {sim_minus(body->capsule.a, origin), sim_minus(body->capsule.b, origin),
                                      body->capsule.radius};
        return lope_scene_add_capsule(level->scene, &def, &capsule);
    }
    /* The scene's height field turns about its first corner, and a scenario's about any pivot. */
    if (body->shape == SIM_SHAPE_HEIGHT_FIELD && !moves && !body->is_navigation) {
        return add_height_field(level->scene, &body->height_field, def);
    }
    return body->copy_count > 0 ? add_copies(level, body, &def) : add_mesh(level, body, &def);
}

static lope_result fill(sim_level *level)
{
    const sim_level_def *def = level->def;
    lope_scene_def scene;
    lope_scene_def_init(&scene, sizeof scene);
    scene.host = def->host;
    scene.space = def->space;
    scene.history_ticks = def->history_ticks + HISTORY_MARGIN;
    lope_result result = lope_scene_create(&scene, &level->scene);
    for (uint32_t i = 0; i < def->body_count && result == LOPE_OK; i++) {
        result = add_body(level, &def->bodies[i]);
    }
    for (uint32_t i = 0; i < def->water_count && result == LOPE_OK; i++) {
        lope_water_def water;
        lope_water_def_init(&water, sizeof water);
        water.box = def->water[i];
        result = lope_scene_add_water(level->scene, NULL, &water);
    }
    return result;
}

static void destroy(sim_level *level)
{
    lope_scene_destroy(level->scene);
    lope_host_release(&level->def->host, level);
}

static lope_result create(const sim_level_def *def, sim_level **created, lope_collision *collision)
{
    sim_level *level = lope_host_allocate(&def->host, 1, sizeof *level);
    if (!level) {
        return LOPE_ERROR_OUT_OF_MEMORY;
    }
    level->def = def;
    const lope_result result = fill(level);
    if (result != LOPE_OK) {
        destroy(level);
        return result;
    }
    *created = level;
    *collision = *lope_scene_collision(level->scene);
    return LOPE_OK;
}

static lope_result begin_tick(sim_level *level, uint64_t tick, double seconds)
{
    (void)tick;
    level->seconds = seconds;
    return LOPE_OK;
}

static lope_result enable_body(sim_level *level, uint64_t tick, uint32_t body, bool is_enabled)
{
    return lope_scene_enable_body(level->scene, level->def->bodies[body].surface.body, tick, is_enabled);
}

static lope_result move_body(sim_level *level, uint64_t tick, uint32_t body, const lope_body_state *state)
{
    return lope_scene_move_body(level->scene, level->def->bodies[body].surface.body, tick, level->seconds,
                                &state->pose);
}

const sim_backend sim_backend_builtin = {create, destroy, begin_tick, enable_body, move_body, NULL};
