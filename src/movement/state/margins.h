/* Every tolerance and bound of the movement layer. Lengths are centimetres. */
#ifndef LOPE_MOVEMENT_STATE_MARGINS_H
#define LOPE_MOVEMENT_STATE_MARGINS_H

#include "collision/tolerances.h"

#define STANDARD_GRAVITY 980.0

/* A walking capsule hovers, so that it can move without touching its floor. It is put back to HOVER only
 * when it leaves the band, which most ticks do not. */
#define HOVER LOPE_HOVER_CENTIMETRES
#define LOWEST_HOVER 1.9
#define HIGHEST_HOVER 2.4
/* Most floors are within this of the feet after a move. */
#define FIRST_PROBE 5.0
/* A character that is put this near a floor starts on it. */
#define SPAWN_REACH 5.0

/* A capsule overlaps what is nearer than this. It is within the skin, so what sweeps leave alone never
 * counts, and outside the capsule, so the floor probe always starts free. */
#define OVERLAP_MARGIN (0.6 * SKIN)
/* A pusher that stays this deep after all pushes is crushing. */
#define CRUSH_DEPTH 0.5
#define MAX_PUSH_FROM_GEOMETRY 500.0
#define MAX_PUSH_FROM_CHARACTERS 100.0
#define MAX_PUSHES 8
/* Characters who stand inside each other part at this many centimetres a second, at most. */
#define SPREAD_SPEED 150.0
/* Each takes this share of an overlap in a tick. Above a half, a crowd settles sooner. */
#define SPREAD_SHARE 0.6
/* One in a pile heeds no more of the others than this, which keeps the pile's cost in line with its size. */
#define MAX_PILED 16
/* An overlap this deep is a pile, and no mere meeting. */
#define PILE_DEPTH 10.0
/* A push that other walls turn further aside than this squared sine would shoot the capsule away. */
#define LEAST_PUSH_GAIN 0.02

/* One from a body that comes closer must keep this much, or a shallow wedge would fling its victim aside. */
#define LEAST_PUSHER_GAIN (1.0 / 3)
/* A body that passes by less than this share of the radius in a tick shows well enough in its overlap. */
#define UNSWEPT_SHARE 0.5

/* A character in the air keeps its frame while this finds it below, and looks after these many seconds. */
#define FRAME_REACH 3000.0
#define CARRY_SECONDS 2.0

/* The radius of the sphere that feels what lies beyond a contact. */
#define FEELER_RADIUS 0.5
/* A contact whose normal rises less than this is on the capsule's side, and holds nothing. */
#define RIM_NORMAL_Z 0.1
/* A contact whose normal sinks more than this is overhead. */
#define OVERHEAD_NORMAL_Z (-0.01)
/* Normals of a contact and of its face that agree this well are one: the contact is not on an edge. */
#define SAME_NORMAL_COSINE 0.999999
/* No floor is steeper, which bounds the height that a ramp gives. */
#define LEAST_FLOOR_NORMAL_Z 0.02
/* One wall that leaves less than this squared sine of gravity holds, even if it is no floor. */
#define BALANCED_SLOPE 1e-4
/* Rounding must not decide whether a step of exactly the step height is climbed. */
#define STEP_SLACK 0.01
/* A step up goes forward by at most this share of the radius, so that it lands on the nearest stair. */
#define STRIDE_SHARE 0.5
/* A step up that gets less than this share of the way into its obstacle has met a wall. */
#define LEAST_STEP_PROGRESS 0.1

/* A move may close on a wall by this share of its length, which is too little for a sweep to see. */
#define WALL_SLACK (LEAST_APPROACH / 5)
/* Walls whose normals cross by less than this squared sine have no crease. */
#define PARALLEL_WALLS 1e-10
#define MAX_WALLS 5
/* Hits, ramps and steps in one walking move. */
#define MAX_STRIDES 20
/* Shorter moves and times are dropped. */
#define LEAST_MOVE 1e-6
#define LEAST_SECONDS 1e-6

/* These keep a tick's work and every product finite. */
#define MAX_SPEED 1e6
#define MAX_TICK_SECONDS 10.0
#define MAX_DILATION 100.0

#endif
