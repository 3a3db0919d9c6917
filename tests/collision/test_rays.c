/* Rays against plain geometry in doubles. */
#include "encounters.h"

enum {
    CASES = 1000
};

/* A ray has a little width, so that it cannot slip between two triangles. */
#define RAY_WIDTH (0.02 + ALLOWED_SHORTFALL)
/* It may go on this far, to the plane of a face whose edge it clipped. */
#define RAY_REACH 0.1

static lope_vec3 middle_of(const test_shape *shape)
{
    if (shape->kind == SHAPE_TRIANGLE) {
        return times(plus(plus(shape_corner(shape, 0), shape_corner(shape, 1)), shape_corner(shape, 2)),
                     1.0 / 3);
    }
    return shape->kind == SHAPE_BOX ? shape->pose.position : shape->capsule.a;
}

static double point_gap(const test_shape *shape, lope_vec3 point)
{
    return shape_gap(shape, &(lope_capsule){point, point, 0});
}

static bool check_ray(test_shape shape, lope_vec3 from, lope_vec3 move)
{
    const lope_collision collision = list_collision(&(shape_list){&shape, 1});
    lope_hit hit;
    if (!lope_collision_ray(&collision, &any_body, from, move, &hit)) {
        assert_between(shape_gap(&shape, &(lope_capsule){from, plus(from, move), 0}), 1e-5, INFINITY);
        return false;
    }
    const lope_vec3 end = plus(from, times(move, hit.fraction));
    const lope_vec3 just_before = minus(end, times(move, RAY_REACH / -inner(hit.normal, move)));
    assert_between(shape_gap(&shape, &(lope_capsule){from, just_before, 0}), 1e-9, INFINITY);
    assert_between(point_gap(&shape, end), -ROUNDING, RAY_REACH);
    assert_vector_near(hit.point, end, RAY_WIDTH);
    assert_between(point_gap(&shape, plus(end, hit.normal)), 0.8, 1 + RAY_WIDTH);
    assert_between(inner(hit.normal, move), -INFINITY, 0);
    return true;
}

static void check_family(void **state)
{
    const encounter_family *family = *state;
    uint64_t seed = 3;
    uint32_t hits = 0;
    for (uint32_t i = 0; i < CASES; i++) {
        const encounter e = family->make(&seed);
        const lope_vec3 aimed =
            times(direction_of(minus(middle_of(&e.shape), e.capsule.a)), 2 * size_of(e.move));
        if (point_gap(&e.shape, e.capsule.a) > RAY_WIDTH) {
            hits += check_ray(e.shape, e.capsule.a, i % 2 ? aimed : e.move);
        }
    }
    assert_in_range(hits, CASES / 20, CASES - CASES / 20);
}

int main(void)
{
    return run_for_each_family("rays_find_the_first_surface", check_family);
}
