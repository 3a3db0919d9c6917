/* What a chord does to others: shift and E silences plain E, and withholds shift's own callbacks. */
#include "input/input_state.h"

uint32_t lope_route_chord(const lope_input *input, const key_route *route, uint32_t index)
{
    const linked_rules *mapping = route->source.rules;
    if (index < mapping->chord_count) {
        return mapping->chords[index];
    }
    const linked_rules *action = action_triggers(&input->actions[route->action]);
    return index - mapping->chord_count < action->chord_count ? action->chords[index - mapping->chord_count]
                                                              : NO_ENTRY;
}

static bool route_requires(const lope_input *input, const key_route *route, uint32_t action)
{
    uint32_t required;
    for (uint32_t i = 0; (required = lope_route_chord(input, route, i)) != NO_ENTRY; i++) {
        if (required == action) {
            return true;
        }
    }
    return false;
}

/* A route is exempt if it requires all that the chord does, or if it is what the chord requires. */
static bool may_silence(const lope_input *input, const key_route *chorded, const key_route *route)
{
    bool requires_more = false;
    uint32_t required;
    for (uint32_t i = 0; (required = lope_route_chord(input, chorded, i)) != NO_ENTRY; i++) {
        requires_more |= !route_requires(input, route, required);
    }
    return requires_more && !route_requires(input, chorded, route->action);
}

uint32_t lope_next_blocker(const lope_input *input, const key_route *route, uint32_t from)
{
    const key_route *routes = input->table.routes;
    while (from != NO_ENTRY && !may_silence(input, &routes[from], route)) {
        from = routes[from].chorded_before;
    }
    return from;
}

static bool is_chord_held(const lope_input *input, const key_route *chorded)
{
    uint32_t required;
    for (uint32_t i = 0; (required = lope_route_chord(input, chorded, i)) != NO_ENTRY; i++) {
        if (input->actions[required].own_state != LOPE_ACTION_TRIGGERED) {
            return false;
        }
    }
    return true;
}

uint32_t lope_active_blocker(const lope_input *input, const key_route *route)
{
    const key_route *routes = input->table.routes;
    uint32_t blocker = lope_next_blocker(input, route, route->chorded_before);
    while (blocker != NO_ENTRY && !is_chord_held(input, &routes[blocker])) {
        blocker = lope_next_blocker(input, route, routes[blocker].chorded_before);
    }
    return blocker;
}

void lope_withhold_chord_actions(lope_input *input, const linked_rules *rules)
{
    for (uint32_t i = 0; rules->chord_count > 0 && i < rules->trigger_count; i++) {
        const linked_trigger *trigger = &rules->triggers[i];
        if (trigger->def->type == LOPE_TRIGGER_CHORD && trigger->def->only_last_in_chord) {
            input->actions[trigger->actions[0]].withheld_in = input->tick;
        }
    }
}
