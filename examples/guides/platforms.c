/* The code of docs/platforms.md. */
#include "yard.h"

#include <stdio.h>

enum {
    PLATFORM = 1,
    BELT = 2
};

static void add_platform(lope_scene *scene)
{
    lope_body_def body;
    lope_body_def_init(&body, sizeof body);
    body.id = PLATFORM;
    body.flags = LOPE_SURFACE_MOVING;
    lope_scene_add_box(scene, &body, &(lope_box){{-200, -200, 10}, {200, 200, 30}});
}

static void run_tick(lope_scene *scene, lope_world *world)
{
    const uint64_t tick = lope_world_tick_number(world) + 1;
    const double time = (double)tick * TICK_SECONDS;
    const lope_pose pose = {{300 * lope_sine(45 * time), 0, 0},
                            lope_space_rotation(lope_world_space(world), 30 * time)};
    lope_scene_move_body(scene, PLATFORM, tick, TICK_SECONDS, &pose);
    lope_world_tick(world, TICK_SECONDS);
}

static void react(const lope_character *hero)
{
    uint32_t count = 0;
    const lope_event *events = lope_character_events(hero, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (events[i].type == LOPE_EVENT_CRUSHED) {
            printf("crushed by body %llu\n", (unsigned long long)events[i].surface.body);
        }
    }
}

static void add_belt(lope_scene *scene, lope_world *world)
{
    lope_material belt;
    lope_material_init(&belt, sizeof belt);
    belt.surface_velocity = (lope_vec3){0, 150, 0};
    lope_world_set_material(world, BELT, &belt);

    lope_body_def body;
    lope_body_def_init(&body, sizeof body);
    body.material = BELT;
    lope_scene_add_box(scene, &body, &(lope_box){{900, -500, 0}, {1100, 500, 30}});
}

static void add_stairs(lope_scene *scene)
{
    lope_shape_def cube;
    lope_shape_def_init(&cube, sizeof cube);
    cube.box = &(lope_box){{-50, -50, 0}, {50, 50, 100}};
    lope_shape *shape = NULL;
    lope_scene_create_shape(scene, &cube, &shape);

    lope_part_def parts[3];
    for (int i = 0; i < 3; i++) {
        lope_part_def_init(&parts[i], sizeof parts[i], shape);
        parts[i].pose.position = (lope_vec3){100.0 * i, 2000, 0};
        parts[i].scale.z = 0.2 * (i + 1);
    }
    lope_scene_add_parts(scene, NULL, parts, 3);
    lope_scene_release_shape(scene, shape);
}

int main(void)
{
    const yard y = yard_open();
    add_platform(y.scene);
    add_belt(y.scene, y.world);
    add_stairs(y.scene);

    lope_character_teleport(y.hero, (lope_vec3){0, 0, 32});
    yard_run(&y, 1);
    for (int tick = 0; tick < 119; tick++) {
        run_tick(y.scene, y.world);
        react(y.hero);
    }
    yard_expect("the rider's x", lope_character_position(y.hero).x, 300);
    yard_expect("the rider's yaw", lope_character_yaw(y.hero), 60);

    lope_character_teleport(y.hero, (lope_vec3){1000, 0, 32});
    yard_run(&y, 1);
    yard_run(&y, 60);
    yard_expect("a second on the belt", lope_character_position(y.hero).y, 150);
    return yard_close(&y);
}
