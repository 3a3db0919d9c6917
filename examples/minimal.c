/* From nothing to a key moving a character. */
#include <lope/movement.h>
#include <lope/player.h>
#include <lope/scene.h>

#include <stdio.h>

int main(void)
{
    /* Centimetres, with X forward and Z up. A call that fails says why on standard error. */
    lope_scene *scene = NULL;
    lope_scene_create(NULL, &scene);
    lope_scene_add_box(scene, NULL, &(lope_box){{-1000, -1000, -50}, {1000, 1000, 0}});

    lope_world_def world_def;
    lope_world_def_init(&world_def, sizeof world_def);
    world_def.collision = lope_scene_collision(scene); /* Or your own engine's. */
    lope_world *world = NULL;
    lope_world_create(&world_def, &world);

    lope_character *hero = NULL;
    lope_character_create(world, NULL, &hero);

    lope_player *player = NULL; /* With W, A, S, D, space, the mouse and a gamepad. */
    lope_player_create(lope_character_pawn(hero), NULL, &player);

    lope_input_key(lope_player_input(player), LOPE_KEY_W, 1); /* From your event loop. */
    for (int tick = 0; tick < 60; tick++) {
        lope_player_tick(player, 1.0 / 60);
        lope_world_tick(world, 1.0 / 60);
    }
    const double walked = lope_character_position(hero).x;
    printf("One second of W: %.0f cm forward\n", walked);

    lope_player_destroy(player);
    lope_world_destroy(world);
    lope_scene_destroy(scene);
    return walked > 0 ? 0 : 1;
}
