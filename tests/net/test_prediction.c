/* The owning client runs ahead, and is put right only when something surprises it. */
#include "match.h"

TEST(the_client_moves_in_the_tick_of_its_input)
{
    match *m = match_start(NULL);
    match_tour(m, 0, 1);
    assert_true(position_on(&m->client).x > 0);
    assert_near(position_on(&m->server).x, 0, 0);
    match_end(m);
}

TEST(the_client_follows_the_path_that_it_would_take_offline)
{
    match_def alone = usual_match();
    alone.net.has_owner = false;
    match *offline = match_start(&alone);
    offline->client.pawn = offline->server.pawn;
    match *m = match_start(NULL);
    for (int tick = 0; tick < 480; tick++) {
        match_tour(offline, tick, tick + 1);
        match_tour(m, tick, tick + 1);
        assert_vector_near(position_on(&m->client), position_on(&offline->server), 0.1);
    }
    match_end(offline);
    match_end(m);
}

static void assert_tour_needs_no_correction(const match_def *def)
{
    match *m = match_start(def);
    match_tour(m, 0, 480);
    assert_true(apart(position_on(&m->client), xyz(0, 0, 0)) > 5 * def->space.units_per_metre);
    match_settle(m);
    assert_int_equal(corrections_in(m), 0);
    assert_int_equal(match_status(m).forced_steps, 0);
    assert_int_equal(m->server.events[LOPE_EVENT_JUMPED], 2);
    assert_memory_equal(m->server.events, m->client.events, sizeof m->server.events);
    match_end(m);
}

TEST(a_fifth_of_the_packets_can_be_lost_at_no_cost)
{
    match_def def = usual_match();
    def.loss = 0.2;
    for (def.seed = 1; def.seed <= 8; def.seed++) {
        assert_tour_needs_no_correction(&def);
    }
}

TEST(any_latency_under_the_silence_limit_needs_no_correction)
{
    match_def def = usual_match();
    def.jitter = 0;
    for (int ticks = 0; ticks < 15; ticks += 2) {
        def.latency = ticks * TICK;
        assert_tour_needs_no_correction(&def);
    }
}

TEST(a_lower_send_rate_needs_no_correction)
{
    match_def def = usual_match();
    def.net.send_interval = 0.05;
    assert_tour_needs_no_correction(&def);
    match *m = match_start(&def);
    match_run(m, 60);
    assert_int_equal(m->server.packets, 20);
    assert_int_equal(m->client.packets, 20);
    match_end(m);
}

TEST(metres_and_other_tick_rates_need_no_correction)
{
    match_def def = usual_match();
    def.space = lope_space_gltf();
    assert_ok(lope_net_def_init(&def.net, sizeof def.net, &def.space));
    assert_near(def.net.snap_distance, 3.84, 1e-12);
    def.net.tick_seconds = 1.0 / 128;
    assert_tour_needs_no_correction(&def);
}

TEST(full_and_long_inputs_keep_their_direction)
{
    match *m = match_start(NULL);
    assert_ok(lope_pawn_hold_input(m->client.pawn, xyz(0, -1, 0)));
    match_run(m, 40);
    assert_vector_near(lope_character_velocity(m->server.hero), xyz(0, -600, 0), 1e-9);
    assert_ok(lope_pawn_hold_input(m->client.pawn, xyz(30, 40, 0)));
    match_run(m, 120);
    assert_vector_near(lope_character_velocity(m->server.hero), xyz(360, 480, 0), 0.02);
    match_end(m);
}

TEST(a_surprise_is_corrected_once_and_repeats_no_event)
{
    match *m = match_start(NULL);
    match_tour(m, 0, 97);
    assert_ok(lope_character_add_impulse(m->server.hero, xyz(0, 900, 0), true));
    match_tour(m, 97, 170);
    match_settle(m);
    assert_int_equal(corrections_in(m), 1);
    assert_int_equal(m->client.events[LOPE_EVENT_JUMPED], 1);
    assert_int_equal(m->client.events[LOPE_EVENT_LANDED], 1);
    assert_int_equal(m->client.events[LOPE_EVENT_MODE_CHANGED], 2);
    match_end(m);
}

