/* The shared definitions. Every edit makes a whole new catalogue, which is never changed afterwards. So an
 * edit succeeds or fails as one, and an input can go on using the old catalogue until it next rebuilds. */
#ifndef LOPE_INPUT_ASSETS_H
#define LOPE_INPUT_ASSETS_H

#include "input/rules.h"

typedef struct linked_action {
    const lope_action_def *def; /* NULL if this catalogue has no action with the number. */
    linked_rules rules;
} linked_action;

typedef struct linked_mapping {
    const lope_mapping_def *def;
    linked_rules rules;
    uint32_t action;
    lope_device device;       /* Of its default key. */
    lope_mapping_label label; /* Its own, or its action's. */
    uint32_t first_namesake;  /* The first mapping in its context with the label's name. */
} linked_mapping;

typedef struct linked_context {
    const lope_context_def *def; /* NULL if this catalogue has no context with the number. */
    const linked_mapping *mappings;
} linked_context;

typedef struct input_catalogue {
    lope_content content;
    linked_action *actions; /* By number, as the contexts are. */
    linked_context *contexts;
    uint32_t action_numbers, context_numbers;
    input_arena *arena; /* It holds this struct too. */
    struct input_catalogue *older;
} input_catalogue;

struct lope_assets {
    lope_assets_def def;
    input_arena *def_arena;
    name_table action_names, context_names;
    input_catalogue *catalogue; /* The newest. */
    lope_input *first_input;
    bool is_abandoned; /* Only inputs keep it alive. */
};

static inline lope_key key_limit(const lope_assets *assets)
{
    return LOPE_KEY_CUSTOM + (assets ? assets->def.key_count : 0);
}

static inline const linked_action *catalogue_action(const input_catalogue *catalogue, uint32_t number)
{
    return number < catalogue->action_numbers && catalogue->actions[number].def ? &catalogue->actions[number]
                                                                                : NULL;
}

static inline const linked_context *catalogue_context(const input_catalogue *catalogue, uint32_t number)
{
    return number < catalogue->context_numbers && catalogue->contexts[number].def
               ? &catalogue->contexts[number]
               : NULL;
}

/* Numbers the new names in `assets`, whether or not it succeeds. Returns NULL if the copier failed. */
input_catalogue *lope_make_catalogue(def_copier *copier, lope_assets *assets, const lope_content *content);
name_guess lope_guess_action(const input_catalogue *catalogue, const char *name);

/* These look in the newest catalogue, and refuse an unknown name. */
lope_result lope_find_action(const lope_assets *assets, const char *name, uint32_t *number);
lope_result lope_find_context(const lope_assets *assets, const char *name, uint32_t *number);
/* Refuses a number that is no key, with NULL. */
const lope_key_info *lope_check_key(const lope_assets *assets, const char *field, lope_key key);

/* Adds definitions of this library's size, all or none. */
lope_result lope_extend_assets(lope_assets *assets, const lope_content *more);
/* Frees the assets if they are abandoned and no input is left. */
void lope_assets_collect(lope_assets *assets);

#endif
