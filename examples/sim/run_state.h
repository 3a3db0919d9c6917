/* The inside of a run, shared by the files that play it and those that report on it. */
#ifndef SIM_RUN_STATE_H
#define SIM_RUN_STATE_H

#include "actor.h"
#include "pool.h"
#include "run.h"

#include <stdatomic.h>

/* A run without a network has only a server, which then takes the input too. */
typedef enum sim_role {
    SIM_SERVER,
    SIM_CLIENT,
    SIM_OBSERVER,
    SIM_ROLE_COUNT
} sim_role;

typedef struct sim_peer {
    lope_world *world;
    sim_actor *actors;
} sim_peer;

typedef struct sim_motion {
    lope_vec3 position, velocity;
    double yaw, turn_rate;
    bool is_enabled, was_enabled;
} sim_motion;

/* What the tick loop keeps on each of the server's characters. It is small, since each tick visits them all.
 */
typedef struct sim_track {
    lope_character *character;
    lope_vec3 position;
    double distance;
    uint32_t respawned_after; /* This many ticks, or 0. */
} sim_track;

struct sim_run {
    sim_scenario *scenario;
    sim_run_options options;
    sim_pool *pool;

    sim_level *level;
    lope_collision collision;
    sim_level_def level_def;
    double build_seconds;
    sim_motion *motions;       /* Of every body. */
    uint32_t *changing_bodies; /* Those that move or have a timeline. */
    uint32_t changing_body_count;

    sim_peer peers[SIM_ROLE_COUNT];
    uint32_t peer_count;
    /* With separate clients, the world of each and the others in it. The client peer then has no world, and
     * its actors are in these. */
    sim_peer *clients;
    sim_actor *owned;  /* The actors that take input. */
    uint32_t *steered; /* Those of them that need work before every tick. */
    uint32_t steered_count;
    bool has_locomotion;
    sim_track *tracks;
    atomic_bool someone_fell;

    uint32_t tick;
    double seconds; /* Of game time, in the running tick. */
    size_t next_entry;
    bool is_paused;

    struct sim_rollback *rollback;
    struct sim_network *network;
    json_t *fed; /* A list of [character, entry]. */
};

/* These two return true for LOPE_OK. Otherwise they put lope's last message in a problem, after the place. */
bool sim_run_check(const sim_run *run, lope_result result, sim_problem *problem, const char *place, ...)
    __attribute__((format(printf, 4, 5)));
bool sim_run_check_entry(const sim_run *run, lope_result result, const sim_entry *entry,
                         sim_problem *problem);

/* cast.c: the worlds and their characters. */
/* Tries the timelines in an empty world, so that what lope would refuse is refused before the first tick. */
bool sim_cast_rehearse(const sim_run *run, sim_problem *problem);
bool sim_cast_create(sim_run *run, sim_problem *problem);
void sim_cast_destroy(sim_run *run);

/* level.c: the bodies. */
bool sim_level_create(sim_run *run, sim_problem *problem);
void sim_level_destroy(sim_run *run);
void sim_level_apply(sim_run *run, const sim_entry *entry);
bool sim_level_move(sim_run *run, sim_problem *problem);

/* tick.c */
lope_result sim_run_apply(sim_run *run, const sim_entry *entry);
bool sim_run_apply_due_entries(sim_run *run, sim_problem *problem);
/* Sends one of the server's characters back to its start if it has sunk too low, and says whether it had. */
bool sim_run_respawn(const sim_run *run, uint32_t character);

/* rollback.c. Its tick takes the place of the world's. */
bool sim_rollback_create(sim_run *run, sim_problem *problem);
void sim_rollback_destroy(sim_run *run);
bool sim_rollback_tick(sim_run *run, sim_problem *problem);

/* network.c. Its tick takes the place of the three worlds'. */
bool sim_network_create(sim_run *run, sim_problem *problem);
void sim_network_destroy(sim_run *run);
bool sim_network_tick(sim_run *run, sim_problem *problem);
lope_result sim_network_announce(sim_run *run, const sim_entry *entry);

/* How far back the peers may ask about bodies. */
uint32_t sim_network_history_ticks(const sim_scenario *scenario);
lope_drawn sim_network_observed(const sim_run *run, uint32_t character);

#endif
