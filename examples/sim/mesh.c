#include "body.h"
#include "vectors.h"

#include <stdlib.h>

void sim_mesh_release(sim_mesh *mesh)
{
    free(mesh->vertices);
    free(mesh->indices);
    *mesh = (sim_mesh){0};
}

lope_box sim_mesh_bounds(const sim_mesh *mesh)
{
    lope_box bounds = {0};
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        const lope_vec3 vertex = mesh->vertices[i];
        bounds = i ? sim_box_with(bounds, vertex) : (lope_box){vertex, vertex};
    }
    return bounds;
}

void sim_body_release(sim_body *body)
{
    sim_mesh_release(&body->mesh);
    for (uint32_t i = 0; i < body->prop_count; i++) {
        sim_mesh_release(&body->props[i]);
    }
    free(body->props);
    free(body->copies);
    body->props = NULL;
    body->copies = NULL;
    body->prop_count = body->copy_count = 0;
}

uint32_t sim_body_triangle_count(const sim_body *body)
{
    const sim_copy *last = body->copy_count > 0 ? &body->copies[body->copy_count - 1] : NULL;
    return last ? last->first_triangle + body->props[last->prop].triangle_count : body->mesh.triangle_count;
}

static const sim_copy *copy_with_triangle(const sim_body *body, uint32_t index)
{
    uint32_t low = 0;
    for (uint32_t high = body->copy_count; high - low > 1;) {
        const uint32_t middle = (low + high) / 2;
        *(body->copies[middle].first_triangle <= index ? &low : &high) = middle;
    }
    return &body->copies[low];
}

static lope_vec3 placed_by(const sim_copy *copy, lope_vec3 v)
{
    const lope_quat q = copy->pose.rotation;
    const lope_vec3 axis = {q.x, q.y, q.z};
    const lope_vec3 scaled = {v.x * copy->scale.x, v.y * copy->scale.y, v.z * copy->scale.z};
    const lope_vec3 turned =
        sim_along(scaled, sim_cross(axis, sim_along(sim_cross(axis, scaled), scaled, q.w)), 2);
    return sim_along(copy->pose.position, turned, 1);
}

void sim_body_triangle(const sim_body *body, uint32_t index, lope_vec3 corners[3])
{
    const sim_copy *copy = index < body->mesh.triangle_count ? NULL : copy_with_triangle(body, index);
    const sim_mesh *mesh = copy ? &body->props[copy->prop] : &body->mesh;
    const uint32_t *indices = &mesh->indices[3 * (size_t)(copy ? index - copy->first_triangle : index)];
    const bool is_mirrored = copy && copy->scale.x * copy->scale.y * copy->scale.z < 0;
    for (size_t i = 0; i < 3; i++) {
        const lope_vec3 vertex = mesh->vertices[indices[is_mirrored ? 2 - i : i]];
        corners[i] = copy ? placed_by(copy, vertex) : vertex;
    }
}
