/* The code of docs/custom-modes.md. */
#include "yard.h"

enum {
    GLIDER = 1,
    SPRINT = 2
};

static void write_sprint(void *user, uint8_t *input)
{
    const bool *is_held = user;
    input[0] = *is_held;
}

static void apply_sprint(void *user, const lope_step *step)
{
    (void)user;
    if (step->input[0]) {
        step->pace->max_walk_speed *= 1.5;
    }
}

static lope_result add_sprint(lope_character *hero, bool *is_held)
{
    lope_extension_def def;
    lope_extension_def_init(&def, sizeof def);
    def.id = SPRINT;
    def.input_size = 1;
    def.user = is_held;
    def.write_input = write_sprint;
    def.before = apply_sprint;
    return lope_character_add_extension(hero, &def);
}

typedef struct glide {
    double seconds; /* Since the last landing. */
} glide;

static void open_glider(void *user, const lope_step *step)
{
    (void)user;
    glide *state = (glide *)step->state;
    const lope_mode mode = lope_character_mode(step->character);
    if (mode == LOPE_MODE_WALKING) {
        state->seconds = 0;
    } else if (mode == LOPE_MODE_FALLING && state->seconds < 2 &&
               (step->command->flags & LOPE_COMMAND_JUMP_PRESSED)) {
        lope_character_set_mode(step->character, LOPE_MODE_CUSTOM, GLIDER);
    }
}

static double move_glider(void *user, const lope_step *step, double seconds, uint32_t iteration)
{
    (void)user, (void)iteration;
    glide *state = (glide *)step->state;
    state->seconds += seconds;
    if (state->seconds > 2 || !(step->command->flags & LOPE_COMMAND_JUMP_HELD)) {
        lope_character_set_mode(step->character, LOPE_MODE_FALLING, 0);
        return seconds;
    }
    lope_character_accelerate(step->character, step->command->move, 500, 1, 0, seconds);
    const lope_vec3 v = lope_character_velocity(step->character);
    lope_character_set_velocity(step->character, (lope_vec3){v.x, v.y, -100});
    lope_hit hit;
    lope_character_move(step->character, (lope_vec3){v.x * seconds, v.y * seconds, -100 * seconds},
                        LOPE_MOVE_SLIDE, &hit);
    if (hit.fraction < 1) {
        lope_character_set_mode(step->character, LOPE_MODE_FALLING, 0);
    }
    return 0;
}

static bool accepts_glide(void *user, const uint8_t *state)
{
    (void)user;
    return ((const glide *)state)->seconds >= 0;
}

static lope_result add_glider(lope_character *hero)
{
    lope_extension_def def;
    lope_extension_def_init(&def, sizeof def);
    def.id = GLIDER;
    def.state_size = sizeof(glide);
    def.before = open_glider;
    def.move = move_glider;
    def.accepts = accepts_glide;
    return lope_character_add_extension(hero, &def);
}

int main(void)
{
    const yard y = yard_open();
    bool is_held = true;
    add_sprint(y.hero, &is_held);
    lope_pawn_hold_input(lope_character_pawn(y.hero), (lope_vec3){1, 0, 0});
    yard_run(&y, 60);
    yard_expect("sprinting", lope_character_velocity(y.hero).x, 900);
    is_held = false;
    yard_run(&y, 60);
    yard_expect("running", lope_character_velocity(y.hero).x, 600);
    add_glider(y.hero);
    lope_character_teleport(y.hero, (lope_vec3){0, 0, 1000});
    yard_run(&y, 1);
    lope_pawn_set_jump(lope_character_pawn(y.hero), true);
    yard_run(&y, 60);
    yard_expect("gliding", lope_character_position(y.hero).z, 900);
    return yard_close(&y);
}
