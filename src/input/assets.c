/* The life of a lope_assets, and how a new catalogue reaches the inputs that use it. */
#include "input/input_state.h"

#define MAX_CUSTOM_STATE_BYTES 4096

lope_result lope_assets_def_init(lope_assets_def *def, size_t size)
{
    const lope_assets_def defaults = {0};
    return lope_sized_write(def, size, &defaults, sizeof defaults);
}

/* The assets' keys grow one at a time, so that each name is checked against all before it. */
static void copy_custom_keys(def_copier *copier, const lope_assets_def *theirs, lope_assets *assets)
{
    lope_key_info *keys =
        lope_copier_take_list(copier, "keys", theirs->keys, theirs->key_count, MAX_DEFINITIONS, sizeof *keys);
    assets->def.keys = keys;
    for (uint32_t i = 0; is_copying(copier) && i < theirs->key_count; i++) {
        enter_item(copier, "keys", i);
        lope_key_info key = theirs->keys[i];
        key.name = lope_copy_name(copier, "name", key.name);
        key.display_name = key.display_name ? lope_copy_text(copier, key.display_name) : key.name;
        lope_copier_number(copier, "device", key.device, LOPE_DEVICE_KEYBOARD, LOPE_DEVICE_OTHER);
        lope_copier_number(copier, "value_type", key.value_type, key.is_relative ? LOPE_VALUE_AXIS1D : 0,
                           LOPE_VALUE_AXIS3D);
        if (lope_assets_find_key(assets, key.name) != LOPE_KEY_NONE) {
            lope_copier_refuse(copier, LOPE_ERROR_EXISTS, "name", "\"%.80s\" is taken", key.name);
        }
        keys[assets->def.key_count++] = key;
        leave_item(copier);
    }
}

static void copy_custom_types(def_copier *copier, const lope_assets_def *theirs, lope_assets *assets)
{
    const uint32_t count = theirs->custom_type_count;
    lope_custom_type *types = lope_copier_take_list(copier, "custom_types", theirs->custom_types, count,
                                                    MAX_DEFINITIONS, sizeof *types);
    for (uint32_t i = 0; is_copying(copier) && i < count; i++) {
        enter_item(copier, "custom_types", i);
        types[i] = theirs->custom_types[i];
        types[i].name = lope_copy_name(copier, "name", types[i].name);
        lope_copier_number(copier, "role", types[i].role, 0, LOPE_TRIGGER_ROLE_BLOCKER);
        lope_copier_number(copier, "state_size", types[i].state_size, 0, MAX_CUSTOM_STATE_BYTES);
        if (!types[i].modify == !types[i].trigger) {
            lope_copier_refuse(copier, LOPE_ERROR_ARGUMENT, "modify", "set either this or trigger");
        }
        for (uint32_t earlier = 0; earlier < i; earlier++) {
            if (is_same_name(types[earlier].name, types[i].name)) {
                lope_copier_refuse(copier, LOPE_ERROR_EXISTS, "name", "\"%.80s\" is taken", types[i].name);
            }
        }
        leave_item(copier);
    }
    assets->def.custom_types = types;
    assets->def.custom_type_count = count;
}

lope_result lope_assets_create(const lope_assets_def *def, lope_assets **assets)
{
    lope_assets_def whole = {.size = sizeof whole};
    if ((def && lope_sized_read(NULL, "def", def, &whole, sizeof whole) != LOPE_OK) ||
        !lope_check_host(&whole.host)) {
        return LOPE_ERROR_ARGUMENT;
    }
    if (!assets) {
        return REFUSE_NULL(&whole.host, "assets");
    }
    lope_assets *made = lope_host_allocate(&whole.host, 1, sizeof *made);
    if (!made) {
        return LOPE_ERROR_OUT_OF_MEMORY;
    }
    made->def = (lope_assets_def){.size = whole.size, .host = whole.host};
    def_copier copier = lope_copier_begin(made, NULL);
    copy_custom_keys(&copier, &whole, made);
    copy_custom_types(&copier, &whole, made);
    lope_result result = lope_copier_end(&copier);
    made->def_arena = copier.arena;
    if (result == LOPE_OK) {
        result = lope_assets_replace(made, &(lope_content){0}, NULL);
    }
    if (result != LOPE_OK) {
        lope_assets_destroy(made);
        return result;
    }
    *assets = made;
    return LOPE_OK;
}

static bool is_catalogue_in_use(const lope_assets *assets, const input_catalogue *catalogue)
{
    for (const lope_input *input = assets->first_input; input; input = input->next_input) {
        if (input->catalogue == catalogue) {
            return true;
        }
    }
    return false;
}

/* Done on edits and not on rebuilds, so that a tick writes nothing that other players' threads can see. */
static void release_unused_catalogues(const lope_assets *assets, input_catalogue **link)
{
    while (*link) {
        input_catalogue *catalogue = *link;
        if (is_catalogue_in_use(assets, catalogue)) {
            link = &catalogue->older;
        } else {
            *link = catalogue->older;
            lope_release_arena(&assets->def.host, catalogue->arena);
        }
    }
}

void lope_assets_collect(lope_assets *assets)
{
    if (!assets->is_abandoned || assets->first_input) {
        return;
    }
    const lope_host host = assets->def.host;
    release_unused_catalogues(assets, &assets->catalogue);
    forget_names_since(assets, (name_counts){0});
    lope_release_arena(&host, assets->def_arena);
    lope_host_release(&host, assets);
}

void lope_assets_destroy(lope_assets *assets)
{
    if (assets) {
        assets->is_abandoned = true;
        lope_assets_collect(assets);
    }
}

static lope_result reserve_in_every_input(const lope_assets *assets, const input_catalogue *catalogue)
{
    for (lope_input *input = assets->first_input; input; input = input->next_input) {
        lope_result result = check_changeable(input);
        if (result == LOPE_OK) {
            result = lope_input_reserve(input, assets->action_names.count,
                                        lope_need_of(assets, catalogue, input->profiles));
        }
        if (result != LOPE_OK) {
            return result;
        }
    }
    return LOPE_OK;
}

lope_result lope_assets_replace(lope_assets *assets, const lope_content *content, const char *source)
{
    if (!assets || !content) {
        return REFUSE_NULL(assets ? &assets->def.host : NULL, assets ? "content" : "assets");
    }
    const name_counts old_names = count_names(assets);
    def_copier copier = lope_copier_begin(assets, source);
    input_catalogue *catalogue = lope_make_catalogue(&copier, assets, content);
    if (catalogue) {
        copier.result = reserve_in_every_input(assets, catalogue);
    }
    if (lope_copier_end(&copier) != LOPE_OK || !catalogue) {
        forget_names_since(assets, old_names);
        return copier.result;
    }
    catalogue->older = assets->catalogue;
    assets->catalogue = catalogue;
    release_unused_catalogues(assets, &catalogue->older);
    for (lope_input *input = assets->first_input; input; input = input->next_input) {
        input->need = lope_need_of(assets, catalogue, input->profiles);
        lope_follow_renames(input);
        lope_report_displaced(input, source);
        input->needs_rebuild = true;
    }
    return LOPE_OK;
}

lope_content lope_assets_content(const lope_assets *assets)
{
    if (!assets) {
        return (lope_content){0};
    }
    const input_catalogue *newest = assets->catalogue;
    return (lope_content){newest->action_defs, newest->action_count, newest->context_defs,
                          newest->context_count};
}

const lope_assets_def *lope_assets_definition(const lope_assets *assets)
{
    return assets ? &assets->def : NULL;
}
