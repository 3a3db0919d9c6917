#include "engine.hpp"

Walker::Walker(Engine &engine, lope_vec3 position) : engine_(engine)
{
    lope_world_def def;
    assert_ok(lope_world_def_init(&def, sizeof def));
    def.space = lope_space_gltf();
    def.collision = engine.collision();
    lope_world *made = nullptr;
    assert_ok(lope_world_create(&def, &made));
    world.reset(made);
    lope_character_def character;
    assert_ok(lope_character_def_init(&character, sizeof character));
    character.position = position;
    assert_ok(lope_character_create(made, &character, &hero));
}

void Walker::run(int ticks, lope_vec3 input)
{
    for (int i = 0; i < ticks; i++) {
        assert_ok(engine_.step(lope_world_tick_number(world.get()) + 1));
        assert_ok(lope_pawn_add_input(lope_character_pawn(hero), input, 1, false));
        assert_ok(lope_world_tick(world.get(), tick_seconds));
        engine_.apply(world.get());
    }
}

lope_vec3 Walker::feet() const
{
    return lope_character_position(hero);
}

double ground_at(Engine &engine, double x, double z, lope_query query)
{
    lope_hit hit;
    return lope_collision_ray(engine.collision(), &query, {x, 20, z}, {0, -40, 0}, &hit) ? hit.point.y
                                                                                         : no_ground;
}

void expect_same_ground(Engine &engine, const std::function<double(double x, double z)> &own_ground_at)
{
    const lope_query query = {0, 0, 1, 0, 0, LOPE_BODIES_ALL};
    const double radius = 0.1;
    uint64_t seed = 1;
    int met = 0;
    for (int i = 0; i < 200; i++) {
        lope_vec3 point = {random_between(&seed, -2, 2), 0, random_between(&seed, -2, 2)};
        point.y = own_ground_at(point.x, point.z);
        if (point.y != no_ground) {
            point.y += 0.001;
            const lope_capsule ball = {point, point, radius};
            lope_hit hit;
            assert_int_equal(lope_collision_overlap(engine.collision(), &query, &ball, &hit, 1), 1);
            assert_near(hit.depth, radius, 0.02);
            met++;
        }
    }
    assert_true(met > 40);
}

void expect_waking(Engine &engine, const std::function<void()> &change, double height)
{
    Walker walker(engine, {0, 0.1, 0});
    walker.run(60, {});
    const lope_collision *collision = engine.collision();
    const lope_box near = {{-1, -1, -1}, {1, 2, 1}};
    const uint64_t stamp = collision->stamp(collision->user, 60, &near);
    walker.run(1, {});
    assert_true(stamp != 0 && collision->stamp(collision->user, 61, &near) == stamp);
    const double before = walker.feet().y;
    change();
    walker.run(1, {});
    assert_true(walker.feet().y != before || lope_character_mode(walker.hero) == LOPE_MODE_FALLING);
    walker.run(40, {});
    assert_true(height == no_ground ? walker.feet().y < -1 : std::fabs(walker.feet().y - height) < 0.04);
}

void expect_solid(Engine &engine)
{
    assert_ok(engine.open({}));
    const Walker walker(engine, {0, 30, 0});
    assert_false(lope_character_fits(walker.hero, {0, -1, 0}, 0.88));
    assert_true(lope_character_fits(walker.hero, {9, -1, 0}, 0.88));
}

void expect_front_up(Engine &engine)
{
    Options options;
    options.is_one_sided = true;
    assert_ok(engine.open(options));
    assert_near(ground_at(engine, 0, 0), 0, 1e-3);
}

Options watched_by(test_host &watcher)
{
    Options options;
    options.host = test_host_callbacks(&watcher);
    return options;
}

