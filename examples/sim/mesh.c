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
