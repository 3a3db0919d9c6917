/* Moves a scenario's bodies, and keeps the back end up to date with them. */
#include "run_state.h"
#include "stopwatch.h"
#include "vectors.h"

#include <stdlib.h>

static const double RADIANS_PER_DEGREE = 3.14159265358979323846 / 180;

static bool list_changing_bodies(sim_run *run, sim_problem *problem)
{
    const sim_scenario *scenario = run->scenario;
    run->motions = sim_allocate(scenario->body_count, sizeof *run->motions, problem);
    run->changing_bodies = sim_allocate(scenario->body_count, sizeof *run->changing_bodies, problem);
    if (!run->motions || !run->changing_bodies) {
        return false;
    }
    for (uint32_t i = 0; i < scenario->body_count; i++) {
        const sim_body *body = &scenario->bodies[i];
        run->motions[i] = (sim_motion){.position = body->pivot,
                                       .velocity = body->velocity,
                                       .turn_rate = body->turn_rate,
                                       .is_enabled = body->is_enabled,
                                       .was_enabled = body->is_enabled};
        if (body->has_timeline || (body->surface.flags & LOPE_SURFACE_MOVING)) {
            run->changing_bodies[run->changing_body_count++] = i;
        }
    }
    return true;
}

bool sim_level_create(sim_run *run, sim_problem *problem)
{
    const sim_scenario *scenario = run->scenario;
    run->level_def = (sim_level_def){
        .host = scenario->host,
        .space = scenario->space,
        .bodies = scenario->bodies,
        .body_count = scenario->body_count,
        .water = scenario->water,
        .water_count = scenario->water_count,
        .history_ticks = scenario->network ? sim_network_history_ticks(scenario) : run->options.rollback,
    };
    const double start = sim_now();
    const lope_result result = run->options.backend->create(&run->level_def, &run->level, &run->collision);
    run->build_seconds = sim_now() - start;
    if (result != LOPE_OK) {
        run->level = NULL;
    }
    return sim_run_check(run, result, problem, "bodies") && list_changing_bodies(run, problem);
}

void sim_level_destroy(sim_run *run)
{
    if (run->level) {
        run->options.backend->destroy(run->level);
    }
    free(run->motions);
    free(run->changing_bodies);
}

void sim_level_apply(sim_run *run, const sim_entry *entry)
{
    sim_motion *motion = &run->motions[entry->owner];
    if (entry->type == SIM_ENTRY_BODY_VELOCITY) {
        motion->velocity = entry->vector;
    } else if (entry->type == SIM_ENTRY_BODY_TURN_RATE) {
        motion->turn_rate = entry->vector.x;
    } else {
        motion->is_enabled = entry->is_on;
    }
}

bool sim_run_body_pose(const sim_run *run, uint32_t body, lope_pose *pose)
{
    const sim_motion *motion = &run->motions[body];
    *pose = (lope_pose){motion->position, lope_space_rotation(&run->scenario->space, motion->yaw)};
    return motion->is_enabled;
}

static lope_result switch_body(sim_run *run, uint64_t tick, uint32_t body)
{
    sim_motion *motion = &run->motions[body];
    if (motion->is_enabled == motion->was_enabled) {
        return LOPE_OK;
    }
    motion->was_enabled = motion->is_enabled;
    return run->options.backend->enable_body(run->level, tick, body, motion->is_enabled);
}

static lope_result move_body(sim_run *run, uint64_t tick, uint32_t body)
{
    if (!(run->scenario->bodies[body].surface.flags & LOPE_SURFACE_MOVING)) {
        return LOPE_OK;
    }
    const lope_space *space = &run->scenario->space;
    sim_motion *motion = &run->motions[body];
    motion->position = sim_along(motion->position, motion->velocity, run->seconds);
    motion->yaw = fmod(motion->yaw + motion->turn_rate * run->seconds, 360);
    lope_body_state state = {
        .velocity = motion->velocity,
        .angular_velocity =
            sim_scaled(sim_cross(space->forward, space->right), motion->turn_rate * RADIANS_PER_DEGREE),
    };
    sim_run_body_pose(run, body, &state.pose);
    return run->options.backend->move_body(run->level, tick, body, &state);
}

static bool change_each_body(sim_run *run, lope_result (*change)(sim_run *, uint64_t, uint32_t),
                             sim_problem *problem)
{
    for (uint32_t i = 0; i < run->changing_body_count; i++) {
        const uint32_t body = run->changing_bodies[i];
        if (!sim_run_check(run, change(run, run->tick + 1, body), problem, "bodies[%u] in tick %u", body,
                           run->tick)) {
            return false;
        }
    }
    return true;
}

static bool notify(sim_run *run, lope_result (*hook)(sim_level *, uint64_t, double), sim_problem *problem)
{
    return !hook || sim_run_check(run, hook(run->level, run->tick + 1, run->seconds), problem,
                                  "bodies in tick %u", run->tick);
}

static void apply_cycles(sim_run *run)
{
    for (uint32_t i = 0; i < run->changing_body_count; i++) {
        const sim_body *body = &run->scenario->bodies[run->changing_bodies[i]];
        for (uint32_t j = 0; j < body->cycle_count; j++) {
            if (body->cycle[j].tick == run->tick % body->period) {
                sim_level_apply(run, &body->cycle[j]);
            }
        }
    }
}

bool sim_level_move(sim_run *run, sim_problem *problem)
{
    apply_cycles(run);
    return notify(run, run->options.backend->begin_tick, problem) &&
           change_each_body(run, switch_body, problem) && change_each_body(run, move_body, problem) &&
           notify(run, run->options.backend->end_tick, problem);
}
