/* The velocity rule, on open ground. */
#include "support/stage.h"

#define EXACT 1e-6
#define TICK_GAIN (2048.0 / 60)

TEST(input_is_capped_at_full_effort_and_loses_its_vertical_part)
{
    spawn_on_floor();
    hold(xyz(3, 4, 50));
    run_ticks(1);
    assert_vector_near(velocity(), times(xyz(0.6, 0.8, 0), TICK_GAIN), EXACT);
}

TEST(friction_turns_the_velocity_toward_the_input)
{
    spawn_on_floor();
    set_velocity(xyz(300, 0, 0));
    hold(RIGHT);
    run_ticks(1);
    assert_vector_near(velocity(), xyz(300 - 40, 40 + TICK_GAIN, 0), EXACT);
}

TEST(excess_speed_brakes_down_to_the_top_speed_and_no_further)
{
    spawn_on_floor();
    set_velocity(xyz(1200, 0, 0));
    hold(FORWARD);
    run_ticks(1);
    assert_near(speed(), 1200 - (16 * 1200 + 2048) / 60.0, EXACT);
    for (int tick = 0; tick < 20; tick++) {
        run_ticks(1);
        assert_between(speed(), 600 - EXACT, 700);
    }
    assert_near(speed(), 600, EXACT);
}

TEST(a_crawl_snaps_to_rest_only_with_a_braking_deceleration)
{
    stage.settings.braking_deceleration_walking = 1;
    spawn_on_floor();
    set_velocity(xyz(12, 0, 0));
    assert_int_equal(run_until_still(), 1);

    stage.settings.braking_deceleration_walking = 0;
    apply_settings();
    set_velocity(xyz(12, 0, 0));
    run_ticks(1);
    assert_near(speed(), 12 * (1 - 16.0 / 60), EXACT);
}

TEST(separate_braking_friction_replaces_the_grounds)
{
    stage.settings.use_separate_braking_friction = true;
    stage.settings.braking_friction = 3;
    spawn_on_floor();
    set_velocity(xyz(600, 0, 0));
    run_ticks(1);
    assert_near(speed(), 600 - (6 * 600 + 2048) / 60.0, EXACT);
}

TEST(the_slightest_input_reaches_the_least_analog_speed)
{
    stage.settings.min_analog_speed = 50;
    spawn_on_floor();
    hold(xyz(0.02, 0, 0));
    run_seconds(2);
    assert_near(speed(), 50, EXACT);
}

TEST(a_long_tick_runs_in_substeps)
{
    spawn_on_floor();
    stage.tick_seconds = 0.12;
    hold(FORWARD);
    run_ticks(1);
    assert_near(feet().x, 2048 * (0.05 * 0.05 + 0.085 * 0.035 + 0.12 * 0.035), EXACT);
}

TEST(the_last_iteration_takes_all_the_time_left)
{
    stage.settings.max_iterations = 2;
    spawn_on_floor();
    stage.tick_seconds = 0.25;
    hold(FORWARD);
    run_ticks(1);
    assert_near(feet().x, 2048 * (0.05 * 0.05 + 0.25 * 0.2), EXACT);
}

TEST(a_tick_of_no_time_moves_nothing)
{
    spawn_in(LOPE_MODE_FALLING, xyz(0, 0, 500));
    set_velocity(xyz(100, 0, 0));
    stage.tick_seconds = 0;
    run_ticks(3);
    assert_vector_near(feet(), xyz(0, 0, 500), 0);
    assert_vector_near(velocity(), xyz(100, 0, 0), 0);
}

static void follow(lope_vec3 requested, uint32_t ticks)
{
    for (uint32_t tick = 0; tick < ticks; tick++) {
        assert_ok(lope_pawn_request_velocity(stage.pawn, requested));
        run_ticks(1);
    }
}

