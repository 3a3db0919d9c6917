/** @file
 * Turns device events into actions, modelled on Unreal's Enhanced Input. It needs no other layer.
 *
 * A lope_assets holds the shared definitions: actions, and contexts that map keys to them. A lope_input
 * holds one player's state. Feed it keys, tick it once a frame, then poll its actions or let it call you.
 *
 * - **Names** identify actions, contexts and profiles, so they stay good when assets are reloaded. An unknown
 *   one is refused with LOPE_ERROR_NOT_FOUND and the nearest valid name.
 * - **Pointers that lope returns** last until the assets or the profile that they describe next change.
 * - **Queries that fill a list** write up to `capacity` items, and return how many there are.
 * - **Threads.** Inputs that share assets may tick on different threads. Changing the assets, or creating or
 *   destroying an input, changes the assets and every input that uses them.
 */
#ifndef LOPE_INPUT_H
#define LOPE_INPUT_H

#include "lope/core.h"
#include "lope/keys.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Actions and contexts, which players share. */
typedef struct lope_assets lope_assets;
/** One player's keys, active contexts, actions and profiles. */
typedef struct lope_input lope_input;
/** A set of bindings that come and go together. */
typedef struct lope_listener lope_listener;

/** @name Keys, states and events
 * @{ */

typedef enum lope_device {
    LOPE_DEVICE_ANY = 0,
    LOPE_DEVICE_KEYBOARD,
    LOPE_DEVICE_MOUSE,
    LOPE_DEVICE_GAMEPAD,
    LOPE_DEVICE_OTHER
} lope_device;

typedef enum lope_value_type {
    LOPE_VALUE_BOOL = 0,
    LOPE_VALUE_AXIS1D,
    LOPE_VALUE_AXIS2D,
    LOPE_VALUE_AXIS3D
} lope_value_type;

typedef struct lope_key_info {
    const char *name, *display_name;
    lope_device device;
    lope_value_type value_type; /**< A button is a bool. */
    bool is_relative;           /**< Samples sum and last one tick, as a mouse's do. */
} lope_key_info;

typedef enum lope_action_state {
    LOPE_ACTION_NONE = 0,
    LOPE_ACTION_ONGOING,
    LOPE_ACTION_TRIGGERED
} lope_action_state;

/** Each `started` is followed by exactly one `completed` or `canceled`. */
typedef enum lope_action_event {
    LOPE_ON_TRIGGERED = 1 << 0, /**< Every tick in the triggered state. */
    LOPE_ON_STARTED = 1 << 1,   /**< The state was none, and is no longer. */
    LOPE_ON_ONGOING = 1 << 2,   /**< Every tick in the ongoing state, unless it has just started. */
    LOPE_ON_CANCELED = 1 << 3,  /**< From ongoing to none. */
    LOPE_ON_COMPLETED = 1 << 4, /**< From triggered to none. */
    LOPE_ON_ANY = 31
} lope_action_event;

typedef struct lope_names {
    const char *const *names;
    uint32_t count;
} lope_names;

/** How many letters to add, drop, change or swap to turn one name into the other, whatever their case. With
 * it an adapter finds the nearest valid name. */
LOPE_API uint32_t lope_name_distance(const char *a, const char *b);

/** @}
 * @name Modifiers and triggers
 * docs/input.md gives the rule and the defaults of each.
 * @{ */

#define LOPE_CUSTOM_PARAMETERS 4

typedef enum lope_modifier_type {
    LOPE_MODIFIER_DEAD_ZONE = 0,
    LOPE_MODIFIER_SCALAR,
    LOPE_MODIFIER_SCALE_BY_DELTA_TIME,
    LOPE_MODIFIER_NEGATE,
    LOPE_MODIFIER_SWIZZLE,
    LOPE_MODIFIER_SMOOTH,
    LOPE_MODIFIER_SMOOTH_DELTA,
    LOPE_MODIFIER_CURVE_EXPONENTIAL,
    LOPE_MODIFIER_CURVE_USER,
    LOPE_MODIFIER_FOV_SCALING,
    LOPE_MODIFIER_TO_WORLD_SPACE,
    LOPE_MODIFIER_ROTATE_BY_YAW,
    LOPE_MODIFIER_CLAMP,
    LOPE_MODIFIER_MAP_RANGE,
    LOPE_MODIFIER_NORMALIZE,
    LOPE_MODIFIER_MAGNITUDE,
    LOPE_MODIFIER_SMOOTH_NUDGE,
    LOPE_MODIFIER_CUSTOM
} lope_modifier_type;

