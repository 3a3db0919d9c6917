/* Gaits, states, and how the body turns. */
#include "walker.h"

TEST(each_gait_stance_and_rotation_mode_has_its_speed)
{
    const double speeds[2][3] = {{175, 375, 650}, {150, 200, 200}};
    attach_on_floor();
    hold(FORWARD);
    for (int stance = 0; stance < 2; stance++) {
        set_crouch(stance);
        for (int gait = 0; gait < 3; gait++) {
            set_gait((lope_gait)gait);
            play(120);
            assert_near(out->speed, speeds[stance][gait], 0.01 * speeds[stance][gait]);
            assert_near(out->speed_limit, speeds[stance][gait], 0);
            assert_int_equal(out->states.gait,
                             stance && gait == LOPE_GAIT_SPRINTING ? LOPE_GAIT_RUNNING : gait);
        }
    }
    set_crouch(false);
    set_gait(LOPE_GAIT_WALKING);
    set_rotation_mode(LOPE_ROTATION_AIMING);
    play(60);
    assert_near(out->speed, 165, 1);
}

TEST(the_actual_gait_follows_the_speed_and_not_the_wish)
{
    attach_on_floor();
    set_gait(LOPE_GAIT_SPRINTING);
    hold(FORWARD);
    play(9);
    assert_near(out->speed, 300, EXACT);
    assert_int_equal(out->allowed_gait, LOPE_GAIT_SPRINTING);
    assert_int_equal(out->states.gait, LOPE_GAIT_RUNNING);
}

static lope_gait allowed_with(lope_rotation_mode mode, lope_vec3 input)
{
    set_rotation_mode(mode);
    hold(input);
    play(1);
    return out->allowed_gait;
}

TEST(a_sprint_needs_full_input_near_the_view_and_no_aiming)
{
    attach_on_floor();
    set_gait(LOPE_GAIT_SPRINTING);
    look(20, 0);
    assert_int_equal(allowed_with(LOPE_ROTATION_VELOCITY_DIRECTION, heading(180)), LOPE_GAIT_SPRINTING);
    assert_int_equal(allowed_with(LOPE_ROTATION_VELOCITY_DIRECTION, xyz(0.89, 0, 1)), LOPE_GAIT_RUNNING);
    assert_int_equal(allowed_with(LOPE_ROTATION_LOOKING_DIRECTION, heading(69)), LOPE_GAIT_SPRINTING);
    assert_int_equal(allowed_with(LOPE_ROTATION_LOOKING_DIRECTION, heading(71)), LOPE_GAIT_RUNNING);
    assert_int_equal(allowed_with(LOPE_ROTATION_AIMING, heading(20)), LOPE_GAIT_RUNNING);
}

TEST(the_gait_curves_follow_the_mapped_speed_and_steer)
{
    attach_on_floor();
    play(1);
    cruise(xyz(275, 0, 0), 5);
    assert_near(out->handling.mapped_speed, 1.5, EXACT);
    assert_near(out->handling.max_acceleration, 2000, EXACT);
    assert_near(out->handling.braking_deceleration, 1375, 1e-6);
    assert_near(out->handling.ground_friction, 4.5, EXACT);
    assert_near(out->handling.rotation_rate, 4.5, EXACT);
    hold(NOTHING);
    play(1);
    assert_near(out->speed, 275 - 1375.0 / 60, 1e-6);
}

TEST(each_change_of_state_raises_one_event)
{
    attach_on_floor();
    play(5);
    set_rotation_mode(LOPE_ROTATION_AIMING);
    assert_ok(lope_locomotion_set_overlay(walker.layer, LOPE_OVERLAY_BARREL));
    tap_jump();
    play(90);
    set_crouch(true);
    hold(FORWARD);
    play(30);
    const uint32_t wanted[] = {2, 0, 1, 1, 1, 1, 0, 0, 0};
    assert_memory_equal(walker.event_counts, wanted, sizeof wanted);
    assert_int_equal(walker.last_events[LOPE_LOCOMOTION_STATE_CHANGED].mode, LOPE_MOVEMENT_GROUNDED);
    assert_int_equal(walker.last_events[LOPE_LOCOMOTION_STATE_CHANGED].old_mode, LOPE_MOVEMENT_IN_AIR);
    assert_int_equal(out->previous.movement_state, LOPE_MOVEMENT_IN_AIR);
    assert_int_equal(out->previous.overlay, LOPE_OVERLAY_DEFAULT);
    assert_string_equal(lope_overlay_name(out->states.overlay), "barrel");
    assert_ok(lope_locomotion_set_overlay(walker.layer, LOPE_OVERLAY_LAST_CUSTOM));
    play(1);
    assert_int_equal(out->states.overlay, LOPE_OVERLAY_LAST_CUSTOM);
    assert_null(lope_overlay_name(out->states.overlay));
}

TEST(flying_is_left_to_the_movement)
{
    stage.settings.orient_to_movement = true;
    attach(NOTHING);
    assert_ok(lope_character_set_mode(stage.hero, LOPE_MODE_FLYING, 0));
    hold(RIGHT);
    play(90);
    assert_int_equal(out->states.movement_state, LOPE_MOVEMENT_NONE);
    assert_near(speed(), stage.settings.max_fly_speed, 1);
    assert_near(yaw(), 90, EXACT);
}

TEST(a_path_follower_runs_and_turns_as_a_player_does)
{
    attach_on_floor();
    for (int tick = 0; tick < 150; tick++) {
        assert_ok(lope_pawn_request_velocity(stage.pawn, xyz(0, 120, 0)));
        play(1);
    }
    assert_true(out->should_move);
    assert_near(yaw(), 90, 1);
}

TEST(the_body_faces_its_velocity_by_default)
{
    attach_on_floor();
    hold(heading(-135));
    play(10);
    assert_between(yaw(), -60, -5);
    play(110);
    assert_near(yaw(), -135, 0.1);
}

TEST(animation_root_motion_holds_the_facing_unless_rotation_is_allowed)
{
    add_floor();
    for (int is_allowed = 0; is_allowed < 2; is_allowed++) {
        stage.settings.rotate_during_animation = is_allowed;
        attach(xyz(0, 0, HOVER));
        set_rotation_mode(LOPE_ROTATION_AIMING);
        look(90, 0);
        for (int tick = 0; tick < 60; tick++) {
            assert_ok(lope_pawn_add_animation_motion(stage.pawn, xyz(5, 0, 0), 0));
            play(1);
        }
        assert_near(yaw(), is_allowed ? 90 : 0, 0.01);
    }
}

TEST(aiming_on_the_move_closes_a_right_angle_in_half_a_second)
{
    attach_on_floor();
    set_rotation_mode(LOPE_ROTATION_AIMING);
    hold(FORWARD);
    play(30);
    look(90, 0);
    play(1);
    assert_near(yaw(), 1000.0 / 60 / 3, EXACT);
    play(29);
    assert_near(yaw(), 90, 1);
}

TEST(strafing_offsets_the_yaw_by_the_direction)
{
    attach_on_floor();
    set_rotation_mode(LOPE_ROTATION_LOOKING_DIRECTION);
    hold(heading(45));
    play(180);
    assert_near(out->yaw_offsets[LOPE_DIRECTION_FORWARD], 45, 1e-6);
    assert_near(out->yaw_offsets[LOPE_DIRECTION_LEFT], -45, 1e-6);
    assert_near(out->yaw_offset, 45, 1e-6);
    assert_near(yaw(), 45, 0.1);
    hold(heading(-90));
    play(180);
    assert_near(yaw(), 0, 0.1);
    hold(heading(135));
    play(180);
    assert_near(yaw(), -45, 0.1);
}

static lope_direction direction_at(double degrees)
{
    cruise(times(heading(degrees), 100), 2);
    return out->movement_direction;
}

TEST(the_present_direction_holds_a_little_past_its_border)
{
    attach_on_floor();
    assert_int_equal(direction_at(120), LOPE_DIRECTION_FORWARD);
    set_rotation_mode(LOPE_ROTATION_AIMING);
    assert_int_equal(direction_at(74), LOPE_DIRECTION_FORWARD);
    assert_int_equal(direction_at(76), LOPE_DIRECTION_RIGHT);
    assert_int_equal(direction_at(66), LOPE_DIRECTION_RIGHT);
    assert_int_equal(direction_at(64), LOPE_DIRECTION_FORWARD);
    assert_int_equal(direction_at(-100), LOPE_DIRECTION_LEFT);
    assert_int_equal(direction_at(-114), LOPE_DIRECTION_LEFT);
    assert_int_equal(direction_at(-116), LOPE_DIRECTION_BACKWARD);
    assert_int_equal(direction_at(106), LOPE_DIRECTION_BACKWARD);
}

static double yaw_after_a_jump(lope_vec3 take_off, lope_rotation_mode mode)
{
    attach(xyz(0, 0, HOVER));
    set_rotation_mode(mode);
    look(-40, 0);
    set_velocity(take_off);
    tap_jump();
    play(45);
    return yaw();
}

TEST(in_the_air_the_body_faces_a_fast_jump_or_the_aim)
{
    add_floor();
    assert_near(yaw_after_a_jump(xyz(0, 90, 0), LOPE_ROTATION_VELOCITY_DIRECTION), 0, 0);
    assert_near(yaw_after_a_jump(xyz(0, 110, 0), LOPE_ROTATION_VELOCITY_DIRECTION),
                90 * (1 - pow(11.0 / 12, 45)), 1e-6);
    assert_near(yaw_after_a_jump(xyz(0, 110, 0), LOPE_ROTATION_AIMING), -40, 0.01);
}

TEST(aiming_aside_rotates_in_place_at_the_views_pace)
{
    attach_on_floor();
    set_rotation_mode(LOPE_ROTATION_AIMING);
    for (int tick = 1; tick <= 17; tick++) {
        assert_false(out->rotate_r);
        look(3 * tick, 0);
        play(1);
    }
    assert_true(out->rotate_r && !out->rotate_l);
    assert_near(out->rotate_rate, 2.075, EXACT);
    assert_near(out->rotation_scale, 2.075, EXACT);
    assert_near(yaw(), 120 * 2.075 / 60, EXACT);
}

TEST(a_hosts_curve_rotates_the_body_and_the_limit_drags_it)
{
    attach_on_floor();
    set_rotation_mode(LOPE_ROTATION_AIMING);
    assert_ok(lope_locomotion_set_rotation_yaw_speed(walker.layer, 0));
    look(-160, 0);
    play(1);
    assert_near(yaw(), -20, EXACT);
    play(100);
    assert_near(yaw(), -60, 1e-6);
    assert_true(out->rotate_l);
    assert_ok(lope_locomotion_set_rotation_yaw_speed(walker.layer, -60));
    play(1);
    assert_near(yaw(), -61.15, 1e-6);
}

static void look_aside(double degrees)
{
    attach(xyz(0, 0, HOVER));
    set_rotation_mode(LOPE_ROTATION_LOOKING_DIRECTION);
    look(degrees, 0);
    play(1);
}

TEST(looking_aside_turns_in_place_once_after_a_delay)
{
    add_floor();
    look_aside(100);
    assert_int_equal(play_until(LOPE_LOCOMOTION_TURN_IN_PLACE), 45);
    assert_near(out->rotation_scale, 1.333, 0.001);
    assert_int_equal(walker.last_cues[LOPE_CUE_TURN_90].side, LOPE_SIDE_RIGHT);
    assert_near(walker.last_cues[LOPE_CUE_TURN_90].playback.rate, 1.2, 0);
    play(15);
    assert_near(yaw(), 15.625, 1e-6);
    play(180);
    assert_near(yaw(), 100, 1e-6);
    assert_int_equal(walker.cue_counts[LOPE_CUE_TURN_90], 1);
    assert_int_equal(walker.event_counts[LOPE_LOCOMOTION_TURN_IN_PLACE], 1);

    look_aside(-135);
    play(45);
    assert_int_equal(walker.cue_counts[LOPE_CUE_TURN_180], 1);
    assert_int_equal(walker.last_cues[LOPE_CUE_TURN_180].side, LOPE_SIDE_LEFT);
    assert_near(out->rotation_scale, 0.9, EXACT);
}

TEST(a_small_angle_a_moving_view_or_the_hosts_curve_holds_a_turn_off)
{
    add_floor();
    look_aside(44);
    play(100);
    for (int tick = 0; tick < 100; tick++) {
        look(50 + tick, 0);
        play(1);
    }
    assert_ok(lope_locomotion_set_enable_transition(walker.layer, 0.98));
    play(100);
    assert_int_equal(walker.event_counts[LOPE_LOCOMOTION_TURN_IN_PLACE], 0);
    assert_ok(lope_locomotion_set_enable_transition(walker.layer, 1));
    assert_int_equal(play_until(LOPE_LOCOMOTION_TURN_IN_PLACE), 45);
}

TEST(a_hosts_turn_clip_is_scaled_to_the_angle_and_never_restarted)
{
    add_floor();
    look_aside(100);
    assert_ok(lope_locomotion_set_rotation_yaw_speed(walker.layer, 0));
    play_until(LOPE_LOCOMOTION_TURN_IN_PLACE);
    /* A clip of 3 s takes 2.5 s at its rate. */
    assert_ok(lope_locomotion_set_rotation_yaw_speed(walker.layer, 30));
    play(150);
    assert_ok(lope_locomotion_set_rotation_yaw_speed(walker.layer, 0));
    play(1);
    assert_near(yaw(), 100, 1e-6);
    assert_false(out->turning);
    assert_int_equal(walker.event_counts[LOPE_LOCOMOTION_TURN_IN_PLACE], 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WALKED(each_gait_stance_and_rotation_mode_has_its_speed),
        WALKED(the_actual_gait_follows_the_speed_and_not_the_wish),
        WALKED(a_sprint_needs_full_input_near_the_view_and_no_aiming),
        WALKED(the_gait_curves_follow_the_mapped_speed_and_steer),
        WALKED(each_change_of_state_raises_one_event),
        WALKED(flying_is_left_to_the_movement),
        WALKED(a_path_follower_runs_and_turns_as_a_player_does),
        WALKED(the_body_faces_its_velocity_by_default),
        WALKED(animation_root_motion_holds_the_facing_unless_rotation_is_allowed),
        WALKED(aiming_on_the_move_closes_a_right_angle_in_half_a_second),
        WALKED(strafing_offsets_the_yaw_by_the_direction),
        WALKED(the_present_direction_holds_a_little_past_its_border),
        WALKED(in_the_air_the_body_faces_a_fast_jump_or_the_aim),
        WALKED(aiming_aside_rotates_in_place_at_the_views_pace),
        WALKED(a_hosts_curve_rotates_the_body_and_the_limit_drags_it),
        WALKED(looking_aside_turns_in_place_once_after_a_delay),
        WALKED(a_small_angle_a_moving_view_or_the_hosts_curve_holds_a_turn_off),
        WALKED(a_hosts_turn_clip_is_scaled_to_the_angle_and_never_restarted),
    };
    return RUN_TESTS(tests);
}
