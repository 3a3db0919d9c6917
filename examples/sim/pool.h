/* Threads that last, and share out a range of indices many times a second. */
#ifndef SIM_POOL_H
#define SIM_POOL_H

#include "problem.h"

typedef struct sim_pool sim_pool;
typedef void sim_job(void *user, uint32_t first, uint32_t count);

/* The caller counts as one of the threads. NULL on a problem. */
sim_pool *sim_pool_create(uint32_t threads, sim_problem *problem);
void sim_pool_destroy(sim_pool *pool);
/* Runs the job over every index under `count`, a few at a time, and returns when all are done. */
void sim_pool_run(sim_pool *pool, uint32_t count, sim_job *job, void *user);

#endif
