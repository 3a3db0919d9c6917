/* One player's input.
 *
 * A rebuild turns the active contexts into routes, each from one key to one action. A key that changes wakes
 * its routes and their actions, and a tick evaluates only what is awake. A route sleeps, keeping its value,
 * once its next tick would be the same as its last. An action sleeps once it has ended too. */
#ifndef LOPE_INPUT_INPUT_STATE_H
#define LOPE_INPUT_INPUT_STATE_H

#include "input/stored_profile.h"

/* An axis that is pushed this far is pushed on purpose. Worn sticks rest at up to about a third. */
#define DELIBERATE_PUSH 0.5

typedef struct key_state {
    lope_vec3 value;   /* In this tick. */
    lope_vec3 pending; /* An axis's next value. */
    uint64_t pressed_at;
    double peak; /* A trigger's deepest value since it was last let go. */
    uint32_t first_route;
    uint32_t first_consumer, last_chorded; /* Among the routes that a rebuild has placed so far. */
    uint16_t edges; /* A button's or a trigger's presses and releases that no tick has shown yet. */
    bool is_down;   /* As of the last event. */
    bool is_button, is_relative;
    bool is_listed;    /* In `live_keys`. */
    bool has_changed;  /* In this tick. */
    bool is_consumed;  /* Key bindings do not hear of it in this tick. */
    bool is_swallowed; /* A capture took its press, so it is ignored until it is let go. */
} key_state;

/* What a route or an injection gives its action. */
typedef struct action_source {
    const linked_rules *rules;
    lope_vec3 value;
    uint64_t pressed_at;
    lope_action_state state;
    bool has_value;
    bool is_awake;
} action_source;

typedef struct route_tuning {
    lope_vec3 scale;
    double dead_zone; /* Negative if the player has not set one. */
    bool is_scaled;
    bool adds_dead_zone; /* The mapping has no dead zone of its own to change. */
    bool is_toggle;
} route_tuning;

typedef struct key_route {
    action_source source;
    lope_key key;
    uint32_t action, context;
    uint32_t next_of_action, next_of_key;
    uint32_t state_offset;
    uint32_t hidden_by;      /* The route that consumed its key. A hidden route is in no chain. */
    uint32_t chorded_before; /* The last route before it with its key and a chord. */
    uint32_t silenced_by;    /* The action whose chord has taken this press. */
    bool has_blocker;
    bool awaits_release;         /* Its key was down when it appeared. */
    bool is_latched, was_pushed; /* As a toggle. */
    bool has_successor;          /* In the rebuild that is running. */
    route_tuning tuning;
} key_route;

/* A rebuild fills the spare one from the one in use, and swaps them. */
typedef struct route_table {
    key_route *routes;
    double *state; /* Of the routes' rules, and the actions'. */
    uint32_t count, capacity, state_used, state_capacity;
} route_table;

/* Rules that belong to one player, with their state. */
typedef struct private_rules {
    linked_rules rules;
    double *state;
    input_arena *arena; /* It holds this struct too. */
} private_rules;

typedef struct action_instance {
    bool is_awake;
    bool is_steady;   /* It is triggered by sleeping routes alone, so it needs no evaluation. */
    bool is_injected; /* An injection, or what one set off, is still running. */
    bool must_end;    /* It was flushed while running. */
    bool has_toggles;
    bool is_press_taken;
    uint8_t sort_mark;
    lope_action_state state, previous_state;
    uint32_t events;
    /* What other actions' triggers read: from before longest_wins. */
    lope_action_state own_state;
    uint32_t own_events, earlier_events;
    uint32_t first_route, state_offset;
    const linked_action *linked; /* NULL until a rebuild finds it in the catalogue. */
    private_rules *own_triggers;
    lope_vec3 value;
    double progress, elapsed_time, triggered_time;
    double triggered_at; /* By the input's clock. */
    bool was_ever_triggered;
    uint64_t evaluated_in, withheld_in; /* Tick numbers. */
    lope_key last_key;
    uint32_t combo_steps, combo_ending;
    uint32_t beaten_by; /* One more than the number of the longer combo that mutes it, or 0. */
} action_instance;

