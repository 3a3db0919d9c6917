#include "encounters.h"

#include <stdio.h>

const lope_query any_body = {.mask = UINT32_MAX};

static lope_capsule random_capsule(uint64_t *seed)
{
    const lope_vec3 a = random_vector(seed, -160, 160);
    const lope_vec3 axis = random_between(seed, 0, 1) < 0.5 ? xyz(0, 0, 1) : random_direction(seed);
    const double length = fmax(random_between(seed, -20, 120), 0);
    return (lope_capsule){a, plus(a, times(axis, length)), random_between(seed, 5, 70)};
}

/* A capsule that heads roughly for the origin. */
static encounter approaching(uint64_t *seed, test_shape shape)
{
    const lope_capsule capsule = random_capsule(seed);
    const lope_vec3 way = minus(random_vector(seed, -120, 120), capsule.a);
    return (encounter){shape, capsule, times(way, random_between(seed, 0.1, 2))};
}

static encounter elsewhere(encounter e, lope_pose pose)
{
    const lope_capsule capsule = {to_world(&pose, e.capsule.a), to_world(&pose, e.capsule.b),
                                  e.capsule.radius};
    return (encounter){shape_moved(&e.shape, &pose), capsule, turned(pose.rotation, e.move)};
}

static encounter perhaps_turned(uint64_t *seed, encounter e)
{
    return random_between(seed, 0, 1) < 0.5 ? e
                                            : elsewhere(e, (lope_pose){.rotation = random_rotation(seed)});
}

static encounter triangle_within(uint64_t *seed, double reach)
{
    const lope_vec3 a = random_vector(seed, -reach, reach);
    const lope_vec3 b = random_vector(seed, -reach, reach);
    return approaching(seed, triangle_shape(a, b, times(plus(a, b), -0.5)));
}

encounter plain_triangle(uint64_t *seed)
{
    return triangle_within(seed, 150);
}

static encounter tiny_triangle(uint64_t *seed)
{
    return triangle_within(seed, 0.3);
}

static encounter huge_triangle(uint64_t *seed)
{
    return triangle_within(seed, pow(10, random_between(seed, 3.5, 7)));
}

static encounter sliver(uint64_t *seed)
{
    const double length = random_between(seed, 20, 1500);
    const double width = pow(10, random_between(seed, -3, 0));
    const lope_vec3 tip = xyz(random_between(seed, -length, length), width, 0);
    const test_shape flat = triangle_shape(xyz(-length, 0, 0), xyz(length, 0, 0), tip);
    return approaching(seed, shape_moved(&flat, &(lope_pose){.rotation = random_rotation(seed)}));
}

static encounter edge_along_the_axis(uint64_t *seed)
{
    const double lean = random_between(seed, 0, 1) < 0.5 ? 0 : pow(10, random_between(seed, -5, 0));
    const lope_vec3 tip = random_vector(seed, -150, 150);
    encounter e = approaching(seed, triangle_shape(xyz(0, 0, -80), xyz(lean, 0, 80), tip));
    e.capsule.b = plus(e.capsule.a, xyz(0, 0, 100));
    return perhaps_turned(seed, e);
}

/* Straight down, which has a kernel of its own, past a point of an edge at any slope. */
static encounter drop_by_an_edge(uint64_t *seed)
{
    const double run = pow(10, random_between(seed, -2, 3));
    const lope_vec3 end = xyz(run, 0, random_between(seed, 0, 1) < 0.2 ? 0 : random_between(seed, -200, 200));
    const lope_vec3 tip = random_vector(seed, -150, 150);
    const double radius = pow(10, random_between(seed, 0.5, 2));
    const lope_vec3 aside = random_vector(seed, -radius, radius);
    const lope_vec3 base =
        plus(times(end, random_between(seed, -1.2, 1.2)), plus(aside, xyz(0, 0, 2 * radius)));
    const lope_capsule capsule = {base, plus(base, xyz(0, 0, random_between(seed, 0, 1) < 0.5 ? 0 : 100)),
                                  radius};
    return (encounter){triangle_shape(times(end, -1), end, tip), capsule,
                       xyz(0, 0, -random_between(seed, 1, 4) * radius)};
}

