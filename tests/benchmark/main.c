/* lope's benchmark. Every figure that matters is a ratio of two things measured in this one run. */
#include "bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct row {
    const char *name, *title;
    void (*measure)(bench *b);
} ROWS[] = {
    {"moving", "A crowd that wanders and jumps, against Jolt's CharacterVirtual", bench_moving},
    {"idle", "A crowd without input, against the same", bench_idle},
    {"situations", "Fine meshes, moving bodies, locomotion and blocking", bench_situations},
    {"adapters", "The same crowds on physics engines, against Jolt's CharacterVirtual", bench_adapters},
    {"instances", "Copies of a rock of 2,048 triangles, against the same triangles in one mesh",
     bench_instances},
    {"simd", "The SIMD kernels against the scalar ones", bench_simd},
    {"threads", "Two threads against one, by the wall clock", bench_threads},
    {"crowd", "Ten times the characters, for each character", bench_crowd_size},
    {"blocking", "Ten times the characters, all blocking each other, at one in 9 square metres",
     bench_blocking},
    {"steering", "Crowds that steer, at one in 4 square metres, and against DetourCrowd", bench_steering},

    {"match", "A match online, with 75 ms each way, 20 ms of jitter and 5% loss", bench_match},
    {"build", "Building a level's hierarchy", bench_build},
    {"memory", "Memory, through a counting allocator", bench_memory},
    {"input", "The default input context", bench_input},
    {"remapping", "Adding and remapping mappings one at a time", bench_remapping},
    {"locomotion", "The locomotion layer: steering and outputs, without foot placement", bench_locomotion},
    {"snapshot", "Snapshots", bench_snapshot},
};

enum {
    ROW_COUNT = sizeof ROWS / sizeof *ROWS
};

typedef struct choices {
    bool rows[ROW_COUNT];
    bool has_rows;
    const char *files[BENCH_MAX_LEVELS];
    uint32_t file_count;
    double scale;
} choices;

static void print_help(void)
{
    printf("Usage: tests/benchmark/run [ROW...] [OPTION...]\n\nRows, all by default:\n");
    for (size_t i = 0; i < ROW_COUNT; i++) {
        printf("  %-16s %s\n", ROWS[i].name, ROWS[i].title);
    }
    printf("\nOptions:\n"
           "  --level FILE     An OBJ or glTF level with +Y up, in place of the built-in three. May repeat.\n"
           "  --scale X        Turns those files' units into metres; 1.\n"
           "  --characters N   1000.\n"
           "  --ticks N        600, at 60 a second.\n"
           "  --triangles N    Of the hills; 1000000.\n"
           "  --runs N         The best of this many counts; 3.\n");
}

static double number_of(const char *option, const char *text, double low, double high)
{
    char *end = NULL;
    const double value = strtod(text, &end);
    if (*end || !(value >= low && value <= high)) {
        bench_stop("%s must be from %.10g to %.10g, not \"%s\"", option, low, high, text);
    }
    return value;
}

static void choose_option(const char *option, const char *value, bench *b, choices *chosen)
{
    if (!value) {
        bench_stop("%s needs a value; try --help", option);
    } else if (strcmp(option, "--level") == 0) {
        if (chosen->file_count == BENCH_MAX_LEVELS) {
            bench_stop("at most %d levels can be given", BENCH_MAX_LEVELS);
        }
        chosen->files[chosen->file_count++] = value;
    } else if (strcmp(option, "--scale") == 0) {
        chosen->scale = number_of(option, value, 1e-6, 1e6);
    } else if (strcmp(option, "--characters") == 0) {
        b->characters = (uint32_t)number_of(option, value, 1, 1e5);
    } else if (strcmp(option, "--ticks") == 0) {
        b->ticks = (uint32_t)number_of(option, value, 1, 1e6);
    } else if (strcmp(option, "--triangles") == 0) {
        b->triangles = (uint32_t)number_of(option, value, 100, 5e6);
    } else if (strcmp(option, "--runs") == 0) {
        b->runs = (uint32_t)number_of(option, value, 1, 1000);
    } else {
        bench_stop("unknown option %s; try --help", option);
    }
}

static void choose_row(const char *name, choices *chosen)
{
    for (size_t i = 0; i < ROW_COUNT; i++) {
        if (strcmp(name, ROWS[i].name) == 0) {
            chosen->rows[i] = chosen->has_rows = true;
            return;
        }
    }
    bench_stop("no row is named \"%s\"; --help lists them", name);
}

static void make_levels(bench *b, const choices *chosen)
{
    for (; b->level_count < chosen->file_count; b->level_count++) {
        b->levels[b->level_count] = bench_level_file(chosen->files[b->level_count], chosen->scale);
    }
    if (b->level_count == 0) {
        b->levels[b->level_count++] = bench_town();
        b->levels[b->level_count++] = bench_rubble();
        b->levels[b->level_count++] = bench_hills(b->triangles);
    }
}

static void print_setting(const bench *b)
{
    printf(
        "lope %s with %s kernels. %u characters, %u ticks, best of %u.\n"
        "Times are processor time for one character's tick; 99%% and worst are the crowd's slowest ticks.\n",
        lope_version(), lope_simd_name(LOPE_SIMD_BEST), b->characters, b->ticks, b->runs);
    for (uint32_t i = 0; i < b->level_count; i++) {
        printf("%s %s %u", i ? "," : "Triangles:", b->levels[i].name, b->levels[i].body.mesh.triangle_count);
    }
    printf("\n");
#ifndef BENCH_HAS_JOLT
    printf(
        "This build has no Jolt, so the ratios to it are left out. docs/building.md says how to add it.\n");
#endif
}

int main(int count, char **arguments)
{
    bench b = {.characters = 1000, .ticks = 600, .triangles = 1000000, .runs = 3};
    choices chosen = {.scale = 1};
    for (int i = 1; i < count; i++) {
        if (strcmp(arguments[i], "--help") == 0 || strcmp(arguments[i], "-h") == 0) {
            print_help();
            return 0;
        }
        if (arguments[i][0] == '-') {
            choose_option(arguments[i], arguments[i + 1], &b, &chosen);
            i++;
        } else {
            choose_row(arguments[i], &chosen);
        }
    }
    setvbuf(stdout, NULL, _IOLBF, 0);
    make_levels(&b, &chosen);
    print_setting(&b);
    for (size_t i = 0; i < ROW_COUNT; i++) {
        if (chosen.rows[i] || !chosen.has_rows) {
            printf("\n%s: %s\n", ROWS[i].name, ROWS[i].title);
            ROWS[i].measure(&b);
        }
    }
    for (uint32_t i = 0; i < b.level_count; i++) {
        sim_mesh_release(&b.levels[i].body.mesh);
    }
    return 0;
}
