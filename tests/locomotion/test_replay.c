/* The layer in snapshots, in replays and under bad bytes. */
#include "course.h"

#define ROLLBACK_TICKS 8

typedef struct snapshot {
    uint8_t bytes[1024];
    size_t size;
} snapshot;

static snapshot save(void)
{
    snapshot saved;
    assert_ok(lope_character_save(stage.hero, saved.bytes, sizeof saved.bytes, &saved.size));
    return saved;
}

static lope_command next_command(void)
{
    lope_command command;
    assert_ok(lope_character_consume(stage.hero, &command, sizeof command));
    return command;
}

static void step(uint32_t tick, const lope_command *command)
{
    assert_ok(lope_character_step(stage.hero, tick + 1, stage.tick_seconds, command));
}

static void draw(void)
{
    walker.frame.seconds = stage.tick_seconds;
    walker.frame.position = feet();
    walker.frame.feet[0].enable_foot_ik = walker.frame.feet[0].foot_lock = 1;
    assert_ok(lope_locomotion_update(walker.layer, &walker.frame));
    assert_ok(lope_locomotion_place_feet(walker.layer, &walker.frame));
    count_cues();
}

TEST(the_course_replays_bit_for_bit_from_any_tick_whether_drawn_or_not)
{
    static uint64_t hashes[COURSE_TICKS];
    static lope_command commands[COURSE_TICKS];
    static snapshot past[ROLLBACK_TICKS];
    stage.def.id = 5;
    add_course();
    attach(xyz(0, 0, HOVER));
    for (uint32_t tick = 0; tick < COURSE_TICKS; tick++) {
        direct_course(stage.hero, walker.layer, tick);
        commands[tick] = next_command();
        step(tick, &commands[tick]);
        hashes[tick] = lope_character_hash(stage.hero);
    }
    attach(xyz(0, 0, HOVER));
    int sliding_ticks = 0;
    for (uint32_t tick = 0; tick < COURSE_TICKS; tick++) {
        past[tick % ROLLBACK_TICKS] = save();
        step(tick, &commands[tick]);
        const uint32_t first = tick < ROLLBACK_TICKS ? 0 : tick + 1 - ROLLBACK_TICKS;
        const snapshot *old = &past[first % ROLLBACK_TICKS];
        assert_ok(lope_character_restore(stage.hero, old->bytes, old->size));
        for (uint32_t again = first; again <= tick; again++) {
            step(again, &commands[again]);
            assert_int_equal(lope_character_hash(stage.hero), hashes[again]);
        }
        draw();
        sliding_ticks += out->sliding;
    }
    assert_course_was_run();
    assert_in_range(sliding_ticks, 50, 70);
}

/* It is from tick 240 of the course, in the mantle, with a `roll_distance` of 300. */
TEST(the_stored_snapshot_of_format_1_is_still_read)
{
    snapshot stored;
    stored.size = read_stored_file(STORED_SNAPSHOTS "/format-1", stored.bytes, sizeof stored.bytes);

    stage.def.id = 5;
    walker.def.roll_distance = 300;
    add_course();
    attach(xyz(0, 0, HOVER));
    assert_ok(lope_character_restore(stage.hero, stored.bytes, stored.size));
    play(1);
    assert_int_equal(out->states.movement_state, LOPE_MOVEMENT_MANTLING);
    play(60);
    assert_stands_at(100);
}

TEST(a_steady_command_keeps_its_bytes)
{
    attach_on_floor();
    request(LOPE_REQUEST_ROLL);
    const lope_command asking = next_command();
    const lope_command first = next_command();
    play(30);
    const lope_command later = next_command();
    assert_memory_not_equal(asking.extension_bytes, first.extension_bytes, LOPE_COMMAND_EXTENSION_BYTES);
    assert_memory_equal(first.extension_bytes, later.extension_bytes, LOPE_COMMAND_EXTENSION_BYTES);
}

TEST(an_empty_command_changes_no_state)
{
    attach_on_floor();
    set_rotation_mode(LOPE_ROTATION_AIMING);
    play(1);
    step(1, &(lope_command){.size = sizeof(lope_command)});
    draw();
    assert_int_equal(out->states.rotation_mode, LOPE_ROTATION_AIMING);
    assert_int_equal(out->allowed_gait, LOPE_GAIT_RUNNING);
}

TEST(looking_ahead_changes_no_output)
{
    lope_vec3 path[30];
    attach_on_floor();
    hold(FORWARD);
    play(3);
    assert_ok(lope_character_predict_path(stage.hero, NULL, stage.tick_seconds, path, COUNT_OF(path)));
    draw();
    assert_vector_near(out->acceleration, xyz(2000, 0, 0), 1e-6);
    play(COUNT_OF(path));
    assert_vector_near(feet(), path[COUNT_OF(path) - 1], 1e-6);
}

