/* The stage's hero with the locomotion layer, and a frame drawn after each tick. */
#ifndef LOPE_TESTS_WALKER_H
#define LOPE_TESTS_WALKER_H

#include "lope/locomotion.h"
#include "support/stage.h"

/* A test that starts on an empty stage, with the default definition. */
#define WALKED(test) cmocka_unit_test_setup_teardown(test, walker_set_up, stage_tear_down)
#define EXACT 1e-9

typedef struct test_walker {
    lope_locomotion_def def; /* For `attach`. */
    lope_locomotion *layer;
    lope_frame frame;
    /* Since `attach`. */
    uint32_t event_counts[LOPE_LOCOMOTION_DENIED + 1], cue_counts[LOPE_CUE_GET_UP_BACK + 1];
    lope_event last_events[LOPE_LOCOMOTION_DENIED + 1];
    lope_cue last_cues[LOPE_CUE_GET_UP_BACK + 1];
} test_walker;

extern test_walker walker;
extern const lope_outputs *out;

int walker_set_up(void **state);
/* Starts again with an empty stage and the default definition. */
void walker_reset(void);
/* Makes a hero with the layer, in place of any earlier one. */
void attach(lope_vec3 position);
/* Adds the floor, and such a hero at rest over its origin. */
void attach_on_floor(void);

void set_gait(lope_gait gait);
void set_rotation_mode(lope_rotation_mode mode);
void look(double yaw, double pitch);
void request(lope_request wanted);
lope_vec3 heading(double degrees);

/* Runs ticks, each with a frame's update. */
void play(uint32_t ticks);
void count_cues(void);
/* These return the ticks that it took, and fail after 20 seconds. */
uint32_t play_until(lope_locomotion_event event);
uint32_t play_until_state(lope_movement_state state);
/* Runs ticks at this velocity, which the hero's input points along. */
void cruise(lope_vec3 wanted, uint32_t ticks);

/* Asks for an action that must be denied for this reason, and must change nothing. */
void assert_denied(lope_request wanted, lope_denial reason);

#endif
