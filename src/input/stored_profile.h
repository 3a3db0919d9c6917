/* One profile, with its entries found by name in constant time. */
#ifndef LOPE_INPUT_STORED_PROFILE_H
#define LOPE_INPUT_STORED_PROFILE_H

#include "input/assets.h"

enum {
    DEVICE_COUNT = LOPE_DEVICE_OTHER + 1
};

/* Where one name's entries are in the profile's lists, counting from 1. 0 is none. */
typedef struct name_entries {
    uint16_t remaps[DEVICE_COUNT][LOPE_MAX_SLOTS];
    uint16_t tunings[DEVICE_COUNT];
    uint16_t remap_count;
} name_entries;

typedef struct stored_profile {
    lope_profile profile; /* A view of the lists below. */
    lope_remap *remaps;
    lope_tuning *tunings;
    lope_key *shared_keys;
    name_table names;      /* It owns every text. */
    name_entries *entries; /* By those numbers. */
    uint32_t remap_room, tuning_room, shared_key_room, entry_room;
    uint32_t shared_bits[(LOPE_KEY_CUSTOM + MAX_DEFINITIONS) / 32];
    struct stored_profile *next;
} stored_profile;

/* An empty one, or NULL if memory runs out. */
stored_profile *lope_stored_profile_create(const lope_host *host, const char *name);
void lope_stored_profile_destroy(const lope_host *host, stored_profile *stored);

/* NULL if the profile has never had the name. */
const name_entries *lope_entries_of(const stored_profile *stored, const char *name);
uint32_t lope_count_remaps(const stored_profile *stored, const char *name);

/* Makes room for one more of each kind under a name, after which the three below cannot fail. */
lope_result lope_stored_profile_reserve(const lope_host *host, stored_profile *stored, const char *name);
/* These replace an entry with the same address. */
void lope_store_remap(stored_profile *stored, lope_remap remap);
void lope_store_tuning(stored_profile *stored, lope_tuning tuning);
void lope_store_shared_key(stored_profile *stored, lope_key key);

/* These do nothing where there is no such entry. */
void lope_drop_remap(stored_profile *stored, const char *name, lope_device device, uint32_t slot);
void lope_drop_tuning(stored_profile *stored, const char *action, lope_device device);

/* `entries` may be NULL. */
static inline const lope_remap *remap_at(const stored_profile *stored, const name_entries *entries,
                                         lope_device device, uint32_t slot)
{
    const uint32_t place = entries && slot < LOPE_MAX_SLOTS ? entries->remaps[device][slot] : 0;
    return place != 0 ? &stored->remaps[place - 1] : NULL;
}

static inline const lope_tuning *tuning_at(const stored_profile *stored, const name_entries *entries,
                                           lope_device device)
{
    return entries && entries->tunings[device] != 0 ? &stored->tunings[entries->tunings[device] - 1] : NULL;
}

static inline bool is_shared_key(const stored_profile *stored, lope_key key)
{
    return (stored->shared_bits[key / 32] >> key % 32 & 1) != 0;
}

#endif
