/* Reading a whole file, and replacing one so that a failure leaves the old one whole. */
#ifndef _WIN32
#define _XOPEN_SOURCE 700 /* NOLINT(bugprone-reserved-identifier): it asks for fsync . */
#endif

#include "schema.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#define MAX_FILE_BYTES (16 << 20)
#define MAX_PATH_BYTES 4096
#define FIRST_READ_BYTES 8192
#define MAX_LINK_HOPS 40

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
    /* ReplaceFileW keeps the old file's permissions, and needs there to be one. */
    return ReplaceFileW(widened(to, wide[1]), widened(from, wide[0]), NULL, 0, NULL, NULL) != 0 ||
           MoveFileExW(wide[0], wide[1], MOVEFILE_REPLACE_EXISTING) != 0;
}

static FILE *create_draft(const char *draft, const char *path)
{
    (void)path;
    return open_file(draft, true);
}

static bool follow_links(const char *path, char *target)
{
    wchar_t wide[MAX_PATH_BYTES];
    HANDLE file =
        CreateFileW(widened(path, wide), 0, FILE_SHARE_READ | FILE_SHARE_WRITE, NULL, OPEN_EXISTING, 0, NULL);
    const DWORD size =
        file != INVALID_HANDLE_VALUE ? GetFinalPathNameByHandleW(file, wide, MAX_PATH_BYTES, 0) : 0;
    CloseHandle(file);
    if (size > 0 && size < MAX_PATH_BYTES) {
        return WideCharToMultiByte(CP_UTF8, 0, wide, -1, target, MAX_PATH_BYTES, NULL, NULL) > 0;
    }
    return (size_t)snprintf(target, MAX_PATH_BYTES, "%s", path) < MAX_PATH_BYTES;
}

static void remove_file(const char *path)
{
    wchar_t wide[MAX_PATH_BYTES];
    (void)_wremove(widened(path, wide));
}
#else
#include <fcntl.h>

#include <sys/stat.h>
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

/* It has the permissions of the file that it is to replace before it has any of its text. */
static FILE *create_draft(const char *draft, const char *path)
{
    struct stat old;
    const bool has_old = stat(path, &old) == 0;
    (void)unlink(draft);
    const int descriptor = open(draft, O_WRONLY | O_CREAT | O_EXCL, has_old ? 0600 : 0666);
    if (descriptor >= 0 && has_old) {
        (void)!fchown(descriptor, old.st_uid, old.st_gid);
        (void)fchmod(descriptor, old.st_mode & 0777);
    }
    return descriptor >= 0 ? fdopen(descriptor, "wb") : NULL;
}

/* The file at the end may not exist yet. False if the way there is too long. */
static bool follow_links(const char *path, char *target)
{
    bool fits = (size_t)snprintf(target, MAX_PATH_BYTES, "%s", path) < MAX_PATH_BYTES;
    char link[MAX_PATH_BYTES];
    ssize_t size;
    for (int hops = 0; fits && (size = readlink(target, link, sizeof link)) > 0; hops++) {
        const char *slash = link[0] == '/' ? NULL : strrchr(target, '/');
        const size_t folder = slash ? (size_t)(slash - target) + 1 : 0;
        fits = hops < MAX_LINK_HOPS && (size_t)snprintf(target + folder, MAX_PATH_BYTES - folder, "%.*s",
                                                        (int)size, link) < MAX_PATH_BYTES - folder;
    }
    return fits;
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
    char target[MAX_PATH_BYTES];
    char new_path[MAX_PATH_BYTES];
    if (!follow_links(path, target) ||
        (size_t)snprintf(new_path, sizeof new_path, "%s.new", target) >= sizeof new_path) {
        return refuse_file(host, path, "cannot save it", ENAMETOOLONG);
    }
    FILE *file = create_draft(new_path, target);
    if (!file) {
        return refuse_file(host, new_path, "cannot create it", errno);
    }
    int error = write_and_close(file, text, length);
    if (error == 0 && !move_file(new_path, target)) {
        error = errno;
    }
    if (error != 0) {
        remove_file(new_path);
        return refuse_file(host, path, "cannot save it", error);
    }
    return LOPE_OK;
}
