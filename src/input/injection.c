/* Values that reach an action without a key. */
#include "core/array.h"
#include "input/input_state.h"

static const linked_rules no_injection_rules = {0};

static uint32_t action_of_mapping_name(const input_catalogue *catalogue, const char *name)
{
    for (uint32_t i = 0; i < catalogue->context_numbers; i++) {
        const linked_context *context = &catalogue->contexts[i];
        for (uint32_t j = 0; context->def && j < context->def->mapping_count; j++) {
            if (is_same_name(context->mappings[j].label.name, name)) {
                return context->mappings[j].action;
            }
        }
    }
    return NO_ENTRY;
}

static lope_result find_injected_action(const lope_input *input, const char *name, uint32_t *number)
{
    const lope_result result = check_changeable(input);
    if (result != LOPE_OK) {
        return result;
    }
    const lope_assets *assets = input->assets;
    *number = lope_name_number(&assets->action_names, name);
    if (!catalogue_action(assets->catalogue, *number)) {
        *number = action_of_mapping_name(assets->catalogue, name);
    }
    return *number != NO_ENTRY ? LOPE_OK : lope_find_action(assets, name, number);
}

static bool has_same_rules(const action_injection *injection, const private_rules *rules)
{
    return are_same_rules(injection->source.rules, rules ? &rules->rules : &no_injection_rules);
}

/* Injecting on every tick goes on with one injection, so that its triggers see a held value. */
static action_injection *find_injection_to_continue(const lope_input *input, uint32_t action,
                                                    const private_rules *rules, bool is_held)
{
    action_injection *found = NULL;
    for (uint32_t i = 0; i < input->injection_count; i++) {
        action_injection *injection = &input->injections[i];
        if (injection->action != action) {
            continue;
        }
        if (is_held && injection->is_held) {
            return injection;
        }
        if (!found && !injection->is_held && !injection->is_pending && has_same_rules(injection, rules)) {
            found = injection;
        }
    }
    return found;
}

static action_injection *find_room_for_injection(lope_input *input)
{
    for (uint32_t i = 0; i < input->injection_count; i++) {
        if (!input->injections[i].source.is_awake) {
            return &input->injections[i];
        }
    }
    action_injection *injections = array_reserve(input->host, input->injections, sizeof *injections,
                                                 &input->injection_capacity, input->injection_count + 1);
    if (!injections) {
        return NULL;
    }
    input->injections = injections;
    return &injections[input->injection_count++];
}

/* Takes `rules`, whether or not it succeeds. */
static action_injection *prepare_injection(lope_input *input, uint32_t action, private_rules *rules,
                                           bool is_held)
{
    action_injection *injection = find_injection_to_continue(input, action, rules, is_held);
    if (injection && (!rules || has_same_rules(injection, rules))) {
        lope_release_private_rules(input, rules);
        return injection;
    }
    injection = injection ? injection : find_room_for_injection(input);
    lope_release_private_rules(input, injection ? injection->rules : rules);
    if (injection) {
        *injection = (action_injection){
            .source.rules = rules ? &rules->rules : &no_injection_rules, .rules = rules, .action = action};
        input->needs_sort |= rules != NULL;
    }
    return injection;
}

static lope_result inject_value(lope_input *input, const char *action, lope_vec3 value,
                                const lope_rules *rules, bool is_held)
{
    uint32_t number = 0;
    private_rules *own_rules = NULL;
    lope_result result = find_injected_action(input, action, &number);
    if (result == LOPE_OK && !lope_check_vector(input->host, "value", value)) {
        result = LOPE_ERROR_ARGUMENT;
    }
    if (result == LOPE_OK && rules) {
        result = lope_make_private_rules(input, *rules, &own_rules);
    }
    if (result != LOPE_OK) {
        return result;
    }
    action_injection *injection = prepare_injection(input, number, own_rules, is_held);
    if (!injection) {
        return LOPE_ERROR_OUT_OF_MEMORY;
    }
    injection->value = value;
    injection->is_held = is_held;
    injection->is_pending = !is_held;
    injection->source.is_awake = input->actions[number].is_injected = true;
    wake_action(&input->actions[number]);
    /* An action that is newer than the last rebuild would miss the next tick. */
    return input->actions[number].linked ? LOPE_OK : lope_input_rebuild(input, 0);
}

lope_result lope_input_inject(lope_input *input, const char *action, lope_vec3 value, const lope_rules *rules)
{
    return inject_value(input, action, value, rules, false);
}

lope_result lope_input_hold_injection(lope_input *input, const char *action, lope_vec3 value,
                                      const lope_rules *rules)
{
    return inject_value(input, action, value, rules, true);
}

lope_result lope_input_stop_injection(lope_input *input, const char *action)
{
    uint32_t number = 0;
    const lope_result result = find_injected_action(input, action, &number);
    for (uint32_t i = 0; result == LOPE_OK && i < input->injection_count; i++) {
        input->injections[i].is_held &= input->injections[i].action != number;
    }
    return result;
}
