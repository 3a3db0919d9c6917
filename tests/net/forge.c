#include "forge.h"

#include "core/bytes.h"

void reseal_packet(packet *forged)
{
    if (forged->size >= sizeof(uint32_t)) {
        const size_t covered = forged->size - sizeof(uint32_t);
        const uint32_t checksum = (uint32_t)hash_of_bytes(forged->bytes, covered);
        copy_little_endian(forged->bytes + covered, &checksum, sizeof checksum);
    }
}
