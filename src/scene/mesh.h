/* A mesh, as tiles of float triangles that each have a tree. */
#ifndef LOPE_SCENE_MESH_H
#define LOPE_SCENE_MESH_H

#include "lope/scene.h"
#include "scene/box_tree.h"
#include "scene/packed_tree.h"
#include "scene/triangles.h"

typedef struct mesh_tile {
    lope_vec3 origin;
    lope_vec3 middle, scale; /* The tree's coordinates are the body's, less the one and times the other. */
    packed_tree tree;
    float_triangle *triangles;
    uint32_t *materials; /* Or NULL. */
    uint32_t count;
} mesh_tile;

typedef struct scene_mesh {
    mesh_tile *tiles;
    uint32_t tile_count, tile_capacity;
    box_tree tile_tree; /* Empty unless there are several. */
} scene_mesh;

/* Checks the definition, and gives the box around the mesh too. */
lope_result lope_mesh_create(const lope_host *host, const lope_space *space, const lope_mesh_def *def,
                             scene_mesh **mesh, lope_box *bounds);
void lope_mesh_destroy(scene_mesh *mesh, const lope_host *host);
/* Hands on the triangles near a box, and leaves the sink empty. */
void lope_mesh_search(const scene_mesh *mesh, const lope_box *box, triangle_sink *sink);

/* This keeps the order of numbers, so boxes that touch still do in the tree's coordinates. */
static inline int16_t packed_coordinate(double value, double middle, double scale)
{
    return (int16_t)clamped((value - middle) * scale, -PACKED_RANGE, PACKED_RANGE);
}

/* `low` gives the first three numbers, and `high` the others negated. */
static inline void pack_corners(const mesh_tile *tile, lope_vec3 low, lope_vec3 high, int16_t *packed)
{
    packed[0] = packed_coordinate(low.x, tile->middle.x, tile->scale.x);
    packed[1] = packed_coordinate(low.y, tile->middle.y, tile->scale.y);
    packed[2] = packed_coordinate(low.z, tile->middle.z, tile->scale.z);
    packed[3] = (int16_t)-packed_coordinate(high.x, tile->middle.x, tile->scale.x);
    packed[4] = (int16_t)-packed_coordinate(high.y, tile->middle.y, tile->scale.y);
    packed[5] = (int16_t)-packed_coordinate(high.z, tile->middle.z, tile->scale.z);
}

#endif
