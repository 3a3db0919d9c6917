#include "scene_fixture.h"

static const double flat_triangle[] = {0, 0, 0, 100, 0, 0, 0, 100, 0};

TEST(solids_stand_where_their_poses_put_them)
{
    scene_fixture *f = *state;
    lope_body_def body = body_with(7, LOPE_SURFACE_NO_STEP);
    body.pose = pose_at(1000, 0, 10, 90);
    body.material = 3;
    assert_ok(lope_scene_add_box(f->scene, &body, &(lope_box){{100, -10, 0}, {300, 10, 20}}));
    body.id = 8;
    assert_ok(lope_scene_add_sphere(f->scene, &body, xyz(-500, 0, 0), 40));
    body.id = 9;
    assert_ok(lope_scene_add_capsule(f->scene, &body, &(lope_capsule){{600, 0, 0}, {900, 0, 0}, 25}));
    assert_near(height_at(f, 1000, -500), 50, 0.01);
    assert_near(height_at(f, 1000, 850), 35, 0.01);
    assert_true(height_at(f, 1200, 0) == NO_GROUND);
    assert_near(height_at(f, 1000, 290), 30, 0.01);
    assert_memory_equal(&f->hit.surface, (&(lope_surface){7, 3, LOPE_SURFACE_NO_STEP}), sizeof(lope_surface));
}

TEST(masks_and_the_ignored_body_filter_queries)
{
    scene_fixture *f = *state;
    lope_body_def body = body_with(5, 0);
    body.layers = 6;
    assert_ok(lope_scene_add_sphere(f->scene, &body, xyz(0, 0, 100), 10));
    assert_ok(lope_scene_add_sphere(f->scene, NULL, xyz(0, 0, 0), 10));
    assert_near(height_at(f, 0, 0), 110, 0.01);
    f->query.ignored_body = 5;
    assert_near(height_at(f, 0, 0), 10, 0.01);
    f->query = (lope_query){.mask = 1};
    assert_near(height_at(f, 0, 0), 10, 0.01);
    f->query.mask = 8;
    assert_true(height_at(f, 0, 0) == NO_GROUND);
}

enum {
    SOUP = 3000
};

/* Level triangles of many sizes, each with its number as its material. */
static void make_soup(double spread, double *vertices, uint32_t *materials)
{
    uint64_t seed = 1;
    for (uint32_t i = 0; i < SOUP; i++) {
        const double x = random_between(&seed, -spread, spread);
        const double y = random_between(&seed, -spread, spread);
        const double size = random_between(&seed, 20, i % 50 == 0 ? spread : 200);
        const double z = i * 7 % SOUP * 0.5 - 750;
        const double corners[] = {x, y, z, x + size, y, z, x, y + size, z};
        for (size_t k = 0; k < 9; k++) {
            *vertices++ = corners[k];
        }
        materials[i] = i;
    }
}

static size_t highest_in_soup(const double *vertices, double x, double y)
{
    size_t highest = SOUP;
    for (size_t i = 0; i < SOUP; i++) {
        const double *v = &vertices[9 * i];
        if (x >= v[0] && y >= v[1] && x + y - v[1] <= v[3] &&
            (highest == SOUP || v[2] > vertices[9 * highest + 2])) {
            highest = i;
        }
    }
    return highest;
}

TEST(a_mesh_yields_every_triangle_with_its_material)
{
    scene_fixture *f = *state;
    static double vertices[9 * SOUP];
    static uint32_t materials[SOUP];
    const double spreads[] = {300, 200000};
    for (size_t k = 0; k < 2; k++) {
        make_soup(spreads[k], vertices, materials);
        lope_mesh_def mesh = mesh_of(vertices, SOUP);
        mesh.materials = materials;
        reopen_scene(f, lope_space_unreal());
        assert_ok(lope_scene_add_mesh(f->scene, NULL, &mesh));
        for (size_t i = 0; i < SOUP; i++) {
            const double x = vertices[9 * i] + 5;
            const double y = vertices[9 * i + 1] + 5;
            const double height = height_at(f, x, y);
            const size_t wanted = highest_in_soup(vertices, x, y);
            /* A ray has a little width, so it may also meet a higher triangle's very edge. */
            if (f->hit.surface.material != wanted) {
                assert_true(height > vertices[9 * wanted + 2]);
                const double *v = &vertices[9 * (size_t)f->hit.surface.material];
                assert_true(x > v[0] - 0.05 && y > v[1] - 0.05 && x + y - v[1] < v[3] + 0.05);
            }
            assert_near(height, vertices[9 * (size_t)f->hit.surface.material + 2], 0.01);
        }
    }
}

