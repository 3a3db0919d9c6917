/* SDL, and a window with OpenGL 2.1. */
#ifndef PLAYGROUND_WINDOW_H
#define PLAYGROUND_WINDOW_H

#include "sim/problem.h"

#include <SDL.h>

typedef struct window {
    SDL_Window *frame;
    SDL_GLContext context;
} window;

/* In pixels. */
typedef struct screen {
    int width, height;
} screen;

/* Start it as all zeros, and close it on failure too. */
bool window_open(window *self, screen size, sim_problem *problem);
void window_close(window *self);

screen window_screen(const window *self);
void window_show(const window *self, bool holds_mouse);

#endif
