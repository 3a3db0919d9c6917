/* From JSON values to definitions. It checks their shape; the input layer checks their meaning. */
#include "schema.h"

#include <stdio.h>
#include <string.h>

/* As many as the input layer takes in any one list. It keeps a small file from asking for much memory. */
#define MAX_LIST_LENGTH 1024

struct reader_block {
    reader_block *next;
    double memory[];
};

typedef struct json_reader {
    const lope_assets *assets;
    const char *source;
    reader_block **blocks;
    char place[256];
    bool is_in_lenient_item;
} json_reader;

typedef lope_result item_reader(json_reader *reader, const field_schema *field, json_t *item, void *out);

static lope_result read_record(json_reader *reader, const record_schema *schema, json_t *object,
                               void *record);

void lope_json_release_blocks(const lope_host *host, reader_block *blocks)
{
    while (blocks) {
        reader_block *next = blocks->next;
        lope_host_release(host, blocks);
        blocks = next;
    }
}

static lope_result refuse_here(const json_reader *reader, const char *reason)
{
    char whole[320];
    (void)snprintf(whole, sizeof whole, "%s%s", reason,
                   reader->is_in_lenient_item ? "; the entry is left out" : "");
    reason = whole;
    const bool has_place = reader->place[0] != '\0';
    return lope_json_refuse(host_of(reader->assets), LOPE_ERROR_CORRUPT, reader->source,
                            has_place ? reader->place : reason, has_place ? reason : NULL);
}

static lope_result refuse_unknown(const json_reader *reader, const char *kind, const char *name,
                                  const char *nearest)
{
    char reason[256];
    (void)snprintf(reason, sizeof reason, "unknown %s \"%.80s\"; did you mean \"%.80s\"?", kind, name,
                   nearest);
    return refuse_here(reader, reason);
}

static const char *nearer_name(const char *wanted, const char *so_far, const char *other)
{
    return !so_far || lope_name_distance(wanted, other) < lope_name_distance(wanted, so_far) ? other : so_far;
}

static lope_result read_number(json_reader *reader, const field_schema *field, json_t *value, void *out)
{
    (void)field;
    *(double *)out = json_number_value(value);
    return json_is_number(value) ? LOPE_OK : refuse_here(reader, "it must be a number");
}

static lope_result read_text(json_reader *reader, const field_schema *field, json_t *value, void *out)
{
    (void)field;
    *(const char **)out = json_string_value(value);
    return json_is_string(value) ? LOPE_OK : refuse_here(reader, "it must be a string");
}

static lope_result read_whole(const json_reader *reader, const json_t *value, uint32_t *out)
{
    const double number = json_number_value(value);
    if (!json_is_number(value) || number < 0 || number > UINT32_MAX || number != (uint32_t)number) {
        return refuse_here(reader, "it must be a whole number from 0 to 4294967295");
    }
    *out = (uint32_t)number;
    return LOPE_OK;
}

static lope_result read_choice(const json_reader *reader, const field_schema *field, const json_t *value,
                               uint32_t *out)
{
    const char *name = json_string_value(value);
    if (!name) {
        return refuse_here(reader, "it must be a string");
    }
    const char *nearest = NULL;
    for (uint32_t i = 0; field->choices[i]; i++) {
        if (lope_name_distance(field->choices[i], name) == 0) {
            *out = i;
            return LOPE_OK;
        }
        nearest = nearer_name(name, nearest, field->choices[i]);
    }
    return refuse_unknown(reader, field->kind == FIELD_FLAGS ? "name" : field->name, name, nearest);
}

static lope_result read_switch(const json_reader *reader, const field_schema *field, const json_t *value,
                               bool *out)
{
    uint32_t index = 0;
    const lope_result result = read_choice(reader, field, value, &index);
    *out = index != 0;
    return result;
}

static lope_result read_flag(json_reader *reader, const field_schema *field, json_t *value, void *out)
{
    uint32_t bit = 0;
    const lope_result result = read_choice(reader, field, value, &bit);
    *(uint32_t *)out |= 1U << bit;
    return result;
}

