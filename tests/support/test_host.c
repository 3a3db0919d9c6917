#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef union block_header {
    size_t size;
    max_align_t alignment;
} block_header;

static void *watched_allocate(void *user, size_t size)
{
    test_host *watcher = user;
    if (++watcher->allocations == watcher->fail_at) {
        return NULL;
    }
    block_header *header = malloc(sizeof *header + size);
    if (!header) {
        return NULL;
    }
    header->size = size;
    watcher->live_blocks++;
    watcher->live_bytes += size;
    return header + 1;
}

static void watched_release(void *user, void *memory)
{
    test_host *watcher = user;
    block_header *header = (block_header *)memory - 1;
    watcher->live_blocks--;
    watcher->live_bytes -= header->size;
    free(header);
}

static void watched_log(void *user, lope_result result, const char *message)
{
    (void)result;
    test_host *watcher = user;
    watcher->messages++;
    (void)snprintf(watcher->message, sizeof watcher->message, "%s", message);
}

lope_host test_host_callbacks(test_host *watcher)
{
    return (lope_host){watched_allocate, watched_release, watched_log, watcher};
}

void check_between(const char *what, double value, double low, double high, const char *file, int line)
{
    if (!(value >= low && value <= high)) {
        print_error("%s is %.12g, wanted %.12g to %.12g\n", what, value, low, high);
        _fail(file, line);
    }
}

void check_vector_near(const char *what, lope_vec3 value, lope_vec3 wanted, double tolerance,
                       const char *file, int line)
{
    if (!(hypot(hypot(value.x - wanted.x, value.y - wanted.y), value.z - wanted.z) <= tolerance)) {
        print_error("%s is (%.12g, %.12g, %.12g), wanted (%.12g, %.12g, %.12g)\n", what, value.x, value.y,
                    value.z, wanted.x, wanted.y, wanted.z);
        _fail(file, line);
    }
}

void check_refused(test_host *watcher, lope_result seen, lope_result wanted, const char *word,
                   const char *file, int line)
{
    if (seen != wanted || !strstr(watcher->message, word)) {
        print_error("got \"%s\" with \"%s\", wanted \"%s\" naming \"%s\"\n", lope_result_name(seen),
                    watcher->message, lope_result_name(wanted), word);
        _fail(file, line);
    }
    watcher->message[0] = '\0';
}

double random_between(uint64_t *seed, double low, double high)
{
    *seed += UINT64_C(0x9E3779B97F4A7C15);
    uint64_t bits = *seed;
    for (int round = 0; round < 2; round++) {
        bits = (bits ^ (bits >> 32)) * UINT64_C(0xD6E8FEB86659FD93);
    }
    return low + (high - low) * ((double)(bits >> 11) * 0x1p-53);
}

size_t read_stored_file(const char *path, uint8_t *bytes, size_t capacity)
{
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    const size_t size = fread(bytes, 1, capacity, file);
    assert_int_equal(fclose(file), 0);
    return size;
}

uint32_t seed_count(uint32_t usual)
{
    const char *factor = getenv("LOPE_SEED_FACTOR");
    return factor ? usual * (uint32_t)strtoul(factor, NULL, 10) : usual;
}
