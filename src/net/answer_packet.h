/* The body of a packet from an authority to its predictor. */
#ifndef LOPE_NET_ANSWER_PACKET_H
#define LOPE_NET_ANSWER_PACKET_H

#include "net/packet.h"

typedef struct net_answer {
    uint64_t server_tick;   /* Also the packet's sequence number. */
    uint64_t stepped_tick;  /* Of the character's last step. */
    uint64_t received_tick; /* No move up to this one is needed again. */
    uint64_t echo;          /* The sequence number of the client's newest packet, or 0, */
    uint64_t echo_age;      /* and the ticks since it came. */

    /* The rest is sent only while the client may be wrong. */
    const uint8_t *snapshot;
    size_t snapshot_size;
    uint32_t hash;
} net_answer;

void lope_answer_write(const net_answer *answer, byte_writer *writer);
/* The answer's snapshot points into the packet, and is not checked. */
bool lope_answer_read(opened_packet packet, net_answer *answer);

#endif
