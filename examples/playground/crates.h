/* The course's crates, which Jolt simulates. The rest stays in lope's own scene, as in lope-sim, so a
 * recording replays bit for bit until the character first meets a crate. */
#ifndef PLAYGROUND_CRATES_H
#define PLAYGROUND_CRATES_H

#include "course.h"

#include "lope/movement.h"
#include "sim/backend.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The back end for the course with its crates. NULL in a build without Jolt. */
const sim_backend *crates_backend(void);

/* These take a world that runs on that back end. After each tick, this passes the character's pushes on. */
lope_result crates_push(const lope_world *world);
lope_pose crates_pose(const lope_world *world, uint32_t crate);

#ifdef __cplusplus
}
#endif

#endif
