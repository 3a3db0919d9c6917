/* The page: its three panels, the paths and the labels. */
#include "plot_state.h"

static const double PAGE_WIDTH = 960;
static const double LEFT = 56;
static const double PANEL_WIDTH = 880;
static const double HEADING = 40;
static const double FOOTER = 40;
static const double TALLEST_VIEW = 620;
static const double LOWEST_VIEW = 120;
static const double CHART_HEIGHT = 130;
static const double MARGIN_METRES = 2.5;

static const char *const MODE_COLOURS[] = {
    [LOPE_MODE_NONE] = "#57606a",     [LOPE_MODE_WALKING] = "#0b62d6", [LOPE_MODE_NAV_WALKING] = "#2f9e44",
    [LOPE_MODE_FALLING] = "#e8590c",  [LOPE_MODE_FLYING] = "#8e44c9",  [LOPE_MODE_SWIMMING] = "#0c9aa6",
    [LOPE_MODE_FLOATING] = "#a67c00", [LOPE_MODE_CUSTOM] = "#d6246e"};

/* The box that holds every path, in a view's coordinates. */
static lope_box extent_of_paths(const sim_plot *plot, const sim_view *view)
{
    const lope_vec3 first = sim_view_point(view, plot->path_count ? plot->samples[0].position : view->corner);
    lope_box extent = {first, first};
    for (uint32_t path = 0; path < plot->path_count; path++) {
        for (uint32_t i = 0; i < plot->sample_count; i++) {
            extent = sim_box_with(extent, sim_view_point(view, sim_plot_path(plot, path)[i].position));
        }
    }
    return extent;
}

/* Centres the paths in a view with these axes. Both axes have one scale, so slopes look as steep as they are.
 */
static sim_view fit_view(const sim_plot *plot, sim_view view, double largest_scale)
{
    view.scale = 1;
    const lope_box extent = extent_of_paths(plot, &view);
    const lope_vec3 centre = sim_box_centre(extent);
    const double margin = 2 * MARGIN_METRES * plot->scenario->space.units_per_metre;
    const double across = extent.max.x - extent.min.x + margin;
    const double down = extent.max.y - extent.min.y + margin;
    view.scale = fmin(largest_scale, fmin(PANEL_WIDTH / across, TALLEST_VIEW / down));
    view.width = PANEL_WIDTH;
    view.height = ceil(fmax(LOWEST_VIEW, down * view.scale));
    view.corner = sim_scaled(view.right, centre.x - view.width / 2 / view.scale);
    view.corner = sim_along(view.corner, view.down, centre.y - view.height / 2 / view.scale);
    return view;
}

/* The paths' longer side runs across the page. */
static sim_view view_from_above(const sim_plot *plot)
{
    const lope_space *space = &plot->scenario->space;
    sim_view view = {.right = space->forward, .down = space->right, .toward = space->up, .scale = 1};
    const lope_box extent = extent_of_paths(plot, &view);
    if (extent.max.y - extent.min.y > extent.max.x - extent.min.x) {
        view.right = space->right;
        view.down = sim_scaled(space->forward, -1);
    }
    return fit_view(plot, view, HUGE_VAL);
}

static sim_view view_from_the_side(const sim_plot *plot, const sim_view *above)
{
    const sim_view view = {
        .right = above->right, .down = sim_scaled(above->toward, -1), .toward = above->down};
    return fit_view(plot, view, above->scale);
}

/* The least of 1, 2, 5, 10, 20 and so on that is at least `size`. */
static double round_step(double size)
{
    const double power = pow(10, floor(log10(size)));
    const double lead = size / power;
    return power * (lead <= 1 ? 1 : lead <= 2 ? 2 : lead <= 5 ? 5 : 10);
}

/* Where a sample goes: into a view, or without one onto the speed chart. */
typedef struct projection {
    const sim_view *view;
    double pixels_a_second, pixels_a_speed;
} projection;

