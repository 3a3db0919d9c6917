/* Fetches the next characters' memory during a pass over all of them, each of which would otherwise miss the
 * processor's cache. */
#ifndef LOPE_MOVEMENT_STATE_LOOK_AHEAD_H
#define LOPE_MOVEMENT_STATE_LOOK_AHEAD_H

#include "core/prefetch.h"
#include "movement/state/character.h"

/* Of an extension's state, and of what its `user` points at. */
#define LIKELY_EXTENSION_BYTES 256

/* All that a resting character touches. */
static LOPE_INLINE void prefetch_ahead(const lope_world *world, uint32_t index)
{
    const uint32_t lead = 5;
    if (index + lead < world->character_count) {
        const lope_character *character = world->characters[index + lead];
        prefetch_span(character, &character->state.jump_hold_left);
        prefetch_span(&character->rest, &character->pawn.added);
    }
}

/* The rest, for those that are awake. Each of three stages reads the addresses that the one before fetched.
 */
static LOPE_INLINE void prefetch_movers(const lope_world *world, uint32_t index, uint32_t end)
{
    if (index + 3 >= end) {
        return;
    }
    const lope_character *third = world->characters[index + 3];
    const lope_character *second = world->characters[index + 2];
    const lope_character *next = world->characters[index + 1];
    if (third->rest_stamp == 0) {
        prefetch_span(&third->state.floor, &third->state.base_pose);
        prefetch_span(&third->drawn, &third->cache.surfaces[1]);
        LOPE_PREFETCH(&third->role);
    }
    if (second->rest_stamp == 0 && second->extensions) {
        prefetch_span(second->extensions, &second->extensions->items[1]);
        LOPE_PREFETCH(&second->calls);
        prefetch_bytes(second->extension_state, LIKELY_EXTENSION_BYTES);
    }
    if (next->rest_stamp == 0) {
        if (next->cache.triangle_count <= CACHED_BATCHES * BATCH_SIZE) {
            prefetch_span(next->cache.batches, next->cache.batches + batches_for(next->cache.triangle_count));
        }
        if (next->extensions && next->extensions->items[0].def.user) {
            prefetch_bytes(next->extensions->items[0].def.user, LIKELY_EXTENSION_BYTES);
        }
    }
}

#endif
