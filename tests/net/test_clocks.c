/* Finding the server's tick, and keeping it through drift, silence and stalls. */
#include "match.h"

static double ticks_ahead(const match *m)
{
    return (double)lope_world_tick_number(m->client.world) - (double)lope_world_tick_number(m->server.world);
}

/* Runs the client by a clock of its own, which is `rate` times as fast as the server's. Returns the most that
 * its lead changed. */
static double run_on_own_clock(match *m, double rate, int ticks)
{
    double owed = 0;
    double farthest = 0;
    const double lead = ticks_ahead(m);
    for (int tick = 0; tick < ticks; tick++) {
        m->now += TICK;
        tick_server(m);
        tick_viewer(m);
        owed += rate * lope_predictor_clock_scale(m->predictor);
        const int due = (int)owed;
        owed -= due;
        for (int i = 0; i < due; i++) {
            steer_tour(m, tick);
            tick_client(m);
        }
        farthest = fmax(farthest, fabs(ticks_ahead(m) - lead));
    }
    return farthest;
}

static void run_without_client(match *m, int ticks)
{
    for (int tick = 0; tick < ticks; tick++) {
        m->now += TICK;
        tick_server(m);
        tick_viewer(m);
    }
}

/* In a few seconds the client leads by no more than it must, and corrections are over. */
static void assert_recovery(match *m)
{
    run_on_own_clock(m, 1, 240);
    const unsigned corrections = corrections_in(m);
    const uint64_t forced = match_status(m).forced_steps;
    assert_between(run_on_own_clock(m, 1, 240), 0, 2);
    assert_int_equal(corrections_in(m), corrections);
    assert_int_equal(match_status(m).forced_steps, forced);
    assert_between(ticks_ahead(m) * TICK, m->def.latency, m->def.latency + 0.2);
}

TEST(clocks_that_drift_by_a_percent_keep_one_tick)
{
    const double rates[] = {0.99, 1.01};
    for (size_t i = 0; i < 2; i++) {
        match_def def = usual_match();
        def.loss = 0.05;
        def.deck_speed = 100;
        match *m = match_start(&def);
        run_on_own_clock(m, rates[i], 480);
        assert_between(run_on_own_clock(m, rates[i], 3600), 0, 3);
        assert_int_equal(corrections_in(m), 0);
        assert_near(match_status(m).excess_seconds, 0, 0);
        match_end(m);
    }
}

TEST(clocks_that_agree_are_soon_left_alone)
{
    match_def def = usual_match();
    def.is_joining = true;
    match *m = match_start(&def);
    assert_true(lope_predictor_round_trip(m->predictor) < 0);
    run_on_own_clock(m, 1, 900);
    assert_between(ticks_ahead(m) * TICK, 0.12, 0.2);
    for (int tick = 0; tick < 300; tick++) {
        match_run(m, 1);
        assert_near(lope_predictor_clock_scale(m->predictor), 1, 0.04);
        assert_near(lope_predictor_round_trip(m->predictor), 0.2, 0.04);
    }
    match_end(m);
}

TEST(a_client_joins_late_onto_a_moving_deck)
{
    match_def def = usual_match();
    def.deck_speed = 300;
    match *m = match_start(&def);
    m->client.is_cut_off = true;
    run_without_client(m, 1000);
    m->client.is_cut_off = false;
    assert_recovery(m);
    assert_int_equal(lope_character_mode(m->client.hero), LOPE_MODE_WALKING);
    assert_true(position_on(&m->client).x > 5000);
    match_end(m);
}

TEST(a_client_far_ahead_is_wound_back)
{
    match *m = match_start(NULL);
    assert_ok(lope_world_set_tick_number(m->client.world, 100000));
    assert_recovery(m);
    match_settle(m);
    match_end(m);
}

TEST(a_client_that_froze_for_seconds_recovers)
{
    match *m = match_start(NULL);
    match_tour(m, 0, 110);
    run_without_client(m, 300);
    assert_int_equal(lope_character_mode(m->server.hero), LOPE_MODE_WALKING);
    match_run(m, 1);
    assert_between(ticks_ahead(m), 6, 20);
    assert_recovery(m);
    match_settle(m);
    match_end(m);
}

