/* Shared shapes, hulls, and bodies of several parts. */
#include "scene/scene_fixture.h"

#include <math.h>
#include <stdlib.h>

static lope_shape *shape_from(scene_fixture *f, lope_shape_def def)
{
    lope_shape *shape;
    def.size = sizeof def;
    assert_ok(lope_scene_create_shape(f->scene, &def, &shape));
    return shape;
}

static lope_part_def part_of(lope_shape *shape, lope_pose pose, lope_vec3 scale)
{
    lope_part_def part;
    assert_ok(lope_part_def_init(&part, sizeof part, shape));
    part.pose = pose;
    part.scale = scale;
    return part;
}

static double depth_at(scene_fixture *f, lope_vec3 point)
{
    return lope_collision_overlap(f->collision, &f->query, &(lope_capsule){point, point, 1}, &f->hit, 1)
               ? f->hit.depth
               : 0;
}

static lope_vec3 random_vector(uint64_t *seed, double size)
{
    const double x = random_between(seed, -size, size);
    const double y = random_between(seed, -size, size);
    return xyz(x, y, random_between(seed, -size, size));
}

TEST(a_copy_lies_where_its_scaled_triangles_would_and_keeps_its_front)
{
    scene_fixture *f = *state;
    const hills made = make_hills(12);
    lope_shape *shapes[] = {shape_from(f, (lope_shape_def){.mesh = &made.mesh}),
                            shape_from(f, (lope_shape_def){.height_field = &made.field})};
    const lope_vec3 scales[] = {{1, 1, 1}, {2, 0.5, 3}, {-1, 1, 1}, {-0.5, -2, 1}, {40, -30, 0.01}};
    for (size_t i = 0; i < 10; i++) {
        const lope_vec3 s = scales[i / 2];
        lope_body_def body = body_with(1, LOPE_SURFACE_ONE_SIDED);
        body.pose = pose_at(7, 0, 5, 90);
        const lope_part_def part = part_of(shapes[i % 2], pose_at(i % 3 ? 0 : 20, 0, 0, 0), s);
        assert_ok(lope_scene_add_parts(f->scene, &body, &part, 1));
        for (int k = 1; k < 11; k++) {
            const double x = 100.0 * k;
            const double y = 100.0 * (k * 7 % 10 + 1);
            assert_near(height_at(f, 7 - y * s.y, part.pose.position.x + x * s.x),
                        5 + hill_height(x, y) * s.z, 0.1);
        }
        assert_ok(lope_scene_remove_body(f->scene, 1));
    }
    release_hills(&made);
}

TEST(a_copy_costs_at_most_512_bytes)
{
    scene_fixture *f = *state;
    const hills made = make_hills(33);
    const lope_part_def part =
        part_of(shape_from(f, (lope_shape_def){.mesh = &made.mesh}), pose_at(0, 0, 0, 0), xyz(1, -2, 1));
    const size_t before = f->watcher.live_bytes;
    uint64_t seed = 1;
    for (uint64_t id = 1; id <= 5000; id++) {
        lope_body_def body = body_with(id, 0);
        body.pose.position = random_vector(&seed, 1e5);
        assert_ok(lope_scene_add_parts(f->scene, &body, &part, 1));
        assert_true(id < 100 || f->watcher.live_bytes - before <= 512 * id);
    }
    release_hills(&made);
}

TEST(a_shape_goes_with_its_last_user)
{
    scene_fixture *f = *state;
    const lope_box box = cube_at(xyz(0, 0, 0), 50);
    const lope_body_def body = body_with(1, 0);
    const lope_part_def part =
        part_of(shape_from(f, (lope_shape_def){.box = &box}), pose_at(0, 0, 0, 0), xyz(1, 1, 2));
    assert_ok(lope_scene_add_parts(f->scene, &body, &part, 1));
    const size_t blocks = f->watcher.live_blocks;
    lope_scene_release_shape(f->scene, part.shape);
    assert_near(height_at(f, 0, 0), 100, 0.01);
    assert_ok(lope_scene_remove_body(f->scene, 1));
    assert_int_equal(f->watcher.live_blocks, blocks - 1);
}

