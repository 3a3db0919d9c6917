#include "lope/pawn.h"
#include "support/test.h"

static test_host watcher;
static lope_pawn *pawn;

static int make_pawn(void **state)
{
    (void)state;
    lope_pawn_def def;
    lope_pawn_def_init(&def, sizeof def);
    def.host = test_host_callbacks(&watcher);
    return (int)lope_pawn_create(&def, &pawn);
}

static int destroy_pawn(void **state)
{
    (void)state;
    lope_pawn_destroy(pawn);
    return (int)watcher.live_blocks;
}

static lope_command consume(void)
{
    lope_command command;
    assert_ok(lope_pawn_consume(pawn, &command, sizeof command));
    return command;
}

TEST(added_input_sums_unclamped_and_lasts_one_command)
{
    assert_ok(lope_pawn_add_input(pawn, xyz(1, 0, 0), 2, false));
    assert_ok(lope_pawn_add_input(pawn, xyz(0, 1, 0), -1, false));
    assert_vector_near(lope_pawn_pending_input(pawn), xyz(2, -1, 0), 0);
    assert_vector_near(consume().move, xyz(2, -1, 0), 0);
    assert_vector_near(lope_pawn_last_input(pawn), xyz(2, -1, 0), 0);
    assert_vector_near(consume().move, xyz(0, 0, 0), 0);
}

TEST(held_input_reaches_every_command_once)
{
    assert_ok(lope_pawn_hold_input(pawn, xyz(1, 0, 0)));
    assert_ok(lope_pawn_hold_input(pawn, xyz(1, 0, 0)));
    assert_vector_near(consume().move, xyz(1, 0, 0), 0);
    assert_vector_near(consume().move, xyz(1, 0, 0), 0);
    assert_ok(lope_pawn_hold_input(pawn, xyz(1, 0, 0)));
    assert_ok(lope_pawn_hold_input(pawn, xyz(0, 0, 0)));
    assert_vector_near(consume().move, xyz(0, 0, 0), 0);
}

TEST(a_tap_between_two_ticks_reaches_one_command)
{
    assert_ok(lope_pawn_hold_input(pawn, xyz(1, 0, 0)));
    assert_ok(lope_pawn_set_crouch(pawn, true));
    assert_ok(lope_pawn_hold_input(pawn, xyz(0, 0, 0)));
    assert_ok(lope_pawn_set_crouch(pawn, false));
    const lope_command first = consume();
    const lope_command second = consume();
    assert_true(first.move.x == 1 && first.flags == LOPE_COMMAND_CROUCH);
    assert_true(second.move.x == 0 && second.flags == 0);
}

TEST(each_jump_press_reaches_exactly_one_command)
{
    const bool changes[] = {true, false, true, true};
    for (size_t i = 0; i < 4; i++) {
        assert_ok(lope_pawn_set_jump(pawn, changes[i]));
    }
    assert_int_equal(consume().flags, LOPE_COMMAND_JUMP_PRESSED | LOPE_COMMAND_JUMP_HELD);
    assert_int_equal(consume().flags, LOPE_COMMAND_JUMP_PRESSED | LOPE_COMMAND_JUMP_HELD);
    assert_int_equal(consume().flags, LOPE_COMMAND_JUMP_HELD);
}

TEST(requests_to_ignore_input_nest_and_can_be_forced_or_reset)
{
    assert_ok(lope_pawn_hold_input(pawn, xyz(0, 0, 1)));
    assert_ok(lope_pawn_ignore_input(pawn, true));
    assert_ok(lope_pawn_ignore_input(pawn, true));
    assert_ok(lope_pawn_ignore_input(pawn, false));
    assert_ok(lope_pawn_add_input(pawn, xyz(1, 0, 0), 1, false));
    assert_ok(lope_pawn_add_input(pawn, xyz(0, 1, 0), 1, true));
    assert_vector_near(consume().move, xyz(0, 1, 0), 0);
    assert_ok(lope_pawn_reset_ignore_input(pawn));
    assert_vector_near(consume().move, xyz(0, 0, 1), 0);
}

TEST(ending_a_request_that_was_never_made_changes_nothing)
{
    assert_ok(lope_pawn_hold_input(pawn, xyz(1, 0, 0)));
    assert_ok(lope_pawn_ignore_input(pawn, false));
    assert_vector_near(consume().move, xyz(1, 0, 0), 0);
    assert_ok(lope_pawn_ignore_input(pawn, true));
    assert_vector_near(consume().move, xyz(0, 0, 0), 0);
}

TEST(a_requested_velocity_and_animation_motion_are_used_once)
{
    assert_ok(lope_pawn_request_velocity(pawn, xyz(5, 0, 0)));
    assert_ok(lope_pawn_add_animation_motion(pawn, xyz(1, 0, 0), 10));
    assert_ok(lope_pawn_add_animation_motion(pawn, xyz(2, 0, 0), 5));
    const lope_command command = consume();
    assert_int_equal(command.flags, LOPE_COMMAND_REQUESTED_VELOCITY | LOPE_COMMAND_ANIMATION);
    assert_true(command.requested_velocity.x == 5 && command.animation_translation.x == 3);
    assert_near(command.animation_yaw, 15, 0);
    assert_int_equal(consume().flags, 0);
}