typedef struct action_injection {
    action_source source;
    private_rules *rules; /* NULL for none. */
    lope_vec3 value;
    uint32_t action;
    bool is_held, is_pending; /* For every tick; for the next. */
} action_injection;

typedef struct active_context {
    uint32_t number, additions;
    int32_t priority;
} active_context;

typedef enum input_phase {
    INPUT_BETWEEN_TICKS,
    INPUT_EVALUATING,
    INPUT_DISPATCHING
} input_phase;

struct lope_input {
    key_state *keys;
    lope_key *live_keys;      /* Those that changed in the last tick, or have events waiting. */
    action_instance *actions; /* By number. */
    uint32_t *order;          /* Action numbers, each after those that it reads. */
    uint32_t *awake;          /* Those that this tick has evaluated. */
    uint32_t live_key_count, action_count, awake_count;
    route_table table;
    action_injection *injections;
    uint32_t injection_count;
    lope_listener *top_listener;
    input_phase phase;
    bool is_paused, is_unreal_order, needs_rebuild, needs_sort;
    bool has_dead_bindings;
    bool is_destroyed; /* By a callback, so the tick that is running must free it. */
    bool belongs_to_player;
    uint64_t tick, presses;
    double clock, seconds, game_seconds, time_dilation;
    double yaw, fov_ratio;

    lope_assets *assets;
    const lope_host *host;
    const input_catalogue *catalogue; /* As of the last rebuild. */
    lope_input *next_input;           /* Of the same assets. */
    route_table spare_table;
    route_need need; /* Of any rebuild from the newest catalogue and the active profile. */
    uint32_t rebuild_flags;
    uint32_t action_capacity, order_capacity, awake_capacity, injection_capacity;
    active_context *contexts; /* The highest first. */
    uint32_t context_count, context_capacity;
    lope_names modes;
    input_arena *mode_arena;
    stored_profile *profiles;   /* The active one first. */
    uint32_t unplugged_devices; /* A bit for each. */
    lope_device last_device, capture_device;
    lope_capture_state capture;
    lope_key cancel_key, captured_key;
};

/* The guard of every call that changes an input. */
static inline lope_result check_changeable(const lope_input *input)
{
    if (!input) {
        return REFUSE_NULL(NULL, "input");
    }
    if (input->phase == INPUT_EVALUATING) {
        return REFUSE(input->host, LOPE_ERROR_STATE, "a custom modifier or trigger may not change the input");
    }
    return LOPE_OK;
}

static inline void wake_action(action_instance *action)
{
    action->is_awake = true;
    action->is_steady = false;
}

static inline const lope_profile *active_profile(const lope_input *input)
{
    return &input->profiles->profile;
}

static inline const char *action_name(const lope_input *input, uint32_t number)
{
    return input->assets->action_names.names[number].text;
}

static inline const char *context_name(const lope_input *input, uint32_t number)
{
    return input->assets->context_names.names[number].text;
}

static inline const linked_rules *action_triggers(const action_instance *action)
{
    return action->own_triggers ? &action->own_triggers->rules : &action->linked->rules;
}

static inline double *action_trigger_state(const lope_input *input, const action_instance *action)
{
    return action->own_triggers ? action->own_triggers->state : input->table.state + action->state_offset;
}

static inline bool is_key_of_device(const lope_input *input, lope_key key, lope_device device)
{
    const lope_key_info *info = lope_assets_key_info(input->assets, key);
    return device == LOPE_DEVICE_ANY || (info && info->device == device);
}

/* The mouse for the keyboard, and the keyboard for the mouse. Any other device stands alone. */
static inline lope_device partner_device(lope_device device)
{
    return device == LOPE_DEVICE_KEYBOARD ? LOPE_DEVICE_MOUSE
           : device == LOPE_DEVICE_MOUSE  ? LOPE_DEVICE_KEYBOARD
                                          : device;
}

