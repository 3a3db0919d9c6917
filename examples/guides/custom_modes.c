/* The code of docs/custom-modes.md, apart from the ladder's. */
#include "yard.h"

enum {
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
    return yard_close(&y);
}
