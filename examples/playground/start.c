/* Finds somewhere to stand in a level that names no start. */
#include "level.h"

#include "sim/run.h"
#include "sim/vectors.h"

#include <stdlib.h>

#define LEAST_FLATNESS 0.8 /* The cosine of a floor's slope. */
#define LIFT_METRES 0.1    /* Clears the capsule's round foot on such a slope. */
#define WRONG_SIDE_COST 1e13

enum {
    MOST_TRIES = 400,    /* Each one that has room costs a pass over the mesh. */
    NEAREST_TRIES = 200, /* The rest are spread over the whole level. */
};

typedef struct triangle {
    lope_vec3 corners[3], normal;
} triangle;

typedef struct candidate {
    double cost;
    lope_vec3 feet;
} candidate;

static triangle triangle_at(const sim_body *body, uint32_t index)
{
    triangle t;
    sim_body_triangle(body, index, t.corners);
    t.normal = sim_cross(sim_minus(t.corners[1], t.corners[0]), sim_minus(t.corners[2], t.corners[0]));
    return t;
}

/* How far along `up` the triangle lies from the point, or a negative number if it is not above it. */
static double height_over(const triangle *t, lope_vec3 point, lope_vec3 up)
{
    const double facing = sim_dot(t->normal, up);
    for (size_t i = 0; i < 3; i++) {
        const lope_vec3 edge = sim_minus(t->corners[(i + 1) % 3], t->corners[i]);
        if (facing == 0 || facing * sim_dot(sim_cross(edge, sim_minus(point, t->corners[i])), up) < 0) {
            return -1;
        }
    }
    return sim_dot(sim_minus(t->corners[0], point), t->normal) / facing;
}

/* A room's ceiling faces down, but the lid of a solid faces up. */
static bool is_inside_a_solid(const sim_body *body, lope_vec3 point, lope_vec3 up)
{
    double nearest = HUGE_VAL;
    bool faces_up = false;
    for (uint32_t i = 0; i < sim_body_triangle_count(body); i++) {
        const triangle t = triangle_at(body, i);
        const double height = height_over(&t, point, up);
        if (height > 0 && height < nearest) {
            nearest = height;
            faces_up = sim_dot(t.normal, up) > 0;
        }
    }
    return faces_up;
}

static int compare_costs(const void *left, const void *right)
{
    const candidate *a = left;
    const candidate *b = right;
    return (a->cost > b->cost) - (a->cost < b->cost);
}

/* Floors that face down come last: some files are wound the other way. */
static size_t list_floors(const sim_body *body, const lope_space *space, candidate *floors)
{
    const lope_vec3 centre = sim_box_centre(body->bounds);
    const lope_vec3 goal =
        sim_along(centre, space->up, sim_dot(sim_minus(body->bounds.min, centre), space->up));
    size_t count = 0;
    for (uint32_t i = 0; i < sim_body_triangle_count(body); i++) {
        const triangle t = triangle_at(body, i);
        const double facing = sim_dot(t.normal, space->up);
        if (fabs(facing) > LEAST_FLATNESS * sim_length(t.normal)) {
            const lope_vec3 sum = sim_along(sim_along(t.corners[0], t.corners[1], 1), t.corners[2], 1);
            const lope_vec3 feet =
                sim_along(sim_scaled(sum, 1.0 / 3), space->up, LIFT_METRES * space->units_per_metre);
            floors[count++] =
                (candidate){sim_length(sim_minus(feet, goal)) + (facing < 0 ? WRONG_SIDE_COST : 0), feet};
        }
    }
    qsort(floors, count, sizeof *floors, compare_costs);
    return count;
}

static lope_vec3 choose(const sim_scenario *scenario, const lope_character *character, candidate *floors)
{
    const sim_body *body = &scenario->bodies[0];
    const lope_vec3 up = scenario->space.up;
    const size_t count = list_floors(body, &scenario->space, floors);
    const size_t stride = 1 + count / (MOST_TRIES - NEAREST_TRIES);
    for (size_t i = 0; i < count; i += i < NEAREST_TRIES ? 1 : stride) {
        const lope_vec3 feet = floors[i].feet;
        if (lope_character_fits(character, feet, lope_character_settings(character)->half_height) &&
            !is_inside_a_solid(body, feet, up)) {
            return feet;
        }
    }
    const lope_vec3 centre = sim_box_centre(body->bounds);
    return sim_along(centre, up, sim_dot(sim_minus(body->bounds.max, centre), up));
}

bool level_find_start(sim_scenario *scenario, lope_vec3 *start, sim_problem *problem)
{
    candidate *floors = sim_allocate(sim_body_triangle_count(&scenario->bodies[0]), sizeof *floors, problem);
    sim_run *trial = floors ? sim_run_create(scenario, &(sim_run_options){0}, problem) : NULL;
    const bool is_found = trial != NULL;
    if (is_found) {
        *start = choose(scenario, sim_run_character(trial, 0), floors);
    }
    sim_run_destroy(trial);
    free(floors);
    return is_found;
}