typedef enum lope_dead_zone_shape {
    LOPE_DEAD_ZONE_RADIAL = 0,
    LOPE_DEAD_ZONE_AXIAL,
    LOPE_DEAD_ZONE_UNSCALED_RADIAL
} lope_dead_zone_shape;

typedef enum lope_axis {
    LOPE_AXIS_X = 1 << 0,
    LOPE_AXIS_Y = 1 << 1,
    LOPE_AXIS_Z = 1 << 2
} lope_axis;

/** The letters name the sources of x, y and z. */
typedef enum lope_swizzle {
    LOPE_SWIZZLE_YXZ = 0,
    LOPE_SWIZZLE_ZYX,
    LOPE_SWIZZLE_XZY,
    LOPE_SWIZZLE_YZX,
    LOPE_SWIZZLE_ZXY
} lope_swizzle;

typedef enum lope_smoothing {
    LOPE_SMOOTHING_LERP = 0,
    LOPE_SMOOTHING_INTERP_TO,
    LOPE_SMOOTHING_CONSTANT,
    LOPE_SMOOTHING_CIRCULAR_IN,
    LOPE_SMOOTHING_CIRCULAR_OUT,
    LOPE_SMOOTHING_CIRCULAR_IN_OUT,
    LOPE_SMOOTHING_EASE_IN,
    LOPE_SMOOTHING_EASE_OUT,
    LOPE_SMOOTHING_EASE_IN_OUT,
    LOPE_SMOOTHING_EXPO_IN,
    LOPE_SMOOTHING_EXPO_OUT,
    LOPE_SMOOTHING_EXPO_IN_OUT,
    LOPE_SMOOTHING_SIN_IN,
    LOPE_SMOOTHING_SIN_OUT,
    LOPE_SMOOTHING_SIN_IN_OUT
} lope_smoothing;

/** Changes a value. Each type reads only the fields that name it. */
typedef struct lope_modifier {
    uint32_t size;
    lope_modifier_type type;
    lope_dead_zone_shape shape;              /**< dead_zone */
    uint32_t axes;                           /**< negate: lope_axis bits. */
    lope_swizzle order;                      /**< swizzle */
    lope_smoothing method;                   /**< smooth_delta */
    double lower, upper;                     /**< dead_zone */
    lope_vec3 scale;                         /**< scalar */
    double window;                           /**< smooth */
    double speed;                            /**< smooth_delta */
    lope_vec3 exponent;                      /**< curve_exponential; smooth_delta reads x. */
    lope_curve curves[3];                    /**< curve_user: an empty curve leaves its axis alone. */
    double fov_scale;                        /**< fov_scaling */
    lope_vec3 min, max;                      /**< clamp */
    double in_min, in_max, out_min, out_max; /**< map_range */
    bool clamp;                              /**< map_range */
    double rate;                             /**< smooth_nudge */
    const char *custom;                      /**< custom: the name of a lope_custom_type. */
    double parameters[LOPE_CUSTOM_PARAMETERS];
} lope_modifier;

typedef enum lope_trigger_type {
    LOPE_TRIGGER_DOWN = 0,
    LOPE_TRIGGER_PRESSED,
    LOPE_TRIGGER_RELEASED,
    LOPE_TRIGGER_HOLD,
    LOPE_TRIGGER_HOLD_AND_RELEASE,
    LOPE_TRIGGER_TAP,
    LOPE_TRIGGER_REPEATED_TAP,
    LOPE_TRIGGER_PULSE,
    LOPE_TRIGGER_CHORD,
    LOPE_TRIGGER_TOGGLE,
    LOPE_TRIGGER_FLICK,
    LOPE_TRIGGER_HAIR,
    LOPE_TRIGGER_BLOCK_BY,
    LOPE_TRIGGER_COOLDOWN,
    LOPE_TRIGGER_COMBO,
    LOPE_TRIGGER_CUSTOM
} lope_trigger_type;

/** A step of a combo, or an action that cancels one. */
typedef struct lope_combo_step {
    const char *action;
    uint32_t events;   /**< lope_action_event bits. */
    double time_limit; /**< Since the step before. The first step and cancel actions have none. */
} lope_combo_step;

