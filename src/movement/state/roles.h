/* What movement keeps for the net layer. None of it is saved. */
#ifndef LOPE_MOVEMENT_STATE_ROLES_H
#define LOPE_MOVEMENT_STATE_ROLES_H

#include "lope/movement.h"

/* The start of an authority, a predictor or an observer. */
typedef struct character_role {
    bool is_owned_elsewhere; /* Another machine makes its commands, so wishes made here must be orders. */
    double root_speed_limit; /* In this tick, unless 0. */
    /* Unless NULL, it takes each change, and makes it later. */
    lope_result (*defer)(struct character_role *role, const lope_change *change);
} character_role;

/* What the roles in one world share. Times count ticks. */
typedef struct peer_state {
    uint32_t observer_count, tick_keeper_count; /* The others, who know the server's tick themselves. */
    uint32_t clock_runs;
    uint64_t newest_pose_tick; /* 0 before the first. */
    double arrival_tick;       /* Of the poses that come now, without their jitter, */
    double arrival_error;      /* and how far that should move, beside running. */
    double oldest_shot_tick;   /* While a client's attachment is being taken. */
} peer_state;

#endif
