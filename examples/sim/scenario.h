/* A scenario file, read and checked. docs/scenarios.md describes the format. */
#ifndef SIM_SCENARIO_H
#define SIM_SCENARIO_H

#include "body.h"
#include "entry.h"
#include "problem.h"

#include "lope/input.h"
#include "lope/locomotion.h"
#include "lope/traversal.h"

#include <jansson.h>

#define SIM_FORMAT 1
#define SIM_MAX_TICKS 1000000000
#define SIM_MAX_CLIENTS 128

typedef struct sim_character {
    lope_vec3 position, velocity;
    double yaw;
    lope_mode mode;
    lope_settings settings;
    bool has_locomotion;
    const lope_locomotion_def *locomotion; /* NULL for the defaults. */
    const lope_traversal_def *traversal;   /* NULL without the key. Its ladders are the scenario's. */
    bool has_steering;                     /* Its timeline sends it somewhere. */
    bool has_player;                       /* Its timeline feeds an input. */
    bool has_steady_motion;                /* Its timeline has an animation or a requested velocity. */
    uint32_t source_count;                 /* In its timeline. */
} sim_character;

typedef struct sim_material {
    uint32_t number;
    lope_material material;
} sim_material;

/* The link between a client and its server, one way. */
typedef struct sim_link_def {
    double latency, jitter, loss; /* The latency is the largest. */
    const double *latencies;      /* Of each character, or NULL if all have the same. */
    bool has_separate_clients;
    uint64_t seed;
    uint32_t stall_tick, stall_ticks;
} sim_link_def;

typedef struct sim_scenario {
    const char *path;
    lope_space space;
    const double *tick_times; /* Used in a cycle. */
    uint32_t tick_time_count;
    uint32_t ticks;
    double respawn_below; /* Minus infinity for never. */
    bool characters_collide;

    sim_body *bodies;
    lope_box *water;
    sim_material *materials;
    sim_character *characters;
    uint32_t body_count, water_count, material_count, character_count;
    lope_ladder *ladders;
    uint32_t ladder_count;

    sim_entry *entries; /* Of every body and character, in the order in which they apply. */
    size_t entry_count, entry_capacity;

    lope_assets *assets;
    bool has_custom_input;
    const sim_link_def *network; /* NULL without one. */

    json_t *document;
    sim_log *log; /* Where `host` leaves lope's messages. */
    lope_host host;
    struct sim_block *blocks; /* All that it owns. */
} sim_scenario;

/* These return NULL on a problem. */
sim_scenario *sim_scenario_load(const char *path, sim_problem *problem);
/* `path` names the text in messages, and its folder holds the files that the text names. With NULL, the text
 * may name none. */
sim_scenario *sim_scenario_parse(const char *text, size_t length, const char *path, sim_problem *problem);
void sim_scenario_destroy(sim_scenario *scenario);

double sim_scenario_tick_seconds(const sim_scenario *scenario, uint32_t tick);

#endif
