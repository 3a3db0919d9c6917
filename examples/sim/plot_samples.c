#include "plot_state.h"

#include <stdlib.h>

enum {
    MOST_PATHS = 40,
    MOST_SAMPLES = 40000 /* Of all paths together. */
};

static bool has_leapt(const sim_run *run, uint32_t character)
{
    uint32_t count = 0;
    const lope_event *events = lope_character_events(sim_run_character(run, character), &count);
    while (count && events[count - 1].type != LOPE_EVENT_TELEPORTED) {
        count--;
    }
    return count || sim_run_has_respawned(run, character);
}

static void take_samples(sim_plot *plot, const sim_run *run)
{
    for (uint32_t i = 0; i < plot->path_count; i++) {
        const lope_character *character = sim_run_character(run, i);
        sim_sample *sample = &plot->samples[(size_t)i * plot->capacity + plot->sample_count];
        sample->position = lope_character_position(character);
        sample->seconds = plot->seconds;
        sample->speed = sim_level_length(lope_character_velocity(character), plot->scenario->space.up);
        sample->mode = lope_character_mode(character);
    }
    plot->sample_count++;
}

sim_plot *sim_plot_create(const sim_run *run, sim_problem *problem)
{
    sim_plot *plot = sim_allocate(1, sizeof *plot, problem);
    if (!plot) {
        return NULL;
    }
    const sim_scenario *scenario = plot->scenario = sim_run_scenario(run);
    plot->path_count = scenario->character_count < MOST_PATHS ? scenario->character_count : MOST_PATHS;
    plot->stride = 1 + (uint32_t)((uint64_t)scenario->ticks * plot->path_count / MOST_SAMPLES);
    plot->capacity = scenario->ticks / plot->stride + 2;
    plot->samples = sim_allocate((size_t)plot->path_count * plot->capacity, sizeof *plot->samples, problem);
    if (!plot->samples) {
        free(plot);
        return NULL;
    }
    take_samples(plot, run);
    return plot;
}

void sim_plot_destroy(sim_plot *plot)
{
    if (plot) {
        free(plot->samples);
        free(plot);
    }
}

void sim_plot_add(sim_plot *plot, const sim_run *run)
{
    const uint32_t ticks = sim_run_ticks(run);
    if (plot->sample_count == plot->capacity) {
        return;
    }
    plot->seconds += sim_scenario_tick_seconds(plot->scenario, ticks - 1);
    for (uint32_t i = 0; i < plot->path_count; i++) {
        plot->samples[(size_t)i * plot->capacity + plot->sample_count].follows_a_leap |= has_leapt(run, i);
    }
    if (ticks % plot->stride == 0 || ticks == plot->scenario->ticks) {
        take_samples(plot, run);
    }
}