TEST(many_copies_of_one_triangle_and_triangles_without_area_build)
{
    scene_fixture *f = *state;
    static uint32_t indices[3 * 5000];
    lope_mesh_def mesh = mesh_of(flat_triangle, 1);
    mesh.indices = indices;
    mesh.triangle_count = 5000;
    assert_ok(lope_scene_add_mesh(f->scene, NULL, &mesh));
    assert_true(height_at(f, 10, 10) == NO_GROUND);
    for (uint32_t i = 0; i < 3 * 5000; i++) {
        indices[i] = i % 3;
    }
    assert_ok(lope_scene_add_mesh(f->scene, NULL, &mesh));
    assert_near(height_at(f, 10, 10), 0, 0.01);
}

static double slope_height(double x, double y)
{
    return 0.3 * x - 0.2 * y + 0.123;
}

static void check_slope(scene_fixture *f, lope_vec3 centre, double half)
{
    const double ends[][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}};
    double vertices[18];
    for (size_t i = 0; i < 6; i++) {
        vertices[3 * i] = centre.x + half * ends[i][0];
        vertices[3 * i + 1] = centre.y + half * ends[i][1];
        vertices[3 * i + 2] = centre.z + slope_height(half * ends[i][0], half * ends[i][1]);
    }
    const lope_mesh_def mesh = mesh_of(vertices, 2);
    assert_ok(lope_scene_add_mesh(f->scene, NULL, &mesh));
    uint64_t seed = 2;
    for (int i = 0; i < 500; i++) {
        const double x = random_between(&seed, -half, half);
        const double y = random_between(&seed, -half, half);
        const double z = centre.z + slope_height(x, y);
        assert_true(cast_ray(f, xyz(centre.x + x, centre.y + y, z + 50), xyz(0, 0, -100)));
        assert_near(f->hit.point.z, z, 0.01);
    }
}

TEST(a_level_1400_km_away_is_accurate)
{
    check_slope(*state, xyz(1e8 + 0.37, -1e8 - 0.11, 3e6 + 0.7), 2000.3);
}

TEST(a_10_km_quad_is_accurate)
{
    check_slope(*state, xyz(1e8 + 0.37, 77.7, -0.3), 500000.7);
}

TEST(a_triangle_as_large_as_the_world_takes_bounded_memory)
{
    scene_fixture *f = *state;
    const double vertices[] = {-1e12, -1e12, 0, 1e12, -1e12, 0, 0, 1e12, 0};
    const lope_mesh_def mesh = mesh_of(vertices, 1);
    assert_ok(lope_scene_add_mesh(f->scene, NULL, &mesh));
    assert_near(height_at(f, 123, 456), 0, 0.01);
    assert_true(f->watcher.live_bytes < 32000000);
}

TEST(a_triangle_takes_at_most_64_bytes)
{
    scene_fixture *f = *state;
    hills land = make_hills(200);
    land.mesh.materials = land.indices;
    assert_ok(lope_scene_add_mesh(f->scene, NULL, &land.mesh));
    assert_between((double)f->watcher.live_bytes / land.mesh.triangle_count, 36, 64);
    release_hills(&land);
}

TEST(a_height_field_matches_the_mesh_of_its_triangles)
{
    scene_fixture *f = *state;
    const hills land = make_hills(340); /* More than one tile of heights. */
    lope_body_def body = body_with(1, 0);
    body.pose = pose_at(50, 70, 0, 90);
    assert_ok(lope_scene_add_mesh(f->scene, &body, &land.mesh));
    body.id = 2;
    assert_ok(lope_scene_add_height_field(f->scene, &body, &land.field));
    release_hills(&land);
    uint64_t seed = 3;
    for (int i = 0; i < 1000; i++) {
        const double x = -random_between(&seed, i % 2 ? 0 : 32400, 33800);
        const double y = random_between(&seed, i % 3 ? 100 : 32500, 33900);
        f->query.ignored_body = 2;
        const double wanted = height_at(f, x, y);
        assert_near(wanted, hill_height(y - 70, 50 - x), 10);
        f->query.ignored_body = 1;
        assert_near(height_at(f, x, y), wanted, 0.01);
    }
}

