/* One tick of a run. Its own cost for each character is a few nanoseconds, so `--stats` times lope. */
#include "run_state.h"
#include "vectors.h"

static void set_paused(sim_run *run, bool is_paused)
{
    run->is_paused = is_paused;
    for (uint32_t i = 0; i < run->steered_count; i++) {
        lope_input *input = sim_run_input(run, run->steered[i]);
        if (input) {
            lope_input_set_paused(input, is_paused);
        }
    }
}

lope_result sim_run_apply(sim_run *run, const sim_entry *entry)
{
    if (sim_entry_is_for_body(entry)) {
        sim_level_apply(run, entry);
        return LOPE_OK;
    }
    if (entry->type == SIM_ENTRY_PAUSE) {
        set_paused(run, entry->is_on);
        return LOPE_OK;
    }
    sim_actor *actor = &(entry->is_server_only ? run->peers[SIM_SERVER].actors : run->owned)[entry->owner];
    const lope_result result =
        run->network && entry->delay > 0 ? sim_network_announce(run, entry) : sim_actor_apply(actor, entry);
    if (entry->type == SIM_ENTRY_TELEPORT) {
        sim_track *track = &run->tracks[entry->owner];
        track->position = lope_character_position(track->character);
    }
    return result;
}

bool sim_run_apply_due_entries(sim_run *run, sim_problem *problem)
{
    const sim_scenario *scenario = run->scenario;
    while (run->next_entry < scenario->entry_count && scenario->entries[run->next_entry].tick <= run->tick) {
        const sim_entry *entry = &scenario->entries[run->next_entry++];
        if (!sim_run_check_entry(run, sim_run_apply(run, entry), entry, problem)) {
            return false;
        }
    }
    return true;
}

static bool steer(sim_run *run, double real_seconds, sim_problem *problem)
{
    for (uint32_t i = 0; i < run->steered_count; i++) {
        const lope_result result = sim_actor_steer(&run->owned[run->steered[i]], real_seconds, run->seconds);
        if (result != LOPE_OK) {
            return sim_run_check(run, result, problem, "characters[%u] in tick %u", run->steered[i],
                                 run->tick);
        }
    }
    return true;
}

static void track_characters(void *user, uint32_t first, uint32_t count)
{
    sim_run *run = user;
    const lope_vec3 up = run->scenario->space.up;
    const double lowest = run->scenario->respawn_below;
    bool someone_fell = false;
    for (sim_track *track = &run->tracks[first], *end = track + count; track < end; track++) {
        const lope_vec3 position = lope_character_position(track->character);
        track->distance += sim_length(sim_minus(position, track->position));
        track->position = position;
        someone_fell |= sim_dot(position, up) < lowest;
    }
    if (someone_fell) {
        atomic_store_explicit(&run->someone_fell, true, memory_order_relaxed);
    }
}

static void move_characters(void *user, uint32_t first, uint32_t count)
{
    const sim_run *run = user;
    lope_world_range(run->peers[SIM_SERVER].world, first, count);
}

static void move_and_track_characters(void *user, uint32_t first, uint32_t count)
{
    move_characters(user, first, count);
    track_characters(user, first, count);
}

static bool tick_world(sim_run *run, sim_job *job, sim_problem *problem)
{
    lope_world *world = run->peers[SIM_SERVER].world;
    if (!sim_run_check(run, lope_world_begin(world, run->seconds), problem, "tick %u", run->tick)) {
        return false;
    }
    sim_pool_run(run->pool, run->scenario->character_count, job, run);
    return sim_run_check(run, lope_world_end(world), problem, "tick %u", run->tick);
}

static bool move_and_track(sim_run *run, sim_problem *problem)
{
    bool is_fine = false;
    if (run->network) {
        is_fine = sim_network_tick(run, problem);
    } else if (run->rollback) {
        is_fine = sim_rollback_tick(run, problem);
    } else if (run->scenario->characters_collide) {
        is_fine = tick_world(run, move_characters, problem);
    } else {
        /* Nothing moves a character after its range, so it is tracked while it is still in the cache. */
        return tick_world(run, move_and_track_characters, problem);
    }
    sim_pool_run(run->pool, run->scenario->character_count, track_characters, run);
    return is_fine;
}

static bool is_too_low(const sim_scenario *scenario, lope_vec3 position)
{
    return sim_dot(position, scenario->space.up) < scenario->respawn_below;
}

bool sim_run_respawn(const sim_run *run, uint32_t character)
{
    lope_character *fallen = run->tracks[character].character;
    if (!is_too_low(run->scenario, lope_character_position(fallen))) {
        return false;
    }
    lope_character_teleport(fallen, run->scenario->characters[character].position);
    lope_character_set_velocity(fallen, (lope_vec3){0, 0, 0});
    return true;
}

static void respawn_the_fallen(sim_run *run)
{
    if (!atomic_exchange_explicit(&run->someone_fell, false, memory_order_relaxed)) {
        return;
    }
    for (uint32_t i = 0; i < run->scenario->character_count; i++) {
        sim_track *track = &run->tracks[i];
        if (is_too_low(run->scenario, track->position) && sim_run_respawn(run, i)) {
            track->position = lope_character_position(track->character);
            track->respawned_after = run->tick + 1;
        }
    }
}

static void animate_characters(void *user, uint32_t first, uint32_t count)
{
    const sim_run *run = user;
    for (uint32_t role = 0; role < run->peer_count; role++) {
        for (uint32_t i = first; i < first + count; i++) {
            if (run->peers[role].actors[i].locomotion) {
                sim_actor_animate(&run->peers[role].actors[i], run->seconds);
            }
        }
    }
}

bool sim_run_tick(sim_run *run, sim_problem *problem)
{
    if (!sim_run_apply_due_entries(run, problem)) {
        return false;
    }
    const double real_seconds = sim_scenario_tick_seconds(run->scenario, run->tick);
    /* One player cannot stop a server's clock. */
    run->seconds = run->is_paused && !run->network ? 0 : real_seconds;
    if (!sim_level_move(run, problem) || !steer(run, real_seconds, problem) ||
        !move_and_track(run, problem)) {
        return false;
    }
    if (run->has_locomotion && !run->options.is_drawn) {
        sim_pool_run(run->pool, run->scenario->character_count, animate_characters, run);
    }
    respawn_the_fallen(run);
    run->tick++;
    return true;
}
