/* Checks and copies actions and contexts into a catalogue. */
#include "input/assets.h"

static const lope_action_def action_defaults = {.consume_input = true};
static const lope_mapping_def mapping_defaults = {.remappable = true};

lope_result lope_action_def_init(lope_action_def *def, size_t size, const char *name)
{
    lope_action_def named = action_defaults;
    named.name = name;
    return lope_sized_write(def, size, &named, sizeof named);
}

lope_result lope_mapping_def_init(lope_mapping_def *def, size_t size, lope_key key, const char *action)
{
    lope_mapping_def named = mapping_defaults;
    named.key = key;
    named.action = action;
    return lope_sized_write(def, size, &named, sizeof named);
}

lope_result lope_context_def_init(lope_context_def *def, size_t size, const char *name)
{
    const lope_context_def named = {.name = name};
    return lope_sized_write(def, size, &named, sizeof named);
}

static lope_mapping_label copy_label(def_copier *copier, lope_mapping_label label)
{
    label.name = label.name ? lope_copy_name(copier, "mapping_name", label.name) : NULL;
    label.display_name = lope_copy_text(copier, label.display_name);
    label.category = lope_copy_text(copier, label.category);
    return label;
}

/* Copies a definition's name, and returns its number. */
static uint32_t number_definition(def_copier *copier, name_table *table, const char **name)
{
    *name = lope_copy_name(copier, "name", *name);
    const uint32_t number =
        is_copying(copier) ? lope_number_name(&copier->assets->def.host, table, *name) : NO_ENTRY;
    if (is_copying(copier) && number == NO_ENTRY) {
        copier->result = LOPE_ERROR_OUT_OF_MEMORY;
    }
    return number;
}

static void refuse_second_definition(def_copier *copier, const char *name)
{
    lope_copier_refuse(copier, LOPE_ERROR_EXISTS, "name", "\"%.80s\" is defined twice", name);
}

static void copy_action(def_copier *copier, lope_action_def *def)
{
    def->description = lope_copy_text(copier, def->description);
    def->label = copy_label(copier, def->label);
    def->former_names = lope_copy_names(copier, "former_names", def->former_names);
    lope_copier_number(copier, "value_type", def->value_type, 0, LOPE_VALUE_AXIS3D);
    lope_copier_number(copier, "accumulation", def->accumulation, 0, LOPE_ACCUMULATE_LAST_PRESSED);
    lope_copier_number(copier, "consume_on_events", def->consume_on_events, 0, LOPE_ON_ANY);
}

/* Copies an action to the end of the list, which has room, and returns its number. */
static uint32_t declare_action(def_copier *copier, lope_assets *assets, input_catalogue *draft,
                               const lope_action_def *theirs)
{
    lope_action_def *def = &draft->action_defs[draft->action_count];
    if (!lope_copy_sized_item(copier, theirs, 0, def, sizeof *def)) {
        return NO_ENTRY;
    }
    const uint32_t number = number_definition(copier, &assets->action_names, &def->name);
    copy_action(copier, def);
    if (catalogue_action(draft, number)) {
        refuse_second_definition(copier, def->name);
    }
    draft->actions = lope_copier_grow(copier, draft->actions, sizeof *draft->actions, &draft->action_numbers,
                                      assets->action_names.count);
    return number;
}

void lope_enter_action(input_catalogue *draft, uint32_t number, const linked_action *linked)
{
    draft->actions[number] = *linked;
    draft->action_count++;
    draft->need.state += linked->rules.state_size;
}

uint32_t lope_prepare_action(def_copier *copier, lope_assets *assets, input_catalogue *draft,
                             const lope_action_def *def, linked_action *linked)
{
    const uint32_t index = draft->action_count;
    lope_copier_check_list(copier, "actions", def, index + 1, MAX_DEFINITIONS);
    draft->action_defs =
        lope_copier_grow(copier, draft->action_defs, sizeof *def, &draft->action_def_room, index + 1);
    enter_item(copier, "actions", index);
    const uint32_t number = is_copying(copier) ? declare_action(copier, assets, draft, def) : NO_ENTRY;
    if (is_copying(copier)) {
        /* Its triggers may name it. */
        draft->actions[number].def = &draft->action_defs[index];
        *linked = (linked_action){&draft->action_defs[index],
                                  lope_link_rules(copier, &draft->action_defs[index].rules), NO_PLACE};
        draft->actions[number].def = NULL;
    }
    leave_item(copier);
    return number;
}

/* All are declared before any is linked, since a trigger may name a later action. */
static void catalogue_actions(def_copier *copier, lope_assets *assets, input_catalogue *catalogue,
                              const lope_content *content)
{
    const uint32_t count = catalogue->action_def_room = content->action_count;
    lope_action_def *defs = catalogue->action_defs =
        lope_copier_take_list(copier, "actions", content->actions, count, MAX_DEFINITIONS, sizeof *defs);
    for (uint32_t i = 0; is_copying(copier) && i < count; i++) {
        enter_item(copier, "actions", i);
        const uint32_t number = declare_action(copier, assets, catalogue, &content->actions[i]);
        if (is_copying(copier)) {
            lope_enter_action(catalogue, number,
                              &(linked_action){.def = &defs[i], .last_in_profile = NO_PLACE});
        }
        leave_item(copier);
    }
    for (uint32_t i = 0; is_copying(copier) && i < count; i++) {
        enter_item(copier, "actions", i);
        linked_rules *rules =
            &catalogue->actions[lope_name_number(&assets->action_names, defs[i].name)].rules;
        *rules = lope_link_rules(copier, &defs[i].rules);
        catalogue->need.state += rules->state_size;
        leave_item(copier);
    }
}

