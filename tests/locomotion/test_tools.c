/* Sync groups, blend profiles, state weights and slots. */
#include "lope/locomotion.h"
#include "support/test.h"

#define TICK (1.0 / 60)
#define EXACT 1e-9

static const lope_marker even_steps[] = {{"left", 0}, {"right", 0.5}};
static const lope_marker limping_steps[] = {{"left", 0.2}, {"right", 0.8}};
static const lope_playback stop_step = {0.3, 1.75, 0.1, 0.2};

static lope_sync_player legs(const lope_marker *markers, uint32_t count, double length, double weight)
{
    return (lope_sync_player){.group = "legs",
                              .markers = markers,
                              .marker_count = count,
                              .length = length,
                              .weight = weight,
                              .rate = 1};
}

TEST(a_follower_takes_the_leaders_share_between_markers)
{
    lope_sync_player players[] = {legs(limping_steps, 2, 1, 0.3), legs(even_steps, 2, 1, 0.7)};
    assert_ok(lope_sync_advance(NULL, players, 2, 0.125));
    assert_true(players[1].leads && !players[0].leads);
    assert_near(players[1].time, 0.125, EXACT);
    assert_near(players[0].time, 0.35, EXACT);

    assert_ok(lope_sync_advance(NULL, players, 2, 0.75));
    assert_near(players[0].time, 0.1, EXACT);

    players[0].weight = 0.8;
    assert_ok(lope_sync_advance(NULL, players, 2, 0));
    assert_true(players[0].leads && !players[1].leads);
    assert_near(players[1].time, 0.875, EXACT);
}

TEST(only_markers_common_to_a_group_count)
{
    const lope_marker with_a_clap[] = {{"left", 0}, {"clap", 0.1}, {"right", 0.5}};
    lope_sync_player players[] = {legs(with_a_clap, 3, 1, 1), legs(limping_steps, 2, 1, 0),
                                  legs(NULL, 0, 4, 0)};
    assert_ok(lope_sync_advance(NULL, players, 2, 0.125));
    assert_near(players[1].time, 0.35, EXACT);
    assert_ok(lope_sync_advance(NULL, players, 3, 0));
    assert_near(players[1].time, 0.125, EXACT);
    assert_near(players[2].time, 0.5, EXACT);
}

TEST(a_follower_of_two_strides_plays_through_both)
{
    const lope_marker two_strides[] = {{"left", 0}, {"right", 0.5}, {"left", 1}, {"right", 1.5}};
    lope_sync_player players[] = {legs(even_steps, 2, 1, 1), legs(two_strides, 4, 2, 0)};
    for (int i = 0; i < 105; i++) {
        assert_ok(lope_sync_advance(NULL, players, 2, TICK));
    }
    assert_near(players[1].time, 1.75, EXACT);
}

TEST(a_group_is_inherited_and_others_play_alone)
{
    const lope_sync_player blend_node = {.group = "legs"};
    lope_sync_player players[] = {legs(NULL, 0, 1, 1), legs(NULL, 0, 2, 0), legs(NULL, 0, 2, 0),
                                  legs(NULL, 0, 2, 0)};
    players[1].group = players[2].group = NULL;
    players[1].parent = &blend_node;
    players[3].group = "arms";
    players[3].rate = -1;
    assert_ok(lope_sync_advance(NULL, players, 4, 0.25));
    assert_near(players[1].time, 0.5, EXACT);
    assert_near(players[2].time, 0.25, EXACT);
    assert_near(players[3].time, 1.75, EXACT);
    assert_true(!players[1].leads && players[2].leads && players[3].leads);
}

TEST(a_slot_joins_its_group_only_while_it_fades_and_then_leads)
{
    lope_sync_player players[] = {legs(even_steps, 2, 1, 0.9), legs(limping_steps, 2, 1, 0.1)};
    players[1].role = LOPE_SYNC_SLOT;
    assert_ok(lope_sync_advance(NULL, players, 2, 0.25));
    assert_near(players[0].time, 0.25, EXACT);
    assert_near(players[1].time, 0.25, EXACT);
    players[1].role = LOPE_SYNC_FADING_SLOT;
    assert_ok(lope_sync_advance(NULL, players, 2, 0.1));
    assert_true(players[1].leads && !players[0].leads);
    assert_near(players[0].time, 0.125, EXACT);
    assert_ok(lope_sync_advance(NULL, players, 2, 5));
    assert_near(players[1].time, 1, EXACT);
}

