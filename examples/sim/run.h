/* Plays a scenario, tick by tick. A program may add entries as it goes, and save it all as a new scenario. */
#ifndef SIM_RUN_H
#define SIM_RUN_H

#include "backend.h"
#include "scenario.h"

#define SIM_MAX_THREADS 256
#define SIM_MAX_ROLLBACK 1000

typedef struct sim_run sim_run;

/* All zeros is a plain run. */
typedef struct sim_run_options {
    const sim_backend *backend; /* NULL is the built-in one. */
    lope_simd simd;
    uint32_t threads;
    uint32_t rollback; /* Ticks to replay after each tick. */
    bool is_live;      /* Allows sim_run_feed. */
    bool is_drawn;     /* The caller runs lope_locomotion_update, once a frame. */
} sim_run_options;

/* The scenario must outlive the run. NULL on a problem. */
sim_run *sim_run_create(sim_scenario *scenario, const sim_run_options *options, sim_problem *problem);
void sim_run_destroy(sim_run *run);

/* Plays the next tick, even past the scenario's last. After a problem the run can only be destroyed. */
bool sim_run_tick(sim_run *run, sim_problem *problem);
/* How many it has played. */
uint32_t sim_run_ticks(const sim_run *run);

const sim_scenario *sim_run_scenario(const sim_run *run);
/* Where a body's pivot is now, and how the body has turned about it. False while it is disabled. */
bool sim_run_body_pose(const sim_run *run, uint32_t body, lope_pose *pose);

/* To read and to draw. What changes through these is not recorded, so feed an entry instead. With a network
 * they are the client's. The input and the locomotion are NULL for a character that has none. */
lope_character *sim_run_character(const sim_run *run, uint32_t character);
lope_input *sim_run_input(const sim_run *run, uint32_t character);
lope_locomotion *sim_run_locomotion(const sim_run *run, uint32_t character);
lope_traversal *sim_run_traversal(const sim_run *run, uint32_t character);
/* Whether the last tick sent it back to its start. */
bool sim_run_has_respawned(const sim_run *run, uint32_t character);

/* Applies a timeline entry without its "tick", such as {"key": "w", "value": 1}, as part of the next tick,
 * and records it. It takes over the reference to `entry`. A refused entry is not recorded, and the run goes
 * on. */
bool sim_run_feed(sim_run *run, uint32_t character, json_t *entry, sim_problem *problem);
/* The same for a device event. */
bool sim_run_feed_key(sim_run *run, uint32_t character, lope_key key, lope_vec3 value, sim_problem *problem);
/* Writes the scenario as far as it was played, with what was fed. It replays bit for bit. A failure leaves an
 * older file whole. */
bool sim_run_save(const sim_run *run, const char *path, sim_problem *problem);

typedef struct sim_totals {
    double build_seconds; /* That the back end took to build the level. */
    double mean_distance; /* Along the paths, without respawns and teleports. */
    uint64_t state_hash;
} sim_totals;

sim_totals sim_run_totals(const sim_run *run);

#endif
