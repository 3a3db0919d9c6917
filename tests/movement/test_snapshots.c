/* Saving, restoring and comparing characters. `test-snapshots --write FILE` stores the laden hero's snapshot.
 */
#include "movement/laden.h"
#include "support/seal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define LOADING_TICKS 10
#define PLAYED_TICKS 150
#define POSITION_AT 32

static char *own_program;

static void steer_by_tick(void)
{
    const uint64_t tick = lope_world_tick_number(stage.world);
    hold(xyz(1, lope_sine(3.0 * (double)tick), 0));
    set_jump(tick % 70 == 50);
    set_crouch(tick % 70 > 30 && tick % 70 < 40);
}

static uint64_t play_and_hash(void)
{
    uint64_t hash = 0;
    for (int i = 0; i < PLAYED_TICKS; i++) {
        steer_by_tick();
        run_ticks(1);
        hash = hash * 31 + lope_character_hash(stage.hero);
    }
    return hash;
}

static saved save_laden_hero(void)
{
    set_laden_stage();
    load_the_hero();
    return save_hero();
}

/* A new world, whose hero has never been near where the snapshot has it. */
static uint64_t continue_afresh(const saved *snapshot)
{
    stage_reset();
    set_laden_stage();
    assert_ok(lope_character_teleport(stage.hero, xyz(-5000, 4000, 0)));
    run_ticks(LOADING_TICKS);
    assert_ok(restore_hero(snapshot));
    return play_and_hash();
}

static void assert_hero_is(const saved *wanted)
{
    const saved now = save_hero();
    assert_int_equal(now.size, wanted->size);
    assert_memory_equal(now.bytes, wanted->bytes, wanted->size);
}

TEST(a_restored_character_saves_the_same_bytes_and_hash)
{
    const saved snapshot = save_laden_hero();
    const uint64_t hash = lope_character_hash(stage.hero);
    play_and_hash();
    assert_int_not_equal(lope_character_hash(stage.hero), hash);
    const size_t allocations = stage.watcher.allocations;
    assert_ok(restore_hero(&snapshot));
    assert_int_equal(stage.watcher.allocations, allocations);
    assert_hero_is(&snapshot);
    assert_int_equal(lope_character_hash(stage.hero), hash);
    assert_int_equal(lope_character_extension_state(stage.hero, COUNTER)[0], LOADING_TICKS);
}

TEST(restoring_takes_back_later_settings_and_sources)
{
    set_laden_stage();
    const saved plain = save_hero();
    load_the_hero();
    assert_true(lope_character_has_source(stage.hero, 1, NULL));
    assert_ok(restore_hero(&plain));
    assert_near(lope_character_settings(stage.hero)->max_walk_speed, 600, 0);
    assert_false(lope_character_has_source(stage.hero, 1, NULL));
    assert_hero_is(&plain);
}

TEST(a_replay_from_any_tick_meets_the_first_run)
{
    enum {
        DEPTH = 12
    };
    static saved past[DEPTH];
    lope_command commands[DEPTH];
    save_laden_hero();
    assert_ok(lope_character_set_manual(stage.hero, true));
    for (uint64_t tick = LOADING_TICKS + 1; tick < 300; tick++) {
        past[tick % DEPTH] = save_hero();
        steer_by_tick();
        assert_ok(lope_character_consume(stage.hero, &commands[tick % DEPTH], sizeof commands[0]));
        run_ticks(1);
        assert_ok(lope_character_step(stage.hero, tick, stage.tick_seconds, &commands[tick % DEPTH]));
        const saved first_run = save_hero();
        const uint64_t oldest = tick < LOADING_TICKS + DEPTH ? LOADING_TICKS + 1 : tick + 1 - DEPTH;
        assert_ok(restore_hero(&past[oldest % DEPTH]));
        for (uint64_t again = oldest; again <= tick; again++) {
            assert_ok(lope_character_step(stage.hero, again, stage.tick_seconds, &commands[again % DEPTH]));
        }
        assert_hero_is(&first_run);
    }
    assert_true(feet().x > 1000);
}

TEST(a_snapshot_continues_alike_with_a_cold_cache)
{
    const saved snapshot = save_laden_hero();
    const uint64_t first = play_and_hash();
    assert_int_equal(continue_afresh(&snapshot), first);
}

