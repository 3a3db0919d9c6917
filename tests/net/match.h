/* A server, the owning client and an observer in one process, each with its own level, and a link between. */
#ifndef LOPE_TESTS_MATCH_H
#define LOPE_TESTS_MATCH_H

#include "lope/net.h"
#include "lope/scene.h"
#include "support/vectors.h"

#define TICK (1.0 / 60)
#define HERO 7
#define DECK 3
#define GLIDER 5
#define MAX_IN_FLIGHT 512
#define EVENT_TYPES (LOPE_EVENT_OVERFLOW + 1)

typedef struct packet {
    size_t size;
    uint8_t bytes[LOPE_MAX_PACKET_BYTES];
} packet;

typedef struct flight {
    double due;
    packet *packet;
} flight;

typedef struct peer {
    test_host watcher;
    lope_scene *scene;
    lope_world *world;
    lope_character *hero;
    lope_pawn *pawn;
    lope_feed *feed; /* The server's, to this peer. */
    uint64_t deck_tick;
    lope_vec3 deck_offset; /* From where the deck should be. */
    uint8_t glider_input;
    unsigned events[EVENT_TYPES]; /* So far. */

    flight inbox[MAX_IN_FLIGHT];
    size_t inbox_count;
    bool is_cut_off; /* What is sent to it is lost. */
    packet newest;   /* That was sent to it, */
    size_t bytes;    /* and the sum of all. */
    size_t packets;
} peer;

typedef struct match_def {
    double latency, jitter, loss;
    uint64_t seed;
    lope_space space;
    lope_net_def net;
    double floor_metres;               /* From its middle to its edges. */
    double deck_speed, deck_turn_rate; /* The floor is a deck that moves, unless both are 0. */
    bool characters_collide;
    bool has_feeds;
    bool is_joining; /* Play starts before the client has found its tick. */
    /* An extension with one byte of input. It adds that up in its observed state, and as a mode rises by it.
     */
    bool has_glider;
} match_def;

typedef struct match {
    match_def def;
    double now;
    bool expects_refusals;
    lope_owner_status joined; /* When play started. */
    peer server, client, viewer;
    lope_authority *authority;
    lope_predictor *predictor;
    lope_observer *observer;
} match;

/* 100 ms each way with 20 ms of jitter, no loss, and a client that is trusted. */
match_def usual_match(void);
/* NULL is the usual match. */
match *match_start(const match_def *def);
/* Also asserts that nothing has leaked. */
void match_end(match *m);

/* Each of these takes what has arrived, runs one tick, and sends. */
void tick_server(match *m);
void tick_client(match *m);
void tick_viewer(match *m);
/* Lets time pass, with all three ticking. */
void match_run(match *m, int ticks);
/* Lets go of the input, runs until all is quiet, and asserts that all three agree. */
void match_settle(match *m);
/* Runs forward, jumps, turns and crouches, as a function of the tick. */
void steer_tour(match *m, int tick);
/* Runs these ticks of the tour. */
void match_tour(match *m, int first, int end);
/* 1,200 to the right for 0.3 s, as root motion. */
void add_dash(lope_character *character);
void set_walk_speed(lope_character *character, double speed);

/* Hands a packet to the role on a peer at once. */
lope_result match_deliver(match *m, const peer *to, const packet *sent);
lope_owner_status match_status(const match *m);
unsigned corrections_in(const match *m);
lope_pose deck_pose(const match *m, uint64_t tick);
lope_vec3 position_on(const peer *p);

#endif
