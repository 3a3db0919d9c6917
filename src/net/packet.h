/* The envelope of every packet: whom it is for, under which rules, its sequence number and its checksum. */
#ifndef LOPE_NET_PACKET_H
#define LOPE_NET_PACKET_H

#include "net/endpoint.h"
#include "net/wire.h"

typedef struct opened_packet {
    byte_reader body;
    uint64_t sequence;
} opened_packet;

/* Checks the arguments of a public write, sets `size` to 0, and readies a writer. */
lope_result lope_packet_prepare(const net_endpoint *from, uint8_t *bytes, size_t capacity, size_t *size,
                                byte_writer *writer);
void lope_packet_begin(const net_endpoint *from, lope_role to, uint64_t sequence, byte_writer *writer);
/* Adds the checksum and gives the size, or refuses if the packet did not fit. */
lope_result lope_packet_seal(const net_endpoint *from, byte_writer *writer, size_t *size);

/* Checks all but the body. Changes nothing. */
lope_result lope_packet_open(const net_endpoint *to, const uint8_t *bytes, size_t size,
                             opened_packet *packet);
/* Whether a newer packet overtook this one, and has already said all that it says. */
bool lope_packet_is_late(const net_endpoint *to, const opened_packet *packet);
/* Notes a packet whose body was sound, so that a copy of it is refused. */
void lope_packet_accept(net_endpoint *to, const opened_packet *packet);

#define REFUSE_PACKET_BODY(endpoint, part) \
    REFUSE((endpoint)->host, LOPE_ERROR_CORRUPT, "packet: its " part " malformed")

#endif
