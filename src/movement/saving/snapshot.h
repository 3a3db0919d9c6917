/* A snapshot, taken apart. */
#ifndef LOPE_MOVEMENT_SAVING_SNAPSHOT_H
#define LOPE_MOVEMENT_SAVING_SNAPSHOT_H

#include "movement/state/character.h"

#define SNAPSHOT_MAGIC 0x4E53504CU /* "LPSN" */
#define SNAPSHOT_FORMAT 1

typedef struct snapshot_header {
    uint32_t magic;
    uint16_t format, simulation_version;
    uint64_t id, definition_hash;
} snapshot_header;

typedef struct saved_extension {
    uint8_t id;
    uint16_t size;
    const uint8_t *bytes;
} saved_extension;

typedef struct snapshot {
    snapshot_header header;
    character_state state;
    uint8_t has_own_tuning, extension_count;
    lope_space axes;        /* With `has_own_tuning`. */
    lope_settings settings; /* Likewise. */
    active_source sources[MAX_SOURCES];
    saved_extension extensions[MAX_EXTENSIONS];
} snapshot;

/* Reads all but the checksum, with changed settings laid over `base`. False if the bytes are no snapshot. */
bool lope_snapshot_read(const uint8_t *bytes, size_t size, const lope_settings *base, snapshot *parts);

#endif
