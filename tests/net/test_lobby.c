/* Several players, fed by one server that has rules. */
#include "lobby.h"
#include "support/test.h"
#include "support/vectors.h"

#include <string.h>

static lobby *l;

static void open_lobby(lobby_def def)
{
    l = lobby_open(&def);
}

static int close_lobby(void **state)
{
    (void)state;
    lobby_close(l);
    return 0;
}

#define LOBBIED(test) cmocka_unit_test_teardown(test, close_lobby)

static void hold_on(uint32_t player, lope_vec3 input)
{
    assert_ok(lope_pawn_hold_input(lope_character_pawn(own_character(l, player)), input));
}

static lope_vec3 on_server(uint32_t player)
{
    return lope_character_position(l->server.characters[player]);
}

static double speed_on_server(uint32_t player)
{
    return apart(lope_character_own_velocity(l->server.characters[player]), xyz(0, 0, 0));
}

TEST(two_who_run_in_file_are_not_corrected)
{
    lobby_def def = usual_lobby(2);
    def.arena = 9000;
    open_lobby(def);
    hold_on(0, xyz(1, 0, 0));
    hold_on(1, xyz(1, 0, 0));
    lobby_run(l, 600);
    assert_true(on_server(0).x > 5000);
    assert_int_equal(l->clients[0].corrections + l->clients[1].corrections, 0);
}

TEST(two_who_meet_head_on_never_overlap_and_settle)
{
    open_lobby(usual_lobby(2));
    hold_on(0, xyz(1, 0, 0));
    hold_on(1, xyz(-1, 0, 0));
    for (int tick = 0; tick < 120; tick++) {
        lobby_run(l, 1);
        assert_true(on_server(1).x - on_server(0).x > 67);
    }
    const unsigned corrections = l->clients[0].corrections;
    lobby_run(l, 240);
    assert_int_equal(l->clients[0].corrections, corrections);
    assert_near(on_server(1).x - on_server(0).x, 68, 1);
}

TEST(riders_keep_their_places_and_a_spectator_finds_the_tick)
{
    lobby_def def = usual_lobby(2);
    def.speed = 1500;
    def.turn_rate = 20;
    def.has_spectator = true;
    open_lobby(def);
    lobby_peer *spectator = &l->clients[2];
    assert_ok(lope_world_set_tick_number(spectator->world, 3));
    lobby_run(l, 240);
    assert_near(apart(on_server(0), on_server(1)), 300, 1e-6);
    assert_between((double)lope_world_tick_number(l->server.world) -
                       (double)lope_world_tick_number(spectator->world),
                   2, 8);
    assert_near(apart(lope_observer_drawn(spectator->observers[0], 1).position,
                      lope_observer_drawn(spectator->observers[1], 1).position),
                300, 0.1);
    assert_int_equal(l->clients[0].corrections + l->clients[1].corrections, 0);
}

TEST(the_server_can_have_input_ignored_and_can_stun)
{
    open_lobby(usual_lobby(1));
    lope_character *player = l->server.characters[0];
    hold_on(0, xyz(0, -1, 0));
    for (int way = 0; way < 2; way++) {
        assert_ok(way ? lope_character_set_stunned(player, true)
                      : lope_pawn_ignore_input(lope_character_pawn(player), true));
        lobby_run(l, 40);
        const unsigned corrections = l->clients[0].corrections;
        assert_ok(lope_pawn_set_jump(lope_character_pawn(own_character(l, 0)), true));
        assert_ok(lope_pawn_set_jump(lope_character_pawn(own_character(l, 0)), false));
        lobby_run(l, 30);
        assert_int_equal(lope_character_mode(player), way ? LOPE_MODE_WALKING : LOPE_MODE_FALLING);
        assert_near(lope_character_velocity(own_character(l, 0)).y, 0, 0);
        assert_int_equal(l->clients[0].corrections, corrections);
        assert_ok(way ? lope_character_set_stunned(player, false)
                      : lope_pawn_ignore_input(lope_character_pawn(player), false));
        lobby_run(l, 70);
        assert_near(speed_on_server(0), 600, 1e-6);
    }
}

static const lope_locomotion_states *states_on(const lobby_peer *p)
{
    lope_frame frame;
    assert_ok(lope_frame_init(&frame, sizeof frame));
    assert_ok(lope_locomotion_update(p->layers[0], &frame));
    return &lope_locomotion_outputs(p->layers[0])->states;
}

