#include "input/rig.h"

/* Q gives one value to the action "a", and E another. */
static void define_pair(lope_accumulation accumulation, lope_vec3 from_q, lope_vec3 from_e)
{
    lope_action_def def = action("a", LOPE_VALUE_AXIS2D);
    def.accumulation = accumulation;
    define(def);
    lope_modifier range[] = {modifier(LOPE_MODIFIER_ROTATE_BY_YAW), modifier(LOPE_MODIFIER_SCALAR)};
    assert_ok(lope_input_set_camera(input, 45, 80));
    range[1].scale = xyz(from_q.x * sqrt(2), from_q.y * sqrt(2), 0);
    map_with(LOPE_KEY_Q, "a", with_modifiers(range, 2));
    range[1].scale = xyz(from_e.x * sqrt(2), from_e.y * sqrt(2), 0);
    map_with(LOPE_KEY_E, "a", with_modifiers(range, 2));
}

static lope_vec3 value_after(const char *q, const char *e)
{
    play_two("a", LOPE_KEY_Q, q, LOPE_KEY_E, e);
    return lope_input_value(input, "a");
}

TEST(highest_abs_takes_each_axis_and_the_later_of_equals)
{
    define_pair(LOPE_ACCUMULATE_HIGHEST_ABS, xyz(-0.5, 1, 0), xyz(0.3, -1, 0));
    assert_vector_near(value_after("#", "#"), xyz(-0.5, -1, 0), 1e-12);
}

TEST(cumulative_sums_without_a_cap)
{
    define_pair(LOPE_ACCUMULATE_CUMULATIVE, xyz(-0.7, 1, 0), xyz(0.75, 1, 0));
    assert_vector_near(value_after("#", "#"), xyz(0.05, 2, 0), 1e-12);
}

TEST(last_pressed_takes_the_newer_key_even_within_a_tick)
{
    define_pair(LOPE_ACCUMULATE_LAST_PRESSED, xyz(1, 0, 0), xyz(-1, 2, 0));
    assert_vector_near(value_after("##", ".#"), xyz(-1, 2, 0), 1e-12);
    assert_vector_near(value_after(".#", "##"), xyz(1, 2, 0), 1e-12);
    value_after(".", ".");
    press(LOPE_KEY_E);
    assert_vector_near(value_after("#", "#"), xyz(1, 2, 0), 1e-12);
}

TEST(events_follow_from_two_states)
{
    lope_trigger pulse = trigger(LOPE_TRIGGER_PULSE);
    const lope_trigger released = trigger(LOPE_TRIGGER_RELEASED);
    pulse.interval = 0.3;
    define_button("a", LOPE_KEY_E, &pulse, 1);
    define_button("b", LOPE_KEY_Q, &released, 1);
    define_button("c", LOPE_KEY_C, NULL, 0);
    listen_to_all(LOPE_ON_ANY);
    play("a", LOPE_KEY_E, ".#####..");
    assert_heard("a:started a:triggered a:ongoing a:ongoing a:triggered a:ongoing a:canceled");
    play("b", LOPE_KEY_Q, "#...");
    assert_heard("b:started b:triggered b:completed");
    play("c", LOPE_KEY_C, "##.");
    assert_heard("c:started c:triggered c:triggered c:completed");
}

TEST(polling_gives_a_value_only_while_triggered)
{
    const lope_trigger hold = trigger(LOPE_TRIGGER_HOLD);
    define_button("a", LOPE_KEY_E, &hold, 1);
    play("a", LOPE_KEY_E, "#");
    assert_near(lope_input_value(input, "a").x, 0, 0);
    assert_near(status("a").value.x, 1, 0);
    assert_int_equal(lope_input_events(input, "a"), LOPE_ON_STARTED);
}

static void keep_status(void *user, const lope_action_status *seen)
{
    *(lope_action_status *)user = *seen;
}