static lope_mapping_label inherited_label(const lope_mapping_def *mapping, const lope_action_def *action)
{
    if (!mapping->remappable) {
        return (lope_mapping_label){0};
    }
    lope_mapping_label label = mapping->label;
    if (!label.display_name) {
        label.display_name = label.name ? label.name : action->label.display_name;
    }
    label.name = label.name ? label.name : action->label.name;
    label.display_name = label.display_name ? label.display_name : label.name;
    label.category = label.category ? label.category : action->label.category;
    return label;
}

/* Each named mapping comes with a group, which it keeps if it is the first of its name in its context. */
static void link_label(def_copier *copier, lope_assets *assets, input_catalogue *draft,
                       linked_mapping *linked)
{
    linked->label = inherited_label(linked->def, draft->actions[linked->action].def);
    if (linked->label.name) {
        linked->label_number = number_definition(copier, &assets->label_names, &linked->label.name);
        linked->group = lope_copier_take(copier, 1, sizeof *linked->group);
        draft->labels = lope_copier_grow(copier, draft->labels, sizeof *draft->labels, &draft->label_numbers,
                                         assets->label_names.count);
    }
}

static void link_mapping(def_copier *copier, lope_assets *assets, input_catalogue *draft,
                         const lope_mapping_def *theirs, const linked_context *context, uint32_t index)
{
    lope_mapping_def *def = &context->mapping_defs[index];
    linked_mapping *linked = &context->mappings[index];
    *linked = (linked_mapping){.def = def, .label_number = NO_ENTRY, .next_namesake = NO_ENTRY};
    enter_item(copier, "mappings", index);
    if (lope_copy_sized_item(copier, theirs, 0, def, sizeof *def)) {
        lope_copier_key(copier, "key", def->key);
        linked->action = lope_link_action(copier, "action", &def->action);
        linked->rules = lope_link_rules(copier, &def->rules);
        def->label = copy_label(copier, def->label);
        def->profile = def->profile ? lope_copy_name(copier, "profile", def->profile) : NULL;
        def->former_names = lope_copy_names(copier, "former_names", def->former_names);
    }
    if (is_copying(copier)) {
        const lope_key_info *key = lope_assets_key_info(assets, def->key);
        linked->device = key ? key->device : LOPE_DEVICE_ANY;
        link_label(copier, assets, draft, linked);
    }
    leave_item(copier);
}

static void join_namesakes(input_catalogue *draft, mapping_place place)
{
    linked_mapping *mappings = draft->contexts[place.context].mappings;
    linked_mapping *mapping = &mappings[place.index];
    linked_label *label = &draft->labels[mapping->label_number];
    label->need = need_with(label->need, (route_need){1, mapping->rules.state_size}, 1);
    namesakes *group = place.index > 0 ? label->groups : NULL;
    while (group && group->context != place.context) {
        group = group->elsewhere;
    }
    if (group) {
        mappings[group->last].next_namesake = place.index;
        group->last = place.index;
        mapping->group = group;
    } else {
        *mapping->group = (namesakes){place.context, place.index, place.index, label->groups};
        label->groups = mapping->group;
    }
}

void lope_enter_mapping(input_catalogue *draft, uint32_t context)
{
    const linked_context *owner = &draft->contexts[context];
    /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): the context was entered before its mappings. */
    const mapping_place place = {context, owner->def->mapping_count++};
    linked_mapping *mapping = &owner->mappings[place.index];
    owner->def->mappings = owner->mapping_defs;
    /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): and has room for them. */
    draft->need = need_with(draft->need, (route_need){1, mapping->rules.state_size}, 1);
    mapping->earlier_with_key = draft->last_with_key[mapping->def->key];
    draft->last_with_key[mapping->def->key] = place;
    if (mapping->def->profile) {
        mapping->earlier_in_profile = draft->actions[mapping->action].last_in_profile;
        draft->actions[mapping->action].last_in_profile = place;
    }
    if (mapping->group) {
        join_namesakes(draft, place);
    }
}

void lope_prepare_mapping(def_copier *copier, lope_assets *assets, input_catalogue *draft,
                          const lope_mapping_def *def, linked_context *context)
{
    const uint32_t index = context->def->mapping_count;
    uint32_t def_room = context->mapping_room;
    enter_item(copier, "contexts", (uint32_t)(context->def - draft->context_defs));
    lope_copier_check_list(copier, "mappings", def, index + 1, MAX_DEFINITIONS);
    context->mapping_defs =
        lope_copier_grow(copier, context->mapping_defs, sizeof *def, &def_room, index + 1);
    context->mappings = lope_copier_grow(copier, context->mappings, sizeof *context->mappings,
                                         &context->mapping_room, index + 1);
    if (is_copying(copier)) {
        link_mapping(copier, assets, draft, def, context, index);
    }
    leave_item(copier);
}

