/* The query depth: a host sweeps for itself, and lope makes the best of its answers. */
#ifndef LOPE_COLLISION_HOST_QUERIES_H
#define LOPE_COLLISION_HOST_QUERIES_H

#include "collision/nearby.h"

/* As lope_nearby_sweep and lope_nearby_overlaps. */
bool lope_host_sweep(const nearby *n, const upright *capsule, lope_vec3 move, lope_hit *hit);
void lope_host_overlaps(const nearby *n, const upright *capsule, overlap_list *list);

/* Puts a sound value in place of each one that cannot be right, in a hit on a capsule in the world. */
void lope_mend_hit(const lope_capsule *capsule, lope_vec3 move, lope_hit *hit);

#endif
