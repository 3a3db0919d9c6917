/* Sweeps and overlaps between two capsules, by the rules of the kernels, in doubles. */
#ifndef LOPE_COLLISION_ROUNDS_H
#define LOPE_COLLISION_ROUNDS_H

#include "collision/shapes.h"

/* `centimetre` is that length in the world's units. A shape that holds the axis at the start is passed. */
bool lope_round_sweep(const upright *capsule, lope_vec3 move, const round_shape *shape, double centimetre,
                      lope_hit *hit);
/* Axes that cross part along forward. */
bool lope_round_overlap(const upright *capsule, const round_shape *shape, lope_hit *hit);

#endif
