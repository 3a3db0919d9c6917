/* Small edits to assets, each made as a replacement of the whole. */
#include "input/assets.h"

/* A shallow copy of two lists, one after the other. */
static void *joined_lists(const lope_assets *assets, const void *first, uint32_t first_count,
                          const void *second, uint32_t second_count, size_t size)
{
    unsigned char *list = lope_host_allocate(&assets->def.host, (size_t)first_count + second_count, size);
    if (list && first_count > 0) {
        memcpy(list, first, first_count * size);
    }
    if (list && second_count > 0) {
        memcpy(list + first_count * size, second, second_count * size);
    }
    return list;
}

lope_result lope_extend_assets(lope_assets *assets, const lope_content *more)
{
    const lope_content *old = &assets->catalogue->content;
    lope_action_def *actions = joined_lists(assets, old->actions, old->action_count, more->actions,
                                            more->action_count, sizeof *actions);
    lope_context_def *contexts = joined_lists(assets, old->contexts, old->context_count, more->contexts,
                                              more->context_count, sizeof *contexts);
    const lope_content joined = {actions, old->action_count + more->action_count, contexts,
                                 old->context_count + more->context_count};
    const lope_result result =
        actions && contexts ? lope_assets_replace(assets, &joined, NULL) : LOPE_ERROR_OUT_OF_MEMORY;
    lope_host_release(&assets->def.host, actions);
    lope_host_release(&assets->def.host, contexts);
    return result;
}

static lope_result read_edit(const lope_assets *assets, const void *def, void *whole, size_t size)
{
    if (!assets) {
        return REFUSE_NULL(NULL, "assets");
    }
    return lope_sized_read(&assets->def.host, "def", def, whole, size);
}

lope_result lope_assets_add_action(lope_assets *assets, const lope_action_def *def)
{
    lope_action_def whole;
    lope_action_def_init(&whole, sizeof whole, NULL);
    if (read_edit(assets, def, &whole, sizeof whole) != LOPE_OK) {
        return LOPE_ERROR_ARGUMENT;
    }
    return lope_extend_assets(assets, &(lope_content){.actions = &whole, .action_count = 1});
}

lope_result lope_assets_add_context(lope_assets *assets, const lope_context_def *def)
{
    lope_context_def whole = {0};
    if (read_edit(assets, def, &whole, sizeof whole) != LOPE_OK) {
        return LOPE_ERROR_ARGUMENT;
    }
    return lope_extend_assets(assets, &(lope_content){.contexts = &whole, .context_count = 1});
}

static lope_result replace_context(lope_assets *assets, const lope_context_def *old,
                                   const lope_context_def *edited)
{
    lope_content content = assets->catalogue->content;
    lope_context_def *contexts =
        joined_lists(assets, content.contexts, content.context_count, NULL, 0, sizeof *contexts);
    if (!contexts) {
        return LOPE_ERROR_OUT_OF_MEMORY;
    }
    contexts[old - content.contexts] = *edited;
    content.contexts = contexts;
    const lope_result result = lope_assets_replace(assets, &content, NULL);
    lope_host_release(&assets->def.host, contexts);
    return result;
}

/* Drops the mappings that match a key and an action, if `added` is NULL, and otherwise appends that one. */
static lope_result edit_mappings(lope_assets *assets, const char *context, const lope_mapping_def *added,
                                 lope_key key, const char *action)
{
    uint32_t number;
    lope_result result = lope_find_context(assets, context, &number);
    if (result != LOPE_OK) {
        return result;
    }
    const lope_context_def *old = assets->catalogue->contexts[number].def;
    lope_mapping_def *mappings =
        lope_host_allocate(&assets->def.host, (size_t)old->mapping_count + 1, sizeof *mappings);
    if (!mappings) {
        return LOPE_ERROR_OUT_OF_MEMORY;
    }
    lope_context_def edited = *old;
    edited.mappings = mappings;
    edited.mapping_count = 0;
    for (uint32_t i = 0; i < old->mapping_count; i++) {
        const lope_mapping_def *mapping = &old->mappings[i];
        const bool matches = (key == LOPE_KEY_ANY || mapping->key == key) &&
                             (!action || is_same_name(mapping->action, action));
        if (added || !matches) {
            mappings[edited.mapping_count++] = *mapping;
        }
    }
    if (added) {
        mappings[edited.mapping_count++] = *added;
    }
    result = replace_context(assets, old, &edited);
    lope_host_release(&assets->def.host, mappings);
    return result;
}

lope_result lope_assets_map_key(lope_assets *assets, const char *context, const lope_mapping_def *def)
{
    lope_mapping_def whole;
    lope_mapping_def_init(&whole, sizeof whole, LOPE_KEY_NONE, NULL);
    if (read_edit(assets, def, &whole, sizeof whole) != LOPE_OK) {
        return LOPE_ERROR_ARGUMENT;
    }
    return edit_mappings(assets, context, &whole, LOPE_KEY_ANY, NULL);
}

lope_result lope_assets_unmap(lope_assets *assets, const char *context, lope_key key, const char *action)
{
    if (!assets) {
        return REFUSE_NULL(NULL, "assets");
    }
    if (key > LOPE_KEY_ANY && !lope_check_key(assets, "key", key)) {
        return LOPE_ERROR_ARGUMENT;
    }
    uint32_t number;
    const lope_result result = action ? lope_find_action(assets, action, &number) : LOPE_OK;
    return result == LOPE_OK ? edit_mappings(assets, context, NULL, key, action) : result;
}
