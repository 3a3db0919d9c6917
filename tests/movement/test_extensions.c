/* Hooks around the tick, and custom modes. */
#include "support/stage.h"

#include <string.h>

/* What the hooks saw, and what the custom mode is to do. */
static struct {
    char calls[16];
    lope_step step;
    double seconds;
    lope_move_kind kind;
    lope_hit hit;
    size_t snapshot_size;
} notes;

static void note(char letter)
{
    notes.calls[strlen(notes.calls) % (sizeof notes.calls - 1)] = letter;
}

static lope_extension_def extension(uint8_t id)
{
    memset(&notes, 0, sizeof notes);
    lope_extension_def def;
    assert_ok(lope_extension_def_init(&def, sizeof def));
    def.id = id;
    return def;
}

static void add(const lope_extension_def *def)
{
    assert_ok(lope_character_add_extension(stage.hero, def));
}

static void enter(const lope_extension_def *def)
{
    add(def);
    assert_ok(lope_character_set_mode(stage.hero, LOPE_MODE_CUSTOM, def->id));
}

static void write_letter(void *user, uint8_t *input)
{
    assert_int_equal(input[0], 0);
    input[0] = *(const uint8_t *)user;
}

static void note_input(void *user, const lope_step *step)
{
    (void)user;
    note((char)step->input[0]);
    step->state[0]++;
    notes.step = *step;
}

static void note_release(void *user)
{
    note(*(const char *)user);
}

static void add_lettered(uint8_t id, char *letter)
{
    lope_extension_def def = extension(id);
    def.user = letter;
    def.state_size = def.input_size = 1;
    def.write_input = write_letter;
    def.before = def.after = note_input;
    def.release = note_release;
    add(&def);
}

TEST(hooks_run_in_order_of_id_with_their_own_bytes_even_at_rest)
{
    static char letters[] = "ab";
    spawn_on_floor();
    run_seconds(1);
    add_lettered(9, &letters[1]);
    add_lettered(4, &letters[0]);
    run_ticks(3);
    assert_string_equal(notes.calls, "abababababab");
    assert_int_equal(lope_character_extension_state(stage.hero, 4)[0], 6);
    assert_null(lope_character_extension_state(stage.hero, 5));
    assert_int_equal(notes.step.tick, 63);

    memset(notes.calls, 0, sizeof notes.calls);
    assert_ok(lope_character_remove_extension(stage.hero, 4));
    assert_int_equal(lope_character_extension_state(stage.hero, 9)[0], 6);
    run_ticks(1);
    spawn(NOTHING);
    assert_string_equal(notes.calls, "abbb");
}

TEST(an_after_hook_sees_the_start_of_the_tick_and_its_events)
{
    static char letter = 'a';
    spawn_on_floor();
    add_lettered(1, &letter);
    set_velocity(xyz(50, 0, 0));
    tap_jump();
    run_ticks(1);
    assert_vector_near(notes.step.old_position, xyz(0, 0, HOVER), 1e-3);
    assert_vector_near(notes.step.old_velocity, xyz(50, 0, 0), 0);
    assert_int_equal(notes.step.event_count, 2);
    assert_false(notes.step.is_prediction);
}

static void stroll_right(void *user, const lope_step *step)
{
    (void)user;
    step->command->move = RIGHT;
    step->pace->max_walk_speed = 150;
    step->pace->rotates = false;
}

TEST(a_before_hook_changes_the_command_and_the_pace_for_its_tick)
{
    stage.settings.orient_to_movement = true;
    spawn_on_floor();
    lope_extension_def def = extension(1);
    def.before = stroll_right;
    add(&def);
    hold(FORWARD);
    run_seconds(1);
    assert_vector_near(velocity(), xyz(0, 150, 0), 1e-6);
    assert_near(yaw(), 0, 0);
    assert_ok(lope_character_remove_extension(stage.hero, 1));
    run_seconds(1);
    assert_near(speed(), 600, 1e-6);
}

static void spoil_everything(void *user, const lope_step *step)
{
    (void)user;
    step->command->move.x = NAN;
    step->command->view_yaw = INFINITY;
    step->pace->max_acceleration = step->pace->ground_friction = step->pace->crouched_half_height = NAN;
}

