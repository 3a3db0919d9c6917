#include "core/check.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define QUOTED(words) #words
#define TEXT_OF(number) QUOTED(number)

const char *lope_version(void)
{
    return TEXT_OF(LOPE_VERSION_MAJOR) "." TEXT_OF(LOPE_VERSION_MINOR) "." TEXT_OF(LOPE_VERSION_PATCH);
}

const char *lope_result_name(lope_result result)
{
    static const char *const names[] = {
        [LOPE_OK] = "ok",
        [LOPE_ERROR_ARGUMENT] = "bad argument",
        [LOPE_ERROR_OUT_OF_MEMORY] = "out of memory",
        [LOPE_ERROR_NOT_FOUND] = "not found",
        [LOPE_ERROR_EXISTS] = "already exists",
        [LOPE_ERROR_FULL] = "full",
        [LOPE_ERROR_STATE] = "not possible now",
        [LOPE_ERROR_CORRUPT] = "corrupt data",
        [LOPE_ERROR_VERSION] = "another version",
        [LOPE_ERROR_FILE] = "file error",
        [LOPE_ERROR_UNSUPPORTED] = "unsupported",
    };
    return (size_t)result < COUNT_OF(names) ? names[result] : "unknown result";
}

lope_result lope_host_report(const lope_host *host, lope_result result, const char *message)
{
    const char *text = message ? message : lope_result_name(result);
    if (host && host->log) {
        host->log(host->user, result, text);
    } else {
        (void)fprintf(stderr, "lope: %s\n", text);
    }
    return result;
}

void lope_log(const lope_host *host, lope_result result, const char *format, ...)
{
    char message[320];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    lope_host_report(host, result, message);
}

void *lope_host_allocate(const lope_host *host, size_t count, size_t size)
{
    void *memory = NULL;
    if (size == 0 || count <= SIZE_MAX / size) {
        /* An allocator may answer a request for nothing with NULL, which would read as a failure. */
        const size_t bytes = count * size > 0 ? count * size : 1;
        if (host && host->allocate) {
            memory = host->allocate(host->user, bytes);
            if (memory) {
                memset(memory, 0, bytes);
            }
        } else {
            memory = calloc(bytes, 1);
        }
    }
    if (!memory) {
        lope_log(host, LOPE_ERROR_OUT_OF_MEMORY, "out of memory for %.0f bytes",
                 (double)count * (double)size);
    }
    return memory;
}

void lope_host_release(const lope_host *host, void *memory)
{
    if (!memory) {
        return;
    }
    if (host && host->release) {
        host->release(host->user, memory);
    } else {
        free(memory);
    }
}
