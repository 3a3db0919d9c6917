/* The playground without its window: SDL's events go in, and each recording is replayed. */
#include "sdl/fake_devices.h"
#include "support/test.h"

#include "playground/controls.h"
#include "playground/crates.h"
#include "playground/tuner.h"
#include "sim/vectors.h"

#include <SDL.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define HOVER 0.03 /* A walking character's feet are within this of its floor. */

enum {
    SECOND = 60
};

typedef struct session {
    options given;
    game *played;
    controls hands;
    char folder[32], level[64], recording[64], profile[64];
} session;

static int make_session(void **state)
{
    session *s = *state = calloc(1, sizeof *s);
    assert_non_null(s);
    snprintf(s->folder, sizeof s->folder, "playground-XXXXXX");
    assert_non_null(mkdtemp(s->folder));
    snprintf(s->level, sizeof s->level, "%s/level.obj", s->folder);
    snprintf(s->recording, sizeof s->recording, "%s/recording.json", s->folder);
    snprintf(s->profile, sizeof s->profile, "%s/keys.json", s->folder);
    start_sdl();
    return 0;
}

static int end_session(void **state)
{
    session *s = *state;
    controls_release(&s->hands);
    game_destroy(s->played);
    stop_sdl();
    remove(s->level);
    remove(s->recording);
    remove(s->profile);
    const int result = rmdir(s->folder);
    free(s);
    return result;
}

static void play(session *s, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        controls_poll(&s->hands);
        controls_tick(&s->hands);
        assert_true(game_tick(s->played, &(sim_problem){0}));
    }
}

static session *begin(void **state)
{
    session *s = *state;
    sim_problem problem = {0};
    s->played = game_create(&s->given, &problem);
    assert_string_equal(problem.message, "");
    assert_true(controls_init(&s->hands, s->played, s->profile, &problem));
    play(s, 1);
    return s;
}

static void set_key(SDL_Scancode key, bool is_down)
{
    push_key((int)key, 0, is_down, false);
}

static void hold(session *s, SDL_Scancode key, int ticks)
{
    set_key(key, true);
    play(s, ticks);
    set_key(key, false);
    play(s, 1);
}

static void tap(session *s, SDL_Scancode key)
{
    hold(s, key, 1);
}

static session *begin_at(void **state, SDL_Scancode station_key)
{
    session *s = begin(state);
    tap(s, station_key);
    play(s, SECOND / 2);
    return s;
}

static lope_vec3 feet(const session *s)
{
    return lope_character_position(s->played->hero);
}

static void assert_stands_at_height(const session *s, double height)
{
    assert_int_equal(lope_character_mode(s->played->hero), LOPE_MODE_WALKING);
    assert_near(feet(s).y, height, HOVER);
}

/* Plays the saved file as lope-sim does, on the built-in scene. */
static void assert_replays(session *s)
{
    sim_problem problem = {0};
    assert_true(sim_run_save(s->played->run, s->recording, &problem));
    sim_scenario *scenario = sim_scenario_load(s->recording, &problem);
    assert_non_null(scenario);
    sim_run *replay = sim_run_create(scenario, &(sim_run_options){0}, &problem);
    assert_non_null(replay);
    while (sim_run_ticks(replay) < scenario->ticks) {
        assert_true(sim_run_tick(replay, &problem));
    }
    assert_int_equal(s->played->first_crate_tick, 0);
    assert_int_equal(sim_run_totals(replay).state_hash, sim_run_totals(s->played->run).state_hash);
    sim_run_destroy(replay);
    sim_scenario_destroy(scenario);
}

TEST(the_stairs_lead_to_the_deck)
{
    session *s = begin(state);
    hold(s, SDL_SCANCODE_W, 170);
    assert_stands_at_height(s, 1.8);
    assert_replays(s);
}

TEST(the_middle_ramp_leads_to_the_deck)
{
    session *s = begin_at(state, SDL_SCANCODE_2);
    hold(s, SDL_SCANCODE_W, 2 * SECOND);
    assert_stands_at_height(s, 1.8);
    assert_replays(s);
}

