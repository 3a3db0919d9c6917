/* Slides, rolls, landings and ragdolls. */
#include "walker.h"

static void slide_from(double speed)
{
    set_velocity(xyz(speed, 0, 0));
    request(LOPE_REQUEST_SLIDE);
    play(1);
    assert_true(out->sliding);
}

TEST(a_slide_slows_steadily_in_a_lower_capsule)
{
    attach_on_floor();
    slide_from(650);
    assert_near(out->half_height, 60, EXACT);
    assert_vector_near(out->mesh_offset, xyz(0, 0, 30), 0);
    uint32_t ticks = 0;
    double distance = 0;
    for (; out->sliding; play(1)) {
        assert_in_range(++ticks, 0, 100);
        distance = feet().x;
    }
    assert_near(ticks / 60.0, 1.125, 1.0 / 60);
    assert_near(distance, 478, 6);
    assert_near(out->half_height, 88, EXACT);
    assert_vector_near(out->mesh_offset, NOTHING, 0);
    assert_int_equal(walker.event_counts[LOPE_LOCOMOTION_SLIDING_CHANGED], 2);
}

TEST(a_slide_is_capped_and_ends_at_a_ledge)
{
    add_ledge(300);
    attach(xyz(0, 0, HOVER));
    slide_from(2000);
    assert_near(out->speed, 1100 - 400.0 / 60, 1e-6);
    play_until_state(LOPE_MOVEMENT_IN_AIR);
    assert_false(out->sliding);
}

TEST(a_slide_goes_on_until_there_is_headroom)
{
    add_box(xyz(100, -500, 130), xyz(1000, 500, 400));
    attach_on_floor();
    slide_from(400);
    play(120);
    assert_true(out->sliding);
    assert_near(out->speed, 200, 1e-6);
    play_until(LOPE_LOCOMOTION_SLIDING_CHANGED);
    assert_between(feet().x, 1000, 1045);
    assert_int_equal(out->states.stance, LOPE_STANCE_STANDING);
}

TEST(with_crouch_held_a_slide_ends_in_a_crouch_under_the_roof)
{
    add_box(xyz(100, -500, 130), xyz(1000, 500, 400));
    attach_on_floor();
    slide_from(400);
    set_crouch(true);
    assert_near(play_until(LOPE_LOCOMOTION_SLIDING_CHANGED), 30, 1);
    assert_between(feet().x, 140, 160);
    assert_near(out->half_height, 40, EXACT);
}

TEST(a_character_at_rest_does_not_slide_even_without_a_least_speed)
{
    walker.def.min_slide_speed = 0;
    attach_on_floor();
    assert_denied(LOPE_REQUEST_SLIDE, LOPE_DENIAL_TOO_SLOW);
}

TEST(a_slide_into_a_dead_end_leaves_the_character_free_to_crawl_out)
{
    add_box(xyz(100, -500, 130), xyz(1000, 500, 400));
    add_step(400, 400);
    attach_on_floor();
    slide_from(650);
    play_until(LOPE_LOCOMOTION_SLIDING_CHANGED);
    hold(heading(180));
    play(180);
    assert_between(feet().x, -1000, 60);
    assert_int_equal(out->states.stance, LOPE_STANCE_STANDING);
}

TEST(an_action_that_cannot_start_says_why)
{
    attach_on_floor();
    assert_denied(LOPE_REQUEST_SLIDE, LOPE_DENIAL_TOO_SLOW);
    assert_denied(LOPE_REQUEST_GET_UP, LOPE_DENIAL_NOT_RAGDOLL);
    tap_jump();
    play(2);
    assert_denied(LOPE_REQUEST_ROLL, LOPE_DENIAL_NOT_GROUNDED);
    play_until_state(LOPE_MOVEMENT_GROUNDED);
    request(LOPE_REQUEST_ROLL);
    play(1);
    assert_denied(LOPE_REQUEST_ROLL, LOPE_DENIAL_BUSY);
    assert_denied(LOPE_REQUEST_MANTLE, LOPE_DENIAL_BUSY);
    request(LOPE_REQUEST_RAGDOLL);
    play(1);
    assert_denied(LOPE_REQUEST_RAGDOLL, LOPE_DENIAL_BUSY);
}