TEST(a_requested_velocity_is_approached_and_held_without_braking)
{
    spawn_on_floor();
    follow(xyz(0, 200, 0), 1);
    assert_vector_near(velocity(), xyz(0, TICK_GAIN, 0), EXACT);
    follow(xyz(0, 200, 0), 30);
    assert_vector_near(velocity(), xyz(0, 200, 0), EXACT);
    follow(xyz(0, 5000, 0), 60);
    assert_vector_near(velocity(), xyz(0, 600, 0), EXACT);
    assert_int_equal(run_until_still(), 6);
}

TEST(a_rate_independent_character_follows_a_requested_velocity_alike_at_20_and_240_hz)
{
    for (int rate = 20; rate <= 240; rate += 220) {
        stage_reset();
        stage.tick_seconds = 1.0 / rate;
        stage.settings.rate_independent = true;
        spawn_on_floor();
        for (int tick = 0; tick < rate; tick++) {
            assert_ok(lope_pawn_request_velocity(stage.pawn, xyz(400, 0, 0)));
            run_ticks(1);
        }
        assert_vector_near(velocity(), xyz(400, 0, 0), 1e-6);
        assert_near(feet().x, 400 - 400.0 * 400 / (2 * 2048), 0.01);
    }
}

TEST(ignored_input_moves_nothing_unless_it_is_forced)
{
    spawn_on_floor();
    assert_ok(lope_pawn_ignore_input(stage.pawn, true));
    hold(FORWARD);
    run_ticks(5);
    assert_near(feet().x, 0, 0);
    assert_ok(lope_pawn_add_input(stage.pawn, RIGHT, 1, true));
    run_ticks(1);
    assert_vector_near(velocity(), xyz(0, TICK_GAIN, 0), EXACT);
}

static lope_vec3 end_of_a_dogleg(double rate)
{
    stage_reset();
    stage.settings.rate_independent = true;
    stage.tick_seconds = 1 / rate;
    spawn_on_floor();
    hold(FORWARD);
    run_seconds(0.5);
    hold(RIGHT);
    run_seconds(0.5);
    hold(NOTHING);
    run_seconds(0.5);
    return feet();
}

TEST(a_rate_independent_start_turn_and_stop_end_alike_at_20_and_240_hz)
{
    const lope_vec3 slow = end_of_a_dogleg(20);
    assert_vector_near(end_of_a_dogleg(240), slow, 1);
    assert_between(slow.y, 200, 330);
}

TEST(a_rate_independent_stop_without_friction_is_a_steady_one)
{
    stage.settings.rate_independent = true;
    stage.settings.ground_friction = 0;
    stage.tick_seconds = 0.05;
    spawn_on_floor();
    set_velocity(xyz(600, 0, 0));
    run_until_still();
    assert_near(feet().x, (600 * 600 - 10 * 10) / (2 * 2048.0), 1e-3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGED(input_is_capped_at_full_effort_and_loses_its_vertical_part),
        STAGED(friction_turns_the_velocity_toward_the_input),
        STAGED(excess_speed_brakes_down_to_the_top_speed_and_no_further),
        STAGED(a_crawl_snaps_to_rest_only_with_a_braking_deceleration),
        STAGED(separate_braking_friction_replaces_the_grounds),
        STAGED(the_slightest_input_reaches_the_least_analog_speed),
        STAGED(a_long_tick_runs_in_substeps),
        STAGED(the_last_iteration_takes_all_the_time_left),
        STAGED(a_tick_of_no_time_moves_nothing),
        STAGED(a_requested_velocity_is_approached_and_held_without_braking),
        STAGED(a_rate_independent_character_follows_a_requested_velocity_alike_at_20_and_240_hz),
        STAGED(ignored_input_moves_nothing_unless_it_is_forced),
        STAGED(a_rate_independent_start_turn_and_stop_end_alike_at_20_and_240_hz),
        STAGED(a_rate_independent_stop_without_friction_is_a_steady_one),
    };
    return RUN_TESTS(tests);
}
