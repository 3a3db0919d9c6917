#include "input/rig.h"

#include <ctype.h>

static void define_shifted(const char *name, lope_key key, bool withholds)
{
    lope_trigger shifted = chord("shift");
    shifted.only_last_in_chord = withholds;
    define(action(name, LOPE_VALUE_BOOL));
    map_with(key, name, with_triggers(&shifted, 1));
}

/* E alone is "use", and with shift it is "drop". Shift is mapped last, so that it must be sorted first. */
static void define_use_and_drop(bool withholds)
{
    define(action("shift", LOPE_VALUE_BOOL));
    define_button("use", LOPE_KEY_E, NULL, 0);
    define_shifted("drop", LOPE_KEY_E, withholds);
    map("main", mapping(LOPE_KEY_LEFT_SHIFT, "shift"));
}

static const char *play_shift_e(const char *name, const char *shift, const char *e)
{
    return play_two(name, LOPE_KEY_LEFT_SHIFT, shift, LOPE_KEY_E, e);
}

TEST(a_chord_needs_its_key_and_its_action_in_the_same_tick)
{
    define_use_and_drop(true);
    assert_string_equal(play_shift_e("drop", "#..##.", ".#.#.."), "...T..");
}

TEST(a_chord_copies_an_ongoing_state)
{
    const lope_trigger hold = trigger(LOPE_TRIGGER_HOLD);
    define_use_and_drop(true);
    assert_ok(lope_input_set_triggers(input, "shift", &hold, 1));
    assert_string_equal(play_shift_e("drop", "##", ".#"), ".o");
}

TEST(a_chord_silences_the_plain_key_until_it_is_released)
{
    define_use_and_drop(true);
    assert_string_equal(play_shift_e("use", "##....#", ".##.###"), "....TT.");
}

TEST(a_silenced_key_fires_no_release)
{
    const lope_trigger released = trigger(LOPE_TRIGGER_RELEASED);
    define_use_and_drop(true);
    assert_ok(lope_input_set_triggers(input, "use", &released, 1));
    define(action("other", LOPE_VALUE_BOOL));
    map_with(LOPE_KEY_E, "other", with_triggers(&released, 1));
    assert_string_equal(play_shift_e("use", "#....", "##.#."), "...oT");
    assert_string_equal(play_shift_e("other", ".#....", ".##.#."), "....oT");
}

TEST(a_silenced_key_adds_nothing_to_an_axis)
{
    define_use_and_drop(true);
    lope_action_def lean = action("lean", LOPE_VALUE_AXIS1D);
    lean.accumulation = LOPE_ACCUMULATE_CUMULATIVE;
    define(lean);
    map("main", mapping(LOPE_KEY_E, "lean"));
    map("main", mapping(LOPE_KEY_Q, "lean"));
    press(LOPE_KEY_Q);
    play_shift_e("lean", "#", "#");
    assert_near(lope_input_value(input, "lean").x, 1, 0);
}

TEST(more_chords_go_first_and_equal_chords_share)
{
    define_use_and_drop(true);
    define_shifted("also", LOPE_KEY_E, true);
    define_button("control", LOPE_KEY_LEFT_CONTROL, NULL, 0);
    const lope_trigger both[] = {chord("shift"), chord("control")};
    define_button("drop_all", LOPE_KEY_E, both, 2);
    listen_to_all(LOPE_ON_TRIGGERED);
    play_shift_e("drop", "#.", "#.");
    assert_heard("drop:triggered also:triggered");
    press(LOPE_KEY_LEFT_CONTROL);
    play_shift_e("drop", "#", "#");
    assert_heard("drop_all:triggered");
}

TEST(a_chorded_mapping_leaves_its_key_to_lower_contexts)
{
    define_button("shift", LOPE_KEY_LEFT_SHIFT, NULL, 0);
    define_shifted("drop", LOPE_KEY_E, true);
    define(action("use", LOPE_VALUE_BOOL));
    map("low", mapping(LOPE_KEY_E, "use"));
    add_context("low", -1);
    assert_string_equal(play_shift_e("use", "..#", "#.#"), "T..");
}

TEST(a_chord_withholds_its_actions_callbacks_unless_told_not_to)
{
    define_use_and_drop(true);
    define_shifted("peek", LOPE_KEY_Q, false);
    listen_to_all(LOPE_ON_TRIGGERED);
    play_shift_e("drop", "###", ".#.");
    assert_heard("shift:triggered drop:triggered shift:triggered");
    play("peek", LOPE_KEY_Q, "#");
    assert_heard("shift:triggered peek:triggered");
}

