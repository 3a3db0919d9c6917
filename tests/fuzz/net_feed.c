/* Fuzzes lope_feed_receive. */
#include "fuzz.h"
#include "packets.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_packets(LOPE_ROLE_FEED, data, size);
    return 0;
}
