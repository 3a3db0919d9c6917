/* A small level on which a few characters use some features at once, all by a seed and the tick. */
#ifndef LOPE_TESTS_COMBINATIONS_MEDLEY_H
#define LOPE_TESTS_COMBINATIONS_MEDLEY_H

#include "lope/locomotion.h"
#include "lope/steering.h"
#include "lope/traversal.h"
#include "support/shapes.h"
#include "support/stage.h"

enum {
    PLAYERS = 5,
    STILL_PARTS = 9
};

typedef enum feature {
    FEATURE_MODES,
    FEATURE_HOOKS,
    FEATURE_LOCOMOTION,
    FEATURE_ROOT_MOTION,
    FEATURE_BASES,
    FEATURE_BLOCKING,
    FEATURE_TELEPORTS,
    FEATURE_PAUSES,
    FEATURE_FULL_EVENTS,
    FEATURE_FORCES,
    FEATURE_STEERING,
    FEATURE_SHOVING,
    FEATURE_TRAVERSAL,
    FEATURE_COUNT
} feature;

typedef struct medley {
    uint32_t number;
    uint32_t features; /* A bit for each. */
    lope_character *players[PLAYERS];
    lope_locomotion *layers[PLAYERS];
    lope_steering *steerings[PLAYERS];
    lope_traversal *moves[PLAYERS];
} medley;

/* Builds it on a fresh stage. */
medley start_medley(uint32_t number);
/* Moves the bodies, steers and changes the players for the next tick, and returns its length. */
double direct_medley(const medley *m);
/* Fails if a player is inside the still level. */
void check_medley_is_clear(const medley *m);

#endif
