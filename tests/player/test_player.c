#include "lope/player.h"
#include "support/test.h"

#define FRAME (1.0 / 60)
#define RIGGED(name) cmocka_unit_test_setup_teardown(name, make_player, destroy_player)

static test_host watcher;
static lope_pawn *pawn;
static lope_player *player;

static lope_pawn *make_pawn(lope_space space)
{
    lope_pawn *made = NULL;
    assert_ok(lope_pawn_create(&(lope_pawn_def){sizeof(lope_pawn_def), test_host_callbacks(&watcher), space},
                               &made));
    return made;
}

static int make_player(void **state)
{
    (void)state;
    pawn = make_pawn(lope_space_unreal());
    return (int)lope_player_create(pawn, NULL, &player);
}

static int destroy_player(void **state)
{
    (void)state;
    lope_player_destroy(player);
    lope_pawn_destroy(pawn);
    return watcher.live_blocks != 0;
}

static void feed(lope_key key, double x, double y)
{
    assert_ok(lope_input_axis(lope_player_input(player), key, xyz(x, y, 0)));
}

static void frame(void)
{
    assert_ok(lope_player_tick(player, FRAME));
}

static lope_command command_of(lope_pawn *of)
{
    lope_command command;
    assert_ok(lope_pawn_consume(of, &command, sizeof command));
    return command;
}

static lope_command frame_and_step(void)
{
    frame();
    return command_of(pawn);
}

TEST(each_default_key_moves_its_way_from_the_first_tick)
{
    const lope_key keys[] = {LOPE_KEY_W, LOPE_KEY_A, LOPE_KEY_S, LOPE_KEY_D};
    const lope_vec3 ways[] = {{1, 0, 0}, {0, -1, 0}, {-1, 0, 0}, {0, 1, 0}};
    for (int i = 0; i < 4; i++) {
        feed(keys[i], 1, 0);
        assert_vector_near(frame_and_step().move, ways[i], 0);
        feed(keys[i], 0, 0);
    }
    assert_vector_near(frame_and_step().move, xyz(0, 0, 0), 0);
}

TEST(opposite_keys_cancel_and_a_stick_has_a_dead_zone)
{
    feed(LOPE_KEY_W, 1, 0);
    feed(LOPE_KEY_S, 1, 0);
    feed(LOPE_KEY_PAD_LEFT_STICK, 0.1, 0.1);
    assert_vector_near(frame_and_step().move, xyz(0, 0, 0), 0);
    feed(LOPE_KEY_PAD_LEFT_STICK, 0.6, 0);
    assert_vector_near(frame_and_step().move, xyz(0, 0.5, 0), 1e-12);
}

TEST(the_mouse_and_the_stick_turn_the_view_together)
{
    feed(LOPE_KEY_MOUSE_DELTA, 100, 50);
    feed(LOPE_KEY_PAD_RIGHT_STICK, 1, 0);
    frame();
    assert_near(lope_pawn_view_yaw(pawn), 10 + 3, 1e-12);
    frame();
    assert_near(lope_pawn_view_yaw(pawn), 10 + 6, 1e-12);
    assert_near(lope_pawn_view_pitch(pawn), 5, 1e-12);
}

TEST(movement_follows_this_frames_yaw_in_the_pawns_space)
{
    lope_pawn_destroy(pawn);
    pawn = make_pawn(lope_space_gltf());
    assert_ok(lope_player_possess(player, pawn));
    feed(LOPE_KEY_W, 1, 0);
    feed(LOPE_KEY_MOUSE_DELTA, 900, 300);
    assert_vector_near(frame_and_step().move, xyz(-1, 0, 0), 1e-12);
}

TEST(held_input_reaches_each_step_once_at_any_frame_rate)
{
    feed(LOPE_KEY_W, 1, 0);
    feed(LOPE_KEY_SPACE, 1, 0);
    frame();
    frame();
    frame();
    for (int i = 0; i < 3; i++) {
        const lope_command command = command_of(pawn);
        assert_vector_near(command.move, xyz(1, 0, 0), 0);
        assert_int_equal(command.flags, LOPE_COMMAND_JUMP_HELD | (i == 0 ? LOPE_COMMAND_JUMP_PRESSED : 0));
    }
}

TEST(taps_between_two_steps_are_neither_lost_nor_doubled)
{
    const lope_key keys[] = {LOPE_KEY_SPACE, LOPE_KEY_LEFT_CONTROL, LOPE_KEY_W};
    for (int i = 0; i < 3; i++) {
        feed(keys[i], 1, 0);
        feed(keys[i], 0, 0);
    }
    frame();
    const lope_command first = frame_and_step();
    assert_int_equal(first.flags, LOPE_COMMAND_JUMP_PRESSED | LOPE_COMMAND_CROUCH);
    assert_near(first.move.x, 1, 0);
    const lope_command second = frame_and_step();
    assert_int_equal(second.flags, 0);
    assert_near(second.move.x, 0, 0);
}

