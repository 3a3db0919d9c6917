/* A context's mappings as one profile has them: its own defaults, its remapped keys, and its added slots. */
#ifndef LOPE_INPUT_MAPPING_WALK_H
#define LOPE_INPUT_MAPPING_WALK_H

#include "input/stored_profile.h"

typedef struct mapping_walk {
    /* The mapping that the walk is at. */
    const linked_mapping *mapping;
    lope_remap slot;          /* Its key now. Without a name it cannot be remapped. */
    uint32_t device_slot;     /* Its slot among those with its default key's device. */
    bool is_added;            /* By the player, so `mapping` is only its pattern. */
    bool is_chosen;           /* The player gave it its key. */
    const char *displaced_by; /* The name that the player has given its default key, or NULL. */

    const input_catalogue *catalogue;
    const linked_context *context;
    const stored_profile *profile;
    const namesakes *only; /* Or NULL. */
    uint32_t context_number, next_mapping, next_address;
    bool knows_choices;
    /* By the first of the namesakes, and by device: how many slots have come. LOPE_DEVICE_ANY counts all. */
    uint8_t slots[MAX_DEFINITIONS][DEVICE_COUNT];
    uint16_t
        chooser[LOPE_KEY_CUSTOM + MAX_DEFINITIONS]; /* By key: the mapping that it was chosen for, from 1. */
} mapping_walk;

void lope_begin_mapping_walk(mapping_walk *walk, const input_catalogue *catalogue, uint32_t context,
                             const stored_profile *profile);
/* A walk through one name's mappings in one context. It does not tell which are displaced. */
void lope_begin_namesake_walk(mapping_walk *walk, const input_catalogue *catalogue, const namesakes *group,
                              const stored_profile *profile);
/* Moves to the next mapping, or returns false. Emptied slots come too, with LOPE_KEY_NONE. */
bool lope_walk_mappings(mapping_walk *walk);

/* Whether a remap of its name is for the mapping that the walk is at. */
static inline bool walk_is_at(const mapping_walk *walk, const lope_remap *remap)
{
    return (remap->device == walk->slot.device && remap->slot == walk->slot.slot) ||
           (!walk->is_added && remap->device != LOPE_DEVICE_ANY && remap->device == walk->mapping->device &&
            remap->slot == walk->device_slot);
}

/* A combo's mapping never had a key, and still counts. */
static inline bool is_emptied_slot(const mapping_walk *walk)
{
    return walk->slot.key == LOPE_KEY_NONE && walk->mapping->def->key != LOPE_KEY_NONE;
}

#endif