TEST(an_ending_callback_still_sees_the_totals)
{
    lope_trigger hold = trigger(LOPE_TRIGGER_HOLD);
    hold.hold_time = 0.3;
    define_button("a", LOPE_KEY_E, &hold, 1);
    assert_true(status("a").last_triggered_time < 0);
    lope_action_status ending = {0};
    assert_ok(
        lope_listener_bind(listen_to_all(LOPE_ON_STARTED), "a", LOPE_ON_COMPLETED, keep_status, &ending));
    play("a", LOPE_KEY_E, ".####.");
    assert_near(ending.elapsed_time, 0.4, 1e-12);
    assert_near(ending.triggered_time, 0.2, 1e-12);
    assert_near(ending.last_triggered_time, 0.5, 1e-12);
    assert_near(status("a").elapsed_time + status("a").triggered_time, 0, 0);
    play("a", LOPE_KEY_E, "#");
    assert_near(status("a").elapsed_time, 0.1, 1e-12);
}

TEST(pause_ends_actions_once_while_their_triggers_go_on)
{
    lope_trigger hold = trigger(LOPE_TRIGGER_HOLD);
    hold.hold_time = 0.4;
    define_button("a", LOPE_KEY_E, &hold, 1);
    lope_action_def menu = action("menu", LOPE_VALUE_BOOL);
    menu.trigger_when_paused = true;
    define(menu);
    map("main", mapping(LOPE_KEY_P, "menu"));
    play("a", LOPE_KEY_E, "#");
    listen_to_all(LOPE_ON_ANY);
    assert_ok(lope_input_set_paused(input, true));
    play("a", LOPE_KEY_P, ".#.");
    assert_heard("a:canceled menu:started menu:triggered menu:completed");
    assert_ok(lope_input_set_paused(input, false));
    assert_int_equal(step("a"), 'T');
}

TEST(a_buffered_press_is_taken_once_and_only_in_time)
{
    define_button("a", LOPE_KEY_E, NULL, 0);
    assert_false(lope_input_take_press(input, "a", 10));
    play("a", LOPE_KEY_E, "#..");
    assert_false(lope_input_take_press(input, "a", 0.15));
    assert_true(lope_input_take_press(input, "a", 0.2));
    assert_false(lope_input_take_press(input, "a", 0.2));
    play("a", LOPE_KEY_E, "#");
    assert_true(lope_input_take_press(input, "a", 0));
    play("a", LOPE_KEY_E, "##.");
    assert_false(lope_input_take_press(input, "a", 10));
}

TEST(an_injection_needs_no_context_and_lasts_one_tick)
{
    lope_modifier twice = modifier(LOPE_MODIFIER_SCALAR);
    twice.scale.x = 2;
    lope_action_def def = action("a", LOPE_VALUE_AXIS1D);
    def.rules = with_modifiers(&twice, 1);
    assert_ok(lope_assets_add_action(assets, &def));
    assert_ok(lope_input_inject(input, "a", xyz(0.4, 1, 1), &def.rules));
    tick();
    assert_vector_near(lope_input_value(input, "a"), xyz(1.6, 0, 0), 0);
    tick();
    assert_int_equal(lope_input_events(input, "a"), LOPE_ON_COMPLETED);
}

TEST(injections_accumulate_with_keys_and_each_other)
{
    define_pair(LOPE_ACCUMULATE_CUMULATIVE, xyz(1, 0, 0), xyz(0, 0, 0));
    assert_ok(lope_input_inject(input, "a", xyz(2, 0, 0), NULL));
    assert_ok(lope_input_inject(input, "a", xyz(4, 0, 0), NULL));
    assert_near(value_after("#", ".").x, 7, 1e-12);
}

TEST(an_injection_is_released_in_the_tick_after)
{
    const lope_trigger released = trigger(LOPE_TRIGGER_RELEASED);
    const lope_rules rules = with_triggers(&released, 1);
    define(action("a", LOPE_VALUE_BOOL));
    assert_ok(lope_input_inject(input, "a", xyz(1, 0, 0), &rules));
    assert_string_equal(play("a", LOPE_KEY_Z, "..."), "oT.");
}

