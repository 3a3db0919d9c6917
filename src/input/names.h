/* Numbering names, and finding the one that a caller probably meant. */
#ifndef LOPE_INPUT_NAMES_H
#define LOPE_INPUT_NAMES_H

#include "core/check.h"
#include "lope/input.h"

#include <string.h>

#define NO_ENTRY UINT32_MAX
#define EMPTY_FINGERPRINT 14695981039346656037U

typedef struct numbered_name {
    uint64_t fingerprint;
    char *text;
    uint32_t earlier; /* In its bucket. */
} numbered_name;

/* A name keeps its number for good, even while no definition has it, so that bindings outlive a reload. */
typedef struct name_table {
    numbered_name *names;
    uint32_t *buckets; /* Each holds the latest name of its chain. There are as many as `capacity`. */
    uint32_t count, capacity;
} name_table;

/* Start with `wanted` alone, and offer each valid name. */
typedef struct name_guess {
    const char *wanted, *nearest;
    uint32_t distance;
} name_guess;

uint64_t lope_fingerprint(uint64_t so_far, const void *bytes, size_t size);
bool lope_names_match_in_any_case(const char *a, const char *b);

/* NO_ENTRY for NULL too. */
uint32_t lope_name_number(const name_table *table, const char *name);
/* Adds the name if it is new. NO_ENTRY means that memory ran out. */
uint32_t lope_number_name(const lope_host *host, name_table *table, const char *name);
/* Forgets every name from this number on. With 0 it releases the table. */
void lope_truncate_names(const lope_host *host, name_table *table, uint32_t count);

/* Skips NULL. */
void lope_guess_name(name_guess *guess, const char *valid);
/* Writes `unknown KIND "x"; did you mean "y"?`, and returns `text`. */
const char *lope_describe_guess(const name_guess *guess, const char *kind, char *text, size_t capacity);
/* Logs that description, or that the name is NULL. */
void lope_log_guess(const lope_host *host, const name_guess *guess, const char *kind);

static inline lope_result missing_name_result(const char *name)
{
    return name ? LOPE_ERROR_NOT_FOUND : LOPE_ERROR_ARGUMENT;
}

static inline bool is_same_name(const char *a, const char *b)
{
    return a && b && strcmp(a, b) == 0;
}

#endif
