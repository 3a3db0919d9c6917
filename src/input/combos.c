/* Sequences of actions, and which of several that end together wins. */
#include "input/input_state.h"

/* An action that this tick has not reached, because it sleeps or closes a cycle, still has the last tick's.
 */
static uint32_t events_for_combo(const lope_input *input, uint32_t number)
{
    const action_instance *action = &input->actions[number];
    return input->is_unreal_order && action->evaluated_in == input->tick ? action->earlier_events
                                                                         : action->own_events;
}

static bool is_combo_broken(const lope_input *input, const linked_trigger *combo, uint32_t awaited)
{
    const lope_trigger *def = combo->def;
    for (uint32_t i = 0; i < combo->action_count; i++) {
        const lope_combo_step *step =
            i < def->step_count ? &def->steps[i] : &def->cancel_actions[i - def->step_count];
        if (combo->actions[i] != combo->actions[awaited] &&
            (events_for_combo(input, combo->actions[i]) & step->events)) {
            return true;
        }
    }
    return false;
}

static bool is_combo_late(const lope_trigger *def, trigger_state *state, double seconds)
{
    state->timer += seconds;
    state->total += seconds;
    return has_reached(state->timer, def->steps[state->count].time_limit) ||
           (def->total_time_limit > 0 && has_reached(state->total, def->total_time_limit));
}

lope_action_state lope_run_combo(rule_run *run, const linked_trigger *combo, trigger_state *state,
                                 double seconds)
{
    const lope_input *input = run->input;
    const lope_trigger *def = combo->def;
    run->is_busy = true;
    if (state->count > 0 &&
        (is_combo_broken(input, combo, state->count) || is_combo_late(def, state, seconds))) {
        *state = (trigger_state){0};
    }
    if (events_for_combo(input, combo->actions[state->count]) & def->steps[state->count].events) {
        state->count++;
        state->timer = 0;
    }
    run->progress = greater(run->progress, (double)state->count / def->step_count);
    if (state->count == def->step_count) {
        *state = (trigger_state){0};
        if (def->step_count >= run->combo_steps) {
            run->combo_steps = def->step_count;
            run->combo_ending = combo->actions[def->step_count - 1];
        }
        return LOPE_ACTION_TRIGGERED;
    }
    const uint32_t first_is_running = LOPE_ON_STARTED | LOPE_ON_ONGOING | LOPE_ON_TRIGGERED;
    const bool has_begun =
        state->count > 0 || (events_for_combo(input, combo->actions[0]) & first_is_running);
    return has_begun ? LOPE_ACTION_ONGOING : LOPE_ACTION_NONE;
}

static bool is_contender(const action_instance *action)
{
    return action->state == LOPE_ACTION_TRIGGERED && action->linked->def->longest_wins;
}

static bool beats_combo(const action_instance *a, const action_instance *b)
{
    return a->combo_steps != b->combo_steps ? a->combo_steps > b->combo_steps
                                            : a->first_route < b->first_route;
}

static void lose_to_combo(action_instance *loser, uint32_t winner)
{
    loser->state = LOPE_ACTION_NONE;
    loser->beaten_by = winner + 1;
}

void lope_arbitrate_combos(lope_input *input)
{
    for (uint32_t i = 0; i < input->awake_count; i++) {
        action_instance *first = &input->actions[input->awake[i]];
        for (uint32_t j = i + 1; j < input->awake_count && is_contender(first); j++) {
            action_instance *second = &input->actions[input->awake[j]];
            if (!is_contender(second) || first->combo_ending != second->combo_ending) {
                continue;
            }
            if (beats_combo(second, first)) {
                lose_to_combo(first, input->awake[j]);
            } else {
                lose_to_combo(second, input->awake[i]);
            }
        }
    }
}
