/* The values that are only drawn, but for the feet. */
#include "walker.h"

TEST(the_essential_values_describe_the_last_tick)
{
    stage.def.yaw = 90;
    attach_on_floor();
    set_rotation_mode(LOPE_ROTATION_AIMING);
    walker.frame.zoom_amount = 0.7;
    hold(xyz(0.5, 0, 0));
    play(1);
    assert_vector_near(out->acceleration, xyz(1000, 0, 0), 1e-6);
    assert_vector_near(out->movement_input, xyz(1000, 0, 0), EXACT);
    assert_vector_near(out->relative_velocity_direction, xyz(0, -1, 0), EXACT);
    assert_near(out->movement_input_amount, 0.5, 0);
    assert_near(out->zoom_amount, 0.7, 0);
    assert_true(out->is_moving && out->has_movement_input && out->should_move);
    hold(NOTHING);
    set_velocity(xyz(190, 0, 0));
    play(1);
    assert_true(out->should_move && !out->has_movement_input);
    play(1);
    assert_true(out->is_moving && !out->should_move);
}

TEST(the_aims_yaw_rate_wraps_around)
{
    attach_on_floor();
    look(179, 0);
    play(1);
    look(-179, 0);
    play(1);
    assert_near(out->aim_yaw_rate, 120, 1e-6);
}

TEST(the_velocity_blend_splits_a_diagonal_and_holds_at_rest)
{
    attach_on_floor();
    set_rotation_mode(LOPE_ROTATION_AIMING);
    hold(heading(45));
    play(1);
    assert_near(out->velocity_blend[LOPE_DIRECTION_RIGHT], 0.1, EXACT);
    play(120);
    hold(NOTHING);
    play(120);
    const double wanted[] = {0.5, 0, 0, 0.5};
    for (int i = 0; i < 4; i++) {
        assert_near(out->velocity_blend[i], wanted[i], 1e-6);
    }
}

TEST(the_body_leans_into_its_acceleration)
{
    attach_on_floor();
    cruise(xyz(100, 0, 0), 5);
    hold(xyz(0.5, 0, 0));
    play(1);
    assert_vector_near(out->relative_acceleration, xyz(0.5, 0, 0), 1e-6);
    assert_near(out->lean_fb, 0.033, 0.001);
    hold(NOTHING);
    play(1);
    assert_vector_near(out->relative_acceleration, xyz(-1, 0, 0), 1e-6);
}

TEST(strides_and_play_rates_match_the_speed)
{
    attach_on_floor();
    assert_near(out->stride_blend, 0.2, 0);
    assert_near(out->walk_run_blend, 0, 0);
    walker.frame.gait_weight = 2;
    hold(FORWARD);
    play(60);
    assert_near(out->standing_play_rate, 1.071, 0.001);
    walker.frame.scale = 375.0 / 167;
    play(1);
    assert_near(out->stride_blend, 0.45, 1e-6);
    walker.frame.scale = 1;
    walker.frame.gait_weight = 3;
    set_gait(LOPE_GAIT_SPRINTING);
    play(90);
    assert_near(out->walk_run_blend, 1, 0);
    assert_near(out->standing_play_rate, 650.0 / 600, 1e-6);
    assert_near(out->crouching_play_rate, 2, 0);
    walker.frame.crouch_weight = 1;
    set_crouch(true);
    play(90);
    assert_near(out->crouching_play_rate, 1.333, 0.001);
    hold(NOTHING);
    play(30);
    assert_near(out->standing_play_rate + out->crouching_play_rate, 0, 0);
}

