#include "input/names.h"

#include "core/array.h"

#include <stdio.h>

/* Letters beyond these do not change which name is nearest enough to matter. */
#define COMPARED_LETTERS 63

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

uint32_t lope_name_number(const name_table *table, const char *name)
{
    if (!name) {
        return NO_ENTRY;
    }
    const uint64_t fingerprint = lope_fingerprint(EMPTY_FINGERPRINT, name, strlen(name));
    for (uint32_t i = 0; i < table->count; i++) {
        if (table->names[i].fingerprint == fingerprint && strcmp(table->names[i].text, name) == 0) {
            return i;
        }
    }
    return NO_ENTRY;
}

uint32_t lope_number_name(const lope_host *host, name_table *table, const char *name)
{
    const uint32_t known = lope_name_number(table, name);
    if (known != NO_ENTRY) {
        return known;
    }
    numbered_name *names =
        array_reserve(host, table->names, sizeof *names, &table->capacity, table->count + 1);
    if (!names) {
        return NO_ENTRY;
    }
    table->names = names;
    const size_t letters = strlen(name);
    char *text = lope_host_allocate(host, letters + 1, 1);
    if (!text) {
        return NO_ENTRY;
    }
    memcpy(text, name, letters + 1);
    names[table->count] = (numbered_name){lope_fingerprint(EMPTY_FINGERPRINT, name, letters), text};
    return table->count++;
}

void lope_truncate_names(const lope_host *host, name_table *table, uint32_t count)
{
    while (table->count > count) {
        lope_host_release(host, table->names[--table->count].text);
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
