/* Characters in each other's way. */
#include "support/stage.h"

#define TOUCHING 68.0

static void open_crowd(void)
{
    lope_world_def def = stage_world_def();
    def.characters_collide = true;
    stage_replace_world(&def);
    spawn_on_floor();
}

static lope_character *send(lope_vec3 from, lope_vec3 input)
{
    lope_character *other = spawn_other(from);
    assert_ok(lope_pawn_hold_input(lope_character_pawn(other), input));
    return other;
}

static double least_distance(void)
{
    double least = INFINITY;
    for (uint32_t i = 0; i < lope_world_character_count(stage.world); i++) {
        const lope_vec3 position = lope_character_position(lope_world_character_at(stage.world, i));
        for (uint32_t j = 0; j < i; j++) {
            least = fmin(least,
                         apart(position, lope_character_position(lope_world_character_at(stage.world, j))));
        }
    }
    return least;
}

TEST(by_default_characters_pass_through_each_other)
{
    spawn_on_floor();
    send(xyz(200, 0, HOVER), NOTHING);
    hold(FORWARD);
    run_seconds(1);
    assert_near(feet().x, 517.04, 0.01);
}

TEST(a_standing_character_blocks_and_is_not_moved)
{
    open_crowd();
    const lope_character *other = send(xyz(200, 0, HOVER), NOTHING);
    hold(FORWARD);
    run_seconds(1);
    assert_between(feet().x, 200 - TOUCHING - 1, 200 - TOUCHING);
    assert_vector_near(lope_character_position(other), xyz(200, 0, HOVER), 0.01);
    const lope_surface surface = last_event(LOPE_EVENT_HIT).surface;
    assert_true(surface.flags & LOPE_SURFACE_CHARACTER);
    assert_int_equal(surface.body, lope_character_id(other));
}

TEST(two_that_run_at_each_other_neither_overlap_nor_pass)
{
    for (int top_speed = 600; top_speed <= 6000; top_speed += 1800) {
        stage_reset();
        stage.settings.max_walk_speed = top_speed;
        stage.settings.max_acceleration = 100 * top_speed;
        stage.tick_seconds = 0.05;
        open_crowd();
        const lope_character *other = send(xyz(1000, 0, HOVER), xyz(-1, 0, 0));
        hold(FORWARD);
        for (int tick = 0; tick < 30; tick++) {
            run_ticks(1);
            assert_between(lope_character_position(other).x - feet().x, TOUCHING - 0.5, 1000);
        }
        assert_near(feet().x, 500 - TOUCHING / 2, 2);
    }
}

/* Neither closes the gap of 25 alone, so they meet only at the tick's end. */
static void meet_a_manual_hero(double own_speed, double other_speed)
{
    stage_reset();
    stage.settings.ground_friction = stage.settings.braking_deceleration_walking = 0;
    open_crowd();
    lope_character *other = send(xyz(TOUCHING + 25, 0, HOVER), NOTHING);
    set_velocity(xyz(own_speed, 0, 0));
    assert_ok(lope_character_set_velocity(other, xyz(-other_speed, 0, 0)));
    assert_ok(lope_character_set_manual(stage.hero, true));
    assert_ok(lope_world_begin(stage.world, 0.05));
    assert_ok(lope_character_step(stage.hero, 1, 0.05, &(lope_command){.size = sizeof(lope_command)}));
    assert_ok(lope_world_range(stage.world, 0, 2));
    assert_ok(lope_world_end(stage.world));
    assert_near(feet().x, own_speed * 0.05, 1e-6);
    assert_between(lope_character_position(other).x - feet().x, TOUCHING, TOUCHING + 1);
}

TEST(in_a_meeting_with_a_manual_character_the_other_gives_all_the_way)
{
    meet_a_manual_hero(400, 200);
    meet_a_manual_hero(200, 400);
}

