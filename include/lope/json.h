/** @file
 * Input assets and key profiles as JSON files. Link `lope-json`, which uses jansson.
 *
 * A refusal names the file, the place and the nearest valid name, and changes nothing. Its result is
 * LOPE_ERROR_FILE, LOPE_ERROR_VERSION, LOPE_ERROR_CORRUPT for bad syntax or structure, or what the input
 * layer gave for a bad definition. Text is UTF-8, or UTF-16 with a byte order mark. Saving writes a new file
 * and renames it, so a failure leaves the old one whole; it follows links, and keeps permissions. Paths are
 * UTF-8. jansson allocates by itself, not through the host.
 */
#ifndef LOPE_JSON_H
#define LOPE_JSON_H

#include "lope/input.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Replaces the content of `assets`, as lope_assets_replace does, even while inputs use them. */
LOPE_API lope_result lope_json_load_assets(lope_assets *assets, const char *path);
/** The same from `length` bytes of text, in which `format` may be left out. Messages start with `source`. */
LOPE_API lope_result lope_json_parse_assets(lope_assets *assets, const char *text, size_t length,
                                            const char *source);
/** Writes every action and context. A failure leaves the old file whole. */
LOPE_API lope_result lope_json_save_assets(const lope_assets *assets, const char *path);

/** The same into memory, ended by a zero that `length` does not count. `length` is set with LOPE_ERROR_FULL
 * too; with NULL `text`, that is all it does. */
LOPE_API lope_result lope_json_write_assets(const lope_assets *assets, char *text, size_t capacity,
                                            size_t *length);

/** Reads a profile and makes it active, as lope_input_put_profile does. A file that does not exist yet gives
 * LOPE_ERROR_NOT_FOUND, and no message. */
LOPE_API lope_result lope_json_load_profile(lope_input *input, const char *path);
/** The same from `length` bytes of text, in which `format` may be left out. Messages start with `source`. */
LOPE_API lope_result lope_json_parse_profile(lope_input *input, const char *text, size_t length,
                                             const char *source);
/** Saves the active profile. */
LOPE_API lope_result lope_json_save_profile(const lope_input *input, const char *path);
/** The same into memory, as lope_json_write_assets does. */
LOPE_API lope_result lope_json_write_profile(const lope_input *input, char *text, size_t capacity,
                                             size_t *length);

/** Turns a file's bytes into UTF-8 without a byte order mark, as the readers above do, and changes `length`
 * to match. Give `text` back with lope_host_release. Messages start with `source`. `host` may be NULL. */
LOPE_API lope_result lope_json_decode(const lope_host *host, const char *bytes, size_t *length,
                                      const char *source, char **text);

#ifdef __cplusplus
}
#endif

#endif
