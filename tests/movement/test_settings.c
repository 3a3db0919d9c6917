/* Every setting is heeded: changing it alone moves a measure of behaviour the right way. */
#include "sources.h"

#include <string.h>

/* Each trial runs on a fresh stage, after the setting under test was changed, and returns its measure. */
typedef double trial(void);

static double x_after(lope_vec3 input, double seconds)
{
    hold(input);
    run_seconds(seconds);
    return feet().x;
}

static double run(void)
{
    spawn_on_floor();
    return x_after(FORWARD, 1);
}

static double run_in(lope_mode mode)
{
    spawn_in(mode, NOTHING);
    return x_after(FORWARD, 1);
}

static double coast_in(lope_mode mode)
{
    spawn_in(mode, xyz(0, 0, HOVER));
    set_velocity(xyz(300, 0, 0));
    return x_after(NOTHING, 1);
}

static void add_sea(void)
{
    add_water(xyz(-9000, -9000, -9000), xyz(9000, 9000, 9000));
}

static double run_at_a_step(void)
{
    add_step(100, 60);
    return run();
}

static double run_at_a_wall_of_layer_2(void)
{
    lope_body_def wall = body_def(1, 0);
    wall.layers = 2;
    add_body(&wall, xyz(100, -500, 0), xyz(200, 500, 500));
    return run();
}

static double run_at_another(void)
{
    let_characters_collide();
    spawn_other(xyz(200, 0, HOVER));
    return run();
}

static double drop_onto_another(void)
{
    let_characters_collide();
    add_floor();
    spawn_other(xyz(0, 0, HOVER));
    spawn(xyz(0, 0, 300));
    run_seconds(3);
    return feet().z;
}

static double triggers_entered(void)
{
    stage.settings.collision_mask = 1;
    run_at_a_wall_of_layer_2();
    return seen(LOPE_EVENT_ENTERED);
}

static double run_under_a_roof(void)
{
    add_box(xyz(100, -500, 150), xyz(900, 500, 400));
    return run();
}

static double crawl(void)
{
    spawn_on_floor();
    set_crouch(true);
    return x_after(FORWARD, 1);
}

static double crawl_under_a_roof(void)
{
    add_box(xyz(100, -500, 100), xyz(900, 500, 400));
    return crawl();
}

static double eye_height(void)
{
    run();
    return lope_character_drawn(stage.hero, 1).eye.z;
}

static double swim(void)
{
    add_sea();
    return run_in(LOPE_MODE_SWIMMING);
}

static double fly(void)
{
    return run_in(LOPE_MODE_FLYING);
}

static double hover(void)
{
    return run_in(LOPE_MODE_FLOATING);
}

static double move_at_the_custom_speed(void *user, const lope_step *step, double seconds, uint32_t iteration)
{
    (void)user;
    (void)iteration;
    lope_character_accelerate(step->character, FORWARD, 1000, 0, 0, seconds);
    lope_character_move(step->character, times(velocity(), seconds), LOPE_MOVE_STOP, NULL);
    return 0;
}

static double move_in_a_custom_mode(void)
{
    spawn(NOTHING);
    const lope_extension_def def = {sizeof def, .id = 1, .move = move_at_the_custom_speed};
    assert_ok(lope_character_add_extension(stage.hero, &def));
    assert_ok(lope_character_set_mode(stage.hero, LOPE_MODE_CUSTOM, 1));
    return x_after(NOTHING, 1);
}

static double creep(void)
{
    spawn_on_floor();
    return x_after(xyz(0.05, 0, 0), 1);
}

static double stop(void)
{
    add_floor();
    return coast_in(LOPE_MODE_WALKING);
}

static double stop_by_separate_friction(void)
{
    stage.settings.use_separate_braking_friction = true;
    return stop();
}

static double coast_falling(void)
{
    return coast_in(LOPE_MODE_FALLING);
}

static double coast_flying(void)
{
    return coast_in(LOPE_MODE_FLYING);
}

static double coast_swimming(void)
{
    add_sea();
    return coast_in(LOPE_MODE_SWIMMING);
}

static double coast_floating(void)
{
    return coast_in(LOPE_MODE_FLOATING);
}

static double turn_floating(void)
{
    hover();
    return x_after(RIGHT, 1);
}

static double run_one_long_tick(void)
{
    stage.tick_seconds = 1;
    return run();
}

static double held_jump_height(void)
{
    spawn_on_floor();
    set_jump(true);
    run_seconds(1);
    return stage.highest;
}

static double long_jump_height(void)
{
    stage.settings.jump_max_hold_time = 0.3;
    return held_jump_height();
}

static double jumps_from_a_press(void)
{
    tap_jump();
    run_seconds(1);
    return seen(LOPE_EVENT_JUMPED);
}