/** Gives a value a state. Each type reads the first three fields after `type`, and those that name it. */
typedef struct lope_trigger {
    uint32_t size;
    lope_trigger_type type;
    double actuation_threshold;
    double release_threshold; /**< Negative, the default, means the actuation threshold. */
    bool affected_by_time_dilation;
    bool one_shot;                                 /**< hold */
    bool trigger_on_start;                         /**< pulse */
    bool only_last_in_chord;                       /**< chord */
    uint32_t taps;                                 /**< repeated_tap */
    uint32_t limit;                                /**< pulse: 0 is no limit. */
    double hold_time;                              /**< hold, hold_and_release */
    double tap_time;                               /**< tap, repeated_tap */
    double repeat_delay;                           /**< repeated_tap */
    double interval;                               /**< pulse */
    double flick_time, rest;                       /**< flick */
    double duration;                               /**< cooldown */
    const char *action;                            /**< chord */
    lope_names actions;                            /**< block_by */
    const lope_combo_step *steps, *cancel_actions; /**< combo */
    uint32_t step_count, cancel_action_count;
    double total_time_limit; /**< combo: 0 is no limit. */
    const char *custom;      /**< custom: the name of a lope_custom_type. */
    double parameters[LOPE_CUSTOM_PARAMETERS];
} lope_trigger;

LOPE_API lope_result lope_modifier_init(lope_modifier *modifier, size_t size, lope_modifier_type type);
LOPE_API lope_result lope_trigger_init(lope_trigger *trigger, size_t size, lope_trigger_type type);

/** Modifiers, which run in order, and then triggers. Each list holds up to 64. */
typedef struct lope_rules {
    const lope_modifier *modifiers;
    uint32_t modifier_count;
    const lope_trigger *triggers;
    uint32_t trigger_count;
} lope_rules;

/** What a custom modifier or trigger is given, on every tick. It may poll `input`, but change nothing. */
typedef struct lope_custom_call {
    const lope_input *input;
    lope_vec3 value;
    double seconds, game_seconds;
    const double *parameters;
    void *state; /**< This use's own, for this player. It starts as zeros, and may move between ticks. */
    void *user;
} lope_custom_call;

typedef enum lope_trigger_role {
    LOPE_TRIGGER_ROLE_EXPLICIT = 0, /**< One of a list's explicit triggers must fire. */
    LOPE_TRIGGER_ROLE_IMPLICIT,     /**< All of its implicit ones must. */
    LOPE_TRIGGER_ROLE_BLOCKER       /**< A blocker that fires silences its list. */
} lope_trigger_role;

/** A host's own modifier or trigger: set one of the two functions. */
typedef struct lope_custom_type {
    const char *name;
    lope_vec3 (*modify)(const lope_custom_call *call);
    lope_action_state (*trigger)(const lope_custom_call *call, double *progress);
    lope_trigger_role role;
    uint32_t state_size; /**< Up to 4,096 bytes, aligned as a double. */
    void *user;
} lope_custom_type;

/** @}
 * @name Assets
 * @{ */

typedef enum lope_accumulation {
    LOPE_ACCUMULATE_HIGHEST_ABS = 0,
    LOPE_ACCUMULATE_CUMULATIVE,
    LOPE_ACCUMULATE_LAST_PRESSED
} lope_accumulation;

/** How a mapping appears to a player who remaps it. Without a name it cannot be remapped. */
typedef struct lope_mapping_label {
    const char *name, *display_name, *category;
} lope_mapping_label;

typedef struct lope_action_def {
    uint32_t size;
    const char *name, *description;
    lope_value_type value_type;
    lope_accumulation accumulation;
    lope_rules rules;           /**< Applied to what its mappings give together. */
    uint32_t consume_on_events; /**< Calling a binding for these events hides its keys from key bindings. */
    bool consume_input;         /**< Hides its keys from lower contexts. True by default. */
    bool trigger_when_paused;
    bool reserve_all_mappings; /**< Reported by lope_input_conflicts. */
    bool longest_wins;         /**< Of such actions that fire on one last step, only the longest does. */
    lope_mapping_label label;  /**< For those of its mappings that have none. */
    lope_names former_names; /**< Of the action or of its label. Profiles that use one follow the new name. */
} lope_action_def;

