/* A player's profiles, and their tunings. */
#include "input/input_state.h"

#define MAX_SENSITIVITY 1e6
/* Short of 1, where nothing would be left of an axis. */
#define MAX_TUNED_DEAD_ZONE 0.99

lope_result lope_tuning_init(lope_tuning *tuning, size_t size, const char *action)
{
    const lope_tuning defaults = {.action = action, .sensitivity = 1, .dead_zone = UNTUNED_DEAD_ZONE};
    return lope_sized_write(tuning, size, &defaults, sizeof defaults);
}

lope_result lope_profile_init(lope_profile *profile, size_t size, const char *name)
{
    const lope_profile defaults = {.name = name};
    return lope_sized_write(profile, size, &defaults, sizeof defaults);
}

static void check_entry_name(def_copier *checker, const char *field, const char *name)
{
    if (!name || !*name) {
        lope_copier_refuse(checker, LOPE_ERROR_ARGUMENT, field, "it is missing or empty");
    }
}

static void check_listed_remap(def_copier *checker, const stored_profile *stored, const lope_remap *remap)
{
    check_entry_name(checker, "name", remap->name);
    lope_copier_number(checker, "slot", remap->slot, 0, LOPE_MAX_SLOTS - 1);
    lope_copier_number(checker, "device", remap->device, 0, LOPE_DEVICE_OTHER);
    lope_copier_key(checker, "key", remap->key);
    if (is_copying(checker) &&
        remap_at(stored, lope_entries_of(stored, remap->name), remap->device, remap->slot)) {
        lope_copier_refuse(checker, LOPE_ERROR_EXISTS, "slot", "an earlier remap has it too");
    }
}

static void check_tuning(def_copier *checker, const lope_tuning *tuning)
{
    check_entry_name(checker, "action", tuning->action);
    lope_copier_number(checker, "device", tuning->device, 0, LOPE_DEVICE_OTHER);
    lope_copier_number(checker, "inverted_axes", tuning->inverted_axes, 0,
                       LOPE_AXIS_X | LOPE_AXIS_Y | LOPE_AXIS_Z);
    lope_copier_number(checker, "sensitivity", tuning->sensitivity, 0, MAX_SENSITIVITY);
    lope_copier_number(checker, "dead_zone", tuning->dead_zone, -LOPE_MAX_COORDINATE, MAX_TUNED_DEAD_ZONE);
}

/* Each entry is checked on its own, so that one that fails takes no other with it. */
static def_copier entry_checker(const lope_input *input, const char *source, const char *list, uint32_t index)
{
    def_copier checker = lope_copier_begin(input->assets, source);
    checker.consequence = "; the entry is left out";
    enter_item(&checker, list, index);
    return checker;
}

static lope_result store_entries(const lope_input *input, const lope_profile *profile, const char *source,
                                 stored_profile *stored)
{
    lope_result result = LOPE_OK;
    for (uint32_t i = 0; i < profile->remap_count && result == LOPE_OK; i++) {
        def_copier checker = entry_checker(input, source, "remaps", i);
        check_listed_remap(&checker, stored, &profile->remaps[i]);
        if (is_copying(&checker) &&
            (result = lope_stored_profile_reserve(input->host, stored, profile->remaps[i].name)) == LOPE_OK) {
            lope_store_remap(stored, profile->remaps[i]);
        }
    }
    for (uint32_t i = 0; i < profile->tuning_count && result == LOPE_OK; i++) {
        def_copier checker = entry_checker(input, source, "tunings", i);
        check_tuning(&checker, &profile->tunings[i]);
        if (is_copying(&checker) && (result = lope_stored_profile_reserve(
                                         input->host, stored, profile->tunings[i].action)) == LOPE_OK) {
            lope_store_tuning(stored, profile->tunings[i]);
        }
    }
    for (uint32_t i = 0; i < profile->shared_key_count && result == LOPE_OK; i++) {
        def_copier checker = entry_checker(input, source, "shared_keys", i);
        lope_copier_key(&checker, "key", profile->shared_keys[i]);
        if (is_copying(&checker) &&
            (result = lope_stored_profile_reserve(input->host, stored, profile->name)) == LOPE_OK) {
            lope_store_shared_key(stored, profile->shared_keys[i]);
        }
    }
    return result;
}

