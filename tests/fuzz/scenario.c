/* Any text is either refused with a message, or is a scenario whose first ticks play, print and plot. */
#include "fuzz.h"

#include "sim/plot.h"
#include "sim/trace.h"

#include <math.h>
#include <stdlib.h>

enum {
    MOST_TICKS = 24,
    MOST_CHARACTERS = 8,
    ROLLBACK = 2
};

static void require(bool promise)
{
    if (!promise) {
        abort();
    }
}

static void check_characters(const sim_run *run)
{
    for (uint32_t i = 0; i < sim_run_scenario(run)->character_count; i++) {
        const lope_vec3 position = lope_character_position(sim_run_character(run, i));
        const lope_vec3 velocity = lope_character_velocity(sim_run_character(run, i));
        require(isfinite(position.x + position.y + position.z + velocity.x + velocity.y + velocity.z));
    }
}

static void play(sim_run *run, sim_problem *problem)
{
    char *text = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&text, &size);
    sim_plot *plot = sim_plot_create(run, problem);
    require(file && plot);
    while (sim_run_ticks(run) < sim_run_scenario(run)->ticks && sim_run_tick(run, problem)) {
        check_characters(run);
        sim_trace_write(run, file);
        sim_plot_add(plot, run);
    }
    sim_plot_write(plot, file, problem);
    sim_plot_destroy(plot);
    fclose(file);
    free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    sim_problem problem = {0};
    sim_scenario *scenario = sim_scenario_parse((const char *)data, size, NULL, &problem);
    require((scenario != NULL) == (problem.status == SIM_DONE));
    if (scenario && scenario->character_count <= MOST_CHARACTERS) {
        scenario->ticks = scenario->ticks < MOST_TICKS ? scenario->ticks : MOST_TICKS;
        const sim_run_options options = {
            .rollback = scenario->characters_collide && !scenario->network ? ROLLBACK : 0};
        sim_run *run = sim_run_create(scenario, &options, &problem);
        if (run) {
            play(run, &problem);
        }
        sim_run_destroy(run);
    }
    sim_scenario_destroy(scenario);
    require((problem.status == SIM_DONE) == (problem.message[0] == 0));
    return 0;
}
