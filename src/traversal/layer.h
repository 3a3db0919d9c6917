/* The insides of the traversal layer. */
#ifndef LOPE_TRAVERSAL_LAYER_H
#define LOPE_TRAVERSAL_LAYER_H

#include "core/vector.h"
#include "lope/traversal.h"
#include "movement/state/sharing.h"

/* Input along a direction counts as meant from this share of full effort on. */
#define LEAST_INTENT 0.5
/* Centimetres between a capsule and what it holds on to. */
#define GRIP_CLEARANCE 2.0
/* Without this wait after letting go, a held stick would take hold again at once. */
#define REGRIP_SECONDS 0.3

/* What observers get. */
typedef struct shown_move {
    uint8_t move, progress;
    uint8_t is_climbing; /* Onto the ledge. */
    uint8_t teleport_count;
    float normal[3];
    float point[3];    /* From the feet. */
    float rung_height; /* Of the feet on a ladder. */
} shown_move;

typedef enum traversal_wish {
    WISH_TO_VAULT = 1 << 0,
    WISH_TO_GRAPPLE = 1 << 1,
    WISH_TO_LET_GO = 1 << 2
} traversal_wish;

typedef struct traversal_wishes {
    uint64_t body;
    lope_vec3 point; /* In the body's coordinates. */
    int32_t reel;    /* In REEL_STEPS. */
    uint32_t flags;  /* traversal_wish bits. */
} traversal_wishes;

#define REEL_STEPS 127.0

/* Places and directions are in the coordinates of `body`. All are doubles, so that one loop can check them.
 */
typedef struct hold_numbers {
    lope_vec3 grip, normal;
    lope_vec3 goal;           /* Of the feet, for a climb or a vault. */
    lope_vec3 frame_velocity; /* In the world, as a rope last saw it. */
    double length;            /* Of a rope, or of the way to `goal`. */
    double speed, seconds;
    double wait_seconds;
    lope_vec3 spent_normal; /* In the world, of the wall that it has run on since it landed, or zero. */
} hold_numbers;

typedef struct traversal_state {
    shown_move shown;
    uint64_t body;
    uint64_t ladder;
    hold_numbers now;
    traversal_wishes orders; /* A server's. */
} traversal_state;

/* Those that never move come first, by their place along the space's forward. */
typedef struct listed_ladder {
    lope_ladder ladder;
    double place;
    uint32_t order;
} listed_ladder;

typedef struct shared_moves {
    shared_block block;
    lope_traversal_def def;
    uint32_t still_ladder_count;
    double tallest_ladder;
    listed_ladder ladders[];
} shared_moves;

struct lope_traversal {
    lope_character *character;
    shared_moves *shared;
    traversal_wishes wishes;
};

/* One character in a hook, or in a question between ticks. Vectors are the world's. */
typedef struct traverser {
    const shared_moves *shared;
    const lope_traversal_def *def;
    lope_character *character;
    const lope_settings *settings;
    const lope_step *step; /* NULL in a question. */
    traversal_state *state;
    hold_numbers *now;
    uint64_t tick;
    lope_vec3 up;
    lope_vec3 input; /* Level, and no longer than 1. */
    double centimetre;
} traverser;

/* What a move holds on to. */
typedef struct handhold {
    lope_vec3 point;
    lope_vec3 normal; /* Level. */
    uint64_t body;
} handhold;

static inline lope_vec3 feet_of(const traverser *t)
{
    return lope_character_position(t->character);
}

static inline lope_vec3 level_part(const traverser *t, lope_vec3 v)
{
    return in_plane(v, t->up);
}

/* Along a wall, toward the right of one who faces it. */
static inline lope_vec3 along_wall(const lope_space *axes, lope_vec3 normal)
{
    return minus(scaled(axes->forward, dot(normal, axes->right)),
                 scaled(axes->right, dot(normal, axes->forward)));
}

static inline double gravity_of(const traverser *t)
{
    return 980 * t->centimetre * t->settings->gravity_scale;
}

static inline bool is_pressed_now(const traverser *t, lope_command_flag flag)
{
    return (t->step->command->flags & flag) != 0;
}

static inline traversal_state *state_of_traversal(const lope_traversal *traversal)
{
    return (traversal_state *)lope_character_extension_state(traversal->character, LOPE_TRAVERSAL_EXTENSION);
}

#endif
