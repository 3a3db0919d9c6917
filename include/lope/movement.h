/** @file
 * Characters: upright capsules that walk, fall, fly and swim through a lope_collision. Modelled on Unreal's
 * CharacterMovementComponent.
 *
 * A character's position is its feet, the capsule's lowest point. "Up" is against its gravity. Vectors are
 * the world's. Defaults are given in centimetres, and scale to the world's space.
 *
 * Between lope_world_begin and lope_world_end, a call that changes the world, or creates or destroys a
 * character, gives LOPE_ERROR_STATE. Meanwhile a character and its pawn belong to the thread that moves it.
 *
 * From within a character's hook, recorder or other callback, a call that would destroy or reshape that
 * character, or destroy its world, is refused. The callbacks of a lope_collision and of a lope_host must
 * change no lope object.
 */
#ifndef LOPE_MOVEMENT_H
#define LOPE_MOVEMENT_H

#include "lope/collision.h"
#include "lope/pawn.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Characters, and what they share: a space, a collision, materials and a tick number. */
typedef struct lope_world lope_world;
/** One capsule, with its settings, its state and its pawn. */
typedef struct lope_character lope_character;

/** Rises when a release changes trajectories. Peers must agree on it. Snapshots of earlier ones open. */
LOPE_API uint32_t lope_simulation_version(void);

/** @name Settings
 * @{ */

/** How a character moves. Speeds are units a second, and frictions are shares a second. */
typedef struct lope_settings {
    uint32_t size;
    uint32_t collision_mask; /**< The layers that block; all but the top 8 bits. */
    uint32_t trigger_mask;   /**< The layers that raise `entered` and `left`; none. */

    uint32_t
        character_layers;    /**< 1. Two block each other only if each one's mask has a layer of the other. */
    uint32_t character_mask; /**< All. */

    double radius;               /**< 34. */
    double half_height;          /**< 88; at least the radius. */
    double crouched_half_height; /**< 40; counts as at least the radius. */
    double eye_depth;            /**< 24, from the top of the capsule down to the eyes. */

    double max_walk_speed;   /**< 600. Also bounds air control. */
    double max_crouch_speed; /**< 300. */
    double max_swim_speed;   /**< 300. */
    double max_fly_speed;    /**< 600. */
    double max_custom_speed; /**< 600. */
    double min_analog_speed; /**< 0; the top speed under the slightest input. */
    double max_acceleration; /**< 2048. */

    double ground_friction;               /**< 8; turns the velocity toward the input, and brakes. */
    double braking_friction_factor;       /**< 2; scales friction while braking. */
    double braking_friction;              /**< 0; see `use_separate_braking_friction`. */
    double braking_deceleration_walking;  /**< 2048. */
    double braking_deceleration_falling;  /**< 0. */
    double braking_deceleration_flying;   /**< 0. */
    double braking_deceleration_swimming; /**< 0. */
    double braking_substep;               /**< 1/33 s. */
    double max_substep;                   /**< 0.05 s. */
    uint32_t max_iterations;              /**< 8 substeps in a tick; the last takes all the time left. */

    uint32_t jump_max_count;   /**< 1. */
    double jump_velocity;      /**< 420. */
    double jump_max_hold_time; /**< 0; how long holding sustains a jump. */
    double coyote_time;        /**< 0; how long after a ledge a jump still counts as from the ground. */
    double jump_buffer_time;   /**< 0; how long before landing a press still jumps. */

    double max_step_height;         /**< 45. */
    double walkable_floor_angle;    /**< 44.765. */
    double perch_radius_threshold;  /**< 0; this much of the capsule's rim cannot stand on a ledge alone. */
    double perch_additional_height; /**< 40; how far below a step the rim may find its ground. */

    double air_control;          /**< 0.05; the share of `max_acceleration` in the air. */
    double air_boost_multiplier; /**< 2; scales air control at low speed. 0 turns that off. */
    double air_boost_threshold;  /**< 25; that speed. */
    double air_strafe_speed; /**< 0. Above 0, air control bounds only the speed along the input, by this. */
    double falling_lateral_friction; /**< 0. */
    double gravity_scale;            /**< 1, times 980. */
    lope_vec3 gravity_direction;     /**< The space's down. Of any length but 0. */
    double terminal_velocity;        /**< 4000. */
    double fluid_friction;           /**< 0.3; of the air, and of water that names none. */
    double buoyancy;                 /**< 1; the share of gravity that full immersion cancels. */
    double mass;                     /**< 100 kg. */

    double rotation_rate;   /**< 360 a second. Negative is instant. */
    lope_vec3 plane_normal; /**< Zero; see `constrain_to_plane`. */
    double plane_offset;    /**< 0; the plane's distance from the origin, for `snap_to_plane`. */

    double max_float_speed;    /**< 1200, in LOPE_MODE_FLOATING. */
    double float_acceleration; /**< 4000. */
    double float_deceleration; /**< 8000. */
    double turning_boost;      /**< 8; how quickly floating turns toward the input. */

    double push_impulse;         /**< 500 kg cm/s, on a dynamic body at rest. */
    double push_force;           /**< 750,000 kg cm/s², on one that moves. */
    double max_touch_impulse;    /**< 250 kg cm/s, on one that runs into the character. */
    double standing_force_scale; /**< 1, times the character's weight, on one that it stands on. */
    double repulsion;            /**< 2.5 cm/s², times its mass, on one that it overlaps. */

    double
        former_base_half_life; /**< -1: root motion in the air keeps a base's velocity. From 0 s, it fades. */
    double time_scale; /**< 1; of this character's own time, for slow motion. At 0 it is only carried and
                          pushed. */

    bool use_separate_braking_friction;   /**< Off. Brakes by `braking_friction`, not the mode's friction. */
    bool maintain_horizontal_velocity;    /**< On. Off keeps the speed along a ramp instead. */
    bool can_walk_off_ledges;             /**< On. */
    bool can_walk_off_ledges_crouched;    /**< Off. */
    bool can_crouch;                      /**< On. */
    bool gravity_while_jumping;           /**< On. */
    bool orient_to_movement;              /**< Off. Turns toward the input. */
    bool use_controller_desired_rotation; /**< Off. Turns toward the view. */
    bool use_controller_yaw;              /**< Off. Copies the view's yaw at once. */
    bool rotate_during_animation;         /**< Off. Lets those three turn under animation root motion. */
    bool follow_view_pitch;               /**< Off. Tilts input by the view, off the ground and in water. */
    bool impart_base_velocity_x;          /**< On. Leaving a base keeps its velocity along forward. */
    bool impart_base_velocity_y;          /**< On. Along right. */
    bool impart_base_velocity_z;          /**< On. Along up. */
    bool impart_base_velocity_angular;    /**< On. The part that comes of its turning. */
    bool ignore_base_rotation;            /**< Off. */
    bool turn_view_with_base;             /**< Off. */
    bool constrain_to_plane;              /**< Off. No move has a part along `plane_normal`. */
    bool snap_to_plane;                   /**< Off. Puts a constrained character onto the plane. */
    bool rate_independent;                /**< Off. Starts, turns and stops alike at every tick rate. */
    bool scale_push_to_velocity;          /**< On. A push fades as the body nears the character's speed. */
    bool nav_sweeps;                      /**< Off. Nav-walking is blocked by what moves. */
    bool nav_follows_geometry;            /**< Off. Nav-walking takes its height from a ray. */
    bool ignore_time_dilation;            /**< Off. */
    bool shoves; /**< Off. Pushes characters in its way, at its share of their masses times its speed. */
    bool bears_others; /**< On. Off makes those who land on its head slide off. */
} lope_settings;

