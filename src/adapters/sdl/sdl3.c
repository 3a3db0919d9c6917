#include "sdl_version.h"

#include <SDL3/SDL.h>

static device_event_kind unless_touch(SDL_MouseID mouse, device_event_kind kind)
{
    return mouse == SDL_TOUCH_MOUSEID ? DEVICE_EVENT_OTHER : kind;
}

device_event lope_sdl_translate(const SDL_Event *event)
{
    switch (event->type) {
    case SDL_EVENT_KEY_DOWN:
    case SDL_EVENT_KEY_UP:
        return (device_event){.kind = event->key.repeat ? DEVICE_EVENT_OTHER : DEVICE_EVENT_KEY,
                              .code = event->key.scancode,
                              .x = event->type == SDL_EVENT_KEY_DOWN};
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP:
        return (device_event){.kind = unless_touch(event->button.which, DEVICE_EVENT_MOUSE_BUTTON),
                              .code = event->button.button,
                              .x = event->type == SDL_EVENT_MOUSE_BUTTON_DOWN};
    case SDL_EVENT_MOUSE_MOTION:
        return (device_event){.kind = unless_touch(event->motion.which, DEVICE_EVENT_MOUSE_MOTION),
                              .x = event->motion.xrel,
                              .y = event->motion.yrel};
    case SDL_EVENT_MOUSE_WHEEL:
        return (device_event){.kind = unless_touch(event->wheel.which, DEVICE_EVENT_WHEEL),
                              .y = event->wheel.direction == SDL_MOUSEWHEEL_FLIPPED ? -event->wheel.y
                                                                                    : event->wheel.y};
    case SDL_EVENT_GAMEPAD_BUTTON_DOWN:
    case SDL_EVENT_GAMEPAD_BUTTON_UP:
        return (device_event){DEVICE_EVENT_PAD_BUTTON, event->gbutton.button,
                              event->type == SDL_EVENT_GAMEPAD_BUTTON_DOWN, 0, event->gbutton.which};
    case SDL_EVENT_GAMEPAD_AXIS_MOTION:
        return (device_event){DEVICE_EVENT_PAD_AXIS, event->gaxis.axis, event->gaxis.value, 0,
                              event->gaxis.which};
    case SDL_EVENT_GAMEPAD_ADDED:
        return (device_event){.kind = DEVICE_EVENT_PAD_ADDED};
    case SDL_EVENT_GAMEPAD_REMOVED:
        return (device_event){.kind = DEVICE_EVENT_PAD_REMOVED, .gamepad = event->gdevice.which};
    case SDL_EVENT_WINDOW_FOCUS_GAINED:
        return (device_event){.kind = DEVICE_EVENT_FOCUS_GAINED};
    case SDL_EVENT_WINDOW_FOCUS_LOST:
        return (device_event){.kind = DEVICE_EVENT_FOCUS_LOST};
    default:
        return (device_event){.kind = DEVICE_EVENT_OTHER};
    }
}

uint32_t lope_sdl_list_gamepads(int64_t *ids)
{
    SDL_JoystickID *gamepads = SDL_WasInit(SDL_INIT_GAMEPAD) ? SDL_GetGamepads(NULL) : NULL;
    uint32_t count = 0;
    for (; gamepads && gamepads[count] != 0 && count < MAX_GAMEPADS; count++) {
        ids[count] = gamepads[count];
    }
    SDL_free(gamepads);
    return count;
}

bool lope_sdl_open_gamepad(int64_t id)
{
    return SDL_OpenGamepad((SDL_JoystickID)id) != NULL;
}

void lope_sdl_close_gamepad(int64_t id)
{
    SDL_CloseGamepad(SDL_GetGamepadFromID((SDL_JoystickID)id));
}

int16_t lope_sdl_read_axis(int64_t id, uint32_t axis)
{
    return SDL_GetGamepadAxis(SDL_GetGamepadFromID((SDL_JoystickID)id), (SDL_GamepadAxis)axis);
}

gamepad_identity lope_sdl_identify_gamepad(int64_t id)
{
    gamepad_identity identity = {0};
    const SDL_GUID guid = SDL_GetGamepadGUIDForID((SDL_JoystickID)id);
    const char *serial = SDL_GetGamepadSerial(SDL_GetGamepadFromID((SDL_JoystickID)id));
    SDL_memcpy(identity.guid, guid.data, sizeof identity.guid);
    SDL_strlcpy(identity.serial, serial ? serial : "", sizeof identity.serial);
    return identity;
}

const char *lope_sdl_layout_name(uint32_t scancode)
{
    return SDL_GetKeyName(SDL_GetKeyFromScancode((SDL_Scancode)scancode, SDL_KMOD_NONE, false));
}