TEST(a_height_field_has_holes_and_materials_and_faces_up_in_any_space)
{
    scene_fixture *f = *state;
    const float heights[] = {1, 1, NAN, 1, 1, 1};
    const uint32_t materials[] = {4, 5};
    const lope_height_field_def field = {sizeof field, 3, 2, 2, 3, heights, materials};
    const lope_body_def body = body_with(0, LOPE_SURFACE_ONE_SIDED);
    reopen_scene(f, lope_space_gltf());
    assert_ok(lope_scene_add_height_field(f->scene, &body, &field));
    assert_true(cast_ray(f, xyz(-1, 2, 1), xyz(0, -2, 0)));
    assert_int_equal(f->hit.surface.material, 4);
    assert_true(cast_ray(f, xyz(-2.5, 2, 2.5), xyz(0, -2, 0)));
    assert_int_equal(f->hit.surface.material, 5);
    assert_vector_near(f->hit.point, xyz(-2.5, 1, 2.5), 1e-4);
    assert_false(cast_ray(f, xyz(-0.5, 2, 3.5), xyz(0, -2, 0)));
    assert_false(cast_ray(f, xyz(-1, 0, 1), xyz(0, 2, 0)));
}

enum {
    CROWD = 2000
};

static lope_vec3 crowd_place(uint64_t id)
{
    const uint64_t cell = id * 1237 % CROWD;
    const uint64_t row = cell / 50;
    return xyz(100.0 * (double)(cell % 50), 100.0 * (double)row, 0);
}

TEST(thousands_of_bodies_come_and_go)
{
    scene_fixture *f = *state;
    static bool is_there[CROWD + 1];
    uint64_t seed = 4;
    for (int round = 0; round < 6; round++) {
        for (uint64_t id = 1; id <= CROWD; id++) {
            const bool is_wanted = round != 3 && random_between(&seed, 0, 1) < 0.7;
            const lope_body_def body = body_with(id, id % 4 ? 0 : LOPE_SURFACE_MOVING);
            if (is_wanted != is_there[id]) {
                assert_ok(is_wanted ? lope_scene_add_sphere(f->scene, &body, crowd_place(id), 30)
                                    : lope_scene_remove_body(f->scene, id));
            }
            is_there[id] = is_wanted;
        }
        for (uint64_t id = 1; id <= CROWD; id++) {
            const bool is_hit = height_at(f, crowd_place(id).x, crowd_place(id).y) != NO_GROUND;
            assert_int_equal(is_hit ? f->hit.surface.body : 0, is_there[id] ? id : 0);
        }
    }
}

static lope_hit hit_among_twins(scene_fixture *f, uint64_t first, uint64_t step)
{
    reopen_scene(f, lope_space_unreal());
    const lope_mesh_def mesh = mesh_of(flat_triangle, 1);
    for (uint64_t i = 0; i < 31; i++) {
        const lope_body_def body = body_with((first + i * step) % 31 + 1, 0);
        assert_ok(lope_scene_add_mesh(f->scene, &body, &mesh));
    }
    assert_true(cast_ray(f, xyz(10, 10, 10), xyz(1, 2, -30)));
    return f->hit;
}

TEST(the_order_of_adding_does_not_show)
{
    const lope_hit a = hit_among_twins(*state, 0, 1);
    const lope_hit b = hit_among_twins(*state, 11, 17);
    assert_int_equal(a.surface.body, b.surface.body);
    assert_true(a.fraction == b.fraction);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(solids_stand_where_their_poses_put_them),
        SCENE_TEST(masks_and_the_ignored_body_filter_queries),
        SCENE_TEST(a_mesh_yields_every_triangle_with_its_material),
        SCENE_TEST(many_copies_of_one_triangle_and_triangles_without_area_build),
        SCENE_TEST(a_level_1400_km_away_is_accurate),
        SCENE_TEST(a_10_km_quad_is_accurate),
        SCENE_TEST(a_triangle_as_large_as_the_world_takes_bounded_memory),
        SCENE_TEST(a_triangle_takes_at_most_64_bytes),
        SCENE_TEST(a_height_field_matches_the_mesh_of_its_triangles),
        SCENE_TEST(a_height_field_has_holes_and_materials_and_faces_up_in_any_space),
        SCENE_TEST(thousands_of_bodies_come_and_go),
        SCENE_TEST(the_order_of_adding_does_not_show),
    };
    return RUN_TESTS(tests);
}