namespace
{

constexpr double hover = 0.0215;
constexpr lope_vec3 along_x = {1, 0, 0};
constexpr lope_vec3 no_input = {};

std::unique_ptr<Engine> engine_with_floor(Motion motion = Motion::Static)
{
    auto engine = make_engine();
    engine->add_box(motion, {0, -0.5, 0}, {20, 0.5, 20});
    return engine;
}

lope_body_state state_of_ground(Engine &engine, uint64_t tick, double x)
{
    const lope_collision *collision = engine.collision();
    const lope_query query = {tick, 0, 1, 0, 0, LOPE_BODIES_ALL};
    lope_hit hit;
    lope_body_state body = {};
    assert_true(lope_collision_ray(collision, &query, {x, 20, 0}, {0, -40, 0}, &hit));
    assert_true(collision->body(collision->user, tick, hit.surface.body, &body));
    return body;
}

TEST(the_adapter_passes_the_conformance_check_far_from_the_origin)
{
    const auto engine = make_engine();
    engine->add_box(Motion::Kinematic, {5, 1, -3}, {1, 1.5, 2});
    Options options;
    options.origin = {1e6, 0, 0};
    assert_ok(engine->open(options));
    lope_check_def def;
    assert_ok(lope_check_def_init(&def, sizeof def));
    def.space = lope_space_gltf();
    def.box = {{1e6 + 4, -0.5, -5}, {1e6 + 6, 2.5, -1}};
    assert_ok(lope_collision_check(engine->collision(), &def, nullptr));
}

TEST(whoever_rests_on_a_static_body_wakes_when_it_changes)
{
    for (int change = 0; change < 4; change++) {
        const auto engine = engine_with_floor();
        uint32_t layers = 1;
        Options options;
        options.layers = &layers;
        assert_ok(engine->open(options));
        const std::function<void()> changes[] = {[&] { engine->remove(0); }, [&] { layers = 0; },
                                                 [&] {
                                                     engine->put(0, {0, -0.7, 0});
                                                 },
                                                 [&] {
                                                     engine->add_box(Motion::Static, {0, 0, 0}, {2, 0.1, 2});
                                                 }};
        const double heights[] = {no_ground, no_ground, -0.2, 0.1};
        expect_waking(*engine, changes[change], heights[change]);
    }
}

TEST(a_character_climbs_a_step_and_stops_at_a_wall)
{
    const auto engine = engine_with_floor();
    engine->add_box(Motion::Static, {5, 0.15, 0}, {3, 0.15, 3});
    engine->add_box(Motion::Static, {7, 2, 0}, {1, 2, 3});
    assert_ok(engine->open({}));
    Walker walker(*engine, {0, 0, 0});
    walker.run(120, along_x);
    assert_vector_near(walker.feet(), xyz(6 - 0.34, 0.3 + hover, 0), 0.005);
}

TEST(a_character_rides_a_platform_that_moves_and_turns)
{
    const auto engine = engine_with_floor(Motion::Kinematic);
    assert_ok(engine->open({}));
    Walker walker(*engine, {3, 0, 0});
    engine->set_velocity(0, {2, 1, 0}, std::acos(0.0));
    walker.run(60, no_input);
    assert_vector_near(walker.feet(), xyz(2, 1 + hover, -3), 0.005);
    engine->remove(0);
    walker.run(2, no_input);
    assert_int_equal(lope_character_mode(walker.hero), LOPE_MODE_FALLING);
}

TEST(a_crushed_character_stays_out_of_the_still_wall)
{
    const auto engine = engine_with_floor();
    engine->add_box(Motion::Kinematic, {-2, 1.51, 0}, {1, 1.5, 5});
    engine->add_box(Motion::Static, {2, 1.5, 0}, {1, 1.5, 5});
    assert_ok(engine->open({}));
    Walker walker(*engine, {0, 0, 0});
    engine->set_velocity(1, {1.2, 0, 0}, 0);
    walker.run(75, no_input);
    assert_near(walker.feet().x, 1 - 0.34, 0.005);
}

TEST(a_character_pushes_a_crate)
{
    const auto engine = engine_with_floor();
    engine->add_box(Motion::Dynamic, {2, 0.5, 0}, {0.5, 0.5, 0.5});
    assert_ok(engine->open({}));
    assert_near(state_of_ground(*engine, 0, 2).mass, crate_mass, 1e-4);
    Walker walker(*engine, {0, 0, 0});
    walker.run(90, along_x);
    assert_between(engine->position(1).x, 3, 20);
    assert_between(walker.feet().x, 2, 10);
}

TEST(a_past_tick_sees_a_body_where_it_was)
{
    const auto engine = make_engine();
    engine->add_box(Motion::Kinematic, {0, 0, 0}, {0.5, 0.5, 0.5});
    Options options;
    options.history_ticks = 30;
    assert_ok(engine->open(options));
    engine->set_velocity(0, {12, 6, 0}, 0);
    for (uint64_t tick = 1; tick <= 40; tick++) {
        assert_ok(engine->step(tick));
    }
    assert_near(ground_at(*engine, 8, 0, {40, 0, 1, 0, 0, LOPE_BODIES_ALL}), 4.5, 1e-3);
    assert_near(ground_at(*engine, 2, 0, {10, 0, 1, 0, 0, LOPE_BODIES_ALL}), 1.5, 1e-3);
    assert_true(ground_at(*engine, 8, 0, {10, 0, 1, 0, 0, LOPE_BODIES_ALL}) == no_ground);
    assert_vector_near(state_of_ground(*engine, 10, 2).velocity, xyz(12, 6, 0), 1e-3);
}

TEST(a_body_that_was_removed_is_not_described_any_more)
{
    const auto engine = engine_with_floor(Motion::Kinematic);
    assert_ok(engine->open({}));
    const lope_collision *collision = engine->collision();
    const lope_query query = {0, 0, 1, 0, 0, LOPE_BODIES_ALL};
    lope_hit hit;
    assert_true(lope_collision_ray(collision, &query, {0, 1, 0}, {0, -2, 0}, &hit));
    engine->remove(0);
    assert_ok(engine->step(1));
    lope_body_state body;
    assert_false(collision->body(collision->user, 1, hit.surface.body, &body));
}

TEST(a_past_tick_gives_the_same_bits_as_when_it_was_the_present)
{
    const auto engine = make_engine();
    engine->add_box(Motion::Kinematic, {0, 0, 0}, {1, 1, 1});
    assert_ok(engine->open({}));
    engine->set_velocity(0, {0.1, 0, 0}, 2.3);
    const auto fraction_in = [&](uint64_t tick) {
        const lope_query query = {tick, 0, 1, 0, 0, LOPE_BODIES_ALL};
        lope_hit hit;
        assert_true(lope_collision_ray(engine->collision(), &query, {5, 0, 0.3}, {-5, 0, 0}, &hit));
        return hit.fraction;
    };
    for (uint64_t tick = 0; tick < 200; tick++) {
        const double present = fraction_in(tick);
        assert_ok(engine->step(tick + 1));
        assert_true(fraction_in(tick) == present);
    }
}

TEST(a_jump_that_no_velocity_explains_is_a_teleport)
{
    const auto engine = engine_with_floor(Motion::Kinematic);
    assert_ok(engine->open({}));
    engine->set_velocity(0, {120, 0, 0}, 0);
    assert_ok(engine->step(1));
    assert_false(state_of_ground(*engine, 1, 0).teleported);
    engine->put(0, {0, 5, 0});
    assert_ok(engine->step(2));
    assert_true(state_of_ground(*engine, 2, 0).teleported);
}

TEST(a_sensor_is_on_the_top_layer_and_a_host_may_describe_bodies)
{
    const auto engine = engine_with_floor();
    engine->add_box(Motion::Sensor, {0, 2, 0}, {1, 1, 1});
    assert_ok(engine->open({}));
    assert_near(ground_at(*engine, 0, 0), 0, 1e-3);
    assert_near(ground_at(*engine, 0, 0, {0, 0, 1U << 31, 0, 0, LOPE_BODIES_ALL}), 3, 1e-3);
    Options options;
    options.describes = true;
    assert_ok(engine->open(options));
    assert_true(ground_at(*engine, 0, 0) == no_ground);
    const lope_query query = {0, 0, 2, 0, 0, LOPE_BODIES_ALL};
    lope_hit hit;
    assert_true(lope_collision_ray(engine->collision(), &query, {5, 1, 0}, {0, -2, 0}, &hit));
    assert_int_equal(hit.surface.material, 9);
}

std::unique_ptr<Engine> open_with_volumes(lope_scene *scene)
{
    auto engine = engine_with_floor();
    Options options;
    options.volumes = lope_scene_collision(scene);
    assert_ok(engine->open(options));
    return engine;
}

TEST(water_comes_from_a_scene)
{
    lope_scene *scene = nullptr;
    assert_ok(lope_scene_create(nullptr, &scene));
    const lope_water_def water = {sizeof water, {{-9, 0, -9}, {9, 9, 9}}, -1, -1};
    assert_ok(lope_scene_add_water(scene, nullptr, &water));
    const auto engine = open_with_volumes(scene);
    {
        Walker walker(*engine, {0, 3, 0});
        walker.run(5, no_input);
        assert_int_equal(lope_character_mode(walker.hero), LOPE_MODE_SWIMMING);
    }
    engine->close();
    lope_scene_destroy(scene);
}

TEST(navigation_data_comes_from_a_scene)
{
    lope_scene *scene = nullptr;
    assert_ok(lope_scene_create(nullptr, &scene));
    const float corners[] = {-9, 2, -9, 0, 2, 9, 9, 2, -9};
    const lope_mesh_def mesh = {sizeof mesh, 3, 1, corners, nullptr, nullptr, nullptr};
    assert_ok(lope_scene_add_navigation(scene, nullptr, &mesh));
    const auto engine = open_with_volumes(scene);
    {
        Walker walker(*engine, {0, 2, 0});
        assert_ok(lope_character_set_mode(walker.hero, LOPE_MODE_NAV_WALKING, 0));
        walker.run(20, along_x);
        assert_int_equal(lope_character_mode(walker.hero), LOPE_MODE_NAV_WALKING);
        assert_near(walker.feet().y, 2 + hover, 1e-6);
    }
    engine->close();
    lope_scene_destroy(scene);
}

TEST(a_bad_definition_is_refused_by_name)
{
    test_host watcher = {};
    const auto engine = engine_with_floor();
    Options options = watched_by(watcher);
    options.history_ticks = 0;
    assert_refused(&watcher, engine->open(options), LOPE_ERROR_ARGUMENT, "history_ticks");
    options.origin.y = NAN;
    assert_refused(&watcher, engine->open(options), LOPE_ERROR_ARGUMENT, "origin");
    assert_int_equal(watcher.live_blocks, 0);
}

TEST(half_an_allocator_is_refused)
{
    test_host watcher = {};
    Options options = watched_by(watcher);
    options.host.release = nullptr;
    assert_refused(&watcher, make_engine()->open(options), LOPE_ERROR_ARGUMENT, "release");
    assert_int_equal(watcher.allocations, 0);
}

TEST(a_failed_allocation_leaks_nothing_and_a_plain_tick_allocates_nothing)
{
    test_host watcher = {};
    const auto engine = engine_with_floor(Motion::Kinematic);
    engine->add_box(Motion::Dynamic, {2, 0.5, 0}, {0.5, 0.5, 0.5});
    for (watcher.fail_at = 1; engine->open(watched_by(watcher)) != LOPE_OK; watcher.fail_at++) {
        assert_int_equal(watcher.live_blocks, 0);
        assert_true(watcher.fail_at < 100);
        watcher.allocations = 0;
    }
    const size_t allocations = watcher.allocations;
    assert_true(watcher.fail_at > 1);
    Walker(*engine, {0, 0, 0}).run(60, along_x);
    assert_int_equal(watcher.allocations, allocations);
    engine->close();
    assert_int_equal(watcher.live_blocks, 0);
}

} // namespace