TEST(the_server_can_slow_turn_and_fell_a_player)
{
    lobby_def def = usual_lobby(1);
    def.has_locomotion = true;
    open_lobby(def);
    lope_locomotion *layer = l->server.layers[0];
    hold_on(0, xyz(1, 0, 0));
    assert_ok(lope_locomotion_set_gait(layer, LOPE_GAIT_WALKING));
    assert_ok(lope_locomotion_set_rotation_mode(layer, LOPE_ROTATION_AIMING));
    assert_ok(lope_pawn_set_view(lope_character_pawn(l->server.characters[0]), 90, 45));
    lobby_run(l, 1);
    assert_near(lope_pawn_view_yaw(lope_character_pawn(l->server.characters[0])), 90, 0);
    lobby_run(l, 60);
    const unsigned corrections = l->clients[0].corrections;
    lope_pawn *pawn = lope_character_pawn(own_character(l, 0));
    assert_near(lope_pawn_view_pitch(pawn), 45, 0);
    assert_between(speed_on_server(0), 100, 200);
    assert_int_equal(states_on(&l->clients[0])->rotation_mode, LOPE_ROTATION_AIMING);

    assert_ok(lope_pawn_set_view(pawn, 0, 0));
    assert_ok(lope_locomotion_set_rotation_mode(l->clients[0].layers[0], LOPE_ROTATION_LOOKING_DIRECTION));
    assert_ok(lope_locomotion_set_gait(l->clients[0].layers[0], LOPE_GAIT_SPRINTING));
    lobby_run(l, 60);
    assert_near(lope_pawn_view_yaw(lope_character_pawn(l->server.characters[0])), 0, 0);
    assert_int_equal(states_on(&l->server)->rotation_mode, LOPE_ROTATION_LOOKING_DIRECTION);
    assert_between(speed_on_server(0), 100, 200);
    assert_int_equal(l->clients[0].corrections, corrections);

    assert_ok(lope_character_set_stunned(l->server.characters[0], true));
    assert_ok(lope_locomotion_request(layer, LOPE_REQUEST_RAGDOLL));
    for (int tick = 0; tick < 30; tick++) {
        assert_ok(lope_locomotion_request(l->clients[0].layers[0], LOPE_REQUEST_GET_UP));
        lobby_run(l, 1);
    }
    assert_int_equal(states_on(&l->server)->movement_state, LOPE_MOVEMENT_RAGDOLL);
    assert_int_equal(states_on(&l->clients[0])->movement_state, LOPE_MOVEMENT_RAGDOLL);
}

TEST(whatever_is_announced_needs_no_correction)
{
    lobby_def def = usual_lobby(1);
    def.has_locomotion = true;
    open_lobby(def);
    lope_character *player = l->server.characters[0];
    lope_source_def blow = {sizeof blow, .duration = 0.2, .vector = {0, 900, 0}};
    hold_on(0, xyz(1, 0, 0));
    assert_ok(lope_authority_announce(l->authorities[0], 0.9));
    assert_ok(lope_character_teleport(player, xyz(-500, 0, 3)));
    assert_ok(lope_pawn_ignore_input(lope_character_pawn(player), true));
    assert_ok(lope_authority_announce(l->authorities[0], 0.5));
    assert_ok(lope_character_add_source(player, &blow, NULL));
    assert_ok(lope_locomotion_set_gait(l->server.layers[0], LOPE_GAIT_WALKING));
    assert_ok(lope_pawn_set_view(lope_character_pawn(player), 45, 0));
    lobby_run(l, 30);
    assert_near(on_server(0).y, 0, 0);
    lobby_run(l, 2);
    assert_near(on_server(0).y, 30, 1e-6);
    lobby_run(l, 90);
    assert_between(on_server(0).x, -500, -400); /* It brakes from there. */
    assert_near(speed_on_server(0), 0, 0);
    assert_near(lope_pawn_view_yaw(lope_character_pawn(own_character(l, 0))), 45, 0);
    assert_int_equal(l->clients[0].corrections, 0);
}

TEST(trusted_root_motion_is_bounded_but_the_servers_own_is_not)
{
    lobby_def def = usual_lobby(1);
    def.net.trust = LOPE_TRUST_ROOT_MOTION;
    def.net.max_root_speed = 900;
    def.arena = 1e5;
    open_lobby(def);
    lope_character *cheat = own_character(l, 0);
    for (int tick = 0; tick < 150; tick++) {
        const lope_source_def leap = {sizeof leap,
                                      .type = tick % 4 == 1 ? LOPE_SOURCE_WARP
                                              : tick % 2    ? LOPE_SOURCE_MOVE_TO
                                                            : LOPE_SOURCE_CONSTANT,
                                      .flags = tick % 2 ? 0 : LOPE_SOURCE_FLAG_ADDITIVE,
                                      .duration = 0.02,
                                      .vector = {1e4, 0, 0},
                                      .point = {9e4, 0, 2}};
        (void)(tick < 30  ? lope_pawn_add_animation_motion(lope_character_pawn(cheat), xyz(1e4, 0, 0), 0)
               : tick % 3 ? LOPE_OK
                          : lope_character_add_source(cheat, &leap, NULL));
        const double before = on_server(0).x;
        lobby_run(l, 1);
        assert_between(on_server(0).x - before, -1, (900 + 1500) * LOBBY_TICK);
    }
    lobby_run(l, 60);
    const lope_source_def blow = {sizeof blow, .duration = 1, .vector = {0, 6000, 0}};
    assert_ok(lope_character_add_source(l->server.characters[0], &blow, NULL));
    lobby_run(l, 1);
    assert_near(on_server(0).y, 100, 1e-6);
}

