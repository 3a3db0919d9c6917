/* Bodies that carry a character, push it and crush it. */
#include "support/stage.h"

enum {
    PLATFORM = 1,
    PUSHER = 2
};

static stage_mover *ride(double x)
{
    stage_mover *platform = add_mover(PLATFORM, xyz(-500, -500, -50), xyz(500, 500, 0));
    spawn(xyz(x, 0, HOVER));
    return platform;
}

TEST(a_base_carries_its_rider_and_leaves_its_velocity_alone)
{
    ride(0)->velocity = xyz(300, -100, 0);
    run_seconds(2);
    assert_vector_near(feet(), xyz(600, -200, HOVER), 0.01);
    assert_vector_near(velocity(), NOTHING, 0);
}

TEST(a_lift_keeps_its_rider_however_fast_it_rises_and_sinks)
{
    stage_mover *lift = ride(0);
    for (int tick = 0; tick < 120; tick++) {
        lift->velocity.z = tick < 60 ? 4000 : -4000;
        run_ticks(1);
        assert_stands_at(lift->position.z);
    }
    assert_int_equal(seen(LOPE_EVENT_CRUSHED), 0);
}

TEST(a_turning_base_turns_its_rider_without_drift)
{
    ride(300)->spin = 90;
    run_seconds(1);
    assert_vector_near(feet(), xyz(0, 300, HOVER), 0.01);
    assert_near(yaw(), 90, 1e-6);
    assert_near(lope_pawn_view_yaw(stage.pawn), 0, 0);
    run_seconds(15);
    assert_vector_near(feet(), xyz(300, 0, HOVER), 0.01);
}

TEST(the_view_can_turn_with_the_base_a_tick_behind)
{
    stage.settings.turn_view_with_base = true;
    ride(300)->spin = 90;
    run_ticks(61);
    assert_near(lope_pawn_view_yaw(stage.pawn), 90, 1e-6);
}

TEST(a_tilting_base_keeps_its_rider_upright_until_it_is_too_steep)
{
    stage_mover *plank = ride(200);
    plank->axis = RIGHT;
    plank->spin = -15;
    run_seconds(2);
    assert_mode(walking);
    const lope_capsule capsule = lope_character_capsule(stage.hero);
    assert_vector_near(minus(capsule.b, capsule.a), xyz(0, 0, 108), 1e-9);
    const lope_vec3 on_plank = to_body(&(lope_pose){NOTHING, turn_about(RIGHT, -30)}, capsule.a);
    assert_near(on_plank.x, 200, 20);
    assert_between(on_plank.z, 34, 37);
    assert_near(yaw(), 0, 1e-6);
    run_seconds(1.3);
    assert_mode(falling);
}

TEST(a_wall_holds_a_rider_back)
{
    add_box(xyz(100, -500, 10), xyz(200, 500, 500));
    ride(0)->velocity = xyz(200, 0, 0);
    run_seconds(2);
    assert_between(feet().x, 65, 66);
    assert_stands_at(0);
}

TEST(a_jump_on_a_moving_base_comes_down_where_it_left)
{
    stage_mover *platform = ride(0);
    platform->velocity = xyz(400, 0, 0);
    run_ticks(5);
    tap_jump();
    for (int tick = 0; tick < 80; tick++) {
        run_ticks(1);
        assert_near(feet().x, platform->position.x, 0.1);
        assert_near(velocity().x, seen(LOPE_EVENT_LANDED) ? 0 : 400, 0.01);
    }
    assert_stands_at(0);
}

TEST(leaving_a_turning_base_keeps_the_tangential_velocity)
{
    ride(300)->spin = 90;
    run_ticks(59);
    tap_jump();
    run_ticks(1);
    assert_near(velocity().x, -300 * acos(-1) / 2, 1);
    assert_near(velocity().y, 0, 13);
}

TEST(walking_off_a_base_keeps_its_velocity)
{
    ride(400)->velocity = xyz(0, 250, 0);
    hold(FORWARD);
    run_until(LOPE_EVENT_WALKED_OFF_LEDGE);
    assert_near(velocity().y, 250, 2);
}

static void check_left_behind(void)
{
    stage.movers[0].id = 0;
    const lope_vec3 before = feet();
    run_ticks(2);
    assert_mode(falling);
    assert_near(feet().x, before.x, 1e-6);
    assert_between(feet().z, -1, before.z);
}

static uint64_t ride_for_a_while(void)
{
    ride(0)->velocity = xyz(300, 0, 0);
    run_ticks(10);
    return lope_world_tick_number(stage.world) + 1;
}

TEST(a_base_that_teleports_leaves_its_rider_falling)
{
    const lope_pose far = {{5000, 0, 0}, NO_ROTATION};
    const uint64_t tick = ride_for_a_while();
    assert_ok(lope_scene_teleport_body(stage.scene, PLATFORM, tick, &far));
    check_left_behind();
}

TEST(a_base_that_is_removed_leaves_its_rider_falling)
{
    ride_for_a_while();
    assert_ok(lope_scene_remove_body(stage.scene, PLATFORM));
    check_left_behind();
}

TEST(a_base_that_is_disabled_leaves_its_rider_falling)
{
    const uint64_t tick = ride_for_a_while();
    assert_ok(lope_scene_enable_body(stage.scene, PLATFORM, tick, false));
    check_left_behind();
}

TEST(a_resting_character_wakes_when_its_floor_goes)
{
    const lope_body_def body = body_def(PLATFORM, 0);
    add_floor_of(&body);
    spawn(xyz(0, 0, HOVER));
    run_seconds(2);
    assert_ok(lope_scene_remove_body(stage.scene, PLATFORM));
    check_left_behind();
}

