/* Moves in order of their ticks: on a client those that await the server, and on a server those yet to run.
 */
#ifndef LOPE_NET_WIRE_MOVE_QUEUE_H
#define LOPE_NET_WIRE_MOVE_QUEUE_H

#include "lope/net.h"
#include "net/wire/packed_command.h"

/* Room for every setting at once, while the largest move still fits in one datagram. */
#define MAX_MOVE_CHANGE_BYTES 832
#define MAX_MOVE_CHANGES 16

typedef struct saved_move {
    uint64_t tick;
    packed_command command;
    uint32_t hash; /* Of the client's character after the move. */
    uint16_t change_size;
    bool has_hash;
} saved_move;

typedef struct move_queue {
    saved_move *ring;
    uint32_t capacity, first, count;
    uint8_t *changes; /* Of every move, oldest first. */
    size_t change_capacity, change_size;
} move_queue;

/* False if memory runs out. Release the queue either way. */
bool lope_move_queue_init(move_queue *queue, const lope_host *host, uint32_t capacity);
void lope_move_queue_release(move_queue *queue, const lope_host *host);
/* False if there is no room. An empty queue has room for any move. */
bool lope_move_queue_push(move_queue *queue, const saved_move *move, const uint8_t *changes);
/* Drops the moves of this tick and earlier ones. */
void lope_move_queue_drop_through(move_queue *queue, uint64_t tick);

static inline saved_move *queued_move(const move_queue *queue, uint32_t index)
{
    return &queue->ring[(queue->first + index) % queue->capacity];
}

static inline uint32_t short_hash_of(const lope_character *character)
{
    return (uint32_t)lope_character_hash(character);
}

#endif
