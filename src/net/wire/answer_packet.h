/* The body of a packet from an authority to its predictor. */
#ifndef LOPE_NET_WIRE_ANSWER_PACKET_H
#define LOPE_NET_WIRE_ANSWER_PACKET_H

#include "net/wire/mailbox.h"
#include "net/wire/packet.h"

typedef struct net_answer {
    uint64_t server_tick;      /* Also the packet's sequence number. */
    uint64_t received_tick;    /* No move up to this one is needed again. */
    uint64_t echo;             /* The sequence number of the client's newest packet, or 0, */
    uint64_t echo_age;         /* and the ticks since it came. */
    uint64_t attachments;      /* That the server has. */
    byte_reader announcements; /* Only of one that was read. */

    /* The rest is sent only while the client may be wrong. */
    const uint8_t *snapshot;
    size_t snapshot_size;
} net_answer;

void lope_answer_write(const net_answer *answer, mailbox *announcements, byte_writer *writer);

/* The answer points into the packet. Its snapshot is not checked. */
bool lope_answer_read(opened_packet packet, net_answer *answer);

/* The short hash of the character in its snapshot, which ends in that. */
static inline uint32_t hash_in_answer(const net_answer *answer)
{
    uint32_t hash;
    copy_little_endian(&hash, answer->snapshot + answer->snapshot_size - sizeof(uint64_t), sizeof hash);
    return hash;
}

#endif