/* The other process: a snapshot and the hash that it should lead to come on standard input. */
static int continue_from_input(void)
{
    static saved snapshot;
    uint64_t wanted;
    if (fread(&wanted, sizeof wanted, 1, stdin) != 1) {
        return 2;
    }
    snapshot.size = fread(snapshot.bytes, 1, sizeof snapshot.bytes, stdin);
    const bool is_alike = continue_afresh(&snapshot) == wanted;
    stage_tear_down(NULL);
    return is_alike ? 0 : 1;
}

static int continue_in_another_process(const saved *snapshot, uint64_t wanted)
{
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    assert_int_equal(write(ends[1], &wanted, sizeof wanted), sizeof wanted);
    assert_int_equal(write(ends[1], snapshot->bytes, snapshot->size), snapshot->size);
    assert_int_equal(close(ends[1]), 0);
    const pid_t child = fork();
    if (child == 0) {
        dup2(ends[0], STDIN_FILENO);
        execl(own_program, own_program, "--continue", (char *)NULL);
        _exit(3);
    }
    int status = 0;
    assert_int_equal(close(ends[0]), 0);
    assert_int_equal(waitpid(child, &status, 0), child);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

TEST(a_snapshot_continues_alike_in_another_process)
{
    const saved snapshot = save_laden_hero();
    const uint64_t hash = play_and_hash();
    assert_int_equal(continue_in_another_process(&snapshot, hash), 0);
    assert_int_equal(continue_in_another_process(&snapshot, hash + 1), 1);
}

TEST(a_plain_character_needs_at_most_512_bytes)
{
    spawn_on_floor();
    print_message("# at rest: %zu bytes\n", save_hero().size);
    add_mover(1, xyz(-400, -400, 0), xyz(400, 400, 1))->spin = 20;
    spawn(xyz(0, 0, 3));
    for (int tick = 0; tick < PLAYED_TICKS; tick++) {
        steer_by_tick();
        run_ticks(1);
        assert_ok(lope_character_add_force(stage.hero, xyz(0, 1, 0)));
        assert_in_range(save_hero().size, 1, 512);
    }
}

TEST(a_small_buffer_is_refused_with_the_size_that_is_needed)
{
    const saved whole = save_laden_hero();
    saved part = {0};
    assert_refused(&stage.watcher, lope_character_save(stage.hero, part.bytes, whole.size - 1, &part.size),
                   LOPE_ERROR_FULL, "capacity");
    assert_int_equal(part.size, whole.size);
    assert_int_equal(part.bytes[0], 0);
}

/* Refuses a snapshot, and leaves the hero as it was. */
#define assert_not_restored(snapshot, result, word)                           \
    do {                                                                      \
        const saved before = save_hero();                                     \
        assert_refused(&stage.watcher, restore_hero(snapshot), result, word); \
        assert_hero_is(&before);                                              \
    } while (0)

TEST(a_snapshot_cut_anywhere_is_refused_even_with_a_good_checksum)
{
    const saved whole = save_laden_hero();
    run_ticks(5);
    for (size_t size = 0; size < whole.size; size++) {
        saved cut = whole;
        cut.size = size;
        assert_not_restored(&cut, LOPE_ERROR_CORRUPT, "cut short");
        seal(cut.bytes, cut.size, SNAPSHOT_CHECKSUM_BYTES);
        if (size >= POSITION_AT + SNAPSHOT_CHECKSUM_BYTES) {
            assert_not_restored(&cut, LOPE_ERROR_CORRUPT, "damaged");
        }
    }
}

TEST(a_snapshot_with_any_bit_flipped_is_refused)
{
    const saved whole = save_laden_hero();
    run_ticks(5);
    for (size_t bit = 0; bit < 8 * whole.size; bit++) {
        saved flipped = whole;
        flipped.bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
        assert_not_restored(&flipped, LOPE_ERROR_CORRUPT, "checksum");
    }
}

TEST(nan_anywhere_in_a_snapshot_never_reaches_the_character)
{
    const saved whole = save_laden_hero();
    const uint8_t nan[] = {0, 0, 0, 0, 0, 0, 0xF8, 0x7F};
    for (size_t at = POSITION_AT; at + sizeof nan + SNAPSHOT_CHECKSUM_BYTES <= whole.size; at++) {
        saved forged = whole;
        memcpy(forged.bytes + at, nan, sizeof nan);
        seal(forged.bytes, forged.size, SNAPSHOT_CHECKSUM_BYTES);
        if (at == POSITION_AT) {
            assert_not_restored(&forged, LOPE_ERROR_CORRUPT, "position");
        } else if (restore_hero(&forged) == LOPE_OK) {
            run_ticks(2);
            assert_true(isfinite(size_of(feet()) + size_of(velocity()) + yaw()));
        }
    }
}

TEST(a_snapshot_of_a_later_version_is_refused)
{
    const saved whole = save_laden_hero();
    const size_t places[] = {FORMAT_AT, SIMULATION_VERSION_AT};
    const char *const words[] = {"format", "simulation version"};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        saved other = whole;
        other.bytes[places[i]]++;
        seal(other.bytes, other.size, SNAPSHOT_CHECKSUM_BYTES);
        assert_not_restored(&other, LOPE_ERROR_VERSION, words[i]);
    }
}