TEST(a_character_that_collides_with_nothing_passes_through_others_and_they_through_it)
{
    open_crowd();
    stage.settings.collision_mask = 0;
    stage.def.mode = LOPE_MODE_FLYING;
    const lope_character *ghost = send(xyz(300, 0, HOVER), xyz(-1, 0, 0));
    hold(FORWARD);
    run_seconds(1);
    assert_near(feet().x, 517.04, 0.01);
    assert_between(lope_character_position(ghost).x, -300, -100);
    assert_int_equal(seen(LOPE_EVENT_HIT), 0);
}

TEST(a_glancing_meeting_slides_past)
{
    open_crowd();
    send(xyz(200, 30, HOVER), NOTHING);
    hold(FORWARD);
    run_seconds(1.5);
    assert_between(feet().x, 500, 820);
    assert_between(feet().y, -200, 30 - TOUCHING);
}

TEST(a_ring_that_presses_to_its_middle_keeps_apart)
{
    open_crowd();
    for (int i = 0; i < 24; i++) {
        const lope_vec3 out = turned(turn_about(UP, 15.0 * i), FORWARD);
        send(plus(times(out, 400), xyz(0, 0, HOVER)), times(out, -1));
    }
    for (int tick = 0; tick < 120; tick++) {
        run_ticks(1);
        assert_between(least_distance(), TOUCHING - 2, INFINITY);
    }
}

TEST(a_queue_presses_nobody_through_a_wall)
{
    add_quad(NULL, xyz(50, -900, 0), xyz(50, 900, 0), xyz(50, 900, 500), xyz(50, -900, 500));
    open_crowd();
    for (int i = 1; i <= 8; i++) {
        send(xyz(-80.0 * i, 0, HOVER), FORWARD);
    }
    hold(FORWARD);
    run_seconds(2);
    assert_between(feet().x, 14, 16);
    assert_between(least_distance(), TOUCHING - 1, TOUCHING + 1);
}

TEST(two_in_one_place_come_apart)
{
    open_crowd();
    send(xyz(500, 0, HOVER), NOTHING);
    assert_ok(lope_character_teleport(stage.hero, xyz(500, 0, HOVER)));
    run_seconds(1);
    assert_between(least_distance(), TOUCHING - 0.5, 2 * TOUCHING + 2);
    assert_stands_at(0);
}

TEST(a_destroyed_character_blocks_no_more)
{
    open_crowd();
    lope_character *other = send(xyz(100, 0, HOVER), NOTHING);
    hold(FORWARD);
    run_seconds(1);
    lope_character_destroy(other);
    run_seconds(1);
    assert_between(feet().x, 500, 600);
}

TEST(a_character_on_a_head_falls_when_that_one_leaves)
{
    open_crowd();
    const lope_character *rider = send(xyz(0, 0, 250), NOTHING);
    run_seconds(1);
    assert_between(lope_character_position(rider).z, 176, 182);
    assert_ok(lope_character_teleport(stage.hero, xyz(900, 0, HOVER)));
    run_seconds(1);
    assert_near(lope_character_position(rider).z, HOVER, HOVER_BAND);
}

TEST(a_free_place_keeps_clear_of_characters)
{
    open_crowd();
    lope_vec3 place;
    assert_ok(lope_world_find_free_place(stage.world, NULL, xyz(10, 0, HOVER), 200, &place));
    assert_between(apart(place, feet()), TOUCHING, TOUCHING + 20);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGED(by_default_characters_pass_through_each_other),
        STAGED(a_standing_character_blocks_and_is_not_moved),
        STAGED(two_that_run_at_each_other_neither_overlap_nor_pass),
        STAGED(in_a_meeting_with_a_manual_character_the_other_gives_all_the_way),
        STAGED(a_character_that_collides_with_nothing_passes_through_others_and_they_through_it),
        STAGED(a_glancing_meeting_slides_past),
        STAGED(a_ring_that_presses_to_its_middle_keeps_apart),
        STAGED(a_queue_presses_nobody_through_a_wall),
        STAGED(two_in_one_place_come_apart),
        STAGED(a_destroyed_character_blocks_no_more),
        STAGED(a_character_on_a_head_falls_when_that_one_leaves),
        STAGED(a_free_place_keeps_clear_of_characters),
    };
    return RUN_TESTS(tests);
}