TEST(the_view_wraps_its_yaw_and_limits_its_pitch)
{
    assert_ok(lope_pawn_set_view(pawn, 170, 80));
    assert_ok(lope_pawn_turn_view(pawn, 20, 20));
    assert_near(lope_pawn_view_yaw(pawn), -170, 0);
    assert_near(consume().view_pitch, 89, 0);
}

TEST(recoil_fades_and_leaves_the_players_own_turning)
{
    assert_ok(lope_pawn_add_recoil(pawn, 2, 8, 0.1));
    assert_ok(lope_pawn_turn_view(pawn, 30, 0));
    assert_ok(lope_pawn_recover_view(pawn, 0.1));
    assert_near(lope_pawn_view_pitch(pawn), 4, 1e-12);
    assert_ok(lope_pawn_recover_view(pawn, 10));
    assert_near(lope_pawn_view_yaw(pawn), 30, 1e-12);
}

TEST(bad_input_is_refused_and_changes_nothing)
{
    assert_ok(lope_pawn_add_input(pawn, xyz(1, 0, 0), 1, false));
    assert_refused(&watcher, lope_pawn_add_input(pawn, xyz(NAN, 0, 0), 1, false), LOPE_ERROR_ARGUMENT,
                   "direction");
    assert_refused(&watcher, lope_pawn_add_input(pawn, xyz(1, 0, 0), NAN, false), LOPE_ERROR_ARGUMENT,
                   "scale");
    assert_refused(&watcher, lope_pawn_hold_input(pawn, xyz(0, INFINITY, 0)), LOPE_ERROR_ARGUMENT, "input");
    assert_refused(&watcher, lope_pawn_turn_view(pawn, 0, NAN), LOPE_ERROR_ARGUMENT, "pitch");
    assert_int_equal(lope_pawn_consume(pawn, NULL, sizeof(lope_command)), LOPE_ERROR_ARGUMENT);
    assert_vector_near(consume().move, xyz(1, 0, 0), 0);
}

TEST(a_bad_velocity_animation_or_recoil_reaches_no_command)
{
    assert_ok(lope_pawn_add_recoil(pawn, 2, 8, 0.1));
    assert_refused(&watcher, lope_pawn_request_velocity(pawn, xyz(NAN, 0, 0)), LOPE_ERROR_ARGUMENT,
                   "velocity");
    assert_refused(&watcher, lope_pawn_add_animation_motion(pawn, xyz(1, 0, 0), NAN), LOPE_ERROR_ARGUMENT,
                   "yaw");
    assert_refused(&watcher, lope_pawn_add_animation_motion(pawn, xyz(NAN, 0, 0), 1), LOPE_ERROR_ARGUMENT,
                   "translation");
    assert_refused(&watcher, lope_pawn_set_view(pawn, NAN, 0), LOPE_ERROR_ARGUMENT, "yaw");
    assert_refused(&watcher, lope_pawn_add_recoil(pawn, 1, 1, 0), LOPE_ERROR_ARGUMENT, "half_life");
    assert_refused(&watcher, lope_pawn_recover_view(pawn, -1), LOPE_ERROR_ARGUMENT, "seconds");
    const lope_command command = consume();
    assert_int_equal(command.flags, 0);
    assert_vector_near(xyz(command.view_yaw, command.view_pitch, command.animation_yaw), xyz(2, 8, 0), 0);
}

TEST(a_pawn_needs_no_definition)
{
    lope_pawn *plain = NULL;
    assert_ok(lope_pawn_create(NULL, &plain));
    assert_ok(lope_pawn_add_input(plain, xyz(1, 0, 0), 1, false));
    assert_vector_near(lope_pawn_pending_input(plain), xyz(1, 0, 0), 0);
    lope_pawn_destroy(plain);
}

#define PAWN_TEST(name) cmocka_unit_test_setup_teardown(name, make_pawn, destroy_pawn)

int main(void)
{
    const struct CMUnitTest tests[] = {
        PAWN_TEST(added_input_sums_unclamped_and_lasts_one_command),
        PAWN_TEST(held_input_reaches_every_command_once),
        PAWN_TEST(a_tap_between_two_ticks_reaches_one_command),
        PAWN_TEST(each_jump_press_reaches_exactly_one_command),
        PAWN_TEST(requests_to_ignore_input_nest_and_can_be_forced_or_reset),
        PAWN_TEST(ending_a_request_that_was_never_made_changes_nothing),
        PAWN_TEST(a_requested_velocity_and_animation_motion_are_used_once),
        PAWN_TEST(the_view_wraps_its_yaw_and_limits_its_pitch),
        PAWN_TEST(recoil_fades_and_leaves_the_players_own_turning),
        PAWN_TEST(bad_input_is_refused_and_changes_nothing),
        PAWN_TEST(a_bad_velocity_animation_or_recoil_reaches_no_command),
        cmocka_unit_test(a_pawn_needs_no_definition),
    };
    return RUN_TESTS(tests);
}
