/* The impulses that lope reports for the host's physics to apply. */
#include "support/stage.h"

enum {
    CRATE = 3
};

static stage_mover *add_crate(lope_vec3 min, lope_vec3 max, double speed)
{
    const lope_body_def body = body_def(CRATE, LOPE_SURFACE_DYNAMIC);
    add_body(&body, min, max);
    stage.movers[0] = (stage_mover){.id = CRATE, .axis = UP, .velocity = {speed, 0, 0}};
    return &stage.movers[0];
}

static lope_event first_push(void)
{
    run_until(LOPE_EVENT_PUSHED);
    const lope_event push = last_event(LOPE_EVENT_PUSHED);
    assert_int_equal(push.surface.body, CRATE);
    return push;
}

static lope_event run_into_crate(double crate_speed)
{
    add_crate(xyz(300, -100, 0), xyz(400, 100, 200), crate_speed);
    spawn_on_floor();
    hold(FORWARD);
    return first_push();
}

TEST(a_body_at_rest_gets_the_push_impulse_at_the_contact)
{
    const lope_event push = run_into_crate(0);
    assert_vector_near(push.vector, xyz(500, 0, 0), 0.01);
    assert_near(push.point.x, 300, 0.01);
    assert_between(feet().x, 265, 266);
}

TEST(a_moving_body_gets_the_push_force)
{
    stage.settings.scale_push_to_velocity = false;
    assert_vector_near(run_into_crate(300).vector, xyz(750000.0 / 60, 0, 0), 0.1);
}

TEST(the_push_fades_as_the_body_nears_the_characters_speed)
{
    const double slow = run_into_crate(100).vector.x;
    stage_reset();
    const double fast = run_into_crate(450).vector.x;
    assert_between(slow, 0, 750000.0 / 60);
    assert_between(fast, 1, slow / 2);
}

TEST(standing_presses_down_with_the_characters_weight)
{
    add_crate(xyz(-100, -100, -100), xyz(100, 100, 0), 0);
    spawn(xyz(30, 0, HOVER));
    run_seconds(1);
    assert_int_equal(seen(LOPE_EVENT_PUSHED), 60);
    const lope_event push = first_push();
    assert_vector_near(push.vector, xyz(0, 0, -100 * GRAVITY / 60), 0.01);
    assert_vector_near(push.point, xyz(30, 0, 0), 3);
}

TEST(a_dynamic_body_carries_its_rider)
{
    add_crate(xyz(-100, -100, -100), xyz(100, 100, 0), 200);
    spawn(xyz(0, 0, HOVER));
    run_seconds(1);
    assert_vector_near(feet(), xyz(200, 0, HOVER), 0.01);
}

TEST(a_body_that_runs_into_the_character_is_pushed_back_within_the_limits)
{
    add_crate(xyz(100, -100, 0), xyz(200, 100, 200), -600);
    spawn_on_floor();
    const lope_event push = first_push();
    assert_between(push.vector.x, 250, 250 + 2.5 * 100 / 60 + 0.01);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGED(a_body_at_rest_gets_the_push_impulse_at_the_contact),
        STAGED(a_moving_body_gets_the_push_force),
        STAGED(the_push_fades_as_the_body_nears_the_characters_speed),
        STAGED(standing_presses_down_with_the_characters_weight),
        STAGED(a_dynamic_body_carries_its_rider),
        STAGED(a_body_that_runs_into_the_character_is_pushed_back_within_the_limits),
    };
    return RUN_TESTS(tests);
}
