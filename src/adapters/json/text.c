/* Text on its way in, and messages about it. */
#include "schema.h"

#include <iconv.h>
#include <stdio.h>
#include <string.h>

lope_result lope_json_refuse(const lope_host *host, lope_result result, const char *source, const char *what,
                             const char *detail)
{
    char message[1024];
    (void)snprintf(message, sizeof message, "%.400s: %s%s%s", source, what, detail ? ": " : "",
                   detail ? detail : "");
    return lope_host_report(host, result, message);
}

static bool starts_with(const char *bytes, size_t length, const char *mark)
{
    return length >= strlen(mark) && memcmp(bytes, mark, strlen(mark)) == 0;
}

static bool convert_utf16(const char *bytes, size_t *length, char *text, size_t capacity)
{
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)converter == -1) {
        return false;
    }
    char *input;
    memcpy((void *)&input, (const void *)&bytes, sizeof input);
    size_t room = capacity;
    const bool is_whole = iconv(converter, &input, length, &text, &room) != (size_t)-1;
    iconv_close(converter);
    *length = capacity - room;
    return is_whole;
}

lope_result lope_json_decode(const lope_host *host, const char *bytes, size_t *length, const char *source,
                             char **text)
{
    if (!bytes || !length || !source || !text) {
        return lope_host_report(host, LOPE_ERROR_ARGUMENT, "bytes, length, source or text is NULL");
    }
    const bool is_utf16 = starts_with(bytes, *length, "\xFF\xFE") || starts_with(bytes, *length, "\xFE\xFF");
    *text = lope_host_allocate(host, *length + 1, is_utf16 ? 2 : 1);
    if (!*text) {
        return LOPE_ERROR_OUT_OF_MEMORY;
    }
    if (!is_utf16) {
        const size_t mark = starts_with(bytes, *length, "\xEF\xBB\xBF") ? 3 : 0;
        *length -= mark;
        memcpy(*text, bytes + mark, *length);
    } else if (!convert_utf16(bytes, length, *text, 2 * *length)) {
        lope_host_release(host, *text);
        *text = NULL;
        return lope_json_refuse(host, LOPE_ERROR_CORRUPT, source,
                                "it is marked as UTF-16, but is cut short or damaged", NULL);
    }
    return LOPE_OK;
}
