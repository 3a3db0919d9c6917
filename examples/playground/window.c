#include "window.h"

#include "gl.h"

enum {
    SAMPLES = 4
};

/* Without a display, SDL starts all the same, with a driver that shows nothing. */
static bool has_display(void)
{
    const char *driver = SDL_GetCurrentVideoDriver();
    return driver && SDL_strcmp(driver, "offscreen") != 0 && SDL_strcmp(driver, "dummy") != 0;
}

static bool try_to_open(window *self, screen size, int samples)
{
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    SDL_GL_SetAttribute(SDL_GL_MULTISAMPLEBUFFERS, samples > 0);
    SDL_GL_SetAttribute(SDL_GL_MULTISAMPLESAMPLES, samples);
    self->frame =
        SDL_CreateWindow("lope playground", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.width,
                         size.height, SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    return self->frame != NULL;
}

bool window_open(window *self, screen size, sim_problem *problem)
{
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || !has_display()) {
        return sim_fail(problem, SIM_UNSUPPORTED,
                        "there is no display to open a window on: check DISPLAY or WAYLAND_DISPLAY. "
                        "lope-sim plays scenarios without one");
    }
    if (SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) != 0) {
        fprintf(stderr, "lope-playground: going on without gamepads: %s\n", SDL_GetError());
    }
    if (try_to_open(self, size, SAMPLES) || try_to_open(self, size, 0)) {
        self->context = SDL_GL_CreateContext(self->frame);
    }
    if (!self->context || !SDL_GL_ExtensionSupported("GL_ARB_framebuffer_object")) {
        return sim_fail(problem, SIM_UNSUPPORTED,
                        "the display lacks OpenGL 2.1 with frame buffers (on Debian, libgl1-mesa-dri): %s",
                        SDL_GetError());
    }
    SDL_GL_SetSwapInterval(1);
    return true;
}

void window_close(window *self)
{
    if (self->context) {
        SDL_GL_DeleteContext(self->context);
    }
    if (self->frame) {
        SDL_DestroyWindow(self->frame);
    }
    SDL_Quit();
}

screen window_screen(const window *self)
{
    screen size;
    SDL_GL_GetDrawableSize(self->frame, &size.width, &size.height);
    return (screen){SDL_max(size.width, 1), SDL_max(size.height, 1)};
}

void window_show(const window *self, bool holds_mouse)
{
    SDL_SetRelativeMouseMode(holds_mouse ? SDL_TRUE : SDL_FALSE);
    SDL_GL_SwapWindow(self->frame);
}
