/* Sorts actions after those that their triggers read, so that a combo fires on its last step's tick. */
#include "input/input_state.h"

enum sort_mark {
    SORT_UNSEEN,
    SORT_OPEN,
    SORT_PLACED
};

typedef struct action_sort {
    lope_input *input;
    uint32_t placed;
} action_sort;

static void place_action(action_sort *sort, uint32_t number);

static void place_dependency(action_sort *sort, uint32_t reader, uint32_t number)
{
    const lope_input *input = sort->input;
    if (number >= input->action_count) {
        return;
    }
    if (input->actions[number].sort_mark == SORT_OPEN) {
        lope_log(input->host, LOPE_ERROR_STATE,
                 "action \"%.80s\" closes a cycle by reading \"%.80s\", so it reads the tick before",
                 action_name(input, reader), action_name(input, number));
    }
    place_action(sort, number);
}

static void place_trigger_dependencies(action_sort *sort, uint32_t reader, const linked_rules *rules)
{
    for (uint32_t i = 0; i < rules->trigger_count; i++) {
        for (uint32_t j = 0; j < rules->triggers[i].action_count; j++) {
            place_dependency(sort, reader, rules->triggers[i].actions[j]);
        }
    }
}

static void place_blocker_dependencies(action_sort *sort, const key_route *route)
{
    const lope_input *input = sort->input;
    const key_route *routes = input->table.routes;
    for (uint32_t blocker = lope_next_blocker(input, route, route->chorded_before); blocker != NO_ENTRY;
         blocker = lope_next_blocker(input, route, routes[blocker].chorded_before)) {
        uint32_t required;
        for (uint32_t i = 0; (required = lope_route_chord(input, &routes[blocker], i)) != NO_ENTRY; i++) {
            place_dependency(sort, route->action, required);
        }
    }
}

static void place_dependencies(action_sort *sort, uint32_t number)
{
    const lope_input *input = sort->input;
    const action_instance *action = &input->actions[number];
    const key_route *routes = input->table.routes;
    for (uint32_t i = action->first_route; i != NO_ENTRY; i = routes[i].next_of_action) {
        place_trigger_dependencies(sort, number, routes[i].source.rules);
        place_blocker_dependencies(sort, &routes[i]);
    }
    for (uint32_t i = 0; i < input->injection_count; i++) {
        if (input->injections[i].action == number) {
            place_trigger_dependencies(sort, number, input->injections[i].source.rules);
        }
    }
    place_trigger_dependencies(sort, number, action_triggers(action));
}

/* It recurses no deeper than there are actions. */
static void place_action(action_sort *sort, uint32_t number)
{
    action_instance *action = &sort->input->actions[number];
    if (action->sort_mark != SORT_UNSEEN) {
        return;
    }
    action->sort_mark = SORT_OPEN;
    if (action->linked) {
        place_dependencies(sort, number);
    }
    action->sort_mark = SORT_PLACED;
    sort->input->order[sort->placed++] = number;
}

void lope_sort_actions(lope_input *input)
{
    action_sort sort = {input, 0};
    for (uint32_t i = 0; i < input->action_count; i++) {
        input->actions[i].sort_mark = SORT_UNSEEN;
    }
    for (uint32_t i = 0; i < input->table.count; i++) {
        place_action(&sort, input->table.routes[i].action);
    }
    for (uint32_t i = 0; i < input->action_count; i++) {
        place_action(&sort, i);
    }
    input->needs_sort = false;
}
