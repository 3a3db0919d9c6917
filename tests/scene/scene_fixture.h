/* A watched scene, and short ways to fill and ask it. */
#ifndef LOPE_TESTS_SCENE_FIXTURE_H
#define LOPE_TESTS_SCENE_FIXTURE_H

#include "lope/scene.h"
#include "support/test.h"

#define SCENE_TEST(name) cmocka_unit_test_setup_teardown(name, open_scene, close_scene)
/* What `height_at` gives where there is no ground. */
#define NO_GROUND (-1e9)

typedef struct scene_fixture {
    test_host watcher;
    lope_scene *scene;
    const lope_collision *collision;
    lope_query query; /* Tick 0 and every layer, at first. */
    lope_hit hit;     /* The last ray's. */
} scene_fixture;

int open_scene(void **state);
/* Fails if anything leaked. */
int close_scene(void **state);
/* Starts over with an empty scene in another space. */
void reopen_scene(scene_fixture *f, lope_space space);

lope_pose pose_at(double x, double y, double z, double yaw);
lope_body_def body_with(uint64_t id, uint32_t flags);
lope_box cube_at(lope_vec3 centre, double half);
lope_mesh_def mesh_of(const double *vertices, uint32_t triangle_count);

bool cast_ray(scene_fixture *f, lope_vec3 from, lope_vec3 move);
/* The first ground from z = 1000 down to -1000. */
double height_at(scene_fixture *f, double x, double y);

/* Rolling hills of `side` by `side` vertices, a metre apart. */
typedef struct hills {
    lope_mesh_def mesh;
    lope_height_field_def field;
    float *vertices, *heights;
    uint32_t *indices;
} hills;

double hill_height(double x, double y);
hills make_hills(uint32_t side);
void release_hills(const hills *made);

#endif
