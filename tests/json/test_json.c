#include "input/rig.h"
#include "lope/json.h"

#include <jansson.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define STORED_ASSETS TEST_FOLDER "/format_1_assets.json"
#define STORED_PROFILE TEST_FOLDER "/format_1_profile.json"
#define SAVED "test-json-saved.json"

static lope_vec3 gear(const lope_custom_call *call)
{
    return xyz(call->value.x * call->parameters[0], 0, 0);
}

static lope_action_state rhythm(const lope_custom_call *call, double *progress)
{
    *progress = call->value.x;
    return LOPE_ACTION_NONE;
}

static int load_stored_assets(void **state)
{
    (void)state;
    const lope_custom_type types[] = {{.name = "gear", .modify = gear},
                                      {.name = "rhythm", .trigger = rhythm}};
    set_up_rig_with((lope_assets_def){.custom_types = types, .custom_type_count = COUNT(types)});
    assert_ok(lope_json_load_assets(assets, STORED_ASSETS));
    add_context("on_foot", 0);
    return 0;
}

static int remove_saved(void **state)
{
    (void)remove(SAVED);
    return tear_down_rig(state);
}

#undef RIGGED
#define RIGGED(name) cmocka_unit_test_setup_teardown(name, load_stored_assets, remove_saved)

static void assert_saved_equals(const char *path)
{
    json_t *saved = json_load_file(SAVED, 0, NULL);
    json_t *wanted = json_load_file(path, 0, NULL);
    assert_true(json_equal(saved, wanted));
    json_decref(saved);
    json_decref(wanted);
}

static void write_saved(const char *text)
{
    FILE *file = fopen(SAVED, "wb");
    assert_non_null(file);
    assert_true(fputs(text, file) >= 0);
    assert_int_equal(fclose(file), 0);
}

