/* What the geometry depth makes of the shapes that a host hands over. */
#include "encounters.h"

#include <string.h>

enum {
    HEAP_SIZE = 3000,
    MAX_HITS = 6
};

static test_shape heap[HEAP_SIZE];
static lope_hit hit;

static lope_capsule upright(double x, double y, double feet)
{
    return (lope_capsule){{x, y, feet + 30}, {x, y, feet + 150}, 30};
}

static bool sweeps_into(test_shape shape, lope_capsule capsule, lope_vec3 move)
{
    const lope_collision collision = list_collision(&(shape_list){&shape, 1});
    return lope_collision_sweep(&collision, &any_body, &capsule, move, &hit);
}

static test_shape level_triangle(uint32_t flags)
{
    test_shape shape = triangle_shape(xyz(-500, -500, 0), xyz(500, -500, 0), xyz(0, 500, 0));
    shape.surface = (lope_surface){7, 9, flags};
    return shape;
}

static shape_list pile_up(uint64_t *seed)
{
    for (uint32_t i = 0; i < HEAP_SIZE; i++) {
        heap[i] = any_shape(seed).shape;
        heap[i].surface.body = i + 1;
    }
    return (shape_list){heap, HEAP_SIZE};
}

static void shuffle(uint64_t *seed, shape_list *list)
{
    for (uint32_t i = list->count - 1; i > 0; i--) {
        const uint32_t other = (uint32_t)random_between(seed, 0, i + 1);
        const test_shape kept = list->shapes[i];
        list->shapes[i] = list->shapes[other];
        list->shapes[other] = kept;
    }
}

TEST(a_hit_names_the_surface_and_both_normals)
{
    assert_true(sweeps_into(level_triangle(LOPE_SURFACE_NO_STEP), upright(0, -518, 94), xyz(0, 0, -200)));
    assert_near(hit.fraction, 0.5, 1e-4);
    assert_vector_near(hit.point, xyz(0, -500, 0), ROUNDING);
    assert_vector_near(hit.normal, xyz(0, -0.6, 0.8), 1e-3);
    assert_vector_near(hit.face_normal, xyz(0, 0, 1), 1e-6);
    assert_true(hit.surface.body == 7 && hit.surface.material == 9 &&
                hit.surface.flags == LOPE_SURFACE_NO_STEP);
}

TEST(a_triangle_blocks_from_both_sides)
{
    assert_true(sweeps_into(level_triangle(0), upright(0, 0, -280), xyz(0, 0, 400)));
    assert_near(hit.fraction, 0.25, 1e-5);
    assert_vector_near(hit.face_normal, xyz(0, 0, -1), 1e-6);
}

TEST(a_one_sided_triangle_blocks_from_its_front_alone)
{
    test_shape sheet = level_triangle(LOPE_SURFACE_ONE_SIDED);
    assert_true(sweeps_into(sheet, upright(0, 0, 100), xyz(0, 0, -400)));
    assert_false(sweeps_into(sheet, upright(0, 0, -280), xyz(0, 0, 400)));
    assert_false(sweeps_into(sheet, upright(0, 0, -90), xyz(0, 0, 400)));
    assert_false(sweeps_into(sheet, upright(0, -600, -90), xyz(0, 400, 0)));

    const lope_collision collision = list_collision(&(shape_list){&sheet, 1});
    assert_true(lope_collision_ray(&collision, &any_body, xyz(0, 0, 10), xyz(0, 0, -20), &hit));
    assert_false(lope_collision_ray(&collision, &any_body, xyz(0, 0, -10), xyz(0, 0, 20), &hit));
}

TEST(triangles_without_an_area_or_with_nan_are_skipped)
{
    const lope_vec3 a = {-100, 0, 0}, b = {100, 0, 0};
    const test_shape broken[] = {
        triangle_shape(a, a, b),
        triangle_shape(NOTHING, NOTHING, NOTHING),
        triangle_shape(a, b, xyz(50, 0, 0)),
        triangle_shape(a, b, xyz(0, NAN, 0)),
        triangle_shape(a, b, xyz(0, INFINITY, 0)),
    };
    for (uint32_t i = 0; i < COUNT_OF(broken); i++) {
        assert_false(sweeps_into(broken[i], upright(0, 0, 100), xyz(0, 0, -400)));
        assert_false(sweeps_into(broken[i], upright(0, 0, -90), xyz(0, 0, -400)));
    }
}