TEST(a_sideways_reversal_keeps_the_hips_until_the_feet_are_apart)
{
    attach_on_floor();
    set_rotation_mode(LOPE_ROTATION_AIMING);
    cruise(xyz(0, 100, 0), 60);
    assert_int_equal(out->hips_direction, LOPE_HIPS_RF);
    cruise(xyz(0, -100, 0), 25);
    assert_int_equal(out->hips_direction, LOPE_HIPS_LB);
    walker.frame.feet_crossing = 1;
    play(30);
    assert_int_equal(out->hips_direction, LOPE_HIPS_LB);
    walker.frame.feet_crossing = 0;
    play(1);
    assert_int_equal(out->hips_direction, LOPE_HIPS_LF);
    cruise(xyz(-100, 0, 0), 5);
    assert_int_equal(out->hips_direction, LOPE_HIPS_B);
    cruise(xyz(0, 100, 0), 5);
    assert_int_equal(out->hips_direction, LOPE_HIPS_RB);
}

static int pivot_ticks_from(double speed)
{
    cruise(xyz(speed, 0, 0), 30);
    hold(heading(180));
    int ticks = 0;
    for (int tick = 0; tick < 30; tick++) {
        play(1);
        ticks += out->pivot;
    }
    return ticks;
}

TEST(only_a_slow_reversal_is_a_pivot)
{
    attach_on_floor();
    assert_int_equal(pivot_ticks_from(150), 6);
    assert_int_equal(pivot_ticks_from(250), 0);
}

TEST(aiming_gives_the_spine_and_the_head_their_times)
{
    attach_on_floor();
    set_rotation_mode(LOPE_ROTATION_AIMING);
    assert_ok(lope_locomotion_set_rotation_yaw_speed(walker.layer, 0));
    look(60, 45);
    play(1);
    assert_near(out->smoothed_aim_rotation.yaw, 10, EXACT);
    assert_near(out->aim_sweep_time, 0.25, EXACT);
    assert_near(out->spine_yaw, 15, EXACT);
    play(120);
    assert_near(out->smoothed_aim_angle.pitch, 45, 1e-6);
    assert_near(out->forward_yaw_time, 0.667, 0.001);
    assert_near(out->left_yaw_time, 0.333, 0.001);
    assert_near(out->right_yaw_time, 0.667, 0.001);
    assert_near(out->input_yaw_offset_time, 0.5, 0);

    set_rotation_mode(LOPE_ROTATION_VELOCITY_DIRECTION);
    look(0, 0);
    hold(RIGHT);
    play(1);
    assert_near(out->spine_yaw, 15, EXACT);
    assert_near(out->input_yaw_offset_time, 0.5 + 0.25 * 8 / 60, 0.001);
}

static void stop_after(uint32_t ticks, double foot_position)
{
    attach(xyz(0, 0, HOVER));
    walker.frame.foot_position = foot_position;
    cruise(xyz(100, 0, 0), ticks);
    assert_near(out->stop_lock[0] + out->stop_lock[1], 0, 0);
    assert_int_equal(walker.cue_counts[LOPE_CUE_STOP_TRANSITION], 1);
    hold(NOTHING);
    play(1);
}

TEST(a_short_move_stops_quickly_on_both_feet)
{
    add_floor();
    stop_after(12, 0.2);
    assert_int_equal(out->stop, LOPE_STOP_QUICK);
    assert_near(out->stop_lock[0] + out->stop_lock[1], 2, 0);
    assert_int_equal(walker.cue_counts[LOPE_CUE_STOP_STEP], 0);
    walker.def.step_after_quick_stop = true;
    stop_after(12, 0.2);
    assert_int_equal(walker.cue_counts[LOPE_CUE_STOP_STEP], 1);
}

TEST(a_full_stop_locks_the_planted_foot_and_steps_with_the_other)
{
    const lope_playback step = {0.3, 1.75, 0.1, 0.2};
    add_floor();
    stop_after(24, -1);
    assert_int_equal(out->stop, LOPE_STOP_FULL);
    assert_int_equal(out->stop_foot, LOPE_SIDE_LEFT);
    assert_near(out->stop_lock[LOPE_SIDE_LEFT], 1, 0);
    assert_near(out->stop_lock[LOPE_SIDE_RIGHT], 0, 0);
    assert_int_equal(walker.last_cues[LOPE_CUE_STOP_STEP].side, LOPE_SIDE_RIGHT);
    assert_memory_equal(&walker.last_cues[LOPE_CUE_STOP_STEP].playback, &step, sizeof step);
    play(11);
    assert_near(out->moving_weight, 0, 0);
    assert_near(out->stop_lock[LOPE_SIDE_RIGHT], 1, 0);
    tap_jump();
    play(1);
    assert_int_equal(walker.cue_counts[LOPE_CUE_STOP_TRANSITION], 2);
}

