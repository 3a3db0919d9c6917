/* The bytes of a saved world. docs/formats.md describes them. */
#ifndef LOPE_MOVEMENT_SAVING_WORLD_BYTES_H
#define LOPE_MOVEMENT_SAVING_WORLD_BYTES_H

#include "movement/saving/codec.h"
#include "movement/state/character.h"

#define WORLD_MAGIC 0x4457504CU /* "LPWD" */
#define WORLD_FORMAT 1

typedef struct world_header {
    uint32_t magic;
    uint16_t format;
    uint64_t tick, highest_id;
    double dilation;
    uint32_t character_count;
} world_header;

/* One character of a saved world. It points into the bytes. */
typedef struct saved_character {
    uint64_t id;
    uint16_t snapshot_size;
    const uint8_t *snapshot;
    lope_pawn pawn;
    float base_turn;
    uint8_t request_count;
    struct {
        uint8_t id;
        uint16_t size;
        const uint8_t *bytes;
    } requests[MAX_EXTENSIONS];
} saved_character;

void lope_world_header_read(byte_reader *reader, world_header *header);
/* False if the bytes end, or hold a pawn that no calls could have made. */
bool lope_saved_character_read(byte_reader *reader, saved_character *saved);

#endif
