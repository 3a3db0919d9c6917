#include "input/rig.h"

static void remap(const char *name, uint32_t slot, lope_device device, lope_key key)
{
    assert_ok(lope_input_remap(input, (lope_remap){name, slot, device, key}, true));
    assert_ok(lope_input_rebuild(input, 0));
}

static void tune(lope_tuning tuning)
{
    assert_ok(lope_input_tune(input, &tuning));
    assert_ok(lope_input_rebuild(input, 0));
}

static lope_tuning tuning_of(const char *name, lope_device device)
{
    lope_tuning made;
    assert_ok(lope_tuning_init(&made, sizeof made, name));
    made.device = device;
    return made;
}

static const char *keys_of(const char *name, lope_device device)
{
    lope_key keys[8];
    const uint32_t count = lope_input_action_keys(input, name, device, keys, COUNT(keys));
    heard[0] = '\0';
    for (uint32_t i = 0; i < count; i++) {
        hear(lope_assets_key_info(assets, keys[i])->name);
    }
    return heard;
}

static void define_jump(void)
{
    define_button("jump", LOPE_KEY_SPACE, NULL, 0);
    map("main", mapping(LOPE_KEY_PAD_SOUTH, "jump"));
}

TEST(a_remap_changes_one_player_and_not_the_assets)
{
    define_jump();
    remap("jump", 0, LOPE_DEVICE_ANY, LOPE_KEY_J);
    assert_string_equal(play_two("jump", LOPE_KEY_SPACE, "#.", LOPE_KEY_J, ".#"), ".T");
    assert_int_equal(lope_assets_content(assets).contexts[0].mappings[0].key, LOPE_KEY_SPACE);
    lope_input *first = input;
    assert_ok(lope_input_create(assets, &input));
    add_context("main", 0);
    assert_string_equal(keys_of("jump", LOPE_DEVICE_ANY), "space pad_south");
    lope_input_destroy(first);
}

TEST(a_slot_has_one_key_by_either_of_its_addresses)
{
    define_jump();
    remap("jump", 0, LOPE_DEVICE_GAMEPAD, LOPE_KEY_PAD_NORTH);
    assert_string_equal(keys_of("jump", LOPE_DEVICE_ANY), "space pad_north");
    remap("jump", 1, LOPE_DEVICE_ANY, LOPE_KEY_PAD_WEST);
    assert_string_equal(keys_of("jump", LOPE_DEVICE_GAMEPAD), "pad_west");
    assert_int_equal(lope_input_profile(input, 0)->remap_count, 1);
}

TEST(a_profile_holds_only_differences)
{
    define_jump();
    remap("jump", 0, LOPE_DEVICE_ANY, LOPE_KEY_J);
    remap("jump", 0, LOPE_DEVICE_KEYBOARD, LOPE_KEY_SPACE);
    assert_int_equal(lope_input_profile(input, 0)->remap_count, 0);
}

TEST(one_name_is_remapped_in_every_context)
{
    define_jump();
    map("low", mapping(LOPE_KEY_SPACE, "jump"));
    remap("jump", 0, LOPE_DEVICE_ANY, LOPE_KEY_J);
    assert_ok(lope_input_clear_contexts(input));
    add_context("low", 0);
    assert_string_equal(keys_of("jump", LOPE_DEVICE_ANY), "j");
}

