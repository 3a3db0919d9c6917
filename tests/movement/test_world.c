/* A world's characters, ticks, events and memory. */
#include "lope/player.h"
#include "sources.h"

#include <string.h>

TEST(characters_stand_in_order_of_their_ids)
{
    const uint64_t ids[] = {50, 7, 0, 20};
    const uint64_t ordered[] = {7, 20, 50, 51};
    stage.def.user = &stage;
    for (uint32_t i = 0; i < COUNT_OF(ids); i++) {
        stage.def.id = ids[i];
        spawn_other(NOTHING);
    }
    assert_int_equal(lope_world_character_count(stage.world), 4);
    for (uint32_t i = 0; i < COUNT_OF(ordered); i++) {
        const lope_character *character = lope_world_character_at(stage.world, i);
        assert_int_equal(lope_character_id(character), ordered[i]);
        assert_ptr_equal(lope_world_find_character(stage.world, ordered[i]), character);
        assert_ptr_equal(lope_character_world(character), stage.world);
        assert_ptr_equal(lope_character_user(character), &stage);
    }
    assert_null(lope_world_character_at(stage.world, 4));
    lope_character_destroy(lope_world_find_character(stage.world, 20));
    assert_null(lope_world_find_character(stage.world, 20));
    assert_int_equal(lope_character_id(lope_world_character_at(stage.world, 1)), 50);
}

TEST(a_player_outlives_the_character_that_it_possessed)
{
    spawn_on_floor();
    lope_player *player = NULL;
    assert_ok(lope_player_create(stage.pawn, NULL, &player));
    assert_ok(lope_input_key(lope_player_input(player), LOPE_KEY_W, 1));
    spawn(xyz(0, 0, HOVER));
    assert_null(lope_player_pawn(player));
    assert_ok(lope_player_tick(player, stage.tick_seconds));

    assert_ok(lope_player_possess(player, stage.pawn));
    assert_ok(lope_player_tick(player, stage.tick_seconds));
    run_ticks(1);
    assert_between(velocity().x, 34, 35);
    const lope_world_def def = stage_world_def();
    stage_replace_world(&def);
    assert_null(lope_player_pawn(player));
    lope_player_destroy(player);
}

TEST(a_world_shows_what_it_was_made_with)
{
    assert_ptr_equal(lope_world_host(stage.world)->user, &stage.watcher);
    assert_ptr_equal(lope_world_collision(stage.world)->user, lope_scene_collision(stage.scene)->user);
    assert_near(lope_world_space(stage.world)->units_per_metre, 100, 0);
    assert_true(lope_simulation_version() > 0);
}

TEST(a_range_moves_its_own_characters_alone)
{
    spawn(NOTHING);
    const lope_character *second = spawn_other(NOTHING);
    assert_ok(lope_world_begin(stage.world, 0.1));
    assert_int_equal(lope_world_tick_number(stage.world), 1);
    assert_ok(lope_world_range(stage.world, 1, 1));
    assert_near(feet().z, 0, 0);
    assert_near(lope_character_position(second).z, -4.9, 1e-9);
    assert_ok(lope_world_range(stage.world, 0, 1));
    assert_ok(lope_world_end(stage.world));
    assert_near(feet().z, -4.9, 1e-9);
}

TEST(a_tick_moves_a_character_once_however_often_it_is_asked)
{
    spawn_in(LOPE_MODE_FLYING, NOTHING);
    stage.settings.fluid_friction = 0;
    apply_settings();
    set_velocity(xyz(60, 0, 0));
    lope_command command;
    assert_ok(lope_command_init(&command, sizeof command));
    assert_ok(lope_world_begin(stage.world, 0.5));
    assert_ok(lope_character_step(stage.hero, 1, 0.5, &command));
    assert_ok(lope_world_range(stage.world, 0, 1));
    assert_ok(lope_world_end(stage.world));
    assert_near(feet().x, 30, 1e-9);

    assert_ok(lope_world_set_tick_number(stage.world, 0));
    assert_ok(lope_world_begin(stage.world, 0.5));
    assert_ok(lope_world_range(stage.world, 0, 1));
    assert_ok(lope_world_range(stage.world, 0, 1));
    assert_ok(lope_world_end(stage.world));
    assert_near(feet().x, 60, 1e-9);
}

TEST(a_newcomer_never_gets_the_id_of_one_that_is_gone)
{
    lope_character *first = spawn_other(NOTHING);
    const uint64_t id = lope_character_id(first);
    lope_character_destroy(first);
    assert_int_equal(lope_character_id(spawn_other(NOTHING)), id + 1);
}

