/* The row about what games turn on. */
#include "bench.h"

#include "sim/random.h"
#include "sim/vectors.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    ON_A_SCAN = 20
};

static const double AREA_EACH = 10;
static const double BODY_SPEED = 2;

static void race_on_a_scan(const bench *b, double pitch)
{
    bench_level level = bench_scan(pitch);
    sim_scenario *crowd =
        bench_crowd_create(&level, &(bench_crowd_def){.count = ON_A_SCAN, .ticks = b->ticks, .area_each = 2});
    bench_timing timings[2];
    bench_race((bench_contender[]){{.crowd = crowd}, {.crowd = crowd, .is_jolt = true}}, b->runs, timings);
    printf("  triangles of %.0f cm: %.0f ns, and Jolt %.1f times that\n", 100 * pitch, timings[0].mean,
           timings[1].mean / timings[0].mean);
    bench_crowd_destroy(crowd);
    sim_mesh_release(&level.body.mesh);
}

/* One crate sets off from beside each character. */
static sim_body *add_crates(sim_scenario *crowd)
{
    sim_body *bodies = bench_allocate(crowd->character_count + 1, sizeof *bodies);
    bodies[0] = crowd->bodies[0];
    uint64_t seed = 9;
    for (uint32_t i = 1; i <= crowd->character_count; i++) {
        const lope_vec3 centre = sim_along(crowd->characters[i - 1].position, (lope_vec3){1.5, 0.5, 0}, 1);
        const lope_vec3 half = {0.4, 0.5, 0.4};
        bodies[i] =
            (sim_body){.shape = SIM_SHAPE_BOX,
                       .bounds = {sim_minus(centre, half), sim_along(centre, half, 1)},
                       .pivot = centre,
                       .velocity = sim_scaled(
                           lope_space_direction(&crowd->space, sim_random(&seed, 0, 360), 0), BODY_SPEED),
                       .surface = {i + 1, 0, LOPE_SURFACE_MOVING},
                       .layers = SIM_LAYER_SOLID,
                       .is_enabled = true};
    }
    crowd->bodies = bodies;
    crowd->body_count = crowd->character_count + 1;
    return bodies;
}

void bench_situations(bench *b)
{
    race_on_a_scan(b, 0.1);
    race_on_a_scan(b, 0.05);
    const lope_space space = lope_space_gltf();
    lope_traversal_def moves;
    lope_traversal_def_init(&moves, sizeof moves, &space);
    moves.hangs = moves.wall_runs = moves.wall_slides = moves.vaults = moves.swings = true;
    const struct {
        const char *name;
        bench_crowd_def def;
        bool has_crates;
    } cases[] = {{"a moving body for each, and moving those", {0}, true},
                 {"locomotion", {.has_locomotion = true}, false},
                 {"locomotion, at rest", {.has_locomotion = true, .is_idle = true}, false},
                 {"blocking", {.blocks = true}, false},
                 {"blocking, at rest", {.blocks = true, .is_idle = true}, false},
                 {"every move of traversal on", {.traversal = &moves}, false}};
    bench_level *level = &b->levels[b->level_count - 1];
    sim_scenario *plain = bench_crowd_create(
        level, &(bench_crowd_def){.count = b->characters, .ticks = b->ticks, .area_each = AREA_EACH});
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        bench_crowd_def def = cases[i].def;
        def.count = b->characters;
        def.ticks = b->ticks;
        def.area_each = AREA_EACH;
        sim_scenario *crowd = bench_crowd_create(level, &def);
        sim_body *bodies = cases[i].has_crates ? add_crates(crowd) : NULL;
        bench_timing timings[2];
        bench_race((bench_contender[]){{.crowd = plain}, {.crowd = crowd}}, b->runs, timings);
        printf("  %s: %.2f plain moving ticks of %.0f ns\n", cases[i].name, timings[1].mean / timings[0].mean,
               timings[0].mean);
        free(bodies);
        bench_crowd_destroy(crowd);
    }
    bench_crowd_destroy(plain);
}
