/* Keeping a client's tick number at the server's. Times here count ticks. */
#ifndef LOPE_NET_TICK_SYNC_H
#define LOPE_NET_TICK_SYNC_H

#include "net/answer_packet.h"

typedef struct tick_sync {
    uint64_t count; /* Of the ticks that have run. It never jumps, so it numbers packets and times them. */
    uint64_t jump_count; /* The count at the last jump. */
    bool has_jumped, has_round_trip;
    double round_trip;
    double error; /* How far the client is behind, smoothed. */
} tick_sync;

/* Learns from an answer, and returns the tick number that the world should have: usually its own. */
uint64_t lope_tick_sync_update(tick_sync *sync, const net_endpoint *endpoint, const net_answer *answer);
double lope_tick_sync_clock_scale(const tick_sync *sync, const lope_net_def *def);

#endif
