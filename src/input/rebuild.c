/* Turns the active contexts into routes, and hands each surviving route and action its old state. */
#include "input/input_state.h"
#include "input/mapping_walk.h"
#include "input/sticks.h"

static double *take_rule_state(route_table *table, const linked_rules *rules, uint32_t *offset)
{
    *offset = table->state_used;
    table->state_used += rules->state_size;
    return memset(table->state + *offset, 0, rules->state_size * sizeof *table->state);
}

static void relink_action(lope_input *input, uint32_t number, const route_table *old, bool flushes)
{
    action_instance *action = &input->actions[number];
    const linked_action *before = action->linked;
    const double *old_state = old->state + action->state_offset;
    action->linked = catalogue_action(input->catalogue, number);
    action->first_route = NO_ENTRY;
    action->has_toggles = false;
    wake_action(action);
    action->must_end |= flushes && action->own_state != LOPE_ACTION_NONE;
    if (flushes && action->own_triggers) {
        memset(action->own_triggers->state, 0, action->own_triggers->rules.state_size * sizeof(double));
    }
    if (!action->linked) {
        action->state_offset = 0;
        return;
    }
    const linked_rules *rules = &action->linked->rules;
    double *state = take_rule_state(&input->table, rules, &action->state_offset);
    if (!flushes && before && are_same_rules(&before->rules, rules)) {
        memcpy(state, old_state, rules->state_size * sizeof *state);
    }
}

static const lope_tuning *find_tuning(const lope_input *input, const char *action, lope_device device)
{
    const name_entries *entries = lope_entries_of(input->profiles, action);
    const lope_tuning *own = tuning_at(input->profiles, entries, device);
    return own ? own : tuning_at(input->profiles, entries, LOPE_DEVICE_ANY);
}

static bool has_dead_zone(const linked_rules *rules)
{
    for (uint32_t i = 0; i < rules->modifier_count; i++) {
        if (rules->modifiers[i].def->type == LOPE_MODIFIER_DEAD_ZONE) {
            return true;
        }
    }
    return false;
}

static route_tuning tune_route(const lope_input *input, const key_route *route)
{
    const lope_action_def *action = input->actions[route->action].linked->def;
    const lope_key_info *key = lope_assets_key_info(input->assets, route->key);
    const lope_tuning *tuning = key ? find_tuning(input, action->name, key->device) : NULL;
    if (!tuning) {
        return (route_tuning){.dead_zone = UNTUNED_DEAD_ZONE};
    }
    const bool is_button = key->value_type == LOPE_VALUE_BOOL;
    const bool is_axis_action = action->value_type != LOPE_VALUE_BOOL;
    const bool sets_dead_zone = tuning->dead_zone >= 0 && !is_button && !key->is_relative;
    const double size = tuning->sensitivity;
    const uint32_t inverted = tuning->inverted_axes;
    return (route_tuning){
        .scale = {inverted & LOPE_AXIS_X ? -size : size, inverted & LOPE_AXIS_Y ? -size : size,
                  inverted & LOPE_AXIS_Z ? -size : size},
        .is_scaled = is_axis_action,
        .dead_zone = sets_dead_zone ? tuning->dead_zone : UNTUNED_DEAD_ZONE,
        .adds_dead_zone = sets_dead_zone && !(is_axis_action && has_dead_zone(route->source.rules)),
        .is_toggle = tuning->toggle && !key->is_relative && key->value_type <= LOPE_VALUE_AXIS1D};
}

static uint32_t count_route_chords(const lope_input *input, const key_route *route)
{
    return route->source.rules->chord_count + action_triggers(&input->actions[route->action])->chord_count;
}

/* Within its context, which starts at `first`, a route goes before those with fewer chords. */
static void insert_route(lope_input *input, uint32_t first, const key_route *route)
{
    key_route *routes = input->table.routes;
    const uint32_t chords = count_route_chords(input, route);
    uint32_t index = input->table.count++;
    for (; index > first && count_route_chords(input, &routes[index - 1]) < chords; index--) {
        routes[index] = routes[index - 1];
    }
    routes[index] = *route;
}