typedef enum lope_preset {
    LOPE_PRESET_DEFAULT,
    LOPE_PRESET_THIRD_PERSON, /**< Larger, springier, and turning toward its movement. */
    LOPE_PRESET_FLOATING,     /**< A sphere for LOPE_MODE_FLOATING. */
    LOPE_PRESET_SPECTATOR,    /**< That sphere, flying where it looks. It blocks no character. */
    LOPE_PRESET_PLATFORMER, /**< Sharp starts and stops, full air control, and a double jump that a hold makes
                               higher. */
    LOPE_PRESET_ARENA /**< Fast, facing its view, and gaining speed by strafing in the air, modelled on Quake.
                       */
} lope_preset;

/** Fills in a preset, scaled to `space`, which should be the world's. */
LOPE_API lope_result lope_settings_init(lope_settings *settings, size_t size, const lope_space *space,
                                        lope_preset preset);
/** Sets `jump_velocity` and `gravity_scale` for a jump of this height and time to its apex. */
LOPE_API lope_result lope_settings_shape_jump(lope_settings *settings, const lope_space *space, double height,
                                              double seconds);

typedef enum lope_setting_type {
    LOPE_SETTING_NUMBER, /**< double */
    LOPE_SETTING_WHOLE,  /**< uint32_t */
    LOPE_SETTING_SWITCH, /**< bool */
    LOPE_SETTING_VECTOR  /**< lope_vec3 */
} lope_setting_type;

/** A field of lope_settings, for files and editors.  */
typedef struct lope_setting {
    const char *name;
    lope_setting_type type;
    uint32_t offset;
    double low, high; /**< Its range, in centimetres where `is_length`. */
    bool is_length;   /**< It scales with the space. */
} lope_setting;

/** The fields in order, in static storage, and NULL past the last. */
LOPE_API const lope_setting *lope_setting_at(uint32_t index);
/** @} */

/** @name Worlds
 * @{ */

typedef struct lope_world_def {
    uint32_t size;
    lope_host host;
    lope_space space;
    const lope_collision *collision; /**< Copied. NULL is empty space. */
    lope_simd simd;
    bool characters_collide; /**< Off by default. */
    /** 32. Each takes 52 KB, comes with one of the first characters, and is lent to whoever walks on fine
     * triangles. They affect speed alone. */
    uint32_t large_caches;
} lope_world_def;

LOPE_API lope_result lope_world_def_init(lope_world_def *def, size_t size);
/** What the collision's `user` points to must outlive the world. */
LOPE_API lope_result lope_world_create(const lope_world_def *def, lope_world **world);
/** Destroys the world's characters too. From within one of their callbacks, it logs a refusal instead. */
LOPE_API void lope_world_destroy(lope_world *world);

/** Runs one tick of 0 to 10 seconds: begin, the whole range, and end. */
LOPE_API lope_result lope_world_tick(lope_world *world, double seconds);
/** Opens a tick, and advances the tick number. Until its end, nothing may be created or destroyed. */
LOPE_API lope_result lope_world_begin(lope_world *world, double seconds);
/** Moves the characters from index `first` on, but for those that this tick has moved already. Ranges that do
 * not overlap may run on several threads. */
LOPE_API lope_result lope_world_range(lope_world *world, uint32_t first, uint32_t count);
/** Closes the tick, and parts characters that ran into each other. */
LOPE_API lope_result lope_world_end(lope_world *world);

/** The number of the running or last tick. The first is 1, so move bodies for this plus 1 before a tick. */
LOPE_API uint64_t lope_world_tick_number(const lope_world *world);
/** Winds the tick number to where a rollback or a server says that it is. */
LOPE_API lope_result lope_world_set_tick_number(lope_world *world, uint64_t tick);
/** Scales the time of later ticks by 0 to 100, for all characters that do not ignore it. */
LOPE_API lope_result lope_world_set_time_dilation(lope_world *world, double dilation);

LOPE_API uint32_t lope_world_character_count(const lope_world *world);
/** Characters stand in order of their ids. NULL past the last. */
LOPE_API lope_character *lope_world_character_at(const lope_world *world, uint32_t index);
/** NULL if no character has this id. */
LOPE_API lope_character *lope_world_find_character(const lope_world *world, uint64_t id);
/** These three live as long as the world. */
LOPE_API const lope_collision *lope_world_collision(const lope_world *world);
LOPE_API const lope_space *lope_world_space(const lope_world *world);
LOPE_API const lope_host *lope_world_host(const lope_world *world);
/** A moving or dynamic body as of a tick. If it is gone, or the host's numbers are not sound, this returns
 * false and describes a body at rest at the origin. */