static double leave_nan(void *user, const lope_step *step, double seconds, uint32_t iteration)
{
    (void)user;
    (void)iteration;
    assert_int_equal(lope_character_move(step->character, xyz(NAN, 0, 0), LOPE_MOVE_PLACE, NULL),
                     LOPE_ERROR_ARGUMENT);
    assert_int_equal(lope_character_accelerate(step->character, UP, NAN, 0, 0, seconds), LOPE_ERROR_ARGUMENT);
    assert_ok(lope_character_set_mode(step->character, LOPE_MODE_FALLING, 0));
    return NAN;
}

TEST(hooks_cannot_put_nan_in_the_state)
{
    stage.settings.use_controller_yaw = true;
    spawn_on_floor();
    lope_extension_def def = extension(1);
    def.before = spoil_everything;
    def.move = leave_nan;
    enter(&def);
    set_crouch(true);
    hold(RIGHT);
    run_seconds(1);
    assert_true(isfinite(size_of(feet()) + speed() + yaw() + lope_character_capsule(stage.hero).b.z));
}

static void change_what_is_running(void *user, const lope_step *step)
{
    const uint8_t *snapshot = user;
    lope_character *hero = step->character;
    test_host *watcher = &stage.watcher;
    const lope_extension_def other = {sizeof other, .id = 2};
    const uint64_t hash = lope_character_hash(hero);
    assert_refused(watcher, lope_character_step(hero, 9, 0.1, step->command), LOPE_ERROR_STATE, "stepped");
    assert_refused(watcher, lope_character_restore(hero, snapshot, notes.snapshot_size), LOPE_ERROR_STATE,
                   "restored");
    assert_refused(watcher, lope_character_add_extension(hero, &other), LOPE_ERROR_STATE, "adding");
    assert_refused(watcher, lope_character_remove_extension(hero, 1), LOPE_ERROR_STATE, "removing");
    lope_character_destroy(hero);
    assert_int_equal(lope_world_character_count(stage.world), 1);
    assert_int_equal(lope_character_hash(hero), hash);
    note('x');
}

TEST(a_hook_cannot_step_restore_or_dismantle_its_character_even_in_a_manual_step)
{
    uint8_t snapshot[LOPE_MAX_SNAPSHOT_BYTES];
    spawn_on_floor();
    lope_extension_def def = extension(1);
    def.user = snapshot;
    def.after = change_what_is_running;
    add(&def);
    assert_ok(lope_character_save(stage.hero, snapshot, sizeof snapshot, &notes.snapshot_size));
    hold(FORWARD);
    run_ticks(1);
    assert_ok(
        lope_character_step(stage.hero, 2, 0.1, &(lope_command){sizeof(lope_command), .move = FORWARD}));
    assert_string_equal(notes.calls, "xx");
}

static void spoil_one_number(void *user, const lope_step *step)
{
    const double bad = NAN;
    memcpy((uint8_t *)step->command + *(const size_t *)user, &bad, sizeof bad);
}

TEST(a_command_with_any_number_that_a_hook_spoiled_is_ignored_whole)
{
    size_t offsets[] = {offsetof(lope_command, view_pitch), offsetof(lope_command, requested_velocity),
                        offsetof(lope_command, animation_translation), offsetof(lope_command, animation_yaw)};
    add_floor();
    for (uint32_t i = 0; i < COUNT_OF(offsets); i++) {
        spawn(xyz(0, 0, HOVER));
        lope_extension_def def = extension(1);
        def.user = &offsets[i];
        def.before = spoil_one_number;
        add(&def);
        hold(FORWARD);
        run_ticks(1);
        assert_near(speed(), 0, 0);
        assert_int_equal(stage.watcher.messages, i + 1);
    }
}

static double dash(void *user, const lope_step *step, double seconds, uint32_t iteration)
{
    (void)user;
    (void)iteration;
    notes.seconds = seconds;
    assert_ok(lope_character_move(step->character, xyz(200, 100, 0), notes.kind, &notes.hit));
    return 0;
}

