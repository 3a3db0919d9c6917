#include "text_file.h"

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

static size_t put_utf8(char *text, uint32_t point)
{
    static const uint8_t leads[] = {0, 0xc0, 0xe0, 0xf0};
    const size_t tail = (size_t)(point >= 0x80) + (point >= 0x800) + (point >= 0x10000);
    for (size_t i = tail; i > 0; i--, point >>= 6) {
        text[i] = (char)(0x80 | (point & 0x3f));
    }
    text[0] = (char)(leads[tail] | point);
    return tail + 1;
}

static size_t decode_utf16(const uint8_t *bytes, size_t length, char *text)
{
    const size_t high = bytes[0] == 0xff;
    size_t used = 0;
    for (size_t i = 2; i + 1 < length; i += 2) {
        uint32_t point = (uint32_t)bytes[i + high] << 8 | bytes[i + 1 - high];
        if ((point & 0xfc00) == 0xd800 && i + 3 < length) {
            i += 2;
            point = 0x10000 + ((point & 0x3ff) << 10 | (bytes[i + high] & 3U) << 8 | bytes[i + 1 - high]);
        }
        used += put_utf8(text + used, point);
    }
    return used;
}

char *sim_text_decode(const char *bytes, size_t *length, sim_problem *problem)
{
    const bool is_utf16 =
        *length >= 2 && (memcmp(bytes, "\xff\xfe", 2) == 0 || memcmp(bytes, "\xfe\xff", 2) == 0);
    char *text = sim_allocate(*length + 1, is_utf16 ? 2 : 1, problem);
    if (text && is_utf16) {
        *length = decode_utf16((const uint8_t *)bytes, *length, text);
    } else if (text && *length) {
        const size_t mark = *length >= 3 && memcmp(bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
        *length -= mark;
        memcpy(text, bytes + mark, *length);
    }
    return text;
}

bool sim_output_open(sim_output *output, const char *path, sim_problem *problem)
{
    *output = (sim_output){.path = path};
    struct stat facts;
    if (lstat(path, &facts) != 0 || S_ISREG(facts.st_mode)) {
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