TEST(settings_are_changed_through_a_copy)
{
    spawn_on_floor();
    lope_settings settings;
    assert_ok(lope_character_copy_settings(stage.hero, &settings, sizeof settings));
    settings.max_walk_speed = 250;
    assert_ok(lope_character_set_settings(stage.hero, &settings));
    assert_near(lope_character_settings(stage.hero)->max_walk_speed, 250, 0);
    assert_near(lope_character_settings(stage.hero)->mass, 100, 0);
}

TEST(the_tick_number_can_be_wound)
{
    spawn(NOTHING);
    assert_ok(lope_world_set_tick_number(stage.world, 999));
    run_ticks(1);
    assert_int_equal(lope_world_tick_number(stage.world), 1000);
    assert_int_equal(lope_character_query(stage.hero).tick, 1000);
}

TEST(time_dilation_scales_the_tick)
{
    spawn(NOTHING);
    assert_ok(lope_world_set_time_dilation(stage.world, 0.5));
    run_seconds(2);
    assert_near(feet().z, -GRAVITY / 2, 1e-6);
}

TEST(a_manual_character_moves_by_its_own_steps_alone)
{
    spawn_on_floor();
    assert_ok(lope_character_set_manual(stage.hero, true));
    hold(FORWARD);
    run_ticks(5);
    assert_near(feet().x, 0, 0);
    for (uint64_t tick = 1; tick <= 60; tick++) {
        lope_command command;
        assert_ok(lope_character_consume(stage.hero, &command, sizeof command));
        assert_ok(lope_character_step(stage.hero, tick, 1.0 / 60, &command));
    }
    assert_near(feet().x, 517.04, 0.01);
}

static lope_result pass_on(void *user, const lope_character *character, const lope_change *change)
{
    (void)character;
    return change->type == LOPE_CHANGE_FORCE ? LOPE_ERROR_STATE : lope_character_apply(user, change);
}

TEST(a_recorder_sees_changes_that_another_character_can_apply_and_may_refuse_them)
{
    spawn(NOTHING);
    lope_character *twin = spawn_other(NOTHING);
    assert_ok(lope_character_set_recorder(stage.hero, pass_on, twin));
    assert_refused(&stage.watcher, lope_character_set_recorder(stage.hero, pass_on, NULL), LOPE_ERROR_EXISTS,
                   "recorder");
    stage.settings.gravity_scale = 0.3;
    apply_settings();
    set_velocity(xyz(1, 2, 3));
    assert_ok(lope_character_teleport(stage.hero, xyz(50, 0, 0)));
    assert_ok(lope_character_set_yaw(stage.hero, 40));
    assert_ok(lope_character_set_mode(stage.hero, LOPE_MODE_FLYING, 0));
    assert_ok(lope_character_launch(stage.hero, xyz(0, 90, 0), LOPE_LAUNCH_ADD_VERTICAL));
    assert_ok(lope_character_add_impulse(stage.hero, xyz(0, 0, 70), true));
    assert_int_equal(lope_character_add_force(stage.hero, xyz(9999, 0, 0)), LOPE_ERROR_STATE);
    const lope_source_def def = source_of(LOPE_SOURCE_MOVE_TO_DYNAMIC, 1);
    const uint16_t id = add_source(&def);
    assert_ok(lope_character_aim_source(stage.hero, id, xyz(0, 400, 0)));
    run_ticks(5);
    assert_ok(lope_character_remove_source(stage.hero, id));
    run_ticks(5);
    assert_vector_near(lope_character_position(twin), feet(), 0);
    assert_near(lope_character_yaw(twin), 40, 0);
    assert_ok(lope_character_set_recorder(stage.hero, NULL, NULL));
    assert_ok(lope_character_add_force(stage.hero, FORWARD));
}

TEST(events_last_one_tick_and_include_those_of_the_calls_before_it)
{
    spawn_on_floor();
    run_ticks(1);
    assert_ok(lope_character_teleport(stage.hero, xyz(90, 0, HOVER)));
    tap_jump();
    run_ticks(1);
    uint32_t count = 0;
    const lope_event *events = lope_character_events(stage.hero, &count);
    assert_int_equal(count, 3);
    assert_int_equal(events[0].type, LOPE_EVENT_TELEPORTED);
    run_ticks(1);
    lope_character_events(stage.hero, &count);
    assert_int_equal(count, 0);
}

TEST(a_full_list_of_events_says_how_many_were_lost)
{
    stage.def.max_events = 4;
    spawn_on_floor();
    run_ticks(1);
    for (uint32_t code = 0; code < 10; code++) {
        lope_character_raise(stage.hero, &(lope_event){.type = LOPE_EVENT_CUSTOM, .code = code});
    }
    run_ticks(1);
    assert_int_equal(last_event(LOPE_EVENT_CUSTOM).code, seen(LOPE_EVENT_CUSTOM) - 1);
    assert_int_equal(seen(LOPE_EVENT_CUSTOM) + last_event(LOPE_EVENT_OVERFLOW).code, 10);
}

