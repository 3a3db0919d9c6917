/* From definitions to JSON values. Each function returns a new value, or NULL if it failed. */
#include "schema.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Seventeen digits always read back exactly, but turn 0.2 into 0.20000000000000001. */
#define TIDY_DIGITS 15
#define EXACT_DIGITS 17
#define LARGEST_PLAIN_INTEGER 2e9

typedef struct json_writer {
    const lope_assets *assets;
    int digits;
} json_writer;

typedef json_t *item_writer(json_writer *writer, const field_schema *field, const void *item);

static bool write_fields(json_writer *writer, const record_schema *schema, const char *record,
                         json_t *object);

static json_t *write_number(json_writer *writer, const field_schema *field, const void *item)
{
    (void)field;
    const double number = *(const double *)item;
    if (number > -LARGEST_PLAIN_INTEGER && number < LARGEST_PLAIN_INTEGER && number == (int32_t)number) {
        return json_integer((int32_t)number);
    }
    char text[32];
    (void)snprintf(text, sizeof text, "%.*g", TIDY_DIGITS, number);
    writer->digits = strtod(text, NULL) == number ? writer->digits : EXACT_DIGITS;
    return json_real(number);
}

static json_t *write_text(json_writer *writer, const field_schema *field, const void *item)
{
    (void)writer;
    (void)field;
    const char *text = *(const char *const *)item;
    return text ? json_string(text) : json_null();
}

/* Takes the item, and releases the list if it fails. */
static json_t *appended(json_t *list, json_t *item)
{
    if (json_array_append_new(list, item) == 0) {
        return list;
    }
    json_decref(list);
    return NULL;
}

static json_t *write_items(json_writer *writer, const field_schema *field, item_writer *write,
                           const void *items, size_t count, size_t size)
{
    json_t *list = json_array();
    for (size_t i = 0; list && i < count; i++) {
        list = appended(list, write(writer, field, (const char *)items + i * size));
    }
    return list;
}

static json_t *write_curve_key(json_writer *writer, const field_schema *field, const void *item)
{
    return write_items(writer, field, write_number, item, 2, sizeof(double));
}

static json_t *write_record(json_writer *writer, const field_schema *field, const void *item)
{
    json_t *object = json_object();
    if (write_fields(writer, field->record, item, object)) {
        return object;
    }
    json_decref(object);
    return NULL;
}

static json_t *write_list(json_writer *writer, const field_schema *field, const char *record,
                          item_writer *write, size_t size)
{
    const void *items;
    uint32_t count;
    memcpy((void *)&items, record + field->offset, sizeof items);
    memcpy(&count, record + field->count, sizeof count);
    return write_items(writer, field, write, items, count, size);
}

static json_t *write_flags(const field_schema *field, uint32_t flags)
{
    json_t *list = json_array();
    for (uint32_t bit = 0; list && field->choices[bit]; bit++) {
        list = flags >> bit & 1U ? appended(list, json_string(field->choices[bit])) : list;
    }
    return list;
}

static json_t *write_choice(const field_schema *field, uint32_t index)
{
    for (uint32_t i = 0; field->choices[i]; i++) {
        if (i == index) {
            return json_string(field->choices[i]);
        }
    }
    return NULL;
}

static json_t *write_key(json_writer *writer, const field_schema *field, const void *item)
{
    (void)field;
    const lope_key_info *info = lope_assets_key_info(writer->assets, *(const lope_key *)item);
    return info ? json_string(info->name) : json_null();
}

static json_t *write_value(json_writer *writer, const field_schema *field, const char *record)
{
    const void *value = record + field->offset;
    const lope_names *names = value;
    const lope_curve *curve = value;
    switch (field->kind) {
    case FIELD_NUMBER:
        return write_number(writer, field, value);
    case FIELD_NUMBERS:
        return write_items(writer, field, write_number, value, field->count, sizeof(double));
    case FIELD_WHOLE:
        return json_integer(*(const uint32_t *)value);
    case FIELD_BOOL:
        return json_boolean(*(const bool *)value);
    case FIELD_TEXT:
        return write_text(writer, field, value);
    case FIELD_CHOICE:
        return write_choice(field, *(const uint32_t *)value);
    case FIELD_SWITCH:
        return write_choice(field, *(const bool *)value);
    case FIELD_FLAGS:
        return write_flags(field, *(const uint32_t *)value);
    case FIELD_KEY:
        return write_key(writer, field, value);
    case FIELD_KEYS:
        return write_list(writer, field, record, write_key, sizeof(lope_key));
    case FIELD_NAMES:
        return write_items(writer, field, write_text, names->names, names->count, sizeof *names->names);
    case FIELD_CURVE:
        return write_items(writer, field, write_curve_key, curve->keys, curve->count, sizeof *curve->keys);
    case FIELD_OBJECT:
        return write_record(writer, field, value);
    default:
        return write_list(writer, field, record, write_record, field->record->size);
    }
}

static bool write_field(json_writer *writer, const field_schema *field, const char *record,
                        const any_record *defaults, json_t *object)
{
    json_t *value = write_value(writer, field, record);
    json_t *usual = field->is_required ? NULL : write_value(writer, field, (const char *)defaults);
    const bool is_written = json_equal(value, usual) || json_object_set(object, field->name, value) == 0;
    json_decref(value);
    json_decref(usual);
    return is_written;
}

static bool write_fields(json_writer *writer, const record_schema *schema, const char *record, json_t *object)
{
    uint32_t type = 0;
    if (schema->is_typed) {
        memcpy(&type, record + schema->fields[0].offset, sizeof type);
    }
    any_record defaults;
    memset(&defaults, 0, sizeof defaults);
    if (schema->set_defaults) {
        schema->set_defaults(&defaults, type);
    }
    bool is_written = object != NULL;
    for (const field_schema *field = schema->fields; is_written && field->name; field++) {
        is_written = !type_has_field(type, field) || write_field(writer, field, record, &defaults, object);
    }
    return is_written;
}

int lope_json_write(const lope_assets *assets, const record_schema *schema, const void *record, json_t *root)
{
    json_writer writer = {assets, TIDY_DIGITS};
    return write_fields(&writer, schema, record, root) ? writer.digits : 0;
}
