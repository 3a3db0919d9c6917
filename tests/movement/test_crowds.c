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

static bool passes(uint32_t own_mask, uint32_t other_layers, uint32_t other_mask)
{
    stage_reset();
    stage.settings.character_mask = own_mask;
    open_crowd();
    stage.settings.character_layers = other_layers;
    stage.settings.character_mask = other_mask;
    spawn_other(xyz(200, 0, HOVER));
    hold(FORWARD);
    run_seconds(1);
    return feet().x > 400;
}

TEST(two_block_only_if_each_ones_mask_has_a_layer_of_the_other)
{
    assert_false(passes(6, 2, 1));
    assert_true(passes(6, 1, 1));
    assert_true(passes(6, 2, 2));
    lope_settings spectator;
    assert_ok(lope_settings_init(&spectator, sizeof spectator, &stage.space, LOPE_PRESET_SPECTATOR));
    assert_true(passes(UINT32_MAX, spectator.character_layers, spectator.character_mask));
}

TEST(a_free_place_heeds_only_those_who_would_block)
{
    open_crowd();
    lope_vec3 place;
    assert_ok(lope_world_find_free_place(stage.world, &stage.settings, feet(), 500, &place));
    assert_true(apart(place, feet()) >= TOUCHING);
    stage.settings.character_layers = 0;
    assert_ok(lope_world_find_free_place(stage.world, &stage.settings, feet(), 500, &place));
    assert_vector_near(place, feet(), 0);
}

TEST(a_shove_goes_at_the_shovers_share_of_the_masses_at_any_tick_rate)
{
    for (int rate = 20; rate <= 180; rate *= 3) {
        for (int mass = 10; mass <= 1000; mass *= 10) {
            stage_reset();
            stage.tick_seconds = 1.0 / rate;
            let_characters_collide();
            const lope_character *other = spawn_other(xyz(100, 0, HOVER));
            stage.settings.shoves = true;
            stage.settings.mass = mass;
            spawn_on_floor();
            hold(FORWARD);
            run_seconds(1);
            const double before = lope_character_position(other).x;
            run_seconds(1);
            assert_near(lope_character_position(other).x - before, 600.0 * mass / (mass + 100), 10);
            assert_true(least_distance() >= TOUCHING);
        }
    }
}

TEST(nobody_is_shoved_into_a_wall)
{
    stage.settings.shoves = true;
    stage.settings.mass = 1000;
    open_crowd();
    stage.settings.mass = 1;
    add_step(400, 300);
    const lope_character *other = spawn_other(xyz(100, 0, HOVER));
    hold(FORWARD);
    run_seconds(2);
    assert_between(lope_character_position(other).x, 365, 366);
    assert_true(least_distance() >= TOUCHING);
}

TEST(a_head_that_bears_nobody_is_never_landed_on)
{
    for (int offset = 0; offset <= 40; offset += 10) {
        stage_reset();
        stage.settings.bears_others = false;
        let_characters_collide();
        add_floor();
        spawn_other(xyz(offset, 0, HOVER));
        spawn(xyz(0, 0, 400));
        run_until(LOPE_EVENT_LANDED);
        assert_near(feet().z, 0, 3);
    }
}

TEST(a_pile_by_a_wall_spreads_all_round_and_gently)
{
    open_crowd();
    add_step(100, 300);
    lope_vec3 places[150];
    for (uint32_t i = 0; i < COUNT_OF(places); i++) {
        places[i] = lope_character_position(spawn_other(xyz(0, 0, HOVER)));
    }
    lope_box reach = {0};
    for (int tick = 0; tick < 900; tick++) {
        run_ticks(1);
        for (uint32_t i = 0; i < COUNT_OF(places); i++) {
            const lope_vec3 now = lope_character_position(lope_world_character_at(stage.world, i + 1));
            assert_true(apart(now, places[i]) < 3 && now.x < 66 && now.z < 3);
            places[i] = now;
            reach = (lope_box){{fmin(reach.min.x, now.x), fmin(reach.min.y, now.y), 0},
                               {0, fmax(reach.max.y, now.y), 0}};
        }
    }
    assert_true(least_distance() > TOUCHING - 1);
    assert_between(-reach.min.x, 400, 1100);
    assert_between(-reach.min.y, 400, 1100);
    assert_between(reach.max.y, 400, 1100);
}

