/* Says why an action did what it did. */
#include "input/input_state.h"

#include <stdarg.h>
#include <stdio.h>

typedef struct explanation {
    const lope_input *input;
    char *text;
    size_t capacity, length;
} explanation;

static LOPE_PRINTF(2) void explain_more(explanation *out, const char *format, ...)
{
    const bool has_room = out->length < out->capacity;
    va_list arguments;
    va_start(arguments, format);
    const int added = vsnprintf(has_room ? out->text + out->length : NULL,
                                has_room ? out->capacity - out->length : 0, format, arguments);
    va_end(arguments);
    out->length += added > 0 ? (size_t)added : 0;
}

static void explain_outcome(explanation *out, lope_action_state state, lope_vec3 value)
{
    static const char *const states[] = {"none", "ongoing", "triggered"};
    explain_more(out, "%s (%g, %g, %g)", states[state], value.x, value.y, value.z);
}

static void explain_dependencies(explanation *out, const linked_rules *rules)
{
    for (uint32_t i = 0; i < rules->trigger_count; i++) {
        const linked_trigger *trigger = &rules->triggers[i];
        for (uint32_t j = 0; j < trigger->action_count; j++) {
            const bool is_triggered =
                out->input->actions[trigger->actions[j]].own_state == LOPE_ACTION_TRIGGERED;
            const char *name = action_name(out->input, trigger->actions[j]);
            if (trigger->def->type == LOPE_TRIGGER_BLOCK_BY && is_triggered) {
                explain_more(out, ", blocked by %s", name);
            } else if (trigger->def->type == LOPE_TRIGGER_CHORD && !is_triggered) {
                explain_more(out, ", needs %s", name);
            }
        }
    }
}

static void explain_heading(explanation *out, uint32_t number)
{
    const lope_input *input = out->input;
    const action_instance *action = &input->actions[number];
    explain_more(out, "%s: ", action_name(input, number));
    explain_outcome(out, action->state, action->value);
    if (action->linked) {
        explain_dependencies(out, action_triggers(action));
    }
    if (input->is_paused && action->linked && !action->linked->def->trigger_when_paused) {
        explain_more(out, ", paused");
    }
    if (action->beaten_by) {
        explain_more(out, ", lost to the combo %s", action_name(input, action->beaten_by - 1));
    }
    if (action->state == LOPE_ACTION_TRIGGERED && action->withheld_in == input->tick) {
        explain_more(out, ", callbacks withheld by a chord");
    }
    explain_more(out, "\n");
}

static void explain_route(explanation *out, const key_route *route)
{
    const lope_input *input = out->input;
    const lope_key_info *key = lope_assets_key_info(input->assets, route->key);
    explain_more(out, "  %s in %s: ", key ? key->name : "no key", context_name(input, route->context));
    if (route->hidden_by != NO_ENTRY) {
        const key_route *consumer = &input->table.routes[route->hidden_by];
        explain_more(out, "consumed by %s in %s\n", action_name(input, consumer->action),
                     context_name(input, consumer->context));
        return;
    }
    explain_outcome(out, route->source.state, route->source.value);
    explain_dependencies(out, route->source.rules);
    if (route->silenced_by != NO_ENTRY) {
        explain_more(out, ", silenced by the chord of %s", action_name(input, route->silenced_by));
    }
    if (route->awaits_release) {
        explain_more(out, ", ignored until released");
    }
    if (key && input->unplugged_devices & 1U << key->device) {
        explain_more(out, ", unplugged");
    }
    explain_more(out, "\n");
}

static void explain_silent_context(explanation *out, const linked_context *context, uint32_t action)
{
    bool maps_action = false;
    for (uint32_t i = 0; i < context->def->mapping_count; i++) {
        maps_action |= context->mappings[i].action == action;
    }
    if (maps_action && !lope_input_has_context(out->input, context->def->name)) {
        explain_more(out, "  %s: not added\n", context->def->name);
    } else if (maps_action && !lope_context_passes_filter(out->input, context->def)) {
        explain_more(out, "  %s: its mode filter fails\n", context->def->name);
    }
}

static void explain_sources(explanation *out, uint32_t number)
{
    const lope_input *input = out->input;
    const input_catalogue *catalogue = input->assets->catalogue;
    for (uint32_t i = 0; i < input->table.count; i++) {
        if (input->table.routes[i].action == number) {
            explain_route(out, &input->table.routes[i]);
        }
    }
    for (uint32_t i = 0; i < input->injection_count; i++) {
        const action_source *source = &input->injections[i].source;
        if (input->injections[i].action == number && source->is_awake) {
            explain_more(out, "  injected: ");
            explain_outcome(out, source->state, source->value);
            explain_more(out, "\n");
        }
    }
    for (uint32_t i = 0; i < catalogue->context_numbers; i++) {
        if (catalogue->contexts[i].def) {
            explain_silent_context(out, &catalogue->contexts[i], number);
        }
    }
}

size_t lope_input_explain(const lope_input *input, const char *action, char *text, size_t capacity)
{
    explanation out = {input, text, text ? capacity : 0, 0};
    if (out.capacity > 0) {
        text[0] = '\0';
    }
    uint32_t number;
    if (!input || lope_find_action(input->assets, action, &number) != LOPE_OK) {
        return 0;
    }
    explain_heading(&out, number);
    explain_sources(&out, number);
    if (input->capture == LOPE_CAPTURE_WAITING) {
        explain_more(&out, "  a capture is taking every key\n");
    }
    if (input->needs_rebuild) {
        explain_more(&out, "  a rebuild is waiting for the end of the tick\n");
    }
    return out.length;
}
