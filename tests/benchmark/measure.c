/* Times a crowd's ticks one by one, under lope or under the peer. */
#include "bench.h"
#include "clock.h"
#include "peer.h"

#include "sim/stopwatch.h"

#include <stdlib.h>

static sim_run *start_run(const bench_contender *contender)
{
    sim_problem problem = {0};
    sim_run *run = sim_run_create(contender->crowd, &contender->options, &problem);
    if (!run) {
        bench_stop("%s", problem.message);
    }
    return run;
}

static void tick(sim_run *run)
{
    static sim_problem problem;
    if (!sim_run_tick(run, &problem)) {
        bench_stop("%s", problem.message);
    }
}

sim_run *bench_play(sim_scenario *crowd)
{
    sim_run *run = start_run(&(bench_contender){.crowd = crowd});
    while (sim_run_ticks(run) < crowd->ticks) {
        tick(run);
    }
    return run;
}

/* These two fill in each tick's seconds, and return the mean distance. */
static double time_lope(const bench_contender *contender, double *seconds)
{
    double (*const now)(void) = contender->options.threads ? sim_now : bench_now;
    sim_run *run = start_run(contender);
    for (uint32_t i = 0; i < contender->crowd->ticks; i++) {
        const double start = now();
        tick(run);
        seconds[i] = now() - start;
    }
    const double distance = sim_run_totals(run).mean_distance;
    sim_run_destroy(run);
    return distance;
}

#ifdef BENCH_HAS_JOLT
static bench_peer *start_peer(const sim_scenario *crowd)
{
    double build_seconds = 0;
    bench_peer *peer = bench_peer_create(&crowd->bodies[0].mesh, crowd->respawn_below, &build_seconds);
    if (!peer) {
        bench_stop("%s: Jolt refuses the mesh", crowd->path);
    }
    for (uint32_t i = 0; i < crowd->character_count; i++) {
        const lope_settings *s = &crowd->characters[i].settings;
        bench_peer_add(peer, &(bench_walker){crowd->characters[i].position, s->radius, s->half_height,
                                             s->max_step_height, s->walkable_floor_angle, s->max_walk_speed,
                                             s->max_acceleration, s->ground_friction, s->air_control,
                                             s->jump_velocity});
    }
    return peer;
}

static double time_peer(const sim_scenario *crowd, double *seconds)
{
    bench_peer *peer = start_peer(crowd);
    size_t next = 0;
    for (uint32_t i = 0; i < crowd->ticks; i++) {
        const double start = bench_now();
        for (; next < crowd->entry_count && crowd->entries[next].tick == i; next++) {
            const sim_entry *entry = &crowd->entries[next];
            if (entry->type == SIM_ENTRY_MOVE) {
                bench_peer_steer(peer, entry->owner, entry->vector);
            } else if (entry->is_on) {
                bench_peer_jump(peer, entry->owner);
            }
        }
        bench_peer_tick(peer, sim_scenario_tick_seconds(crowd, i));
        seconds[i] = bench_now() - start;
    }
    const double distance = bench_peer_distance(peer) / crowd->character_count;
    bench_peer_destroy(peer);
    return distance;
}
#endif

static int compare_seconds(const void *left, const void *right)
{
    const double a = *(const double *)left;
    const double b = *(const double *)right;
    return (a > b) - (a < b);
}

static bench_timing time_once(const bench_contender *contender)
{
    const sim_scenario *crowd = contender->crowd;
    double *seconds = bench_allocate(crowd->ticks, sizeof *seconds);
#ifdef BENCH_HAS_JOLT
    bench_timing timing = {.distance = contender->is_jolt ? time_peer(crowd, seconds)
                                                          : time_lope(contender, seconds)};
#else
    bench_timing timing = {.distance = contender->is_jolt ? 0 : time_lope(contender, seconds)};
#endif
    qsort(seconds, crowd->ticks, sizeof *seconds, compare_seconds);
    const double to_nanoseconds_each = 1e9 / crowd->character_count;
    for (uint32_t i = 0; i < crowd->ticks; i++) {
        timing.mean += seconds[i] * to_nanoseconds_each / crowd->ticks;
    }
    timing.slow = seconds[(size_t)(crowd->ticks - 1) * 99 / 100] * to_nanoseconds_each;
    timing.slowest = seconds[crowd->ticks - 1] * to_nanoseconds_each;
    free(seconds);
    return timing;
}

static void keep_best(const bench_contender *contender, uint32_t run, bench_timing *best)
{
    const bench_timing timing = time_once(contender);
    *best = run == 0 || timing.mean < best->mean ? timing : *best;
}

bench_timing bench_time(const bench_contender *contender, uint32_t runs)
{
    bench_timing best = {0};
    for (uint32_t run = 0; run < runs; run++) {
        keep_best(contender, run, &best);
    }
    return best;
}

void bench_race(const bench_contender pair[2], uint32_t runs, bench_timing timings[2])
{
    for (uint32_t run = 0; run < runs; run++) {
        keep_best(&pair[0], run, &timings[0]);
        keep_best(&pair[1], run, &timings[1]);
    }
}
