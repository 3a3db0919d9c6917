/* What the layer adds to a tick. Two crowds run on a floor at the same speed, one with the layer and one
 * without, in alternating rounds. Each figure is the least of its rounds. */
#include "lope/locomotion.h"
#include "lope/scene.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define CROWD 200
#define ROUNDS 600

typedef struct crowd {
    lope_world *world;
    lope_locomotion *layers[CROWD];
} crowd;

static void check(lope_result result)
{
    if (result != LOPE_OK) {
        exit(EXIT_FAILURE);
    }
}

static double nanoseconds(void)
{
    struct timespec now;
    (void)timespec_get(&now, TIME_UTC);
    return (double)(now.tv_sec % 100000) * 1e9 + (double)now.tv_nsec;
}

static void gather_crowd(crowd *group, const lope_scene *scene, bool has_layer)
{
    lope_world_def world;
    lope_settings settings;
    lope_character_def def;
    check(lope_world_def_init(&world, sizeof world));
    world.collision = lope_scene_collision(scene);
    check(lope_world_create(&world, &group->world));
    check(lope_settings_init(&settings, sizeof settings, &world.space, LOPE_PRESET_DEFAULT));
    settings.max_walk_speed = 375;
    check(lope_character_def_init(&def, sizeof def));
    def.settings = &settings;
    for (int i = 0; i < CROWD; i++) {
        lope_character *character;
        check(lope_character_create(group->world, &def, &character));
        if (has_layer) {
            check(lope_locomotion_create(character, NULL, &group->layers[i]));
        }
    }
}

/* Everyone runs in a circle, so that the input and the facing change in every tick. */
static double time_tick(const crowd *group, int round)
{
    for (uint32_t i = 0; i < CROWD; i++) {
        const lope_vec3 input = lope_space_direction(lope_world_space(group->world), round + 7.0 * i, 0);
        check(lope_pawn_hold_input(lope_character_pawn(lope_world_character_at(group->world, i)), input));
    }
    const double start = nanoseconds();
    check(lope_world_tick(group->world, 1.0 / 60));
    return (nanoseconds() - start) / CROWD;
}

static double time_frame(const crowd *group, lope_result (*call)(lope_locomotion *, const lope_frame *))
{
    static lope_frame frames[CROWD];
    for (uint32_t i = 0; i < CROWD; i++) {
        check(lope_frame_init(&frames[i], sizeof *frames));
        frames[i].seconds = 1.0 / 60;
        frames[i].position = lope_character_position(lope_world_character_at(group->world, i));
        frames[i].feet[0].enable_foot_ik = frames[i].feet[1].enable_foot_ik = 1;
    }
    const double start = nanoseconds();
    for (int i = 0; i < CROWD; i++) {
        check(call(group->layers[i], &frames[i]));
    }
    return (nanoseconds() - start) / CROWD;
}

int main(void)
{
    static crowd plain;
    static crowd layered;
    lope_scene *scene;
    check(lope_scene_create(NULL, &scene));
    check(lope_scene_add_box(scene, NULL, &(lope_box){{-2000, -2000, -100}, {2000, 2000, 0}}));
    gather_crowd(&plain, scene, false);
    gather_crowd(&layered, scene, true);

    double least[] = {INFINITY, INFINITY, INFINITY, INFINITY};
    for (int round = 0; round < ROUNDS; round++) {
        least[0] = fmin(least[0], time_tick(&plain, round));
        least[1] = fmin(least[1], time_tick(&layered, round));
        least[2] = fmin(least[2], time_frame(&layered, lope_locomotion_update));
        least[3] = fmin(least[3], time_frame(&layered, lope_locomotion_place_feet));
    }
    printf("ns a character: plain tick %.0f, steering %.0f, update %.0f, feet %.0f\n", least[0],
           least[1] - least[0], least[2], least[3]);
    lope_world_destroy(plain.world);
    lope_world_destroy(layered.world);
    lope_scene_destroy(scene);
    return EXIT_SUCCESS;
}
