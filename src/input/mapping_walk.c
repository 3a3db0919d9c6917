#include "input/mapping_walk.h"

void lope_begin_mapping_walk(mapping_walk *walk, const linked_context *context, const lope_profile *profile)
{
    *walk = (mapping_walk){.context = context, .profile = profile};
    const linked_mapping *mappings = context->mappings;
    const uint32_t count = context->def->mapping_count;
    for (uint32_t i = 0; i < count; i++) {
        if (!is_same_name(mappings[i].def->profile, profile->name)) {
            walk->is_left_out[i] |= mappings[i].def->profile != NULL;
            continue;
        }
        for (uint32_t j = 0; j < count; j++) {
            walk->is_left_out[j] |= !mappings[j].def->profile && mappings[j].action == mappings[i].action;
        }
    }
}

bool lope_walk_is_at(const mapping_walk *walk, const lope_remap *remap)
{
    const bool by_own_address = remap->device == walk->slot.device && remap->slot == walk->slot.slot;
    const bool by_device =
        !walk->is_added && remap->device == walk->mapping->device && remap->slot == walk->device_slot;
    return (by_own_address || by_device) && is_same_name(remap->name, walk->slot.name);
}

static void stop_at_mapping(mapping_walk *walk, uint32_t index)
{
    const linked_mapping *mappings = walk->context->mappings;
    const linked_mapping *mapping = &mappings[index];
    walk->mapping = mapping;
    walk->slot = (lope_remap){.name = mapping->label.name, .key = mapping->def->key};
    walk->device_slot = 0;
    for (uint32_t i = mapping->first_namesake; i < index; i++) {
        if (!walk->is_left_out[i] && mappings[i].first_namesake == mapping->first_namesake) {
            walk->slot.slot++;
            walk->device_slot += mappings[i].device == mapping->device;
        }
    }
    for (uint32_t i = 0; walk->slot.name && i < walk->profile->remap_count; i++) {
        if (lope_walk_is_at(walk, &walk->profile->remaps[i])) {
            walk->slot.key = walk->profile->remaps[i].key;
        }
    }
}

/* The mapping that an added slot takes its rules from, or NULL if the remap adds no slot to this context. */
static const linked_mapping *find_slot_pattern(const mapping_walk *walk, const lope_remap *remap)
{
    const linked_mapping *pattern = NULL;
    uint32_t default_slots = 0;
    for (uint32_t i = 0; i < walk->context->def->mapping_count; i++) {
        const linked_mapping *mapping = &walk->context->mappings[i];
        if (walk->is_left_out[i] || !is_same_name(mapping->label.name, remap->name)) {
            continue;
        }
        const bool counts = remap->device == LOPE_DEVICE_ANY || remap->device == mapping->device;
        if (!pattern || (counts && default_slots == 0)) {
            pattern = mapping;
        }
        default_slots += counts;
    }
    return remap->slot >= default_slots && remap->key != LOPE_KEY_NONE ? pattern : NULL;
}

bool lope_walk_mappings(mapping_walk *walk)
{
    while (walk->next_mapping < walk->context->def->mapping_count) {
        const uint32_t index = walk->next_mapping++;
        if (!walk->is_left_out[index]) {
            stop_at_mapping(walk, index);
            return true;
        }
    }
    walk->is_added = true;
    while (walk->next_remap < walk->profile->remap_count) {
        walk->slot = walk->profile->remaps[walk->next_remap++];
        walk->mapping = find_slot_pattern(walk, &walk->slot);
        if (walk->mapping) {
            return true;
        }
    }
    return false;
}