static stage_mover *add_pusher(double speed)
{
    stage_mover *wall = add_mover(PUSHER, xyz(-200, -500, -5000), xyz(-100, 500, 500));
    wall->velocity.x = speed;
    return wall;
}

TEST(a_moving_wall_pushes_smoothly)
{
    const stage_mover *wall = add_pusher(200);
    spawn_on_floor();
    run_seconds(0.5);
    for (int tick = 0; tick < 60; tick++) {
        run_ticks(1);
        assert_between(feet().x - (wall->position.x - 100), 34, 35);
        assert_stands_at(0);
    }
    assert_int_equal(seen(LOPE_EVENT_CRUSHED), 0);
}

TEST(a_crushed_character_stays_out_of_the_still_wall)
{
    add_pusher(200);
    add_quad(NULL, xyz(100, -500, 0), xyz(100, 500, 0), xyz(100, 500, 500), xyz(100, -500, 500));
    spawn_on_floor();
    run_until(LOPE_EVENT_CRUSHED);
    assert_near(stage.movers[0].position.x, 200 - 68, 5);
    assert_int_equal(last_event(LOPE_EVENT_CRUSHED).surface.body, PUSHER);
    assert_vector_near(last_event(LOPE_EVENT_CRUSHED).vector, FORWARD, 1e-3);
    for (int tick = 0; tick < 60; tick++) {
        run_ticks(1);
        assert_between(feet().x, -INFINITY, 66);
    }
}

TEST(a_sinking_ceiling_crushes_and_does_not_press_through_the_floor)
{
    add_mover(PUSHER, xyz(-900, -900, 200), xyz(900, 900, 900))->velocity.z = -100;
    spawn_on_floor();
    for (int tick = 0; tick < 60; tick++) {
        run_ticks(1);
        assert_between(feet().z, 0, 3);
    }
    assert_true(seen(LOPE_EVENT_CRUSHED) > 0);
}

TEST(a_lift_crushes_its_rider_against_a_ceiling)
{
    add_box(xyz(-900, -900, 250), xyz(900, 900, 260));
    ride(0)->velocity.z = 100;
    run_until(LOPE_EVENT_CRUSHED);
    run_ticks(10);
    assert_between(stage.highest, 70, 250 - 176);
}

TEST(a_falling_character_does_not_hang_on_a_moving_wall)
{
    add_pusher(400);
    spawn(xyz(-60, 0, 0));
    run_seconds(1);
    assert_near(feet().z, -GRAVITY / 2, 1);
    assert_between(feet().x, 334, INFINITY);
}

TEST(a_falling_character_does_not_hang_on_a_sinking_ceiling)
{
    add_mover(PUSHER, xyz(-900, -900, 180), xyz(900, 900, 900))->velocity.z = -300;
    spawn(NOTHING);
    run_seconds(1);
    assert_between(feet().z, -900, -GRAVITY / 2 + 1);
}

TEST(a_thin_pusher_keeps_a_character_ahead_at_up_to_a_radius_a_tick)
{
    stage_mover *sheet = add_mover(PUSHER, xyz(-101, -500, 0), xyz(-100, 500, 500));
    sheet->velocity.x = 33 * 60;
    spawn_on_floor();
    run_seconds(1);
    assert_between(feet().x - (sheet->position.x - 100), 34, 35);
}

TEST(a_lift_catches_a_character_that_rises_more_slowly)
{
    add_mover(7, xyz(-500, -500, -60), xyz(500, 500, -10))->velocity = xyz(0, 0, 900);
    stage.def.velocity = xyz(0, 0, 400);
    spawn(NOTHING);
    run_ticks(3);
    assert_int_equal(seen(LOPE_EVENT_LANDED), 1);
    assert_int_equal(lope_character_mode(stage.hero), LOPE_MODE_WALKING);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGED(a_base_carries_its_rider_and_leaves_its_velocity_alone),
        STAGED(a_lift_keeps_its_rider_however_fast_it_rises_and_sinks),
        STAGED(a_turning_base_turns_its_rider_without_drift),
        STAGED(the_view_can_turn_with_the_base_a_tick_behind),
        STAGED(a_tilting_base_keeps_its_rider_upright_until_it_is_too_steep),
        STAGED(a_wall_holds_a_rider_back),
        STAGED(a_jump_on_a_moving_base_comes_down_where_it_left),
        STAGED(leaving_a_turning_base_keeps_the_tangential_velocity),
        STAGED(walking_off_a_base_keeps_its_velocity),
        STAGED(a_base_that_teleports_leaves_its_rider_falling),
        STAGED(a_base_that_is_removed_leaves_its_rider_falling),
        STAGED(a_base_that_is_disabled_leaves_its_rider_falling),
        STAGED(a_resting_character_wakes_when_its_floor_goes),
        STAGED(a_moving_wall_pushes_smoothly),
        STAGED(a_crushed_character_stays_out_of_the_still_wall),
        STAGED(a_sinking_ceiling_crushes_and_does_not_press_through_the_floor),
        STAGED(a_lift_crushes_its_rider_against_a_ceiling),
        STAGED(a_falling_character_does_not_hang_on_a_moving_wall),
        STAGED(a_falling_character_does_not_hang_on_a_sinking_ceiling),
        STAGED(a_thin_pusher_keeps_a_character_ahead_at_up_to_a_radius_a_tick),
        STAGED(a_lift_catches_a_character_that_rises_more_slowly),
    };
    return RUN_TESTS(tests);
}
