/* Bad input is refused by name, and changes nothing. */
#include "sources.h"

#include <string.h>

/* The call is refused with this word in the message, and the hero's state is as it was. */
#define assert_harmless(call, result, word)                      \
    do {                                                         \
        const uint64_t hash = lope_character_hash(stage.hero);   \
        assert_refused(&stage.watcher, call, result, word);      \
        assert_int_equal(lope_character_hash(stage.hero), hash); \
    } while (0)
#define assert_bad(call, word) assert_harmless(call, LOPE_ERROR_ARGUMENT, word)

static const lope_vec3 bad_vectors[] = {{NAN, 0, 0}, {0, -INFINITY, 0}, {0, 0, 1e300}};

static void check_bad_number(const lope_setting *setting, double value)
{
    lope_settings settings = stage.settings;
    memcpy((uint8_t *)&settings + setting->offset, &value, sizeof value);
    assert_bad(lope_character_set_settings(stage.hero, &settings), setting->name);
}

TEST(every_number_among_the_settings_has_a_range)
{
    spawn_on_floor();
    for (uint32_t i = 0; lope_setting_at(i); i++) {
        const lope_setting *setting = lope_setting_at(i);
        if (setting->type == LOPE_SETTING_NUMBER || setting->type == LOPE_SETTING_VECTOR) {
            check_bad_number(setting, NAN);
            check_bad_number(setting, INFINITY);
        }
        if (setting->type == LOPE_SETTING_NUMBER) {
            check_bad_number(setting, setting->low - 1);
            check_bad_number(setting, 2 * setting->high);
        }
    }
}

TEST(settings_that_make_no_sense_are_refused)
{
    spawn_on_floor();
    lope_settings bad = stage.settings;
    bad.half_height = 20;
    assert_bad(lope_character_set_settings(stage.hero, &bad), "half_height");
    bad = stage.settings;
    bad.gravity_direction = NOTHING;
    assert_bad(lope_character_set_settings(stage.hero, &bad), "gravity_direction");
    bad = stage.settings;
    bad.max_iterations = 0;
    assert_bad(lope_character_set_settings(stage.hero, &bad), "max_iterations");
    bad.size = 0;
    assert_bad(lope_character_set_settings(stage.hero, &bad), "size");
    assert_bad(lope_character_set_settings(stage.hero, NULL), "settings");
    assert_int_equal(lope_settings_shape_jump(&stage.settings, lope_world_space(stage.world), 100, 0),
                     LOPE_ERROR_ARGUMENT);
    assert_near(stage.settings.jump_velocity, 420, 0);
    assert_int_equal(lope_settings_init(&bad, sizeof bad, lope_world_space(stage.world), (lope_preset)9),
                     LOPE_ERROR_ARGUMENT);
}

static void set_to_an_end_of_its_range(const lope_setting *setting, bool is_high)
{
    lope_settings settings = stage.settings;
    memcpy((uint8_t *)&settings + setting->offset, is_high ? &setting->high : &setting->low, sizeof(double));
    /* Some ends contradict another setting, and are refused. */
    lope_character_set_settings(stage.hero, &settings);
}

TEST(the_ends_of_every_range_keep_the_state_finite)
{
    add_floor();
    add_step(100, 30);
    for (uint32_t i = 0; lope_setting_at(i / 2); i++) {
        for (int mode = 0; mode < LOPE_MODE_CUSTOM && lope_setting_at(i / 2)->type == LOPE_SETTING_NUMBER;
             mode++) {
            spawn_in((lope_mode)mode, xyz(50, 0, HOVER));
            set_to_an_end_of_its_range(lope_setting_at(i / 2), i % 2);
            for (int tick = 0; tick < 6; tick++) {
                hold(tick < 4 ? FORWARD : NOTHING);
                set_jump(tick > 2);
                run_ticks(1);
            }
            assert_true(isfinite(size_of(feet()) + speed() + yaw()));
        }
    }
}