LOPE_API bool lope_world_body(const lope_world *world, uint64_t tick, uint64_t body, lope_body_state *state);

/** Holds each pawn's input, and its jump and crouch by the LOPE_COMMAND_JUMP_HELD and LOPE_COMMAND_CROUCH
 * bits of `buttons`, in one call for languages whose calls are dear. `count` is the number of characters, and
 * the arrays are in their order. Either may be NULL. Not during a tick. */
LOPE_API lope_result lope_world_hold_inputs(lope_world *world, const lope_vec3 *inputs,
                                            const uint8_t *buttons, uint32_t count);
/** Likewise reads every character, into those arrays that are not NULL. `modes` gets lope_mode values. */
LOPE_API lope_result lope_world_read_characters(const lope_world *world, lope_vec3 *positions,
                                                lope_vec3 *velocities, double *yaws, uint8_t *modes,
                                                uint32_t count);

/** Which characters a question is about. */
typedef struct lope_character_filter {
    uint32_t mask;    /**< A character counts if its `character_layers` share a bit with this. */
    uint64_t ignored; /**< Left out, unless 0. */
} lope_character_filter;

/** These three are as lope_collision_sweep, _ray and _overlap, but see characters and nothing else. A hit's
 * `surface.body` is the character's id. A hook sees them where its tick began. Between ticks they are seen as
 * they stand, by one thread at a time, and the first call after a change may allocate. */
LOPE_API bool lope_world_sweep_characters(lope_world *world, lope_character_filter filter,
                                          const lope_capsule *capsule, lope_vec3 move, lope_hit *hit);
LOPE_API bool lope_world_ray_characters(lope_world *world, lope_character_filter filter, lope_vec3 from,
                                        lope_vec3 move, lope_hit *hit);
LOPE_API uint32_t lope_world_overlap_characters(lope_world *world, lope_character_filter filter,
                                                const lope_capsule *capsule, lope_hit *hits,
                                                uint32_t capacity);

/** What a floor does to those who walk on it. */
typedef struct lope_material {
    uint32_t size;
    double friction_scale;      /**< 1; scales friction and braking. */
    double acceleration_scale;  /**< 1. */
    double speed_scale;         /**< 1. */
    double walkable_angle;      /**< -1; from 0 on, it replaces the character's. */
    lope_vec3 surface_velocity; /**< Zero; a conveyor's. It turns with a moving body. */
} lope_material;

LOPE_API lope_result lope_material_init(lope_material *material, size_t size);
/** Gives a meaning to a lope_surface's material number, which must be under 65,536. */
LOPE_API lope_result lope_world_set_material(lope_world *world, uint32_t number,
                                             const lope_material *material);

/** Finds the place nearest to `wanted`, within `reach`, where a character with these settings (NULL: the
 * defaults) overlaps nothing, and no character that would block it. LOPE_ERROR_NOT_FOUND if there is none. */
LOPE_API lope_result lope_world_find_free_place(const lope_world *world, const lope_settings *settings,
                                                lope_vec3 wanted, double reach, lope_vec3 *position);
/** @} */

/** @name Characters
 * @{ */

typedef enum lope_mode {
    LOPE_MODE_NONE,
    LOPE_MODE_WALKING,
    LOPE_MODE_NAV_WALKING,
    LOPE_MODE_FALLING,
    LOPE_MODE_FLYING,
    LOPE_MODE_SWIMMING,
    LOPE_MODE_FLOATING, /**< The floating pawn's and the spectator's: no gravity, floors or water. */
    LOPE_MODE_CUSTOM    /**< An extension moves it, and the sub-mode is that extension's id. */
} lope_mode;

/** "walking", "nav_walking" and so on, in static storage. NULL for a value that is no mode. */
LOPE_API const char *lope_mode_name(lope_mode mode);

typedef struct lope_character_def {
    uint32_t size;
    uint64_t id; /**< Orders ties, and names it in snapshots. 0 takes the highest id so far plus 1. */
    lope_vec3 position, velocity;
    double yaw;                    /**< Of the body and of the view. */
    lope_mode mode;                /**< Walking, which falls if there is no floor. */
    const lope_settings *settings; /**< Copied. NULL is LOPE_PRESET_DEFAULT. */
    uint32_t max_events;           /**< In one tick: 16, and from 2 to 255. Extensions add their own. */
    uint32_t max_sources;          /**< Of root motion: 3, and at most 16. */
    void *user;
} lope_character_def;

LOPE_API lope_result lope_character_def_init(lope_character_def *def, size_t size);
/** Makes a character, frees it from what it overlaps, and looks for its floor. The world owns it.
 * LOPE_ERROR_EXISTS if the id is taken. */
LOPE_API lope_result lope_character_create(lope_world *world, const lope_character_def *def,
                                           lope_character **character);
/** During a tick, or from within one of its callbacks, it logs a refusal instead. From within an authority's
 * callback, it takes effect when the authority's call returns. */
LOPE_API void lope_character_destroy(lope_character *character);

/** The pawn that steers it, which lives as long as it does. */
LOPE_API lope_pawn *lope_character_pawn(lope_character *character);
LOPE_API lope_world *lope_character_world(const lope_character *character);
LOPE_API uint64_t lope_character_id(const lope_character *character);
LOPE_API void *lope_character_user(const lope_character *character);
LOPE_API lope_vec3 lope_character_position(const lope_character *character);
/** On the ground, in a custom mode and within a `move` hook, its own. Otherwise its frame's is added. */
LOPE_API lope_vec3 lope_character_velocity(const lope_character *character);
/** Relative to its frame: to its base, or in the air to the one that it left. Animate with this. */
LOPE_API lope_vec3 lope_character_own_velocity(const lope_character *character);
/** What carries it moves at this, in the world. */
LOPE_API lope_vec3 lope_character_frame_velocity(const lope_character *character);
LOPE_API double lope_character_yaw(const lope_character *character);
LOPE_API lope_mode lope_character_mode(const lope_character *character);
LOPE_API uint8_t lope_character_sub_mode(const lope_character *character);
LOPE_API bool lope_character_is_crouched(const lope_character *character);
LOPE_API lope_capsule lope_character_capsule(const lope_character *character);
/** The axes that its yaw refers to: the world's, tilted to its gravity. Valid until its settings change. */
LOPE_API const lope_space *lope_character_space(const lope_character *character);
/** For reading, until they change. */
LOPE_API const lope_settings *lope_character_settings(const lope_character *character);
/** Copies its settings, to be changed and set again. */
LOPE_API lope_result lope_character_copy_settings(const lope_character *character, lope_settings *settings,
                                                  size_t size);