TEST(a_teleport_after_a_tick_full_of_events_is_told_in_the_next)
{
    stage.def.max_events = 2;
    spawn_on_floor();
    tap_jump();
    run_ticks(1);
    assert_ok(lope_character_teleport(stage.hero, xyz(500, 0, 300)));
    run_ticks(1);
    assert_int_equal(seen(LOPE_EVENT_TELEPORTED), 1);
    assert_int_equal(seen(LOPE_EVENT_OVERFLOW), 0);
}

TEST(every_mode_event_and_refusal_has_a_name)
{
    assert_string_equal(lope_mode_name(LOPE_MODE_CUSTOM), "custom");
    assert_string_equal(lope_event_name(LOPE_EVENT_WALKED_OFF_LEDGE), "walked_off_ledge");
    assert_string_equal(lope_event_name(LOPE_EVENT_OVERFLOW), "overflow");
    assert_string_equal(lope_refusal_name(LOPE_REFUSAL_TOO_HIGH), "too high");
    assert_non_null(lope_refusal_name(LOPE_REFUSAL_ON_THE_RIM));
    assert_null(lope_mode_name((lope_mode)(LOPE_MODE_CUSTOM + 1)));
    assert_null(lope_event_name((lope_event_type)EVENT_TYPES));
    assert_null(lope_refusal_name((lope_refusal)-1));
}

static lope_result find_place(lope_vec3 wanted, double reach, lope_vec3 *place)
{
    return lope_world_find_free_place(stage.world, NULL, wanted, reach, place);
}

TEST(the_nearest_free_place_is_found_within_reach)
{
    add_floor();
    add_box(xyz(-100, -900, 0), xyz(300, 900, 900));
    lope_vec3 place;
    assert_ok(find_place(xyz(-200, 0, 10), 0, &place));
    assert_vector_near(place, xyz(-200, 0, 10), 0);
    assert_ok(find_place(xyz(0, 0, 10), 500, &place));
    assert_vector_near(place, xyz(-134, 0, 10), 15);
    assert_int_equal(find_place(xyz(0, 0, 10), 100, &place), LOPE_ERROR_NOT_FOUND);
}

TEST(a_gap_that_is_too_narrow_is_no_free_place)
{
    add_floor();
    add_box(xyz(-200, -150, 0), xyz(-25, 150, 900));
    add_box(xyz(25, -150, 0), xyz(200, 150, 900));
    lope_vec3 place;
    assert_ok(find_place(xyz(0, 100, 10), 300, &place));
    assert_between(apart(place, xyz(0, 100, 10)), 70, 120);
    spawn(xyz(900, 0, HOVER));
    assert_true(lope_character_fits(stage.hero, place, 88));
    stage.settings.radius = 20;
    assert_ok(lope_world_find_free_place(stage.world, &stage.settings, xyz(0, 100, 10), 0, &place));
}

TEST(a_tick_never_allocates)
{
    lope_world_def def = stage_world_def();
    def.characters_collide = true;
    stage_replace_world(&def);
    add_water(xyz(600, -900, 0), xyz(900, 900, 900));
    add_ramp(NULL, 300, 20);
    add_mover(1, xyz(-300, -300, 0), xyz(-200, 300, 30))->velocity.x = 200;
    stage.settings.trigger_mask = 1;
    spawn_on_floor();
    for (int i = 1; i < 40; i++) {
        spawn_other(xyz(70.0 * (i % 5), 70.0 * i - 1400, 300));
    }
    const size_t allocations = stage.watcher.allocations;
    const lope_source_def source = constant_source(xyz(0, 100, 50), 0.1);
    for (int tick = 0; tick < 240; tick++) {
        hold(FORWARD);
        set_jump(tick % 50 == 0);
        set_crouch(tick % 70 > 60);
        if (tick % 40 == 0) {
            add_source(&source);
            stage.settings.radius += 1;
            apply_settings();
        }
        run_ticks(1);
    }
    assert_int_equal(stage.watcher.allocations, allocations);
}

static void stand_still(void *user, lope_source_step *step)
{
    (void)user;
    step->velocity = NOTHING;
}