TEST(bad_vectors_are_refused)
{
    spawn_on_floor();
    for (uint32_t i = 0; i < COUNT_OF(bad_vectors); i++) {
        const lope_vec3 bad = bad_vectors[i];
        lope_vec3 place;
        assert_bad(lope_character_teleport(stage.hero, bad), "position");
        assert_bad(lope_character_set_velocity(stage.hero, bad), "velocity");
        assert_bad(lope_character_launch(stage.hero, bad, 0), "velocity");
        assert_bad(lope_character_add_impulse(stage.hero, bad, false), "impulse");
        assert_bad(lope_character_add_force(stage.hero, bad), "force");
        assert_bad(lope_world_find_free_place(stage.world, NULL, bad, 10, &place), "wanted");
        assert_bad(
            lope_character_step(stage.hero, 1, 0.1, &(lope_command){sizeof(lope_command), .move = bad}),
            "move");
        assert_false(lope_character_fits(stage.hero, bad, 88));
        assert_false(lope_character_find_floor(stage.hero, bad, 50, NULL, NULL));
    }
}

TEST(bad_numbers_and_choices_are_refused)
{
    spawn_on_floor();
    lope_vec3 place;
    assert_bad(lope_character_set_yaw(stage.hero, NAN), "yaw");
    assert_bad(lope_character_set_mode(stage.hero, (lope_mode)99, 0), "mode");
    assert_bad(lope_character_set_mode(stage.hero, LOPE_MODE_FLYING, 3), "sub_mode");
    assert_bad(lope_character_launch(stage.hero, UP, 64), "flags");
    assert_bad(lope_character_apply(stage.hero, &(lope_change){.type = (lope_change_type)99}), "type");
    assert_bad(lope_character_raise(stage.hero, &(lope_event){.type = (lope_event_type)99}), "type");
    assert_bad(lope_character_predict_stop(stage.hero, NAN, &place), "seconds");
    assert_bad(lope_character_predict_path(stage.hero, NULL, 0.1, NULL, 5), "positions");
    assert_bad(lope_world_find_free_place(stage.world, NULL, NOTHING, -1, &place), "reach");
    assert_bad(lope_world_set_time_dilation(stage.world, -1), "dilation");
    assert_bad(lope_world_tick(stage.world, -0.1), "seconds");
    assert_bad(lope_world_tick(stage.world, NAN), "seconds");
    assert_bad(lope_world_tick(stage.world, 11), "seconds");
    assert_int_equal(lope_world_tick_number(stage.world), 0);
}

