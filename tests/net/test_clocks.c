/* Finding the server's tick, and keeping it through drift, silence and stalls. */
#include "match.h"

static double ticks_ahead(const match *m)
{
    return (double)lope_world_tick_number(m->client.world) - (double)lope_world_tick_number(m->server.world);
}

/* Runs the client by a clock of its own, which is `rate` times as fast as the server's. Returns the farthest
 * that their ticks were apart. */
static double run_on_own_clock(match *m, double rate, int ticks)
{
    double owed = 0;
    double farthest = 0;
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
        farthest = fmax(farthest, fabs(ticks_ahead(m)));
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

/* In a few seconds the ticks agree, the server trails by no more than it must, and corrections are over. */
static void assert_recovery(match *m)
{
    run_on_own_clock(m, 1, 240);
    const unsigned corrections = corrections_in(m);
    const uint64_t forced = match_status(m).forced_steps;
    assert_between(run_on_own_clock(m, 1, 240), 0, 2);
    assert_int_equal(corrections_in(m), corrections);
    assert_int_equal(match_status(m).forced_steps, forced);
    assert_between((double)(lope_world_tick_number(m->server.world) - match_status(m).tick) * TICK,
                   m->def.latency, m->def.latency + 0.12);
}

TEST(clocks_that_drift_by_a_percent_keep_one_tick)
{
    const double rates[] = {0.99, 1.01};
    for (size_t i = 0; i < 2; i++) {
        match_def def = usual_match();
        def.loss = 0.05;
        def.deck_speed = 100;
        match *m = match_start(&def);
        assert_between(run_on_own_clock(m, rates[i], 3600), 0, 3);
        assert_int_equal(corrections_in(m), 0);
        assert_near(match_status(m).excess_seconds, 0, 0);
        match_end(m);
    }
}

TEST(clocks_that_agree_are_left_alone)
{
    match *m = match_start(NULL);
    assert_true(lope_predictor_round_trip(m->predictor) < 0);
    match_run(m, 60);
    for (int tick = 0; tick < 300; tick++) {
        match_run(m, 1);
        assert_near(lope_predictor_clock_scale(m->predictor), 1, 0.002);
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
    assert_between(ticks_ahead(m), -3, 3);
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

TEST(a_short_silence_costs_nothing)
{
    match *m = match_start(NULL);
    match_tour(m, 0, 95);
    m->server.is_cut_off = true;
    match_tour(m, 95, 107);
    m->server.is_cut_off = false;
    assert_recovery(m);
    assert_int_equal(match_status(m).forced_steps, 0);
    assert_int_equal(corrections_in(m), 0);
    match_end(m);
}

TEST(after_a_quarter_second_of_silence_the_server_steps_anyway)
{
    match_def def = usual_match();
    def.latency = def.jitter = 0;
    match *m = match_start(&def);
    match_tour(m, 0, 110);
    run_without_client(m, 15);
    assert_int_equal(match_status(m).forced_steps, 0);
    assert_int_equal(lope_character_mode(m->server.hero), LOPE_MODE_FALLING);
    run_without_client(m, 60);
    assert_int_equal(match_status(m).forced_steps, 60);
    assert_int_equal(lope_character_mode(m->server.hero), LOPE_MODE_WALKING);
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

TEST(a_spike_in_latency_neither_moves_the_tick_nor_lasts)
{
    match *m = match_start(NULL);
    match_tour(m, 0, 60);
    m->def.latency = 0.7;
    match_tour(m, 60, 180);
    m->def.latency = 0.1;
    match_tour(m, 180, 300);
    assert_near(ticks_ahead(m), 0, 0);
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clocks_that_drift_by_a_percent_keep_one_tick),
        cmocka_unit_test(clocks_that_agree_are_left_alone),
        cmocka_unit_test(a_client_joins_late_onto_a_moving_deck),
        cmocka_unit_test(a_client_far_ahead_is_wound_back),
        cmocka_unit_test(a_client_that_froze_for_seconds_recovers),
        cmocka_unit_test(a_client_that_was_cut_off_for_seconds_is_put_right),
        cmocka_unit_test(a_short_silence_costs_nothing),
        cmocka_unit_test(after_a_quarter_second_of_silence_the_server_steps_anyway),
        cmocka_unit_test(a_link_slower_than_the_silence_limit_still_works),
        cmocka_unit_test(a_spike_in_latency_neither_moves_the_tick_nor_lasts),
        cmocka_unit_test(a_server_that_is_wound_forward_takes_its_client_along),
    };
    return RUN_TESTS(tests);
}
