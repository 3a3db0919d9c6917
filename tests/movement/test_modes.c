/* The modes besides walking and falling. */
#include "support/stage.h"

#define EXACT 1e-6

static void set_mode(lope_mode mode)
{
    assert_ok(lope_character_set_mode(stage.hero, mode, 0));
}

static void add_pool(void)
{
    add_water(xyz(-5000, -5000, -5000), xyz(5000, 5000, 0));
}

/* A strip of navigation data from x = -500 to 1000, at this height. */
static void add_navigation(double z)
{
    const double vertices[] = {-500, -500, z, 1000, -500, z, 1000, 500, z, -500, 500, z};
    const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    const lope_mesh_def mesh = {sizeof mesh, 4, 2, .double_vertices = vertices, .indices = indices};
    assert_ok(lope_scene_add_navigation(stage.scene, NULL, &mesh));
}

TEST(no_mode_means_no_motion_and_drops_what_was_pending)
{
    spawn(NOTHING);
    set_velocity(xyz(100, 0, 0));
    assert_ok(lope_character_add_impulse(stage.hero, xyz(0, 500, 0), true));
    set_mode(LOPE_MODE_NONE);
    hold(FORWARD);
    run_ticks(5);
    assert_mode(none);
    assert_vector_near(feet(), NOTHING, 0);
    hold(NOTHING);
    set_mode(LOPE_MODE_FLYING);
    run_ticks(1);
    assert_vector_near(velocity(), NOTHING, 0);
}

TEST(entering_walking_drops_vertical_speed_and_finds_the_floor)
{
    add_floor();
    spawn_in(LOPE_MODE_FLYING, xyz(0, 0, 20));
    set_velocity(xyz(0, 0, 300));
    set_mode(LOPE_MODE_WALKING);
    run_ticks(1);
    assert_stands_at(0);
    assert_near(speed(), 0, 0);
    const lope_event change = last_event(LOPE_EVENT_MODE_CHANGED);
    assert_true(change.old_mode == LOPE_MODE_FLYING && change.mode == LOPE_MODE_WALKING);
}

TEST(flying_has_no_gravity_and_half_the_fluid_friction)
{
    spawn_in(LOPE_MODE_FLYING, NOTHING);
    set_velocity(xyz(0, 0, 300));
    hold(UP);
    run_ticks(1);
    assert_vector_near(velocity(), xyz(0, 0, 300 * (1 - 0.15 / 60) + 2048.0 / 60), EXACT);
    run_seconds(1);
    assert_vector_near(velocity(), xyz(0, 0, 600), EXACT);
}

TEST(flying_steps_over_what_is_low_and_slides_along_the_rest)
{
    add_step(100, 30);
    add_step(400, 900);
    spawn_in(LOPE_MODE_FLYING, xyz(0, 0, 5));
    hold(xyz(1, 0.2, 0));
    run_seconds(2);
    assert_mode(flying);
    assert_between(feet().x, 365, 366);
    assert_near(velocity().x, 0, 0.01);
    assert_between(velocity().y, 100, 600);
}

TEST(a_fast_flyer_is_not_thrown_upward_by_a_step)
{
    stage.tick_seconds = 0.05;
    add_step(300, 30);
    spawn_in(LOPE_MODE_FLYING, xyz(0, 0, 5));
    hold(FORWARD);
    run_seconds(2);
    assert_between(stage.highest, 30, 36);
}

TEST(flying_can_follow_the_views_pitch)
{
    stage.settings.follow_view_pitch = true;
    spawn_in(LOPE_MODE_FLYING, NOTHING);
    assert_ok(lope_pawn_set_view(stage.pawn, 0, 30));
    hold(FORWARD);
    run_seconds(1);
    assert_vector_near(velocity(), xyz(600 * lope_cosine(30), 0, 300), 1e-3);
}

TEST(swimming_starts_when_the_centre_enters_water)
{
    add_pool();
    spawn(xyz(0, 0, 10));
    run_until(LOPE_EVENT_MODE_CHANGED);
    assert_mode(swimming);
    assert_between(feet().z, -88 - 10, -88);
}

TEST(a_swimmer_under_water_weighs_what_buoyancy_leaves)
{
    add_pool();
    spawn_in(LOPE_MODE_SWIMMING, xyz(0, 0, -1000));
    run_seconds(1);
    assert_vector_near(feet(), xyz(0, 0, -1000), EXACT);
    stage.settings.buoyancy = 0.25;
    apply_settings();
    run_ticks(1);
    assert_near(velocity().z, -0.75 * GRAVITY / 60, 0.1);
}

