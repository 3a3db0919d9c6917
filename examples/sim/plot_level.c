/* Draws a level as flat faces, farthest first, with bodies where they start. From above it leaves out roofs
 * and upper floors that no path reaches. From the side it shows only what lies close to a path. */
#include "plot_state.h"

#include <stdlib.h>

enum {
    MOST_TRIANGLES_OF_A_PROP = 100, /* From the side, such a body shows whole or not at all. */
    CELL = 4,                       /* Pixels. */
    MOST_EXACT_FACES =
        20000 /* With more, those under two cells wide merge into cells, to keep the file small. */
};

static const double HEADROOM_METRES = 1.5;
static const double CORRIDOR_METRES = 0.75;
static const double FAR_OFF = 1e5; /* Pixels. Viewers lose their precision beyond. */

typedef struct paint {
    double depth;
    uint32_t colour;
    bool is_see_through;
} paint;

typedef struct face {
    paint paint;
    lope_vec3 points[3];
    uint32_t count; /* 3 is a triangle, and 2 the corners of a rectangle or the ends of a capsule. */
    double radius;
    size_t order;
} face;

typedef struct painter {
    const sim_view *above, *view;
    const sim_body *body;
    double lowest, highest; /* Of the paths, as depths from above. */
    double metre;           /* In pixels from above. */
    uint32_t *visits; /* For each cell from above, the samples in it and in those above it and to its left. */
    paint *cells;     /* Of `view`; NULL while faces are exact. */
    face *faces;      /* NULL while they are counted. */
    size_t count;
} painter;

static size_t cell_at(double pixels, double size)
{
    return (size_t)(fmin(fmax(pixels, 0), size) / CELL);
}

static size_t columns_of(const sim_view *view)
{
    return cell_at(view->width, view->width) + 2;
}

static size_t cells_of(const sim_view *view)
{
    return columns_of(view) * (cell_at(view->height, view->height) + 2);
}

static void survey_paths(painter *p, const sim_plot *plot)
{
    const sim_view *above = p->above;
    const size_t columns = columns_of(above);
    p->lowest = plot->path_count ? HUGE_VAL : 0;
    p->highest = plot->path_count ? -HUGE_VAL : 0;
    for (uint32_t path = 0; path < plot->path_count; path++) {
        for (uint32_t i = 0; i < plot->sample_count; i++) {
            const lope_vec3 at = sim_view_point(above, sim_plot_path(plot, path)[i].position);
            p->visits[(cell_at(at.y, above->height) + 1) * columns + cell_at(at.x, above->width) + 1]++;
            p->lowest = fmin(p->lowest, at.z);
            p->highest = fmax(p->highest, at.z);
        }
    }
    for (size_t i = columns; i < cells_of(above); i++) {
        if (i % columns) {
            p->visits[i] += p->visits[i - 1] + p->visits[i - columns] - p->visits[i - columns - 1];
        }
    }
}

static bool is_near_a_path(const painter *p, lope_box seen)
{
    const sim_view *above = p->above;
    const double reach = CORRIDOR_METRES * p->metre;
    const size_t left = cell_at(seen.min.x - reach, above->width);
    const size_t right = cell_at(seen.max.x + reach, above->width) + 1;
    const uint32_t *top = &p->visits[cell_at(seen.min.y - reach, above->height) * columns_of(above)];
    const uint32_t *bottom = &p->visits[(cell_at(seen.max.y + reach, above->height) + 1) * columns_of(above)];
    return bottom[right] - bottom[left] - top[right] + top[left] != 0;
}

static lope_box extent_in(const sim_view *view, const face *f)
{
    const lope_vec3 first = sim_view_point(view, f->points[0]);
    lope_box box = {first, first};
    for (uint32_t i = 1; i < f->count; i++) {
        box = sim_box_with(box, sim_view_point(view, f->points[i]));
    }
    const lope_vec3 rim = sim_scaled((lope_vec3){1, 1, 1}, f->radius * view->scale);
    return (lope_box){sim_minus(box.min, rim), sim_along(box.max, rim, 1)};
}

static bool is_inside(const sim_view *view, lope_box seen)
{
    return seen.max.x >= 0 && seen.max.y >= 0 && seen.min.x <= view->width && seen.min.y <= view->height;
}

