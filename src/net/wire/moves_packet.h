/* The body of a packet from a predictor to its authority: the moves of consecutive ticks. */
#ifndef LOPE_NET_WIRE_MOVES_PACKET_H
#define LOPE_NET_WIRE_MOVES_PACKET_H

#include "net/wire/mailbox.h"
#include "net/wire/move_queue.h"
#include "net/wire/wire.h"

/* Bounds the work that one packet can ask of a server. */
#define MAX_PACKET_MOVES 127

typedef struct moves_reader {
    uint64_t heard_tick;    /* Of the newest answer that the client has. */
    uint64_t announcements; /* That it has. */
    byte_reader attachments;
    uint64_t newest_tick;
    uint32_t count, taken;
    uint32_t newest_hash;
    byte_reader changes;
    bit_reader bits;
    uint8_t widths[CHANNEL_COUNT];
    saved_move move;             /* The last one taken, */
    const uint8_t *move_changes; /* and its changes. */
} moves_reader;

/* What comes before the moves. `heard_age` is the newest one's tick less `heard_tick`. The attachments take
 * about `room` bytes at most. */
void lope_moves_write_head(int64_t heard_age, uint64_t announcements, mailbox *attachments, size_t room,
                           byte_writer *writer);

/* Writes the queue's newest `count` moves. */
void lope_moves_write(const move_queue *queue, uint32_t count, byte_writer *writer);
/* Checks the whole body. If it is sound, readies a reader for its first move. */
bool lope_moves_open(const lope_character *character, byte_reader body, moves_reader *reader);
/* Takes the next move, or returns false. */
bool lope_moves_take(moves_reader *reader);

#endif
