/* What a world knows by number: materials, curves and a host's kinds of source. */
#include "core/array.h"
#include "movement/state/lookup.h"

#define MAX_MATERIAL 65535
#define MAX_MATERIAL_SCALE 1e6

lope_result lope_material_init(lope_material *material, size_t size)
{
    const lope_material defaults = {
        .friction_scale = 1, .acceleration_scale = 1, .speed_scale = 1, .walkable_angle = -1};
    return lope_sized_write(material, size, &defaults, sizeof defaults);
}

static bool read_material(const lope_world *world, const lope_material *theirs, material_effect *effect)
{
    const lope_host *host = &world->host;
    lope_material m;
    lope_material_init(&m, sizeof m);
    if (lope_sized_read(host, "material", theirs, &m, sizeof m) != LOPE_OK ||
        !lope_check_range(host, "material.friction_scale", m.friction_scale, 0, MAX_MATERIAL_SCALE) ||
        !lope_check_range(host, "material.acceleration_scale", m.acceleration_scale, 0, MAX_MATERIAL_SCALE) ||
        !lope_check_range(host, "material.speed_scale", m.speed_scale, 0, MAX_MATERIAL_SCALE) ||
        !lope_check_range(host, "material.walkable_angle", m.walkable_angle, -1, 90) ||
        !lope_check_vector(host, "material.surface_velocity", m.surface_velocity)) {
        return false;
    }
    *effect = (material_effect){m.friction_scale, m.acceleration_scale, m.speed_scale,
                                m.walkable_angle < 0 ? 0 : lope_walkable_normal_z(m.walkable_angle),
                                limited(m.surface_velocity, MAX_SPEED * world->centimetre)};
    return true;
}

lope_result lope_world_set_material(lope_world *world, uint32_t number, const lope_material *material)
{
    const lope_result result = lope_refuse_in_tick(world, NULL, "setting a material");
    if (result != LOPE_OK) {
        return result;
    }
    material_effect effect;
    if (!lope_check_range(&world->host, "number", number, 0, MAX_MATERIAL) ||
        !read_material(world, material, &effect)) {
        return LOPE_ERROR_ARGUMENT;
    }
    material_effect *materials = array_reserve(&world->host, world->materials, sizeof *materials,
                                               &world->material_capacity, number + 1);
    if (!materials) {
        return LOPE_ERROR_OUT_OF_MEMORY;
    }
    world->materials = materials;
    while (world->material_count <= number) {
        materials[world->material_count++] = (material_effect){1, 1, 1, 0, {0, 0, 0}};
    }
    materials[number] = effect;
    for (uint32_t i = 0; i < world->character_count; i++) {
        wake(world->characters[i]);
    }
    return LOPE_OK;
}

static lope_result check_registry_id(const lope_world *world, uint16_t id, const char *what)
{
    const lope_result result = lope_refuse_in_tick(world, NULL, what);
    if (result != LOPE_OK) {
        return result;
    }
    return lope_check_range(&world->host, "id", id, 1, REGISTRY_SIZE - 1) ? LOPE_OK : LOPE_ERROR_ARGUMENT;
}

lope_result lope_world_set_curve(lope_world *world, uint16_t id, const lope_curve *curve)
{
    const lope_result result = check_registry_id(world, id, "setting a curve");
    if (result != LOPE_OK) {
        return result;
    }
    if (!lope_check_curve(&world->host, "curve", curve) ||
        !lope_check_range(&world->host, "curve.count", curve->count, 1, UINT32_MAX)) {
        return LOPE_ERROR_ARGUMENT;
    }
    lope_curve_key *keys = lope_host_allocate(&world->host, curve->count, sizeof *keys);
    if (!keys) {
        return LOPE_ERROR_OUT_OF_MEMORY;
    }
    memcpy(keys, curve->keys, curve->count * sizeof *keys);
    lope_host_release(&world->host, world->curves[id].keys);
    world->curves[id] = (world_curve){keys, curve->count};
    return LOPE_OK;
}

lope_result lope_world_set_source_function(lope_world *world, uint16_t id, lope_source_function *function,
                                           void *user)
{
    const lope_result result = check_registry_id(world, id, "setting a source function");
    if (result != LOPE_OK) {
        return result;
    }
    if (!function) {
        return REFUSE_NULL(&world->host, "function");
    }
    world->source_functions[id] = (source_function){function, user};
    return LOPE_OK;
}