#define assert_bad_command(field, value)                                                                \
    do {                                                                                                \
        lope_command command = {sizeof command, .move = FORWARD};                                       \
        command.field = value;                                                                          \
        assert_bad(lope_character_step(stage.hero, 1, 0.1, &command), #field);                          \
        assert_bad(lope_character_predict_path(stage.hero, &command, 0.1, &(lope_vec3){0}, 1), #field); \
    } while (0)

TEST(a_bad_command_is_neither_run_nor_predicted)
{
    spawn_on_floor();
    assert_bad_command(size, 0);
    assert_bad_command(view_yaw, NAN);
    assert_bad_command(view_pitch, INFINITY);
    assert_bad_command(requested_velocity, bad_vectors[0]);
    assert_bad_command(animation_translation, bad_vectors[1]);
    assert_bad_command(animation_yaw, NAN);
    assert_bad(lope_character_step(stage.hero, 1, -0.1, &(lope_command){.size = sizeof(lope_command)}),
               "seconds");
}

TEST(a_refused_consume_uses_up_no_input)
{
    spawn_on_floor();
    tap_jump();
    lope_command command;
    assert_int_equal(lope_character_consume(stage.hero, NULL, sizeof command), LOPE_ERROR_ARGUMENT);
    assert_int_equal(lope_character_consume(stage.hero, &command, 0), LOPE_ERROR_ARGUMENT);
    run_ticks(1);
    assert_int_equal(seen(LOPE_EVENT_JUMPED), 1);
}

TEST(a_characters_pawn_is_not_destroyed_by_itself)
{
    spawn_on_floor();
    lope_pawn_destroy(stage.pawn);
    assert_non_null(strstr(stage.watcher.message, "belongs to a character"));
    hold(FORWARD);
    run_seconds(1);
    assert_near(speed(), 600, 1e-6);
}

#define assert_bad_arm(field, value)                                                           \
    do {                                                                                       \
        lope_spring_arm bad = arm;                                                             \
        bad.field = value;                                                                     \
        assert_bad(lope_spring_arm_update(&bad, stage.hero, UP, 0.1, &camera), "arm." #field); \
    } while (0)

TEST(a_bad_spring_arm_leaves_the_camera_where_it_was)
{
    spawn_on_floor();
    lope_spring_arm arm;
    lope_vec3 camera = RIGHT;
    assert_ok(lope_spring_arm_init(&arm, sizeof arm, &stage.space));
    assert_bad_arm(max_length, -1);
    assert_bad_arm(probe_radius, 0);
    assert_bad_arm(return_half_life, -1);
    assert_bad_arm(length, NAN);
    assert_bad_arm(offset, bad_vectors[0]);
    assert_bad(lope_spring_arm_update(&arm, stage.hero, bad_vectors[1], 0.1, &camera), "eye");
    assert_bad(lope_spring_arm_update(&arm, stage.hero, UP, NAN, &camera), "seconds");
    assert_near(arm.length, 400, 0);
    assert_vector_near(camera, RIGHT, 0);
}

#define assert_bad_character(field, value)                                                    \
    do {                                                                                      \
        lope_character_def def = stage.def;                                                   \
        def.field = value;                                                                    \
        assert_bad(lope_character_create(stage.world, &def, &(lope_character *){0}), #field); \
    } while (0)

TEST(a_bad_character_is_not_made)
{
    spawn_on_floor();
    assert_bad_character(size, 0);
    assert_bad_character(position, bad_vectors[0]);
    assert_bad_character(velocity, bad_vectors[1]);
    assert_bad_character(yaw, INFINITY);
    assert_bad_character(mode, (lope_mode)99);
    assert_bad_character(max_events, 1);
    assert_bad_character(max_events, 256);
    assert_bad_character(max_sources, 17);
    assert_bad_character(settings, &(lope_settings){0});
    stage.def.id = lope_character_id(stage.hero);
    assert_harmless(lope_character_create(stage.world, &stage.def, &(lope_character *){0}), LOPE_ERROR_EXISTS,
                    "id");
    assert_int_equal(lope_world_character_count(stage.world), 1);
}

#define assert_bad_source(kind, field, value)                                  \
    do {                                                                       \
        lope_source_def def = source_of(kind, 1);                              \
        def.field = value;                                                     \
        assert_bad(lope_character_add_source(stage.hero, &def, NULL), #field); \
    } while (0)

TEST(a_bad_source_is_not_added)
{
    spawn_on_floor();
    assert_bad_source(LOPE_SOURCE_CONSTANT, type, (lope_source_type)99);
    assert_bad_source(LOPE_SOURCE_CONSTANT, flags, 1U << 20);
    assert_bad_source(LOPE_SOURCE_CONSTANT, finish, (lope_finish)9);
    assert_bad_source(LOPE_SOURCE_CONSTANT, vector, bad_vectors[0]);
    assert_bad_source(LOPE_SOURCE_CONSTANT, duration, NAN);
    assert_bad_source(LOPE_SOURCE_CONSTANT, finish_velocity, bad_vectors[1]);
    assert_bad_source(LOPE_SOURCE_CONSTANT, finish_speed, -1);
    assert_bad_source(LOPE_SOURCE_RADIAL, strength, NAN);
    assert_bad_source(LOPE_SOURCE_RADIAL, distance, NAN);
    assert_bad_source(LOPE_SOURCE_MOVE_TO, point, bad_vectors[2]);
    assert_bad_source(LOPE_SOURCE_MOVE_TO, duration, -1);
    assert_bad_source(LOPE_SOURCE_JUMP, height, INFINITY);
}

TEST(unknown_ids_are_refused)
{
    spawn_on_floor();
    lope_source_def def = source_of(LOPE_SOURCE_CONSTANT, 1);
    def.time_curve = 5;
    assert_bad(lope_character_add_source(stage.hero, &def, NULL), "time_curve");
    def = source_of(LOPE_SOURCE_CUSTOM, 1);
    def.function = 5;
    assert_bad(lope_character_add_source(stage.hero, &def, NULL), "function");
    assert_harmless(lope_character_aim_source(stage.hero, 5, UP), LOPE_ERROR_NOT_FOUND, "source");
    assert_harmless(lope_character_set_mode(stage.hero, LOPE_MODE_CUSTOM, 5), LOPE_ERROR_NOT_FOUND,
                    "extension");
    assert_harmless(lope_character_remove_extension(stage.hero, 5), LOPE_ERROR_NOT_FOUND, "extension");
}

TEST(bad_materials_and_curves_are_refused)
{
    spawn_on_floor();
    lope_material material = plain_material();
    assert_bad(lope_world_set_material(stage.world, 65536, &material), "number");
    material.friction_scale = -1;
    assert_bad(lope_world_set_material(stage.world, 0, &material), "friction_scale");
    material = plain_material();
    material.surface_velocity = bad_vectors[0];
    assert_bad(lope_world_set_material(stage.world, 0, &material), "surface_velocity");

    const lope_curve_key keys[] = {{1, 0}, {0, 0}, {2, NAN}};
    assert_bad(lope_world_set_curve(stage.world, 0, &(lope_curve){keys, 1}), "id");
    assert_bad(lope_world_set_curve(stage.world, 256, &(lope_curve){keys, 1}), "id");
    assert_bad(lope_world_set_curve(stage.world, 1, &(lope_curve){keys, 2}), "curve");
    assert_bad(lope_world_set_curve(stage.world, 1, &(lope_curve){keys + 1, 2}), "curve");
}

#define assert_bad_material(field, value)                                  \
    do {                                                                   \
        lope_material bad = plain_material();                              \
        bad.field = value;                                                 \
        assert_bad(lope_world_set_material(stage.world, 0, &bad), #field); \
    } while (0)

TEST(a_refused_material_leaves_the_one_before_it)
{
    spawn_on_floor();
    lope_material mud = plain_material();
    mud.speed_scale = 0.5;
    assert_ok(lope_world_set_material(stage.world, 0, &mud));
    assert_bad_material(size, 0);
    assert_bad_material(acceleration_scale, NAN);
    assert_bad_material(speed_scale, -1);
    assert_bad_material(walkable_angle, 91);
    hold(FORWARD);
    run_seconds(1);
    assert_near(speed(), 300, 1e-6);
}

TEST(calls_out_of_turn_are_refused)
{
    spawn_on_floor();
    assert_harmless(lope_world_range(stage.world, 0, 1), LOPE_ERROR_STATE, "tick");
    assert_harmless(lope_world_end(stage.world), LOPE_ERROR_STATE, "tick");
    assert_harmless(lope_character_move(stage.hero, FORWARD, LOPE_MOVE_STOP, NULL), LOPE_ERROR_STATE, "hook");
    assert_harmless(lope_character_accelerate(stage.hero, FORWARD, 1, 1, 1, 1), LOPE_ERROR_STATE, "hook");
    assert_ok(lope_world_begin(stage.world, 0.1));
    assert_harmless(lope_world_begin(stage.world, 0.1), LOPE_ERROR_STATE, "tick");
    assert_harmless(lope_character_create(stage.world, &stage.def, &(lope_character *){0}), LOPE_ERROR_STATE,
                    "tick");
    assert_bad(lope_world_range(stage.world, 1, UINT32_MAX), "count");
    lope_character_destroy(stage.hero);
    assert_int_equal(lope_world_character_count(stage.world), 1);
    assert_ok(lope_world_end(stage.world));
}

TEST(a_world_in_metres_refuses_collision_in_centimetres)
{
    lope_world_def def;
    lope_world_def_init(&def, sizeof def);
    def.host = *lope_world_host(stage.world);
    def.space = lope_space_gltf();
    def.collision = lope_world_collision(stage.world);
    lope_world *world = NULL;
    assert_bad(lope_world_create(&def, &world), "units_per_metre");
    assert_null(world);
}

TEST(a_world_and_a_character_need_no_definition)
{
    lope_world *world = NULL;
    lope_character *character = NULL;
    assert_ok(lope_world_create(NULL, &world));
    assert_ok(lope_character_create(world, NULL, &character));
    assert_int_equal(lope_character_mode(character), LOPE_MODE_FALLING);
    lope_world_destroy(world);
}

TEST(a_null_object_is_refused_and_its_getters_give_zero)
{
    lope_vec3 place;
    uint32_t count = 5;
    const lope_result results[] = {
        lope_world_create(NULL, NULL),
        lope_world_tick(NULL, 0.1),
        lope_world_range(NULL, 0, 0),
        lope_world_end(NULL),
        lope_world_set_tick_number(NULL, 1),
        lope_world_set_time_dilation(NULL, 1),
        lope_world_set_material(NULL, 0, NULL),
        lope_world_set_curve(NULL, 1, NULL),
        lope_world_set_source_function(NULL, 1, NULL, NULL),
        lope_world_find_free_place(NULL, NULL, NOTHING, 1, &place),
        lope_character_create(NULL, &stage.def, &stage.hero),
        lope_character_create(stage.world, &stage.def, NULL),
        lope_character_teleport(NULL, NOTHING),
        lope_character_add_source(NULL, NULL, NULL),
        lope_character_add_extension(NULL, NULL),
        lope_character_remove_extension(NULL, 1),
        lope_character_accelerate(NULL, NOTHING, 1, 1, 1, 1),
        lope_character_move(NULL, NOTHING, LOPE_MOVE_STOP, NULL),
        lope_character_raise(NULL, NULL),
        lope_character_consume(NULL, NULL, 0),
        lope_character_step(NULL, 1, 1, NULL),
        lope_character_set_manual(NULL, true),
        lope_character_apply(NULL, NULL),
        lope_character_set_recorder(NULL, NULL, NULL),
        lope_character_predict_stop(NULL, 1, &place),
        lope_character_predict_path(NULL, NULL, 1, &place, 1),
        lope_character_set_debug_draw(NULL, NULL, NULL),
        lope_spring_arm_update(NULL, NULL, NOTHING, 1, &place),
    };
    for (uint32_t i = 0; i < COUNT_OF(results); i++) {
        assert_int_equal(results[i], LOPE_ERROR_ARGUMENT);
    }
    assert_false(lope_world_tick_number(NULL) || lope_world_character_count(NULL) ||
                 lope_world_character_at(NULL, 0) || lope_world_find_character(NULL, 1) ||
                 lope_world_collision(NULL) || lope_world_space(NULL) || lope_world_host(NULL));
    assert_false(lope_character_pawn(NULL) || lope_character_world(NULL) || lope_character_id(NULL) ||
                 lope_character_user(NULL) || lope_character_mode(NULL) || lope_character_sub_mode(NULL) ||
                 lope_character_is_crouched(NULL) || lope_character_space(NULL) ||
                 lope_character_settings(NULL) || lope_character_floor(NULL, NULL) ||
                 lope_character_has_source(NULL, 1, NULL) || lope_character_extension_state(NULL, 1) ||
                 lope_character_step_refusal(NULL) || lope_character_landing_refusal(NULL) ||
                 lope_character_query(NULL).mask);
    assert_near(speed() + size_of(feet()) + yaw() + lope_character_capsule(NULL).radius +
                    lope_character_drawn(NULL, 1).yaw,
                0, 0);
    assert_null(lope_character_events(NULL, &count));
    assert_int_equal(count, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGED(every_number_among_the_settings_has_a_range),
        STAGED(settings_that_make_no_sense_are_refused),
        STAGED(the_ends_of_every_range_keep_the_state_finite),
        STAGED(bad_vectors_are_refused),
        STAGED(bad_numbers_and_choices_are_refused),
        STAGED(a_bad_command_is_neither_run_nor_predicted),
        STAGED(a_refused_consume_uses_up_no_input),
        STAGED(a_characters_pawn_is_not_destroyed_by_itself),
        STAGED(a_bad_spring_arm_leaves_the_camera_where_it_was),
        STAGED(a_bad_character_is_not_made),
        STAGED(a_bad_source_is_not_added),
        STAGED(unknown_ids_are_refused),
        STAGED(bad_materials_and_curves_are_refused),
        STAGED(a_refused_material_leaves_the_one_before_it),
        STAGED(calls_out_of_turn_are_refused),
        STAGED(a_world_in_metres_refuses_collision_in_centimetres),
        STAGED(a_world_and_a_character_need_no_definition),
        STAGED(a_null_object_is_refused_and_its_getters_give_zero),
    };
    return RUN_TESTS(tests);
}
