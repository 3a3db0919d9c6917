/* A pretend network, which delays, reorders and loses packets by a seed. */
#ifndef SIM_LINK_H
#define SIM_LINK_H

#include "scenario.h"

typedef struct sim_packet {
    struct sim_packet *next;
    uint32_t role, character; /* Whom it is for, */
    uint32_t machine;         /* and on which character's client. The spectator comes after those. */
    size_t size;
    uint8_t bytes[];
} sim_packet;

typedef struct sim_queue {
    sim_packet *first, *last;
} sim_queue;

typedef struct sim_link {
    sim_link_def def;
    uint64_t random;
    sim_queue *slots; /* A ring, by the tick in which their packets arrive. */
    uint32_t slot_count;
    double tick_seconds;
} sim_link;

bool sim_link_open(sim_link *link, const sim_link_def *def, double tick_seconds, sim_problem *problem);
void sim_link_close(sim_link *link);
/* In ticks, the most that a packet takes at this latency. */
uint32_t sim_link_longest_flight(const sim_link_def *def, double tick_seconds, double latency);

/* Copies a packet that is sent at the end of `tick`. `address` has all but its bytes. */
bool sim_link_send(sim_link *link, uint32_t tick, double latency, const sim_packet *address,
                   const uint8_t *bytes, sim_problem *problem);
/* The next packet that has arrived by the start of `tick`, for the caller to free, or NULL. */
sim_packet *sim_link_receive(sim_link *link, uint32_t tick);

#endif
