/* cmocka, the assertions that it lacks, and a host that watches lope. */
#ifndef LOPE_TESTS_TEST_H
#define LOPE_TESTS_TEST_H

#include "lope/core.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>

#ifdef __cplusplus
extern "C" {
#endif

#include <cmocka.h>

#define TEST(name) static void name(void **state __attribute__((unused)))
#define RUN_TESTS(tests) cmocka_run_group_tests(tests, NULL, NULL)

#define assert_ok(call) assert_int_equal(call, LOPE_OK)
#define assert_between(value, low, high) check_between(#value, value, low, high, __FILE__, __LINE__)
#define assert_near(value, wanted, tolerance) \
    assert_between(value, (wanted) - (tolerance), (wanted) + (tolerance))
#define assert_vector_near(value, wanted, tolerance) \
    check_vector_near(#value, value, wanted, tolerance, __FILE__, __LINE__)
/* The call fails with this result, and the host's last message has this word in it. */
#define assert_refused(watcher, call, result, word) \
    check_refused(watcher, call, result, word, __FILE__, __LINE__)

/* Counts allocations, fails one on request, and keeps the last message. Start it as all zeros. */
typedef struct test_host {
    size_t allocations; /* Ever made. */
    size_t live_blocks, live_bytes;
    size_t fail_at; /* The allocation with this number, counting from 1, fails. */
    size_t messages;
    char message[512];
} test_host;

lope_host test_host_callbacks(test_host *watcher);

void check_between(const char *what, double value, double low, double high, const char *file, int line);
void check_vector_near(const char *what, lope_vec3 value, lope_vec3 wanted, double tolerance,
                       const char *file, int line);
void check_refused(test_host *watcher, lope_result seen, lope_result wanted, const char *word,
                   const char *file, int line);

static inline lope_vec3 xyz(double x, double y, double z)
{
    const lope_vec3 v = {x, y, z};
    return v;
}

/* Returns how many bytes it read. The file must exist. */
size_t read_stored_file(const char *path, uint8_t *bytes, size_t capacity);

/* LOPE_SEED_FACTOR in the environment multiplies it, for a longer search. */
uint32_t seed_count(uint32_t usual);
/* The next of a seeded sequence, uniform from `low` to `high`. */
double random_between(uint64_t *seed, double low, double high);

#ifdef __cplusplus
}
#endif

#endif
