/* Whatever is played becomes a scenario, so that it can be saved as one. */
#ifndef PLAYGROUND_LEVEL_H
#define PLAYGROUND_LEVEL_H

#include "options.h"

#include "sim/scenario.h"

/* The course, a scenario or a mesh, with at least one character. NULL on a problem. */
sim_scenario *level_load(const options *given, sim_problem *problem);

/* A floor of the scenario's first body, a mesh, where its first character has room. It is low and near the
 * middle, and not inside a solid. Without any, it is the point over the middle. */
bool level_find_start(sim_scenario *scenario, lope_vec3 *start, sim_problem *problem);

#endif
