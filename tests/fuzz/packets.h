/* The body of the packet fuzzers. */
#ifndef LOPE_TESTS_FUZZ_PACKETS_H
#define LOPE_TESTS_FUZZ_PACKETS_H

#include "fuzz.h"
#include "lope/net.h"

/* Plays a match, and hands one role forgeries of its packets, with good checksums. The input is a list of
 * edits, each of four bytes and then `length` more:
 *     ticks to play first, how to edit, offset, length
 * So a corpus stays good when trajectories or the simulation version change. */
void fuzz_packets(lope_role role, const uint8_t *data, size_t size);

#endif
