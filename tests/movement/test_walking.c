/* Floors, ramps, steps, walls and ledges. */
#include "support/stage.h"

#define RADIUS 34.0
/* How far short of a wall a capsule may stop. */
#define WALL_GAP 1.0

static void walk(lope_vec3 input, double seconds)
{
    hold(input);
    run_seconds(seconds);
}

static void assert_stopped_by_wall_at(double x)
{
    assert_between(feet().x, x - RADIUS - WALL_GAP, x - RADIUS);
}

TEST(a_new_character_finds_its_floor_and_hovers)
{
    lope_body_def body = body_def(5, 0);
    body.material = 3;
    add_floor_of(&body);
    spawn(NOTHING);
    run_ticks(1);
    assert_stands_at(0);
    lope_floor floor;
    assert_true(lope_character_floor(stage.hero, &floor));
    assert_vector_near(floor.normal, UP, 1e-6);
    assert_true(floor.surface.body == 5 && floor.surface.material == 3);
}

TEST(a_new_character_without_a_floor_falls)
{
    add_floor();
    spawn(xyz(0, 0, 300));
    assert_mode(falling);
    assert_false(lope_character_floor(stage.hero, &(lope_floor){0}));
}

TEST(a_character_inside_a_wall_is_freed_without_gaining_speed)
{
    add_step(20, 500);
    spawn_on_floor();
    run_ticks(1);
    assert_stopped_by_wall_at(20);
    assert_ok(lope_character_teleport(stage.hero, xyz(10, 0, -10)));
    run_ticks(2);
    assert_stopped_by_wall_at(20);
    assert_stands_at(0);
    assert_near(speed(), 0, 0);
}

TEST(a_ramp_keeps_the_horizontal_speed_up_and_down)
{
    add_ramp(NULL, 100, 30);
    spawn_on_floor();
    walk(FORWARD, 1);
    assert_near(feet().x, 517.04, 1);
    assert_vector_near(velocity(), xyz(600, 0, 0), 0.01);
    assert_near(feet().z, (feet().x - 100) * tan(acos(-1) / 6) + RADIUS * (1 / lope_cosine(30) - 1) + HOVER,
                0.3);
    walk(times(FORWARD, -1), 2);
    assert_stands_at(0);
    assert_int_equal(seen(LOPE_EVENT_MODE_CHANGED), 0);
}

TEST(without_maintained_velocity_the_speed_counts_along_the_ramp)
{
    stage.settings.maintain_horizontal_velocity = false;
    add_ramp(NULL, 100, 30);
    spawn_on_floor();
    walk(FORWARD, 1);
    const lope_vec3 before = feet();
    set_velocity(xyz(600, 0, 0));
    run_ticks(1);
    assert_near(apart(feet(), before), 10, 0.01);
}

TEST(a_slope_of_44_degrees_is_climbed_and_one_of_46_is_not)
{
    add_ramp(NULL, 100, 44);
    spawn_on_floor();
    walk(FORWARD, 2);
    assert_between(feet().z, 900, 1100);

    stage_reset();
    add_ramp(NULL, 100, 46);
    spawn_on_floor();
    walk(FORWARD, 2);
    assert_between(stage.highest, 0, 5);
    assert_int_equal(lope_character_step_refusal(stage.hero), LOPE_REFUSAL_TOO_STEEP);
}

static bool climbs(double height, double rate, double effort)
{
    stage_reset();
    stage.tick_seconds = 1 / rate;
    add_step(60, height);
    spawn_on_floor();
    walk(times(FORWARD, effort), 0.5 / effort);
    assert_int_equal(seen(LOPE_EVENT_MODE_CHANGED), 0);
    const bool is_up = feet().x > 60;
    assert_stands_at(is_up ? height : 0);
    return is_up;
}

TEST(a_step_of_44_is_climbed_and_one_of_46_is_not_at_any_rate_and_pace)
{
    const double rates[] = {20, 60, 360};
    for (uint32_t i = 0; i < 2 * COUNT_OF(rates); i++) {
        const double effort = i % 2 ? 1 : 0.1;
        assert_true(climbs(5, rates[i / 2], effort));
        assert_true(climbs(44, rates[i / 2], effort));
        assert_int_equal(lope_character_step_refusal(stage.hero), LOPE_REFUSAL_NONE);
        assert_false(climbs(46, rates[i / 2], effort));
        assert_int_equal(lope_character_step_refusal(stage.hero), LOPE_REFUSAL_TOO_HIGH);
    }
}

TEST(stairs_cost_no_speed_and_are_descended_without_falling)
{
    for (int i = 0; i < 10; i++) {
        add_step(100 + 30.0 * i, 18.0 * (i + 1));
    }
    spawn_on_floor();
    walk(FORWARD, 1);
    assert_stands_at(180);
    assert_near(feet().x, 517.04, 10);
    walk(times(FORWARD, -1), 1.5);
    assert_stands_at(0);
    assert_int_equal(seen(LOPE_EVENT_MODE_CHANGED), 0);
}

