/* "Press a key to bind". */
#include "input/input_state.h"

/* The press that opened the prompt must not answer it, so keys that are down wait for their release. */
static void swallow_held_keys(lope_input *input)
{
    bool is_held[LOPE_KEY_CUSTOM + MAX_DEFINITIONS];
    const lope_key limit = key_limit(input->assets);
    for (lope_key key = 0; key < limit; key++) {
        is_held[key] = input->keys[key].is_swallowed || is_key_held(&input->keys[key]);
    }
    lope_drop_keys(input, LOPE_DEVICE_ANY);
    for (lope_key key = 0; key < limit; key++) {
        input->keys[key].is_swallowed = is_held[key];
    }
}

lope_result lope_input_start_capture(lope_input *input, lope_device device, lope_key cancel_key)
{
    const lope_result result = check_changeable(input);
    if (result != LOPE_OK) {
        return result;
    }
    if (!lope_check_range(input->host, "device", device, 0, LOPE_DEVICE_OTHER) ||
        (cancel_key != LOPE_KEY_NONE && !lope_check_key(input->assets, "cancel_key", cancel_key))) {
        return LOPE_ERROR_ARGUMENT;
    }
    swallow_held_keys(input);
    input->capture = LOPE_CAPTURE_WAITING;
    input->capture_device = device;
    input->cancel_key = cancel_key;
    return LOPE_OK;
}

lope_result lope_input_cancel_capture(lope_input *input)
{
    const lope_result result = check_changeable(input);
    if (result == LOPE_OK && input->capture == LOPE_CAPTURE_WAITING) {
        input->capture = LOPE_CAPTURE_CANCELED;
    }
    return result;
}

lope_capture_state lope_input_poll_capture(lope_input *input, lope_key *key)
{
    if (!input) {
        return LOPE_CAPTURE_IDLE;
    }
    const lope_capture_state state = input->capture;
    if (state == LOPE_CAPTURE_DONE && key) {
        *key = input->captured_key;
    }
    input->capture = state == LOPE_CAPTURE_WAITING ? state : LOPE_CAPTURE_IDLE;
    return state;
}
