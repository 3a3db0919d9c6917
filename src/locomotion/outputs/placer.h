/* What placing the feet works with, and how it finds the ground. */
#ifndef LOPE_LOCOMOTION_OUTPUTS_PLACER_H
#define LOPE_LOCOMOTION_OUTPUTS_PLACER_H

#include "locomotion/outputs/outputs.h"

typedef struct foot_placer {
    lope_locomotion *layer;
    const lope_locomotion_def *def;
    const lope_frame *frame;
    const lope_space *space;
    lope_query query;
    lope_pose root;
    double mesh_lag; /* How far above the capsule the mesh glides on stairs. Rays reach that much farther. */
    bool is_grounded, has_teleported;
} foot_placer;

/* A base as it is drawn, between its last two ticks, and as queries meet it. */
typedef struct drawn_base {
    lope_pose drawn, queried;
} drawn_base;

/* Where a point of a foot meets the ground. */
typedef struct foot_ground {
    lope_vec3 point, normal;
    uint64_t body;
    bool exists;
} foot_ground;

/* soles.c */

/* Over or under a point in the world, which lies at about the root's height. */
foot_ground lope_find_foot_ground(const foot_placer *p, const drawn_base *base, lope_vec3 floor);
/* Raises or lowers the foot's target, so that a planted sole touches the ground, and any other clears it. */
void lope_fit_sole(const foot_placer *p, int side, const drawn_base *base);
/* The highest offset of the pelvis from which the leg reaches its target, as far as it has to. */
double lope_reachable_pelvis(const foot_placer *p, int side);

#endif
