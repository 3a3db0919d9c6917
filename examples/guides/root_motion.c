/* The code of docs/root-motion.md. */
#include "yard.h"

enum {
    FADE_OUT = 1,
    SWERVE = 1,
    ABILITIES = 1
};

typedef enum ability {
    ABILITY_NONE,
    ABILITY_DASH,
    ABILITY_SWERVE
} ability;

static void play_walk_cycle(lope_character *hero)
{
    const lope_vec3 root_delta = {2.5, 0, 0}; /* What the root bone moved in this tick. */
    lope_pawn_add_animation_motion(lope_character_pawn(hero), root_delta, 0);
}

static lope_result dash(lope_character *hero)
{
    lope_source_def dash;
    lope_source_def_init(&dash, sizeof dash);
    dash.type = LOPE_SOURCE_CONSTANT;
    dash.vector = (lope_vec3){2000, 0, 0};
    dash.duration = 0.2;
    dash.flags = LOPE_SOURCE_FLAG_IGNORE_VERTICAL;
    dash.finish = LOPE_FINISH_CLAMP;
    dash.finish_speed = 600;
    return lope_character_add_source(hero, &dash, NULL);
}

static lope_result knock_back(lope_character *hero)
{
    lope_source_def blow;
    lope_source_def_init(&blow, sizeof blow);
    blow.vector = (lope_vec3){0, -1200, 0};
    blow.duration = 0.5;
    blow.time_curve = FADE_OUT;
    blow.flags = LOPE_SOURCE_FLAG_ADDITIVE;
    return lope_character_add_source(hero, &blow, NULL);
}

static void swerve(void *user, lope_source_step *step)
{
    (void)user;
    const lope_space *space = lope_character_space(step->character);
    const lope_vec3 way = lope_space_direction(space, lope_character_yaw(step->character), 0);
    const double speed = step->source->strength;
    step->velocity = (lope_vec3){way.x * speed, way.y * speed, way.z * speed};
    step->turn = 90 * step->seconds;
}

static lope_result start_swerving(lope_character *hero)
{
    lope_source_def source;
    lope_source_def_init(&source, sizeof source);
    source.type = LOPE_SOURCE_CUSTOM;
    source.function = SWERVE;
    source.strength = 400;
    source.duration = 1;
    return lope_character_add_source(hero, &source, NULL);
}

static void write_ability(void *user, uint8_t *input)
{
    ability *wanted = user;
    input[0] = (uint8_t)*wanted;
    *wanted = ABILITY_NONE;
}

static void use_ability(void *user, const lope_step *step)
{
    (void)user;
    double *cooldown = (double *)step->state;
    *cooldown = *cooldown > step->seconds ? *cooldown - step->seconds : 0;
    if (step->input[0] != ABILITY_NONE && *cooldown == 0 && !step->is_stunned) {
        *cooldown = 1;
        (step->input[0] == ABILITY_DASH ? dash : start_swerving)(step->character);
    }
}

static void equip(lope_world *world, lope_character *hero, ability *wanted)
{
    lope_extension_def def;
    lope_extension_def_init(&def, sizeof def);
    def.id = ABILITIES;
    def.input_size = 1;
    def.state_size = sizeof(double);
    def.user = wanted;
    def.write_input = write_ability;
    def.before = use_ability;
    lope_character_add_extension(hero, &def);

    const lope_curve_key keys[] = {{0, 1}, {1, 0}};
    lope_world_set_curve(world, FADE_OUT, &(lope_curve){keys, 2});
    lope_world_set_source_function(world, SWERVE, swerve, NULL);
}

int main(void)
{
    yard y = yard_open();
    const yard server = yard_open();
    ability wanted = ABILITY_NONE;
    equip(y.world, y.hero, &wanted);
    equip(server.world, server.hero, &wanted);

    lope_net_def net;
    lope_net_def_init(&net, sizeof net, NULL);
    net.trust = LOPE_TRUST_ROOT_MOTION;
    net.max_root_speed = 600; /* The fastest clip. */
    lope_authority *authority = yard_go_online(&y, &server, &net);

    for (int tick = 0; tick < 60; tick++) {
        play_walk_cycle(y.hero);
        yard_run(&y, 1);
    }
    yard_expect("x after the walk cycle", lope_character_position(y.hero).x, 150);

    wanted = ABILITY_DASH;
    yard_run(&y, 12);
    yard_expect("x after the dash", lope_character_position(y.hero).x, 550);

    yard_run(&y, 30);
    lope_authority_announce(authority, 0.4);
    knock_back(server.hero);
    yard_run(&y, 60);
    yard_expect("y after the blow", lope_character_position(y.hero).y, -290);

    wanted = ABILITY_SWERVE;
    yard_run(&y, 90);
    yard_expect("yaw after the swerve", lope_character_yaw(server.hero), 90);
    return yard_close(&y);
}
