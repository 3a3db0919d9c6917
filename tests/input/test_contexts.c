#include "input/rig.h"

/* E is "use" in "main", and "honk" in "high", which is not added. */
static void define_rivals(bool honk_consumes)
{
    define_button("use", LOPE_KEY_E, NULL, 0);
    lope_action_def honk = action("honk", LOPE_VALUE_BOOL);
    honk.consume_input = honk_consumes;
    define(honk);
    map("high", mapping(LOPE_KEY_E, "honk"));
    listen_to_all(LOPE_ON_TRIGGERED);
}

static void tap_e(void)
{
    play("use", LOPE_KEY_E, "#.");
}

static void define_context(lope_context_def def)
{
    const lope_mapping_def only = mapping(LOPE_KEY_E, "a");
    define(action("a", LOPE_VALUE_BOOL));
    def.size = sizeof def;
    def.mappings = &only;
    def.mapping_count = 1;
    assert_ok(lope_assets_add_context(assets, &def));
}

TEST(the_highest_context_takes_a_key_and_of_equals_the_latest)
{
    define_rivals(true);
    add_context("high", -1);
    tap_e();
    add_context("high", 0);
    tap_e();
    add_context("main", 0);
    tap_e();
    assert_heard("use:triggered honk:triggered use:triggered");
}

TEST(an_action_that_does_not_consume_shares_its_key)
{
    define_rivals(false);
    add_context("high", 1);
    tap_e();
    assert_heard("use:triggered honk:triggered");
}

TEST(a_key_is_consumed_whether_or_not_the_action_fires)
{
    define_rivals(true);
    const lope_trigger hold = trigger(LOPE_TRIGGER_HOLD);
    assert_ok(lope_input_set_triggers(input, "honk", &hold, 1));
    add_context("high", 1);
    tap_e();
    assert_heard("");
}

TEST(mappings_in_one_context_do_not_hide_each_other)
{
    define_rivals(true);
    map("main", mapping(LOPE_KEY_E, "honk"));
    tap_e();
    assert_heard("use:triggered honk:triggered");
}

TEST(a_change_waits_for_the_end_of_the_tick)
{
    define_rivals(true);
    assert_ok(lope_input_add_context(input, "high", 1));
    assert_true(lope_input_has_context(input, "high"));
    tap_e();
    tap_e();
    assert_heard("use:triggered honk:triggered");
    assert_ok(lope_input_clear_contexts(input));
    assert_false(lope_input_has_context(input, "main"));
    tick();
    tap_e();
    assert_heard("");
}

TEST(only_a_counted_context_needs_as_many_removals)
{
    define_context((lope_context_def){.name = "counted", .counted = true});
    for (int i = 0; i < 2; i++) {
        add_context("counted", 0);
        add_context("low", 0);
    }
    assert_ok(lope_input_remove_context(input, "low"));
    assert_ok(lope_input_remove_context(input, "counted"));
    assert_false(lope_input_has_context(input, "low"));
    assert_string_equal(play("a", LOPE_KEY_E, ".#."), ".T.");
    assert_ok(lope_input_remove_context(input, "counted"));
    assert_ok(lope_input_remove_context(input, "counted"));
    assert_string_equal(play("a", LOPE_KEY_E, ".#"), "..");
}

static bool passes_with(const char *first, const char *second)
{
    assert_ok(lope_input_set_modes(input, (lope_names){(const char *[]){first, second}, 2}));
    return play("a", LOPE_KEY_E, ".#")[1] == 'T';
}

TEST(a_mode_filter_keeps_a_context_silent_but_registered)
{
    const char *const names[] = {"alive", "walking", "swimming", "stunned"};
    define_context((lope_context_def){.name = "filtered", .mode_filter = {{names, 1}, {names + 1, 2}, {0}}});
    add_context("filtered", 0);
    assert_true(passes_with("swimming", "alive"));
    assert_false(passes_with("walking", "swimming"));
    assert_false(passes_with("alive", "flying"));
    assert_true(lope_input_has_context(input, "filtered"));
}

TEST(a_mode_filter_can_forbid_a_mode)
{
    define_context(
        (lope_context_def){.name = "filtered", .mode_filter.none = {(const char *[]){"stunned"}, 1}});
    add_context("filtered", 0);
    assert_true(passes_with("alive", "walking"));
    assert_false(passes_with("alive", "stunned"));
}

TEST(a_rebuild_keeps_a_hold_going_on_both_layers)
{
    lope_trigger hold = trigger(LOPE_TRIGGER_HOLD);
    hold.hold_time = 0.4;
    define_button("a", LOPE_KEY_Q, &hold, 1);
    map_with(LOPE_KEY_E, "a", with_triggers(&hold, 1));
    play("a", LOPE_KEY_E, "##");
    define_button("other", LOPE_KEY_F, &hold, 1);
    add_context("high", 1);
    assert_string_equal(play("a", LOPE_KEY_E, "##"), "oT");
}

TEST(a_flush_ends_actions_once_and_starts_them_afresh)
{
    lope_trigger hold = trigger(LOPE_TRIGGER_HOLD);
    hold.hold_time = 0.3;
    lope_action_def def = action("a", LOPE_VALUE_AXIS1D);
    def.rules = with_triggers(&hold, 1);
    define(def);
    map("main", mapping(LOPE_KEY_E, "a"));
    define_button("b", LOPE_KEY_E, NULL, 0);
    play("a", LOPE_KEY_E, "##");
    listen_to_all(LOPE_ON_STARTED | LOPE_ON_CANCELED | LOPE_ON_COMPLETED);
    assert_ok(lope_input_rebuild(input, LOPE_REBUILD_FLUSH));
    assert_string_equal(play("a", LOPE_KEY_E, "####"), ".ooT");
    assert_heard("a:canceled b:completed a:started");
}

