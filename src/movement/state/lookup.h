/* Finding characters and extensions by their ids, and asking whether a tick is running. */
#ifndef LOPE_MOVEMENT_STATE_LOOKUP_H
#define LOPE_MOVEMENT_STATE_LOOKUP_H

#include "movement/state/character.h"

/* Where a character with this id stands, or would. */
uint32_t lope_world_index_of(const lope_world *world, uint64_t id);
const extension *lope_find_extension(const lope_character *character, uint8_t id);
/* LOPE_OK, unless the world or the character, which may be NULL, is in a tick or a callback. */
lope_result lope_refuse_in_tick(const lope_world *world, const lope_character *character, const char *what);

/* Whether a callback of the world or of any of its characters may be running. */
bool lope_world_is_calling(const lope_world *world);

#endif
