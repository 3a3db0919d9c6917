#include "input/rig.h"

/* Plays a pattern through a trigger, on an action and then on a mapping, which must agree. */
static void check_trigger(lope_trigger def, const char *pattern, const char *wanted)
{
    for (int on_mapping = 0; on_mapping < 2; on_mapping++) {
        lope_action_def a = action("a", LOPE_VALUE_AXIS1D);
        lope_mapping_def m = mapping(LOPE_KEY_PAD_RIGHT_TRIGGER, "a");
        *(on_mapping ? &m.rules : &a.rules) = with_triggers(&def, 1);
        assert_int_equal(tear_down_rig(NULL), 0);
        set_up_rig(NULL);
        define(a);
        map("main", m);
        assert_string_equal(play("a", LOPE_KEY_PAD_RIGHT_TRIGGER, pattern), wanted);
    }
}

static lope_trigger hold_for(lope_trigger_type type, double seconds)
{
    lope_trigger made = trigger(type);
    made.hold_time = seconds;
    return made;
}

TEST(down_fires_from_the_threshold_up)
{
    check_trigger(trigger(LOPE_TRIGGER_DOWN), ".45#54.", "..TTT..");
}

TEST(a_release_threshold_keeps_a_wavering_axis_actuated)
{
    lope_trigger down = trigger(LOPE_TRIGGER_DOWN);
    down.release_threshold = 0.3;
    check_trigger(down, "45432345", ".TTT...T");
}

TEST(a_threshold_of_zero_is_always_met)
{
    lope_trigger down = trigger(LOPE_TRIGGER_DOWN);
    down.actuation_threshold = 0;
    check_trigger(down, "...#...", "TTTTTTT");
}

TEST(pressed_fires_once_for_each_press)
{
    check_trigger(trigger(LOPE_TRIGGER_PRESSED), ".###.#", ".T...T");
}

TEST(released_fires_on_letting_go)
{
    check_trigger(trigger(LOPE_TRIGGER_RELEASED), ".##..", ".ooT.");
}

TEST(hold_fires_from_its_time_on_despite_rounding)
{
    check_trigger(trigger(LOPE_TRIGGER_HOLD), "###########.##.", "oooooooooTT.oo.");
}

TEST(a_one_shot_hold_fires_once)
{
    lope_trigger hold = hold_for(LOPE_TRIGGER_HOLD, 0.3);
    hold.one_shot = true;
    check_trigger(hold, "#####.###", "ooT...ooT");
}

TEST(hold_and_release_counts_the_release_tick)
{
    check_trigger(trigger(LOPE_TRIGGER_HOLD_AND_RELEASE), "###.####..", "ooo.ooooT.");
}

TEST(a_tap_must_be_shorter_than_its_time)
{
    check_trigger(trigger(LOPE_TRIGGER_TAP), "#..##.###.", "oT.o..o...");
}

TEST(repeated_taps_must_be_short_and_close)
{
    const lope_trigger taps = trigger(LOPE_TRIGGER_REPEATED_TAP);
    check_trigger(taps, "#.#.#.#..", "oooToooT.");
    check_trigger(taps, "#....#.", "ooooooT");
    check_trigger(taps, "#.......#.#.", "ooooooo.oooT");
    check_trigger(taps, "#.##.#.#.", "ooo..oooT");
}

TEST(a_triple_tap_needs_three)
{
    lope_trigger taps = trigger(LOPE_TRIGGER_REPEATED_TAP);
    taps.taps = 3;
    check_trigger(taps, "#.#.#..", "oooooT.");
}

TEST(a_pulse_repeats_up_to_its_limit)
{
    lope_trigger pulse = trigger(LOPE_TRIGGER_PULSE);
    pulse.interval = 0.3;
    check_trigger(pulse, "########.##", "TooTooTo.To");
    pulse.trigger_on_start = false;
    check_trigger(pulse, "########", "oooTooTo");
    pulse.limit = 1;
    check_trigger(pulse, "########.####", "oooT.....oooT");
}

TEST(a_toggle_flips_on_each_press)
{
    check_trigger(trigger(LOPE_TRIGGER_TOGGLE), "##...##..#", "TTTTT....T");
}

TEST(a_flick_must_cross_quickly_and_return_to_rest)
{
    lope_trigger flick = trigger(LOPE_TRIGGER_FLICK);
    flick.flick_time = 0.3;
    check_trigger(flick, "133##3#1#.333#", ".ooT....T.oo..");
}

TEST(a_hair_trigger_follows_the_turns_of_the_pull)
{
    lope_trigger hair = trigger(LOPE_TRIGGER_HAIR);
    hair.actuation_threshold = 0.25;
    check_trigger(hair, "239765679...3", ".TTT....T...T");
}