TEST(a_new_bool_mapping_ignores_a_held_key_until_it_is_released)
{
    define_rivals(true);
    define(action("steer", LOPE_VALUE_AXIS1D));
    map("high", mapping(LOPE_KEY_E, "steer"));
    play("use", LOPE_KEY_E, "#");
    add_context("high", 1);
    assert_int_equal(step("steer"), 'T');
    assert_int_equal(lope_input_events(input, "use"), LOPE_ON_COMPLETED);
    assert_string_equal(play("honk", LOPE_KEY_E, "##.#"), "...T");
}

TEST(a_rebuild_can_accept_held_keys)
{
    define_rivals(true);
    play("use", LOPE_KEY_E, "#");
    assert_ok(lope_input_add_context(input, "high", 1));
    assert_ok(lope_input_rebuild(input, LOPE_REBUILD_ACCEPT_HELD_KEYS));
    assert_int_equal(step("honk"), 'T');
}

TEST(a_mapping_that_two_contexts_share_survives_a_switch)
{
    define_button("a", LOPE_KEY_E, NULL, 0);
    map("high", mapping(LOPE_KEY_E, "a"));
    play("a", LOPE_KEY_E, "#");
    assert_ok(lope_input_remove_context(input, "main"));
    add_context("high", 0);
    tick();
    assert_int_equal(lope_input_events(input, "a"), LOPE_ON_TRIGGERED);
}

TEST(unmapping_a_held_key_is_not_a_release)
{
    const lope_trigger released = trigger(LOPE_TRIGGER_RELEASED);
    define_button("a", LOPE_KEY_E, &released, 1);
    map("main", mapping(LOPE_KEY_Q, "a"));
    listen_to_all(LOPE_ON_ANY);
    assert_ok(lope_assets_unmap(assets, "main", LOPE_KEY_E, "a"));
    play("a", LOPE_KEY_E, "##..");
    assert_heard("a:started a:canceled");
}

TEST(unmap_takes_a_key_an_action_or_everything)
{
    define_button("a", LOPE_KEY_E, NULL, 0);
    define_button("b", LOPE_KEY_E, NULL, 0);
    define_button("c", LOPE_KEY_C, NULL, 0);
    map("main", mapping(LOPE_KEY_Q, "a"));
    map("main", mapping(LOPE_KEY_Q, "b"));
    assert_ok(lope_assets_unmap(assets, "main", LOPE_KEY_ANY, "a"));
    assert_int_equal(lope_assets_content(assets).contexts[0].mapping_count, 3);
    assert_ok(lope_assets_unmap(assets, "main", LOPE_KEY_Q, NULL));
    assert_int_equal(lope_assets_content(assets).contexts[0].mapping_count, 2);
    assert_ok(lope_assets_unmap(assets, "main", LOPE_KEY_ANY, NULL));
    assert_int_equal(lope_assets_content(assets).contexts[0].mapping_count, 0);
}

TEST(replacing_assets_ends_what_is_gone_and_keeps_bindings_for_its_return)
{
    define_button("a", LOPE_KEY_E, NULL, 0);
    listen_to_all(LOPE_ON_STARTED | LOPE_ON_COMPLETED);
    play("a", LOPE_KEY_E, "#");
    assert_ok(lope_assets_replace(assets, &(lope_content){0}, NULL));
    play("a", LOPE_KEY_E, "##.");
    assert_heard("a:started a:completed");
    define_context((lope_context_def){.name = "main"});
    play("a", LOPE_KEY_E, ".#");
    assert_heard("a:started");
}

TEST(assets_last_while_an_input_uses_them)
{
    define_button("a", LOPE_KEY_E, NULL, 0);
    lope_assets_destroy(assets);
    assets = NULL;
    assert_string_equal(play("a", LOPE_KEY_E, "#."), "T.");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIGGED(the_highest_context_takes_a_key_and_of_equals_the_latest),
        RIGGED(an_action_that_does_not_consume_shares_its_key),
        RIGGED(a_key_is_consumed_whether_or_not_the_action_fires),
        RIGGED(mappings_in_one_context_do_not_hide_each_other),
        RIGGED(a_change_waits_for_the_end_of_the_tick),
        RIGGED(only_a_counted_context_needs_as_many_removals),
        RIGGED(a_mode_filter_keeps_a_context_silent_but_registered),
        RIGGED(a_mode_filter_can_forbid_a_mode),
        RIGGED(a_rebuild_keeps_a_hold_going_on_both_layers),
        RIGGED(a_flush_ends_actions_once_and_starts_them_afresh),
        RIGGED(a_new_bool_mapping_ignores_a_held_key_until_it_is_released),
        RIGGED(a_rebuild_can_accept_held_keys),
        RIGGED(a_mapping_that_two_contexts_share_survives_a_switch),
        RIGGED(unmapping_a_held_key_is_not_a_release),
        RIGGED(unmap_takes_a_key_an_action_or_everything),
        RIGGED(replacing_assets_ends_what_is_gone_and_keeps_bindings_for_its_return),
        RIGGED(assets_last_while_an_input_uses_them),
    };
    return RUN_TESTS(tests);
}
