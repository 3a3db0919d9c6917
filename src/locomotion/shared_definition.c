/* Layers with equal definitions share one copy, which then stays in the processor's cache. */
#include "locomotion/steering.h"
#include "movement/character.h"

/* Characters of one kind are mostly made together, so this many on each side are enough to ask. */
#define NEIGHBOURS_ASKED 8

static shared_definition *find_shared_definition(const lope_character *character, uint64_t hash)
{
    const lope_world *world = character->world;
    const uint32_t own = lope_world_index_of(world, character->id);
    const uint32_t first = own > NEIGHBOURS_ASKED ? own - NEIGHBOURS_ASKED : 0;
    for (uint32_t i = first; i <= own + NEIGHBOURS_ASKED && i < world->character_count; i++) {
        const extension *e = lope_find_extension(world->characters[i], LOPE_LOCOMOTION_EXTENSION);
        const lope_locomotion *other = e && e->def.write_input == lope_wishes_write ? e->def.user : NULL;
        if (other && other->shared->hash == hash) {
            return other->shared;
        }
    }
    return NULL;
}

static shared_definition *make_shared_definition(const lope_host *host, lope_locomotion_def *def,
                                                 uint64_t hash)
{
    const size_t key_bytes = lope_locomotion_def_key_count(def) * sizeof(lope_curve_key);
    shared_definition *shared = lope_host_allocate(host, 1, sizeof *shared + key_bytes);
    if (shared) {
        shared->hash = hash;
        shared->sprint_cosine = lope_cosine(def->sprint_angle);
        shared->def = *def;
        lope_locomotion_def_keep_keys(&shared->def, shared->keys);
    }
    return shared;
}

shared_definition *lope_locomotion_def_share(const lope_character *character, lope_locomotion_def *def)
{
    const uint64_t hash = lope_locomotion_def_hash(def, &character->world->space);
    shared_definition *shared = find_shared_definition(character, hash);
    shared = shared ? shared : make_shared_definition(host_of(character), def, hash);
    if (shared) {
        shared->users++;
    }
    return shared;
}

void lope_locomotion_def_release(const lope_host *host, shared_definition *shared)
{
    if (--shared->users == 0) {
        lope_host_release(host, shared);
    }
}
