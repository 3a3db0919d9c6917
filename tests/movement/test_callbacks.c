/* Every callback of a character, against every call that would take away what it runs on. */
#include "support/stage.h"

enum {
    VANDAL = 1,
    CALLBACKS = 11
};

static struct {
    uint32_t seen; /* A bit for each callback. */
    bool is_inside;
} vandal;

static void try_to_destroy(uint32_t callback)
{
    if (vandal.is_inside) {
        return;
    }
    vandal.is_inside = true;
    vandal.seen |= 1U << callback;
    const size_t blocks = stage.watcher.live_blocks;
    const size_t messages = stage.watcher.messages;
    lope_character_destroy(stage.hero);
    lope_world_destroy(stage.world);
    assert_int_equal(lope_character_remove_extension(stage.hero, VANDAL), LOPE_ERROR_STATE);
    assert_int_equal(lope_world_restore(stage.world, (const uint8_t *)"", 0, NULL), LOPE_ERROR_STATE);
    assert_int_equal(stage.watcher.messages, messages + 4);
    assert_int_equal(stage.watcher.live_blocks, blocks);
    vandal.is_inside = false;
}

static void on_input(void *user, uint8_t *input)
{
    (void)user;
    input[0] = 0;
    try_to_destroy(0);
}

static void on_step(void *user, const lope_step *step)
{
    (void)user, (void)step;
    try_to_destroy(1);
}

static double on_move(void *user, const lope_step *step, double seconds, uint32_t iteration)
{
    (void)user, (void)step, (void)seconds, (void)iteration;
    try_to_destroy(2);
    return 0;
}

static bool on_accept(void *user, const uint8_t *state)
{
    (void)user, (void)state;
    try_to_destroy(3);
    return true;
}

static bool on_upgrade(void *user, uint8_t *state, const uint8_t *old, uint32_t size, uint8_t version)
{
    (void)user, (void)old, (void)size;
    state[0] = version;
    try_to_destroy(4);
    return true;
}

static void on_save(void *user, uint8_t *bytes)
{
    (void)user;
    bytes[0] = 0;
    try_to_destroy(5);
}

static void on_restore(void *user, const uint8_t *bytes)
{
    (void)user, (void)bytes;
    try_to_destroy(6);
}

static void on_release(void *user)
{
    (void)user;
    try_to_destroy(7);
}

static lope_result on_change(void *user, const lope_character *character, const lope_change *change)
{
    (void)user, (void)character, (void)change;
    try_to_destroy(8);
    return LOPE_OK;
}

static void on_source(void *user, lope_source_step *step)
{
    (void)user, (void)step;
    try_to_destroy(9);
}

static void on_line(void *user, lope_line_kind kind, lope_vec3 from, lope_vec3 to)
{
    (void)user, (void)kind, (void)from, (void)to;
    try_to_destroy(10);
}

static void add_vandal(void)
{
    const lope_extension_def def = {sizeof def,
                                    .id = VANDAL,
                                    .state_size = 1,
                                    .input_size = 1,
                                    .request_size = 1,
                                    .write_input = on_input,
                                    .before = on_step,
                                    .move = on_move,
                                    .after = on_step,
                                    .accepts = on_accept,
                                    .upgrade = on_upgrade,
                                    .save_requests = on_save,
                                    .restore_requests = on_restore,
                                    .release = on_release};
    assert_ok(lope_character_add_extension(stage.hero, &def));
}

TEST(no_callback_can_destroy_its_character_or_its_world)
{
    static uint8_t bytes[2 * LOPE_MAX_SNAPSHOT_BYTES];
    size_t size;
    spawn_on_floor();
    assert_ok(lope_character_save(stage.hero, bytes, sizeof bytes, &size));
    add_vandal();
    assert_ok(lope_character_restore(stage.hero, bytes, size));
    assert_ok(lope_character_set_recorder(stage.hero, on_change, NULL));
    assert_ok(lope_character_set_debug_draw(stage.hero, on_line, NULL));
    assert_ok(lope_world_set_source_function(stage.world, 1, on_source, NULL));
    assert_ok(lope_character_add_source(
        stage.hero,
        &(lope_source_def){sizeof(lope_source_def), LOPE_SOURCE_CUSTOM, .function = 1, .duration = 1}, NULL));
    assert_ok(lope_character_set_mode(stage.hero, LOPE_MODE_CUSTOM, VANDAL));
    run_ticks(1);

    lope_command command;
    assert_ok(lope_character_consume(stage.hero, &command, sizeof command));
    assert_ok(lope_character_step(stage.hero, 2, 0.01, &command));
    assert_ok(lope_world_save(stage.world, bytes, sizeof bytes, &size));
    assert_ok(lope_world_restore(stage.world, bytes, size, NULL));
    assert_ok(lope_character_remove_extension(stage.hero, VANDAL));
    assert_int_equal(vandal.seen, (1U << CALLBACKS) - 1);
}

TEST(a_release_cannot_destroy_what_is_being_destroyed)
{
    spawn_on_floor();
    add_vandal();
    vandal.seen = 0;
    lope_character_destroy(stage.hero);
    assert_int_not_equal(vandal.seen, 0);

    stage.hero = spawn_other(NOTHING);
    add_vandal();
    vandal.seen = 0;
    stage_reset();
    assert_int_not_equal(vandal.seen, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGED(no_callback_can_destroy_its_character_or_its_world),
        STAGED(a_release_cannot_destroy_what_is_being_destroyed),
    };
    return RUN_TESTS(tests);
}