TEST(an_event_that_only_the_replay_has_is_told_once)
{
    match *m = match_start(NULL);
    match_run(m, 30);
    /* This hop is over before the client can hear of it. */
    assert_ok(lope_character_launch(m->server.hero, xyz(200, 0, 70), 0));
    match_settle(m);
    assert_int_equal(m->server.events[LOPE_EVENT_LANDED], 1);
    assert_int_equal(m->client.events[LOPE_EVENT_LANDED], 1);
    assert_int_equal(corrections_in(m), 1);
    match_end(m);
}

TEST(snapshots_stop_once_the_client_agrees)
{
    match *m = match_start(NULL);
    match_run(m, 30);
    const size_t plain = m->client.newest.size;
    assert_ok(lope_character_teleport(m->server.hero, xyz(50, 0, 3)));
    size_t longest = 0;
    for (int tick = 0; tick < 5; tick++) {
        match_run(m, 1);
        longest = m->client.newest.size > longest ? m->client.newest.size : longest;
    }
    assert_true(longest > plain + 50);
    match_run(m, 25);
    assert_int_equal(m->client.newest.size, plain);
    match_end(m);
}

TEST(changes_and_root_motion_are_predicted)
{
    match_def def = usual_match();
    def.loss = 0.1;
    match *m = match_start(&def);
    set_walk_speed(m->client.hero, 900);
    match_tour(m, 0, 60);
    assert_near(lope_character_velocity(m->server.hero).x, 900, 1e-6);
    add_dash(m->client.hero);
    match_tour(m, 60, 90);
    assert_ok(lope_character_launch(m->client.hero, xyz(0, 0, 300), LOPE_LAUNCH_ADD_HORIZONTAL));
    assert_ok(lope_character_set_yaw(m->client.hero, 30));
    match_settle(m);
    assert_true(position_on(&m->server).y > 300);
    assert_near(lope_character_yaw(m->server.hero), 30, 0);
    assert_int_equal(corrections_in(m), 0);
    match_end(m);
}

TEST(a_warp_is_predicted)
{
    match *m = match_start(NULL);
    const lope_source_def warp = {sizeof warp,
                                  .type = LOPE_SOURCE_WARP,
                                  .duration = 30 * TICK,
                                  .vector = {150, 0, 0},
                                  .point = {300, 100, 0},
                                  .yaw = 70,
                                  .finish = LOPE_FINISH_SET};
    assert_ok(lope_character_add_source(m->client.hero, &warp, NULL));
    for (int tick = 0; tick < 30; tick++) {
        assert_ok(lope_pawn_add_animation_motion(m->client.pawn, xyz(5, 0, 0), 0));
        match_run(m, 1);
    }
    match_settle(m);
    assert_vector_near(position_on(&m->server), xyz(300, 100, 2.15), 0.1);
    assert_near(lope_character_yaw(m->server.hero), 70, 1e-6);
    assert_int_equal(corrections_in(m), 0);
    match_end(m);
}

TEST(aiming_and_removing_a_source_are_predicted)
{
    match_def def = usual_match();
    def.net.max_root_speed = 20000;
    match *m = match_start(&def);
    lope_source_def pull;
    uint16_t id;
    assert_ok(lope_source_def_init(&pull, sizeof pull));
    pull.type = LOPE_SOURCE_MOVE_TO_DYNAMIC;
    pull.point = xyz(600, 0, 2.15);
    pull.duration = 1;
    pull.finish = LOPE_FINISH_SET;
    assert_ok(lope_character_add_source(m->client.hero, &pull, &id));
    match_run(m, 10);
    assert_ok(lope_character_aim_source(m->client.hero, id, xyz(0, 600, 2.15)));
    match_run(m, 20);
    assert_ok(lope_character_remove_source(m->client.hero, id));
    match_settle(m);
    assert_vector_near(position_on(&m->server), xyz(0, 300, 2.15), 0.3);
    assert_int_equal(corrections_in(m), 0);
    match_end(m);
}

