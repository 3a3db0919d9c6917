/* Runs one round for whoever connects, then prints where everyone stands. */
#include "arena.h"
#include "options.h"
#include "transport.h"

#include <stdio.h>

/* After play, so that everyone comes to rest. */
#define CLOSING_TICKS 180
#define GUST_TICKS 120
#define GOODBYE_MILLISECONDS 2000

typedef struct player {
    ENetPeer *peer; /* NULL in a free seat. */
    lope_character *character;
    lope_authority *authority;
} player;

typedef struct server {
    arena arena;
    ENetHost *host;
    player players[MAX_PLAYERS]; /* By ENet's number for the peer. */
    uint32_t last_id;
} server;

static void notify(const server *s, const player *to, notice_kind kind, const player *about)
{
    const uint32_t id = (uint32_t)lope_character_id(about->character);
    send_notice(to->peer, (notice){kind, id, (uint32_t)s->arena.last_tick_of_play});
}

static void clear_seat(player *p)
{
    lope_authority_destroy(p->authority);
    lope_character_destroy(p->character);
    *p = (player){0};
}

static void admit(server *s, player *p, ENetPeer *peer)
{
    p->character = arena_add_character(&s->arena, ++s->last_id);
    if (lope_authority_create(p->character, &s->arena.net, &p->authority) != LOPE_OK) {
        clear_seat(p);
        enet_peer_disconnect(peer, 0);
        return;
    }
    p->peer = peer;
    /* By default ENet takes jitter for congestion, and drops unreliable packets. */
    enet_peer_throttle_configure(peer, ENET_PEER_PACKET_THROTTLE_INTERVAL, ENET_PEER_PACKET_THROTTLE_SCALE,
                                 0);
    notify(s, p, NOTICE_WELCOME, p);
    for (const player *other = s->players; other < s->players + MAX_PLAYERS; other++) {
        if (other->peer && other != p) {
            notify(s, other, NOTICE_JOINED, p);
            notify(s, p, NOTICE_JOINED, other);
        }
    }
}

static void dismiss(server *s, player *p)
{
    for (const player *other = s->players; other < s->players + MAX_PLAYERS; other++) {
        if (other->peer && other != p) {
            notify(s, other, NOTICE_LEFT, p);
        }
    }
    clear_seat(p);
}

static void take_event(server *s, const ENetEvent *event)
{
    player *p = &s->players[event->peer->incomingPeerID];
    if (event->type == ENET_EVENT_TYPE_CONNECT) {
        admit(s, p, event->peer);
    } else if (event->type == ENET_EVENT_TYPE_DISCONNECT && p->peer) {
        dismiss(s, p);
    } else if (event->type == ENET_EVENT_TYPE_RECEIVE && p->peer) {
        /* The connection chooses the authority, so nobody can steer another's character. */
        lope_authority_receive(p->authority, event->packet->data, event->packet->dataLength);
    }
    enet_packet_destroy(event->packet);
}

static void tick_player(const server *s, const player *p)
{
    uint8_t bytes[LOPE_MAX_PACKET_BYTES];
    size_t size = 0;
    lope_authority_tick(p->authority);
    lope_authority_write_answer(p->authority, bytes, sizeof bytes, &size);
    send_movement(p->peer, bytes, size);
    lope_authority_write_pose(p->authority, bytes, sizeof bytes, &size);
    for (const player *other = s->players; other < s->players + MAX_PLAYERS; other++) {
        if (other->peer && other != p) {
            send_movement(other->peer, bytes, size);
        }
    }
}

static void tick_server(server *s)
{
    arena_tick(&s->arena);
    const uint64_t tick = lope_world_tick_number(s->arena.world);
    const bool is_gust = tick % GUST_TICKS == 0 && tick <= s->arena.last_tick_of_play;
    for (const player *p = s->players; p < s->players + MAX_PLAYERS; p++) {
        if (p->peer && is_gust) {
            /* No client knows of the wind, so each is corrected. */
            lope_character_add_impulse(p->character, (lope_vec3){0, 500, 0}, true);
        }
        if (p->peer) {
            tick_player(s, p);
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
    for (player *p = s->players; p < s->players + MAX_PLAYERS; p++) {
        if (p->peer) {
            print_character(p->character);
            enet_peer_disconnect(p->peer, 0);
            clear_seat(p);
            connected++;
        }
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
    play_round(s);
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