static lope_result add_vehicle(scene_fixture *f, lope_shape *deck, lope_shape *ball)
{
    lope_body_def body = body_with(7, LOPE_SURFACE_MOVING);
    body.material = 3;
    lope_part_def parts[] = {part_of(deck, pose_at(0, 0, 0, 0), xyz(4, 2, 0.2)),
                             part_of(deck, pose_at(150, 0, 50, 45), xyz(1, 1, 1)),
                             part_of(ball, pose_at(-150, 0, 0, 0), xyz(-2, 2, 2))};
    parts[1].material = 4;
    parts[2].material = 0;
    return lope_scene_add_parts(f->scene, &body, parts, 3);
}

TEST(a_vehicle_has_a_material_for_each_part_and_moves_as_one)
{
    scene_fixture *f = *state;
    const lope_box box = cube_at(xyz(0, 0, 0), 50);
    lope_shape *deck = shape_from(f, (lope_shape_def){.box = &box});
    lope_shape *ball = shape_from(f, (lope_shape_def){.capsule = &(lope_capsule){.radius = 20}});
    size_t failing = 0;
    do {
        f->watcher.fail_at = f->watcher.allocations + ++failing;
    } while (add_vehicle(f, deck, ball) == LOPE_ERROR_OUT_OF_MEMORY);
    f->watcher.fail_at = 0;
    const lope_pose moved = pose_at(1000, 0, 0, 90);
    assert_ok(lope_scene_move_body(f->scene, 7, 1, 1, &moved));
    f->query.tick = 1;
    const double wanted[][3] = {{0, 10, 3}, {150, 100, 4}, {-150, 40, 0}};
    for (size_t i = 0; i < 3; i++) {
        assert_near(height_at(f, 1000, wanted[i][0]), wanted[i][1], 0.01);
        assert_true(f->hit.surface.body == 7 && f->hit.surface.material == wanted[i][2]);
    }
}

/* Corners of a lattice lie in many common planes and lines. */
TEST(a_hull_holds_all_between_its_points_and_nothing_beyond_them)
{
    scene_fixture *f = *state;
    uint64_t seed = 5;
    for (uint32_t round = 0; round < 60; round++) {
        lope_vec3 points[80];
        const uint32_t count = 12 + round;
        for (uint32_t i = 0; i < count; i++) {
            const lope_vec3 p = random_vector(&seed, 2);
            points[i] = round % 2 ? xyz(100 * floor(p.x), 100 * floor(p.y), 100 * floor(p.z))
                                  : xyz(100 * p.x, 100 * p.y, 100 * p.z);
        }
        const lope_vec3 s = round % 3 ? xyz(1, 1, 1) : xyz(-2, 1, 0.5);
        const lope_body_def body = body_with(1, 0);
        const lope_part_def part =
            part_of(shape_from(f, (lope_shape_def){.hull_points = points, .hull_point_count = count}),
                    pose_at(0, 0, 0, 0), s);
        assert_ok(lope_scene_add_parts(f->scene, &body, &part, 1));
        for (uint32_t i = 0; i + 2 < count; i++) {
            const lope_vec3 *p = &points[i];
            assert_true(
                depth_at(f, xyz(s.x * (p[0].x + p[1].x + p[2].x) / 3, s.y * (p[0].y + p[1].y + p[2].y) / 3,
                                s.z * (p[0].z + p[1].z + p[2].z) / 3)) > 0.99);
            const lope_vec3 way = random_vector(&seed, 1);
            double furthest = -HUGE_VAL;
            for (p = points; p < points + count; p++) {
                furthest = fmax(furthest, s.x * p->x * way.x + s.y * p->y * way.y + s.z * p->z * way.z);
            }
            const double size = sqrt(way.x * way.x + way.y * way.y + way.z * way.z);
            const double out = (furthest / size + 1.1) / size;
            assert_true(depth_at(f, xyz(way.x * out, way.y * out, way.z * out)) == 0);
        }
        assert_ok(lope_scene_remove_body(f->scene, 1));
    }
}

