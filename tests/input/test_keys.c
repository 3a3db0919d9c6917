#include "input/rig.h"

static void tap(lope_key key)
{
    press(key);
    release(key);
}

static const char *wait_ticks(const char *name, const char *pattern)
{
    return play(name, LOPE_KEY_F24, pattern);
}

static void define_axis(const char *name, lope_key key, lope_value_type type)
{
    define(action(name, type));
    map("main", mapping(key, name));
}

TEST(a_button_reads_one_while_it_is_down)
{
    define_button("a", LOPE_KEY_E, NULL, 0);
    assert_string_equal(play("a", LOPE_KEY_E, ".##.#"), ".TT.T");
    assert_vector_near(lope_input_value(input, "a"), xyz(1, 0, 0), 0);
}

TEST(a_release_and_a_press_in_one_tick_are_a_new_press)
{
    define_button("a", LOPE_KEY_E, NULL, 0);
    play("a", LOPE_KEY_E, "#");
    release(LOPE_KEY_E);
    press(LOPE_KEY_E);
    assert_string_equal(wait_ticks("a", "..."), ".TT");
}

TEST(a_tap_within_a_tick_lasts_one_tick)
{
    define_button("a", LOPE_KEY_E, NULL, 0);
    tap(LOPE_KEY_E);
    assert_string_equal(wait_ticks("a", "..."), "T..");
}

TEST(repeats_and_stray_releases_change_nothing)
{
    define_button("a", LOPE_KEY_E, NULL, 0);
    release(LOPE_KEY_E);
    press(LOPE_KEY_E);
    press(LOPE_KEY_E);
    assert_string_equal(wait_ticks("a", ".."), "TT");
    release(LOPE_KEY_E);
    release(LOPE_KEY_E);
    assert_string_equal(wait_ticks("a", ".."), "..");
}

TEST(two_taps_in_one_tick_both_count)
{
    define_button("a", LOPE_KEY_E, NULL, 0);
    tap(LOPE_KEY_E);
    tap(LOPE_KEY_E);
    assert_string_equal(wait_ticks("a", "....."), "T.T..");
    tap(LOPE_KEY_E);
    press(LOPE_KEY_E);
    assert_string_equal(wait_ticks("a", "...."), "T.TT");
}

TEST(no_press_is_lost_however_the_frames_fall)
{
    const lope_trigger pressed = trigger(LOPE_TRIGGER_PRESSED);
    const lope_key keys[] = {LOPE_KEY_E, LOPE_KEY_PAD_RIGHT_TRIGGER, LOPE_KEY_PAD_LEFT_STICK};
    define_button("a", LOPE_KEY_E, &pressed, 1);
    map("main", mapping(LOPE_KEY_PAD_RIGHT_TRIGGER, "a"));
    map("main", mapping(LOPE_KEY_PAD_LEFT_STICK_RIGHT, "a"));
    for (uint32_t k = 0; k < COUNT(keys); k++) {
        for (int events_a_frame = 1; events_a_frame <= 64; events_a_frame += 7) {
            int fired = 0;
            for (int event = 0; event < 200; event++) {
                assert_ok(lope_input_key(input, keys[k], event % 2 == 0));
                fired += event % events_a_frame == 0 && step("a") == 'T';
            }
            for (int i = 0; i < 200; i++) {
                fired += step("a") == 'T';
            }
            assert_int_equal(fired, 100);
        }
    }
}

TEST(a_relative_axis_sums_and_lasts_one_tick)
{
    define_axis("a", LOPE_KEY_MOUSE_DELTA, LOPE_VALUE_AXIS2D);
    assert_ok(lope_input_axis(input, LOPE_KEY_MOUSE_DELTA, xyz(3, 1, 9)));
    assert_ok(lope_input_axis(input, LOPE_KEY_MOUSE_DELTA, xyz(4, -2, 9)));
    tick();
    assert_vector_near(lope_input_value(input, "a"), xyz(7, -1, 0), 0);
    assert_int_equal(step("a"), '.');
}

