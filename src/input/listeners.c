/* Bindings, and calling them. A callback may change anything, so dispatch holds indices rather than pointers,
 * and what is removed meanwhile is only marked until the last callback has returned. */
#include "core/array.h"
#include "input/input_state.h"

typedef struct listener_binding {
    uint32_t events; /* 0 once it is removed. */
    uint32_t target; /* An action's number, or a key. */
    uint64_t first_tick;
    lope_action_callback *on_action;
    lope_key_callback *on_key;
    void *user;
} listener_binding;

struct lope_listener {
    lope_input *input;
    lope_listener *below;
    listener_binding *bindings;
    uint32_t count, capacity;
    bool has_key_bindings, is_destroyed;
};

lope_result lope_listener_create(lope_input *input, lope_listener **listener)
{
    const lope_result result = check_changeable(input);
    if (result != LOPE_OK) {
        return result;
    }
    if (!listener) {
        return REFUSE_NULL(input->host, "listener");
    }
    lope_listener *made = lope_host_allocate(input->host, 1, sizeof *made);
    if (!made) {
        return LOPE_ERROR_OUT_OF_MEMORY;
    }
    *made = (lope_listener){.input = input, .below = input->top_listener};
    *listener = input->top_listener = made;
    return LOPE_OK;
}

static void close_up_bindings(lope_listener *listener)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < listener->count; i++) {
        if (listener->bindings[i].events != 0) {
            listener->bindings[kept++] = listener->bindings[i];
        }
    }
    listener->count = kept;
}

static void sweep_listeners(lope_input *input)
{
    for (lope_listener **link = &input->top_listener; *link;) {
        lope_listener *listener = *link;
        if (listener->is_destroyed) {
            *link = listener->below;
            lope_host_release(input->host, listener->bindings);
            lope_host_release(input->host, listener);
        } else {
            close_up_bindings(listener);
            link = &listener->below;
        }
    }
    input->has_dead_bindings = false;
}

static void sweep_when_safe(lope_input *input)
{
    input->has_dead_bindings = true;
    if (input->phase == INPUT_BETWEEN_TICKS) {
        sweep_listeners(input);
    }
}

void lope_listener_destroy(lope_listener *listener)
{
    if (listener) {
        listener->is_destroyed = true;
        sweep_when_safe(listener->input);
    }
}

static lope_result check_listener(const lope_listener *listener)
{
    if (!listener) {
        return REFUSE_NULL(NULL, "listener");
    }
    return check_changeable(listener->input);
}

static lope_result add_binding(lope_listener *listener, listener_binding binding)
{
    const lope_input *input = listener->input;
    if (!binding.on_action && !binding.on_key) {
        return REFUSE_NULL(input->host, "callback");
    }
    if (!lope_check_range(input->host, "events", binding.events, 1, LOPE_ON_ANY)) {
        return LOPE_ERROR_ARGUMENT;
    }
    listener_binding *bindings = array_reserve(input->host, listener->bindings, sizeof *bindings,
                                               &listener->capacity, listener->count + 1);
    if (!bindings) {
        return LOPE_ERROR_OUT_OF_MEMORY;
    }
    binding.first_tick = input->tick + 1;
    bindings[listener->count++] = binding;
    listener->bindings = bindings;
    listener->has_key_bindings |= binding.on_key != NULL;
    return LOPE_OK;
}

static void remove_bindings(lope_listener *listener, bool of_keys, uint32_t target, uint32_t events)
{
    for (uint32_t i = 0; i < listener->count; i++) {
        listener_binding *binding = &listener->bindings[i];
        if ((binding->on_key != NULL) == of_keys && binding->target == target) {
            binding->events &= ~events;
        }
    }
    sweep_when_safe(listener->input);
}

lope_result lope_listener_bind(lope_listener *listener, const char *action, uint32_t events,
                               lope_action_callback *callback, void *user)
{
    listener_binding binding = {.events = events, .on_action = callback, .user = user};
    lope_result result = check_listener(listener);
    if (result == LOPE_OK) {
        result = lope_find_action(listener->input->assets, action, &binding.target);
    }
    return result == LOPE_OK ? add_binding(listener, binding) : result;
}

lope_result lope_listener_unbind(lope_listener *listener, const char *action, uint32_t events)
{
    const lope_result result = check_listener(listener);
    if (result != LOPE_OK) {
        return result;
    }
    uint32_t number = lope_name_number(&listener->input->assets->action_names, action);
    if (number == NO_ENTRY) {
        return lope_find_action(listener->input->assets, action, &number);
    }
    remove_bindings(listener, false, number, events);
    return LOPE_OK;
}