TEST(a_swimmer_reaches_its_top_speed_and_stays_at_the_surface)
{
    add_pool();
    spawn_in(LOPE_MODE_SWIMMING, xyz(0, 0, -600));
    hold(UP);
    run_seconds(1);
    assert_near(speed(), 300, EXACT);
    run_seconds(5);
    assert_between(feet().z, -176, -70);
    assert_between(stage.highest, -176, -60);
}

TEST(a_body_of_water_can_have_a_friction_of_its_own)
{
    lope_water_def syrup;
    assert_ok(lope_water_def_init(&syrup, sizeof syrup));
    syrup.box = (lope_box){{-900, -900, -900}, {900, 900, 900}};
    syrup.fluid_friction = 12;
    assert_ok(lope_scene_add_water(stage.scene, NULL, &syrup));
    spawn_in(LOPE_MODE_SWIMMING, NOTHING);
    set_velocity(xyz(100, 0, 0));
    hold(FORWARD);
    run_ticks(1);
    assert_near(speed(), 100 * (1 - 6.0 / 60) + 2048.0 / 60, EXACT);
}

TEST(swimming_out_of_the_waters_side_falls)
{
    add_water(xyz(-100, -500, -500), xyz(100, 500, 500));
    spawn_in(LOPE_MODE_SWIMMING, NOTHING);
    hold(FORWARD);
    run_until(LOPE_EVENT_MODE_CHANGED);
    assert_mode(falling);
    assert_between(feet().x, 100, 106);
}

TEST(a_swimmer_climbs_a_low_bank)
{
    add_pool();
    add_box(xyz(200, -500, -900), xyz(5000, 500, -30));
    spawn_in(LOPE_MODE_SWIMMING, xyz(0, 0, -130));
    hold(xyz(1, 0, 1));
    run_seconds(4);
    assert_stands_at(-30);
}

TEST(walking_down_a_beach_swims_and_swimming_up_it_walks)
{
    add_water(xyz(-5000, -5000, -500), xyz(5000, 5000, 300));
    add_ramp(NULL, 0, 15);
    spawn(xyz(1400, 0, 380));
    hold(times(FORWARD, -1));
    run_seconds(2);
    assert_mode(swimming);
    hold(FORWARD);
    run_seconds(3.5);
    assert_mode(walking);
}

TEST(nav_walking_passes_through_the_world_and_keeps_to_its_data)
{
    add_navigation(10);
    add_box(xyz(100, -500, 0), xyz(200, 500, 500));
    spawn_in(LOPE_MODE_NAV_WALKING, xyz(0, 0, 15));
    hold(FORWARD);
    run_seconds(1);
    assert_mode(nav_walking);
    assert_near(feet().x, 517.04, 0.01);
    assert_between(feet().z, 10, 10 + HOVER + HOVER_BAND);
}

TEST(nav_walking_can_take_its_height_from_the_real_ground)
{
    stage.settings.nav_follows_geometry = true;
    add_navigation(20);
    add_floor();
    spawn_in(LOPE_MODE_NAV_WALKING, xyz(0, 0, 20));
    hold(FORWARD);
    run_seconds(1);
    assert_between(feet().z, 0, HOVER + HOVER_BAND);
}

TEST(nav_walking_can_be_blocked_by_what_moves_alone)
{
    stage.settings.nav_sweeps = true;
    add_navigation(0);
    add_box(xyz(100, -500, 0), xyz(150, 500, 500));
    add_mover(1, xyz(400, -500, 0), xyz(450, 500, 500));
    spawn_in(LOPE_MODE_NAV_WALKING, xyz(0, 0, HOVER));
    hold(FORWARD);
    run_seconds(2);
    assert_between(feet().x, 365, 366);
}

TEST(nav_walking_without_data_walks)
{
    add_floor();
    spawn_in(LOPE_MODE_NAV_WALKING, xyz(0, 0, HOVER));
    run_ticks(2);
    assert_stands_at(0);
}

