#ifndef SIM_PROGRAM_H
#define SIM_PROGRAM_H

#include "problem.h"

#include <stdio.h>

/* All of lope-sim, given its arguments and its two streams. */
sim_status sim_program(int count, const char *const *arguments, FILE *output, FILE *errors);

#endif