TEST(a_ledge_is_mantled)
{
    session *s = begin_at(state, SDL_SCANCODE_3);
    hold(s, SDL_SCANCODE_W, SECOND);
    assert_stands_at_height(s, 0);
    tap(s, SDL_SCANCODE_E);
    play(s, 3 * SECOND);
    assert_stands_at_height(s, 1.6);
    assert_replays(s);
}

TEST(the_pool_is_deep_enough_to_swim)
{
    session *s = begin_at(state, SDL_SCANCODE_4);
    hold(s, SDL_SCANCODE_W, 90);
    assert_int_equal(lope_character_mode(s->played->hero), LOPE_MODE_SWIMMING);
    assert_replays(s);
}

TEST(the_ladder_leads_up_the_tower)
{
    session *s = begin_at(state, SDL_SCANCODE_5);
    hold(s, SDL_SCANCODE_W, 190);
    assert_stands_at_height(s, 5);
    assert_replays(s);
}

TEST(the_shuttle_carries_its_rider_there_and_back_again_and_again)
{
    session *s = begin_at(state, SDL_SCANCODE_6);
    play(s, 7 * SECOND - 60);
    hold(s, SDL_SCANCODE_W, 55);
    play(s, 30);
    const double boarded = feet(s).z;
    for (int trip = 0; trip < 2; trip++) {
        play(s, 210);
        assert_near(feet(s).z, boarded + 5, 0.01);
        play(s, 210);
        assert_near(feet(s).z, boarded, 0.01);
    }
    assert_replays(s);
}

TEST(crates_are_pushed_and_the_first_touch_is_noted)
{

    session *s = begin_at(state, SDL_SCANCODE_0);
    assert_int_equal(s->played->first_crate_tick, 0);
    assert_vector_near(s->played->crates[1].now.position, course_crates[1], 0.05);
    hold(s, SDL_SCANCODE_W, 3 * SECOND);
    assert_between(s->played->crates[1].now.position.x, course_crates[1].x + 1, 19);
    assert_between(s->played->first_crate_tick, SECOND, 2 * SECOND);
}

TEST(a_gamepad_walks_looks_and_sprints_until_it_is_unplugged)
{
    session *s = begin(state);
    const int64_t pad = plug_in_gamepad(PLAIN_PAD);
    play(s, 1);
    set_gamepad_axis(pad, SDL_CONTROLLER_AXIS_RIGHTX, INT16_MAX);
    play(s, SECOND / 2);
    set_gamepad_axis(pad, SDL_CONTROLLER_AXIS_RIGHTX, 0);
    assert_near(lope_pawn_view_yaw(lope_character_pawn(s->played->hero)), 90, 0.01);
    tap(s, SDL_SCANCODE_8);
    set_gamepad_axis(pad, SDL_CONTROLLER_AXIS_LEFTX, INT16_MAX);
    set_gamepad_axis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, INT16_MAX);
    push_mouse_motion(100, 0);
    play(s, 45);
    assert_between(sim_length(lope_character_velocity(s->played->hero)), 4, 6.6);
    unplug_gamepad(pad);
    play(s, 2 * SECOND);
    assert_near(sim_length(lope_character_velocity(s->played->hero)), 0, 0);
    assert_replays(s);
}

TEST(losing_the_focus_lets_go_of_the_keys)
{
    session *s = begin(state);
    set_key(SDL_SCANCODE_W, true);
    play(s, SECOND / 2);
    assert_between(lope_character_velocity(s->played->hero).z, 2, 4);
    push_focus(false);
    play(s, SECOND);
    assert_near(lope_character_velocity(s->played->hero).z, 0, 0);
    assert_replays(s);
}

TEST(the_mouse_turns_the_view_only_while_it_is_held)
{
    session *s = begin(state);
    push_mouse_motion(100, 0);
    tap(s, SDL_SCANCODE_LSHIFT);
    tap(s, SDL_SCANCODE_ESCAPE);
    push_mouse_motion(300, 0);
    play(s, 1);
    assert_near(lope_pawn_view_yaw(lope_character_pawn(s->played->hero)), 10, 1e-9);
    assert_replays(s);
}

