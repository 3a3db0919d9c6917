/* Giving slots other keys, and listing them. */
#include "input/input_state.h"
#include "input/mapping_walk.h"

/* A mapping walk through every context of the assets. Start it with `input` alone. */
typedef struct slot_walk {
    const lope_input *input;
    uint32_t next_context;
    mapping_walk at;
} slot_walk;

static bool walk_slots(slot_walk *walk)
{
    const input_catalogue *catalogue = walk->input->assets->catalogue;
    for (;;) {
        while (walk->at.context && lope_walk_mappings(&walk->at)) {
            if (walk->at.slot.name) {
                return true;
            }
        }
        if (walk->next_context == catalogue->content.context_count) {
            return false;
        }
        const char *name = catalogue->content.contexts[walk->next_context++].name;
        const uint32_t number = lope_name_number(&walk->input->assets->context_names, name);
        lope_begin_mapping_walk(&walk->at, &catalogue->contexts[number], active_profile(walk->input));
    }
}

static lope_result find_mapping_name(const lope_input *input, const char *name)
{
    name_guess guess = {.wanted = name};
    for (slot_walk walk = {.input = input}; walk_slots(&walk);) {
        if (is_same_name(walk.at.slot.name, name)) {
            return LOPE_OK;
        }
        lope_guess_name(&guess, walk.at.slot.name);
    }
    lope_log_guess(input->host, &guess, "mapping name");
    return missing_name_result(name);
}

/* What a new remap does to the profile. */
typedef struct remap_effect {
    bool finds_slot;
    bool differs_from_default;
    bool supersedes[MAX_DEFINITIONS]; /* For each remap in the profile. A slot has two addresses. */
} remap_effect;

static void find_remap_effect(const lope_input *input, const lope_remap *remap, remap_effect *effect)
{
    const lope_profile *profile = active_profile(input);
    for (uint32_t i = 0; i < profile->remap_count; i++) {
        effect->supersedes[i] = is_same_slot(&profile->remaps[i], remap);
    }
    for (slot_walk walk = {.input = input}; walk_slots(&walk);) {
        if (!lope_walk_is_at(&walk.at, remap)) {
            continue;
        }
        effect->finds_slot = true;
        effect->differs_from_default |=
            remap->key != (walk.at.is_added ? LOPE_KEY_NONE : walk.at.mapping->def->key);
        for (uint32_t i = 0; i < profile->remap_count; i++) {
            effect->supersedes[i] |= lope_walk_is_at(&walk.at, &profile->remaps[i]);
        }
    }
}

/* Drops the marked remaps from the active profile, and adds one unless it is NULL. */
static lope_result rewrite_remaps(lope_input *input, const bool *is_dropped, const lope_remap *added)
{
    const lope_profile *old = active_profile(input);
    lope_remap *remaps = lope_host_allocate(input->host, (size_t)old->remap_count + 1, sizeof *remaps);
    if (!remaps) {
        return LOPE_ERROR_OUT_OF_MEMORY;
    }
    lope_profile edited = *old;
    edited.remaps = remaps;
    edited.remap_count = 0;
    for (uint32_t i = 0; i < old->remap_count; i++) {
        if (!is_dropped[i]) {
            remaps[edited.remap_count++] = old->remaps[i];
        }
    }
    if (added) {
        remaps[edited.remap_count++] = *added;
    }
    const lope_result result = lope_input_put_profile(input, &edited, NULL);
    lope_host_release(input->host, remaps);
    return result;
}

static lope_result check_remap(const lope_input *input, const lope_remap *remap)
{
    const lope_result result = check_changeable(input);
    if (result != LOPE_OK) {
        return result;
    }
    const bool is_good = lope_check_range(input->host, "slot", remap->slot, 0, LOPE_MAX_SLOTS - 1) &&
                         lope_check_range(input->host, "device", remap->device, 0, LOPE_DEVICE_OTHER) &&
                         (remap->key == LOPE_KEY_NONE || lope_check_key(input->assets, "key", remap->key));
    return is_good ? find_mapping_name(input, remap->name) : LOPE_ERROR_ARGUMENT;
}

lope_result lope_input_remap(lope_input *input, lope_remap remap, bool create_slot)
{
    const lope_result result = check_remap(input, &remap);
    if (result != LOPE_OK) {
        return result;
    }
    remap_effect effect = {0};
    find_remap_effect(input, &remap, &effect);
    if (!effect.finds_slot && !create_slot) {
        return REFUSE(input->host, LOPE_ERROR_NOT_FOUND, "mapping name \"%.80s\" has no slot %u%s",
                      remap.name, (unsigned)remap.slot,
                      remap.device == LOPE_DEVICE_ANY ? "" : " for this device");
    }
    const bool is_a_difference = effect.finds_slot ? effect.differs_from_default : remap.key != LOPE_KEY_NONE;
    return rewrite_remaps(input, effect.supersedes, is_a_difference ? &remap : NULL);
}

lope_result lope_input_reset_remaps(lope_input *input, const char *name)
{
    lope_result result = check_changeable(input);
    if (result != LOPE_OK) {
        return result;
    }
    const lope_profile *profile = active_profile(input);
    if (!name) {
        return lope_input_put_profile(input, &(lope_profile){.size = sizeof *profile, .name = profile->name},
                                      NULL);
    }
    bool is_dropped[MAX_DEFINITIONS] = {0};
    bool drops_any = false;
    for (uint32_t i = 0; i < profile->remap_count; i++) {
        is_dropped[i] = is_same_name(profile->remaps[i].name, name);
        drops_any |= is_dropped[i];
    }
    return drops_any ? rewrite_remaps(input, is_dropped, NULL) : find_mapping_name(input, name);
}

uint32_t lope_input_slots(const lope_input *input, lope_key key, lope_key_slot *slots, uint32_t capacity)
{
    uint32_t count = 0;
    for (slot_walk walk = {.input = input}; input && walk_slots(&walk);) {
        const mapping_walk *at = &walk.at;
        if (at->slot.slot >= LOPE_MAX_SLOTS || (key != LOPE_KEY_ANY && key != at->slot.key)) {
            continue;
        }
        if (slots && count < capacity) {
            slots[count] =
                (lope_key_slot){at->mapping->label, at->context->def->name, at->mapping->def->action,
                                at->slot, at->is_added ? LOPE_KEY_NONE : at->mapping->def->key};
        }
        count++;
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

uint32_t lope_input_action_keys(const lope_input *input, const char *action, lope_device device,
                                lope_key *keys, uint32_t capacity)
{
    uint32_t number;
    if (!input || lope_find_action(input->assets, action, &number) != LOPE_OK) {
        return 0;
    }
    const key_route *routes = input->table.routes;
    const uint32_t first = input->actions[number].first_route;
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
