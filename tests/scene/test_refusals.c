#include "scene_fixture.h"

#define assert_bad(call, word) assert_refused(&f->watcher, call, LOPE_ERROR_ARGUMENT, word)

static const lope_box unit_box = {{0, 0, 0}, {1, 1, 1}};

TEST(a_scene_needs_no_definition_and_refuses_a_bad_one)
{
    scene_fixture *f = *state;
    lope_scene *scene = NULL;
    lope_scene_def def;
    assert_ok(lope_scene_def_init(&def, sizeof def));
    def.host = test_host_callbacks(&f->watcher);
    assert_bad(lope_scene_create(&def, NULL), "scene");
    def.history_ticks = 0;
    assert_bad(lope_scene_create(&def, &scene), "history_ticks");
    assert_null(lope_scene_collision(scene));
    assert_int_equal(lope_scene_add_box(NULL, NULL, &unit_box), LOPE_ERROR_ARGUMENT);
    assert_int_equal(lope_scene_remove_body(NULL, 1), LOPE_ERROR_ARGUMENT);
    assert_int_equal(lope_scene_rewind(NULL, 1), LOPE_ERROR_ARGUMENT);
    assert_ok(lope_scene_create(NULL, &scene));
    assert_near(lope_scene_collision(scene)->units_per_metre, 100, 0);
    lope_scene_destroy(scene);
}

TEST(bad_bodies_are_refused_by_name)
{
    scene_fixture *f = *state;
    lope_body_def body = body_with(0, LOPE_SURFACE_MOVING);
    assert_bad(lope_scene_add_box(f->scene, &body, &unit_box), "body.id");
    body = body_with(1, LOPE_SURFACE_CHARACTER);
    assert_bad(lope_scene_add_box(f->scene, &body, &unit_box), "body.flags");
    body = body_with(1, 0);
    body.mass = 0;
    assert_bad(lope_scene_add_box(f->scene, &body, &unit_box), "body.mass");
    body = body_with(1, LOPE_SURFACE_MOVING);
    assert_ok(lope_scene_add_box(f->scene, &body, &unit_box));
    assert_refused(&f->watcher, lope_scene_add_box(f->scene, &body, &unit_box), LOPE_ERROR_EXISTS, "taken");
    assert_refused(&f->watcher, lope_scene_remove_body(f->scene, 0), LOPE_ERROR_NOT_FOUND, "id 0");
    assert_bad(lope_scene_move_body(f->scene, 1, 1, NAN, &body.pose), "seconds");
    body.pose.rotation.w = 2;
    assert_bad(lope_scene_move_body(f->scene, 1, 1, 1, &body.pose), "rotation");
    assert_bad(lope_scene_teleport_body(f->scene, 1, 1, NULL), "pose");
    assert_bad(lope_scene_add_box(f->scene, &body, &unit_box), "body.pose");
}

TEST(a_body_without_an_id_cannot_start_disabled)
{
    scene_fixture *f = *state;
    lope_body_def body = body_with(0, 0);
    body.enabled = false;
    assert_bad(lope_scene_add_box(f->scene, &body, &unit_box), "body.id");
}

TEST(a_change_to_an_unknown_body_is_refused_and_moves_no_other)
{
    scene_fixture *f = *state;
    const lope_body_def body = body_with(1, LOPE_SURFACE_MOVING);
    const lope_pose away = pose_at(50, 0, 0, 0);
    assert_ok(lope_scene_add_box(f->scene, &body, &unit_box));
    assert_refused(&f->watcher, lope_scene_move_body(f->scene, 2, 1, 1, &away), LOPE_ERROR_NOT_FOUND, "id 2");
    assert_refused(&f->watcher, lope_scene_teleport_body(f->scene, 2, 1, &away), LOPE_ERROR_NOT_FOUND,
                   "id 2");
    assert_refused(&f->watcher, lope_scene_enable_body(f->scene, 2, 1, false), LOPE_ERROR_NOT_FOUND, "id 2");
    f->query.tick = 1;
    assert_near(height_at(f, 0.5, 0.5), 1, 1e-3);
}

TEST(bad_solids_and_water_are_refused_by_name)
{
    scene_fixture *f = *state;
    assert_bad(lope_scene_add_box(f->scene, NULL, NULL), "box");
    assert_bad(lope_scene_add_box(f->scene, NULL, &(lope_box){{0, 2, 0}, {1, 1, 1}}), "box.min");
    assert_bad(lope_scene_add_box(f->scene, NULL, &(lope_box){{0, 0, 0}, {1, 2e12, 1}}), "box.max");
    assert_bad(lope_scene_add_sphere(f->scene, NULL, xyz(NAN, 0, 0), 1), "centre");
    assert_bad(lope_scene_add_sphere(f->scene, NULL, xyz(0, 0, 0), -1), "radius");
    assert_bad(lope_scene_add_capsule(f->scene, NULL, NULL), "capsule");
    assert_bad(lope_scene_add_capsule(f->scene, NULL, &(lope_capsule){{NAN, 0, 0}, {0, 0, 1}, 1}),
               "capsule.a");
    assert_bad(lope_scene_add_capsule(f->scene, NULL, &(lope_capsule){{0, 0, 0}, {0, 0, NAN}, 1}),
               "capsule.b");
    assert_bad(
        lope_scene_add_water(f->scene, NULL, &(lope_water_def){sizeof(lope_water_def), unit_box, 0, NAN}),
        "terminal_velocity");
    assert_bad(
        lope_scene_add_water(f->scene, NULL, &(lope_water_def){sizeof(lope_water_def), unit_box, NAN, 0}),
        "fluid_friction");
    assert_int_equal(f->watcher.live_blocks, 1);
}

