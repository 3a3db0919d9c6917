/* Arguments, memory, and the life of the three roles. */
#include "match.h"

#include <string.h>

/* Makes a role and destroys it again. */
static lope_result try_role(lope_role role, lope_character *character, const lope_net_def *def)
{
    lope_authority *authority = NULL;
    lope_predictor *predictor = NULL;
    lope_observer *observer = NULL;
    const lope_result result = role == LOPE_ROLE_AUTHORITY ? lope_authority_create(character, def, &authority)
                               : role == LOPE_ROLE_PREDICTOR
                                   ? lope_predictor_create(character, def, &predictor)
                                   : lope_observer_create(character, def, &observer);
    lope_authority_destroy(authority);
    lope_predictor_destroy(predictor);
    lope_observer_destroy(observer);
    return result;
}

static lope_character *add_spare(const peer *p)
{
    lope_character_def def;
    lope_character *spare;
    assert_ok(lope_character_def_init(&def, sizeof def));
    assert_ok(lope_character_create(p->world, &def, &spare));
    return spare;
}

#define assert_field_refused(field, value)                                                            \
    do {                                                                                              \
        lope_net_def def = m->def.net;                                                                \
        def.field = value;                                                                            \
        assert_refused(&m->server.watcher, try_role(role, spare, &def), LOPE_ERROR_ARGUMENT, #field); \
    } while (0)

TEST(a_bad_definition_is_refused_by_name)
{
    match *m = match_start(NULL);
    lope_character *spare = add_spare(&m->server);
    for (lope_role role = LOPE_ROLE_AUTHORITY; role <= LOPE_ROLE_OBSERVER; role++) {
        assert_field_refused(size, 2);
        assert_field_refused(tick_seconds, 0);
        assert_field_refused(send_interval, NAN);
        assert_field_refused(trust, 8);
        assert_field_refused(jitter_buffer, 2);
        assert_field_refused(max_delay, 0);
        assert_field_refused(history_seconds, 1e9);
        assert_field_refused(max_moves, 0);
        assert_field_refused(smoothing, (lope_net_smoothing)3);
        assert_field_refused(snap_distance, -1);
        assert_field_refused(pose_interval, -1);
        assert_field_refused(max_silence, NAN);
        assert_field_refused(time_allowance, 11);
        assert_field_refused(interpolation_delay, -1);
        assert_field_refused(max_extrapolation, INFINITY);
        assert_field_refused(position_smoothing, -1);
        assert_field_refused(yaw_smoothing, NAN);
        assert_field_refused(max_offset, -1);
        assert_ok(try_role(role, spare, NULL));
    }
    match_end(m);
}

TEST(a_failed_allocation_leaks_nothing_and_leaves_the_character_free)
{
    match *m = match_start(NULL);
    test_host *watcher = &m->server.watcher;
    lope_character *spare = add_spare(&m->server);
    const size_t blocks = watcher->live_blocks;
    for (lope_role role = LOPE_ROLE_AUTHORITY; role <= LOPE_ROLE_OBSERVER; role++) {
        lope_result result = LOPE_ERROR_OUT_OF_MEMORY;
        size_t failing = 0;
        while (result == LOPE_ERROR_OUT_OF_MEMORY) {
            watcher->fail_at = watcher->allocations + ++failing;
            result = try_role(role, spare, NULL);
            assert_int_equal(watcher->live_blocks, blocks);
        }
        assert_ok(result);
        assert_true(failing > 1);
    }
    watcher->fail_at = 0;
    assert_ok(lope_pawn_hold_input(lope_character_pawn(spare), xyz(1, 0, 0)));
    match_run(m, 1);
    assert_true(lope_character_position(spare).x > 0);
    match_end(m);
}

TEST(playing_allocates_nothing)
{
    match *m = match_start(NULL);
    const size_t before[] = {m->server.watcher.allocations, m->client.watcher.allocations,
                             m->viewer.watcher.allocations};
    set_walk_speed(m->client.hero, 800);
    add_dash(m->client.hero);
    match_tour(m, 0, 100);
    set_walk_speed(m->server.hero, 400);
    match_settle(m);
    assert_int_equal(corrections_in(m), 1);
    assert_int_equal(m->server.watcher.allocations, before[0]);
    assert_int_equal(m->client.watcher.allocations, before[1]);
    assert_int_equal(m->viewer.watcher.allocations, before[2]);
    match_end(m);
}

TEST(a_full_move_refuses_more_and_stays_right)
{
    match *m = match_start(NULL);
    test_host *watcher = &m->client.watcher;
    const uint8_t bytes[LOPE_MAX_ATTACHMENT_BYTES] = {0};
    assert_ok(lope_predictor_attach(m->predictor, bytes, sizeof bytes));
    assert_refused(watcher, lope_predictor_attach(m->predictor, bytes, 1), LOPE_ERROR_FULL, "attachment");
    for (int i = 1; i <= 16; i++) {
        assert_ok(lope_character_set_yaw(m->client.hero, i));
    }
    assert_refused(watcher, lope_character_set_yaw(m->client.hero, 99), LOPE_ERROR_FULL, "16 changes");
    match_settle(m);
    assert_near(lope_character_yaw(m->server.hero), 16, 0);
    assert_int_equal(corrections_in(m), 0);
    match_end(m);
}

TEST(large_changes_fill_a_move_sooner_and_the_refused_one_is_not_made)
{
    match *m = match_start(NULL);
    lope_settings settings;
    assert_ok(lope_character_copy_settings(m->client.hero, &settings, sizeof settings));
    lope_result result = LOPE_OK;
    int made = -1;
    for (; result == LOPE_OK; made++) {
        for (uint32_t i = 0; lope_setting_at(i); i++) {
            const lope_setting *setting = lope_setting_at(i);
            if (setting->type == LOPE_SETTING_NUMBER && strstr(setting->name, "speed")) {
                const double speed = 100 + made;
                memcpy((uint8_t *)&settings + setting->offset, &speed, sizeof speed);
            }
        }
        result = lope_character_set_settings(m->client.hero, &settings);
    }
    assert_int_equal(result, LOPE_ERROR_FULL);
    assert_in_range(made, 1, 15);
    match_settle(m);
    assert_near(lope_character_settings(m->client.hero)->max_walk_speed, settings.max_walk_speed - 1, 0);
    assert_near(lope_character_settings(m->server.hero)->max_walk_speed, settings.max_walk_speed - 1, 0);
    assert_int_equal(corrections_in(m), 0);
    match_end(m);
}

TEST(a_packet_without_room_is_refused_and_stays_due)
{
    match_def def = usual_match();
    def.net.pose_interval = 0;
    match *m = match_start(&def);
    match_run(m, 30);
    assert_ok(lope_world_tick(m->server.world, TICK));
    assert_ok(lope_world_tick(m->client.world, TICK));
    assert_ok(lope_authority_tick(m->authority));
    assert_ok(lope_predictor_tick(m->predictor));
    packet p;
    const size_t capacities[] = {8, sizeof p.bytes, sizeof p.bytes};
    for (size_t i = 0; i < 3; i++) {
        const lope_result wanted = i == 0 ? LOPE_ERROR_FULL : LOPE_OK;
        assert_int_equal(lope_predictor_write(m->predictor, p.bytes, capacities[i], &p.size), wanted);
        assert_int_equal(p.size > 0, i == 1);
        assert_int_equal(lope_authority_write_answer(m->authority, p.bytes, capacities[i], &p.size), wanted);
        assert_int_equal(p.size > 0, i == 1);
        assert_int_equal(lope_authority_write_pose(m->authority, p.bytes, capacities[i], &p.size), wanted);
        assert_int_equal(p.size > 0, i == 1);
    }
    match_end(m);
}

TEST(a_role_runs_once_in_a_tick)
{
    match *m = match_start(NULL);
    match_run(m, 1);
    assert_refused(&m->server.watcher, lope_authority_tick(m->authority), LOPE_ERROR_STATE, "tick the world");
    assert_refused(&m->client.watcher, lope_predictor_tick(m->predictor), LOPE_ERROR_STATE, "tick the world");
    match_end(m);
}

TEST(an_authority_without_an_owner_takes_no_moves)
{
    match_def def = usual_match();
    def.net.has_owner = false;
    match *m = match_start(&def);
    steer_tour(m, 0);
    m->server.is_cut_off = true;
    tick_client(m);
    assert_refused(&m->server.watcher, match_deliver(m, &m->server, &m->server.newest), LOPE_ERROR_STATE,
                   "has_owner");
    match_run(m, 10);
    assert_near(position_on(&m->server).x, 0, 0);
    match_end(m);
}

TEST(null_is_refused_everywhere)
{
    match *m = match_start(NULL);
    packet p = {0};
    lope_hit hit;
    lope_owner_status status;
    const lope_result results[] = {try_role(LOPE_ROLE_AUTHORITY, NULL, NULL),
                                   lope_authority_create(m->server.hero, NULL, NULL),
                                   lope_predictor_create(m->server.hero, NULL, NULL),
                                   lope_observer_create(m->server.hero, NULL, NULL),
                                   lope_authority_receive(NULL, p.bytes, 9),
                                   lope_authority_receive(m->authority, NULL, 9),
                                   lope_authority_tick(NULL),
                                   lope_authority_write_answer(NULL, p.bytes, 9, &p.size),
                                   lope_authority_write_pose(NULL, p.bytes, 9, &p.size),
                                   lope_authority_write_pose(m->authority, NULL, 9, &p.size),
                                   lope_authority_status(NULL, &status, sizeof status),
                                   lope_predictor_receive(NULL, p.bytes, 9),
                                   lope_predictor_attach(NULL, p.bytes, 9),
                                   lope_predictor_attach(m->predictor, NULL, 9),
                                   lope_predictor_tick(NULL),
                                   lope_predictor_write(NULL, p.bytes, 9, &p.size),
                                   lope_predictor_write(m->predictor, p.bytes, 9, NULL),
                                   lope_observer_receive(NULL, p.bytes, 9),
                                   lope_observer_tick(NULL)};
    for (size_t i = 0; i < COUNT_OF(results); i++) {
        assert_int_equal(results[i], LOPE_ERROR_ARGUMENT);
    }
    assert_false(lope_authority_ray(NULL, 0, xyz(0, 0, 0), xyz(1, 0, 0), &hit));
    assert_false(lope_authority_ray(m->authority, 0, xyz(NAN, 0, 0), xyz(1, 0, 0), &hit));
    assert_near(lope_authority_capsule(NULL, 0).radius + lope_predictor_clock_scale(NULL) +
                    lope_predictor_round_trip(NULL) + lope_predictor_drawn(NULL, 1).yaw +
                    lope_observer_shown_tick(NULL) + lope_observer_drawn(NULL, 1).yaw,
                0, 0);
    match_end(m);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_definition_is_refused_by_name),
        cmocka_unit_test(a_failed_allocation_leaks_nothing_and_leaves_the_character_free),
        cmocka_unit_test(playing_allocates_nothing),
        cmocka_unit_test(a_full_move_refuses_more_and_stays_right),
        cmocka_unit_test(large_changes_fill_a_move_sooner_and_the_refused_one_is_not_made),
        cmocka_unit_test(a_packet_without_room_is_refused_and_stays_due),
        cmocka_unit_test(a_role_runs_once_in_a_tick),
        cmocka_unit_test(an_authority_without_an_owner_takes_no_moves),
        cmocka_unit_test(null_is_refused_everywhere),
    };
    return RUN_TESTS(tests);
}
