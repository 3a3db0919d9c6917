/* Plays each tick, then winds every character back and plays the last few again, as rollback netcode does.
 * The trace shows the replay's result, so any state that a snapshot misses changes it. */
#include "run_state.h"

#include <stdlib.h>

/* One tick, from the end of the one before: respawns, then entries, then the step. */
typedef struct frame {
    uint8_t *snapshots; /* Back to back. */
    size_t capacity;
    uint32_t *sizes;
    lope_command *commands;
    size_t first_entry, end_entry;
    double seconds;
} frame;

typedef struct view {
    double yaw, pitch;
} view;

typedef struct sim_rollback {
    frame *frames; /* A ring, by tick. */
    uint32_t depth;
    view *views;
} sim_rollback;

typedef struct step {
    const sim_run *run;
    const frame *frame;
} step;

static frame *frame_of(const sim_run *run, uint32_t tick)
{
    return &run->rollback->frames[tick % run->rollback->depth];
}

static bool make_room(frame *f, size_t needed, sim_problem *problem)
{
    if (needed <= f->capacity) {
        return true;
    }
    uint8_t *grown = realloc(f->snapshots, 2 * needed);
    if (!grown) {
        return sim_fail(problem, SIM_BAD_INPUT, "out of memory for the snapshots of a rollback");
    }
    f->snapshots = grown;
    f->capacity = 2 * needed;
    return true;
}

static bool save_everyone(const sim_run *run, frame *f, sim_problem *problem)
{
    size_t used = 0;
    for (uint32_t i = 0; i < run->scenario->character_count; i++) {
        size_t size = 0;
        if (!make_room(f, used + LOPE_MAX_SNAPSHOT_BYTES, problem) ||
            !sim_run_check(
                run,
                lope_character_save(run->owned[i].character, f->snapshots + used, f->capacity - used, &size),
                problem, "saving characters[%u]", i)) {
            return false;
        }
        f->sizes[i] = (uint32_t)size;
        used += size;
    }
    f->first_entry = run->next_entry;
    return true;
}

static bool restore_everyone(const sim_run *run, const frame *f, sim_problem *problem)
{
    const uint8_t *bytes = f->snapshots;
    for (uint32_t i = 0; i < run->scenario->character_count; bytes += f->sizes[i++]) {
        if (!sim_run_check(run, lope_character_restore(run->owned[i].character, bytes, f->sizes[i]), problem,
                           "restoring characters[%u] in tick %u", i, run->tick)) {
            return false;
        }
    }
    return true;
}

static void step_characters(void *user, uint32_t first, uint32_t count)
{
    const step *s = user;
    const uint64_t tick = lope_world_tick_number(s->run->peers[SIM_SERVER].world);
    for (uint32_t i = first; i < first + count; i++) {
        lope_character_step(s->run->owned[i].character, tick, s->frame->seconds, &s->frame->commands[i]);
    }
}

static bool step_everyone(const sim_run *run, const frame *f, sim_problem *problem)
{
    lope_world *world = run->peers[SIM_SERVER].world;
    if (!sim_run_check(run, lope_world_begin(world, f->seconds), problem, "tick %u", run->tick)) {
        return false;
    }
    sim_pool_run(run->pool, run->scenario->character_count, step_characters, &(step){run, f});
    return sim_run_check(run, lope_world_end(world), problem, "tick %u", run->tick);
}

static bool play(const sim_run *run, sim_problem *problem)
{
    frame *f = frame_of(run, run->tick);
    f->end_entry = run->next_entry;
    f->seconds = run->seconds;
    for (uint32_t i = 0; i < run->scenario->character_count; i++) {
        lope_character_consume(run->owned[i].character, &f->commands[i], sizeof f->commands[i]);
    }
    return step_everyone(run, f, problem);
}

static bool replay(const sim_run *run, uint32_t tick, sim_problem *problem)
{
    const frame *f = frame_of(run, tick);
    for (uint32_t i = 0; tick > 0 && i < run->scenario->character_count; i++) {
        sim_run_respawn(run, i);
    }
    for (size_t i = f->first_entry; i < f->end_entry; i++) {
        const sim_entry *entry = &run->scenario->entries[i];
        if (sim_entry_changes_character(entry) &&
            !sim_run_check_entry(run, sim_actor_apply(&run->owned[entry->owner], entry), entry, problem)) {
            return false;
        }
    }
    return step_everyone(run, f, problem);
}

static bool roll_back(const sim_run *run, sim_problem *problem)
{
    const uint32_t depth = run->rollback->depth;
    const uint32_t first = run->tick < depth ? 0 : run->tick + 1 - depth;
    lope_world_set_tick_number(run->peers[SIM_SERVER].world, first);
    bool is_fine = restore_everyone(run, frame_of(run, first), problem);
    for (uint32_t tick = first; tick <= run->tick && is_fine; tick++) {
        is_fine = replay(run, tick, problem);
    }
    return is_fine;
}

bool sim_rollback_tick(sim_run *run, sim_problem *problem)
{
    const uint32_t count = run->scenario->character_count;
    view *views = run->rollback->views;
    if (!play(run, problem)) {
        return false;
    }
    /* The view is the player's and outside any snapshot, but a turning base turns it in a replay too. */
    for (uint32_t i = 0; i < count; i++) {
        views[i] = (view){lope_pawn_view_yaw(run->owned[i].pawn), lope_pawn_view_pitch(run->owned[i].pawn)};
    }
    const bool is_fine = roll_back(run, problem);
    for (uint32_t i = 0; i < count; i++) {
        lope_pawn_set_view(run->owned[i].pawn, views[i].yaw, views[i].pitch);
    }
    return is_fine && save_everyone(run, frame_of(run, run->tick + 1), problem);
}

bool sim_rollback_create(sim_run *run, sim_problem *problem)
{
    const uint32_t count = run->scenario->character_count;
    sim_rollback *rollback = run->rollback = sim_allocate(1, sizeof *rollback, problem);
    if (!rollback) {
        return false;
    }
    rollback->views = sim_allocate(count, sizeof *rollback->views, problem);
    rollback->frames = sim_allocate(run->options.rollback, sizeof *rollback->frames, problem);
    while (problem->status == SIM_DONE && rollback->depth < run->options.rollback) {
        frame *f = &rollback->frames[rollback->depth++];
        f->sizes = sim_allocate(count, sizeof *f->sizes, problem);
        f->commands = sim_allocate(count, sizeof *f->commands, problem);
    }
    return problem->status == SIM_DONE && save_everyone(run, &rollback->frames[0], problem);
}

void sim_rollback_destroy(sim_run *run)
{
    sim_rollback *rollback = run->rollback;
    if (!rollback) {
        return;
    }
    for (uint32_t i = 0; i < rollback->depth; i++) {
        free(rollback->frames[i].snapshots);
        free(rollback->frames[i].sizes);
        free(rollback->frames[i].commands);
    }
    free(rollback->frames);
    free(rollback->views);
    free(rollback);
}