static lope_vec3 project(const projection *p, const sim_sample *sample)
{
    if (p->view) {
        return sim_view_point(p->view, sample->position);
    }
    return (lope_vec3){sample->seconds * p->pixels_a_second, CHART_HEIGHT - sample->speed * p->pixels_a_speed,
                       0};
}

/* One line for each stretch in one mode. */
static void draw_path(const sim_plot *plot, const sim_sample *samples, const projection *p, FILE *file)
{
    for (uint32_t i = 1; i < plot->sample_count;) {
        const lope_mode mode = samples[i].mode;
        const lope_vec3 from = project(p, &samples[i - 1]);
        fprintf(file, "<path stroke=\"%s\" d=\"M%.1f %.1f", MODE_COLOURS[mode], from.x, from.y);
        for (; i < plot->sample_count && samples[i].mode == mode; i++) {
            const lope_vec3 to = project(p, &samples[i]);
            fprintf(file, "%c%.1f %.1f", p->view && samples[i].follows_a_leap ? 'M' : 'L', to.x, to.y);
        }
        fputs("\"/>\n", file);
    }
}

static void draw_paths(const sim_plot *plot, const projection *p, FILE *file)
{
    const bool is_crowd = plot->path_count > 3;
    fprintf(file,
            "<g fill=\"none\" stroke-width=\"%s\" stroke-linejoin=\"round\" stroke-linecap=\"round\"%s>\n",
            is_crowd ? "1.1" : "2.2", is_crowd && !p->view ? " stroke-opacity=\".35\"" : "");
    for (uint32_t path = 0; path < plot->path_count; path++) {
        draw_path(plot, sim_plot_path(plot, path), p, file);
    }
    fputs("</g>\n", file);
    for (uint32_t path = 0; p->view && path < plot->path_count; path++) {
        for (uint32_t end = 0; end < 2; end++) {
            const lope_vec3 at = project(p, &sim_plot_path(plot, path)[end ? plot->sample_count - 1 : 0]);
            fprintf(file, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"%d\" fill=\"%s\" stroke=\"#1f2328\"/>\n", at.x,
                    at.y, is_crowd ? 2 : 4, end ? "#1f2328" : "#fff");
        }
    }
}

static void draw_heading(const char *title, double top, FILE *file)
{
    fprintf(file, "<text x=\"%g\" y=\"%g\" font-size=\"14\" font-weight=\"bold\">%s</text>\n", LEFT, top - 9,
            title);
}

static void draw_scale_bar(const sim_plot *plot, const sim_view *view, FILE *file)
{
    const double pixels_a_metre = view->scale * plot->scenario->space.units_per_metre;
    const double metres = round_step(50 / pixels_a_metre);
    fprintf(file, "<path d=\"M10 %gv4h%.1fv-4\" fill=\"none\" stroke=\"#1f2328\"/>\n", view->height - 14,
            metres * pixels_a_metre);
    fprintf(file, "<text x=\"%.1f\" y=\"%g\">%g m</text>\n", 16 + metres * pixels_a_metre, view->height - 8,
            metres);
}

static bool draw_view(const sim_plot *plot, const sim_view *above, const sim_view *view, double top,
                      FILE *file, sim_problem *problem)
{
    draw_heading(view == above ? "From above" : "From the side", top, file);
    fprintf(file, "<svg x=\"%g\" y=\"%g\" width=\"%g\" height=\"%g\">\n", LEFT, top, view->width,
            view->height);
    const bool is_drawn = sim_plot_level(plot, above, view, file, problem);
    draw_paths(plot, &(projection){.view = view}, file);
    draw_scale_bar(plot, view, file);
    fprintf(file, "<rect width=\"%g\" height=\"%g\" fill=\"none\" stroke=\"#8c959f\"/>\n</svg>\n",
            view->width, view->height);
    return is_drawn;
}

static double top_speed(const sim_plot *plot)
{
    double top = plot->scenario->space.units_per_metre;
    for (uint32_t path = 0; path < plot->path_count; path++) {
        for (uint32_t i = 0; i < plot->sample_count; i++) {
            top = fmax(top, sim_plot_path(plot, path)[i].speed);
        }
    }
    return top;
}

