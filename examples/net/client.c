/* Joins a round as a bot or a spectator, then prints where it believes that everyone stands. */
#include "arena.h"
#include "bot.h"
#include "options.h"
#include "transport.h"

#include <stdio.h>

#define PATIENCE_MILLISECONDS 5000
#define LOOPBACK_NETWORK 127
#define MAX_RIVALS (MAX_PLAYERS + 1)

typedef struct rival {
    lope_character *character; /* NULL in a free place. */
    lope_observer *observer;
} rival;

typedef struct client {
    arena arena;
    ENetHost *host;
    ENetPeer *server;
    bool is_welcome, is_over;
    unsigned last_tick; /* After which it leaves, unless 0. */
    lope_character *character;
    lope_predictor *predictor;
    rival rivals[MAX_RIVALS];
    unsigned ticks, corrections;
} client;

/* An id of 0 finds a free place. */
static rival *find_rival(client *c, uint64_t id)
{
    for (rival *r = c->rivals; r < c->rivals + MAX_RIVALS; r++) {
        if (lope_character_id(r->character) == id) {
            return r;
        }
    }
    return NULL;
}

static void forget_rival(rival *r)
{
    lope_observer_destroy(r->observer);
    lope_character_destroy(r->character);
    *r = (rival){0};
}

static void take_notice(client *c, notice heard)
{
    rival *r = find_rival(c, heard.kind == NOTICE_JOINED ? 0 : heard.character);
    if (heard.kind == NOTICE_WELCOME && !c->is_welcome) {
        c->is_welcome = true;
        c->arena.last_tick_of_play = heard.last_tick_of_play;
        if (heard.character != 0) {
            c->character = arena_add_character(&c->arena, heard.character);
            lope_predictor_create(c->character, &c->arena.net, &c->predictor);
        }
    } else if (heard.kind == NOTICE_JOINED && r) {
        r->character = arena_add_character(&c->arena, heard.character);
        lope_observer_create(r->character, &c->arena.net, &r->observer);
    } else if (heard.kind == NOTICE_LEFT && r) {
        forget_rival(r);
    }
}

static void take_event(client *c, const ENetEvent *event)
{
    notice heard;
    if (event->type == ENET_EVENT_TYPE_DISCONNECT) {
        c->is_over = true;
    } else if (event->type == ENET_EVENT_TYPE_RECEIVE && event->channelID == MOVEMENT_CHANNEL) {
        lope_feed_receive(c->arena.world, event->packet->data, event->packet->dataLength);
    } else if (event->type == ENET_EVENT_TYPE_RECEIVE && read_notice(event->packet, &heard)) {
        take_notice(c, heard);
    }
    enet_packet_destroy(event->packet);
}

/* NULL if there is none. */
static const rival *some_rival(const client *c)
{
    for (unsigned i = 0; i < MAX_RIVALS; i++) {
        const rival *r = &c->rivals[(c->ticks + i) % MAX_RIVALS];
        if (r->observer && lope_observer_shown_tick(r->observer) > 0) {
            return r;
        }
    }
    return NULL;
}

static void fire_at(const client *c, const rival *target, double fraction)
{
    const lope_vec3 eye = lope_predictor_drawn(c->predictor, fraction).eye;
    const shot fired = shot_between(eye, lope_observer_drawn(target->observer, fraction).eye);
    lope_predictor_attach_shot(c->predictor, fraction, (const uint8_t *)&fired, sizeof fired);
}

static void tick_player(const client *c)
{
    uint8_t bytes[LOPE_MAX_PACKET_BYTES];
    size_t size = 0;
    lope_predictor_tick(c->predictor);
    lope_predictor_write(c->predictor, bytes, sizeof bytes, &size);
    send_movement(c->server, bytes, size);
}