static struct {
    unsigned taken, hits;
    double oldest_x;
} shots;

static void take_shot(void *user, lope_character *character, const uint8_t *bytes, size_t size)
{
    (void)user, (void)character;
    lope_vec3 target;
    assert_int_equal(size, sizeof target);
    memcpy(&target, bytes, size);
    lope_hit hit;
    shots.taken++;
    if (lope_authority_cast_shot(l->authorities[0], 1, plus(target, xyz(0, 0, 900)), xyz(0, 0, -900), &hit)) {
        /* From above, the height of the hit tells how far off its centre it is. */
        shots.hits += hit.surface.body == 2 && hit.normal.z > 0.97;
    }
    shots.oldest_x = lope_authority_capsule(l->authorities[1], 0).a.x - on_server(1).x;
}

static void open_range(double speed, double turn_rate)
{
    lobby_def def = usual_lobby(2);
    def.speed = speed;
    def.turn_rate = turn_rate;
    def.arena = 9000;
    def.net.take_attachment = take_shot;
    memset(&shots, 0, sizeof shots);
    open_lobby(def);
}

static void shoot_at_what_is_drawn(double fraction)
{
    const lope_vec3 target = lope_observer_drawn(l->clients[0].observers[1], fraction).position;
    assert_ok(lope_predictor_attach_shot(l->clients[0].predictor, fraction, (const uint8_t *)&target,
                                         sizeof target));
    const uint64_t tick = lope_world_tick_number(l->clients[0].world);
    while (lope_world_tick_number(l->clients[0].world) == tick) {
        lobby_run(l, 1);
    }
}

TEST(every_shot_at_a_rider_as_it_was_drawn_hits_its_centre)
{
    open_range(1500, 15);
    for (int shot = 0; shot < 374; shot++) {
        hold_on(1, xyz(lope_cosine(0.4 * shot), lope_sine(0.4 * shot), 0));
        shoot_at_what_is_drawn(shot % 7 / 6.0);
    }
    lobby_run(l, 30);
    assert_int_equal(shots.hits, 374);
}

TEST(a_shot_reaches_back_no_further_than_its_senders_delay)
{
    open_range(0, 0);
    hold_on(1, xyz(1, 0, 0));
    lobby_run(l, 120);
    shoot_at_what_is_drawn(1);
    lobby_run(l, 30);
    assert_int_equal(shots.hits, 1);
    assert_between(shots.oldest_x, -300, -200);
    assert_near(lope_authority_capsule(l->authorities[1], 0).a.x - on_server(1).x, -600, 1e-6);
}

TEST(attachments_outlast_an_outage_or_are_refused)
{
    open_range(0, 0);
    const lope_vec3 nowhere = {0, 0, 1e4};
    unsigned accepted = 0;
    for (int tick = 0; tick < 560; tick++) {
        l->clients[0].is_cut_off = (tick > 50 && tick < 68) || (tick > 200 && tick < 290);
        const uint64_t before = lope_world_tick_number(l->clients[0].world);
        const lope_result result =
            lope_predictor_attach(l->clients[0].predictor, (const uint8_t *)&nowhere, sizeof nowhere);
        assert_true(result == LOPE_OK || (result == LOPE_ERROR_FULL && tick > 240));
        accepted += result == LOPE_OK;
        while (lope_world_tick_number(l->clients[0].world) == before) {
            lobby_run(l, 1);
        }
    }
    lobby_run(l, 60);
    assert_in_range(accepted, 480, 559);
    assert_int_equal(shots.taken, accepted);
}

TEST(an_observer_gets_the_direction_of_gravity)
{
    open_lobby(usual_lobby(2));
    lope_settings settings = *lope_character_settings(l->server.characters[1]);
    settings.gravity_direction = xyz(1, 0, 0);
    assert_ok(lope_character_teleport(l->server.characters[1], xyz(1900, 0, 150)));
    assert_ok(lope_character_set_settings(l->server.characters[1], &settings));
    lobby_run(l, 120);
    assert_vector_near(lope_observer_drawn(l->clients[0].observers[1], 1).eye,
                       lope_character_drawn(l->server.characters[1], 1).eye, 0.1);
}

