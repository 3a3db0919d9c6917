#include "sdl_version.h"

#include <SDL.h>

static double wheel_notches(const SDL_MouseWheelEvent *wheel)
{
#if SDL_VERSION_ATLEAST(2, 0, 18)
    const double notches = wheel->preciseY != 0 ? (double)wheel->preciseY : wheel->y;
#else
    const double notches = wheel->y;
#endif
    return wheel->direction == SDL_MOUSEWHEEL_FLIPPED ? -notches : notches;
}

static SDL_GameController *gamepad_with(int64_t id)
{
    return SDL_GameControllerFromInstanceID((SDL_JoystickID)id);
}

/* SDL2 names a Nintendo pad's face buttons by their labels, which are mirrored, unless the host says
 * otherwise. */
static uint32_t button_by_place(const SDL_ControllerButtonEvent *event)
{
    SDL_GameController *gamepad = gamepad_with(event->which);
    const SDL_GameControllerType type =
        gamepad ? SDL_GameControllerGetType(gamepad) : SDL_CONTROLLER_TYPE_UNKNOWN;
    bool is_nintendo = type == SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_PRO;
#if SDL_VERSION_ATLEAST(2, 24, 0)
    is_nintendo |= type == SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_JOYCON_PAIR;
#endif
    const bool is_mirrored = is_nintendo && event->button <= SDL_CONTROLLER_BUTTON_Y &&
                             SDL_GetHintBoolean(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, SDL_TRUE);
    return is_mirrored ? event->button ^ 1U : event->button;
}

static device_event_kind unless_touch(uint32_t mouse, device_event_kind kind)
{
    return mouse == SDL_TOUCH_MOUSEID ? DEVICE_EVENT_OTHER : kind;
}

device_event lope_sdl_translate(const SDL_Event *event)
{
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        return (device_event){.kind = event->key.repeat ? DEVICE_EVENT_OTHER : DEVICE_EVENT_KEY,
                              .code = event->key.keysym.scancode,
                              .x = event->type == SDL_KEYDOWN};
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        return (device_event){.kind = unless_touch(event->button.which, DEVICE_EVENT_MOUSE_BUTTON),
                              .code = event->button.button,
                              .x = event->type == SDL_MOUSEBUTTONDOWN};
    case SDL_MOUSEMOTION:
        return (device_event){.kind = unless_touch(event->motion.which, DEVICE_EVENT_MOUSE_MOTION),
                              .x = event->motion.xrel,
                              .y = event->motion.yrel};
    case SDL_MOUSEWHEEL:
        return (device_event){.kind = unless_touch(event->wheel.which, DEVICE_EVENT_WHEEL),
                              .y = wheel_notches(&event->wheel)};
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        return (device_event){DEVICE_EVENT_PAD_BUTTON, button_by_place(&event->cbutton),
                              event->type == SDL_CONTROLLERBUTTONDOWN, 0, event->cbutton.which};
    case SDL_CONTROLLERAXISMOTION:
        return (device_event){DEVICE_EVENT_PAD_AXIS, event->caxis.axis, event->caxis.value, 0,
                              event->caxis.which};
    case SDL_CONTROLLERDEVICEADDED:
        return (device_event){.kind = DEVICE_EVENT_PAD_ADDED};
    case SDL_CONTROLLERDEVICEREMOVED:
        return (device_event){.kind = DEVICE_EVENT_PAD_REMOVED, .gamepad = event->cdevice.which};
    case SDL_WINDOWEVENT:
        return (device_event){
            .kind = event->window.event == SDL_WINDOWEVENT_FOCUS_LOST     ? DEVICE_EVENT_FOCUS_LOST
                    : event->window.event == SDL_WINDOWEVENT_FOCUS_GAINED ? DEVICE_EVENT_FOCUS_GAINED
                                                                          : DEVICE_EVENT_OTHER};
    default:
        return (device_event){.kind = DEVICE_EVENT_OTHER};
    }
}

uint32_t lope_sdl_list_gamepads(int64_t *ids)
{
    uint32_t count = 0;
    for (int i = 0; SDL_WasInit(SDL_INIT_GAMECONTROLLER) && i < SDL_NumJoysticks() && count < MAX_GAMEPADS;
         i++) {
        if (SDL_IsGameController(i)) {
            ids[count++] = SDL_JoystickGetDeviceInstanceID(i);
        }
    }
    return count;
}

bool lope_sdl_open_gamepad(int64_t id)
{
    for (int i = 0; i < SDL_NumJoysticks(); i++) {
        if (SDL_JoystickGetDeviceInstanceID(i) == id) {
            return SDL_GameControllerOpen(i) != NULL;
        }
    }
    return false;
}

void lope_sdl_close_gamepad(int64_t id)
{
    SDL_GameControllerClose(gamepad_with(id));
}

int16_t lope_sdl_read_axis(int64_t id, uint32_t axis)
{
    return SDL_GameControllerGetAxis(gamepad_with(id), (SDL_GameControllerAxis)axis);
}

gamepad_identity lope_sdl_identify_gamepad(int64_t id)
{
    gamepad_identity identity = {0};
    const SDL_JoystickGUID guid = SDL_JoystickGetGUID(SDL_GameControllerGetJoystick(gamepad_with(id)));
    const char *serial = SDL_GameControllerGetSerial(gamepad_with(id));
    SDL_memcpy(identity.guid, guid.data, sizeof identity.guid);
    SDL_strlcpy(identity.serial, serial ? serial : "", sizeof identity.serial);
    return identity;
}

const char *lope_sdl_layout_name(uint32_t scancode)
{
    return SDL_GetKeyName(SDL_GetKeyFromScancode((SDL_Scancode)scancode));
}
