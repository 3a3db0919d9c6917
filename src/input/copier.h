/* Checks a caller's definitions while copying them into memory that is released all at once.
 *
 * The first failure is logged with its place, such as `contexts[0].mappings[2].action`, and sticks: from then
 * on every call does nothing, so that the code which uses a copier reads as a list of fields. */
#ifndef LOPE_INPUT_COPIER_H
#define LOPE_INPUT_COPIER_H

#include "input/names.h"

#define MAX_DEFINITIONS 1024
#define MAX_LIST_ITEMS 64
#define MAX_INPUT_SECONDS 1e9
#define MAX_PLACE_DEPTH 6

/* The head of a chain of blocks. NULL is an empty one. */
typedef struct input_arena input_arena;
void lope_release_arena(const lope_host *host, input_arena *arena);

/* Hands all of one arena's blocks to another. */
void lope_join_arenas(input_arena **arena, input_arena *more);

typedef struct def_copier {
    const lope_assets *assets;
    const struct input_catalogue *catalogue; /* The actions that definitions may name. */
    const char *source;
    const char *consequence; /* Unless NULL, it ends the message. */
    input_arena *arena;
    lope_result result;
    uint64_t fingerprint; /* Of every value checked since it was last set. */
    uint32_t depth;
    struct {
        const char *list;
        uint32_t index;
    } place[MAX_PLACE_DEPTH];
} def_copier;

static inline bool is_copying(const def_copier *copier)
{
    return copier->result == LOPE_OK;
}

static inline void enter_item(def_copier *copier, const char *list, uint32_t index)
{
    copier->place[copier->depth].list = list;
    copier->place[copier->depth++].index = index;
}

static inline void leave_item(def_copier *copier)
{
    copier->depth--;
}

def_copier lope_copier_begin(const lope_assets *assets, const char *source);
/* Releases the arena if anything failed. */
lope_result lope_copier_end(def_copier *copier);

LOPE_PRINTF(4)
void lope_copier_refuse(def_copier *copier, lope_result result, const char *field, const char *format, ...);
void lope_copier_refuse_guess(def_copier *copier, const char *field, const name_guess *guess,
                              const char *kind);

void lope_copier_check_list(def_copier *copier, const char *field, const void *theirs, uint32_t count,
                            uint32_t most);
/* Zeroed memory, or NULL after a failure. */
void *lope_copier_take(def_copier *copier, size_t count, size_t size);
/* The same, for a copy of a caller's list of at most `most` items. */
void *lope_copier_take_list(def_copier *copier, const char *field, const void *theirs, uint32_t count,
                            uint32_t most, size_t size);
/* A list with room for `wanted`: the same one if it has that, or else a larger copy. NULL after a failure. */
void *lope_copier_grow(def_copier *copier, void *items, size_t size, uint32_t *room, uint32_t wanted);
/* Copies an item of a list of sized structs. */
bool lope_copy_sized_item(def_copier *copier, const void *list, uint32_t index, void *ours, size_t our_size);

void lope_copier_number(def_copier *copier, const char *field, double value, double low, double high);
void lope_copier_vector(def_copier *copier, const char *field, lope_vec3 value, double low, double high);
void lope_copier_key(def_copier *copier, const char *field, lope_key key);
/* NULL stays NULL. */
const char *lope_copy_text(def_copier *copier, const char *text);
/* A text that must not be NULL or empty. */
const char *lope_copy_name(def_copier *copier, const char *field, const char *name);
lope_names lope_copy_names(def_copier *copier, const char *field, lope_names names);

#endif