static inline bool is_deliberate(const key_state *key, lope_vec3 value)
{
    return key->is_button || key->is_relative ? !is_zero(value)
                                              : length_squared(value) >= DELIBERATE_PUSH * DELIBERATE_PUSH;
}

static inline bool is_key_held(const key_state *key)
{
    return key->is_button ? key->is_down : !key->is_relative && is_deliberate(key, key->pending);
}

static inline bool waits_in_pause(const lope_input *input, const action_instance *action)
{
    return input->is_paused && !action->linked->def->trigger_when_paused;
}

/* Whether a press matters to it, and not only a value. Plain movement goes on when a pause ends. */
static inline bool minds_presses(const action_instance *action, const key_route *route)
{
    return action->linked->def->value_type == LOPE_VALUE_BOOL || route->tuning.is_toggle ||
           route->source.rules->trigger_count + action_triggers(action)->trigger_count > 0;
}

/* input.c */
void lope_input_free(lope_input *input);
lope_result lope_make_private_rules(const lope_input *input, lope_rules rules, private_rules **made);
void lope_release_private_rules(const lope_input *input, private_rules *rules);

/* keys.c */
void lope_snapshot_keys(lope_input *input);
/* Lets go of a device's keys so that no trigger sees a release. */
void lope_drop_keys(lope_input *input, lope_device device);

/* patches.c */
void lope_follow_renames(lope_input *input);
/* These two log. `source` may be NULL. */
void lope_report_displaced(const lope_input *input, const char *source);
void lope_report_unused_entries(const lope_input *input, const char *source);

/* contexts.c */
bool lope_context_passes_filter(const lope_input *input, const lope_context_def *context);

/* reserve.c, rebuild.c, order.c */
route_need lope_need_of(const lope_assets *assets, const input_catalogue *catalogue,
                        const stored_profile *profile);
/* Makes room for a rebuild with this need. */
lope_result lope_input_reserve(lope_input *input, uint32_t action_numbers, route_need need);
void lope_run_rebuild(lope_input *input);
void lope_sort_actions(lope_input *input);

/* chords.c */
/* The action that a route's chords require at this index, or NO_ENTRY past the last. */
uint32_t lope_route_chord(const lope_input *input, const key_route *route, uint32_t index);
/* The next chorded route, from `from` backward, that may silence this one; or NO_ENTRY. */
uint32_t lope_next_blocker(const lope_input *input, const key_route *route, uint32_t from);
uint32_t lope_active_blocker(const lope_input *input, const key_route *route);
void lope_withhold_chord_actions(lope_input *input, const linked_rules *rules);

/* evaluate.c, combos.c, tick.c */
void lope_evaluate_action(lope_input *input, uint32_t number);
void lope_interrupt_source(action_source *source, double *state);
/* Resets an action's own rules, unless one of its sources still holds it. */
void lope_interrupt_action(lope_input *input, uint32_t number);
void lope_arbitrate_combos(lope_input *input);
/* A tick, but for freeing an input that a callback destroyed. */
lope_result lope_run_input_tick(lope_input *input, double seconds);

/* status.c, listeners.c */
lope_action_status lope_action_status_of(const lope_input *input, uint32_t number);
void lope_dispatch_bindings(lope_input *input);

static inline uint32_t events_between(lope_action_state before, lope_action_state now)
{
    static const uint8_t events[3][3] = {
        {0, LOPE_ON_STARTED, LOPE_ON_STARTED | LOPE_ON_TRIGGERED},
        {LOPE_ON_CANCELED, LOPE_ON_ONGOING, LOPE_ON_TRIGGERED},
        {LOPE_ON_COMPLETED, LOPE_ON_ONGOING, LOPE_ON_TRIGGERED},
    };
    return events[before][now];
}

#endif
