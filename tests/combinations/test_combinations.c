/* Whichever features are drawn, saving, restoring, replaying and threading change nothing. */
#include "combinations/medley.h"

#include <pthread.h>
#include <string.h>

enum {
    TICKS = 240,
    MEDLEYS = 40,
    MAX_CHANGES = 40,
    REPLAYED = 6
};

static uint64_t expected[TICKS + 1];
static uint8_t world_bytes[PLAYERS * LOPE_MAX_SNAPSHOT_BYTES], scene_bytes[65536];
static size_t world_size, scene_size;

static uint64_t now(void)
{
    return lope_world_tick_number(stage.world);
}

static void play_tick(const medley *m)
{
    assert_ok(lope_world_tick(stage.world, direct_medley(m)));
}

static void expect_plain_run(uint32_t number)
{
    const medley m = start_medley(number);
    while (now() < TICKS) {
        play_tick(&m);
        expected[now()] = lope_world_hash(stage.world);
    }
}

static void check_hash(const medley *m)
{
    if (lope_world_hash(stage.world) != expected[now()]) {
        fail_msg("medley %u, with features 0x%x, differs in tick %u", m->number, m->features,
                 (unsigned)now());
    }
}

static void save_all(void)
{
    assert_ok(lope_scene_save(stage.scene, scene_bytes, sizeof scene_bytes, &scene_size));
    assert_ok(lope_world_save(stage.world, world_bytes, sizeof world_bytes, &world_size));
}

static void restore_all(void)
{
    assert_ok(lope_scene_restore(stage.scene, scene_bytes, scene_size));
    assert_ok(lope_world_restore(stage.world, world_bytes, world_size, NULL));
}

TEST(nobody_ends_inside_the_level)
{
    for (uint32_t number = 0; number < seed_count(MEDLEYS); number++) {
        const medley m = start_medley(number);
        while (now() < TICKS) {
            play_tick(&m);
            check_medley_is_clear(&m);
        }
    }
}

TEST(going_on_from_a_save_in_a_fresh_world_changes_nothing)
{
    for (uint32_t number = 0; number < seed_count(MEDLEYS); number++) {
        expect_plain_run(number);
        medley m = start_medley(number);
        while (now() < TICKS) {
            play_tick(&m);
            check_hash(&m);
            if (now() % 7 == number % 7) {
                save_all();
                m = start_medley(number);
                restore_all();
            }
        }
    }
}

static void *run_odd_players(void *world)
{
    for (uint32_t i = 1; i < PLAYERS; i += 2) {
        lope_world_range(world, i, 1);
    }
    return NULL;
}

TEST(threads_and_order_change_nothing)
{
    for (uint32_t number = 0; number < seed_count(MEDLEYS / 2); number++) {
        expect_plain_run(number);
        const medley m = start_medley(number);
        while (now() < TICKS) {
            pthread_t thread;
            assert_ok(lope_world_begin(stage.world, direct_medley(&m)));
            assert_int_equal(pthread_create(&thread, NULL, run_odd_players, stage.world), 0);
            for (uint32_t i = PLAYERS + 1; i >= 2; i -= 2) {
                assert_ok(lope_world_range(stage.world, i - 2, 1));
            }
            assert_int_equal(pthread_join(thread, NULL), 0);
            assert_ok(lope_world_end(stage.world));
            check_hash(&m);
        }
    }
}

/* What a rollback game keeps of a tick. */
typedef struct recorded_tick {
    double seconds;
    lope_command commands[PLAYERS];
    uint32_t change_count;
    struct {
        uint64_t id;
        lope_change change;
        lope_settings settings;
        lope_source_def source;
    } changes[MAX_CHANGES];
} recorded_tick;

static recorded_tick *recording;

static lope_result record(void *user, const lope_character *character, const lope_change *change)
{
    (void)user;
    if (recording) {
        const uint32_t i = recording->change_count++;
        assert_true(i < MAX_CHANGES);
        recording->changes[i].id = lope_character_id(character);
        lope_change *kept = &recording->changes[i].change;
        *kept = *change;
        kept->settings = change->settings ? memcpy(&recording->changes[i].settings, change->settings,
                                                   sizeof(lope_settings))
                                          : NULL;
        kept->source = change->source
                           ? memcpy(&recording->changes[i].source, change->source, sizeof(lope_source_def))
                           : NULL;
    }
    return LOPE_OK;
}

static void step_all(const medley *m, const recorded_tick *tick)
{
    assert_ok(lope_world_begin(stage.world, tick->seconds));
    for (uint32_t i = 0; i < PLAYERS; i++) {
        assert_ok(lope_character_step(m->players[i], now(), tick->seconds, &tick->commands[i]));
    }
    assert_ok(lope_world_end(stage.world));
}

static void play_and_replay(const medley *m)
{
    static recorded_tick ticks[REPLAYED];
    static uint8_t bytes[PLAYERS][LOPE_MAX_SNAPSHOT_BYTES];
    size_t sizes[PLAYERS];
    for (uint32_t i = 0; i < PLAYERS; i++) {
        assert_ok(lope_character_save(m->players[i], bytes[i], sizeof bytes[i], &sizes[i]));
    }
    for (recording = ticks; recording < ticks + REPLAYED; recording++) {
        recording->change_count = 0;
        recording->seconds = direct_medley(m);
        for (uint32_t i = 0; i < PLAYERS; i++) {
            assert_ok(lope_character_consume(m->players[i], &recording->commands[i], sizeof(lope_command)));
        }
        step_all(m, recording);
        check_hash(m);
    }
    recording = NULL;

    for (uint32_t i = 0; i < PLAYERS; i++) {
        assert_ok(lope_character_restore(m->players[i], bytes[i], sizes[i]));
    }
    assert_ok(lope_world_set_tick_number(stage.world, now() - REPLAYED));
    for (const recorded_tick *tick = ticks; tick < ticks + REPLAYED; tick++) {
        for (uint32_t i = 0; i < tick->change_count; i++) {
            assert_ok(lope_character_apply(lope_world_find_character(stage.world, tick->changes[i].id),
                                           &tick->changes[i].change));
        }
        step_all(m, tick);
    }
    check_hash(m);
}

TEST(a_replay_of_commands_and_changes_changes_nothing)
{
    for (uint32_t number = 0; number < seed_count(MEDLEYS); number++) {
        expect_plain_run(number);
        const medley m = start_medley(number);
        for (uint32_t i = 0; i < PLAYERS; i++) {
            assert_ok(lope_character_set_recorder(m.players[i], record, NULL));
        }
        while (now() < TICKS) {
            play_and_replay(&m);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGED(nobody_ends_inside_the_level),
        STAGED(going_on_from_a_save_in_a_fresh_world_changes_nothing),
        STAGED(threads_and_order_change_nothing),
        STAGED(a_replay_of_commands_and_changes_changes_nothing),
    };
    return RUN_TESTS(tests);
}
