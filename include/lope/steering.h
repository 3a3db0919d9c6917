/** @file
 * Sends characters along paths, and past each other. Finding the paths is the host's job.
 *
 * Steering adds movement input to the character's pawn whenever a command is made, so it works with
 * locomotion, threads, replays and a network as a player's input does. It avoids the characters that would
 * block its own, whether they steer or not. Its progress is in snapshots, and its path in a saved world.
 */
#ifndef LOPE_STEERING_H
#define LOPE_STEERING_H

#include "lope/movement.h"

#ifdef __cplusplus
extern "C" {
#endif

/** The id of its extension. */
#define LOPE_STEERING_EXTENSION 241
/** The most points in a path. Send a longer one in parts. */
#define LOPE_MAX_PATH_POINTS 80

typedef struct lope_steering lope_steering;

typedef struct lope_steering_def {
    uint32_t size;
    double look_ahead;     /**< 200; how far ahead it avoids others. 0 avoids nobody. */
    double personal_space; /**< 14; the gap that it keeps to those who go first. */
    double stuck_seconds;  /**< 3; after so long within its radius of one place, it is stuck. */
} lope_steering_def;

/** Scales the defaults to `space`, which should be the world's. */
LOPE_API lope_result lope_steering_def_init(lope_steering_def *def, size_t size, const lope_space *space);

/** Gives a character steering, which goes with it. Give it on every peer, and a path only where its commands
 * are made. `def` may be NULL. LOPE_ERROR_EXISTS if it has some. */
LOPE_API lope_result lope_steering_create(lope_character *character, const lope_steering_def *def,
                                          lope_steering **steering);
/** Not during a tick. */
LOPE_API void lope_steering_destroy(lope_steering *steering);

/** Takes the feet through these points in the world, in place of any earlier path. Unless `body` is 0, the
 * points move with that body from now on, as on a ship's deck. */
LOPE_API lope_result lope_steering_follow(lope_steering *steering, const lope_vec3 *points, uint32_t count,
                                          uint64_t body);
LOPE_API lope_result lope_steering_stop(lope_steering *steering);

/** Also the `code` of the LOPE_EVENT_CUSTOM, with LOPE_STEERING_EXTENSION in `sub_mode`, that is raised when
 * it arrives or gets stuck. */
typedef enum lope_progress {
    LOPE_PROGRESS_IDLE,
    LOPE_PROGRESS_MOVING,
    LOPE_PROGRESS_STUCK,  /**< It goes on trying. */
    LOPE_PROGRESS_ARRIVED /**< Within its radius of the last point, or as near as those who stand there allow.
                           */
} lope_progress;

/** "idle", "moving", "stuck" or "arrived", in static storage. NULL for any other value. */
LOPE_API const char *lope_progress_name(lope_progress progress);
/** `point`, unless NULL, gets the index of the point that it is heading for. */
LOPE_API lope_progress lope_steering_progress(const lope_steering *steering, uint32_t *point);

#ifdef __cplusplus
}
#endif

#endif
