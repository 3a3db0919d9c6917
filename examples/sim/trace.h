#ifndef SIM_TRACE_H
#define SIM_TRACE_H

#include "run.h"

#include <stdio.h>

/* Writes a line of JSON for each character, as the last tick left it. */
void sim_trace_write(const sim_run *run, FILE *file);

#endif
