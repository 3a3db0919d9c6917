/* The code of docs/crowds.md. */
#include "lope/scene.h"
#include "lope/steering.h"

static lope_steering *send_through_door(lope_character *guard, lope_vec3 goal)
{
    lope_steering *steering = NULL;
    lope_steering_create(guard, NULL, &steering);
    const lope_vec3 path[] = {{0, 0, 0}, goal};
    lope_steering_follow(steering, path, 2, 0);
    return steering;
}

static uint64_t find_victim(lope_world *world, const lope_character *attacker, lope_vec3 hand,
                            lope_vec3 thrust)
{
    const lope_character_filter others = {.mask = UINT32_MAX, .ignored = lope_character_id(attacker)};
    const lope_capsule fist = {hand, hand, 10};
    lope_hit hit;
    return lope_world_sweep_characters(world, others, &fist, thrust, &hit) ? hit.surface.body : 0;
}

int main(void)
{
    lope_scene *scene = NULL;
    lope_scene_create(NULL, &scene);
    lope_scene_add_box(scene, NULL, &(lope_box){{-900, -900, -50}, {900, 900, 0}});
    lope_scene_add_box(scene, NULL, &(lope_box){{-15, -900, 0}, {15, -60, 300}});
    lope_scene_add_box(scene, NULL, &(lope_box){{-15, 60, 0}, {15, 900, 300}});
    lope_world_def def;
    lope_world_def_init(&def, sizeof def);
    def.collision = lope_scene_collision(scene);
    def.characters_collide = true;
    lope_world *world = NULL;
    lope_world_create(&def, &world);

    lope_character *guards[2];
    lope_steering *steerings[2];
    for (int i = 0; i < 2; i++) {
        lope_character_def guard;
        lope_character_def_init(&guard, sizeof guard);
        guard.position = (lope_vec3){-400, 200.0 * i - 100, 0};
        lope_character_create(world, &guard, &guards[i]);
        steerings[i] = send_through_door(guards[i], (lope_vec3){400, guard.position.y, 0});
    }
    for (int tick = 0; tick < 300; tick++) {
        lope_world_tick(world, 1.0 / 60);
    }
    const bool is_right = lope_steering_progress(steerings[0], NULL) == LOPE_PROGRESS_ARRIVED &&
                          lope_steering_progress(steerings[1], NULL) == LOPE_PROGRESS_ARRIVED &&
                          find_victim(world, guards[0], (lope_vec3){400, -100, 120},
                                      (lope_vec3){0, 200, 0}) == lope_character_id(guards[1]);
    lope_world_destroy(world);
    lope_scene_destroy(scene);
    return is_right ? 0 : 1;
}
