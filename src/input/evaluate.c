/* One action in one tick: its mappings' rules, their sum, and its own rules. */
#include "input/input_state.h"

/* What an action's sources give together. */
typedef struct source_sum {
    rule_run run;
    lope_accumulation accumulation;
    lope_vec3 value;
    uint64_t pressed_at[3];
    lope_action_state state;
    lope_action_state let_go; /* The highest that a source had, whose key is released in this tick. */
    bool is_gated;            /* A mapping with triggers has a say. */
    bool has_awake_source;
    bool has_fired_chord;
} source_sum;

static void take_if_pressed_later(double *sum, uint64_t *sum_pressed_at, double part, uint64_t pressed_at)
{
    if (part != 0 && pressed_at >= *sum_pressed_at) {
        *sum = part;
        *sum_pressed_at = pressed_at;
    }
}

static double larger_part(double earlier, double later)
{
    return fabs(later) >= fabs(earlier) ? later : earlier;
}

static LOPE_INLINE void add_source_value(source_sum *sum, const action_source *source)
{
    const lope_vec3 v = source->value;
    if (sum->accumulation == LOPE_ACCUMULATE_CUMULATIVE) {
        sum->value = plus(sum->value, v);
    } else if (sum->accumulation == LOPE_ACCUMULATE_HIGHEST_ABS) {
        sum->value = vec3(larger_part(sum->value.x, v.x), larger_part(sum->value.y, v.y),
                          larger_part(sum->value.z, v.z));
    } else {
        take_if_pressed_later(&sum->value.x, &sum->pressed_at[0], v.x, source->pressed_at);
        take_if_pressed_later(&sum->value.y, &sum->pressed_at[1], v.y, source->pressed_at);
        take_if_pressed_later(&sum->value.z, &sum->pressed_at[2], v.z, source->pressed_at);
    }
}

/* Runs a source's triggers on its modified value. `pressed_at` is the moment of a press in this tick. */
static LOPE_INLINE void judge_source(source_sum *sum, action_source *source, double *state, lope_vec3 value,
                                     uint64_t pressed_at)
{
    const bool had_value = source->has_value;
    if (had_value && is_zero(value) && source->state > sum->let_go) {
        sum->let_go = source->state;
    }
    source->value = value;
    source->has_value = !is_zero(value);
    source->pressed_at = had_value ? source->pressed_at : pressed_at;
    source->state = source->has_value ? LOPE_ACTION_TRIGGERED : LOPE_ACTION_NONE;
    if (source->rules->trigger_count > 0) {
        source->state = lope_run_triggers(&sum->run, source->rules, state, value);
        sum->is_gated |= source->state != LOPE_ACTION_NONE || source->has_value || had_value;
        sum->has_fired_chord |= source->rules->chord_count > 0 && source->state == LOPE_ACTION_TRIGGERED;
    }
    source->is_awake = sum->run.is_busy || source->has_value || source->state != LOPE_ACTION_NONE;
}

static LOPE_INLINE void add_source(source_sum *sum, const action_source *source)
{
    sum->state = source->state > sum->state ? source->state : sum->state;
    if (source->has_value) {
        add_source_value(sum, source);
    }
}

/* A press of any of the action's toggling keys lets go of whichever holds it. */
static void flip_toggle(lope_input *input, key_route *route)
{
    key_route *routes = input->table.routes;
    bool was_latched = false;
    for (uint32_t i = input->actions[route->action].first_route; i != NO_ENTRY;
         i = routes[i].next_of_action) {
        was_latched |= routes[i].is_latched;
        routes[i].is_latched = false;
    }
    route->is_latched = !was_latched;
}

static void flip_toggles(lope_input *input, const action_instance *action)
{
    key_route *routes = input->table.routes;
    for (uint32_t i = action->first_route; i != NO_ENTRY; i = routes[i].next_of_action) {
        const bool is_pushed = fabs(input->keys[routes[i].key].value.x) >= DELIBERATE_PUSH;
        const bool is_press = is_pushed && !routes[i].was_pushed && !routes[i].awaits_release;
        routes[i].was_pushed = is_pushed;
        if (routes[i].tuning.is_toggle && is_press && !waits_in_pause(input, action) &&
            lope_active_blocker(input, &routes[i]) == NO_ENTRY) {
            flip_toggle(input, &routes[i]);
        }
    }
}

static lope_vec3 read_route_key(key_route *route, const key_state *key)
{
    route->awaits_release =
        route->awaits_release && length_squared(key->value) >= DELIBERATE_PUSH * DELIBERATE_PUSH;
    if (route->awaits_release) {
        return ZERO_VECTOR;
    }
    if (route->tuning.is_toggle) {
        return vec3(route->is_latched, 0, 0);
    }
    return route->tuning.adds_dead_zone ? lope_radial_dead_zone(key->value, route->tuning.dead_zone, 1)
                                        : key->value;
}

