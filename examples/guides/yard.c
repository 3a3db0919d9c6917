#include "yard.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static int exit_status = EXIT_SUCCESS;

static void require(lope_result result)
{
    if (result != LOPE_OK) {
        exit(EXIT_FAILURE);
    }
}

yard yard_open(void)
{
    yard y = {0};
    require(lope_scene_create(NULL, &y.scene));
    require(lope_scene_add_box(y.scene, NULL, &(lope_box){{-5000, -5000, -100}, {5000, 5000, 0}}));

    lope_world_def world;
    lope_world_def_init(&world, sizeof world);
    world.collision = lope_scene_collision(y.scene);
    require(lope_world_create(&world, &y.world));

    lope_character_def hero;
    lope_character_def_init(&hero, sizeof hero);
    require(lope_character_create(y.world, &hero, &y.hero));
    return y;
}

void yard_run(const yard *y, int ticks)
{
    for (int tick = 0; tick < ticks; tick++) {
        require(lope_world_tick(y->world, TICK_SECONDS));
    }
}

void yard_expect(const char *what, double value, double wanted)
{
    printf("%s: %.1f\n", what, value);
    if (!(fabs(value - wanted) <= 1)) {
        printf("  but the guide says %.1f\n", wanted);
        exit_status = EXIT_FAILURE;
    }
}

int yard_close(const yard *y)
{
    lope_world_destroy(y->world);
    lope_scene_destroy(y->scene);
    return exit_status;
}
