/* The layer's object and its saved state, which its steering and its outputs share. */
#ifndef LOPE_LOCOMOTION_LAYER_H
#define LOPE_LOCOMOTION_LAYER_H

#include "locomotion/shares.h"
#include "movement/state/sharing.h"

/* An observer gets the input in 127ths, and an action's progress in 255ths. */
#define OBSERVED_INPUT_STEPS 127.0
#define OBSERVED_PROGRESS_STEPS 255.0
#define MAX_CUES 12
#define WISH_BYTES 20
#define FRAME_CURVES 7

typedef enum observed_flag {
    OBSERVED_ROTATE_LEFT = 1 << 0,
    OBSERVED_ROTATE_RIGHT = 1 << 1,
    OBSERVED_TURNING = 1 << 2,
    OBSERVED_TURN_RIGHT = 1 << 3,
    OBSERVED_TURN_180 = 1 << 4,
    OBSERVED_FACE_UP = 1 << 5,
    OBSERVED_LANDING_ROLL = 1 << 6
} observed_flag;

/* All that the outputs need of a character that another machine steers. The counters wrap, and show that
 * something started again even to one who missed its end. */
typedef struct observed_state {
    /* In the order of their lope_locomotion_event. */
    uint8_t movement_state, action, rotation_mode, gait, stance, overlay, is_sliding;
    uint8_t allowed_gait, direction;
    uint8_t flags; /* observed_flag bits. */
    uint8_t turn_count, action_count, jump_count;
    uint8_t progress;
    int8_t input[2];
} observed_state;

#define REPORTED_STATES (LOPE_LOCOMOTION_SLIDING_CHANGED + 1)

/* The numbers of the saved state. All are doubles, so that one loop can check them. */
typedef struct steering_numbers {
    double input[2]; /* Forward and right, as asked for, before any action blocked it. */
    double view_yaw;
    double yaw_lead; /* From the body to its target. Being relative, it turns along with a base. */
    double direction_weights[4];
    double landing_time_left, landing_friction;
    double turn_wait, turn_time, turn_angle;
    double action_time, action_duration;
    double mantle_height;
    lope_vec3 mantle_place, mantle_target, mantle_facing; /* In the coordinates of `mantle_body`. */
} steering_numbers;

typedef enum locomotion_order {
    ORDER_ROTATION_MODE,
    ORDER_OVERLAY,
    ORDER_GAIT,
    ORDER_REQUEST
} locomotion_order;

typedef enum ruling_phase {
    RULING_NONE,
    RULING_NEW,
    RULING_HELD
} ruling_phase;

/* A server's choice, which holds until the owner's wish changes. */
typedef struct ruling {
    uint8_t phase, value, overruled;
} ruling;

/* What a server has ordered of a character that a client steers. */
typedef struct standing_orders {
    ruling rotation_mode, overlay;
    uint8_t barred_gaits; /* So many of the fastest. */
    uint8_t requests;
} standing_orders;

/* The extension's bytes in a snapshot. */
typedef struct steering_state {
    observed_state seen;
    uint8_t reported[REPORTED_STATES]; /* The start of `seen`, as the events have told it. */
    uint8_t mantle_teleports;          /* The character's count when the mantle began. */
    uint64_t mantle_body;              /* 0 for a ledge that cannot move. */
    steering_numbers now;
    standing_orders orders;
} steering_state;

/* What the host asks for in the next command. */
typedef struct locomotion_wishes {
    lope_gait gait;
    lope_rotation_mode rotation_mode;
    lope_overlay overlay;
    uint32_t requests; /* A bit for each lope_request. */
    bool is_written;   /* False in a command that stands in for a missing one. */
    bool has_yaw_curve, enables_transition, has_pelvis, is_face_up;
    double rotation_yaw_speed, pelvis_yaw;
    lope_vec3 pelvis_offset; /* From the feet. */
    lope_vec3 pelvis_velocity;
} locomotion_wishes;

/* What the last tick leaves for the outputs, beside the saved state. */
typedef struct tick_record {
    bool exists, was_teleported;
    uint8_t teleport_count;
    observed_state seen;
    lope_vec3 acceleration;
    double view_pitch, view_rate, velocity_yaw;
} tick_record;

typedef struct foot_memory {
    uint64_t base;    /* The moving body under the foot, or 0. */
    lope_pose anchor; /* The lock, in the base's coordinates. */
    double captured_height;
    lope_vec3 offset; /* Smoothed, and without the landing prediction. */
    double lift;      /* That brings the sole onto the ground, or over it. */
    uint8_t touching; /* Which point of the sole was nearest the ground, */
    lope_vec3 pivot;  /* and where that was in the ankle's coordinates, since toes bend. */
    lope_vec3 rolled; /* The ankle's way since it was planted. Its ground stays the one that it landed on. */
} foot_memory;

