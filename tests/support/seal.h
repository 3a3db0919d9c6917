/* Gives changed bytes the checksum that lope would have, so that a test gets past it. */
#ifndef LOPE_TESTS_SEAL_H
#define LOPE_TESTS_SEAL_H

#include <stddef.h>
#include <stdint.h>

#define PACKET_CHECKSUM_BYTES 4
#define SNAPSHOT_CHECKSUM_BYTES 8

/* The checksum is the last `checksum_size` of the bytes. Nothing happens if there are fewer. */
void seal(uint8_t *bytes, size_t size, size_t checksum_size);

#endif
