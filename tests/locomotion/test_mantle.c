/* Finding ledges and climbing onto them. */
#include "walker.h"

static void face_ledge(double x, double height)
{
    walker_reset();
    add_step(x, height);
    attach_on_floor();
}

static lope_movement_action start_mantle(void)
{
    assert_string_equal(lope_denial_name(lope_locomotion_check(walker.layer, LOPE_REQUEST_MANTLE)), "none");
    request(LOPE_REQUEST_MANTLE);
    play(1);
    assert_mode(custom);
    assert_int_equal(out->states.movement_state, LOPE_MOVEMENT_MANTLING);
    return out->states.movement_action;
}

TEST(a_ledges_height_picks_the_mantle)
{
    const double heights[] = {50, 100, 125, 126, 200, 225};
    for (uint32_t i = 0; i < COUNT_OF(heights); i++) {
        const bool is_high = heights[i] > 125;
        face_ledge(80, heights[i]);
        assert_int_equal(start_mantle(), is_high ? LOPE_DOING_HIGH_MANTLE : LOPE_DOING_LOW_MANTLE);
        assert_int_equal(walker.cue_counts[is_high ? LOPE_CUE_HIGH_MANTLE : LOPE_CUE_LOW_MANTLE], 1);
        assert_near(out->mantle_height, heights[i], 0.01);
        assert_vector_near(out->mantle_target.position, xyz(95, 0, heights[i] + HOVER), 0.01);
        assert_int_equal(play_until_state(LOPE_MOVEMENT_GROUNDED), is_high ? 126 : 60);
        assert_int_equal(out->states.movement_action, LOPE_DOING_NOTHING);
        play(10);
        assert_stands_at(heights[i]);
        assert_near(feet().x, 95, 0.01);
    }
}

TEST(a_mantle_rises_first_and_then_goes_forward)
{
    face_ledge(80, 100);
    start_mantle();
    play(18);
    assert_vector_near(feet(), xyz(0, 0, 50 + HOVER), 0.01);
    assert_near(out->action_progress, 0.3, EXACT);
    play(30);
    assert_vector_near(feet(), xyz(47.5, 0, 100 + HOVER), 0.01);
}

TEST(ledges_too_low_too_high_or_too_far_are_refused)
{
    face_ledge(80, 40);
    assert_denied(LOPE_REQUEST_MANTLE, LOPE_DENIAL_NO_WALL);
    face_ledge(80, 240);
    assert_denied(LOPE_REQUEST_MANTLE, LOPE_DENIAL_TOO_HIGH);
    assert_vector_near(feet(), xyz(0, 0, HOVER), 0);
    face_ledge(110, 100);
    assert_denied(LOPE_REQUEST_MANTLE, LOPE_DENIAL_NO_WALL);
    face_ledge(108, 100);
    start_mantle();

    walker_reset();
    add_box(xyz(80, -500, 0), xyz(85, 500, 100));
    attach_on_floor();
    assert_denied(LOPE_REQUEST_MANTLE, LOPE_DENIAL_TOO_LOW);
}

TEST(a_low_step_behind_a_fence_is_no_ledge)
{
    face_ledge(85, 30);
    add_box(xyz(80, -500, 0), xyz(85, 500, 100));
    assert_denied(LOPE_REQUEST_MANTLE, LOPE_DENIAL_TOO_LOW);
}

TEST(a_mantle_needs_room_on_top_and_on_the_way)
{
    face_ledge(80, 100);
    add_box(xyz(80, -500, 260), xyz(500, 500, 300));
    assert_denied(LOPE_REQUEST_MANTLE, LOPE_DENIAL_NO_ROOM);
    face_ledge(80, 100);
    add_box(xyz(-40, -500, 260), xyz(-10, 500, 270));
    assert_denied(LOPE_REQUEST_MANTLE, LOPE_DENIAL_NO_ROOM);
}

TEST(only_a_short_character_mantles_under_a_low_ceiling)
{
    face_ledge(80, 70);
    add_box(xyz(-500, -500, 190), xyz(500, 500, 300));
    assert_denied(LOPE_REQUEST_MANTLE, LOPE_DENIAL_NO_ROOM);
    set_crouch(true);
    play(1);
    assert_denied(LOPE_REQUEST_MANTLE, LOPE_DENIAL_NO_ROOM);
    stage.settings.half_height = 50;
    attach(xyz(0, 0, HOVER));
    start_mantle();
    play(70);
    assert_stands_at(70);
}

static void face_roof(double degrees)
{
    walker_reset();
    const lope_vec3 rise = xyz(100 * lope_cosine(degrees), 0, 100 * lope_sine(degrees));
    const lope_vec3 left = xyz(80, -500, 100);
    const lope_vec3 right = xyz(80, 500, 100);
    add_quad(NULL, xyz(80, -500, 0), left, right, xyz(80, 500, 0));
    add_quad(NULL, left, plus(left, rise), plus(right, rise), right);
    attach_on_floor();
}

TEST(a_top_may_slope_either_way_but_not_steeply)
{
    for (int degrees = -34; degrees <= 34; degrees += 17) {
        face_roof(degrees);
        start_mantle();
        play(70);
        assert_mode(walking);
        assert_between(feet().z, 90, 125);
        assert_near(feet().x, 95, 3);
    }
    face_roof(36);
    assert_denied(LOPE_REQUEST_MANTLE, LOPE_DENIAL_TOO_STEEP);
}

TEST(the_search_follows_the_input_near_the_facing_and_the_body_faces_the_wall)
{
    walker.def.gaits[0][0].run_speed = walker.def.gaits[0][0].walk_speed = 0;
    stage.def.yaw = 90;
    add_step(60, 100);
    attach_on_floor();
    assert_denied(LOPE_REQUEST_MANTLE, LOPE_DENIAL_NO_WALL);
    hold(heading(-25));
    play(1);
    assert_denied(LOPE_REQUEST_MANTLE, LOPE_DENIAL_FACING_AWAY);
    hold(FORWARD);
    play(1);
    start_mantle();
    play(60);
    assert_near(yaw(), 0, 0.01);
    assert_near(feet().y, 57 * tan(40 * acos(-1) / 180), 0.1);
}

TEST(a_jump_toward_a_ledge_mantles_unasked)
{
    for (int is_on = 0; is_on < 2; is_on++) {
        walker_reset();
        walker.def.mantle_in_air = is_on;
        add_step(80, 230);
        attach_on_floor();
        hold(FORWARD);
        tap_jump();
        play(200);
        assert_stands_at(is_on ? 230 : 0);
        assert_int_equal(walker.event_counts[LOPE_LOCOMOTION_DENIED], 0);
    }
}

static stage_mover *mantle_onto_mover(void)
{
    stage_mover *mover = add_mover(7, xyz(80, -100, 0), xyz(300, 100, 100));
    attach_on_floor();
    start_mantle();
    return mover;
}

TEST(a_mantle_keeps_its_target_on_a_moving_body)
{
    stage_mover *mover = mantle_onto_mover();
    mover->velocity = xyz(-120, 200, 30);
    mover->spin = 40;
    play(90);
    const lope_pose pose = {mover->position, turn_about(UP, mover->angle)};
    assert_mode(walking);
    assert_vector_near(to_body(&pose, feet()), xyz(95, 0, 100 + HOVER), 0.5);
    assert_near(yaw(), 60, 2);
}

TEST(a_mantle_lets_go_when_carried_into_a_wall)
{
    add_box(xyz(-500, 60, 0), xyz(50, 500, 500));
    mantle_onto_mover()->velocity = xyz(0, 100, 0);
    play(120);
    assert_stands_at(0);
    assert_between(feet().y, 0, 26);
}

TEST(a_mantle_lets_go_when_its_body_goes_or_the_host_steps_in)
{
    for (int cause = 0; cause < 3; cause++) {
        walker_reset();
        mantle_onto_mover();
        play(20);
        if (cause == 0) {
            assert_ok(lope_scene_enable_body(stage.scene, 7, lope_world_tick_number(stage.world) + 1, false));
        } else if (cause == 1) {
            assert_ok(lope_character_teleport(stage.hero, xyz(-300, 0, 100)));
        } else {
            assert_ok(lope_character_launch(stage.hero, xyz(-100, 0, 0), 0));
        }
        play(1);
        assert_int_equal(out->states.movement_state, LOPE_MOVEMENT_IN_AIR);
        assert_int_equal(out->states.movement_action, LOPE_DOING_NOTHING);
        play(60);
        assert_stands_at(0);
    }
}

TEST(a_body_that_teleports_takes_no_climber_along)
{
    stage_mover *mover = mantle_onto_mover();
    play(20);
    mover->id = 0;
    const lope_pose away = {xyz(0, 1000, 0), NO_ROTATION};
    assert_ok(lope_scene_teleport_body(stage.scene, 7, lope_world_tick_number(stage.world) + 1, &away));
    play(1);
    assert_int_equal(out->states.movement_state, LOPE_MOVEMENT_IN_AIR);
    assert_near(feet().y, 0, EXACT);
}

TEST(the_hosts_root_motion_drives_a_mantle_and_is_bent_to_the_target)
{
    face_ledge(80, 100);
    start_mantle();
    for (int tick = 1; tick <= 60; tick++) {
        assert_ok(lope_pawn_add_animation_motion(stage.pawn, xyz(1, 0, 2), 0));
        play(1);
        if (tick == 30) {
            assert_vector_near(feet(), xyz(30, 0, 60 + HOVER), 0.01);
        }
    }
    assert_stands_at(100);
    assert_near(feet().x, 95, 0.01);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WALKED(a_ledges_height_picks_the_mantle),
        WALKED(a_mantle_rises_first_and_then_goes_forward),
        WALKED(ledges_too_low_too_high_or_too_far_are_refused),
        WALKED(a_low_step_behind_a_fence_is_no_ledge),
        WALKED(a_mantle_needs_room_on_top_and_on_the_way),
        WALKED(only_a_short_character_mantles_under_a_low_ceiling),
        WALKED(a_top_may_slope_either_way_but_not_steeply),
        WALKED(the_search_follows_the_input_near_the_facing_and_the_body_faces_the_wall),
        WALKED(a_jump_toward_a_ledge_mantles_unasked),
        WALKED(a_mantle_keeps_its_target_on_a_moving_body),
        WALKED(a_mantle_lets_go_when_carried_into_a_wall),
        WALKED(a_mantle_lets_go_when_its_body_goes_or_the_host_steps_in),
        WALKED(a_body_that_teleports_takes_no_climber_along),
        WALKED(the_hosts_root_motion_drives_a_mantle_and_is_bent_to_the_target),
    };
    return RUN_TESTS(tests);
}