typedef struct lope_mapping_def {
    uint32_t size;
    lope_key key; /**< A combo needs none. */
    const char *action;
    lope_rules rules;
    lope_mapping_label label;
    bool remappable; /**< True by default. False declines the action's label. */
    /** If set, the mapping exists only in this profile, where it replaces the context's plain mappings of the
     * same action. */
    const char *profile;
    lope_names former_names; /**< Of its label. */
} lope_mapping_def;

/** Passes when a player has all of the first modes, any of the second (if there are any) and none of the
 * third. */
typedef struct lope_mode_filter {
    lope_names all, any, none;
} lope_mode_filter;

typedef struct lope_context_def {
    uint32_t size;
    const char *name, *description;
    const lope_mapping_def *mappings;
    uint32_t mapping_count;
    bool counted; /**< It takes as many removals as additions. */
    lope_mode_filter mode_filter;
} lope_context_def;

/** All the definitions of a lope_assets: up to 1,024 each of actions, contexts and mappings in a context. */
typedef struct lope_content {
    const lope_action_def *actions;
    uint32_t action_count;
    const lope_context_def *contexts;
    uint32_t context_count;
} lope_content;

typedef struct lope_assets_def {
    uint32_t size;
    lope_host host;
    const lope_key_info *keys; /**< The host's own, up to 1,024. The first is LOPE_KEY_CUSTOM. */
    uint32_t key_count;
    const lope_custom_type *custom_types;
    uint32_t custom_type_count;
} lope_assets_def;

LOPE_API lope_result lope_action_def_init(lope_action_def *def, size_t size, const char *name);
LOPE_API lope_result lope_mapping_def_init(lope_mapping_def *def, size_t size, lope_key key,
                                           const char *action);
LOPE_API lope_result lope_context_def_init(lope_context_def *def, size_t size, const char *name);
LOPE_API lope_result lope_assets_def_init(lope_assets_def *def, size_t size);

LOPE_API lope_result lope_assets_create(const lope_assets_def *def, lope_assets **assets);
/** Gives up the caller's hold. The assets last until the last input that uses them is destroyed too. */
LOPE_API void lope_assets_destroy(lope_assets *assets);

/** These five copy what they are given, and schedule a rebuild of every input that uses the assets. A
 * definition may name only actions that exist once the call is done. */
LOPE_API lope_result lope_assets_add_action(lope_assets *assets, const lope_action_def *def);
LOPE_API lope_result lope_assets_add_context(lope_assets *assets, const lope_context_def *def);
LOPE_API lope_result lope_assets_map_key(lope_assets *assets, const char *context,
                                         const lope_mapping_def *def);
/** Removes a context's mappings of `key` (or LOPE_KEY_ANY) to `action` (or NULL, for any). */
LOPE_API lope_result lope_assets_unmap(lope_assets *assets, const char *context, lope_key key,
                                       const char *action);
/** Replaces every definition at once. Inputs keep their contexts, bindings and profiles, and the state of
 * whatever is unchanged. Messages start with `source`, such as a file's name, unless it is NULL. */
LOPE_API lope_result lope_assets_replace(lope_assets *assets, const lope_content *content,
                                         const char *source);

LOPE_API lope_content lope_assets_content(const lope_assets *assets);
/** The host, the keys and the custom types that the assets were created with. */
LOPE_API const lope_assets_def *lope_assets_definition(const lope_assets *assets);
/** Describes a key, or returns NULL if there is none, as for an empty slot's LOPE_KEY_NONE. With NULL for
 * `assets`, only built-in keys exist. */
LOPE_API const lope_key_info *lope_assets_key_info(const lope_assets *assets, lope_key key);
/** The key with this name in any letter case, or LOPE_KEY_NONE. `assets` may be NULL. */
LOPE_API lope_key lope_assets_find_key(const lope_assets *assets, const char *name);
/** The key name that is most like `name`, for a message. `assets` may be NULL. */
LOPE_API const char *lope_assets_nearest_key(const lope_assets *assets, const char *name);

/** @}
 * @name One player's input
 * An input that no player owns serves the world: a door that opens to a key combination.
 * @{ */

/** Makes an input with no active context, and an empty profile named "default". */
LOPE_API lope_result lope_input_create(lope_assets *assets, lope_input **input);
/** Destroys its listeners too. From a callback, it takes effect when the tick returns. */
LOPE_API void lope_input_destroy(lope_input *input);
LOPE_API lope_assets *lope_input_assets(const lope_input *input);

