/* A character that leans on a wall sleeps, and nobody can tell. */
#include "support/stage.h"

enum {
    WALL = 7
};

static lope_collision scenes_own;
static uint32_t water_questions;

/* A walking tick asks about water once. */
static bool count_ticks(void *user, uint64_t tick, lope_vec3 point, lope_vec3 up, lope_water *water)
{
    water_questions++;
    return scenes_own.water(user, tick, point, up, water);
}

static void lean_on_a_wall(uint32_t flags)
{
    lope_world_def def = stage_world_def();
    lope_collision counting = scenes_own = *def.collision;
    counting.water = count_ticks;
    def.collision = &counting;
    stage_replace_world(&def);

    const lope_body_def wall = body_def(WALL, flags);
    add_body(&wall, xyz(100, -500, 0), xyz(200, 500, 300));
    spawn_on_floor();
    hold(FORWARD);
    run_seconds(2);
    forget_events();
    water_questions = 0;
}

TEST(leaning_on_a_wall_runs_no_tick_but_reports_every_hit)
{
    lean_on_a_wall(0);
    run_ticks(10);
    assert_int_equal(water_questions, 0);
    assert_int_equal(seen(LOPE_EVENT_HIT), 10);
    assert_int_equal(last_event(LOPE_EVENT_HIT).surface.body, WALL);
}

TEST(input_that_is_added_in_every_tick_is_used_up_during_the_rest)
{
    lean_on_a_wall(0);
    hold(NOTHING);
    for (int tick = 0; tick < 10; tick++) {
        assert_ok(lope_pawn_add_input(stage.pawn, FORWARD, 1, false));
        run_ticks(1);
        assert_vector_near(lope_pawn_pending_input(stage.pawn), NOTHING, 0);
    }
    assert_int_equal(water_questions, 0);
    run_ticks(5);
    assert_int_equal(seen(LOPE_EVENT_HIT), 10);
}

TEST(other_input_ends_the_rest)
{
    lean_on_a_wall(0);
    hold(xyz(0.8, 0.6, 0));
    run_ticks(1);
    assert_true(feet().y > 0);
}

TEST(input_that_the_host_consumed_itself_still_ends_the_rest)
{
    lean_on_a_wall(0);
    hold(RIGHT);
    lope_command command;
    assert_ok(lope_pawn_consume(stage.pawn, &command, sizeof command));
    run_ticks(1);
    assert_true(feet().y > 0);
}

TEST(a_tick_of_another_length_hits_with_another_speed)
{
    lean_on_a_wall(0);
    run_ticks(1);
    const double usual = last_event(LOPE_EVENT_HIT).speed;
    stage.tick_seconds /= 2;
    run_ticks(1);
    assert_near(last_event(LOPE_EVENT_HIT).speed, usual / 2, 1e-3);
}

TEST(a_leaning_character_walks_on_when_the_wall_goes)
{
    lean_on_a_wall(0);
    const double before = feet().x;
    assert_ok(lope_scene_remove_body(stage.scene, WALL));
    run_ticks(1);
    assert_true(feet().x > before);
    assert_int_equal(seen(LOPE_EVENT_HIT), 0);
}

TEST(nobody_rests_against_a_body_that_can_move)
{
    lean_on_a_wall(LOPE_SURFACE_MOVING);
    run_ticks(10);
    assert_int_equal(water_questions, 10);
}

TEST(a_hit_that_the_host_raised_is_reported_once)
{
    lean_on_a_wall(0);
    assert_ok(lope_character_raise(stage.hero, &(lope_event){.type = LOPE_EVENT_HIT, .surface.body = 99}));
    run_ticks(10);
    assert_int_equal(seen(LOPE_EVENT_HIT), 11);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGED(leaning_on_a_wall_runs_no_tick_but_reports_every_hit),
        STAGED(input_that_is_added_in_every_tick_is_used_up_during_the_rest),
        STAGED(other_input_ends_the_rest),
        STAGED(input_that_the_host_consumed_itself_still_ends_the_rest),
        STAGED(a_tick_of_another_length_hits_with_another_speed),
        STAGED(a_leaning_character_walks_on_when_the_wall_goes),
        STAGED(nobody_rests_against_a_body_that_can_move),
        STAGED(a_hit_that_the_host_raised_is_reported_once),
    };
    return RUN_TESTS(tests);
}
