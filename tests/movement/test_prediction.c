/* Looking ahead. */
#include "sources.h"

enum {
    TICKS = 60
};

static void check_predicted_stop(double rate, bool is_rate_independent)
{
    stage_reset();
    stage.tick_seconds = 1 / rate;
    stage.settings.rate_independent = is_rate_independent;
    stage.settings.ground_friction = 2;
    spawn_on_floor();
    hold(xyz(1, -1, 0));
    run_seconds(1);
    lope_vec3 predicted;
    assert_ok(lope_character_predict_stop(stage.hero, stage.tick_seconds, &predicted));
    hold(NOTHING);
    run_until_still();
    assert_vector_near(feet(), predicted, 1e-3);
}

TEST(the_predicted_stop_is_where_it_stops)
{
    for (int rate = 20; rate <= 320; rate *= 2) {
        check_predicted_stop(rate, false);
        check_predicted_stop(rate, true);
    }
}

TEST(a_character_without_brakes_has_no_stop)
{
    stage.settings.ground_friction = stage.settings.braking_deceleration_walking = 0;
    spawn_on_floor();
    set_velocity(xyz(100, 0, 0));
    lope_vec3 predicted = NOTHING;
    assert_int_equal(lope_character_predict_stop(stage.hero, 1.0 / 60, &predicted), LOPE_ERROR_NOT_FOUND);
}

static void brake_gently(void *user, const lope_step *step)
{
    (void)user;
    step->pace->ground_friction = 0;
    step->pace->braking_deceleration_walking = 500;
}

TEST(the_predicted_stop_brakes_by_an_extensions_pace)
{
    spawn_on_floor();
    const lope_extension_def def = {sizeof def, .id = 1, .before = brake_gently};
    assert_ok(lope_character_add_extension(stage.hero, &def));
    set_velocity(xyz(500, 0, 0));
    run_ticks(1);
    lope_vec3 predicted;
    assert_ok(lope_character_predict_stop(stage.hero, stage.tick_seconds, &predicted));
    assert_near(predicted.x, 250, 5);
    run_until_still();
    assert_vector_near(feet(), predicted, 1e-3);
}

static void predict(const lope_command *command, lope_vec3 *path)
{
    const uint64_t hash = lope_character_hash(stage.hero);
    const size_t allocations = stage.watcher.allocations;
    assert_ok(lope_character_predict_path(stage.hero, command, stage.tick_seconds, path, TICKS));
    assert_int_equal(lope_character_hash(stage.hero), hash);
    assert_int_equal(stage.watcher.allocations, allocations);
}

static void assert_follows(const lope_vec3 *path)
{
    for (uint32_t tick = 0; tick < TICKS; tick++) {
        run_ticks(1);
        assert_vector_near(feet(), path[tick], 0);
    }
}

TEST(the_predicted_path_is_the_one_that_it_takes_over_steps_and_along_walls)
{
    add_step(100, 30);
    add_step(300, 500);
    spawn_on_floor();
    hold(xyz(1, 0.5, 0));
    run_ticks(2);
    lope_source_def wind = constant_source(xyz(0, 50, 0), 0.3);
    wind.flags = LOPE_SOURCE_FLAG_ADDITIVE;
    add_source(&wind);
    lope_vec3 path[TICKS];
    predict(NULL, path);
    assert_follows(path);
    assert_stands_at(30);
}

TEST(a_predicted_jump_is_pressed_once_and_raises_no_event)
{
    spawn_on_floor();
    lope_vec3 path[TICKS];
    predict(&(lope_command){sizeof(lope_command), LOPE_COMMAND_JUMP_PRESSED, .move = FORWARD}, path);
    run_ticks(1);
    assert_int_equal(seen(LOPE_EVENT_JUMPED), 0);
    hold(FORWARD);
    tap_jump();
    assert_follows(path);
}

static void hurry(void *user, const lope_step *step)
{
    (void)user;
    lope_settings settings;
    assert_ok(lope_character_copy_settings(step->character, &settings, sizeof settings));
    settings.max_walk_speed += 5;
    assert_ok(lope_character_set_settings(step->character, &settings));
}

TEST(a_predicted_path_starts_from_changed_settings_and_changes_only_its_copy)
{
    spawn_on_floor();
    stage.settings.max_walk_speed = 100;
    apply_settings();
    const lope_extension_def def = {sizeof def, .id = 1, .after = hurry};
    assert_ok(lope_character_add_extension(stage.hero, &def));
    hold(FORWARD);
    run_ticks(1);
    lope_vec3 path[TICKS];
    predict(NULL, path);
    assert_follows(path);
    assert_near(speed(), 100 + 5 * TICKS, 1e-6);
}

static void count_ticks(void *user, const lope_step *step)
{
    *(uint32_t *)user += step->is_prediction;
    step->state[0]++;
}

TEST(extensions_run_on_a_copy_and_are_told_so)
{
    uint32_t predicted_ticks = 0;
    spawn_on_floor();
    const lope_extension_def def = {sizeof def, .id = 1, .state_size = 1, .user = &predicted_ticks,
                                    .before = count_ticks};
    assert_ok(lope_character_add_extension(stage.hero, &def));
    lope_vec3 path[TICKS];
    predict(NULL, path);
    assert_int_equal(predicted_ticks, TICKS);
    assert_int_equal(lope_character_extension_state(stage.hero, 1)[0], 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGED(the_predicted_stop_is_where_it_stops),
        STAGED(a_character_without_brakes_has_no_stop),
        STAGED(the_predicted_stop_brakes_by_an_extensions_pace),
        STAGED(the_predicted_path_is_the_one_that_it_takes_over_steps_and_along_walls),
        STAGED(a_predicted_jump_is_pressed_once_and_raises_no_event),
        STAGED(a_predicted_path_starts_from_changed_settings_and_changes_only_its_copy),
        STAGED(extensions_run_on_a_copy_and_are_told_so),
    };
    return RUN_TESTS(tests);
}
