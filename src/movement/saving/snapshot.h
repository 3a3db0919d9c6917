/* A snapshot, taken apart. */
#ifndef LOPE_MOVEMENT_SAVING_SNAPSHOT_H
#define LOPE_MOVEMENT_SAVING_SNAPSHOT_H

#include "movement/state/character.h"

#define SNAPSHOT_MAGIC 0x4E53504CU /* "LPSN" */
#define SNAPSHOT_FORMAT 2
/* Those beyond are counted in the last, as an overflow. */
#define MAX_SAVED_EVENTS 16

typedef struct snapshot_header {
    uint32_t magic;
    uint16_t format, simulation_version;
    uint64_t id, definition_hash, space_hash;
} snapshot_header;

typedef struct saved_extension {
    uint8_t id, version;
    uint16_t size;
    const uint8_t *bytes;
} saved_extension;

typedef enum snapshot_part {
    PART_SETTINGS = 1 << 0, /* They differ from the definition's. */
    PART_AXES = 1 << 1,     /* They differ from the world's. */
    PART_LAGS = 1 << 2,
    KNOWN_PARTS = (1 << 3) - 1
} snapshot_part;

typedef struct snapshot {
    snapshot_header header;
    character_state state;
    uint8_t parts; /* snapshot_part bits. */
    uint8_t extension_count, event_count;
    lope_settings settings;
    lope_space axes;
    float step_lag, eye_lag;
    active_source sources[MAX_SOURCES];
    saved_extension extensions[MAX_EXTENSIONS];
    lope_event events[MAX_SAVED_EVENTS]; /* That wait for the next tick. */
} snapshot;

/* Reads all but the checksum, in any format up to this one, with changed settings laid over `base`. False if
 * the bytes are no snapshot. */
bool lope_snapshot_read(const uint8_t *bytes, size_t size, const lope_settings *base, snapshot *parts);
/* Appends one to a writer, and returns its checksum. */
uint64_t lope_snapshot_write(const lope_character *character, byte_writer *writer);

/* Of its settings as it was created, and of its extensions. */
static inline uint64_t definition_hash_of(const lope_character *character)
{
    return hash_mixed(character->definition->block.hash,
                      character->extensions ? character->extensions->definition_hash : 0);
}

#endif