TEST(animation_and_requested_velocity_are_predicted)
{
    match *m = match_start(NULL);
    for (int tick = 0; tick < 60; tick++) {
        assert_ok(
            lope_pawn_add_animation_motion(m->client.pawn, xyz(200 * TICK, 0, 0), tick == 59 ? 12.5 : 0));
        match_run(m, 1);
    }
    assert_near(position_on(&m->client).x, 200, 0.05);
    for (int tick = 0; tick < 60; tick++) {
        assert_ok(lope_pawn_request_velocity(m->client.pawn, xyz(0, -250, 0)));
        match_run(m, 1);
    }
    assert_near(lope_character_velocity(m->server.hero).y, -250, 0.1);
    match_settle(m);
    assert_near(lope_character_yaw(m->server.hero), 12.5, 1e-9);
    assert_int_equal(corrections_in(m), 0);
    match_end(m);
}

TEST(changes_in_flight_survive_a_correction)
{
    match *m = match_start(NULL);
    match_run(m, 30);
    assert_ok(lope_character_teleport(m->server.hero, xyz(0, 100, 3)));
    /* One of these is made but not yet in a move when the correction comes. */
    for (int tick = 0; tick < 30; tick++) {
        assert_ok(lope_character_add_impulse(m->client.hero, xyz(100, 0, 0), true));
        match_run(m, 1);
    }
    match_settle(m);
    assert_true(position_on(&m->server).x > 20);
    assert_int_equal(corrections_in(m), 1);
    match_end(m);
}

TEST(a_custom_mode_and_its_input_are_predicted)
{
    match_def def = usual_match();
    def.has_glider = true;
    match *m = match_start(&def);
    assert_ok(lope_character_set_mode(m->client.hero, LOPE_MODE_CUSTOM, GLIDER));
    for (int tick = 0; tick < 60; tick++) {
        m->client.glider_input = (uint8_t)(tick < 30 ? 60 : 180);
        match_run(m, 1);
    }
    m->client.glider_input = 0;
    match_settle(m);
    assert_near(position_on(&m->server).z, 122, 0.5);
    assert_int_equal(lope_character_sub_mode(m->viewer.hero), GLIDER);
    assert_int_equal(corrections_in(m), 0);
    match_end(m);
}

TEST(a_deck_that_moves_and_turns_needs_no_correction)
{
    match_def def = usual_match();
    def.deck_speed = 500;
    def.deck_turn_rate = 20;
    def.loss = 0.1;
    match *m = match_start(&def);
    match_tour(m, 0, 360);
    assert_int_equal(corrections_in(m), 0);
    assert_ok(lope_character_add_impulse(m->server.hero, xyz(0, 900, 0), true));
    match_tour(m, 360, 600);
    assert_int_equal(corrections_in(m), 1);
    match_end(m);
}

TEST(a_correction_keeps_the_place_on_a_deck_that_the_client_has_elsewhere)
{
    match_def def = usual_match();
    def.deck_speed = 300;
    match *m = match_start(&def);
    m->client.deck_offset = xyz(-80, 0, 30);
    match_run(m, 30);
    assert_ok(lope_character_add_impulse(m->server.hero, xyz(0, 600, 0), true));
    match_run(m, 120);
    const lope_vec3 server = position_on(&m->server);
    const double along = server.x - deck_pose(m, match_status(m).tick).position.x;
    const double deck = deck_pose(m, lope_world_tick_number(m->client.world)).position.x;
    assert_true(server.y > 10);
    assert_vector_near(position_on(&m->client), xyz(deck - 80 + along, server.y, server.z + 30), 0.01);
    match_end(m);
}

TEST(a_character_that_only_the_server_has_blocks_the_client)
{
    match_def def = usual_match();
    def.characters_collide = true;
    match *m = match_start(&def);
    lope_character_def guard;
    lope_character *made;
    assert_ok(lope_character_def_init(&guard, sizeof guard));
    guard.position = xyz(300, 0, 0);
    assert_ok(lope_character_create(m->server.world, &guard, &made));
    match_tour(m, 0, 90);
    match_settle(m);
    assert_near(position_on(&m->client).x, 300 - 2 * 34, 1);
    assert_true(corrections_in(m) > 0);
    match_end(m);
}

