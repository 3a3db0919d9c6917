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
void push_focus_lost(void);

/* Returns its instance id. */
int64_t plug_in_gamepad(void);
void unplug_gamepad(int64_t id);
void set_gamepad_button(int64_t id, int button, bool is_down);
void set_gamepad_axis(int64_t id, int axis, int16_t value);

#endif
