/* Crouching, and other changes of the capsule's size. */
#include "support/stage.h"

static double height(void)
{
    const lope_capsule capsule = lope_character_capsule(stage.hero);
    return apart(capsule.a, capsule.b) + 2 * capsule.radius;
}

static void crouch(bool wish)
{
    set_crouch(wish);
    run_ticks(1);
}

TEST(on_the_ground_the_feet_stay)
{
    spawn_on_floor();
    assert_near(height(), 176, 1e-9);
    crouch(true);
    assert_true(lope_character_is_crouched(stage.hero));
    assert_near(height(), 80, 1e-9);
    assert_stands_at(0);
    crouch(false);
    assert_near(height(), 176, 1e-9);
    assert_stands_at(0);
    assert_true(seen(LOPE_EVENT_CROUCHED) == 1 && seen(LOPE_EVENT_STOOD) == 1);
}

TEST(in_the_air_the_centre_stays)
{
    stage.settings.gravity_scale = 0;
    spawn(NOTHING);
    crouch(true);
    assert_near(feet().z, 48, 1e-9);
    crouch(false);
    assert_near(feet().z, 0, 1e-9);
}

TEST(standing_in_the_air_shifts_up_from_a_floor_that_is_near)
{
    stage.settings.gravity_scale = 0;
    add_floor();
    spawn(xyz(0, 0, 500));
    crouch(true);
    assert_ok(lope_character_teleport(stage.hero, xyz(0, 0, 20)));
    crouch(false);
    assert_false(lope_character_is_crouched(stage.hero));
    assert_between(feet().z, 0, 20);
}

TEST(standing_waits_for_headroom)
{
    add_box(xyz(100, -500, 100), xyz(500, 500, 200));
    spawn_on_floor();
    crouch(true);
    hold(FORWARD);
    run_seconds(1);
    assert_near(speed(), 300, 1e-6);
    set_crouch(false);
    run_until(LOPE_EVENT_STOOD);
    assert_between(feet().x, 534, 540);
}

TEST(the_crouched_speed_counts_on_the_ground_alone)
{
    stage.settings.air_control = 1;
    spawn(NOTHING);
    crouch(true);
    hold(FORWARD);
    run_seconds(1);
    assert_near(velocity().x, 600, 1e-6);
}

TEST(a_crouching_character_stays_on_ledges)
{
    add_ledge(100);
    spawn(xyz(0, 0, HOVER));
    crouch(true);
    hold(FORWARD);
    run_seconds(2);
    assert_mode(walking);
    assert_between(feet().x, 90, 134);
}

TEST(the_crouched_capsule_is_at_least_a_sphere)
{
    stage.settings.crouched_half_height = 10;
    spawn_on_floor();
    crouch(true);
    assert_near(height(), 68, 1e-9);
}

TEST(the_wish_waits_while_flying)
{
    spawn_in(LOPE_MODE_FLYING, NOTHING);
    crouch(true);
    assert_false(lope_character_is_crouched(stage.hero));
    assert_ok(lope_character_set_mode(stage.hero, LOPE_MODE_FALLING, 0));
    run_ticks(1);
    assert_true(lope_character_is_crouched(stage.hero));
}

TEST(a_capsule_that_grows_is_pushed_free)
{
    add_step(40, 500);
    spawn_on_floor();
    run_ticks(5);
    stage.settings.radius = 60;
    stage.settings.half_height = 100;
    apply_settings();
    assert_near(height(), 200, 1e-9);
    run_ticks(1);
    assert_between(feet().x, -21, -20);
    assert_stands_at(0);
    assert_near(speed(), 0, 0);
}

TEST(a_crouching_character_stays_crouched_when_its_size_changes)
{
    spawn_on_floor();
    crouch(true);
    stage.settings.half_height = 100;
    apply_settings();
    assert_near(height(), 80, 1e-9);
    stage.settings.radius = 50;
    apply_settings();
    assert_near(height(), 100, 1e-9);
    assert_true(lope_character_is_crouched(stage.hero));
    crouch(false);
    assert_near(height(), 200, 1e-9);
    assert_stands_at(0);
}

TEST(a_character_that_has_long_been_crouched_at_rest_stands_when_released)
{
    spawn_on_floor();
    set_crouch(true);
    run_seconds(5);
    set_crouch(false);
    run_ticks(1);
    assert_false(lope_character_is_crouched(stage.hero));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGED(on_the_ground_the_feet_stay),
        STAGED(in_the_air_the_centre_stays),
        STAGED(standing_in_the_air_shifts_up_from_a_floor_that_is_near),
        STAGED(standing_waits_for_headroom),
        STAGED(the_crouched_speed_counts_on_the_ground_alone),
        STAGED(a_crouching_character_stays_on_ledges),
        STAGED(the_crouched_capsule_is_at_least_a_sphere),
        STAGED(the_wish_waits_while_flying),
        STAGED(a_capsule_that_grows_is_pushed_free),
        STAGED(a_crouching_character_stays_crouched_when_its_size_changes),
        STAGED(a_character_that_has_long_been_crouched_at_rest_stands_when_released),
    };
    return RUN_TESTS(tests);
}
