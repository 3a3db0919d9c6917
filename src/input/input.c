/* The life of a lope_input, and its settings. */
#include "input/input_state.h"

/* fov_scaling leaves a value alone at this field of view. */
#define NEUTRAL_FIELD_OF_VIEW 80.0
#define MAX_TIME_DILATION 1e6

static lope_result make_key_states(lope_input *input)
{
    const lope_key limit = key_limit(input->assets);
    input->keys = lope_host_allocate(input->host, limit, sizeof *input->keys);
    input->live_keys = input->keys ? lope_host_allocate(input->host, limit, sizeof *input->live_keys) : NULL;
    if (!input->live_keys) {
        return LOPE_ERROR_OUT_OF_MEMORY;
    }
    for (lope_key key = 0; key < limit; key++) {
        const lope_key_info *info = lope_assets_key_info(input->assets, key);
        input->keys[key] = (key_state){.first_route = NO_ENTRY,
                                       .is_button = info && info->value_type == LOPE_VALUE_BOOL,
                                       .is_relative = info && info->is_relative};
    }
    return LOPE_OK;
}

lope_result lope_input_create(lope_assets *assets, lope_input **input)
{
    if (!assets || !input) {
        return REFUSE_NULL(assets ? &assets->def.host : NULL, assets ? "input" : "assets");
    }
    lope_input *made = lope_host_allocate(&assets->def.host, 1, sizeof *made);
    if (!made) {
        return LOPE_ERROR_OUT_OF_MEMORY;
    }
    *made = (lope_input){.assets = assets,
                         .host = &assets->def.host,
                         .next_input = assets->first_input,
                         .time_dilation = 1,
                         .fov_ratio = 1};
    assets->first_input = made;
    lope_result result = make_key_states(made);
    if (result == LOPE_OK) {
        result = lope_input_put_profile(
            made, &(lope_profile){.size = sizeof(lope_profile), .name = "default"}, NULL);
    }
    if (result != LOPE_OK) {
        lope_input_free(made);
        return result;
    }
    lope_run_rebuild(made);
    *input = made;
    return LOPE_OK;
}

static void release_input_parts(lope_input *input)
{
    while (input->top_listener) {
        lope_listener_destroy(input->top_listener);
    }
    while (input->profiles) {
        stored_profile *stored = input->profiles;
        input->profiles = stored->next;
        lope_stored_profile_destroy(input->host, stored);
    }
    for (uint32_t i = 0; i < input->action_capacity; i++) {
        lope_release_private_rules(input, input->actions[i].own_triggers);
    }
    for (uint32_t i = 0; i < input->injection_count; i++) {
        lope_release_private_rules(input, input->injections[i].rules);
    }
    lope_release_arena(input->host, input->mode_arena);
    void *const arrays[] = {input->keys,
                            input->live_keys,
                            input->actions,
                            input->order,
                            input->awake,
                            input->table.routes,
                            input->table.state,
                            input->spare_table.routes,
                            input->spare_table.state,
                            input->injections,
                            input->contexts};
    for (size_t i = 0; i < COUNT_OF(arrays); i++) {
        lope_host_release(input->host, arrays[i]);
    }
}

void lope_input_free(lope_input *input)
{
    lope_assets *assets = input->assets;
    lope_input **link = &assets->first_input;
    while (*link != input) {
        link = &(*link)->next_input;
    }
    *link = input->next_input;
    release_input_parts(input);
    lope_host_release(&assets->def.host, input);
    lope_assets_collect(assets);
}

void lope_input_destroy(lope_input *input)
{
    if (!input) {
        return;
    }
    if (input->belongs_to_player) {
        lope_log(input->host, LOPE_ERROR_STATE, "input belongs to a player, and goes with it");
    } else if (input->phase == INPUT_BETWEEN_TICKS) {
        lope_input_free(input);
    } else {
        input->is_destroyed = true;
    }
}

lope_assets *lope_input_assets(const lope_input *input)
{
    return input ? input->assets : NULL;
}

lope_result lope_input_set_unreal_order(lope_input *input, bool unreal_order)
{
    const lope_result result = check_changeable(input);
    if (result == LOPE_OK) {
        input->is_unreal_order = unreal_order;
    }
    return result;
}

lope_result lope_input_set_time_dilation(lope_input *input, double dilation)
{
    const lope_result result = check_changeable(input);
    if (result != LOPE_OK) {
        return result;
    }
    if (!lope_check_range(input->host, "dilation", dilation, 0, MAX_TIME_DILATION)) {
        return LOPE_ERROR_ARGUMENT;
    }
    input->time_dilation = dilation;
    return LOPE_OK;
}

static double half_view_width(double field_of_view)
{
    const sine_cosine half = lope_sine_cosine(field_of_view / 2);
    return half.sine / half.cosine;
}

lope_result lope_input_set_camera(lope_input *input, double yaw, double field_of_view)
{
    const lope_result result = check_changeable(input);
    if (result != LOPE_OK) {
        return result;
    }
    if (!lope_check_range(input->host, "yaw", yaw, -LOPE_MAX_COORDINATE, LOPE_MAX_COORDINATE) ||
        !lope_check_range(input->host, "field_of_view", field_of_view, 0, 179)) {
        return LOPE_ERROR_ARGUMENT;
    }
    input->yaw = yaw;
    input->fov_ratio = half_view_width(field_of_view) / half_view_width(NEUTRAL_FIELD_OF_VIEW);
    return LOPE_OK;
}

lope_result lope_make_private_rules(const lope_input *input, lope_rules rules, private_rules **made)
{
    def_copier copier = lope_copier_begin(input->assets, NULL);
    const linked_rules linked = lope_link_rules(&copier, &rules);
    double *state = lope_copier_take(&copier, linked.state_size, sizeof *state);
    *made = lope_copier_take(&copier, 1, sizeof **made);
    if (*made) {
        **made = (private_rules){linked, state, copier.arena};
    }
    return lope_copier_end(&copier);
}

void lope_release_private_rules(const lope_input *input, private_rules *rules)
{
    if (rules) {
        lope_release_arena(input->host, rules->arena);
    }
}

lope_result lope_input_set_triggers(lope_input *input, const char *action, const lope_trigger *triggers,
                                    uint32_t count)
{
    uint32_t number = 0;
    private_rules *rules = NULL;
    lope_result result = check_changeable(input);
    if (result == LOPE_OK) {
        result = lope_find_action(input->assets, action, &number);
    }
    if (result == LOPE_OK && (triggers || count > 0)) {
        result = lope_make_private_rules(input, (lope_rules){.triggers = triggers, .trigger_count = count},
                                         &rules);
    }
    if (result != LOPE_OK) {
        return result;
    }
    action_instance *instance = &input->actions[number];
    lope_release_private_rules(input, instance->own_triggers);
    instance->own_triggers = rules;
    if (!rules && instance->linked) {
        lope_interrupt_rules(&instance->linked->rules, input->table.state + instance->state_offset);
    }
    wake_action(instance);
    input->needs_sort = input->needs_rebuild = true;
    return LOPE_OK;
}
