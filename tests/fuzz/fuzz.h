/* What each fuzz target defines. It returns 0, and aborts when the code under test breaks a promise. */
#ifndef LOPE_TESTS_FUZZ_H
#define LOPE_TESTS_FUZZ_H

#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif
