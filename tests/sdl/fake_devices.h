/* Events in SDL's own queue, and its virtual gamepads. Each version of SDL has its own file. */
#ifndef LOPE_TESTS_SDL_FAKE_DEVICES_H
#define LOPE_TESTS_SDL_FAKE_DEVICES_H

#include "lope/sdl.h"

void start_sdl(void);
void stop_sdl(void);
/* Polls every event into the adapter, which may be NULL. */
void pump_sdl(lope_sdl *sdl);

/* `letter` is what the layout makes of the key. */
void push_key(int scancode, char letter, bool is_down, bool is_repeat);
void push_mouse_button(uint8_t button, bool is_down);
void push_mouse_motion(int right, int down);
void push_wheel(float notches, bool is_flipped);
/* A click and a drag, as SDL makes them up from a finger. */
void push_touch(void);
void push_focus(bool has_focus);
/* SDL2's number for the bottom button of a Nintendo pad is that of its label, B. */
extern const int NINTENDO_BOTTOM_BUTTON;
/* How many buttons this version of SDL knows. */
extern const int GAMEPAD_BUTTON_COUNT;

typedef struct gamepad_model {
    uint16_t vendor, product;
} gamepad_model;

#define PLAIN_PAD ((gamepad_model){0x1234, 0x5678})
#define OTHER_PAD ((gamepad_model){0x1234, 0x5679})
#define NINTENDO_PAD ((gamepad_model){0x057e, 0x2009})
#define PAD_MODELS "0x1234/0x5678,0x1234/0x5679,0x057e/0x2009"

/* Returns its instance id. */
int64_t plug_in_gamepad(gamepad_model model);
void unplug_gamepad(int64_t id);
void set_gamepad_button(int64_t id, int button, bool is_down);
void set_gamepad_axis(int64_t id, int axis, int16_t value);

#endif
