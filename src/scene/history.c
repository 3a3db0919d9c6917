#include "scene/history.h"

body_history *lope_history_create(const lope_host *host, uint32_t capacity, const body_record *start)
{
    body_history *history = lope_host_allocate(host, 1, sizeof *history + capacity * sizeof(body_record));
    if (history) {
        history->capacity = capacity;
        history->count = 1;
        history->records[0] = *start;
    }
    return history;
}

body_history *lope_history_grow(const lope_host *host, body_history *history, uint32_t capacity)
{
    body_history *grown = lope_history_create(host, capacity, history->records);
    if (grown) {
        grown->reach = history->reach;
        for (grown->count = 0; grown->count < history->count; grown->count++) {
            grown->records[grown->count] = *history_record(history, grown->count);
        }
        lope_host_release(host, history);
    }
    return grown;
}

uint32_t lope_history_rank_at(const body_history *history, uint64_t tick)
{
    uint32_t low = 0;
    uint32_t high = history->count - 1;
    if (history_record(history, high)->tick <= tick) {
        return high;
    }
    while (high - low > 1) {
        const uint32_t middle = (low + high) / 2;
        if (history_record(history, middle)->tick <= tick) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return low;
}

void lope_history_drop_after(body_history *history, uint64_t tick)
{
    history->count = lope_history_rank_at(history, tick) + 1;
}

void lope_history_write(body_history *history, const body_record *record)
{
    lope_history_drop_after(history, record->tick);
    if (history_record(history, history->count - 1)->tick < record->tick) {
        if (history->count == history->capacity) {
            history->first = history_slot(history, 1);
        } else {
            history->count++;
        }
    }
    history->records[history_slot(history, history->count - 1)] = *record;
}
