/* The layer's definition, its tables, its lifetime and its refusals. */
#include "walker.h"

#include <string.h>

static void assert_def_refused(const char *word)
{
    lope_locomotion *layer = NULL;
    assert_refused(&stage.watcher, lope_locomotion_create(stage.hero, &walker.def, &layer),
                   LOPE_ERROR_ARGUMENT, word);
    assert_null(layer);
    assert_null(lope_character_extension_state(stage.hero, LOPE_LOCOMOTION_EXTENSION));
    assert_ok(lope_locomotion_def_init(&walker.def, sizeof walker.def, NULL));
}

TEST(every_number_is_in_the_table_and_refuses_nan_by_name)
{
    spawn_on_floor();
    size_t next = offsetof(lope_locomotion_def, moving_speed);
    const lope_setting *setting;
    for (uint32_t i = 0; (setting = lope_locomotion_setting_at(i)); i++) {
        if (setting->type != LOPE_SETTING_SWITCH) {
            *(double *)((char *)&walker.def + setting->offset) = NAN;
            assert_def_refused(setting->name);
        }
        if (setting->offset == next) {
            next += setting->type == LOPE_SETTING_VECTOR ? sizeof(lope_vec3) : sizeof(double);
        }
    }
    assert_int_equal(next, offsetof(lope_locomotion_def, walk_stride));
}

TEST(bad_curves_durations_and_orders_are_refused_by_name)
{
    const lope_curve_key unsorted[] = {{1, 1}, {0, 1}};
    const lope_curve_key from_zero[] = {{0, 0}, {1, 1}};
    spawn_on_floor();
    walker.def.yaw_offsets[2] = (lope_curve){unsorted, 2};
    assert_def_refused("yaw_offsets[2]: key 1 is unsorted");
    walker.def.run_stride = (lope_curve){from_zero, 2};
    assert_def_refused("run_stride[0].y");
    walker.def.walk_stride.count = 0;
    assert_def_refused("walk_stride");
    walker.def.gaits[2][1].keys[3].mapped_speed = 1;
    assert_def_refused("gaits[2][1].keys[3] is unsorted");
    walker.def.gaits[1][0].key_count = LOPE_MAX_GAIT_KEYS + 1;
    assert_def_refused("gaits[1][0].key_count");
    walker.def.gaits[0][0].run_speed = 100;
    assert_def_refused("gaits[0][0].run_speed");
    walker.def.low_mantle_time = 0;
    assert_def_refused("low_mantle_time");
    walker.def.land_heaviness.high = 1;
    assert_def_refused("land_heaviness.high");
    walker.def.size = 0;
    assert_def_refused("size");
}

TEST(a_definitions_curves_are_copied)
{
    lope_curve_key stride[] = {{0, 0.5}};
    walker.def.walk_stride = (lope_curve){stride, 1};
    attach_on_floor();
    stride[0].y = 9;
    play(1);
    assert_near(out->stride_blend, 0.5, 0);
}

TEST(bad_calls_are_refused_and_change_nothing)
{
    attach_on_floor();
    play(1);
    test_host *watcher = &stage.watcher;
    lope_locomotion *layer = walker.layer;
    const lope_result bad = LOPE_ERROR_ARGUMENT;
    const uint64_t hash = lope_character_hash(stage.hero);
    assert_refused(watcher, lope_locomotion_set_gait(layer, 3), bad, "gait");
    assert_refused(watcher, lope_locomotion_set_rotation_mode(layer, 3), bad, "mode");
    assert_refused(watcher, lope_locomotion_set_overlay(layer, 256), bad, "overlay");
    assert_refused(watcher, lope_locomotion_request(layer, 5), bad, "request");
    assert_refused(watcher, lope_locomotion_set_rotation_yaw_speed(layer, NAN), bad, "rotation_yaw_speed");
    assert_refused(watcher, lope_locomotion_set_enable_transition(layer, NAN), bad, "enable_transition");
    assert_refused(watcher, lope_locomotion_set_pelvis(layer, xyz(NAN, 0, 0), 0, UP, false), bad, "position");
    assert_refused(watcher, lope_locomotion_update(layer, NULL), bad, "frame");
    assert_int_equal(lope_locomotion_create(stage.hero, NULL, &layer), LOPE_ERROR_EXISTS);

    lope_frame frame = walker.frame;
    frame.feet[1].foot_lock = NAN;
    assert_refused(watcher, lope_locomotion_place_feet(layer, &frame), bad, "feet[1].foot_lock");
    frame.gait_weight = NAN;
    assert_refused(watcher, lope_locomotion_update(layer, &frame), bad, "gait_weight");
    frame.size = offsetof(lope_frame, gait_weight);
    assert_refused(watcher, lope_locomotion_update(layer, &frame), bad, "size");
    assert_int_equal(lope_character_hash(stage.hero), hash);
    play(1);
    assert_int_equal(out->allowed_gait, LOPE_GAIT_RUNNING);
}

TEST(a_failed_allocation_leaves_the_character_as_it_was)
{
    spawn_on_floor();
    lope_result result = LOPE_ERROR_OUT_OF_MEMORY;
    for (size_t failing = 1; result == LOPE_ERROR_OUT_OF_MEMORY; failing++) {
        assert_null(lope_character_extension_state(stage.hero, LOPE_LOCOMOTION_EXTENSION));
        stage.watcher.fail_at = stage.watcher.allocations + failing;
        result = lope_locomotion_create(stage.hero, NULL, &walker.layer);
        assert_true(failing > 1 || result == LOPE_ERROR_OUT_OF_MEMORY);
    }
    assert_ok(result);
}

