/* The rows that race one crowd against another. */
#include "bench.h"

#include <math.h>
#include <stdio.h>

enum {
    LARGER = 10 /* Times as many characters. */
};

static const double AREA_EACH_WHEN_BLOCKING = 9;

static void print_heading(const char *ratio)
{
    printf("  %-16s %-8s %9s %9s %9s %8s  %s\n", "level", "", "mean ns", "99% ns", "worst ns", "metres",
           ratio);
}

/* Prints both sides, and returns how many times the first's time the second takes. */
static double race(const bench *b, const bench_contender pair[2], const char *const names[2])
{
    bench_timing timings[2] = {{0}};
    bench_race(pair, b->runs, timings);
    const double ratio = timings[1].mean / timings[0].mean;
    for (size_t i = 0; i < 2 && timings[i].mean > 0; i++) {
        const bench_timing *t = &timings[i];
        printf("  %-16.16s %-8s %9.0f %9.0f %9.0f %8.1f", i ? "" : pair[0].crowd->path, names[i], t->mean,
               t->slow, t->slowest, t->distance);
        if (i) {
            printf("  %.2f", ratio);
        }
        printf("\n");
    }
    return ratio;
}

/* `pair` needs no crowd. */
static void race_on_every_level(bench *b, bool is_idle, bench_contender pair[2], const char *const names[2])
{
    const bench_crowd_def def = {.count = b->characters, .ticks = b->ticks, .is_idle = is_idle};
    double product = 1;
    double least = HUGE_VAL;
    print_heading("gain");
    for (uint32_t i = 0; i < b->level_count; i++) {
        pair[0].crowd = pair[1].crowd = bench_crowd_create(&b->levels[i], &def);
        const double ratio = race(b, pair, names);
        product *= ratio;
        least = fmin(least, ratio);
        bench_crowd_destroy(pair[0].crowd);
    }
    if (product > 0) {
        printf("  => %.2f times as fast by the geometric mean, and %.2f at least\n",
               pow(product, 1.0 / b->level_count), least);
    }
}

static void race_jolt(bench *b, bool is_idle)
{
    race_on_every_level(b, is_idle, (bench_contender[]){{.is_jolt = false}, {.is_jolt = true}},
                        (const char *const[]){"lope", "Jolt"});
}

void bench_moving(bench *b)
{
    race_jolt(b, false);
}

void bench_idle(bench *b)
{
    race_jolt(b, true);
}

void bench_simd(bench *b)
{
    race_on_every_level(
        b, false, (bench_contender[]){{.options.simd = LOPE_SIMD_BEST}, {.options.simd = LOPE_SIMD_NONE}},
        (const char *const[]){lope_simd_name(LOPE_SIMD_BEST), "scalar"});
}

void bench_threads(bench *b)
{
    race_on_every_level(b, false, (bench_contender[]){{.options.threads = 2}, {.options.threads = 1}},
                        (const char *const[]){"two", "one"});
}

static void race_a_larger_crowd(const bench *b, bench_level *level, bench_crowd_def def)
{
    char names[2][16];
    bench_contender pair[2] = {{0}};
    for (uint32_t i = 0; i < 2; i++) {
        def.count = b->characters * (i ? LARGER : 1);
        def.ticks = b->ticks;
        snprintf(names[i], sizeof names[i], "%u", def.count);
        pair[i].crowd = bench_crowd_create(level, &def);
    }
    race(b, pair, (const char *const[]){names[0], names[1]});
    bench_crowd_destroy(pair[0].crowd);
    bench_crowd_destroy(pair[1].crowd);
}

void bench_crowd_size(bench *b)
{
    print_heading("cost");
    for (uint32_t i = 0; i < b->level_count; i++) {
        race_a_larger_crowd(b, &b->levels[i], (bench_crowd_def){0});
    }
}

/* Always on hills, since another level may have no room for the larger crowd at the same density. */
void bench_blocking(bench *b)
{
    const double least_triangles = 2 * AREA_EACH_WHEN_BLOCKING * LARGER * b->characters;
    bench_level hills = bench_hills((uint32_t)fmax(b->triangles, least_triangles));
    print_heading("cost");
    race_a_larger_crowd(b, &hills, (bench_crowd_def){.area_each = AREA_EACH_WHEN_BLOCKING, .blocks = true});
    sim_mesh_release(&hills.body.mesh);
}

void bench_adapters(bench *b)
{
    static const char *const engines[] = {"jolt", "bullet"};
    for (size_t i = 0; i < 4; i++) {
        bench_contender pair[] = {{.is_jolt = false}, {.is_jolt = true}};
        if (sim_backend_find(engines[i / 2], &pair[0].options.backend) == LOPE_OK) {
            printf("  On %s, %s:\n", engines[i / 2], i % 2 ? "at rest" : "moving");
            race_on_every_level(b, i % 2, pair, (const char *const[]){"lope", "Jolt"});
        }
    }
#ifdef SIM_HAS_BULLET
    printf("  With %u static copies of a hull, lope_bullet_update takes %.2f of Bullet's own step\n",
           LARGER * b->characters, bench_bullet_update_share(LARGER * b->characters, b->ticks));
#endif
}

void bench_instances(bench *b)
{
    bench_level levels[] = {bench_rocks(2 * b->characters, true), bench_rocks(2 * b->characters, false)};
    const bench_crowd_def def = {.count = b->characters, .ticks = b->ticks};
    const bench_contender pair[] = {{.crowd = bench_crowd_create(&levels[0], &def)},
                                    {.crowd = bench_crowd_create(&levels[1], &def)}};
    print_heading("cost");
    race(b, pair, (const char *const[]){"merged", "copies"});
    for (size_t i = 0; i < 2; i++) {
        bench_crowd_destroy(pair[i].crowd);
        sim_body_release(&levels[i].body);
    }
}
