/* The rows that measure one part of lope by itself. */
#include "bench.h"
#include "clock.h"
#include "peer.h"

#include "lope/player.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const double RUNNING_GAIT_SPEED = 3.75;

static sim_scenario *usual_crowd(bench *b, bench_crowd_def def)
{
    def.count = b->characters;
    def.ticks = b->ticks;
    return bench_crowd_create(&b->levels[0], &def);
}

static void print_against_jolt(bench *b, const char *what, double nanoseconds)
{
    if (b->jolt_tick == 0) {
        sim_scenario *crowd = usual_crowd(b, (bench_crowd_def){0});
        b->jolt_tick = bench_time(&(bench_contender){.crowd = crowd, .is_jolt = true}, b->runs).mean;
        bench_crowd_destroy(crowd);
    }
    printf("  %s: %.0f ns", what, nanoseconds);
    if (b->jolt_tick > 0 && nanoseconds > 0) {
        printf(", which is 1/%.1f of Jolt's %.0f ns on %s", b->jolt_tick / nanoseconds, b->jolt_tick,
               b->levels[0].name);
    }
    printf("\n");
}

static sim_level *build(const sim_level_def *def)
{
    sim_level *level = NULL;
    lope_collision collision;
    if (sim_backend_builtin.create(def, &level, &collision) != LOPE_OK) {
        bench_stop("the level could not be built");
    }
    return level;
}

static double best_build_seconds(const bench_level *level, uint32_t runs)
{
    const sim_level_def def = bench_level_def(level, (lope_host){0});
    double best = HUGE_VAL;
    for (uint32_t run = 0; run < runs; run++) {
        const double start = bench_now();
        sim_level *built = build(&def);
        best = fmin(best, bench_now() - start);
        sim_backend_builtin.destroy(built);
    }
    return best;
}

void bench_build(bench *b)
{
    bench_level small = bench_hills(b->triangles);
    const double seconds = best_build_seconds(&small, b->runs);
    printf("  %u triangles: %.3f s", small.body.mesh.triangle_count, seconds);
#ifdef BENCH_HAS_JOLT
    double jolts = HUGE_VAL;
    for (uint32_t run = 0; run < b->runs; run++) {
        double once = HUGE_VAL;
        bench_peer_destroy(bench_peer_create(&small.body.mesh, 0, &once));
        jolts = fmin(jolts, once);
    }
    printf(", which is %.2f of Jolt's %.3f s", seconds / jolts, jolts);
#endif
    sim_mesh_release(&small.body.mesh);

    bench_level large = bench_hills(10 * b->triangles);
    const double longer = best_build_seconds(&large, b->runs);
    printf("\n  %u triangles: %.3f s, which is %.1f times that\n", large.body.mesh.triangle_count, longer,
           longer / seconds);
    sim_mesh_release(&large.body.mesh);
}

typedef struct meter {
    size_t live, peak;
} meter;

typedef union block_header {
    size_t size;
    max_align_t alignment;
} block_header;

static void *metered_allocate(void *user, size_t size)
{
    meter *m = user;
    block_header *header = bench_allocate(1, sizeof *header + size);
    header->size = size;
    m->live += size;
    m->peak = m->live > m->peak ? m->live : m->peak;
    return header + 1;
}

static void metered_release(void *user, void *memory)
{
    block_header *header = (block_header *)memory - 1;
    ((meter *)user)->live -= header->size;
    free(header);
}

static lope_host metered_host(meter *m)
{
    return (lope_host){.allocate = metered_allocate, .release = metered_release, .user = m};
}

static size_t bytes_after_playing(sim_scenario *crowd)
{
    meter m = {0};
    crowd->host = metered_host(&m);
    sim_run *run = bench_play(crowd);
    const size_t bytes = m.live;
    sim_run_destroy(run);
    crowd->host = sim_log_host(crowd->log);
    return bytes;
}

void bench_memory(bench *b)
{
    for (uint32_t i = 0; i < b->level_count; i++) {
        meter m = {0};
        const sim_level_def def = bench_level_def(&b->levels[i], metered_host(&m));
        const double triangles = b->levels[i].body.mesh.triangle_count;
        sim_level *level = build(&def);
        printf("  %s: %.1f bytes a triangle, and %.1f at the peak of building\n", b->levels[i].name,
               (double)m.live / triangles, (double)m.peak / triangles);
        sim_backend_builtin.destroy(level);
    }
    sim_scenario *crowd = usual_crowd(b, (bench_crowd_def){0});
    sim_scenario fewer = *crowd;
    fewer.character_count = crowd->character_count / 2;
    fewer.entry_count = 0;
    const size_t bytes = bytes_after_playing(crowd) - bytes_after_playing(&fewer);
    printf("  one more character with its cache: %.0f bytes\n",
           (double)bytes / (b->characters - fewer.character_count));
    bench_crowd_destroy(crowd);
}

typedef struct seat {
    lope_pawn *pawn;
    lope_player *player;
} seat;

/* Everyone holds W and moves the mouse in every tick, and presses or releases D and space twice a second. */
static double time_players(const bench *b, const seat *seats)
{
    const double start = bench_now();
    for (uint32_t tick = 0; tick < b->ticks; tick++) {
        for (uint32_t i = 0; i < b->characters; i++) {
            lope_input *input = lope_player_input(seats[i].player);
            if ((tick + i) % 30 == 0) {
                lope_input_key(input, LOPE_KEY_D, (tick + i) % 60 == 0);
                lope_input_key(input, LOPE_KEY_SPACE, (tick + i) % 60 != 0);
            }
            lope_input_axis(input, LOPE_KEY_MOUSE_DELTA, (lope_vec3){3, 0, 0});
            lope_player_tick(seats[i].player, 1.0 / 60);
        }
    }
    return 1e9 * (bench_now() - start) / b->ticks / b->characters;
}

