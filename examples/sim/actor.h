/* One character of a scenario in one world, with whatever steers it. */
#ifndef SIM_ACTOR_H
#define SIM_ACTOR_H

#include "scenario.h"

#include "lope/player.h"
#include "lope/steering.h"

typedef struct sim_action_event {
    const char *action;
    uint32_t event; /* One lope_action_event. */
    lope_vec3 value;
} sim_action_event;

/* Start it as all zeros. */
typedef struct sim_actor {
    lope_pawn *pawn;
    lope_player *player; /* NULL unless something feeds it, as for the next. */
    lope_locomotion *locomotion;
    lope_steering *steering;
    lope_traversal *traversal;
    lope_character *character;

    lope_vec3 move, animation_velocity, requested_velocity;
    bool is_animated, has_requested_velocity;

    sim_action_event *actions; /* Of the last tick. */
    uint32_t action_count, action_capacity;
} sim_actor;

typedef struct sim_actor_def {
    const sim_scenario *scenario;
    uint32_t index;
    bool is_steered; /* False on a server and for an observer, where commands come from elsewhere. */
    bool is_live;    /* Any entry may come, and not only those of its timeline. */
} sim_actor_def;

/* On failure, `key` names the part of the character that was refused. Release it either way. */
lope_result sim_actor_create(sim_actor *actor, lope_world *world, const sim_actor_def *def, const char **key);
/* Before its world is destroyed. */
void sim_actor_release(sim_actor *actor);

lope_result sim_actor_apply(sim_actor *actor, const sim_entry *entry);
/* Turns keys and steady motion into the pawn's next command. Input goes by real time. */
lope_result sim_actor_steer(sim_actor *actor, double real_seconds, double game_seconds);
/* Works out the locomotion layer's outputs after a tick. */
void sim_actor_animate(const sim_actor *actor, double seconds);

#endif