/* Each letter is an action on the key of that letter. */
static void define_letters(const char *letters, bool longest_wins)
{
    for (; *letters; letters++) {
        const char name[] = {*letters, '\0'};
        lope_action_def def = action(name, LOPE_VALUE_BOOL);
        def.longest_wins = longest_wins;
        define(def);
        map("main", mapping(lope_assets_find_key(assets, name), name));
    }
}

static lope_trigger combo_of(const char *letters, uint32_t events)
{
    static char names[8][2];
    static lope_combo_step steps[8];
    lope_trigger made = trigger(LOPE_TRIGGER_COMBO);
    for (; letters[made.step_count]; made.step_count++) {
        names[made.step_count][0] = letters[made.step_count];
        steps[made.step_count] = (lope_combo_step){names[made.step_count], events, 0.5};
    }
    made.steps = steps;
    return made;
}

/* In the context that goes first, so that it must be sorted after its steps. */
static void define_combo(const char *name, lope_trigger combo, bool longest_wins)
{
    lope_action_def def = action(name, LOPE_VALUE_BOOL);
    def.rules = with_triggers(&combo, 1);
    def.longest_wins = longest_wins;
    define(def);
    map("high", mapping(LOPE_KEY_NONE, name));
    add_context("high", 1);
}

/* A tick for each character. A small letter is tapped, a capital is pressed and held, and a dot waits. */
static const char *type(const char *name, const char *letters)
{
    static char states[64];
    memset(states, 0, sizeof states);
    for (size_t i = 0; letters[i]; i++) {
        const lope_key key = lope_assets_find_key(assets, (char[]){letters[i], '\0'});
        if (key != LOPE_KEY_NONE) {
            press(key);
            assert_ok(lope_input_key(input, key, isupper(letters[i]) != 0));
        }
        states[i] = step(name);
    }
    return states;
}

TEST(a_combo_fires_for_one_tick_on_its_last_step)
{
    define_letters("wsa", false);
    define_combo("combo", combo_of("wsa", LOPE_ON_TRIGGERED), false);
    assert_string_equal(type("combo", "sa.w.sa.wsa."), "...oooT.ooT.");
}

TEST(a_step_out_of_turn_resets_a_combo)
{
    define_letters("wsa", false);
    define_combo("combo", combo_of("wsa", LOPE_ON_TRIGGERED), false);
    assert_string_equal(type("combo", "wasa.wswsa"), "o....ooooT");
}

TEST(a_combo_may_repeat_a_step)
{
    define_letters("ws", false);
    define_combo("combo", combo_of("wws", LOPE_ON_STARTED), false);
    assert_string_equal(type("combo", "w.ws"), "oooT");
}

TEST(each_step_has_a_time_limit)
{
    define_letters("ws", false);
    define_combo("combo", combo_of("ws", LOPE_ON_TRIGGERED), false);
    assert_string_equal(type("combo", "w...s.w....s"), "ooooT.ooooo.");
}

TEST(a_combo_can_have_a_total_time_limit)
{
    define_letters("wsa", false);
    lope_trigger combo = combo_of("wsa", LOPE_ON_TRIGGERED);
    combo.total_time_limit = 0.4;
    define_combo("combo", combo, false);
    assert_string_equal(type("combo", "w.sa.w.s.a"), "oooT.oooo.");
}

TEST(a_cancel_action_resets_a_combo)
{
    define_letters("wsx", false);
    lope_trigger combo = combo_of("ws", LOPE_ON_TRIGGERED);
    combo.cancel_actions = &(lope_combo_step){"x", LOPE_ON_TRIGGERED, 0};
    combo.cancel_action_count = 1;
    define_combo("combo", combo, false);
    assert_string_equal(type("combo", "wxs.ws"), "o...oT");
}

TEST(keys_may_overlap_only_in_steps_that_wait_for_started)
{
    define_letters("wsa", false);
    define_combo("on_triggered", combo_of("wsa", LOPE_ON_TRIGGERED), false);
    define_combo("on_started", combo_of("wsa", LOPE_ON_STARTED), false);
    assert_string_equal(type("on_started", "Wsa"), "ooT");
    assert_int_equal(status("on_triggered").state, LOPE_ACTION_ONGOING);
}