int run_behaviours(const char *name)
{
    const CMUnitTest tests[] = {
        cmocka_unit_test(the_adapter_passes_the_conformance_check_far_from_the_origin),
        cmocka_unit_test(a_character_climbs_a_step_and_stops_at_a_wall),
        cmocka_unit_test(a_character_rides_a_platform_that_moves_and_turns),
        cmocka_unit_test(a_crushed_character_stays_out_of_the_still_wall),
        cmocka_unit_test(a_character_pushes_a_crate),
        cmocka_unit_test(whoever_rests_on_a_static_body_wakes_when_it_changes),
        cmocka_unit_test(a_past_tick_sees_a_body_where_it_was),
        cmocka_unit_test(a_body_that_was_removed_is_not_described_any_more),
        cmocka_unit_test(a_past_tick_gives_the_same_bits_as_when_it_was_the_present),
        cmocka_unit_test(a_jump_that_no_velocity_explains_is_a_teleport),
        cmocka_unit_test(a_sensor_is_on_the_top_layer_and_a_host_may_describe_bodies),
        cmocka_unit_test(water_comes_from_a_scene),
        cmocka_unit_test(navigation_data_comes_from_a_scene),
        cmocka_unit_test(a_bad_definition_is_refused_by_name),
        cmocka_unit_test(half_an_allocator_is_refused),
        cmocka_unit_test(a_failed_allocation_leaks_nothing_and_a_plain_tick_allocates_nothing),
    };
    return cmocka_run_group_tests_name(name, tests, nullptr, nullptr);
}
