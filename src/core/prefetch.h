/* Asking for memory early. A function that does nothing else must be inlined, or gcc takes it for one without
 * an effect, and drops it. */
#ifndef LOPE_CORE_PREFETCH_H
#define LOPE_CORE_PREFETCH_H

#include "core/compiler.h"

#include <stddef.h>

enum {
    CACHE_LINE = 64
};

static LOPE_INLINE void prefetch_bytes(const void *first, size_t size)
{

    for (size_t at = 0; at < size; at += CACHE_LINE) {
        LOPE_PREFETCH((const uint8_t *)first + at);
    }
    LOPE_PREFETCH((const uint8_t *)first + size);
}

static LOPE_INLINE void prefetch_span(const void *first, const void *end)
{
    prefetch_bytes(first, (size_t)((const uint8_t *)end - (const uint8_t *)first));
}

#endif