TEST(an_added_slot_takes_the_rules_of_the_first_and_a_reset_empties_it)
{
    const lope_modifier negate = modifier(LOPE_MODIFIER_NEGATE);
    lope_mapping_def left = mapping(LOPE_KEY_A, "steer");
    left.rules = with_modifiers(&negate, 1);
    left.label.name = "left";
    define(action("steer", LOPE_VALUE_AXIS1D));
    map("main", left);
    const lope_remap second = {"left", 3, LOPE_DEVICE_ANY, LOPE_KEY_LEFT};
    assert_refused(&watcher, lope_input_remap(input, second, false), LOPE_ERROR_NOT_FOUND, "slot 3");
    assert_ok(lope_input_remap(input, second, true));
    play("steer", LOPE_KEY_LEFT, ".#");
    assert_near(lope_input_value(input, "steer").x, -1, 0);
    remap("left", 0, LOPE_DEVICE_ANY, LOPE_KEY_NONE);
    remap("left", 0, LOPE_DEVICE_GAMEPAD, LOPE_KEY_PAD_LEFT);
    assert_string_equal(keys_of("steer", LOPE_DEVICE_ANY), "left pad_left");
    assert_ok(lope_input_reset_remaps(input, "left"));
    tick();
    assert_string_equal(keys_of("steer", LOPE_DEVICE_ANY), "a");
}

TEST(rebinding_a_held_key_ends_its_action_once)
{
    const lope_trigger released = trigger(LOPE_TRIGGER_RELEASED);
    define_button("shoot", LOPE_KEY_E, &released, 1);
    listen_to_all(LOPE_ON_ANY);
    play_two("shoot", LOPE_KEY_E, "#", LOPE_KEY_F, "#");
    remap("shoot", 0, LOPE_DEVICE_ANY, LOPE_KEY_F);
    play_two("shoot", LOPE_KEY_E, "#..", LOPE_KEY_F, "##.");
    assert_heard("shoot:started shoot:canceled");
}

TEST(labels_are_inherited_overridden_or_declined_even_while_inactive)
{
    lope_action_def def = action("a", LOPE_VALUE_BOOL);
    def.label = (lope_mapping_label){"use", "Use", "World"};
    define(def);
    lope_mapping_def mappings[] = {mapping(LOPE_KEY_E, "a"), mapping(LOPE_KEY_F, "a"),
                                   mapping(LOPE_KEY_G, "a")};
    mappings[1].label = (lope_mapping_label){"grab", "Grab", NULL};
    mappings[2].remappable = false;
    for (uint32_t i = 0; i < COUNT(mappings); i++) {
        map("low", mappings[i]);
    }
    remap("grab", 0, LOPE_DEVICE_ANY, LOPE_KEY_H);
    lope_key_slot slots[3];
    assert_int_equal(lope_input_slots(input, LOPE_KEY_ANY, slots, 3), 2);
    assert_string_equal(slots[0].label.display_name, "Use");
    assert_string_equal(slots[0].context, "low");
    assert_int_equal(lope_input_slots(input, LOPE_KEY_H, slots, 1), 1);
    assert_string_equal(slots[0].remap.name, "grab");
    assert_string_equal(slots[0].label.category, "World");
    assert_int_equal(slots[0].default_key, LOPE_KEY_F);
}

TEST(each_profile_has_its_own_keys_and_defaults)
{
    define_jump();
    lope_mapping_def southpaw = mapping(LOPE_KEY_KEYPAD_0, "jump");
    southpaw.profile = "southpaw";
    map("main", southpaw);
    remap("jump", 0, LOPE_DEVICE_ANY, LOPE_KEY_J);
    lope_profile profile;
    assert_ok(lope_profile_init(&profile, sizeof profile, "southpaw"));
    assert_ok(lope_input_put_profile(input, &profile, NULL));
    tick();
    assert_string_equal(keys_of("jump", LOPE_DEVICE_ANY), "keypad_0");
    assert_string_equal(lope_input_profile(input, 1)->name, "default");
    assert_null(lope_input_profile(input, 2));
    assert_refused(&watcher, lope_input_use_profile(input, "defualt"), LOPE_ERROR_NOT_FOUND, "\"default\"");
    assert_ok(lope_input_use_profile(input, "default"));
    tick();
    assert_string_equal(keys_of("jump", LOPE_DEVICE_ANY), "j pad_south");
    assert_ok(lope_input_reset_remaps(input, NULL));
    tick();
    assert_string_equal(keys_of("jump", LOPE_DEVICE_ANY), "space pad_south");
}

