/* What becomes of a profile when the game's definitions change under it. */
#include "input/input_state.h"
#include "input/mapping_walk.h"

static void move_tunings(lope_input *input, const char *from, const char *to)
{
    stored_profile *stored = input->profiles;
    for (int device = 0; device < DEVICE_COUNT; device++) {
        const lope_tuning *old = tuning_at(stored, lope_entries_of(stored, from), (lope_device)device);
        lope_tuning moved = old ? *old : (lope_tuning){0};
        if (old && lope_stored_profile_reserve(input->host, stored, to) == LOPE_OK) {
            lope_drop_tuning(stored, from, moved.device);
            moved.action = to;
            if (!tuning_at(stored, lope_entries_of(stored, to), moved.device)) {
                lope_store_tuning(stored, moved);
            }
        }
    }
}

static void move_remaps(lope_input *input, const char *from, const linked_mapping *to)
{
    stored_profile *stored = input->profiles;
    const route_need more = input->assets->catalogue->labels[to->label_number].need;
    for (uint32_t i = 0; i < DEVICE_COUNT * LOPE_MAX_SLOTS && lope_count_remaps(stored, from) > 0; i++) {
        const lope_remap *old = remap_at(stored, lope_entries_of(stored, from),
                                         (lope_device)(i / LOPE_MAX_SLOTS), i % LOPE_MAX_SLOTS);
        lope_remap moved = old ? *old : (lope_remap){0};
        moved.name = to->label.name;
        if (old && lope_stored_profile_reserve(input->host, stored, moved.name) == LOPE_OK &&
            lope_input_reserve(input, 0, need_with(input->need, more, 1)) == LOPE_OK) {
            lope_drop_remap(stored, from, moved.device, moved.slot);
            if (!remap_at(stored, lope_entries_of(stored, moved.name), moved.device, moved.slot)) {
                lope_store_remap(stored, moved);
                input->need = need_with(input->need, more, 1);
            }
        }
    }
}

/* A name that is in use again stands for what has it now. */
static void follow_mapping_renames(lope_input *input, const linked_mapping *mapping)
{
    const lope_assets *assets = input->assets;
    const lope_names former = mapping->def->label.name
                                  ? mapping->def->former_names
                                  : assets->catalogue->actions[mapping->action].def->former_names;
    for (uint32_t i = 0; mapping->group && i < former.count; i++) {
        if (!catalogue_label(assets->catalogue, lope_name_number(&assets->label_names, former.names[i]))) {
            move_remaps(input, former.names[i], mapping);
        }
    }
}

void lope_follow_renames(lope_input *input)
{
    const lope_assets *assets = input->assets;
    const input_catalogue *catalogue = assets->catalogue;
    const lope_profile *profile = active_profile(input);
    for (uint32_t i = 0; profile->tuning_count > 0 && i < catalogue->action_count; i++) {
        const lope_action_def *action = &catalogue->action_defs[i];
        for (uint32_t j = 0; j < action->former_names.count; j++) {
            const char *former = action->former_names.names[j];
            if (!catalogue_action(catalogue, lope_name_number(&assets->action_names, former))) {
                move_tunings(input, former, action->name);
            }
        }
    }
    for (uint32_t i = 0; profile->remap_count > 0 && i < catalogue->context_numbers; i++) {
        const linked_context *context = catalogue_context(catalogue, i);
        for (uint32_t j = 0; context && j < context->def->mapping_count; j++) {
            follow_mapping_renames(input, &context->mappings[j]);
        }
    }
}

void lope_report_displaced(const lope_input *input, const char *source)
{
    const input_catalogue *catalogue = input->assets->catalogue;
    mapping_walk walk;
    for (uint32_t i = 0; active_profile(input)->remap_count > 0 && i < catalogue->context_numbers; i++) {
        if (!catalogue_context(catalogue, i)) {
            continue;
        }
        for (lope_begin_mapping_walk(&walk, catalogue, i, input->profiles); lope_walk_mappings(&walk);) {
            if (walk.displaced_by) {
                const lope_mapping_def *def = walk.mapping->def;
                lope_log(
                    input->host, LOPE_ERROR_EXISTS,
                    "%.200s%s\"%.60s\" is left unbound in \"%.60s\": the player has chosen %s for \"%.60s\"",
                    source ? source : "", source ? ": " : "", walk.slot.name ? walk.slot.name : def->action,
                    walk.context->def->name, lope_assets_key_info(input->assets, def->key)->name,
                    walk.displaced_by);
            }
        }
    }
}

void lope_report_unused_entries(const lope_input *input, const char *source)
{
    const lope_assets *assets = input->assets;
    const lope_profile *profile = active_profile(input);
    for (uint32_t i = 0;
         assets->catalogue->action_count > 0 && i < profile->remap_count + profile->tuning_count; i++) {
        const bool is_remap = i < profile->remap_count;
        const char *name =
            is_remap ? profile->remaps[i].name : profile->tunings[i - profile->remap_count].action;
        const bool is_known =
            is_remap
                ? catalogue_label(assets->catalogue, lope_name_number(&assets->label_names, name)) != NULL
                : catalogue_action(assets->catalogue, lope_name_number(&assets->action_names, name)) != NULL;
        if (!is_known) {
            lope_log(input->host, LOPE_ERROR_NOT_FOUND,
                     "%.200s%sthe game has no %s \"%.80s\"; its entry is kept, and does nothing",
                     source ? source : "", source ? ": " : "", is_remap ? "mapping name" : "action", name);
        }
    }
}
