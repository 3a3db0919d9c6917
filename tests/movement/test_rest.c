/* A character that leans on a wall sleeps, and nobody can tell. */
#include "lope/locomotion.h"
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

TEST(locomotion_sleeps_and_wakes_for_a_wish_or_the_view)
{
    lean_on_a_wall(0);
    hold(NOTHING);
    lope_locomotion *layer;
    assert_ok(lope_locomotion_create(stage.hero, NULL, &layer));
    lope_frame frame;
    assert_ok(lope_frame_init(&frame, sizeof frame));
    frame.seconds = stage.tick_seconds;
    for (int change = 0; change < 2; change++) {
        assert_ok(change ? lope_pawn_set_view(stage.pawn, 120, 10)
                         : lope_locomotion_set_rotation_mode(layer, LOPE_ROTATION_LOOKING_DIRECTION));
        for (int tick = 0; tick < 600; tick++) {
            water_questions = 0;
            run_ticks(1);
            assert_ok(lope_locomotion_update(layer, &frame));
        }
        assert_int_equal(water_questions, 0);
        assert_int_equal(lope_locomotion_outputs(layer)->states.rotation_mode,
                         LOPE_ROTATION_LOOKING_DIRECTION);
    }
    assert_near(yaw(), 120, 1e-6);
    assert_near(lope_locomotion_outputs(layer)->smoothed_aim_angle.pitch, 10, 1e-9);
    frame.zoom_amount = 0.5;
    assert_ok(lope_locomotion_update(layer, &frame));
    assert_near(lope_locomotion_outputs(layer)->zoom_amount, 0.5, 0);
}

static uint32_t gatherings;

static void count_gatherings(void *user, const lope_query *query, const lope_box *box,
                             lope_gatherer *gatherer)
{
    gatherings += query->bodies != LOPE_BODIES_CHANGING;
    scenes_own.gather(user, query, box, gatherer);
}

static uint64_t cross_a_fine_floor(uint32_t large_caches, bool has_stamps, lope_simd simd)
{
    stage_reset();
    lope_world_def def = stage_world_def();
    lope_collision collision = scenes_own = *def.collision;
    collision.gather = count_gatherings;
    collision.stamp = has_stamps ? collision.stamp : NULL;
    def.collision = &collision;
    def.large_caches = large_caches;
    def.simd = simd;
    stage_replace_world(&def);
    static float heights[120 * 120];
    uint64_t seed = 5;
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        heights[i] = (float)random_between(&seed, -0.5, 0.5);
    }
    lope_height_field_def field;
    assert_ok(lope_height_field_def_init(&field, sizeof field));
    field.forward_count = field.right_count = 120;
    field.forward_spacing = field.right_spacing = 8;
    field.heights = heights;
    assert_ok(lope_scene_add_height_field(stage.scene, NULL, &field));
    add_mover(1, xyz(0, 300, 0), xyz(50, 700, 90))->velocity = xyz(100, 0, 0);
    spawn_other(xyz(900, 900, 3));
    spawn(xyz(480, 350, 3));
    gatherings = 0;
    for (int tick = 0; tick < 300; tick++) {
        hold(times(turned(turn_about(UP, 2 * tick), FORWARD), 0.5));
        run_ticks(1);
    }
    assert_true(seen(LOPE_EVENT_HIT) > 0);
    return lope_world_hash(stage.world);
}

TEST(a_lent_cache_saves_gathering_beside_a_moving_body_and_changes_nothing)
{
    const uint64_t hash = cross_a_fine_floor(0, false, LOPE_SIMD_BEST);
    assert_int_equal(cross_a_fine_floor(0, true, LOPE_SIMD_BEST), hash);
    const uint32_t without = gatherings;
    for (int simd = LOPE_SIMD_BEST; simd <= LOPE_SIMD_NONE; simd++) {
        assert_int_equal(cross_a_fine_floor(1, true, (lope_simd)simd), hash);
        assert_true(gatherings < without / 4);
    }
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
        STAGED(locomotion_sleeps_and_wakes_for_a_wish_or_the_view),
        STAGED(a_lent_cache_saves_gathering_beside_a_moving_body_and_changes_nothing),
    };
    return RUN_TESTS(tests);
}