static void define_nested_combos(bool longest_wins)
{
    define_letters("wsa", false);
    define_letters("c", longest_wins);
    define_combo("short", combo_of("sac", LOPE_ON_STARTED), longest_wins);
    define_combo("long", combo_of("wsac", LOPE_ON_STARTED), longest_wins);
    type("long", "wsa");
}

TEST(by_default_all_that_end_together_fire)
{
    define_nested_combos(false);
    listen_to_all(LOPE_ON_TRIGGERED);
    type("long", "c");
    assert_heard("c:triggered short:triggered long:triggered");
}

TEST(the_longest_wins_and_the_losers_stay_muted)
{
    define_nested_combos(true);
    listen_to_all(LOPE_ON_ANY);
    type("long", "C");
    assert_heard("a:completed short:canceled long:triggered");
    assert_string_equal(play("c", LOPE_KEY_C, "##.#"), "...T");
}

TEST(a_losers_explanation_names_the_winner)
{
    define_nested_combos(true);
    type("long", "C");
    char text[256];
    lope_input_explain(input, "short", text, sizeof text);
    assert_non_null(strstr(text, ", lost to the combo long\n"));
}

TEST(of_equal_combos_the_first_mapped_wins)
{
    define_letters("ws", false);
    define_combo("first", combo_of("ws", LOPE_ON_STARTED), true);
    define_combo("second", combo_of("ws", LOPE_ON_STARTED), true);
    assert_string_equal(type("first", "ws"), "oT");
    assert_int_equal(lope_input_events(input, "second"), LOPE_ON_CANCELED);
}

TEST(combos_with_different_endings_do_not_compete)
{
    define_letters("wsa", false);
    define_combo("prefix", combo_of("ws", LOPE_ON_STARTED), true);
    define_combo("whole", combo_of("wsa", LOPE_ON_STARTED), true);
    assert_string_equal(type("prefix", "ws"), "oT");
    assert_string_equal(type("whole", "a"), "T");
}

TEST(in_unreal_order_combos_fire_a_tick_late_and_do_not_compete)
{
    assert_ok(lope_input_set_unreal_order(input, true));
    define_nested_combos(true);
    listen_to_all(LOPE_ON_TRIGGERED);
    type("long", "c");
    assert_heard("c:triggered");
    tick();
    assert_heard("short:triggered long:triggered");
}

TEST(a_cycle_is_reported_and_reads_the_tick_before)
{
    lope_trigger block = trigger(LOPE_TRIGGER_BLOCK_BY);
    block.actions = (lope_names){(const char *[]){"a"}, 1};
    define_button("a", LOPE_KEY_E, &block, 1);
    assert_string_equal(play("a", LOPE_KEY_E, "####"), "T.T.");
    assert_int_equal(watcher.messages, 1);
    assert_non_null(strstr(watcher.message, "cycle"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIGGED(a_chord_needs_its_key_and_its_action_in_the_same_tick),
        RIGGED(a_chord_copies_an_ongoing_state),
        RIGGED(a_chord_silences_the_plain_key_until_it_is_released),
        RIGGED(a_silenced_key_fires_no_release),
        RIGGED(a_silenced_key_adds_nothing_to_an_axis),
        RIGGED(more_chords_go_first_and_equal_chords_share),
        RIGGED(a_chorded_mapping_leaves_its_key_to_lower_contexts),
        RIGGED(a_chord_withholds_its_actions_callbacks_unless_told_not_to),
        RIGGED(a_combo_fires_for_one_tick_on_its_last_step),
        RIGGED(a_step_out_of_turn_resets_a_combo),
        RIGGED(a_combo_may_repeat_a_step),
        RIGGED(each_step_has_a_time_limit),
        RIGGED(a_combo_can_have_a_total_time_limit),
        RIGGED(a_cancel_action_resets_a_combo),
        RIGGED(keys_may_overlap_only_in_steps_that_wait_for_started),
        RIGGED(by_default_all_that_end_together_fire),
        RIGGED(the_longest_wins_and_the_losers_stay_muted),
        RIGGED(a_losers_explanation_names_the_winner),
        RIGGED(of_equal_combos_the_first_mapped_wins),
        RIGGED(combos_with_different_endings_do_not_compete),
        RIGGED(in_unreal_order_combos_fire_a_tick_late_and_do_not_compete),
        RIGGED(a_cycle_is_reported_and_reads_the_tick_before),
    };
    return RUN_TESTS(tests);
}