TEST(bad_players_are_refused_by_name_and_nothing_advances)
{
    test_host watcher = {0};
    const lope_host host = test_host_callbacks(&watcher);
    const lope_marker unsorted[] = {{"left", 0.5}, {"right", 0.2}};
    const lope_marker nameless[] = {{NULL, 0.5}};
    lope_sync_player looped = legs(NULL, 0, 1, 0);
    looped.group = NULL;
    looped.parent = &looped;
    const struct {
        lope_sync_player player;
        const char *word;
    } cases[] = {{legs(limping_steps, 2, 0.5, 0), "players[1].markers[1] lies outside"},
                 {legs(unsorted, 2, 1, 0), "unsorted"},
                 {legs(nameless, 1, 1, 0), "no name"},
                 {legs(NULL, 0, 0, 0), "players[1].length"},
                 {legs(NULL, 0, 1, NAN), "players[1].weight"},
                 {looped, "parent"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        lope_sync_player players[] = {legs(even_steps, 2, 1, 1), cases[i].player};
        assert_refused(&watcher, lope_sync_advance(&host, players, 2, TICK), LOPE_ERROR_ARGUMENT,
                       cases[i].word);
        assert_near(players[0].time, 0, 0);
    }
    assert_refused(&watcher, lope_sync_advance(&host, NULL, 1, TICK), LOPE_ERROR_ARGUMENT, "players");
    assert_refused(&watcher, lope_sync_advance(&host, NULL, 0, NAN), LOPE_ERROR_ARGUMENT, "seconds");
}

static double weight_of_bone(lope_blend_kind kind, double weight, double factor)
{
    double result = -1;
    assert_ok(lope_blend_bones(NULL, kind, weight, &factor, 1, &result));
    return result;
}

TEST(profiles_and_masks_weigh_each_bone)
{
    assert_near(weight_of_bone(LOPE_BLEND_WEIGHT_PROFILE, 0.5, 2), 1, 0);
    assert_near(weight_of_bone(LOPE_BLEND_WEIGHT_PROFILE, 0.25, 2), 0.5, 0);
    assert_near(weight_of_bone(LOPE_BLEND_WEIGHT_PROFILE, 0.75, 2), 1, 0);
    assert_near(weight_of_bone(LOPE_BLEND_TIME_PROFILE, 0.25, 0.5), 0.5, 0);
    assert_near(weight_of_bone(LOPE_BLEND_TIME_PROFILE, 0.5, 0.5), 1, 0);
    assert_near(weight_of_bone(LOPE_BLEND_TIME_PROFILE, 0, 0), 1, 0);
    assert_near(weight_of_bone(LOPE_BLEND_MASK, 1, 0), 0, 0);
    assert_near(weight_of_bone(LOPE_BLEND_MASK, 0.5, 0.5), 0.25, 0);

    test_host watcher = {0};
    const lope_host host = test_host_callbacks(&watcher);
    const double factors[] = {1, 2};
    double weights[2];
    assert_ok(lope_blend_bones(&host, LOPE_BLEND_MASK, 0.3, NULL, 2, weights));
    assert_refused(&watcher, lope_blend_bones(&host, LOPE_BLEND_MASK, 1, factors, 2, weights),
                   LOPE_ERROR_ARGUMENT, "factors[1]");
    assert_refused(&watcher, lope_blend_bones(&host, LOPE_BLEND_MASK, NAN, NULL, 2, weights),
                   LOPE_ERROR_ARGUMENT, "weight");
    assert_near(weights[0], 0.3, 0);
}

TEST(states_report_entering_blending_and_leaving)
{
    lope_crossfade *states;
    assert_ok(lope_crossfade_create(NULL, 2, 0, &states));
    assert_int_equal(lope_crossfade_events(states, 0), 0);
    assert_ok(lope_crossfade_advance(states, TICK));
    assert_true(lope_crossfade_events(states, 0) & LOPE_BLEND_EVENT_ENTERED);
    assert_ok(lope_crossfade_enter(states, 1, 0.2));
    for (int tick = 1; tick <= 13; tick++) {
        assert_ok(lope_crossfade_advance(states, TICK));
        assert_near(lope_crossfade_weight(states, 1), fmin(1, tick / 12.0), EXACT);
        assert_int_equal(lope_crossfade_events(states, 1), (tick == 1) * LOPE_BLEND_EVENT_ENTERED +
                                                               (tick == 12) * LOPE_BLEND_EVENT_FULLY_BLENDED);
        assert_int_equal(lope_crossfade_events(states, 0), (tick == 12) * LOPE_BLEND_EVENT_LEFT);
    }
    assert_ok(lope_crossfade_enter(states, 0, 0));
    assert_ok(lope_crossfade_advance(states, 0));
    assert_int_equal(lope_crossfade_events(states, 0),
                     LOPE_BLEND_EVENT_ENTERED | LOPE_BLEND_EVENT_FULLY_BLENDED);
    lope_crossfade_destroy(states);
}

TEST(interrupted_blends_stay_continuous_and_sum_to_one)
{
    const double ones[] = {1, 1, 1, 1};
    uint64_t seed = 7;
    lope_crossfade *states;
    assert_ok(lope_crossfade_create(NULL, 4, 2, &states));
    for (int tick = 0; tick < 2000; tick++) {
        if (tick % 7 == 0) {
            assert_ok(lope_crossfade_enter(states, (uint32_t)random_between(&seed, 0, 3.99), 0.25));
        }
        const double before = lope_crossfade_weight(states, 1);
        assert_ok(lope_crossfade_advance(states, TICK));
        assert_near(lope_crossfade_weight(states, 1), before, TICK / 0.25 + EXACT);
        assert_near(lope_crossfade_curve(states, ones), 1, EXACT);
    }
    lope_crossfade_destroy(states);
}

static void advance_slot(lope_montage *slot, int ticks, lope_crossfade *source)
{
    for (int i = 0; i < ticks; i++) {
        assert_ok(lope_montage_advance(slot, TICK, source));
    }
}

TEST(a_slot_blends_in_and_out_to_end_with_its_clip)
{
    lope_montage *slot;
    assert_ok(lope_montage_create(NULL, &slot));
    assert_ok(lope_montage_play(slot, 1.7, &stop_step));
    for (int tick = 1; tick <= 49; tick++) {
        advance_slot(slot, 1, NULL);
        assert_near(lope_montage_weight(slot), fmax(0, fmin(1, fmin(tick / 6.0, (48 - tick) / 12.0))), EXACT);
        assert_near(lope_montage_time(slot), fmin(1.7, 0.3 + 1.75 * tick * TICK), EXACT);
        assert_int_equal(lope_montage_events(slot), (tick == 1) * LOPE_BLEND_EVENT_ENTERED +
                                                        (tick == 6) * LOPE_BLEND_EVENT_FULLY_BLENDED +
                                                        (tick == 36) * LOPE_BLEND_EVENT_BLENDING_OUT +
                                                        (tick == 48) * LOPE_BLEND_EVENT_LEFT);
        assert_int_equal(lope_montage_sync_role(slot) == LOPE_SYNC_FADING_SLOT, tick >= 36 && tick < 48);
    }
    lope_montage_destroy(slot);
}

TEST(a_clip_too_short_for_its_blends_shares_its_time_between_them)
{
    lope_montage *slot;
    assert_ok(lope_montage_create(NULL, &slot));
    assert_ok(lope_montage_play(slot, 0.2, &(lope_playback){.rate = 1, .blend_in = 0.2, .blend_out = 0.2}));
    for (int tick = 1; tick <= 12; tick++) {
        advance_slot(slot, 1, NULL);
        assert_near(lope_montage_weight(slot), fmin(tick, 12 - tick) / 12, EXACT);
    }
    assert_int_equal(lope_montage_events(slot), LOPE_BLEND_EVENT_LEFT);
    lope_montage_destroy(slot);
}

TEST(an_early_stop_and_a_new_clip_ramp_from_the_present_weight)
{
    lope_montage *slot;
    assert_ok(lope_montage_create(NULL, &slot));
    assert_ok(lope_montage_play(slot, 1.7, &stop_step));
    advance_slot(slot, 3, NULL);
    assert_ok(lope_montage_stop(slot, 0.2));
    advance_slot(slot, 6, NULL);
    assert_near(lope_montage_weight(slot), 0.25, EXACT);
    assert_ok(lope_montage_play(slot, 1.7, &stop_step));
    advance_slot(slot, 3, NULL);
    assert_near(lope_montage_weight(slot), 0.75, EXACT);
    assert_ok(lope_montage_stop(slot, 0));
    advance_slot(slot, 1, NULL);
    assert_int_equal(lope_montage_events(slot), LOPE_BLEND_EVENT_BLENDING_OUT | LOPE_BLEND_EVENT_LEFT);
    lope_montage_destroy(slot);
}

TEST(a_hidden_branch_pauses_only_when_asked_to)
{
    for (int always = 0; always < 2; always++) {
        lope_montage_def def;
        lope_montage *slot;
        lope_crossfade *branch;
        assert_ok(lope_montage_def_init(&def, sizeof def));
        assert_true(def.always_update_source);
        def.always_update_source = always;
        assert_ok(lope_montage_create(&def, &slot));
        assert_ok(lope_crossfade_create(NULL, 2, 0, &branch));
        assert_ok(lope_crossfade_enter(branch, 1, 1));
        assert_ok(lope_montage_play(slot, 1.7, &stop_step));
        advance_slot(slot, 3, branch);
        assert_near(lope_crossfade_weight(branch, 1), 0.05, EXACT);
        advance_slot(slot, 3, branch);
        assert_near(lope_crossfade_weight(branch, 1), always ? 0.1 : 1, EXACT);
        assert_ok(lope_crossfade_enter(branch, 0, 0.1));
        advance_slot(slot, 6, branch);
        assert_near(lope_crossfade_weight(branch, 0), always, EXACT);
        lope_crossfade_destroy(branch);
        lope_montage_destroy(slot);
    }
}

TEST(states_and_slots_refuse_bad_values_and_leak_nothing)
{
    test_host watcher = {.fail_at = 1};
    const lope_montage_def def = {.size = sizeof def, .host = test_host_callbacks(&watcher)};
    const lope_playback frozen = {0, 0, 0, 0};
    lope_montage *slot = NULL;
    lope_crossfade *states = NULL;
    assert_int_equal(lope_montage_create(&def, &slot), LOPE_ERROR_OUT_OF_MEMORY);
    watcher.fail_at = watcher.allocations + 1;
    assert_int_equal(lope_crossfade_create(&def.host, 2, 0, &states), LOPE_ERROR_OUT_OF_MEMORY);
    watcher.fail_at = 0;
    assert_refused(&watcher, lope_crossfade_create(&def.host, 0, 0, &states), LOPE_ERROR_ARGUMENT, "count");
    assert_refused(&watcher, lope_crossfade_create(&def.host, 2, 2, &states), LOPE_ERROR_ARGUMENT, "initial");
    assert_ok(lope_montage_create(&def, &slot));
    assert_ok(lope_crossfade_create(&def.host, 2, 0, &states));
    assert_refused(&watcher, lope_montage_play(slot, 0, &stop_step), LOPE_ERROR_ARGUMENT, "length");
    assert_refused(&watcher, lope_montage_play(slot, 0.2, &stop_step), LOPE_ERROR_ARGUMENT, "start");
    assert_refused(&watcher, lope_montage_play(slot, 1, &frozen), LOPE_ERROR_ARGUMENT, "rate");
    assert_refused(&watcher, lope_montage_stop(slot, -1), LOPE_ERROR_ARGUMENT, "seconds");
    assert_refused(&watcher, lope_montage_advance(slot, NAN, NULL), LOPE_ERROR_ARGUMENT, "seconds");
    assert_refused(&watcher, lope_crossfade_enter(states, 2, 1), LOPE_ERROR_ARGUMENT, "state");
    assert_refused(&watcher, lope_crossfade_advance(states, NAN), LOPE_ERROR_ARGUMENT, "seconds");
    lope_montage_destroy(slot);
    lope_crossfade_destroy(states);
    assert_int_equal(watcher.live_blocks, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_follower_takes_the_leaders_share_between_markers),
        cmocka_unit_test(only_markers_common_to_a_group_count),
        cmocka_unit_test(a_follower_of_two_strides_plays_through_both),
        cmocka_unit_test(a_group_is_inherited_and_others_play_alone),
        cmocka_unit_test(a_slot_joins_its_group_only_while_it_fades_and_then_leads),
        cmocka_unit_test(bad_players_are_refused_by_name_and_nothing_advances),
        cmocka_unit_test(profiles_and_masks_weigh_each_bone),
        cmocka_unit_test(states_report_entering_blending_and_leaving),
        cmocka_unit_test(interrupted_blends_stay_continuous_and_sum_to_one),
        cmocka_unit_test(a_slot_blends_in_and_out_to_end_with_its_clip),
        cmocka_unit_test(a_clip_too_short_for_its_blends_shares_its_time_between_them),
        cmocka_unit_test(an_early_stop_and_a_new_clip_ramp_from_the_present_weight),
        cmocka_unit_test(a_hidden_branch_pauses_only_when_asked_to),
        cmocka_unit_test(states_and_slots_refuse_bad_values_and_leak_nothing),
    };
    return RUN_TESTS(tests);
}
