/* Impulses, forces, launches, teleports, gravity's direction and the plane constraint. */
#include "support/stage.h"

#define EXACT 1e-6

static void launch(lope_vec3 velocity, uint32_t flags)
{
    assert_ok(lope_character_launch(stage.hero, velocity, flags));
}

static void spawn_weightless(void)
{
    stage.settings.gravity_scale = 0;
    spawn(NOTHING);
}

TEST(impulses_and_forces_add_up_and_act_once)
{
    spawn_weightless();
    assert_ok(lope_character_add_impulse(stage.hero, xyz(1000, 0, 0), false));
    assert_ok(lope_character_add_impulse(stage.hero, xyz(5, 0, 7), true));
    assert_ok(lope_character_add_force(stage.hero, xyz(0, 6000, 0)));
    assert_ok(lope_character_add_force(stage.hero, xyz(0, 12000, 0)));
    assert_near(speed(), 0, 0);
    run_ticks(3);
    assert_vector_near(velocity(), xyz(15, 3, 7), EXACT);
}

TEST(an_upward_impulse_lifts_off_only_if_it_beats_gravity)
{
    spawn_on_floor();
    assert_ok(lope_character_add_impulse(stage.hero, xyz(0, 0, 15), true));
    run_ticks(1);
    assert_int_equal(seen(LOPE_EVENT_MODE_CHANGED), 0);
    assert_ok(lope_character_add_impulse(stage.hero, xyz(0, 0, 18), true));
    run_ticks(1);
    assert_mode(falling);
}

TEST(a_launch_replaces_or_adds_to_each_part_of_the_velocity)
{
    const lope_vec3 wanted[] = {{10, 20, 30}, {110, 20, 30}, {10, 20, 230}, {110, 20, 230}};
    for (uint32_t flags = 0; flags < COUNT_OF(wanted); flags++) {
        spawn_weightless();
        set_velocity(xyz(100, 0, 200));
        launch(xyz(999, 999, 999), 0);
        launch(xyz(10, 20, 30), flags);
        run_ticks(2);
        assert_vector_near(velocity(), wanted[flags], EXACT);
    }
}

TEST(a_launch_leaves_the_ground)
{
    spawn_on_floor();
    run_seconds(1);
    launch(xyz(0, 0, 980), 0);
    run_seconds(1);
    assert_near(feet().z, HOVER + 490, 1e-3);
}

TEST(a_launch_leaves_a_floating_pawn_floating)
{
    use_preset(LOPE_PRESET_FLOATING);
    stage.settings.float_deceleration = 0;
    spawn_in(LOPE_MODE_FLOATING, NOTHING);
    assert_ok(lope_character_launch(stage.hero, xyz(300, 0, 400), 0));
    run_seconds(1);
    assert_mode(floating);
    assert_vector_near(feet(), xyz(300, 0, 400), 1e-6);
}

TEST(no_launch_passes_through_a_sheet)
{
    add_quad(NULL, xyz(300, -900, -9000), xyz(300, 900, -9000), xyz(300, 900, 900), xyz(300, -900, 900));
    for (int power = 3; power <= 9; power++) {
        spawn(NOTHING);
        launch(xyz(pow(10, power), 0, 0), 0);
        run_seconds(0.5);
        assert_between(feet().x, 265, 266);
    }
}

TEST(a_teleport_passes_walls_keeps_the_velocity_and_is_flagged)
{
    add_box(xyz(100, -500, -500), xyz(200, 500, 500));
    spawn_weightless();
    set_velocity(xyz(60, 0, 0));
    assert_ok(lope_character_teleport(stage.hero, xyz(1000, 0, 0)));
    assert_vector_near(feet(), xyz(1000, 0, 0), 0);
    run_ticks(2);
    assert_vector_near(feet(), xyz(1002, 0, 0), EXACT);
    assert_int_equal(seen(LOPE_EVENT_TELEPORTED), 1);
}