static lope_result read_key(json_reader *reader, const field_schema *field, json_t *value, void *key)
{
    (void)field;
    lope_key *out = key;
    const char *name = json_string_value(value);
    if (!name && !json_is_null(value)) {
        return refuse_here(reader, "it must be a key's name, or null for none");
    }
    *out = lope_assets_find_key(reader->assets, name);
    if (name && *out == LOPE_KEY_NONE) {
        return refuse_unknown(reader, "key", name, lope_assets_nearest_key(reader->assets, name));
    }
    return LOPE_OK;
}

static lope_result read_curve_key(json_reader *reader, const field_schema *field, json_t *value, void *out)
{
    (void)field;
    const json_t *x = json_array_get(value, 0);
    const json_t *y = json_array_get(value, 1);
    if (json_array_size(value) != 2 || !json_is_number(x) || !json_is_number(y)) {
        return refuse_here(reader, "it must be a pair of numbers");
    }
    *(lope_curve_key *)out = (lope_curve_key){json_number_value(x), json_number_value(y)};
    return LOPE_OK;
}

static lope_result read_listed_record(json_reader *reader, const field_schema *field, json_t *value,
                                      void *out)
{
    return read_record(reader, field->record, value, out);
}

static lope_result check_list(const json_reader *reader, const json_t *list, size_t most)
{
    char reason[64];
    (void)snprintf(reason, sizeof reason, "it must be a list of at most %u", (unsigned)most);
    if (!json_is_array(list)) {
        return refuse_here(reader, "it must be a list");
    }
    return json_array_size(list) <= most ? LOPE_OK : refuse_here(reader, reason);
}

static lope_result read_items(json_reader *reader, const field_schema *field, const json_t *list,
                              item_reader *read, void *out, size_t stride)
{
    const size_t used = strlen(reader->place);
    lope_result result = LOPE_OK;
    for (size_t i = 0; result == LOPE_OK && i < json_array_size(list); i++) {
        (void)snprintf(reader->place + used, sizeof reader->place - used, "[%u]", (unsigned)i);
        result = read(reader, field, json_array_get(list, i), (char *)out + i * stride);
    }
    return result;
}

/* Returns how many it could read. */
static uint32_t read_good_items(json_reader *reader, const field_schema *field, const json_t *list,
                                item_reader *read, char *out, size_t size)
{
    const size_t used = strlen(reader->place);
    uint32_t count = 0;
    reader->is_in_lenient_item = true;
    for (size_t i = 0; i < json_array_size(list); i++) {
        (void)snprintf(reader->place + used, sizeof reader->place - used, "[%u]", (unsigned)i);
        count += read(reader, field, json_array_get(list, i), memset(out + count * size, 0, size)) == LOPE_OK;
    }
    reader->is_in_lenient_item = false;
    return count;
}

/* `items` is where the pointer to them goes. */
static lope_result read_new_list(json_reader *reader, const field_schema *field, const json_t *list,
                                 item_reader *read, size_t size, void *items, uint32_t *count)
{
    const lope_result result = check_list(reader, list, MAX_LIST_LENGTH);
    if (result != LOPE_OK) {
        return result;
    }
    *count = (uint32_t)json_array_size(list);
    reader_block *block = lope_host_allocate(host_of(reader->assets), 1, sizeof *block + *count * size);
    if (!block) {
        return LOPE_ERROR_OUT_OF_MEMORY;
    }
    block->next = *reader->blocks;
    *reader->blocks = block;
    void *memory = block->memory;
    memcpy(items, &memory, sizeof memory);
    if (field->is_lenient) {
        *count = read_good_items(reader, field, list, read, memory, size);
        return LOPE_OK;
    }
    return read_items(reader, field, list, read, memory, size);
}

static lope_result read_numbers(json_reader *reader, const field_schema *field, json_t *value, void *out)
{
    if (json_is_number(value)) {
        for (size_t i = 0; i < field->count; i++) {
            read_number(reader, field, value, (char *)out + i * sizeof(double));
        }
        return LOPE_OK;
    }
    const lope_result result = check_list(reader, value, field->count);
    return result == LOPE_OK ? read_items(reader, field, value, read_number, out, sizeof(double)) : result;
}