static void add_context_routes(lope_input *input, uint32_t number)
{
    const linked_context *context = catalogue_context(input->catalogue, number);
    if (!context || !lope_context_passes_filter(input, context->def)) {
        return;
    }
    const uint32_t first = input->table.count;
    mapping_walk walk;
    for (lope_begin_mapping_walk(&walk, input->catalogue, number, input->profiles);
         lope_walk_mappings(&walk);) {
        if (is_emptied_slot(&walk)) {
            continue;
        }
        key_route route = {.source = {.rules = &walk.mapping->rules},
                           .key = walk.slot.key,
                           .action = walk.mapping->action,
                           .context = number,
                           .hidden_by = NO_ENTRY,
                           .chorded_before = NO_ENTRY,
                           .silenced_by = NO_ENTRY};
        route.tuning = tune_route(input, &route);
        take_rule_state(&input->table, route.source.rules, &route.state_offset);
        insert_route(input, first, &route);
    }
}

static void forget_placed_routes(lope_input *input)
{
    for (uint32_t i = 0; i < input->table.count; i++) {
        key_state *key = &input->keys[input->table.routes[i].key];
        key->first_consumer = key->last_chorded = NO_ENTRY;
        input->keys[whole_key(input->table.routes[i].key)].first_consumer = NO_ENTRY;
    }
}

static uint32_t consumer_elsewhere(const lope_input *input, lope_key key, uint32_t context)
{
    const uint32_t consumer = input->keys[key].first_consumer;
    return consumer != NO_ENTRY && input->table.routes[consumer].context != context ? consumer : NO_ENTRY;
}

/* Finds what the earlier routes of its key do to a route: hide it, or give it chords to yield to. To consume
 * a stick is to consume its directions. */
static void place_among_earlier_routes(lope_input *input, uint32_t index)
{
    key_route *route = &input->table.routes[index];
    key_state *key = &input->keys[route->key];
    if (route->key == LOPE_KEY_NONE) {
        return;
    }
    route->hidden_by = consumer_elsewhere(input, route->key, route->context);
    if (route->hidden_by == NO_ENTRY) {
        route->hidden_by = consumer_elsewhere(input, whole_key(route->key), route->context);
    }
    if (route->hidden_by != NO_ENTRY) {
        return;
    }
    route->chorded_before = key->last_chorded;
    route->has_blocker = lope_next_blocker(input, route, route->chorded_before) != NO_ENTRY;
    if (count_route_chords(input, route) > 0) {
        key->last_chorded = index;
    } else if (key->first_consumer == NO_ENTRY && input->actions[route->action].linked->def->consume_input) {
        key->first_consumer = index;
    }
}

/* The keys still chain the old routes. The context may differ, so a key held across a switch goes on. */
static key_route *find_predecessor(const lope_input *input, const route_table *old, const key_route *route)
{
    for (uint32_t i = input->keys[route->key].first_route; i != NO_ENTRY; i = old->routes[i].next_of_key) {
        key_route *before = &old->routes[i];
        if (!before->has_successor && before->action == route->action &&
            are_same_rules(before->source.rules, route->source.rules)) {
            return before;
        }
    }
    return NULL;
}

static void inherit_route_state(lope_input *input, const route_table *old, key_route *route, uint32_t flags)
{
    const linked_rules *rules = route->source.rules;
    key_route *before = flags & LOPE_REBUILD_FLUSH ? NULL : find_predecessor(input, old, route);
    if (before) {
        before->has_successor = true;
        route->source = before->source;
        route->source.rules = rules;
        route->awaits_release = before->awaits_release;
        route->silenced_by = before->silenced_by;
        route->is_latched = before->is_latched && route->tuning.is_toggle;
        route->was_pushed = fabs(input->keys[route->key].value.x) >= DELIBERATE_PUSH;
        memcpy(input->table.state + route->state_offset, old->state + before->state_offset,
               rules->state_size * sizeof(double));
    } else if (!(flags & LOPE_REBUILD_ACCEPT_HELD_KEYS)) {
        route->awaits_release = input->actions[route->action].linked->def->value_type == LOPE_VALUE_BOOL &&
                                is_key_held(&input->keys[route->key]);
    }
    route->source.is_awake = true;
}

