/* Which contexts a player has, and in what order. */
#include "core/array.h"
#include "input/input_state.h"

static uint32_t find_active_context(const lope_input *input, uint32_t number)
{
    for (uint32_t i = 0; i < input->context_count; i++) {
        if (input->contexts[i].number == number) {
            return i;
        }
    }
    return NO_ENTRY;
}

static void take_out_context(lope_input *input, uint32_t index)
{
    input->context_count--;
    memmove(input->contexts + index, input->contexts + index + 1,
            (input->context_count - index) * sizeof *input->contexts);
}

static void insert_context(lope_input *input, active_context context)
{
    uint32_t index = input->context_count++;
    for (; index > 0 && input->contexts[index - 1].priority <= context.priority; index--) {
        input->contexts[index] = input->contexts[index - 1];
    }
    input->contexts[index] = context;
}

lope_result lope_input_add_context(lope_input *input, const char *context, int32_t priority)
{
    active_context added = {.additions = 1, .priority = priority};
    lope_result result = check_changeable(input);
    if (result == LOPE_OK) {
        result = lope_find_context(input->assets, context, &added.number);
    }
    if (result != LOPE_OK) {
        return result;
    }
    active_context *contexts = array_reserve(input->host, input->contexts, sizeof *contexts,
                                             &input->context_capacity, input->context_count + 1);
    if (!contexts) {
        return LOPE_ERROR_OUT_OF_MEMORY;
    }
    input->contexts = contexts;
    const uint32_t index = find_active_context(input, added.number);
    if (index != NO_ENTRY) {
        added.additions += contexts[index].additions;
        take_out_context(input, index);
    }
    insert_context(input, added);
    input->needs_rebuild = true;
    return LOPE_OK;
}

/* A context that a reload took away stays on the list, so that it returns with the next, and can be removed.
 */
lope_result lope_input_remove_context(lope_input *input, const char *context)
{
    const lope_result result = check_changeable(input);
    if (result != LOPE_OK) {
        return result;
    }
    uint32_t number = lope_name_number(&input->assets->context_names, context);
    const uint32_t index = find_active_context(input, number);
    if (index == NO_ENTRY) {
        return lope_find_context(input->assets, context, &number);
    }
    const linked_context *linked = catalogue_context(input->assets->catalogue, number);
    if (!linked || !linked->def->counted || --input->contexts[index].additions == 0) {
        take_out_context(input, index);
        input->needs_rebuild = true;
    }
    return LOPE_OK;
}

lope_result lope_input_clear_contexts(lope_input *input)
{
    const lope_result result = check_changeable(input);
    if (result == LOPE_OK) {
        input->context_count = 0;
        input->needs_rebuild = true;
    }
    return result;
}

bool lope_input_has_context(const lope_input *input, const char *context)
{
    return input &&
           find_active_context(input, lope_name_number(&input->assets->context_names, context)) != NO_ENTRY;
}

lope_result lope_input_set_modes(lope_input *input, lope_names modes)
{
    lope_result result = check_changeable(input);
    if (result != LOPE_OK) {
        return result;
    }
    def_copier copier = lope_copier_begin(input->assets, NULL);
    const lope_names copy = lope_copy_names(&copier, "modes", modes);
    result = lope_copier_end(&copier);
    if (result == LOPE_OK) {
        lope_release_arena(input->host, input->mode_arena);
        input->mode_arena = copier.arena;
        input->modes = copy;
        input->needs_rebuild = true;
    }
    return result;
}

static uint32_t count_present_modes(const lope_input *input, lope_names wanted)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < wanted.count; i++) {
        bool is_present = false;
        for (uint32_t j = 0; j < input->modes.count; j++) {
            is_present |= is_same_name(wanted.names[i], input->modes.names[j]);
        }
        count += is_present;
    }
    return count;
}

bool lope_context_passes_filter(const lope_input *input, const lope_context_def *context)
{
    const lope_mode_filter *filter = &context->mode_filter;
    return count_present_modes(input, filter->all) == filter->all.count &&
           (filter->any.count == 0 || count_present_modes(input, filter->any) > 0) &&
           count_present_modes(input, filter->none) == 0;
}
