/* Bodies that are made of shared shapes. */
#include "scene/scene_state.h"

#define MAX_PARTS 100000000
#define MAX_PART_SCALE 1e6
/* Scales that were taken from a matrix differ by their rounding. */
#define EVEN_SCALE_SHARE 1e-5

lope_result lope_part_def_init(lope_part_def *def, size_t size, lope_shape *shape)
{
    const lope_part_def defaults = {
        .material = LOPE_MATERIAL_OF_BODY, .shape = shape, .pose.rotation.w = 1, .scale = {1, 1, 1}};
    return lope_sized_write(def, size, &defaults, sizeof defaults);
}

/* What is wrong with a part, or NULL. */
static const char *fault_of_part(const lope_scene *scene, const lope_part_def *part)
{
    if (part->size != sizeof *part) {
        return "size is wrong: call lope_part_def_init";
    }
    if (!part->shape || part->shape->scene != scene) {
        return "shape is NULL, or another scene's";
    }
    const lope_vec3 size = absolute_parts(part->scale);
    const double least = lesser(size.x, lesser(size.y, size.z));
    if (!is_within(size, MAX_PART_SCALE) || least < 1 / MAX_PART_SCALE) {
        return "scale must be from 1e-6 to 1e6 in size on each axis";
    }
    if (part->shape->own.kind == SCENE_SHAPE_CAPSULE && !is_within(size, least * (1 + EVEN_SCALE_SHARE))) {
        return "scale is uneven, which a capsule cannot be; make it a hull";
    }
    const lope_box bounds = box_stretched(&part->shape->own.bounds, part->scale);
    return is_within(bounds.min, LOPE_MAX_COORDINATE) && is_within(bounds.max, LOPE_MAX_COORDINATE)
               ? NULL
               : "scale takes the shape beyond LOPE_MAX_COORDINATE";
}

static lope_result check_parts(const lope_scene *scene, const lope_part_def *parts, uint32_t count)
{
    if (!parts) {
        return REFUSE_NULL(&scene->host, "parts");
    }
    if (!lope_check_range(&scene->host, "count", count, 1, MAX_PARTS)) {
        return LOPE_ERROR_ARGUMENT;
    }
    for (uint32_t i = 0; i < count; i++) {
        const char *fault = fault_of_part(scene, &parts[i]);
        if (fault) {
            return REFUSE(&scene->host, LOPE_ERROR_ARGUMENT, "parts[%lu].%s", (unsigned long)i, fault);
        }
        if (!lope_check_pose(&scene->host, "a part's pose", &parts[i].pose)) {
            return LOPE_ERROR_ARGUMENT;
        }
    }
    return LOPE_OK;
}

static body_part take_part(const lope_part_def *def, const lope_body_def *body, lope_box *bounds)
{
    const uint32_t material = def->material == LOPE_MATERIAL_OF_BODY ? body->material : def->material;
    const body_part part = {{def->shape, def->scale, material}, pose_of_unit_rotation(&def->pose)};
    const lope_box own = box_stretched(&def->shape->own.bounds, def->scale);
    *bounds = box_out_of_pose(&part.pose, &own);
    def->shape->users++;
    return part;
}

/* False if memory runs out. Release the shape either way. */
static bool list_parts(const lope_host *host, const lope_body_def *body, const lope_part_def *parts,
                       uint32_t count, scene_shape *shape)
{
    shape->kind = SCENE_SHAPE_PARTS;
    shape->as.parts.list = lope_host_allocate(host, count, sizeof(body_part));
    for (uint32_t i = 0; shape->as.parts.list && i < count; i++) {
        if (count > 1 && !lope_box_tree_reserve(&shape->as.parts.tree, host, i)) {
            return false;
        }
        lope_box bounds;
        shape->as.parts.list[shape->as.parts.count++] = take_part(&parts[i], body, &bounds);
        shape->bounds = i > 0 ? box_joined(shape->bounds, bounds) : bounds;
        if (count > 1) {
            lope_box_tree_insert(&shape->as.parts.tree, i, &bounds);
        }
    }
    return shape->as.parts.list != NULL;
}

lope_result lope_scene_add_parts(lope_scene *scene, const lope_body_def *body, const lope_part_def *parts,
                                 uint32_t count)
{
    lope_body_def def;
    lope_result result = lope_scene_read_body(scene, body, &def);
    result = result == LOPE_OK ? check_parts(scene, parts, count) : result;
    if (result != LOPE_OK) {
        return result;
    }
    scene_shape shape = {.kind = SCENE_SHAPE_COPY, .as.parts = {0}};
    if (count == 1 && is_zero(parts->pose.position) && is_unturned(parts->pose.rotation)) {
        shape.as.copy = take_part(parts, &def, &shape.bounds).copy;
    } else if (!list_parts(&scene->host, &def, parts, count, &shape)) {
        lope_shape_release(&scene->host, &shape);
        return LOPE_ERROR_OUT_OF_MEMORY;
    }
    return lope_scene_add_shape(scene, &def, &shape);
}
