/* The plot and the summary, of the course that comes with the project and of odd scenarios. */
#include "harness.h"

#include <stdlib.h>
#include <string.h>

#define COURSE SOURCE_FOLDER "/examples/course.json"

static char *checked_plot(const char *scenario)
{
    free(trace_of_file(scenario, OPTIONS("--stats", "--plot", "plot.svg")));
    char *plot = read_text("plot.svg");
    assert_non_null(strstr(plot, "From the side"));
    assert_null(strstr(plot, "nan"));
    assert_null(strstr(plot, "inf"));
    assert_string_equal(plot + strlen(plot) - strlen("</svg>\n"), "</svg>\n");
    return plot;
}

TEST(the_default_course_is_run_to_its_end)
{
    char *summary = trace_of_file(COURSE, OPTIONS("--summary"));
    assert_non_null(strstr(summary, "600 ticks (10.0 s) of 1 character\n"));
    assert_non_null(strstr(summary, "jumped 2, walked_off_ledge 1, landed 3, crouched 1\n"));
    assert_non_null(strstr(summary, "walking at (4"));
    free(summary);
}

TEST(a_plot_names_the_modes_that_it_colours)
{
    char *plot = checked_plot(COURSE);
    assert_non_null(strstr(plot, ">walking<"));
    assert_non_null(strstr(plot, ">falling<"));
    free(plot);
}

TEST(a_plot_needs_no_ticks_bodies_or_characters)
{
    write_text("empty.json", "{'format': 1, 'ticks': 0}");
    free(checked_plot("empty.json"));
    write_text("far.json",
               "{'format': 1, 'ticks': 3, 'tick_times': [0], 'bodies': [" FLOOR "], 'characters': "
               "[{'position': [1e12, 0, 0]}, {'position': [-1e12, 0, 1e12]}]}");
    free(checked_plot("far.json"));
}

TEST(the_plot_of_a_long_run_on_a_dense_level_stays_small)
{
    json_t *heights = json_array();
    for (int row = 0; row < 200; row++) {
        json_t *line = json_array();
        for (int column = 0; column < 200; column++) {
            json_array_append_new(line, json_integer(column / 4));
        }
        json_array_append_new(heights, line);
    }
    json_t *scenario = json_pack("{s:i,s:i,s:[{s:{s:i,s:o}}],s:[{s:[iii]},{s:[iii]}]}", "format", 1, "ticks",
                                 100000, "bodies", "height_field", "spacing", 20, "heights", heights,
                                 "characters", "position", 99, 99, 60, "position", 3900, 3900, 60);
    assert_int_equal(json_dump_file(scenario, "dense.json", 0), 0);
    json_decref(scenario);
    char *plot = checked_plot("dense.json");
    assert_between((double)strlen(plot), 1e4, 2e6);
    free(plot);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_default_course_is_run_to_its_end),
        cmocka_unit_test(a_plot_names_the_modes_that_it_colours),
        cmocka_unit_test(a_plot_needs_no_ticks_bodies_or_characters),
        cmocka_unit_test(the_plot_of_a_long_run_on_a_dense_level_stays_small),
    };
    return RUN_SIM_TESTS(tests);
}