static void chain_routes(lope_input *input, const route_table *old)
{
    for (uint32_t i = 0; i < old->count; i++) {
        input->keys[old->routes[i].key].first_route = NO_ENTRY;
    }
    for (uint32_t i = input->table.count; i-- > 0;) {
        key_route *route = &input->table.routes[i];
        action_instance *action = &input->actions[route->action];
        if (route->hidden_by == NO_ENTRY) {
            route->next_of_key = input->keys[route->key].first_route;
            route->next_of_action = action->first_route;
            input->keys[route->key].first_route = action->first_route = i;
            action->has_toggles |= route->tuning.is_toggle;
        }
    }
}

/* An action that loses the key that held it must not take that for a release. */
static void interrupt_abandoned_actions(lope_input *input, const route_table *old)
{
    for (uint32_t i = 0; i < old->count; i++) {
        const key_route *route = &old->routes[i];
        const action_instance *action = &input->actions[route->action];
        const bool mattered = route->source.has_value || action->first_route == NO_ENTRY;
        if (route->hidden_by == NO_ENTRY && !route->has_successor && mattered) {
            lope_interrupt_action(input, route->action);
        }
    }
}

static void flush_injections(lope_input *input)
{
    for (uint32_t i = 0; i < input->injection_count; i++) {
        action_injection *injection = &input->injections[i];
        injection->source = (action_source){.rules = injection->source.rules, .is_awake = true};
        if (injection->rules) {
            memset(injection->rules->state, 0, injection->rules->rules.state_size * sizeof(double));
        }
    }
}

void lope_run_rebuild(lope_input *input)
{
    const uint32_t flags = input->rebuild_flags;
    const route_table old = input->table;
    input->table = input->spare_table;
    input->table.count = input->table.state_used = 0;
    input->spare_table = old;
    input->catalogue = input->assets->catalogue;
    input->action_count = input->assets->action_names.count;

    for (uint32_t i = 0; i < input->action_count; i++) {
        relink_action(input, i, &old, flags & LOPE_REBUILD_FLUSH);
    }
    for (uint32_t i = 0; i < input->context_count; i++) {
        add_context_routes(input, input->contexts[i].number);
    }
    forget_placed_routes(input);
    for (uint32_t i = 0; i < input->table.count; i++) {
        key_route *route = &input->table.routes[i];
        place_among_earlier_routes(input, i);
        if (route->hidden_by == NO_ENTRY) {
            inherit_route_state(input, &old, route, flags);
        }
    }
    chain_routes(input, &old);
    if (flags & LOPE_REBUILD_FLUSH) {
        flush_injections(input);
    }
    interrupt_abandoned_actions(input, &old);
    input->needs_rebuild = false;
    input->needs_sort = true;
    input->rebuild_flags = 0;
}

lope_result lope_input_rebuild(lope_input *input, uint32_t flags)
{
    const lope_result result = check_changeable(input);
    if (result != LOPE_OK) {
        return result;
    }
    if (!lope_check_range(input->host, "flags", flags, 0,
                          LOPE_REBUILD_FLUSH | LOPE_REBUILD_ACCEPT_HELD_KEYS)) {
        return LOPE_ERROR_ARGUMENT;
    }
    input->rebuild_flags |= flags;
    input->needs_rebuild = true;
    if (input->phase == INPUT_BETWEEN_TICKS) {
        lope_run_rebuild(input);
    }
    return LOPE_OK;
}