TEST(injecting_on_every_tick_is_a_hold_and_allocates_once)
{
    lope_trigger hold = trigger(LOPE_TRIGGER_HOLD);
    hold.hold_time = 0.3;
    define_button("a", LOPE_KEY_E, &hold, 1);
    assert_ok(lope_input_inject(input, "a", xyz(1, 0, 0), NULL));
    const size_t allocations = watcher.allocations;
    for (const char *wanted = "ooTT"; *wanted; wanted++) {
        assert_int_equal(step("a"), *wanted);
        assert_ok(lope_input_inject(input, "a", xyz(1, 0, 0), NULL));
    }
    assert_int_equal(watcher.allocations, allocations);
}

TEST(a_held_injection_keeps_its_triggers_through_a_new_value)
{
    lope_trigger hold = trigger(LOPE_TRIGGER_HOLD);
    hold.hold_time = 0.3;
    const lope_rules rules = with_triggers(&hold, 1);
    define(action("a", LOPE_VALUE_AXIS1D));
    lope_mapping_def named = mapping(LOPE_KEY_E, "a");
    named.label.name = "charge";
    map("low", named);
    assert_ok(lope_input_hold_injection(input, "charge", xyz(1, 0, 0), &rules));
    assert_int_equal(step("a"), 'o');
    assert_ok(lope_input_hold_injection(input, "a", xyz(2, 0, 0), NULL));
    assert_int_equal(step("a"), 'o');
    assert_ok(lope_input_hold_injection(input, "a", xyz(3, 0, 0), &rules));
    assert_string_equal(play("a", LOPE_KEY_Z, ".."), "TT");
    assert_near(lope_input_value(input, "a").x, 3, 0);
    assert_ok(lope_input_stop_injection(input, "charge"));
    assert_int_equal(step("a"), '.');
}

static const char *explained(const char *name)
{
    static char text[512];
    const size_t length = lope_input_explain(input, name, text, sizeof text);
    assert_int_equal(length, strlen(text));
    return text;
}

TEST(an_explanation_names_what_gave_hid_and_blocked)
{
    const lope_trigger shifted = chord("shift");
    define_button("shift", LOPE_KEY_LEFT_SHIFT, NULL, 0);
    define_button("use", LOPE_KEY_E, NULL, 0);
    define_button("drop", LOPE_KEY_E, &shifted, 1);
    map("main", mapping(LOPE_KEY_F, "use"));
    map("main", mapping(LOPE_KEY_G, "use"));
    map("high", mapping(LOPE_KEY_G, "shift"));
    map("low", mapping(LOPE_KEY_H, "use"));
    add_context("high", 1);
    assert_string_equal(explained("drop"),
                        "drop: none (0, 0, 0), needs shift\n  e in main: none (0, 0, 0)\n");
    press(LOPE_KEY_F);
    play_two("use", LOPE_KEY_LEFT_SHIFT, "#", LOPE_KEY_E, "#");
    assert_string_equal(explained("use"), "use: triggered (1, 0, 0)\n"
                                          "  e in main: none (1, 0, 0), silenced by the chord of drop\n"
                                          "  f in main: triggered (1, 0, 0)\n"
                                          "  g in main: consumed by shift in high\n"
                                          "  low: not added\n");
    assert_non_null(strstr(explained("shift"), "callbacks withheld"));
    assert_ok(lope_input_set_paused(input, true));
    tick();
    assert_non_null(strstr(explained("shift"), "paused"));
}

TEST(an_explanation_names_a_blocker_only_while_it_blocks)
{
    lope_trigger blocked = trigger(LOPE_TRIGGER_BLOCK_BY);
    blocked.actions = (lope_names){(const char *[]){"menu"}, 1};
    define_button("menu", LOPE_KEY_ESCAPE, NULL, 0);
    define_button("use", LOPE_KEY_E, &blocked, 1);
    play("use", LOPE_KEY_E, "#");
    assert_null(strstr(explained("use"), "blocked"));
    play("use", LOPE_KEY_ESCAPE, "#");
    assert_non_null(strstr(explained("use"), "use: none (1, 0, 0), blocked by menu\n"));
}