static lope_vec3 modified_route_value(rule_run *run, key_route *route, const key_state *key, double *state)
{
    lope_vec3 value = without_surplus(read_route_key(route, key), run->value_type);
    run->is_busy = route->awaits_release || !is_zero(value);
    if (route->source.rules->modifier_count > 0) {
        value = lope_run_modifiers(run, route->source.rules, state, value, route->tuning.dead_zone);
    }
    if (route->tuning.is_scaled) {
        const lope_vec3 scale = route->tuning.scale;
        value = vec3(value.x * scale.x, value.y * scale.y, value.z * scale.z);
    }
    return value;
}

/* A silenced key stays so through its release, so that letting go of shift first does not press E. */
static bool silence_route(lope_input *input, key_route *route, double *state)
{
    if (route->silenced_by == NO_ENTRY && route->has_blocker) {
        const uint32_t blocker = lope_active_blocker(input, route);
        route->silenced_by = blocker == NO_ENTRY ? NO_ENTRY : input->table.routes[blocker].action;
    }
    if (route->silenced_by == NO_ENTRY) {
        return false;
    }
    route->source.state = LOPE_ACTION_NONE;
    if (!route->source.has_value) {
        route->silenced_by = NO_ENTRY;
        lope_interrupt_rules(route->source.rules, state);
    }
    return true;
}

/* Returns false if a chord silences it. */
static bool evaluate_route(lope_input *input, key_route *route, source_sum *sum)
{
    const key_state *key = &input->keys[route->key];
    double *state = input->table.state + route->state_offset;
    if (input->is_paused && !route->source.has_value) {
        const action_instance *action = &input->actions[route->action];
        route->awaits_release |= waits_in_pause(input, action) && minds_presses(action, route);
    }
    const lope_vec3 value = modified_route_value(&sum->run, route, key, state);
    const bool had_value = route->source.has_value;
    judge_source(sum, &route->source, state, value, key->is_button ? key->pressed_at : input->presses + 1);
    const bool is_blockable =
        (route->has_blocker || route->silenced_by != NO_ENTRY) && !route->tuning.is_toggle;
    route->source.is_awake &=
        route->source.rules->is_impure || is_blockable || route->tuning.is_toggle || route->awaits_release;
    sum->has_awake_source |= route->source.is_awake;
    /* Were it to gate while not silenced too, no release trigger of its action could ever fire. */
    if (is_blockable && silence_route(input, route, state)) {
        sum->is_gated |= had_value || route->source.has_value;
        return false;
    }
    return true;
}

static void evaluate_injection(const lope_input *input, action_injection *injection, source_sum *sum)
{
    double *state = injection->rules ? injection->rules->state : input->table.state;
    const bool is_on = injection->is_held || injection->is_pending;
    lope_vec3 value = is_on ? without_surplus(injection->value, sum->run.value_type) : ZERO_VECTOR;
    injection->is_pending = false;
    sum->run.is_busy = is_on;
    value = lope_run_modifiers(&sum->run, injection->source.rules, state, value, UNTUNED_DEAD_ZONE);
    judge_source(sum, &injection->source, state, value, input->presses + 1);
    sum->has_awake_source |= injection->source.is_awake;
    add_source(sum, &injection->source);
}

static void evaluate_sources(lope_input *input, uint32_t number, source_sum *sum)
{
    action_instance *action = &input->actions[number];
    key_route *routes = input->table.routes;
    if (action->has_toggles) {
        flip_toggles(input, action);
    }
    for (uint32_t i = action->first_route; i != NO_ENTRY; i = routes[i].next_of_action) {
        key_route *route = &routes[i];
        if (route->source.is_awake ? evaluate_route(input, route, sum) : route->source.has_value) {
            add_source(sum, &route->source);
            action->last_key = route->source.has_value ? route->key : action->last_key;
        }
    }
    for (uint32_t i = 0; action->is_injected && i < input->injection_count; i++) {
        if (input->injections[i].action == number && input->injections[i].source.is_awake) {
            evaluate_injection(input, &input->injections[i], sum);
        }
    }
}

static lope_action_state evaluate_action_rules(const lope_input *input, action_instance *action,
                                               source_sum *sum)
{
    const linked_rules *shared = &action->linked->rules;
    const linked_rules *triggers = action_triggers(action);
    sum->run.is_busy = false;
    if (shared->modifier_count > 0) {
        sum->value = lope_run_modifiers(&sum->run, shared, input->table.state + action->state_offset,
                                        sum->value, UNTUNED_DEAD_ZONE);
    }
    action->value = sum->value;
    if (triggers->trigger_count == 0) {
        return sum->is_gated ? sum->state : is_zero(sum->value) ? LOPE_ACTION_NONE : LOPE_ACTION_TRIGGERED;
    }
    const lope_action_state state =
        lope_run_triggers(&sum->run, triggers, action_trigger_state(input, action), sum->value);
    sum->has_fired_chord |= triggers->chord_count > 0;
    /* A release is the end of the press that the mapping let through, so the action's triggers may fire on
     * it. */
    const lope_action_state cap = sum->let_go > sum->state ? sum->let_go : sum->state;
    return sum->is_gated && cap < state ? cap : state;
}

