/* What flags, layers and materials do, and triggers. */
#include "support/stage.h"

enum {
    MATERIAL = 7,
    TRIGGER = 30
};
#define TRIGGER_LAYER (1U << 24)

static lope_body_def made_of(const lope_material *material)
{
    assert_ok(lope_world_set_material(stage.world, MATERIAL, material));
    lope_body_def body = body_def(0, 0);
    body.material = MATERIAL;
    return body;
}

static void spawn_on(const lope_material *material)
{
    const lope_body_def body = made_of(material);
    add_floor_of(&body);
    spawn(xyz(0, 0, HOVER));
}

static void add_trigger(uint64_t id, double from_x, double to_x)
{
    lope_body_def body = body_def(id, 0);
    body.layers = TRIGGER_LAYER;
    add_body(&body, xyz(from_x, -500, -500), xyz(to_x, 500, 500));
    stage.settings.trigger_mask = TRIGGER_LAYER;
}

TEST(a_body_that_forbids_stepping_blocks_but_can_be_stood_on)
{
    const lope_body_def body = body_def(0, LOPE_SURFACE_NO_STEP);
    add_body(&body, xyz(100, -500, 0), xyz(5000, 500, 30));
    spawn_on_floor();
    hold(FORWARD);
    run_seconds(1);
    assert_stands_at(0);
    assert_between(feet().x, 60, 70);
    assert_int_equal(lope_character_step_refusal(stage.hero), LOPE_REFUSAL_FORBIDDEN);
    tap_jump();
    run_ticks(15);
    set_velocity(xyz(300, 0, 0));
    run_seconds(1);
    assert_stands_at(30);
}

TEST(a_one_sided_platform_is_jumped_through_and_landed_on)
{
    stage.settings.jump_velocity = 800;
    const lope_body_def body = body_def(0, LOPE_SURFACE_ONE_SIDED);
    add_quad(&body, xyz(-200, -200, 250), xyz(200, -200, 250), xyz(200, 200, 250), xyz(-200, 200, 250));
    spawn_on_floor();
    tap_jump();
    run_until(LOPE_EVENT_LANDED);
    assert_stands_at(250);
    assert_near(stage.highest, HOVER + 800 * 800 / (2 * GRAVITY), 0.1);
}

TEST(a_jump_that_does_not_clear_a_one_sided_platform_falls_back)
{
    const lope_body_def body = body_def(0, LOPE_SURFACE_ONE_SIDED);
    add_quad(&body, xyz(-200, -200, 160), xyz(200, -200, 160), xyz(200, 200, 160), xyz(-200, 200, 160));
    spawn_on_floor();
    tap_jump();
    assert_int_equal(run_until(LOPE_EVENT_LANDED), 52);
    assert_stands_at(0);
}

TEST(a_one_sided_wall_is_a_one_way_door)
{
    const lope_body_def body = body_def(0, LOPE_SURFACE_ONE_SIDED);
    add_quad(&body, xyz(200, -500, 0), xyz(200, 500, 0), xyz(200, 500, 500), xyz(200, -500, 500));
    spawn_on_floor();
    hold(FORWARD);
    run_seconds(1);
    assert_near(feet().x, 517.04, 0.5);
    hold(times(FORWARD, -1));
    run_seconds(2);
    assert_between(feet().x, 234, 235);
}

TEST(the_collision_mask_chooses_what_blocks)
{
    lope_body_def wall = body_def(0, 0);
    wall.layers = 2;
    add_body(&wall, xyz(100, -500, 0), xyz(150, 500, 500));
    spawn_on_floor();
    hold(FORWARD);
    run_seconds(1);
    assert_between(feet().x, 65, 66);
    stage.settings.collision_mask = 1;
    apply_settings();
    assert_int_equal(lope_character_query(stage.hero).mask, 1);
    run_seconds(1);
    assert_between(feet().x, 500, 600);
}

static double height_reached(double slope, double walkable_angle)
{
    stage_reset();
    lope_material material = plain_material();
    material.walkable_angle = walkable_angle;
    const lope_body_def body = made_of(&material);
    add_ramp(&body, 100, slope);
    spawn_on_floor();
    hold(FORWARD);
    run_seconds(1);
    return stage.highest;
}

TEST(a_material_replaces_the_walkable_angle_either_way)
{
    assert_between(height_reached(60, 65), 600, 800);
    assert_between(height_reached(60, -1), 0, 5);
    assert_between(height_reached(30, 20), 0, 5);
}

TEST(ice_scales_friction_braking_and_acceleration)
{
    lope_material ice = plain_material();
    ice.friction_scale = 0.1;
    ice.acceleration_scale = 0.25;
    spawn_on(&ice);
    hold(FORWARD);
    run_ticks(30);
    assert_near(speed(), 256, 1e-6);
    hold(NOTHING);
    run_ticks(1);
    assert_near(speed(), 256 - 0.1 * (16 * 256 + 2048) / 60, 1e-6);
}

TEST(mud_scales_the_top_speed)
{
    lope_material mud = plain_material();
    mud.speed_scale = 0.5;
    spawn_on(&mud);
    hold(FORWARD);
    run_seconds(1);
    assert_near(speed(), 300, 1e-6);
}

