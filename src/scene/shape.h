/* What a body is made of. */
#ifndef LOPE_SCENE_SHAPE_H
#define LOPE_SCENE_SHAPE_H

#include "scene/box_tree.h"
#include "scene/height_field.h"
#include "scene/hull.h"
#include "scene/mesh.h"

typedef enum scene_shape_kind {
    SCENE_SHAPE_NONE, /* A vacant slot's. */
    SCENE_SHAPE_BOX,
    SCENE_SHAPE_CAPSULE,
    SCENE_SHAPE_MESH,
    SCENE_SHAPE_HEIGHT_FIELD,
    SCENE_SHAPE_HULL,
    SCENE_SHAPE_COPY, /* One part that has no pose of its own, which needs no list. */
    SCENE_SHAPE_PARTS
} scene_shape_kind;

/* Which queries a body answers. */
typedef enum body_role {
    BODY_ROLE_SOLID,
    BODY_ROLE_WATER,
    BODY_ROLE_NAVIGATION,
    BODY_ROLE_COUNT
} body_role;

typedef struct shape_copy {
    lope_shape *shape;
    lope_vec3 scale;
    uint32_t material;
} shape_copy;

typedef struct body_part {
    shape_copy copy;
    lope_pose pose;
} body_part;

/* In its body's coordinates. */
typedef struct scene_shape {
    scene_shape_kind kind;
    body_role role;
    lope_box bounds; /* A box is its bounds. */
    union {
        lope_capsule capsule;
        scene_mesh *mesh;
        height_field *field;
        scene_hull *hull;
        shape_copy copy;
        struct {
            body_part *list;
            uint32_t count;
            box_tree tree; /* Empty if there is one part. */
        } parts;
        struct {
            double fluid_friction, terminal_velocity;
        } water;
        uint32_t next_vacant;
    } as;
} scene_shape;

struct lope_shape {
    scene_shape own; /* Neither a copy nor parts. */
    const lope_scene *scene;
    uint64_t users;           /* Its parts, and the handle. */
    lope_shape *next, **link; /* In the scene's list. */
};

/* Frees what a shape owns, and gives up what it shares. */
void lope_shape_release(const lope_host *host, scene_shape *shape);
void lope_shape_drop_user(const lope_host *host, lope_shape *shape);
/* Hands over what lies near a box in the world. */
void lope_shape_gather(const scene_shape *shape, const lope_surface *surface, const lope_pose *pose,
                       const lope_box *box, lope_gatherer *gatherer);

static inline lope_vec3 stretched(lope_vec3 v, lope_vec3 scale)
{
    return vec3(v.x * scale.x, v.y * scale.y, v.z * scale.z);
}

static inline lope_box box_stretched(const lope_box *box, lope_vec3 scale)
{
    const lope_vec3 a = stretched(box->min, scale);
    const lope_vec3 b = stretched(box->max, scale);
    return (lope_box){lesser_parts(a, b), greater_parts(a, b)};
}

#endif