/** Feeds a button (down unless 0) or an axis of one dimension. */
LOPE_API lope_result lope_input_key(lope_input *input, lope_key key, double value);
/** Feeds a key of any dimension. */
LOPE_API lope_result lope_input_axis(lope_input *input, lope_key key, lope_vec3 value);
/** Lets go of every key. Running actions end once, and release triggers do not fire. */
LOPE_API lope_result lope_input_lose_focus(lope_input *input);
/** Unplugging does the same for one device, and ignores its events until it is connected again. */
LOPE_API lope_result lope_input_set_connected(lope_input *input, lope_device device, bool connected);

/** Evaluates the actions over `seconds` of real time, calls the bindings, and runs a scheduled rebuild. It
 * never allocates. From a callback it fails with LOPE_ERROR_STATE. */
LOPE_API lope_result lope_input_tick(lope_input *input, double seconds);
/** A button that is pressed during a pause counts as up, for the actions that wait, until it is released. */
LOPE_API lope_result lope_input_set_paused(lope_input *input, bool paused);
/** Lets go of an action's toggles, the player's and the `toggle` trigger's. NULL is every action. */
LOPE_API lope_result lope_input_clear_toggles(lope_input *input, const char *action);
/** Game time is real time multiplied by this. */
LOPE_API lope_result lope_input_set_time_dilation(lope_input *input, double dilation);
/** For rotate_by_yaw and fov_scaling; 0 and 80 at first. A player sets the yaw from its pawn. */
LOPE_API lope_result lope_input_set_camera(lope_input *input, double yaw, double field_of_view);
/** Combos read the tick before, longest_wins is off, and `started` bindings run in reverse. */
LOPE_API lope_result lope_input_set_unreal_order(lope_input *input, bool unreal_order);

/** These four schedule a rebuild, which runs at the end of the next tick or of the one that is running.
 * Higher priorities go first, and of equals the latest added. Adding again changes the priority. */
LOPE_API lope_result lope_input_add_context(lope_input *input, const char *context, int32_t priority);
LOPE_API lope_result lope_input_remove_context(lope_input *input, const char *context);
LOPE_API lope_result lope_input_clear_contexts(lope_input *input);
/** Sets the tags that mode filters test. */
LOPE_API lope_result lope_input_set_modes(lope_input *input, lope_names modes);
LOPE_API bool lope_input_has_context(const lope_input *input, const char *context);

typedef enum lope_rebuild_flag {
    LOPE_REBUILD_FLUSH = 1 << 0,           /**< Ends every action, and resets every trigger and modifier. */
    LOPE_REBUILD_ACCEPT_HELD_KEYS = 1 << 1 /**< New mappings of bool actions need not wait for a release. */
} lope_rebuild_flag;

/** Rebuilds now, or from a callback after the last one. `flags` are lope_rebuild_flag bits. */
LOPE_API lope_result lope_input_rebuild(lope_input *input, uint32_t flags);
/** Replaces an action's triggers for this player alone. NULL brings back the shared ones. */
LOPE_API lope_result lope_input_set_triggers(lope_input *input, const char *action,
                                             const lope_trigger *triggers, uint32_t count);

/** Acts as one more mapping, for the next tick alone. `action` may be a mapping name, and `rules` NULL. */
LOPE_API lope_result lope_input_inject(lope_input *input, const char *action, lope_vec3 value,
                                       const lope_rules *rules);
/** Injects on every tick until stopped. Calling it again changes the value, and keeps the triggers' state if
 * `rules` is NULL or the same. */
LOPE_API lope_result lope_input_hold_injection(lope_input *input, const char *action, lope_vec3 value,
                                               const lope_rules *rules);
LOPE_API lope_result lope_input_stop_injection(lope_input *input, const char *action);

/** @}
 * @name Reading actions
 * @{ */

/** An action as the last tick left it. */
typedef struct lope_action_status {
    uint32_t size;
    const char *action;
    lope_action_state state;
    uint32_t events;            /**< lope_action_event bits. A callback sees only the one that it is for. */
    lope_vec3 value;            /**< Whatever the state. */
    double progress;            /**< Of its furthest timed trigger, from 0 to 1. */
    double elapsed_time;        /**< Since it started. */
    double triggered_time;      /**< For how long it has been triggered without a break. */
    double last_triggered_time; /**< The sum of all ticks' seconds when it last was; negative if never. */
} lope_action_status;