static lope_vec3 dash_by(lope_move_kind kind)
{
    spawn(xyz(0, 0, HOVER));
    lope_extension_def def = extension(7);
    def.move = dash;
    notes.kind = kind;
    enter(&def);
    run_ticks(1);
    return feet();
}

TEST(a_custom_mode_stops_slides_steps_or_passes)
{
    add_floor();
    add_step(134, 40);
    assert_vector_near(dash_by(LOPE_MOVE_STOP), xyz(100, 50, HOVER), 0.5);
    assert_near(notes.hit.fraction, 0.5, 0.01);
    assert_vector_near(notes.hit.normal, xyz(-1, 0, 0), 1e-5);
    assert_vector_near(dash_by(LOPE_MOVE_SLIDE), xyz(100, 100, HOVER), 0.5);
    assert_vector_near(dash_by(LOPE_MOVE_STEP), xyz(200, 100, 41), 2);
    assert_vector_near(dash_by(LOPE_MOVE_PLACE), xyz(200, 100, HOVER), 1e-3);
    assert_near(notes.hit.fraction, 1, 0);
    assert_int_equal(seen(LOPE_EVENT_TELEPORTED), 0);
    assert_near(notes.seconds, 1.0 / 60, 0);
}

TEST(a_custom_mode_is_named_by_its_id_and_falls_when_removed)
{
    dash_by(LOPE_MOVE_STOP);
    assert_mode(custom);
    assert_int_equal(lope_character_sub_mode(stage.hero), 7);
    assert_int_equal(last_event(LOPE_EVENT_MODE_CHANGED).sub_mode, 7);
    assert_ok(lope_character_remove_extension(stage.hero, 7));
    assert_mode(falling);
}

TEST(an_extension_without_a_move_hook_is_no_mode)
{
    spawn_on_floor();
    const lope_extension_def def = extension(1);
    add(&def);
    assert_refused(&stage.watcher, lope_character_set_mode(stage.hero, LOPE_MODE_CUSTOM, 1),
                   LOPE_ERROR_NOT_FOUND, "move hook");
    run_ticks(1);
    assert_mode(walking);
}

static void speed_up(void *user, const lope_step *step)
{
    (void)user;
    assert_ok(lope_character_accelerate(step->character, FORWARD, 500, 0, 0, 1));
}

TEST(max_custom_speed_caps_a_hooks_acceleration_in_a_custom_mode_alone)
{
    stage.settings.max_custom_speed = 200;
    spawn_in(LOPE_MODE_FLYING, NOTHING);
    lope_extension_def def = extension(1);
    def.after = speed_up;
    def.move = dash;
    add(&def);
    run_ticks(1);
    assert_near(speed(), 500, 1e-9);
    set_velocity(NOTHING);
    assert_ok(lope_character_set_mode(stage.hero, LOPE_MODE_CUSTOM, 1));
    run_ticks(1);
    assert_near(speed(), 200, 1e-9);
}

static double let_go_halfway(void *user, const lope_step *step, double seconds, uint32_t iteration)
{
    (void)user;
    (void)iteration;
    assert_ok(
        lope_character_raise(step->character, &(lope_event){LOPE_EVENT_CUSTOM, .code = 42, .sub_mode = 1}));
    assert_ok(lope_character_set_mode(step->character, LOPE_MODE_FALLING, 0));
    return seconds / 2;
}

TEST(a_custom_mode_hands_the_time_left_to_the_next)
{
    spawn(NOTHING);
    lope_extension_def def = extension(1);
    def.move = let_go_halfway;
    enter(&def);
    run_ticks(1);
    assert_near(velocity().z, -GRAVITY / 120, 1e-9);
    assert_int_equal(last_event(LOPE_EVENT_CUSTOM).code, 42);
}

static double pass_the_buck(void *user, const lope_step *step, double seconds, uint32_t iteration)
{
    (void)user;
    note((char)('0' + iteration));
    const uint8_t other = lope_character_sub_mode(step->character) == 1 ? 2 : 1;
    assert_ok(lope_character_set_mode(step->character, LOPE_MODE_CUSTOM, other));
    return seconds;
}

