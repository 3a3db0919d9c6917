#include "movement/state/sharing.h"

#include "movement/state/character.h"

shared_block *lope_world_share(lope_world *world, uint8_t owner, uint64_t hash, size_t size)
{
    shared_block **bucket = &world->definitions[hash % DEFINITION_BUCKETS];
    shared_block *block = *bucket;
    while (block && !(block->hash == hash && block->owner == owner)) {
        block = block->next;
    }
    if (!block) {
        block = lope_host_allocate(&world->host, 1, size);
        if (!block) {
            return NULL;
        }
        *block = (shared_block){.next = *bucket, .hash = hash, .owner = owner};
        *bucket = block;
    }
    block->users++;
    return block;
}

void lope_world_unshare(lope_world *world, shared_block *block)
{
    if (--block->users > 0) {
        return;
    }
    shared_block **link = &world->definitions[block->hash % DEFINITION_BUCKETS];
    while (*link != block) {
        link = &(*link)->next;
    }
    *link = block->next;
    lope_host_release(&world->host, block);
}
