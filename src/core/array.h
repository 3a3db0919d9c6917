/* Growing an array through the host's allocator. */
#ifndef LOPE_CORE_ARRAY_H
#define LOPE_CORE_ARRAY_H

#include "core/check.h"

#include <string.h>

/* Returns `items`, or a larger copy with room for `wanted` and a zeroed tail, having released `items` and
 * raised `capacity`. Returns NULL, with both untouched, if memory runs out. */
static inline void *array_reserve(const lope_host *host, void *items, size_t item_size, uint32_t *capacity,
                                  uint32_t wanted)
{
    if (items && wanted <= *capacity) {
        return items;
    }
    const uint32_t doubled = *capacity <= UINT32_MAX / 2 ? 2 * *capacity : UINT32_MAX;
    const uint32_t larger = wanted > doubled ? wanted : doubled;
    void *grown = lope_host_allocate(host, larger, item_size);
    if (!grown) {
        return NULL;
    }
    if (items) {
        memcpy(grown, items, *capacity * item_size);
    }
    lope_host_release(host, items);
    *capacity = larger;
    return grown;
}

#endif