TEST(a_conveyor_carries_like_a_base_and_walls_still_block)
{
    lope_material belt = plain_material();
    belt.surface_velocity = xyz(100, 0, 0);
    add_step(400, 500);
    spawn_on(&belt);
    run_seconds(1);
    assert_vector_near(feet(), xyz(100, 0, HOVER), 0.01);
    tap_jump();
    run_seconds(1);
    assert_near(feet().x, 200, 0.5);
    run_seconds(3);
    assert_between(feet().x, 365, 366);
}

TEST(a_conveyor_turns_with_its_body)
{
    lope_material belt = plain_material();
    belt.surface_velocity = xyz(100, 0, 0);
    lope_body_def body = made_of(&belt);
    body.id = 1;
    body.flags = LOPE_SURFACE_MOVING;
    body.pose.rotation = turn_about(UP, 90);
    add_floor_of(&body);
    spawn(xyz(0, 0, HOVER));
    run_seconds(1);
    assert_vector_near(feet(), xyz(0, 100, HOVER), 0.01);
}

TEST(a_resting_character_notices_a_new_material)
{
    lope_material belt = plain_material();
    spawn_on(&belt);
    run_seconds(1);
    belt.surface_velocity = xyz(100, 0, 0);
    made_of(&belt);
    run_seconds(1);
    assert_near(feet().x, 100, 2);
}

TEST(a_trigger_is_entered_and_left_once_and_blocks_nothing)
{
    add_trigger(TRIGGER, 200, 600);
    spawn_on_floor();
    hold(FORWARD);
    run_until(LOPE_EVENT_ENTERED);
    assert_between(feet().x, 166, 176);
    run_until(LOPE_EVENT_LEFT);
    assert_between(feet().x, 634, 644);
    run_seconds(1);
    assert_true(seen(LOPE_EVENT_ENTERED) == 1 && seen(LOPE_EVENT_LEFT) == 1);
    assert_int_equal(last_event(LOPE_EVENT_ENTERED).surface.body, TRIGGER);
    assert_int_equal(last_event(LOPE_EVENT_LEFT).surface.body, TRIGGER);
}

TEST(clearing_the_trigger_mask_leaves_the_triggers_that_were_entered)
{
    add_trigger(TRIGGER, -200, 200);
    spawn_on_floor();
    run_until(LOPE_EVENT_ENTERED);
    stage.settings.trigger_mask = 0;
    apply_settings();
    run_ticks(5);
    assert_int_equal(seen(LOPE_EVENT_LEFT), 1);
    assert_int_equal(last_event(LOPE_EVENT_LEFT).surface.body, TRIGGER);
}

TEST(triggers_that_are_crossed_within_one_tick_are_all_reported)
{
    add_trigger(TRIGGER, 200, 201);
    add_trigger(TRIGGER + 1, 500, 501);
    spawn(NOTHING);
    set_velocity(xyz(60000, 0, 0));
    run_ticks(1);
    assert_true(seen(LOPE_EVENT_ENTERED) == 2 && seen(LOPE_EVENT_LEFT) == 2);
}

TEST(more_triggers_at_once_than_a_character_tracks_are_reported)
{
    for (uint64_t id = 1; id <= 20; id++) {
        add_trigger(id, -100, 100);
    }
    spawn_on_floor();
    run_ticks(1);
    assert_int_equal(seen(LOPE_EVENT_ENTERED) + last_event(LOPE_EVENT_OVERFLOW).code, 20);
}

TEST(a_teleport_skips_the_triggers_on_its_way)
{
    add_trigger(TRIGGER, 200, 300);
    spawn_on_floor();
    run_ticks(1);
    assert_ok(lope_character_teleport(stage.hero, xyz(900, 0, HOVER)));
    run_ticks(1);
    assert_int_equal(seen(LOPE_EVENT_ENTERED), 0);
}

TEST(a_trigger_that_comes_and_goes_around_a_resting_character_is_reported)
{
    stage.settings.trigger_mask = TRIGGER_LAYER;
    spawn_on_floor();
    run_seconds(1);
    add_trigger(TRIGGER, -200, 200);
    assert_int_equal(run_until(LOPE_EVENT_ENTERED), 1);
    run_seconds(1);
    assert_ok(lope_scene_remove_body(stage.scene, TRIGGER));
    assert_int_equal(run_until(LOPE_EVENT_LEFT), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGED(a_body_that_forbids_stepping_blocks_but_can_be_stood_on),
        STAGED(a_one_sided_platform_is_jumped_through_and_landed_on),
        STAGED(a_jump_that_does_not_clear_a_one_sided_platform_falls_back),
        STAGED(a_one_sided_wall_is_a_one_way_door),
        STAGED(the_collision_mask_chooses_what_blocks),
        STAGED(a_material_replaces_the_walkable_angle_either_way),
        STAGED(ice_scales_friction_braking_and_acceleration),
        STAGED(mud_scales_the_top_speed),
        STAGED(a_conveyor_carries_like_a_base_and_walls_still_block),
        STAGED(a_conveyor_turns_with_its_body),
        STAGED(a_resting_character_notices_a_new_material),
        STAGED(a_trigger_is_entered_and_left_once_and_blocks_nothing),
        STAGED(clearing_the_trigger_mask_leaves_the_triggers_that_were_entered),
        STAGED(triggers_that_are_crossed_within_one_tick_are_all_reported),
        STAGED(more_triggers_at_once_than_a_character_tracks_are_reported),
        STAGED(a_teleport_skips_the_triggers_on_its_way),
        STAGED(a_trigger_that_comes_and_goes_around_a_resting_character_is_reported),
    };
    return RUN_TESTS(tests);
}
