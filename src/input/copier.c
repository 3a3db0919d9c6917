#include "input/copier.h"

#include "input/assets.h"

#include <stdarg.h>
#include <stdio.h>

#define FIRST_ARENA_BYTES 512
#define MOST_ARENA_BYTES 16384

struct input_arena {
    input_arena *older;
    size_t used, size;
    double memory[]; /* Nothing in a definition or a state needs more alignment than a double. */
};

void lope_release_arena(const lope_host *host, input_arena *arena)
{
    while (arena) {
        input_arena *older = arena->older;
        lope_host_release(host, arena);
        arena = older;
    }
}

void lope_join_arenas(input_arena **arena, input_arena *more)
{
    input_arena **end = &more;
    while (*end) {
        end = &(*end)->older;
    }
    *end = *arena;
    *arena = more;
}

def_copier lope_copier_begin(const lope_assets *assets, const char *source)
{
    return (def_copier){.assets = assets, .catalogue = assets->catalogue, .source = source};
}

lope_result lope_copier_end(def_copier *copier)
{
    if (!is_copying(copier)) {
        lope_release_arena(&copier->assets->def.host, copier->arena);
        copier->arena = NULL;
    }
    return copier->result;
}

void lope_copier_refuse(def_copier *copier, lope_result result, const char *field, const char *format, ...)
{
    if (!is_copying(copier)) {
        return;
    }
    char place[MAX_PLACE_DEPTH * 40] = "";
    for (uint32_t i = 0; i < copier->depth; i++) {
        const size_t used = strlen(place);
        (void)snprintf(place + used, sizeof place - used, "%s[%u].", copier->place[i].list,
                       (unsigned)copier->place[i].index);
    }
    char reason[256];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);

    char message[1024];
    (void)snprintf(message, sizeof message, "%.400s%s%s%s: %s%s", copier->source ? copier->source : "",
                   copier->source ? ": " : "", place, field, reason,
                   copier->consequence ? copier->consequence : "");
    lope_host_report(&copier->assets->def.host, result, message);
    copier->result = result;
}

void lope_copier_refuse_guess(def_copier *copier, const char *field, const name_guess *guess,
                              const char *kind)
{
    char text[256];
    lope_copier_refuse(copier, missing_name_result(guess->wanted), field, "%s",
                       lope_describe_guess(guess, kind, text, sizeof text));
}

static bool grow_arena(def_copier *copier, size_t wanted)
{
    const size_t doubled = copier->arena ? 2 * copier->arena->size : FIRST_ARENA_BYTES;
    const size_t usual = doubled < MOST_ARENA_BYTES ? doubled : MOST_ARENA_BYTES;
    const size_t size = wanted > usual ? wanted : usual;
    input_arena *block = lope_host_allocate(&copier->assets->def.host, 1, sizeof *block + size);
    if (!block) {
        copier->result = LOPE_ERROR_OUT_OF_MEMORY;
        return false;
    }
    block->older = copier->arena;
    block->size = size;
    copier->arena = block;
    return true;
}

void *lope_copier_take(def_copier *copier, size_t count, size_t size)
{
    const size_t bytes = (count * size + sizeof(double) - 1) / sizeof(double) * sizeof(double);
    const bool has_room = copier->arena && bytes <= copier->arena->size - copier->arena->used;
    if (!is_copying(copier) || (!has_room && !grow_arena(copier, bytes))) {
        return NULL;
    }
    void *memory = copier->arena->memory + copier->arena->used / sizeof(double);
    copier->arena->used += bytes;
    return memory;
}

void lope_copier_check_list(def_copier *copier, const char *field, const void *theirs, uint32_t count,
                            uint32_t most)
{
    if (count > most) {
        lope_copier_refuse(copier, LOPE_ERROR_ARGUMENT, field, "there are %u, but at most %u fit",
                           (unsigned)count, (unsigned)most);
    } else if (count > 0 && !theirs) {
        lope_copier_refuse(copier, LOPE_ERROR_ARGUMENT, field, "it is NULL, but its count is %u",
                           (unsigned)count);
    }
}

void *lope_copier_take_list(def_copier *copier, const char *field, const void *theirs, uint32_t count,
                            uint32_t most, size_t size)
{
    lope_copier_check_list(copier, field, theirs, count, most);
    copier->fingerprint = lope_fingerprint(copier->fingerprint, &count, sizeof count);
    return lope_copier_take(copier, count, size);
}

void *lope_copier_grow(def_copier *copier, void *items, size_t size, uint32_t *room, uint32_t wanted)
{
    if (items && wanted <= *room) {
        return is_copying(copier) ? items : NULL;
    }
    const uint32_t larger = wanted > 2 * *room ? wanted : 2 * *room;
    void *grown = lope_copier_take(copier, larger, size);
    if (grown && items) {
        memcpy(grown, items, *room * size);
    }
    *room = grown ? larger : *room;
    return grown;
}

bool lope_copy_sized_item(def_copier *copier, const void *list, uint32_t index, void *ours, size_t our_size)
{
    const unsigned char *item = (const unsigned char *)list + (size_t)index * our_size;
    uint32_t their_size;
    memcpy(&their_size, item, sizeof their_size);
    if (their_size != our_size) {
        lope_copier_refuse(copier, LOPE_ERROR_ARGUMENT, "size",
                           "call the init function first, and build against this library's headers");
    }
    return is_copying(copier) && lope_sized_read(NULL, "item", item, ours, our_size) == LOPE_OK;
}

void lope_copier_number(def_copier *copier, const char *field, double value, double low, double high)
{
    if (!(value >= low && value <= high)) {
        lope_copier_refuse(copier, LOPE_ERROR_ARGUMENT, field, "it is %g, but must be from %g to %g", value,
                           low, high);
    }
    copier->fingerprint = lope_fingerprint(copier->fingerprint, &value, sizeof value);
}

void lope_copier_vector(def_copier *copier, const char *field, lope_vec3 value, double low, double high)
{
    lope_copier_number(copier, field, value.x, low, high);
    lope_copier_number(copier, field, value.y, low, high);
    lope_copier_number(copier, field, value.z, low, high);
}

void lope_copier_key(def_copier *copier, const char *field, lope_key key)
{
    if (key != LOPE_KEY_NONE && !lope_assets_key_info(copier->assets, key)) {
        lope_copier_refuse(copier, LOPE_ERROR_ARGUMENT, field, "there is no key %u", (unsigned)key);
    }
}

const char *lope_copy_text(def_copier *copier, const char *text)
{
    if (!text) {
        return NULL;
    }
    const size_t size = strlen(text) + 1;
    char *copy = lope_copier_take(copier, size, 1);
    copier->fingerprint = lope_fingerprint(copier->fingerprint, text, size);
    return copy ? memcpy(copy, text, size) : NULL;
}

const char *lope_copy_name(def_copier *copier, const char *field, const char *name)
{
    if (!name || !*name) {
        lope_copier_refuse(copier, LOPE_ERROR_ARGUMENT, field, "it is missing or empty");
    }
    return lope_copy_text(copier, name);
}

lope_names lope_copy_names(def_copier *copier, const char *field, lope_names names)
{
    const char **copies =
        lope_copier_take_list(copier, field, names.names, names.count, MAX_LIST_ITEMS, sizeof *copies);
    for (uint32_t i = 0; copies && i < names.count; i++) {
        copies[i] = lope_copy_name(copier, field, names.names[i]);
    }
    return (lope_names){copies, names.count};
}
