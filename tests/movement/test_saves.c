/* Saves that outlive a patch, and those of whole worlds. */
#include "movement/laden.h"
#include "support/seal.h"

#include <string.h>

typedef struct save_file {
    size_t world_size, scene_size;
    uint8_t world[8192], scene[65536];
    stage_mover movers[MAX_MOVERS];
} save_file;

static save_file quick;

static void quicksave(void)
{
    assert_ok(lope_scene_save(stage.scene, quick.scene, sizeof quick.scene, &quick.scene_size));
    assert_ok(lope_world_save(stage.world, quick.world, sizeof quick.world, &quick.world_size));
    memcpy(quick.movers, stage.movers, sizeof quick.movers);
}

static lope_result quickload(const lope_roster *roster)
{
    memcpy(stage.movers, quick.movers, sizeof quick.movers);
    assert_ok(lope_scene_restore(stage.scene, quick.scene, quick.scene_size));
    return lope_world_restore(stage.world, quick.world, quick.world_size, roster);
}

static void respawn_patched(void)
{
    stage.def.id = lope_character_id(stage.hero);
    spawn(xyz(-900, 0, HOVER));
}

TEST(a_retuned_character_takes_its_state_from_the_snapshot_and_its_tuning_from_the_patch)
{
    spawn_on_floor();
    lope_settings own = stage.settings;
    own.air_control = 0.7;
    assert_ok(lope_character_set_settings(stage.hero, &own));
    hold(FORWARD);
    run_seconds(1);
    const saved before = save_hero();
    const lope_vec3 place = feet();

    stage.settings.max_walk_speed = 400;
    stage.settings.half_height = 70;
    respawn_patched();
    assert_ok(restore_hero(&before));
    assert_vector_near(feet(), place, 0);
    assert_near(speed(), 600, 1e-9);
    assert_near(lope_character_settings(stage.hero)->air_control, 0.7, 0);
    assert_near(lope_character_capsule(stage.hero).b.z - feet().z, 140 - 34, 1e-9);
    hold(FORWARD);
    run_seconds(1);
    assert_near(speed(), 400, 1e-9);
}

TEST(a_patch_that_turns_gravity_keeps_the_velocity)
{
    stage.def.velocity = xyz(100, 200, 300);
    spawn(NOTHING);
    const saved before = save_hero();
    stage.settings.gravity_direction = FORWARD;
    respawn_patched();
    assert_ok(restore_hero(&before));
    assert_vector_near(velocity(), xyz(100, 200, 300), 1e-9);
    run_seconds(1);
    assert_near(velocity().x, 100 + GRAVITY, 1e-6);
}

static bool swap_bytes(void *user, uint8_t *state, const uint8_t *old, uint32_t size, uint8_t version)
{
    (void)user;
    state[0] = old[1];
    state[1] = old[0];
    return size == 2 && version == 0;
}

static uint8_t *patch_extension(lope_extension_def def)
{
    respawn_patched();
    def.size = sizeof def;
    def.id = COUNTER;
    assert_ok(lope_character_add_extension(stage.hero, &def));
    uint8_t *state = lope_character_extension_state(stage.hero, COUNTER);
    memset(state, 9, def.state_size);
    return state;
}

TEST(an_extension_can_be_added_grow_and_change_its_version)
{
    spawn_on_floor();
    const saved without = save_hero();
    uint8_t *bytes = patch_extension((lope_extension_def){.state_size = 2});
    assert_ok(restore_hero(&without));
    assert_memory_equal(bytes, "\0\0", 2);

    memcpy(bytes, (const uint8_t[]){1, 2}, 2);
    const saved small = save_hero();
    bytes = patch_extension((lope_extension_def){.state_size = 4});
    assert_ok(restore_hero(&small));
    assert_memory_equal(bytes, "\1\2\0\0", 4);

    bytes = patch_extension((lope_extension_def){.state_size = 2, .state_version = 1, .upgrade = swap_bytes});
    assert_ok(restore_hero(&small));
    assert_memory_equal(bytes, "\2\1", 2);

    patch_extension((lope_extension_def){.state_size = 2, .state_version = 1});
    assert_refused(&stage.watcher, restore_hero(&small), LOPE_ERROR_VERSION, "upgrade");
    patch_extension((lope_extension_def){.state_size = 1});
    assert_refused(&stage.watcher, restore_hero(&small), LOPE_ERROR_VERSION, "upgrade");
}

TEST(a_replay_keeps_the_dilation_the_waiting_events_and_the_eye)
{
    spawn_on_floor();
    assert_ok(lope_world_set_time_dilation(stage.world, 0.25));
    hold(FORWARD);
    set_crouch(true);
    run_ticks(2);
    assert_ok(lope_character_teleport(stage.hero, xyz(100, 0, HOVER)));
    const saved before = save_hero();
    lope_command command;
    assert_ok(lope_character_consume(stage.hero, &command, sizeof command));
    assert_ok(restore_hero(&before));
    run_ticks(1);
    const lope_vec3 eye = lope_character_drawn(stage.hero, 0.5).eye;
    const uint64_t hash = lope_character_hash(stage.hero);

    assert_ok(lope_world_set_time_dilation(stage.world, 1));
    run_ticks(30);
    assert_ok(restore_hero(&before));
    assert_ok(lope_character_step(stage.hero, 3, stage.tick_seconds, &command));
    assert_int_equal(lope_character_hash(stage.hero), hash);
    assert_vector_near(lope_character_drawn(stage.hero, 0.5).eye, eye, 0);
    uint32_t count;
    assert_int_equal(lope_character_events(stage.hero, &count)[0].type, LOPE_EVENT_TELEPORTED);
}

