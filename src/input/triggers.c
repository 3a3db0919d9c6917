/* What state each trigger gives, and how a list of them combines. */
#include "input/input_state.h"

/* One trigger in one tick. */
typedef struct trigger_step {
    rule_run *run;
    const lope_trigger *def;
    trigger_state *state;
    lope_vec3 value;
    double seconds;
    bool is_press, is_release;
} trigger_step;

static lope_action_state triggered_if(bool condition)
{
    return condition ? LOPE_ACTION_TRIGGERED : LOPE_ACTION_NONE;
}

static lope_action_state ongoing_if(bool condition)
{
    return condition ? LOPE_ACTION_ONGOING : LOPE_ACTION_NONE;
}

static void report_progress(rule_run *run, double done, double whole)
{
    run->progress = greater(run->progress, has_reached(done, whole) ? 1 : done / whole);
}

static lope_action_state run_hold(const trigger_step *step)
{
    trigger_state *state = step->state;
    if (!state->is_actuated) {
        state->is_on = false;
        return LOPE_ACTION_NONE;
    }
    report_progress(step->run, state->held, step->def->hold_time);
    if (!has_reached(state->held, step->def->hold_time)) {
        return LOPE_ACTION_ONGOING;
    }
    const bool is_spent = step->def->one_shot && state->is_on;
    state->is_on = true;
    return triggered_if(!is_spent);
}

static lope_action_state run_hold_and_release(const trigger_step *step)
{
    if (step->state->is_actuated) {
        report_progress(step->run, step->state->held, step->def->hold_time);
        return LOPE_ACTION_ONGOING;
    }
    return triggered_if(step->is_release &&
                        has_reached(step->state->held + step->seconds, step->def->hold_time));
}

static lope_action_state run_tap(const trigger_step *step)
{
    const bool is_quick = !has_reached(step->state->held, step->def->tap_time);
    if (step->state->is_actuated && is_quick) {
        report_progress(step->run, step->state->held, step->def->tap_time);
        return LOPE_ACTION_ONGOING;
    }
    return triggered_if(step->is_release && is_quick);
}

static lope_action_state run_repeated_tap(const trigger_step *step)
{
    trigger_state *state = step->state;
    state->timer += state->count > 0 ? step->seconds : 0;
    if (!has_reached(step->def->repeat_delay, state->timer)) {
        state->is_on = false;
    }
    if (!state->is_on) {
        state->count = 0;
        state->timer = 0;
    }
    state->is_on = (state->is_on || step->is_press) && !has_reached(state->held, step->def->tap_time);
    if (!state->is_on) {
        return LOPE_ACTION_NONE;
    }
    if (step->is_release) {
        state->timer = 0;
        state->is_on = ++state->count < step->def->taps;
    }
    report_progress(step->run, state->count, step->def->taps);
    return state->is_on ? LOPE_ACTION_ONGOING : LOPE_ACTION_TRIGGERED;
}

static lope_action_state run_pulse(const trigger_step *step)
{
    trigger_state *state = step->state;
    const lope_trigger *def = step->def;
    if (!state->is_actuated) {
        state->count = 0;
        return LOPE_ACTION_NONE;
    }
    if (def->limit > 0 && state->count >= def->limit) {
        return LOPE_ACTION_NONE;
    }
    const double due = def->interval * ((double)state->count + (def->trigger_on_start ? 0 : 1));
    report_progress(step->run, state->held - (due - def->interval), def->interval);
    if (has_reached(due, state->held)) {
        return LOPE_ACTION_ONGOING;
    }
    state->count++;
    return LOPE_ACTION_TRIGGERED;
}

/* `is_on` means that this push is spent. */
static lope_action_state run_flick(const trigger_step *step)
{
    trigger_state *state = step->state;
    if (length(step->value) < step->def->rest || is_zero(step->value)) {
        state->is_on = false;
        state->timer = 0;
        return LOPE_ACTION_NONE;
    }
    if (state->is_on) {
        return LOPE_ACTION_NONE;
    }
    if (state->is_actuated) {
        state->is_on = true;
        return LOPE_ACTION_TRIGGERED;
    }
    state->timer += step->seconds;
    state->is_on = has_reached(state->timer, step->def->flick_time);
    report_progress(step->run, state->timer, step->def->flick_time);
    return ongoing_if(!state->is_on);
}