TEST(a_foot_about_to_land_is_planted_and_locked_by_one_ramp)
{
    add_floor();
    stop_after(24, 0.2);
    assert_int_equal(walker.cue_counts[LOPE_CUE_STOP_STEP], 1);
    for (int tick = 1; tick <= 6; tick++, play(1)) {
        assert_near(out->plant_weight, tick / 6.0, EXACT);
        assert_near(out->stop_lock[LOPE_SIDE_RIGHT], out->plant_weight, 0);
    }
}

TEST(a_jump_pulses_and_names_its_foot_and_rate)
{
    attach_on_floor();
    walker.frame.foot_position = -0.2;
    cruise(xyz(300, 0, 0), 5);
    tap_jump();
    play(6);
    assert_true(out->jumped);
    assert_near(out->jump_play_rate, 1.35, 1e-6);
    assert_int_equal(out->jump_foot, LOPE_SIDE_LEFT);
    play(1);
    assert_false(out->jumped);
    for (; !seen(LOPE_EVENT_APEX); play(1)) {
        assert_true(out->fall_speed > 0);
    }
    assert_true(out->fall_speed < 0);
}

static void hang_at(double gap, lope_vec3 velocity)
{
    attach(xyz(0, 0, gap));
    assert_ok(lope_character_set_mode(stage.hero, LOPE_MODE_FALLING, 0));
    set_velocity(velocity);
    walker.frame.seconds = 1;
    assert_ok(lope_locomotion_update(walker.layer, &walker.frame));
}

TEST(a_fall_sees_its_landing_come)
{
    add_floor();
    hang_at(215, xyz(0, 0, -1000));
    assert_near(out->land_prediction, 0.6, 1e-4);
    hang_at(60, xyz(0, 0, -190));
    assert_near(out->land_prediction, 0, 0);
    hang_at(600, xyz(0, 0, -750));
    assert_near(out->land_prediction, 0, 0);
    assert_near(out->land_heaviness, 0.5, EXACT);
    walker.frame.mask_land_prediction = 0.5;
    hang_at(215, xyz(0, 0, -1000));
    assert_near(out->land_prediction, 0.3, 1e-4);
    add_step(100, 1000);
    hang_at(215, xyz(1000, 0, -1000));
    assert_near(out->land_prediction, 0, 0);
}

TEST(the_body_leans_with_a_jump_and_against_a_long_fall)
{
    hang_at(0, xyz(350, 0, 0));
    assert_near(out->lean_fb, 1, EXACT);
    hang_at(0, xyz(0, 350, -1250));
    assert_near(out->lean_lr, -0.8, EXACT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WALKED(the_essential_values_describe_the_last_tick),
        WALKED(the_aims_yaw_rate_wraps_around),
        WALKED(the_velocity_blend_splits_a_diagonal_and_holds_at_rest),
        WALKED(the_body_leans_into_its_acceleration),
        WALKED(strides_and_play_rates_match_the_speed),
        WALKED(a_sideways_reversal_keeps_the_hips_until_the_feet_are_apart),
        WALKED(only_a_slow_reversal_is_a_pivot),
        WALKED(aiming_gives_the_spine_and_the_head_their_times),
        WALKED(a_short_move_stops_quickly_on_both_feet),
        WALKED(a_full_stop_locks_the_planted_foot_and_steps_with_the_other),
        WALKED(a_foot_about_to_land_is_planted_and_locked_by_one_ramp),
        WALKED(a_jump_pulses_and_names_its_foot_and_rate),
        WALKED(a_fall_sees_its_landing_come),
        WALKED(the_body_leans_with_a_jump_and_against_a_long_fall),
    };
    return RUN_TESTS(tests);
}