/** What it collides with, as of its running or last tick. For lope_collision_sweep and the like, which see
 * bodies but no characters. */
LOPE_API lope_query lope_character_query(const lope_character *character);

/** A walking capsule floats about this far above its floor. */
#define LOPE_HOVER_CENTIMETRES 2.15

typedef struct lope_floor {
    lope_vec3 normal; /**< Of what holds the capsule. */
    lope_surface surface;
} lope_floor;

/** Fills in what it stands on, or returns false. */
LOPE_API bool lope_character_floor(const lope_character *character, lope_floor *floor);

/** Takes effect at once. A capsule that grew is pushed free in the next tick. */
LOPE_API lope_result lope_character_set_settings(lope_character *character, const lope_settings *settings);
/** Puts the feet here without a sweep, keeps the velocity, and raises `teleported`. Bodies count as of its
 * running or last tick, so one under that place carries it from there. */
LOPE_API lope_result lope_character_teleport(lope_character *character, lope_vec3 position);
/** The velocity counts as lope_character_velocity's does. */
LOPE_API lope_result lope_character_set_velocity(lope_character *character, lope_vec3 velocity);
LOPE_API lope_result lope_character_set_yaw(lope_character *character, double yaw);
/** While stunned, it takes no movement input, jump or request, from whomever. Snapshots hold this. */
LOPE_API lope_result lope_character_set_stunned(lope_character *character, bool is_stunned);
/** `sub_mode` is an extension's id for LOPE_MODE_CUSTOM, and otherwise 0. */
LOPE_API lope_result lope_character_set_mode(lope_character *character, lope_mode mode, uint8_t sub_mode);

/** In the next tick, falls through the one-sided floor that it stands on, and no other. On any other floor it
 * does nothing. It travels in the command, so a client predicts it. */
LOPE_API lope_result lope_character_drop_through(lope_character *character);

typedef enum lope_launch_flag {
    LOPE_LAUNCH_ADD_HORIZONTAL = 1 << 0,
    LOPE_LAUNCH_ADD_VERTICAL = 1 << 1
} lope_launch_flag;

/** In the next tick, replaces its own velocity, or adds to it by `flags`, and starts a fall. The latest wins.
 */
LOPE_API lope_result lope_character_launch(lope_character *character, lope_vec3 velocity, uint32_t flags);
/** Adds to the velocity in the next tick: the impulse over the mass, or with `ignore_mass` all of it. */
LOPE_API lope_result lope_character_add_impulse(lope_character *character, lope_vec3 impulse,
                                                bool ignore_mass);
/** Acts throughout the next tick, as an acceleration of `force` over the mass in kilograms. */
LOPE_API lope_result lope_character_add_force(lope_character *character, lope_vec3 force);
/** @} */

/** @name Events
 * @{ */

typedef enum lope_event_type {
    LOPE_EVENT_JUMPED,
    LOPE_EVENT_APEX,
    LOPE_EVENT_LANDED, /**< With `point`, `surface`, the normal in `vector` and the downward `speed`. */
    LOPE_EVENT_WALKED_OFF_LEDGE,
    LOPE_EVENT_MODE_CHANGED, /**< With the modes. */
    LOPE_EVENT_HIT,          /**< Once a tick for a body; as for a landing, with the `speed` into it. */
    LOPE_EVENT_CRUSHED,      /**< With the pusher's `surface`, `point`, and normal in `vector`. */
    LOPE_EVENT_CROUCHED,
    LOPE_EVENT_STOOD,
    LOPE_EVENT_TELEPORTED,      /**< Do not read this tick's move as speed. */
    LOPE_EVENT_ENTERED,         /**< With the trigger's id in `surface`. */
    LOPE_EVENT_LEFT,            /**< Likewise. */
    LOPE_EVENT_PUSHED,          /**< Apply the impulse `vector` at `point` to the body in `surface`. */
    LOPE_EVENT_SOURCE_FINISHED, /**< With the source's id in `code`. */
    LOPE_EVENT_CORRECTED,       /**< The server put a predicting client right, by `vector`. */
    LOPE_EVENT_CUSTOM,          /**< An extension's, with its id in `sub_mode` and its own `code`. */
    LOPE_EVENT_OVERFLOW         /**< `code` events were past `max_events`, or triggers past 6 at once. */
} lope_event_type;

/** "jumped", "walked_off_ledge" and so on, in static storage. NULL for a value that is no type. */
LOPE_API const char *lope_event_name(lope_event_type type);

/** Fields that a type does not name are zero. */
typedef struct lope_event {
    lope_event_type type;
    uint32_t code;
    float speed;
    uint8_t mode, sub_mode, old_mode, old_sub_mode;
    lope_surface surface;
    lope_vec3 point, vector;
} lope_event;

/** The last tick's events, with those of the calls before it, in order. Valid until its next tick, so read
 * them after each tick, not each frame. A call that raises one meanwhile takes its room from the end of a
 * full list. */
LOPE_API const lope_event *lope_character_events(const lope_character *character, uint32_t *count);
/** @} */

/** @name Root motion sources
 * Animation root motion goes through the pawn, and outranks all of these but a warp, which bends it.
 * @{ */

