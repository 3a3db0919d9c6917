/* Changes as bytes, for the moves that a client sends. */
#ifndef LOPE_MOVEMENT_SAVING_CHANGE_BYTES_H
#define LOPE_MOVEMENT_SAVING_CHANGE_BYTES_H

#include "core/bytes.h"
#include "lope/movement.h"

/* A change with room for what it points to. */
typedef struct stored_change {
    lope_change change;
    lope_settings settings;
    lope_source_def source;
} stored_change;

/* Call this before the change is made: settings are written as differences from the character's. */
void lope_change_write(const lope_character *character, const lope_change *change, byte_writer *writer);
/* Reads one change, with its settings laid over the character's. False if the bytes are not a change. The
 * values are checked only by lope_character_apply. */
bool lope_change_read(const lope_character *character, byte_reader *reader, stored_change *stored);

#endif
