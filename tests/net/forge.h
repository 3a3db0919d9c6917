/* Packets, and forging them. */
#ifndef LOPE_TESTS_FORGE_H
#define LOPE_TESTS_FORGE_H

#include "lope/net.h"

typedef struct packet {
    size_t size;
    uint8_t bytes[LOPE_MAX_PACKET_BYTES];
} packet;

/* Gives changed bytes the checksum that a sender would have. */
void reseal_packet(packet *forged);

#endif