/** The action's value while it is triggered, and otherwise zero. */
LOPE_API lope_vec3 lope_input_value(const lope_input *input, const char *action);
/** The lope_action_event bits that the action raised in the last tick. */
LOPE_API uint32_t lope_input_events(const lope_input *input, const char *action);
LOPE_API lope_result lope_input_status(const lope_input *input, const char *action,
                                       lope_action_status *status, size_t size);
/** Whether the action was triggered within the last `seconds`. True once for each press. */
LOPE_API bool lope_input_take_press(lope_input *input, const char *action, double seconds);
/** Writes lines for a person that say what each mapping gave the action in the last tick, or what hid or
 * blocked it. Like snprintf, it ends the text with a zero and returns the whole length. */
LOPE_API size_t lope_input_explain(const lope_input *input, const char *action, char *text, size_t capacity);

/** A callback may change anything: contexts, bindings, assets, or destroy its own listener. */
typedef void lope_action_callback(void *user, const lope_action_status *status);
typedef void lope_key_callback(void *user, lope_key key, lope_vec3 value);

/** Puts a new listener on top of the input's stack, which is served from the top. */
LOPE_API lope_result lope_listener_create(lope_input *input, lope_listener **listener);
LOPE_API void lope_listener_destroy(lope_listener *listener);
/** Calls back for each of `events`. A listener serves `started` first and then the rest, each in the order of
 * binding. A binding made by a callback waits for the next tick. */
LOPE_API lope_result lope_listener_bind(lope_listener *listener, const char *action, uint32_t events,
                                        lope_action_callback *callback, void *user);
/** Takes these events out of the listener's bindings of the action. */
LOPE_API lope_result lope_listener_unbind(lope_listener *listener, const char *action, uint32_t events);
/** Calls back, after all action bindings, in each tick that changes or moves `key` (or LOPE_KEY_ANY). */
LOPE_API lope_result lope_listener_bind_key(lope_listener *listener, lope_key key,
                                            lope_key_callback *callback, void *user);
LOPE_API lope_result lope_listener_unbind_key(lope_listener *listener, lope_key key);

/** @}
 * @name Remapping
 * Changes go to the player's active profile, never to the assets, and schedule a rebuild.
 * @{ */

#define LOPE_MAX_SLOTS 7

/** Gives a key to one slot of a mapping name. Slots count the mappings with that name in each context. */
typedef struct lope_remap {
    const char *name;
    uint32_t slot;
    lope_device device; /**< Counts only mappings whose default key is on it; or LOPE_DEVICE_ANY. */
    lope_key key;       /**< LOPE_KEY_NONE empties the slot. */
} lope_remap;

/** A player's preferences for one action's keys on one device, or on any device that has none of its own. */
typedef struct lope_tuning {
    uint32_t size;
    const char *action;
    lope_device device;
    uint32_t inverted_axes; /**< lope_axis bits. */
    double sensitivity;     /**< Multiplies what each mapping gives; 1 by default. */
    double dead_zone;       /**< Under 1, for sticks and triggers. Negative, the default, keeps the game's. */
    bool toggle;            /**< One press holds a button, and the next lets it go. */
} lope_tuning;

/** A player's differences from the defaults: up to 1,024 of each kind. */
typedef struct lope_profile {
    uint32_t size;
    const char *name;
    const lope_remap *remaps;
    uint32_t remap_count;
    const lope_tuning *tunings;
    uint32_t tuning_count;
    /** Keys that the player chose although a default had them. Any other default gives way to a choice. */
    const lope_key *shared_keys;
    uint32_t shared_key_count;
} lope_profile;

LOPE_API lope_result lope_tuning_init(lope_tuning *tuning, size_t size, const char *action);
LOPE_API lope_result lope_profile_init(lope_profile *profile, size_t size, const char *name);

/** Rebinds a slot. One that does not exist is refused with LOPE_ERROR_NOT_FOUND unless `create_slot`, which
 * gives it the rules of the name's first mapping. Conflicts do not prevent it. The mouse's slots count on
 * after the keyboard's, and the other way round. A stick's slot takes the whole stick of a direction. */
