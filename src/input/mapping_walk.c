#include "input/mapping_walk.h"

enum {
    ADDRESSES = DEVICE_COUNT * LOPE_MAX_SLOTS
};

/* It is another profile's, or this one replaces it. */
static bool is_left_out(const mapping_walk *walk, const linked_mapping *mapping)
{
    const char *profile = walk->profile->profile.name;
    if (mapping->def->profile) {
        return !is_same_name(mapping->def->profile, profile);
    }
    mapping_place place = walk->catalogue->actions[mapping->action].last_in_profile;
    for (const linked_mapping *other; (other = mapping_at(walk->catalogue, place)) != NULL;
         place = other->earlier_in_profile) {
        if (place.context == walk->context_number && is_same_name(other->def->profile, profile)) {
            return true;
        }
    }
    return false;
}

static uint32_t first_in_walk(const mapping_walk *walk)
{
    return walk->only ? walk->only->first : 0;
}

static uint32_t next_in_walk(const mapping_walk *walk, uint32_t index)
{
    return walk->only ? walk->context->mappings[index].next_namesake : index + 1;
}

static void restart_walk(mapping_walk *walk)
{
    walk->next_mapping = first_in_walk(walk);
    walk->next_address = 0;
    walk->is_added = false;
    memset(walk->slots[walk->next_mapping], 0,
           (walk->only ? 1 : walk->context->def->mapping_count) * sizeof walk->slots[0]);
}

static void aim_walk(mapping_walk *walk, const input_catalogue *catalogue, uint32_t context,
                     const stored_profile *profile)
{
    walk->catalogue = catalogue;
    walk->context = &catalogue->contexts[context];
    walk->context_number = context;
    walk->profile = profile;
    walk->knows_choices = false;
    restart_walk(walk);
}

/* A chord is another way to press a key, and so in nobody's way. */
static bool has_chord(const mapping_walk *walk)
{
    return walk->mapping->rules.chord_count +
               walk->catalogue->actions[walk->mapping->action].rules.chord_count >
           0;
}

void lope_begin_mapping_walk(mapping_walk *walk, const input_catalogue *catalogue, uint32_t context,
                             const stored_profile *profile)
{
    walk->only = NULL;
    aim_walk(walk, catalogue, context, profile);
    if (profile->profile.remap_count == 0) {
        return;
    }
    memset(walk->chooser, 0, sizeof walk->chooser);
    while (lope_walk_mappings(walk)) {
        if (walk->is_chosen && walk->slot.key != LOPE_KEY_NONE && !is_shared_key(profile, walk->slot.key) &&
            !has_chord(walk)) {
            walk->chooser[walk->slot.key] = (uint16_t)(walk->mapping - walk->context->mappings + 1);
        }
    }
    walk->knows_choices = true;
    restart_walk(walk);
}

void lope_begin_namesake_walk(mapping_walk *walk, const input_catalogue *catalogue, const namesakes *group,
                              const stored_profile *profile)
{
    walk->only = group;
    aim_walk(walk, catalogue, group->context, profile);
}

static void give_way_to_choice(mapping_walk *walk)
{
    const uint32_t chooser = walk->chooser[walk->slot.key];
    const linked_mapping *other = chooser != 0 ? &walk->context->mappings[chooser - 1] : NULL;
    if (other && other->group != walk->mapping->group && !has_chord(walk) &&
        !walk->catalogue->actions[walk->mapping->action].def->reserve_all_mappings) {
        walk->displaced_by = other->label.name;
        walk->slot.key = LOPE_KEY_NONE;
    }
}

static uint32_t take_slot(uint8_t *count)
{
    const uint32_t slot = *count;
    *count = (uint8_t)(slot + (slot < UINT8_MAX));
    return slot;
}

static void stop_at_mapping(mapping_walk *walk, const linked_mapping *mapping)
{
    walk->mapping = mapping;
    walk->slot = (lope_remap){.name = mapping->label.name, .key = mapping->def->key};
    const lope_remap *remap = NULL;
    if (mapping->group) {
        uint8_t *slots = walk->slots[mapping->group->first];
        const name_entries *entries = lope_entries_of(walk->profile, mapping->label.name);
        walk->slot.slot = take_slot(&slots[LOPE_DEVICE_ANY]);
        walk->device_slot =
            mapping->device == LOPE_DEVICE_ANY ? walk->slot.slot : take_slot(&slots[mapping->device]);
        remap = remap_at(walk->profile, entries, mapping->device, walk->device_slot);
        remap = remap ? remap : remap_at(walk->profile, entries, LOPE_DEVICE_ANY, walk->slot.slot);
    }
    walk->is_chosen = remap != NULL;
    if (remap) {
        walk->slot.key = remap->key;
    } else if (walk->knows_choices) {
        give_way_to_choice(walk);
    }
}

/* The mapping that an added slot takes its rules from: the name's first on that device, or else its first. */
static const linked_mapping *find_slot_pattern(const mapping_walk *walk, const namesakes *group,
                                               lope_device device)
{
    const linked_mapping *first = NULL;
    for (uint32_t i = group->first; i != NO_ENTRY; i = walk->context->mappings[i].next_namesake) {
        const linked_mapping *mapping = &walk->context->mappings[i];
        if (!is_left_out(walk, mapping)) {
            if (device == LOPE_DEVICE_ANY || mapping->device == device) {
                return mapping;
            }
            first = first ? first : mapping;
        }
    }
    return first;
}

static bool stop_at_added_slot(mapping_walk *walk, uint32_t index)
{
    const linked_mapping *mapping = &walk->context->mappings[index];
    const uint8_t *slots = walk->slots[index];
    const name_entries *entries =
        slots[LOPE_DEVICE_ANY] > 0 ? lope_entries_of(walk->profile, mapping->label.name) : NULL;
    while (entries && entries->remap_count > 0 && walk->next_address < ADDRESSES) {
        const lope_device device = (lope_device)(walk->next_address / LOPE_MAX_SLOTS);
        const lope_remap *remap =
            remap_at(walk->profile, entries, device, walk->next_address++ % LOPE_MAX_SLOTS);
        if (remap && remap->slot >= slots[device] && remap->key != LOPE_KEY_NONE) {
            walk->slot = *remap;
            walk->mapping = find_slot_pattern(walk, mapping->group, device);
            walk->is_chosen = true;
            return true;
        }
    }
    walk->next_address = 0;
    return false;
}

bool lope_walk_mappings(mapping_walk *walk)
{
    const uint32_t count = walk->context->def->mapping_count;
    walk->displaced_by = NULL;
    while (!walk->is_added && walk->next_mapping < count) {
        const linked_mapping *mapping = &walk->context->mappings[walk->next_mapping];
        walk->next_mapping = next_in_walk(walk, walk->next_mapping);
        if (!is_left_out(walk, mapping)) {
            stop_at_mapping(walk, mapping);
            return true;
        }
    }
    if (!walk->is_added) {
        walk->is_added = true;
        walk->next_mapping = first_in_walk(walk);
    }
    for (; walk->next_mapping < count; walk->next_mapping = walk->only ? NO_ENTRY : walk->next_mapping + 1) {
        if (stop_at_added_slot(walk, walk->next_mapping)) {
            return true;
        }
    }
    return false;
}
