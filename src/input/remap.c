/* Giving slots other keys. */
#include "input/input_state.h"
#include "input/mapping_walk.h"
#include "input/sticks.h"

static lope_result find_label(const lope_input *input, const char *name, const linked_label **label)
{
    const lope_assets *assets = input->assets;
    *label = catalogue_label(assets->catalogue, lope_name_number(&assets->label_names, name));
    if (*label) {
        return LOPE_OK;
    }
    name_guess guess = {.wanted = name};
    for (uint32_t i = 0; i < assets->label_names.count; i++) {
        lope_guess_name(&guess,
                        catalogue_label(assets->catalogue, i) ? assets->label_names.names[i].text : NULL);
    }
    lope_log_guess(input->host, &guess, "mapping name");
    return missing_name_result(name);
}

/* What the slots at a remap's address are like, in all the contexts that have its name. */
typedef struct slot_survey {
    bool is_found, is_stick;
    bool differs_from_default, differs_from_now;
    uint32_t device_slots; /* The most that a context has by default on the remap's device. */
    bool is_address[DEVICE_COUNT][LOPE_MAX_SLOTS]; /* A slot has two. */
} slot_survey;

static void note_slot(slot_survey *survey, const mapping_walk *at, const lope_remap *remap)
{
    const lope_key default_key = at->is_added ? LOPE_KEY_NONE : at->mapping->def->key;
    survey->is_found = true;
    survey->is_stick |= is_stick(at->mapping->def->key);
    const lope_key key = survey->is_stick ? whole_key(remap->key) : remap->key;
    survey->differs_from_default |= key != default_key;
    survey->differs_from_now |= key != at->slot.key;
    if (!at->is_added && at->slot.slot < LOPE_MAX_SLOTS) {
        survey->is_address[LOPE_DEVICE_ANY][at->slot.slot] = true;
    }
    if (!at->is_added && at->device_slot < LOPE_MAX_SLOTS) {
        survey->is_address[at->mapping->device][at->device_slot] = true;
    }
}

static slot_survey survey_slots(const lope_input *input, const linked_label *label, const lope_remap *remap)
{
    slot_survey survey = {0};
    survey.is_address[remap->device][remap->slot] = true;
    mapping_walk walk;
    for (const namesakes *group = label->groups; group; group = group->elsewhere) {
        for (lope_begin_namesake_walk(&walk, input->assets->catalogue, group, input->profiles);
             lope_walk_mappings(&walk);) {
            if (walk_is_at(&walk, remap)) {
                note_slot(&survey, &walk, remap);
            }
        }
        const uint32_t slots = walk.slots[group->first][remap->device];
        survey.device_slots = slots > survey.device_slots ? slots : survey.device_slots;
    }
    return survey;
}

/* Keyboard and mouse are one column to a player, so the slots of one go on with those of the other. */
static slot_survey find_slot(const lope_input *input, const linked_label *label, lope_remap *remap,
                             bool create_slot)
{
    const slot_survey own = survey_slots(input, label, remap);
    if (own.is_found || create_slot || partner_device(remap->device) == remap->device) {
        return own;
    }
    const lope_remap other = {remap->name, remap->slot - own.device_slots, partner_device(remap->device),
                              remap->key};
    const slot_survey partner = survey_slots(input, label, &other);
    *remap = partner.is_found ? other : *remap;
    return partner.is_found ? partner : own;
}

static bool is_default_of_another(const lope_input *input, const linked_label *label, lope_key key)
{
    const input_catalogue *catalogue = input->assets->catalogue;
    mapping_place place = catalogue->last_with_key[key];
    for (const linked_mapping *other; (other = mapping_at(catalogue, place)) != NULL;
         place = other->earlier_with_key) {
        for (const namesakes *group = label->groups; group; group = group->elsewhere) {
            if (group->context == place.context && group != other->group) {
                return true;
            }
        }
    }
    return false;
}

static bool is_chosen_for_another(const lope_profile *profile, const lope_remap *remap)
{
    for (uint32_t i = 0; i < profile->remap_count; i++) {
        if (profile->remaps[i].key == remap->key && !is_same_name(profile->remaps[i].name, remap->name)) {
            return true;
        }
    }
    return false;
}

