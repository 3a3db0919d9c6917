/* The same scenario gives the same bytes, however it is computed, recorded or printed. */
#include "harness.h"

#include "sim/number.h"
#include "sim/pool.h"
#include "sim/trace.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

#define STORED SOURCE_FOLDER "/tests/sim/format-1.json"

/* Names the first line that differs, since a whole trace is too long to read. */
static void check_same_trace(const char *seen, const char *wanted)
{
    size_t line = 0;
    size_t at = 0;
    for (; seen[at] && seen[at] == wanted[at]; at++) {
        line = seen[at] == '\n' ? at + 1 : line;
    }
    if (seen[at] != wanted[at]) {
        fail_msg("%.300s\nis not\n%.300s", seen + line, wanted + line);
    }
}

static void check_unchanged_by(const char *name, const char *const *options)
{
    char *wanted = trace_of_file(name, NULL);
    char *seen = trace_of_file(name, options);
    check_same_trace(seen, wanted);
    free(wanted);
    free(seen);
}

TEST(a_scenario_of_format_1_still_plays)
{
    static const char *const signs[] = {"jumped",
                                        "landed",
                                        "entered",
                                        "respawned",
                                        "swimming",
                                        "flying",
                                        "\"crouched\": true",
                                        "nav_walking",
                                        "source_finished",
                                        "torch",
                                        "rolling",
                                        "say \\u0022hi\\u0022"};
    char *trace = trace_of_file(STORED, NULL);
    for (size_t i = 0; i < sizeof signs / sizeof *signs; i++) {
        if (!strstr(trace, signs[i])) {
            fail_msg("the trace has no %s", signs[i]);
        }
    }
    free(trace);
}

TEST(simd_width_changes_nothing)
{
    check_unchanged_by(STORED, OPTIONS("--scalar"));
    check_unchanged_by(STORED, OPTIONS("--simd", "narrow"));
}

TEST(rollback_changes_nothing)
{
    check_unchanged_by(STORED, OPTIONS("--rollback", "1"));
    check_unchanged_by(STORED, OPTIONS("--rollback", "9"));
}

static void write_crowd(const char *name, bool blocks)
{
    json_t *scenario = json_load_file(STORED, 0, NULL);
    json_object_set_new(scenario, "ticks", json_integer(70));
    json_object_set_new(scenario, "characters_collide", json_boolean(blocks));
    for (int i = 0; i < 150; i++) {
        json_array_append_new(json_object_get(scenario, "characters"),
                              json_pack("{s:[iii],s:[{s:i,s:[iii]}]}", "position", i % 15 * 150 - 1100,
                                        i / 15 * 150 - 700, 120, "timeline", "tick", i % 9, "move", i % 3 - 1,
                                        i % 5 - 2, 0));
    }
    assert_int_equal(json_dump_file(scenario, name, 0), 0);
    json_decref(scenario);
}

TEST(threads_change_nothing)
{
    write_crowd("crowd.json", false);
    check_unchanged_by("crowd.json", OPTIONS("--threads", "3"));
    write_crowd("crowd.json", true);
    check_unchanged_by("crowd.json", OPTIONS("--threads=4", "--rollback=2"));
}

static void count_visits(void *user, uint32_t first, uint32_t count)
{
    uint32_t *visits = user;
    while (count--) {
        visits[first++]++;
    }
}

TEST(a_pool_visits_each_index_once_even_after_its_threads_slept)
{
    sim_problem problem = {0};
    sim_pool *pool = sim_pool_create(3, &problem);
    uint32_t visits[500] = {0};
    for (uint32_t count = 0; count <= 500; count++) {
        sim_pool_run(pool, count, count_visits, visits);
        if (count % 200 == 0) {
            nanosleep(&(struct timespec){.tv_nsec = 20000000}, NULL);
        }
    }
    sim_pool_destroy(pool);
    for (uint32_t i = 0; i < 500; i++) {
        assert_int_equal(visits[i], 500 - i);
    }
}

