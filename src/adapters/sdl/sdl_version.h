/* What differs between SDL2 and SDL3. Each library has sdl2.c or sdl3.c. */
#ifndef LOPE_ADAPTERS_SDL_SDL_VERSION_H
#define LOPE_ADAPTERS_SDL_SDL_VERSION_H

#include "lope/sdl.h"

#define MAX_GAMEPADS 16

typedef enum device_event_kind {
    DEVICE_EVENT_OTHER,
    DEVICE_EVENT_KEY,
    DEVICE_EVENT_MOUSE_BUTTON,
    DEVICE_EVENT_MOUSE_MOTION,
    DEVICE_EVENT_WHEEL,
    DEVICE_EVENT_PAD_BUTTON,
    DEVICE_EVENT_PAD_AXIS,
    DEVICE_EVENT_PAD_ADDED,
    DEVICE_EVENT_PAD_REMOVED,
    DEVICE_EVENT_FOCUS_LOST,
    DEVICE_EVENT_FOCUS_GAINED
} device_event_kind;

/* In SDL's own numbers and directions, which both versions share. */
typedef struct device_event {
    device_event_kind kind;
    uint32_t code; /* A scancode, a button or an axis. */
    double x, y;
    int64_t gamepad;
} device_event;

/* Key repeats, and mouse events that SDL made up from touches, come out as DEVICE_EVENT_OTHER. Face buttons
 * are numbered by their place. */
device_event lope_sdl_translate(const union SDL_Event *event);
/* Writes up to MAX_GAMEPADS instance ids, and returns how many. */
uint32_t lope_sdl_list_gamepads(int64_t *ids);
/* SDL counts openings, so the host may have the same gamepad open. */
bool lope_sdl_open_gamepad(int64_t id);
void lope_sdl_close_gamepad(int64_t id);
int16_t lope_sdl_read_axis(int64_t id, uint32_t axis);

/* What stays the same when a gamepad is plugged in again. Not every one has a serial number. */
typedef struct gamepad_identity {
    uint8_t guid[16];
    char serial[48];
} gamepad_identity;

gamepad_identity lope_sdl_identify_gamepad(int64_t id);
/* What the layout prints on a key, or an empty text. */
const char *lope_sdl_layout_name(uint32_t scancode);

#endif
