/* Gravity, air control, and what ends a fall. */
#include "support/stage.h"

#define EXACT 1e-6

TEST(a_fall_follows_the_parabola_at_any_rate)
{
    for (int rate = 4; rate <= 360; rate *= 3) {
        stage.tick_seconds = 1.0 / rate;
        spawn(NOTHING);
        set_velocity(xyz(100, 0, 300));
        run_seconds(1);
        assert_vector_near(feet(), xyz(100, 0, 300 - GRAVITY / 2), EXACT);
        assert_int_equal(seen(LOPE_EVENT_APEX), 1);
    }
}

TEST(only_downward_speed_is_held_to_the_terminal_velocity)
{
    spawn(NOTHING);
    set_velocity(xyz(5000, 0, 6000));
    run_ticks(1);
    assert_vector_near(velocity(), xyz(5000, 0, 6000 - GRAVITY / 60), EXACT);
    run_seconds(12);
    assert_vector_near(velocity(), xyz(5000, 0, -4000), EXACT);
}

TEST(air_control_is_boosted_at_low_speed)
{
    spawn(NOTHING);
    hold(FORWARD);
    run_ticks(1);
    assert_near(velocity().x, 2048 * 0.1 / 60, EXACT);
    set_velocity(xyz(30, 0, 0));
    run_ticks(1);
    assert_near(velocity().x, 30 + 2048 * 0.05 / 60, EXACT);
    run_seconds(8);
    assert_near(velocity().x, 600, EXACT);
}

TEST(a_landing_reports_its_speed_body_and_material)
{
    lope_body_def body = body_def(4, 0);
    body.material = 11;
    add_floor_of(&body);
    spawn(xyz(7, 8, 490));
    run_until(LOPE_EVENT_LANDED);
    const lope_event landing = last_event(LOPE_EVENT_LANDED);
    assert_near(landing.speed, 980, GRAVITY / 60);
    assert_true(landing.surface.body == 4 && landing.surface.material == 11);
    assert_vector_near(landing.point, xyz(7, 8, 0), 0.01);
    assert_vector_near(landing.vector, UP, 1e-6);
    assert_stands_at(0);
    assert_near(speed(), 0, 0);
    assert_int_equal(lope_character_landing_refusal(stage.hero), LOPE_REFUSAL_NONE);
}

TEST(a_landing_walks_for_the_rest_of_the_tick)
{
    add_floor();
    spawn(xyz(0, 0, 100));
    set_velocity(xyz(600, 0, 0));
    hold(FORWARD);
    run_seconds(1);
    assert_stands_at(0);
    assert_near(feet().x, 600, 0.05);
}

TEST(a_steep_slope_is_slid_down)
{
    add_floor();
    add_ramp(NULL, 0, 60);
    spawn(xyz(300, 0, 700));
    run_until(LOPE_EVENT_HIT);
    assert_mode(falling);
    assert_int_equal(lope_character_landing_refusal(stage.hero), LOPE_REFUSAL_TOO_STEEP);
    run_until(LOPE_EVENT_LANDED);
    assert_stands_at(0);
}

TEST(a_rim_that_cannot_perch_does_not_land)
{
    stage.settings.perch_radius_threshold = 20;
    add_ledge(0);
    spawn(xyz(20, 0, 100));
    run_until(LOPE_EVENT_HIT);
    assert_int_equal(lope_character_landing_refusal(stage.hero), LOPE_REFUSAL_ON_THE_RIM);
    run_seconds(1);
    assert_mode(falling);
}

TEST(a_steep_slope_gives_no_height_that_the_jump_did_not_have)
{
    stage.settings.air_control = 1;
    add_ramp(NULL, 300, 55);
    spawn_on_floor();
    hold(FORWARD);
    for (int jump = 0; jump < 30; jump++) {
        tap_jump();
        run_seconds(0.2);
    }
    assert_between(stage.highest, 90, 95);
}

TEST(a_wedge_of_two_steep_slopes_is_landed_in)
{
    add_quad(NULL, xyz(0, -500, 0), xyz(200, -500, 500), xyz(200, 500, 500), xyz(0, 500, 0));
    add_quad(NULL, xyz(0, -500, 0), xyz(-200, -500, 500), xyz(-200, 500, 500), xyz(0, 500, 0));
    spawn(xyz(40, 0, 400));
    run_seconds(2);
    assert_mode(walking);
    const lope_vec3 wedged = feet();
    run_seconds(1);
    assert_vector_near(feet(), wedged, 0);
    tap_jump();
    run_until(LOPE_EVENT_APEX);
    assert_near(feet().z, wedged.z + 90, 1);
}

TEST(a_ceiling_ends_the_rise)
{
    add_box(xyz(-500, -500, 200), xyz(500, 500, 300));
    spawn_on_floor();
    tap_jump();
    run_until(LOPE_EVENT_HIT);
    assert_between(velocity().z, -20, 1e-6);
    assert_in_range(run_until(LOPE_EVENT_LANDED), 10, 16);
    assert_between(stage.highest, 20, 24);
}

TEST(pressing_into_a_wall_does_not_slow_the_fall)
{
    stage.settings.air_control = 1;
    add_box(xyz(40, -500, -2000), xyz(100, 500, 500));
    spawn(NOTHING);
    hold(FORWARD);
    run_seconds(1);
    assert_near(feet().z, -GRAVITY / 2, 0.5);
    assert_between(feet().x, 5, 6);
}

TEST(air_control_stronger_than_gravity_does_not_cling_to_a_steep_slope)
{
    add_floor();
    add_ramp(NULL, 0, 46);
    stage.settings.air_control = 1;
    spawn(xyz(400, 0, 450));
    hold(FORWARD);
    run_seconds(3);
    assert_stands_at(0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGED(a_fall_follows_the_parabola_at_any_rate),
        STAGED(only_downward_speed_is_held_to_the_terminal_velocity),
        STAGED(air_control_is_boosted_at_low_speed),
        STAGED(a_landing_reports_its_speed_body_and_material),
        STAGED(a_landing_walks_for_the_rest_of_the_tick),
        STAGED(a_steep_slope_is_slid_down),
        STAGED(a_rim_that_cannot_perch_does_not_land),
        STAGED(a_steep_slope_gives_no_height_that_the_jump_did_not_have),
        STAGED(a_wedge_of_two_steep_slopes_is_landed_in),
        STAGED(a_ceiling_ends_the_rise),
        STAGED(pressing_into_a_wall_does_not_slow_the_fall),
        STAGED(air_control_stronger_than_gravity_does_not_cling_to_a_steep_slope),
    };
    return RUN_TESTS(tests);
}
