/* A hero whose snapshot has every optional part, for the tests of snapshots and their fuzzer. */
#ifndef LOPE_TESTS_LADEN_H
#define LOPE_TESTS_LADEN_H

#include "support/stage.h"

#define COUNTER 4
/* Where the header has these. */
#define FORMAT_AT 4
#define SIMULATION_VERSION_AT 6

typedef struct saved {
    size_t size;
    uint8_t bytes[LOPE_MAX_SNAPSHOT_BYTES];
} saved;

/* On an empty stage: a deck that moves and turns, a trigger, stairs, and a hero with an extension. */
void set_laden_stage(void);
/* Gives that hero a base, changed settings, two sources, a trigger, and forces and a launch that wait. */
void load_the_hero(void);
saved save_hero(void);
lope_result restore_hero(const saved *snapshot);
/* Makes a stored snapshot one of today's simulation version, with a good checksum. */
void bring_up_to_date(saved *snapshot);

#endif
