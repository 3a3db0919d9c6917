/* One description of the file formats, which both the reader and the writer follow. */
#ifndef LOPE_ADAPTERS_JSON_SCHEMA_H
#define LOPE_ADAPTERS_JSON_SCHEMA_H

#include "lope/json.h"

#include <jansson.h>

#define FILE_FORMAT 1

typedef enum field_kind {
    FIELD_NUMBER,  /* double */
    FIELD_NUMBERS, /* `count` doubles: a list that may stop short, or one number for all. */
    FIELD_WHOLE,   /* uint32_t */
    FIELD_BOOL,
    FIELD_TEXT,
    FIELD_CHOICE, /* An enum, as one of `choices`. */
    FIELD_SWITCH, /* A bool, as one of two `choices`. */
    FIELD_FLAGS,  /* uint32_t, as a list of `choices`, each of which names a bit. */
    FIELD_KEY,
    FIELD_KEYS, /* As a FIELD_LIST, of keys. */
    FIELD_NAMES,
    FIELD_CURVE,
    FIELD_OBJECT,
    FIELD_LIST /* A pointer to records, with a uint32_t count at the offset `count`. */
} field_kind;

typedef struct field_schema {
    const char *name; /* NULL ends a record's fields. */
    size_t offset, count;
    const char *const *choices; /* NULL ends them. */
    const struct record_schema *record;
    field_kind kind;
    uint32_t types; /* A bit for each type of record that has this field, or 0 for all. */
    bool is_required;
    bool is_lenient; /* A list whose bad items are left out. */
} field_schema;

typedef struct record_schema {
    const field_schema *fields;
    size_t size;
    void (*set_defaults)(void *record, uint32_t type); /* NULL for zeros. */

    bool is_typed; /* Its first field is a choice that decides its other fields and their defaults. */
} record_schema;

/* Room for any record. */
typedef union any_record {
    lope_modifier modifier;
    lope_trigger trigger;
    lope_action_def action;
    lope_mapping_def mapping;
    lope_context_def context;
    lope_tuning tuning;
} any_record;

const record_schema *lope_json_content_schema(void);
const record_schema *lope_json_profile_schema(void);

static inline bool type_has_field(uint32_t type, const field_schema *field)
{
    return field->types == 0 || (field->types >> type & 1U);
}

static inline const lope_host *host_of(const lope_assets *assets)
{
    return assets ? &lope_assets_definition(assets)->host : NULL;
}

typedef struct reader_block reader_block;

/* Fills a record whose texts point into `root`, and whose lists last until `blocks` is released, which the
 * caller does even after a failure. */
lope_result lope_json_read(const lope_assets *assets, const char *source, json_t *root,
                           const record_schema *schema, void *record, reader_block **blocks);
void lope_json_release_blocks(const lope_host *host, reader_block *blocks);

/* Adds to `root` the fields that differ from their defaults. Returns the digits that its numbers need, or 0
 * if memory ran out or a text is not UTF-8. */
int lope_json_write(const lope_assets *assets, const record_schema *schema, const void *record, json_t *root);

/* Logs "source: what: detail". `detail` may be NULL. */
lope_result lope_json_refuse(const lope_host *host, lope_result result, const char *source, const char *what,
                             const char *detail);

/* The caller releases `text` through the host. A missing file is LOPE_ERROR_NOT_FOUND, and is not logged. */
lope_result lope_json_read_file(const lope_host *host, const char *path, char **text, size_t *length);
lope_result lope_json_replace_file(const lope_host *host, const char *path, const char *text, size_t length);

#endif
