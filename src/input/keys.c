/* Device events, and what each tick sees of them. */
#include "input/input_state.h"
#include "input/sticks.h"

/* A spun wheel taps faster than ticks can show. Beyond this backlog, lag would be worse than loss. */
#define MAX_WAITING_WHEEL_EDGES 16
#define MAX_WAITING_EDGES (UINT16_MAX - 1)
/* A direction or a trigger is let go under this, so that a hand that trembles does not press it again. */
#define LET_GO_PUSH 0.35

static void list_live_key(lope_input *input, lope_key key)
{
    if (!input->keys[key].is_listed) {
        input->keys[key].is_listed = true;
        input->live_keys[input->live_key_count++] = key;
    }
}

static void feed_button(lope_input *input, lope_key number, bool is_down)
{
    key_state *key = &input->keys[number];
    if (is_down == key->is_down) {
        return;
    }
    const bool is_wheel = number == LOPE_KEY_MOUSE_WHEEL_UP || number == LOPE_KEY_MOUSE_WHEEL_DOWN;
    key->is_down = is_down;
    key->edges =
        (uint16_t)(key->edges < (is_wheel ? MAX_WAITING_WHEEL_EDGES : MAX_WAITING_EDGES) ? key->edges + 1
                                                                                         : key->edges - 1);
    if (is_down) {
        key->pressed_at = ++input->presses;
    }
    list_live_key(input, number);
}

static void feed_push(lope_input *input, lope_key number, double push)
{
    feed_button(input, number, push >= (input->keys[number].is_down ? LET_GO_PUSH : DELIBERATE_PUSH));
}

static void feed_key(lope_input *input, lope_key number, lope_vec3 value)
{
    key_state *key = &input->keys[number];
    if (key->is_button) {
        feed_button(input, number, value.x != 0);
        return;
    }
    key->pending = key->is_relative ? limited(plus(key->pending, value), LOPE_MAX_COORDINATE) : value;
    list_live_key(input, number);
    if (number == LOPE_KEY_PAD_LEFT_TRIGGER || number == LOPE_KEY_PAD_RIGHT_TRIGGER) {
        key->peak = key->edges > 0 ? greater(key->peak, value.x) : greater(key->value.x, value.x);
        feed_push(input, number, value.x);
    }
    for (uint32_t direction = 0; is_stick(number) && direction < STICK_DIRECTIONS; direction++) {
        feed_push(input, direction_key(number, direction), push_toward(value, direction));
    }
}

static lope_key key_to_capture(lope_key key, lope_vec3 value)
{
    uint32_t best = 0;
    for (uint32_t direction = 1; direction < STICK_DIRECTIONS; direction++) {
        best = push_toward(value, direction) > push_toward(value, best) ? direction : best;
    }
    return is_stick(key) ? direction_key(key, best) : key;
}

static void capture_press(lope_input *input, lope_key key, lope_vec3 value)
{
    const lope_key captured = key_to_capture(key, value);
    input->keys[key].is_swallowed = true;
    if (key == input->cancel_key || captured == input->cancel_key) {
        input->capture = LOPE_CAPTURE_CANCELED;
    } else if (is_key_of_device(input, key, input->capture_device) ||
               is_key_of_device(input, key, partner_device(input->capture_device))) {
        input->capture = LOPE_CAPTURE_DONE;
        input->captured_key = captured;
    }
}

lope_result lope_input_axis(lope_input *input, lope_key key, lope_vec3 value)
{
    const lope_result result = check_changeable(input);
    if (result != LOPE_OK) {
        return result;
    }
    const lope_key_info *info = lope_check_key(input->assets, "key", key);
    if (!info || !lope_check_vector(input->host, "value", value)) {
        return LOPE_ERROR_ARGUMENT;
    }
    if (input->unplugged_devices & 1U << info->device) {
        return LOPE_OK;
    }
    key_state *state = &input->keys[key];
    value = without_surplus(value, info->value_type);
    const bool is_pushed = is_deliberate(state, value);
    if (state->is_swallowed && is_pushed) {
        return LOPE_OK;
    }
    state->is_swallowed = false;
    /* One who has a hand on each would see prompts flicker. */
    if (is_pushed && !(state->is_relative && input->last_device == LOPE_DEVICE_KEYBOARD &&
                       info->device == LOPE_DEVICE_MOUSE)) {
        input->last_device = info->device;
    }
    if (input->capture != LOPE_CAPTURE_WAITING) {
        feed_key(input, key, value);
    } else if (is_pushed && !state->is_relative) {
        capture_press(input, key, value);
    }
    return LOPE_OK;
}

