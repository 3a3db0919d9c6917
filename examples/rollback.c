/* A jump's input comes late. The character is wound back and replayed, and ends as if it had come in time. */
#include "lope/movement.h"
#include "lope/scene.h"

#include <stdio.h>

#define TICK_SECONDS (1.0 / 60)
#define HISTORY 16

typedef struct frame {
    uint8_t before[512]; /* Room for any plain character. */
    size_t size;
    lope_command command;
} frame;

static void run_frame(lope_character *hero, frame *f, uint64_t tick)
{
    lope_character_save(hero, f->before, sizeof f->before, &f->size);
    lope_character_step(hero, tick, TICK_SECONDS, &f->command);
}

static void roll_back(lope_character *hero, frame *frames, uint64_t first_tick, uint64_t last_tick)
{
    const frame *first = &frames[first_tick % HISTORY];
    lope_character_restore(hero, first->before, first->size);
    for (uint64_t tick = first_tick; tick <= last_tick; tick++) {
        run_frame(hero, &frames[tick % HISTORY], tick);
    }
}

/* Runs forward, and learns `delay` ticks late of a jump in tick 20. Returns the hash at the end. */
static uint64_t play(const lope_scene *scene, uint64_t delay)
{
    const uint64_t jump_tick = 20;
    lope_world_def world_def;
    lope_world_def_init(&world_def, sizeof world_def);
    world_def.collision = lope_scene_collision(scene);
    lope_character_def hero_def;
    lope_character_def_init(&hero_def, sizeof hero_def);
    lope_world *world = NULL;
    lope_character *hero = NULL;
    lope_world_create(&world_def, &world);
    lope_character_create(world, &hero_def, &hero);

    frame frames[HISTORY];
    lope_character_set_manual(hero, true);
    lope_pawn_hold_input(lope_character_pawn(hero), (lope_vec3){1, 0, 0});
    for (uint64_t tick = 1; tick <= 40; tick++) {
        frame *f = &frames[tick % HISTORY];
        lope_world_tick(world, TICK_SECONDS);
        lope_character_consume(hero, &f->command, sizeof f->command);
        run_frame(hero, f, tick);
        if (tick == jump_tick + delay) {
            frames[jump_tick % HISTORY].command.flags |= LOPE_COMMAND_JUMP_PRESSED;
            roll_back(hero, frames, jump_tick, tick);
        }
    }
    const uint64_t hash = lope_character_hash(hero);
    printf("%2d ticks late: %.2f cm up, hash %016llx\n", (int)delay, lope_character_position(hero).z,
           (unsigned long long)hash);
    lope_world_destroy(world);
    return hash;
}

int main(void)
{
    const lope_box floor = {{-1000, -1000, -50}, {1000, 1000, 0}};
    lope_scene *scene;
    if (lope_scene_create(NULL, &scene) != LOPE_OK) {
        return 1;
    }
    lope_scene_add_box(scene, NULL, &floor);
    const uint64_t in_time = play(scene, 0);
    const uint64_t late = play(scene, 12);
    lope_scene_destroy(scene);
    return in_time != 0 && late == in_time ? 0 : 1;
}
