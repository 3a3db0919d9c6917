/* Every tolerance of the collision layer. Lengths are centimetres. */
#ifndef LOPE_COLLISION_TOLERANCES_H
#define LOPE_COLLISION_TOLERANCES_H

/* Characters keep this far from everything, so that rounding never starts a sweep inside a surface. */
#define SKIN 0.2
/* A move that would sink less than this into a sweep's radius is free. Without it, a capsule that slides
 * along a wall would catch on the edge of every triangle in the wall. */
#define GRAZE 0.005
/* Advancing toward an edge ends this near the goal. It is under GRAZE, and over a float's error. */
#define ARRIVAL 0.002
/* Advancing converges quadratically. A lane that has not arrived by now counts as a hit, which is safe. */
#define MAX_ADVANCES 12
/* A hit on an edge is taken back to where it first touched, but by no more than this. The tangent that says
 * where would take a grazing hit back into free air. */
#define MAX_BACK_OFF 0.5
/* The closed form for a drop onto an edge takes a root, which floats get wrong where the contact's normal
 * rises less than this, or the sphere is smaller than that. */
#define DOUBTFUL_RISE 0.05F
#define LEAST_DROP_RADIUS 5.0
/* A move that closes on a surface by less than this share of its length runs along it. */
#define LEAST_APPROACH 1e-4
/* A sweep that passes something deeper inside its radius than this says so. Until then, one more move along
 * a surface cannot have eaten through the skin. */
#define SAFE_DEPTH 0.03
/* A face whose normal rises less than this is upright, and touches all of the capsule's side at once. */
#define UPRIGHT_NORMAL_Z 1e-5F
/* Under this cosine, a contact is beside a face, neither in front nor behind. */
#define BESIDE_COSINE 1e-3F
/* A one-sided triangle that is this far inside the capsule is being passed through. */
#define ONE_SIDED_DEPTH (2 * SKIN)

/* Floats count from a point on a grid of this pitch, which follows from the saved position alone. */
#define GRID_PITCH 800.0
/* A query this far from that point takes a nearer one. */
#define GRID_REACH 1600.0
/* Longer sweeps go in pieces, which keeps their boxes small and their floats fine. */
#define PIECE_LENGTH 400.0
#define MAX_PIECES 256
/* A normal that is computed in floats errs, over its triangle, by a float's error times the triangle's length
 * over the sine of its corner. Where that ratio is larger than this, doubles do the work. */
#define FLOAT_SHARPNESS 12800.0
/* Longer triangles are split, since their corners would be too coarse as floats. */
#define LONGEST_EDGE 6400.0
/* A gathered box exceeds what a query needs by this, so that rounding cannot decide what is in it. */
#define GATHER_SLACK 0.5
/* A ray is swept as a sphere of this radius, so that it cannot slip between two triangles. */
#define RAY_RADIUS 0.02
/* It goes on from the sphere's contact to the face's plane by at most this. Farther on, the face may have
 * ended. */
#define RAY_REACH (5 * RAY_RADIUS)

#endif
