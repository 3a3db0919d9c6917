#include "summary.h"

#include "vectors.h"

#include <inttypes.h>

void sim_summary_add(sim_summary *summary, const sim_run *run)
{
    const sim_scenario *scenario = sim_run_scenario(run);
    summary->seconds += sim_scenario_tick_seconds(scenario, sim_run_ticks(run) - 1);
    for (uint32_t i = 0; i < scenario->character_count; i++) {
        const lope_character *character = sim_run_character(run, i);
        const double height = sim_dot(lope_character_position(character), scenario->space.up);
        const double speed = sim_level_length(lope_character_velocity(character), scenario->space.up);
        summary->highest = summary->rows++ ? fmax(summary->highest, height) : height;
        summary->top_speed = fmax(summary->top_speed, speed);
        summary->mode_ticks[lope_character_mode(character)]++;
        summary->respawns += sim_run_has_respawned(run, i);
        uint32_t count = 0;
        const lope_event *events = lope_character_events(character, &count);
        for (uint32_t k = 0; k < count; k++) {
            summary->events[events[k].type]++;
        }
    }
}

static void write_modes(const sim_summary *summary, FILE *file)
{
    const char *separator = "Modes:   ";
    for (uint32_t mode = 0; mode <= LOPE_MODE_CUSTOM; mode++) {
        if (summary->mode_ticks[mode]) {
            fprintf(file, "%s%s %.0f%%", separator, lope_mode_name((lope_mode)mode),
                    100 * (double)summary->mode_ticks[mode] / (double)summary->rows);
            separator = ", ";
        }
    }
    fputc('\n', file);
}

static void write_events(const sim_summary *summary, FILE *file)
{
    static const lope_event_type notable[] = {LOPE_EVENT_JUMPED,  LOPE_EVENT_WALKED_OFF_LEDGE,
                                              LOPE_EVENT_LANDED,  LOPE_EVENT_CROUCHED,
                                              LOPE_EVENT_CRUSHED, LOPE_EVENT_CORRECTED};
    fputs("Events:  ", file);
    for (size_t i = 0; i < sizeof notable / sizeof *notable; i++) {
        if (i == 0 || summary->events[notable[i]]) {
            fprintf(file, "%s%s %" PRIu64, i ? ", " : "", lope_event_name(notable[i]),
                    summary->events[notable[i]]);
        }
    }
    if (summary->respawns) {
        fprintf(file, ", respawned %" PRIu64, summary->respawns);
    }
    fputc('\n', file);
}

void sim_summary_write(const sim_summary *summary, const sim_run *run, FILE *file)
{
    const sim_scenario *scenario = sim_run_scenario(run);
    const uint32_t count = scenario->character_count;
    fprintf(file, "Played:  %u ticks (%.1f s) of %u character%s\n", sim_run_ticks(run), summary->seconds,
            count, count == 1 ? "" : "s");
    if (summary->rows == 0) {
        return;
    }
    const double metre = scenario->space.units_per_metre;
    fprintf(file, "Path:    %.1f m%s, at up to %.1f m/s, and up to %.2f m high\n",
            sim_run_totals(run).mean_distance / metre, count == 1 ? "" : " each", summary->top_speed / metre,
            summary->highest / metre);
    write_modes(summary, file);
    write_events(summary, file);
    const lope_character *first = sim_run_character(run, 0);
    const lope_vec3 end = lope_character_position(first);
    fprintf(file, "End:     %s%s at (%.2f, %.2f, %.2f)\n", count == 1 ? "" : "the first is ",
            lope_mode_name(lope_character_mode(first)), end.x, end.y, end.z);
}