TEST(bad_meshes_and_height_fields_are_refused_by_name)
{
    scene_fixture *f = *state;
    lope_mesh_def mesh = mesh_of((const double[]){0, 0, 0, 1, 0, 0, 0, INFINITY, 0}, 1);
    assert_bad(lope_scene_add_mesh(f->scene, NULL, NULL), "mesh");
    assert_bad(lope_scene_add_mesh(f->scene, NULL, &mesh), "vertex 2");
    mesh.vertex_count = 2;
    assert_bad(lope_scene_add_mesh(f->scene, NULL, &mesh), "vertex_count");
    mesh.indices = (const uint32_t[]){0, 1, 2};
    assert_bad(lope_scene_add_navigation(f->scene, NULL, &mesh), "index 2");
    mesh.triangle_count = LOPE_MAX_MESH_TRIANGLES + 1;
    assert_bad(lope_scene_add_mesh(f->scene, NULL, &mesh), "triangle_count");
    mesh = mesh_of(NULL, 1);
    assert_bad(lope_scene_add_mesh(f->scene, NULL, &mesh), "vertices");

    lope_height_field_def field;
    assert_ok(lope_height_field_def_init(&field, sizeof field));
    assert_bad(lope_scene_add_height_field(f->scene, NULL, &field), "heights");
    field = (lope_height_field_def){sizeof field, 2, 2, 1, 1, (const float[]){0, 0, 0, INFINITY}, NULL};
    assert_bad(lope_scene_add_height_field(f->scene, NULL, &field), "height 3");
    field.right_spacing = 0;
    assert_bad(lope_scene_add_height_field(f->scene, NULL, &field), "right_spacing");
    field.forward_count = field.right_count = 65536;
    assert_bad(lope_scene_add_height_field(f->scene, NULL, &field), "right_count");
    assert_int_equal(f->watcher.live_blocks, 1);
}

static lope_result build_level(scene_fixture *f, const hills *land, uint64_t *added)
{
    lope_mesh_def vast = mesh_of((const double[]){0, 0, -900, 90000, 0, -900, 0, 90000, -900}, 1);
    vast.materials = land->indices;
    lope_result result = LOPE_OK;
    while (result == LOPE_OK && *added < 12) {
        const uint64_t id = *added + 1;
        const lope_body_def body = body_with(id, id % 2 ? 0 : LOPE_SURFACE_MOVING);
        result = id % 3 ? lope_scene_add_height_field(f->scene, &body, &land->field)
                        : lope_scene_add_mesh(f->scene, &body, id == 3 ? &vast : &land->mesh);
        *added += result == LOPE_OK;
    }
    return result == LOPE_OK ? lope_scene_enable_body(f->scene, 1, 1, false) : result;
}

TEST(a_failed_allocation_leaks_nothing_and_leaves_the_scene_usable)
{
    scene_fixture *f = *state;
    const hills land = make_hills(20);
    lope_result result = LOPE_ERROR_OUT_OF_MEMORY;
    for (size_t failing = 1; result == LOPE_ERROR_OUT_OF_MEMORY; failing++) {
        reopen_scene(f, lope_space_unreal());
        assert_int_equal(f->watcher.live_blocks, 1);
        f->watcher.fail_at = f->watcher.allocations + failing;
        uint64_t added = 0;
        result = build_level(f, &land, &added);
        f->watcher.fail_at = 0;
        assert_ok(build_level(f, &land, &added));
        assert_near(height_at(f, 500, 500), hill_height(500, 500), 0.01);
    }
    assert_ok(result);
    release_hills(&land);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(a_scene_needs_no_definition_and_refuses_a_bad_one),
        SCENE_TEST(bad_bodies_are_refused_by_name),
        SCENE_TEST(a_body_without_an_id_cannot_start_disabled),
        SCENE_TEST(a_change_to_an_unknown_body_is_refused_and_moves_no_other),
        SCENE_TEST(bad_solids_and_water_are_refused_by_name),
        SCENE_TEST(bad_meshes_and_height_fields_are_refused_by_name),
        SCENE_TEST(a_failed_allocation_leaks_nothing_and_leaves_the_scene_usable),
    };
    return RUN_TESTS(tests);
}
