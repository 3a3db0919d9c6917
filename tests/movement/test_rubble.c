/* What holds on any geometry. */
#include "rubble.h"

#define TOP_SPEED 600.0

TEST(a_wanderer_is_never_inside_the_rubble_or_outside_the_room)
{
    uint32_t hits = 0;
    for (uint32_t number = 0; number < seed_count(21); number++) {
        yard y = make_yard(number);
        enter(&y);
        for (uint32_t i = 0; i < ticks_in(&y, 5); i++) {
            wander(&y);
            check_clear(&y);
        }
        hits += seen(LOPE_EVENT_HIT);
    }
    assert_true(hits > 500);
}

TEST(every_mode_keeps_clear_under_any_gravity)
{
    const lope_mode modes[] = {LOPE_MODE_FALLING, LOPE_MODE_FLYING, LOPE_MODE_FLOATING};
    for (uint32_t number = 0; number < seed_count(14); number++) {
        yard y = make_yard(number);
        y.pose.rotation = random_rotation(&y.seed);
        enter(&y);
        run_seconds(1);
        for (uint32_t i = 0; i < ticks_in(&y, 3); i++) {
            if (i % ticks_in(&y, 0.5) == 0) {
                assert_ok(lope_character_set_mode(stage.hero, modes[(int)random_between(&y.seed, 0, 3)], 0));
            }
            wander(&y);
            check_clear(&y);
        }
    }
}

TEST(no_pusher_and_no_crowd_presses_a_character_into_the_rubble)
{
    for (uint32_t number = 0; number < seed_count(14); number++) {
        yard y = make_yard(number);
        y.unit = 1;
        y.pose.position = NOTHING;
        y.characters_collide = true;
        enter(&y);
        for (int i = 0; i < 4; i++) {
            const lope_vec3 out = turned(turn_about(UP, 90 * i), xyz(3 * y.radius, 0, 0));
            assert_ok(
                lope_pawn_hold_input(lope_character_pawn(spawn_other(plus(feet(), out))), times(out, -1)));
        }
        add_mover(1, xyz(-2000, -40, 0), xyz(2000, 40, 200))->spin = 100;
        stage_mover *piston = add_mover(2, xyz(-200, -200, -600), xyz(200, 200, -100));
        piston->velocity = xyz(0, 0, 150);
        for (uint32_t i = 0; i < ticks_in(&y, 3); i++) {
            wander(&y);
            check_clear(&y);
        }
    }
}

static bool sweep_scene(void *user, const lope_query *query, const lope_capsule *capsule, lope_vec3 move,
                        lope_hit *hit)
{
    return lope_collision_sweep(lope_scene_collision(user), query, capsule, move, hit);
}

static uint32_t overlap_scene(void *user, const lope_query *query, const lope_capsule *capsule,
                              lope_hit *hits, uint32_t capacity)
{
    return lope_collision_overlap(lope_scene_collision(user), query, capsule, hits, capacity);
}

static bool ray_scene(void *user, const lope_query *query, lope_vec3 from, lope_vec3 move, lope_hit *hit)
{
    return lope_collision_ray(lope_scene_collision(user), query, from, move, hit);
}

static void answer_queries(lope_collision *collision)
{
    *collision = (lope_collision){sizeof *collision,    collision->units_per_metre, stage.scene,
                                  .sweep = sweep_scene, .overlap = overlap_scene,   .ray = ray_scene};
}

TEST(a_wanderer_keeps_clear_at_the_query_depth_too)
{
    for (uint32_t number = 0; number < seed_count(7); number++) {
        yard y = make_yard(number);
        y.change_host = answer_queries;
        enter(&y);
        for (uint32_t i = 0; i < ticks_in(&y, 4); i++) {
            wander(&y);
            check_clear(&y);
        }
    }
}

TEST(no_launch_ends_inside_the_rubble_or_outside_the_room)
{
    for (uint32_t number = 0; number < seed_count(42); number++) {
        yard y = make_yard(number);
        enter(&y);
        for (uint32_t i = 0; i < 60; i++) {
            const lope_vec3 way = random_direction(&y.seed);
            const double speed = pow(10, random_between(&y.seed, 3, 6)) / y.unit;
            assert_ok(lope_character_launch(stage.hero, times(way, speed), 0));
            tick(&y);
            check_clear(&y);
        }
    }
}

TEST(a_walker_is_never_faster_than_its_input_allows)
{
    for (uint32_t number = 0; number < seed_count(42); number++) {
        yard y = make_yard(number);
        enter(&y);
        double allowed_speed = INFINITY;
        for (uint32_t i = 0; i < ticks_in(&y, 6); i++) {
            const lope_vec3 before = feet();
            const uint32_t changes = seen(LOPE_EVENT_MODE_CHANGED);
            wander(&y);
            const bool walked = lope_character_mode(stage.hero) == LOPE_MODE_WALKING &&
                                changes == seen(LOPE_EVENT_MODE_CHANGED);
            const double way = hypot(feet().x - before.x, feet().y - before.y) * y.unit;
            /* A fall down a slope may end faster than a run. The allowance is for regaining the skin. */
            if (walked && way > allowed_speed * stage.tick_seconds + 0.5) {
                fail_msg("yard %u, tick %u: %g a second", number, i + 1, way / stage.tick_seconds);
            }
            allowed_speed = 1.01 * fmax(TOP_SPEED, hypot(velocity().x, velocity().y) * y.unit);
        }
    }
}