static uint32_t mix(uint32_t from, uint32_t to, double share)
{
    uint32_t colour = 0;
    for (uint32_t shift = 0; shift < 24; shift += 8) {
        const double low = from >> shift & 0xff;
        colour |= (uint32_t)(low + ((to >> shift & 0xff) - low) * fmin(fmax(share, 0), 1)) << shift;
    }
    return colour;
}

/* From above, what is higher is darker. */
static paint paint_of(const painter *p, double height, double depth)
{
    const sim_body *body = p->body;
    if (!body) {
        return (paint){HUGE_VAL, 0x4dabf7, true};
    }
    if (body->is_navigation || !body->is_enabled || (body->layers & SIM_LAYER_TRIGGER)) {
        return (paint){HUGE_VAL, 0x8ce99a, true};
    }
    if (body->surface.flags & LOPE_SURFACE_MOVING) {
        return (paint){depth, 0xf2d48f, false};
    }
    const double share = (height - p->lowest) / (p->highest - p->lowest + p->metre);
    return (paint){depth, p->view == p->above ? mix(0xe9edf1, 0x9aa6b2, share) : 0xcbd3db, false};
}

static void merge_into_cells(const painter *p, lope_box seen, paint colour)
{
    const sim_view *view = p->view;
    for (size_t y = cell_at(seen.min.y, view->height); y <= cell_at(seen.max.y, view->height); y++) {
        for (size_t x = cell_at(seen.min.x, view->width); x <= cell_at(seen.max.x, view->width); x++) {
            paint *cell = &p->cells[y * columns_of(view) + x];
            *cell = !cell->colour || colour.depth > cell->depth ? colour : *cell;
        }
    }
}

static bool is_wanted(const painter *p, lope_box from_above)
{
    if (p->view == p->above) {
        return from_above.min.z < p->highest + HEADROOM_METRES * p->metre;
    }
    if (p->body && sim_body_triangle_count(p->body) <= MOST_TRIANGLES_OF_A_PROP) {
        from_above =
            extent_in(p->above, &(face){.points = {p->body->bounds.min, p->body->bounds.max}, .count = 2});
    }
    return is_inside(p->above, from_above) && is_near_a_path(p, from_above);
}

static void add_face(painter *p, face f)
{
    const lope_box from_above = extent_in(p->above, &f);
    const lope_box seen = extent_in(p->view, &f);
    if (!is_inside(p->view, seen) || !is_wanted(p, from_above)) {
        return;
    }
    /* A solid shows its top, and a triangle is as deep as its middle. */
    const double height = f.count == 3 ? sim_box_centre(from_above).z : from_above.max.z;
    f.paint = paint_of(p, height, p->view == p->above ? height : sim_box_centre(seen).z);
    f.order = p->count;
    if (p->cells && fmax(seen.max.x - seen.min.x, seen.max.y - seen.min.y) < 2 * CELL) {
        merge_into_cells(p, seen, f.paint);
    } else if (p->faces) {
        p->faces[p->count++] = f;
    } else {
        p->count++;
    }
}

static void add_body(painter *p, const sim_body *body)
{
    p->body = body;
    if (body->shape == SIM_SHAPE_BOX) {
        add_face(p, (face){.points = {body->bounds.min, body->bounds.max}, .count = 2});
    } else if (body->shape == SIM_SHAPE_CAPSULE) {
        add_face(
            p,
            (face){.points = {body->capsule.a, body->capsule.b}, .count = 2, .radius = body->capsule.radius});
    }
    for (uint32_t i = 0, count = sim_body_triangle_count(body); i < count; i++) {
        face triangle = {.count = 3};
        sim_body_triangle(body, i, triangle.points);
        add_face(p, triangle);
    }
}

static void add_level(painter *p, const sim_scenario *scenario)
{
    p->count = 0;
    for (uint32_t i = 0; i < scenario->body_count; i++) {
        add_body(p, &scenario->bodies[i]);
    }
    p->body = NULL;
    for (uint32_t i = 0; i < scenario->water_count; i++) {
        add_face(p, (face){.points = {scenario->water[i].min, scenario->water[i].max}, .count = 2});
    }
}