static size_t bytes_for_a_layer(lope_character *character, const lope_locomotion_def *def,
                                lope_locomotion **layer)
{
    const size_t before = stage.watcher.live_bytes;
    assert_ok(lope_locomotion_create(character, def, layer));
    return stage.watcher.live_bytes - before;
}

TEST(equal_definitions_are_shared_and_outlive_their_first_user)
{
    spawn_on_floor();
    lope_locomotion_def slow;
    assert_ok(lope_locomotion_def_init(&slow, sizeof slow, NULL));
    slow.gaits[LOPE_ROTATION_VELOCITY_DIRECTION][LOPE_STANCE_STANDING].run_speed = 300;
    lope_character *first = spawn_other(xyz(0, 500, HOVER));
    lope_character *usual = spawn_other(xyz(0, 1000, HOVER));
    lope_locomotion *layer;
    const size_t alone = bytes_for_a_layer(first, &slow, &layer);
    assert_int_equal(bytes_for_a_layer(usual, NULL, &layer), alone);
    assert_true(bytes_for_a_layer(stage.hero, &slow, &layer) + sizeof slow < alone);

    lope_character_destroy(first);
    hold(FORWARD);
    assert_ok(lope_pawn_hold_input(lope_character_pawn(usual), FORWARD));
    run_seconds(2);
    assert_near(speed(), 300, 1e-6);
    assert_near(lope_character_velocity(usual).x, 375, 1e-6);
}

TEST(taking_the_layer_off_restores_plain_movement)
{
    attach_on_floor();
    request(LOPE_REQUEST_RAGDOLL);
    play(1);
    lope_locomotion_destroy(walker.layer);
    hold(FORWARD);
    run_ticks(90);
    assert_mode(walking);
    assert_near(speed(), 600, 1e-6);
}

TEST(lengths_scale_with_the_space)
{
    const lope_space metres = lope_space_gltf();
    stage_reset_in(&metres);
    assert_ok(lope_locomotion_def_init(&walker.def, sizeof walker.def, &metres));
    assert_vector_near(walker.def.slide_mesh_offset, xyz(0, 0.3, 0), EXACT);
    add_box(xyz(-20, -1, -20), xyz(20, 0, 20));
    add_box(xyz(-20, 0, -20), xyz(-8, 1, 20));
    attach(xyz(0, 0.0215, 0));
    hold(metres.right);
    play(110);
    assert_near(out->speed, 3.75, 1e-6);
    assert_near(out->velocity_blend[LOPE_DIRECTION_FORWARD], 1, 0.01);
    assert_near(yaw(), 90, 0.1);
    play(30);
    request(LOPE_REQUEST_MANTLE);
    play(61);
    assert_vector_near(feet(), xyz(-8.15, 1.0215, 0), 0.002);
}

TEST(the_layer_works_on_a_wall_under_turned_gravity)
{
    stage.settings.gravity_direction = xyz(0, -1, 0);
    add_box(xyz(-2000, -100, -2000), xyz(2000, 0, 2000));
    add_box(xyz(500, 0, -2000), xyz(2000, 100, 2000));
    attach(xyz(0, HOVER, 0));
    hold(FORWARD);
    play(60);
    assert_near(out->speed, 375, 1e-6);
    play(30);
    request(LOPE_REQUEST_MANTLE);
    play(61);
    assert_vector_near(feet(), xyz(515, 100 + HOVER, 0), 0.2);
    walker.frame.position = plus(feet(), xyz(0, 10, 0));
    walker.frame.feet[0].enable_foot_ik = 1;
    walker.frame.seconds = 1;
    assert_ok(lope_locomotion_place_feet(walker.layer, &walker.frame));
    assert_vector_near(out->feet[0].offset, xyz(0, -10 - HOVER, 0), 0.2);
}

TEST(the_table_of_outputs_names_each_once_and_reads_it)
{
    attach_on_floor();
    hold(FORWARD);
    play(60);
    int found = 0;
    const lope_output *output;
    for (uint32_t i = 0; (output = lope_output_at(i)); i++) {
        const void *field = (const char *)out + output->offset;
        for (uint32_t j = 0; j < i; j++) {
            assert_string_not_equal(output->name, lope_output_at(j)->name);
            assert_int_not_equal(output->offset, lope_output_at(j)->offset);
        }
        if (strcmp(output->name, "gait") == 0) {
            assert_string_equal(output->value_names[*(const uint32_t *)field], "running");
            found++;
        } else if (strcmp(output->name, "velocity_blend.f") == 0) {
            assert_near(*(const double *)field, 1, 1e-3);
            found++;
        }
    }
    assert_int_equal(found, 2);
    assert_string_equal(lope_gait_name(LOPE_GAIT_SPRINTING), "sprinting");
    assert_string_equal(lope_rotation_mode_name(LOPE_ROTATION_AIMING), "aiming");
    assert_string_equal(lope_request_name(LOPE_REQUEST_GET_UP), "get_up");
    assert_string_equal(lope_cue_name(LOPE_CUE_GET_UP_BACK), "get_up_back");
    assert_null(lope_cue_name(LOPE_CUE_GET_UP_BACK + 1));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WALKED(every_number_is_in_the_table_and_refuses_nan_by_name),
        WALKED(bad_curves_durations_and_orders_are_refused_by_name),
        WALKED(a_definitions_curves_are_copied),
        WALKED(bad_calls_are_refused_and_change_nothing),
        WALKED(a_failed_allocation_leaves_the_character_as_it_was),
        WALKED(equal_definitions_are_shared_and_outlive_their_first_user),
        WALKED(taking_the_layer_off_restores_plain_movement),
        WALKED(lengths_scale_with_the_space),
        WALKED(the_layer_works_on_a_wall_under_turned_gravity),
        WALKED(the_table_of_outputs_names_each_once_and_reads_it),
    };
    return RUN_TESTS(tests);
}
