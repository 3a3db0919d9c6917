/* Listing keys, for a screen of controls or for a prompt. */
#include "input/input_state.h"
#include "input/mapping_walk.h"

uint32_t lope_input_slots(const lope_input *input, lope_key key, lope_key_slot *slots, uint32_t capacity)
{
    uint32_t count = 0;
    mapping_walk at;
    for (uint32_t i = 0; input && i < input->assets->catalogue->context_count; i++) {
        const input_catalogue *catalogue = input->assets->catalogue;
        const uint32_t number =
            lope_name_number(&input->assets->context_names, catalogue->context_defs[i].name);
        for (lope_begin_mapping_walk(&at, catalogue, number, input->profiles); lope_walk_mappings(&at);) {
            if (!at.slot.name || at.slot.slot >= LOPE_MAX_SLOTS ||
                (key != LOPE_KEY_ANY && key != at.slot.key)) {
                continue;
            }
            if (slots && count < capacity) {
                slots[count] = (lope_key_slot){at.mapping->label,
                                               at.context->def->name,
                                               at.mapping->def->action,
                                               at.slot,
                                               at.is_added ? LOPE_KEY_NONE : at.mapping->def->key,
                                               at.displaced_by != NULL};
            }
            count++;
        }
    }
    return count;
}

static bool is_first_route_of_its_key(const key_route *routes, uint32_t first, uint32_t index)
{
    while (routes[first].key != routes[index].key) {
        first = routes[first].next_of_action;
    }
    return first == index;
}

static uint32_t list_action_keys(const lope_input *input, uint32_t action, lope_device device, lope_key *keys,
                                 uint32_t capacity)
{
    const key_route *routes = input->table.routes;
    const uint32_t first = input->actions[action].first_route;
    uint32_t count = 0;
    for (uint32_t i = first; i != NO_ENTRY; i = routes[i].next_of_action) {
        const lope_key key = routes[i].key;
        if (key == LOPE_KEY_NONE || !is_key_of_device(input, key, device) ||
            !is_first_route_of_its_key(routes, first, i)) {
            continue;
        }
        if (keys && count < capacity) {
            keys[count] = key;
        }
        count++;
    }
    return count;
}

uint32_t lope_input_action_keys(const lope_input *input, const char *action, lope_device device,
                                lope_key *keys, uint32_t capacity)
{
    uint32_t number;
    if (!input || lope_find_action(input->assets, action, &number) != LOPE_OK) {
        return 0;
    }
    const uint32_t count = list_action_keys(input, number, device, keys, capacity);
    return count > 0 ? count : list_action_keys(input, number, partner_device(device), keys, capacity);
}
