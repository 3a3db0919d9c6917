/* The insides of a lope_assets. */
#ifndef LOPE_INPUT_ASSETS_H
#define LOPE_INPUT_ASSETS_H

#include "input/catalogue.h"

struct lope_assets {
    lope_assets_def def;
    input_arena *def_arena;
    name_table action_names, context_names, label_names;
    input_catalogue *catalogue; /* The newest. */
    lope_input *first_input;
    bool is_abandoned; /* Only inputs keep it alive. */
};

static inline lope_key key_limit(const lope_assets *assets)
{
    return LOPE_KEY_CUSTOM + (assets ? assets->def.key_count : 0);
}

/* How many names of each kind there are, to go back to if an edit fails. */
typedef struct name_counts {
    uint32_t actions, contexts, labels;
} name_counts;

static inline name_counts count_names(const lope_assets *assets)
{
    return (name_counts){assets->action_names.count, assets->context_names.count, assets->label_names.count};
}

static inline void forget_names_since(lope_assets *assets, name_counts counts)
{
    lope_truncate_names(&assets->def.host, &assets->action_names, counts.actions);
    lope_truncate_names(&assets->def.host, &assets->context_names, counts.contexts);
    lope_truncate_names(&assets->def.host, &assets->label_names, counts.labels);
}

name_guess lope_guess_action(const input_catalogue *catalogue, const char *name);

/* These look in the newest catalogue, and refuse an unknown name. */
lope_result lope_find_action(const lope_assets *assets, const char *name, uint32_t *number);
lope_result lope_find_context(const lope_assets *assets, const char *name, uint32_t *number);
/* Refuses a number that is no key, with NULL. */
const lope_key_info *lope_check_key(const lope_assets *assets, const char *field, lope_key key);

/* Adds several definitions, all or none. */
lope_result lope_extend_assets(lope_assets *assets, const lope_content *more);
/* Frees the assets if they are abandoned and no input is left. */
void lope_assets_collect(lope_assets *assets);

#endif
