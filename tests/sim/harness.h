/* Runs lope-sim inside the test, on files in a folder of the test's own. */
#ifndef LOPE_TESTS_SIM_HARNESS_H
#define LOPE_TESTS_SIM_HARNESS_H

#include "support/test.h"

#include "sim/program.h"

#include <jansson.h>

/* Scenarios in the tests use ' for ", which write_text turns back. */
#define FLOOR "{'box': {'min': [-5000, -5000, -100], 'max': [5000, 5000, 0]}}"
#define ON_A_FLOOR(ticks, character)                       \
    "{'format': 1, 'ticks': " #ticks ", 'bodies': [" FLOOR \
    "], 'characters': [{'position': [0, 0, 0], " character "}]}"

#define OPTIONS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define RUN_SIM_TESTS(tests) cmocka_run_group_tests(tests, enter_folder, leave_folder)

/* Valid until the next run. */
typedef struct outcome {
    sim_status status;
    char *output, *errors;
} outcome;

int enter_folder(void **state);
int leave_folder(void **state);

void write_bytes(const char *name, const void *bytes, size_t size);
void write_text(const char *name, const char *text);
/* For the caller to free. */
char *read_text(const char *name);

/* `options` may be NULL. */
outcome run_file(const char *name, const char *const *options);
outcome run_text(const char *scenario, const char *const *options);
/* These two fail the test unless the run succeeds. The trace is the caller's to free. */
char *trace_of_file(const char *name, const char *const *options);
/* The rows as a list, valid until the next call. */
const json_t *play(const char *scenario);

/* A negative index counts from the end. */
const json_t *row_at(const json_t *rows, int index);
lope_vec3 vector_in(const json_t *row, const char *key);
const char *text_in(const json_t *row, const char *key);
/* The tick of the first row with this event, or -1. */
int first_tick_with(const json_t *rows, const char *event);

void check_refusal(outcome seen, sim_status status, const char *words);

#endif
