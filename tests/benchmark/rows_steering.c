/* The rows about crowds that steer. */
#include "bench.h"

#include "clock.h"
#include "detour.h"
#include "sim/random.h"
#include "sim/vectors.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    POINTS = 12,
    LARGER = 10,
    TRIP_TICKS_FACTOR = 7, /* Times the usual ticks, which by default is enough to cross the town. */
    TRIP_CROWD_DIVISOR = 4
};

static const double AREA_EACH = 4;
static const double STROLL_METRES = 12;
static const double WALKING_SPEED = 3;
static const double ARRIVAL_METRES = 1.5;

static void give_room_for_paths(sim_scenario *crowd)
{
    crowd->entries = bench_allocate(crowd->character_count, sizeof *crowd->entries);
    crowd->entry_count = crowd->character_count;
}

static void give_path(sim_scenario *crowd, uint32_t index, const lope_vec3 *points, uint32_t count)
{
    crowd->characters[index].has_steering = true;
    crowd->entries[index] =
        (sim_entry){.owner = index, .type = SIM_ENTRY_GO_TO, .number = (int32_t)count, .points = points};
}

/* Everyone strolls between points near where it starts, so the density stays. */
static double time_strollers(const bench *b, bench_level *level, uint32_t count)
{
    const bench_crowd_def def = {
        .count = count, .ticks = b->ticks, .area_each = AREA_EACH, .is_idle = true, .blocks = true};
    sim_scenario *crowd = bench_crowd_create(level, &def);
    lope_vec3 *points = bench_allocate((size_t)count * POINTS, sizeof *points);
    const double half = sqrt(AREA_EACH * count) / 2;
    give_room_for_paths(crowd);
    uint64_t seed = 8;
    for (uint32_t i = 0; i < count; i++) {
        lope_vec3 *own = &points[(size_t)i * POINTS];
        const lope_vec3 start = crowd->characters[i].position;
        for (size_t k = 0; k < POINTS; k++) {
            own[k].x =
                sim_random(&seed, fmax(start.x - STROLL_METRES, -half), fmin(start.x + STROLL_METRES, half));
            own[k].z =
                sim_random(&seed, fmax(start.z - STROLL_METRES, -half), fmin(start.z + STROLL_METRES, half));
        }
        give_path(crowd, i, own, POINTS);
    }
    const bench_timing timing = bench_time(&(bench_contender){.crowd = crowd}, b->runs);
    printf("  %u who steer and block: %.0f ns, and %.1f metres\n", count, timing.mean, timing.distance);
    bench_crowd_destroy(crowd);
    free(points);
    return timing.mean;
}

#ifdef BENCH_HAS_DETOUR
static uint32_t count_arrivals(const bench_trips *trips, const lope_vec3 *ends, uint32_t count)
{
    uint32_t arrived = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t length;
        const lope_vec3 *trip = bench_trip(trips, i, &length);
        arrived += sim_length(sim_minus(trip[length - 1], ends[i])) < ARRIVAL_METRES;
    }
    return arrived;
}

static void race_detour(bench *b)
{
    const bench_crowd_def def = {.count = b->characters / TRIP_CROWD_DIVISOR + 1,
                                 .ticks = TRIP_TICKS_FACTOR * b->ticks,
                                 .top_speed = WALKING_SPEED,
                                 .is_idle = true,
                                 .blocks = true};
    sim_scenario *crowd = bench_crowd_create(&b->levels[0], &def);
    const lope_settings *settings = &crowd->characters[0].settings;
    bench_trips *trips = bench_trips_create(&b->levels[0].body, settings, def.count);
    lope_vec3 *ends = bench_allocate(def.count, sizeof *ends);
    give_room_for_paths(crowd);
    for (uint32_t i = 0; i < def.count; i++) {
        uint32_t length;
        const lope_vec3 *trip = bench_trip(trips, i, &length);
        crowd->characters[i].position = trip[0];
        give_path(crowd, i, trip + 1, length - 1);
    }
    const double start = bench_now();
    sim_run *run = bench_play(crowd);
    const double each = 1e9 / def.count / def.ticks;
    const double own = (bench_now() - start) * each;
    for (uint32_t i = 0; i < def.count; i++) {
        ends[i] = lope_character_position(sim_run_character(run, i));
    }
    printf("  %u trips across %s:\n    lope %.0f ns, and %u arrive\n", def.count, crowd->path, own,
           count_arrivals(trips, ends, def.count));
    const double theirs = bench_trips_by_detour(trips, settings, def.ticks, ends) * each;
    printf("    DetourCrowd %.0f ns, which is %.1f times that, and %u arrive\n", theirs, theirs / own,
           count_arrivals(trips, ends, def.count));
    sim_run_destroy(run);
    free(ends);
    bench_trips_destroy(trips);
    bench_crowd_destroy(crowd);
}
#endif

void bench_steering(bench *b)
{
    bench_level square = bench_square(sqrt(AREA_EACH * LARGER * b->characters) + 200);
    sim_scenario *plain =
        bench_crowd_create(&b->levels[0], &(bench_crowd_def){.count = b->characters, .ticks = b->ticks});
    const double tick = bench_time(&(bench_contender){.crowd = plain}, b->runs).mean;
    const double few = time_strollers(b, &square, b->characters);
    const double many = time_strollers(b, &square, LARGER * b->characters);
    printf("  => %.2f plain moving ticks of %.0f ns, and %.2f times that in the larger crowd\n", few / tick,
           tick, many / few);
    bench_crowd_destroy(plain);
    sim_mesh_release(&square.body.mesh);
#ifdef BENCH_HAS_DETOUR
    race_detour(b);
#else
    (void)WALKING_SPEED, (void)ARRIVAL_METRES;
#endif
}