static void assert_outputs_are_finite(void)
{
    const lope_output *output;
    for (uint32_t i = 0; (output = lope_output_at(i)); i++) {
        const void *field = (const char *)out + output->offset;
        if ((output->type == LOPE_SETTING_NUMBER && !isfinite(*(const double *)field)) ||
            (output->type == LOPE_SETTING_VECTOR && !isfinite(size_of(*(const lope_vec3 *)field)))) {
            fail_msg("%s is not finite", output->name);
        }
    }
}

TEST(any_bytes_in_a_command_leave_a_sound_character)
{
    uint64_t seed = 3;
    lope_command command = {.size = sizeof command};
    walker.def.follows_pelvis = true;
    add_course();
    attach(xyz(1300, 0, HOVER));
    for (uint32_t tick = 0; tick < 6000; tick++) {
        command.extension_bytes[(int)random_between(&seed, 0, 19.9)] =
            (uint8_t)random_between(&seed, 0, tick % 2 ? 255 : 3);
        command.move = tick % 40 ? command.move : random_vector(&seed, -1, 1);
        stage.tick_seconds = random_between(&seed, 1e-4, 0.1);
        if (tick % 200 == 0) {
            assert_ok(lope_character_teleport(stage.hero, xyz(1300, 0, HOVER)));
        }
        step(tick, &command);
        draw();
        assert_outputs_are_finite();
        assert_between(feet().z, 0, 1e6);
        const snapshot saved = save();
        assert_ok(lope_character_restore(stage.hero, saved.bytes, saved.size));
    }
    assert_int_equal(stage.watcher.messages, 0);
}

TEST(a_damaged_state_is_refused_or_runs_soundly)
{
    enum {
        STATE_BYTES = 232
    };
    int refusals = 0;
    add_step(80, 100);
    attach_on_floor();
    request(LOPE_REQUEST_MANTLE);
    play(20);
    const snapshot good = save();
    for (int i = 0; i < 3 * STATE_BYTES; i++) {
        lope_character_extension_state(stage.hero, LOPE_LOCOMOTION_EXTENSION)[i / 3] ^=
            (uint8_t[]){1, 0x40, 0xff}[i % 3];
        const snapshot damaged = save();
        assert_ok(lope_character_restore(stage.hero, good.bytes, good.size));
        refusals += lope_character_restore(stage.hero, damaged.bytes, damaged.size) != LOPE_OK;
        play(3);
        assert_outputs_are_finite();
        assert_ok(lope_character_restore(stage.hero, good.bytes, good.size));
    }
    assert_in_range(refusals, 40, STATE_BYTES);
}

TEST(a_snapshot_opens_under_a_retuned_definition)
{
    stage.def.id = 5;
    attach_on_floor();
    hold(FORWARD);
    play(60);
    const snapshot saved = save();
    const lope_vec3 place = feet();

    walker.def.gaits[0][0].run_speed = 300;
    attach(xyz(0, 0, HOVER));
    assert_ok(lope_character_restore(stage.hero, saved.bytes, saved.size));
    assert_vector_near(feet(), place, 0);
    assert_near(speed(), 375, 1e-6);
    hold(FORWARD);
    play(60);
    assert_near(speed(), 300, 2);
}

TEST(a_snapshot_from_before_the_layer_was_added_opens)
{
    stage.def.id = 5;
    spawn_on_floor();
    const snapshot saved = save();
    attach(xyz(500, 0, HOVER));
    assert_ok(lope_character_restore(stage.hero, saved.bytes, saved.size));
    hold(FORWARD);
    play(60);
    assert_near(speed(), 375, 1e-6);
    assert_outputs_are_finite();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WALKED(the_course_replays_bit_for_bit_from_any_tick_whether_drawn_or_not),
        WALKED(the_stored_snapshot_of_format_1_is_still_read),
        WALKED(a_steady_command_keeps_its_bytes),
        WALKED(an_empty_command_changes_no_state),
        WALKED(looking_ahead_changes_no_output),

        WALKED(any_bytes_in_a_command_leave_a_sound_character),
        WALKED(a_damaged_state_is_refused_or_runs_soundly),
        WALKED(a_snapshot_opens_under_a_retuned_definition),
        WALKED(a_snapshot_from_before_the_layer_was_added_opens),
    };
    return RUN_TESTS(tests);
}