/* What one frame's outputs carry over to the next. */
typedef struct frame_memory {
    bool exists;
    bool was_moving, was_idle, was_reversing, is_planting;
    observed_state seen;
    lope_vec3 velocity;
    double since_velocity_changed, view_yaw, since_view_changed;
    double input[2], input_yaw;
    double hips_weight, pivot_time_left, jump_time_left, step_wait;
    lope_vec3 root;
    foot_memory feet[2];
} frame_memory;

typedef struct shared_definition {
    shared_block block;
    double sprint_cosine;
    lope_locomotion_def def;
    lope_curve_key keys[]; /* Those of the definition's curves. */
} shared_definition;

struct lope_locomotion {
    lope_character *character;
    const lope_host *host;
    shared_definition *shared;
    double centimetre;
    locomotion_wishes wishes;
    uint8_t last_wishes[WISH_BYTES]; /* As the last command had them. */
    bool is_settled; /* The character sleeps, and a frame like `settled_frame` has changed no output. */
    double settled_frame[FRAME_CURVES];
    lope_vec3 pelvis;
    tick_record last_tick;
    frame_memory memory;
    uint32_t cue_count;
    lope_outputs outputs;
    lope_cue cues[MAX_CUES];
};

static inline steering_state *steering_state_of(const lope_locomotion *layer)
{
    return (steering_state *)lope_character_extension_state(layer->character, LOPE_LOCOMOTION_EXTENSION);
}

static inline double level_speed(lope_vec3 parts)
{
    return square_root(squared(parts.x) + squared(parts.y));
}

static inline bool should_move_at(const lope_locomotion_def *def, double speed, bool has_input)
{
    return speed > def->coasting_speed || (has_input && speed > def->moving_speed);
}

static inline double capsule_half_height(const lope_capsule *capsule)
{
    return length(minus(capsule->b, capsule->a)) / 2 + capsule->radius;
}

/* The mode decides. Only in the layer's own mode does the saved state tell which of its two this is. */
static inline lope_movement_state movement_state_of(const lope_character *character, uint8_t saved)
{
    switch (lope_character_mode(character)) {
    case LOPE_MODE_WALKING:
    case LOPE_MODE_NAV_WALKING:
        return LOPE_MOVEMENT_GROUNDED;
    case LOPE_MODE_FALLING:
        return LOPE_MOVEMENT_IN_AIR;
    case LOPE_MODE_CUSTOM:
        return lope_character_sub_mode(character) == LOPE_LOCOMOTION_EXTENSION &&
                       (saved == LOPE_MOVEMENT_MANTLING || saved == LOPE_MOVEMENT_RAGDOLL)
                   ? (lope_movement_state)saved
                   : LOPE_MOVEMENT_NONE;
    default:
        return LOPE_MOVEMENT_NONE;
    }
}

/* The body of a surface if it may move, and otherwise 0. */
static inline uint64_t moving_body_of(const lope_surface *surface)
{
    return surface->flags & (LOPE_SURFACE_MOVING | LOPE_SURFACE_DYNAMIC) ? surface->body : 0;
}

static inline const lope_collision *collision_around(const lope_character *character)
{
    return lope_world_collision(lope_character_world(character));
}

/* Body 0 is the world, which is never gone. */
static inline bool find_bearing_body(const lope_character *character, uint64_t body, uint64_t tick,
                                     lope_body_state *state)
{
    return lope_world_body(lope_character_world(character), tick, body, state) || body == 0 ||
           !collision_around(character)->body;
}

/* definition.c */
/* Lays `theirs`, unless NULL, over the defaults, and checks the result. Its curves are still the caller's. */
lope_result lope_locomotion_def_read(const lope_host *host, const lope_space *space,
                                     const lope_locomotion_def *theirs, lope_locomotion_def *def);
uint32_t lope_locomotion_def_key_count(lope_locomotion_def *def);
/* Copies the curves' keys to `keys`, and points the curves there. */
void lope_locomotion_def_keep_keys(lope_locomotion_def *def, lope_curve_key *keys);
/* Leaves out the settings that have their defaults, so that a later release can add more. */
uint64_t lope_locomotion_def_hash(lope_locomotion_def *def, const lope_space *space);

/* gaits.c */
lope_gait_key lope_gait_handling(const lope_gait_settings *gaits, double speed);
double lope_gait_speed(const lope_gait_settings *gaits, lope_gait gait);

/* rotation.c */
/* Scales the curve of a turn clip, so that it covers the angle of the turn. */
double lope_rotation_turn_scale(const lope_locomotion_def *def, const steering_state *state);

/* outputs.c */
void lope_outputs_start(lope_locomotion *layer);

#endif
