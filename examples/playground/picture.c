#include "picture.h"

#include "shapes.h"

#include "sim/vectors.h"

/* In metres. */
#define LIMB_RADIUS 0.035
#define LADDER_HALF_WIDTH 0.28
#define RUNG_SPACING 0.3
#define RUNG_RADIUS 0.025

#define SAME_POINT 1e-4 /* In any unit. */
#define GRID_STRENGTH 0.16F
#define WATER_OPACITY 0.55
#define GHOST_OPACITY 0.2 /* Of triggers and navigation data. */

enum {
    LIMB_SIDES = 8,
    CAPSULE_SIDES = 24,
    LEAST_RING_LINES = 6,
    MOST_RUNGS = 1000
};

static const colour WATER = 0x2f9fd0, CRATE = 0xc08a4e, CRATE_FRAME = 0x8a5c2e, LADDER = 0xf0cf5a;
/* By a body's material number, in a cycle. */
static const colour MATERIALS[] = {0xd9d9d4, 0x9fb4cc, 0x8cc5a1, 0xe8c07d, 0xe08e82,
                                   0xf29249, 0xb5dde0, 0xc9efff, 0x6d7480};
static const colour PARTS[] = {
    [FIGURE_LEFT] = 0x2f7fe8, [FIGURE_RIGHT] = 0xee4b3c, [FIGURE_TRUNK] = 0x2c3340};
static const colour LINES[] = {[LOPE_LINE_CAPSULE] = 0x1fa85a,
                               [LOPE_LINE_SWEEP] = 0xffb000,
                               [LOPE_LINE_CONTACT] = 0xe81e63,
                               [LOPE_LINE_FLOOR] = 0x8e24aa};

/* What a body's triangles are relative to. Still bodies share one grid, so theirs is in whole metres. */
static lope_vec3 anchor_of(const sim_body *body, double metre)
{
    const lope_vec3 centre = sim_scaled(sim_box_centre(body->bounds), 1 / metre);
    const lope_vec3 whole = sim_scaled((lope_vec3){round(centre.x), round(centre.y), round(centre.z)}, metre);
    return body->surface.flags & LOPE_SURFACE_MOVING ? body->pivot : whole;
}

bool picture_init(picture *self, const game *played, sim_problem *problem)
{
    const sim_scenario *scenario = played->scenario;
    *self = (picture){.played = played};
    camera_init(&self->view, &scenario->space);
    if (!lighting_init(&self->light, &scenario->space, problem)) {
        return false;
    }
    self->first_list = glGenLists((GLsizei)scenario->body_count);
    for (uint32_t i = 0; i < scenario->body_count; i++) {
        glNewList(self->first_list + i, GL_COMPILE);
        shapes_body(&scenario->bodies[i], anchor_of(&scenario->bodies[i], scenario->space.units_per_metre));
        glEndList();
    }
    if (glGetError() == GL_OUT_OF_MEMORY) {
        return sim_fail(problem, SIM_FAILED, "OpenGL has no memory for the level");
    }
    return !played->locomotion ||
           figure_create(played->hero, played->locomotion, &self->stick_figure) == LOPE_OK ||
           sim_fail(problem, SIM_FAILED, "the figure: %s", scenario->log->message);
}

void picture_release(picture *self)
{
    figure_destroy(self->stick_figure);
    self->stick_figure = NULL;
}

void picture_advance(picture *self, double zoom, double seconds, double fraction)
{
    self->fraction = fraction;
    camera_follow(&self->view, self->played, zoom, seconds, fraction);
    if (self->stick_figure) {
        const lope_drawn drawn = lope_character_drawn(self->played->hero, fraction);
        figure_update(self->stick_figure, seconds, fraction, &drawn);
    }
}

static void rotate_between(lope_quat a, lope_quat b, double fraction)
{
    const lope_vec3 from = {a.x, a.y, a.z};
    const lope_vec3 to = {b.x, b.y, b.z};
    const double share = sim_dot(from, to) + a.w * b.w < 0 ? -fraction : fraction;
    const lope_vec3 axis = sim_along(sim_scaled(from, 1 - fraction), to, share);
    const double sine = sim_length(axis);
    if (sine > 0) {
        glRotated(2 * lope_arctangent(sine, a.w * (1 - fraction) + b.w * share), axis.x / sine, axis.y / sine,
                  axis.z / sine);
    }
}