TEST(a_hull_of_the_most_points_pushes_out_the_shortest_way)
{
    scene_fixture *f = *state;
    lope_vec3 points[LOPE_MAX_HULL_POINTS] = {{0, 0, -900}};
    for (int i = 1; i < LOPE_MAX_HULL_POINTS; i++) {
        points[i] = xyz(500 * lope_cosine(0.35 * i), 500 * lope_sine(0.35 * i), 0);
    }
    assert_ok(lope_scene_add_hull(f->scene, NULL, points, LOPE_MAX_HULL_POINTS));
    assert_near(depth_at(f, xyz(0, 0, -100)), 101, 0.01);
    assert_vector_near(f->hit.normal, xyz(0, 0, 1), 1e-6);
}

TEST(bad_shapes_and_parts_are_refused_by_name)
{
    scene_fixture *f = *state;
    const lope_vec3 flat[] = {{0, 0, 0}, {3, 0, 1}, {0, 7, 1}, {3, 7, 2}, {NAN, 0, 0}};
    assert_refused(&f->watcher, lope_scene_add_hull(f->scene, NULL, flat, 4), LOPE_ERROR_ARGUMENT,
                   "one plane");
    assert_refused(&f->watcher, lope_scene_add_hull(f->scene, NULL, flat, 5), LOPE_ERROR_ARGUMENT, "point");
    assert_refused(&f->watcher, lope_scene_add_hull(f->scene, NULL, flat, 5000), LOPE_ERROR_ARGUMENT, "1024");
    lope_shape_def def;
    lope_shape *ball = shape_from(f, (lope_shape_def){.capsule = &(lope_capsule){.radius = 20}});
    assert_ok(lope_shape_def_init(&def, sizeof def));
    assert_refused(&f->watcher, lope_scene_create_shape(f->scene, &def, &ball), LOPE_ERROR_ARGUMENT,
                   "set one");
    const lope_part_def parts[] = {part_of(ball, pose_at(0, 0, 0, 0), xyz(1, 2, 1)),
                                   part_of(ball, pose_at(0, 0, 0, 0), xyz(0, 0, 0)),
                                   part_of(NULL, pose_at(0, 0, 0, 0), xyz(1, 1, 1))};
    const char *const words[] = {"uneven", "parts[0].scale", "parts[0].shape"};
    for (size_t i = 0; i < 3; i++) {
        assert_refused(&f->watcher, lope_scene_add_parts(f->scene, NULL, &parts[i], 1), LOPE_ERROR_ARGUMENT,
                       words[i]);
    }
}

TEST(a_history_is_paid_for_only_by_a_body_that_moves)
{
    scene_fixture *f = *state;
    const lope_box box = cube_at(xyz(0, 0, 0), 50);
    for (uint64_t id = 1; id <= 100; id++) {
        lope_body_def body = body_with(id, id % 2 ? LOPE_SURFACE_DYNAMIC : 0);
        assert_ok(lope_scene_add_box(f->scene, &body, &box));
        assert_ok(id % 2 ? lope_scene_move_body(f->scene, id, 1, 1, &body.pose)
                         : lope_scene_enable_body(f->scene, id, 1, false));
    }
    assert_true(f->watcher.live_bytes < (size_t)100 * 1200);
    for (uint64_t tick = 2; tick < 300; tick++) {
        const lope_pose pose = pose_at((double)tick, 0, 0, 0);
        assert_ok(lope_scene_move_body(f->scene, 1, tick, 1, &pose));
        assert_ok(lope_scene_teleport_body(f->scene, 2, tick, &pose));
        lope_body_state then;
        const uint64_t past = tick > 130 ? tick - 128 : 2;
        assert_true(lope_scene_body_state(f->scene, 1 + tick % 2, past, &then) &&
                    then.pose.position.x == (double)past);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(a_copy_lies_where_its_scaled_triangles_would_and_keeps_its_front),
        SCENE_TEST(a_copy_costs_at_most_512_bytes),
        SCENE_TEST(a_shape_goes_with_its_last_user),
        SCENE_TEST(a_vehicle_has_a_material_for_each_part_and_moves_as_one),
        SCENE_TEST(a_hull_holds_all_between_its_points_and_nothing_beyond_them),
        SCENE_TEST(a_hull_of_the_most_points_pushes_out_the_shortest_way),
        SCENE_TEST(bad_shapes_and_parts_are_refused_by_name),
        SCENE_TEST(a_history_is_paid_for_only_by_a_body_that_moves),
    };
    return RUN_TESTS(tests);
}
