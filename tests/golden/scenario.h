/* A crowd in a small yard, which between them use every mode and feature.
 *
 * This may be built under any flags, so none of its own arithmetic adds to a product of doubles, which a
 * compiler might fuse, and no call has two random arguments, whose order a compiler may choose. */
#ifndef LOPE_TESTS_GOLDEN_SCENARIO_H
#define LOPE_TESTS_GOLDEN_SCENARIO_H

#include "lope/locomotion.h"
#include "lope/scene.h"
#include "lope/steering.h"
#include "lope/traversal.h"

#define SCENARIO_TICK (1.0 / 60)
#define SCENARIO_TICKS 900
#define SCENARIO_CHARACTERS 24
#define ICE 1

typedef struct scenario {
    lope_scene *scene;
    lope_world *world;
    lope_locomotion *locomotion[SCENARIO_CHARACTERS];
    lope_steering *steering[SCENARIO_CHARACTERS];
    lope_traversal *traversal[SCENARIO_CHARACTERS];
    uint32_t moves; /* A bit for each move of traversal that has been seen. */
    uint64_t random;
    uint64_t hash;   /* Of every character's state and events in every tick so far. */
    uint32_t modes;  /* A bit for each mode that has been seen, */
    uint32_t events; /* and for each type of event. */
    bool has_ridden, has_collided, has_mantled;
} scenario;

void scenario_start(scenario *s, lope_simd simd);
void scenario_end(scenario *s);
/* Call this, then run the world's tick, then call the next. */
void scenario_prepare_tick(scenario *s);
void scenario_record_tick(scenario *s);

lope_scene *yard_create(void);
void yard_move(lope_scene *scene, uint64_t tick);

/* Ends the program unless the call succeeded. The library has said why it did not. */
void must(lope_result result);

#endif