void bench_input(bench *b)
{
    lope_assets_def assets_def;
    lope_assets_def_init(&assets_def, sizeof assets_def);
    lope_pawn_def pawn_def;
    lope_pawn_def_init(&pawn_def, sizeof pawn_def);
    lope_assets *assets = NULL;
    bool has_failed = lope_assets_create(&assets_def, &assets) || lope_assets_add_defaults(assets);
    seat *seats = bench_allocate(b->characters, sizeof *seats);
    for (seat *s = seats; s < seats + b->characters && !has_failed; s++) {
        has_failed = lope_pawn_create(&pawn_def, &s->pawn) ||
                     lope_player_create(s->pawn, assets, &s->player) ||
                     lope_input_add_context(lope_player_input(s->player), LOPE_DEFAULT_CONTEXT, 0) ||
                     lope_input_rebuild(lope_player_input(s->player), 0) ||
                     lope_input_key(lope_player_input(s->player), LOPE_KEY_W, 1);
    }
    if (has_failed) {
        bench_stop("the players could not be made");
    }
    double best = HUGE_VAL;
    for (uint32_t run = 0; run < b->runs; run++) {
        best = fmin(best, time_players(b, seats));
    }
    print_against_jolt(b, "a player's tick with keys held and the mouse moving", best);
    for (uint32_t i = 0; i < b->characters; i++) {
        lope_player_destroy(seats[i].player);
        lope_pawn_destroy(seats[i].pawn);
    }
    lope_assets_destroy(assets);
    free(seats);
}

void bench_locomotion(bench *b)
{
    const bench_contender pair[] = {
        {.crowd = usual_crowd(b, (bench_crowd_def){.has_locomotion = true})},
        {.crowd = usual_crowd(b, (bench_crowd_def){.top_speed = RUNNING_GAIT_SPEED})}};
    bench_timing timings[2] = {{0}};
    bench_race(pair, b->runs, timings);
    printf(
        "  with the layer %.0f ns and %.1f metres; without, at its running speed, %.0f ns and %.1f metres\n",
        timings[0].mean, timings[0].distance, timings[1].mean, timings[1].distance);
    print_against_jolt(b, "the difference", timings[0].mean - timings[1].mean);
    bench_crowd_destroy(pair[0].crowd);
    bench_crowd_destroy(pair[1].crowd);
}

static double time_snapshots(const bench *b, const sim_run *run, size_t *largest)
{
    const uint32_t rounds = b->ticks / 10 + 1;
    uint8_t bytes[LOPE_MAX_SNAPSHOT_BYTES];
    const double start = bench_now();
    for (uint32_t round = 0; round < rounds; round++) {
        for (uint32_t i = 0; i < b->characters; i++) {
            lope_character *character = sim_run_character(run, i);
            size_t size = 0;
            if (lope_character_save(character, bytes, sizeof bytes, &size) ||
                lope_character_restore(character, bytes, size)) {
                bench_stop("%s", sim_run_scenario(run)->log->message);
            }
            *largest = size > *largest ? size : *largest;
        }
    }
    return 1e9 * (bench_now() - start) / rounds / b->characters;
}

void bench_snapshot(bench *b)
{
    sim_scenario *crowd = usual_crowd(b, (bench_crowd_def){0});
    sim_run *run = bench_play(crowd);
    size_t largest = 0;
    double best = HUGE_VAL;
    for (uint32_t i = 0; i < b->runs; i++) {
        best = fmin(best, time_snapshots(b, run, &largest));
    }
    printf("  the largest: %zu bytes\n", largest);
    print_against_jolt(b, "saving and restoring one", best);
    sim_run_destroy(run);
    bench_crowd_destroy(crowd);
}

static double time_remapping(uint32_t count)
{
    lope_assets *assets = NULL;
    lope_input *input = NULL;
    lope_context_def context;
    lope_context_def_init(&context, sizeof context, "all");
    bool has_failed = lope_assets_create(NULL, &assets) || lope_assets_add_context(assets, &context) ||
                      lope_input_create(assets, &input);
    const double start = bench_now();
    for (uint32_t i = 0; i < count && !has_failed; i++) {
        char name[16];
        snprintf(name, sizeof name, "a%u", i);
        lope_action_def action;
        lope_mapping_def mapping;
        lope_action_def_init(&action, sizeof action, name);
        lope_mapping_def_init(&mapping, sizeof mapping, LOPE_KEY_A + i % 13, name);
        action.label.name = name;
        has_failed =
            lope_assets_add_action(assets, &action) || lope_assets_map_key(assets, "all", &mapping) ||
            lope_input_remap(input, (lope_remap){name, 0, LOPE_DEVICE_ANY, LOPE_KEY_N + i % 13}, false);
    }
    const double seconds = bench_now() - start;
    lope_input_destroy(input);
    lope_assets_destroy(assets);
    if (has_failed) {
        bench_stop("the mappings could not be made");
    }
    return seconds;
}

void bench_remapping(bench *b)
{
    double few = HUGE_VAL;
    double many = HUGE_VAL;
    for (uint32_t run = 0; run < 10 * b->runs; run++) {
        few = fmin(few, time_remapping(100));
        many = fmin(many, time_remapping(1000));
    }
    printf("  1,000 take %.2f ms, which is %.1f times what 100 take\n", 1e3 * many, many / few);
}
