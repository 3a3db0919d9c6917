/* The scenario's level: hills, stairs, a ramp, clutter, a pool, and bodies that move. */
#include "scenario.h"

#define HILL_SIDE 25
#define HILL_SPACING 100
#define YARD_EDGE 1200

enum yard_body {
    TURNTABLE = 1,
    LIFT,
    PISTON,
    CRATE
};

static lope_body_def body_def(uint64_t id, uint32_t flags)
{
    lope_body_def body;
    must(lope_body_def_init(&body, sizeof body));
    body.id = id;
    body.flags = flags;
    return body;
}

static void add_hills(lope_scene *scene)
{
    float heights[HILL_SIDE * HILL_SIDE];
    for (int i = 0; i < HILL_SIDE * HILL_SIDE; i++) {
        const int row = i / HILL_SIDE;
        heights[i] = (float)(30 * lope_sine(i % HILL_SIDE * 47) * lope_cosine(row * 31));
    }
    lope_height_field_def field;
    must(lope_height_field_def_init(&field, sizeof field));
    field.forward_count = field.right_count = HILL_SIDE;
    field.forward_spacing = field.right_spacing = HILL_SPACING;
    field.heights = heights;
    lope_body_def body = body_def(0, 0);
    body.pose.position = (lope_vec3){-YARD_EDGE, -YARD_EDGE, 0};
    must(lope_scene_add_height_field(scene, &body, &field));
}

static void add_buildings(lope_scene *scene)
{
    const lope_box boxes[] = {
        {{-1300, -1300, -99}, {-1100, 1300, 2000}}, {{1100, -1300, -99}, {1300, 1300, 2000}},
        {{-1300, -1300, -99}, {1300, -1100, 2000}}, {{-1300, 1100, -99}, {1300, 1300, 2000}},
        {{-1300, -1300, 900}, {1300, 1300, 1000}},  {{-700, 300, -99}, {-400, 700, 110}},
        {{-300, 700, 150}, {100, 1100, 180}}};
    for (size_t i = 0; i < sizeof boxes / sizeof boxes[0]; i++) {
        must(lope_scene_add_box(scene, NULL, &boxes[i]));
    }
    for (int step = 0; step < 8; step++) {
        const lope_box box = {{500 + 40 * step, -200, -99}, {1100, 300, 30 + 22 * step}};
        must(lope_scene_add_box(scene, NULL, &box));
    }
    const lope_capsule log = {{-200, -700, 10}, {300, -500, 60}, 35};
    must(lope_scene_add_capsule(scene, NULL, &log));
    must(lope_scene_add_sphere(scene, NULL, (lope_vec3){-600, -100, -40}, 130));
}

static void add_meshes(lope_scene *scene)
{
    const float ramps[] = {300, 400, -20, 800, 400, 200, 800, 900, 200, 300, 400, -20, 800, 900,
                           200, 300, 900, -20, 800, 400, 200, 900, 650, -20, 800, 900, 200};
    const float walkway[] = {-1100, -1100, 40, 1100, -1100, 40, 1100,  1100, 90,
                             -1100, -1100, 40, 1100, 1100,  90, -1100, 1100, 60};
    lope_mesh_def mesh;
    must(lope_mesh_def_init(&mesh, sizeof mesh));
    mesh.vertices = ramps;
    mesh.vertex_count = 9;
    mesh.triangle_count = 3;
    lope_body_def icy = body_def(0, 0);
    icy.material = ICE;
    must(lope_scene_add_mesh(scene, &icy, &mesh));
    mesh.vertices = walkway;
    mesh.vertex_count = 6;
    mesh.triangle_count = 2;
    must(lope_scene_add_navigation(scene, NULL, &mesh));
}

static void add_movers(lope_scene *scene)
{
    const lope_box boxes[] = {{{-250, -250, -20}, {250, 250, 40}},
                              {{-900, 700, -20}, {-500, 1100, 0}},
                              {{500, -900, -50}, {800, -800, 250}},
                              {{-350, -450, -50}, {-270, -370, 100}}};
    for (uint64_t id = TURNTABLE; id <= CRATE; id++) {
        const lope_body_def body = body_def(id, id == CRATE ? LOPE_SURFACE_DYNAMIC : LOPE_SURFACE_MOVING);
        must(lope_scene_add_box(scene, &body, &boxes[id - TURNTABLE]));
    }
}

lope_scene *yard_create(void)
{
    lope_scene *scene;
    must(lope_scene_create(NULL, &scene));
    add_hills(scene);
    add_buildings(scene);
    add_meshes(scene);
    add_movers(scene);
    lope_water_def pool;
    must(lope_water_def_init(&pool, sizeof pool));
    pool.box = (lope_box){{-1100, -1100, -99}, {-500, -500, 260}};
    must(lope_scene_add_water(scene, NULL, &pool));
    return scene;
}

void yard_move(lope_scene *scene, uint64_t tick)
{
    const lope_space space = lope_space_unreal();
    const double swing = lope_sine((double)tick);
    const lope_pose poses[] = {{{60 * swing, 0, 0}, lope_space_rotation(&space, 0.75 * (double)tick)},
                               {{0, 0, 300 * swing * swing}, {0, 0, 0, 1}},
                               {{0, 190 * swing, 0}, {0, 0, 0, 1}}};
    for (uint64_t id = TURNTABLE; id <= PISTON; id++) {
        must(lope_scene_move_body(scene, id, tick, SCENARIO_TICK, &poses[id - TURNTABLE]));
    }
}