typedef enum lope_source_type {
    LOPE_SOURCE_CONSTANT,        /**< The velocity `vector`, times `time_curve`. */
    LOPE_SOURCE_RADIAL,          /**< `strength` away from `point`, while the centre is within `distance`. */
    LOPE_SOURCE_MOVE_TO,         /**< Takes the feet to `point`. */
    LOPE_SOURCE_MOVE_TO_DYNAMIC, /**< Likewise, toward a `target` that moves, but `distance` short of it. */
    LOPE_SOURCE_JUMP,            /**< An arc of `distance` and `height`, along `vector` or the facing. */
    LOPE_SOURCE_CUSTOM,          /**< The function with the id `function`. */
    /** Bends the animation's root motion, so that after `duration` the feet are at `point`, facing `yaw`.
     * Give what the clip itself covers meanwhile as `vector`, in the animation's axes, and `turn`. It stays
     * `distance` short. */
    LOPE_SOURCE_WARP
} lope_source_type;

typedef enum lope_source_flag {
    LOPE_SOURCE_FLAG_ADDITIVE = 1 << 0, /**< Adds to the velocity. Otherwise the top source replaces it. */
    LOPE_SOURCE_FLAG_IGNORE_VERTICAL = 1 << 1,   /**< Leaves up and down to gravity. */
    LOPE_SOURCE_FLAG_SENSITIVE_LIFTOFF = 1 << 2, /**< Any upward speed leaves the ground. */
    LOPE_SOURCE_FLAG_FULL_LAST_TICK = 1 << 3,    /**< Acts for all of the tick in which it ends. */
    LOPE_SOURCE_FLAG_PULL = 1 << 4,              /**< Radial: toward the point. */
    LOPE_SOURCE_FLAG_LEVEL = 1 << 5,             /**< Radial: the direction has no vertical part. */
    LOPE_SOURCE_FLAG_FACE =
        1 << 6, /**< Radial: turns the character along the direction. Warp: toward the point. */
    LOPE_SOURCE_FLAG_RESTRICT_SPEED = 1 << 7, /**< Move to: never faster than the path itself. */
    LOPE_SOURCE_FLAG_NO_TIMEOUT = 1 << 8,     /**< Jump: the arc goes on until the source is removed. */
    LOPE_SOURCE_FLAG_ON_BODY =
        1 << 9 /**< Warp: `target` is a body, and `point` and `yaw` are in its coordinates. */
} lope_source_flag;

typedef enum lope_finish {
    LOPE_FINISH_KEEP,
    LOPE_FINISH_SET,  /**< The velocity becomes `finish_velocity`. */
    LOPE_FINISH_CLAMP /**< Horizontal and upward speed are held to `finish_speed`. */
} lope_finish;

/** Curves are ids from lope_world_set_curve, where 0 is none. */
typedef struct lope_source_def {
    uint32_t size;
    lope_source_type type;
    uint32_t flags; /**< lope_source_flag bits. */
    lope_finish finish;
    int32_t priority;        /**< The highest override applies, and of equals the earliest. */
    uint16_t function;       /**< From lope_world_set_source_function. */
    uint16_t time_curve;     /**< Over progress: scales constant and radial, and remaps the others. */
    uint16_t distance_curve; /**< Radial: scales it over the share of `distance`. */
    uint16_t path_curves[3]; /**< Move to and jump: an offset along the path, to its right, and up. */
    uint64_t target;         /**< A character whose feet replace `point` while it exists, or 0. */
    double duration;         /**< Negative is endless, except for move to and jump. */
    lope_vec3 vector;        /**< For radial, a fixed direction unless zero. */
    lope_vec3 point;
    double strength, distance, height;
    lope_vec3 finish_velocity;
    double finish_speed;
    double yaw, turn;
} lope_source_def;

/** What a host's source is asked, and answers.  */
typedef struct lope_source_step {
    const lope_character *character;
    const lope_source_def *source;
    double elapsed, seconds; /**< Before this tick, and in it. */
    lope_vec3 velocity;      /**< The answer. */
    double turn;             /**< The answer too: this tick's yaw. */
} lope_source_step;

/** It may run on any thread and again in a replay, so it must depend on the step alone. */
typedef void lope_source_function(void *user, lope_source_step *step);

/** Copies a curve under an id from 1 to 255, in place of any earlier one. */
LOPE_API lope_result lope_world_set_curve(lope_world *world, uint16_t id, const lope_curve *curve);
/** Registers a kind of source under an id from 1 to 255. */
LOPE_API lope_result lope_world_set_source_function(lope_world *world, uint16_t id,
                                                    lope_source_function *function, void *user);

LOPE_API lope_result lope_source_def_init(lope_source_def *def, size_t size);
/** The source first acts in the next tick. `id` may be NULL. LOPE_ERROR_FULL past `max_sources`. */
LOPE_API lope_result lope_character_add_source(lope_character *character, const lope_source_def *def,
                                               uint16_t *id);
/** Ends a source now, by its finish rule. LOPE_ERROR_NOT_FOUND if it has ended already. */
LOPE_API lope_result lope_character_remove_source(lope_character *character, uint16_t id);
/** Whether a source is still there. `elapsed`, unless NULL, gets the seconds for which it has acted. */
LOPE_API bool lope_character_has_source(const lope_character *character, uint16_t id, double *elapsed);
/** Moves a radial, move-to or warp source's `point`, for a target that is no character. */
LOPE_API lope_result lope_character_aim_source(lope_character *character, uint16_t id, lope_vec3 point);
/** @} */

/** @name Extensions and custom modes
 * An extension has hooks around the tick, its own bytes in the command and in snapshots, and may be a mode.
 * Hooks may run on any thread and again in a replay. They may call the lope_character functions on
 * `step->character` that neither create, destroy, step nor restore.
 * @{ */

/** The state of all of a character's extensions together. */
#define LOPE_MAX_EXTENSION_BYTES 1024
/** The part of that which observers get. */
#define LOPE_MAX_OBSERVED_BYTES 96
/** One extension's standing requests in a saved world. */
#define LOPE_MAX_REQUEST_BYTES 1024
/** Higher ids belong to lope's own layers. */
#define LOPE_LAST_HOST_EXTENSION 239