/* Until the matrix is popped, shapes are in the coordinates of something that is between two ticks. */
static void push_placing(const picture *self, const placing *at, lope_vec3 offset)
{
    const lope_vec3 position =
        sim_along(at->before.position, sim_minus(at->now.position, at->before.position), self->fraction);
    const lope_vec3 seen = sim_minus(sim_along(position, offset, 1), self->view.position);
    glPushMatrix();
    glTranslated(seen.x, seen.y, seen.z);
    rotate_between(at->before.rotation, at->now.rotation, self->fraction);
}

static void draw_bodies(const picture *self, bool draws_ghosts)
{
    const sim_scenario *scenario = self->played->scenario;
    for (uint32_t i = 0; i < scenario->body_count; i++) {
        const sim_body *body = &scenario->bodies[i];
        const bool is_ghost = body->is_navigation || body->layers == SIM_LAYER_TRIGGER;
        if (self->played->bodies[i].is_there && is_ghost == draws_ghosts) {
            gl_colour(MATERIALS[body->surface.material % (sizeof MATERIALS / sizeof *MATERIALS)],
                      is_ghost ? GHOST_OPACITY : 1);
            push_placing(self, &self->played->bodies[i],
                         sim_minus(anchor_of(body, scenario->space.units_per_metre), body->pivot));
            glCallList(self->first_list + i);
            glPopMatrix();
        }
    }
}

static void draw_centred_box(lope_vec3 half)
{
    shapes_box((lope_box){sim_scaled(half, -1), half}, (lope_vec3){0, 0, 0});
}

static void draw_crates(const picture *self)
{
    const double half = COURSE_CRATE_HALF_SIZE;
    const double panel = 0.8 * half;
    for (uint32_t i = 0; i < self->played->crate_count; i++) {
        push_placing(self, &self->played->crates[i], (lope_vec3){0, 0, 0});
        gl_colour(CRATE_FRAME, 1);
        draw_centred_box(sim_scaled((lope_vec3){half, half, half}, 0.98));
        gl_colour(CRATE, 1);
        draw_centred_box((lope_vec3){half, panel, panel});
        draw_centred_box((lope_vec3){panel, half, panel});
        draw_centred_box((lope_vec3){panel, panel, half});
        glPopMatrix();
    }
}

static void draw_rod(const picture *self, lope_vec3 from, lope_vec3 to, double metres)
{
    const double radius = metres * self->played->scenario->space.units_per_metre;
    shapes_capsule((lope_capsule){from, to, radius}, LIMB_SIDES, self->view.position);
}

static void draw_ladder(const picture *self, const lope_ladder *drawn)
{
    const lope_space *space = &self->played->scenario->space;
    const double spacing = RUNG_SPACING * space->units_per_metre;
    const lope_vec3 side = sim_scaled(lope_space_direction(space, drawn->yaw + 90, 0),
                                      LADDER_HALF_WIDTH * space->units_per_metre);
    const lope_vec3 left = sim_along(drawn->foot, side, -1);
    const lope_vec3 right = sim_along(drawn->foot, side, 1);
    gl_colour(LADDER, 1);
    draw_rod(self, left, sim_along(left, space->up, drawn->height), 2 * RUNG_RADIUS);
    draw_rod(self, right, sim_along(right, space->up, drawn->height), 2 * RUNG_RADIUS);
    for (int rung = 1; rung * spacing < drawn->height && rung <= MOST_RUNGS; rung++) {
        draw_rod(self, sim_along(left, space->up, rung * spacing),
                 sim_along(right, space->up, rung * spacing), RUNG_RADIUS);
    }
}

static bool is_same_point(lope_vec3 a, lope_vec3 b)
{
    return sim_length(sim_minus(a, b)) < SAME_POINT;
}

/* The head is a ring of lines, which is too thin from behind. This fills the ring that `first` starts, if
 * any. */
static void fill_ring(const picture *self, const figure_line *first, const figure_line *end)
{
    lope_vec3 sum = first->from;
    for (const figure_line *line = first + 1; line < end && is_same_point(line[-1].to, line->from); line++) {
        sum = sim_along(sum, line->from, 1);
        if (line - first >= LEAST_RING_LINES && is_same_point(line->to, first->from)) {
            const lope_vec3 centre = sim_scaled(sum, 1 / (double)(line - first + 1));
            const double radius = sim_length(sim_minus(first->from, centre)) +
                                  LIMB_RADIUS * self->played->scenario->space.units_per_metre;
            shapes_capsule((lope_capsule){centre, centre, radius}, CAPSULE_SIDES, self->view.position);
        }
    }
}

