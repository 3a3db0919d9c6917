/* The input layer by itself: two players, a combo, and a rebind that is saved and loaded.
 *
 *     lope-two-players [PROFILE.json]
 *
 * It plays its own key presses, prints what fires, and leaves player 1's profile in the file. */
#include <lope/input.h>
#include <lope/json.h>

#include <stdio.h>
#include <stdlib.h>

#define FRAME_SECONDS (1.0 / 60)

typedef struct fighter {
    const char *name;
    lope_input *input;
    int moves;
} fighter;

/* lope has already printed the reason. */
static void check(lope_result result)
{
    if (result != LOPE_OK) {
        exit(EXIT_FAILURE);
    }
}

static void define_actions(lope_assets *assets)
{
    lope_trigger pressed;
    lope_trigger_init(&pressed, sizeof pressed, LOPE_TRIGGER_PRESSED);

    lope_action_def punch;
    lope_action_def_init(&punch, sizeof punch, "punch");
    punch.rules = (lope_rules){.triggers = &pressed, .trigger_count = 1};
    punch.label = (lope_mapping_label){.name = "punch", .display_name = "Punch"};
    punch.longest_wins = true;
    check(lope_assets_add_action(assets, &punch));

    lope_action_def duck;
    lope_action_def_init(&duck, sizeof duck, "duck");
    check(lope_assets_add_action(assets, &duck));
}

static void define_combo(lope_assets *assets)
{
    const lope_combo_step steps[] = {{"duck", LOPE_ON_STARTED, 0}, {"punch", LOPE_ON_STARTED, 0.3}};
    lope_trigger combo;
    lope_trigger_init(&combo, sizeof combo, LOPE_TRIGGER_COMBO);
    combo.steps = steps;
    combo.step_count = 2;

    lope_action_def uppercut;
    lope_action_def_init(&uppercut, sizeof uppercut, "uppercut");
    uppercut.rules = (lope_rules){.triggers = &combo, .trigger_count = 1};
    uppercut.longest_wins = true;
    check(lope_assets_add_action(assets, &uppercut));
}

static void define_context(lope_assets *assets)
{
    lope_mapping_def mappings[5];
    lope_mapping_def_init(&mappings[0], sizeof *mappings, LOPE_KEY_J, "punch");
    lope_mapping_def_init(&mappings[1], sizeof *mappings, LOPE_KEY_PAD_WEST, "punch");
    lope_mapping_def_init(&mappings[2], sizeof *mappings, LOPE_KEY_S, "duck");
    lope_mapping_def_init(&mappings[3], sizeof *mappings, LOPE_KEY_PAD_DOWN, "duck");
    lope_mapping_def_init(&mappings[4], sizeof *mappings, LOPE_KEY_NONE, "uppercut");

    lope_context_def fight;
    lope_context_def_init(&fight, sizeof fight, "fight");
    fight.mappings = mappings;
    fight.mapping_count = 5;
    check(lope_assets_add_context(assets, &fight));
}

static lope_assets *make_assets(void)
{
    lope_assets *assets;
    check(lope_assets_create(NULL, &assets));
    define_actions(assets);
    define_combo(assets);
    define_context(assets);
    return assets;
}

static void on_move(void *user, const lope_action_status *status)
{
    fighter *who = user;
    who->moves++;
    printf("%s: %s\n", who->name, status->action);
}

static void join(fighter *who, lope_assets *assets)
{
    check(lope_input_create(assets, &who->input));
    check(lope_input_add_context(who->input, "fight", 0));
    check(lope_input_rebuild(who->input, 0));

    lope_listener *listener;
    check(lope_listener_create(who->input, &listener));
    check(lope_listener_bind(listener, "punch", LOPE_ON_TRIGGERED, on_move, who));
    check(lope_listener_bind(listener, "uppercut", LOPE_ON_TRIGGERED, on_move, who));
}

static void tap(lope_input *input, lope_key key)
{
    check(lope_input_key(input, key, 1));
    check(lope_input_tick(input, FRAME_SECONDS));
    check(lope_input_key(input, key, 0));
    check(lope_input_tick(input, FRAME_SECONDS));
}

static void ask_for_a_punch_key(lope_input *input)
{
    check(lope_input_start_capture(input, LOPE_DEVICE_KEYBOARD, LOPE_KEY_ESCAPE));
}

/* A menu would call this on every frame. */
static void finish_rebinding(lope_input *input, const char *path)
{
    lope_key key;
    if (lope_input_poll_capture(input, &key) != LOPE_CAPTURE_DONE) {
        return;
    }
    lope_conflict conflict;
    uint32_t conflicts;
    check(lope_input_conflicts(input, "fight", "punch", key, NULL, &conflict, 1, &conflicts));
    if (conflicts > 0) {
        printf("That key is taken by %s\n", conflict.action);
        return;
    }
    check(lope_input_remap(input, (lope_remap){"punch", 0, LOPE_DEVICE_KEYBOARD, key}, false));
    check(lope_json_save_profile(input, path));
}

static void load_keys(lope_input *input, const char *path)
{
    const lope_result result = lope_json_load_profile(input, path);
    if (result != LOPE_ERROR_NOT_FOUND) { /* A first run has no file yet. */
        check(result);
    }
    check(lope_input_rebuild(input, 0));
}

static void prompt(const lope_input *input)
{
    lope_key key;
    if (lope_input_action_keys(input, "punch", lope_input_last_device(input), &key, 1) > 0) {
        printf("Press %s to punch\n", lope_assets_key_info(lope_input_assets(input), key)->display_name);
    }
}

int main(int argc, char **argv)
{
    const char *path = argc > 1 ? argv[1] : "profile.json";
    lope_assets *assets = make_assets();
    fighter first = {.name = "Player 1"};
    fighter second = {.name = "Player 2"};
    join(&first, assets);
    join(&second, assets);

    tap(first.input, LOPE_KEY_J);
    tap(second.input, LOPE_KEY_PAD_DOWN);
    tap(second.input, LOPE_KEY_PAD_WEST);

    const lope_key tries[] = {LOPE_KEY_S, LOPE_KEY_F};
    for (int i = 0; i < 2; i++) {
        ask_for_a_punch_key(first.input);
        tap(first.input, tries[i]);
        finish_rebinding(first.input, path);
    }

    lope_input_destroy(first.input);
    join(&first, assets);
    load_keys(first.input, path);
    prompt(first.input);
    prompt(second.input);
    tap(first.input, LOPE_KEY_J);
    tap(first.input, LOPE_KEY_F);

    lope_input_destroy(first.input);
    lope_input_destroy(second.input);
    lope_assets_destroy(assets);
    return first.moves == 2 && second.moves == 1 ? EXIT_SUCCESS : EXIT_FAILURE;
}