static void draw_speed_chart(const sim_plot *plot, double top, FILE *file)
{
    const double metre = plot->scenario->space.units_per_metre;
    const double highest = 1.08 * top_speed(plot) / metre;
    const double duration = fmax(plot->seconds, 1e-3);
    const projection p = {NULL, PANEL_WIDTH / duration, CHART_HEIGHT / highest / metre};
    draw_heading("Horizontal speed, m/s", top, file);
    fprintf(file, "<g transform=\"translate(%g %g)\">\n", LEFT, top);
    const double speed_step = round_step(highest / 5);
    for (uint32_t i = 0; i * speed_step <= highest; i++) {
        const double y = CHART_HEIGHT * (1 - i * speed_step / highest);
        fprintf(file, "<path d=\"M0 %.1fh%g\" stroke=\"%s\"/>", y, PANEL_WIDTH, i ? "#e3e7eb" : "#8c959f");
        fprintf(file, "<text x=\"-8\" y=\"%.1f\" text-anchor=\"end\">%g</text>\n", y + 4, i * speed_step);
    }
    const double time_step = round_step(duration / 12);
    for (uint32_t i = 0; i * time_step <= duration * (1 + 1e-9); i++) {
        const double x = i * time_step * p.pixels_a_second;
        fprintf(file, "<path d=\"M%.1f %gv5\" stroke=\"#8c959f\"/>", x, CHART_HEIGHT);
        fprintf(file, "<text x=\"%.1f\" y=\"%g\" text-anchor=\"middle\">%g s</text>\n", x, CHART_HEIGHT + 19,
                i * time_step);
    }
    draw_paths(plot, &p, file);
    fputs("</g>\n", file);
}

static void draw_legend(const sim_plot *plot, FILE *file)
{
    bool is_used[LOPE_MODE_CUSTOM + 1] = {0};
    for (uint32_t path = 0; path < plot->path_count; path++) {
        for (uint32_t i = 1; i < plot->sample_count; i++) {
            is_used[sim_plot_path(plot, path)[i].mode] = true;
        }
    }
    fprintf(file, "<text x=\"%g\" y=\"%g\" text-anchor=\"end\">", LEFT + PANEL_WIDTH, HEADING - 9);
    if (plot->path_count < plot->scenario->character_count) {
        fprintf(file, "first %u of %u characters&#8195;", plot->path_count, plot->scenario->character_count);
    }
    fputs("&#9675; start&#8195;&#9679; end", file);
    for (uint32_t mode = 0; mode <= LOPE_MODE_CUSTOM; mode++) {
        if (is_used[mode]) {
            fprintf(file, "&#8195;<tspan fill=\"%s\" font-weight=\"bold\">%s</tspan>", MODE_COLOURS[mode],
                    lope_mode_name((lope_mode)mode));
        }
    }
    fputs("</text>\n", file);
}

bool sim_plot_write(const sim_plot *plot, FILE *file, sim_problem *problem)
{
    const sim_view above = view_from_above(plot);
    const sim_view side = view_from_the_side(plot, &above);
    const double side_top = HEADING + above.height + HEADING;
    const double chart_top = side_top + side.height + HEADING;
    const double height = chart_top + CHART_HEIGHT + FOOTER;
    fprintf(file,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%g\" height=\"%g\" viewBox=\"0 0 %g %g\" "
            "font-family=\"sans-serif\" font-size=\"12\" fill=\"#1f2328\">\n"
            "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n",
            PAGE_WIDTH, height, PAGE_WIDTH, height);
    draw_legend(plot, file);
    const bool is_drawn = draw_view(plot, &above, &above, HEADING, file, problem) &&
                          draw_view(plot, &above, &side, side_top, file, problem);
    draw_speed_chart(plot, chart_top, file);
    fputs("</svg>\n", file);
    return is_drawn;
}
