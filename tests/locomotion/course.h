/* A run with a sprint, a slide, a mantle, a roll, a turn in place, a jump and a ragdoll. */
#ifndef LOPE_TESTS_COURSE_H
#define LOPE_TESTS_COURSE_H

#include "walker.h"

#define COURSE_TICKS 900

static inline void add_course(void)
{
    add_floor();
    add_box(xyz(800, -500, 130), xyz(850, 500, 400));
    add_step(1400, 100);
}

static inline void direct_course(lope_character *character, lope_locomotion *layer, uint32_t tick)
{
    static const struct {
        uint32_t tick;
        lope_request request;
    } requests[] = {{75, LOPE_REQUEST_SLIDE},
                    {220, LOPE_REQUEST_MANTLE},
                    {300, LOPE_REQUEST_ROLL},
                    {680, LOPE_REQUEST_RAGDOLL}};
    lope_pawn *pawn = lope_character_pawn(character);
    for (uint32_t i = 0; i < COUNT_OF(requests); i++) {
        if (requests[i].tick == tick) {
            assert_ok(lope_locomotion_request(layer, requests[i].request));
        }
    }
    assert_ok(lope_locomotion_set_gait(layer, tick < 300 ? LOPE_GAIT_SPRINTING : LOPE_GAIT_RUNNING));
    assert_ok(lope_locomotion_set_rotation_mode(layer, tick < 400 ? LOPE_ROTATION_VELOCITY_DIRECTION
                                                                  : LOPE_ROTATION_LOOKING_DIRECTION));
    assert_ok(lope_pawn_hold_input(pawn, tick < 290                 ? FORWARD
                                         : tick < 400 || tick > 560 ? heading(37)
                                                                    : NOTHING));
    assert_ok(lope_pawn_set_view(pawn, tick < 400 ? 0.1 * tick : -77.7, 12.3));
    assert_ok(lope_pawn_set_jump(pawn, tick == 600));
}

/* Whether the walker's frames have shown all of the course. */
static inline void assert_course_was_run(void)
{
    const lope_cue_type cues[] = {LOPE_CUE_LOW_MANTLE, LOPE_CUE_ROLL,          LOPE_CUE_TURN_90,
                                  LOPE_CUE_STOP_SLOTS, LOPE_CUE_SNAPSHOT_POSE, LOPE_CUE_GET_UP_FRONT};
    for (uint32_t i = 0; i < COUNT_OF(cues); i++) {
        assert_int_equal(walker.cue_counts[cues[i]], 1);
    }
}

#endif