/** The settings that a `before` hook may change for one tick, at no cost. Scale them, so that hooks compose.
 */
typedef struct lope_pace {
    double max_walk_speed, max_crouch_speed, max_acceleration;
    double ground_friction, braking_friction_factor, braking_deceleration_walking;
    double crouched_half_height;
    bool can_walk_off_ledges_crouched;
    bool rotates; /**< False leaves the yaw to the extension, bases and root motion. */
} lope_pace;

/** What a hook is given.  */
typedef struct lope_step {
    lope_character *character;
    uint64_t tick;
    double seconds;        /**< Of the whole tick; above 0. */
    lope_command *command; /**< `before` may change it. */
    lope_pace *pace;       /**< Likewise. */
    uint8_t *state;        /**< The extension's saved bytes, aligned for a double. */
    const uint8_t *input;  /**< Its bytes of the command. They may come from a client, so distrust them. */
    /** As the character was created. A hook that brings speeds of its own scales them by `pace` over this. */
    const lope_pace *base_pace;
    lope_vec3 old_position, old_velocity; /**< At the start of the tick; the velocity is its own. */
    const lope_event *events;             /**< This tick's so far. The list may be full, so let none steer. */
    uint32_t event_count;
    double landing_speed;   /**< Toward the floor, if it has landed in this tick. Otherwise negative. */
    uint8_t teleport_count; /**< Wraps. Save it to learn later whether the character was teleported since. */
    bool has_jumped;        /**< In this tick, or in a paused one just before. */
    bool is_stunned;        /**< The command has no movement or jump. Ignore the requests in `input` too. */
    bool is_prediction;     /**< `character` is lope_character_predict_path's copy: change nothing else. */
} lope_step;

typedef struct lope_extension_def {
    uint32_t size;
    uint8_t id;             /**< From 1 to LOPE_LAST_HOST_EXTENSION. Hooks run in order of id. */
    uint8_t state_version;  /**< Raise it when the state changes otherwise than by growing at its end. */
    uint32_t state_size;    /**< Zeroed at first. Saved as it is, so leave no padding and no pointer in it. */
    uint32_t observed_size; /**< The leading bytes of the state that a network's observers get. */
    uint32_t input_size;    /**< Its share of LOPE_COMMAND_EXTENSION_BYTES. */
    uint32_t request_size;  /**< What `save_requests` writes. */
    uint32_t max_events;    /**< The most that it raises in a tick. The character's list grows by this. */
    uint64_t definition_hash; /**< Of its tuning. A network refuses a peer with another. */
    void *user;
    /** Writes its bytes of a new command, which are zeroed. It may still steer the pawn for that command. Not
     * called in a replay. */
    void (*write_input)(void *user, uint8_t *input);
    /** Whether its hooks would do just what they did in the last tick, for a character that stands still
     * without input. The character sleeps once such a tick has changed nothing, and none of the hooks is
     * called until one says no. */
    bool (*rests)(void *user, const uint8_t *state);
    void (*before)(void *user, const lope_step *step);
    /** Runs the custom mode for `seconds`, and returns the time that it leaves to a mode that it set. */
    double (*move)(void *user, const lope_step *step, double seconds, uint32_t iteration);
    void (*after)(void *user, const lope_step *step);
    /** Carries out a LOPE_CHANGE_ORDER between ticks, by changing `state` alone. Distrust the values. */
    void (*obey)(void *user, uint8_t *state, uint8_t order, lope_vec3 vector);
    /** Whether bytes from a snapshot, aligned for a double, are a state that the hooks can run on. */
    bool (*accepts)(void *user, const uint8_t *state);
    /** Fills the zeroed `state` from a snapshot's of another version or size, which is 0 if the snapshot
     * lacks the extension. False refuses it. If this is NULL, a state of the same version may grow by zeros.
     */
    bool (*upgrade)(void *user, uint8_t *state, const uint8_t *old, uint32_t old_size, uint8_t old_version);
    /** Writes what `write_input` draws on, such as a chosen gait, into zeroed bytes of a saved world. */
    void (*save_requests)(void *user, uint8_t *bytes);
    /** Takes those back, cut or filled with zeros to `request_size`. Distrust them. */
    void (*restore_requests)(void *user, const uint8_t *bytes);
    /** Called when the extension is removed, or its character destroyed. */
    void (*release)(void *user);
} lope_extension_def;

LOPE_API lope_result lope_extension_def_init(lope_extension_def *def, size_t size);
/** Not during a tick. A character has at most 8. Peers must have the same ones. */
LOPE_API lope_result lope_character_add_extension(lope_character *character, const lope_extension_def *def);
/** Not during a tick. If the extension is the mode, the character falls. */
LOPE_API lope_result lope_character_remove_extension(lope_character *character, uint8_t id);
/** An extension's state, or NULL. Valid until one is added or removed. */
LOPE_API uint8_t *lope_character_extension_state(const lope_character *character, uint8_t id);

/** Applies the modes' velocity rule to an input, as a share of `max_acceleration`. In a custom mode,
 * `max_custom_speed` caps `max_speed`. Only in a hook. */
LOPE_API lope_result lope_character_accelerate(lope_character *character, lope_vec3 input, double max_speed,
                                               double friction, double braking_deceleration, double seconds);

typedef enum lope_move_kind {
    LOPE_MOVE_STOP,  /**< Stops at the first hit. */
    LOPE_MOVE_SLIDE, /**< Slides along what it hits. */
    LOPE_MOVE_STEP,  /**< Steps over it if it can, and otherwise slides. */
    LOPE_MOVE_PLACE  /**< Passes through everything, and is no teleport. */
} lope_move_kind;

/** Moves the capsule as the modes do. `hit`, unless NULL, gets the first hit, or a fraction of 1 and no
 * normal. Only in a hook. */
LOPE_API lope_result lope_character_move(lope_character *character, lope_vec3 move, lope_move_kind kind,
                                         lope_hit *hit);
