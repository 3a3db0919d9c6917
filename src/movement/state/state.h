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
    STATE_HAS_BASE = 1 << 1,         /* base_pose */
    STATE_HAS_FORCES = 1 << 2,       /* velocity_change and force */
    STATE_HAS_LAUNCH = 1 << 3,       /* launch and launch_flags */
    STATE_HAS_EXCESS = 1 << 4,       /* excess */
    STATE_HAS_FORMER_BASE = 1 << 5,  /* former_base_velocity */
    STATE_LOST_AN_ADDITIVE = 1 << 6, /* Its share of `excess` stays in the velocity. */
    STATE_CLIMBS_A_BANK = 1 << 7     /* Water does not take it back until it sinks. */
} state_flag;

typedef struct character_state {
    lope_vec3 position; /* In the world. */
    lope_vec3 velocity;
    double yaw, half_height;
    double jump_hold_left, coyote_left, jump_buffer_left;
    uint8_t mode, sub_mode, flags, jump_count;
    uint8_t source_count, trigger_count, launch_flags;
    floor_state floor;

    lope_pose base_pose;                      /* Where the base was when it last carried the character. */
    lope_vec3 velocity_change, force, launch; /* In the world, for the next tick. */
    lope_vec3 excess;                         /* What additive sources put into the velocity. */
    lope_vec3 former_base_velocity;
    uint64_t triggers[MAX_TRIGGERS]; /* The bodies that it is in, rising. */
    uint16_t last_source_id;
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
    state->flags = (uint8_t)(is_set ? state->flags | flags : state->flags & ~flags);
}

static inline bool is_grounded(const character_state *state)
{
    return state->mode == LOPE_MODE_WALKING || state->mode == LOPE_MODE_NAV_WALKING;
}

static inline void forget_floor(character_state *state)
{
    state->floor = (floor_state){.normal = {0, 0, 1}};
    set_flag(state, STATE_HAS_BASE, false);
}

#endif
