/* A context's mappings as one profile has them: its own defaults, its remapped keys, and its added slots. */
#ifndef LOPE_INPUT_MAPPING_WALK_H
#define LOPE_INPUT_MAPPING_WALK_H

#include "input/assets.h"

typedef struct mapping_walk {
    /* The mapping that the walk is at. */
    const linked_mapping *mapping;
    lope_remap slot;      /* Its key now. Without a name it cannot be remapped. */
    uint32_t device_slot; /* Its slot among those with its default key's device. */
    bool is_added;        /* By the player, so `mapping` is only its pattern. */

    const linked_context *context;
    const lope_profile *profile;
    uint32_t next_mapping, next_remap;
    bool is_left_out[MAX_DEFINITIONS]; /* It is another profile's, or this one replaces it. */
} mapping_walk;

void lope_begin_mapping_walk(mapping_walk *walk, const linked_context *context, const lope_profile *profile);
/* Moves to the next mapping, or returns false. Emptied slots come too, with LOPE_KEY_NONE. */
bool lope_walk_mappings(mapping_walk *walk);
/* Whether a remap is for the mapping that the walk is at. */
bool lope_walk_is_at(const mapping_walk *walk, const lope_remap *remap);

/* A combo's mapping never had a key, and still counts. */
static inline bool is_emptied_slot(const mapping_walk *walk)
{
    return walk->slot.key == LOPE_KEY_NONE && walk->mapping->def->key != LOPE_KEY_NONE;
}

#endif
