/* A world keeps one copy of each definition, so that it stays in the processor's cache. The layers above keep
 * theirs here too. */
#ifndef LOPE_MOVEMENT_STATE_SHARING_H
#define LOPE_MOVEMENT_STATE_SHARING_H

#include "lope/movement.h"

/* The start of a definition's block of memory. */
typedef struct shared_block {
    struct shared_block *next;
    uint64_t hash;
    uint32_t users;
    uint8_t owner; /* An extension's id, or 0 for movement's own. */
} shared_block;

/* Takes a share in the block with this owner and hash. If there is none, it makes a zeroed one of `size`
 * bytes, for its first user to fill. NULL if memory runs out. */
shared_block *lope_world_share(lope_world *world, uint8_t owner, uint64_t hash, size_t size);
void lope_world_unshare(lope_world *world, shared_block *block);

#endif
