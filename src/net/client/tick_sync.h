/* Keeping a client so far ahead of the server that its moves come in time. Times here count ticks. */
#ifndef LOPE_NET_CLIENT_TICK_SYNC_H
#define LOPE_NET_CLIENT_TICK_SYNC_H

#include "net/wire/answer_packet.h"

typedef struct tick_sync {
    uint64_t count; /* Of the ticks that have run. It never jumps, so it numbers packets and times them. */
    uint64_t jump_count;   /* The count at the last jump, */
    uint64_t timely_count; /* and when moves last came in time. */
    bool has_jumped, has_round_trip;
    bool is_settled; /* It has timed a packet since it last jumped without. */
    double round_trip;
    double lateness; /* Of moves at the server, smoothed. */
    double spread;   /* How much later than that the server has lately had to wait. */
} tick_sync;

/* Learns from an answer, and returns the tick number that the world should have: usually its own. */
uint64_t lope_tick_sync_update(tick_sync *sync, const net_endpoint *endpoint, const net_answer *answer);

double lope_tick_sync_clock_scale(const tick_sync *sync, const lope_net_def *def);

/* For a clock that is `error` ticks behind, and learns what came of a change after `delay` ticks. */
double lope_clock_scale_for(double error, double delay, const lope_net_def *def);

#endif
