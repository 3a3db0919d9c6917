#include "sdl/fake_devices.h"
#include "support/test.h"

#include <SDL.h>

const int NINTENDO_BOTTOM_BUTTON = SDL_CONTROLLER_BUTTON_B;
/* Its virtual gamepads have no touchpad, which is the last. */
const int GAMEPAD_BUTTON_COUNT = SDL_CONTROLLER_BUTTON_TOUCHPAD;

static void push(SDL_Event event)
{
    assert_int_equal(SDL_PushEvent(&event), 1);
}

void start_sdl(void)
{
    SDL_SetHint(SDL_HINT_VIDEODRIVER, "dummy");
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, PAD_MODELS);
    assert_int_equal(SDL_Init(SDL_INIT_VIDEO | SDL_INIT_GAMECONTROLLER), 0);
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
    push((SDL_Event){.key = {.type = is_down ? SDL_KEYDOWN : SDL_KEYUP,
                             .repeat = is_repeat,
                             .keysym = {.scancode = (SDL_Scancode)scancode, .sym = letter}}});
}

void push_mouse_button(uint8_t button, bool is_down)
{
    push(
        (SDL_Event){.button = {.type = is_down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP, .button = button}});
}

void push_mouse_motion(int right, int down)
{
    push((SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .xrel = right, .yrel = down}});
}

void push_wheel(float notches, bool is_flipped)
{
    push((SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL,
                               .y = (int)notches,
                               .preciseY = notches,
                               .direction = is_flipped ? SDL_MOUSEWHEEL_FLIPPED : SDL_MOUSEWHEEL_NORMAL}});
}

void push_touch(void)
{
    push((SDL_Event){.button = {.type = SDL_MOUSEBUTTONDOWN, .which = SDL_TOUCH_MOUSEID, .button = 1}});
    push((SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .which = SDL_TOUCH_MOUSEID, .xrel = 9}});
}

void push_focus(bool has_focus)
{
    push((SDL_Event){
        .window = {.type = SDL_WINDOWEVENT,
                   .event = has_focus ? SDL_WINDOWEVENT_FOCUS_GAINED : SDL_WINDOWEVENT_FOCUS_LOST}});
}

int64_t plug_in_gamepad(gamepad_model model)
{
    const int index =
        SDL_JoystickAttachVirtualEx(&(SDL_VirtualJoystickDesc){.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
                                                               .type = SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                                               .naxes = SDL_CONTROLLER_AXIS_MAX,
                                                               .nbuttons = SDL_CONTROLLER_BUTTON_MAX,
                                                               .vendor_id = model.vendor,
                                                               .product_id = model.product});
    assert_true(index >= 0);
    return SDL_JoystickGetDeviceInstanceID(index);
}

void unplug_gamepad(int64_t id)
{
    for (int i = 0; i < SDL_NumJoysticks(); i++) {
        if (SDL_JoystickGetDeviceInstanceID(i) == id) {
            assert_int_equal(SDL_JoystickDetachVirtual(i), 0);
        }
    }
}

void set_gamepad_button(int64_t id, int button, bool is_down)
{
    assert_int_equal(
        SDL_JoystickSetVirtualButton(SDL_JoystickFromInstanceID((SDL_JoystickID)id), button, is_down), 0);
}

void set_gamepad_axis(int64_t id, int axis, int16_t value)
{
    assert_int_equal(SDL_JoystickSetVirtualAxis(SDL_JoystickFromInstanceID((SDL_JoystickID)id), axis, value),
                     0);
}