/* Makes the numbered one of all the calls that allocate. */
static lope_result build_part(uint32_t part, const lope_world_def *def, lope_world **world)
{
    const lope_material material = plain_material();
    const lope_extension_def extension = {sizeof extension, .id = (uint8_t)part, .state_size = 100};
    lope_character *character = NULL;
    switch (part) {
    case 0:
        return lope_world_create(def, world);
    case 1:
    case 2:
        return lope_world_set_material(*world, 300 * part, &material);
    case 3:
    case 4:
        return lope_world_set_curve(*world, 1, &(lope_curve){&(lope_curve_key){0, 1}, 1});
    case 5:
        return lope_world_set_source_function(*world, 1, stand_still, NULL);
    case 30:
    case 31:
        return lope_character_add_extension(lope_world_character_at(*world, 0), &extension);
    default:
        return lope_character_create(*world, &stage.def, &character);
    }
}

TEST(a_failed_allocation_leaks_nothing_and_the_call_can_be_repeated)
{
    uint32_t failures = 1;
    for (size_t fail_at = 1; failures > 0; fail_at++) {
        test_host watcher = {.fail_at = fail_at};
        lope_world_def def = stage_world_def();
        def.host = test_host_callbacks(&watcher);
        def.characters_collide = true;
        lope_world *world = NULL;
        failures = 0;
        for (uint32_t part = 0; part < 32; part++) {
            const lope_result result = build_part(part, &def, &world);
            if (result != LOPE_OK) {
                assert_int_equal(result, LOPE_ERROR_OUT_OF_MEMORY);
                assert_ok(build_part(part, &def, &world));
                failures++;
            }
        }
        assert_int_equal(lope_world_character_count(world), 24);
        assert_ok(lope_world_tick(world, 0.1));
        lope_world_destroy(world);
        assert_int_equal(watcher.live_blocks, 0);
        assert_int_equal(failures, watcher.allocations >= fail_at);
    }
}

TEST(the_defaults_scale_to_the_space)
{
    const lope_space gltf = lope_space_gltf();
    lope_settings metres;
    assert_ok(lope_settings_init(&metres, sizeof metres, &gltf, LOPE_PRESET_DEFAULT));
    assert_vector_near(metres.gravity_direction, xyz(0, -1, 0), 0);
    assert_near(metres.radius, 0.34, 1e-12);
    for (uint32_t i = 0; lope_setting_at(i); i++) {
        const lope_setting *setting = lope_setting_at(i);
        if (setting->type == LOPE_SETTING_NUMBER) {
            double scaled, plain;
            memcpy(&scaled, (const uint8_t *)&metres + setting->offset, sizeof scaled);
            memcpy(&plain, (const uint8_t *)&stage.settings + setting->offset, sizeof plain);
            assert_near(scaled * (setting->is_length ? 100 : 1), plain, 1e-6);
        }
    }
}

TEST(many_characters_keep_their_own_settings_as_others_come_and_go)
{
    for (uint32_t i = 1; i <= 600; i++) {
        stage.settings.mass = 1 + i % 300;
        spawn_other(NOTHING);
    }
    for (uint64_t id = 1; id <= 450; id++) {
        lope_character_destroy(lope_world_find_character(stage.world, id));
    }
    for (uint32_t id = 451; id <= 600; id++) {
        assert_near(lope_character_settings(lope_world_find_character(stage.world, id))->mass, 1 + id % 300,
                    0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGED(characters_stand_in_order_of_their_ids),
        STAGED(a_player_outlives_the_character_that_it_possessed),
        STAGED(a_world_shows_what_it_was_made_with),
        STAGED(a_range_moves_its_own_characters_alone),
        STAGED(a_tick_moves_a_character_once_however_often_it_is_asked),
        STAGED(a_newcomer_never_gets_the_id_of_one_that_is_gone),
        STAGED(settings_are_changed_through_a_copy),
        STAGED(the_tick_number_can_be_wound),
        STAGED(time_dilation_scales_the_tick),
        STAGED(a_manual_character_moves_by_its_own_steps_alone),
        STAGED(a_recorder_sees_changes_that_another_character_can_apply_and_may_refuse_them),
        STAGED(events_last_one_tick_and_include_those_of_the_calls_before_it),
        STAGED(a_full_list_of_events_says_how_many_were_lost),
        STAGED(a_teleport_after_a_tick_full_of_events_is_told_in_the_next),
        STAGED(every_mode_event_and_refusal_has_a_name),
        STAGED(the_nearest_free_place_is_found_within_reach),
        STAGED(a_gap_that_is_too_narrow_is_no_free_place),
        STAGED(a_tick_never_allocates),
        STAGED(a_failed_allocation_leaks_nothing_and_the_call_can_be_repeated),
        STAGED(the_defaults_scale_to_the_space),
        STAGED(many_characters_keep_their_own_settings_as_others_come_and_go),
    };
    return RUN_TESTS(tests);
}
