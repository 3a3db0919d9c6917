/* Bad scenarios and options get a refusal that names the cause, before the first row of the trace. */
#include "harness.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define TOP(keys) "{'format': 1, 'ticks': 5, " keys "}"
#define BODY(keys) TOP("'bodies': [{" keys "}]")
#define BOX "'box': {'min': [0, 0, 0], 'max': [1, 1, 1]}"
#define ENTRY(keys) ON_A_FLOOR(1000000000, "'timeline': [{'tick': 999999999, " keys "}]")

static void refuses(const char *scenario, const char *words)
{
    const outcome seen = run_text(scenario, NULL);
    check_refusal(seen, SIM_BAD_INPUT, words);
    check_refusal(seen, SIM_BAD_INPUT, "scenario.json: ");
}

TEST(bad_syntax_is_named_by_line)
{
    refuses("{'format': 1,\n'ticks': 5,\n}", "line 3");
    refuses("{'format': 1,\n'ticks': 5, 'ticks': 6}", "line 2");
    refuses("{'format': 1, 'ticks': 1e999}", "line 1");
    refuses("", "empty");
    refuses("[]", "must be an object, not a list");
}

TEST(a_later_format_is_refused_as_such_whatever_its_keys)
{
    refuses("{'format': 2, 'weather': 'rain'}", "format: is 2, and this program reads 1");
    refuses("{'ticks': 5}", "format: is missing");
}

TEST(an_unknown_key_is_named_with_the_nearest)
{
    refuses(TOP("'tick_rte': 60"), "unknown key \"tick_rte\"; the nearest is \"tick_rate\"");
    refuses(ON_A_FLOOR(5, "'settings': {'max_wlak_speed': 1}"),
            "characters[0].settings: unknown key \"max_wlak_speed\"; the nearest is \"max_walk_speed\"");
    refuses(ON_A_FLOOR(5, "'locomotion': {'turn': {'rat': 1}}"), "the nearest is \"turn.rate\"");
    refuses(ENTRY("'jmup': true"), "timeline[0]: unknown key \"jmup\"; the nearest is \"jump\"");
    refuses(ENTRY("'root_motion': {'type': 'jump', 'duration': 1, 'force': [1, 0, 0]}"),
            "unknown key \"force\"");
    refuses(TOP("'space': 'godot'"), "valid are \"unreal\", \"gltf\"");
}

TEST(a_value_of_the_wrong_kind_is_named_by_its_place)
{
    refuses("{'format': 1, 'ticks': 'many'}", "ticks: must be a number, not text");
    refuses("{'format': 1, 'ticks': 2.5}", "ticks: must be a whole number");
    refuses(TOP("'characters': [{}]"), "characters[0].position: is missing");
    refuses(TOP("'characters': [{'position': [0, 0]}]"), "position: must have three numbers, not 2");
    refuses(TOP("'characters': {}"), "characters: must be a list");
    refuses(TOP("'tick_times': []"), "tick_times: is empty");
    refuses(TOP("'tick_times': [0.1], 'tick_rate': 60"), "cannot stand beside tick_rate");
    refuses(TOP("'tick_times': [0.1], 'network': {}"), "cannot stand beside network");
    refuses(TOP("'network': {'stall': [5]}"), "network.stall[1]: is missing");
}

TEST(a_bad_body_is_named)
{
    refuses(BODY(""), "bodies[0]: needs a shape");
    refuses(BODY(BOX ", 'file': 'a.obj'"), "has both box and file");
    refuses(BODY(BOX ", 'scale': 2"), "scale: applies only to a file");
    refuses(BODY("'box': {'min': [2, 0, 0], 'max': [1, 1, 1]}"), "min must not be above max");
    refuses(BODY("'sphere': {'center': [0, 0, 0], 'radius': 0}"), "sphere.radius");
    refuses(BODY("'mesh': {'vertices': [[0, 0, 0]], 'triangles': [[0, 0, 7]]}"),
            "triangles[0]: names vertex 7");
    refuses(BODY("'height_field': {'spacing': 1, 'heights': [[0, 0], [0]]}"),
            "heights[1]: must have 2 heights");
}

TEST(an_entry_that_lope_would_refuse_is_refused_before_the_run)
{
    refuses(ENTRY("'key': 'spacebar!', 'value': 1"), "spacebar!");
    refuses(ENTRY("'key': 'w'"), "value: is missing");
    refuses(ENTRY("'value': 1"), "needs \"key\" beside it");
    refuses(ENTRY("'add_context': 'nowhere'"), "nowhere");
    refuses(ENTRY("'inject': 'fly', 'value': 1"), "timeline[0].inject");
    refuses(ENTRY("'settings': {'radius': 100}"), "half_height");
    refuses(ENTRY("'root_motion': {'type': 'move_to', 'target': [0, 0, 0], 'duration': -1}"), "duration");
    refuses(ENTRY("'root_motion': {'type': 'move_to_dynamic', 'target_character': 1, 'duration': 1}"),
            "target_character");
    refuses(ENTRY("'gait': 'walking'"), "needs the locomotion layer");
    refuses(ENTRY("'jump': true, 'server_only': true"), "cannot be server_only");
    refuses(ON_A_FLOOR(5, "'settings': {'radius': -1}"), "radius");
}

TEST(numbers_past_a_limit_are_refused)
{
    refuses("{'format': 1, 'ticks': 1000000001}", "ticks: must be from 0 to 1000000000");
    refuses(TOP("'tick_rate': 0"), "tick_rate");
    refuses(TOP("'tick_times': [11]"), "tick_times[0]");
    refuses(TOP("'characters': [{'position': [0, -1.1e12, 0]}]"), "position[1]");
    refuses(TOP("'network': {'loss': 1.5}"), "network.loss");
    const json_t *rows = play("{'format': 1, 'ticks': 1, 'characters': [{'position': [1e12, -1e12, 0]}]}");
    assert_near(vector_in(row_at(rows, 0), "position").x, 1e12, 0);
}