static void tick_client(client *c)
{
    const rival *target = some_rival(c);
    if (c->predictor) {
        steer_bot(&c->arena, c->character);
        if (target && does_bot_fire(&c->arena, c->character)) {
            fire_at(c, target, lope_clock_fraction(c->arena.clock));
        }
    }
    arena_tick(&c->arena);
    if (c->predictor) {
        tick_player(c);
    }
    for (const rival *r = c->rivals; r < c->rivals + MAX_RIVALS; r++) {
        if (r->observer) {
            lope_observer_tick(r->observer);
        }
    }
}

static void count_tick(client *c)
{
    uint32_t count = 0;
    const lope_event *events = lope_character_events(c->character, &count);
    for (uint32_t i = 0; i < count; i++) {
        c->corrections += events[i].type == LOPE_EVENT_CORRECTED;
    }
    if (++c->ticks == c->last_tick) {
        enet_peer_disconnect(c->server, 0);
    }
}

static double clock_scale(const client *c)
{
    if (c->predictor) {
        return lope_predictor_clock_scale(c->predictor);
    }
    const rival *watched = some_rival(c);
    return watched ? lope_observer_clock_scale(watched->observer) : 1;
}

static void run_frame(client *c, double seconds)
{
    uint32_t ticks = 0;
    lope_clock_advance(c->arena.clock, seconds * clock_scale(c), &ticks);
    for (uint32_t i = 0; i < ticks; i++) {
        tick_client(c);
        count_tick(c);
    }
}

static void play_round(client *c)
{
    enet_uint32 last_frame = enet_time_get();
    while (!c->is_over) {
        ENetEvent event;
        for (int got = enet_host_service(c->host, &event, 2); got > 0;
             got = enet_host_check_events(c->host, &event)) {
            take_event(c, &event);
        }
        const double seconds = take_frame_seconds(&last_frame);
        if (c->is_welcome) {
            run_frame(c, seconds);
        }
    }
}

static void report(const client *c)
{
    printf("played %u ticks as %u with %u corrections and a round trip of %.0f ms\n", c->ticks,
           (unsigned)lope_character_id(c->character), c->corrections,
           1000 * lope_predictor_round_trip(c->predictor));
    for (uint32_t i = 0; i < lope_world_character_count(c->arena.world); i++) {
        print_character(lope_world_character_at(c->arena.world, i));
    }
}

static bool join(client *c, const options *chosen)
{
    const ENetAddress *server = &chosen->address;
    c->last_tick = (unsigned)((double)chosen->seconds / TICK_SECONDS);
    /* For a server on this machine, nothing outside it need reach the client's socket either. */
    const bool is_local = ENET_NET_TO_HOST_32(server->host) >> 24 == LOOPBACK_NETWORK;
    const ENetAddress own = {.host = is_local ? server->host : ENET_HOST_ANY};
    c->host = enet_host_create(&own, 1, CHANNELS, 0, 0);
    c->server = c->host ? enet_host_connect(c->host, server, CHANNELS,
                                            chosen->spectates ? GREETING_SPECTATOR : GREETING_PLAYER)
                        : NULL;
    if (c->server) {
        enet_peer_timeout(c->server, 0, PATIENCE_MILLISECONDS, PATIENCE_MILLISECONDS);
        play_round(c);
    }
    if (!c->is_welcome) {
        (void)fprintf(stderr, "no server let this client in on port %u\n", server->port);
        return false;
    }
    report(c);
    return true;
}

int main(int argc, char **argv)
{
    options chosen;
    if (!read_options(argc, argv, false, &chosen)) {
        return 2;
    }
    client c = {0};
    const bool has_played = enet_initialize() == 0 && arena_open(&c.arena) && join(&c, &chosen);
    for (rival *r = c.rivals; r < c.rivals + MAX_RIVALS; r++) {
        forget_rival(r);
    }
    lope_predictor_destroy(c.predictor);
    arena_close(&c.arena);
    enet_host_destroy(c.host);
    enet_deinitialize();
    return has_played ? 0 : 1;
}