TEST(a_cooldown_counts_only_time_released)
{
    lope_trigger cooldown = trigger(LOPE_TRIGGER_COOLDOWN);
    cooldown.duration = 0.3;
    check_trigger(cooldown, "##..###.#...#", "TT......T...T");
}

TEST(losing_focus_does_not_skip_a_cooldown)
{
    const lope_trigger cooldown = trigger(LOPE_TRIGGER_COOLDOWN);
    define_button("a", LOPE_KEY_E, &cooldown, 1);
    play("a", LOPE_KEY_E, "#");
    assert_ok(lope_input_lose_focus(input));
    assert_string_equal(play("a", LOPE_KEY_E, ".#....#"), "......T");
}

TEST(block_by_silences_while_any_of_its_actions_fires)
{
    lope_trigger block = trigger(LOPE_TRIGGER_BLOCK_BY);
    block.actions = (lope_names){(const char *[]){"x", "y"}, 2};
    define(action("x", LOPE_VALUE_BOOL));
    define(action("y", LOPE_VALUE_BOOL));
    define_button("a", LOPE_KEY_E, &block, 1);
    map("main", mapping(LOPE_KEY_Y, "y"));
    assert_string_equal(play_two("a", LOPE_KEY_E, ".####", LOPE_KEY_Y, "..##."), ".T..T");
}

TEST(one_explicit_trigger_of_several_is_enough)
{
    const lope_trigger either[] = {trigger(LOPE_TRIGGER_PRESSED), hold_for(LOPE_TRIGGER_HOLD, 0.3)};
    define_button("a", LOPE_KEY_E, either, COUNT(either));
    assert_string_equal(play("a", LOPE_KEY_E, "####."), "ToTT.");
}

TEST(every_implicit_trigger_must_fire_too)
{
    define_button("shift", LOPE_KEY_LEFT_SHIFT, NULL, 0);
    const lope_trigger both[] = {chord("shift"), trigger(LOPE_TRIGGER_RELEASED)};
    define_button("a", LOPE_KEY_E, both, COUNT(both));
    assert_string_equal(play_two("a", LOPE_KEY_E, "#...#..", LOPE_KEY_LEFT_SHIFT, "...####"), "oo..oT.");
}

TEST(with_triggers_on_both_layers_the_lower_state_counts)
{
    const lope_trigger quick = hold_for(LOPE_TRIGGER_HOLD, 0.2);
    const lope_trigger slow = hold_for(LOPE_TRIGGER_HOLD, 0.4);
    define_button("a", LOPE_KEY_Q, &quick, 1);
    map_with(LOPE_KEY_E, "a", with_triggers(&slow, 1));
    assert_string_equal(play("a", LOPE_KEY_E, "#####."), "oooTT.");
    assert_string_equal(play("a", LOPE_KEY_Q, "###."), "oTT.");
}

TEST(a_mappings_triggers_let_through_the_release_of_a_press_that_they_let_through)
{
    const lope_trigger down = trigger(LOPE_TRIGGER_DOWN);
    const lope_trigger released = trigger(LOPE_TRIGGER_RELEASED);
    define_button("a", LOPE_KEY_Q, &released, 1);
    map_with(LOPE_KEY_E, "a", with_triggers(&down, 1));
    assert_string_equal(play_two("a", LOPE_KEY_E, "#...", LOPE_KEY_Q, "..#."), "oToT");
}

TEST(a_gate_that_closes_ends_an_action_whose_other_keys_sum_to_nothing)
{
    const lope_trigger down = trigger(LOPE_TRIGGER_DOWN);
    const lope_modifier negate = modifier(LOPE_MODIFIER_NEGATE);
    lope_action_def def = action("a", LOPE_VALUE_AXIS1D);
    def.accumulation = LOPE_ACCUMULATE_CUMULATIVE;
    define(def);
    map("main", mapping(LOPE_KEY_D, "a"));
    map_with(LOPE_KEY_A, "a", with_modifiers(&negate, 1));
    map_with(LOPE_KEY_E, "a", with_triggers(&down, 1));
    assert_string_equal(play_two("a", LOPE_KEY_D, "####", LOPE_KEY_A, "..##"), "TT..");
    assert_string_equal(play("a", LOPE_KEY_E, "#..."), "TT..");
}

TEST(only_a_trigger_that_asks_follows_time_dilation)
{
    lope_trigger hold = hold_for(LOPE_TRIGGER_HOLD, 0.2);
    define_button("real", LOPE_KEY_E, &hold, 1);
    hold.affected_by_time_dilation = true;
    define_button("game", LOPE_KEY_E, &hold, 1);
    assert_ok(lope_input_set_time_dilation(input, 0.5));
    assert_string_equal(play("real", LOPE_KEY_E, "###."), "oTT.");
    assert_string_equal(play("game", LOPE_KEY_E, "####."), "oooT.");
}

