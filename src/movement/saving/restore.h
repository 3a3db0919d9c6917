/* Checking a snapshot, and only then adopting it. */
#ifndef LOPE_MOVEMENT_SAVING_RESTORE_H
#define LOPE_MOVEMENT_SAVING_RESTORE_H

#include "movement/saving/snapshot.h"

/* A snapshot that a character can adopt. It points into its bytes. */
typedef struct checked_snapshot {
    snapshot parts;
    extension_bytes extension_state;
} checked_snapshot;

lope_result lope_snapshot_check(lope_character *character, const uint8_t *bytes, size_t size,
                                checked_snapshot *checked);
void lope_snapshot_adopt(lope_character *character, const checked_snapshot *checked);
/* The check for a peer, which must have the same definition and extensions. */
lope_result lope_snapshot_check_from_peer(lope_character *character, const uint8_t *bytes, size_t size,
                                          checked_snapshot *checked);

#endif