TEST(stairs_are_climbed_at_several_treads_a_tick)
{
    for (int i = 0; i < 20; i++) {
        add_step(100 + 30.0 * i, 20.0 * (i + 1));
    }
    stage.settings.max_walk_speed = 6000;
    spawn_on_floor();
    set_velocity(xyz(6000, 0, 0));
    walk(FORWARD, 0.25);
    assert_stands_at(400);
    assert_near(feet().x, 1500, 30);
}

TEST(a_kerb_over_the_step_height_but_under_the_radius_is_not_hovered_onto)
{
    add_step(100, 25);
    stage.settings.max_step_height = 20;
    spawn_on_floor();
    walk(FORWARD, 2);
    assert_stands_at(0);
    assert_between(feet().x, 60, 70);
}

TEST(a_step_without_headroom_is_refused)
{
    add_step(100, 30);
    add_box(xyz(-500, -500, 190), xyz(500, 500, 300));
    spawn_on_floor();
    walk(FORWARD, 1);
    assert_between(feet().x, 60, 75);
    assert_between(stage.highest, 0, 190 - 176);
    assert_int_not_equal(lope_character_step_refusal(stage.hero), LOPE_REFUSAL_NONE);
}

TEST(a_wall_stops_the_character_and_is_reported_once_a_tick)
{
    const lope_body_def wall = body_def(9, 0);
    add_body(&wall, xyz(300, -500, 0), xyz(400, 500, 500));
    spawn_on_floor();
    hold(FORWARD);
    run_until(LOPE_EVENT_HIT);
    const lope_event hit = last_event(LOPE_EVENT_HIT);
    assert_int_equal(seen(LOPE_EVENT_HIT), 1);
    assert_int_equal(hit.surface.body, 9);
    assert_near(hit.point.x, 300, 0.01);
    assert_near(hit.speed, 600, 0.01);
    assert_vector_near(hit.vector, xyz(-1, 0, 0), 1e-5);
    run_ticks(2);
    assert_stopped_by_wall_at(300);
    assert_near(speed(), 0, 0.01);
}

TEST(a_wall_of_many_pieces_is_slid_along_as_one)
{
    add_step(50, 500);
    spawn_on_floor();
    walk(xyz(1, 1, 0), 2);
    const lope_vec3 along_one = feet();
    assert_stopped_by_wall_at(50);
    assert_between(along_one.y, 900, 1200);

    stage_reset();
    for (int i = -2; i < 50; i++) {
        add_box(xyz(50, 20.0 * i, 0), xyz(90, 20.0 * (i + 1), 500));
    }
    spawn_on_floor();
    walk(xyz(1, 1, 0), 2);
    assert_vector_near(feet(), along_one, 0.5);
}

TEST(a_sharp_corner_holds_the_character_still)
{
    add_quad(NULL, xyz(400, 0, 0), xyz(0, 150, 0), xyz(0, 150, 400), xyz(400, 0, 400));
    add_quad(NULL, xyz(400, 0, 0), xyz(0, -150, 0), xyz(0, -150, 400), xyz(400, 0, 400));
    spawn_on_floor();
    walk(xyz(1, 0.1, 0), 2);
    const lope_vec3 wedged = feet();
    assert_vector_near(wedged, xyz(400 - RADIUS * hypot(400, 150) / 150, 0, HOVER), 3);
    for (int tick = 0; tick < 30; tick++) {
        run_ticks(1);
        assert_vector_near(feet(), wedged, 0.01);
    }
}

TEST(an_overhang_does_not_press_the_character_into_the_floor)
{
    add_quad(NULL, xyz(0, -500, 300), xyz(900, -500, 0), xyz(900, 500, 0), xyz(0, 500, 300));
    spawn_on_floor();
    walk(FORWARD, 2);
    assert_stands_at(0);
    assert_between(feet().x, 340, 365);
}

TEST(walking_off_a_ledge_falls_at_the_same_speed)
{
    add_ledge(300);
    spawn(xyz(0, 0, HOVER));
    hold(FORWARD);
    run_until(LOPE_EVENT_WALKED_OFF_LEDGE);
    assert_mode(falling);
    assert_between(feet().x, 300, 300 + RADIUS + 10);
    assert_near(velocity().x, 600, 0.01);
    const lope_event change = last_event(LOPE_EVENT_MODE_CHANGED);
    assert_true(change.old_mode == LOPE_MODE_WALKING && change.mode == LOPE_MODE_FALLING);
}

TEST(a_character_that_may_not_leave_ledges_goes_along_them_and_can_still_jump_off)
{
    stage.settings.can_walk_off_ledges = false;
    add_ledge(100);
    spawn(xyz(0, 0, HOVER));
    walk(xyz(1, 1, 0), 2);
    assert_mode(walking);
    assert_between(feet().x, 90, 100 + RADIUS);
    assert_between(feet().y, 300, 1200);
    tap_jump();
    set_velocity(xyz(600, 0, 0));
    run_seconds(2);
    assert_between(feet().z, -INFINITY, -500);
}