static double jumps_before_a_landing(void)
{
    add_floor();
    spawn(xyz(0, 0, 100));
    run_ticks(20);
    return jumps_from_a_press();
}

static double run_off_a_ledge(void)
{
    add_ledge(100);
    spawn(xyz(0, 0, HOVER));
    return x_after(FORWARD, 0.6);
}

static double jumps_after_a_ledge(void)
{
    run_off_a_ledge();
    return jumps_from_a_press();
}

static double crawl_off_a_ledge(void)
{
    add_ledge(100);
    spawn(xyz(0, 0, HOVER));
    set_crouch(true);
    return x_after(FORWARD, 1);
}

static double run_up_a_ramp(void)
{
    add_ramp(NULL, 100, 30);
    return run();
}

static double height_over_a_drop(double drop)
{
    stage.settings.max_step_height = 10;
    add_ledge(0);
    add_box(xyz(0, -500, -200), xyz(500, 500, -drop));
    spawn(xyz(20, 0, HOVER));
    run_seconds(1);
    return feet().z;
}

static double height_on_the_rim(void)
{
    return height_over_a_drop(100);
}

static double height_on_a_narrow_rim(void)
{
    stage.settings.perch_radius_threshold = 20;
    return height_over_a_drop(40);
}

static double steer_in_the_air(void)
{
    return run_in(LOPE_MODE_FALLING);
}

static double depth_of_a_fall(void)
{
    steer_in_the_air();
    return -feet().z;
}

static double depth_of_a_swimmer(void)
{
    swim();
    return -feet().z;
}

static double shove(void)
{
    spawn(NOTHING);
    assert_ok(lope_character_add_impulse(stage.hero, xyz(10000, 0, 0), false));
    return x_after(NOTHING, 1);
}

static double yaw_toward_the_right(void)
{
    spawn_on_floor();
    assert_ok(lope_pawn_set_view(stage.pawn, 90, 0));
    x_after(RIGHT, 0.1);
    return yaw();
}

static double yaw_when_orienting(void)
{
    stage.settings.orient_to_movement = true;
    return yaw_toward_the_right();
}

static double yaw_under_animation(void)
{
    stage.settings.orient_to_movement = true;
    spawn_on_floor();
    assert_ok(lope_pawn_add_animation_motion(stage.pawn, FORWARD, 0));
    hold(RIGHT);
    run_ticks(1);
    return yaw();
}

static double fly_looking_up(void)
{
    spawn_in(LOPE_MODE_FLYING, NOTHING);
    assert_ok(lope_pawn_set_view(stage.pawn, 0, 45));
    x_after(FORWARD, 1);
    return feet().z;
}

static double run_across_the_plane(void)
{
    stage.settings.plane_normal = FORWARD;
    return run();
}

/* A constraint without a normal is refused, so the default stands for no constraint. */
static double run_in_the_plane(void)
{
    stage.settings.constrain_to_plane = true;
    if (size_of(stage.settings.plane_normal) == 0) {
        stage.settings.plane_normal = RIGHT;
    }
    return run();
}

static double y_when_snapped(void)
{
    stage.settings.constrain_to_plane = true;
    stage.settings.plane_normal = RIGHT;
    add_floor();
    spawn(xyz(0, -50, HOVER));
    run_ticks(2);
    return feet().y;
}

static double y_on_the_plane(void)
{
    stage.settings.snap_to_plane = true;
    return y_when_snapped();
}

static double push_on_a_crate(lope_vec3 min, lope_vec3 max, double crate_speed, lope_vec3 input)
{
    const lope_body_def body = body_def(1, LOPE_SURFACE_DYNAMIC);
    add_body(&body, min, max);
    stage.movers[0] = (stage_mover){.id = 1, .axis = UP, .velocity = {crate_speed, 0, 0}};
    spawn(xyz(0, 0, HOVER));
    hold(input);
    double total = 0;
    for (int tick = 0; tick < 60; tick++) {
        uint32_t count = 0;
        run_ticks(1);
        const lope_event *events = lope_character_events(stage.hero, &count);
        for (uint32_t i = 0; i < count; i++) {
            total += events[i].type == LOPE_EVENT_PUSHED ? size_of(events[i].vector) : 0;
        }
    }
    return total;
}

static double push_on_a_crate_ahead(double crate_speed, lope_vec3 input)
{
    add_floor();
    return push_on_a_crate(xyz(100, -99, 0), xyz(200, 99, 200), crate_speed, input);
}

static double push_a_still_crate(void)
{
    return push_on_a_crate_ahead(0, FORWARD);
}

static double push_a_moving_crate(void)
{
    return push_on_a_crate_ahead(200, FORWARD);
}

static double meet_a_crate(void)
{
    return push_on_a_crate_ahead(-200, NOTHING);
}

