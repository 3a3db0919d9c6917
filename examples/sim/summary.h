/* A run in a few lines, for a person. */
#ifndef SIM_SUMMARY_H
#define SIM_SUMMARY_H

#include "run.h"

#include <stdio.h>

/* Start it as all zeros. */
typedef struct sim_summary {
    double seconds, top_speed, highest;
    uint64_t mode_ticks[LOPE_MODE_CUSTOM + 1];
    uint64_t events[LOPE_EVENT_OVERFLOW + 1];
    uint64_t respawns, rows;
} sim_summary;

/* Counts the last tick. */
void sim_summary_add(sim_summary *summary, const sim_run *run);
void sim_summary_write(const sim_summary *summary, const sim_run *run, FILE *file);

#endif