TEST(an_explanation_says_why_a_key_does_not_arrive)
{
    define_button("jump", LOPE_KEY_PAD_SOUTH, NULL, 0);
    play("jump", LOPE_KEY_J, "#");
    map("main", mapping(LOPE_KEY_J, "jump"));
    assert_ok(lope_input_set_connected(input, LOPE_DEVICE_GAMEPAD, false));
    tick();
    assert_string_equal(explained("jump"), "jump: none (0, 0, 0)\n"
                                           "  pad_south in main: none (0, 0, 0), unplugged\n"
                                           "  j in main: none (0, 0, 0), ignored until released\n");
    assert_ok(lope_input_start_capture(input, LOPE_DEVICE_ANY, LOPE_KEY_NONE));
    assert_non_null(strstr(explained("jump"), "  a capture is taking every key\n"));
    assert_ok(lope_input_add_context(input, "high", 1));
    assert_non_null(strstr(explained("jump"), "  a rebuild is waiting"));
}

TEST(an_explanation_lists_the_actions_own_injections_and_filtered_contexts)
{
    define(action("steer", LOPE_VALUE_AXIS1D));
    define(action("other", LOPE_VALUE_AXIS1D));
    const lope_mapping_def key = mapping(LOPE_KEY_D, "steer");
    const lope_context_def boat = {sizeof boat, "boat", .mappings = &key, .mapping_count = 1,
                                   .mode_filter.all = {(const char *[]){"afloat"}, 1}};
    assert_ok(lope_assets_add_context(assets, &boat));
    add_context("boat", 0);
    assert_ok(lope_input_inject(input, "steer", xyz(0.5, 0, 0), NULL));
    assert_ok(lope_input_inject(input, "other", xyz(2, 0, 0), NULL));
    tick();
    assert_string_equal(explained("steer"), "steer: triggered (0.5, 0, 0)\n"
                                            "  injected: triggered (0.5, 0, 0)\n"
                                            "  boat: its mode filter fails\n");
    play("steer", LOPE_KEY_Z, "..");
    assert_null(strstr(explained("steer"), "injected"));
}

TEST(an_explanation_is_cut_to_fit)
{
    define(action("a", LOPE_VALUE_BOOL));
    char text[8];
    assert_int_equal(lope_input_explain(input, "a", text, sizeof text),
                     lope_input_explain(input, "a", NULL, 0));
    assert_string_equal(text, "a: none");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIGGED(highest_abs_takes_each_axis_and_the_later_of_equals),
        RIGGED(cumulative_sums_without_a_cap),
        RIGGED(last_pressed_takes_the_newer_key_even_within_a_tick),
        RIGGED(events_follow_from_two_states),
        RIGGED(polling_gives_a_value_only_while_triggered),
        RIGGED(an_ending_callback_still_sees_the_totals),
        RIGGED(pause_ends_actions_once_while_their_triggers_go_on),
        RIGGED(a_buffered_press_is_taken_once_and_only_in_time),
        RIGGED(an_injection_needs_no_context_and_lasts_one_tick),
        RIGGED(injections_accumulate_with_keys_and_each_other),
        RIGGED(an_injection_is_released_in_the_tick_after),
        RIGGED(injecting_on_every_tick_is_a_hold_and_allocates_once),
        RIGGED(a_held_injection_keeps_its_triggers_through_a_new_value),
        RIGGED(an_explanation_names_what_gave_hid_and_blocked),
        RIGGED(an_explanation_names_a_blocker_only_while_it_blocks),
        RIGGED(an_explanation_says_why_a_key_does_not_arrive),
        RIGGED(an_explanation_lists_the_actions_own_injections_and_filtered_contexts),
        RIGGED(an_explanation_is_cut_to_fit),
    };
    return RUN_TESTS(tests);
}