static lope_result read_flags(json_reader *reader, const field_schema *field, const json_t *value,
                              uint32_t *out)
{
    *out = 0;
    const lope_result result = check_list(reader, value, MAX_LIST_LENGTH);
    return result == LOPE_OK ? read_items(reader, field, value, read_flag, out, 0) : result;
}

static lope_result read_value(json_reader *reader, const field_schema *field, json_t *value, char *record)
{
    void *out = record + field->offset;
    switch (field->kind) {
    case FIELD_NUMBER:
        return read_number(reader, field, value, out);
    case FIELD_NUMBERS:
        return read_numbers(reader, field, value, out);
    case FIELD_WHOLE:
        return read_whole(reader, value, out);
    case FIELD_BOOL:
        *(bool *)out = json_is_true(value);
        return json_is_boolean(value) ? LOPE_OK : refuse_here(reader, "it must be true or false");
    case FIELD_TEXT:
        return read_text(reader, field, value, out);
    case FIELD_CHOICE:
        return read_choice(reader, field, value, out);
    case FIELD_SWITCH:
        return read_switch(reader, field, value, out);
    case FIELD_FLAGS:
        return read_flags(reader, field, value, out);
    case FIELD_KEY:
        return read_key(reader, field, value, out);
    case FIELD_KEYS:
        return read_new_list(reader, field, value, read_key, sizeof(lope_key), out,
                             (void *)(record + field->count));
    case FIELD_NAMES:
        return read_new_list(reader, field, value, read_text, sizeof(const char *), out,
                             &((lope_names *)out)->count);
    case FIELD_CURVE:
        return read_new_list(reader, field, value, read_curve_key, sizeof(lope_curve_key), out,
                             &((lope_curve *)out)->count);
    case FIELD_OBJECT:
        return read_record(reader, field->record, value, out);
    default:
        return read_new_list(reader, field, value, read_listed_record, field->record->size, out,
                             (void *)(record + field->count));
    }
}

static lope_result read_field(json_reader *reader, const field_schema *field, const json_t *object,
                              void *record)
{
    json_t *value = json_object_get(object, field->name);
    if (!value && !field->is_required) {
        return LOPE_OK;
    }
    const size_t used = strlen(reader->place);
    (void)snprintf(reader->place + used, sizeof reader->place - used, "%s%s", used > 0 ? "." : "",
                   field->name);
    const lope_result result =
        value ? read_value(reader, field, value, record) : refuse_here(reader, "it is missing");
    reader->place[used] = '\0';
    return result;
}

static lope_result check_field_name(const json_reader *reader, const record_schema *schema, uint32_t type,
                                    const char *name)
{
    const char *nearest = NULL;
    for (const field_schema *field = schema->fields; field->name; field++) {
        if (type_has_field(type, field) && strcmp(field->name, name) == 0) {
            return LOPE_OK;
        }
    }
    for (const field_schema *field = schema->fields; field->name; field++) {
        nearest = type_has_field(type, field) ? nearer_name(name, nearest, field->name) : nearest;
    }
    return refuse_unknown(reader, "field", name, nearest);
}

static lope_result read_record(json_reader *reader, const record_schema *schema, json_t *object, void *record)
{
    if (!json_is_object(object)) {
        return refuse_here(reader, "it must be an object");
    }
    uint32_t type = 0;
    lope_result result = LOPE_OK;
    if (schema->is_typed) {
        result = read_field(reader, &schema->fields[0], object, record);
        memcpy(&type, (char *)record + schema->fields[0].offset, sizeof type);
    }
    if (schema->set_defaults) {
        schema->set_defaults(record, type);
    }
    for (void *entry = json_object_iter(object); result == LOPE_OK && entry;
         entry = json_object_iter_next(object, entry)) {
        result = check_field_name(reader, schema, type, json_object_iter_key(entry));
    }
    for (const field_schema *field = schema->fields; result == LOPE_OK && field->name; field++) {
        result = type_has_field(type, field) ? read_field(reader, field, object, record) : LOPE_OK;
    }
    return result;
}

lope_result lope_json_read(const lope_assets *assets, const char *source, json_t *root,
                           const record_schema *schema, void *record, reader_block **blocks)
{
    json_reader reader = {.assets = assets, .source = source, .blocks = blocks};
    return read_record(&reader, schema, root, record);
}