TEST(a_roll_crouches_turns_to_the_input_and_travels)
{
    attach_on_floor();
    hold(RIGHT);
    request(LOPE_REQUEST_ROLL);
    play(6);
    hold(NOTHING);
    assert_near(yaw(), 45, 1e-6);
    assert_int_equal(out->states.stance, LOPE_STANCE_CROUCHING);
    assert_near(out->action_progress, 0.1, EXACT);
    assert_int_equal(walker.cue_counts[LOPE_CUE_ROLL], 1);
    assert_near(walker.last_cues[LOPE_CUE_ROLL].playback.rate, 1.15, 0);
    assert_int_equal(play_until(LOPE_LOCOMOTION_ACTION_CHANGED), 54);
    assert_vector_near(feet(), xyz(0, 350, HOVER), 0.5);
    play(1);
    assert_int_equal(out->states.stance, LOPE_STANCE_STANDING);
}

TEST(a_roll_follows_the_hosts_root_motion)
{
    attach_on_floor();
    request(LOPE_REQUEST_ROLL);
    for (int tick = 0; tick < 60; tick++) {
        assert_ok(lope_pawn_add_animation_motion(stage.pawn, xyz(2, 0, 0), 0));
        play(1);
    }
    assert_near(feet().x, 120, 1e-6);
}

TEST(rolling_off_a_ledge_starts_a_ragdoll_that_gets_up_by_itself)
{
    add_ledge(100);
    add_box(xyz(0, -500, -400), xyz(2000, 500, -300));
    attach(xyz(0, 0, HOVER));
    request(LOPE_REQUEST_ROLL);
    assert_in_range(play_until_state(LOPE_MOVEMENT_RAGDOLL), 15, 30);
    assert_int_equal(out->states.movement_action, LOPE_DOING_NOTHING);
    assert_near(walker.last_cues[LOPE_CUE_STOP_SLOTS].playback.blend_out, 0.2, 0);
    assert_in_range(play_until_state(LOPE_MOVEMENT_GROUNDED), 90, 120);
    assert_int_equal(out->states.movement_action, LOPE_DOING_GET_UP);
    assert_stands_at(-300);
}

static void land_at(double speed, lope_vec3 input)
{
    attach(xyz(0, 0, 50));
    assert_ok(lope_character_launch(stage.hero, xyz(300, 0, -speed), 0));
    hold(input);
    while (!seen(LOPE_EVENT_LANDED)) {
        play(1);
    }
}

TEST(a_hard_landing_rolls_with_input_and_may_start_a_ragdoll)
{
    add_floor();
    land_at(600, FORWARD);
    assert_int_equal(out->states.movement_action, LOPE_DOING_NOTHING);
    land_at(1200, NOTHING);
    assert_int_equal(out->states.movement_action, LOPE_DOING_NOTHING);
    land_at(1200, FORWARD);
    assert_int_equal(out->states.movement_action, LOPE_DOING_ROLL);
    assert_near(walker.last_cues[LOPE_CUE_ROLL].playback.rate, 1.35, 0);
    walker.def.ragdoll_on_landing = true;
    land_at(900, FORWARD);
    assert_int_equal(out->states.movement_action, LOPE_DOING_ROLL);
    land_at(1200, FORWARD);
    assert_int_equal(out->states.movement_state, LOPE_MOVEMENT_RAGDOLL);
}

TEST(the_landing_roll_can_be_turned_off)
{
    add_floor();
    walker.def.roll_on_landing = false;
    land_at(1200, FORWARD);
    assert_int_equal(out->states.movement_action, LOPE_DOING_NOTHING);
}

TEST(without_ragdoll_off_ledges_a_roll_ends_in_a_plain_fall)
{
    add_ledge(100);
    walker.def.ragdoll_off_ledges = false;
    attach(xyz(0, 0, HOVER));
    request(LOPE_REQUEST_ROLL);
    play(40);
    assert_int_equal(walker.cue_counts[LOPE_CUE_ROLL], 1);
    assert_int_equal(out->states.movement_state, LOPE_MOVEMENT_IN_AIR);
    assert_int_equal(out->states.movement_action, LOPE_DOING_NOTHING);
}

/* At a speed of 100, the curves give a ground friction of 5 and a braking deceleration of 1500. */
static double braking_friction_factor(void)
{
    hold(NOTHING);
    set_velocity(xyz(100, 0, 0));
    play(1);
    return ((100 - out->speed) * 60 - 1500) / 500;
}

TEST(a_landing_brakes_harder_for_half_a_second)
{
    add_floor();
    land_at(300, FORWARD);
    assert_near(braking_friction_factor(), 0.5, 1e-6);
    land_at(300, NOTHING);
    play(29);
    assert_near(braking_friction_factor(), 3, 1e-6);
    assert_near(braking_friction_factor(), 0, 1e-6);
}