/** Has a body carry the character for as long as its custom mode lasts. 0 is the still world. Otherwise such
 * a mode rides what is under its feet. The velocity becomes relative to the body. Only in a hook. */
LOPE_API lope_result lope_character_set_base(lope_character *character, uint64_t body);
/** Leaves a wall or a rope by a jump with this velocity of its own. All else is as for a jump from the
 * ground: the event, holding, and the air jumps that follow. Only in a hook. */
LOPE_API lope_result lope_character_jump_off(lope_character *character, lope_vec3 velocity);
/** Sweeps a capsule that stands along the character's up, with its lowest point at `from`. It meets what the
 * character would, and what it starts inside of blocks only moves that go deeper. In a hook, it uses what the
 * tick has gathered. */
LOPE_API bool lope_character_probe(const lope_character *character, lope_vec3 from, double radius,
                                   double half_height, lope_vec3 move, lope_hit *hit);
/** Whether the character could stand within `reach` below `position`. Fills in `floor` and `drop`, the way
 * down to where it would hover, unless they are NULL. */
LOPE_API bool lope_character_find_floor(const lope_character *character, lope_vec3 position, double reach,
                                        lope_floor *floor, double *drop);
/** Whether a surface with this unit normal is level enough, by the character's settings and its material. */
LOPE_API bool lope_character_can_walk_on(const lope_character *character, lope_vec3 normal,
                                         const lope_surface *surface);
/** Whether the character would overlap nothing at `position`, with this half height. */
LOPE_API bool lope_character_fits(const lope_character *character, lope_vec3 position, double half_height);
/** Why a move or an action cannot start. */
typedef enum lope_denial {
    LOPE_DENIAL_NONE,
    LOPE_DENIAL_BUSY, /**< Another is running. */
    LOPE_DENIAL_NOT_GROUNDED,
    LOPE_DENIAL_NOT_RAGDOLL,
    LOPE_DENIAL_TOO_SLOW,
    LOPE_DENIAL_FACING_AWAY,
    LOPE_DENIAL_NO_WALL,
    LOPE_DENIAL_TOO_LOW,
    LOPE_DENIAL_TOO_HIGH,
    LOPE_DENIAL_TOO_STEEP,
    LOPE_DENIAL_NO_ROOM,
    LOPE_DENIAL_FORBIDDEN, /**< The surface has LOPE_SURFACE_NO_GRIP, or is a character or a wall that it has
                              run on. */
    LOPE_DENIAL_TOO_THICK,
    LOPE_DENIAL_TOO_FAR,
    LOPE_DENIAL_NOT_IN_AIR,
    LOPE_DENIAL_OFF /**< The definition lacks the move. */
} lope_denial;

/** "no_room" and so on, in static storage. NULL for a value that is no denial. */
LOPE_API const char *lope_denial_name(lope_denial denial);

/** Adds an event to this tick's, or outside a tick to the next one's. */
LOPE_API lope_result lope_character_raise(lope_character *character, const lope_event *event);
/** @} */

/** @name Snapshots and replays
 * @{ */

/** No snapshot is longer. A plain character's is under 512 bytes. */
#define LOPE_MAX_SNAPSHOT_BYTES 6144

/** Writes all that steers the character. `size` gets the length, also with LOPE_ERROR_FULL. */
LOPE_API lope_result lope_character_save(const lope_character *character, uint8_t *bytes, size_t capacity,
                                         size_t *size);
/** Adopts a snapshot of a character with the same id and space, from any process and any release up to this
 * one. The state comes from the snapshot, and the tuning from the character's definition. It checks
 * everything first, allocates nothing, and leaves the pawn alone. Not in a hook. */
LOPE_API lope_result lope_character_restore(lope_character *character, const uint8_t *bytes, size_t size);
/** The hash of the snapshot that it would save. */
LOPE_API uint64_t lope_character_hash(const lope_character *character);
/** The name of the first field in which two snapshots differ, in static storage, or NULL if in none. */
LOPE_API const char *lope_snapshot_difference(const uint8_t *a, size_t a_size, const uint8_t *b,
                                              size_t b_size);

/** Writes every character with its pawn and its extensions' requests, the tick number, the next id and the
 * dilation. `size` gets the length, also with LOPE_ERROR_FULL; with NULL `bytes`, that is all it does. */
LOPE_API lope_result lope_world_save(const lope_world *world, uint8_t *bytes, size_t capacity, size_t *size);

/** How a restore gets the characters that a save has, and loses those that it lacks. */
typedef struct lope_roster {
    void *user;
    /** Creates the character with this id, and its extensions. */
    lope_result (*make)(void *user, lope_world *world, uint64_t id);
    /** Unless NULL, told of a character just before the restore destroys it. */
    void (*forget)(void *user, lope_character *character);
} lope_roster;

/** Adopts a saved world, whole or not at all. Without a `roster`, the world must have the same ids. Restore
 * the bodies first. */
LOPE_API lope_result lope_world_restore(lope_world *world, const uint8_t *bytes, size_t size,
                                        const lope_roster *roster);
/** One hash of the tick number, the next id, the dilation and every character's snapshot. */
LOPE_API uint64_t lope_world_hash(const lope_world *world);

/** Takes the next command from the pawn and the extensions, as a world's tick does. */
LOPE_API lope_result lope_character_consume(lope_character *character, lope_command *command, size_t size);
/** Runs one tick of one character, among the bodies of `tick`. Between a world's begin and end this stands
 * in for the character's share of the range, which then passes it by. That is how a crowd replays. `seconds`
 * is the time before dilation. */
LOPE_API lope_result lope_character_step(lope_character *character, uint64_t tick, double seconds,
                                         const lope_command *command);
/** A manual character moves by lope_character_step alone: the world's ticks pass it by. */
LOPE_API lope_result lope_character_set_manual(lope_character *character, bool is_manual);

