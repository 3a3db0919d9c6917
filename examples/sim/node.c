#include "node.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    MAX_DEPTH = 16,  /* Of a place that a message names. The format is far shallower. */
    FEW_NAMES = 8,   /* A message lists up to this many valid names, and otherwise only the nearest. */
    LONG_NAME = 100, /* A message cuts a name here. */
};

typedef struct sim_block {
    struct sim_block *next;
    max_align_t data[];
} sim_block;

bool sim_is_fine(const sim_node *node)
{
    return node->reader->problem->status == SIM_DONE;
}

/* Writes "characters[0].settings.radius: ", or nothing for the root. */
static void describe_place(const sim_node *node, char *text, size_t capacity)
{
    const sim_node *path[MAX_DEPTH];
    size_t depth = 0;
    for (; node && (node->parent || node->key) && depth < MAX_DEPTH; node = node->parent) {
        path[depth++] = node;
    }
    text[0] = 0;
    while (depth--) {
        const size_t used = strlen(text);
        const char *end = depth ? "" : ": ";
        if (path[depth]->key) {
            snprintf(text + used, capacity - used, "%s%.*s%s", used ? "." : "", LONG_NAME, path[depth]->key,
                     end);
        } else {
            snprintf(text + used, capacity - used, "[%zu]%s", path[depth]->index, end);
        }
    }
}

static bool fail_at(const sim_node *node, sim_status status, const char *cause)
{
    char place[512];
    describe_place(node, place, sizeof place);
    return sim_fail(node->reader->problem, status, "%s: %s%s", node->reader->scenario->path, place, cause);
}