TEST(an_absolute_axis_keeps_its_last_sample)
{
    define_axis("a", LOPE_KEY_PAD_LEFT_STICK, LOPE_VALUE_AXIS2D);
    assert_ok(lope_input_axis(input, LOPE_KEY_PAD_LEFT_STICK, xyz(1, 1, 0)));
    assert_ok(lope_input_axis(input, LOPE_KEY_PAD_LEFT_STICK, xyz(0.25, -0.5, 0)));
    wait_ticks("a", "...");
    assert_vector_near(lope_input_value(input, "a"), xyz(0.25, -0.5, 0), 0);
}

TEST(losing_focus_ends_actions_once_and_fires_no_release)
{
    const lope_trigger released = trigger(LOPE_TRIGGER_RELEASED);
    const lope_trigger toggle = trigger(LOPE_TRIGGER_TOGGLE);
    define_button("walk", LOPE_KEY_W, NULL, 0);
    define_button("shoot", LOPE_KEY_E, &released, 1);
    define_button("aim", LOPE_KEY_Q, &toggle, 1);
    define(action("throw", LOPE_VALUE_BOOL));
    map_with(LOPE_KEY_G, "throw", with_triggers(&released, 1));
    tap(LOPE_KEY_Q);
    press(LOPE_KEY_W);
    play_two("walk", LOPE_KEY_E, "##", LOPE_KEY_G, "##");
    listen_to_all(LOPE_ON_ANY);
    assert_ok(lope_input_lose_focus(input));
    play("walk", LOPE_KEY_E, "...");
    assert_heard("walk:completed shoot:canceled aim:completed throw:canceled");
    assert_string_equal(play("shoot", LOPE_KEY_E, "#."), "oT");
}

TEST(unplugging_drops_one_device_and_ignores_its_late_events)
{
    const lope_trigger released = trigger(LOPE_TRIGGER_RELEASED);
    define_button("shoot", LOPE_KEY_PAD_SOUTH, &released, 1);
    define_button("walk", LOPE_KEY_W, NULL, 0);
    play_two("walk", LOPE_KEY_W, "#", LOPE_KEY_PAD_SOUTH, "#");
    assert_ok(lope_input_set_connected(input, LOPE_DEVICE_GAMEPAD, false));
    assert_string_equal(play("shoot", LOPE_KEY_PAD_SOUTH, "#.#."), "....");
    assert_int_equal(step("walk"), 'T');
    assert_ok(lope_input_set_connected(input, LOPE_DEVICE_GAMEPAD, true));
    assert_string_equal(play("shoot", LOPE_KEY_PAD_SOUTH, "#."), "oT");
}

TEST(unplugging_spares_a_hold_that_another_device_keeps_up)
{
    lope_trigger hold = trigger(LOPE_TRIGGER_HOLD);
    hold.hold_time = 0.3;
    define_button("a", LOPE_KEY_E, &hold, 1);
    map("main", mapping(LOPE_KEY_PAD_SOUTH, "a"));
    play_two("a", LOPE_KEY_E, "##", LOPE_KEY_PAD_SOUTH, "##");
    assert_ok(lope_input_set_connected(input, LOPE_DEVICE_GAMEPAD, false));
    assert_int_equal(step("a"), 'T');
}

TEST(inputs_that_share_assets_share_nothing_else)
{
    define_button("a", LOPE_KEY_E, NULL, 0);
    lope_input *world;
    assert_ok(lope_input_create(assets, &world));
    assert_ok(lope_input_add_context(world, "main", 0));
    assert_ok(lope_input_rebuild(world, 0));
    assert_ok(lope_input_key(world, LOPE_KEY_E, 1));
    assert_ok(lope_input_tick(world, TICK));
    assert_string_equal(play("a", LOPE_KEY_E, ".#"), ".T");
    assert_int_equal(lope_input_events(world, "a"), LOPE_ON_STARTED | LOPE_ON_TRIGGERED);
    lope_input_destroy(world);
}