TEST(a_snapshot_of_an_earlier_simulation_version_opens)
{
    const saved whole = save_laden_hero();
    saved earlier = whole;
    earlier.bytes[SIMULATION_VERSION_AT]--;
    seal(earlier.bytes, earlier.size, SNAPSHOT_CHECKSUM_BYTES);
    run_ticks(5);
    assert_ok(restore_hero(&earlier));
    assert_hero_is(&whole);
}

TEST(a_snapshot_of_another_character_is_refused)
{
    const saved laden = save_laden_hero();
    stage.def.id = lope_character_id(stage.hero);
    spawn(NOTHING);
    assert_not_restored(&laden, LOPE_ERROR_VERSION, "extension 4");
    const saved plain = save_hero();
    const lope_space metres = lope_space_gltf();
    stage_reset_in(&metres);
    spawn(NOTHING);
    assert_not_restored(&plain, LOPE_ERROR_VERSION, "space");
    stage.def.id = lope_character_id(stage.hero);
    stage.def.id++;
    spawn(NOTHING);
    assert_not_restored(&plain, LOPE_ERROR_ARGUMENT, "id");
}

TEST(a_snapshot_with_more_sources_than_there_is_room_for_is_refused)
{
    spawn(NOTHING);
    lope_source_def source;
    assert_ok(lope_source_def_init(&source, sizeof source));
    assert_ok(lope_character_add_source(stage.hero, &source, NULL));
    const saved driven = save_hero();
    stage.def.id = lope_character_id(stage.hero);
    stage.def.max_sources = 0;
    spawn(NOTHING);
    assert_not_restored(&driven, LOPE_ERROR_CORRUPT, "max_sources");
}

TEST(a_snapshot_in_a_mode_that_the_character_lacks_is_refused)
{
    spawn(NOTHING);
    saved other = save_hero();
    const size_t mode_at = POSITION_AT + 8 * sizeof(double);
    other.bytes[mode_at] = LOPE_MODE_CUSTOM;
    seal(other.bytes, other.size, SNAPSHOT_CHECKSUM_BYTES);
    assert_not_restored(&other, LOPE_ERROR_CORRUPT, "sub_mode");
    other.bytes[mode_at]++;
    seal(other.bytes, other.size, SNAPSHOT_CHECKSUM_BYTES);
    assert_not_restored(&other, LOPE_ERROR_CORRUPT, "s mode");
}

TEST(an_extension_can_refuse_its_state)
{
    set_laden_stage();
    lope_character_extension_state(stage.hero, COUNTER)[1] = 1;
    const saved spoiled = save_hero();
    lope_character_extension_state(stage.hero, COUNTER)[1] = 0;
    assert_not_restored(&spoiled, LOPE_ERROR_CORRUPT, "extension");
}

/* Names the first difference of the hero from a snapshot, either way round, and then restores that. */
static const char *take_back_difference(const saved *old)
{
    const saved now = save_hero();
    const char *field = lope_snapshot_difference(old->bytes, old->size, now.bytes, now.size);
    assert_non_null(field);
    assert_string_equal(lope_snapshot_difference(now.bytes, now.size, old->bytes, old->size), field);
    assert_ok(restore_hero(old));
    return field;
}

