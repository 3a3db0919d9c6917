/* Each thread starts on the same share in every run, so its characters stay in its core's cache. One that
 * finishes early helps with the other shares, so nobody waits for a thread that the system has put aside. */
#include "pool.h"

#include <pthread.h>
#include <sched.h>
#include <stdalign.h>
#include <stdatomic.h>
#include <stdlib.h>

enum {
    CHUNK = 32, /* Characters, which are still in the cache when the job looks at them a second time. */
    CACHE_LINE = 64,
    POLLS_PER_YIELD = 1024,
    POLLS_BEFORE_SLEEP = 256 * POLLS_PER_YIELD, /* Waking costs more than the gap between two ticks. */
};

typedef struct share {
    /* The next index, with the share's end in the upper half. A thread that is late for one run thus finds
     * either nothing, or a valid part of the next. */
    alignas(CACHE_LINE) _Atomic uint64_t cursor;
    sim_pool *pool;
    pthread_t thread;
} share;

struct sim_pool {
    share *shares;
    uint32_t thread_count, started;
    sim_job *job;
    void *user;
    _Atomic uint32_t runs, remaining, sleepers;
    atomic_bool is_closing;
    pthread_mutex_t lock;
    pthread_cond_t wake;
};

static uint32_t drain(sim_pool *pool, share *from)
{
    uint32_t done = 0;
    for (uint64_t seen = atomic_load(&from->cursor); (uint32_t)seen < seen >> 32;) {
        const uint32_t left = (uint32_t)(seen >> 32) - (uint32_t)seen;
        const uint32_t count = left < CHUNK ? left : CHUNK;
        if (atomic_compare_exchange_weak(&from->cursor, &seen, seen + count)) {
            pool->job(pool->user, (uint32_t)seen, count);
            done += count;
            seen += count;
        }
    }
    return done;
}

static void work(sim_pool *pool, size_t home)
{
    uint32_t done = 0;
    for (size_t i = 0; i < pool->thread_count; i++) {
        done += drain(pool, &pool->shares[(home + i) % pool->thread_count]);
    }
    atomic_fetch_sub(&pool->remaining, done);
}

static void yield_now_and_then(uint32_t polls)
{
    if (polls % POLLS_PER_YIELD == 0) {
        sched_yield();
    }
}

static void await_run(sim_pool *pool, uint32_t last)
{
    for (uint32_t polls = 1; polls < POLLS_BEFORE_SLEEP; polls++) {
        if (atomic_load(&pool->runs) != last) {
            return;
        }
        yield_now_and_then(polls);
    }
    pthread_mutex_lock(&pool->lock);
    atomic_fetch_add(&pool->sleepers, 1);
    while (atomic_load(&pool->runs) == last) {
        pthread_cond_wait(&pool->wake, &pool->lock);
    }
    atomic_fetch_sub(&pool->sleepers, 1);
    pthread_mutex_unlock(&pool->lock);
}

static void announce_run(sim_pool *pool)
{
    atomic_fetch_add(&pool->runs, 1);
    if (atomic_load(&pool->sleepers)) {
        pthread_mutex_lock(&pool->lock);
        pthread_cond_broadcast(&pool->wake);
        pthread_mutex_unlock(&pool->lock);
    }
}

static void *serve(void *argument)
{
    share *home = argument;
    sim_pool *pool = home->pool;
    for (uint32_t run = atomic_load(&pool->runs); !atomic_load(&pool->is_closing);
         run = atomic_load(&pool->runs)) {
        work(pool, (size_t)(home - pool->shares));
        await_run(pool, run);
    }
    return NULL;
}

void sim_pool_run(sim_pool *pool, uint32_t count, sim_job *job, void *user)
{
    if (pool->thread_count == 1) {
        for (uint32_t first = 0; first < count; first += CHUNK) {
            job(user, first, count - first < CHUNK ? count - first : CHUNK);
        }
        return;
    }
    pool->job = job;
    pool->user = user;
    atomic_store(&pool->remaining, count);
    for (uint64_t i = 0; i < pool->thread_count; i++) {
        const uint64_t end = count * (i + 1) / pool->thread_count;
        atomic_store(&pool->shares[i].cursor, end << 32 | count * i / pool->thread_count);
    }
    announce_run(pool);
    work(pool, 0);
    for (uint32_t polls = 1; atomic_load(&pool->remaining); polls++) {
        yield_now_and_then(polls);
    }
}

sim_pool *sim_pool_create(uint32_t threads, sim_problem *problem)
{
    sim_pool *pool = sim_allocate(1, sizeof *pool, problem);
    if (!pool) {
        return NULL;
    }
    pool->thread_count = threads ? threads : 1;
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->wake, NULL);
    pool->shares = aligned_alloc(CACHE_LINE, pool->thread_count * sizeof *pool->shares);
    for (uint32_t i = 0; pool->shares && i < pool->thread_count; i++) {
        atomic_init(&pool->shares[i].cursor, 0);
        pool->shares[i].pool = pool;
    }
    while (pool->shares && pool->started + 1 < pool->thread_count) {
        share *next = &pool->shares[pool->started + 1];
        if (pthread_create(&next->thread, NULL, serve, next) != 0) {
            break;
        }
        pool->started++;
    }
    if (!pool->shares || pool->started + 1 < pool->thread_count) {
        sim_fail(problem, SIM_FAILED, "the system would not start %u threads", pool->thread_count);
        sim_pool_destroy(pool);
        return NULL;
    }
    return pool;
}

void sim_pool_destroy(sim_pool *pool)
{
    if (!pool) {
        return;
    }
    atomic_store(&pool->is_closing, true);
    announce_run(pool);
    for (uint32_t i = 1; i <= pool->started; i++) {
        pthread_join(pool->shares[i].thread, NULL);
    }
    pthread_cond_destroy(&pool->wake);
    pthread_mutex_destroy(&pool->lock);
    free(pool->shares);
    free(pool);
}