static void draw_figure(const picture *self)
{
    uint32_t count = 0;
    const figure_line *lines = figure_lines(self->stick_figure, &count);
    for (uint32_t i = 0; i < count; i++) {
        gl_colour(PARTS[lines[i].part], 1);
        draw_rod(self, lines[i].from, lines[i].to, LIMB_RADIUS);
        fill_ring(self, &lines[i], lines + count);
    }
}

/* With a visor, to show where it faces. */
static void draw_capsule(const picture *self, const lope_character *character, colour shade)
{
    const lope_drawn drawn = lope_character_drawn(character, self->fraction);
    const lope_capsule capsule = lope_character_capsule(character);
    const lope_vec3 lag = sim_minus(lope_character_position(character), drawn.smoothed);
    const lope_vec3 ahead = lope_space_direction(lope_character_space(character), drawn.yaw, 0);
    const lope_vec3 visor = sim_along(drawn.eye, ahead, 0.8 * capsule.radius);
    gl_colour(shade, 1);
    shapes_capsule(capsule, CAPSULE_SIDES, sim_along(self->view.position, lag, 1));
    gl_colour(PARTS[FIGURE_TRUNK], 1);
    shapes_capsule((lope_capsule){drawn.eye, visor, 0.3 * capsule.radius}, LIMB_SIDES, self->view.position);
}

static void draw_props_and_characters(const picture *self)
{
    const sim_scenario *scenario = self->played->scenario;
    draw_crates(self);
    for (uint32_t i = 0; i < scenario->ladder_count; i++) {
        draw_ladder(self, &scenario->ladders[i]);
    }
    const lope_traversal_status held = lope_traversal_get_status(sim_run_traversal(self->played->run, 0));
    if (held.move == LOPE_TRAVERSAL_ROPE) {
        gl_colour(LADDER, 1);
        draw_rod(self, held.hands[0], held.point, RUNG_RADIUS);
    }
    if (self->stick_figure) {
        draw_figure(self);
    }
    for (uint32_t i = self->stick_figure ? 1 : 0; i < scenario->character_count; i++) {
        draw_capsule(self, sim_run_character(self->played->run, i), PARTS[i ? FIGURE_RIGHT : FIGURE_LEFT]);
    }
}

/* Its sides would flicker against a pool's walls, so it is drawn a little further off. */
static void draw_water(const picture *self)
{
    const sim_scenario *scenario = self->played->scenario;
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1, 4);
    gl_colour(WATER, WATER_OPACITY);
    for (uint32_t i = 0; i < scenario->water_count; i++) {
        shapes_box(scenario->water[i], self->view.position);
    }
    glDisable(GL_POLYGON_OFFSET_FILL);
}

/* They show the last tick, and the hero is drawn up to a tick before that. Its capsule is held back too. */
static void draw_debug_lines(const picture *self)
{
    const game *played = self->played;
    const lope_vec3 lag = sim_minus(lope_character_position(played->hero),
                                    lope_character_drawn(played->hero, self->fraction).position);
    glLineWidth(1.5F);
    glBegin(GL_LINES);
    for (const debug_line *line = played->lines; line < played->lines + played->line_count; line++) {
        const lope_vec3 origin = sim_along(self->view.position, lag, line->kind == LOPE_LINE_CAPSULE);
        gl_colour(LINES[line->kind], 1);
        gl_vertex(sim_minus(line->from, origin));
        gl_vertex(sim_minus(line->to, origin));
    }
    glEnd();
}

void picture_draw(picture *self, screen size)
{
    lighting_begin_shadows(&self->light, &self->view);
    draw_bodies(self, false);
    draw_props_and_characters(self);

    lighting_begin_view(&self->light, &self->view, size);
    lighting_set_grid(&self->light, GRID_STRENGTH);
    draw_bodies(self, false);
    lighting_set_grid(&self->light, 0);
    draw_props_and_characters(self);

    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glDepthMask(GL_FALSE);
    draw_water(self);
    draw_bodies(self, true);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);

    glUseProgram(0);
    glDisable(GL_DEPTH_TEST);
    draw_debug_lines(self);
}
