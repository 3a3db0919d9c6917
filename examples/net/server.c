/* Runs one round for whoever connects, then prints where everyone stands. */
#include "arena.h"
#include "bot.h"
#include "options.h"
#include "transport.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* After play, so that everyone comes to rest. */
#define CLOSING_TICKS 180
#define RELEVANCE_TICKS 15
#define MUZZLE_REACH 400 /* How far from its shooter a shot may start. */
#define GOODBYE_MILLISECONDS 2000

/* A spectator has no character, and the server's own player no peer. */
typedef struct seat {
    ENetPeer *peer;
    lope_feed *feed;
    lope_character *character;
    lope_authority *authority;
} seat;

typedef struct server {
    arena arena;
    ENetHost *host;
    seat seats[MAX_PLAYERS + 1]; /* By ENet's number for the peer, and then the server's own. */
    uint32_t last_id;
    unsigned shots, hits;
} server;

#define OWN_SEAT(s) (&(s)->seats[MAX_PLAYERS])

static void notify(const server *s, const seat *to, notice_kind kind, const seat *about)
{
    const uint32_t id = (uint32_t)lope_character_id(about->character);
    if (to->peer && (id != 0 || kind == NOTICE_WELCOME)) {
        send_notice(to->peer, (notice){kind, id, (uint32_t)s->arena.last_tick_of_play});
    }
}

static void clear_seat(seat *p)
{
    lope_feed_destroy(p->feed);
    lope_authority_destroy(p->authority);
    lope_character_destroy(p->character);
    *p = (seat){0};
}

static seat *seat_of(server *s, uint64_t id)
{
    seat *p = s->seats;
    while (p < OWN_SEAT(s) && lope_character_id(p->character) != id) {
        p++;
    }
    return p;
}

static void knock_back(const seat *victim, lope_vec3 normal)
{
    if (victim->peer) {
        lope_authority_announce(victim->authority, 0.4);
    }
    lope_character_launch(victim->character, (lope_vec3){-500 * normal.x, -500 * normal.y, 300}, 0);
}

static void take_shot(void *user, lope_character *shooter, const uint8_t *bytes, size_t size)
{
    server *s = user;
    shot fired;
    if (size != sizeof fired) {
        return;
    }
    memcpy(&fired, bytes, size);
    const lope_vec3 from = point_of_shot(fired.from);
    const lope_vec3 to = point_of_shot(fired.to);
    const lope_vec3 move = {to.x - from.x, to.y - from.y, to.z - from.z};
    const lope_vec3 feet = lope_character_position(shooter);
    const lope_authority *authority = seat_of(s, lope_character_id(shooter))->authority;
    s->shots++;
    if (hypot(hypot(from.x - feet.x, from.y - feet.y), from.z - feet.z) > MUZZLE_REACH) {
        return;
    }
    lope_hit hit;
    if (lope_authority_cast_shot(authority, UINT32_MAX, from, move, &hit)) {
        s->hits++;
        knock_back(seat_of(s, hit.surface.body), hit.normal);
    }
}

static bool give_character(server *s, seat *p)
{
    lope_net_def def = s->arena.net;
    def.has_owner = p != OWN_SEAT(s);
    def.user = s;
    def.take_attachment = take_shot;
    p->character = arena_add_character(&s->arena, ++s->last_id);
    return lope_authority_create(p->character, &def, &p->authority) == LOPE_OK &&
           (!p->feed || lope_feed_add_owned(p->feed, s->last_id) == LOPE_OK);
}

static void admit(server *s, seat *p, ENetPeer *peer, bool is_player)
{
    if (lope_feed_create(s->arena.world, &s->arena.net, &p->feed) != LOPE_OK ||
        (is_player && !give_character(s, p))) {
        clear_seat(p);
        enet_peer_disconnect(peer, 0);
        return;
    }
    p->peer = peer;
    /* By default ENet takes jitter for congestion, and drops unreliable packets. */
    enet_peer_throttle_configure(peer, ENET_PEER_PACKET_THROTTLE_INTERVAL, ENET_PEER_PACKET_THROTTLE_SCALE,
                                 0);
    notify(s, p, NOTICE_WELCOME, p);
    for (const seat *other = s->seats; other <= OWN_SEAT(s); other++) {
        if (other != p) {
            notify(s, other, NOTICE_JOINED, p);
            notify(s, p, NOTICE_JOINED, other);
        }
    }
}

static void dismiss(server *s, seat *p)
{
    for (const seat *other = s->seats; other < OWN_SEAT(s); other++) {
        if (other != p) {
            notify(s, other, NOTICE_LEFT, p);
        }
    }
    clear_seat(p);
}

