/* What a body that changes was like in each recent tick: a ring of records, one for each tick in which it
 * changed, in order. */
#ifndef LOPE_SCENE_HISTORY_H
#define LOPE_SCENE_HISTORY_H

#include "core/check.h"

typedef struct body_record {
    uint64_t tick;
    uint64_t serial; /* No two records of a scene ever have the same. */
    lope_pose pose;
    lope_vec3 velocity, angular_velocity; /* In this tick alone. */
    lope_box passage;                     /* All that it passed through in this tick. */
    bool enabled, teleported;
} body_record;

typedef struct body_history {
    uint32_t first, count, capacity;
    lope_box reach; /* Holds the body in every record's pose. */
    body_record records[];
} body_history;

/* One block of memory, which starts with a record for tick 0. NULL if memory runs out. */
body_history *lope_history_create(const lope_host *host, uint32_t capacity, const body_record *start);
/* Moves a history to a larger block. NULL if memory runs out, which leaves it as it is. */
body_history *lope_history_grow(const lope_host *host, body_history *history, uint32_t capacity);
/* The age of the record that holds in a tick, or the oldest's for a tick before them all. */
uint32_t lope_history_rank_at(const body_history *history, uint64_t tick);
/* Keeps the oldest record, whatever its tick. */
void lope_history_drop_after(body_history *history, uint64_t tick);
/* Makes this the latest record, in place of those from its tick on. */
void lope_history_write(body_history *history, const body_record *record);

static inline uint32_t history_slot(const body_history *history, uint32_t age_rank)
{
    const uint32_t slot = history->first + age_rank;
    return slot < history->capacity ? slot : slot - history->capacity;
}

/* Rank 0 is the oldest. */
static inline const body_record *history_record(const body_history *history, uint32_t age_rank)
{
    return &history->records[history_slot(history, age_rank)];
}

static inline const body_record *history_find(const body_history *history, uint64_t tick)
{
    const body_record *latest = history_record(history, history->count - 1);
    return latest->tick <= tick ? latest : history_record(history, lope_history_rank_at(history, tick));
}

#endif
