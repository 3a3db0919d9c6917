/* Keeping a `nearby` supplied with the shapes that its queries need. */
#ifndef LOPE_COLLISION_COVERAGE_H
#define LOPE_COLLISION_COVERAGE_H

#include "collision/nearby.h"

/* A query, in doubles that count from where the floats do. */
struct stream {
    nearby *nearby;
    upright capsule;
    lope_vec3 move;
    lope_box box;
};

/* Takes the grid point nearest to a local position as the origin of the floats. */
void lope_nearby_take_origin(nearby *n, lope_vec3 local);
/* Makes `shapes` complete for a box, or returns false if there are too many. This and the next take the
 * floats' coordinates. */
bool lope_nearby_gather(nearby *n, const upright *capsule, const lope_box *needed);
/* Passes all the shapes in a box through `drain`, as many at a time as fit. */
void lope_nearby_stream(nearby *n, const upright *capsule, const lope_box *box, overlap_list *overlaps,
                        void (*drain)(stream *stream, const shape_list *shapes), stream *to);

#endif