static void take_event(server *s, const ENetEvent *event)
{
    seat *p = &s->seats[event->peer->incomingPeerID];
    if (event->type == ENET_EVENT_TYPE_CONNECT) {
        admit(s, p, event->peer, event->data != GREETING_SPECTATOR);
    } else if (event->type == ENET_EVENT_TYPE_DISCONNECT && p->peer) {
        dismiss(s, p);
    } else if (event->type == ENET_EVENT_TYPE_RECEIVE && p->authority) {
        /* The connection chooses the authority, so nobody can steer another's character. */
        lope_authority_receive(p->authority, event->packet->data, event->packet->dataLength);
    }
    enet_packet_destroy(event->packet);
}

static void weigh_others(const server *s, const seat *p)
{
    const lope_vec3 here = lope_character_position(p->character);
    for (uint32_t i = 0; i < lope_world_character_count(s->arena.world); i++) {
        const lope_character *other = lope_world_character_at(s->arena.world, i);
        const lope_vec3 there = lope_character_position(other);
        const double distance = hypot(there.x - here.x, there.y - here.y);
        const double relevance = distance < 500 ? 3 : distance < 1200 ? 1 : 0.4;
        lope_feed_set_relevance(p->feed, lope_character_id(other), relevance);
    }
}

static void feed_client(const seat *p)
{
    uint8_t bytes[LOPE_FEED_PACKET_BYTES];
    size_t size = 0;
    while (lope_feed_write(p->feed, bytes, sizeof bytes, &size) == LOPE_OK && size > 0) {
        send_movement(p->peer, bytes, size);
    }
}

static void tick_server(server *s)
{
    if (OWN_SEAT(s)->character) {
        steer_bot(&s->arena, OWN_SEAT(s)->character);
    }
    arena_tick(&s->arena);
    for (const seat *p = s->seats; p <= OWN_SEAT(s); p++) {
        if (p->authority) {
            lope_authority_tick(p->authority);
        }
    }
    for (const seat *p = s->seats; p < OWN_SEAT(s); p++) {
        if (p->feed && lope_world_tick_number(s->arena.world) % RELEVANCE_TICKS == 0) {
            weigh_others(s, p);
        }
        if (p->feed) {
            feed_client(p);
        }
    }
}

static void play_round(server *s)
{
    enet_uint32 last_frame = enet_time_get();
    while (lope_world_tick_number(s->arena.world) < s->arena.last_tick_of_play + CLOSING_TICKS) {
        ENetEvent event;
        for (int got = enet_host_service(s->host, &event, 2); got > 0;
             got = enet_host_check_events(s->host, &event)) {
            take_event(s, &event);
        }
        uint32_t ticks = 0;
        lope_clock_advance(s->arena.clock, take_frame_seconds(&last_frame), &ticks);
        for (uint32_t i = 0; i < ticks; i++) {
            tick_server(s);
        }
    }
}

static void end_round(server *s)
{
    int connected = 0;
    printf("%u of %u shots hit\n", s->hits, s->shots);
    for (seat *p = s->seats; p <= OWN_SEAT(s); p++) {
        if (p->character) {
            print_character(p->character);
        }
        if (p->peer) {
            enet_peer_disconnect(p->peer, 0);
            connected++;
        }
        clear_seat(p);
    }
    /* ENet repeats a goodbye only while it is serviced. */
    const enet_uint32 start = enet_time_get();
    while (connected > 0 && enet_time_get() - start < GOODBYE_MILLISECONDS) {
        ENetEvent event;
        if (enet_host_service(s->host, &event, 10) > 0) {
            connected -= event.type == ENET_EVENT_TYPE_DISCONNECT;
            enet_packet_destroy(event.packet);
        }
    }
}

static bool serve(server *s, const options *chosen)
{
    char address[INET_ADDRSTRLEN] = "";
    enet_address_get_host_ip(&chosen->address, address, sizeof address);
    s->host = enet_host_create(&chosen->address, MAX_PLAYERS, CHANNELS, 0, 0);
    if (!s->host) {
        (void)fprintf(stderr, "cannot listen on %s:%u; is the port taken?\n", address, chosen->address.port);
        return false;
    }
    printf("listening on %s:%u\n", address, s->host->address.port);
    (void)fflush(stdout);
    s->arena.last_tick_of_play = (uint64_t)((double)chosen->seconds / TICK_SECONDS);
    if (!chosen->listens || give_character(s, OWN_SEAT(s))) {
        play_round(s);
    }
    end_round(s);
    enet_host_destroy(s->host);
    return true;
}

int main(int argc, char **argv)
{
    options chosen;
    if (!read_options(argc, argv, true, &chosen)) {
        return 2;
    }
    server s = {0};
    const bool has_served = enet_initialize() == 0 && arena_open(&s.arena) && serve(&s, &chosen);
    arena_close(&s.arena);
    enet_deinitialize();
    return has_served ? 0 : 1;
}