TEST(modes_that_hand_a_tick_back_and_forth_run_out_of_iterations)
{
    spawn(NOTHING);
    lope_extension_def def = extension(1);
    def.move = pass_the_buck;
    add(&def);
    def.id = 2;
    enter(&def);
    run_ticks(1);
    assert_int_equal(strlen(notes.calls), 8);
}

TEST(the_floor_and_the_fit_of_any_place_can_be_asked_for)
{
    add_step(200, 100);
    add_box(xyz(400, -500, 220), xyz(900, 500, 300));
    spawn_on_floor();
    lope_floor floor;
    double drop = 0;
    assert_true(lope_character_find_floor(stage.hero, xyz(300, 0, 150), 60, &floor, &drop));
    assert_near(drop, 50 - HOVER, 0.01);
    assert_vector_near(floor.normal, UP, 1e-6);
    assert_false(lope_character_find_floor(stage.hero, xyz(300, 0, 150), 40, NULL, NULL));
    assert_false(lope_character_fits(stage.hero, xyz(500, 0, 102), 88));
    assert_true(lope_character_fits(stage.hero, xyz(500, 0, 102), 40));
}

static void assert_not_added(lope_extension_def def, lope_result result, const char *word)
{
    assert_refused(&stage.watcher, lope_character_add_extension(stage.hero, &def), result, word);
}

TEST(extensions_are_held_to_their_limits)
{
    spawn(NOTHING);
    lope_extension_def def = extension(1);
    def.state_size = 1000;
    def.input_size = LOPE_COMMAND_EXTENSION_BYTES - 8;
    add(&def);
    assert_not_added(extension(0), LOPE_ERROR_ARGUMENT, "id");
    assert_not_added(extension(LOPE_LAST_HOST_EXTENSION + 1), LOPE_ERROR_ARGUMENT, "id");
    assert_not_added(extension(1), LOPE_ERROR_EXISTS, "id");
    assert_not_added((lope_extension_def){sizeof def, .id = 2, .state_size = 100}, LOPE_ERROR_FULL,
                     "state_size");
    assert_not_added((lope_extension_def){sizeof def, .id = 2, .input_size = 9}, LOPE_ERROR_FULL,
                     "input_size");
    for (uint8_t id = 2; id <= 8; id++) {
        def = extension(id);
        add(&def);
    }
    assert_not_added(extension(9), LOPE_ERROR_FULL, "extensions");
}

TEST(observed_bytes_are_held_to_the_state_and_to_their_limit_together)
{
    spawn(NOTHING);
    lope_extension_def def = extension(1);
    def.state_size = def.observed_size = LOPE_MAX_OBSERVED_BYTES - 1;
    add(&def);
    def.id = 2;
    def.state_size = 1;
    def.observed_size = 2;
    assert_not_added(def, LOPE_ERROR_ARGUMENT, "observed_size");
    def.state_size = 2;
    assert_not_added(def, LOPE_ERROR_FULL, "observed_size");
    def.observed_size = 1;
    add(&def);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGED(hooks_run_in_order_of_id_with_their_own_bytes_even_at_rest),
        STAGED(an_after_hook_sees_the_start_of_the_tick_and_its_events),
        STAGED(a_before_hook_changes_the_command_and_the_pace_for_its_tick),
        STAGED(hooks_cannot_put_nan_in_the_state),
        STAGED(a_hook_cannot_step_restore_or_dismantle_its_character_even_in_a_manual_step),
        STAGED(a_command_with_any_number_that_a_hook_spoiled_is_ignored_whole),
        STAGED(a_custom_mode_stops_slides_steps_or_passes),
        STAGED(a_custom_mode_is_named_by_its_id_and_falls_when_removed),
        STAGED(an_extension_without_a_move_hook_is_no_mode),
        STAGED(max_custom_speed_caps_a_hooks_acceleration_in_a_custom_mode_alone),
        STAGED(a_custom_mode_hands_the_time_left_to_the_next),
        STAGED(modes_that_hand_a_tick_back_and_forth_run_out_of_iterations),
        STAGED(the_floor_and_the_fit_of_any_place_can_be_asked_for),
        STAGED(extensions_are_held_to_their_limits),
        STAGED(observed_bytes_are_held_to_the_state_and_to_their_limit_together),
    };
    return RUN_TESTS(tests);
}
