/* The order of a tick. */
#include "input/input_state.h"

/* Returns how many actions would compete under longest_wins. */
static uint32_t evaluate_awake_actions(lope_input *input)
{
    uint32_t contenders = 0;
    input->awake_count = 0;
    for (uint32_t i = 0; i < input->action_count; i++) {
        const uint32_t number = input->order[i];
        const action_instance *action = &input->actions[number];
        if (action->is_awake) {
            lope_evaluate_action(input, number);
            input->awake[input->awake_count++] = number;
            contenders += action->state == LOPE_ACTION_TRIGGERED && action->linked->def->longest_wins;
        }
    }
    return contenders;
}

/* The totals outlast the state by a tick, so that the callback for an ending can read them. */
static void raise_events(const lope_input *input, action_instance *action)
{
    action->events = events_between(action->previous_state, action->state);
    if (action->previous_state != LOPE_ACTION_TRIGGERED) {
        action->triggered_time = 0;
        action->is_press_taken &= action->state != LOPE_ACTION_TRIGGERED;
    }
    if (action->previous_state == LOPE_ACTION_NONE) {
        action->elapsed_time = 0;
    }
    if (action->state != LOPE_ACTION_NONE) {
        action->elapsed_time += input->seconds;
    }
    if (action->state == LOPE_ACTION_TRIGGERED) {
        action->triggered_time += input->seconds;
        action->triggered_at = input->clock;
        action->was_ever_triggered = true;
    }
}

static lope_result check_input_tick(const lope_input *input, double seconds)
{
    if (!input) {
        return REFUSE_NULL(NULL, "input");
    }
    if (input->phase != INPUT_BETWEEN_TICKS) {
        return REFUSE(input->host, LOPE_ERROR_STATE, "a callback may not tick its own input");
    }
    return lope_check_range(input->host, "seconds", seconds, 0, MAX_INPUT_SECONDS) ? LOPE_OK
                                                                                   : LOPE_ERROR_ARGUMENT;
}

static void advance_input_clock(lope_input *input, double seconds)
{
    input->tick++;
    input->clock += seconds;
    input->seconds = seconds;
    input->game_seconds = seconds * input->time_dilation;
}

lope_result lope_run_input_tick(lope_input *input, double seconds)
{
    const lope_result result = check_input_tick(input, seconds);
    if (result != LOPE_OK) {
        return result;
    }
    input->phase = INPUT_EVALUATING;
    if (input->needs_sort) {
        lope_sort_actions(input);
    }
    advance_input_clock(input, seconds);
    lope_snapshot_keys(input);
    if (evaluate_awake_actions(input) > 1 && !input->is_unreal_order) {
        lope_arbitrate_combos(input);
    }
    for (uint32_t i = 0; i < input->awake_count; i++) {
        raise_events(input, &input->actions[input->awake[i]]);
    }
    input->presses++;
    if (input->top_listener) {
        input->phase = INPUT_DISPATCHING;
        lope_dispatch_bindings(input);
    }
    input->phase = INPUT_BETWEEN_TICKS;
    if (input->needs_rebuild) {
        lope_run_rebuild(input);
    }
    return LOPE_OK;
}

lope_result lope_input_tick(lope_input *input, double seconds)
{
    const lope_result result = lope_run_input_tick(input, seconds);
    if (result == LOPE_OK && input->is_destroyed) {
        lope_input_free(input);
    }
    return result;
}
