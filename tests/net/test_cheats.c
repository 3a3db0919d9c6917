/* What a server does with a client that asks for too much. */
#include "match.h"

#include <string.h>

static match *start_running(const match_def *def)
{
    match *m = match_start(def);
    assert_ok(lope_pawn_hold_input(m->client.pawn, xyz(1, 0, 0)));
    match_run(m, 60);
    return m;
}

TEST(a_client_at_double_speed_gains_nothing_and_is_reported)
{
    match *m = start_running(NULL);
    const double start = position_on(&m->server).x;
    m->client.is_cut_off = true;
    for (int tick = 0; tick < 120; tick++) {
        match_run(m, 1);
        tick_client(m);
    }
    assert_between(position_on(&m->server).x - start, 0, 600 * 2.25);
    assert_between(match_status(m).excess_seconds, 1.4, 1.75);
    match_end(m);
}

TEST(withheld_moves_bank_no_time)
{
    match *m = start_running(NULL);
    m->server.is_cut_off = true;
    match_run(m, 48);
    m->server.is_cut_off = false;
    for (int tick = 0; tick < 120; tick++) {
        const double before = position_on(&m->server).x;
        match_run(m, 1);
        assert_between(position_on(&m->server).x - before, 0, 10.001);
    }
    match_end(m);
}

TEST(a_trickle_of_moves_cannot_hold_a_character_in_the_air)
{
    match *m = match_start(NULL);
    match_tour(m, 0, 115);
    m->client.is_cut_off = true;
    for (int tick = 0; tick < 120; tick++) {
        m->now += TICK;
        tick_server(m);
        if (tick % 10 == 0) {
            tick_client(m);
        }
    }
    assert_int_equal(m->server.events[LOPE_EVENT_LANDED], 1);
    match_end(m);
}

typedef struct attempts {
    bool sped_up, dashed, animated, teleported;
    uint64_t ignored;
} attempts;

static double gain_to_the_right(match *m)
{
    const double before = position_on(&m->server).y;
    match_settle(m);
    return position_on(&m->server).y - before;
}

static attempts try_everything(const match_def *def)
{
    match *m = match_start(def);
    attempts result;
    set_walk_speed(m->client.hero, 5000);
    match_settle(m);
    result.sped_up = lope_character_settings(m->server.hero)->max_walk_speed == 5000;
    assert_near(lope_character_settings(m->client.hero)->max_walk_speed, result.sped_up ? 5000 : 600, 0);
    add_dash(m->client.hero);
    result.dashed = gain_to_the_right(m) > 0;
    assert_ok(lope_pawn_add_animation_motion(m->client.pawn, xyz(0, 50, 0), 0));
    result.animated = gain_to_the_right(m) > 0;
    assert_ok(lope_character_teleport(m->client.hero, xyz(0, 9000, 3)));
    result.teleported = gain_to_the_right(m) > 0;
    result.ignored = match_status(m).ignored_changes;
    match_end(m);
    return result;
}

TEST(a_client_may_do_just_what_it_is_trusted_with)
{
    match_def def = usual_match();
    for (def.net.trust = 0; def.net.trust <= LOPE_TRUST_ALL; def.net.trust++) {
        const attempts result = try_everything(&def);
        assert_int_equal(result.sped_up, (def.net.trust & LOPE_TRUST_SETTINGS) != 0);
        assert_int_equal(result.dashed, (def.net.trust & LOPE_TRUST_ROOT_MOTION) != 0);
        assert_int_equal(result.animated, result.dashed);
        assert_int_equal(result.teleported, (def.net.trust & LOPE_TRUST_STATE) != 0);
        assert_int_equal(result.ignored, !result.sped_up + 2 * !result.dashed + !result.teleported);
    }
}

TEST(by_default_a_client_is_trusted_with_nothing)
{
    match_def def = usual_match();
    assert_ok(lope_net_def_init(&def.net, sizeof def.net, NULL));
    assert_int_equal(try_everything(&def).ignored, 4);
}

static bool allow_only_sources(void *user, const lope_character *character, const lope_change *change)
{
    (void)character;
    ++*(unsigned *)user;
    return change->type == LOPE_CHANGE_ADD_SOURCE && change->source->duration < 1;
}

static void forbid_animation(void *user, const lope_character *character, lope_command *command)
{
    (void)user;
    (void)character;
    command->flags &= ~(uint32_t)LOPE_COMMAND_ANIMATION;
}

TEST(the_host_vets_each_change_and_command)
{
    unsigned vetted = 0;
    match_def def = usual_match();
    def.net.user = &vetted;
    def.net.vet_change = allow_only_sources;
    def.net.vet_command = forbid_animation;
    const attempts result = try_everything(&def);
    assert_true(result.dashed);
    assert_false(result.sped_up || result.animated || result.teleported);
    assert_int_equal(vetted, 3);
}

static void spoil_command(void *user, const lope_character *character, lope_command *command)
{
    (void)user;
    (void)character;
    command->move.x = NAN;
}

TEST(a_command_that_the_host_spoils_is_reported_and_runs_as_none)
{
    match_def def = usual_match();
    def.net.vet_command = spoil_command;
    match *m = start_running(&def);
    assert_non_null(strstr(m->server.watcher.message, "move"));
    assert_true(match_status(m).forced_steps > 40);
    match_settle(m);
    assert_near(position_on(&m->server).x, 0, 0);
    match_end(m);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_client_at_double_speed_gains_nothing_and_is_reported),
        cmocka_unit_test(withheld_moves_bank_no_time),
        cmocka_unit_test(a_trickle_of_moves_cannot_hold_a_character_in_the_air),
        cmocka_unit_test(a_client_may_do_just_what_it_is_trusted_with),
        cmocka_unit_test(by_default_a_client_is_trusted_with_nothing),
        cmocka_unit_test(the_host_vets_each_change_and_command),
        cmocka_unit_test(a_command_that_the_host_spoils_is_reported_and_runs_as_none),
    };
    return RUN_TESTS(tests);
}
