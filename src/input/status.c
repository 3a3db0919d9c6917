/* Polling actions. */
#include "input/input_state.h"

lope_action_status lope_action_status_of(const lope_input *input, uint32_t number)
{
    const action_instance *action = &input->actions[number];
    const bool shows_totals = input->phase == INPUT_DISPATCHING;
    return (lope_action_status){
        .size = sizeof(lope_action_status),
        .action = action_name(input, number),
        .state = action->state,
        .events = action->events,
        .value = action->value,
        .progress = action->progress,
        .elapsed_time = shows_totals || action->state != LOPE_ACTION_NONE ? action->elapsed_time : 0,
        .triggered_time = shows_totals || action->state == LOPE_ACTION_TRIGGERED ? action->triggered_time : 0,
        .last_triggered_time = action->was_ever_triggered ? action->triggered_at : -1};
}

/* An action that a reload took away can still be asked about, since it may have an ending to report. */
static lope_result find_polled_action(const lope_input *input, const char *name, uint32_t *number)
{
    *number = lope_name_number(&input->assets->action_names, name);
    return *number != NO_ENTRY ? LOPE_OK : lope_find_action(input->assets, name, number);
}

static action_instance *polled_action(const lope_input *input, const char *name)
{
    uint32_t number;
    return input && find_polled_action(input, name, &number) == LOPE_OK ? &input->actions[number] : NULL;
}

lope_vec3 lope_input_value(const lope_input *input, const char *action)
{
    const action_instance *instance = polled_action(input, action);
    return instance && instance->state == LOPE_ACTION_TRIGGERED ? instance->value : ZERO_VECTOR;
}

uint32_t lope_input_events(const lope_input *input, const char *action)
{
    const action_instance *instance = polled_action(input, action);
    return instance ? instance->events : 0;
}

lope_result lope_input_status(const lope_input *input, const char *action, lope_action_status *status,
                              size_t size)
{
    if (!input || !status) {
        return REFUSE_NULL(input ? input->host : NULL, input ? "status" : "input");
    }
    uint32_t number;
    const lope_result result = find_polled_action(input, action, &number);
    if (result != LOPE_OK) {
        return result;
    }
    const lope_action_status whole = lope_action_status_of(input, number);
    return lope_sized_write(status, size, &whole, sizeof whole);
}

bool lope_input_take_press(lope_input *input, const char *action, double seconds)
{
    action_instance *instance = polled_action(input, action);
    if (!instance || !lope_check_range(input->host, "seconds", seconds, 0, DBL_MAX)) {
        return false;
    }
    const bool is_there = instance->was_ever_triggered && !instance->is_press_taken &&
                          has_reached(seconds, input->clock - instance->triggered_at);
    instance->is_press_taken |= is_there;
    return is_there;
}
