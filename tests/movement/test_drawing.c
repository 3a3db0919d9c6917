/* The drawn pose, the spring arm and debug lines. */
#include "support/stage.h"

#define EYE_HEIGHT (176 - 24)

static lope_drawn drawn(double fraction)
{
    return lope_character_drawn(stage.hero, fraction);
}

TEST(the_drawn_pose_lies_between_the_last_two_ticks)
{
    stage.settings.use_controller_yaw = true;
    stage.def.yaw = 170;
    spawn_on_floor();
    hold(FORWARD);
    run_seconds(1);
    assert_ok(lope_pawn_set_view(stage.pawn, -150, 0));
    run_ticks(1);
    assert_vector_near(drawn(1).position, feet(), 1e-9);
    assert_vector_near(drawn(0.25).position, minus(feet(), xyz(7.5, 0, 0)), 1e-4);
    assert_vector_near(drawn(1).eye, plus(feet(), xyz(0, 0, EYE_HEIGHT)), 1e-3);
    assert_near(drawn(0.5).yaw, -170, 1e-4);
}

TEST(a_teleport_is_not_drawn_as_a_flight)
{
    spawn_on_floor();
    run_ticks(1);
    assert_ok(lope_character_teleport(stage.hero, xyz(900, 0, HOVER)));
    run_ticks(1);
    assert_vector_near(drawn(0).smoothed, feet(), 0.01);
}

TEST(the_smoothed_height_glides_over_a_step_and_catches_up)
{
    add_step(200, 40);
    spawn_on_floor();
    hold(FORWARD);
    double largest_jolt = 0, largest_glide = 0;
    for (int tick = 0; tick < 90; tick++) {
        const double before = drawn(1).smoothed.z;
        run_ticks(1);
        assert_near(drawn(0).smoothed.z, before, 1e-3);
        largest_jolt = fmax(largest_jolt, drawn(1).position.z - drawn(0).position.z);
        largest_glide = fmax(largest_glide, drawn(1).smoothed.z - before);
    }
    assert_between(largest_glide, 0, largest_jolt / 2);
    assert_vector_near(drawn(1).smoothed, feet(), 0.1);
}

TEST(the_smoothed_height_does_not_lag_on_a_ramp_or_in_a_jump)
{
    add_ramp(NULL, 0, 30);
    spawn(xyz(100, 0, 66));
    run_seconds(1);
    hold(FORWARD);
    for (int tick = 0; tick < 60; tick++) {
        set_jump(tick > 40);
        run_ticks(1);
        assert_vector_near(drawn(1).smoothed, feet(), 1);
    }
}

TEST(the_eye_glides_into_a_crouch)
{
    spawn_on_floor();
    set_crouch(true);
    run_ticks(1);
    assert_between(drawn(1).eye.z, EYE_HEIGHT - 30, EYE_HEIGHT + HOVER);
    run_seconds(1);
    assert_near(drawn(1).eye.z, HOVER + 80 - 24, 0.5);
}

static lope_spring_arm new_arm(void)
{
    lope_spring_arm arm;
    assert_ok(lope_spring_arm_init(&arm, sizeof arm, lope_world_space(stage.world)));
    return arm;
}

static lope_vec3 camera_after(lope_spring_arm *arm, double seconds)
{
    lope_vec3 camera;
    assert_ok(lope_spring_arm_update(arm, stage.hero, xyz(0, 0, 150), seconds, &camera));
    return camera;
}

TEST(a_spring_arm_holds_the_camera_behind_the_view)
{
    spawn_on_floor();
    lope_spring_arm arm = new_arm();
    arm.offset = xyz(0, 50, 10);
    assert_vector_near(camera_after(&arm, 5), xyz(-400, 50, 160), 1e-3);
    arm.offset = NOTHING;
    assert_ok(lope_pawn_set_view(stage.pawn, 90, -30));
    assert_vector_near(camera_after(&arm, 5), xyz(0, -400 * lope_cosine(30), 350), 1e-3);
    arm.max_length = NAN;
    assert_refused(&stage.watcher, lope_spring_arm_update(&arm, stage.hero, NOTHING, 1, &(lope_vec3){0}),
                   LOPE_ERROR_ARGUMENT, "max_length");
}

