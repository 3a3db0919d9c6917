/* The insides of the steering layer.
 *
 * Only the peer that makes a character's commands has its path. So all that follows from the path is decided
 * while a command is made, and travels in it as `orders`; the hooks only take those over. */
#ifndef LOPE_STEERING_LAYER_H
#define LOPE_STEERING_LAYER_H

#include "lope/steering.h"
#include "movement/state/mover.h"

/* What the host has asked for. It has no padding, since a saved world holds it as it is. */
typedef struct steering_path {
    uint64_t body;
    lope_vec3 origin; /* Where it set out from. This and the next are in the body's coordinates. */
    float points[LOPE_MAX_PATH_POINTS][3]; /* From the origin. */
    uint32_t count;
    uint32_t serial; /* Rises with each request. */
} steering_path;

typedef struct steering_orders {
    uint8_t serial[2];
    uint8_t point;
    uint8_t progress; /* Never LOPE_PROGRESS_STUCK. */
    int8_t heading[3];
    uint8_t is_crowded_out;
} steering_orders;

typedef struct journey {
    uint16_t serial;
    uint8_t point, progress;
    float drift[3];           /* How far it has come since */
    float still_seconds;      /* this long ago. */
    float top_speed, seconds; /* Of its last tick under way. */
    float retreat_seconds; /* Left of backing out from among others, to the right, or to the left if negative.
                            */
} journey;

struct lope_steering {
    lope_character *character;
    lope_steering_def def;
    steering_path path;
};

/* Where a character is making for, along its own axes and from its feet. */
typedef struct course {
    lope_vec3 direction; /* Level, and of length 1 or 0. */
    double distance;     /* Level. */
    double rise;
    double speed;
    bool is_last;
    double retreat; /* As `retreat_seconds`. */
} course;

/* What avoidance makes of that. */
typedef struct detour {
    lope_vec3 velocity;
    bool is_crowded_out;
} detour;

/* path.c: the `write_input` hook. */
void lope_steering_write_orders(void *user, uint8_t *input);
/* avoidance.c. Its mover is for asking alone. */
detour lope_avoid_others(mover *m, const lope_steering_def *def, const course *wanted, double seconds);
/* progress.c: the other hooks. */
void lope_steering_take_orders(void *user, const lope_step *step);
void lope_steering_watch_progress(void *user, const lope_step *step);
bool lope_steering_accepts(void *user, const uint8_t *state);

static inline const journey *state_of_steering(const lope_steering *steering)
{
    return (const journey *)lope_character_extension_state(steering->character, LOPE_STEERING_EXTENSION);
}

static inline bool is_under_way(uint8_t progress)
{
    return progress == LOPE_PROGRESS_MOVING || progress == LOPE_PROGRESS_STUCK;
}

/* A path that no tick has seen yet starts at its first point. */
static inline journey state_on_path(const steering_path *path, journey state)
{
    if (state.serial != (uint16_t)path->serial || path->count == 0) {
        state.point = 0;
        state.progress = path->count > 0 ? LOPE_PROGRESS_MOVING : LOPE_PROGRESS_IDLE;
    }
    state.point = state.point < path->count ? state.point : 0;
    return state;
}

/* A heading is a unit vector in this many steps. */
#define HEADING_STEPS 127.0

static inline lope_vec3 direction_of_heading(const int8_t heading[3])
{
    return scaled(vec3(heading[0], heading[1], heading[2]), 1 / HEADING_STEPS);
}

#endif
