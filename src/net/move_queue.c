#include "net/move_queue.h"

#include <string.h>

/* Most moves have none, so the queue pools its room for them. */
#define USUAL_EXTRAS_BYTES 48

bool lope_move_queue_init(move_queue *queue, const lope_host *host, uint32_t capacity)
{
    *queue = (move_queue){.capacity = capacity,
                          .extras_capacity = MAX_MOVE_CHANGE_BYTES + LOPE_MAX_ATTACHMENT_BYTES +
                                             (size_t)capacity * USUAL_EXTRAS_BYTES};
    queue->ring = lope_host_allocate(host, capacity, sizeof *queue->ring);
    queue->extras = queue->ring ? lope_host_allocate(host, queue->extras_capacity, 1) : NULL;
    return queue->extras != NULL;
}

void lope_move_queue_release(move_queue *queue, const lope_host *host)
{
    lope_host_release(host, queue->ring);
    lope_host_release(host, queue->extras);
}

bool lope_move_queue_push(move_queue *queue, const saved_move *move, const uint8_t *changes,
                          const uint8_t *attachment)
{
    if (queue->count == queue->capacity ||
        queue->extras_size + move_extras_size(move) > queue->extras_capacity) {
        return false;
    }
    *queued_move(queue, queue->count++) = *move;
    memcpy(queue->extras + queue->extras_size, changes, move->change_size);
    memcpy(queue->extras + queue->extras_size + move->change_size, attachment, move->attachment_size);
    queue->extras_size += move_extras_size(move);
    return true;
}

void lope_move_queue_drop_through(move_queue *queue, uint64_t tick)
{
    size_t freed = 0;
    while (queue->count > 0 && queued_move(queue, 0)->tick <= tick) {
        freed += move_extras_size(queued_move(queue, 0));
        queue->first = (queue->first + 1) % queue->capacity;
        queue->count--;
    }
    if (freed > 0) {
        queue->extras_size -= freed;
        memmove(queue->extras, queue->extras + freed, queue->extras_size);
    }
}