TEST(solids_with_nan_are_skipped)
{
    const test_shape broken[] = {
        box_shape(xyz(NAN, 0, 0), NO_ROTATION, xyz(50, 50, 50)),
        box_shape(NOTHING, (lope_quat){NAN, 0, 0, 1}, xyz(50, 50, 50)),
        box_shape(NOTHING, NO_ROTATION, xyz(50, NAN, 50)),
        capsule_shape(NOTHING, xyz(0, 0, NAN), 50),
        capsule_shape(NOTHING, NOTHING, NAN),
    };
    for (uint32_t i = 0; i < COUNT_OF(broken); i++) {
        assert_false(sweeps_into(broken[i], upright(0, 0, 100), xyz(0, 0, -400)));
    }
}

TEST(a_capsule_that_touches_a_wall_slides_over_its_seams)
{
    for (uint32_t i = 0; i < 40; i++) {
        const double x = 10.0 * i;
        heap[i] = triangle_shape(xyz(x, 30, 0), xyz(x + 10, 30, 0), xyz(x, 30, 200));
    }
    const lope_collision collision = list_collision(&(shape_list){heap, 40});
    const lope_capsule capsule = upright(-50, 0, 0);
    assert_false(lope_collision_sweep(&collision, &any_body, &capsule, xyz(500, 0, 0), &hit));
}

TEST(a_ray_cannot_slip_between_two_triangles)
{
    uint64_t seed = 4;
    for (uint32_t i = 0; i < 500; i++) {
        const lope_vec3 end = random_vector(&seed, -300, 300);
        const lope_vec3 side = random_vector(&seed, -300, 300);
        heap[0] = triangle_shape(end, times(end, -1), side);
        heap[1] = triangle_shape(times(end, -1), end, times(side, -1));
        const lope_collision collision = list_collision(&(shape_list){heap, 2});
        const lope_vec3 way = times(random_direction(&seed), 100);
        const lope_vec3 on_seam = times(end, random_between(&seed, -0.9, 0.9));
        assert_true(lope_collision_ray(&collision, &any_body, minus(on_seam, way), times(way, 2), &hit));
    }
}

TEST(a_shallow_ray_that_clips_an_edge_ends_at_the_edge)
{
    heap[0] = triangle_shape(xyz(0, -100, 0), xyz(0, 100, 0), xyz(-5, 0, 0));
    const lope_collision collision = list_collision(&(shape_list){heap, 1});
    assert_true(lope_collision_ray(&collision, &any_body, xyz(-100, 0, 0.21), xyz(200, 0, -0.4), &hit));
    assert_between(hit.point.x, -5.1, 0.1);
}

TEST(a_ray_passes_a_solid_that_holds_its_start)
{
    heap[0] = box_shape(NOTHING, NO_ROTATION, xyz(50, 50, 50));
    heap[1] = capsule_shape(NOTHING, NOTHING, 70);
    heap[2] = box_shape(xyz(150, 0, 0), NO_ROTATION, xyz(50, 50, 50));
    const lope_collision collision = list_collision(&(shape_list){heap, 3});
    assert_true(lope_collision_ray(&collision, &any_body, NOTHING, xyz(400, 0, 0), &hit));
    assert_vector_near(hit.point, xyz(100, 0, 0), ROUNDING);
}

