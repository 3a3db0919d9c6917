/* Convex shapes, their distances by plain geometry in doubles, and a host that hands a list of them over. */
#ifndef LOPE_TESTS_SHAPES_H
#define LOPE_TESTS_SHAPES_H

#include "lope/collision.h"
#include "support/vectors.h"

typedef enum shape_kind {
    SHAPE_TRIANGLE,
    SHAPE_BOX,
    SHAPE_CAPSULE
} shape_kind;

typedef struct test_shape {
    shape_kind kind;
    lope_surface surface;
    lope_pose pose;       /* Of a triangle or a box. */
    float corners[9];     /* Of a triangle. */
    lope_vec3 half_size;  /* Of a box. */
    lope_capsule capsule; /* In the world. */
} test_shape;

typedef struct shape_list {
    test_shape *shapes;
    uint32_t count;
} shape_list;

test_shape triangle_shape(lope_vec3 a, lope_vec3 b, lope_vec3 c);
test_shape box_shape(lope_vec3 centre, lope_quat rotation, lope_vec3 half_size);
test_shape capsule_shape(lope_vec3 a, lope_vec3 b, double radius);
/* The shape after a move of the whole world. */
test_shape shape_moved(const test_shape *shape, const lope_pose *pose);
lope_vec3 shape_corner(const test_shape *triangle, uint32_t index);
lope_capsule capsule_moved(const lope_capsule *capsule, lope_vec3 move);

/* The gap between a capsule and a shape. It is negative for an overlap, and exact unless the capsule's axis
 * meets a triangle or a box: then it is minus the radius. */
double shape_gap(const test_shape *shape, const lope_capsule *capsule);
/* The least gap on the way of a move. */
double shape_least_gap(const test_shape *shape, const lope_capsule *capsule, lope_vec3 move);
/* The least gap to any of the shapes. */
double list_gap(const shape_list *list, const lope_capsule *capsule);

/* A host at the geometry depth, which hands over the whole list whatever it is asked. It keeps `list`. */
lope_collision list_collision(shape_list *list);

#endif