static int compare_depths(const void *left, const void *right)
{
    const face *a = left;
    const face *b = right;
    if (a->paint.depth != b->paint.depth) {
        return a->paint.depth < b->paint.depth ? -1 : 1;
    }
    return a->order < b->order ? -1 : 1;
}

static double within_reach(double pixels)
{
    return fmin(fmax(pixels, -FAR_OFF), FAR_OFF);
}

static void draw_face(const sim_view *view, const face *f, FILE *file)
{
    lope_vec3 at[3] = {{0}};
    for (uint32_t i = 0; i < f->count; i++) {
        at[i] = sim_view_point(view, f->points[i]);
        at[i] = (lope_vec3){within_reach(at[i].x), within_reach(at[i].y), 0};
    }
    const uint32_t colour = f->paint.colour;
    const uint32_t outline = mix(colour, 0x57606a, 0.45);
    fprintf(file, "<path%s d=\"M%.1f %.1f", f->paint.is_see_through ? " opacity=\".35\"" : "", at[0].x,
            at[0].y);
    if (f->count == 3) {
        /* A face that is seen edge on shows as a line. The others' edges would only clutter. */
        const double area = fabs(sim_cross(sim_minus(at[1], at[0]), sim_minus(at[2], at[0])).z);
        fprintf(file, "L%.1f %.1f %.1f %.1fz\" fill=\"#%06x\" stroke=\"#%06x\"/>\n", at[1].x, at[1].y,
                at[2].x, at[2].y, colour, area < 0.01 ? outline : colour);
    } else if (f->radius > 0) {
        fprintf(file, "L%.1f %.1f\" stroke=\"#%06x\" stroke-linecap=\"round\" stroke-width=\"%.1f\"/>\n",
                at[1].x, at[1].y, mix(colour, outline, 0.5), within_reach(2 * f->radius * view->scale));
    } else {
        fprintf(file, "H%.1fV%.1fH%.1fz\" fill=\"#%06x\" stroke=\"#%06x\"/>\n", at[1].x, at[1].y, at[0].x,
                colour, outline);
    }
}

/* One stroke for each run of cells of one colour. */
static void draw_cells(const painter *p, FILE *file)
{
    const size_t columns = columns_of(p->view);
    fprintf(file, "<g stroke-width=\"%d\" shape-rendering=\"crispEdges\">\n", CELL);
    for (size_t first = 0, end = 1; first < cells_of(p->view); first = end++) {
        const uint32_t colour = p->cells[first].colour;
        while (end % columns && p->cells[end].colour == colour) {
            end++;
        }
        if (colour) {
            fprintf(file, "<path d=\"M%zu %zuh%zu\" stroke=\"#%06x\"/>\n", first % columns * CELL,
                    first / columns * CELL + CELL / 2, (end - first) * CELL, colour);
        }
    }
    fputs("</g>\n", file);
}

static bool collect(painter *p, const sim_plot *plot, sim_problem *problem)
{
    p->visits = sim_allocate(cells_of(p->above), sizeof *p->visits, problem);
    if (!p->visits) {
        return false;
    }
    survey_paths(p, plot);
    add_level(p, plot->scenario);
    if (p->count > MOST_EXACT_FACES) {
        p->cells = sim_allocate(cells_of(p->view), sizeof *p->cells, problem);
        add_level(p, plot->scenario);
    }
    p->faces = sim_allocate(p->count, sizeof *p->faces, problem);
    add_level(p, plot->scenario);
    return p->faces && problem->status == SIM_DONE;
}

bool sim_plot_level(const sim_plot *plot, const sim_view *above, const sim_view *view, FILE *file,
                    sim_problem *problem)
{
    painter p = {.above = above, .view = view, .metre = above->scale * plot->scenario->space.units_per_metre};
    const bool is_collected = collect(&p, plot, problem);
    if (is_collected) {
        qsort(p.faces, p.count, sizeof *p.faces, compare_depths);
        fputs("<g stroke-width=\".8\" stroke-linejoin=\"round\">\n", file);
        for (size_t i = 0; i < p.count; i++) {
            draw_face(view, &p.faces[i], file);
        }
        fputs("</g>\n", file);
    }
    if (is_collected && p.cells) {
        draw_cells(&p, file);
    }
    free(p.visits);
    free(p.cells);
    free(p.faces);
    return is_collected;
}
