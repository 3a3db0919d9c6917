/* What a player does in and around a pause menu and a settings screen. */
#include "input/rig.h"

static void set_paused(bool is_paused)
{
    assert_ok(lope_input_set_paused(input, is_paused));
}

static void rebuild(void)
{
    assert_ok(lope_input_rebuild(input, 0));
}

static lope_key first_key(const char *name, lope_device device)
{
    lope_key key = LOPE_KEY_NONE;
    lope_input_action_keys(input, name, device, &key, 1);
    return key;
}

static void push_stick(double x, double y)
{
    assert_ok(lope_input_axis(input, LOPE_KEY_PAD_RIGHT_STICK, xyz(x, y, 0)));
}

TEST(the_button_that_closes_a_menu_does_not_jump)
{
    define_button("jump", LOPE_KEY_PAD_SOUTH, NULL, 0);
    set_paused(true);
    assert_string_equal(play("jump", LOPE_KEY_PAD_SOUTH, ".#"), "..");
    set_paused(false);
    assert_string_equal(play("jump", LOPE_KEY_PAD_SOUTH, "##.#."), "...T.");

    /* A menu that reads SDL's events closes before lope has ticked. */
    set_paused(true);
    press(LOPE_KEY_PAD_SOUTH);
    set_paused(false);
    assert_string_equal(play("jump", LOPE_KEY_PAD_SOUTH, "##.#"), "...T");
}

TEST(a_stick_that_was_pushed_in_a_menu_walks_at_once)
{
    define(action("move", LOPE_VALUE_AXIS2D));
    map("main", mapping(LOPE_KEY_PAD_LEFT_STICK, "move"));
    set_paused(true);
    play("move", LOPE_KEY_PAD_LEFT_STICK, "##");
    set_paused(false);
    assert_string_equal(play("move", LOPE_KEY_PAD_LEFT_STICK, "##"), "TT");
}

TEST(a_toggle_keeps_still_in_a_pause_and_can_be_cleared)
{
    const lope_trigger toggle = trigger(LOPE_TRIGGER_TOGGLE);
    lope_tuning tuning;
    define_button("aim", LOPE_KEY_Q, &toggle, 1);
    define_button("crouch", LOPE_KEY_C, NULL, 0);
    assert_ok(lope_tuning_init(&tuning, sizeof tuning, "crouch"));
    tuning.toggle = true;
    assert_ok(lope_input_tune(input, &tuning));
    rebuild();
    const char *const names[] = {"aim", "crouch"};
    const lope_key keys[] = {LOPE_KEY_Q, LOPE_KEY_C};
    for (uint32_t i = 0; i < COUNT(keys); i++) {
        set_paused(true);
        play(names[i], keys[i], "#..");
        set_paused(false);
        assert_string_equal(play(names[i], keys[i], "..#.."), "..TTT");
    }
    assert_ok(lope_input_clear_toggles(input, "aim"));
    assert_int_equal(step("aim"), '.');
    assert_int_equal(step("crouch"), 'T');
    assert_ok(lope_input_clear_toggles(input, NULL));
    assert_string_equal(play("crouch", LOPE_KEY_C, ".#."), ".TT");
    assert_refused(&watcher, lope_input_clear_toggles(input, "crouchh"), LOPE_ERROR_NOT_FOUND, "crouch");
}

TEST(triggers_that_fire_on_release_do_so_behind_a_chord)
{
    const lope_trigger_type types[] = {LOPE_TRIGGER_RELEASED, LOPE_TRIGGER_TAP, LOPE_TRIGGER_HOLD_AND_RELEASE,
                                       LOPE_TRIGGER_REPEATED_TAP};
    const char *const patterns[] = {"##...", "#....", "############..", "#.#.."};
    const char *const names[] = {"released", "tap", "hold", "repeat"};
    const lope_trigger with_shift = chord("shift");
    define_button("shift", LOPE_KEY_LEFT_SHIFT, NULL, 0);
    for (uint32_t i = 0; i < COUNT(types); i++) {
        const lope_trigger own = trigger(types[i]);
        lope_action_def def = action(names[i], LOPE_VALUE_BOOL);
        def.rules = with_triggers(&own, 1);
        define(def);
        map_with(LOPE_KEY_A + i, names[i], with_triggers(&with_shift, 1));
        assert_null(strchr(play(names[i], LOPE_KEY_A + i, patterns[i]), 'T'));
        play("shift", LOPE_KEY_LEFT_SHIFT, "........##");
        const char *states = play(names[i], LOPE_KEY_A + i, patterns[i]);
        assert_non_null(strchr(states, 'T'));
        assert_ptr_equal(strchr(states, 'T'), strrchr(states, 'T'));
        play("shift", LOPE_KEY_LEFT_SHIFT, "..");
    }
}

