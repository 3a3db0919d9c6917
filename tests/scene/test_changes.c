#include "scene_fixture.h"

#define TICK_SECONDS 0.1

static const lope_box near_origin = {{-75, -75, 0}, {75, 75, 250}};

static void add_cube(scene_fixture *f, uint64_t id, uint32_t flags)
{
    const lope_body_def body = body_with(id, flags);
    const lope_box cube = cube_at(xyz(0, 0, 0), 50);
    assert_ok(lope_scene_add_box(f->scene, &body, &cube));
}

static void move_to(scene_fixture *f, uint64_t id, uint64_t tick, double x, double z)
{
    const lope_pose pose = pose_at(x, 0, z, 0);
    assert_ok(lope_scene_move_body(f->scene, id, tick, TICK_SECONDS, &pose));
}

static double height_in_tick(scene_fixture *f, uint64_t tick, double x)
{
    f->query.tick = tick;
    return height_at(f, x, 0);
}

static lope_body_state state_in_tick(const scene_fixture *f, uint64_t tick)
{
    lope_body_state body = {0};
    assert_true(f->collision->body(f->collision->user, tick, 1, &body));
    return body;
}

static uint64_t stamp_in_tick(const scene_fixture *f, uint64_t tick)
{
    return f->collision->stamp(f->collision->user, tick, &near_origin);
}

TEST(a_query_sees_a_body_where_it_was_up_to_128_ticks_ago)
{
    scene_fixture *f = *state;
    add_cube(f, 1, LOPE_SURFACE_MOVING);
    for (int tick = 1; tick <= 500; tick++) {
        move_to(f, 1, (uint64_t)tick, 200.0 * tick, tick);
    }
    for (int tick = 500 - 128; tick <= 500; tick++) {
        assert_near(height_in_tick(f, (uint64_t)tick, 200.0 * tick), 50 + tick, 0.01);
        assert_true(height_in_tick(f, (uint64_t)tick, 200.0 * (tick - 1)) == NO_GROUND);
    }
    assert_refused(&f->watcher, lope_scene_enable_body(f->scene, 1, 300, false), LOPE_ERROR_STATE, "history");
    assert_refused(&f->watcher, lope_scene_rewind(f->scene, 300), LOPE_ERROR_STATE, "history");
    move_to(f, 1, 500 - 128, 0, 0);
}

TEST(a_move_gives_velocities_for_its_tick_alone)
{
    scene_fixture *f = *state;
    lope_body_def body = body_with(1, LOPE_SURFACE_DYNAMIC);
    body.mass = 12;
    body.pose = pose_at(5, 0, 0, 170);
    assert_ok(lope_scene_add_sphere(f->scene, &body, xyz(0, 0, 0), 10));
    const lope_pose pose = pose_at(15, 20, 0, -160);
    assert_ok(lope_scene_move_body(f->scene, 1, 4, TICK_SECONDS, &pose));
    assert_vector_near(state_in_tick(f, 4).velocity, xyz(100, 200, 0), 1e-9);
    assert_vector_near(state_in_tick(f, 4).angular_velocity, xyz(0, 0, acos(-1) / 6 / TICK_SECONDS), 1e-9);
    assert_near(state_in_tick(f, 4).mass, 12, 0);
    assert_vector_near(state_in_tick(f, 3).pose.position, xyz(5, 0, 0), 0);
    assert_vector_near(state_in_tick(f, 5).pose.position, pose.position, 0);
    assert_vector_near(state_in_tick(f, 5).velocity, xyz(0, 0, 0), 0);
    assert_vector_near(state_in_tick(f, 5).angular_velocity, xyz(0, 0, 0), 0);
    assert_ok(lope_scene_move_body(f->scene, 1, 6, 0, &body.pose));
    assert_vector_near(state_in_tick(f, 6).velocity, xyz(0, 0, 0), 0);
}

TEST(a_still_body_can_be_teleported_but_not_moved)
{
    scene_fixture *f = *state;
    add_cube(f, 1, 0);
    const lope_pose pose = pose_at(5000, 0, 0, 0);
    assert_refused(&f->watcher, lope_scene_move_body(f->scene, 1, 3, 1, &pose), LOPE_ERROR_STATE, "MOVING");
    assert_ok(lope_scene_teleport_body(f->scene, 1, 3, &pose));
    assert_true(state_in_tick(f, 3).teleported && !state_in_tick(f, 4).teleported);
    assert_vector_near(state_in_tick(f, 3).velocity, xyz(0, 0, 0), 0);
    assert_near(height_in_tick(f, 2, 0), 50, 0.01);
    assert_true(height_in_tick(f, 3, 0) == NO_GROUND);
    assert_near(height_in_tick(f, 3, 5000), 50, 0.01);
}

TEST(a_body_is_absent_in_the_ticks_in_which_it_is_disabled)
{
    scene_fixture *f = *state;
    add_cube(f, 1, LOPE_SURFACE_MOVING);
    assert_ok(lope_scene_enable_body(f->scene, 1, 3, false));
    move_to(f, 1, 3, 0, 10);
    move_to(f, 1, 6, 0, 20);
    assert_ok(lope_scene_enable_body(f->scene, 1, 6, true));
    assert_near(height_in_tick(f, 2, 0), 50, 0.01);
    assert_true(height_in_tick(f, 3, 0) == NO_GROUND && height_in_tick(f, 5, 0) == NO_GROUND);
    assert_near(height_in_tick(f, 6, 0), 70, 0.01);
    assert_near(state_in_tick(f, 6).velocity.z, 100, 1e-9);
    lope_body_state body;
    assert_false(f->collision->body(f->collision->user, 4, 1, &body));
    assert_true(lope_scene_body_state(f->scene, 1, 4, &body));
    assert_near(body.pose.position.z, 10, 0);
    assert_false(lope_scene_body_state(f->scene, 2, 4, &body));
}