/* Among thousands in one place, the only shape that reaches out is found wherever it stands in the list. */
TEST(no_shape_is_dropped_when_there_are_more_than_a_buffer_holds)
{
    uint64_t seed = 5;
    shape_list list = pile_up(&seed);
    const lope_collision collision = list_collision(&list);
    const lope_capsule capsule = upright(0, 0, 330);
    const test_shape tall[] = {triangle_shape(xyz(-90, 0, 0), xyz(90, 0, 0), xyz(0, 0, 300)),
                               box_shape(NOTHING, NO_ROTATION, xyz(9, 9, 300)),
                               capsule_shape(NOTHING, xyz(0, 0, 290), 10)};
    for (uint32_t i = 0; i < HEAP_SIZE; i += 97) {
        const test_shape replaced = heap[i];
        heap[i] = tall[i % 3];
        assert_true(lope_collision_sweep(&collision, &any_body, &capsule, xyz(0, 0, -390), &hit));
        assert_vector_near(hit.point, xyz(0, 0, 300), ALLOWED_GRAZE);
        heap[i] = replaced;
    }
}

TEST(overlaps_come_deepest_first)
{
    uint64_t seed = 6;
    for (uint32_t i = 0; i < HEAP_SIZE; i++) {
        const double height = 20.0 * (i + 1) / HEAP_SIZE;
        heap[i] = triangle_shape(xyz(-99, -99, height), xyz(99, -99, height), xyz(0, 99, height));
        heap[i].surface.body = i + 1;
    }
    shape_list list = {heap, HEAP_SIZE};
    shuffle(&seed, &list);
    const lope_collision collision = list_collision(&list);
    const lope_capsule capsule = upright(0, 0, 0);
    lope_hit hits[MAX_HITS];
    assert_int_equal(lope_collision_overlap(&collision, &any_body, &capsule, hits, MAX_HITS), MAX_HITS);
    for (uint32_t i = 0; i < MAX_HITS; i++) {
        assert_int_equal(hits[i].surface.body, HEAP_SIZE - i);
    }
}

static void ask_everything(shape_list *list, const lope_capsule *capsule, lope_vec3 move, lope_hit *hits)
{
    const lope_collision collision = list_collision(list);
    const lope_capsule sunk = capsule_moved(capsule, move);
    memset(hits, 0, (2 + MAX_HITS) * sizeof *hits);
    assert_true(lope_collision_sweep(&collision, &any_body, capsule, move, &hits[0]));
    assert_true(lope_collision_ray(&collision, &any_body, capsule->a, times(move, 2), &hits[1]));
    assert_true(lope_collision_overlap(&collision, &any_body, &sunk, &hits[2], MAX_HITS) > 0);
}

static void check_any_order(uint64_t *seed, shape_list list, lope_capsule capsule, lope_vec3 move)
{
    lope_hit first[2 + MAX_HITS], again[2 + MAX_HITS];
    ask_everything(&list, &capsule, move, first);
    for (int round = 0; round < 4; round++) {
        shuffle(seed, &list);
        ask_everything(&list, &capsule, move, again);
        assert_memory_equal(first, again, sizeof first);
    }
}

TEST(the_order_of_a_heap_changes_no_bit)
{
    uint64_t seed = 7;
    const shape_list list = pile_up(&seed);
    check_any_order(&seed, list, upright(20, -10, 330), xyz(0, 0, -300));
}

TEST(the_order_of_shapes_that_tie_changes_no_bit)
{
    uint64_t seed = 8;
    for (uint32_t i = 0; i < 24; i++) {
        const lope_vec3 spoke = turned(turn_about(xyz(0, 0, 1), 30.0 * i), xyz(200, 0, 0));
        heap[i] = triangle_shape(NOTHING, spoke, turned(turn_about(xyz(0, 0, 1), 30), spoke));
        heap[i].surface = (lope_surface){.body = i % 5, .material = i};
    }
    check_any_order(&seed, (shape_list){heap, 24}, upright(0, 0, 50), xyz(0, 0, -60));
}

TEST(tolerances_scale_to_metres)
{
    test_shape wall = box_shape(xyz(2, 0.8, 0), NO_ROTATION, xyz(0.5, 0.501, 0.5));
    lope_collision collision = list_collision(&(shape_list){&wall, 1});
    const lope_capsule ball = {NOTHING, NOTHING, 0.3};
    assert_false(lope_collision_sweep(&collision, &any_body, &ball, xyz(4, 0, 0), &hit));
    collision.units_per_metre = 1;
    assert_true(lope_collision_sweep(&collision, &any_body, &ball, xyz(4, 0, 0), &hit));
}

