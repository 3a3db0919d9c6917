/* Bad packets are refused with a reason, and change nothing. */
#include "match.h"
#include "support/seal.h"

#include <string.h>

/* Places in the header, at 60 Hz and with a small id. */
enum {
    FORMAT_AT = 0,
    VERSION_AT = 1,
    TICK_LENGTH_AT = 2,
    CHARACTER_AT = 5,
    BODY_AT = 7
};

typedef void packet_check(match *m, peer *to, const packet *sound);

static peer *peer_in(match *m, int index)
{
    peer *const peers[] = {&m->server, &m->client, &m->viewer};
    return peers[index];
}

/* Each peer's newest packet has every optional part, and is still on its way. */
static match *start_busy_match(void)
{
    match_def def = usual_match();
    def.deck_speed = 100;
    def.is_joining = true;
    def.has_glider = true;
    match *m = match_start(&def);
    m->client.glider_input = 1;
    match_tour(m, 0, 40);
    const uint8_t shot[] = {1, 2, 3};
    assert_ok(lope_predictor_attach(m->predictor, shot, sizeof shot));
    set_walk_speed(m->client.hero, 700);
    add_dash(m->client.hero);
    assert_ok(lope_character_add_impulse(m->server.hero, xyz(0, 300, 0), true));

    const size_t packets = m->viewer.packets;
    for (int tick = 40; tick < 44 || m->client.newest.size < 100 || m->viewer.packets == packets; tick++) {
        match_tour(m, tick, tick + 1);
    }
    return m;
}

/* Runs a check on each role, then plays on beside a match that was left alone. */
static void check_every_role(packet_check *check)
{
    match *plain = start_busy_match();
    match *m = start_busy_match();
    for (int i = 0; i < 3; i++) {
        const size_t allocations = peer_in(m, i)->watcher.allocations;
        check(m, peer_in(m, i), &peer_in(plain, i)->newest);
        assert_int_equal(peer_in(m, i)->watcher.allocations, allocations);
    }
    for (int tick = 44; tick < 100; tick++) {
        match_tour(plain, tick, tick + 1);
        match_tour(m, tick, tick + 1);
        for (int i = 0; i < 3; i++) {
            const packet *wanted = &peer_in(plain, i)->newest;
            assert_int_equal(lope_character_hash(peer_in(m, i)->hero),
                             lope_character_hash(peer_in(plain, i)->hero));
            assert_memory_equal(peer_in(m, i)->newest.bytes, wanted->bytes, wanted->size);
        }
    }
    match_end(plain);
    match_end(m);
}

static void check_cut(match *m, peer *to, const packet *sound)
{
    packet cut = *sound;
    for (cut.size = 0; cut.size < sound->size; cut.size++) {
        assert_refused(&to->watcher, match_deliver(m, to, &cut), LOPE_ERROR_CORRUPT, "cut short");
    }
}

TEST(a_packet_cut_anywhere_is_refused)
{
    check_every_role(check_cut);
}

static void check_flipped(match *m, peer *to, const packet *sound)
{
    for (size_t bit = 0; bit < 8 * sound->size; bit++) {
        packet flipped = *sound;
        flipped.bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
        assert_refused(&to->watcher, match_deliver(m, to, &flipped), LOPE_ERROR_CORRUPT, "checksum");
    }
}

TEST(a_packet_with_any_bit_flipped_is_refused)
{
    check_every_role(check_flipped);
}

static void check_resized(match *m, peer *to, const packet *sound)
{
    for (size_t size = 5; size < sound->size + 8; size++) {
        packet forged = {.size = size};
        memcpy(forged.bytes, sound->bytes, sound->size - PACKET_CHECKSUM_BYTES);
        seal(forged.bytes, forged.size, PACKET_CHECKSUM_BYTES);
        if (size != sound->size) {
            assert_refused(&to->watcher, match_deliver(m, to, &forged), LOPE_ERROR_CORRUPT, "malformed");
        }
    }
}

TEST(a_packet_of_the_wrong_length_is_refused_despite_a_good_checksum)
{
    check_every_role(check_resized);
}

static lope_result deliver_raised(match *m, const peer *to, const packet *sound, size_t at, uint8_t rise)
{
    packet forged = *sound;
    forged.bytes[at] = (uint8_t)(forged.bytes[at] + rise);
    seal(forged.bytes, forged.size, PACKET_CHECKSUM_BYTES);
    return match_deliver(m, to, &forged);
}

static void check_foreign(match *m, peer *to, const packet *sound)
{
    test_host *watcher = &to->watcher;
    assert_refused(watcher, deliver_raised(m, to, sound, FORMAT_AT, 4), LOPE_ERROR_VERSION, "format");
    assert_refused(watcher, deliver_raised(m, to, sound, VERSION_AT, 1), LOPE_ERROR_VERSION, "simulation");
    assert_refused(watcher, deliver_raised(m, to, sound, TICK_LENGTH_AT, 1), LOPE_ERROR_VERSION,
                   "tick_seconds");
    assert_refused(watcher, deliver_raised(m, to, sound, CHARACTER_AT, 1), LOPE_ERROR_NOT_FOUND,
                   "character 8");
    const peer *other = to == &m->server ? &m->viewer : &m->server;
    assert_refused(watcher, match_deliver(m, to, &other->newest), LOPE_ERROR_NOT_FOUND, "role");
}

TEST(a_packet_under_other_rules_or_for_another_is_refused)
{
    check_every_role(check_foreign);
}