lope_result lope_input_key(lope_input *input, lope_key key, double value)
{
    return lope_input_axis(input, key, vec3(value, 0, 0));
}

/* Shows one edge a tick, so that no press is lost. */
static void snapshot_button(key_state *key)
{
    key->has_changed = key->edges > 0;
    if (key->has_changed) {
        key->edges--;
        key->value.x = 1 - key->value.x;
    }
}

/* A trigger shows its last sample, once the pulls and releases before that have each had their tick. */
static void snapshot_axis(key_state *key)
{
    lope_vec3 shown = key->pending;
    if (key->edges > 0 && --key->edges > 0) {
        shown.x = key->is_down == (key->edges % 2 == 0) ? key->peak : 0;
    }
    key->has_changed = !is_same_vector(key->value, shown) || (key->is_relative && !is_zero(shown));
    key->value = shown;
    if (key->is_relative) {
        key->pending = ZERO_VECTOR;
    }
}

static void wake_routes_of(lope_input *input, const key_state *key)
{
    key_route *routes = input->table.routes;
    for (uint32_t i = key->first_route; i != NO_ENTRY; i = routes[i].next_of_key) {
        routes[i].source.is_awake = true;
        wake_action(&input->actions[routes[i].action]);
    }
}

void lope_snapshot_keys(lope_input *input)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < input->live_key_count; i++) {
        key_state *key = &input->keys[input->live_keys[i]];
        if (key->is_button) {
            snapshot_button(key);
        } else {
            snapshot_axis(key);
        }
        key->is_consumed = false;
        key->is_listed = key->has_changed || key->edges > 0;
        if (key->is_listed) {
            input->live_keys[kept++] = input->live_keys[i];
        }
        if (key->has_changed) {
            wake_routes_of(input, key);
        }
    }
    input->live_key_count = kept;
}

/* The key's value goes in the next tick, where key bindings hear of it. */
static void drop_key(lope_input *input, lope_key number)
{
    key_state *key = &input->keys[number];
    if (!is_zero(key->value)) {
        list_live_key(input, number);
    }
    key->pending = ZERO_VECTOR;
    key->edges = key->is_button && key->value.x != 0;
    key->is_down = false;
    key_route *routes = input->table.routes;
    for (uint32_t i = key->first_route; i != NO_ENTRY; i = routes[i].next_of_key) {
        lope_interrupt_source(&routes[i].source, input->table.state + routes[i].state_offset);
        routes[i].is_latched = false;
        routes[i].silenced_by = NO_ENTRY;
        wake_action(&input->actions[routes[i].action]);
    }
}

void lope_drop_keys(lope_input *input, lope_device device)
{
    for (lope_key key = 0; key < key_limit(input->assets); key++) {
        if (is_key_of_device(input, key, device)) {
            drop_key(input, key);
            input->keys[key].is_swallowed = false;
        }
    }
    for (uint32_t i = 0; i < input->action_count; i++) {
        if (is_key_of_device(input, input->actions[i].last_key, device)) {
            lope_interrupt_action(input, i);
        }
    }
}

lope_result lope_input_lose_focus(lope_input *input)
{
    const lope_result result = check_changeable(input);
    if (result == LOPE_OK) {
        lope_drop_keys(input, LOPE_DEVICE_ANY);
    }
    return result;
}

lope_result lope_input_set_connected(lope_input *input, lope_device device, bool connected)
{
    const lope_result result = check_changeable(input);
    if (result != LOPE_OK) {
        return result;
    }
    if (!lope_check_range(input->host, "device", device, LOPE_DEVICE_KEYBOARD, LOPE_DEVICE_OTHER)) {
        return LOPE_ERROR_ARGUMENT;
    }
    if (connected) {
        input->unplugged_devices &= ~(1U << device);
    } else {
        input->unplugged_devices |= 1U << device;
        lope_drop_keys(input, device);
    }
    return LOPE_OK;
}

lope_device lope_input_last_device(const lope_input *input)
{
    return input ? input->last_device : LOPE_DEVICE_ANY;
}