/* It passes an edge that lies along its way, or a face, at about its radius. */
static encounter grazing_move(uint64_t *seed)
{
    const double radius = random_between(seed, 10, 60);
    const double angle = fmin(random_between(seed, -90, 135), 90);
    const double gap = random_between(seed, -0.03, 0.03);
    const lope_vec3 out = xyz(0, -lope_cosine(angle), lope_sine(angle));
    const lope_vec3 start =
        plus(xyz(random_between(seed, -250, 0), angle == 90 ? 20 : 0, 0), times(out, radius + gap));
    const lope_vec3 move = plus(xyz(350, 0, 0), times(out, random_between(seed, -0.06, 0.02)));
    const lope_capsule capsule = {start, plus(start, times(out, 100)), radius};
    return perhaps_turned(
        seed, (encounter){triangle_shape(xyz(-100, 0, 0), xyz(100, 0, 0), xyz(0, 200, 0)), capsule, move});
}

static encounter long_move(uint64_t *seed)
{
    encounter e = plain_triangle(seed);
    const lope_vec3 run_up = times(direction_of(e.move), random_between(seed, 500, 40000));
    e.capsule = capsule_moved(&e.capsule, times(run_up, -1));
    e.move = plus(e.move, times(run_up, 1.5));
    return e;
}

static encounter box(uint64_t *seed)
{
    const lope_quat rotation = random_between(seed, 0, 1) < 0.5 ? NO_ROTATION : random_rotation(seed);
    return approaching(seed, box_shape(xyz(0, 0, 0), rotation, random_vector(seed, 0.5, 90)));
}

static encounter sphere(uint64_t *seed)
{
    return approaching(seed, capsule_shape(xyz(0, 0, 0), xyz(0, 0, 0), random_between(seed, 1, 110)));
}

static encounter huge_sphere(uint64_t *seed)
{
    const double radius = pow(10, random_between(seed, 3, 7));
    const lope_vec3 centre = times(random_direction(seed), radius);
    return approaching(seed, capsule_shape(centre, centre, radius));
}

static encounter capsule(uint64_t *seed)
{
    const lope_vec3 end = random_between(seed, 0, 1) < 0.5 ? xyz(0, 0, 60) : random_vector(seed, -100, 100);
    return approaching(seed, capsule_shape(times(end, -1), end, random_between(seed, 1, 70)));
}

encounter any_shape(uint64_t *seed)
{
    const double choice = random_between(seed, 0, 10);
    return choice < 7   ? plain_triangle(seed)
           : choice < 8 ? box(seed)
           : choice < 9 ? sphere(seed)
                        : capsule(seed);
}

static encounter far_from_the_origin(uint64_t *seed)
{
    const lope_vec3 place = random_vector(seed, -1.4e8, 1.4e8);
    const lope_pose pose = {place, random_rotation(seed)};
    return elsewhere(any_shape(seed), pose);
}

int run_for_each_family(const char *group, CMUnitTestFunction test)
{
    static encounter_family families[] = {
        {"triangles", plain_triangle},
        {"tiny_triangles", tiny_triangle},
        {"huge_triangles", huge_triangle},
        {"slivers", sliver},
        {"edges_along_the_axis", edge_along_the_axis},
        {"grazing_moves", grazing_move},
        {"drops", drop_by_an_edge},
        {"long_moves", long_move},
        {"boxes", box},
        {"spheres", sphere},
        {"huge_spheres", huge_sphere},
        {"capsules", capsule},
        {"shapes_far_from_the_origin", far_from_the_origin},
    };
    char names[COUNT_OF(families)][100];
    struct CMUnitTest tests[COUNT_OF(families)];
    for (uint32_t i = 0; i < COUNT_OF(families); i++) {
        (void)snprintf(names[i], sizeof names[i], "%s_for_%s", group, families[i].name);
        tests[i] = (struct CMUnitTest){.name = names[i], .test_func = test, .initial_state = &families[i]};
    }
    return RUN_TESTS(tests);
}
