/* The body of a packet from a predictor to its authority: the moves of consecutive ticks. */
#ifndef LOPE_NET_MOVES_PACKET_H
#define LOPE_NET_MOVES_PACKET_H

#include "net/move_queue.h"
#include "net/wire.h"

/* Bounds the work that one packet can ask of a server. */
#define MAX_PACKET_MOVES 127

typedef struct moves_reader {
    uint64_t newest_tick;
    uint32_t count, taken;
    uint32_t newest_hash;
    byte_reader extras;
    bit_reader bits;
    uint8_t widths[CHANNEL_COUNT];
    saved_move move;            /* The last one taken, */
    const uint8_t *move_extras; /* and its extras. */
} moves_reader;

/* Writes the queue's newest `count` moves. */
void lope_moves_write(const move_queue *queue, uint32_t count, byte_writer *writer);
/* Checks the whole body. If it is sound, readies a reader for its first move. */
bool lope_moves_open(const lope_character *character, byte_reader body, moves_reader *reader);
/* Takes the next move, or returns false. */
bool lope_moves_take(moves_reader *reader);

#endif
