#include "text_file.h"
#include "lope/json.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum {
    FIRST_CAPACITY = 1 << 16
};

static bool refuse_size(const char *path, size_t limit, sim_problem *problem)
{
    return sim_fail(problem, SIM_BAD_INPUT, "%s: the file is larger than the limit of %zu MiB", path,
                    limit >> 20);
}

/* A pipe has no size, so the buffer grows until the end comes. */
static char *read_to_end(FILE *file, const char *path, size_t limit, size_t *length, sim_problem *problem)
{
    char *bytes = NULL;
    *length = 0;
    for (size_t capacity = FIRST_CAPACITY;; capacity = capacity * 2 > limit ? limit + 1 : capacity * 2) {
        char *grown = realloc(bytes, capacity);
        if (!grown) {
            sim_fail(problem, SIM_BAD_INPUT, "%s: out of memory", path);
            break;
        }
        bytes = grown;
        *length += fread(bytes + *length, 1, capacity - *length, file);
        if (ferror(file)) {
            sim_fail(problem, SIM_BAD_INPUT, "%s: cannot be read: %s", path, strerror(errno));
            break;
        }
        if (*length > limit) {
            refuse_size(path, limit, problem);
            break;
        }
        if (*length < capacity) {
            return bytes;
        }
    }
    free(bytes);
    return NULL;
}

char *sim_file_read(const char *path, size_t limit, size_t *length, sim_problem *problem)
{
    struct stat facts;
    if (stat(path, &facts) == 0 && (uintmax_t)facts.st_size > limit) {
        refuse_size(path, limit, problem);
        return NULL;
    }
    FILE *file = fopen(path, "rb");
    if (!file) {
        sim_fail(problem, SIM_BAD_INPUT, "%s: cannot be opened: %s", path, strerror(errno));
        return NULL;
    }
    char *bytes = read_to_end(file, path, limit, length, problem);
    fclose(file);
    return bytes;
}

char *sim_text_decode(const char *bytes, size_t *length, const char *path, sim_problem *problem)
{
    sim_log log;
    const lope_host host = sim_log_host(&log);
    char *text = NULL;
    if (lope_json_decode(&host, bytes, length, path, &text) != LOPE_OK) {
        sim_fail(problem, SIM_BAD_INPUT, "%s", log.message);
    }
    return text;
}

bool sim_output_open(sim_output *output, const char *path, sim_problem *problem)
{
    *output = (sim_output){.path = path};
    struct stat facts;
    const bool is_new = lstat(path, &facts) != 0;
    if (is_new || S_ISREG(facts.st_mode)) {
        const size_t size = strlen(path) + sizeof ".new";
        output->draft = sim_allocate(size, 1, problem);
        if (!output->draft) {
            return false;
        }
        snprintf(output->draft, size, "%s.new", path);
    }
    output->file = fopen(output->draft ? output->draft : path, "wb");
    if (!output->file) {
        sim_fail(problem, SIM_BAD_INPUT, "%s: cannot be written: %s", path, strerror(errno));
        free(output->draft);
        output->draft = NULL;
    } else if (output->draft && !is_new) {
        (void)fchmod(fileno(output->file), facts.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO));
    }
    return output->file != NULL;
}

bool sim_output_close(sim_output *output, sim_problem *problem)
{
    bool is_whole = !ferror(output->file);
    is_whole = fclose(output->file) == 0 && is_whole;
    if (is_whole && output->draft && problem->status == SIM_DONE) {
        is_whole = rename(output->draft, output->path) == 0;
    }
    if (!is_whole) {
        sim_fail(problem, SIM_FAILED, "%s: cannot be written: %s", output->path, strerror(errno));
    }
    if (output->draft && problem->status != SIM_DONE) {
        remove(output->draft);
    }
    free(output->draft);
    *output = (sim_output){0};
    return problem->status == SIM_DONE;
}
