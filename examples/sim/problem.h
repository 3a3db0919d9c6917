/* Why something could not be done, in words for the user. */
#ifndef SIM_PROBLEM_H
#define SIM_PROBLEM_H

#include "lope/core.h"

/* Also lope-sim's exit status. */
typedef enum sim_status {
    SIM_DONE = 0,
    SIM_FAILED = 1, /* The system failed: a full disk, no threads. */
    SIM_BAD_INPUT = 2,
    SIM_UNSUPPORTED = 3
} sim_status;

/* Start it as all zeros. It keeps the first problem, since later ones tend to follow from that. */
typedef struct sim_problem {
    sim_status status;
    char message[2048];
} sim_problem;

/* Notes a problem, and returns false. */
bool sim_fail(sim_problem *problem, sim_status status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Zeroed memory for `count` items, even for none, or NULL and a problem. */
void *sim_allocate(size_t count, size_t size, sim_problem *problem);

/* Holds lope's latest message until someone can say which part of a file it is about. */
typedef struct sim_log {
    char message[1024];
} sim_log;

lope_host sim_log_host(sim_log *log);
sim_status sim_status_of(lope_result result);

#endif