static double stand_on_a_crate(void)
{
    return push_on_a_crate(xyz(-99, -99, -99), xyz(99, 99, 0), 0, NOTHING);
}

static void ride(lope_vec3 velocity, double spin)
{
    stage_mover *base = add_mover(1, xyz(-500, -500, -50), xyz(500, 500, 0));
    base->velocity = velocity;
    base->spin = spin;
    spawn(xyz(200, 0, HOVER));
    run_ticks(10);
}

static double speed_off_a_base(void)
{
    ride(xyz(100, 100, 100), 30);
    tap_jump();
    run_ticks(1);
    return speed();
}

static double speed_of_a_source_off_a_base(void)
{
    ride(xyz(100, 0, 0), 0);
    const lope_source_def def = constant_source(xyz(0, 0, 100), -1);
    add_source(&def);
    run_ticks(10);
    return speed();
}

static double yaws_on_a_turntable(void)
{
    ride(NOTHING, 90);
    return yaw() + lope_pawn_view_yaw(stage.pawn);
}

static double nav_walk(void)
{
    const double vertices[] = {-900, -900, 20, 2000, 0, 20, -900, 900, 20};
    const lope_mesh_def mesh = {sizeof mesh, 3, 1, .double_vertices = vertices};
    assert_ok(lope_scene_add_navigation(stage.scene, NULL, &mesh));
    add_floor();
    add_mover(1, xyz(200, -500, 0), xyz(300, 500, 500));
    spawn_in(LOPE_MODE_NAV_WALKING, xyz(0, 0, 20));
    return x_after(FORWARD, 1);
}

static double nav_height(void)
{
    nav_walk();
    return feet().z;
}

static double run_in_slow_motion(void)
{
    assert_ok(lope_world_set_time_dilation(stage.world, 0.5));
    return run();
}

typedef enum trend {
    LESS = -1,
    MORE = 1
} trend;

typedef struct proof {
    const char *setting;
    double value; /* A vector gets it as its x. */
    trend trend;
    trial *trial;
} proof;