TEST(every_key_is_found_by_its_name_in_any_case)
{
    int count = 0;
    for (lope_key key = 0; key <= LOPE_KEY_CUSTOM; key++) {
        const lope_key_info *info = lope_assets_key_info(NULL, key);
        assert_int_equal(info ? lope_assets_find_key(NULL, info->name) : key, key);
        count += info != NULL;
    }
    assert_between(count, 150, 200);
    assert_int_equal(lope_assets_find_key(assets, "Left_SHIFT"), LOPE_KEY_LEFT_SHIFT);
    assert_int_equal(lope_assets_find_key(assets, "spacebar"), LOPE_KEY_NONE);
    assert_string_equal(lope_assets_nearest_key(assets, "spacebar"), "space");
    assert_string_equal(lope_assets_key_info(assets, LOPE_KEY_PAD_SOUTH)->display_name, "South Button");
}

TEST(the_distance_between_names_counts_edits)
{
    assert_int_equal(lope_name_distance("kitten", "sitting"), 3);
    assert_int_equal(lope_name_distance("jump", "JMUP"), 1);
    assert_int_equal(lope_name_distance(NULL, "abc"), 3);
}

TEST(a_host_can_have_keys_of_its_own)
{
    const lope_key_info gyro = {"gyro", NULL, LOPE_DEVICE_OTHER, LOPE_VALUE_AXIS3D, true};
    assert_int_equal(tear_down_rig(NULL), 0);
    set_up_rig_with((lope_assets_def){.keys = &gyro, .key_count = 1});
    assert_int_equal(lope_assets_find_key(assets, "Gyro"), LOPE_KEY_CUSTOM);
    define_axis("a", LOPE_KEY_CUSTOM, LOPE_VALUE_AXIS3D);
    assert_ok(lope_input_axis(input, LOPE_KEY_CUSTOM, xyz(1, 2, 3)));
    tick();
    assert_vector_near(lope_input_value(input, "a"), xyz(1, 2, 3), 0);
    assert_refused(&watcher, lope_input_key(input, LOPE_KEY_CUSTOM + 1, 1), LOPE_ERROR_ARGUMENT, "key");
}

TEST(the_last_device_ignores_a_drifting_stick)
{
    assert_int_equal(lope_input_last_device(input), LOPE_DEVICE_ANY);
    press(LOPE_KEY_E);
    assert_ok(lope_input_key(input, LOPE_KEY_PAD_LEFT_STICK, 0.3));
    assert_int_equal(lope_input_last_device(input), LOPE_DEVICE_KEYBOARD);
    assert_ok(lope_input_key(input, LOPE_KEY_PAD_LEFT_STICK, 0.8));
    release(LOPE_KEY_E);
    assert_int_equal(lope_input_last_device(input), LOPE_DEVICE_GAMEPAD);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIGGED(a_button_reads_one_while_it_is_down),
        RIGGED(a_release_and_a_press_in_one_tick_are_a_new_press),
        RIGGED(a_tap_within_a_tick_lasts_one_tick),
        RIGGED(repeats_and_stray_releases_change_nothing),
        RIGGED(two_taps_in_one_tick_both_count),
        RIGGED(no_press_is_lost_however_the_frames_fall),
        RIGGED(a_relative_axis_sums_and_lasts_one_tick),
        RIGGED(an_absolute_axis_keeps_its_last_sample),
        RIGGED(losing_focus_ends_actions_once_and_fires_no_release),
        RIGGED(unplugging_drops_one_device_and_ignores_its_late_events),
        RIGGED(unplugging_spares_a_hold_that_another_device_keeps_up),
        RIGGED(inputs_that_share_assets_share_nothing_else),
        RIGGED(every_key_is_found_by_its_name_in_any_case),
        RIGGED(the_distance_between_names_counts_edits),
        RIGGED(a_host_can_have_keys_of_its_own),
        RIGGED(the_last_device_ignores_a_drifting_stick),
    };
    return RUN_TESTS(tests);
}