static uint64_t hash_after(uint32_t ticks)
{
    run_ticks(ticks);
    return lope_world_hash(stage.world);
}

static void play_until_quicksave(void)
{
    set_laden_stage();
    load_the_hero();
    assert_ok(lope_pawn_set_view(stage.pawn, 30, 10));
    assert_ok(lope_world_set_time_dilation(stage.world, 0.9));
    run_ticks(3);
    tap_jump();
    quicksave();
}

TEST(a_quickload_goes_back_farther_than_the_history)
{
    play_until_quicksave();
    const uint64_t at_save = lope_world_hash(stage.world);
    const uint64_t later = hash_after(400);
    assert_ok(lope_scene_teleport_body(stage.scene, 2, 400, &(lope_pose){{0, 0, 900}, NO_ROTATION}));
    assert_ok(lope_world_set_time_dilation(stage.world, 1));
    assert_ok(lope_pawn_set_view(stage.pawn, 0, 0));
    hold(NOTHING);

    assert_ok(quickload(NULL));
    assert_int_equal(lope_world_hash(stage.world), at_save);
    assert_near(lope_pawn_view_yaw(stage.pawn), 30, 0);
    assert_int_equal(hash_after(400), later);
}

TEST(a_peer_that_joins_from_a_save_stays_in_step)
{
    play_until_quicksave();
    const uint64_t later = hash_after(200);
    stage_reset();
    set_laden_stage();
    assert_ok(quickload(NULL));
    assert_int_equal(hash_after(200), later);
}

static lope_result make_plain(void *user, lope_world *world, uint64_t id)
{
    (void)user;
    lope_character_def def = stage.def;
    lope_character *made;
    def.id = id;
    return lope_character_create(world, &def, &made);
}

static void count_forgotten(void *user, lope_character *character)
{
    *(uint64_t *)user += lope_character_id(character);
}

TEST(a_roster_brings_back_the_gone_and_takes_away_the_new)
{
    spawn_on_floor();
    lope_character *second = spawn_other(xyz(300, 0, HOVER));
    quicksave();
    const uint64_t at_save = lope_world_hash(stage.world);
    lope_character_destroy(second);
    assert_refused(&stage.watcher, quickload(NULL), LOPE_ERROR_NOT_FOUND, "character 2");
    spawn_other(NOTHING);

    uint64_t forgotten = 0;
    assert_ok(quickload(&(lope_roster){&forgotten, make_plain, count_forgotten}));
    assert_int_equal(forgotten, 3);
    assert_int_equal(lope_world_hash(stage.world), at_save);
    assert_int_equal(lope_character_id(spawn_other(NOTHING)), 3);
    assert_refused(&stage.watcher, quickload(NULL), LOPE_ERROR_EXISTS, "roster");
}

TEST(a_restore_that_is_refused_leaves_the_world_as_it_was)
{
    play_until_quicksave();
    lope_character_destroy(stage.hero);
    stage.hero = spawn_other(NOTHING);
    const uint64_t before = hash_after(5);
    uint64_t forgotten = 0;
    const lope_roster roster = {&forgotten, make_plain, count_forgotten};
    assert_refused(&stage.watcher, lope_world_restore(stage.world, quick.world, quick.world_size, &roster),
                   LOPE_ERROR_VERSION, "extension");
    assert_int_equal(forgotten, 1);
    for (size_t size = 0; size < quick.world_size; size++) {
        uint8_t cut[sizeof quick.world];
        memcpy(cut, quick.world, size);
        seal(cut, size, SNAPSHOT_CHECKSUM_BYTES);
        assert_int_equal(lope_world_restore(stage.world, cut, size, &roster), LOPE_ERROR_CORRUPT);
    }
    assert_int_equal(lope_world_hash(stage.world), before);
}

TEST(a_scene_refuses_a_save_that_is_damaged_or_of_another_level)
{
    play_until_quicksave();
    size_t size;
    assert_ok(lope_scene_save(stage.scene, NULL, 0, &size));
    assert_int_equal(size, quick.scene_size);
    assert_refused(&stage.watcher, lope_scene_save(stage.scene, quick.scene, 9, &size), LOPE_ERROR_FULL,
                   "capacity");
    assert_refused(&stage.watcher, lope_scene_restore(stage.scene, quick.scene, size - 1), LOPE_ERROR_CORRUPT,
                   "cut short");
    assert_ok(lope_scene_remove_body(stage.scene, 1));
    assert_refused(&stage.watcher, lope_scene_restore(stage.scene, quick.scene, size), LOPE_ERROR_NOT_FOUND,
                   "id 1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGED(a_retuned_character_takes_its_state_from_the_snapshot_and_its_tuning_from_the_patch),
        STAGED(a_patch_that_turns_gravity_keeps_the_velocity),
        STAGED(an_extension_can_be_added_grow_and_change_its_version),
        STAGED(a_replay_keeps_the_dilation_the_waiting_events_and_the_eye),
        STAGED(a_quickload_goes_back_farther_than_the_history),
        STAGED(a_peer_that_joins_from_a_save_stays_in_step),
        STAGED(a_roster_brings_back_the_gone_and_takes_away_the_new),
        STAGED(a_restore_that_is_refused_leaves_the_world_as_it_was),
        STAGED(a_scene_refuses_a_save_that_is_damaged_or_of_another_level),
    };
    return RUN_TESTS(tests);
}
