#include "packets.h"

#include "net/match.h"
#include "support/seal.h"

#include <stdlib.h>
#include <string.h>

#define MAX_EDITS 8

enum edit_bit {
    EDIT_REPLACES = 1, /* The rest of the packet. Otherwise the edit flips bits. */
    EDIT_AFTER_CHANGES = 2,
    EDIT_AFTER_SURPRISE = 4
};

static void require(bool promise)
{
    if (!promise) {
        abort();
    }
}

static bool is_finite_vector(lope_vec3 v)
{
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

static void play(match *m, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        steer_tour(m, 90 + (int)(m->now / TICK));
        match_run(m, 1);
        const peer *const peers[] = {&m->server, &m->client, &m->viewer};
        for (size_t p = 0; p < 3; p++) {
            require(is_finite_vector(position_on(peers[p])) && isfinite(lope_character_yaw(peers[p]->hero)) &&
                    is_finite_vector(lope_character_velocity(peers[p]->hero)));
        }
        require(is_finite_vector(lope_predictor_drawn(m->predictor, 0.5).eye) &&
                is_finite_vector(lope_observer_drawn(m->observer, 0.5).eye) &&
                isfinite(lope_observer_shown_tick(m->observer)) &&
                fabs(lope_predictor_clock_scale(m->predictor) - 1) <= 0.11);
    }
}

static void prepare(match *m, uint8_t how)
{
    if (how & EDIT_AFTER_CHANGES) {
        lope_source_def source;
        lope_source_def_init(&source, sizeof source);
        source.duration = 0.1;
        lope_character_add_source(m->client.hero, &source, NULL);
        lope_character_add_impulse(m->client.hero, xyz(10, 20, 30), true);
        lope_settings settings = *lope_character_settings(m->client.hero);
        settings.max_walk_speed = 500 + how;
        lope_character_set_settings(m->client.hero, &settings); /* The move may be full. */
        lope_predictor_attach(m->predictor, &how, 1);
        m->client.glider_input = how;
    }
    if (how & EDIT_AFTER_SURPRISE) {
        lope_authority_announce(m->authority, how >> 7 ? 0.1 : 0);
        lope_pawn_set_view(m->server.pawn, how, 0);
        lope_character_add_impulse(m->server.hero, xyz(0, 200, 0), true);
    }
}

static packet forged_from(const packet *sound, uint8_t how, size_t offset, const uint8_t *edit, size_t length)
{
    packet forged = {0};
    const size_t covered = sound->size > PACKET_CHECKSUM_BYTES ? sound->size - PACKET_CHECKSUM_BYTES : 0;
    const size_t start = offset < covered ? offset : covered;
    const size_t kept = how & EDIT_REPLACES ? start : covered;
    memcpy(forged.bytes, sound->bytes, kept);
    for (size_t i = 0; i < length; i++) {
        forged.bytes[start + i] ^= edit[i];
    }
    forged.size = (start + length > kept ? start + length : kept) + PACKET_CHECKSUM_BYTES;
    seal(forged.bytes, forged.size, PACKET_CHECKSUM_BYTES);
    return forged;
}

static void deliver(match *m, peer *to, const packet *forged)
{
    const uint64_t hash = lope_character_hash(to->hero);
    const uint64_t tick = lope_world_tick_number(to->world);
    const size_t messages = to->watcher.messages;
    if (match_deliver(m, to, forged) != LOPE_OK) {
        require(lope_character_hash(to->hero) == hash && lope_world_tick_number(to->world) == tick &&
                to->watcher.messages > messages);
    }
}

void fuzz_packets(lope_role role, const uint8_t *data, size_t size)
{
    match_def def = usual_match();
    def.latency = 0.03;
    def.is_joining = true;
    def.has_feeds = role == LOPE_ROLE_FEED;
    def.floor_metres = 6;
    def.deck_speed = 100;
    def.has_glider = true;
    match *m = match_start(&def);
    m->expects_refusals = true;
    peer *const peers[] = {&m->server, &m->client, &m->viewer, size % 2 ? &m->client : &m->viewer};
    peer *to = peers[role];
    const size_t allocations = to->watcher.allocations;
    play(m, 8);
    size_t at = 0;
    for (int edits = 0; edits < MAX_EDITS && at + 4 <= size; edits++) {
        const uint8_t *head = data + at;
        const size_t length = head[3] < size - at - 4 ? head[3] : size - at - 4;
        prepare(m, head[1]);
        play(m, head[0] % 8);
        const packet forged = forged_from(&to->newest, head[1], head[2], head + 4, length);
        deliver(m, to, &forged);
        at += 4 + length;
    }
    play(m, 10);
    require(to->watcher.allocations == allocations);
    match_end(m);
}
