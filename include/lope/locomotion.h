/** @file
 * Locomotion makes a character's animation agree with its capsule. Modelled on the Advanced Locomotion
 * System. It stores no clips and draws nothing, and has three parts:
 * - **Steering** runs in the character's tick: gaits, turning, slides, mantles, rolls and ragdolls. It is in
 *   snapshots, and is predicted over a network.
 * - **Outputs** are numbers and cues for an animation system, worked out once a frame. They never feed back.
 * - **Tools** sync clips, weigh states and play slots. Each works alone, without a character.
 *
 * Defaults are given in centimetres, and scale to the world's space. **Body space** has its origin at the
 * feet, and the axes that the character has at a yaw of 0. A **smoothing** k closes k times the seconds of
 * what is left in each step.
 */
#ifndef LOPE_LOCOMOTION_H
#define LOPE_LOCOMOTION_H

#include "lope/movement.h"

#ifdef __cplusplus
extern "C" {
#endif

/** The layer on one character. */
typedef struct lope_locomotion lope_locomotion;

/** The layer's extension id: the sub-mode of its events, and of the mode in a mantle or a ragdoll. */
#define LOPE_LOCOMOTION_EXTENSION 240

/** @name States
 * @{ */

typedef enum lope_movement_state {
    LOPE_MOVEMENT_NONE, /**< Any other mode. The layer leaves it alone. */
    LOPE_MOVEMENT_GROUNDED,
    LOPE_MOVEMENT_IN_AIR,
    LOPE_MOVEMENT_MANTLING,
    LOPE_MOVEMENT_RAGDOLL
} lope_movement_state;

typedef enum lope_movement_action {
    LOPE_DOING_NOTHING,
    LOPE_DOING_LOW_MANTLE,
    LOPE_DOING_HIGH_MANTLE,
    LOPE_DOING_ROLL,
    LOPE_DOING_GET_UP
} lope_movement_action;

typedef enum lope_rotation_mode {
    LOPE_ROTATION_VELOCITY_DIRECTION, /**< Faces where it goes. */
    LOPE_ROTATION_LOOKING_DIRECTION,  /**< Strafes, and turns in place after a delay. */
    LOPE_ROTATION_AIMING              /**< Faces the view closely. */
} lope_rotation_mode;

typedef enum lope_gait {
    LOPE_GAIT_WALKING,
    LOPE_GAIT_RUNNING,
    LOPE_GAIT_SPRINTING
} lope_gait;

/** Follows the character's crouch, which lope_pawn_set_crouch asks for. */
typedef enum lope_stance {
    LOPE_STANCE_STANDING,
    LOPE_STANCE_CROUCHING
} lope_stance;

/** The upper body's pose. The layer only passes it on. */
typedef enum lope_overlay {
    LOPE_OVERLAY_DEFAULT,
    LOPE_OVERLAY_MASCULINE,
    LOPE_OVERLAY_FEMININE,
    LOPE_OVERLAY_INJURED,
    LOPE_OVERLAY_HANDS_TIED,
    LOPE_OVERLAY_RIFLE,
    LOPE_OVERLAY_PISTOL_1H,
    LOPE_OVERLAY_PISTOL_2H,
    LOPE_OVERLAY_BOW,
    LOPE_OVERLAY_TORCH,
    LOPE_OVERLAY_BINOCULARS,
    LOPE_OVERLAY_BOX,
    LOPE_OVERLAY_BARREL,
    LOPE_OVERLAY_FIRST_CUSTOM = 64, /**< These are a game's own, and have no names. */
    LOPE_OVERLAY_LAST_CUSTOM = 255
} lope_overlay;

/** "walking", "looking_direction" and so on, in static storage. NULL past the last value. */
LOPE_API const char *lope_gait_name(lope_gait gait);
LOPE_API const char *lope_rotation_mode_name(lope_rotation_mode mode);
LOPE_API const char *lope_overlay_name(lope_overlay overlay);
/** @} */

/** @name Settings
 * @{ */

#define LOPE_MAX_GAIT_KEYS 8

/** How a character handles at a mapped speed, which is 0 at rest and 1, 2 and 3 at the gaits' speeds. */
typedef struct lope_gait_key {
    double mapped_speed;
    double max_acceleration, braking_deceleration, ground_friction;
    double rotation_rate; /**< The smoothing of the body's yaw. */
} lope_gait_key;

/** The speeds of one rotation mode and stance, and four curves that are linear between shared keys. */
typedef struct lope_gait_settings {
    double walk_speed, run_speed, sprint_speed; /**< None is less than the one before. */
    uint32_t key_count;                         /**< At least 1. */
    lope_gait_key keys[LOPE_MAX_GAIT_KEYS];     /**< In order of rising mapped speed. */
} lope_gait_settings;

/** A line from `at_low` to `at_high` as its input rises from `low` to `high`, and flat beyond them. */
typedef struct lope_ramp {
    double low, high, at_low, at_high;
} lope_ramp;

/** How to play a clip. */
typedef struct lope_playback {
    double start;               /**< In the clip's seconds. */
    double rate;                /**< Above 0. */
    double blend_in, blend_out; /**< In real seconds; 0 is at once. */
} lope_playback;

/** The ledges that a mantle takes: heights above the ground or the feet, and reach from the capsule. */
typedef struct lope_mantle_range {
    double min_height, max_height, reach;
} lope_mantle_range;

typedef struct lope_locomotion_def {
    uint32_t size;

    bool mantle_in_air;      /**< On. Falling with input takes a ledge unasked. */
    bool roll_on_landing;    /**< On. */
    bool ragdoll_on_landing; /**< Off. */
    bool ragdoll_off_ledges; /**< On. Rolling off a ledge starts a ragdoll. */
    bool follows_pelvis;     /**< Off. Allows lope_locomotion_set_pelvis, and so lets a client go anywhere. */
    bool wants_slide_mesh_offset; /**< On. */
    bool step_after_quick_stop;   /**< Off. */

    double moving_speed;      /**< 1; above it, `is_moving`. */
    double coasting_speed;    /**< 150; above it, `should_move` needs no input. */
    double gait_margin;       /**< 10; how far past a gait's speed the next gait shows. */
    double sprint_input;      /**< 0.9; a sprint needs more input than this. */
    double sprint_angle;      /**< 50; in looking direction, also input this close to the view. */
    double forward_angle;     /**< 70; movement this close to the view is forward. */
    double backward_angle;    /**< 110; beyond this it is backward. */
    double direction_margin;  /**< 5; widens the present direction on each side. */
    double direction_time;    /**< 0.5 s to blend from one direction, or one hips direction, to the next. */
    double velocity_yaw_rate; /**< 800 a second, at which the body's target chases its goal. */
    double looking_yaw_rate;  /**< 500. */
    double aiming_yaw_rate;   /**< 1000. */
    double aiming_smoothing;  /**< 20, of the body's yaw. */
    lope_ramp view_boost;     /**< From the view's yaw rate, 0 to 300, to 1 to 3 times `rotation_rate`. */

    double air_smoothing;        /**< 5. */
    double air_aiming_smoothing; /**< 15. */
    double jump_facing_speed;    /**< 100; a faster jump turns toward its velocity. */

    double rotate_angle;     /**< 50; aiming further aside rotates in place. */
    double rotate_limit;     /**< 100; aiming further still drags the body along. */
    double rotate_yaw_speed; /**< 120 a second at a rate of 1, without the host's curve. */
    lope_ramp rotate_rate;   /**< From the view's yaw rate, 90 to 270, to a play rate of 1.15 to 3. */
    double turn_angle;       /**< 45; looking further aside turns in place. */
    double turn_view_rate;   /**< 50 a second; a faster view holds the turn off. */
    double turn_delay;       /**< 0.75 s. */
    double turn_180_angle;   /**< 130; from here on, the half turn's clip plays. */
    double turn_time;        /**< 1 s without the host's curve. With it, a turn lasts until it reads 0. */
    lope_playback turn;      /**< Rate 1.2, blends of 0.2 s. */

    double min_slide_speed;          /**< 200. */
    double max_slide_speed;          /**< 1100. */
    double slide_velocity_reduction; /**< 400 a second. */
    double slide_height;             /**< 60, the capsule's half height. */
    lope_vec3 slide_mesh_offset;     /**< 30 up, in body space. */

    lope_mantle_range ground_mantle; /**< 50 to 225 high, within 75. */
    lope_mantle_range air_mantle;    /**< 50 to 150 high, within 70. */
    double mantle_angle;             /**< 50; the search stays this close to the facing. */
    double mantle_refusal_angle;     /**< 110; input further from the facing is refused. */
    double mantle_depth;             /**< 15; how far beyond the wall it ends. */
    double mantle_slope;             /**< 35; the steepest top. */
    double high_mantle_height;       /**< 125. */
    double low_mantle_time;          /**< 1 s. */
    double high_mantle_time;         /**< 2.1 s. */
    double mantle_rise_share;        /**< 0.6 of the time goes up, and the rest forward. */

    double roll_distance;  /**< 350, without the host's root motion. */
    double roll_time;      /**< 1 s at `roll.rate`. */
    double roll_half_life; /**< 0.1 s, of the turn toward the input. */
    lope_playback roll;    /**< Rate 1.15, blends of 0.1 and 0.2 s. */

    double roll_landing_speed;    /**< 700. */
    double roll_landing_rate;     /**< 1.35. */
    double ragdoll_landing_speed; /**< 1000. */
    double landing_friction;      /**< 0.5, the braking friction factor after landing with input. */
    double idle_landing_friction; /**< 3, without input. */
    double landing_time;          /**< 0.5 s of either. */

    double max_ragdoll_speed; /**< 4000. The capsule follows no faster, and gravity ends at this fall. */
    double ragdoll_rest_time; /**< 1 s on the ground, after which it gets up without `follows_pelvis`. */
    double get_up_time;       /**< 1.5 s. */

    /* From here to the curves, settings change only the outputs. */
    double velocity_blend_smoothing; /**< 12. */
    double lean_smoothing;           /**< 4. */
    double aim_smoothing;            /**< 10. */
    double input_yaw_smoothing;      /**< 8. */
    double spine_bones;              /**< 4 share the aim's yaw. */
    double animated_walk_speed;      /**< 150, of the clip at a rate and a stride of 1. */
    double animated_run_speed;       /**< 350. */
    double animated_sprint_speed;    /**< 600. */
    double animated_crouch_speed;    /**< 150. */
    double max_standing_play_rate;   /**< 3. */
    double max_crouching_play_rate;  /**< 2. */
    double pivot_speed;              /**< 200; a slower reversal is a pivot. */
    double pulse_time;               /**< 0.1 s, for which `pivot` and `jumped` hold. */

    double start_time;             /**< 0.3 s for `moving_weight` to rise. A stop before then is quick. */
    double stop_time;              /**< 0.2 s for it to fall. */
    double planted_position;       /**< 0.5; from this size of `foot_position`, the foot locks at once. */
    double plant_time;             /**< 0.1 s. */
    lope_playback stop_step;       /**< From 0.3 s, rate 1.75, blends of 0.1 and 0.2 s. */
    lope_playback corrective_step; /**< Rate 1.5, blends of 0.2 s. */
    double corrective_distance;    /**< 8, from a lock to its animated foot. */
    double moving_unlock_rate;     /**< 5 a second. */
    double air_unlock_rate;        /**< 0.6 a second. */

    double ankle_height;            /**< 13.5. */
    double foot_trace_above;        /**< 50. */
    double foot_trace_below;        /**< 45. */
    double foot_rise_smoothing;     /**< 15; also in the air. */
    double foot_fall_smoothing;     /**< 30. */
    double foot_rotation_smoothing; /**< 30. */
    double pelvis_rise_smoothing;   /**< 10. */
    double pelvis_fall_smoothing;   /**< 15. */

    lope_ramp jump_play_rate;     /**< From speed, 0 to 600, to 1.2 to 1.5. */
    double land_prediction_speed; /**< 200; a slower fall predicts nothing. */
    lope_ramp land_sweep;         /**< From downward speed, 0 to 4000, to a length of 50 to 2000. */
    lope_ramp land_heaviness;     /**< From downward speed, 500 to 1000, to 0 to 1. */
    double air_lean_speed;        /**< 350 leans fully. */
    double air_lean_fall_speed;   /**< 4000, the unit of `air_lean`. */
    double flail_speed;           /**< 1000 flails fully. */
    double motor_stiffness;       /**< 25,000 at full flail. */

    lope_curve walk_stride;    /**< Over speed as a share of `animated_walk_speed`. Stays above 0. */
    lope_curve run_stride;     /**< Likewise, of `animated_run_speed`. */
    lope_curve air_lean;       /**< Scales the lean, over upward speed in `air_lean_fall_speed`. */
    lope_curve yaw_offsets[4]; /**< For each lope_direction, over the velocity's yaw from the view's. */

    /** By lope_rotation_mode, then lope_stance: 175, 375 and 650 standing, but walking at 165 while aiming;
     * 150, 200 and 300 crouching. */
    lope_gait_settings gaits[3][2];
} lope_locomotion_def;

LOPE_API lope_result lope_locomotion_def_init(lope_locomotion_def *def, size_t size, const lope_space *space);
/** The definition's fields but for its curves and keys, in static storage, and NULL past the last. A dot
 * joins the parts of a name, as in "turn.rate" and "aiming.standing.walk_speed". */
LOPE_API const lope_setting *lope_locomotion_setting_at(uint32_t index);
/** @} */

/** @name Steering
 * What these calls ask for travels in the character's next command.
 * @{ */

/** Attaches the layer, with the defaults if `def` is NULL. The character owns it. Peers and snapshots must
 * have the same definition. Not during a tick. */
LOPE_API lope_result lope_locomotion_create(lope_character *character, const lope_locomotion_def *def,
                                            lope_locomotion **locomotion);
/** Takes the layer off before its character's end. Not during a tick. */
LOPE_API void lope_locomotion_destroy(lope_locomotion *locomotion);

/** The gait to use where it is allowed. Running at first. */
LOPE_API lope_result lope_locomotion_set_gait(lope_locomotion *locomotion, lope_gait gait);
LOPE_API lope_result lope_locomotion_set_rotation_mode(lope_locomotion *locomotion, lope_rotation_mode mode);
LOPE_API lope_result lope_locomotion_set_overlay(lope_locomotion *locomotion, lope_overlay overlay);
/** The playing clip's turn, up to 2000 a second either way at a rate of 1. From the first call on, this
 * curve alone turns and rotates the body in place. */
LOPE_API lope_result lope_locomotion_set_rotation_yaw_speed(lope_locomotion *locomotion, double speed);
/** The pose's `enable_transition` curve, 1 at first. Under 0.99, no turn or corrective step starts. */
LOPE_API lope_result lope_locomotion_set_enable_transition(lope_locomotion *locomotion, double value);
/** Where the host's ragdoll has its pelvis in the world, until the next call or the ragdoll's end. The
 * capsule follows, but not through walls. LOPE_ERROR_STATE without `follows_pelvis`: the capsule then falls
 * and gets up by itself. */
LOPE_API lope_result lope_locomotion_set_pelvis(lope_locomotion *locomotion, lope_vec3 position, double yaw,
                                                lope_vec3 velocity, bool face_up);

typedef enum lope_request {
    LOPE_REQUEST_MANTLE,
    LOPE_REQUEST_ROLL,
    LOPE_REQUEST_SLIDE,
    LOPE_REQUEST_RAGDOLL,
    LOPE_REQUEST_GET_UP /**< Ends a ragdoll. */
} lope_request;

/** Asks for an action in the next tick. If it cannot start then, LOPE_LOCOMOTION_DENIED says why, and
 * nothing changes. */
LOPE_API lope_result lope_locomotion_request(lope_locomotion *locomotion, lope_request request);
/** What a request would meet as things stand, with the last tick's input. For prompts. */
LOPE_API lope_denial lope_locomotion_check(const lope_locomotion *locomotion, lope_request request);

/** The `code` of a character's LOPE_EVENT_CUSTOM whose `sub_mode` is LOPE_LOCOMOTION_EXTENSION. A change has
 * the new value in `mode`, and the old one in `old_mode`. */
typedef enum lope_locomotion_event {
    LOPE_LOCOMOTION_STATE_CHANGED,
    LOPE_LOCOMOTION_ACTION_CHANGED,
    LOPE_LOCOMOTION_ROTATION_MODE_CHANGED,
    LOPE_LOCOMOTION_GAIT_CHANGED,
    LOPE_LOCOMOTION_STANCE_CHANGED,
    LOPE_LOCOMOTION_OVERLAY_CHANGED,
    LOPE_LOCOMOTION_SLIDING_CHANGED,
    LOPE_LOCOMOTION_TURN_IN_PLACE, /**< With the angle in `speed`. */
    LOPE_LOCOMOTION_DENIED         /**< With the lope_request in `old_mode`, and the lope_denial in `mode`. */
} lope_locomotion_event;

/** "mantle", "too_high", "turn_in_place" and so on, in static storage. NULL past the last value. */
LOPE_API const char *lope_request_name(lope_request request);

LOPE_API const char *lope_locomotion_event_name(lope_locomotion_event event);
/** @} */

/** @name Outputs
 * None of this changes how a character moves. It works for an observed character too.
 * @{ */

/** Indexes every pair of feet. */
typedef enum lope_side {
    LOPE_SIDE_LEFT,
    LOPE_SIDE_RIGHT
} lope_side;

/** A foot of the host's pose, before locks and offsets. */
typedef struct lope_animated_foot {
    lope_pose pose;           /**< Of the ankle, in body space. */
    double enable_foot_ik;    /**< The curve, from 0 to 1. */
    double foot_lock;         /**< Likewise. */
    double descent_time;      /**< From the swing's apex to contact. 0 predicts no landing. */
    double time_to_contact;   /**< 0 while the foot is down. */
    lope_vec3 contact_offset; /**< Where it comes down, in body space. */

    /** From the hip to the ankle, stretched. With this and the next two, the foot also locks on the move, its
     * sole stays out of the ground, and the pelvis sinks until the leg reaches. */
    double leg_length;
    lope_vec3 hip;     /**< In body space. */
    lope_vec3 sole[4]; /**< Behind the heel, under it, under the ball, and at the tip, in body space. */
} lope_animated_foot;

/** One drawn frame, and the curves of the host's last pose. Missing curves stay 0. */
typedef struct lope_frame {
    uint32_t size;
    double seconds;              /**< Since the last frame, from 0 to 10. */
    double scale;                /**< 1, the mesh's. */
    double zoom_amount;          /**< Passed on. */
    double gait_weight;          /**< 1 in a walk, 2 in a run and 3 in a sprint. */
    double crouch_weight;        /**< From 0 to 1. */
    double feet_crossing;        /**< Above 0, the hips do not change sides. */
    double foot_position;        /**< -1 or 1 with the left or right foot down; 0.2 of that as it lands. */
    double mask_land_prediction; /**< From 0 to 1. */

    /* Only lope_locomotion_place_feet reads the rest. */
    double fraction;    /**< 1; as for lope_character_drawn. */
    lope_vec3 position; /**< Where the mesh is drawn. */
    double yaw;
    lope_animated_foot feet[2];
} lope_frame;

typedef struct lope_locomotion_states {
    lope_movement_state movement_state;
    lope_movement_action movement_action;
    lope_rotation_mode rotation_mode;
    lope_gait gait; /**< The actual one, which follows the speed. */
    lope_stance stance;
    lope_overlay overlay;
} lope_locomotion_states;

typedef enum lope_direction {
    LOPE_DIRECTION_FORWARD,
    LOPE_DIRECTION_BACKWARD,
    LOPE_DIRECTION_LEFT,
    LOPE_DIRECTION_RIGHT
} lope_direction;

/** The direction of movement, and for the sides whether the hips lead forward or backward. */
typedef enum lope_hips {
    LOPE_HIPS_F,
    LOPE_HIPS_B,
    LOPE_HIPS_LF,
    LOPE_HIPS_LB,
    LOPE_HIPS_RF,
    LOPE_HIPS_RB
} lope_hips;

typedef enum lope_stop {
    LOPE_STOP_NONE,
    LOPE_STOP_QUICK,
    LOPE_STOP_FULL
} lope_stop;

typedef struct lope_angles {
    double yaw, pitch;
} lope_angles;

/** Where to put a foot: at `target`, which is the pose blended toward `lock` by `lock_alpha`, with `offset`
 * and `rotation` added. */
typedef struct lope_foot {
    double lock_alpha;
    lope_pose lock;          /**< In body space. */
    lope_vec3 offset;        /**< In the world's axes. */
    double pitch, roll;      /**< Of the ground, along the space's forward and right. */
    lope_quat rotation;      /**< The same tilt, in the world's axes. */
    double landing_alpha;    /**< How much of `offset` is that of `landing_point`. */
    lope_vec3 landing_point; /**< Where the foot will come down, in the world. */
    lope_pose target;        /**< Of the ankle, in the world. */
} lope_foot;

/** The library owns this, and may add to its end. */
typedef struct lope_outputs {
    lope_locomotion_states states;
    lope_locomotion_states previous; /**< Each one's value before its last change. */
    lope_gait allowed_gait;          /**< Sets the speed limit. */
    lope_direction movement_direction;
    lope_hips hips_direction;
    lope_stop stop; /**< The last one, until it moves again. */
    lope_side stop_foot, jump_foot;

    bool is_moving, has_movement_input, should_move;
    bool sliding, pivot, jumped;
    bool rotate_l, rotate_r, turning;
    bool ragdoll_gravity, face_up;

    lope_vec3 acceleration;
    lope_vec3 movement_input;              /**< The acceleration asked for. */
    lope_vec3 relative_velocity_direction; /**< In body space. */
    lope_vec3 relative_acceleration;       /**< In body space, as a share of what is possible. */
    double speed;                          /**< Horizontal. */
    double movement_input_amount, aim_yaw_rate, zoom_amount;

    double speed_limit;
    lope_gait_key handling; /**< The gait curves at this speed. */

    double velocity_blend[4]; /**< By lope_direction. */
    double lean_fb, lean_lr;  /**< From -1 to 1; positive is forward and right. */
    double walk_run_blend, stride_blend, standing_play_rate, crouching_play_rate;
    double yaw_offsets[4]; /**< By lope_direction; 0 in velocity direction. */
    double yaw_offset;     /**< Their mix. */

    lope_angles smoothed_aim_rotation;
    lope_angles aim_angle, smoothed_aim_angle; /**< From the body. */
    double aim_sweep_time, spine_yaw;
    double forward_yaw_time, left_yaw_time, right_yaw_time, input_yaw_offset_time;
    double rotate_rate, rotation_scale;

    double moving_weight; /**< Of the moving poses against the idle one. */
    double plant_weight;  /**< Blends the leg of `stop_foot` to a planted pose. */
    double stop_lock[2];  /**< Each foot's `foot_lock` curve wherever no step or turn overrides it. */

    double jump_play_rate;
    double fall_speed; /**< Upward. */
    double land_prediction, land_heaviness;

    double half_height;    /**< The capsule's. */
    lope_vec3 mesh_offset; /**< A slide's, in body space. */
    double action_progress;
    double mantle_height;
    lope_pose mantle_target; /**< Where the feet end up. An observer does not know it or the height. */
    double flail_rate, motor_stiffness;

    lope_foot feet[2];
    lope_vec3 pelvis_offset; /**< In the world's axes. */
    double pelvis_alpha;
} lope_outputs;

typedef enum lope_cue_type {
    LOPE_CUE_TURN_90,         /**< Play the turn toward `side`, for the present stance. */
    LOPE_CUE_TURN_180,        /**< Likewise. */
    LOPE_CUE_STOP_STEP,       /**< Play a step of the foot on `side`. */
    LOPE_CUE_CORRECTIVE_STEP, /**< Likewise. */
    LOPE_CUE_STOP_TRANSITION, /**< Stop every step and turn, over `playback.blend_out`. */
    LOPE_CUE_STOP_SLOTS,      /**< Stop every slot likewise: a ragdoll starts. */
    LOPE_CUE_SNAPSHOT_POSE,   /**< A ragdoll ends. Keep its pose, to blend from. */
    LOPE_CUE_LOW_MANTLE,
    LOPE_CUE_HIGH_MANTLE,
    LOPE_CUE_ROLL,
    LOPE_CUE_GET_UP_FRONT,
    LOPE_CUE_GET_UP_BACK
} lope_cue_type;

/** Something for the animation system to do in this frame. */
typedef struct lope_cue {
    lope_cue_type type;
    lope_side side;
    lope_playback playback;
} lope_cue;

LOPE_API lope_result lope_frame_init(lope_frame *frame, size_t size);
/** Works out the frame's outputs but for the feet, and starts a new list of cues. Not during a tick. */
LOPE_API lope_result lope_locomotion_update(lope_locomotion *locomotion, const lope_frame *frame);
/** Works out the feet and the pelvis, with two to seven rays for each foot, and more at a stair's edge. Call
 * it after the update, and best with this frame's pose. It may add a cue. */
LOPE_API lope_result lope_locomotion_place_feet(lope_locomotion *locomotion, const lope_frame *frame);
/** As of the last update. The pointer is good for as long as the layer. */
LOPE_API const lope_outputs *lope_locomotion_outputs(const lope_locomotion *locomotion);
/** This frame's cues, in order. Valid until the next update. */
LOPE_API const lope_cue *lope_locomotion_cues(const lope_locomotion *locomotion, uint32_t *count);
/** "stop_transition" and so on, in static storage. NULL past the last value. */
LOPE_API const char *lope_cue_name(lope_cue_type type);

/** A field of lope_outputs, for traces and graph editors. The library owns this, and may add to its end. */
typedef struct lope_output {
    const char *name; /**< A dot joins its parts, as in "velocity_blend.f". Parts of one stand together. */
    lope_setting_type type;
    uint32_t offset;
    const char *const *value_names; /**< For LOPE_SETTING_WHOLE, an enum: the names of its first values. */
    uint32_t name_count;            /**< A custom overlay lies beyond. */
} lope_output;

/** The outputs but for rotations, in static storage, and NULL past the last. */
LOPE_API const lope_output *lope_output_at(uint32_t index);
/** @} */

/** @name Sync groups
 * In all of the tools, `host` may be NULL.
 * @{ */

typedef struct lope_marker {
    const char *name;
    double time; /**< From 0 to the clip's length. */
} lope_marker;

typedef enum lope_sync_role {
    LOPE_SYNC_LOOP,       /**< The heaviest leads. */
    LOPE_SYNC_SLOT,       /**< A slot, which plays once and alone. */
    LOPE_SYNC_FADING_SLOT /**< A slot that is blending out, which leads. */
} lope_sync_role;

/** A clip that plays in step with the others of its group. */
typedef struct lope_sync_player {
    const char *group;                     /**< NULL takes the parent's, and without one plays alone. */
    const struct lope_sync_player *parent; /**< Optional. Only its `group` and `parent` are read. */
    const lope_marker *markers;            /**< In order of rising time. */
    uint32_t marker_count;
    lope_sync_role role;
    double length, weight, rate;
    double time; /**< Read, and advanced. */
    bool leads;  /**< Written. Emit the clip's events only while it is set. */
} lope_sync_player;

/** Advances each group's leader, and puts the others as far between the same two markers. Only markers that
 * all of a group have count. Without any, the others take the leader's share of its length. */
LOPE_API lope_result lope_sync_advance(const lope_host *host, lope_sync_player *players, uint32_t count,
                                       double seconds);
/** @} */

/** @name Markers and curves from foot tracks
 * @{ */

/** One sample of a clip, in the clip's own coordinates. For a clip that plays in place, leave the root at
 * zero. Without a root joint, take the hips, at the height of the floor. */
typedef struct lope_track_sample {
    lope_vec3 root_position;
    double root_yaw;
    lope_pose feet[2]; /**< The ankles. */
} lope_track_sample;

/** The curves at one sample. */
typedef struct lope_curve_sample {
    double foot_position, foot_lock[2], rotation_yaw_speed;
    lope_pose ik_feet[2]; /**< The ankles in body space. */
    double descent_time[2],
        time_to_contact[2]; /**< For lope_animated_foot, at a rate of 1. So is the next. */
    lope_vec3 contact_offset[2];
    double ground_speed; /**< At which the body must go for its feet to stand still. The same in all of a
                            clip. */
} lope_curve_sample;

/** One of these serves a whole batch of clips. */
typedef struct lope_analysis_def {
    uint32_t size;
    lope_host host;
    lope_space space;
    double sample_rate;    /**< 60 a second. */
    double contact_height; /**< 2; a contact comes this close to the foot's lowest height of that step. */
    double release_height; /**< 4; it lies under this. */
    double contact_speed; /**< 12; over the ground, a planted ankle is no faster, or hardly faster than at its
                             slowest. */
    double unlock_time;   /**< 0.1 s for `foot_lock` to fall after a contact. */
    bool loops;           /**< On. The first sample follows the last, and is not repeated. */
} lope_analysis_def;

LOPE_API lope_result lope_analysis_def_init(lope_analysis_def *def, size_t size, const lope_space *space);
/** Writes curves for each of `count` samples, at least 2, and a marker named "left" or "right" wherever a
 * contact starts. `marker_count` gets their number, also with LOPE_ERROR_FULL. LOPE_ERROR_NOT_FOUND if no
 * foot is ever planted. It allocates. */
LOPE_API lope_result lope_clip_analyse(const lope_analysis_def *def, const lope_track_sample *samples,
                                       uint32_t count, lope_curve_sample *curves, lope_marker *markers,
                                       uint32_t marker_capacity, uint32_t *marker_count);
/** @} */

/** @name Inverse kinematics
 * @{ */

/** Three joints of a leg or an arm, in any one space. */
typedef struct lope_limb {
    lope_vec3 root, middle, end;
} lope_limb;

/** Finds the turns that bring the limb's end to `target`, or as near as it reaches. Apply `turns[0]` about
 * the root, and then `turns[1]` about the middle joint, both along that space's axes. The limb keeps bending
 * as it does, and one that is straight bends toward the direction `bend`. `host` may be NULL. */
LOPE_API lope_result lope_limb_reach(const lope_host *host, const lope_limb *limb, lope_vec3 target,
                                     lope_vec3 bend, lope_quat *turns);

/** @} */
/** @name Blend profiles and masks
 * @{ */

typedef enum lope_blend_kind {
    LOPE_BLEND_WEIGHT_PROFILE, /**< A factor of 0 or more scales the weight, up to 1. */
    LOPE_BLEND_TIME_PROFILE, /**< A factor from 0 to 1 is the share of the blend's time that a bone takes. */
    LOPE_BLEND_MASK          /**< A factor from 0 to 1 scales the weight. */
} lope_blend_kind;

/** Writes the incoming pose's weight for each of `count` bones. `weight` is the blend's own, from 0 to 1: for
 * a time profile, the share of its time that has passed. NULL `factors` are all 1. */
LOPE_API lope_result lope_blend_bones(const lope_host *host, lope_blend_kind kind, double weight,
                                      const double *factors, uint32_t count, double *weights);
/** @} */

/** @name State weights
 * @{ */

/** The weights of a state machine's states, which always sum to 1. */
typedef struct lope_crossfade lope_crossfade;

typedef enum lope_blend_event {
    LOPE_BLEND_EVENT_ENTERED = 1 << 0,       /**< The weight left 0. */
    LOPE_BLEND_EVENT_FULLY_BLENDED = 1 << 1, /**< It reached 1. */
    LOPE_BLEND_EVENT_BLENDING_OUT = 1 << 2,  /**< A slot began to blend out. */
    LOPE_BLEND_EVENT_LEFT = 1 << 3           /**< It returned to 0; a slot ended. */
} lope_blend_event;

/** Makes from 1 to 1024 states, with all the weight on `initial`. It copies `host`, which may be NULL. */
LOPE_API lope_result lope_crossfade_create(const lope_host *host, uint32_t count, uint32_t initial,
                                           lope_crossfade **states);
LOPE_API void lope_crossfade_destroy(lope_crossfade *states);
/** Blends toward a state from the weights as they are, at a pace that takes `seconds` from 0 to 1. With 0,
 * the next advance completes it. */
LOPE_API lope_result lope_crossfade_enter(lope_crossfade *states, uint32_t state, double seconds);
LOPE_API lope_result lope_crossfade_advance(lope_crossfade *states, double seconds);
LOPE_API double lope_crossfade_weight(const lope_crossfade *states, uint32_t state);
/** The lope_blend_event bits of a state in the last advance. */
LOPE_API uint32_t lope_crossfade_events(const lope_crossfade *states, uint32_t state);
/** A curve's value, given its value in each state. */
LOPE_API double lope_crossfade_curve(const lope_crossfade *states, const double *values);
/** @} */

/** @name Slots
 * @{ */

/** A slot: it plays one clip at a time over a branch of the host's graph. */
typedef struct lope_montage lope_montage;

typedef struct lope_montage_def {
    uint32_t size;
    lope_host host;
    bool always_update_source; /**< On. Off, the branch pauses while the slot hides it. */
} lope_montage_def;

LOPE_API lope_result lope_montage_def_init(lope_montage_def *def, size_t size);
LOPE_API lope_result lope_montage_create(const lope_montage_def *def, lope_montage **slot);
LOPE_API void lope_montage_destroy(lope_montage *slot);
/** Starts a clip of `length` seconds, from the present weight. It blends out so as to end with the clip. */
LOPE_API lope_result lope_montage_play(lope_montage *slot, double length, const lope_playback *playback);
/** Blends out early over `seconds`, from the present weight. Nothing happens if no clip plays. */
LOPE_API lope_result lope_montage_stop(lope_montage *slot, double seconds);
/** Advances the slot and, unless NULL, the states of the branch under it. A branch that pauses completes its
 * transition first. */
LOPE_API lope_result lope_montage_advance(lope_montage *slot, double seconds, lope_crossfade *source);
/** In the clip's seconds. */
LOPE_API double lope_montage_time(const lope_montage *slot);
LOPE_API double lope_montage_weight(const lope_montage *slot);
/** The lope_blend_event bits of the last advance. */
LOPE_API uint32_t lope_montage_events(const lope_montage *slot);
/** LOPE_SYNC_FADING_SLOT while it blends out, and otherwise LOPE_SYNC_SLOT. */
LOPE_API lope_sync_role lope_montage_sync_role(const lope_montage *slot);
/** @} */

#ifdef __cplusplus
}
#endif

#endif