static lope_action_state run_hair(const trigger_step *step)
{
    trigger_state *state = step->state;
    const double x = step->value.x;
    state->total = state->is_on ? greater(state->total, x) : lesser(state->total, x);
    const double travel = fabs(x - state->total);
    if (travel > 0 && travel >= step->def->actuation_threshold) {
        state->is_on = !state->is_on;
        state->total = x;
    }
    return triggered_if(state->is_on);
}

static lope_action_state run_cooldown(const trigger_step *step)
{
    trigger_state *state = step->state;
    if (state->is_actuated) {
        state->is_on = state->timer == 0;
    } else {
        const double wait = state->is_on ? step->def->duration : state->timer;
        state->timer = has_reached(step->seconds, wait) ? 0 : wait - step->seconds;
        state->is_on = false;
    }
    if (state->timer > 0) {
        report_progress(step->run, step->def->duration - state->timer, step->def->duration);
        step->run->is_busy = true;
    }
    return triggered_if(state->is_on);
}

static lope_action_state run_actuated_trigger(const trigger_step *step)
{
    switch (step->def->type) {
    case LOPE_TRIGGER_PRESSED:
        return triggered_if(step->is_press);
    case LOPE_TRIGGER_RELEASED:
        return step->is_release ? LOPE_ACTION_TRIGGERED : ongoing_if(step->state->is_actuated);
    case LOPE_TRIGGER_HOLD:
        return run_hold(step);
    case LOPE_TRIGGER_HOLD_AND_RELEASE:
        return run_hold_and_release(step);
    case LOPE_TRIGGER_TAP:
        return run_tap(step);
    case LOPE_TRIGGER_REPEATED_TAP:
        return run_repeated_tap(step);
    case LOPE_TRIGGER_PULSE:
        return run_pulse(step);
    case LOPE_TRIGGER_TOGGLE:
        step->state->is_on = step->state->is_on != step->is_press;
        return triggered_if(step->state->is_on);
    case LOPE_TRIGGER_FLICK:
        return run_flick(step);
    case LOPE_TRIGGER_HAIR:
        return run_hair(step);
    case LOPE_TRIGGER_COOLDOWN:
        return run_cooldown(step);
    default:
        return triggered_if(step->state->is_actuated);
    }
}

static lope_action_state track_actuation(trigger_step *step)
{
    trigger_state *state = step->state;
    const lope_trigger *def = step->def;
    const bool was_actuated = state->is_actuated;
    const bool is_leaving = was_actuated && def->release_threshold >= 0;
    state->is_actuated =
        length(step->value) >= (is_leaving ? def->release_threshold : def->actuation_threshold);
    step->is_press = state->is_actuated && !was_actuated;
    step->is_release = was_actuated && !state->is_actuated;
    state->held += state->is_actuated ? step->seconds : 0;
    const lope_action_state result = run_actuated_trigger(step);
    state->held = state->is_actuated ? state->held : 0;
    step->run->is_busy |= state->is_actuated || result != LOPE_ACTION_NONE;
    return result;
}

static lope_action_state run_custom_trigger(rule_run *run, const linked_trigger *trigger, void *state,
                                            lope_vec3 value)
{
    const lope_custom_call call = {run->input,
                                   value,
                                   run->input->seconds,
                                   run->input->game_seconds,
                                   trigger->def->parameters,
                                   state,
                                   trigger->custom->user};
    double progress = 0;
    const lope_action_state result = trigger->custom->trigger(&call, &progress);
    report_progress(run, progress > 0 ? progress : 0, 1);
    run->is_busy = true;
    return result == LOPE_ACTION_TRIGGERED ? result : ongoing_if(result == LOPE_ACTION_ONGOING);
}

static bool is_any_triggered(const lope_input *input, const linked_trigger *trigger)
{
    for (uint32_t i = 0; i < trigger->action_count; i++) {
        if (input->actions[trigger->actions[i]].own_state == LOPE_ACTION_TRIGGERED) {
            return true;
        }
    }
    return false;
}