/* Drops the name's remaps at these addresses, or with NULL all, and adds one unless it is NULL. */
static void rewrite_remaps(lope_input *input, const char *name, const linked_label *label,
                           const slot_survey *survey, const lope_remap *added)
{
    stored_profile *stored = input->profiles;
    const uint32_t before = lope_count_remaps(stored, name);
    for (uint32_t i = 0; i < DEVICE_COUNT * LOPE_MAX_SLOTS; i++) {
        if (!survey || survey->is_address[i / LOPE_MAX_SLOTS][i % LOPE_MAX_SLOTS]) {
            lope_drop_remap(stored, name, (lope_device)(i / LOPE_MAX_SLOTS), i % LOPE_MAX_SLOTS);
        }
    }
    if (added) {
        lope_store_remap(stored, *added);
    }
    if (label) {
        input->need = need_with(input->need, label->need, lope_count_remaps(stored, name));
        input->need.routes -= label->need.routes * before;
        input->need.state -= label->need.state * before;
    }
    input->needs_rebuild = true;
}

static lope_result check_remap(const lope_input *input, const lope_remap *remap, const linked_label **label)
{
    const lope_result result = check_changeable(input);
    if (result != LOPE_OK) {
        return result;
    }
    const bool is_good = lope_check_range(input->host, "slot", remap->slot, 0, LOPE_MAX_SLOTS - 1) &&
                         lope_check_range(input->host, "device", remap->device, 0, LOPE_DEVICE_OTHER) &&
                         (remap->key == LOPE_KEY_NONE || lope_check_key(input->assets, "key", remap->key));
    return is_good ? find_label(input, remap->name, label) : LOPE_ERROR_ARGUMENT;
}

static lope_result reserve_for_remap(lope_input *input, const linked_label *label, const lope_remap *remap)
{
    stored_profile *stored = input->profiles;
    if (stored->profile.remap_count == MAX_DEFINITIONS &&
        !remap_at(stored, lope_entries_of(stored, remap->name), remap->device, remap->slot)) {
        return REFUSE(input->host, LOPE_ERROR_ARGUMENT, "remaps: the profile has %u, and no more fit",
                      (unsigned)MAX_DEFINITIONS);
    }
    const lope_result result = lope_stored_profile_reserve(input->host, stored, remap->name);
    return result == LOPE_OK ? lope_input_reserve(input, 0, need_with(input->need, label->need, 1)) : result;
}

lope_result lope_input_remap(lope_input *input, lope_remap remap, bool create_slot)
{
    const linked_label *label = NULL;
    lope_result result = check_remap(input, &remap, &label);
    if (result != LOPE_OK) {
        return result;
    }
    const slot_survey survey = find_slot(input, label, &remap, create_slot);
    if (!survey.is_found && !create_slot) {
        return REFUSE(input->host, LOPE_ERROR_NOT_FOUND, "mapping name \"%.80s\" has no slot %u%s",
                      remap.name, (unsigned)remap.slot,
                      remap.device == LOPE_DEVICE_ANY ? "" : " for this device");
    }
    remap.key = survey.is_stick ? whole_key(remap.key) : remap.key;
    result = reserve_for_remap(input, label, &remap);
    if (result != LOPE_OK) {
        return result;
    }
    const bool is_a_difference = survey.is_found ? survey.differs_from_default : remap.key != LOPE_KEY_NONE;
    const bool is_new = !survey.is_found || survey.differs_from_now;
    if (remap.key != LOPE_KEY_NONE &&
        (is_a_difference ? is_new && is_default_of_another(input, label, remap.key)
                         : is_chosen_for_another(active_profile(input), &remap))) {
        lope_store_shared_key(input->profiles, remap.key);
    }
    rewrite_remaps(input, remap.name, label, &survey, is_a_difference ? &remap : NULL);
    return LOPE_OK;
}

lope_result lope_input_reset_remaps(lope_input *input, const char *name)
{
    const lope_result result = check_changeable(input);
    if (result != LOPE_OK) {
        return result;
    }
    if (!name) {
        return lope_input_put_profile(
            input, &(lope_profile){.size = sizeof(lope_profile), .name = active_profile(input)->name}, NULL);
    }
    const linked_label *label =
        catalogue_label(input->assets->catalogue, lope_name_number(&input->assets->label_names, name));
    if (lope_count_remaps(input->profiles, name) == 0) {
        return find_label(input, name, &label);
    }
    rewrite_remaps(input, name, label, NULL, NULL);
    return LOPE_OK;
}
