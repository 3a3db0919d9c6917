/* Joins a round and plays it as a bot, then prints where it believes that everyone stands. */
#include "arena.h"
#include "options.h"
#include "transport.h"

#include <stdio.h>

#define PATIENCE_MILLISECONDS 5000
#define LOOPBACK_NETWORK 127

typedef struct rival {
    lope_character *character; /* NULL in a free place. */
    lope_observer *observer;
} rival;

typedef struct client {
    arena arena;
    ENetHost *host;
    ENetPeer *server;
    bool is_over;
    lope_character *character;
    lope_predictor *predictor;
    rival rivals[MAX_PLAYERS];
    unsigned ticks, corrections;
} client;

/* An id of 0 finds a free place. */
static rival *find_rival(client *c, uint64_t id)
{
    for (rival *r = c->rivals; r < c->rivals + MAX_PLAYERS; r++) {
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
    if (heard.kind == NOTICE_WELCOME && !c->character) {
        c->arena.last_tick_of_play = heard.last_tick_of_play;
        c->character = arena_add_character(&c->arena, heard.character);
        lope_predictor_create(c->character, &c->arena.net, &c->predictor);
    } else if (heard.kind == NOTICE_JOINED && r) {
        r->character = arena_add_character(&c->arena, heard.character);
        lope_observer_create(r->character, &c->arena.net, &r->observer);
    } else if (heard.kind == NOTICE_LEFT && r) {
        forget_rival(r);
    }
}

static void take_movement(client *c, const uint8_t *bytes, size_t size)
{
    lope_role role;
    uint64_t id;
    if (!lope_packet_address(bytes, size, &role, &id)) {
        return;
    }
    const rival *r = find_rival(c, id);
    if (role == LOPE_ROLE_PREDICTOR && c->predictor) {
        lope_predictor_receive(c->predictor, bytes, size);
    } else if (role == LOPE_ROLE_OBSERVER && r) {
        lope_observer_receive(r->observer, bytes, size);
    }
}

static void take_event(client *c, const ENetEvent *event)
{
    notice heard;
    if (event->type == ENET_EVENT_TYPE_DISCONNECT) {
        c->is_over = true;
    } else if (event->type == ENET_EVENT_TYPE_RECEIVE && event->channelID == MOVEMENT_CHANNEL) {
        take_movement(c, event->packet->data, event->packet->dataLength);
    } else if (event->type == ENET_EVENT_TYPE_RECEIVE && read_notice(event->packet, &heard)) {
        take_notice(c, heard);
    }
    enet_packet_destroy(event->packet);
}

/* Weaves across the turntable, and jumps now and then. A game has a lope_player here. */
static void steer(const client *c)
{
    lope_pawn *pawn = lope_character_pawn(c->character);
    const bool is_playing = lope_world_tick_number(c->arena.world) < c->arena.last_tick_of_play;
    const lope_vec3 feet = lope_character_position(c->character);
    const double yaw = lope_arctangent(-feet.y, -feet.x) + 50 * lope_sine(2.0 * c->ticks);
    lope_pawn_set_view(pawn, yaw, 0);
    lope_pawn_add_input(pawn, lope_space_direction(lope_world_space(c->arena.world), yaw, 0), is_playing,
                        false);
    lope_pawn_set_jump(pawn, is_playing && c->ticks % 100 > 90);
}

static void tick_client(client *c)
{
    uint8_t bytes[LOPE_MAX_PACKET_BYTES];
    size_t size = 0;
    steer(c);
    arena_tick(&c->arena);
    lope_predictor_tick(c->predictor);
    lope_predictor_write(c->predictor, bytes, sizeof bytes, &size);
    send_movement(c->server, bytes, size);
    for (const rival *r = c->rivals; r < c->rivals + MAX_PLAYERS; r++) {
        if (r->observer) {
            lope_observer_tick(r->observer);
        }
    }
}

static void count_tick(client *c)
{
    uint32_t count;
    const lope_event *events = lope_character_events(c->character, &count);
    for (uint32_t i = 0; i < count; i++) {
        c->corrections += events[i].type == LOPE_EVENT_CORRECTED;
    }
    c->ticks++;
}

static void run_frame(client *c, double seconds)
{
    uint32_t ticks = 0;
    lope_clock_advance(c->arena.clock, seconds * lope_predictor_clock_scale(c->predictor), &ticks);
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
        if (c->predictor) {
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

static bool join(client *c, const ENetAddress *server)
{
    /* For a server on this machine, nothing outside it need reach the client's socket either. */
    const bool is_local = ENET_NET_TO_HOST_32(server->host) >> 24 == LOOPBACK_NETWORK;
    const ENetAddress own = {.host = is_local ? server->host : ENET_HOST_ANY};
    c->host = enet_host_create(&own, 1, CHANNELS, 0, 0);
    c->server = c->host ? enet_host_connect(c->host, server, CHANNELS, 0) : NULL;
    if (c->server) {
        enet_peer_timeout(c->server, 0, PATIENCE_MILLISECONDS, PATIENCE_MILLISECONDS);
        play_round(c);
    }
    if (!c->predictor) {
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
    const bool has_played = enet_initialize() == 0 && arena_open(&c.arena) && join(&c, &chosen.address);
    for (rival *r = c.rivals; r < c.rivals + MAX_PLAYERS; r++) {
        forget_rival(r);
    }
    lope_predictor_destroy(c.predictor);
    arena_close(&c.arena);
    enet_host_destroy(c.host);
    enet_deinitialize();
    return has_played ? 0 : 1;
}
