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

name_guess lope_guess_action(const input_catalogue *catalogue, const char *name)
{
    name_guess guess = {.wanted = name};
    for (uint32_t i = 0; i < catalogue->content.action_count; i++) {
        lope_guess_name(&guess, catalogue->content.actions[i].name);
    }
    return guess;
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

static void declare_action(def_copier *copier, name_table *names, input_catalogue *catalogue,
                           lope_action_def *def)
{
    const uint32_t number = number_definition(copier, names, &def->name);
    def->description = lope_copy_text(copier, def->description);
    def->label = copy_label(copier, def->label);
    lope_copier_number(copier, "value_type", def->value_type, 0, LOPE_VALUE_AXIS3D);
    lope_copier_number(copier, "accumulation", def->accumulation, 0, LOPE_ACCUMULATE_LAST_PRESSED);
    lope_copier_number(copier, "consume_on_events", def->consume_on_events, 0, LOPE_ON_ANY);
    if (catalogue_action(catalogue, number)) {
        refuse_second_definition(copier, def->name);
    } else if (is_copying(copier)) {
        catalogue->actions[number].def = def;
    }
}

/* All are declared before any is linked, since a trigger may name a later action. */
static void catalogue_actions(def_copier *copier, name_table *names, input_catalogue *catalogue,
                              const lope_content *content)
{
    const uint32_t count = content->action_count;
    lope_action_def *defs =
        lope_copier_take_list(copier, "actions", content->actions, count, MAX_DEFINITIONS, sizeof *defs);
    catalogue->actions = lope_copier_take(copier, (size_t)names->count + count, sizeof *catalogue->actions);
    catalogue->content.actions = defs;
    catalogue->content.action_count = count;
    for (uint32_t i = 0; is_copying(copier) && i < count; i++) {
        enter_item(copier, "actions", i);
        defs[i] = action_defaults;
        if (lope_copy_sized_item(copier, content->actions, i, &defs[i], sizeof *defs)) {
            catalogue->action_numbers = names->count;
            declare_action(copier, names, catalogue, &defs[i]);
        }
        leave_item(copier);
    }
    catalogue->action_numbers = names->count;
    for (uint32_t i = 0; is_copying(copier) && i < count; i++) {
        enter_item(copier, "actions", i);
        catalogue->actions[lope_name_number(names, defs[i].name)].rules =
            lope_link_rules(copier, &defs[i].rules);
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

static linked_mapping link_mapping(def_copier *copier, lope_mapping_def *def)
{
    linked_mapping linked = {.def = def};
    lope_copier_key(copier, "key", def->key);
    linked.action = lope_link_action(copier, "action", &def->action);
    linked.rules = lope_link_rules(copier, &def->rules);
    def->label = copy_label(copier, def->label);
    def->profile = def->profile ? lope_copy_name(copier, "profile", def->profile) : NULL;
    if (is_copying(copier)) {
        const lope_key_info *key = lope_assets_key_info(copier->assets, def->key);
        linked.device = key ? key->device : LOPE_DEVICE_ANY;
        linked.label = inherited_label(def, copier->catalogue->actions[linked.action].def);
    }
    return linked;
}

static uint32_t find_first_namesake(const linked_mapping *mappings, uint32_t index)
{
    const char *name = mappings[index].label.name;
    for (uint32_t i = 0; name && i < index; i++) {
        if (is_same_name(mappings[i].label.name, name)) {
            return i;
        }
    }
    return index;
}

static const linked_mapping *link_mappings(def_copier *copier, lope_context_def *context)
{
    const uint32_t count = context->mapping_count;
    lope_mapping_def *defs =
        lope_copier_take_list(copier, "mappings", context->mappings, count, MAX_DEFINITIONS, sizeof *defs);
    linked_mapping *mappings = lope_copier_take(copier, count, sizeof *mappings);
    for (uint32_t i = 0; is_copying(copier) && i < count; i++) {
        enter_item(copier, "mappings", i);
        defs[i] = mapping_defaults;
        if (lope_copy_sized_item(copier, context->mappings, i, &defs[i], sizeof *defs)) {
            mappings[i] = link_mapping(copier, &defs[i]);
            mappings[i].first_namesake = find_first_namesake(mappings, i);
        }
        leave_item(copier);
    }
    context->mappings = defs;
    return mappings;
}

static void link_context(def_copier *copier, name_table *names, input_catalogue *catalogue,
                         lope_context_def *def)
{
    const uint32_t number = number_definition(copier, names, &def->name);
    def->description = lope_copy_text(copier, def->description);
    def->mode_filter.all = lope_copy_names(copier, "mode_filter.all", def->mode_filter.all);
    def->mode_filter.any = lope_copy_names(copier, "mode_filter.any", def->mode_filter.any);
    def->mode_filter.none = lope_copy_names(copier, "mode_filter.none", def->mode_filter.none);
    const linked_mapping *mappings = link_mappings(copier, def);
    catalogue->context_numbers = names->count;
    if (catalogue_context(catalogue, number)) {
        refuse_second_definition(copier, def->name);
    } else if (is_copying(copier)) {
        catalogue->contexts[number] = (linked_context){def, mappings};
    }
}

static void catalogue_contexts(def_copier *copier, name_table *names, input_catalogue *catalogue,
                               const lope_content *content)
{
    const uint32_t count = content->context_count;
    lope_context_def *defs =
        lope_copier_take_list(copier, "contexts", content->contexts, count, MAX_DEFINITIONS, sizeof *defs);
    catalogue->contexts = lope_copier_take(copier, (size_t)names->count + count, sizeof *catalogue->contexts);
    catalogue->content.contexts = defs;
    catalogue->content.context_count = count;
    for (uint32_t i = 0; is_copying(copier) && i < count; i++) {
        enter_item(copier, "contexts", i);
        if (lope_copy_sized_item(copier, content->contexts, i, &defs[i], sizeof *defs)) {
            link_context(copier, names, catalogue, &defs[i]);
        }
        leave_item(copier);
    }
}

input_catalogue *lope_make_catalogue(def_copier *copier, lope_assets *assets, const lope_content *content)
{
    input_catalogue *catalogue = lope_copier_take(copier, 1, sizeof *catalogue);
    if (!catalogue) {
        return NULL;
    }
    copier->catalogue = catalogue;
    catalogue_actions(copier, &assets->action_names, catalogue, content);
    catalogue_contexts(copier, &assets->context_names, catalogue, content);
    catalogue->arena = copier->arena;
    return is_copying(copier) ? catalogue : NULL;
}
