/* A player's profiles. Like a catalogue, a profile is replaced whole and never edited. */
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

static const lope_remap *copy_remaps(def_copier *copier, const lope_profile *profile)
{
    lope_remap *remaps = lope_copier_take_list(copier, "remaps", profile->remaps, profile->remap_count,
                                               MAX_DEFINITIONS, sizeof *remaps);
    for (uint32_t i = 0; is_copying(copier) && i < profile->remap_count; i++) {
        enter_item(copier, "remaps", i);
        remaps[i] = profile->remaps[i];
        remaps[i].name = lope_copy_name(copier, "name", remaps[i].name);
        lope_copier_number(copier, "slot", remaps[i].slot, 0, LOPE_MAX_SLOTS - 1);
        lope_copier_number(copier, "device", remaps[i].device, 0, LOPE_DEVICE_OTHER);
        lope_copier_key(copier, "key", remaps[i].key);
        for (uint32_t earlier = 0; earlier < i; earlier++) {
            if (is_same_slot(&remaps[earlier], &remaps[i])) {
                lope_copier_refuse(copier, LOPE_ERROR_EXISTS, "slot", "remaps[%u] has it too",
                                   (unsigned)earlier);
            }
        }
        leave_item(copier);
    }
    return remaps;
}

static const lope_tuning *copy_tunings(def_copier *copier, const lope_profile *profile)
{
    lope_tuning *tunings = lope_copier_take_list(copier, "tunings", profile->tunings, profile->tuning_count,
                                                 MAX_DEFINITIONS, sizeof *tunings);
    for (uint32_t i = 0; is_copying(copier) && i < profile->tuning_count; i++) {
        enter_item(copier, "tunings", i);
        lope_tuning *tuning = &tunings[i];
        lope_tuning_init(tuning, sizeof *tuning, NULL);
        lope_copy_sized_item(copier, profile->tunings, i, tuning, sizeof *tuning);
        tuning->action = lope_copy_name(copier, "action", tuning->action);
        lope_copier_number(copier, "device", tuning->device, 0, LOPE_DEVICE_OTHER);
        lope_copier_number(copier, "inverted_axes", tuning->inverted_axes, 0,
                           LOPE_AXIS_X | LOPE_AXIS_Y | LOPE_AXIS_Z);
        lope_copier_number(copier, "sensitivity", tuning->sensitivity, 0, MAX_SENSITIVITY);
        lope_copier_number(copier, "dead_zone", tuning->dead_zone, -LOPE_MAX_COORDINATE, MAX_TUNED_DEAD_ZONE);
        leave_item(copier);
    }
    return tunings;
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
static void activate_profile(lope_input *input, stored_profile **link, stored_profile *profile)
{
    if (*link) {
        *link = (*link)->next;
    }
    profile->next = input->profiles;
    input->profiles = profile;
    input->needs_rebuild = true;
}

lope_result lope_input_put_profile(lope_input *input, const lope_profile *profile, const char *source)
{
    lope_profile whole = {0};
    lope_result result = check_changeable(input);
    if (result == LOPE_OK) {
        result = lope_sized_read(input->host, "profile", profile, &whole, sizeof whole);
    }
    if (result != LOPE_OK) {
        return result;
    }
    def_copier copier = lope_copier_begin(input->assets, source);
    whole.name = lope_copy_name(&copier, "name", whole.name);
    whole.remaps = copy_remaps(&copier, &whole);
    whole.tunings = copy_tunings(&copier, &whole);
    stored_profile *stored = lope_copier_take(&copier, 1, sizeof *stored);
    if (stored) {
        *stored = (stored_profile){.profile = whole, .arena = copier.arena};
        copier.result = lope_input_reserve(input, input->assets->catalogue, &whole);
    }
    if (lope_copier_end(&copier) != LOPE_OK || !stored) {
        return copier.result;
    }
    stored_profile **link = find_profile_link(input, whole.name);
    input_arena *replaced = *link ? (*link)->arena : NULL;
    activate_profile(input, link, stored);
    lope_release_arena(input->host, replaced);
    return LOPE_OK;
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
    result = lope_input_reserve(input, input->assets->catalogue, &(*link)->profile);
    if (result == LOPE_OK) {
        activate_profile(input, link, *link);
    }
    return result;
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
    lope_tuning_init(&whole, sizeof whole, NULL);
    lope_result result = check_changeable(input);
    if (result == LOPE_OK) {
        result = lope_sized_read(input->host, "tuning", tuning, &whole, sizeof whole);
    }
    if (result == LOPE_OK) {
        result = lope_find_action(input->assets, whole.action, &number);
    }
    if (result != LOPE_OK) {
        return result;
    }
    const lope_profile *old = active_profile(input);
    lope_tuning *tunings = lope_host_allocate(input->host, (size_t)old->tuning_count + 1, sizeof *tunings);
    if (!tunings) {
        return LOPE_ERROR_OUT_OF_MEMORY;
    }
    lope_profile edited = *old;
    edited.tunings = tunings;
    edited.tuning_count = 0;
    for (uint32_t i = 0; i < old->tuning_count; i++) {
        if (old->tunings[i].device != whole.device || !is_same_name(old->tunings[i].action, whole.action)) {
            tunings[edited.tuning_count++] = old->tunings[i];
        }
    }
    tunings[edited.tuning_count++] = whole;
    result = lope_input_put_profile(input, &edited, NULL);
    lope_host_release(input->host, tunings);
    return result;
}