TEST(an_idle_player_leaves_the_pawn_to_an_ai)
{
    feed(LOPE_KEY_W, 1, 0);
    frame_and_step();
    feed(LOPE_KEY_W, 0, 0);
    frame_and_step();
    assert_ok(lope_pawn_hold_input(pawn, xyz(0, 1, 0)));
    assert_ok(lope_pawn_set_jump(pawn, true));
    assert_ok(lope_pawn_set_crouch(pawn, true));
    frame_and_step();
    const lope_command command = frame_and_step();
    assert_vector_near(command.move, xyz(0, 1, 0), 0);
    assert_int_equal(command.flags, LOPE_COMMAND_JUMP_HELD | LOPE_COMMAND_CROUCH);
}

TEST(possessing_another_pawn_takes_all_but_the_jump_along)
{
    lope_pawn *car = make_pawn(lope_space_unreal());
    feed(LOPE_KEY_W, 1, 0);
    feed(LOPE_KEY_SPACE, 1, 0);
    feed(LOPE_KEY_LEFT_CONTROL, 1, 0);
    frame_and_step();
    assert_ok(lope_player_possess(player, car));
    const lope_command left_behind = frame_and_step();
    assert_int_equal(left_behind.flags, 0);
    assert_near(left_behind.move.x, 0, 0);
    const lope_command taken = command_of(car);
    assert_int_equal(taken.flags, LOPE_COMMAND_CROUCH);
    assert_near(taken.move.x, 1, 0);
    lope_pawn_destroy(car);
    assert_null(lope_player_pawn(player));
    frame();
}

TEST(a_second_player_takes_the_pawn_and_may_share_the_assets)
{
    lope_player *second;
    assert_ok(lope_player_create(pawn, lope_input_assets(lope_player_input(player)), &second));
    assert_null(lope_player_pawn(player));
    assert_false(lope_input_has_context(lope_player_input(second), LOPE_DEFAULT_CONTEXT));
    lope_player_destroy(player);
    player = second;
    assert_ok(lope_input_add_context(lope_player_input(player), LOPE_DEFAULT_CONTEXT, 0));
    frame();
    feed(LOPE_KEY_D, 1, 0);
    assert_near(frame_and_step().move.y, 1, 0);
}

TEST(the_glue_finds_actions_that_come_later)
{
    lope_assets *assets;
    assert_ok(lope_assets_create(
        &(lope_assets_def){.size = sizeof(lope_assets_def), .host = test_host_callbacks(&watcher)}, &assets));
    lope_player_destroy(player);
    assert_ok(lope_player_create(pawn, assets, &player));
    frame();
    assert_ok(lope_assets_add_defaults(assets));
    assert_refused(&watcher, lope_assets_add_defaults(assets), LOPE_ERROR_EXISTS, "move");
    assert_ok(lope_input_inject(lope_player_input(player), "move", xyz(0, 0.5, 0), NULL));
    assert_near(frame_and_step().move.x, 0.5, 0);
    lope_assets_destroy(assets);
}

TEST(a_player_takes_back_recoil)
{
    assert_ok(lope_pawn_add_recoil(pawn, 0, 8, FRAME));
    frame();
    assert_near(lope_pawn_view_pitch(pawn), 4, 1e-9);
}

static void destroy_the_player(void *user, const lope_action_status *status)
{
    (void)status;
    lope_player_destroy(user);
}

TEST(a_callback_may_destroy_its_player_but_not_its_input)
{
    lope_input_destroy(lope_player_input(player));
    lope_listener *listener;
    assert_ok(lope_listener_create(lope_player_input(player), &listener));
    assert_ok(lope_listener_bind(listener, "jump", LOPE_ON_ANY, destroy_the_player, player));
    feed(LOPE_KEY_SPACE, 1, 0);
    assert_int_equal(frame_and_step().flags, 0);
    player = NULL;
}

TEST(a_failed_allocation_leaks_nothing_and_keeps_the_pawns_player)
{
    const size_t blocks = watcher.live_blocks;
    lope_player *second = NULL;
    for (size_t nth = 1; !second; nth++) {
        assert_int_equal(watcher.live_blocks, blocks);
        assert_ptr_equal(lope_player_pawn(player), pawn);
        watcher.fail_at = watcher.allocations + nth;
        const lope_result result = lope_player_create(pawn, NULL, &second);
        assert_int_equal(result, second ? LOPE_OK : LOPE_ERROR_OUT_OF_MEMORY);
    }
    watcher.fail_at = 0;
    lope_player_destroy(second);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIGGED(each_default_key_moves_its_way_from_the_first_tick),
        RIGGED(opposite_keys_cancel_and_a_stick_has_a_dead_zone),
        RIGGED(the_mouse_and_the_stick_turn_the_view_together),
        RIGGED(movement_follows_this_frames_yaw_in_the_pawns_space),
        RIGGED(held_input_reaches_each_step_once_at_any_frame_rate),
        RIGGED(taps_between_two_steps_are_neither_lost_nor_doubled),
        RIGGED(an_idle_player_leaves_the_pawn_to_an_ai),
        RIGGED(possessing_another_pawn_takes_all_but_the_jump_along),
        RIGGED(a_second_player_takes_the_pawn_and_may_share_the_assets),
        RIGGED(the_glue_finds_actions_that_come_later),
        RIGGED(a_player_takes_back_recoil),
        RIGGED(a_callback_may_destroy_its_player_but_not_its_input),
        RIGGED(a_failed_allocation_leaks_nothing_and_keeps_the_pawns_player),
    };
    return RUN_TESTS(tests);
}