TEST(a_setting_changes_only_while_the_panel_is_open)
{
    session *s = begin(state);
    tap(s, SDL_SCANCODE_RIGHT);
    tap(s, SDL_SCANCODE_TAB);
    tap(s, SDL_SCANCODE_RIGHT);
    tap(s, SDL_SCANCODE_RIGHT);
    assert_near(lope_character_settings(s->played->hero)->jump_velocity, 4.4, 0);
    hold(s, SDL_SCANCODE_SPACE, 10);
    assert_replays(s);
    tap(s, SDL_SCANCODE_BACKSPACE);
    assert_near(lope_character_settings(s->played->hero)->jump_velocity, 4.2, 1e-12);
}

TEST(every_setting_can_be_changed_and_reset)
{
    session *s = begin(state);
    for (uint32_t i = 0; i < tuner_row_count(); i++) {
        const tuner_row row = tuner_row_at(i);
        tuner_nudge(s->played, row, strcmp(row.setting->name, "character_mask") != 0);
        const bool needs_a_plane = strcmp(row.setting->name, "constrain_to_plane") == 0;
        assert_int_equal(tuner_describe(s->played, row).is_changed, !needs_a_plane);
        play(s, 1);
        tuner_reset(s->played, row);
        assert_false(tuner_describe(s->played, row).is_changed);
    }
    play(s, 1);
    assert_replays(s);
}

TEST(a_refused_setting_is_told_and_not_recorded)
{
    session *s = begin(state);
    const tuner_row radius = tuner_row_at(tuner_find("radius"));
    for (int i = 0; i < 100; i++) {
        tuner_nudge(s->played, radius, true);
    }
    assert_non_null(strstr(s->played->notice.text, "radius"));
    assert_near(lope_character_settings(s->played->hero)->radius, 0.88, 0.011);
    play(s, SECOND);
    assert_replays(s);
}

TEST(a_plain_capsule_runs_at_its_own_setting)
{
    ((session *)*state)->given.is_plain = true;
    session *s = begin(state);
    tap(s, SDL_SCANCODE_Q);
    set_key(SDL_SCANCODE_W, true);
    play(s, SECOND / 2);
    assert_near(lope_character_velocity(s->played->hero).z, 6, 1e-9);
    assert_replays(s);
}

/* With its faces outward. */
static void write_box(FILE *file, lope_vec3 low, lope_vec3 high)
{
    for (int i = 0; i < 8; i++) {
        fprintf(file, "v %g %g %g\n", i & 1 ? high.x : low.x, i & 2 ? high.y : low.y, i & 4 ? high.z : low.z);
    }
    fputs("f -8 -6 -5 -7\nf -4 -3 -1 -2\nf -8 -7 -3 -4\nf -6 -2 -1 -5\nf -8 -4 -2 -6\nf -7 -5 -1 -3\n", file);
}

TEST(a_mesh_starts_on_a_floor_that_is_not_inside_a_solid)
{

    session *s = *state;
    FILE *file = fopen(s->level, "w");
    assert_non_null(file);
    write_box(file, xyz(95, -1, -5), xyz(105, 0, 5));
    write_box(file, xyz(96, -0.5, -4), xyz(104, 3, 4));
    write_box(file, xyz(80, -1, -5), xyz(95, 0.5, 5));
    write_box(file, xyz(105, -1, -5), xyz(120, 0.5, 5));
    assert_int_equal(fclose(file), 0);
    s->given = (options){.level = s->level, .scale = 2};
    play(begin(state), SECOND);
    assert_stands_at_height(s, 6);
    hold(s, SDL_SCANCODE_W, 8 * SECOND);
    assert_replays(s);
}

static void tap_key(session *s, SDL_Scancode key)
{
    for (int is_down = 1; is_down >= 0; is_down--) {
        push_key((int)key, 0, is_down, false);
        play(s, 2);
    }
}