static lope_vec3 look_after(lope_key key, double x, double y)
{
    assert_ok(lope_input_lose_focus(input));
    assert_ok(lope_input_axis(input, key, xyz(x, y, 0)));
    tick();
    return lope_input_value(input, "look");
}

static void define_look(void)
{
    const lope_modifier zone = modifier(LOPE_MODIFIER_DEAD_ZONE);
    define(action("look", LOPE_VALUE_AXIS2D));
    map("main", mapping(LOPE_KEY_MOUSE_DELTA, "look"));
    map("main", mapping(LOPE_KEY_PAD_LEFT_STICK, "look"));
    map_with(LOPE_KEY_PAD_RIGHT_STICK, "look", with_modifiers(&zone, 1));
}

TEST(sensitivity_and_inversion_can_differ_by_device)
{
    define_look();
    lope_tuning mouse = tuning_of("look", LOPE_DEVICE_MOUSE);
    lope_tuning rest = tuning_of("look", LOPE_DEVICE_ANY);
    mouse.sensitivity = 9;
    tune(mouse);
    mouse.sensitivity = 2;
    tune(mouse);
    rest.inverted_axes = LOPE_AXIS_Y;
    tune(rest);
    assert_int_equal(lope_input_profile(input, 0)->tuning_count, 2);
    assert_vector_near(look_after(LOPE_KEY_MOUSE_DELTA, 3, 4), xyz(6, 8, 0), 0);
    assert_vector_near(look_after(LOPE_KEY_PAD_RIGHT_STICK, 0.6, 0.8), xyz(0.6, -0.8, 0), 1e-12);
}

TEST(a_tuned_dead_zone_replaces_the_games_or_adds_one)
{
    define_look();
    lope_tuning tuning = tuning_of("look", LOPE_DEVICE_ANY);
    tuning.dead_zone = 0.1;
    tune(tuning);
    assert_near(look_after(LOPE_KEY_PAD_RIGHT_STICK, 0.19, 0).x, 0.1, 1e-12);
    assert_near(look_after(LOPE_KEY_PAD_LEFT_STICK, 0.19, 0).x, 0.1, 1e-12);
    assert_near(look_after(LOPE_KEY_MOUSE_DELTA, 0.05, 0).x, 0.05, 0);
}

TEST(a_toggle_is_shared_by_an_actions_keys_and_survives_a_rebuild)
{
    define_jump();
    lope_tuning tuning = tuning_of("jump", LOPE_DEVICE_ANY);
    tuning.toggle = true;
    tune(tuning);
    assert_string_equal(play_two("jump", LOPE_KEY_SPACE, "##..#.#.", LOPE_KEY_PAD_SOUTH, "........"),
                        "TTTT..TT");
    add_context("high", 1);
    assert_string_equal(play("jump", LOPE_KEY_PAD_SOUTH, ".#.#."), "T..TT");
    assert_ok(lope_input_lose_focus(input));
    assert_string_equal(play("jump", LOPE_KEY_PAD_SOUTH, ".#."), ".TT");
}

static const char *conflicts_of(const char *context, const char *name, lope_key key, const lope_names *among)
{
    static const char *const types[] = {"reserved", "hides", "hidden", "same", "promotion", "demotion"};
    lope_conflict found[4];
    uint32_t count;
    assert_ok(lope_input_conflicts(input, context, name, key, among, found, COUNT(found), &count));
    heard[0] = '\0';
    for (uint32_t i = 0; i < count; i++) {
        hear(types[found[i].type]);
        hear(found[i].context);
        hear(found[i].action);
    }
    return heard;
}