TEST(without_input_a_character_comes_to_rest_on_something)
{
    for (uint32_t number = 0; number < seed_count(63); number++) {
        yard y = make_yard(number);
        enter(&y);
        for (uint32_t i = 0; i < ticks_in(&y, 2.5); i++) {
            wander(&y);
        }
        hold(NOTHING);
        run_seconds(4);
        const lope_vec3 rest = feet();
        const lope_capsule capsule = capsule_in_room(&y);
        const double gap = list_gap(&(shape_list){y.shapes, SHAPES}, &capsule);
        for (uint32_t i = 0; i < 20; i++) {
            tick(&y);
            if (lope_character_mode(stage.hero) != LOPE_MODE_WALKING || apart(feet(), rest) > 0 ||
                gap > HOVER + HOVER_BAND) {
                fail_msg("yard %u: %s, %g from where it was, %g from the rubble", number,
                         lope_mode_name(lope_character_mode(stage.hero)), apart(feet(), rest) * y.unit, gap);
            }
        }
    }
}

TEST(a_character_that_presses_into_rubble_does_not_shake)
{
    for (uint32_t number = 0; number < seed_count(28); number++) {
        yard y = make_yard(number);
        y.is_uneven = false;
        enter(&y);
        hold(turned(turn_about(UP, random_between(&y.seed, 0, 360)), FORWARD));
        run_seconds(4);
        const lope_vec3 start = feet();
        double way = 0;
        for (uint32_t i = 0; i < ticks_in(&y, 1); i++) {
            const lope_vec3 before = feet();
            tick(&y);
            way += apart(feet(), before) * y.unit;
        }
        const double progress = apart(feet(), start) * y.unit;
        if (way > 10 * progress + 5) {
            fail_msg("yard %u: it went %g to get %g further", number, way, progress);
        }
    }
}

static lope_vec3 end_of_a_wander(yard y, double seconds)
{
    enter(&y);
    for (uint32_t i = 0; i < ticks_in(&y, seconds); i++) {
        wander(&y);
    }
    return in_room(&y, feet());
}

/* Rounding differs, and a path that just meets or misses an edge can part for good, so this counts. */
TEST(the_path_is_the_same_when_the_level_is_turned_moved_and_scaled)
{
    const uint32_t yards = seed_count(42);
    uint32_t same = 0;
    for (uint32_t number = 0; number < yards; number++) {
        const yard y = make_yard(number);
        yard other = y;
        other.unit = 100 / y.unit;
        other.pose = (lope_pose){{-1.4e8, 777.7, 12345}, turn_about(UP, 37.0 * number)};
        same += apart(end_of_a_wander(y, 2.5), end_of_a_wander(other, 2.5)) < 1;
    }
    assert_in_range(same, yards * 9 / 10, yards);
}

static void promise_nothing(lope_collision *collision)
{
    collision->stamp = NULL;
}

static uint64_t hash_of_a_dawdle(yard y)
{
    enter(&y);
    for (int spell = 0; spell < 3; spell++) {
        for (uint32_t i = 0; i < ticks_in(&y, 0.7); i++) {
            wander(&y);
        }
        run_seconds(2);
        hold(NOTHING);
        run_seconds(1);
    }
    return lope_character_hash(stage.hero) + seen(LOPE_EVENT_HIT);
}

TEST(keeping_geometry_and_sleeping_change_no_bit)
{
    for (uint32_t number = 0; number < seed_count(14); number++) {
        yard y = make_yard(number);
        const uint64_t usual = hash_of_a_dawdle(y);
        y.change_host = promise_nothing;
        assert_int_equal(hash_of_a_dawdle(y), usual);
    }
}

TEST(every_choice_of_instructions_gives_the_same_bits)
{
    for (uint32_t number = 0; number < seed_count(14); number++) {
        yard y = make_yard(number);
        end_of_a_wander(y, 4);
        const uint64_t best = lope_character_hash(stage.hero);
        for (y.simd = LOPE_SIMD_NARROW; y.simd <= LOPE_SIMD_NONE; y.simd++) {
            end_of_a_wander(y, 4);
            assert_int_equal(lope_character_hash(stage.hero), best);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGED(a_wanderer_is_never_inside_the_rubble_or_outside_the_room),
        STAGED(every_mode_keeps_clear_under_any_gravity),
        STAGED(no_pusher_and_no_crowd_presses_a_character_into_the_rubble),
        STAGED(a_wanderer_keeps_clear_at_the_query_depth_too),
        STAGED(no_launch_ends_inside_the_rubble_or_outside_the_room),
        STAGED(a_walker_is_never_faster_than_its_input_allows),
        STAGED(without_input_a_character_comes_to_rest_on_something),
        STAGED(a_character_that_presses_into_rubble_does_not_shake),
        STAGED(the_path_is_the_same_when_the_level_is_turned_moved_and_scaled),
        STAGED(keeping_geometry_and_sleeping_change_no_bit),
        STAGED(every_choice_of_instructions_gives_the_same_bits),
    };
    return RUN_TESTS(tests);
}
