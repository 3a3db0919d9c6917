#include "harness.h"

#include "sim/text_file.h"

#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char folder[4096];
static outcome last;
static json_t *last_rows;

int enter_folder(void **state)
{
    (void)state;
    const char *temporary = getenv("TMPDIR");
    snprintf(folder, sizeof folder, "%s/lope sim XXXXXX", temporary ? temporary : "/tmp");
    return mkdtemp(folder) ? chdir(folder) : -1;
}

static int remove_entry(const char *path, const struct stat *facts, int type, struct FTW *walk)
{
    (void)facts, (void)type, (void)walk;
    return remove(path);
}

static void forget_outcome(void)
{
    free(last.output);
    free(last.errors);
    last = (outcome){0};
}

int leave_folder(void **state)
{
    (void)state;
    forget_outcome();
    json_decref(last_rows);
    return chdir("/") || nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

void write_bytes(const char *name, const void *bytes, size_t size)
{
    FILE *file = fopen(name, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

void write_text(const char *name, const char *text)
{
    char *copy = strdup(text);
    for (char *at = strchr(copy, '\''); at; at = strchr(at, '\'')) {
        *at = '"';
    }
    write_bytes(name, copy, strlen(copy));
    free(copy);
}

char *read_text(const char *name)
{
    sim_problem problem = {0};
    size_t length = 0;
    char *bytes = sim_file_read(name, SIZE_MAX / 4, &length, &problem);
    assert_string_equal(problem.message, "");
    char *text = strndup(bytes, length);
    free(bytes);
    return text;
}

outcome run_file(const char *name, const char *const *options)
{
    const char *arguments[16] = {"lope-sim", name};
    int count = name ? 2 : 1;
    while (options && *options) {
        arguments[count++] = *options++;
    }
    forget_outcome();
    size_t sizes[2];
    FILE *output = open_memstream(&last.output, &sizes[0]);
    FILE *errors = open_memstream(&last.errors, &sizes[1]);
    last.status = sim_program(count, arguments, output, errors);
    fclose(output);
    fclose(errors);
    return last;
}

outcome run_text(const char *scenario, const char *const *options)
{
    write_text("scenario.json", scenario);
    return run_file("scenario.json", options);
}

char *trace_of_file(const char *name, const char *const *options)
{
    const outcome seen = run_file(name, options);
    assert_string_equal(seen.errors, "");
    assert_int_equal(seen.status, SIM_DONE);
    assert_true(seen.output[0]);
    return strdup(seen.output);
}

const json_t *play(const char *scenario)
{
    write_text("scenario.json", scenario);
    char *trace = trace_of_file("scenario.json", NULL);
    json_decref(last_rows);
    last_rows = json_array();
    for (const char *line = trace; *line; line += strcspn(line, "\n") + 1) {
        json_t *row = json_loadb(line, strcspn(line, "\n"), JSON_REJECT_DUPLICATES, NULL);
        assert_int_equal(json_array_append_new(last_rows, row), 0);
    }
    free(trace);
    return last_rows;
}

const json_t *row_at(const json_t *rows, int index)
{
    const json_t *row =
        json_array_get(rows, (size_t)(index < 0 ? (int)json_array_size(rows) + index : index));
    assert_non_null(row);
    return row;
}

lope_vec3 vector_in(const json_t *row, const char *key)
{
    lope_vec3 v = {0, 0, 0};
    assert_int_equal(json_unpack(json_object_get(row, key), "[FFF!]", &v.x, &v.y, &v.z), 0);
    return v;
}

const char *text_in(const json_t *row, const char *key)
{
    assert_true(json_is_string(json_object_get(row, key)));
    return json_string_value(json_object_get(row, key));
}

int first_tick_with(const json_t *rows, const char *event)
{
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        const json_t *events = json_object_get(row, "events");
        for (size_t k = 0; k < json_array_size(events); k++) {
            if (strcmp(json_string_value(json_array_get(events, k)), event) == 0) {
                return (int)json_integer_value(json_object_get(row, "tick"));
            }
        }
    }
    return -1;
}

void check_refusal(outcome seen, sim_status status, const char *words)
{
    if (seen.status != status || !strstr(seen.errors, words) || seen.output[0]) {
        fail_msg("wanted status %d with \"%s\" and no output, but got %d with \"%s\"", status, words,
                 seen.status, seen.errors);
    }
}