static void check_spoiled_snapshot(match *m, peer *to, const packet *sound)
{
    if (to == &m->client) {
        assert_refused(&to->watcher, deliver_raised(m, to, sound, BODY_AT + 60, 1), LOPE_ERROR_CORRUPT,
                       "snapshot");
    }
}

TEST(a_sound_packet_around_a_spoiled_snapshot_is_refused)
{
    check_every_role(check_spoiled_snapshot);
}

TEST(an_answer_whose_snapshot_is_refused_does_not_wind_the_clients_world)
{
    match *m = start_busy_match();
    const uint64_t tick = lope_world_tick_number(m->client.world);
    const uint64_t hash = lope_character_hash(m->client.hero);
    for (int i = 0; i < 40 || m->client.newest.size < 100; i++) {
        tick_server(m);
    }
    check_spoiled_snapshot(m, &m->client, &m->client.newest);
    assert_int_equal(lope_world_tick_number(m->client.world), tick);
    assert_int_equal(lope_character_hash(m->client.hero), hash);
    assert_ok(match_deliver(m, &m->client, &m->client.newest));
    assert_in_range(lope_world_tick_number(m->client.world), tick + 40, tick + 50);
    match_end(m);
}

TEST(a_replayed_packet_is_refused_at_once_and_long_after)
{
    match *m = start_busy_match();
    packet old[3];
    for (int i = 0; i < 3; i++) {
        old[i] = peer_in(m, i)->newest;
    }
    for (int round = 0; round < 10; round++) {
        match_run(m, 10);
        for (int i = 0; i < 3; i++) {
            peer *to = peer_in(m, i);
            assert_refused(&to->watcher, match_deliver(m, to, &old[i]), LOPE_ERROR_EXISTS, "replayed");
        }
    }
    match_end(m);
}

TEST(packets_out_of_order_are_no_error)
{
    match_def def = usual_match();
    def.jitter = 0.08;
    def.net.jitter_buffer = 0.15;
    match *m = match_start(&def);
    match_tour(m, 0, 480);
    match_settle(m);
    assert_int_equal(m->server.watcher.messages + m->client.watcher.messages + m->viewer.watcher.messages, 0);
    assert_int_equal(corrections_in(m), 0);
    match_end(m);
}

TEST(a_change_to_nan_never_reaches_the_character)
{
    match *m = match_start(NULL);
    const double marker = 1234.5678;
    const double nan = NAN;
    m->server.is_cut_off = true;
    assert_ok(lope_character_set_velocity(m->client.hero, xyz(marker, 0, 0)));
    match_run(m, 1);
    packet forged = m->server.newest;
    for (size_t at = 0; at + sizeof marker <= forged.size; at++) {
        if (memcmp(forged.bytes + at, (const uint8_t *)&marker, sizeof marker) == 0) {
            memcpy(forged.bytes + at, &nan, sizeof nan);
        }
    }
    seal(forged.bytes, forged.size, PACKET_CHECKSUM_BYTES);
    assert_ok(match_deliver(m, &m->server, &forged));
    m->server.is_cut_off = false;
    match_settle(m);
    assert_int_equal(match_status(m).ignored_changes, 1);
    assert_near(position_on(&m->server).x, 0, 0);
    match_end(m);
}

TEST(a_pose_for_other_extensions_is_refused)
{
    match *busy = start_busy_match();
    match *m = match_start(NULL);
    assert_refused(&m->viewer.watcher, match_deliver(m, &m->viewer, &busy->viewer.newest), LOPE_ERROR_VERSION,
                   "extensions");
    match_end(busy);
    match_end(m);
}

TEST(an_intact_packet_says_whom_it_is_for)
{
    match *m = start_busy_match();
    lope_role role;
    uint64_t id;
    for (int i = 0; i < 3; i++) {
        const packet *sent = &peer_in(m, i)->newest;
        assert_true(lope_packet_address(sent->bytes, sent->size, &role, &id));
        assert_int_equal(role, i);
        assert_int_equal(id, HERO);
        assert_false(lope_packet_address(sent->bytes, sent->size - 1, &role, &id));
    }
    assert_false(lope_packet_address(NULL, 20, &role, &id));
    match_end(m);
}

TEST(a_packet_of_another_format_has_no_address)
{
    match *m = start_busy_match();
    packet other = m->server.newest;
    other.bytes[FORMAT_AT] += 4;
    seal(other.bytes, other.size, PACKET_CHECKSUM_BYTES);
    lope_role role;
    uint64_t id;
    assert_false(lope_packet_address(other.bytes, other.size, &role, &id));
    match_end(m);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_packet_cut_anywhere_is_refused),
        cmocka_unit_test(a_packet_with_any_bit_flipped_is_refused),
        cmocka_unit_test(a_packet_of_the_wrong_length_is_refused_despite_a_good_checksum),
        cmocka_unit_test(a_packet_under_other_rules_or_for_another_is_refused),
        cmocka_unit_test(a_sound_packet_around_a_spoiled_snapshot_is_refused),
        cmocka_unit_test(an_answer_whose_snapshot_is_refused_does_not_wind_the_clients_world),
        cmocka_unit_test(a_replayed_packet_is_refused_at_once_and_long_after),
        cmocka_unit_test(packets_out_of_order_are_no_error),
        cmocka_unit_test(a_change_to_nan_never_reaches_the_character),
        cmocka_unit_test(a_pose_for_other_extensions_is_refused),
        cmocka_unit_test(an_intact_packet_says_whom_it_is_for),
        cmocka_unit_test(a_packet_of_another_format_has_no_address),
    };
    return RUN_TESTS(tests);
}
