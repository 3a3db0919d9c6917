/* The code of docs/tuning.md. */
#include "yard.h"

enum {
    ICE = 1
};

static lope_result tune(lope_character *hero)
{
    const lope_space *space = lope_world_space(lope_character_world(hero));
    lope_settings settings;
    lope_settings_init(&settings, sizeof settings, space, LOPE_PRESET_THIRD_PERSON);
    settings.max_walk_speed = 700;
    settings.rate_independent = true;
    lope_settings_shape_jump(&settings, space, 150, 0.35); /* 150 high, after 0.35 s. */
    return lope_character_set_settings(hero, &settings);
}

static void lay_ice(lope_world *world, lope_scene *scene)
{
    lope_material ice;
    lope_material_init(&ice, sizeof ice);
    ice.friction_scale = 0.05;
    ice.acceleration_scale = 0.25;
    lope_world_set_material(world, ICE, &ice);

    lope_body_def rink;
    lope_body_def_init(&rink, sizeof rink);
    rink.material = ICE;
    lope_scene_add_box(scene, &rink, &(lope_box){{500, -500, 0}, {4000, 500, 1}});
}

int main(void)
{
    const yard y = yard_open();
    lope_pawn *pawn = lope_character_pawn(y.hero);
    tune(y.hero);
    lay_ice(y.world, y.scene);

    const double ground = lope_character_position(y.hero).z;
    lope_pawn_set_jump(pawn, true);
    yard_run(&y, 21);
    yard_expect("height after 0.35 s", lope_character_position(y.hero).z - ground, 150);

    lope_pawn_hold_input(pawn, (lope_vec3){1, 0, 0});
    yard_run(&y, 120);
    lope_pawn_hold_input(pawn, (lope_vec3){0, 0, 0});
    yard_run(&y, 30);
    yard_expect("speed on ice, 0.5 s after letting go", lope_character_velocity(y.hero).x, 428);
    return yard_close(&y);
}
