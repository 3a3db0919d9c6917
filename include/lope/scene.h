/** @file
 * The built-in collision world: meshes, height fields, boxes, spheres, capsules, hulls, water and navigation
 * data, served at the geometry depth.
 *
 * Change a scene between ticks. Any number of threads may query it while none changes it. No answer depends
 * on the order in which bodies were added. A shape is given in its body's coordinates, which are the world's
 * unless the body has a pose. Every `add` copies what it is given.
 */
#ifndef LOPE_SCENE_H
#define LOPE_SCENE_H

#include "lope/collision.h"

#ifdef __cplusplus
extern "C" {
#endif

/** The most triangles in one mesh, and the most heights in one height field. */
#define LOPE_MAX_MESH_TRIANGLES 100000000

/** The most points that a hull is made from. */
#define LOPE_MAX_HULL_POINTS 1024

/** Bodies, and the trees that find them. */
typedef struct lope_scene lope_scene;

typedef struct lope_scene_def {
    uint32_t size;
    lope_host host;
    lope_space space;       /**< That of the worlds that use it. */
    uint32_t history_ticks; /**< How far back a query sees bodies as they were: 128, and from 1 to 65,536. */
} lope_scene_def;

LOPE_API lope_result lope_scene_def_init(lope_scene_def *def, size_t size);
LOPE_API lope_result lope_scene_create(const lope_scene_def *def, lope_scene **scene);
/** Destroy the worlds that use the scene first. */
LOPE_API void lope_scene_destroy(lope_scene *scene);
/** For lope_world_def and the queries of lope/collision.h. It lives as long as the scene. */
LOPE_API const lope_collision *lope_scene_collision(const lope_scene *scene);

/** @name Adding and removing bodies
 * A NULL `body` stands for the defaults. An added body is there in every tick, past ones too, and a removed
 * one in none; to have it come or go in a certain tick, use lope_scene_enable_body. An id that is taken gives
 * LOPE_ERROR_EXISTS.
 * @{ */

typedef struct lope_body_def {
    uint32_t size;
    uint32_t layers;   /**< 1. By default, characters are blocked by all but the top 8 bits. */
    uint64_t id;       /**< 0, which any number of bodies may have, but which cannot be changed or removed. */
    lope_pose pose;    /**< None. A body turns about its pose's position. */
    uint32_t material; /**< 0. */
    uint32_t flags;    /**< lope_surface_flag bits. LOPE_SURFACE_MOVING and _DYNAMIC need an id. */
    double mass;       /**< 100 kg; it counts with LOPE_SURFACE_DYNAMIC. */
    bool enabled;      /**< On. */
    /** Off: the history of poses is allocated by the changes that need it. On: now, and they never allocate.
     */
    bool reserve_history;
} lope_body_def;

/** Triangles. Those without an area are left out. */
typedef struct lope_mesh_def {
    uint32_t size;
    uint32_t vertex_count, triangle_count;
    const float *vertices;         /**< x, y and z of each vertex. Set this or `double_vertices`. */
    const double *double_vertices; /**< Likewise. These keep their precision far from the origin. */
    const uint32_t *indices;       /**< Three for each triangle. NULL takes the vertices in threes. */
    const uint32_t *materials;     /**< One for each triangle, or NULL for the body's. */
} lope_mesh_def;

/** A grid of heights along the space's up. The first lies over the body's origin. A cell is two triangles
 * that face up, and share the diagonal from its first corner. */
typedef struct lope_height_field_def {
    uint32_t size;
    uint32_t forward_count, right_count;   /**< Heights along each of the space's axes; at least 2. */
    double forward_spacing, right_spacing; /**< Between heights; above 0. */
    const float *heights;      /**< At [forward + right * forward_count]. NaN cuts out its triangles. */
    const uint32_t *materials; /**< At [forward + right * (forward_count - 1)], or NULL for the body's. */
} lope_height_field_def;

/** A box of water. Where several hold a point, the one in which it lies deepest counts. */
typedef struct lope_water_def {
    uint32_t size;
    lope_box box;
    double fluid_friction;    /**< -1; from 0 on, it replaces the character's. */
    double terminal_velocity; /**< Likewise. */
} lope_water_def;

LOPE_API lope_result lope_body_def_init(lope_body_def *def, size_t size);
LOPE_API lope_result lope_mesh_def_init(lope_mesh_def *def, size_t size);
LOPE_API lope_result lope_height_field_def_init(lope_height_field_def *def, size_t size);
LOPE_API lope_result lope_water_def_init(lope_water_def *def, size_t size);

LOPE_API lope_result lope_scene_add_box(lope_scene *scene, const lope_body_def *body, const lope_box *box);
LOPE_API lope_result lope_scene_add_sphere(lope_scene *scene, const lope_body_def *body, lope_vec3 centre,
                                           double radius);
LOPE_API lope_result lope_scene_add_capsule(lope_scene *scene, const lope_body_def *body,
                                            const lope_capsule *capsule);
LOPE_API lope_result lope_scene_add_mesh(lope_scene *scene, const lope_body_def *body,
                                         const lope_mesh_def *mesh);
LOPE_API lope_result lope_scene_add_height_field(lope_scene *scene, const lope_body_def *body,
                                                 const lope_height_field_def *field);
/** The convex solid around some points, which must not lie in one plane. */
LOPE_API lope_result lope_scene_add_hull(lope_scene *scene, const lope_body_def *body,
                                         const lope_vec3 *points, uint32_t count);
/** Water blocks nothing. It is moved, enabled and removed as any other body is. */
LOPE_API lope_result lope_scene_add_water(lope_scene *scene, const lope_body_def *body,
                                          const lope_water_def *water);
/** Ground for LOPE_MODE_NAV_WALKING. It blocks nothing, and is changed as any other body is. */
LOPE_API lope_result lope_scene_add_navigation(lope_scene *scene, const lope_body_def *body,
                                               const lope_mesh_def *mesh);
LOPE_API lope_result lope_scene_remove_body(lope_scene *scene, uint64_t id);
/** @} */

/** @name Shared shapes, and bodies of several
 * @{ */

/** A shape that is built once, for any number of the bodies of one scene. */
typedef struct lope_shape lope_shape;

/** Set one of the five. */
typedef struct lope_shape_def {
    uint32_t size;
    const lope_box *box;
    const lope_capsule *capsule;
    const lope_mesh_def *mesh;
    const lope_height_field_def *height_field;
    const lope_vec3 *hull_points;
    uint32_t hull_point_count;
} lope_shape_def;

/** Stands for the body's material in a part. */
#define LOPE_MATERIAL_OF_BODY UINT32_MAX

/** One copy of a shape in a body. */
typedef struct lope_part_def {
    uint32_t size;
    uint32_t material; /**< LOPE_MATERIAL_OF_BODY. A shape's own materials come first. */
    lope_shape *shape;
    lope_pose pose; /**< None; in the body's coordinates. */
    /** 1 on each axis, and from 1e-6 to 1e6 in size. A negative one mirrors. A capsule's are of one size. */
    lope_vec3 scale;
} lope_part_def;

LOPE_API lope_result lope_shape_def_init(lope_shape_def *def, size_t size);
LOPE_API lope_result lope_part_def_init(lope_part_def *def, size_t size, lope_shape *shape);

LOPE_API lope_result lope_scene_create_shape(lope_scene *scene, const lope_shape_def *def,
                                             lope_shape **shape);
/** Gives up the handle. The shape goes with the last body that has it, and at the latest with the scene. */
LOPE_API void lope_scene_release_shape(lope_scene *scene, lope_shape *shape);
/** Adds one body: a prop with one part, a vehicle with several, or a whole level with all its props. */
LOPE_API lope_result lope_scene_add_parts(lope_scene *scene, const lope_body_def *body,
                                          const lope_part_def *parts, uint32_t count);
/** @} */

/** @name Changing bodies
 * A change holds from its tick on, which is usually lope_world_tick_number plus 1. In a tick without a move,
 * a body stands still. A change for an earlier tick drops the body's later ones, unless it only repeats what
 * is on record. A tick older than the history gives LOPE_ERROR_STATE, and an unknown id LOPE_ERROR_NOT_FOUND.
 * A moving or dynamic body allocates once, when it first changes.
 * @{ */

/** Moves a body, over a tick of `seconds`, from where it stood in the tick before. That gives its velocities,
 * which are zero if `seconds` is. LOPE_ERROR_STATE without LOPE_SURFACE_MOVING or LOPE_SURFACE_DYNAMIC. */
LOPE_API lope_result lope_scene_move_body(lope_scene *scene, uint64_t id, uint64_t tick, double seconds,
                                          const lope_pose *pose);
/** Puts any body elsewhere, without its riders. */
LOPE_API lope_result lope_scene_teleport_body(lope_scene *scene, uint64_t id, uint64_t tick,
                                              const lope_pose *pose);
/** A disabled body meets no query, and can still be moved. */
LOPE_API lope_result lope_scene_enable_body(lope_scene *scene, uint64_t id, uint64_t tick, bool enabled);
/** Drops every change for a tick after this one, for a rollback whose future may differ. */
LOPE_API lope_result lope_scene_rewind(lope_scene *scene, uint64_t tick);
/** Writes the pose and the history of every body that has changed or may, but no shapes. `size` gets the
 * length, also with LOPE_ERROR_FULL; with NULL `bytes`, that is all it does. */
LOPE_API lope_result lope_scene_save(const lope_scene *scene, uint8_t *bytes, size_t capacity, size_t *size);
/** Puts the bodies of the same level back as they were saved, however long ago. Those that the save lacks are
 * as they were added. LOPE_ERROR_NOT_FOUND if the scene lacks one of the save's. */
LOPE_API lope_result lope_scene_restore(lope_scene *scene, const uint8_t *bytes, size_t size);
/** Describes any body, enabled or not, as of a tick. False, without a message, if none has the id. */
LOPE_API bool lope_scene_body_state(const lope_scene *scene, uint64_t id, uint64_t tick,
                                    lope_body_state *state);
/** @} */

#ifdef __cplusplus
}
#endif

#endif
