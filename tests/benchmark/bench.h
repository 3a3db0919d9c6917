/* What the benchmark's files share. Levels are in metres with +Y up, and ticks are 1/60 s. */
#ifndef BENCH_H
#define BENCH_H

#include "sim/random.h"
#include "sim/run.h"

#define BENCH_MAX_LEVELS 16

/* The benchmark cannot go on after any failure, so these end it with a message. */
_Noreturn void bench_stop(const char *format, ...) __attribute__((format(printf, 1, 2)));
void *bench_allocate(size_t count, size_t size);

/* levels.c */
typedef struct bench_level {
    const char *name;
    sim_body body; /* One mesh. */
} bench_level;

bench_level bench_town(void);
bench_level bench_rubble(void);
bench_level bench_hills(uint32_t triangles);
/* Copies of one rock on flat ground, or the same triangles as one mesh. Release its body. */
bench_level bench_rocks(uint32_t count, bool is_merged);
/* Level ground around the origin, of triangles a metre wide. */
bench_level bench_square(double metres);
/* A rough floor, 30 m wide, whose triangles are `pitch` wide. */
bench_level bench_scan(double pitch);
bench_level bench_level_file(const char *path, double scale);
/* For a back end, with the level's one body. */
sim_level_def bench_level_def(const bench_level *level, lope_host host);

/* crowd.c: a scenario in which bots wander and jump. Every engine plays the same one. */
typedef struct bench_crowd_def {
    uint32_t count, ticks;
    double area_each; /* In square metres around the level's centre. 0 spreads them over all of it. */
    double top_speed; /* 0 is lope's default. */
    bool is_idle, blocks, has_locomotion;
    const lope_traversal_def *traversal;
} bench_crowd_def;

sim_scenario *bench_crowd_create(bench_level *level, const bench_crowd_def *def);
void bench_crowd_destroy(sim_scenario *crowd);

/* measure.c */
typedef struct bench_contender {
    sim_scenario *crowd;
    sim_run_options options; /* With `threads` set, it is timed by the wall clock. */
    bool is_jolt;
} bench_contender;

/* Times are nanoseconds for one character's tick. */
typedef struct bench_timing {
    double mean, slow, slowest; /* `slow` is the 99th percentile of the crowd's ticks. */
    double distance;            /* That a character travelled, on average. */
} bench_timing;

/* Plays the two in turn, `runs` times each, and keeps the run of each with the best mean. In a build without
 * Jolt, its timing is all zeros. */
void bench_race(const bench_contender pair[2], uint32_t runs, bench_timing timings[2]);
bench_timing bench_time(const bench_contender *contender, uint32_t runs);
/* A run of the crowd that has played all its ticks. */
sim_run *bench_play(sim_scenario *crowd);

typedef struct bench {
    uint32_t characters, ticks, triangles, runs;
    bench_level levels[BENCH_MAX_LEVELS];
    uint32_t level_count;
    double jolt_tick; /* On the first level; 0 until it is measured. */
} bench;

/* bullet_update.cpp: the time of lope_bullet_update over that of Bullet's step, among copies of one hull. */
double bench_bullet_update_share(uint32_t copies, uint32_t ticks);

/* The rows, in rows_crowds.c and rows_parts.c. */
void bench_moving(bench *b);
void bench_idle(bench *b);
void bench_adapters(bench *b);
void bench_instances(bench *b);
void bench_remapping(bench *b);
void bench_simd(bench *b);
void bench_threads(bench *b);
void bench_crowd_size(bench *b);
void bench_blocking(bench *b);
void bench_steering(bench *b);
void bench_situations(bench *b);

void bench_match(bench *b);
void bench_build(bench *b);
void bench_memory(bench *b);
void bench_input(bench *b);
void bench_locomotion(bench *b);
void bench_snapshot(bench *b);

#endif
