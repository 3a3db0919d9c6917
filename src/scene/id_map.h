/* A hash table from 64-bit ids to indices. All zeros is an empty one. */
#ifndef LOPE_SCENE_ID_MAP_H
#define LOPE_SCENE_ID_MAP_H

#include "core/check.h"

#define NO_INDEX UINT32_MAX

typedef struct id_slot {
    uint64_t id; /* 0 marks a free slot. */
    uint32_t index;
} id_slot;

typedef struct id_map {
    id_slot *slots;
    uint32_t capacity, count;
} id_map;

/* Makes room for one more id. False if memory runs out. */
bool lope_id_map_reserve(id_map *map, const lope_host *host);
/* The id must be new and not 0, and have room. */
void lope_id_map_add(id_map *map, uint64_t id, uint32_t index);
/* NO_INDEX if the id is not there. */
uint32_t lope_id_map_find(const id_map *map, uint64_t id);
/* The id must be there. */
void lope_id_map_remove(id_map *map, uint64_t id);

#endif
