/* The modes' `move` functions, one to a file, for the table. */
#ifndef LOPE_MOVEMENT_MODES_MODES_H
#define LOPE_MOVEMENT_MODES_MODES_H

#include "movement/state/mover.h"

double lope_walk(mover *m, double seconds_left);
double lope_nav_walk(mover *m, double seconds_left);
double lope_fall(mover *m, double seconds_left);
double lope_fly(mover *m, double seconds_left);
double lope_swim(mover *m, double seconds_left);
double lope_float(mover *m, double seconds_left);
double lope_run_custom_mode(mover *m, double seconds_left);

#endif