TEST(conflicts_depend_on_where_the_other_mapping_is)
{
    define_jump();
    define_button("use", LOPE_KEY_E, NULL, 0);
    add_context("high", 1);
    add_context("low", -1);
    assert_string_equal(conflicts_of("main", "jump", LOPE_KEY_E, NULL), "same main use");
    assert_string_equal(conflicts_of("high", "jump", LOPE_KEY_E, NULL), "hides main use");
    assert_string_equal(conflicts_of("low", "jump", LOPE_KEY_E, NULL), "hidden main use");
    assert_string_equal(
        conflicts_of("low", "jump", LOPE_KEY_E, &(lope_names){(const char *[]){"low", "main"}, 2}),
        "hides main use");
    assert_string_equal(conflicts_of("low", "jump", LOPE_KEY_E, &(lope_names){0}), "");
    assert_string_equal(conflicts_of("main", "jump", LOPE_KEY_SPACE, NULL), "");
    remap("use", 0, LOPE_DEVICE_ANY, LOPE_KEY_SPACE);
    assert_string_equal(conflicts_of("main", "jump", LOPE_KEY_SPACE, NULL), "same main use");
}

TEST(a_conflict_names_the_slot_to_swap_with)
{
    define_jump();
    define_button("use", LOPE_KEY_E, NULL, 0);
    lope_conflict conflict;
    uint32_t count;
    assert_ok(lope_input_conflicts(input, "main", "jump", LOPE_KEY_E, NULL, &conflict, 1, &count));
    remap("jump", 0, LOPE_DEVICE_ANY, LOPE_KEY_E);
    remap(conflict.slot.name, conflict.slot.slot, conflict.slot.device, LOPE_KEY_SPACE);
    assert_string_equal(keys_of("jump", LOPE_DEVICE_KEYBOARD), "e");
    assert_string_equal(keys_of("use", LOPE_DEVICE_KEYBOARD), "space");
}

TEST(an_action_that_shares_its_keys_hides_nothing_unless_it_reserves_them)
{
    define_jump();
    lope_action_def def = action("shy", LOPE_VALUE_BOOL);
    def.consume_input = false;
    define(def);
    map("high", mapping(LOPE_KEY_E, "shy"));
    def.name = "menu";
    def.reserve_all_mappings = true;
    define(def);
    map("high", mapping(LOPE_KEY_ESCAPE, "menu"));
    add_context("high", 1);
    assert_string_equal(conflicts_of("main", "jump", LOPE_KEY_E, NULL), "");
    assert_string_equal(conflicts_of("high", "shy", LOPE_KEY_SPACE, NULL), "");
    assert_string_equal(conflicts_of("main", "jump", LOPE_KEY_ESCAPE, NULL), "reserved high menu");
}

TEST(a_chord_in_a_higher_context_is_no_conflict)
{
    define_jump();
    define_button("shift", LOPE_KEY_LEFT_SHIFT, NULL, 0);
    const lope_trigger shifted = chord("shift");
    lope_action_def drop = action("drop", LOPE_VALUE_BOOL);
    drop.rules = with_triggers(&shifted, 1);
    define(drop);
    map("high", mapping(LOPE_KEY_E, "drop"));
    define(action("throw", LOPE_VALUE_BOOL));
    lope_mapping_def thrown = mapping(LOPE_KEY_F, "throw");
    thrown.rules = drop.rules;
    map("high", thrown);
    map("high", mapping(LOPE_KEY_G, "throw"));
    add_context("high", 1);
    assert_string_equal(conflicts_of("main", "jump", LOPE_KEY_E, NULL), "");
    assert_string_equal(conflicts_of("main", "jump", LOPE_KEY_F, NULL), "");
    assert_string_equal(conflicts_of("main", "jump", LOPE_KEY_G, NULL), "hidden high throw");
}

TEST(a_context_that_its_filter_silences_conflicts_only_when_it_is_named)
{
    define_jump();
    define(action("row", LOPE_VALUE_BOOL));
    const lope_mapping_def key = mapping(LOPE_KEY_E, "row");
    const lope_names afloat = {(const char *[]){"afloat"}, 1};
    const lope_context_def boat = {sizeof boat, "boat", .mappings = &key, .mapping_count = 1,
                                   .mode_filter.all = afloat};
    assert_ok(lope_assets_add_context(assets, &boat));
    add_context("boat", 1);
    assert_string_equal(conflicts_of("main", "jump", LOPE_KEY_E, NULL), "");
    assert_string_equal(conflicts_of("main", "jump", LOPE_KEY_E, &(lope_names){&boat.name, 1}),
                        "hides boat row");
    assert_ok(lope_input_set_modes(input, afloat));
    assert_string_equal(conflicts_of("main", "jump", LOPE_KEY_E, NULL), "hidden boat row");
}