TEST(floating_speeds_up_turns_and_slows_by_its_own_rule)
{
    use_preset(LOPE_PRESET_FLOATING);
    add_pool();
    spawn_in(LOPE_MODE_FLOATING, xyz(0, 0, -500));
    hold(FORWARD);
    run_ticks(9);
    assert_vector_near(velocity(), xyz(600, 0, 0), EXACT);
    hold(UP);
    run_ticks(1);
    assert_vector_near(velocity(), xyz(600 - 80, 0, 80 + 4000.0 / 60), EXACT);
    run_seconds(1);
    assert_near(speed(), 1200, EXACT);
    hold(NOTHING);
    run_ticks(3);
    assert_near(speed(), 800, EXACT);
    assert_int_equal(seen(LOPE_EVENT_MODE_CHANGED), 0);
}

TEST(a_floating_pawn_is_a_sphere_that_slides)
{
    use_preset(LOPE_PRESET_FLOATING);
    assert_near(stage.settings.half_height, stage.settings.radius, 0);
    add_floor();
    spawn_in(LOPE_MODE_FLOATING, xyz(0, 0, 100));
    hold(xyz(1, 0, -1));
    run_seconds(1);
    assert_mode(floating);
    assert_between(feet().z, 0, 1);
    assert_between(feet().x, 500, 1200);
}

TEST(a_spectator_flies_where_it_looks_and_may_ignore_time_dilation)
{
    use_preset(LOPE_PRESET_SPECTATOR);
    assert_ok(lope_world_set_time_dilation(stage.world, 0));
    spawn_in(LOPE_MODE_FLOATING, NOTHING);
    assert_ok(lope_pawn_set_view(stage.pawn, 0, -45));
    hold(FORWARD);
    run_ticks(5);
    assert_vector_near(feet(), NOTHING, 0);
    stage.settings.ignore_time_dilation = true;
    apply_settings();
    run_ticks(3);
    assert_vector_near(velocity(), times(direction_of(xyz(1, 0, -1)), 200), 1e-3);
}

TEST(floating_follows_a_requested_velocity)
{
    use_preset(LOPE_PRESET_FLOATING);
    stage.settings.orient_to_movement = true;
    spawn_in(LOPE_MODE_FLOATING, NOTHING);
    for (int tick = 0; tick < 30; tick++) {
        assert_ok(lope_pawn_request_velocity(stage.pawn, xyz(0, 300, 400)));
        run_ticks(1);
    }
    assert_vector_near(velocity(), xyz(0, 300, 400), EXACT);
    assert_near(yaw(), 90, EXACT);
}

TEST(no_mode_ignores_launches_and_root_motion)
{
    spawn_in(LOPE_MODE_NONE, NOTHING);
    assert_ok(lope_character_launch(stage.hero, xyz(0, 0, 900), 0));
    assert_ok(lope_pawn_add_animation_motion(stage.pawn, FORWARD, 0));
    run_ticks(2);
    assert_mode(none);
    assert_vector_near(feet(), NOTHING, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGED(no_mode_means_no_motion_and_drops_what_was_pending),
        STAGED(entering_walking_drops_vertical_speed_and_finds_the_floor),
        STAGED(flying_has_no_gravity_and_half_the_fluid_friction),
        STAGED(flying_steps_over_what_is_low_and_slides_along_the_rest),
        STAGED(a_fast_flyer_is_not_thrown_upward_by_a_step),
        STAGED(flying_can_follow_the_views_pitch),
        STAGED(swimming_starts_when_the_centre_enters_water),
        STAGED(a_swimmer_under_water_weighs_what_buoyancy_leaves),
        STAGED(a_swimmer_reaches_its_top_speed_and_stays_at_the_surface),
        STAGED(a_body_of_water_can_have_a_friction_of_its_own),
        STAGED(swimming_out_of_the_waters_side_falls),
        STAGED(a_swimmer_climbs_a_low_bank),
        STAGED(walking_down_a_beach_swims_and_swimming_up_it_walks),
        STAGED(nav_walking_passes_through_the_world_and_keeps_to_its_data),
        STAGED(nav_walking_can_take_its_height_from_the_real_ground),
        STAGED(nav_walking_can_be_blocked_by_what_moves_alone),
        STAGED(nav_walking_without_data_walks),
        STAGED(floating_speeds_up_turns_and_slows_by_its_own_rule),
        STAGED(a_floating_pawn_is_a_sphere_that_slides),
        STAGED(a_spectator_flies_where_it_looks_and_may_ignore_time_dilation),
        STAGED(floating_follows_a_requested_velocity),
        STAGED(no_mode_ignores_launches_and_root_motion),
    };
    return RUN_TESTS(tests);
}
