/* What would come of giving an action a key. */
#include "input/input_state.h"
#include "input/mapping_walk.h"
#include "input/sticks.h"

typedef struct conflict_search {
    const lope_input *input;
    const input_catalogue *catalogue;
    const lope_names *among; /* NULL for the active contexts. */
    uint32_t context, action;
    lope_key key;
    lope_conflict *conflicts;
    uint32_t capacity, count;
} conflict_search;

static void note_conflict(conflict_search *search, lope_conflict_type type, uint32_t context, uint32_t action,
                          lope_remap slot)
{
    if (search->count < search->capacity) {
        search->conflicts[search->count] = (lope_conflict){type, context_name(search->input, context),
                                                           action_name(search->input, action), slot};
    }
    search->count++;
}

static void note_type_conflict(conflict_search *search)
{
    const lope_value_type of_key = lope_assets_key_info(search->input->assets, search->key)->value_type;
    const lope_value_type of_action = search->catalogue->actions[search->action].def->value_type;
    if (of_key > of_action) {
        note_conflict(search, LOPE_CONFLICT_TYPE_DEMOTION, search->context, search->action, (lope_remap){0});
    } else if (of_key < of_action && of_action != LOPE_VALUE_AXIS1D) {
        note_conflict(search, LOPE_CONFLICT_TYPE_PROMOTION, search->context, search->action, (lope_remap){0});
    }
}

static bool consumes_its_keys(const linked_action *action)
{
    return action->def->consume_input && action->rules.chord_count == 0;
}

/* `meeting` is what two mappings of the key would do to each other there, if they do anything. */
static void note_mapping_conflict(conflict_search *search, uint32_t context, const mapping_walk *walk,
                                  lope_conflict_type meeting)
{
    const linked_mapping *mapping = walk->mapping;
    const linked_action *other = &search->catalogue->actions[mapping->action];
    bool do_meet = true;
    if (meeting == LOPE_CONFLICT_HIDDEN_BY_EXISTING) {
        do_meet = consumes_its_keys(other) && mapping->rules.chord_count == 0;
    } else if (meeting == LOPE_CONFLICT_HIDES_EXISTING) {
        do_meet = consumes_its_keys(&search->catalogue->actions[search->action]);
    }
    if (other->def->reserve_all_mappings) {
        note_conflict(search, LOPE_CONFLICT_RESERVED, context, mapping->action, walk->slot);
    } else if (do_meet) {
        note_conflict(search, meeting, context, mapping->action, walk->slot);
    }
}

static void search_context(conflict_search *search, uint32_t number, lope_conflict_type meeting)
{
    const linked_context *context = catalogue_context(search->catalogue, number);
    const bool is_filtered = !search->among && number != search->context;
    if (!context || (is_filtered && !lope_context_passes_filter(search->input, context->def))) {
        return;
    }
    mapping_walk walk;
    for (lope_begin_mapping_walk(&walk, search->catalogue, number, search->input->profiles);
         lope_walk_mappings(&walk);) {
        const lope_key key = walk.slot.key;
        const bool is_same_push =
            key == search->key || key == whole_key(search->key) || whole_key(key) == search->key;
        if (is_same_push && walk.mapping->action != search->action) {
            note_mapping_conflict(search, number, &walk, meeting);
        }
    }
}

static uint32_t searched_context(const conflict_search *search, uint32_t index)
{
    const lope_input *input = search->input;
    return search->among ? lope_name_number(&input->assets->context_names, search->among->names[index])
                         : input->contexts[index].number;
}

static void search_contexts(conflict_search *search)
{
    const uint32_t count = search->among ? search->among->count : search->input->context_count;
    uint32_t higher = 0;
    for (uint32_t i = 0; i < count; i++) {
        higher = searched_context(search, i) == search->context ? i : higher;
    }
    search_context(search, search->context, LOPE_CONFLICT_SAME_CONTEXT);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t number = searched_context(search, i);
        if (number != search->context) {
            search_context(search, number,
                           i < higher ? LOPE_CONFLICT_HIDDEN_BY_EXISTING : LOPE_CONFLICT_HIDES_EXISTING);
        }
    }
}

static lope_result check_context_names(const lope_assets *assets, const lope_names *among)
{
    if (among && among->count > 0 && !among->names) {
        return REFUSE_NULL(&assets->def.host, "among.names");
    }
    lope_result result = LOPE_OK;
    for (uint32_t i = 0; among && result == LOPE_OK && i < among->count; i++) {
        uint32_t number;
        result = lope_find_context(assets, among->names[i], &number);
    }
    return result;
}

lope_result lope_input_conflicts(const lope_input *input, const char *context, const char *action,
                                 lope_key key, const lope_names *among, lope_conflict *conflicts,
                                 uint32_t capacity, uint32_t *count)
{
    if (!input || !count) {
        return REFUSE_NULL(input ? input->host : NULL, input ? "count" : "input");
    }
    const lope_assets *assets = input->assets;
    conflict_search search = {.input = input,
                              .catalogue = assets->catalogue,
                              .among = among,
                              .key = key,
                              .conflicts = conflicts,
                              .capacity = conflicts ? capacity : 0};
    lope_result result =
        lope_check_key(assets, "key", key) ? check_context_names(assets, among) : LOPE_ERROR_ARGUMENT;
    if (result == LOPE_OK) {
        result = lope_find_context(assets, context, &search.context);
    }
    if (result == LOPE_OK) {
        result = lope_find_action(assets, action, &search.action);
    }
    if (result == LOPE_OK) {
        search_contexts(&search);
        note_type_conflict(&search);
        *count = search.count;
    }
    return result;
}