static lope_result check_key_binding(const lope_listener *listener, lope_key key)
{
    const lope_result result = check_listener(listener);
    if (result == LOPE_OK && key != LOPE_KEY_ANY && !lope_check_key(listener->input->assets, "key", key)) {
        return LOPE_ERROR_ARGUMENT;
    }
    return result;
}

lope_result lope_listener_bind_key(lope_listener *listener, lope_key key, lope_key_callback *callback,
                                   void *user)
{
    const listener_binding binding = {.events = LOPE_ON_ANY, .target = key, .on_key = callback, .user = user};
    const lope_result result = check_key_binding(listener, key);
    return result == LOPE_OK ? add_binding(listener, binding) : result;
}

lope_result lope_listener_unbind_key(lope_listener *listener, lope_key key)
{
    const lope_result result = check_key_binding(listener, key);
    if (result == LOPE_OK) {
        remove_bindings(listener, true, key, LOPE_ON_ANY);
    }
    return result;
}

static bool is_binding_live(const lope_listener *listener, const listener_binding *binding)
{
    const lope_input *input = listener->input;
    return binding->events != 0 && binding->first_tick <= input->tick && !listener->is_destroyed &&
           !input->is_destroyed;
}

static void consume_action_keys(lope_input *input, const action_instance *action)
{
    const key_route *routes = input->table.routes;
    for (uint32_t i = action->first_route; i != NO_ENTRY; i = routes[i].next_of_action) {
        input->keys[routes[i].key].is_consumed = true;
    }
}

/* `group` is `started` or all the rest, of which a tick raises at most one. */
static LOPE_INLINE void call_action_binding(const lope_listener *listener, uint32_t index, uint32_t group)
{
    lope_input *input = listener->input;
    const listener_binding *binding = &listener->bindings[index];
    if (!binding->on_action) {
        return;
    }
    const action_instance *action = &input->actions[binding->target];
    const uint32_t event = action->events & binding->events & group;
    if (event == 0 || !is_binding_live(listener, binding) ||
        (event == LOPE_ON_TRIGGERED && action->withheld_in == input->tick)) {
        return;
    }
    if (action->linked && (action->linked->def->consume_on_events & event)) {
        consume_action_keys(input, action);
    }
    lope_action_status status = lope_action_status_of(input, binding->target);
    status.events = event;
    binding->on_action(binding->user, &status);
}

static void call_action_bindings(const lope_listener *listener, uint32_t raised)
{
    const uint32_t count = listener->count;
    const bool is_reversed = listener->input->is_unreal_order;
    for (uint32_t i = 0; (raised & LOPE_ON_STARTED) && i < count; i++) {
        call_action_binding(listener, is_reversed ? count - 1 - i : i, LOPE_ON_STARTED);
    }
    for (uint32_t i = 0; i < count; i++) {
        call_action_binding(listener, i, LOPE_ON_ANY & ~(uint32_t)LOPE_ON_STARTED);
    }
}

static void call_key_bindings(const lope_listener *listener)
{
    const lope_input *input = listener->input;
    for (uint32_t i = 0; i < input->live_key_count; i++) {
        const lope_key key = input->live_keys[i];
        const key_state *state = &input->keys[key];
        for (uint32_t j = 0; state->has_changed && !state->is_consumed && j < listener->count; j++) {
            const listener_binding *binding = &listener->bindings[j];
            const bool matches =
                binding->on_key && (binding->target == key || binding->target == LOPE_KEY_ANY);
            if (matches && is_binding_live(listener, binding)) {
                binding->on_key(binding->user, key, state->value);
            }
        }
    }
}

void lope_dispatch_bindings(lope_input *input)
{
    uint32_t raised = 0;
    for (uint32_t i = 0; i < input->awake_count; i++) {
        raised |= input->actions[input->awake[i]].events;
    }
    for (const lope_listener *listener = input->top_listener; raised && listener;
         listener = listener->below) {
        call_action_bindings(listener, raised);
    }
    for (const lope_listener *listener = input->top_listener; listener; listener = listener->below) {
        if (listener->has_key_bindings) {
            call_key_bindings(listener);
        }
    }
    if (input->has_dead_bindings) {
        sweep_listeners(input);
    }
}
