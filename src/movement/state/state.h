/* All that a snapshot holds of a character, besides its settings and extensions. Directions and velocities
 * are along the character's own axes, forward, right and up, unless they say otherwise. */
#ifndef LOPE_MOVEMENT_STATE_STATE_H
#define LOPE_MOVEMENT_STATE_STATE_H

#include "core/vector.h"
#include "lope/movement.h"

enum {
    MAX_TRIGGERS = 6,
    MAX_SOURCES = 16
};

typedef enum floor_kind {
    FLOOR_NONE,
    FLOOR_FACE, /* A walkable face. */
    FLOOR_EDGE, /* An edge that touches the capsule at a walkable angle. */
    FLOOR_STEEP /* A ledge under the rim, a wedge, or a slope that leads to a floor within a step. */
} floor_kind;

typedef struct floor_state {
    lope_vec3 normal; /* Of the plane that the next move follows. */
    double height;    /* Above the feet, of the ground that steps are measured from. */
    lope_surface surface;
    uint8_t kind;
} floor_state;

/* A field that a flag names means nothing without it. */
typedef enum state_flag {
    STATE_CROUCHED = 1 << 0,
    STATE_HAS_BASE = 1 << 1,         /* base and base_pose */
    STATE_HAS_FORCES = 1 << 2,       /* velocity_change and force */
    STATE_HAS_LAUNCH = 1 << 3,       /* launch and launch_flags */
    STATE_HAS_EXCESS = 1 << 4,       /* excess */
    STATE_HAS_CARRY = 1 << 5,        /* carry_left. Without it, `carry` is zero. */
    STATE_LOST_AN_ADDITIVE = 1 << 6, /* Its share of `excess` stays in the velocity. */
    STATE_CLIMBS_A_BANK = 1 << 7,    /* Water does not take it back until it sinks. */
    STATE_HOLDS_BASE = 1 << 8,       /* A custom mode has chosen its base, or the still world. */
    STATE_IS_PINNED = 1 << 9,        /* pin and pin_normal */
    STATE_HAS_JUMPED = 1 << 10,      /* And no hook has heard of it yet. */
    STATE_HAS_HEADING = 1 << 11,     /* heading */
    STATE_IS_CROWDED_OUT = 1 << 12,  /* It stands as near to its goal as others let it. */
    STATE_IS_STUNNED = 1 << 13,
    STATE_IGNORES_INPUT = 1 << 14,
    STATE_IS_DROPPING = 1 << 15, /* It fell through a one-sided floor, and has not landed since. */
    STATE_KNOWN_FLAGS = (1 << 16) - 1
} state_flag;

typedef struct character_state {
    lope_vec3 position; /* In the world. */
    lope_vec3 velocity; /* Its own: relative to its base or its carry. */
    double yaw, half_height;
    double jump_hold_left, coyote_left, jump_buffer_left;
    uint32_t flags; /* state_flag bits. */
    uint8_t mode, sub_mode, jump_count, teleport_count;
    uint8_t source_count, trigger_count, launch_flags;
    int8_t heading[3]; /* In the world: where it wants to go, for others to make way. */
    uint16_t last_source_id;

    floor_state floor;
    uint64_t base;                            /* The body that carries it. */
    lope_pose base_pose;                      /* Where that was when it last did. */
    lope_vec3 carry;                          /* Off the ground, the velocity of the frame that it left, */
    double carry_left;                        /* which is looked for again after these seconds. */
    lope_vec3 velocity_change, force, launch; /* In the world, for the next tick. */
    lope_vec3 excess;                         /* What additive sources put into the velocity. */
    uint64_t pin;                             /* The body that crushes it, */
    lope_vec3 pin_normal;                     /* and the way that this pushed when it began to. */
    uint64_t triggers[MAX_TRIGGERS];          /* The bodies that it is in, rising. */
} character_state;

typedef struct active_source {
    lope_source_def def; /* `vector` has become a move's start, or a jump's direction. */
    double elapsed;
    uint16_t id;
} active_source;

/* These take state_flag bits. */
static inline bool has_flag(const character_state *state, unsigned flags)
{
    return (state->flags & flags) != 0;
}

static inline void set_flag(character_state *state, unsigned flags, bool is_set)
{
    state->flags = is_set ? state->flags | flags : state->flags & ~flags;
}

static inline bool is_grounded(const character_state *state)
{
    return state->mode == LOPE_MODE_WALKING || state->mode == LOPE_MODE_NAV_WALKING;
}

static inline void fit_height(character_state *state, const lope_settings *settings)
{
    state->half_height = has_flag(state, STATE_CROUCHED)
                             ? clamped(state->half_height, settings->radius, settings->half_height)
                             : settings->half_height;
}

static inline void forget_floor(character_state *state)
{
    state->floor = (floor_state){.normal = {0, 0, 1}};
}

#endif
