/* Finding what a name or a number stands for, or the name that was probably meant. */
#include "input/assets.h"

name_guess lope_guess_action(const input_catalogue *catalogue, const char *name)
{
    name_guess guess = {.wanted = name};
    for (uint32_t i = 0; i < catalogue->action_count; i++) {
        lope_guess_name(&guess, catalogue->action_defs[i].name);
    }
    return guess;
}

lope_result lope_find_action(const lope_assets *assets, const char *name, uint32_t *number)
{
    *number = lope_name_number(&assets->action_names, name);
    if (catalogue_action(assets->catalogue, *number)) {
        return LOPE_OK;
    }
    const name_guess guess = lope_guess_action(assets->catalogue, name);
    lope_log_guess(&assets->def.host, &guess, "action");
    return missing_name_result(name);
}

lope_result lope_find_context(const lope_assets *assets, const char *name, uint32_t *number)
{
    *number = lope_name_number(&assets->context_names, name);
    if (catalogue_context(assets->catalogue, *number)) {
        return LOPE_OK;
    }
    name_guess guess = {.wanted = name};
    for (uint32_t i = 0; i < assets->catalogue->context_count; i++) {
        lope_guess_name(&guess, assets->catalogue->context_defs[i].name);
    }
    lope_log_guess(&assets->def.host, &guess, "context");
    return missing_name_result(name);
}

const lope_key_info *lope_check_key(const lope_assets *assets, const char *field, lope_key key)
{
    const lope_key_info *info = lope_assets_key_info(assets, key);
    if (!info) {
        lope_log(&assets->def.host, LOPE_ERROR_ARGUMENT, "%s: there is no key %u", field, (unsigned)key);
    }
    return info;
}
