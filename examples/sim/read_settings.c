/* Settings, by the tables in which lope lists them. lope itself checks their ranges. */
#include "read.h"

#include <stdio.h>
#include <string.h>

enum {
    MAX_NAME = 128
};

typedef struct patch_reader {
    const lope_setting *(*table)(uint32_t);
    sim_patch *patch;
} patch_reader;

static lope_vec3 read_value(sim_node node, lope_setting_type type)
{
    switch (type) {
    case LOPE_SETTING_VECTOR:
        return sim_read_vector(node);
    case LOPE_SETTING_SWITCH:
        return (lope_vec3){.x = sim_read_switch(node)};
    case LOPE_SETTING_WHOLE:
        return (lope_vec3){.x = sim_read_whole(node, 0, UINT32_MAX)};
    case LOPE_SETTING_NUMBER:
        break;
    }
    return (lope_vec3){.x = sim_read_number(node, -SIM_LARGE, SIM_LARGE)};
}

static void refuse_unknown(const patch_reader *reader, const sim_node *object, const char *name)
{
    const char *nearest = reader->table(0)->name;
    for (uint32_t i = 1; reader->table(i); i++) {
        if (lope_name_distance(name, reader->table(i)->name) < lope_name_distance(name, nearest)) {
            nearest = reader->table(i)->name;
        }
    }
    sim_refuse(*object, "unknown key \"%s\"; the nearest is \"%s\"", name, nearest);
}

/* A name such as "turn.rate" may also be written as nested objects. */
static void read_member(patch_reader *reader, sim_node node, const char *prefix)
{
    char name[MAX_NAME];
    snprintf(name, sizeof name, "%s%s%s", prefix, prefix[0] ? "." : "", node.key);
    const size_t length = strlen(name);
    for (uint32_t i = 0; reader->table(i); i++) {
        const lope_setting *setting = reader->table(i);
        if (strcmp(setting->name, name) == 0) {
            reader->patch->items[reader->patch->count++] =
                (struct sim_patch_item){setting, read_value(node, setting->type)};
            return;
        }
        if (strncmp(setting->name, name, length) == 0 && setting->name[length] == '.') {
            void *at = sim_read_object(node, NULL) ? json_object_iter(node.json) : NULL;
            for (; at && sim_is_fine(&node); at = json_object_iter_next(node.json, at)) {
                read_member(reader, sim_member(&node, json_object_iter_key(at)), name);
            }
            return;
        }
    }
    refuse_unknown(reader, node.parent, name);
}

static size_t count_values(json_t *json)
{
    size_t count = 1;
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at)) {
        count += count_values(json_object_iter_value(at));
    }
    return count;
}

const sim_patch *sim_read_patch(sim_node node, const lope_setting *(*table)(uint32_t),
                                const char *const *others)
{
    if (!sim_read_object(node, NULL)) {
        return NULL;
    }
    const size_t size = sizeof(sim_patch) + count_values(node.json) * sizeof(struct sim_patch_item);
    patch_reader reader = {table, sim_keep(&node, 1, size)};
    void *at = reader.patch ? json_object_iter(node.json) : NULL;
    for (; at && sim_is_fine(&node); at = json_object_iter_next(node.json, at)) {
        if (!others || !sim_is_among(json_object_iter_key(at), others)) {
            read_member(&reader, sim_member(&node, json_object_iter_key(at)), "");
        }
    }
    return sim_is_fine(&node) ? reader.patch : NULL;
}

void sim_patch_apply(const sim_patch *patch, unsigned char *fields)
{
    for (uint32_t i = 0; i < patch->count; i++) {
        const struct sim_patch_item *item = &patch->items[i];
        unsigned char *field = fields + item->setting->offset;
        switch (item->setting->type) {
        case LOPE_SETTING_NUMBER:
            memcpy(field, &item->value.x, sizeof(double));
            break;
        case LOPE_SETTING_WHOLE:
            memcpy(field, &(uint32_t){(uint32_t)item->value.x}, sizeof(uint32_t));
            break;
        case LOPE_SETTING_SWITCH:
            memcpy(field, &(bool){item->value.x != 0}, sizeof(bool));
            break;
        case LOPE_SETTING_VECTOR:
            memcpy(field, &item->value, sizeof(lope_vec3));
            break;
        }
    }
}
