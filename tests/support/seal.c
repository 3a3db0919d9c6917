/* Written from docs/determinism.md and not from the library, so that the tests check that page too. */
#include "support/seal.h"

static uint64_t mix(uint64_t hash, uint64_t word)
{
    const uint64_t product = (hash ^ word) * UINT64_C(0x9E3779B97F4A7C15);
    return product ^ product >> 29;
}

static uint64_t documented_hash(const uint8_t *bytes, size_t size)
{
    const size_t whole = size - size % 8;
    uint64_t hash = mix(1, size);
    uint64_t word = 0;
    for (size_t at = 0; at < size; at++) {
        word = at < whole ? word | (uint64_t)bytes[at] << 8 * (at % 8) : word << 8 | bytes[at];
        if (at % 8 == 7) {
            hash = mix(hash, word);
            word = 0;
        }
    }
    return mix(mix(hash, word), 0);
}

void seal(uint8_t *bytes, size_t size, size_t checksum_size)
{
    if (size < checksum_size) {
        return;
    }
    const size_t covered = size - checksum_size;
    const uint64_t hash = documented_hash(bytes, covered);
    for (size_t i = 0; i < checksum_size; i++) {
        bytes[covered + i] = (uint8_t)(hash >> 8 * i);
    }
}
