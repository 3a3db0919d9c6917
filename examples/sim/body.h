/* One body of a level, as a scenario describes it. */
#ifndef SIM_BODY_H
#define SIM_BODY_H

#include "lope/collision.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct sim_mesh {
    lope_vec3 *vertices;
    uint32_t *indices; /* Three for each triangle. */
    uint32_t vertex_count, triangle_count;
} sim_mesh;

/* One placing of a mesh that a level has many times. */
typedef struct sim_copy {
    uint32_t prop;
    uint32_t first_triangle; /* Among the body's. */
    lope_pose pose;
    lope_vec3 scale;
} sim_copy;

/* As in lope_height_field_def, with the first height over `origin`. */
typedef struct sim_height_field {
    lope_vec3 origin;
    double spacing;
    float *heights;
    uint32_t forward_count, right_count;
} sim_height_field;

typedef enum sim_shape {
    SIM_SHAPE_BOX,         /* `bounds`. */
    SIM_SHAPE_CAPSULE,     /* `capsule`, which is a sphere if its ends are equal. */
    SIM_SHAPE_MESH,        /* `mesh`, which may be empty, and `copies`. */
    SIM_SHAPE_HEIGHT_FIELD /* `height_field`, and its triangles in `mesh`. */
} sim_shape;

/* The layers of what blocks, and of what only raises `entered` and `left`. */
#define SIM_LAYER_SOLID 1U
#define SIM_LAYER_TRIGGER (1U << 31)

/* Shapes are in the world's coordinates, where the body starts. Its own are those minus `pivot`. */
typedef struct sim_body {
    sim_shape shape;
    lope_box bounds;
    lope_capsule capsule;
    sim_mesh mesh;
    sim_mesh *props;
    sim_copy *copies;
    uint32_t prop_count, copy_count;
    sim_height_field height_field;

    lope_surface surface; /* The id is the body's index plus 1. LOPE_SURFACE_MOVING if it ever moves. */
    uint32_t layers;
    bool is_enabled;
    bool has_timeline;
    bool is_navigation; /* Navigation data, which blocks nothing. */

    lope_vec3 pivot, velocity;
    double turn_rate;

    uint32_t period;               /* In ticks, after which its timeline starts over; or 0. */
    const struct sim_entry *cycle; /* That timeline, which is then not among the scenario's entries. */
    uint32_t cycle_count;
} sim_body;

/* Takes a point to `origin` plus its parts along the three vectors. */
typedef struct sim_transform {
    lope_vec3 x, y, z, origin;
} sim_transform;

/* Reads an OBJ or glTF file into a body's meshes, copies and bounds. Without `keeps_copies`, all goes into
 * `mesh`. On failure it writes the cause and keeps nothing. */
lope_result sim_body_load(const char *path, const sim_transform *transform, bool keeps_copies, sim_body *body,
                          char *cause, size_t capacity);
void sim_body_release(sim_body *body);
/* These count those of the copies too, where they stand in the world. */
uint32_t sim_body_triangle_count(const sim_body *body);
void sim_body_triangle(const sim_body *body, uint32_t index, lope_vec3 corners[3]);
void sim_mesh_release(sim_mesh *mesh);
lope_box sim_mesh_bounds(const sim_mesh *mesh);

#ifdef __cplusplus
}
#endif

#endif
