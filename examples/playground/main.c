/* lope-playground: a character to play with. docs/playground.md describes it. */
#include "panels.h"
#include "picture.h"

#include "sim/stopwatch.h"

#include <math.h>
#include <stdio.h>

#define LONGEST_FRAME 0.25   /* Seconds. Under slower frames the game slows down. */
#define SHORTEST_FRAME 0.004 /* Where nothing waits for the display, this spares the processor. */

static const screen USUAL_SIZE = {1280, 720};

typedef struct playground {
    game *played;
    window shown;
    controls hands;
    picture scene;
    text page;
    lope_clock *clock;
    char profile[4096];
} playground;

static bool start_clock(playground *self, sim_problem *problem)
{
    lope_clock_def def;
    lope_clock_def_init(&def, sizeof def);
    def.host = self->played->scenario->host;
    def.tick_seconds = self->played->tick_seconds;
    def.max_ticks = (uint32_t)fmin(ceil(LONGEST_FRAME / def.tick_seconds), 1000);
    return lope_clock_create(&def, &self->clock) == LOPE_OK ||
           sim_fail(problem, SIM_BAD_INPUT, "the clock: %s", self->played->scenario->log->message);
}

/* NULL if the user has no folder for settings. */
static const char *find_profile(playground *self)
{
    char *folder = SDL_GetPrefPath(NULL, "lope-playground");
    const bool is_found = folder && snprintf(self->profile, sizeof self->profile, "%skeys.json", folder) <
                                        (int)sizeof self->profile;
    SDL_free(folder);
    return is_found ? self->profile : NULL;
}

static bool open_playground(playground *self, const options *given, sim_problem *problem)
{
    const screen size = given->width > 0 ? (screen){(int)given->width, (int)given->height} : USUAL_SIZE;
    self->played = game_create(given, problem);
    return self->played && start_clock(self, problem) && window_open(&self->shown, size, problem) &&
           controls_init(&self->hands, self->played, find_profile(self), problem) &&
           picture_init(&self->scene, self->played, problem) &&
           text_init(&self->page, given->font, window_screen(&self->shown), problem);
}

static void close_playground(playground *self)
{
    picture_release(&self->scene);
    controls_release(&self->hands);
    window_close(&self->shown);
    lope_clock_destroy(self->clock);
    game_destroy(self->played);
}

static bool play_ticks(playground *self, double seconds, sim_problem *problem)
{
    uint32_t ticks = 0;
    lope_clock_advance(self->clock, seconds, &ticks);
    for (uint32_t i = 0; i < ticks; i++) {
        controls_tick(&self->hands);
        if (!game_tick(self->played, problem)) {
            return false;
        }
    }
    if (self->hands.wants_to_save) {
        self->hands.wants_to_save = false;
        game_save(self->played, NULL, &(sim_problem){0});
    }
    return true;
}

static void draw_frame(playground *self, double seconds)
{
    const screen size = window_screen(&self->shown);
    picture_advance(&self->scene, self->hands.zoom, seconds, lope_clock_fraction(self->clock));
    picture_draw(&self->scene, size);
    panels_draw(&self->page, &self->hands, &self->scene.view, size);
    window_show(&self->shown, self->hands.holds_mouse);
}

static bool play(playground *self, sim_problem *problem)
{
    for (double last = sim_now(); !self->hands.wants_to_quit;) {
        SDL_Delay((Uint32)(1000 * fmax(last + SHORTEST_FRAME - sim_now(), 0)));
        const double now = sim_now();
        const double seconds = fmin(now - last, LONGEST_FRAME);
        last = now;
        controls_poll(&self->hands);
        if (!play_ticks(self, seconds, problem)) {
            return false;
        }
        draw_frame(self, seconds);
    }
    return true;
}

/* What was played cannot be played again, so if the named file fails, it goes into another. */
static void save_recording(game *played, const char *path, sim_problem *problem)
{
    if (path && !game_save(played, path, problem)) {
        game_save(played, NULL, &(sim_problem){0});
    }
}

static void run(const options *given, sim_problem *problem)
{
    playground self = {0};
    if (open_playground(&self, given, problem)) {
        draw_frame(&self, 0);
        printf("Playing %s. F10 quits.\n", given->level ? given->level : "the course");
        fflush(stdout);
        if (play(&self, problem)) {
            save_recording(self.played, given->recording, problem);
        }
    }
    close_playground(&self);
}

int main(int count, char **arguments)
{
    sim_problem problem = {0};
    options given;
    if (options_read(count, arguments, &given, &problem)) {
        if (given.wants_help) {
            fputs(options_usage, stdout);
        } else {
            run(&given, &problem);
        }
    }
    if (problem.status != SIM_DONE) {
        fprintf(stderr, "lope-playground: %s\n", problem.message);
    }
    return (int)problem.status;
}
