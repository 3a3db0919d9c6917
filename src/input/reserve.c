/* Makes room, when assets or a profile change, for whatever a later rebuild may need. */
#include "core/array.h"
#include "input/input_state.h"
#include "input/mapping_walk.h"

static bool reserve_numbers(const lope_input *input, uint32_t **numbers, uint32_t *capacity, uint32_t wanted)
{
    uint32_t *grown = array_reserve(input->host, *numbers, sizeof *grown, capacity, wanted);
    *numbers = grown ? grown : *numbers;
    return grown != NULL;
}

static bool reserve_actions(lope_input *input, uint32_t wanted)
{
    const uint32_t old_capacity = input->action_capacity;
    action_instance *actions =
        array_reserve(input->host, input->actions, sizeof *actions, &input->action_capacity, wanted);
    if (!actions) {
        return false;
    }
    input->actions = actions;
    for (uint32_t i = old_capacity; i < input->action_capacity; i++) {
        actions[i].first_route = NO_ENTRY;
    }
    return reserve_numbers(input, &input->order, &input->order_capacity, wanted) &&
           reserve_numbers(input, &input->awake, &input->awake_capacity, wanted);
}

static bool reserve_route_table(const lope_input *input, route_table *table, uint32_t route_count,
                                uint32_t state_size)
{
    key_route *routes =
        array_reserve(input->host, table->routes, sizeof *routes, &table->capacity, route_count);
    if (!routes) {
        return false;
    }
    table->routes = routes;
    double *state =
        array_reserve(input->host, table->state, sizeof *state, &table->state_capacity, state_size);
    table->state = state ? state : table->state;
    return state != NULL;
}

lope_result lope_input_reserve(lope_input *input, const input_catalogue *catalogue,
                               const lope_profile *profile)
{
    uint32_t route_count = 0;
    uint64_t state_size = 0;
    for (uint32_t i = 0; i < catalogue->action_numbers; i++) {
        state_size += catalogue->actions[i].rules.state_size;
    }
    for (uint32_t i = 0; i < catalogue->context_numbers; i++) {
        if (catalogue->contexts[i].def) {
            mapping_walk walk;
            for (lope_begin_mapping_walk(&walk, &catalogue->contexts[i], profile);
                 lope_walk_mappings(&walk);) {
                route_count++;
                state_size += walk.mapping->rules.state_size;
            }
        }
    }
    if (state_size > UINT32_MAX) {
        return REFUSE(input->host, LOPE_ERROR_OUT_OF_MEMORY,
                      "the modifiers and triggers have too much state");
    }
    const bool has_room = reserve_actions(input, catalogue->action_numbers) &&
                          reserve_route_table(input, &input->table, route_count, (uint32_t)state_size) &&
                          reserve_route_table(input, &input->spare_table, route_count, (uint32_t)state_size);
    return has_room ? LOPE_OK : LOPE_ERROR_OUT_OF_MEMORY;
}
