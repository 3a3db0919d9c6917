/* Pausing, and letting go of toggles. */
#include "input/input_state.h"

/* The press that closes a menu may have come since the last tick. */
static void hold_back_waiting_presses(lope_input *input)
{
    for (uint32_t i = 0; i < input->table.count; i++) {
        key_route *route = &input->table.routes[i];
        const action_instance *action = &input->actions[route->action];
        const key_state *key = &input->keys[route->key];
        const bool is_pressed = is_zero(key->value) && (is_key_held(key) || key->edges > 0);
        route->awaits_release |= is_pressed && waits_in_pause(input, action) && minds_presses(action, route);
    }
}

lope_result lope_input_set_paused(lope_input *input, bool paused)
{
    const lope_result result = check_changeable(input);
    if (result == LOPE_OK) {
        hold_back_waiting_presses(input);
        input->is_paused = paused;
    }
    return result;
}

static void clear_toggles_of(lope_input *input, uint32_t number)
{
    action_instance *action = &input->actions[number];
    key_route *routes = input->table.routes;
    for (uint32_t i = action->first_route; i != NO_ENTRY; i = routes[i].next_of_action) {
        routes[i].is_latched = false;
        routes[i].source.is_awake = true;
        lope_clear_toggle_triggers(routes[i].source.rules, input->table.state + routes[i].state_offset);
    }
    for (uint32_t i = 0; i < input->injection_count; i++) {
        const private_rules *rules = input->injections[i].rules;
        if (input->injections[i].action == number && rules) {
            lope_clear_toggle_triggers(&rules->rules, rules->state);
        }
    }
    if (action->linked) {
        lope_clear_toggle_triggers(action_triggers(action), action_trigger_state(input, action));
        wake_action(action);
    }
}

lope_result lope_input_clear_toggles(lope_input *input, const char *action)
{
    uint32_t number = 0;
    lope_result result = check_changeable(input);
    result = result == LOPE_OK && action ? lope_find_action(input->assets, action, &number) : result;
    for (uint32_t i = 0; result == LOPE_OK && i < input->action_count; i++) {
        if (!action || i == number) {
            clear_toggles_of(input, i);
        }
    }
    return result;
}