TEST(with_gravity_sideways_a_wall_is_the_floor)
{
    stage.settings.gravity_direction = xyz(5, 0, 0);
    add_box(xyz(300, -5000, -5000), xyz(400, 5000, 5000));
    spawn(NOTHING);
    run_until(LOPE_EVENT_LANDED);
    assert_vector_near(feet(), xyz(300 - HOVER, 0, 0), HOVER_BAND);
    assert_vector_near(lope_character_space(stage.hero)->up, xyz(-1, 0, 0), EXACT);
    const lope_capsule capsule = lope_character_capsule(stage.hero);
    assert_vector_near(minus(capsule.b, capsule.a), xyz(-108, 0, 0), EXACT);
    hold(UP);
    run_seconds(1);
    assert_near(feet().z, 517.04, 0.01);
    tap_jump();
    run_until(LOPE_EVENT_APEX);
    assert_near(feet().x, 300 - HOVER - 90, 0.5);
}

TEST(with_gravity_upward_a_ceiling_is_the_floor)
{
    stage.settings.gravity_direction = UP;
    add_box(xyz(-900, -900, 300), xyz(900, 900, 400));
    spawn(NOTHING);
    run_until(LOPE_EVENT_LANDED);
    assert_vector_near(feet(), xyz(0, 0, 300 - HOVER), HOVER_BAND);
}

TEST(a_walk_straight_ahead_goes_round_a_small_planet)
{
    const double radius = 500;
    assert_ok(lope_scene_add_sphere(stage.scene, NULL, NOTHING, radius));
    spawn(xyz(0, 0, radius + HOVER));
    double lowest = radius;
    for (int tick = 0; tick < 324; tick++) {
        stage.settings.gravity_direction = times(feet(), -1);
        apply_settings();
        hold(lope_space_direction(lope_character_space(stage.hero), yaw(), 0));
        run_ticks(1);
        assert_mode(walking);
        assert_near(size_of(feet()), radius + HOVER, 0.5);
        lowest = fmin(lowest, feet().z);
    }
    assert_near(lowest, -radius, 3);
    assert_vector_near(feet(), xyz(0, 0, radius), 100);
}

TEST(a_plane_constraint_holds_against_input_launches_and_slanted_walls)
{
    stage.settings.constrain_to_plane = true;
    stage.settings.plane_normal = xyz(0, 2, 0);
    add_quad(NULL, xyz(200, -200, 0), xyz(600, 200, 0), xyz(600, 200, 900), xyz(200, -200, 900));
    spawn_on_floor();
    hold(xyz(1, 1, 0));
    launch(xyz(300, 500, 300), 0);
    for (int tick = 0; tick < 120; tick++) {
        run_ticks(1);
        assert_near(feet().y, 0, EXACT);
        assert_near(velocity().y, 0, EXACT);
    }
    assert_near(feet().x, 400 - 34 * sqrt(2), 1.5);
}

TEST(a_flip_of_gravity_turns_the_capsule_about_its_centre)
{
    add_box(xyz(-900, -900, 500), xyz(900, 900, 600));
    spawn_on_floor();
    stage.settings.gravity_direction = UP;
    apply_settings();
    assert_mode(falling);
    assert_vector_near(feet(), xyz(0, 0, HOVER + 176), 1e-3);
    run_until(LOPE_EVENT_LANDED);
    assert_vector_near(feet(), xyz(0, 0, 500 - HOVER), HOVER_BAND);
}

TEST(a_fall_ends_at_the_edge_of_the_coordinates)
{
    spawn(xyz(0, 0, 100 - LOPE_MAX_COORDINATE));
    run_seconds(1);
    assert_near(feet().z, -LOPE_MAX_COORDINATE, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGED(impulses_and_forces_add_up_and_act_once),
        STAGED(an_upward_impulse_lifts_off_only_if_it_beats_gravity),
        STAGED(a_launch_replaces_or_adds_to_each_part_of_the_velocity),
        STAGED(a_launch_leaves_the_ground),
        STAGED(a_launch_leaves_a_floating_pawn_floating),
        STAGED(no_launch_passes_through_a_sheet),
        STAGED(a_teleport_passes_walls_keeps_the_velocity_and_is_flagged),
        STAGED(with_gravity_sideways_a_wall_is_the_floor),
        STAGED(with_gravity_upward_a_ceiling_is_the_floor),
        STAGED(a_walk_straight_ahead_goes_round_a_small_planet),
        STAGED(a_plane_constraint_holds_against_input_launches_and_slanted_walls),
        STAGED(a_flip_of_gravity_turns_the_capsule_about_its_centre),
        STAGED(a_fall_ends_at_the_edge_of_the_coordinates),
    };
    return RUN_TESTS(tests);
}
