/* A trigger's defaults, and the checks on its fields. */
#include "input/rules.h"

static lope_trigger default_trigger(lope_trigger_type type)
{
    return (lope_trigger){.type = type,
                          .actuation_threshold = 0.5,
                          .release_threshold = -1,
                          .trigger_on_start = true,
                          .only_last_in_chord = true,
                          .taps = 2,
                          .hold_time = type == LOPE_TRIGGER_HOLD_AND_RELEASE ? 0.5 : 1,
                          .tap_time = 0.2,
                          .repeat_delay = 0.5,
                          .interval = 1,
                          .flick_time = 0.1,
                          .rest = 0.2,
                          .duration = 0.5};
}

lope_result lope_trigger_init(lope_trigger *trigger, size_t size, lope_trigger_type type)
{
    if (!lope_check_range(NULL, "type", type, 0, LOPE_TRIGGER_CUSTOM)) {
        return LOPE_ERROR_ARGUMENT;
    }
    const lope_trigger defaults = default_trigger(type);
    return lope_sized_write(trigger, size, &defaults, sizeof defaults);
}

static void check_trigger_numbers(def_copier *copier, const lope_trigger *def)
{
    const bool switches[] = {def->affected_by_time_dilation, def->one_shot, def->trigger_on_start,
                             def->only_last_in_chord};
    copier->fingerprint = lope_fingerprint(copier->fingerprint, switches, sizeof switches);
    lope_copier_number(copier, "type", def->type, 0, LOPE_TRIGGER_CUSTOM);
    lope_copier_number(copier, "actuation_threshold", def->actuation_threshold, 0, LOPE_MAX_COORDINATE);
    lope_copier_number(copier, "release_threshold", def->release_threshold, -LOPE_MAX_COORDINATE,
                       def->actuation_threshold);
    lope_copier_number(copier, "taps", def->taps, 1, UINT32_MAX);
    lope_copier_number(copier, "limit", def->limit, 0, UINT32_MAX);
    lope_copier_number(copier, "hold_time", def->hold_time, 0, MAX_INPUT_SECONDS);
    lope_copier_number(copier, "tap_time", def->tap_time, 0, MAX_INPUT_SECONDS);
    lope_copier_number(copier, "repeat_delay", def->repeat_delay, 0, MAX_INPUT_SECONDS);
    lope_copier_number(copier, "interval", def->interval, 0, MAX_INPUT_SECONDS);
    lope_copier_number(copier, "flick_time", def->flick_time, 0, MAX_INPUT_SECONDS);
    lope_copier_number(copier, "rest", def->rest, 0,
                       def->type == LOPE_TRIGGER_FLICK ? def->actuation_threshold : LOPE_MAX_COORDINATE);
    lope_copier_number(copier, "duration", def->duration, 0, MAX_INPUT_SECONDS);
    lope_copier_number(copier, "total_time_limit", def->total_time_limit, 0, MAX_INPUT_SECONDS);
}

static const lope_combo_step *link_combo_steps(def_copier *copier, const char *field,
                                               const lope_combo_step *theirs, uint32_t count,
                                               uint32_t *numbers)
{
    lope_combo_step *steps =
        lope_copier_take_list(copier, field, theirs, count, MAX_LIST_ITEMS, sizeof *steps);
    for (uint32_t i = 0; steps && i < count; i++) {
        enter_item(copier, field, i);
        steps[i] = theirs[i];
        numbers[i] = lope_link_action(copier, "action", &steps[i].action);
        lope_copier_number(copier, "events", steps[i].events, 1, LOPE_ON_ANY);
        lope_copier_number(copier, "time_limit", steps[i].time_limit, 0, MAX_INPUT_SECONDS);
        leave_item(copier);
    }
    return steps;
}

static void link_combo(def_copier *copier, const lope_trigger *theirs, lope_trigger *def,
                       linked_trigger *linked)
{
    lope_copier_number(copier, "steps", theirs->step_count, 1, MAX_LIST_ITEMS);
    lope_copier_number(copier, "cancel_actions", theirs->cancel_action_count, 0, MAX_LIST_ITEMS);
    def->step_count = theirs->step_count;
    def->cancel_action_count = theirs->cancel_action_count;
    linked->action_count = def->step_count + def->cancel_action_count;
    uint32_t *numbers = lope_copier_take(copier, linked->action_count, sizeof *numbers);
    if (numbers) {
        def->steps = link_combo_steps(copier, "steps", theirs->steps, def->step_count, numbers);
        def->cancel_actions = link_combo_steps(copier, "cancel_actions", theirs->cancel_actions,
                                               def->cancel_action_count, numbers + def->step_count);
    }
    linked->actions = numbers;
}

