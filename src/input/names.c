#include "input/names.h"

#include "core/check.h"

#include <stdio.h>

/* Letters beyond these do not change which name is nearest enough to matter. */
#define COMPARED_LETTERS 63
#define FIRST_NAME_CAPACITY 8

uint64_t lope_fingerprint(uint64_t so_far, const void *bytes, size_t size)
{
    const unsigned char *byte = bytes;
    for (size_t i = 0; i < size; i++) {
        so_far = (so_far ^ byte[i]) * 1099511628211U;
    }
    return so_far;
}

/* tolower depends on the locale, and in a Turkish one "I" is not "i". */
static int small_letter(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

static bool is_same_letter(char a, char b)
{
    return small_letter(a) == small_letter(b);
}

bool lope_names_match_in_any_case(const char *a, const char *b)
{
    while (*a && is_same_letter(*a, *b)) {
        a++;
        b++;
    }
    return *a == *b;
}

static uint32_t compared_letters(const char *name)
{
    uint32_t count = 0;
    while (name && name[count] && count < COMPARED_LETTERS) {
        count++;
    }
    return count;
}

static uint32_t fewer_edits(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

uint32_t lope_name_distance(const char *a, const char *b)
{
    const uint32_t rows = compared_letters(a);
    const uint32_t columns = compared_letters(b);
    uint32_t edits[3][COMPARED_LETTERS + 1] = {{0}};
    for (uint32_t i = 0; i <= rows; i++) {
        uint32_t *row = edits[i % 3];
        const uint32_t *above = edits[(i + 2) % 3];
        const uint32_t *two_above = edits[(i + 1) % 3];
        for (uint32_t j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                row[j] = i + j;
                continue;
            }
            const uint32_t changed = above[j - 1] + !is_same_letter(a[i - 1], b[j - 1]);
            row[j] = fewer_edits(changed, fewer_edits(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && is_same_letter(a[i - 1], b[j - 2]) && is_same_letter(a[i - 2], b[j - 1])) {
                row[j] = fewer_edits(row[j], two_above[j - 2] + 1);
            }
        }
    }
    return edits[rows % 3][columns];
}

static uint32_t *bucket_of_name(const name_table *table, uint64_t fingerprint)
{
    return &table->buckets[(fingerprint ^ fingerprint >> 32) & (table->capacity - 1)];
}

uint32_t lope_name_number(const name_table *table, const char *name)
{
    if (!name || table->count == 0) {
        return NO_ENTRY;
    }
    const uint64_t fingerprint = lope_fingerprint(EMPTY_FINGERPRINT, name, strlen(name));
    uint32_t i = *bucket_of_name(table, fingerprint);
    while (i != NO_ENTRY &&
           (table->names[i].fingerprint != fingerprint || strcmp(table->names[i].text, name) != 0)) {
        i = table->names[i].earlier;
    }
    return i;
}

static void file_name(name_table *table, uint32_t number)
{
    uint32_t *bucket = bucket_of_name(table, table->names[number].fingerprint);
    table->names[number].earlier = *bucket;
    *bucket = number;
}

/* The buckets follow the names in one block. */
static bool grow_name_table(const lope_host *host, name_table *table)
{
    const uint32_t capacity = table->capacity > 0 ? 2 * table->capacity : FIRST_NAME_CAPACITY;
    numbered_name *names = lope_host_allocate(host, capacity, sizeof *names + sizeof *table->buckets);
    if (!names) {
        return false;
    }
    const name_table old = *table;
    *table = (name_table){names, (uint32_t *)(names + capacity), old.count, capacity};
    memset(table->buckets, 0xFF, capacity * sizeof *table->buckets);
    for (uint32_t i = 0; i < old.count; i++) {
        names[i] = old.names[i];
        file_name(table, i);
    }
    lope_host_release(host, old.names);
    return true;
}

uint32_t lope_number_name(const lope_host *host, name_table *table, const char *name)
{
    const uint32_t known = lope_name_number(table, name);
    if (known != NO_ENTRY) {
        return known;
    }
    if (table->count == table->capacity && !grow_name_table(host, table)) {
        return NO_ENTRY;
    }
    const size_t letters = strlen(name);
    char *text = lope_host_allocate(host, letters + 1, 1);
    if (!text) {
        return NO_ENTRY;
    }
    memcpy(text, name, letters + 1);
    table->names[table->count] =
        (numbered_name){lope_fingerprint(EMPTY_FINGERPRINT, name, letters), text, NO_ENTRY};
    file_name(table, table->count);
    return table->count++;
}

void lope_truncate_names(const lope_host *host, name_table *table, uint32_t count)
{
    while (table->count > count) {
        const numbered_name *last = &table->names[--table->count];
        *bucket_of_name(table, last->fingerprint) = last->earlier;
        lope_host_release(host, last->text);
    }
    if (count == 0) {
        lope_host_release(host, table->names);
        *table = (name_table){0};
    }
}

void lope_guess_name(name_guess *guess, const char *valid)
{
    if (!valid) {
        return;
    }
    const uint32_t distance = lope_name_distance(guess->wanted, valid);
    if (!guess->nearest || distance < guess->distance) {
        guess->nearest = valid;
        guess->distance = distance;
    }
}

const char *lope_describe_guess(const name_guess *guess, const char *kind, char *text, size_t capacity)
{
    if (!guess->wanted) {
        (void)snprintf(text, capacity, "%s is NULL", kind);
    } else if (guess->nearest) {
        (void)snprintf(text, capacity, "unknown %s \"%.80s\"; did you mean \"%.80s\"?", kind, guess->wanted,
                       guess->nearest);
    } else {
        (void)snprintf(text, capacity, "unknown %s \"%.80s\"; there are none", kind, guess->wanted);
    }
    return text;
}

void lope_log_guess(const lope_host *host, const name_guess *guess, const char *kind)
{
    char text[256];
    lope_host_report(host, missing_name_result(guess->wanted),
                     lope_describe_guess(guess, kind, text, sizeof text));
}