TEST(lists_count_all_their_items_but_write_only_those_that_fit)
{
    define_jump();
    define_look();
    lope_key keys[2] = {0};
    assert_int_equal(lope_input_action_keys(input, "jump", LOPE_DEVICE_ANY, keys, 1), 2);
    assert_true(keys[0] == LOPE_KEY_SPACE && keys[1] == 0);
    lope_key_slot slots[2] = {0};
    assert_int_equal(lope_input_slots(input, LOPE_KEY_ANY, slots, 1), 2);
    assert_true(slots[0].action && !slots[1].action);
    lope_conflict conflicts[2] = {0};
    uint32_t count;
    assert_ok(lope_input_conflicts(input, "main", "look", LOPE_KEY_SPACE, NULL, conflicts, 1, &count));
    assert_int_equal(count, 2);
    assert_true(conflicts[0].action && !conflicts[1].action);
}

TEST(a_key_that_two_contexts_map_is_prompted_once)
{
    lope_action_def def = action("use", LOPE_VALUE_BOOL);
    def.consume_input = false;
    define(def);
    map("main", mapping(LOPE_KEY_E, "use"));
    map("high", mapping(LOPE_KEY_E, "use"));
    add_context("high", 1);
    assert_string_equal(keys_of("use", LOPE_DEVICE_ANY), "e");
}

TEST(a_slot_that_the_player_added_has_no_default_key)
{
    define_jump();
    remap("jump", 2, LOPE_DEVICE_ANY, LOPE_KEY_J);
    lope_key_slot slot;
    assert_int_equal(lope_input_slots(input, LOPE_KEY_J, &slot, 1), 1);
    assert_int_equal(slot.remap.slot, 2);
    assert_int_equal(slot.default_key, LOPE_KEY_NONE);
}

TEST(a_key_of_other_dimensions_is_a_conflict_but_a_button_may_drive_one_axis)
{
    define_jump();
    define_look();
    define(action("throttle", LOPE_VALUE_AXIS1D));
    assert_string_equal(conflicts_of("main", "look", LOPE_KEY_Q, NULL), "promotion main look");
    assert_string_equal(conflicts_of("main", "jump", LOPE_KEY_PAD_LEFT_TRIGGER, NULL), "demotion main jump");
    assert_string_equal(conflicts_of("main", "throttle", LOPE_KEY_Q, NULL), "");
}

static lope_key captured;

TEST(a_capture_takes_a_fresh_press_and_no_action_sees_it)
{
    define_jump();
    press(LOPE_KEY_ENTER);
    assert_ok(lope_input_start_capture(input, LOPE_DEVICE_ANY, LOPE_KEY_ESCAPE));
    press(LOPE_KEY_ENTER);
    assert_int_equal(lope_input_poll_capture(input, &captured), LOPE_CAPTURE_WAITING);
    assert_string_equal(play("jump", LOPE_KEY_SPACE, "##.#"), "...T");
    assert_int_equal(lope_input_poll_capture(input, &captured), LOPE_CAPTURE_DONE);
    assert_int_equal(captured, LOPE_KEY_SPACE);
    assert_int_equal(lope_input_poll_capture(input, &captured), LOPE_CAPTURE_IDLE);
}

