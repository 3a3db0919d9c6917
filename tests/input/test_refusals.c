#include "input/rig.h"

#define assert_bad(call, word) assert_refused(&watcher, call, LOPE_ERROR_ARGUMENT, word)
#define assert_unknown(call, word) assert_refused(&watcher, call, LOPE_ERROR_NOT_FOUND, word)

static lope_result add_with(lope_rules rules)
{
    lope_action_def def = action("new", LOPE_VALUE_AXIS2D);
    def.rules = rules;
    return lope_assets_add_action(assets, &def);
}

/* A default one with one field changed is refused, by that field's name. */
#define assert_bad_field(kind, type, field, value, word)     \
    do {                                                     \
        lope_##kind def = kind(type);                        \
        def.field = value;                                   \
        assert_bad(add_with(with_##kind##s(&def, 1)), word); \
    } while (0)

TEST(a_bad_modifier_is_refused_by_place_and_field)
{
    const lope_curve unsorted = {(const lope_curve_key[]){{1, 0}, {0, 1}}, 2};
    assert_bad_field(modifier, LOPE_MODIFIER_DEAD_ZONE, lower, 1, "actions[0].modifiers[0].lower");
    assert_bad_field(modifier, LOPE_MODIFIER_SCALAR, scale.y, NAN, "scale");
    assert_bad_field(modifier, LOPE_MODIFIER_SCALAR, type, (lope_modifier_type)31, "type");
    assert_bad_field(modifier, LOPE_MODIFIER_SCALAR, size, 0, "size");
    assert_bad_field(modifier, LOPE_MODIFIER_SCALAR, size, sizeof(void *), "modifiers[0].size");
    assert_bad_field(modifier, LOPE_MODIFIER_NEGATE, axes, 8, "axes");
    assert_bad_field(modifier, LOPE_MODIFIER_SMOOTH, window, -1, "window");
    assert_bad_field(modifier, LOPE_MODIFIER_SMOOTH_DELTA, speed, 2, "speed");
    assert_bad_field(modifier, LOPE_MODIFIER_CURVE_USER, curves[1], unsorted, "unsorted");
    assert_bad_field(modifier, LOPE_MODIFIER_CLAMP, min.z, 2, "min");
    assert_bad_field(modifier, LOPE_MODIFIER_MAP_RANGE, in_min, 1, "in_min");
    assert_bad_field(modifier, LOPE_MODIFIER_CUSTOM, custom, NULL, "custom");
    assert_bad(add_with(with_modifiers(NULL, 1)), "modifiers");
    assert_int_equal(lope_assets_content(assets).action_count, 0);
}

TEST(a_bad_trigger_is_refused_by_place_and_field)
{
    const lope_trigger down = trigger(LOPE_TRIGGER_DOWN);
    assert_bad_field(trigger, LOPE_TRIGGER_HOLD, hold_time, -1, "actions[0].triggers[0].hold_time");
    assert_bad_field(trigger, LOPE_TRIGGER_DOWN, release_threshold, 0.6, "release_threshold");
    assert_bad_field(trigger, LOPE_TRIGGER_REPEATED_TAP, taps, 0, "taps");
    assert_bad_field(trigger, LOPE_TRIGGER_FLICK, rest, 0.6, "rest");
    assert_bad_field(trigger, LOPE_TRIGGER_CHORD, action, NULL, "action");
    assert_bad_field(trigger, LOPE_TRIGGER_COMBO, step_count, 0, "steps");
    assert_bad_field(trigger, LOPE_TRIGGER_COMBO, step_count, 1, "steps");
    assert_bad(add_with(with_triggers(&down, UINT32_MAX)), "at most 64");
}

TEST(an_unknown_name_is_refused_with_the_nearest)
{
    define_button("crouch", LOPE_KEY_C, NULL, 0);
    define_button("jump", LOPE_KEY_SPACE, NULL, 0);
    const lope_trigger typo = chord("jmup");
    const lope_mapping_def to_typo = mapping(LOPE_KEY_J, "jmup");
    assert_unknown(add_with(with_triggers(&typo, 1)),
                   "triggers[0].action: unknown action \"jmup\"; did you mean \"jump\"?");
    assert_unknown(lope_assets_map_key(assets, "main", &to_typo), "mappings[2].action");
    assert_unknown(lope_assets_map_key(assets, "mian", &to_typo), "\"main\"");
    assert_unknown(lope_input_add_context(input, "hihg", 0), "\"high\"");
    assert_unknown(lope_input_remove_context(input, "lwo"), "\"low\"");
    assert_unknown(lope_input_inject(input, "jmup", xyz(1, 0, 0), NULL), "\"jump\"");
    assert_unknown(lope_input_remap(input, (lope_remap){.name = "crouhc"}, true), "\"crouch\"");
    assert_unknown(lope_input_reset_remaps(input, "jumps"), "\"jump\"");
    assert_unknown(lope_listener_bind(listen_to_all(LOPE_ON_ANY), "new", LOPE_ON_ANY, hear_action, NULL),
                   "new");
    assert_int_equal(lope_input_events(input, "crouc"), 0);
    assert_non_null(strstr(watcher.message, "\"crouch\""));
}

TEST(a_name_is_defined_once)
{
    const lope_key_info key = {"Space", NULL, LOPE_DEVICE_OTHER, LOPE_VALUE_BOOL, false};
    const lope_assets_def def = {
        .size = sizeof def, .host = test_host_callbacks(&watcher), .keys = &key, .key_count = 1};
    lope_assets *other = NULL;
    assert_refused(&watcher, lope_assets_create(&def, &other), LOPE_ERROR_EXISTS, "keys[0].name");
    assert_ok(add_with((lope_rules){0}));
    assert_refused(&watcher, add_with((lope_rules){0}), LOPE_ERROR_EXISTS, "\"new\"");
    assert_refused(&watcher, lope_assets_add_context(assets, lope_assets_content(assets).contexts),
                   LOPE_ERROR_EXISTS, "\"main\"");
}

static lope_vec3 unchanged(const lope_custom_call *call)
{
    return call->value;
}

TEST(a_custom_type_needs_a_function_and_a_name_of_its_own)
{
    lope_custom_type types[] = {{.name = "gear", .modify = unchanged}, {.name = "idle"}};
    const lope_assets_def def = {sizeof def, test_host_callbacks(&watcher), .custom_types = types,
                                 .custom_type_count = COUNT(types)};
    lope_assets *other = NULL;
    assert_bad(lope_assets_create(&def, &other), "custom_types[1].modify");
    types[1] = types[0];
    assert_refused(&watcher, lope_assets_create(&def, &other), LOPE_ERROR_EXISTS, "custom_types[1].name");
    assert_null(other);
}

TEST(a_key_that_does_not_exist_is_neither_mapped_nor_bound)
{
    const lope_key stranger = 9999;
    define_button("a", LOPE_KEY_E, NULL, 0);
    const lope_mapping_def def = mapping(stranger, "a");
    uint32_t count;
    assert_bad(lope_assets_map_key(assets, "main", &def), "key");
    assert_bad(lope_assets_unmap(assets, "main", stranger, "a"), "key");
    assert_bad(lope_input_remap(input, (lope_remap){"a", 0, LOPE_DEVICE_ANY, stranger}, false), "key");
    assert_bad(lope_input_conflicts(input, "main", "a", stranger, NULL, NULL, 0, &count), "key");
    assert_bad(lope_listener_unbind_key(listen_to_all(LOPE_ON_ANY), stranger), "key");
    assert_int_equal(lope_assets_content(assets).contexts[0].mapping_count, 1);
    assert_string_equal(play("a", LOPE_KEY_E, ".#"), ".T");
}

TEST(a_misspelt_name_removes_and_replaces_nothing)
{
    define_button("jump", LOPE_KEY_SPACE, NULL, 0);
    const lope_trigger hold = trigger(LOPE_TRIGGER_HOLD);
    const lope_names among = {(const char *[]){"mian", "low"}, 2};
    lope_action_status seen;
    uint32_t count;
    assert_unknown(lope_listener_unbind(listen_to_all(LOPE_ON_STARTED), "jmup", LOPE_ON_ANY), "\"jump\"");
    assert_unknown(lope_assets_unmap(assets, "main", LOPE_KEY_ANY, "jmup"), "\"jump\"");
    assert_unknown(lope_input_set_triggers(input, "jmup", &hold, 1), "\"jump\"");
    assert_unknown(lope_input_stop_injection(input, "jmup"), "\"jump\"");
    assert_unknown(lope_input_status(input, "jmup", &seen, sizeof seen), "\"jump\"");
    assert_unknown(lope_input_conflicts(input, "main", "jump", LOPE_KEY_E, &among, NULL, 0, &count),
                   "\"main\"");
    assert_string_equal(play("jump", LOPE_KEY_SPACE, ".#"), ".T");
    assert_heard("jump:started");
}

TEST(bad_numbers_are_refused_by_name)
{
    define_button("a", LOPE_KEY_E, NULL, 0);
    lope_tuning tuning;
    lope_tuning_init(&tuning, sizeof tuning, "a");
    tuning.dead_zone = 1;
    assert_bad(lope_input_tune(input, &tuning), "dead_zone");
    assert_bad(lope_input_key(input, LOPE_KEY_E, NAN), "value");
    assert_bad(lope_input_key(input, LOPE_KEY_ANY, 1), "key");
    assert_bad(lope_input_tick(input, -1), "seconds");
    assert_bad(lope_input_tick(input, NAN), "seconds");
    assert_bad(lope_input_set_time_dilation(input, -1), "dilation");
    assert_bad(lope_input_set_camera(input, 0, 180), "field_of_view");
    assert_bad(lope_input_set_connected(input, LOPE_DEVICE_ANY, false), "device");
    assert_bad(lope_input_rebuild(input, 4), "flags");
    assert_bad(lope_input_inject(input, "a", xyz(INFINITY, 0, 0), NULL), "value");
    assert_bad(lope_input_remap(input, (lope_remap){"a", LOPE_MAX_SLOTS, LOPE_DEVICE_ANY, LOPE_KEY_F}, true),
               "slot");
    assert_bad(lope_input_start_capture(input, LOPE_DEVICE_ANY, 9999), "cancel_key");
    assert_bad(lope_listener_bind(listen_to_all(LOPE_ON_ANY), "a", 0, hear_action, NULL), "events");
    assert_string_equal(play("a", LOPE_KEY_E, ".#"), ".T");
}

TEST(null_is_refused_and_getters_give_zero)
{
    define_button("a", LOPE_KEY_E, NULL, 0);
    assert_bad(lope_assets_add_action(assets, NULL), "def");
    assert_bad(lope_assets_replace(assets, NULL, NULL), "content");
    assert_bad(lope_input_create(assets, NULL), "input");
    assert_bad(lope_input_add_context(input, NULL, 0), "context");
    assert_bad(lope_input_status(input, "a", NULL, 0), "status");
    assert_bad(lope_input_put_profile(input, NULL, NULL), "profile");
    assert_bad(lope_input_set_modes(input, (lope_names){NULL, 1}), "modes");
    assert_bad(lope_input_conflicts(input, "main", "a", LOPE_KEY_E, NULL, NULL, 0, NULL), "count");
    assert_bad(lope_listener_bind(listen_to_all(LOPE_ON_ANY), "a", LOPE_ON_ANY, NULL, NULL), "callback");
    assert_int_equal(lope_input_tick(NULL, 0), LOPE_ERROR_ARGUMENT);
    assert_int_equal(lope_input_events(NULL, "a") + lope_input_slots(NULL, LOPE_KEY_ANY, NULL, 0), 0);
    assert_null(lope_input_profile(NULL, 0));
    assert_false(lope_input_has_context(input, NULL));
}

/* Repeats a call, failing each of its allocations in turn, until it succeeds. */
#define survive_failures(call)                              \
    for (size_t nth = 1;; nth++) {                          \
        watcher.fail_at = watcher.allocations + nth;        \
        const lope_result result = call;                    \
        watcher.fail_at = 0;                                \
        if (result == LOPE_OK) {                            \
            assert_true(nth > 1);                           \
            break;                                          \
        }                                                   \
        assert_int_equal(result, LOPE_ERROR_OUT_OF_MEMORY); \
        assert_int_equal(step("held"), 'T');                \
    }

TEST(a_failed_allocation_leaks_nothing_and_play_goes_on)
{
    define_button("held", LOPE_KEY_E, NULL, 0);
    play("held", LOPE_KEY_E, "#");
    const lope_trigger shifted = chord("held");
    const lope_rules rules = with_triggers(&shifted, 1);
    const lope_mapping_def to_new = mapping(LOPE_KEY_F, "new");
    const lope_context_def context = {
        .size = sizeof context, .name = "more", .mappings = &to_new, .mapping_count = 1};
    const lope_tuning tuning = {.size = sizeof tuning, .action = "new"};
    lope_input *other = NULL;
    lope_assets *other_assets = NULL;
    lope_listener *listener = NULL;
    survive_failures(lope_assets_create(lope_assets_definition(assets), &other_assets));
    survive_failures(lope_input_create(assets, &other));
    survive_failures(add_with(rules));
    survive_failures(lope_assets_add_context(assets, &context));
    survive_failures(lope_assets_map_key(assets, "main", &to_new));
    survive_failures(lope_input_add_context(input, "more", 1));
    survive_failures(lope_input_set_modes(input, (lope_names){&context.name, 1}));
    survive_failures(lope_input_set_triggers(input, "new", &shifted, 1));
    survive_failures(lope_input_inject(input, "new", xyz(1, 0, 0), &rules));
    survive_failures(lope_input_remap(input, (lope_remap){"held", 1, LOPE_DEVICE_ANY, LOPE_KEY_G}, true));
    survive_failures(lope_input_tune(input, &tuning));
    survive_failures(lope_listener_create(input, &listener));
    survive_failures(lope_listener_bind(listener, "new", LOPE_ON_ANY, hear_action, NULL));
    assert_int_equal(lope_assets_content(assets).contexts[0].mapping_count, 2);
    lope_input_destroy(other);
    lope_assets_destroy(other_assets);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIGGED(a_bad_modifier_is_refused_by_place_and_field),
        RIGGED(a_bad_trigger_is_refused_by_place_and_field),
        RIGGED(an_unknown_name_is_refused_with_the_nearest),
        RIGGED(a_name_is_defined_once),
        RIGGED(a_custom_type_needs_a_function_and_a_name_of_its_own),
        RIGGED(a_key_that_does_not_exist_is_neither_mapped_nor_bound),
        RIGGED(a_misspelt_name_removes_and_replaces_nothing),
        RIGGED(bad_numbers_are_refused_by_name),
        RIGGED(null_is_refused_and_getters_give_zero),
        RIGGED(a_failed_allocation_leaks_nothing_and_play_goes_on),
    };
    return RUN_TESTS(tests);
}