static uint32_t link_context(def_copier *copier, lope_assets *assets, input_catalogue *draft,
                             linked_context *linked)
{
    lope_context_def *def = linked->def;
    const uint32_t number = number_definition(copier, &assets->context_names, &def->name);
    def->description = lope_copy_text(copier, def->description);
    def->mode_filter.all = lope_copy_names(copier, "mode_filter.all", def->mode_filter.all);
    def->mode_filter.any = lope_copy_names(copier, "mode_filter.any", def->mode_filter.any);
    def->mode_filter.none = lope_copy_names(copier, "mode_filter.none", def->mode_filter.none);
    linked->mapping_room = def->mapping_count;
    linked->mapping_defs = lope_copier_take_list(copier, "mappings", def->mappings, def->mapping_count,
                                                 MAX_DEFINITIONS, sizeof *linked->mapping_defs);
    linked->mappings = lope_copier_take(copier, def->mapping_count, sizeof *linked->mappings);
    for (uint32_t i = 0; is_copying(copier) && i < def->mapping_count; i++) {
        link_mapping(copier, assets, draft, &def->mappings[i], linked, i);
    }
    def->mappings = linked->mapping_defs;
    if (catalogue_context(draft, number)) {
        refuse_second_definition(copier, def->name);
    }
    draft->contexts = lope_copier_grow(copier, draft->contexts, sizeof *draft->contexts,
                                       &draft->context_numbers, assets->context_names.count);
    return number;
}

uint32_t lope_prepare_context(def_copier *copier, lope_assets *assets, input_catalogue *draft,
                              const lope_context_def *def, linked_context *linked)
{
    const uint32_t index = draft->context_count;
    lope_copier_check_list(copier, "contexts", def, index + 1, MAX_DEFINITIONS);
    const lope_context_def *old = draft->context_defs;
    draft->context_defs =
        lope_copier_grow(copier, draft->context_defs, sizeof *def, &draft->context_def_room, index + 1);
    if (draft->context_defs != old && index > 0 && is_copying(copier)) {
        /* Their definitions still change, so the contexts must point at the new copies, in a list of the
         * draft's own. */
        const linked_context *shared = draft->contexts;
        draft->contexts = lope_copier_take(copier, draft->context_numbers, sizeof *shared);
        for (uint32_t i = 0; draft->contexts && i < draft->context_numbers; i++) {
            draft->contexts[i] = shared[i];
            draft->contexts[i].def = shared[i].def ? draft->context_defs + (shared[i].def - old) : NULL;
        }
    }
    enter_item(copier, "contexts", index);
    *linked = (linked_context){.def = is_copying(copier) ? &draft->context_defs[index] : NULL};
    const bool is_read = linked->def && lope_copy_sized_item(copier, def, 0, linked->def, sizeof *def);
    const uint32_t number = is_read ? link_context(copier, assets, draft, linked) : NO_ENTRY;
    leave_item(copier);
    return number;
}

void lope_enter_context(input_catalogue *draft, uint32_t number, const linked_context *linked)
{
    const uint32_t count = linked->def->mapping_count;
    draft->contexts[number] = *linked;
    draft->context_count++;
    for (linked->def->mapping_count = 0; linked->def->mapping_count < count;) {
        lope_enter_mapping(draft, number);
    }
}

static void catalogue_contexts(def_copier *copier, lope_assets *assets, input_catalogue *catalogue,
                               const lope_content *content)
{
    const uint32_t count = catalogue->context_def_room = content->context_count;
    catalogue->context_defs = lope_copier_take_list(copier, "contexts", content->contexts, count,
                                                    MAX_DEFINITIONS, sizeof *content->contexts);
    for (uint32_t i = 0; is_copying(copier) && i < count; i++) {
        linked_context linked;
        const uint32_t number =
            lope_prepare_context(copier, assets, catalogue, &content->contexts[i], &linked);
        if (is_copying(copier)) {
            lope_enter_context(catalogue, number, &linked);
        }
    }
}

input_catalogue *lope_make_catalogue(def_copier *copier, lope_assets *assets, const lope_content *content)
{
    input_catalogue *catalogue = lope_copier_take(copier, 1, sizeof *catalogue);
    if (!catalogue) {
        return NULL;
    }
    copier->catalogue = catalogue;
    catalogue->last_with_key = lope_copier_take(copier, key_limit(assets), sizeof *catalogue->last_with_key);
    if (!catalogue->last_with_key) {
        return NULL;
    }
    for (lope_key key = 0; key < key_limit(assets); key++) {
        catalogue->last_with_key[key] = NO_PLACE;
    }
    catalogue_actions(copier, assets, catalogue, content);
    catalogue_contexts(copier, assets, catalogue, content);
    catalogue->arena = copier->arena;
    return is_copying(copier) ? catalogue : NULL;
}
