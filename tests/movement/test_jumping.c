/* When a press jumps, and for how long. */
#include "support/stage.h"

static uint32_t jumps_from_taps(uint32_t taps)
{
    forget_events();
    for (uint32_t i = 0; i < taps; i++) {
        tap_jump();
        run_ticks(3);
    }
    return seen(LOPE_EVENT_JUMPED);
}

static void walk_off_a_ledge(void)
{
    add_ledge(100);
    spawn(xyz(0, 0, HOVER));
    hold(FORWARD);
    run_until(LOPE_EVENT_WALKED_OFF_LEDGE);
}

TEST(a_press_jumps_in_the_tick_that_takes_it)
{
    spawn_on_floor();
    tap_jump();
    run_ticks(1);
    assert_mode(falling);
    assert_int_equal(seen(LOPE_EVENT_JUMPED), 1);
    assert_near(velocity().z, 420 - GRAVITY / 60, 1e-9);
}

TEST(one_press_is_one_jump_however_long_it_is_held)
{
    stage.settings.jump_max_count = 3;
    stage.settings.jump_buffer_time = 0.2;
    spawn_on_floor();
    set_jump(true);
    run_seconds(3);
    assert_int_equal(seen(LOPE_EVENT_JUMPED), 1);
    assert_stands_at(0);
}

TEST(letting_go_ends_a_held_jump)
{
    stage.settings.jump_max_hold_time = 1;
    spawn_on_floor();
    set_jump(true);
    run_ticks(4);
    set_jump(false);
    run_until(LOPE_EVENT_LANDED);
    assert_near(stage.highest - HOVER, 90 + 3 * (420 - GRAVITY / 120) / 60, 0.05);
}

TEST(a_held_jump_may_be_free_of_gravity)
{
    stage.settings.jump_max_hold_time = 0.5;
    stage.settings.gravity_while_jumping = false;
    spawn_on_floor();
    set_jump(true);
    run_ticks(15);
    assert_near(feet().z - HOVER, 105, 1e-3);
}

TEST(jumps_are_counted_until_the_landing)
{
    stage.settings.jump_max_count = 3;
    spawn_on_floor();
    assert_int_equal(jumps_from_taps(5), 3);
    run_until(LOPE_EVENT_LANDED);
    assert_int_equal(jumps_from_taps(5), 3);
}

TEST(a_jump_does_not_slow_a_faster_rise)
{
    stage.settings.jump_max_count = 2;
    spawn(NOTHING);
    set_velocity(xyz(0, 0, 900));
    assert_int_equal(jumps_from_taps(1), 1);
    assert_near(velocity().z, 900 - 3 * GRAVITY / 60, 1e-9);
}

TEST(walking_off_a_ledge_spends_one_jump)
{
    stage.settings.jump_max_count = 2;
    walk_off_a_ledge();
    assert_int_equal(jumps_from_taps(3), 1);
}

TEST(coyote_time_keeps_that_jump_for_a_while)
{
    for (uint32_t wait = 3; wait <= 8; wait += 5) {
        stage_reset();
        stage.settings.coyote_time = 0.1;
        walk_off_a_ledge();
        run_ticks(wait);
        assert_int_equal(jumps_from_taps(2), wait == 3);
    }
}

TEST(coyote_time_gives_no_second_jump_after_a_first)
{
    stage.settings.coyote_time = 0.5;
    spawn_on_floor();
    assert_int_equal(jumps_from_taps(3), 1);
}

TEST(a_press_shortly_before_the_landing_jumps_on_landing)
{
    stage.settings.jump_buffer_time = 0.1;
    add_floor();
    for (uint32_t early = 4; early <= 10; early += 6) {
        spawn(xyz(0, 0, 490));
        run_ticks(60 - early);
        tap_jump();
        run_ticks(early + 3);
        assert_int_equal(seen(LOPE_EVENT_LANDED), 1);
        assert_int_equal(seen(LOPE_EVENT_JUMPED), early == 4);
    }
}

TEST(a_crouching_or_flying_character_does_not_jump)
{
    spawn_on_floor();
    set_crouch(true);
    run_ticks(1);
    assert_int_equal(jumps_from_taps(1), 0);
    spawn_in(LOPE_MODE_FLYING, xyz(0, 0, 100));
    assert_int_equal(jumps_from_taps(1), 0);
}

TEST(a_shaped_jump_has_its_height_and_time)
{
    assert_ok(lope_settings_shape_jump(&stage.settings, lope_world_space(stage.world), 150, 0.3));
    spawn_on_floor();
    tap_jump();
    run_seconds(0.3);
    assert_near(feet().z - HOVER, 150, 1e-3);
    assert_near(velocity().z, 0, 1e-6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGED(a_press_jumps_in_the_tick_that_takes_it),
        STAGED(one_press_is_one_jump_however_long_it_is_held),
        STAGED(letting_go_ends_a_held_jump),
        STAGED(a_held_jump_may_be_free_of_gravity),
        STAGED(jumps_are_counted_until_the_landing),
        STAGED(a_jump_does_not_slow_a_faster_rise),
        STAGED(walking_off_a_ledge_spends_one_jump),
        STAGED(coyote_time_keeps_that_jump_for_a_while),
        STAGED(coyote_time_gives_no_second_jump_after_a_first),
        STAGED(a_press_shortly_before_the_landing_jumps_on_landing),
        STAGED(a_crouching_or_flying_character_does_not_jump),
        STAGED(a_shaped_jump_has_its_height_and_time),
    };
    return RUN_TESTS(tests);
}
