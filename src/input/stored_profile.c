#include "input/stored_profile.h"

#include "core/array.h"

void lope_stored_profile_destroy(const lope_host *host, stored_profile *stored)
{
    if (stored) {
        lope_truncate_names(host, &stored->names, 0);
        lope_host_release(host, stored->remaps);
        lope_host_release(host, stored->tunings);
        lope_host_release(host, stored->shared_keys);
        lope_host_release(host, stored->entries);
        lope_host_release(host, stored);
    }
}

stored_profile *lope_stored_profile_create(const lope_host *host, const char *name)
{
    stored_profile *stored = lope_host_allocate(host, 1, sizeof *stored);
    if (!stored || lope_stored_profile_reserve(host, stored, name) != LOPE_OK) {
        lope_stored_profile_destroy(host, stored);
        return NULL;
    }
    stored->profile.size = sizeof stored->profile;
    stored->profile.name = stored->names.names[0].text;
    return stored;
}

const name_entries *lope_entries_of(const stored_profile *stored, const char *name)
{
    const uint32_t number = lope_name_number(&stored->names, name);
    return number != NO_ENTRY ? &stored->entries[number] : NULL;
}

uint32_t lope_count_remaps(const stored_profile *stored, const char *name)
{
    const name_entries *entries = lope_entries_of(stored, name);
    return entries ? entries->remap_count : 0;
}

lope_result lope_stored_profile_reserve(const lope_host *host, stored_profile *stored, const char *name)
{
    lope_profile *view = &stored->profile;
    lope_remap *remaps =
        array_reserve(host, stored->remaps, sizeof *remaps, &stored->remap_room, view->remap_count + 1);
    view->remaps = stored->remaps = remaps ? remaps : stored->remaps;
    lope_tuning *tunings = remaps ? array_reserve(host, stored->tunings, sizeof *tunings,
                                                  &stored->tuning_room, view->tuning_count + 1)
                                  : NULL;
    view->tunings = stored->tunings = tunings ? tunings : stored->tunings;
    lope_key *keys = tunings ? array_reserve(host, stored->shared_keys, sizeof *keys,
                                             &stored->shared_key_room, view->shared_key_count + 1)
                             : NULL;
    view->shared_keys = stored->shared_keys = keys ? keys : stored->shared_keys;
    name_entries *entries = keys ? array_reserve(host, stored->entries, sizeof *entries, &stored->entry_room,
                                                 stored->names.count + 1)
                                 : NULL;
    stored->entries = entries ? entries : stored->entries;
    return entries && lope_number_name(host, &stored->names, name) != NO_ENTRY ? LOPE_OK
                                                                               : LOPE_ERROR_OUT_OF_MEMORY;
}

/* Points a name at the profile's own copy of it. */
static name_entries *own_entries(stored_profile *stored, const char **name)
{
    const uint32_t number = lope_name_number(&stored->names, *name);
    *name = stored->names.names[number].text;
    return &stored->entries[number];
}

void lope_store_remap(stored_profile *stored, lope_remap remap)
{
    name_entries *entries = own_entries(stored, &remap.name);
    uint16_t *place = &entries->remaps[remap.device][remap.slot];
    if (*place == 0) {
        *place = (uint16_t)++stored->profile.remap_count;
        entries->remap_count++;
    }
    stored->remaps[*place - 1] = remap;
}

void lope_store_tuning(stored_profile *stored, lope_tuning tuning)
{
    uint16_t *place = &own_entries(stored, &tuning.action)->tunings[tuning.device];
    *place = *place != 0 ? *place : (uint16_t)++stored->profile.tuning_count;
    stored->tunings[*place - 1] = tuning;
}

void lope_store_shared_key(stored_profile *stored, lope_key key)
{
    if (!is_shared_key(stored, key)) {
        stored->shared_bits[key / 32] |= UINT32_C(1) << key % 32;
        stored->shared_keys[stored->profile.shared_key_count++] = key;
    }
}

/* The list's last entry takes the place of the one that goes. */
void lope_drop_remap(stored_profile *stored, const char *name, lope_device device, uint32_t slot)
{
    if (remap_at(stored, lope_entries_of(stored, name), device, slot)) {
        name_entries *entries = own_entries(stored, &name);
        const uint16_t place = entries->remaps[device][slot];
        lope_remap last = stored->remaps[place - 1] = stored->remaps[--stored->profile.remap_count];
        own_entries(stored, &last.name)->remaps[last.device][last.slot] = place;
        entries->remaps[device][slot] = 0;
        entries->remap_count--;
    }
}

void lope_drop_tuning(stored_profile *stored, const char *action, lope_device device)
{
    if (tuning_at(stored, lope_entries_of(stored, action), device)) {
        name_entries *entries = own_entries(stored, &action);
        const uint16_t place = entries->tunings[device];
        lope_tuning last = stored->tunings[place - 1] = stored->tunings[--stored->profile.tuning_count];
        own_entries(stored, &last.action)->tunings[last.device] = place;
        entries->tunings[device] = 0;
    }
}
