/* A server with feeds and a client for each player, each with its own arena and clock, over a bad link. It
 * ends the program when a call fails. Lengths are centimetres. */
#ifndef LOPE_TESTS_NET_LOBBY_H
#define LOPE_TESTS_NET_LOBBY_H

#include "lope/locomotion.h"
#include "lope/net.h"
#include "lope/scene.h"

#define LOBBY_TICK (1.0 / 60)
#define LOBBY_FLOOR 1

enum {
    MAX_LOBBY = 33
};

typedef struct lobby_def {
    uint32_t players;
    bool has_spectator; /* As one more client. */
    double latency, jitter, loss;
    double arena;            /* From its middle to its walls. */
    double speed, turn_rate; /* Of the whole arena, as a ship. */
    lope_net_def net;
    void (*equip)(lope_character *character); /* On every peer, unless NULL. */
    bool has_locomotion;
} lobby_def;

typedef struct lobby_packet {
    struct lobby_packet *next;
    double due;
    uint32_t sender;
    size_t size;
    uint8_t bytes[];
} lobby_packet;

typedef struct lobby_peer {
    lope_scene *scene;
    lope_world *world;
    lope_character *characters[MAX_LOBBY];
    lope_locomotion *layers[MAX_LOBBY];
    lope_observer *observers[MAX_LOBBY];
    lope_predictor *predictor;
    lobby_packet *inbox;
    bool is_cut_off;
    uint64_t floor_tick;
    double owed_ticks;
    size_t packets, bytes, longest;                   /* That were sent to it. */
    unsigned corrections, long_corrections, contacts; /* The second are over 10 cm. */
} lobby_peer;

typedef struct lobby {
    lobby_def def;
    double now;
    uint64_t seed;
    lobby_peer server, clients[MAX_LOBBY];
    lope_authority *authorities[MAX_LOBBY];
    lope_feed *feeds[MAX_LOBBY];
    bool has_bots; /* They steer every player, and near players are the more relevant. */
    double headings[MAX_LOBBY], patience[MAX_LOBBY];
} lobby;

/* 75 ms each way, 20 ms of jitter and 5% loss, in an arena 40 m wide. */
lobby_def usual_lobby(uint32_t players);

/* The players stand on a grid 3 m apart, whose first row runs along x from the middle. All have joined when
 * this returns. */
lobby *lobby_open(const lobby_def *def);
void lobby_close(lobby *l);
void lobby_run(lobby *l, uint32_t ticks);

/* The character that a client owns, on that client. */
static inline lope_character *own_character(const lobby *l, uint32_t player)
{
    return l->clients[player].characters[player];
}

#endif
