#include "arena.h"

#include <inttypes.h>
#include <stdio.h>

#define TURNTABLE 1
#define TURNTABLE_RATE 30.0

static bool build_level(lope_scene *scene)
{
    const lope_box boxes[] = {
        {{-1600, -1600, -50}, {1600, 1600, 0}}, {{-1600, -1600, 0}, {-1500, 1600, 900}},
        {{1500, -1600, 0}, {1600, 1600, 900}},  {{-1600, -1600, 0}, {1600, -1500, 900}},
        {{-1600, 1500, 0}, {1600, 1600, 900}},  {{800, -600, 0}, {1500, 600, 30}},
        {{900, -600, 30}, {1500, 600, 60}},
    };
    for (size_t i = 0; i < sizeof boxes / sizeof boxes[0]; i++) {
        if (lope_scene_add_box(scene, NULL, &boxes[i]) != LOPE_OK) {
            return false;
        }
    }
    lope_body_def body;
    lope_body_def_init(&body, sizeof body);
    body.id = TURNTABLE;
    body.flags = LOPE_SURFACE_MOVING;
    const lope_box turntable = {{-400, -400, 0}, {400, 400, 20}};
    return lope_scene_add_box(scene, &body, &turntable) == LOPE_OK;
}

bool arena_open(arena *a)
{
    if (lope_scene_create(NULL, &a->scene) != LOPE_OK || !build_level(a->scene)) {
        return false;
    }
    lope_world_def world;
    lope_world_def_init(&world, sizeof world);
    world.collision = lope_scene_collision(a->scene);
    world.characters_collide = true;
    lope_clock_def clock;
    lope_clock_def_init(&clock, sizeof clock);
    clock.tick_seconds = TICK_SECONDS;
    lope_net_def_init(&a->net, sizeof a->net, &world.space);
    a->net.tick_seconds = TICK_SECONDS;
    return lope_world_create(&world, &a->world) == LOPE_OK && lope_clock_create(&clock, &a->clock) == LOPE_OK;
}

void arena_close(arena *a)
{
    lope_clock_destroy(a->clock);
    lope_world_destroy(a->world);
    lope_scene_destroy(a->scene);
}

lope_character *arena_add_character(const arena *a, uint64_t id)
{
    lope_character_def def;
    lope_character_def_init(&def, sizeof def);
    def.id = id;
    def.position = (lope_vec3){-800 - 100.0 * (double)(id >> 4 & 3), 100.0 * (double)(id % 16) - 800, 0};
    lope_character *character = NULL;
    lope_character_create(a->world, &def, &character);
    return character;
}

/* A function of the tick alone, so every peer has the same bits without a packet. */
static lope_pose turntable_pose(const arena *a, uint64_t tick)
{
    const uint64_t turned = tick < a->last_tick_of_play ? tick : a->last_tick_of_play;
    const double yaw = TURNTABLE_RATE * TICK_SECONDS * (double)turned;
    return (lope_pose){.rotation = lope_space_rotation(lope_world_space(a->world), yaw)};
}

void arena_tick(arena *a)
{
    const uint64_t tick = lope_world_tick_number(a->world) + 1;
    if (tick != a->turntable_tick + 1) {
        /* A role has wound the world to the server's tick. */
        const lope_pose before = turntable_pose(a, tick - 1);
        lope_scene_teleport_body(a->scene, TURNTABLE, tick - 1, &before);
    }
    const lope_pose pose = turntable_pose(a, tick);
    lope_scene_move_body(a->scene, TURNTABLE, tick, TICK_SECONDS, &pose);
    a->turntable_tick = tick;
    lope_world_tick(a->world, TICK_SECONDS);
}

void print_character(const lope_character *character)
{
    const lope_vec3 feet = lope_character_position(character);
    printf("character %" PRIu64 " at %.17g %.17g %.17g\n", lope_character_id(character), feet.x, feet.y,
           feet.z);
}
