#include "movement/state/lookup.h"

uint32_t lope_world_character_count(const lope_world *world)
{
    return world ? world->character_count : 0;
}

lope_character *lope_world_character_at(const lope_world *world, uint32_t index)
{
    return world && index < world->character_count ? world->characters[index] : NULL;
}

uint32_t lope_world_index_of(const lope_world *world, uint64_t id)
{
    uint32_t low = 0;
    for (uint32_t high = world->character_count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        const bool is_before = world->characters[middle]->id < id;
        low = is_before ? middle + 1 : low;
        high = is_before ? high : middle;
    }
    return low;
}

lope_character *lope_world_find_character(const lope_world *world, uint64_t id)
{
    lope_character *character = world ? lope_world_character_at(world, lope_world_index_of(world, id)) : NULL;
    return character && character->id == id ? character : NULL;
}

const extension *lope_find_extension(const lope_character *character, uint8_t id)
{
    const extension_list *list = character->extensions;
    for (uint32_t i = 0; list && i < list->count; i++) {
        if (list->items[i].def.id == id) {
            return &list->items[i];
        }
    }
    return NULL;
}

uint8_t *lope_character_extension_state(const lope_character *character, uint8_t id)
{
    const extension *e = character ? lope_find_extension(character, id) : NULL;
    return e ? character->extension_state + e->state_offset : NULL;
}

lope_result lope_refuse_in_tick(const lope_world *world, const lope_character *character, const char *what)
{
    if (!world) {
        return REFUSE_NULL(NULL, "world");
    }
    if (world->is_in_tick || (character && character->is_in_tick)) {
        return REFUSE(&world->host, LOPE_ERROR_STATE, "%s is not possible during a tick", what);
    }
    if (character && character->calls > 0) {
        return REFUSE(&world->host, LOPE_ERROR_STATE, "%s is not possible in the character's callback", what);
    }
    return LOPE_OK;
}

bool lope_world_is_calling(const lope_world *world)
{
    bool is_calling = world->calls > 0;
    for (uint32_t i = 0; i < world->character_count && !is_calling; i++) {
        is_calling = is_in_use(world->characters[i]) || world->characters[i]->holds > 0;
    }
    return is_calling;
}