static void go_limp(void)
{
    walker.def.follows_pelvis = true;
    attach_on_floor();
    request(LOPE_REQUEST_RAGDOLL);
}

static void put_pelvis(lope_vec3 position, lope_vec3 velocity, bool face_up)
{
    assert_ok(lope_locomotion_set_pelvis(walker.layer, position, 30, velocity, face_up));
    play(10);
}

TEST(the_capsule_follows_the_hosts_ragdoll_and_falls_on_from_it)
{
    go_limp();
    put_pelvis(xyz(100, 50, 300), xyz(300, 0, -400), false);
    assert_vector_near(feet(), xyz(100, 50, 212), 0.1);
    assert_near(yaw(), 30, 0);
    assert_near(out->flail_rate, 0.5, EXACT);
    assert_near(out->motor_stiffness, 12500, 1e-6);
    assert_true(out->ragdoll_gravity);
    put_pelvis(xyz(100, 50, 300), xyz(200, 0, -4000), false);
    assert_false(out->ragdoll_gravity);
    request(LOPE_REQUEST_GET_UP);
    play(1);
    assert_int_equal(walker.cue_counts[LOPE_CUE_SNAPSHOT_POSE], 1);
    assert_int_equal(out->states.movement_state, LOPE_MOVEMENT_IN_AIR);
    assert_int_equal(out->states.movement_action, LOPE_DOING_NOTHING);
    assert_vector_near(velocity(), xyz(200, 0, -4000), 20);
}

TEST(a_ragdoll_on_the_ground_gets_up_when_asked_and_blocks_input_meanwhile)
{
    go_limp();
    put_pelvis(xyz(100, 0, 15), NOTHING, true);
    play(120);
    assert_vector_near(feet(), xyz(100, 0, HOVER), 0.1);
    assert_near(yaw(), -150, 0);
    hold(FORWARD);
    set_jump(true);
    request(LOPE_REQUEST_GET_UP);
    play(89);
    assert_int_equal(out->states.movement_action, LOPE_DOING_GET_UP);
    assert_int_equal(walker.cue_counts[LOPE_CUE_GET_UP_BACK], 1);
    assert_vector_near(feet(), xyz(100, 0, HOVER), 0.1);
    play(10);
    assert_between(feet().x, 105, 200);
}

TEST(a_pelvis_takes_the_capsule_through_no_wall_and_needs_leave)
{
    add_box(xyz(100, -500, 0), xyz(110, 500, 500));
    go_limp();
    put_pelvis(xyz(300, 0, 15), NOTHING, false);
    assert_between(feet().x, 60, 66);
    walker.def.follows_pelvis = false;
    attach(xyz(0, 0, HOVER));
    assert_refused(&stage.watcher, lope_locomotion_set_pelvis(walker.layer, UP, 0, UP, false),
                   LOPE_ERROR_STATE, "follows_pelvis");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WALKED(a_slide_slows_steadily_in_a_lower_capsule),
        WALKED(a_slide_is_capped_and_ends_at_a_ledge),
        WALKED(a_slide_goes_on_until_there_is_headroom),
        WALKED(with_crouch_held_a_slide_ends_in_a_crouch_under_the_roof),
        WALKED(a_character_at_rest_does_not_slide_even_without_a_least_speed),
        WALKED(a_slide_into_a_dead_end_leaves_the_character_free_to_crawl_out),
        WALKED(an_action_that_cannot_start_says_why),
        WALKED(a_roll_crouches_turns_to_the_input_and_travels),
        WALKED(a_roll_follows_the_hosts_root_motion),
        WALKED(rolling_off_a_ledge_starts_a_ragdoll_that_gets_up_by_itself),
        WALKED(a_hard_landing_rolls_with_input_and_may_start_a_ragdoll),
        WALKED(the_landing_roll_can_be_turned_off),
        WALKED(without_ragdoll_off_ledges_a_roll_ends_in_a_plain_fall),
        WALKED(a_landing_brakes_harder_for_half_a_second),
        WALKED(the_capsule_follows_the_hosts_ragdoll_and_falls_on_from_it),
        WALKED(a_ragdoll_on_the_ground_gets_up_when_asked_and_blocks_input_meanwhile),
        WALKED(a_pelvis_takes_the_capsule_through_no_wall_and_needs_leave),
    };
    return RUN_TESTS(tests);
}
