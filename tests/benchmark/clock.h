#ifndef BENCH_CLOCK_H
#define BENCH_CLOCK_H

#include <time.h>

/* The seconds for which this thread has run. Unlike wall time, it stands still while other programs do. */
static inline double bench_now(void)
{
    struct timespec spent;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &spent);
    return (double)spent.tv_sec + 1e-9 * (double)spent.tv_nsec;
}

#endif