typedef enum lope_change_type {
    LOPE_CHANGE_SETTINGS,      /**< To `settings`. */
    LOPE_CHANGE_TELEPORT,      /**< To `vector`. */
    LOPE_CHANGE_VELOCITY,      /**< To `vector`. */
    LOPE_CHANGE_YAW,           /**< To `vector.x`. */
    LOPE_CHANGE_MODE,          /**< To the mode in `option`, plus 256 times the sub-mode. */
    LOPE_CHANGE_LAUNCH,        /**< By `vector`, with the flags in `option`. */
    LOPE_CHANGE_IMPULSE,       /**< By `vector`; `option` is 1 to ignore mass. */
    LOPE_CHANGE_FORCE,         /**< By `vector`. */
    LOPE_CHANGE_ADD_SOURCE,    /**< `source`. */
    LOPE_CHANGE_REMOVE_SOURCE, /**< With the id in `option`. */
    LOPE_CHANGE_AIM_SOURCE,    /**< With the id in `option`, at `vector`. */
    LOPE_CHANGE_STUN,          /**< `option` is 1, or 0 to end it. */
    LOPE_CHANGE_IGNORE_INPUT,  /**< Likewise: how a server's lope_pawn_ignore_input reaches the owner. */
    LOPE_CHANGE_DROP_THROUGH,  /**< At once: how a server's lope_character_drop_through reaches the owner. */
    LOPE_CHANGE_ORDER          /**< For `obey`: `option` is the extension's id, plus 256 times the order. */
} lope_change_type;

/** One of the calls that change a character between ticks, as data. */
typedef struct lope_change {
    lope_change_type type;
    uint32_t option;
    lope_vec3 vector;
    const lope_settings *settings;
    const lope_source_def *source;
    uint64_t tick; /**< That it comes before, so that a replay sees the same bodies. 0 is the next. */
} lope_change;

/** Sees each valid change before it is made. Any result but LOPE_OK refuses it. What the change points to
 * lasts for the call alone. */
typedef lope_result lope_recorder(void *user, const lope_character *character, const lope_change *change);

/** Makes the call that a change stands for. */
LOPE_API lope_result lope_character_apply(lope_character *character, const lope_change *change);
/** Sets or, with NULL, clears the one recorder. It does not see the calls of hooks, which a replay repeats.
 * LOPE_ERROR_EXISTS if there is one already, such as a predictor's. */
LOPE_API lope_result lope_character_set_recorder(lope_character *character, lope_recorder *recorder,
                                                 void *user);
/** @} */

/** @name Looking ahead, drawing and debugging
 * None of this changes how a character moves.
 * @{ */

/** Where it would stop on open, level ground if its input ended now, with ticks of `seconds`.
 * LOPE_ERROR_NOT_FOUND if that takes over a minute. */
LOPE_API lope_result lope_character_predict_stop(const lope_character *character, double seconds,
                                                 lope_vec3 *position);
/** Its position after each of `count` ticks of `seconds` under one command, with bodies standing still. A
 * NULL command goes on with the last movement input. */
LOPE_API lope_result lope_character_predict_path(const lope_character *character, const lope_command *command,
                                                 double seconds, lope_vec3 *positions, uint32_t count);

typedef struct lope_drawn {
    lope_vec3 position; /**< The feet, between two ticks. */
    lope_vec3 smoothed; /**< The same, gliding over stairs. Put the mesh here. */
    lope_vec3 eye;      /**< Gliding over stairs and crouches. */
    double yaw;
} lope_drawn;

/** The character a `fraction` of the way from its last tick but one to its last. */
LOPE_API lope_drawn lope_character_drawn(const lope_character *character, double fraction);

/** Holds a camera behind the view, and out of walls. */
typedef struct lope_spring_arm {
    uint32_t size;
    double max_length;       /**< 400. */
    double probe_radius;     /**< 12. */
    double return_half_life; /**< 0.1 s. It shortens at once, and grows back by this. */
    lope_vec3 offset;        /**< Zero. From the eye to the arm's root: along the view, right, and up. */
    double length;           /**< Now. */
} lope_spring_arm;

LOPE_API lope_result lope_spring_arm_init(lope_spring_arm *arm, size_t size, const lope_space *space);
/** Lets a frame of `seconds` pass, and gives the camera's position. `eye` comes from lope_character_drawn. */
LOPE_API lope_result lope_spring_arm_update(lope_spring_arm *arm, const lope_character *character,
                                            lope_vec3 eye, double seconds, lope_vec3 *camera);

typedef enum lope_line_kind {
    LOPE_LINE_CAPSULE,
    LOPE_LINE_SWEEP,
    LOPE_LINE_CONTACT,
    LOPE_LINE_FLOOR
} lope_line_kind;

typedef void lope_line_function(void *user, lope_line_kind kind, lope_vec3 from, lope_vec3 to);

/** Has each of the character's ticks drawn as lines, on the thread that runs it. NULL ends that. */
LOPE_API lope_result lope_character_set_debug_draw(lope_character *character, lope_line_function *draw,
                                                   void *user);

typedef enum lope_refusal {
    LOPE_REFUSAL_NONE,
    LOPE_REFUSAL_FORBIDDEN, /**< The surface has LOPE_SURFACE_NO_STEP, or is a character. */
    LOPE_REFUSAL_TOO_HIGH,  /**< The obstacle or the landing is more than a step above the floor. */
    LOPE_REFUSAL_NO_ROOM,   /**< The raised capsule could not go forward. */
    LOPE_REFUSAL_TOO_STEEP,
    LOPE_REFUSAL_ON_THE_RIM /**< The contact is too far from the axis to perch on. */
} lope_refusal;

/** Why the last step up that it tried was refused, or LOPE_REFUSAL_NONE if it was not. */
LOPE_API lope_refusal lope_character_step_refusal(const lope_character *character);
/** The same for the last thing that it fell onto. */
LOPE_API lope_refusal lope_character_landing_refusal(const lope_character *character);
/** "too high" and so on, in static storage. NULL for a value that is no refusal. */
LOPE_API const char *lope_refusal_name(lope_refusal refusal);
/** @} */

#ifdef __cplusplus
}
#endif

#endif
