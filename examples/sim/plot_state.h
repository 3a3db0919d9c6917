/* What the files that draw a plot share. */
#ifndef SIM_PLOT_STATE_H
#define SIM_PLOT_STATE_H

#include "plot.h"
#include "vectors.h"

typedef struct sim_sample {
    lope_vec3 position;
    double seconds, speed;
    lope_mode mode;
    bool follows_a_leap; /* A respawn or a teleport, which is no part of the path. */
} sim_sample;

struct sim_plot {
    const sim_scenario *scenario;
    sim_sample *samples; /* Path by path, with room for `capacity` in each. */
    uint32_t path_count, sample_count, capacity;
    uint32_t stride; /* Ticks between samples. */
    double seconds;
};

static inline const sim_sample *sim_plot_path(const sim_plot *plot, uint32_t path)
{
    return &plot->samples[(size_t)path * plot->capacity];
}

/* A window on the world. Its coordinates are pixels: x to the right, y down the page, and z toward the eye.
 */
typedef struct sim_view {
    lope_vec3 corner; /* What lies at its top left. */
    lope_vec3 right, down, toward;
    double scale;
    double width, height;
} sim_view;

static inline lope_vec3 sim_view_point(const sim_view *view, lope_vec3 point)
{
    const lope_vec3 from = sim_scaled(sim_minus(point, view->corner), view->scale);
    return (lope_vec3){sim_dot(from, view->right), sim_dot(from, view->down), sim_dot(from, view->toward)};
}

/* Draws the level into `view`, which is `above` or one from the side. */
bool sim_plot_level(const sim_plot *plot, const sim_view *above, const sim_view *view, FILE *file,
                    sim_problem *problem);

#endif