TEST(chosen_keys_work_and_are_kept)
{
    session *s = begin(state);
    const int64_t pad = plug_in_gamepad(PLAIN_PAD);
    play(s, 1);
    static const SDL_Scancode path[] = {SDL_SCANCODE_F3, SDL_SCANCODE_UP,    SDL_SCANCODE_RETURN,
                                        SDL_SCANCODE_Q,  SDL_SCANCODE_RIGHT, SDL_SCANCODE_RETURN};
    for (size_t i = 0; i < SDL_arraysize(path); i++) {
        tap_key(s, path[i]);
    }
    assert_string_equal(s->played->notice.text, "roll has no key now");
    set_gamepad_axis(pad, SDL_CONTROLLER_AXIS_RIGHTY, INT16_MIN);
    play(s, 2);
    set_gamepad_axis(pad, SDL_CONTROLLER_AXIS_RIGHTY, 0);
    tap_key(s, SDL_SCANCODE_F3);
    assert_int_equal(lope_character_mode(s->played->hero), LOPE_MODE_WALKING);

    controls_release(&s->hands);
    assert_true(controls_init(&s->hands, s->played, s->profile, &(sim_problem){0}));
    const uint32_t fly = s->hands.keys.row_count - 1;
    assert_int_equal(remapper_key(&s->hands.keys, fly, 1), LOPE_KEY_PAD_RIGHT_STICK_UP);
    tap_key(s, SDL_SCANCODE_Q);
    assert_int_equal(lope_character_mode(s->played->hero), LOPE_MODE_FLYING);
}

TEST(the_crowd_walks_and_can_be_walked_through)
{
    ((session *)*state)->given.has_crowd = true;
    session *s = begin(state);
    const lope_vec3 start = lope_character_position(sim_run_character(s->played->run, 1));
    hold(s, SDL_SCANCODE_W, 6 * SECOND);
    assert_true(sim_length(sim_minus(lope_character_position(sim_run_character(s->played->run, 1)), start)) >
                2);
    assert_true(lope_character_position(s->played->hero).z > 0);
    assert_replays(s);
}

TEST(the_fence_is_vaulted_and_a_rope_holds)
{
    session *s = begin_at(state, SDL_SCANCODE_9);
    const lope_traversal *moves = sim_run_traversal(s->played->run, 0);
    hold(s, SDL_SCANCODE_W, 120);
    hold(s, SDL_SCANCODE_E, 3);
    assert_int_equal(lope_traversal_get_status(moves).move, LOPE_TRAVERSAL_VAULT);
    play(s, 90);
    assert_true(feet(s).z > 33.5);
    hold(s, SDL_SCANCODE_G, 3);
    assert_int_equal(lope_traversal_get_status(moves).move, LOPE_TRAVERSAL_ROPE);
    assert_replays(s);
}

int main(void)
{
#define IN_SESSION(test) cmocka_unit_test_setup_teardown(test, make_session, end_session)
    const struct CMUnitTest tests[] = {
        IN_SESSION(the_stairs_lead_to_the_deck),
        IN_SESSION(the_middle_ramp_leads_to_the_deck),
        IN_SESSION(a_ledge_is_mantled),
        IN_SESSION(the_pool_is_deep_enough_to_swim),
        IN_SESSION(the_ladder_leads_up_the_tower),
        IN_SESSION(the_shuttle_carries_its_rider_there_and_back_again_and_again),

        IN_SESSION(a_gamepad_walks_looks_and_sprints_until_it_is_unplugged),
        IN_SESSION(losing_the_focus_lets_go_of_the_keys),
        IN_SESSION(the_mouse_turns_the_view_only_while_it_is_held),
        IN_SESSION(a_setting_changes_only_while_the_panel_is_open),
        IN_SESSION(every_setting_can_be_changed_and_reset),
        IN_SESSION(a_refused_setting_is_told_and_not_recorded),
        IN_SESSION(a_plain_capsule_runs_at_its_own_setting),
        IN_SESSION(chosen_keys_work_and_are_kept),
        IN_SESSION(the_crowd_walks_and_can_be_walked_through),
        IN_SESSION(the_fence_is_vaulted_and_a_rope_holds),
    };
    /* Meson reads cmocka's skip() as a failure, so a test that needs a missing package is left out. */
    const struct CMUnitTest with_jolt[] = {IN_SESSION(crates_are_pushed_and_the_first_touch_is_noted)};
    const struct CMUnitTest with_level_files[] = {
        IN_SESSION(a_mesh_starts_on_a_floor_that_is_not_inside_a_solid)};
#ifdef SIM_HAS_LEVEL_FILES
    const bool has_level_files = true;
#else
    const bool has_level_files = false;
#endif
    int failures = RUN_TESTS(tests);
    failures += crates_backend() ? RUN_TESTS(with_jolt) : 0;
    failures += has_level_files ? RUN_TESTS(with_level_files) : 0;
    return failures;
}
