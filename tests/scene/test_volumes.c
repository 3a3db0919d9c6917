/* Water and navigation data. */
#include "scene_fixture.h"

static const lope_vec3 up = {0, 0, 1};

static void add_pool(scene_fixture *f, uint64_t id, double surface, double friction)
{
    lope_water_def water;
    assert_ok(lope_water_def_init(&water, sizeof water));
    water.box = (lope_box){{-100, -100, -200}, {100, 100, surface}};
    water.fluid_friction = friction;
    water.terminal_velocity = friction < 0 ? -1 : 100 * friction;
    const lope_body_def body = body_with(id, id == 9 ? LOPE_SURFACE_MOVING : 0);
    assert_ok(lope_scene_add_water(f->scene, &body, &water));
}

/* Its depth is -1 outside. */
static lope_water water_at(const scene_fixture *f, lope_vec3 point, lope_vec3 upward)
{
    lope_water water = {-1, 0.3, 4000};
    const bool is_wet = f->collision->water(f->collision->user, f->query.tick, point, upward, &water);
    assert_int_equal(is_wet, water.depth >= 0);
    return water;
}

TEST(water_has_a_depth_along_up_and_blocks_nothing)
{
    scene_fixture *f = *state;
    add_pool(f, 1, 0, -1);
    const lope_water water = water_at(f, xyz(10, 0, -30), up);
    assert_vector_near(xyz(water.depth, water.fluid_friction, water.terminal_velocity), xyz(30, 0.3, 4000),
                       1e-9);
    assert_near(water_at(f, xyz(10, 0, -30), xyz(-1, 0, 0)).depth, 110, 1e-9);
    assert_near(water_at(f, xyz(10, 0, 1), up).depth, -1, 0);
    assert_true(height_at(f, 0, 0) == NO_GROUND);
}

TEST(the_deepest_water_counts_with_its_own_settings)
{
    scene_fixture *f = *state;
    add_pool(f, 1, 0, 5);
    add_pool(f, 2, 50, 2);
    add_pool(f, 3, 50, 1);
    const lope_water water = water_at(f, xyz(0, 0, -30), up);
    assert_vector_near(xyz(water.depth, water.fluid_friction, water.terminal_velocity), xyz(80, 2, 200),
                       1e-9);
}

TEST(pools_that_differ_only_in_terminal_velocity_answer_alike_in_either_order)
{
    scene_fixture *f = *state;
    for (int first = 0; first < 2; first++) {
        reopen_scene(f, lope_space_unreal());
        for (int i = 0; i < 2; i++) {
            const lope_water_def water = {sizeof water, cube_at(xyz(0, 0, 0), 100), 1,
                                          i == first ? 300 : 200};
            assert_ok(lope_scene_add_water(f->scene, NULL, &water));
        }
        assert_near(water_at(f, xyz(0, 0, 0), up).terminal_velocity, 300, 0);
    }
}

TEST(a_turned_pool_is_dry_in_the_corners_of_its_bounds)
{
    scene_fixture *f = *state;
    lope_body_def body = body_with(1, 0);
    body.pose = pose_at(0, 0, 0, 45);
    const lope_water_def water = {sizeof water, cube_at(xyz(0, 0, 0), 100), -1, -1};
    assert_ok(lope_scene_add_water(f->scene, &body, &water));
    assert_near(water_at(f, xyz(130, 0, 0), up).depth, 100, 1e-9);
    assert_near(water_at(f, xyz(90, 90, 0), up).depth, -1, 0);
}

TEST(water_can_rise)
{
    scene_fixture *f = *state;
    add_pool(f, 9, 0, -1);
    const lope_pose higher = pose_at(0, 0, 40, 0);
    assert_ok(lope_scene_move_body(f->scene, 9, 1, 1, &higher));
    assert_near(water_at(f, xyz(0, 0, 10), up).depth, -1, 0);
    f->query.tick = 1;
    assert_near(water_at(f, xyz(0, 0, 10), up).depth, 30, 1e-9);
    assert_true(height_at(f, 0, 0) == NO_GROUND);
}

static bool navigate(scene_fixture *f, lope_vec3 point, double reach)
{
    return f->collision->navigation(f->collision->user, 0, point, up, reach, &f->hit);
}

TEST(navigation_prefers_what_is_straight_above_or_below)
{
    scene_fixture *f = *state;
    const double vertices[] = {0, 0, 0, 0, 400, 0, 400, 0, 200, 0, 0, 300, 50, 0, 300, 0, 50, 300};
    const uint32_t materials[] = {1, 2};
    lope_mesh_def mesh = mesh_of(vertices, 2);
    mesh.materials = materials;
    lope_body_def body = body_with(4, 0);
    body.pose = pose_at(0, 0, 10, 0);
    assert_ok(lope_scene_add_navigation(f->scene, &body, &mesh));
    assert_true(height_at(f, 10, 10) == NO_GROUND);

    assert_true(navigate(f, xyz(100, 10, 300), 250));
    assert_vector_near(f->hit.point, xyz(100, 10, 60), 1e-6);
    assert_vector_near(f->hit.normal, xyz(-sqrt(0.2), 0, sqrt(0.8)), 1e-6);
    assert_int_equal(f->hit.surface.body, 4);
    assert_true(navigate(f, xyz(10, 10, 200), 250));
    assert_vector_near(f->hit.point, xyz(10, 10, 310), 1e-6);
    assert_int_equal(f->hit.surface.material, 2);

    assert_true(navigate(f, xyz(-30, 100, 10), 50));
    assert_vector_near(f->hit.point, xyz(0, 100, 10), 1e-6);
    assert_false(navigate(f, xyz(-30, -30, 10), 40));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(water_has_a_depth_along_up_and_blocks_nothing),
        SCENE_TEST(the_deepest_water_counts_with_its_own_settings),
        SCENE_TEST(pools_that_differ_only_in_terminal_velocity_answer_alike_in_either_order),
        SCENE_TEST(a_turned_pool_is_dry_in_the_corners_of_its_bounds),
        SCENE_TEST(water_can_rise),
        SCENE_TEST(navigation_prefers_what_is_straight_above_or_below),
    };
    return RUN_TESTS(tests);
}
