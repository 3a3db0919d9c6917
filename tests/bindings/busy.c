/* A busy scene, which each language plays too. It prints the state's hash, and the nanoseconds of a
 * character's tick with its input and its results. */
#include "lope/locomotion.h"
#include "lope/scene.h"
#include "lope/traversal.h"

#include <inttypes.h>
#include <stdio.h>
#include <time.h>

enum {
    COUNT = 1000,
    TICKS = 300,
    TICKS_PER_TURN = 30
};

static lope_scene *make_scene(void)
{
    lope_scene *scene = NULL;
    lope_scene_create(NULL, &scene);
    lope_scene_add_box(scene, NULL, &(lope_box){{-9000, -9000, -50}, {19000, 19000, 0}});
    for (int i = 0; i < 8; i++) {
        lope_scene_add_box(scene, NULL, &(lope_box){{1000 + 100 * i, 0, 0}, {2000, 9000, 30 + 30 * i}});
    }
    const double corners[] = {3000, 0, 0, 4000, 0, 250, 4000, 9000, 250};
    lope_mesh_def mesh;
    lope_mesh_def_init(&mesh, sizeof mesh);
    mesh.double_vertices = corners;
    mesh.vertex_count = 3;
    mesh.triangle_count = 1;
    lope_scene_add_mesh(scene, NULL, &mesh);
    lope_water_def pool;
    lope_water_def_init(&pool, sizeof pool);
    pool.box = (lope_box){{5000, 0, 0}, {6000, 9000, 200}};
    lope_scene_add_water(scene, NULL, &pool);
    lope_body_def deck;
    lope_body_def_init(&deck, sizeof deck);
    deck.id = 1;
    deck.flags = LOPE_SURFACE_MOVING;
    lope_scene_add_box(scene, &deck, &(lope_box){{7000, 0, 0}, {8000, 4000, 40}});
    return scene;
}

static void add_characters(lope_world *world)
{
    lope_traversal_def moves;
    lope_traversal_def_init(&moves, sizeof moves, lope_world_space(world));
    moves.hangs = moves.wall_runs = true;
    for (int i = 0; i < COUNT; i++) {
        const int row = i / 32;
        lope_character_def def;
        lope_character_def_init(&def, sizeof def);
        def.position = (lope_vec3){i % 32 * 280, row * 280, 260};
        lope_character *character = NULL;
        lope_locomotion *locomotion;
        lope_traversal *traversal;
        lope_character_create(world, &def, &character);
        if (i % 10 == 0) {
            lope_locomotion_create(character, NULL, &locomotion);
        } else if (i % 10 == 1) {
            lope_traversal_create(character, &moves, &traversal);
        }
    }
}

int main(void)
{
    static lope_vec3 inputs[COUNT];
    static lope_vec3 positions[COUNT];
    static uint8_t buttons[COUNT];
    lope_scene *scene = make_scene();
    lope_world_def def;
    lope_world_def_init(&def, sizeof def);
    def.collision = lope_scene_collision(scene);
    def.characters_collide = true;
    lope_world *world = NULL;
    lope_world_create(&def, &world);
    add_characters(world);
    double seconds = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        const int turn = tick / TICKS_PER_TURN;
        for (int i = 0; i < COUNT && tick % TICKS_PER_TURN == 0; i++) {
            inputs[i] = (lope_vec3){(i * 7 + turn * 3) % 5 - 2, (i * 3 + turn * 5) % 7 - 3, 0};
            buttons[i] = (i + turn) % 4 == 0 ? LOPE_COMMAND_JUMP_HELD : 0;
        }
        const clock_t start = clock();
        lope_scene_move_body(scene, 1, (uint64_t)tick + 1, 1.0 / 60,
                             &(lope_pose){{0, 3 * tick, 0}, {0, 0, 0, 1}});
        lope_world_hold_inputs(world, inputs, buttons, COUNT);
        lope_world_tick(world, 1.0 / 60);
        lope_world_read_characters(world, positions, NULL, NULL, NULL, COUNT);
        seconds += (double)(clock() - start) / CLOCKS_PER_SEC;
    }
    printf("%016" PRIx64 " %.0f %.0f\n", lope_world_hash(world), positions[COUNT - 1].x,
           seconds * 1e9 / COUNT / TICKS);
    lope_world_destroy(world);
    lope_scene_destroy(scene);
    return 0;
}
