/* Bodies that are fast, thin or relentless. */
#include "support/stage.h"

enum {
    PUSHER = 1,
    OTHER = 2
};

TEST(a_thin_wall_pushes_at_any_speed)
{
    static const double speeds[] = {1000, 2400, 8000, 50000};
    for (uint32_t i = 0; i < 10 * COUNT_OF(speeds); i++) {
        stage_reset();
        const uint32_t tens = i / 10;
        stage_mover *wall = add_mover(PUSHER, xyz(-1, -500, 1), xyz(0, 500, 300));
        wall->position.x = -100 - 37.0 * (i % 10);
        assert_ok(
            lope_scene_teleport_body(stage.scene, PUSHER, 0, &(lope_pose){wall->position, NO_ROTATION}));
        wall->velocity.x = speeds[tens];
        spawn_on_floor();
        run_seconds(0.75);
        assert_between(feet().x - wall->position.x, 34, 35);
        assert_stands_at(0);
        assert_int_equal(seen(LOPE_EVENT_CRUSHED), 0);
    }
}

TEST(a_thin_wall_wakes_a_sleeper_that_it_would_pass_in_one_tick)
{
    stage_mover *wall = add_mover(PUSHER, xyz(-1001, -500, 1), xyz(-1000, 500, 300));
    spawn_on_floor();
    run_seconds(1);
    wall->velocity.x = 2000 * 60;
    run_ticks(1);
    assert_between(feet().x, 1034, 1035);
}

TEST(a_blade_meets_whom_it_passes)
{
    for (int spin = 300; spin < 4000; spin += spin / 2) {
        stage_reset();
        stage_mover *blade = add_mover(PUSHER, xyz(0, -1, 50), xyz(2000, 1, 60));
        blade->spin = spin;
        add_floor();
        spawn(xyz(0, 300, HOVER));
        while (blade->angle < 100) {
            run_ticks(1);
        }
        const lope_vec3 seen_from_blade =
            to_body(&(lope_pose){NOTHING, turn_about(UP, blade->angle)}, feet());
        assert_between(seen_from_blade.y, 34, 40);
    }
}

TEST(a_thin_floor_that_shoots_up_catches_a_falling_character)
{
    stage_mover *floor = add_mover(PUSHER, xyz(-500, -500, -1001), xyz(500, 500, -1000));
    floor->velocity.z = 20000;
    spawn(NOTHING);
    run_ticks(10);
    assert_stands_at(floor->position.z - 1000);
    assert_int_equal(seen(LOPE_EVENT_LANDED), 1);
    assert_between(last_event(LOPE_EVENT_LANDED).speed, 20000, 20100);
}

TEST(a_fast_base_does_not_take_its_rider_through_a_shut_door)
{
    add_mover(OTHER, xyz(1000, -500, 1), xyz(1001, 500, 300));
    add_mover(PUSHER, xyz(-9000, -500, -10), xyz(500, 500, 0))->velocity.x = 8000;
    spawn(xyz(0, 0, HOVER));
    run_ticks(30);
    assert_between(feet().x, 965, 966);
}

static double longest_move_in(uint32_t ticks)
{
    double longest = 0;
    for (uint32_t tick = 0; tick < ticks; tick++) {
        const lope_vec3 before = feet();
        run_ticks(1);
        longest = fmax(longest, apart(feet(), before));
    }
    return longest;
}

TEST(a_press_leaves_its_victim_where_it_is_and_goes_on_crushing)
{
    stage_mover *press = add_mover(PUSHER, xyz(-150, -150, 200), xyz(150, 150, 320));
    press->velocity.z = -100;
    add_floor();
    spawn(xyz(20, 0, HOVER));
    run_until(LOPE_EVENT_CRUSHED);
    forget_events();
    assert_between(longest_move_in(100), 0, 2);
    assert_int_equal(seen(LOPE_EVENT_CRUSHED), 100);

    press->velocity.z = 200;
    assert_between(longest_move_in(90), 0, 2.5);
    forget_events();
    run_ticks(5);
    assert_int_equal(seen(LOPE_EVENT_CRUSHED), 0);
    assert_vector_near(feet(), xyz(20, 0, HOVER), 0.3);
}

TEST(a_ram_that_turns_does_not_fling_its_victim_aside)
{
    stage_mover *ram = add_mover(PUSHER, xyz(-300, -300, 1), xyz(-100, 300, 300));
    ram->velocity.x = 100;
    ram->spin = 4;
    add_box(xyz(100, -5000, 0), xyz(200, 5000, 300));
    spawn_on_floor();
    assert_between(longest_move_in(200), 0, 10);
    assert_true(seen(LOPE_EVENT_CRUSHED) > 60);
    assert_between(feet().x, 65, 66);
}

TEST(a_fast_wall_crushes_against_a_still_one)
{
    add_mover(PUSHER, xyz(-101, -500, 1), xyz(-100, 500, 300))->velocity.x = 6000;
    add_box(xyz(150, -5000, 0), xyz(151, 5000, 300));
    spawn_on_floor();
    run_ticks(10);
    assert_true(seen(LOPE_EVENT_CRUSHED) > 0);
    assert_between(feet().x, 115, 116);
}

TEST(two_fast_walls_that_close_crush)
{
    add_mover(PUSHER, xyz(-301, -500, 1), xyz(-300, 500, 300))->velocity.x = 7000;
    add_mover(OTHER, xyz(300, -500, 1), xyz(301, 500, 300))->velocity.x = -7000;
    spawn_on_floor();
    run_ticks(3);
    assert_true(seen(LOPE_EVENT_CRUSHED) > 0);
    assert_between(feet().x, -100, 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGED(a_thin_wall_pushes_at_any_speed),
        STAGED(a_thin_wall_wakes_a_sleeper_that_it_would_pass_in_one_tick),
        STAGED(a_blade_meets_whom_it_passes),
        STAGED(a_thin_floor_that_shoots_up_catches_a_falling_character),
        STAGED(a_fast_base_does_not_take_its_rider_through_a_shut_door),
        STAGED(a_press_leaves_its_victim_where_it_is_and_goes_on_crushing),
        STAGED(a_ram_that_turns_does_not_fling_its_victim_aside),
        STAGED(a_fast_wall_crushes_against_a_still_one),
        STAGED(two_fast_walls_that_close_crush),
    };
    return RUN_TESTS(tests);
}