static void withhold_chords_of(lope_input *input, uint32_t number)
{
    const action_instance *action = &input->actions[number];
    const key_route *routes = input->table.routes;
    lope_withhold_chord_actions(input, action_triggers(action));
    for (uint32_t i = action->first_route; i != NO_ENTRY; i = routes[i].next_of_action) {
        if (routes[i].source.state == LOPE_ACTION_TRIGGERED) {
            lope_withhold_chord_actions(input, routes[i].source.rules);
        }
    }
    for (uint32_t i = 0; i < input->injection_count; i++) {
        if (input->injections[i].action == number &&
            input->injections[i].source.state == LOPE_ACTION_TRIGGERED) {
            lope_withhold_chord_actions(input, input->injections[i].source.rules);
        }
    }
}

/* Field by field, because gcc clears a struct of this size with a string instruction that is slow to start.
 */
static void begin_sum(source_sum *sum, const lope_input *input, uint32_t number)
{
    const lope_action_def *def = input->actions[number].linked->def;
    sum->run =
        (rule_run){.input = input, .value_type = def->value_type, .combo_steps = 1, .combo_ending = number};
    sum->accumulation = def->accumulation;
    sum->value = ZERO_VECTOR;
    sum->pressed_at[0] = sum->pressed_at[1] = sum->pressed_at[2] = 0;
    sum->state = sum->let_go = LOPE_ACTION_NONE;
    sum->is_gated = sum->has_awake_source = sum->has_fired_chord = false;
}

static lope_action_state evaluate_mapped_action(lope_input *input, uint32_t number)
{
    action_instance *action = &input->actions[number];
    source_sum sum;
    begin_sum(&sum, input, number);
    evaluate_sources(input, number, &sum);
    const lope_action_state state = evaluate_action_rules(input, action, &sum);
    action->progress = sum.run.progress;
    action->combo_steps = sum.run.combo_steps;
    action->combo_ending = sum.run.combo_ending;
    action->is_awake =
        sum.has_awake_source || sum.run.is_busy || sum.run.progress > 0 || sum.state != LOPE_ACTION_NONE;
    action->is_injected &= action->is_awake;
    action->is_steady = state == LOPE_ACTION_TRIGGERED && !sum.has_awake_source && !sum.is_gated &&
                        !action->linked->rules.is_impure && !action->own_triggers;
    if (waits_in_pause(input, action)) {
        return LOPE_ACTION_NONE;
    }
    if (sum.has_fired_chord && state == LOPE_ACTION_TRIGGERED) {
        withhold_chords_of(input, number);
    }
    return state;
}

void lope_evaluate_action(lope_input *input, uint32_t number)
{
    action_instance *action = &input->actions[number];
    lope_action_state state = LOPE_ACTION_NONE;
    if (action->is_steady && !input->is_paused) {
        state = LOPE_ACTION_TRIGGERED;
    } else if (action->linked && !action->must_end &&
               (action->first_route != NO_ENTRY || action->is_injected)) {
        state = evaluate_mapped_action(input, number);
    } else {
        action->value = ZERO_VECTOR;
        action->progress = 0;
        action->is_awake = action->must_end;
        action->must_end = false;
    }
    action->earlier_events = action->own_events;
    action->own_events = events_between(action->own_state, state);
    action->own_state = state;
    action->evaluated_in = input->tick;
    action->is_awake |= action->own_events != 0;
    action->beaten_by = state == LOPE_ACTION_NONE ? 0 : action->beaten_by;
    action->previous_state = action->state;
    action->state = action->beaten_by ? LOPE_ACTION_NONE : state;
}

void lope_interrupt_source(action_source *source, double *state)
{
    lope_interrupt_rules(source->rules, state);
    *source = (action_source){.rules = source->rules, .is_awake = true};
}

static bool is_holding(const action_source *source)
{
    return source->has_value || source->state != LOPE_ACTION_NONE;
}

void lope_interrupt_action(lope_input *input, uint32_t number)
{
    action_instance *action = &input->actions[number];
    const key_route *routes = input->table.routes;
    bool is_held = false;
    for (uint32_t i = action->first_route; i != NO_ENTRY; i = routes[i].next_of_action) {
        is_held |= is_holding(&routes[i].source);
    }
    for (uint32_t i = 0; i < input->injection_count; i++) {
        is_held |= input->injections[i].action == number && is_holding(&input->injections[i].source);
    }
    wake_action(action);
    if (!is_held && action->linked) {
        lope_interrupt_rules(&action->linked->rules, input->table.state + action->state_offset);
        lope_interrupt_rules(action_triggers(action), action_trigger_state(input, action));
    }
}