/* Takes ' for ", to keep the texts below readable. */
static const char *quoted(const char *text)
{
    static char copy[512];
    (void)snprintf(copy, sizeof copy, "%s", text);
    for (char *quote = strchr(copy, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    return copy;
}

static lope_result parse(const char *text)
{
    return lope_json_parse_assets(assets, quoted(text), strlen(text), "keys.json");
}

static lope_result parse_profile(const char *text)
{
    return lope_json_parse_profile(input, quoted(text), strlen(text), "me.json");
}

#define assert_corrupt(text, message) assert_refused(&watcher, parse(text), LOPE_ERROR_CORRUPT, message)

TEST(the_stored_assets_play)
{
    assert_string_equal(play("charge", LOPE_KEY_E, "####."), "ooTo.");
    assert_string_equal(play_two("dive", LOPE_KEY_S, "##", LOPE_KEY_SPACE, ".#"), "oT");
    assert_vector_near(lope_input_value(input, "move"), xyz(0, -1, 0), 0);
    assert_int_equal(status("jump").state, LOPE_ACTION_NONE);
}

TEST(each_types_name_stands_for_its_constant)
{
    const lope_content content = lope_assets_content(assets);
    const lope_trigger *triggers = content.contexts[1].mappings[2].rules.triggers;
    const lope_trigger_type wanted[] = {LOPE_TRIGGER_DOWN,   LOPE_TRIGGER_HOLD_AND_RELEASE,
                                        LOPE_TRIGGER_TAP,    LOPE_TRIGGER_REPEATED_TAP,
                                        LOPE_TRIGGER_PULSE,  LOPE_TRIGGER_CHORD,
                                        LOPE_TRIGGER_TOGGLE, LOPE_TRIGGER_FLICK,
                                        LOPE_TRIGGER_HAIR,   LOPE_TRIGGER_CUSTOM};
    for (uint32_t i = 0; i < COUNT(wanted); i++) {
        assert_int_equal(triggers[i].type, wanted[i]);
    }
    const lope_modifier *fly = content.actions[2].rules.modifiers;
    const lope_modifier *throttle = content.actions[3].rules.modifiers;
    assert_int_equal(fly[0].type, LOPE_MODIFIER_TO_WORLD_SPACE);
    assert_int_equal(fly[1].type, LOPE_MODIFIER_ROTATE_BY_YAW);
    assert_int_equal(fly[2].type, LOPE_MODIFIER_NORMALIZE);
    assert_int_equal(fly[3].method, LOPE_SMOOTHING_EASE_IN_OUT);
    assert_int_equal(throttle[0].type, LOPE_MODIFIER_MAGNITUDE);
    assert_near(throttle[2].in_max, 0.9, 0);
    assert_near(throttle[2].out_max, 2, 0);
    assert_true(content.contexts[1].counted);
}

TEST(saving_the_stored_assets_gives_them_back)
{
    assert_ok(lope_json_save_assets(assets, SAVED));
    assert_saved_equals(STORED_ASSETS);
}

TEST(a_number_survives_saving_to_the_bit)
{
    lope_trigger hold = trigger(LOPE_TRIGGER_HOLD);
    hold.hold_time = 1.0 / 3;
    assert_ok(parse("{'contexts': [{'name': 'main'}]}"));
    define_button("a", LOPE_KEY_E, &hold, 1);
    assert_ok(lope_json_save_assets(assets, SAVED));
    assert_ok(lope_json_load_assets(assets, SAVED));
    assert_near(lope_assets_content(assets).actions[0].rules.triggers[0].hold_time, 1.0 / 3, 0);
}

TEST(the_stored_profile_applies_and_keeps_names_that_the_game_lacks)
{
    assert_ok(lope_json_load_profile(input, STORED_PROFILE));
    tick();
    assert_string_equal(play_two("jump", LOPE_KEY_J, "#.", LOPE_KEY_PAD_SOUTH, ".#"), "T.");
    assert_ok(lope_input_axis(input, LOPE_KEY_PAD_LEFT_STICK, xyz(0, 0.6, 0)));
    play("move", LOPE_KEY_UP, "#");
    assert_near(lope_input_value(input, "move").y, 1 - 0.25, 1e-12);
    assert_ok(lope_input_remap(input, (lope_remap){"forward", 0, LOPE_DEVICE_ANY, LOPE_KEY_I}, false));
    assert_ok(lope_input_remap(input, (lope_remap){"forward", 0, LOPE_DEVICE_ANY, LOPE_KEY_W}, false));
    assert_ok(lope_json_save_profile(input, SAVED));
    assert_saved_equals(STORED_PROFILE);
}

TEST(reloading_while_playing_keeps_a_hold_and_a_broken_file_changes_nothing)
{
    play("charge", LOPE_KEY_E, "#");
    assert_ok(lope_json_load_assets(assets, STORED_ASSETS));
    assert_int_equal(step("charge"), 'o');
    write_saved(quoted("{'format': 1, 'actions': [{'name': 'a'}], 'contexts': [{}]}"));
    assert_refused(&watcher, lope_json_load_assets(assets, SAVED), LOPE_ERROR_CORRUPT,
                   SAVED ": contexts[0].name: it is missing");
    assert_int_equal(step("charge"), 'T');
}

TEST(an_unknown_name_comes_with_its_file_its_place_and_the_nearest)
{
    assert_corrupt(
        "{'contexts': [{'name': 'c', 'mappings': [{'key': 'spacebar', 'action': 'a'}]}]}",
        "keys.json: contexts[0].mappings[0].key: unknown key \"spacebar\"; did you mean \"space\"?");
    assert_corrupt("{'actions': [{'name': 'a', 'triggers': [{'type': 'hlod'}]}]}",
                   "actions[0].triggers[0].type: unknown type \"hlod\"; did you mean \"hold\"?");
    assert_corrupt("{'actions': [{'name': 'a', 'triggers': [{'type': 'tap', 'hold_time': 1}]}]}",
                   "actions[0].triggers[0]: unknown field \"hold_time\"; did you mean \"tap_time\"?");
    assert_corrupt("{'actions': [{'name': 'a', 'consume_on_events': ['started', 'cancelled']}]}",
                   "consume_on_events[1]: unknown name \"cancelled\"; did you mean \"canceled\"?");
    assert_refused(
        &watcher,
        parse(
            "{'actions': [{'name': 'jump'}], 'contexts': [{'name': 'c', 'mappings': [{'action': 'jupm'}]}]}"),
        LOPE_ERROR_NOT_FOUND,
        "keys.json: contexts[0].mappings[0].action: unknown action \"jupm\"; did you mean \"jump\"?");
}

TEST(a_value_of_the_wrong_shape_is_refused_by_place)
{
    assert_corrupt("[]", "keys.json: it must be an object");
    assert_corrupt("{'actions': {}}", "actions: it must be a list");
    assert_corrupt("{'actions': [{'name': 3}]}", "name: it must be a string");
    assert_corrupt("{'actions': [{'name': 'a', 'longest_wins': 1}]}", "true or false");
    assert_corrupt("{'actions': [{'name': 'a', 'triggers': [{'type': 'pulse', 'limit': 1.5}]}]}",
                   "limit: it must be a whole");
    assert_corrupt("{'actions': [{'name': 'a', 'modifiers': [{'type': 'scalar', 'scale': [1, 2, 3, 4]}]}]}",
                   "at most 3");
    assert_corrupt("{'actions': [{'name': 'a', 'modifiers': [{'type': 'curve_user', 'x': [[1]]}]}]}",
                   "x[0]: it must be a pair");
    assert_corrupt("{'actions': [],\n 'actions': []}", "line 2");
    assert_corrupt("", "keys.json: line 1");
    assert_corrupt("\xFF\xFE{", "UTF-16");
    assert_corrupt("\xFE\xFF{", "UTF-16");
    assert_corrupt("{'actions': [{'name': 'a', 'triggers': [{'type': 3}]}]}", "type: it must be a string");
    assert_corrupt("{'actions': [{'name': 'a', 'triggers': [{'type': 'hold', 'hold_time': '1'}]}]}",
                   "hold_time: it must be a number");
    assert_corrupt("{'contexts': [{'name': 'c', 'mappings': [{'key': 4, 'action': 'a'}]}]}",
                   "key: it must be a key's name");
    assert_refused(&watcher,
                   parse("{'actions': [{'name': 'a', 'triggers': [{'type': 'hold', 'hold_time': -1}]}]}"),
                   LOPE_ERROR_ARGUMENT, "keys.json: actions[0].triggers[0].hold_time");
}

TEST(a_bad_profile_leaves_the_active_one)
{
    assert_refused(&watcher, parse_profile("{'name': 'p', 'remaps': 3}"), LOPE_ERROR_CORRUPT,
                   "me.json: remaps");
    assert_string_equal(lope_input_profile(input, 0)->name, "default");
}

TEST(text_may_be_saved_in_any_usual_way)
{
    assert_ok(parse("\xEF\xBB\xBF{'format': 1.0,\r\n 'actions': [{'name': 'a', 'modifiers': [{'type': "
                    "'scalar', 'scale': 2},"
                    "{'type': 'scalar', 'scale': [3]}]}], 'contexts': [{'name': 'c', 'mappings': [{'key': "
                    "'W', 'action': 'a'}]}]}\r\n"));
    const lope_content content = lope_assets_content(assets);
    assert_vector_near(content.actions[0].rules.modifiers[0].scale, xyz(2, 2, 2), 0);
    assert_vector_near(content.actions[0].rules.modifiers[1].scale, xyz(3, 1, 1), 0);
    assert_int_equal(content.contexts[0].mappings[0].key, LOPE_KEY_W);
}

TEST(a_file_must_carry_a_known_format)
{
    write_saved("{}");
    assert_refused(&watcher, lope_json_load_assets(assets, SAVED), LOPE_ERROR_VERSION, "format");
    assert_refused(&watcher, parse_profile("{'format': 2, 'novelty': 1}"), LOPE_ERROR_VERSION, "format");
}

TEST(only_a_missing_profile_is_quiet)
{
    assert_int_equal(lope_json_load_profile(input, "no-such-file.json"), LOPE_ERROR_NOT_FOUND);
    assert_int_equal(watcher.messages, 0);
    assert_refused(&watcher, lope_json_load_assets(assets, "no-such-file.json"), LOPE_ERROR_FILE,
                   "no-such-file.json");
    assert_refused(&watcher, lope_json_load_profile(input, TEST_FOLDER), LOPE_ERROR_FILE, "cannot");
    assert_refused(&watcher, lope_json_load_assets(assets, NULL), LOPE_ERROR_ARGUMENT, "path");
}

TEST(a_profile_that_cannot_be_opened_is_not_taken_for_a_missing_one)
{
    char path[8192] = {0};
    memset(path, 'a', sizeof path - 1);
    assert_int_equal(lope_json_load_profile(input, path), LOPE_ERROR_FILE);
    assert_int_equal(lope_json_save_profile(input, path), LOPE_ERROR_FILE);
    assert_int_equal(watcher.messages, 2);
}

static void write_padded(int size)
{
    static const char head[] = "{\"format\": 1,";
    FILE *file = fopen(SAVED, "wb");
    assert_non_null(file);
    assert_int_equal(
        fprintf(file, "%s%*s", head, size - (int)strlen(head), "\"actions\": [{\"name\": \"last\"}]}"), size);
    assert_int_equal(fclose(file), 0);
}

TEST(a_long_file_is_read_to_its_end_and_one_of_16_mib_is_refused)
{
    write_padded(16 << 20);
    assert_refused(&watcher, lope_json_load_assets(assets, SAVED), LOPE_ERROR_FILE, "under 16 MiB");
    assert_string_equal(play("charge", LOPE_KEY_E, "###"), "ooT");
    write_padded(1 << 16);
    assert_ok(lope_json_load_assets(assets, SAVED));
    assert_string_equal(lope_assets_content(assets).actions[0].name, "last");
}

TEST(a_failed_save_leaves_the_old_file_whole)
{
    assert_ok(lope_json_save_assets(assets, SAVED));
    assert_ok(
        lope_input_put_profile(input, &(lope_profile){.size = sizeof(lope_profile), .name = "\xE9"}, NULL));
    assert_refused(&watcher, lope_json_save_profile(input, SAVED), LOPE_ERROR_ARGUMENT, "UTF-8");
    assert_saved_equals(STORED_ASSETS);
    assert_refused(&watcher, lope_json_save_assets(assets, "no-such-folder/a.json"), LOPE_ERROR_FILE,
                   "no-such-folder");
    assert_refused(&watcher, lope_json_save_assets(assets, "."), LOPE_ERROR_FILE, "cannot save");
    assert_int_not_equal(remove("..new"), 0);
}

TEST(a_failed_allocation_leaves_the_old_assets)
{
    assert_ok(parse("{}"));
    lope_result result = LOPE_ERROR_OUT_OF_MEMORY;
    for (size_t nth = 1; result == LOPE_ERROR_OUT_OF_MEMORY; nth++) {
        assert_int_equal(lope_assets_content(assets).action_count, 0);
        watcher.fail_at = watcher.allocations + nth;
        result = lope_json_load_assets(assets, STORED_ASSETS);
    }
    assert_ok(result);
}

TEST(a_profile_keeps_every_entry_but_the_one_that_does_not_fit)
{
    const char *const misfits[] = {"'slot': 7, 'key': 'j'", "'key': 'hyper'", "'key': 'j', 'device': 'wand'"};
    for (uint32_t i = 0; i < COUNT(misfits); i++) {
        char text[256];
        (void)snprintf(text, sizeof text, "{'name': 'p', 'remaps': [{'name': 'jump', %s}, %s]}", misfits[i],
                       "{'name': 'jump', 'key': 'k'}");
        watcher.messages = 0;
        assert_ok(parse_profile(text));
        assert_int_equal(watcher.messages, 1);
        assert_non_null(strstr(watcher.message, "me.json: remaps[0]"));
        assert_int_equal(lope_input_profile(input, 0)->remap_count, 1);
        assert_int_equal(lope_input_profile(input, 0)->remaps[0].key, LOPE_KEY_K);
    }
}

TEST(utf16_capitals_and_a_schema_are_taken)
{
    const char *text = quoted("{'$schema': 'x.json', 'actions': [{'name': 'a', 'value_type': 'Axis2D', "
                              "'former_names': ['b']}]}");
    for (size_t is_big_endian = 0; is_big_endian < 2; is_big_endian++) {
        char wide[512] = {0};
        wide[is_big_endian] = '\xFF';
        wide[1 - is_big_endian] = '\xFE';
        for (size_t i = 0; text[i]; i++) {
            wide[2 + 2 * i + is_big_endian] = text[i];
        }
        assert_ok(lope_json_parse_assets(assets, wide, 2 + 2 * strlen(text), "wide.json"));
        assert_int_equal(lope_assets_content(assets).actions[0].value_type, LOPE_VALUE_AXIS2D);
        assert_string_equal(lope_assets_content(assets).actions[0].former_names.names[0], "b");
    }
    assert_ok(parse_profile("{'$schema': 'x', 'name': 'p', 'remaps': [{'name': 'a', 'device': 'Keyboard', "
                            "'key': 'J'}]}"));
    assert_int_equal(lope_input_profile(input, 0)->remaps[0].device, LOPE_DEVICE_KEYBOARD);
}

TEST(what_is_saved_to_memory_opens_whole)
{
    static char text[1 << 16];
    size_t length;
    size_t needed;
    assert_ok(lope_json_load_profile(input, STORED_PROFILE));
    assert_ok(lope_json_write_assets(assets, NULL, 0, &needed));
    assert_int_equal(lope_json_write_assets(assets, text, needed, &length), LOPE_ERROR_FULL);
    assert_ok(lope_json_write_assets(assets, text, needed + 1, &length));
    assert_int_equal(strlen(text), length);
    write_saved(text);
    assert_saved_equals(STORED_ASSETS);
    assert_ok(lope_json_write_profile(input, text, sizeof text, &length));
    write_saved(text);
    assert_saved_equals(STORED_PROFILE);
}

TEST(saving_follows_a_link_and_keeps_the_mode)
{
    const char *link = SAVED ".link";
    struct stat facts;
    write_saved("{}");
    (void)remove(link);
    assert_int_equal(chmod(SAVED, 0600), 0);
    assert_int_equal(symlink(SAVED, link), 0);
    assert_ok(lope_json_save_assets(assets, link));
    assert_true(lstat(link, &facts) == 0 && S_ISLNK(facts.st_mode));
    assert_true(stat(SAVED, &facts) == 0 && (facts.st_mode & 0777) == 0600);
    assert_saved_equals(STORED_ASSETS);
    assert_int_equal(remove(link), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIGGED(the_stored_assets_play),
        RIGGED(each_types_name_stands_for_its_constant),
        RIGGED(saving_the_stored_assets_gives_them_back),
        RIGGED(a_number_survives_saving_to_the_bit),
        RIGGED(the_stored_profile_applies_and_keeps_names_that_the_game_lacks),
        RIGGED(reloading_while_playing_keeps_a_hold_and_a_broken_file_changes_nothing),
        RIGGED(an_unknown_name_comes_with_its_file_its_place_and_the_nearest),
        RIGGED(a_value_of_the_wrong_shape_is_refused_by_place),
        RIGGED(a_bad_profile_leaves_the_active_one),
        RIGGED(text_may_be_saved_in_any_usual_way),
        RIGGED(a_file_must_carry_a_known_format),
        RIGGED(only_a_missing_profile_is_quiet),
        RIGGED(a_profile_that_cannot_be_opened_is_not_taken_for_a_missing_one),
        RIGGED(a_long_file_is_read_to_its_end_and_one_of_16_mib_is_refused),
        RIGGED(a_failed_save_leaves_the_old_file_whole),
        RIGGED(a_failed_allocation_leaves_the_old_assets),
        RIGGED(a_profile_keeps_every_entry_but_the_one_that_does_not_fit),
        RIGGED(utf16_capitals_and_a_schema_are_taken),
        RIGGED(what_is_saved_to_memory_opens_whole),
        RIGGED(saving_follows_a_link_and_keeps_the_mode),
    };
    return RUN_TESTS(tests);
}
