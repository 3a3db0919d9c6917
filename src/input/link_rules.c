/* What modifiers and triggers share when they are copied: the actions and custom types that they name. */
#include "input/assets.h"

const lope_custom_type *lope_link_custom_type(def_copier *copier, const char **name, const double *parameters,
                                              bool is_trigger)
{
    for (int i = 0; i < LOPE_CUSTOM_PARAMETERS; i++) {
        lope_copier_number(copier, "parameters", parameters[i], -DBL_MAX, DBL_MAX);
    }
    name_guess guess = {.wanted = *name};
    *name = lope_copy_name(copier, "custom", *name);
    const lope_assets_def *def = &copier->assets->def;
    for (uint32_t i = 0; i < def->custom_type_count; i++) {
        const lope_custom_type *type = &def->custom_types[i];
        if ((type->trigger != NULL) != is_trigger) {
            continue;
        }
        if (is_same_name(type->name, guess.wanted)) {
            return type;
        }
        lope_guess_name(&guess, type->name);
    }
    lope_copier_refuse_guess(copier, "custom", &guess, is_trigger ? "custom trigger" : "custom modifier");
    return NULL;
}

uint32_t lope_link_action(def_copier *copier, const char *field, const char **name)
{
    *name = lope_copy_name(copier, field, *name);
    const uint32_t number = lope_name_number(&copier->assets->action_names, *name);
    if (is_copying(copier) && !catalogue_action(copier->catalogue, number)) {
        const name_guess guess = lope_guess_action(copier->catalogue, *name);
        lope_copier_refuse_guess(copier, field, &guess, "action");
    }
    return number;
}