TEST(characters_of_every_size_block_each_other)
{
    for (int radius = 5; radius < 9000; radius *= 4) {
        stage_reset();
        open_crowd();
        for (int i = 0; i < 20; i++) {
            spawn_other(xyz(-20000, 100 * i, HOVER));
        }
        stage.settings.radius = radius;
        stage.settings.half_height = fmax(radius, 88);
        const lope_character *other = spawn_other(xyz(radius + 100, 0, HOVER));
        hold(FORWARD);
        run_until(LOPE_EVENT_HIT);
        assert_int_equal(last_event(LOPE_EVENT_HIT).surface.body, lope_character_id(other));
    }
}

TEST(queries_see_characters_where_they_stand_now)
{
    spawn_on_floor();
    stage.settings.character_layers = 2;
    lope_character *other = spawn_other(xyz(300, 0, HOVER));
    const lope_character_filter not_the_hero = {UINT32_MAX, lope_character_id(stage.hero)};
    const lope_vec3 chest = xyz(0, 0, 100);
    lope_hit hits[3];
    assert_true(lope_world_ray_characters(stage.world, not_the_hero, chest, xyz(1000, 0, 0), hits));
    assert_near(hits->point.x, 266, 0.05);
    assert_true(hits->surface.body == lope_character_id(other) &&
                hits->surface.flags == LOPE_SURFACE_CHARACTER);
    assert_false(lope_world_ray_characters(stage.world, (lope_character_filter){1, not_the_hero.ignored},
                                           chest, xyz(1000, 0, 0), hits));

    assert_ok(lope_character_teleport(other, xyz(500, 50, HOVER)));
    assert_false(lope_world_ray_characters(stage.world, not_the_hero, chest, xyz(1000, 0, 0), hits));
    assert_true(lope_world_sweep_characters(stage.world, not_the_hero, &(lope_capsule){chest, chest, 96},
                                            xyz(1000, 0, 0), hits));
    assert_near(hits->fraction, 0.38, 1e-4);

    const lope_capsule swing = {chest, xyz(500, 0, 100), 20};
    assert_int_equal(
        lope_world_overlap_characters(stage.world, (lope_character_filter){3, 0}, &swing, hits, 3), 2);
    hold(RIGHT);
    run_seconds(1);
    assert_int_equal(
        lope_world_overlap_characters(stage.world, (lope_character_filter){3, 0}, &swing, hits, 3), 1);
    lope_character_destroy(other);
    assert_int_equal(
        lope_world_overlap_characters(stage.world, (lope_character_filter){3, 0}, &swing, hits, 3), 0);
}

TEST(a_lunge_stops_short_of_its_target)
{
    spawn_on_floor();
    lope_source_def lunge;
    assert_ok(lope_source_def_init(&lunge, sizeof lunge));
    lunge.type = LOPE_SOURCE_MOVE_TO_DYNAMIC;
    lunge.target = lope_character_id(spawn_other(xyz(500, 0, HOVER)));
    lunge.distance = 120;
    lunge.duration = 0.5;
    assert_ok(lope_character_add_source(stage.hero, &lunge, NULL));
    run_ticks(30);
    assert_near(feet().x, 380, 0.1);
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
        STAGED(two_block_only_if_each_ones_mask_has_a_layer_of_the_other),
        STAGED(a_free_place_heeds_only_those_who_would_block),
        STAGED(a_shove_goes_at_the_shovers_share_of_the_masses_at_any_tick_rate),
        STAGED(nobody_is_shoved_into_a_wall),
        STAGED(a_head_that_bears_nobody_is_never_landed_on),
        STAGED(a_pile_by_a_wall_spreads_all_round_and_gently),
        STAGED(characters_of_every_size_block_each_other),
        STAGED(queries_see_characters_where_they_stand_now),
        STAGED(a_lunge_stops_short_of_its_target),
    };
    return RUN_TESTS(tests);
}