TEST(a_feed_keeps_to_its_budget_and_starves_nobody)
{
    lobby_def def = usual_lobby(24);
    def.net.bytes_per_second = 4000;
    def.loss = 0;
    def.arena = 9000;
    open_lobby(def);
    for (uint32_t i = 1; i < 24; i++) {
        assert_ok(lope_feed_set_relevance(l->feeds[0], i + 1, i == 23 ? 0.1 : 3));
        hold_on(i, xyz(0, 1, 0));
    }
    lobby_run(l, 600);
    const lobby_peer *p = &l->clients[0];
    assert_in_range(p->bytes / 10, 3600, 4200);
    assert_in_range(p->packets / 10, 59, 61);
    assert_true(lope_character_position(p->characters[23]).y > 2000);
    assert_near(lope_character_position(p->characters[1]).y, on_server(1).y, 150);
}

static void add_large_state(lope_character *character)
{
    const lope_extension_def def = {sizeof def, .id = 1, .state_size = LOPE_MAX_EXTENSION_BYTES};
    assert_ok(lope_character_add_extension(character, &def));
}

TEST(a_snapshot_that_no_packet_holds_comes_in_pieces)
{
    lobby_def def = usual_lobby(2);
    def.equip = add_large_state;
    open_lobby(def);
    lope_character_extension_state(l->server.characters[0], 1)[1000] = 77;
    lobby_run(l, 40);
    assert_int_equal(lope_character_extension_state(own_character(l, 0), 1)[1000], 77);
    assert_in_range(l->clients[0].longest, 1100, LOPE_FEED_PACKET_BYTES);
}

TEST(a_feed_refuses_by_name_and_forgets_who_has_gone)
{
    lobby_def def = usual_lobby(3);
    open_lobby(def);
    lope_feed *feed;
    def.net.max_relevant = 2;
    assert_ok(lope_feed_create(l->server.world, &def.net, &feed));
    lope_character *guest;
    assert_ok(lope_character_create(l->server.world, NULL, &guest));
    assert_int_equal(lope_feed_set_relevance(feed, 9, 1), LOPE_ERROR_NOT_FOUND);
    assert_int_equal(lope_feed_set_relevance(feed, 1, -1), LOPE_ERROR_ARGUMENT);
    assert_ok(lope_feed_set_relevance(feed, 1, 1));
    assert_ok(lope_feed_set_relevance(feed, 4, 1));
    assert_int_equal(lope_feed_add_owned(feed, 2), LOPE_ERROR_FULL);
    lope_character_destroy(guest);
    uint8_t bytes[LOPE_FEED_PACKET_BYTES];
    size_t size;
    assert_int_equal(lope_feed_write(feed, bytes, sizeof bytes - 1, &size), LOPE_ERROR_FULL);
    for (int tick = 0; tick < 2; tick++) {
        lobby_run(l, 1);
        assert_ok(lope_feed_write(feed, bytes, sizeof bytes, &size));
    }
    assert_ok(lope_feed_add_owned(feed, 2));
    lope_feed_destroy(feed);
}

TEST(a_rollback_game_can_fade_a_jump)
{
    open_lobby(usual_lobby(1));
    lope_fading fading = {.age = 0};
    lope_fading_hide(&fading, &l->def.net, xyz(100, 0, 0), 30);
    assert_near(lope_fading_drawn(&fading, own_character(l, 0), 0.5).position.x, -100, 0);
    for (int tick = 0; tick < 6; tick++) {
        lope_fading_tick(&fading, &l->def.net);
    }
    assert_near(lope_fading_drawn(&fading, own_character(l, 0), 1).position.x, -100 * exp(-1), 1e-6);
    assert_near(lope_fading_drawn(&fading, own_character(l, 0), 1).yaw, -30 * exp(-2), 1e-6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LOBBIED(two_who_run_in_file_are_not_corrected),
        LOBBIED(two_who_meet_head_on_never_overlap_and_settle),
        LOBBIED(riders_keep_their_places_and_a_spectator_finds_the_tick),
        LOBBIED(the_server_can_have_input_ignored_and_can_stun),
        LOBBIED(the_server_can_slow_turn_and_fell_a_player),
        LOBBIED(whatever_is_announced_needs_no_correction),
        LOBBIED(trusted_root_motion_is_bounded_but_the_servers_own_is_not),
        LOBBIED(every_shot_at_a_rider_as_it_was_drawn_hits_its_centre),
        LOBBIED(a_shot_reaches_back_no_further_than_its_senders_delay),
        LOBBIED(attachments_outlast_an_outage_or_are_refused),
        LOBBIED(an_observer_gets_the_direction_of_gravity),
        LOBBIED(a_feed_keeps_to_its_budget_and_starves_nobody),
        LOBBIED(a_snapshot_that_no_packet_holds_comes_in_pieces),
        LOBBIED(a_feed_refuses_by_name_and_forgets_who_has_gone),
        LOBBIED(a_rollback_game_can_fade_a_jump),
    };
    return RUN_TESTS(tests);
}
