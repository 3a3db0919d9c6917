/* The envelope of every packet: whom it is for, under which rules, its sequence number and its checksum. */
#ifndef LOPE_NET_WIRE_PACKET_H
#define LOPE_NET_WIRE_PACKET_H

#include "net/endpoint.h"
#include "net/wire/wire.h"

typedef struct opened_packet {
    byte_reader body;
    uint64_t sequence;
} opened_packet;

/* A feed's packet is a list of these: a varint for the character's id, one for the body's size above the
 * kind, and the body. */
typedef enum part_kind {
    PART_POSE,
    PART_ANSWER,
    PART_PIECE /* Of an answer that no packet holds. Its body starts with the whole size and its index. */
} part_kind;

#define PART_KIND_BITS 2
#define PIECE_BYTES 1100

/* Checks the arguments of a public write, sets `size` to 0, and readies a writer. */
lope_result lope_packet_prepare(const lope_host *host, uint8_t *bytes, size_t capacity, size_t *size,
                                byte_writer *writer);
void lope_packet_begin(const net_endpoint *from, lope_role to, uint64_t sequence, byte_writer *writer);
void lope_packet_begin_feed(const lope_net_def *def, uint64_t tick, byte_writer *writer);

/* Adds the checksum and gives the size, or refuses if the packet did not fit. */
lope_result lope_packet_seal(const lope_host *host, byte_writer *writer, size_t *size);

/* Checks all but the body. Changes nothing. */
lope_result lope_packet_open(const net_endpoint *to, const uint8_t *bytes, size_t size,
                             opened_packet *packet);
/* For a feed's packet, which has no role to go by yet. */
lope_result lope_packet_open_feed(const lope_host *host, const uint8_t *bytes, size_t size,
                                  opened_packet *packet, uint64_t *microseconds);
bool lope_packet_check_tick(const net_endpoint *to, uint64_t microseconds);

/* Whether a newer packet overtook this one, and has already said all that it says. */
bool lope_packet_is_late(const net_endpoint *to, const opened_packet *packet);
/* Notes a packet whose body was sound, so that a copy of it is refused. */
void lope_packet_accept(net_endpoint *to, const opened_packet *packet);

#define REFUSE_PACKET_BODY(endpoint, part) \
    REFUSE((endpoint)->host, LOPE_ERROR_CORRUPT, "packet: its " part " malformed")

#endif
