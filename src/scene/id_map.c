#include "scene/id_map.h"

#include "core/bytes.h"

static uint32_t home_slot(const id_map *map, uint64_t id)
{
    return (uint32_t)hash_mixed(hash_mixed(0, id), 0) & (map->capacity - 1);
}

static uint32_t slot_after(const id_map *map, uint32_t slot)
{
    return (slot + 1) & (map->capacity - 1);
}

/* The id's slot, or the free one that it would take. */
static uint32_t slot_of_id(const id_map *map, uint64_t id)
{
    uint32_t slot = home_slot(map, id);
    while (map->slots[slot].id != id && map->slots[slot].id != 0) {
        slot = slot_after(map, slot);
    }
    return slot;
}

bool lope_id_map_reserve(id_map *map, const lope_host *host)
{
    if (map->count < map->capacity / 2) {
        return true;
    }
    id_map larger = {.capacity = map->capacity > 0 ? 2 * map->capacity : 8};
    larger.slots = lope_host_allocate(host, larger.capacity, sizeof *larger.slots);
    if (!larger.slots) {
        return false;
    }
    for (uint32_t i = 0; i < map->capacity; i++) {
        if (map->slots[i].id != 0) {
            lope_id_map_add(&larger, map->slots[i].id, map->slots[i].index);
        }
    }
    lope_host_release(host, map->slots);
    *map = larger;
    return true;
}

void lope_id_map_add(id_map *map, uint64_t id, uint32_t index)
{
    map->slots[slot_of_id(map, id)] = (id_slot){id, index};
    map->count++;
}

uint32_t lope_id_map_find(const id_map *map, uint64_t id)
{
    if (map->count == 0) {
        return NO_INDEX;
    }
    const id_slot *slot = &map->slots[slot_of_id(map, id)];
    return slot->id != 0 ? slot->index : NO_INDEX;
}

void lope_id_map_remove(id_map *map, uint64_t id)
{
    uint32_t slot = slot_of_id(map, id);
    map->slots[slot].id = 0;
    map->count--;
    /* The gap would hide the ids that had to pass over this one, so they look for their slots again. */
    for (slot = slot_after(map, slot); map->slots[slot].id != 0; slot = slot_after(map, slot)) {
        const id_slot displaced = map->slots[slot];
        map->slots[slot].id = 0;
        map->slots[slot_of_id(map, displaced.id)] = displaced;
    }
}
