/* A run as an SVG picture: the level and the paths from above and from the side, and speed over time. */
#ifndef SIM_PLOT_H
#define SIM_PLOT_H

#include "run.h"

#include <stdio.h>

typedef struct sim_plot sim_plot;

/* Before the run's first tick. NULL on a problem. */
sim_plot *sim_plot_create(const sim_run *run, sim_problem *problem);
void sim_plot_destroy(sim_plot *plot);
/* Notes the last tick. Its memory is bounded: a long run is sampled, and only the first of a crowd are drawn.
 */
void sim_plot_add(sim_plot *plot, const sim_run *run);
bool sim_plot_write(const sim_plot *plot, FILE *file, sim_problem *problem);

#endif