bool sim_refuse(sim_node node, const char *format, ...)
{
    char cause[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return fail_at(&node, SIM_BAD_INPUT, cause);
}

bool sim_check(sim_node node, lope_result result)
{
    return result == LOPE_OK || fail_at(&node, sim_status_of(result), node.reader->scenario->log->message);
}

bool sim_refuse_name(sim_node node, const char *what, const char *name, const char *const *names)
{
    char shown[LONG_NAME];
    snprintf(shown, sizeof shown, "%s", name);
    char all[512] = "";
    const char *nearest = names[0];
    size_t count = 0;
    for (; names[count]; count++) {
        const size_t used = strlen(all);
        snprintf(all + used, sizeof all - used, "%s\"%s\"", count ? ", " : "", names[count]);
        if (lope_name_distance(shown, names[count]) < lope_name_distance(shown, nearest)) {
            nearest = names[count];
        }
    }
    if (count <= FEW_NAMES) {
        return sim_refuse(node, "unknown %s \"%s\"; valid are %s", what, shown, all);
    }
    return sim_refuse(node, "unknown %s \"%s\"; the nearest is \"%s\"", what, shown, nearest);
}

void *sim_keep(const sim_node *node, size_t count, size_t size)
{
    sim_block *block = count <= SIZE_MAX / 2 / size ? calloc(1, sizeof *block + count * size) : NULL;
    if (!block) {
        sim_refuse(*node, "out of memory");
        return NULL;
    }
    block->next = node->reader->scenario->blocks;
    node->reader->scenario->blocks = block;
    return block->data;
}

void sim_release_kept(sim_scenario *scenario)
{
    while (scenario->blocks) {
        sim_block *block = scenario->blocks;
        scenario->blocks = block->next;
        free(block);
    }
}

sim_node sim_member(const sim_node *object, const char *key)
{
    return (sim_node){object->reader, json_object_get(object->json, key), object, key, 0};
}

sim_node sim_item(const sim_node *list, size_t index)
{
    return (sim_node){list->reader, json_array_get(list->json, index), list, NULL, index};
}

bool sim_has(const sim_node *object, const char *key)
{
    return json_object_get(object->json, key) != NULL;
}

static bool refuse_type(sim_node node, const char *wanted)
{
    static const char *const found[] = {
        [JSON_OBJECT] = "an object", [JSON_ARRAY] = "a list",  [JSON_STRING] = "text",
        [JSON_INTEGER] = "a number", [JSON_REAL] = "a number", [JSON_TRUE] = "true",
        [JSON_FALSE] = "false",      [JSON_NULL] = "null"};
    if (!node.json) {
        return sim_refuse(node, "is missing; it must be %s", wanted);
    }
    return sim_refuse(node, "must be %s, not %s", wanted, found[json_typeof(node.json)]);
}

bool sim_is_among(const char *name, const char *const *names)
{
    while (*names && strcmp(name, *names) != 0) {
        names++;
    }
    return *names != NULL;
}

bool sim_read_object(sim_node node, const char *const *keys)
{
    if (!json_is_object(node.json)) {
        return refuse_type(node, "an object");
    }
    for (void *at = json_object_iter(node.json); keys && at; at = json_object_iter_next(node.json, at)) {
        if (!sim_is_among(json_object_iter_key(at), keys)) {
            return sim_refuse_name(node, "key", json_object_iter_key(at), keys);
        }
    }
    return sim_is_fine(&node);
}

uint32_t sim_read_list(sim_node node, uint32_t limit)
{
    if (node.json && !json_is_array(node.json)) {
        refuse_type(node, "a list");
    } else if (json_array_size(node.json) > limit) {
        sim_refuse(node, "has %zu items, and the limit is %u", json_array_size(node.json), limit);
    }
    return sim_is_fine(&node) ? (uint32_t)json_array_size(node.json) : 0;
}

double sim_read_number(sim_node node, double low, double high)
{
    const double value = json_number_value(node.json);
    if (!json_is_number(node.json)) {
        refuse_type(node, "a number");
    } else if (value < low || value > high) {
        sim_refuse(node, "must be from %.10g to %.10g, not %.10g", low, high, value);
    } else {
        return value;
    }
    return low;
}

double sim_read_whole(sim_node node, double low, double high)
{
    const double value = sim_read_number(node, low, high);
    if (value != floor(value)) {
        sim_refuse(node, "must be a whole number, not %.15g", value);
        return low;
    }
    return value;
}

bool sim_read_switch(sim_node node)
{
    return json_is_boolean(node.json) ? json_is_true(node.json) : refuse_type(node, "true or false");
}

const char *sim_read_text(sim_node node)
{
    if (!json_is_string(node.json)) {
        refuse_type(node, "text");
        return "";
    }
    return json_string_value(node.json);
}

uint32_t sim_read_choice(sim_node node, const char *const *names)
{
    const char *name = sim_read_text(node);
    for (uint32_t i = 0; names[i]; i++) {
        if (strcasecmp(name, names[i]) == 0) {
            return i;
        }
    }
    sim_refuse_name(node, "value", name, names);
    return 0;
}

lope_vec3 sim_read_vector(sim_node node)
{
    double parts[3] = {0};
    if (!json_is_array(node.json)) {
        refuse_type(node, "a list of three numbers");
    } else if (json_array_size(node.json) != 3) {
        sim_refuse(node, "must have three numbers, not %zu", json_array_size(node.json));
    }
    for (size_t i = 0; i < 3 && sim_is_fine(&node); i++) {
        parts[i] = sim_read_number(sim_item(&node, i), -LOPE_MAX_COORDINATE, LOPE_MAX_COORDINATE);
    }
    return (lope_vec3){parts[0], parts[1], parts[2]};
}

double sim_number_or(const sim_node *object, const char *key, double low, double high, double otherwise)
{
    return sim_has(object, key) ? sim_read_number(sim_member(object, key), low, high) : otherwise;
}

double sim_whole_or(const sim_node *object, const char *key, double low, double high, double otherwise)
{
    return sim_has(object, key) ? sim_read_whole(sim_member(object, key), low, high) : otherwise;
}

bool sim_switch_or(const sim_node *object, const char *key, bool otherwise)
{
    return sim_has(object, key) ? sim_read_switch(sim_member(object, key)) : otherwise;
}

uint32_t sim_choice_or_first(const sim_node *object, const char *key, const char *const *names)
{
    return sim_has(object, key) ? sim_read_choice(sim_member(object, key), names) : 0;
}

lope_vec3 sim_vector_or_zero(const sim_node *object, const char *key)
{
    return sim_has(object, key) ? sim_read_vector(sim_member(object, key)) : (lope_vec3){0, 0, 0};
}
