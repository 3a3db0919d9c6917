#include "sdl/fake_devices.h"
#include "support/test.h"

#include <SDL3/SDL.h>

const int NINTENDO_BOTTOM_BUTTON = SDL_GAMEPAD_BUTTON_SOUTH;
const int GAMEPAD_BUTTON_COUNT = SDL_GAMEPAD_BUTTON_COUNT;

static void push(SDL_Event event)
{
    assert_true(SDL_PushEvent(&event));
}

void start_sdl(void)
{
    SDL_SetHint(SDL_HINT_VIDEO_DRIVER, "dummy");
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, PAD_MODELS);
    assert_true(SDL_Init(SDL_INIT_VIDEO | SDL_INIT_GAMEPAD));
}

void stop_sdl(void)
{
    SDL_Quit();
}

void pump_sdl(lope_sdl *sdl)
{
    for (SDL_Event event; SDL_PollEvent(&event);) {
        assert_ok(sdl ? lope_sdl_handle_event(sdl, &event) : LOPE_OK);
    }
}

void push_key(int scancode, char letter, bool is_down, bool is_repeat)
{
    push((SDL_Event){.key = {.type = is_down ? SDL_EVENT_KEY_DOWN : SDL_EVENT_KEY_UP,
                             .scancode = (SDL_Scancode)scancode,
                             .key = (SDL_Keycode)letter,
                             .down = is_down,
                             .repeat = is_repeat}});
}

void push_mouse_button(uint8_t button, bool is_down)
{
    push((SDL_Event){.button = {.type = is_down ? SDL_EVENT_MOUSE_BUTTON_DOWN : SDL_EVENT_MOUSE_BUTTON_UP,
                                .button = button,
                                .down = is_down}});
}

void push_mouse_motion(int right, int down)
{
    push((SDL_Event){.motion = {.type = SDL_EVENT_MOUSE_MOTION, .xrel = (float)right, .yrel = (float)down}});
}

void push_wheel(float notches, bool is_flipped)
{
    push((SDL_Event){.wheel = {.type = SDL_EVENT_MOUSE_WHEEL,
                               .y = notches,
                               .direction = is_flipped ? SDL_MOUSEWHEEL_FLIPPED : SDL_MOUSEWHEEL_NORMAL}});
}

void push_touch(void)
{
    push((SDL_Event){
        .button = {.type = SDL_EVENT_MOUSE_BUTTON_DOWN, .which = SDL_TOUCH_MOUSEID, .button = 1}});
    push((SDL_Event){.motion = {.type = SDL_EVENT_MOUSE_MOTION, .which = SDL_TOUCH_MOUSEID, .xrel = 9}});
}

void push_focus(bool has_focus)
{
    push((SDL_Event){
        .window = {.type = has_focus ? SDL_EVENT_WINDOW_FOCUS_GAINED : SDL_EVENT_WINDOW_FOCUS_LOST}});
}

int64_t plug_in_gamepad(gamepad_model model)
{
    const SDL_JoystickID id =
        SDL_AttachVirtualJoystick(&(SDL_VirtualJoystickDesc){.version = sizeof(SDL_VirtualJoystickDesc),
                                                             .type = SDL_JOYSTICK_TYPE_GAMEPAD,
                                                             .vendor_id = model.vendor,
                                                             .product_id = model.product,
                                                             .naxes = SDL_GAMEPAD_AXIS_COUNT,
                                                             .nbuttons = SDL_GAMEPAD_BUTTON_COUNT});
    assert_int_not_equal(id, 0);
    return id;
}

void unplug_gamepad(int64_t id)
{
    assert_true(SDL_DetachVirtualJoystick((SDL_JoystickID)id));
}

void set_gamepad_button(int64_t id, int button, bool is_down)
{
    assert_true(SDL_SetJoystickVirtualButton(SDL_GetJoystickFromID((SDL_JoystickID)id), button, is_down));
}

void set_gamepad_axis(int64_t id, int axis, int16_t value)
{
    assert_true(SDL_SetJoystickVirtualAxis(SDL_GetJoystickFromID((SDL_JoystickID)id), axis, value));
}
