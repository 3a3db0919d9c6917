/* Figures worked out by hand from the velocity, braking and jump rules. */
#include "support/stage.h"

/* The figures have two decimals. */
#define LAST_DIGIT 0.0051

static const double rates[] = {20, 30, 60, 144, 240};

static void start(lope_preset preset, double rate)
{
    stage_reset();
    use_preset(preset);
    stage.tick_seconds = 1 / rate;
    spawn_on_floor();
}

static uint32_t ticks_to_reach(double wanted)
{
    uint32_t ticks = 0;
    for (; speed() < wanted - 1e-6 && ticks < 100; ticks++) {
        run_ticks(1);
    }
    return ticks;
}

/* The apex may lie between two ticks, so this follows the arc from a tick that is still rising. */
static double jump_height(void)
{
    const double start_height = feet().z;
    double height = 0;
    set_jump(true);
    for (run_ticks(1); velocity().z > 0; run_ticks(1)) {
        height = feet().z - start_height + velocity().z * velocity().z / (2 * GRAVITY);
    }
    return height;
}

TEST(full_speed_takes_18_ticks_or_15_with_the_template)
{
    start(LOPE_PRESET_DEFAULT, 60);
    hold(FORWARD);
    assert_int_equal(ticks_to_reach(600), 18);
    start(LOPE_PRESET_THIRD_PERSON, 60);
    hold(FORWARD);
    assert_int_equal(ticks_to_reach(500), 15);
}

TEST(the_first_second_covers_517_or_443)
{
    start(LOPE_PRESET_DEFAULT, 60);
    hold(FORWARD);
    run_seconds(1);
    assert_vector_near(feet(), xyz(517.04, 0, HOVER), LAST_DIGIT);
    start(LOPE_PRESET_THIRD_PERSON, 60);
    hold(FORWARD);
    run_seconds(1);
    assert_vector_near(feet(), xyz(443.07, 0, HOVER), LAST_DIGIT);
}

TEST(half_a_stick_gives_half_the_speed_in_the_same_time)
{
    start(LOPE_PRESET_DEFAULT, 60);
    hold(xyz(0.5, 0, 0));
    assert_int_equal(ticks_to_reach(300), 18);
    run_seconds(1);
    assert_near(speed(), 300, 1e-6);
    start(LOPE_PRESET_THIRD_PERSON, 60);
    hold(xyz(0.5, 0, 0));
    assert_int_equal(ticks_to_reach(250), 15);
    run_seconds(1);
    assert_near(speed(), 250, 1e-6);
}

TEST(braking_from_600_passes_through_the_worked_speeds)
{
    const double speeds[] = {405.87, 263.50, 159.10, 82.54, 26.40, 0};
    spawn_on_floor();
    set_velocity(xyz(600, 0, 0));
    for (uint32_t i = 0; i < COUNT_OF(speeds); i++) {
        run_ticks(1);
        assert_near(speed(), speeds[i], LAST_DIGIT);
    }
}

TEST(the_template_stops_in_5_ticks)
{
    start(LOPE_PRESET_THIRD_PERSON, 60);
    set_velocity(xyz(500, 0, 0));
    assert_int_equal(run_until_still(), 5);
    assert_near(feet().x, 12.03, LAST_DIGIT);
}

TEST(the_stopping_distance_grows_with_the_rate)
{
    const uint32_t ticks[] = {2, 3, 6, 15, 25};
    const double distances[] = {6.70, 11.53, 15.62, 20.22, 21.56};
    for (uint32_t i = 0; i < COUNT_OF(rates); i++) {
        start(LOPE_PRESET_DEFAULT, rates[i]);
        set_velocity(xyz(600, 0, 0));
        assert_int_equal(run_until_still(), ticks[i]);
        assert_near(feet().x, distances[i], LAST_DIGIT);
    }
}

TEST(a_rate_independent_stop_takes_the_limit_at_every_rate)
{
    for (uint32_t i = 0; i < COUNT_OF(rates); i++) {
        start(LOPE_PRESET_DEFAULT, rates[i]);
        stage.settings.rate_independent = true;
        apply_settings();
        set_velocity(xyz(600, 0, 0));
        run_until_still();
        assert_near(feet().x, 23.57, 0.03);
    }
}

TEST(a_jump_is_as_high_at_every_rate)
{
    for (uint32_t i = 0; i < COUNT_OF(rates); i++) {
        start(LOPE_PRESET_DEFAULT, rates[i]);
        assert_near(jump_height(), 90, LAST_DIGIT);
        start(LOPE_PRESET_THIRD_PERSON, rates[i]);
        assert_near(jump_height(), 250, LAST_DIGIT);
    }
}

TEST(a_held_jump_gains_height_with_the_rate)
{
    const double heights[] = {169.10, 170.73, 172.37, 176.79, 177.07};
    for (uint32_t i = 0; i < COUNT_OF(rates); i++) {
        start(LOPE_PRESET_DEFAULT, rates[i]);
        stage.settings.jump_max_hold_time = 0.21;
        apply_settings();
        assert_near(jump_height(), heights[i], LAST_DIGIT);
    }
}

static void check_flight(lope_preset preset, double rate, double apex_seconds, double air_seconds)
{
    start(preset, rate);
    tap_jump();
    const uint32_t rising = run_until(LOPE_EVENT_APEX);
    const uint32_t flying = rising + run_until(LOPE_EVENT_LANDED);
    assert_between(rising / rate, apex_seconds - 0.0001, apex_seconds + 1 / rate);
    assert_between(flying / rate, air_seconds - 0.001, air_seconds + 1 / rate);
}

TEST(the_apex_and_the_landing_come_on_time)
{
    for (uint32_t i = 0; i < COUNT_OF(rates); i++) {
        check_flight(LOPE_PRESET_DEFAULT, rates[i], 0.4286, 0.862);
        check_flight(LOPE_PRESET_THIRD_PERSON, rates[i], 0.7143, 1.432);
    }
}

TEST(a_jump_lands_in_tick_52_or_86)
{
    start(LOPE_PRESET_DEFAULT, 60);
    tap_jump();
    assert_int_equal(run_until(LOPE_EVENT_LANDED), 52);
    start(LOPE_PRESET_THIRD_PERSON, 60);
    tap_jump();
    assert_int_equal(run_until(LOPE_EVENT_LANDED), 86);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGED(full_speed_takes_18_ticks_or_15_with_the_template),
        STAGED(the_first_second_covers_517_or_443),
        STAGED(half_a_stick_gives_half_the_speed_in_the_same_time),
        STAGED(braking_from_600_passes_through_the_worked_speeds),
        STAGED(the_template_stops_in_5_ticks),
        STAGED(the_stopping_distance_grows_with_the_rate),
        STAGED(a_rate_independent_stop_takes_the_limit_at_every_rate),
        STAGED(a_jump_is_as_high_at_every_rate),
        STAGED(a_held_jump_gains_height_with_the_rate),
        STAGED(the_apex_and_the_landing_come_on_time),
        STAGED(a_jump_lands_in_tick_52_or_86),
    };
    return RUN_TESTS(tests);
}