LOPE_API lope_result lope_input_remap(lope_input *input, lope_remap remap, bool create_slot);
/** Brings back the default keys of a mapping name. NULL resets the whole profile, tunings too. */
LOPE_API lope_result lope_input_reset_remaps(lope_input *input, const char *name);
LOPE_API lope_result lope_input_tune(lope_input *input, const lope_tuning *tuning);

/** Adds a profile, or replaces the one of its name, and makes it active. It keeps names that the assets lack,
 * and leaves out entries that are invalid. It logs each of those, and each default that has to give up its
 * key. Messages start with `source` unless it is NULL. */
LOPE_API lope_result lope_input_put_profile(lope_input *input, const lope_profile *profile,
                                            const char *source);
LOPE_API lope_result lope_input_use_profile(lope_input *input, const char *name);
/** The player's profiles, the active one first; NULL past the last. */
LOPE_API const lope_profile *lope_input_profile(const lope_input *input, uint32_t index);

/** One cell of a screen of controls. */
typedef struct lope_key_slot {
    lope_mapping_label label;
    const char *context, *action;
    lope_remap remap;     /**< Its address, and its key now. */
    lope_key default_key; /**< LOPE_KEY_NONE if the player added it. */
    bool is_displaced; /**< It is empty because the player has chosen its default key for something else. */
} lope_key_slot;

/** Lists the slots of every context, active or not, that hold `key` (or LOPE_KEY_ANY). */
LOPE_API uint32_t lope_input_slots(const lope_input *input, lope_key key, lope_key_slot *slots,
                                   uint32_t capacity);
/** Lists the keys of `device` that reach an action now, for a prompt. If the keyboard has none, the mouse's
 * stand in, and the other way round. */
LOPE_API uint32_t lope_input_action_keys(const lope_input *input, const char *action, lope_device device,
                                         lope_key *keys, uint32_t capacity);
/** The device that was last used on purpose, or LOPE_DEVICE_ANY. A drifting stick does not count. */
LOPE_API lope_device lope_input_last_device(const lope_input *input);

typedef enum lope_conflict_type {
    LOPE_CONFLICT_RESERVED = 0,       /**< An action that reserves its keys has this one. */
    LOPE_CONFLICT_HIDES_EXISTING,     /**< It would hide a mapping in a lower context. */
    LOPE_CONFLICT_HIDDEN_BY_EXISTING, /**< A mapping in a higher context would hide it. */
    LOPE_CONFLICT_SAME_CONTEXT,       /**< Both would fire. */
    LOPE_CONFLICT_TYPE_PROMOTION,     /**< The key has fewer dimensions than the action. */
    LOPE_CONFLICT_TYPE_DEMOTION       /**< The key has more. */
} lope_conflict_type;

typedef struct lope_conflict {
    lope_conflict_type type;
    const char *context, *action;
    lope_remap slot; /**< The other mapping's, to empty or swap it. Without a name if it has none. */
} lope_conflict;

/** Lists what would come of mapping `key` to `action` in `context`, among the contexts in `among`, highest
 * first, or with NULL among the active ones. If `context` is not one of them it counts as the highest.
 * The action's own mappings are no conflict; lope_input_slots finds those. */
LOPE_API lope_result lope_input_conflicts(const lope_input *input, const char *context, const char *action,
                                          lope_key key, const lope_names *among, lope_conflict *conflicts,
                                          uint32_t capacity, uint32_t *count);

typedef enum lope_capture_state {
    LOPE_CAPTURE_IDLE = 0,
    LOPE_CAPTURE_WAITING,
    LOPE_CAPTURE_DONE,
    LOPE_CAPTURE_CANCELED
} lope_capture_state;

/** "Press a key to bind": waits for a button of `device`, or a firm push of a trigger or of a stick, which
 * gives its direction. Keyboard and mouse count as one. Meanwhile no key reaches an action. `cancel_key`,
 * which may be LOPE_KEY_NONE, cancels it. */
LOPE_API lope_result lope_input_start_capture(lope_input *input, lope_device device, lope_key cancel_key);
LOPE_API lope_result lope_input_cancel_capture(lope_input *input);
/** Reports a capture's end once, and with LOPE_CAPTURE_DONE sets `key`. */
LOPE_API lope_capture_state lope_input_poll_capture(lope_input *input, lope_key *key);

/** @} */

#ifdef __cplusplus
}
#endif

#endif