/* The drawn character's distance from the simulated one, `ticks` after a correction by `distance`. */
static double offset_after(lope_net_smoothing smoothing, double distance, int ticks)
{
    match_def def = usual_match();
    def.net.smoothing = smoothing;
    match *m = match_start(&def);
    match_run(m, 30);
    lope_source_def shove;
    assert_ok(lope_source_def_init(&shove, sizeof shove));
    shove.vector = xyz(distance / TICK, 0, 0);
    shove.duration = TICK;
    shove.finish = LOPE_FINISH_SET;
    assert_ok(lope_character_add_source(m->server.hero, &shove, NULL));
    for (int tick = 0; tick < 60 && corrections_in(m) == 0; tick++) {
        match_run(m, 1);
    }
    assert_near(position_on(&m->client).x, distance, 1e-9);
    match_run(m, ticks - 1);
    const double offset = position_on(&m->client).x - lope_predictor_drawn(m->predictor, 1).position.x;
    match_end(m);
    return offset;
}

TEST(a_correction_fades_as_asked)
{
    assert_near(offset_after(LOPE_NET_SMOOTHING_EXPONENTIAL, 100, 6), 100 * exp(-1), 1e-6);
    assert_near(offset_after(LOPE_NET_SMOOTHING_LINEAR, 100, 3), 50, 1e-6);
    assert_near(offset_after(LOPE_NET_SMOOTHING_LINEAR, 100, 7), 0, 0);
    assert_near(offset_after(LOPE_NET_SMOOTHING_OFF, 100, 1), 0, 0);
}

TEST(a_long_correction_is_limited_and_a_longer_one_snaps)
{
    assert_near(offset_after(LOPE_NET_SMOOTHING_LINEAR, 380, 3), 128, 1e-6);
    assert_near(offset_after(LOPE_NET_SMOOTHING_LINEAR, 390, 1), 0, 0);
}

typedef struct mailbox {
    unsigned count;
    bool is_in_order;
    size_t size;
} mailbox;

static void take_numbered(void *user, lope_character *character, const uint8_t *bytes, size_t size)
{
    mailbox *box = user;
    box->is_in_order &= lope_character_id(character) == HERO && size == box->size &&
                        bytes[0] == (uint8_t)box->count && bytes[size - 1] == (uint8_t)~box->count;
    box->count++;
}

static void assert_attachments_arrive(size_t size)
{
    mailbox box = {.is_in_order = true, .size = size};
    match_def def = usual_match();
    def.loss = 0.1;
    def.net.user = &box;
    def.net.take_attachment = take_numbered;
    match *m = match_start(&def);
    for (unsigned tick = 0; tick < 200; tick++) {
        const uint8_t head[LOPE_MAX_ATTACHMENT_BYTES] = {(uint8_t)tick};
        const uint8_t tail = (uint8_t)~tick;
        assert_ok(lope_predictor_attach(m->predictor, head, size - 1));
        assert_ok(lope_predictor_attach(m->predictor, &tail, 1));
        match_run(m, 1);
        assert_in_range(m->server.newest.size, size, 1200);
    }
    match_settle(m);
    assert_int_equal(box.count, 200);
    assert_true(box.is_in_order);
    match_end(m);
}

TEST(attachments_arrive_once_and_in_order)
{
    assert_attachments_arrive(2);
    assert_attachments_arrive(LOPE_MAX_ATTACHMENT_BYTES);
}

TEST(a_client_whose_attachments_outgrow_its_queue_still_moves_and_recovers)
{
    const uint8_t bytes[LOPE_MAX_ATTACHMENT_BYTES] = {0};
    match *m = match_start(NULL);
    m->client.is_cut_off = m->server.is_cut_off = true;
    assert_ok(lope_pawn_hold_input(m->client.pawn, xyz(1, 0, 0)));
    for (int tick = 0; tick < 60; tick++) {
        assert_ok(lope_predictor_attach(m->predictor, bytes, sizeof bytes));
        match_run(m, 1);
    }
    assert_near(position_on(&m->client).x, 517.04, 0.01);
    m->client.is_cut_off = m->server.is_cut_off = false;
    match_settle(m);
    match_end(m);
}

TEST(the_owner_hears_of_a_teleport_and_is_not_drawn_gliding)
{
    match *m = match_start(NULL);
    match_run(m, 30);
    assert_ok(lope_character_teleport(m->server.hero, xyz(200, 0, position_on(&m->server).z)));
    for (int tick = 0; tick < 60 && corrections_in(m) == 0; tick++) {
        match_run(m, 1);
    }
    assert_near(lope_predictor_drawn(m->predictor, 1).position.x, 200, 0);
    match_settle(m);
    assert_int_equal(m->client.events[LOPE_EVENT_TELEPORTED], 1);
    match_end(m);
}