/* Returns the copied names. */
static const char *const *link_named_actions(def_copier *copier, const char *field, lope_names theirs,
                                             linked_trigger *linked)
{
    const char **names =
        lope_copier_take_list(copier, field, theirs.names, theirs.count, MAX_LIST_ITEMS, sizeof *names);
    uint32_t *numbers = lope_copier_take(copier, theirs.count, sizeof *numbers);
    for (uint32_t i = 0; numbers && i < theirs.count; i++) {
        names[i] = theirs.names[i];
        numbers[i] = lope_link_action(copier, field, &names[i]);
    }
    linked->actions = numbers;
    linked->action_count = theirs.count;
    return names;
}

/* Pointers that its type does not read are dropped, since they would dangle in the copy. */
static linked_trigger link_trigger(def_copier *copier, lope_trigger *def)
{
    const lope_trigger theirs = *def;
    def->action = def->custom = NULL;
    def->actions = (lope_names){0};
    def->steps = def->cancel_actions = NULL;
    def->step_count = def->cancel_action_count = 0;
    check_trigger_numbers(copier, def);

    linked_trigger linked = {.def = def, .role = LOPE_TRIGGER_ROLE_IMPLICIT};
    if (def->type == LOPE_TRIGGER_CHORD) {
        const char *const *names =
            link_named_actions(copier, "action", (lope_names){&theirs.action, 1}, &linked);
        def->action = names ? names[0] : NULL;
    } else if (def->type == LOPE_TRIGGER_BLOCK_BY) {
        def->actions = (lope_names){link_named_actions(copier, "actions", theirs.actions, &linked),
                                    theirs.actions.count};
        linked.role = LOPE_TRIGGER_ROLE_BLOCKER;
    } else if (def->type == LOPE_TRIGGER_COMBO) {
        link_combo(copier, &theirs, def, &linked);
    } else if (def->type == LOPE_TRIGGER_CUSTOM) {
        def->custom = theirs.custom;
        linked.custom = lope_link_custom_type(copier, &def->custom, def->parameters, true);
        linked.role = linked.custom ? linked.custom->role : LOPE_TRIGGER_ROLE_EXPLICIT;
    } else if (def->type != LOPE_TRIGGER_COOLDOWN) {
        linked.role = LOPE_TRIGGER_ROLE_EXPLICIT;
    }
    return linked;
}

void lope_link_triggers(def_copier *copier, lope_rules *rules, linked_rules *linked)
{
    const uint32_t count = rules->trigger_count;
    lope_trigger *defs =
        lope_copier_take_list(copier, "triggers", rules->triggers, count, MAX_LIST_ITEMS, sizeof *defs);
    linked_trigger *triggers = lope_copier_take(copier, count, sizeof *triggers);
    uint32_t *chords = lope_copier_take(copier, count, sizeof *chords);
    for (uint32_t i = 0; is_copying(copier) && i < count; i++) {
        enter_item(copier, "triggers", i);
        defs[i] = default_trigger(LOPE_TRIGGER_DOWN);
        if (lope_copy_sized_item(copier, rules->triggers, i, &defs[i], sizeof *defs)) {
            triggers[i] = link_trigger(copier, &defs[i]);
            triggers[i].state_offset = linked->state_size;
            linked->state_size +=
                doubles_for(triggers[i].custom ? triggers[i].custom->state_size : sizeof(trigger_state));
        }
        if (defs[i].type == LOPE_TRIGGER_CHORD && triggers[i].actions) {
            chords[linked->chord_count++] = triggers[i].actions[0];
        }
        leave_item(copier);
    }
    rules->triggers = defs;
    linked->triggers = triggers;
    linked->chords = chords;
    linked->trigger_count = count;
    linked->is_impure |= count > 0;
}
