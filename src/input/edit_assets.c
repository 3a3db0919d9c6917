/* Small edits to assets. Adding costs no more for a large catalogue, so that a game can build one piece by
 * piece. */
#include "input/input_state.h"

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
    const lope_content content = lope_assets_content(assets);
    const lope_content *old = &content;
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

/* An addition, from its checks until it is made. */
typedef struct addition {
    lope_assets *assets;
    def_copier copier;
    input_catalogue draft;
    name_counts old_names;
    const linked_mapping *mappings; /* The new ones. */
    uint32_t mapping_count, state_size;
    bool has_former_names;
} addition;

static lope_result begin_addition(addition *a, lope_assets *assets, const void *def, size_t size)
{
    if (!assets) {
        return REFUSE_NULL(NULL, "assets");
    }
    *a = (addition){.assets = assets,
                    .copier = lope_copier_begin(assets, NULL),
                    .draft = *assets->catalogue,
                    .old_names = count_names(assets)};
    a->copier.catalogue = &a->draft;
    return lope_check_size(&assets->def.host, "def", def, size) ? LOPE_OK : LOPE_ERROR_ARGUMENT;
}

static route_need need_after(const addition *a, const lope_input *input)
{
    route_need need = {input->need.routes, input->need.state + a->state_size};
    for (uint32_t i = 0; i < a->mapping_count; i++) {
        const linked_mapping *mapping = &a->mappings[i];
        need = need_with(need, (route_need){1, mapping->rules.state_size},
                         1 + lope_count_remaps(input->profiles, mapping->label.name));
    }
    return need;
}

/* False, with nothing changed, if the checks have failed or an input has no room. */
static bool is_addition_possible(addition *a)
{
    for (lope_input *input = a->assets->first_input; input && is_copying(&a->copier);
         input = input->next_input) {
        const lope_result result = check_changeable(input);
        a->copier.result = result != LOPE_OK ? result
                                             : lope_input_reserve(input, a->assets->action_names.count,
                                                                  need_after(a, input));
    }
    if (lope_copier_end(&a->copier) != LOPE_OK) {
        forget_names_since(a->assets, a->old_names);
    }
    return is_copying(&a->copier);
}

static void finish_addition(addition *a)
{
    lope_join_arenas(&a->draft.arena, a->copier.arena);
    *a->assets->catalogue = a->draft;
    for (uint32_t i = 0; i < a->mapping_count; i++) {
        const linked_mapping *mapping = &a->mappings[i];
        a->has_former_names |=
            mapping->def->former_names.count + a->draft.actions[mapping->action].def->former_names.count > 0;
    }
    for (lope_input *input = a->assets->first_input; input; input = input->next_input) {
        input->need = need_after(a, input);
        input->needs_rebuild = true;
        if (a->has_former_names) {
            lope_follow_renames(input);
        }
    }
}

lope_result lope_assets_add_action(lope_assets *assets, const lope_action_def *def)
{
    addition a;
    if (begin_addition(&a, assets, def, sizeof *def) != LOPE_OK) {
        return LOPE_ERROR_ARGUMENT;
    }
    linked_action linked = {0};
    const uint32_t number = lope_prepare_action(&a.copier, assets, &a.draft, def, &linked);
    a.state_size = linked.rules.state_size;
    a.has_former_names = def->former_names.count > 0;
    if (is_addition_possible(&a)) {
        lope_enter_action(&a.draft, number, &linked);
        finish_addition(&a);
    }
    return a.copier.result;
}

lope_result lope_assets_add_context(lope_assets *assets, const lope_context_def *def)
{
    addition a;
    if (begin_addition(&a, assets, def, sizeof *def) != LOPE_OK) {
        return LOPE_ERROR_ARGUMENT;
    }
    linked_context linked;
    const uint32_t number = lope_prepare_context(&a.copier, assets, &a.draft, def, &linked);
    a.mappings = linked.mappings;
    a.mapping_count = def->mapping_count;
    if (is_addition_possible(&a)) {
        lope_enter_context(&a.draft, number, &linked);
        finish_addition(&a);
    }
    return a.copier.result;
}

static lope_result replace_context(lope_assets *assets, const lope_context_def *old,
                                   const lope_context_def *edited)
{
    lope_content content = lope_assets_content(assets);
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

static lope_result drop_mappings(lope_assets *assets, const char *context, lope_key key, const char *action)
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
        if (!matches) {
            mappings[edited.mapping_count++] = *mapping;
        }
    }
    result = replace_context(assets, old, &edited);
    lope_host_release(&assets->def.host, mappings);
    return result;
}

lope_result lope_assets_map_key(lope_assets *assets, const char *context, const lope_mapping_def *def)
{
    addition a;
    uint32_t number;
    lope_result result = begin_addition(&a, assets, def, sizeof *def);
    result = result == LOPE_OK ? lope_find_context(assets, context, &number) : result;
    if (result != LOPE_OK) {
        return result;
    }
    linked_context grown = a.draft.contexts[number];
    lope_prepare_mapping(&a.copier, assets, &a.draft, def, &grown);
    if (is_copying(&a.copier)) {
        a.mappings = &grown.mappings[grown.def->mapping_count];
        a.mapping_count = 1;
    }
    if (is_addition_possible(&a)) {
        a.draft.contexts[number] = grown;
        lope_enter_mapping(&a.draft, number);
        finish_addition(&a);
    }
    return a.copier.result;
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
    return result == LOPE_OK ? drop_mappings(assets, context, key, action) : result;
}