static match *kicking;
static unsigned kicks;

static void kick(void)
{
    kicks++;
    lope_authority_destroy(kicking->authority);
    lope_character_destroy(kicking->server.hero);
    lope_world_destroy(kicking->server.world);
    assert_int_equal(lope_authority_tick(kicking->authority), LOPE_ERROR_STATE);
}

static bool kick_for_change(void *user, const lope_character *character, const lope_change *change)
{
    (void)user, (void)character, (void)change;
    kick();
    return false;
}

static void kick_for_command(void *user, const lope_character *character, lope_command *command)
{
    (void)user, (void)character, (void)command;
    kick();
}

static void kick_for_attachment(void *user, lope_character *character, const uint8_t *bytes, size_t size)
{
    (void)user, (void)character, (void)bytes, (void)size;
    kick();
}

TEST(any_callback_of_an_authority_can_kick_its_player)
{
    for (int first = 0; first < 3; first++) {
        match_def def = usual_match();
        def.net.vet_change = first == 0 ? kick_for_change : NULL;
        def.net.vet_command = first <= 1 ? kick_for_command : NULL;
        def.net.take_attachment = kick_for_attachment;
        def.is_joining = true;
        match *m = kicking = match_start(&def);
        kicks = 0;
        add_dash(m->client.hero);
        assert_ok(lope_predictor_attach(m->predictor, (const uint8_t *)"shot", 4));
        tick_client(m);
        assert_ok(match_deliver(m, &m->server, &m->server.newest));
        for (int tick = 0; tick < 10 && kicks == 0; tick++) {
            assert_ok(lope_world_tick(m->server.world, TICK));
            assert_ok(lope_authority_tick(m->authority));
        }
        assert_int_equal(kicks, 1);
        assert_int_equal(lope_world_character_count(m->server.world), 0);
        m->authority = NULL;
        match_end(m);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_client_moves_in_the_tick_of_its_input),
        cmocka_unit_test(the_client_follows_the_path_that_it_would_take_offline),
        cmocka_unit_test(a_fifth_of_the_packets_can_be_lost_at_no_cost),
        cmocka_unit_test(any_latency_under_the_silence_limit_needs_no_correction),
        cmocka_unit_test(a_lower_send_rate_needs_no_correction),
        cmocka_unit_test(metres_and_other_tick_rates_need_no_correction),
        cmocka_unit_test(full_and_long_inputs_keep_their_direction),
        cmocka_unit_test(a_surprise_is_corrected_once_and_repeats_no_event),
        cmocka_unit_test(an_event_that_only_the_replay_has_is_told_once),
        cmocka_unit_test(snapshots_stop_once_the_client_agrees),
        cmocka_unit_test(changes_and_root_motion_are_predicted),
        cmocka_unit_test(a_warp_is_predicted),
        cmocka_unit_test(aiming_and_removing_a_source_are_predicted),
        cmocka_unit_test(animation_and_requested_velocity_are_predicted),
        cmocka_unit_test(changes_in_flight_survive_a_correction),
        cmocka_unit_test(a_custom_mode_and_its_input_are_predicted),
        cmocka_unit_test(a_deck_that_moves_and_turns_needs_no_correction),
        cmocka_unit_test(a_correction_keeps_the_place_on_a_deck_that_the_client_has_elsewhere),
        cmocka_unit_test(a_character_that_only_the_server_has_blocks_the_client),
        cmocka_unit_test(a_correction_fades_as_asked),
        cmocka_unit_test(a_long_correction_is_limited_and_a_longer_one_snaps),
        cmocka_unit_test(attachments_arrive_once_and_in_order),
        cmocka_unit_test(a_client_whose_attachments_outgrow_its_queue_still_moves_and_recovers),
        cmocka_unit_test(the_owner_hears_of_a_teleport_and_is_not_drawn_gliding),
        cmocka_unit_test(any_callback_of_an_authority_can_kick_its_player),
    };
    return RUN_TESTS(tests);
}
