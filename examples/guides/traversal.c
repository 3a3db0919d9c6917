/* The code of docs/traversal.md and docs/planets.md. */
#include "lope/traversal.h"
#include "yard.h"

#include <math.h>

static lope_traversal *teach_moves(lope_character *hero)
{
    const lope_ladder ladder = {.foot = {900, 0, 0}, .height = 400};
    lope_traversal_def def;
    lope_traversal_def_init(&def, sizeof def, lope_world_space(lope_character_world(hero)));
    def.hangs = def.wall_runs = def.vaults = def.swings = true;
    def.ladders = &ladder;
    def.ladder_count = 1;
    lope_traversal *moves = NULL;
    lope_traversal_create(hero, &def, &moves);
    return moves;
}

static void vault_if_possible(lope_traversal *moves)
{
    const lope_denial denial = lope_traversal_check(moves, LOPE_TRAVERSAL_VAULT, (lope_vec3){0, 0, 0});
    if (denial == LOPE_DENIAL_NONE) { /* Show the prompt, and on its button: */
        lope_traversal_vault(moves);
    }
}

static void pull_toward_planet(void *user, const lope_step *step)
{
    const lope_vec3 *centre = user;
    const lope_vec3 feet = lope_character_position(step->character);
    lope_settings settings;
    lope_character_copy_settings(step->character, &settings, sizeof settings);
    settings.gravity_direction = (lope_vec3){centre->x - feet.x, centre->y - feet.y, centre->z - feet.z};
    lope_character_set_settings(step->character, &settings);
}

static void walk_round_a_planet(const yard *y)
{
    static lope_vec3 centre = {0, 0, 5000};
    lope_scene_add_sphere(y->scene, NULL, centre, 1000);
    lope_character_teleport(y->hero, (lope_vec3){0, 0, 6002});
    lope_extension_def def;
    lope_extension_def_init(&def, sizeof def);
    def.id = 1;
    def.user = &centre;
    def.before = pull_toward_planet;
    lope_character_add_extension(y->hero, &def);

    lope_pawn *pawn = lope_character_pawn(y->hero);
    double lowest = HUGE_VAL;
    for (int tick = 0; tick < 600; tick++) {
        const lope_vec3 ahead =
            lope_space_direction(lope_character_space(y->hero), lope_pawn_view_yaw(pawn), 0);
        lope_pawn_hold_input(pawn, ahead);
        yard_run(y, 1);
        lowest = fmin(lowest, lope_character_position(y->hero).z);
    }
    yard_expect("the south pole", lowest, 3998);
}

int main(void)
{
    const yard y = yard_open();
    lope_scene_add_box(y.scene, NULL, &(lope_box){{400, -200, 0}, {410, 200, 100}});
    lope_scene_add_box(y.scene, NULL, &(lope_box){{900, -200, 0}, {9000, 200, 400}});
    lope_traversal *moves = teach_moves(y.hero);
    lope_pawn_hold_input(lope_character_pawn(y.hero), (lope_vec3){1, 0, 0});
    for (int tick = 0; tick < 300; tick++) {
        vault_if_possible(moves);
        yard_run(&y, 1);
    }
    yard_expect("over the fence and up the ladder", lope_character_position(y.hero).z, 402);
    walk_round_a_planet(&y);
    return yard_close(&y);
}