/* What is wrong with the whole, and not with one entry. */
static lope_result check_profile(const lope_input *input, const lope_profile *profile, const char *source)
{
    def_copier checker = lope_copier_begin(input->assets, source);
    check_entry_name(&checker, "name", profile->name);
    lope_copier_check_list(&checker, "remaps", profile->remaps, profile->remap_count, MAX_DEFINITIONS);
    lope_copier_check_list(&checker, "tunings", profile->tunings, profile->tuning_count, MAX_DEFINITIONS);
    lope_copier_check_list(&checker, "shared_keys", profile->shared_keys, profile->shared_key_count,
                           key_limit(input->assets));
    for (uint32_t i = 0; is_copying(&checker) && i < profile->tuning_count; i++) {
        lope_tuning tuning;
        enter_item(&checker, "tunings", i);
        lope_copy_sized_item(&checker, profile->tunings, i, &tuning, sizeof tuning);
        leave_item(&checker);
    }
    return checker.result;
}

/* The link to the profile with this name, or the NULL at the end of the list. */
static stored_profile **find_profile_link(lope_input *input, const char *name)
{
    stored_profile **link = &input->profiles;
    while (*link && !is_same_name((*link)->profile.name, name)) {
        link = &(*link)->next;
    }
    return link;
}

/* Takes out the profile at `link`, if there is one, and puts this one first. */
static lope_result activate_profile(lope_input *input, stored_profile **link, stored_profile *profile)
{
    const lope_assets *assets = input->assets;
    const route_need need = lope_need_of(assets, assets->catalogue, profile);
    const lope_result result = lope_input_reserve(input, assets->action_names.count, need);
    if (result != LOPE_OK) {
        return result;
    }
    if (*link) {
        *link = (*link)->next;
    }
    profile->next = input->profiles;
    input->profiles = profile;
    input->need = need;
    input->needs_rebuild = true;
    lope_follow_renames(input);
    return LOPE_OK;
}

lope_result lope_input_put_profile(lope_input *input, const lope_profile *profile, const char *source)
{
    lope_result result = check_changeable(input);
    if (result != LOPE_OK) {
        return result;
    }
    if (!lope_check_size(input->host, "profile", profile, sizeof *profile) ||
        check_profile(input, profile, source) != LOPE_OK) {
        return LOPE_ERROR_ARGUMENT;
    }
    stored_profile *stored = lope_stored_profile_create(input->host, profile->name);
    stored_profile **link = find_profile_link(input, profile->name);
    stored_profile *replaced = *link;
    result = stored ? store_entries(input, profile, source, stored) : LOPE_ERROR_OUT_OF_MEMORY;
    result = result == LOPE_OK ? activate_profile(input, link, stored) : result;
    lope_stored_profile_destroy(input->host, result == LOPE_OK ? replaced : stored);
    if (result == LOPE_OK) {
        lope_report_unused_entries(input, source);
        lope_report_displaced(input, source);
    }
    return result;
}

lope_result lope_input_use_profile(lope_input *input, const char *name)
{
    lope_result result = check_changeable(input);
    if (result != LOPE_OK) {
        return result;
    }
    stored_profile **link = find_profile_link(input, name);
    if (!*link) {
        name_guess guess = {.wanted = name};
        for (const stored_profile *stored = input->profiles; stored; stored = stored->next) {
            lope_guess_name(&guess, stored->profile.name);
        }
        lope_log_guess(input->host, &guess, "profile");
        return missing_name_result(name);
    }
    return activate_profile(input, link, *link);
}

const lope_profile *lope_input_profile(const lope_input *input, uint32_t index)
{
    const stored_profile *stored = input ? input->profiles : NULL;
    for (; stored && index > 0; index--) {
        stored = stored->next;
    }
    return stored ? &stored->profile : NULL;
}

lope_result lope_input_tune(lope_input *input, const lope_tuning *tuning)
{
    lope_tuning whole;
    uint32_t number;
    lope_result result = check_changeable(input);
    result =
        result == LOPE_OK ? lope_sized_read(input->host, "tuning", tuning, &whole, sizeof whole) : result;
    result = result == LOPE_OK ? lope_find_action(input->assets, whole.action, &number) : result;
    if (result != LOPE_OK) {
        return result;
    }
    stored_profile *stored = input->profiles;
    def_copier checker = lope_copier_begin(input->assets, NULL);
    check_tuning(&checker, &whole);
    if (is_copying(&checker) && !tuning_at(stored, lope_entries_of(stored, whole.action), whole.device)) {
        lope_copier_check_list(&checker, "tunings", stored->tunings, stored->profile.tuning_count + 1,
                               MAX_DEFINITIONS);
    }
    result = is_copying(&checker) ? lope_stored_profile_reserve(input->host, stored, whole.action)
                                  : checker.result;
    if (result == LOPE_OK) {
        lope_store_tuning(stored, whole);
        input->needs_rebuild = true;
    }
    return result;
}
