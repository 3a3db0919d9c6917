#include "net/wire/move_queue.h"

#include <string.h>

/* Most moves have none, so the queue pools its room for them. */
#define USUAL_CHANGE_BYTES 48

bool lope_move_queue_init(move_queue *queue, const lope_host *host, uint32_t capacity)
{
    *queue = (move_queue){.capacity = capacity,
                          .change_capacity = MAX_MOVE_CHANGE_BYTES + (size_t)capacity * USUAL_CHANGE_BYTES};
    queue->ring = lope_host_allocate(host, capacity, sizeof *queue->ring);
    queue->changes = queue->ring ? lope_host_allocate(host, queue->change_capacity, 1) : NULL;
    return queue->changes != NULL;
}

void lope_move_queue_release(move_queue *queue, const lope_host *host)
{
    lope_host_release(host, queue->ring);
    lope_host_release(host, queue->changes);
}

bool lope_move_queue_push(move_queue *queue, const saved_move *move, const uint8_t *changes)
{
    if (queue->count == queue->capacity || queue->change_size + move->change_size > queue->change_capacity) {
        return false;
    }
    *queued_move(queue, queue->count++) = *move;
    memcpy(queue->changes + queue->change_size, changes, move->change_size);

    queue->change_size += move->change_size;
    return true;
}

void lope_move_queue_drop_through(move_queue *queue, uint64_t tick)
{
    size_t freed = 0;
    while (queue->count > 0 && queued_move(queue, 0)->tick <= tick) {
        freed += queued_move(queue, 0)->change_size;
        queue->first = (queue->first + 1) % queue->capacity;
        queue->count--;
    }
    if (freed > 0) {
        queue->change_size -= freed;
        memmove(queue->changes, queue->changes + freed, queue->change_size);
    }
}