static lope_action_state run_trigger(rule_run *run, const linked_trigger *trigger, void *state,
                                     lope_vec3 value)
{
    const double seconds =
        trigger->def->affected_by_time_dilation ? run->input->game_seconds : run->input->seconds;
    switch (trigger->def->type) {
    case LOPE_TRIGGER_BLOCK_BY:
        return triggered_if(is_any_triggered(run->input, trigger));
    case LOPE_TRIGGER_COMBO:
        return lope_run_combo(run, trigger, state, seconds);
    case LOPE_TRIGGER_CUSTOM:
        return run_custom_trigger(run, trigger, state, value);
    default:
        return track_actuation(&(trigger_step){run, trigger->def, state, value, seconds, false, false});
    }
}

/* For each role: how many triggers have it, and how many of those are in each state. */
typedef struct trigger_tally {
    uint32_t all[3], triggered[3];
    bool has_started;
} trigger_tally;

static void tally_trigger(trigger_tally *tally, lope_trigger_role role, lope_action_state state)
{
    tally->all[role]++;
    tally->triggered[role] += state == LOPE_ACTION_TRIGGERED;
    tally->has_started |= role != LOPE_TRIGGER_ROLE_BLOCKER && state != LOPE_ACTION_NONE;
}

static lope_action_state combined_state(const trigger_tally *tally, bool has_value)
{
    const uint32_t explicits = tally->all[LOPE_TRIGGER_ROLE_EXPLICIT];
    const uint32_t implicits = tally->all[LOPE_TRIGGER_ROLE_IMPLICIT];
    if (tally->triggered[LOPE_TRIGGER_ROLE_BLOCKER] > 0) {
        return LOPE_ACTION_NONE;
    }
    if (explicits + implicits == 0) {
        return triggered_if(has_value);
    }
    if (tally->triggered[LOPE_TRIGGER_ROLE_IMPLICIT] == implicits &&
        (explicits == 0 || tally->triggered[LOPE_TRIGGER_ROLE_EXPLICIT] > 0)) {
        return LOPE_ACTION_TRIGGERED;
    }
    return ongoing_if(tally->has_started);
}

lope_action_state lope_run_triggers(rule_run *run, const linked_rules *rules, double *state, lope_vec3 value)
{
    trigger_tally tally = {0};
    bool chords_apply = !is_zero(value);
    for (uint32_t i = 0; i < rules->trigger_count; i++) {
        const linked_trigger *trigger = &rules->triggers[i];
        if (trigger->def->type != LOPE_TRIGGER_CHORD) {
            const lope_action_state result = run_trigger(run, trigger, state + trigger->state_offset, value);
            const bool leads =
                trigger->role == LOPE_TRIGGER_ROLE_EXPLICIT || trigger->def->type == LOPE_TRIGGER_COMBO;
            chords_apply |= leads && result != LOPE_ACTION_NONE;
            tally_trigger(&tally, trigger->role, result);
        }
    }
    for (uint32_t i = 0; i < rules->chord_count; i++) {
        tally_trigger(&tally, LOPE_TRIGGER_ROLE_IMPLICIT,
                      chords_apply ? run->input->actions[rules->chords[i]].own_state : LOPE_ACTION_NONE);
    }
    return combined_state(&tally, !is_zero(value));
}

/* A cooldown keeps its wait, or switching windows would be a way around it. */
void lope_interrupt_rules(const linked_rules *rules, double *state)
{
    uint32_t cleared = 0;
    for (uint32_t i = 0; i < rules->trigger_count; i++) {
        const linked_trigger *trigger = &rules->triggers[i];
        if (trigger->def->type == LOPE_TRIGGER_COOLDOWN) {
            memset(state + cleared, 0, (trigger->state_offset - cleared) * sizeof *state);
            cleared = trigger->state_offset + doubles_for(sizeof(trigger_state));
        }
    }
    if (cleared < rules->state_size) {
        memset(state + cleared, 0, (rules->state_size - cleared) * sizeof *state);
    }
}

void lope_clear_toggle_triggers(const linked_rules *rules, double *state)
{
    for (uint32_t i = 0; i < rules->trigger_count; i++) {
        if (rules->triggers[i].def->type == LOPE_TRIGGER_TOGGLE) {
            double *own = state + rules->triggers[i].state_offset;
            ((trigger_state *)own)->is_on = false;
        }
    }
}
