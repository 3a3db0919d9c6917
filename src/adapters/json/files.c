/* Reading a whole file, and replacing one so that a failure leaves the old one whole. */
#ifndef _WIN32
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier): it asks for fsync. */
#endif

#include "schema.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#define MAX_FILE_BYTES (16 << 20)
#define MAX_PATH_BYTES 4096
#define FIRST_READ_BYTES 8192

#ifdef _WIN32
#include <io.h>
#include <windows.h>

/* The narrow functions of Windows take the user's code page, not UTF-8. */
static const wchar_t *widened(const char *path, wchar_t *wide)
{
    return MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, MAX_PATH_BYTES) > 0 ? wide : L"";
}

static FILE *open_file(const char *path, bool writes)
{
    wchar_t wide[MAX_PATH_BYTES];
    return _wfopen(widened(path, wide), writes ? L"wb" : L"rb");
}

static bool reach_disk(FILE *file)
{
    return _commit(_fileno(file)) == 0;
}

static bool move_file(const char *from, const char *to)
{
    wchar_t wide[2][MAX_PATH_BYTES];
    errno = EACCES;
    return MoveFileExW(widened(from, wide[0]), widened(to, wide[1]), MOVEFILE_REPLACE_EXISTING) != 0;
}

static void remove_file(const char *path)
{
    wchar_t wide[MAX_PATH_BYTES];
    (void)_wremove(widened(path, wide));
}
#else
#include <unistd.h>

static FILE *open_file(const char *path, bool writes)
{
    return fopen(path, writes ? "wb" : "rb");
}

static bool reach_disk(FILE *file)
{
    return fsync(fileno(file)) == 0;
}

static bool move_file(const char *from, const char *to)
{
    return rename(from, to) == 0;
}

static void remove_file(const char *path)
{
    (void)unlink(path);
}
#endif

static lope_result refuse_file(const lope_host *host, const char *path, const char *what, int error)
{
    return lope_json_refuse(host, LOPE_ERROR_FILE, path, what, strerror(error));
}

/* It never seeks, so that a pipe serves as well as a file. */
static lope_result read_stream(const lope_host *host, const char *path, FILE *file, char **text,
                               size_t *length)
{
    for (size_t capacity = FIRST_READ_BYTES; capacity <= MAX_FILE_BYTES; capacity *= 2) {
        char *longer = lope_host_allocate(host, capacity, 1);
        if (!longer) {
            return LOPE_ERROR_OUT_OF_MEMORY;
        }
        if (*text) {
            memcpy(longer, *text, *length);
        }
        lope_host_release(host, *text);
        *text = longer;
        *length += fread(longer + *length, 1, capacity - *length, file);
        if (*length < capacity) {
            return ferror(file) ? refuse_file(host, path, "cannot read it", errno) : LOPE_OK;
        }
    }
    return lope_json_refuse(host, LOPE_ERROR_FILE, path, "it must be under 16 MiB", NULL);
}

lope_result lope_json_read_file(const lope_host *host, const char *path, char **text, size_t *length)
{
    *text = NULL;
    *length = 0;
    FILE *file = open_file(path, false);
    if (!file) {
        return errno == ENOENT ? LOPE_ERROR_NOT_FOUND : refuse_file(host, path, "cannot open it", errno);
    }
    const lope_result result = read_stream(host, path, file, text, length);
    (void)fclose(file);
    return result;
}

/* Returns 0, or the first errno. */
static int write_and_close(FILE *file, const char *text, size_t length)
{
    const bool is_written = fwrite(text, 1, length, file) == length && fflush(file) == 0 && reach_disk(file);
    const int error = is_written ? 0 : errno != 0 ? errno : EIO;
    return fclose(file) == 0 || error != 0 ? error : errno;
}

lope_result lope_json_replace_file(const lope_host *host, const char *path, const char *text, size_t length)
{
    char new_path[MAX_PATH_BYTES];
    if (strlen(path) + sizeof ".new" > sizeof new_path) {
        return refuse_file(host, path, "cannot save it", ENAMETOOLONG);
    }
    (void)snprintf(new_path, sizeof new_path, "%s.new", path);
    FILE *file = open_file(new_path, true);
    if (!file) {
        return refuse_file(host, new_path, "cannot create it", errno);
    }
    int error = write_and_close(file, text, length);
    if (error == 0 && !move_file(new_path, path)) {
        error = errno;
    }
    if (error != 0) {
        remove_file(new_path);
        return refuse_file(host, path, "cannot save it", error);
    }
    return LOPE_OK;
}