TEST(the_first_field_that_differs_is_named)
{
    const saved old = save_laden_hero();
    assert_null(lope_snapshot_difference(old.bytes, old.size, old.bytes, old.size));
    assert_string_equal(lope_snapshot_difference(old.bytes, old.size, old.bytes, 40), "size");
    run_ticks(1);
    assert_string_equal(take_back_difference(&old), "position");
    set_velocity(xyz(1, 2, 0));
    assert_string_equal(take_back_difference(&old), "velocity");
    assert_ok(lope_character_set_yaw(stage.hero, 77));
    assert_string_equal(take_back_difference(&old), "yaw");
    assert_ok(lope_character_add_force(stage.hero, UP));
    assert_string_equal(take_back_difference(&old), "force");
    assert_ok(lope_character_aim_source(stage.hero, 2, UP));
    assert_string_equal(take_back_difference(&old), "source.point");
    lope_character_extension_state(stage.hero, COUNTER)[0]++;
    assert_string_equal(take_back_difference(&old), "extension.state");
    lope_settings settings;
    assert_ok(lope_character_copy_settings(stage.hero, &settings, sizeof settings));
    settings.air_control = 0.5;
    assert_ok(lope_character_set_settings(stage.hero, &settings));
    assert_string_equal(take_back_difference(&old), "air_control");
}

TEST(the_stored_snapshot_of_each_format_is_still_read)
{
    static const char *const paths[] = {STORED_SNAPSHOTS "/format-1", STORED_SNAPSHOTS "/format-2"};
    static saved stored;
    for (uint32_t i = 0; i < COUNT_OF(paths); i++) {
        stored.size = read_stored_file(paths[i], stored.bytes, sizeof stored.bytes);
        assert_int_equal(stored.bytes[FORMAT_AT], i + 1);
        stage_reset();
        const saved today = save_laden_hero();
        const lope_vec3 place = feet();
        run_ticks(20);
        assert_ok(restore_hero(&stored));
        assert_vector_near(feet(), place, 1);
        assert_mode(walking);
        assert_true(size_of(lope_character_frame_velocity(stage.hero)) > 20);
        assert_near(lope_character_settings(stage.hero)->max_walk_speed, 450, 0);
        assert_true(lope_character_settings(stage.hero)->can_walk_off_ledges_crouched);
        double elapsed;
        assert_true(lope_character_has_source(stage.hero, 1, &elapsed));
        assert_near(elapsed, LOADING_TICKS / 60.0, 1e-9);
        assert_int_equal(lope_character_extension_state(stage.hero, COUNTER)[0], LOADING_TICKS);
        assert_int_equal(save_hero().size, today.size);
    }
}

static int write_laden_snapshot(const char *path)
{
    stage_reset();
    const saved snapshot = save_laden_hero();
    stage_tear_down(NULL);
    FILE *file = fopen(path, "wb");
    if (!file) {
        perror(path);
        return 1;
    }
    const bool is_written = fwrite(snapshot.bytes, 1, snapshot.size, file) == snapshot.size;
    return fclose(file) == 0 && is_written ? 0 : 1;
}

int main(int argc, char **argv)
{
    own_program = argv[0];
    if (argc == 2 && strcmp(argv[1], "--continue") == 0) {
        return continue_from_input();
    }
    if (argc == 3 && strcmp(argv[1], "--write") == 0) {
        return write_laden_snapshot(argv[2]);
    }
    const struct CMUnitTest tests[] = {
        STAGED(a_restored_character_saves_the_same_bytes_and_hash),
        STAGED(restoring_takes_back_later_settings_and_sources),
        STAGED(a_replay_from_any_tick_meets_the_first_run),
        STAGED(a_snapshot_continues_alike_with_a_cold_cache),
        STAGED(a_snapshot_continues_alike_in_another_process),
        STAGED(a_plain_character_needs_at_most_512_bytes),
        STAGED(a_small_buffer_is_refused_with_the_size_that_is_needed),
        STAGED(a_snapshot_cut_anywhere_is_refused_even_with_a_good_checksum),
        STAGED(a_snapshot_with_any_bit_flipped_is_refused),
        STAGED(nan_anywhere_in_a_snapshot_never_reaches_the_character),
        STAGED(a_snapshot_of_a_later_version_is_refused),
        STAGED(a_snapshot_of_an_earlier_simulation_version_opens),
        STAGED(a_snapshot_of_another_character_is_refused),
        STAGED(a_snapshot_with_more_sources_than_there_is_room_for_is_refused),
        STAGED(a_snapshot_in_a_mode_that_the_character_lacks_is_refused),
        STAGED(an_extension_can_refuse_its_state),
        STAGED(the_first_field_that_differs_is_named),
        STAGED(the_stored_snapshot_of_each_format_is_still_read),
    };
    return RUN_TESTS(tests);
}