static const proof proofs[] = {
    {"collision_mask", 1, MORE, run_at_a_wall_of_layer_2},
    {"trigger_mask", 2, MORE, triggers_entered},
    {"radius", 20, MORE, run_at_a_step},
    {"half_height", 60, MORE, run_under_a_roof},
    {"crouched_half_height", 60, LESS, crawl_under_a_roof},
    {"eye_depth", 50, LESS, eye_height},
    {"max_walk_speed", 300, LESS, run},
    {"max_crouch_speed", 100, LESS, crawl},
    {"max_swim_speed", 100, LESS, swim},
    {"max_fly_speed", 100, LESS, fly},
    {"max_custom_speed", 100, LESS, move_in_a_custom_mode},
    {"min_analog_speed", 100, MORE, creep},
    {"max_acceleration", 500, LESS, run},
    {"ground_friction", 1, MORE, stop},
    {"braking_friction_factor", 0, MORE, stop},
    {"braking_friction", 10, LESS, stop_by_separate_friction},
    {"braking_deceleration_walking", 100, MORE, stop},
    {"braking_deceleration_falling", 500, LESS, coast_falling},
    {"braking_deceleration_flying", 500, LESS, coast_flying},
    {"braking_deceleration_swimming", 500, LESS, coast_swimming},
    {"braking_substep", 0.002, MORE, stop},
    {"max_substep", 0.02, MORE, run_one_long_tick},
    {"max_iterations", 1, MORE, run_one_long_tick},
    {"jump_max_count", 2, MORE, jumps_after_a_ledge},
    {"jump_velocity", 500, MORE, held_jump_height},
    {"jump_max_hold_time", 0.2, MORE, held_jump_height},
    {"coyote_time", 0.5, MORE, jumps_after_a_ledge},
    {"jump_buffer_time", 0.3, MORE, jumps_before_a_landing},
    {"max_step_height", 70, MORE, run_at_a_step},
    {"walkable_floor_angle", 20, LESS, run_up_a_ramp},
    {"perch_radius_threshold", 30, LESS, height_on_the_rim},
    {"perch_additional_height", 0, LESS, height_on_a_narrow_rim},
    {"air_control", 0.5, MORE, steer_in_the_air},
    {"air_boost_multiplier", 0, LESS, steer_in_the_air},
    {"air_boost_threshold", 200, MORE, steer_in_the_air},
    {"air_strafe_speed", 1, LESS, steer_in_the_air},
    {"falling_lateral_friction", 1, LESS, coast_falling},
    {"gravity_scale", 2, MORE, depth_of_a_fall},
    {"gravity_direction", 1, MORE, coast_falling},
    {"terminal_velocity", 300, LESS, depth_of_a_fall},
    {"fluid_friction", 3, LESS, coast_flying},
    {"buoyancy", 0.5, MORE, depth_of_a_swimmer},
    {"mass", 200, LESS, shove},
    {"rotation_rate", 100, LESS, yaw_when_orienting},
    {"plane_normal", 1, LESS, run_in_the_plane},
    {"plane_offset", 30, MORE, y_on_the_plane},
    {"max_float_speed", 600, LESS, hover},
    {"float_acceleration", 1000, LESS, hover},
    {"float_deceleration", 1000, MORE, coast_floating},
    {"turning_boost", 1, MORE, turn_floating},
    {"push_impulse", 900, MORE, push_a_still_crate},
    {"push_force", 100000, LESS, push_a_moving_crate},
    {"max_touch_impulse", 50, LESS, meet_a_crate},
    {"standing_force_scale", 2, MORE, stand_on_a_crate},
    {"repulsion", 100, MORE, meet_a_crate},
    {"former_base_half_life", 0.1, LESS, speed_of_a_source_off_a_base},
    {"use_separate_braking_friction", true, MORE, stop},
    {"maintain_horizontal_velocity", false, LESS, run_up_a_ramp},
    {"can_walk_off_ledges", false, LESS, run_off_a_ledge},
    {"can_walk_off_ledges_crouched", true, MORE, crawl_off_a_ledge},
    {"can_crouch", false, LESS, crawl_under_a_roof},
    {"gravity_while_jumping", false, MORE, long_jump_height},
    {"orient_to_movement", true, MORE, yaw_toward_the_right},
    {"use_controller_desired_rotation", true, MORE, yaw_toward_the_right},
    {"use_controller_yaw", true, MORE, yaw_toward_the_right},
    {"rotate_during_animation", true, MORE, yaw_under_animation},
    {"follow_view_pitch", true, MORE, fly_looking_up},
    {"impart_base_velocity_x", false, LESS, speed_off_a_base},
    {"impart_base_velocity_y", false, LESS, speed_off_a_base},
    {"impart_base_velocity_z", false, LESS, speed_off_a_base},
    {"impart_base_velocity_angular", false, LESS, speed_off_a_base},
    {"ignore_base_rotation", true, LESS, yaws_on_a_turntable},
    {"turn_view_with_base", true, MORE, yaws_on_a_turntable},
    {"constrain_to_plane", true, LESS, run_across_the_plane},
    {"snap_to_plane", true, MORE, y_when_snapped},
    {"rate_independent", true, MORE, stop},
    {"scale_push_to_velocity", false, MORE, push_a_moving_crate},
    {"nav_sweeps", true, LESS, nav_walk},
    {"nav_follows_geometry", true, LESS, nav_height},
    {"ignore_time_dilation", true, MORE, run_in_slow_motion},
    {"time_scale", 0.5, LESS, run},
    {"character_layers", 0, MORE, run_at_another},
    {"character_mask", 2, MORE, run_at_another},
    {"shoves", true, MORE, run_at_another},
    {"bears_others", false, LESS, drop_onto_another},
};

static void change(const lope_setting *setting, double value)
{
    uint8_t *field = (uint8_t *)&stage.settings + setting->offset;
    if (setting->type == LOPE_SETTING_WHOLE) {
        memcpy(field, &(uint32_t){(uint32_t)value}, sizeof(uint32_t));
    } else if (setting->type == LOPE_SETTING_SWITCH) {
        memcpy(field, &(bool){value != 0}, sizeof(bool));
    } else {
        memcpy(field, &value, sizeof value);
    }
}

/* The state is the setting. One without a proof fails. */
static void check_setting(void **state)
{
    const lope_setting *setting = *state;
    for (const proof *p = proofs; p < proofs + COUNT_OF(proofs); p++) {
        if (strcmp(p->setting, setting->name) == 0) {
            stage_reset();
            const double usual = p->trial();
            stage_reset();
            change(setting, p->value);
            assert_between((p->trial() - usual) * (int)p->trend, 0.5, INFINITY);
            return;
        }
    }
    fail_msg("nothing proves %s", setting->name);
}

int main(void)
{
    static lope_setting settings[COUNT_OF(proofs)];
    struct CMUnitTest tests[COUNT_OF(proofs)];
    for (uint32_t i = 0; i < COUNT_OF(proofs); i++) {
        if (!lope_setting_at(i) || lope_setting_at(COUNT_OF(proofs))) {
            print_error("the settings and their proofs differ in number\n");
            return 1;
        }
        settings[i] = *lope_setting_at(i);
        tests[i] = (struct CMUnitTest){settings[i].name, check_setting, NULL, stage_tear_down, &settings[i]};
    }
    return RUN_TESTS(tests);
}