TEST(a_spring_arm_shortens_at_once_and_grows_back_by_its_half_life)
{
    add_box(xyz(-300, -500, 0), xyz(-112, 500, 500));
    spawn_on_floor();
    lope_spring_arm arm = new_arm();
    assert_vector_near(camera_after(&arm, 0.001), xyz(-100, 0, 150), 0.5);
    assert_ok(lope_pawn_set_view(stage.pawn, 180, 0));
    assert_vector_near(camera_after(&arm, 0.1), xyz(250, 0, 150), 0.5);
    assert_near(arm.length, 250, 0.5);
}

TEST(a_spring_arm_without_a_half_life_grows_back_at_once)
{
    spawn_on_floor();
    lope_spring_arm arm = new_arm();
    arm.length = 100;
    arm.return_half_life = 0;
    assert_vector_near(camera_after(&arm, 0), xyz(-400, 0, 150), 0.5);
}

TEST(a_spring_arms_offset_does_not_reach_through_a_wall)
{
    add_box(xyz(-900, 40, 0), xyz(900, 45, 500));
    spawn_on_floor();
    lope_spring_arm arm = new_arm();
    arm.offset = xyz(0, 100, 0);
    assert_between(camera_after(&arm, 1).y, 0, 40 - 12 + 0.01);
}

static void count_line(void *user, lope_line_kind kind, lope_vec3 from, lope_vec3 to)
{
    assert_in_range(kind, LOPE_LINE_CAPSULE, LOPE_LINE_FLOOR);
    assert_vector_near(from, xyz(5000, 0, 0), 400);
    assert_vector_near(to, xyz(5000, 0, 0), 400);
    ((uint32_t *)user)[kind]++;
}

TEST(debug_lines_show_the_capsule_sweeps_contacts_and_floor_and_change_nothing)
{
    add_floor();
    add_step(5100, 500);
    const lope_character *twin = spawn_other(xyz(5000, 0, HOVER));
    assert_ok(
        lope_pawn_hold_input(lope_character_pawn(lope_world_character_at(stage.world, 0)), xyz(1, 0.2, 0)));
    spawn(xyz(5000, 0, HOVER));
    uint32_t counts[LOPE_LINE_FLOOR + 1] = {0};
    assert_ok(lope_character_set_debug_draw(stage.hero, count_line, counts));
    hold(xyz(1, 0.2, 0));
    run_seconds(0.5);
    assert_true(counts[LOPE_LINE_CAPSULE] && counts[LOPE_LINE_SWEEP] && counts[LOPE_LINE_CONTACT] &&
                counts[LOPE_LINE_FLOOR]);
    assert_vector_near(feet(), lope_character_position(twin), 0);

    const uint32_t drawn_so_far = counts[LOPE_LINE_CAPSULE];
    assert_ok(lope_character_set_debug_draw(stage.hero, NULL, NULL));
    run_ticks(1);
    assert_int_equal(counts[LOPE_LINE_CAPSULE], drawn_so_far);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGED(the_drawn_pose_lies_between_the_last_two_ticks),
        STAGED(a_teleport_is_not_drawn_as_a_flight),
        STAGED(the_smoothed_height_glides_over_a_step_and_catches_up),
        STAGED(the_smoothed_height_does_not_lag_on_a_ramp_or_in_a_jump),
        STAGED(the_eye_glides_into_a_crouch),
        STAGED(a_spring_arm_holds_the_camera_behind_the_view),
        STAGED(a_spring_arm_shortens_at_once_and_grows_back_by_its_half_life),
        STAGED(a_spring_arm_without_a_half_life_grows_back_at_once),
        STAGED(a_spring_arms_offset_does_not_reach_through_a_wall),
        STAGED(debug_lines_show_the_capsule_sweeps_contacts_and_floor_and_change_nothing),
    };
    return RUN_TESTS(tests);
}