TEST(queries_with_bad_arguments_find_nothing)
{
    test_shape sheet = level_triangle(0);
    const lope_collision c = list_collision(&(shape_list){&sheet, 1});
    const lope_capsule sunk = upright(0, 0, -10);
    const lope_vec3 down = {0, 0, -100};
    assert_true(lope_collision_sweep(&c, &any_body, &sunk, down, &hit));

    const lope_capsule bad[] = {{sunk.a, sunk.b, 0},       {sunk.a, sunk.b, -30},
                                {sunk.a, sunk.b, NAN},     {sunk.a, sunk.b, INFINITY},
                                {{NAN, 0, 0}, sunk.b, 30}, {sunk.a, {0, 0, 1e300}, 30}};
    for (uint32_t i = 0; i < COUNT_OF(bad); i++) {
        assert_false(lope_collision_sweep(&c, &any_body, &bad[i], down, &hit));
        assert_int_equal(lope_collision_overlap(&c, &any_body, &bad[i], &hit, 1), 0);
    }
    assert_false(lope_collision_sweep(NULL, &any_body, &sunk, down, &hit));
    assert_false(lope_collision_sweep(&c, NULL, &sunk, down, &hit));
    assert_false(lope_collision_sweep(&c, &any_body, NULL, down, &hit));
    assert_false(lope_collision_sweep(&c, &any_body, &sunk, down, NULL));
    assert_false(lope_collision_sweep(&c, &any_body, &sunk, xyz(0, 0, NAN), &hit));
    assert_int_equal(lope_collision_overlap(&c, &any_body, &sunk, NULL, 1), 0);
    assert_int_equal(lope_collision_overlap(&c, &any_body, &sunk, &hit, 0), 0);
    assert_false(lope_collision_ray(&c, &any_body, xyz(NAN, 0, 10), down, &hit));
    assert_false(lope_collision_ray(&c, &any_body, xyz(0, 0, 10), xyz(0, 0, -INFINITY), &hit));
    assert_false(lope_collision_ray(&c, &any_body, xyz(0, 0, 10), NOTHING, &hit));
}

TEST(every_choice_of_instructions_has_a_name)
{
    assert_string_equal(lope_simd_name(LOPE_SIMD_NONE), "scalar");
    assert_non_null(strstr("sse2 neon simd128 scalar", lope_simd_name(LOPE_SIMD_NARROW)));
    assert_non_null(strstr("avx2 sse2 neon simd128 scalar", lope_simd_name(LOPE_SIMD_BEST)));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hit_names_the_surface_and_both_normals),
        cmocka_unit_test(a_triangle_blocks_from_both_sides),
        cmocka_unit_test(a_one_sided_triangle_blocks_from_its_front_alone),
        cmocka_unit_test(triangles_without_an_area_or_with_nan_are_skipped),
        cmocka_unit_test(solids_with_nan_are_skipped),
        cmocka_unit_test(a_capsule_that_touches_a_wall_slides_over_its_seams),
        cmocka_unit_test(a_ray_cannot_slip_between_two_triangles),
        cmocka_unit_test(a_shallow_ray_that_clips_an_edge_ends_at_the_edge),
        cmocka_unit_test(a_ray_passes_a_solid_that_holds_its_start),
        cmocka_unit_test(no_shape_is_dropped_when_there_are_more_than_a_buffer_holds),
        cmocka_unit_test(overlaps_come_deepest_first),
        cmocka_unit_test(the_order_of_a_heap_changes_no_bit),
        cmocka_unit_test(the_order_of_shapes_that_tie_changes_no_bit),
        cmocka_unit_test(tolerances_scale_to_metres),
        cmocka_unit_test(queries_with_bad_arguments_find_nothing),
        cmocka_unit_test(every_choice_of_instructions_has_a_name),
    };
    return RUN_TESTS(tests);
}