TEST(a_client_that_was_cut_off_for_seconds_is_put_right)
{
    match *m = match_start(NULL);
    match_tour(m, 0, 60);
    m->client.is_cut_off = m->server.is_cut_off = true;
    match_tour(m, 60, 360);
    assert_true(apart(position_on(&m->client), position_on(&m->server)) > 300);
    m->client.is_cut_off = m->server.is_cut_off = false;
    assert_recovery(m);
    /* Until its moves get there, each answer brings one more forced step. */
    assert_in_range(corrections_in(m), 1, 7);
    match_settle(m);
    match_end(m);
}

TEST(a_short_silence_costs_a_steady_runner_nothing)
{
    match *m = match_start(NULL);
    match_tour(m, 0, 40);
    m->server.is_cut_off = true;
    match_tour(m, 40, 55);
    m->server.is_cut_off = false;
    match_tour(m, 55, 90);
    assert_true(match_status(m).forced_steps > 5);
    assert_int_equal(corrections_in(m), 0);
    match_end(m);
}

TEST(a_jump_and_a_change_that_come_late_are_made_late)
{
    match *m = match_start(NULL);
    match_tour(m, 0, 98);
    m->server.is_cut_off = true;
    set_walk_speed(m->client.hero, 333);
    match_tour(m, 98, 112);
    m->server.is_cut_off = false;
    match_settle(m);
    assert_int_equal(m->server.events[LOPE_EVENT_JUMPED], 1);
    assert_near(lope_character_settings(m->client.hero)->max_walk_speed, 333, 0);
    match_end(m);
}

TEST(after_a_quarter_second_of_silence_the_input_ends)
{
    match *m = match_start(NULL);
    match_tour(m, 0, 60);
    run_without_client(m, 20);
    assert_near(lope_character_velocity(m->server.hero).x, 600, 1e-6);
    run_without_client(m, 30);
    assert_near(lope_character_velocity(m->server.hero).x, 0, 0);
    assert_int_equal(match_status(m).tick, lope_world_tick_number(m->server.world));
    match_end(m);
}

TEST(a_link_slower_than_the_silence_limit_still_works)
{
    match_def def = usual_match();
    def.latency = 0.45;
    match *m = match_start(&def);
    assert_recovery(m);
    match_settle(m);
    match_end(m);
}

TEST(a_short_spike_in_latency_leaves_the_tick_and_a_long_one_is_followed)
{
    match *m = match_start(NULL);
    const double lead = ticks_ahead(m);
    m->def.latency = 0.7;
    match_run(m, 20);
    m->def.latency = 0.1;
    match_run(m, 120);
    assert_near(ticks_ahead(m), lead, 0);
    m->def.latency = 0.6;
    run_on_own_clock(m, 1, 480);
    assert_recovery(m);
    m->def.latency = 0.1;
    m->expects_refusals = true;
    run_on_own_clock(m, 1, 480);
    assert_recovery(m);
    match_settle(m);
    match_end(m);
}

TEST(a_server_that_is_wound_forward_takes_its_client_along)
{
    match *m = match_start(NULL);
    match_tour(m, 0, 60);
    assert_ok(lope_world_set_tick_number(m->server.world, UINT64_C(1) << 40));
    assert_recovery(m);
    match_settle(m);
    match_end(m);
}

TEST(the_lead_grows_with_the_jitter)
{
    match_def def = usual_match();
    def.jitter = 0.08;
    match *m = match_start(&def);
    run_on_own_clock(m, 1, 480);
    const unsigned corrections = corrections_in(m);
    run_on_own_clock(m, 1, 1440);
    assert_int_equal(corrections_in(m), corrections);
    match_end(m);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clocks_that_drift_by_a_percent_keep_one_tick),
        cmocka_unit_test(clocks_that_agree_are_soon_left_alone),
        cmocka_unit_test(a_client_joins_late_onto_a_moving_deck),
        cmocka_unit_test(a_client_far_ahead_is_wound_back),
        cmocka_unit_test(a_client_that_froze_for_seconds_recovers),
        cmocka_unit_test(a_client_that_was_cut_off_for_seconds_is_put_right),
        cmocka_unit_test(a_short_silence_costs_a_steady_runner_nothing),
        cmocka_unit_test(a_jump_and_a_change_that_come_late_are_made_late),
        cmocka_unit_test(after_a_quarter_second_of_silence_the_input_ends),
        cmocka_unit_test(a_link_slower_than_the_silence_limit_still_works),
        cmocka_unit_test(a_short_spike_in_latency_leaves_the_tick_and_a_long_one_is_followed),
        cmocka_unit_test(a_server_that_is_wound_forward_takes_its_client_along),
        cmocka_unit_test(the_lead_grows_with_the_jitter),
    };
    return RUN_TESTS(tests);
}