static void feed_by_hand(sim_run *run, uint32_t tick, sim_problem *problem)
{
    if (tick % 7 == 0) {
        assert_true(
            sim_run_feed_key(run, 1, LOPE_KEY_PAD_LEFT_STICK, xyz(1 / (tick + 3.0), 0.7, 0), problem));
    }
    if (tick == 0 || tick == 70) {
        json_t *entry = tick ? json_pack("{s:{s:f}}", "settings", "max_crouch_speed", 1000 / 3.0)
                             : json_pack("{s:s}", "add_context", "main");
        assert_true(sim_run_feed(run, 1, entry, problem));
    }
    if (tick == 30) {
        sim_problem refusal = {0};
        assert_false(sim_run_feed(run, 1, json_pack("{s:{s:i}}", "settings", "radius", 500), &refusal));
        assert_non_null(strstr(refusal.message, "half_height"));
        assert_false(sim_run_feed(run, 1, json_pack("{s:b,s:b}", "jump", 1, "crouch", 1), &refusal));
        assert_false(sim_run_feed_key(run, 99, LOPE_KEY_W, xyz(1, 0, 0), &refusal));
    }
}

static void check_live_run_replays(const char *course, const char *recording, bool feeds)
{
    sim_problem problem = {0};
    sim_scenario *scenario = sim_scenario_load(course, &problem);
    assert_string_equal(problem.message, "");
    sim_run *run = sim_run_create(scenario, &(sim_run_options){.is_live = true}, &problem);
    char *live = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&live, &size);
    for (uint32_t tick = 0; tick < 260; tick++) {
        if (feeds) {
            feed_by_hand(run, tick, &problem);
        }
        assert_true(sim_run_tick(run, &problem));
        sim_trace_write(run, file);
    }
    fclose(file);
    assert_true(sim_run_save(run, recording, &problem));
    sim_run_destroy(run);
    sim_scenario_destroy(scenario);

    char *replayed = trace_of_file(recording, NULL);
    check_same_trace(replayed, live);
    free(replayed);
    free(live);
}

TEST(a_live_run_replays_from_its_recording)
{
    check_live_run_replays(STORED, "recording.json", true);
}

TEST(a_recording_finds_its_files_from_another_folder)
{
    assert_int_equal(mkdir("course", 0700) || mkdir("saved", 0700), 0);
    write_text("course/keys.json", "{'format': 1, 'actions': [{'name': 'jump'}], 'contexts': []}");
    write_text("course/a.json",
               "{'format': 1, 'ticks': 0, 'input': 'keys.json', 'characters': [{'position': [0, 0, 0]}]}");
    check_live_run_replays("course/a.json", "saved/b.json", false);
    check_live_run_replays("course/a.json", "c.json", false);
    char *text = read_text("c.json");
    assert_non_null(strstr(text, "\"course/keys.json\""));
    free(text);
}

static const char *printed(double value)
{
    static char text[SIM_NUMBER_BYTES + 1];
    *sim_put_number(text, value) = 0;
    return text;
}

TEST(numbers_read_back_exactly_and_are_short)
{
    uint64_t seed = 1;
    for (int exponent = -70; exponent < 70; exponent++) {
        const double power = ldexp(1, exponent);
        const double edges[] = {power, nextafter(power, 0), nextafter(power, HUGE_VAL)};
        for (size_t i = 0; i < 2000; i++) {
            const double value = i < 3 ? edges[i] : random_between(&seed, -2, 2) * power;
            assert_near(strtod(printed(value), NULL), value, 0);
        }
    }
    assert_string_equal(printed(-271.5), "-271.5");
    assert_string_equal(printed(0.3), "0.3");
    assert_string_equal(printed(1e12), "1000000000000");
    assert_string_equal(printed(-0.0), "0");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scenario_of_format_1_still_plays),
        cmocka_unit_test(simd_width_changes_nothing),
        cmocka_unit_test(rollback_changes_nothing),
        cmocka_unit_test(threads_change_nothing),
        cmocka_unit_test(a_pool_visits_each_index_once_even_after_its_threads_slept),
        cmocka_unit_test(a_live_run_replays_from_its_recording),
        cmocka_unit_test(a_recording_finds_its_files_from_another_folder),
        cmocka_unit_test(numbers_read_back_exactly_and_are_short),
    };
    return RUN_SIM_TESTS(tests);
}