TEST(deep_nesting_is_refused)
{
    char text[100000];
    memset(text, '[', sizeof text - 1);
    text[sizeof text - 1] = 0;
    refuses(text, "depth");
}

TEST(a_file_past_the_size_limit_is_refused_unread)
{
    write_text("huge.json", "{");
    assert_int_equal(truncate("huge.json", (256 << 20) + 1), 0);
    check_refusal(run_file("huge.json", NULL), SIM_BAD_INPUT, "limit of 256 MiB");
}

TEST(a_file_that_cannot_be_read_is_named)
{
    check_refusal(run_file("gone.json", NULL), SIM_BAD_INPUT, "gone.json: cannot be opened");
    check_refusal(run_file(".", NULL), SIM_BAD_INPUT, ".: cannot be read");
    refuses(TOP("'input': 'keys.json'"), "keys.json");
}

TEST(a_bad_option_is_named)
{
    const char *good = ON_A_FLOOR(5, "'yaw': 0");
    check_refusal(run_file(NULL, NULL), SIM_BAD_INPUT, "no scenario");
    check_refusal(run_text(good, OPTIONS("--fast")), SIM_BAD_INPUT, "unknown option --fast");
    check_refusal(run_text(good, OPTIONS("--threads", "0")), SIM_BAD_INPUT, "--threads must be");
    check_refusal(run_text(good, OPTIONS("--rollback=8x")), SIM_BAD_INPUT, "--rollback must be");
    check_refusal(run_text(good, OPTIONS("--plot", "--stats")), SIM_BAD_INPUT, "--plot needs a value");
    check_refusal(run_text(good, OPTIONS("--plot", "nowhere/a.svg")), SIM_BAD_INPUT, "nowhere/a.svg");
    check_refusal(run_text(good, OPTIONS("--collision", "havok")), SIM_BAD_INPUT, "havok");
    check_refusal(run_text(good, OPTIONS("other.json")), SIM_BAD_INPUT, "two scenarios");
    check_refusal(run_text(TOP("'network': {}"), OPTIONS("--rollback", "2")), SIM_UNSUPPORTED, "network");
    assert_non_null(strstr(run_file(NULL, OPTIONS("--help")).output, "Usage: lope-sim"));
}

TEST(an_engine_is_there_or_said_to_be_missing)
{
    const outcome seen = run_text(ON_A_FLOOR(5, "'yaw': 0"), OPTIONS("--collision", "jolt"));
#ifdef SIM_HAS_JOLT
    assert_int_equal(seen.status, SIM_DONE);
#else
    check_refusal(seen, SIM_UNSUPPORTED, "--collision jolt: this build lacks");
#endif
}

TEST(a_mesh_without_an_area_is_not_refused)
{
    const char *const scenario =
        BODY("'mesh': {'vertices': [[0, 0, 0], [1, 0, 0], [2, 0, 0]], 'triangles': [[0, 1, 2], [1, 1, 2]]}");
    assert_int_equal(run_text(scenario, NULL).status, SIM_DONE);
#ifdef SIM_HAS_JOLT
    assert_int_equal(run_text(scenario, OPTIONS("--collision", "jolt")).status, SIM_DONE);
#endif
}

TEST(a_run_that_fails_leaves_the_older_plot)
{
    write_text("kept.svg", "old");
    check_refusal(run_text(TOP("'tick_rate': 1, 'bodies': [{" BOX ", 'velocity': [1e12, 0, 0]}]"),
                           OPTIONS("--plot", "kept.svg")),
                  SIM_BAD_INPUT, "bodies[0] in tick");
    char *text = read_text("kept.svg");
    assert_string_equal(text, "old");
    assert_int_not_equal(access("kept.svg.new", F_OK), 0);
    free(text);
}

TEST(output_that_cannot_be_written_is_a_failure)
{
    write_text("scenario.json", ON_A_FLOOR(1000000000, "'yaw': 0"));
    FILE *read_only = fopen("scenario.json", "r");
    FILE *errors = tmpfile();
    assert_int_equal(sim_program(2, OPTIONS("lope-sim", "scenario.json"), read_only, errors), SIM_FAILED);
    fclose(read_only);
    fclose(errors);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_syntax_is_named_by_line),
        cmocka_unit_test(a_later_format_is_refused_as_such_whatever_its_keys),
        cmocka_unit_test(an_unknown_key_is_named_with_the_nearest),
        cmocka_unit_test(a_value_of_the_wrong_kind_is_named_by_its_place),
        cmocka_unit_test(a_bad_body_is_named),
        cmocka_unit_test(an_entry_that_lope_would_refuse_is_refused_before_the_run),
        cmocka_unit_test(numbers_past_a_limit_are_refused),
        cmocka_unit_test(deep_nesting_is_refused),
        cmocka_unit_test(a_file_past_the_size_limit_is_refused_unread),
        cmocka_unit_test(a_file_that_cannot_be_read_is_named),
        cmocka_unit_test(a_bad_option_is_named),
        cmocka_unit_test(an_engine_is_there_or_said_to_be_missing),
        cmocka_unit_test(a_mesh_without_an_area_is_not_refused),
        cmocka_unit_test(a_run_that_fails_leaves_the_older_plot),
        cmocka_unit_test(output_that_cannot_be_written_is_a_failure),
    };
    return RUN_SIM_TESTS(tests);
}
