/* Fuzzes lope_observer_receive. */
#include "packets.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_packets(LOPE_ROLE_OBSERVER, data, size);
    return 0;
}