TEST(a_captured_direction_fires_for_that_direction_alone)
{
    lope_key key;
    define_button("crouch", LOPE_KEY_PAD_EAST, NULL, 0);
    assert_ok(lope_input_start_capture(input, LOPE_DEVICE_GAMEPAD, LOPE_KEY_NONE));
    push_stick(0.2, -0.9);
    assert_int_equal(lope_input_poll_capture(input, &key), LOPE_CAPTURE_DONE);
    assert_int_equal(key, LOPE_KEY_PAD_RIGHT_STICK_DOWN);
    assert_ok(lope_input_remap(input, (lope_remap){"crouch", 0, LOPE_DEVICE_GAMEPAD, key}, false));
    rebuild();
    const double pushes[][2] = {{0, 0},      {1, 0},    {-1, 0},    {0, 1},
                                {0.1, -0.2}, {0, -0.8}, {0, -0.45}, {0, -0.1}};
    for (uint32_t i = 0; i < COUNT(pushes); i++) {
        push_stick(pushes[i][0], pushes[i][1]);
        assert_int_equal(step("crouch"), ".....TT."[i]);
    }
}

TEST(a_sticks_slot_takes_the_whole_stick_of_a_captured_direction)
{
    lope_action_def def = action("move", LOPE_VALUE_AXIS2D);
    def.label.name = "move";
    define(def);
    map("main", mapping(LOPE_KEY_PAD_LEFT_STICK, "move"));
    assert_ok(lope_input_remap(
        input, (lope_remap){"move", 0, LOPE_DEVICE_GAMEPAD, LOPE_KEY_PAD_RIGHT_STICK_UP}, false));
    rebuild();
    assert_int_equal(first_key("move", LOPE_DEVICE_GAMEPAD), LOPE_KEY_PAD_RIGHT_STICK);
}

TEST(a_prompt_holds_still_for_one_who_plays_with_keyboard_and_mouse)
{
    define_button("use", LOPE_KEY_E, NULL, 0);
    define_button("fire", LOPE_KEY_MOUSE_LEFT, NULL, 0);
    const lope_key used[] = {LOPE_KEY_W, LOPE_KEY_MOUSE_DELTA, LOPE_KEY_MOUSE_LEFT, LOPE_KEY_MOUSE_DELTA};
    for (uint32_t i = 0; i < COUNT(used); i++) {
        play("use", used[i], "#.");
        assert_int_equal(first_key("use", lope_input_last_device(input)), LOPE_KEY_E);
        assert_int_equal(first_key("fire", lope_input_last_device(input)), LOPE_KEY_MOUSE_LEFT);
    }
}

TEST(a_mouse_button_is_remapped_to_a_key_and_back)
{
    lope_key key;
    define_button("fire", LOPE_KEY_MOUSE_LEFT, NULL, 0);
    const lope_key choices[] = {LOPE_KEY_F, LOPE_KEY_MOUSE_RIGHT};
    for (uint32_t i = 0; i < COUNT(choices); i++) {
        const lope_device column = i ? LOPE_DEVICE_KEYBOARD : LOPE_DEVICE_MOUSE;
        assert_ok(lope_input_start_capture(input, column, LOPE_KEY_NONE));
        play("fire", choices[i], "#.");
        assert_int_equal(lope_input_poll_capture(input, &key), LOPE_CAPTURE_DONE);
        assert_ok(lope_input_remap(input, (lope_remap){"fire", 0, column, key}, false));
        rebuild();
        assert_string_equal(play_two("fire", LOPE_KEY_MOUSE_LEFT, "#...", choices[i], "..#."), "..T.");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIGGED(the_button_that_closes_a_menu_does_not_jump),
        RIGGED(a_stick_that_was_pushed_in_a_menu_walks_at_once),
        RIGGED(a_toggle_keeps_still_in_a_pause_and_can_be_cleared),
        RIGGED(triggers_that_fire_on_release_do_so_behind_a_chord),
        RIGGED(a_captured_direction_fires_for_that_direction_alone),
        RIGGED(a_sticks_slot_takes_the_whole_stick_of_a_captured_direction),
        RIGGED(a_prompt_holds_still_for_one_who_plays_with_keyboard_and_mouse),
        RIGGED(a_mouse_button_is_remapped_to_a_key_and_back),
    };
    return RUN_TESTS(tests);
}
