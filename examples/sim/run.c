#include "run_state.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

bool sim_run_check(const sim_run *run, lope_result result, sim_problem *problem, const char *place, ...)
{
    if (result == LOPE_OK) {
        return true;
    }
    char text[256];
    va_list arguments;
    va_start(arguments, place);
    vsnprintf(text, sizeof text, place, arguments);
    va_end(arguments);
    return sim_fail(problem, sim_status_of(result), "%s: %s: %s", run->scenario->path, text,
                    run->scenario->log->message);
}

bool sim_run_check_entry(const sim_run *run, lope_result result, const sim_entry *entry, sim_problem *problem)
{
    return result == LOPE_OK || sim_run_check(run, result, problem, "characters[%u].timeline[%u].%s",
                                              entry->owner, entry->place, sim_entry_key(entry));
}

static bool check_options(const sim_run *run, sim_problem *problem)
{
    const sim_run_options *options = &run->options;
    if (options->threads > SIM_MAX_THREADS || options->rollback > SIM_MAX_ROLLBACK) {
        return sim_fail(problem, SIM_BAD_INPUT,
                        "a run has at most %d threads, and a rollback of at most %d ticks", SIM_MAX_THREADS,
                        SIM_MAX_ROLLBACK);
    }
    if (options->rollback && (run->scenario->network || options->is_live)) {
        return sim_fail(problem, SIM_UNSUPPORTED, "%s: a rollback cannot be added to %s", run->scenario->path,
                        options->is_live ? "a live run" : "a network, whose client rolls back by itself");
    }
    return true;
}

sim_run *sim_run_create(sim_scenario *scenario, const sim_run_options *options, sim_problem *problem)
{
    sim_run *run = sim_allocate(1, sizeof *run, problem);
    if (!run) {
        return NULL;
    }
    run->scenario = scenario;
    run->options = *options;
    run->options.backend = options->backend ? options->backend : &sim_backend_builtin;
    run->pool = check_options(run, problem) ? sim_pool_create(options->threads, problem) : NULL;
    if (!run->pool || !sim_cast_rehearse(run, problem) || !sim_level_create(run, problem) ||
        !sim_cast_create(run, problem) || (options->rollback && !sim_rollback_create(run, problem)) ||
        (scenario->network && !sim_network_create(run, problem))) {
        sim_run_destroy(run);
        return NULL;
    }
    return run;
}

void sim_run_destroy(sim_run *run)
{
    if (!run) {
        return;
    }
    sim_network_destroy(run);
    sim_rollback_destroy(run);
    sim_cast_destroy(run);
    sim_level_destroy(run);
    sim_pool_destroy(run->pool);
    json_decref(run->fed);
    free(run);
}

uint32_t sim_run_ticks(const sim_run *run)
{
    return run->tick;
}

const sim_scenario *sim_run_scenario(const sim_run *run)
{
    return run->scenario;
}

lope_character *sim_run_character(const sim_run *run, uint32_t character)
{
    return character < run->scenario->character_count ? run->owned[character].character : NULL;
}

lope_input *sim_run_input(const sim_run *run, uint32_t character)
{
    return character < run->scenario->character_count ? lope_player_input(run->owned[character].player)
                                                      : NULL;
}

lope_traversal *sim_run_traversal(const sim_run *run, uint32_t character)
{
    return character < run->scenario->character_count ? run->owned[character].traversal : NULL;
}

lope_locomotion *sim_run_locomotion(const sim_run *run, uint32_t character)
{
    return character < run->scenario->character_count ? run->owned[character].locomotion : NULL;
}

bool sim_run_has_respawned(const sim_run *run, uint32_t character)
{
    return run->tick > 0 && run->tracks[character].respawned_after == run->tick;
}

sim_totals sim_run_totals(const sim_run *run)
{
    static const uint64_t fnv_basis = 0xcbf29ce484222325;
    static const uint64_t fnv_prime = 0x100000001b3;
    const uint32_t count = run->scenario->character_count;
    sim_totals totals = {.build_seconds = run->build_seconds, .state_hash = fnv_basis};
    for (uint32_t i = 0; i < count; i++) {
        totals.mean_distance += run->tracks[i].distance / count;
        totals.state_hash = (totals.state_hash ^ lope_character_hash(run->tracks[i].character)) * fnv_prime;
    }
    return totals;
}
