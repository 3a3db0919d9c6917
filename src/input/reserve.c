/* Makes room, when assets or a profile change, for whatever a later rebuild may need. */
#include "core/array.h"
#include "input/input_state.h"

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

/* A remap may add a slot beside each mapping of its name. */
route_need lope_need_of(const lope_assets *assets, const input_catalogue *catalogue,
                        const stored_profile *profile)
{
    route_need need = catalogue->need;
    for (uint32_t i = 0; i < profile->profile.remap_count; i++) {
        const linked_label *label =
            catalogue_label(catalogue, lope_name_number(&assets->label_names, profile->remaps[i].name));
        need = label ? need_with(need, label->need, 1) : need;
    }
    return need;
}

lope_result lope_input_reserve(lope_input *input, uint32_t action_numbers, route_need need)
{
    if (need.routes > UINT32_MAX || need.state > UINT32_MAX) {
        return REFUSE(input->host, LOPE_ERROR_OUT_OF_MEMORY,
                      "the modifiers and triggers have too much state");
    }
    const bool has_room =
        reserve_actions(input, action_numbers) &&
        reserve_route_table(input, &input->table, (uint32_t)need.routes, (uint32_t)need.state) &&
        reserve_route_table(input, &input->spare_table, (uint32_t)need.routes, (uint32_t)need.state);
    return has_room ? LOPE_OK : LOPE_ERROR_OUT_OF_MEMORY;
}
