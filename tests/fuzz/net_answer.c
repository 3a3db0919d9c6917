/* Fuzzes lope_predictor_receive. */
#include "packets.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_packets(LOPE_ROLE_PREDICTOR, data, size);
    return 0;
}
