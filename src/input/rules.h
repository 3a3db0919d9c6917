/* Lists of modifiers and triggers: checked and linked once, then run on each player's own state. */
#ifndef LOPE_INPUT_RULES_H
#define LOPE_INPUT_RULES_H

#include "core/vector.h"
#include "input/copier.h"

/* Ticks that sum to a time on paper can miss it by a rounding error, which would cost a whole tick. */
#define TIMER_ROUNDING 1e-9
#define SMOOTHING_SAMPLES 16
#define UNTUNED_DEAD_ZONE (-1.0)

typedef struct linked_modifier {
    const lope_modifier *def;
    const lope_custom_type *custom;
    uint32_t state_offset;
} linked_modifier;

typedef struct linked_trigger {
    const lope_trigger *def;
    const lope_custom_type *custom;
    const uint32_t *actions; /* The numbers of those that it reads. A combo's steps come first. */
    uint32_t action_count;
    uint32_t state_offset;
    lope_trigger_role role;
} linked_trigger;

typedef struct linked_rules {
    const linked_modifier *modifiers;
    const linked_trigger *triggers;
    const uint32_t *chords; /* The actions that its chord triggers require. */
    uint32_t modifier_count, trigger_count, chord_count;
    uint32_t state_size;  /* In doubles, as the offsets are. */
    bool is_impure;       /* The same value may give another result in another tick. */
    uint64_t fingerprint; /* Rules with the same one can take over each other's state. */
} linked_rules;

typedef struct trigger_state {
    double held;  /* For how long it has been actuated. */
    double timer; /* Since a tap or a step; a cooldown's wait. */
    double total; /* Since a combo's first step; a hair trigger's peak or trough. */
    uint32_t count;
    bool is_actuated, is_on;
} trigger_state;

typedef struct smooth_state {
    struct {
        lope_vec3 value;
        double seconds;
    } samples[SMOOTHING_SAMPLES]; /* The newest first. */
} smooth_state;

typedef struct smooth_delta_state {
    lope_vec3 previous, output;
} smooth_delta_state;

/* What the rules of one action are given in a tick, and what they report beside a value and a state. */
typedef struct rule_run {
    const lope_input *input;
    lope_value_type value_type;
    bool is_busy; /* Something would change in the next tick even with no input. */
    double progress;
    uint32_t combo_steps, combo_ending; /* Of the longest combo that fired. */
} rule_run;

/* State is laid out in doubles, which keeps each part of it aligned. */
static inline uint32_t doubles_for(size_t bytes)
{
    return (uint32_t)((bytes + sizeof(double) - 1) / sizeof(double));
}

static inline bool are_same_rules(const linked_rules *a, const linked_rules *b)
{
    return a->fingerprint == b->fingerprint && a->state_size == b->state_size;
}

static inline bool has_reached(double seconds, double limit)
{
    return seconds >= limit - TIMER_ROUNDING;
}

static inline lope_vec3 without_surplus(lope_vec3 value, lope_value_type type)
{
    return vec3(value.x, type >= LOPE_VALUE_AXIS2D ? value.y : 0, type == LOPE_VALUE_AXIS3D ? value.z : 0);
}

void lope_link_modifiers(def_copier *copier, lope_rules *rules, linked_rules *linked);
void lope_link_triggers(def_copier *copier, lope_rules *rules, linked_rules *linked);

/* Makes `rules` point at copies. */
static inline linked_rules lope_link_rules(def_copier *copier, lope_rules *rules)
{
    linked_rules linked = {0};
    copier->fingerprint = EMPTY_FINGERPRINT;
    lope_link_modifiers(copier, rules, &linked);
    lope_link_triggers(copier, rules, &linked);
    linked.fingerprint = copier->fingerprint;
    return linked;
}

/* Copies the name, and checks the parameters. */
const lope_custom_type *lope_link_custom_type(def_copier *copier, const char **name, const double *parameters,
                                              bool is_trigger);
/* Copies the name, and returns the action's number. */
uint32_t lope_link_action(def_copier *copier, const char *field, const char **name);

lope_vec3 lope_radial_dead_zone(lope_vec3 value, double lower, double upper);
/* A `dead_zone` of 0 or more takes the place of the lower bound of the dead zones in the list. */
lope_vec3 lope_run_modifiers(rule_run *run, const linked_rules *rules, double *state, lope_vec3 value,
                             double dead_zone);
lope_vec3 lope_run_smoothing(rule_run *run, const lope_modifier *def, void *state, lope_vec3 value);
lope_action_state lope_run_triggers(rule_run *run, const linked_rules *rules, double *state, lope_vec3 value);
lope_action_state lope_run_combo(rule_run *run, const linked_trigger *combo, trigger_state *state,
                                 double seconds);
void lope_clear_toggle_triggers(const linked_rules *rules, double *state);
/* Forgets a press without seeing its release. */
void lope_interrupt_rules(const linked_rules *rules, double *state);

#endif
