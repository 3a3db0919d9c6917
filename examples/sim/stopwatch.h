#ifndef SIM_STOPWATCH_H
#define SIM_STOPWATCH_H

#include <time.h>

/* Wall time in seconds, from no particular moment. */
static inline double sim_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

#endif