static bool stands_past_the_edge(double overhang, double drop)
{
    add_ledge(0);
    add_box(xyz(0, -500, -drop - 50), xyz(500, 500, -drop));
    spawn(xyz(overhang, 0, HOVER));
    run_seconds(1);
    const bool stands = fabs(feet().x - overhang) < 0.01 && feet().z > -RADIUS;
    stage_reset();
    return stands;
}

TEST(the_rim_perches_only_over_ground_that_is_near)
{
    assert_true(stands_past_the_edge(20, 500));
    stage.settings.perch_radius_threshold = 20;
    assert_true(stands_past_the_edge(10, 500));
    stage.settings.perch_radius_threshold = 20;
    assert_false(stands_past_the_edge(20, 500));
    stage.settings.perch_radius_threshold = 20;
    assert_true(stands_past_the_edge(20, 70));
    stage.settings.perch_radius_threshold = 20;
    assert_false(stands_past_the_edge(20, 110));
}

TEST(the_rim_does_not_perch_over_a_steep_slope)
{
    stage.settings.perch_radius_threshold = 20;
    add_ledge(0);
    add_quad(NULL, xyz(0, -500, -30), xyz(200, -500, -330), xyz(200, 500, -330), xyz(0, 500, -30));
    spawn(xyz(20, 0, HOVER));
    run_seconds(1);
    assert_mode(falling);
    assert_between(feet().z, -INFINITY, -100);
}

TEST(a_crack_narrower_than_the_capsule_is_walked_over)
{
    add_ledge(200);
    add_step(230, 0);
    spawn(xyz(0, 0, HOVER));
    walk(FORWARD, 1);
    assert_stands_at(0);
    assert_near(feet().x, 517.04, 2);
}

TEST(a_height_field_is_walked_on)
{
    const float heights[] = {0, 0, 200, 200, 0, 0, 200, 200};
    lope_height_field_def field;
    assert_ok(lope_height_field_def_init(&field, sizeof field));
    field.forward_count = 4;
    field.right_count = 2;
    field.forward_spacing = field.right_spacing = 400;
    field.heights = heights;
    assert_ok(lope_scene_add_height_field(stage.scene, NULL, &field));
    spawn(xyz(100, 200, HOVER));
    walk(FORWARD, 1.7);
    assert_stands_at(200);
    assert_near(feet().y, 200, 0.1);
}

TEST(a_character_that_may_not_leave_ledges_stays_on_a_pillar)
{
    uint64_t seed = 1;
    stage.settings.can_walk_off_ledges = false;
    add_box(xyz(-30, -30, -900), xyz(30, 30, 0));
    spawn(xyz(0, 0, HOVER));
    for (int turn = 0; turn < 40; turn++) {
        walk(times(random_direction(&seed), 2), 0.4);
    }
    assert_int_equal(seen(LOPE_EVENT_MODE_CHANGED), 0);
    const lope_vec3 at_the_edge = feet();
    walk(times(at_the_edge, -1), 0.15);
    assert_between(apart(feet(), at_the_edge), 10, 60);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGED(a_new_character_finds_its_floor_and_hovers),
        STAGED(a_new_character_without_a_floor_falls),
        STAGED(a_character_inside_a_wall_is_freed_without_gaining_speed),
        STAGED(a_ramp_keeps_the_horizontal_speed_up_and_down),
        STAGED(without_maintained_velocity_the_speed_counts_along_the_ramp),
        STAGED(a_slope_of_44_degrees_is_climbed_and_one_of_46_is_not),
        STAGED(a_step_of_44_is_climbed_and_one_of_46_is_not_at_any_rate_and_pace),
        STAGED(stairs_cost_no_speed_and_are_descended_without_falling),
        STAGED(stairs_are_climbed_at_several_treads_a_tick),
        STAGED(a_kerb_over_the_step_height_but_under_the_radius_is_not_hovered_onto),
        STAGED(a_step_without_headroom_is_refused),
        STAGED(a_wall_stops_the_character_and_is_reported_once_a_tick),
        STAGED(a_wall_of_many_pieces_is_slid_along_as_one),
        STAGED(a_sharp_corner_holds_the_character_still),
        STAGED(an_overhang_does_not_press_the_character_into_the_floor),
        STAGED(walking_off_a_ledge_falls_at_the_same_speed),
        STAGED(a_character_that_may_not_leave_ledges_goes_along_them_and_can_still_jump_off),
        STAGED(the_rim_perches_only_over_ground_that_is_near),
        STAGED(the_rim_does_not_perch_over_a_steep_slope),
        STAGED(a_crack_narrower_than_the_capsule_is_walked_over),
        STAGED(a_height_field_is_walked_on),
        STAGED(a_character_that_may_not_leave_ledges_stays_on_a_pillar),
    };
    return RUN_TESTS(tests);
}
