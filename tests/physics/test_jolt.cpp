#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/HeightFieldShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/MutableCompoundShape.h>
#include <Jolt/Physics/Collision/Shape/OffsetCenterOfMassShape.h>
#include <Jolt/Physics/Collision/Shape/PlaneShape.h>
#include <Jolt/Physics/Collision/Shape/ScaledShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>
#include <Jolt/Physics/Collision/Shape/TaperedCapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/TaperedCylinderShape.h>
#include <Jolt/Physics/Collision/Shape/TriangleShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/SoftBody/SoftBodyCreationSettings.h>
#include <Jolt/RegisterTypes.h>

#include "engine.hpp"
#include "lope/jolt.h"

namespace
{

using namespace JPH;

lope_jolt_depth depth_under_test = LOPE_JOLT_GEOMETRY;

Vec3 in_jolt(lope_vec3 v)
{
    return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

struct JoltEngine final : Engine {
    BroadPhaseLayerInterfaceTable layers{1, 1};
    ObjectVsBroadPhaseLayerFilter any_broad_pair;
    ObjectLayerPairFilter any_pair;
    PhysicsSystem system;
    TempAllocatorMalloc memory;
    JobSystemSingleThreaded jobs{cMaxPhysicsJobs};
    std::vector<BodyID> bodies;
    std::unique_ptr<lope_jolt, void (*)(lope_jolt *)> adapter{nullptr, lope_jolt_destroy};

    JoltEngine()
    {
        system.Init(4, 0, 64, 64, layers, any_broad_pair, any_pair);
    }

    void add(const ShapeSettings *shape, Motion motion, lope_vec3 centre,
             QuatArg rotation = Quat::sIdentity())
    {
        const EMotionType moving = motion == Motion::Kinematic ? EMotionType::Kinematic : EMotionType::Static;
        BodyCreationSettings settings(shape, RVec3(in_jolt(centre)), rotation,
                                      motion == Motion::Dynamic ? EMotionType::Dynamic : moving, 0);
        settings.mIsSensor = motion == Motion::Sensor;
        settings.mOverrideMassProperties = EOverrideMassProperties::CalculateInertia;
        settings.mMassPropertiesOverride.mMass = crate_mass;
        bodies.push_back(system.GetBodyInterface().CreateAndAddBody(settings, EActivation::Activate));
    }

    void add_box(Motion motion, lope_vec3 centre, lope_vec3 half_size) override
    {
        add(new BoxShapeSettings(in_jolt(half_size), 0), motion, centre);
    }

    void set_velocity(size_t body, lope_vec3 velocity, double spin) override
    {
        system.GetBodyInterface().SetLinearAndAngularVelocity(bodies[body], in_jolt(velocity),
                                                              in_jolt({0, spin, 0}));
    }

    void put(size_t body, lope_vec3 position) override
    {
        system.GetBodyInterface().SetPosition(bodies[body], RVec3(in_jolt(position)), EActivation::Activate);
    }

    void remove(size_t body) override
    {
        system.GetBodyInterface().RemoveBody(bodies[body]);
        system.GetBodyInterface().DestroyBody(bodies[body]);
    }

    lope_vec3 position(size_t body) override
    {
        const RVec3 at = system.GetBodyInterface().GetPosition(bodies[body]);
        return {at.GetX(), at.GetY(), at.GetZ()};
    }

    lope_result open(const Options &options) override
    {
        lope_jolt_def def;
        assert_ok(lope_jolt_def_init(&def, sizeof def));
        options.fill(def);
        def.system = &system;
        def.depth = depth_under_test;
        lope_jolt *made = nullptr;
        const lope_result result = lope_jolt_create(&def, &made);
        adapter.reset(made);
        return result;
    }

    void close() override
    {
        adapter.reset();
    }

    const lope_collision *collision() override
    {
        return lope_jolt_collision(adapter.get());
    }

    lope_result step(uint64_t tick) override
    {
        system.Update(static_cast<float>(tick_seconds), 1, &memory, &jobs);
        return lope_jolt_update(adapter.get(), tick, tick_seconds);
    }

    void apply(const lope_world *world) override
    {
        assert_ok(lope_jolt_apply(adapter.get(), world));
    }

    // As Jolt's own ray finds it.
    double own_ground_at(double x, double z) const
    {
        RayCastResult hit;
        return system.GetNarrowPhaseQuery().CastRay({RVec3(in_jolt({x, 20, z})), Vec3(0, -40, 0)}, hit)
                   ? 20 - 40 * hit.mFraction
                   : no_ground;
    }
};

std::vector<Ref<ShapeSettings>> every_shape()
{
    const Array<Vec3> corners = {{-2, 0, -2}, {2, 0, -2}, {2, 0, 2}, {-2, 0, 2}, {0.5F, 1.5F, 0}};
    std::vector<float> heights(64);
    for (size_t i = 0; i < heights.size(); i++) {
        heights[i] = 0.1F * static_cast<float>(i * i % 7);
    }
    const TriangleList sheet = {{Vec3(-3, 0, -3), Vec3(0, 1, 3), Vec3(3, 0, -3)}};
    auto *compound = new StaticCompoundShapeSettings;
    compound->AddShape({1, 0, 0}, Quat::sRotation(Vec3::sAxisZ(), 0.4F),
                       new BoxShapeSettings(Vec3(1, 0.5F, 2), 0));
    compound->AddShape({-1, 0, 0}, Quat::sIdentity(),
                       new ScaledShapeSettings(new SphereShapeSettings(1), Vec3::sReplicate(1.3F)));
    return {
        new CapsuleShapeSettings(1, 1.5F),
        new CylinderShapeSettings(1, 1.5F, 0),
        new TaperedCylinderShapeSettings(1, 0.7F, 1.5F, 0),
        new ScaledShapeSettings(new TaperedCylinderShapeSettings(1, 0.7F, 1.5F, 0), Vec3(1.2F, -0.8F, 1.2F)),
        new TaperedCapsuleShapeSettings(1, 0.8F, 1.5F),
        new OffsetCenterOfMassShapeSettings(Vec3(1, 1, 0), new ConvexHullShapeSettings(corners, 0)),
        new HeightFieldShapeSettings(heights.data(), Vec3(-3.5F, 0, -3.5F), Vec3::sOne(), 8),
        new ScaledShapeSettings(new MeshShapeSettings(sheet), Vec3(1, 2, -0.8F)),
        new PlaneShapeSettings(Plane(Vec3::sAxisY(), -1)),
        compound};
}

TEST(every_kind_of_shape_lies_where_jolt_has_it)
{
    for (const Ref<ShapeSettings> &shape : every_shape()) {
        JoltEngine engine;
        engine.add(shape, Motion::Static, {0.2, 1, -0.1}, Quat::sRotation(Vec3(1, 2, 0).Normalized(), 0.3F));
        assert_ok(engine.open({}));
        expect_same_ground(engine, [&](double x, double z) { return engine.own_ground_at(x, z); });
    }
}

TEST(a_soft_body_is_named_once_and_blocks_as_its_box)
{
    test_host watcher = {};
    JoltEngine engine;
    static const Ref<SoftBodySharedSettings> lattice = SoftBodySharedSettings::sCreateCube(3, 1);
    const SoftBodyCreationSettings cube(lattice, RVec3::sZero(), Quat::sIdentity(), 0);
    engine.system.GetBodyInterface().CreateAndAddSoftBody(cube, EActivation::DontActivate);
    assert_ok(engine.open(watched_by(watcher)));
    assert_near(ground_at(engine, 0, 0), 1, 1e-3);
    assert_near(ground_at(engine, 0.5, 0), 1, 1e-3);
    assert_int_equal(watcher.messages, 1);
    assert_non_null(strstr(watcher.message, "SoftBody"));
}

TEST(hulls_cylinders_and_cones_are_solid)
{
    const Array<Vec3> corners = {{-6, -3, -6}, {6, -3, -6}, {6, -3, 6}, {-6, -3, 6}, {0, 9, 0}};
    for (const Ref<ShapeSettings> &shape : std::vector<Ref<ShapeSettings>>{
             new ScaledShapeSettings(new ConvexHullShapeSettings(corners), Vec3(-1, 1, 1)),
             new CylinderShapeSettings(4, 4), new TaperedCapsuleShapeSettings(1, 3, 4),
             new ScaledShapeSettings(new TaperedCylinderShapeSettings(5, 0, 6, 0), Vec3(1, -1, 1))}) {
        JoltEngine engine;
        engine.add(shape, Motion::Static, {0, 0, 0});
        expect_solid(engine);
    }
}

TEST(a_mirrored_triangle_keeps_its_front)
{
    JoltEngine engine;
    engine.add(new ScaledShapeSettings(new TriangleShapeSettings({-3, 0, -3}, {0, 0, 3}, {3, 0, -3}),
                                       Vec3(-1, 1, 1)),
               Motion::Static, {0, 0, 0});
    expect_front_up(engine);
}

Ref<MeshShapeSettings> sheet_at(float height)
{
    // The second triangle keeps its bounds the same.
    return new MeshShapeSettings(TriangleList{{Vec3(-3, height, -3), Vec3(0, height, 3), Vec3(3, height, -3)},
                                              {Vec3(9, -1, 0), Vec3(9, 1, 0), Vec3(9, 0, 1)}});
}

TEST(a_body_that_is_reshaped_wakes_whoever_rests_on_it)
{
    std::vector<float> heights(64, 0);
    heights[0] = -1;
    const Ref<ShapeSettings> terrain =
        new HeightFieldShapeSettings(heights.data(), Vec3(-3.5F, 0, -3.5F), Vec3::sOne(), 8);
    const Ref<MutableCompoundShapeSettings> compound = new MutableCompoundShapeSettings;
    compound->AddShape(Vec3::sZero(), Quat::sIdentity(), sheet_at(0));
    const ShapeSettings::ShapeResult field = terrain->Create();
    const ShapeSettings::ShapeResult parts = compound->Create();
    for (int change = 0; change < 3; change++) {
        JoltEngine engine;
        BodyInterface &bodies = engine.system.GetBodyInterface();
        const auto set_shape = [&](const ShapeSettings *settings) {
            const ShapeSettings::ShapeResult made = settings->Create();
            bodies.SetShape(engine.bodies[0], made.Get(), false, EActivation::DontActivate);
        };
        engine.add_box(Motion::Static, {0, 0, 0}, {1, 1, 1});
        set_shape(change == 1 ? terrain.GetPtr() : compound.GetPtr());
        if (change == 0) {
            set_shape(sheet_at(0));
        }
        assert_ok(engine.open({}));
        const std::function<void()> changes[] = {
            [&] {
                set_shape(sheet_at(0.5F));
                set_shape(sheet_at(-0.2F));
            },
            [&] {
                std::fill(heights.begin(), heights.end(), -0.2F);
                static_cast<HeightFieldShape &>(*field.Get())
                    .SetHeights(0, 0, 8, 8, heights.data(), 8, engine.memory);
            },
            [&] {
                static_cast<MutableCompoundShape &>(*parts.Get())
                    .ModifyShape(0, Vec3(0, -0.2F, 0), Quat::sIdentity());
            }};
        expect_waking(engine, changes[change], -0.2);
    }
}

// A body that floats, and keeps its speed.
void add_heavy(JoltEngine &engine, const ShapeSettings *shape, float mass, Vec3Arg position, Vec3Arg velocity)
{
    BodyCreationSettings settings(shape, RVec3(position), Quat::sIdentity(), EMotionType::Dynamic, 0);
    settings.mOverrideMassProperties = EOverrideMassProperties::CalculateInertia;
    settings.mMassPropertiesOverride.mMass = mass;
    settings.mGravityFactor = settings.mLinearDamping = 0;
    settings.mLinearVelocity = velocity;
    engine.bodies.push_back(
        engine.system.GetBodyInterface().CreateAndAddBody(settings, EActivation::Activate));
}

// Of the last body, after a second with a character at the origin.
double speed_after_meeting(JoltEngine &engine, lope_vec3 input)
{
    assert_ok(engine.open({}));
    Walker walker(engine, {0, 0, 0});
    assert_ok(lope_jolt_add_follower(engine.adapter.get(), walker.hero, 0, nullptr));
    walker.run(60, input);
    return engine.system.GetBodyInterface().GetLinearVelocity(engine.bodies.back()).Length();
}

TEST(a_follower_weighs_what_its_character_weighs)
{
    JoltEngine truck;
    truck.add_box(Motion::Static, {0, -0.5, 0}, {20, 0.5, 20});
    add_heavy(truck, new BoxShapeSettings(Vec3(1, 1, 2)), 1e5, {-3, 1.1F, 0}, {10, 0, 0});
    assert_between(speed_after_meeting(truck, {}), 9.95, 9.995);

    JoltEngine lift;
    add_heavy(lift, new BoxShapeSettings(Vec3(3, 0.5F, 3)), 5e4, {0, -0.5F, 0}, {0, 5.7F, 0});
    assert_between(speed_after_meeting(lift, {}), 5.6, 5.7);

    JoltEngine boat;
    auto *hull = new StaticCompoundShapeSettings;
    hull->AddShape({0, -0.5F, 0}, Quat::sIdentity(), new BoxShapeSettings(Vec3(5, 0.5F, 3)));
    hull->AddShape({-1.5F, 1, 0}, Quat::sIdentity(), new BoxShapeSettings(Vec3(0.5F, 1, 3)));
    add_heavy(boat, hull, 5e4, {0, 0, 0}, {5, 0, 0});
    assert_near(speed_after_meeting(boat, {-1, 0, 0}), 5, 0.1);
}

struct ContactCounter final : ContactListener {
    int sensed = 0;

    void OnContactAdded(const Body &a, const Body &b, const ContactManifold &, ContactSettings &) override
    {
        sensed += a.IsSensor() || b.IsSensor() ? 1 : 0;
    }
};

TEST(a_follower_meets_jolts_rays_and_sensors_but_not_its_character)
{
    JoltEngine engine;
    ContactCounter counter;
    engine.system.SetContactListener(&counter);
    engine.add_box(Motion::Static, {0, -0.5, 0}, {20, 0.5, 20});
    engine.add_box(Motion::Sensor, {3, 1, 0}, {0.5, 0.5, 0.5});
    assert_ok(engine.open({}));
    Walker walker(engine, {0, 0, 0});
    assert_ok(lope_jolt_add_follower(engine.adapter.get(), walker.hero, 0, nullptr));
    walker.run(60, {1, 0, 0});
    assert_between(walker.feet().x, 5, 6);
    assert_int_equal(counter.sensed, 1);
    assert_near(engine.own_ground_at(walker.feet().x, 0), walker.feet().y + 1.76, 1e-3);
    assert_near(ground_at(engine, walker.feet().x, 0, {60, 0, 1, 0, 0, LOPE_BODIES_ALL}), 0, 1e-3);
    assert_ok(lope_pawn_set_crouch(lope_character_pawn(walker.hero), true));
    walker.run(2, {});
    assert_near(engine.own_ground_at(walker.feet().x, 0), walker.feet().y + 0.8, 1e-3);
    lope_character_destroy(walker.hero);
    engine.apply(walker.world.get());
    assert_int_equal(engine.system.GetNumBodies(), 2);
}

TEST(followers_are_added_once_and_go_with_the_adapter)
{
    test_host watcher = {};
    JoltEngine engine;
    assert_ok(engine.open(watched_by(watcher)));
    lope_jolt *jolt = engine.adapter.get();
    const Walker walker(engine, {0, 0, 0});
    const uint64_t id = lope_character_id(walker.hero);
    uint64_t body = 0;
    assert_refused(&watcher, lope_jolt_add_follower(jolt, walker.hero, UINT32_MAX, &body),
                   LOPE_ERROR_ARGUMENT, "object_layer");
    assert_ok(lope_jolt_add_follower(jolt, walker.hero, 0, &body));
    assert_int_equal(engine.system.GetBodyInterface().GetUserData(BodyID(static_cast<uint32_t>(body - 1))),
                     id);
    assert_refused(&watcher, lope_jolt_add_follower(jolt, walker.hero, 0, &body), LOPE_ERROR_EXISTS,
                   "already");
    assert_ok(lope_jolt_remove_follower(jolt, id));
    assert_refused(&watcher, lope_jolt_remove_follower(jolt, id), LOPE_ERROR_NOT_FOUND, "no follower");
    assert_ok(lope_jolt_add_follower(jolt, walker.hero, 0, nullptr));
    engine.close();
    assert_int_equal(engine.system.GetNumBodies(), 0);
    assert_int_equal(watcher.live_blocks, 0);
}

TEST(a_follower_without_room_in_jolt_or_in_memory_leaves_no_body)
{
    test_host watcher = {};
    JoltEngine engine;
    while (engine.system.GetNumBodies() < engine.system.GetMaxBodies()) {
        engine.add_box(Motion::Static, {0, -5, 0}, {1, 1, 1});
    }
    assert_ok(engine.open(watched_by(watcher)));
    lope_jolt *jolt = engine.adapter.get();
    const Walker walker(engine, {0, 0, 0});
    assert_refused(&watcher, lope_jolt_add_follower(jolt, walker.hero, 0, nullptr), LOPE_ERROR_FULL, "room");
    engine.remove(0);
    lope_result result = LOPE_ERROR_OUT_OF_MEMORY;
    size_t failing = 0;
    while (result == LOPE_ERROR_OUT_OF_MEMORY) {
        assert_int_equal(engine.system.GetNumBodies(), engine.system.GetMaxBodies() - 1);
        watcher.fail_at = watcher.allocations + ++failing;
        result = lope_jolt_add_follower(jolt, walker.hero, 0, nullptr);
    }
    assert_ok(result);
    assert_true(failing > 1);
}

TEST(a_body_that_jolt_has_taken_out_of_its_world_is_absent_from_those_ticks)
{
    JoltEngine engine;
    engine.add_box(Motion::Kinematic, {0, 0, 0}, {1, 1, 1});
    Options options;
    options.history_ticks = 8;
    assert_ok(engine.open(options));
    assert_ok(engine.step(1));
    engine.system.GetBodyInterface().RemoveBody(engine.bodies[0]);
    assert_ok(engine.step(2));
    engine.system.GetBodyInterface().AddBody(engine.bodies[0], EActivation::Activate);
    assert_ok(engine.step(3));
    assert_near(ground_at(engine, 0, 0, {1, 0, 1, 0, 0, LOPE_BODIES_ALL}), 1, 1e-3);
    assert_true(ground_at(engine, 0, 0, {2, 0, 1, 0, 0, LOPE_BODIES_ALL}) == no_ground);
    assert_near(ground_at(engine, 0, 0, {3, 0, 1, 0, 0, LOPE_BODIES_ALL}), 1, 1e-3);
}

TEST(jolts_overlaps_keep_the_deepest_that_there_is_room_for)
{
    const lope_capsule ball = {{0, 0, 0}, {0, 0, 0}, 1};
    const lope_query query = {0, 0, 1, 0, 0, LOPE_BODIES_ALL};
    const double depths[] = {0.1, 0.5, 0.2, 0.7};
    for (size_t first = 0; first < 4; first++) {
        JoltEngine engine;
        for (size_t i = 0; i < 4; i++) {
            engine.add_box(Motion::Static, {2 - depths[(first + i) % 4], 0, 0}, {1, 1, 1});
        }
        depth_under_test = LOPE_JOLT_QUERIES;
        const lope_result result = engine.open({});
        depth_under_test = LOPE_JOLT_GEOMETRY;
        assert_ok(result);
        const lope_collision *collision = engine.collision();
        lope_hit hits[2];
        assert_int_equal(collision->overlap(collision->user, &query, &ball, hits, 2), 2);
        assert_near(hits[0].depth + hits[1].depth, 0.5 + 0.7, 1e-3);
    }
}

// A Jolt in single precision gets there by the adapter's origin.
TEST(short_rays_find_a_turned_mesh_ten_thousand_kilometres_away)
{
    const double far = sizeof(Real) == sizeof(double) ? 1e7 : 0;
    JoltEngine engine;
    std::vector<float> heights(size_t{64} * 64, 0);
    engine.add(new HeightFieldShapeSettings(heights.data(), Vec3(-3, 0, -3), Vec3(0.1F, 1, 0.1F), 64),
               Motion::Static, {far, 0, far}, Quat::sRotation(Vec3::sAxisY(), 0.7F));
    Options options;
    options.origin = {1e7 - far, 0, 1e7 - far};
    assert_ok(engine.open(options));
    const lope_query query = {0, 0, 1, 0, 0, LOPE_BODIES_ALL};
    uint64_t seed = 1;
    for (int i = 0; i < 2000; i++) {
        const lope_vec3 from = {1e7 + random_between(&seed, -2, 2), 0.05, 1e7 + random_between(&seed, -2, 2)};
        lope_hit hit;
        assert_true(lope_collision_ray(engine.collision(), &query, from, {0, -0.1, 0}, &hit));
    }
}

TEST(a_bad_size_system_or_step_is_refused)
{
    test_host watcher = {};
    JoltEngine engine;
    lope_jolt_def def;
    lope_jolt *made = nullptr;
    assert_int_equal(lope_jolt_def_init(&def, sizeof def + 8), LOPE_ERROR_ARGUMENT);
    assert_int_equal(lope_jolt_def_init(&def, sizeof(void *)), LOPE_ERROR_ARGUMENT);
    assert_ok(lope_jolt_def_init(&def, sizeof def));
    def.host = test_host_callbacks(&watcher);
    assert_refused(&watcher, lope_jolt_create(&def, &made), LOPE_ERROR_ARGUMENT, "system");
    def.system = &engine.system;
    def.size = 0;
    assert_int_equal(lope_jolt_create(&def, &made), LOPE_ERROR_ARGUMENT);
    assert_null(made);
    assert_ok(engine.open(watched_by(watcher)));
    assert_refused(&watcher, lope_jolt_update(engine.adapter.get(), 1, NAN), LOPE_ERROR_ARGUMENT, "seconds");
    assert_refused(&watcher, lope_jolt_apply(engine.adapter.get(), nullptr), LOPE_ERROR_ARGUMENT, "world");
}

int run_at_both_depths()
{
    const CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_shape_lies_where_jolt_has_it),
        cmocka_unit_test(a_soft_body_is_named_once_and_blocks_as_its_box),
        cmocka_unit_test(hulls_cylinders_and_cones_are_solid),
        cmocka_unit_test(a_mirrored_triangle_keeps_its_front),
        cmocka_unit_test(a_body_that_is_reshaped_wakes_whoever_rests_on_it),
        cmocka_unit_test(a_follower_weighs_what_its_character_weighs),
        cmocka_unit_test(short_rays_find_a_turned_mesh_ten_thousand_kilometres_away),
        cmocka_unit_test(a_follower_meets_jolts_rays_and_sensors_but_not_its_character),
        cmocka_unit_test(followers_are_added_once_and_go_with_the_adapter),
        cmocka_unit_test(a_follower_without_room_in_jolt_or_in_memory_leaves_no_body),
        cmocka_unit_test(a_body_that_jolt_has_taken_out_of_its_world_is_absent_from_those_ticks),
        cmocka_unit_test(jolts_overlaps_keep_the_deepest_that_there_is_room_for),
        cmocka_unit_test(a_bad_size_system_or_step_is_refused),
    };
    int failures = RUN_TESTS(tests) + run_behaviours("geometry");
    depth_under_test = LOPE_JOLT_QUERIES;
    return failures + run_behaviours("queries");
}

} // namespace

std::unique_ptr<Engine> make_engine()
{
    return std::make_unique<JoltEngine>();
}

int main()
{
    RegisterDefaultAllocator();
    Factory factory;
    Factory::sInstance = &factory;
    RegisterTypes();
    const int failures = run_at_both_depths();
    UnregisterTypes();
    Factory::sInstance = nullptr;
    return failures;
}