TEST(a_capture_ignores_drift_motion_and_other_devices)
{
    define_jump();
    assert_ok(lope_input_key(input, LOPE_KEY_PAD_RIGHT_TRIGGER, 0.9));
    assert_ok(lope_input_start_capture(input, LOPE_DEVICE_GAMEPAD, LOPE_KEY_NONE));
    play_two("jump", LOPE_KEY_PAD_LEFT_STICK, "2343", LOPE_KEY_PAD_RIGHT_TRIGGER, "9871");
    assert_string_equal(play_two("jump", LOPE_KEY_SPACE, "#", LOPE_KEY_MOUSE_DELTA, "#"), ".");
    assert_int_equal(lope_input_poll_capture(input, &captured), LOPE_CAPTURE_WAITING);
    play("jump", LOPE_KEY_PAD_LEFT_STICK, "8");
    assert_int_equal(lope_input_poll_capture(input, &captured), LOPE_CAPTURE_DONE);
    assert_int_equal(captured, LOPE_KEY_PAD_LEFT_STICK_RIGHT);
}

TEST(a_capture_is_canceled_by_its_key_or_by_a_call)
{
    define_button("menu", LOPE_KEY_ESCAPE, NULL, 0);
    assert_ok(lope_input_start_capture(input, LOPE_DEVICE_GAMEPAD, LOPE_KEY_ESCAPE));
    assert_string_equal(play("menu", LOPE_KEY_ESCAPE, "##."), "...");
    assert_int_equal(lope_input_poll_capture(input, NULL), LOPE_CAPTURE_CANCELED);
    assert_ok(lope_input_start_capture(input, LOPE_DEVICE_ANY, LOPE_KEY_NONE));
    assert_ok(lope_input_cancel_capture(input));
    assert_string_equal(play("menu", LOPE_KEY_ESCAPE, "#"), "T");
    assert_int_equal(lope_input_poll_capture(input, NULL), LOPE_CAPTURE_CANCELED);
}

TEST(canceling_too_late_keeps_the_captured_key)
{
    assert_ok(lope_input_start_capture(input, LOPE_DEVICE_ANY, LOPE_KEY_NONE));
    press(LOPE_KEY_K);
    assert_ok(lope_input_cancel_capture(input));
    assert_int_equal(lope_input_poll_capture(input, &captured), LOPE_CAPTURE_DONE);
    assert_int_equal(captured, LOPE_KEY_K);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIGGED(a_remap_changes_one_player_and_not_the_assets),
        RIGGED(a_slot_has_one_key_by_either_of_its_addresses),
        RIGGED(a_profile_holds_only_differences),
        RIGGED(one_name_is_remapped_in_every_context),
        RIGGED(an_added_slot_takes_the_rules_of_the_first_and_a_reset_empties_it),
        RIGGED(rebinding_a_held_key_ends_its_action_once),
        RIGGED(labels_are_inherited_overridden_or_declined_even_while_inactive),
        RIGGED(each_profile_has_its_own_keys_and_defaults),
        RIGGED(sensitivity_and_inversion_can_differ_by_device),
        RIGGED(a_tuned_dead_zone_replaces_the_games_or_adds_one),
        RIGGED(a_toggle_is_shared_by_an_actions_keys_and_survives_a_rebuild),
        RIGGED(conflicts_depend_on_where_the_other_mapping_is),
        RIGGED(a_conflict_names_the_slot_to_swap_with),
        RIGGED(an_action_that_shares_its_keys_hides_nothing_unless_it_reserves_them),
        RIGGED(a_chord_in_a_higher_context_is_no_conflict),
        RIGGED(a_context_that_its_filter_silences_conflicts_only_when_it_is_named),
        RIGGED(lists_count_all_their_items_but_write_only_those_that_fit),
        RIGGED(a_key_that_two_contexts_map_is_prompted_once),
        RIGGED(a_slot_that_the_player_added_has_no_default_key),
        RIGGED(a_key_of_other_dimensions_is_a_conflict_but_a_button_may_drive_one_axis),
        RIGGED(a_capture_takes_a_fresh_press_and_no_action_sees_it),
        RIGGED(a_capture_ignores_drift_motion_and_other_devices),
        RIGGED(a_capture_is_canceled_by_its_key_or_by_a_call),
        RIGGED(canceling_too_late_keeps_the_captured_key),
    };
    return RUN_TESTS(tests);
}