TEST(timed_triggers_report_their_progress)
{
    check_trigger(trigger(LOPE_TRIGGER_HOLD), "###", "ooo");
    assert_near(status("a").progress, 0.3, 1e-12);
    check_trigger(trigger(LOPE_TRIGGER_HOLD_AND_RELEASE), "#######", "ooooooo");
    assert_near(status("a").progress, 1, 0);
    check_trigger(trigger(LOPE_TRIGGER_PULSE), "####", "Tooo");
    assert_near(status("a").progress, 0.4, 1e-12);
    check_trigger(trigger(LOPE_TRIGGER_COOLDOWN), "#..", "T..");
    assert_near(status("a").progress, 0.4, 1e-12);
    check_trigger(trigger(LOPE_TRIGGER_HOLD), "###.", "ooo.");
    assert_near(status("a").progress, 0, 0);
}

TEST(a_player_can_have_triggers_of_its_own)
{
    const lope_trigger pressed = trigger(LOPE_TRIGGER_PRESSED);
    const lope_trigger released = trigger(LOPE_TRIGGER_RELEASED);
    define_button("a", LOPE_KEY_E, &pressed, 1);
    assert_ok(lope_input_set_triggers(input, "a", &released, 1));
    assert_string_equal(play("a", LOPE_KEY_E, "##."), "ooT");
    assert_ok(lope_input_set_triggers(input, "a", &released, 0));
    assert_string_equal(play("a", LOPE_KEY_E, "##."), "TT.");
    assert_ok(lope_input_set_triggers(input, "a", NULL, 0));
    assert_string_equal(play("a", LOPE_KEY_E, "##."), "T..");
}

static lope_action_state every_nth_tick(const lope_custom_call *call, double *progress)
{
    int *ticks = call->state;
    *ticks += call->value.x != 0;
    *progress = *ticks / 100.0;
    assert_int_equal(lope_input_key(input, LOPE_KEY_Z, 1), call->input == input ? LOPE_ERROR_STATE : LOPE_OK);
    return call->value.x != 0 && *ticks % (int)call->parameters[0] == 0 ? LOPE_ACTION_TRIGGERED
                                                                        : LOPE_ACTION_NONE;
}

TEST(a_custom_trigger_has_state_for_each_player)
{
    const lope_custom_type type = {.name = "nth", .trigger = every_nth_tick, .state_size = sizeof(int)};
    assert_int_equal(tear_down_rig(NULL), 0);
    set_up_rig_with((lope_assets_def){.custom_types = &type, .custom_type_count = 1});
    lope_trigger third = trigger(LOPE_TRIGGER_CUSTOM);
    third.custom = "nth";
    third.parameters[0] = 3;
    define_button("a", LOPE_KEY_E, &third, 1);
    assert_string_equal(play("a", LOPE_KEY_E, "##.###"), "...T..");
    assert_near(status("a").progress, 0.05, 0);

    lope_input *first = input;
    assert_ok(lope_input_create(assets, &input));
    add_context("main", 0);
    assert_string_equal(play("a", LOPE_KEY_E, "###"), "..T");
    lope_input_destroy(first);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIGGED(down_fires_from_the_threshold_up),
        RIGGED(a_release_threshold_keeps_a_wavering_axis_actuated),
        RIGGED(a_threshold_of_zero_is_always_met),
        RIGGED(pressed_fires_once_for_each_press),
        RIGGED(released_fires_on_letting_go),
        RIGGED(hold_fires_from_its_time_on_despite_rounding),
        RIGGED(a_one_shot_hold_fires_once),
        RIGGED(hold_and_release_counts_the_release_tick),
        RIGGED(a_tap_must_be_shorter_than_its_time),
        RIGGED(repeated_taps_must_be_short_and_close),
        RIGGED(a_triple_tap_needs_three),
        RIGGED(a_pulse_repeats_up_to_its_limit),
        RIGGED(a_toggle_flips_on_each_press),
        RIGGED(a_flick_must_cross_quickly_and_return_to_rest),
        RIGGED(a_hair_trigger_follows_the_turns_of_the_pull),
        RIGGED(a_cooldown_counts_only_time_released),
        RIGGED(losing_focus_does_not_skip_a_cooldown),
        RIGGED(block_by_silences_while_any_of_its_actions_fires),
        RIGGED(one_explicit_trigger_of_several_is_enough),
        RIGGED(every_implicit_trigger_must_fire_too),
        RIGGED(with_triggers_on_both_layers_the_lower_state_counts),
        RIGGED(a_mappings_triggers_let_through_the_release_of_a_press_that_they_let_through),
        RIGGED(a_gate_that_closes_ends_an_action_whose_other_keys_sum_to_nothing),
        RIGGED(only_a_trigger_that_asks_follows_time_dilation),
        RIGGED(timed_triggers_report_their_progress),
        RIGGED(a_player_can_have_triggers_of_its_own),
        RIGGED(a_custom_trigger_has_state_for_each_player),
    };
    return RUN_TESTS(tests);
}
