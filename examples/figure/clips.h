/* The figure's clips. Their points are centimetres forward, right and up from between the feet, for a figure
 * whose capsule has a half height of 88. */
#ifndef FIGURE_CLIPS_H
#define FIGURE_CLIPS_H

#include "figure/vectors.h"
#include "lope/locomotion.h"

#define FIGURE_HALF_HEIGHT 88.0
#define ANKLE_HEIGHT 13.5

typedef struct pose {
    lope_vec3 pelvis, ankles[2], hands[2];
    double lifts[2]; /* Of each ankle, on top of where locks and offsets put it. */
    double lean;     /* Of the spine, forward. */
} pose;

/* Adds a weighted pose to a sum. */
void pose_add(pose *sum, const pose *part, double weight);
pose pose_mix(const pose *from, const pose *to, double share);

/* A loop of two steps. The left foot lands at its start, and the right one halfway. */
typedef struct cycle {
    double length; /* In seconds. */
    double travel; /* Of the body in one loop, at a full stride. */
    double stance; /* The share of the loop for which a foot is down. */
    double lift, lean, sink;
} cycle;

/* By lope_gait. */
extern const cycle cycles[3];

/* `phase` is the share of the loop, and `heading` is level and of length 1. */
pose cycle_pose(const cycle *clip, double phase, double stride, lope_vec3 heading);
/* Where a foot comes down. */
lope_vec3 cycle_contact(const cycle *clip, int side, double stride, lope_vec3 heading);
/* The share of the loop until a foot lands, or 0 while it is down. */
double cycle_share_to_contact(const cycle *clip, double phase, int side);
double cycle_foot_position(const cycle *clip, double phase);

pose idle_pose(void);
pose crouched(pose standing, double weight);
pose air_pose(double land_prediction);
pose slide_pose(void);
pose tucked_pose(void);
pose lying_pose(void);
/* `ledge` is the middle of the ledge's edge. */
pose mantle_pose(double progress, lope_vec3 ledge);

/* A clip of steps on the spot. The feet take turns. */
typedef struct footwork {
    double length;
    double start, step_time;
    int step_count;
} footwork;

extern const footwork single_step, turn_steps;

typedef struct footwork_curves {
    double lift, foot_lock;
} footwork_curves;

footwork_curves footwork_at(const footwork *clip, double time, bool is_first_foot);

#endif