TEST(a_body_can_start_disabled)
{
    scene_fixture *f = *state;
    lope_body_def body = body_with(1, 0);
    body.enabled = false;
    assert_ok(lope_scene_add_sphere(f->scene, &body, xyz(0, 0, 0), 10));
    assert_ok(lope_scene_enable_body(f->scene, 1, 2, true));
    assert_true(height_in_tick(f, 1, 0) == NO_GROUND);
    assert_near(height_in_tick(f, 2, 0), 10, 0.01);
}

TEST(a_rollback_keeps_the_future_only_while_it_repeats_the_past)
{
    scene_fixture *f = *state;
    add_cube(f, 1, LOPE_SURFACE_MOVING);
    for (int tick = 1; tick <= 10; tick++) {
        move_to(f, 1, (uint64_t)tick, 0, tick);
    }
    move_to(f, 1, 5, 0, 5);
    assert_near(height_in_tick(f, 10, 0), 60, 0.01);
    move_to(f, 1, 5, 0, -6);
    assert_near(height_in_tick(f, 10, 0), 44, 0.01);
    assert_near(state_in_tick(f, 5).velocity.z, -100, 1e-9);
    assert_ok(lope_scene_rewind(f->scene, 2));
    assert_near(height_in_tick(f, 10, 0), 52, 0.01);
}

TEST(moving_bodies_are_found_wherever_they_go_without_allocating)
{
    scene_fixture *f = *state;
    enum {
        COUNT = 200
    };
    for (uint64_t id = 1; id <= COUNT; id++) {
        add_cube(f, id, LOPE_SURFACE_MOVING);
    }
    const size_t allocations = f->watcher.allocations;
    for (uint64_t tick = 1; tick <= 300; tick++) {
        for (uint64_t id = 1; id <= COUNT; id++) {
            move_to(f, id, tick, 200.0 * (double)((id * 37 + tick * tick) % 20011), 0);
        }
        const uint64_t id = tick % COUNT + 1;
        assert_near(height_in_tick(f, tick, 200.0 * (double)((id * 37 + tick * tick) % 20011)), 50, 0.01);
        assert_int_equal(f->hit.surface.body, id);
    }
    assert_int_equal(f->watcher.allocations, allocations);
}

TEST(a_stamp_changes_only_near_what_changes)
{
    scene_fixture *f = *state;
    add_cube(f, 2, 0);
    add_cube(f, 1, LOPE_SURFACE_MOVING);
    const double path[] = {900, 600, 100, 90, 90, 90, 600};
    for (uint64_t i = 0; i < 7; i++) {
        move_to(f, 1, i + 1, path[i], 0);
    }
    const uint64_t alone = stamp_in_tick(f, 2);
    assert_int_not_equal(alone, 0);
    assert_int_not_equal(stamp_in_tick(f, 1), alone);
    for (uint64_t tick = 3; tick <= 5; tick++) {
        assert_int_not_equal(stamp_in_tick(f, tick), alone);
        assert_int_not_equal(stamp_in_tick(f, tick), stamp_in_tick(f, tick - 1));
    }
    assert_int_equal(stamp_in_tick(f, 6), stamp_in_tick(f, 5));
    assert_int_not_equal(stamp_in_tick(f, 7), alone);
    assert_int_equal(stamp_in_tick(f, 8), alone);
    const uint64_t before_rollback = stamp_in_tick(f, 3);
    move_to(f, 1, 3, 101, 0);
    assert_int_not_equal(stamp_in_tick(f, 3), before_rollback);
}

TEST(a_stamp_changes_when_a_body_comes_goes_or_is_disabled)
{
    scene_fixture *f = *state;
    uint64_t stamps[4] = {stamp_in_tick(f, 1)};
    add_cube(f, 1, 0);
    add_cube(f, 2, 0);
    stamps[1] = stamp_in_tick(f, 1);
    assert_ok(lope_scene_remove_body(f->scene, 2));
    stamps[2] = stamp_in_tick(f, 1);
    assert_ok(lope_scene_enable_body(f->scene, 1, 1, false));
    stamps[3] = stamp_in_tick(f, 1);
    assert_true(stamps[0] != stamps[1] && stamps[1] != stamps[2] && stamps[2] != stamps[3] &&
                stamps[1] != stamps[3]);
    assert_int_not_equal(stamp_in_tick(f, 0), stamps[3]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(a_query_sees_a_body_where_it_was_up_to_128_ticks_ago),
        SCENE_TEST(a_move_gives_velocities_for_its_tick_alone),
        SCENE_TEST(a_still_body_can_be_teleported_but_not_moved),
        SCENE_TEST(a_body_is_absent_in_the_ticks_in_which_it_is_disabled),
        SCENE_TEST(a_body_can_start_disabled),
        SCENE_TEST(a_rollback_keeps_the_future_only_while_it_repeats_the_past),
        SCENE_TEST(moving_bodies_are_found_wherever_they_go_without_allocating),
        SCENE_TEST(a_stamp_changes_only_near_what_changes),
        SCENE_TEST(a_stamp_changes_when_a_body_comes_goes_or_is_disabled),
    };
    return RUN_TESTS(tests);
}
