#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>
#include <BulletCollision/Gimpact/btGImpactShape.h>
#include <BulletCollision/NarrowPhaseCollision/btRaycastCallback.h>
#include <btBulletDynamicsCommon.h>

#include <atomic>
#include <thread>

#include "engine.hpp"
#include "lope/bullet.h"

namespace
{

using Shape = std::shared_ptr<btCollisionShape>;

btVector3 in_bullet(lope_vec3 v)
{
    return {static_cast<btScalar>(v.x), static_cast<btScalar>(v.y), static_cast<btScalar>(v.z)};
}

struct BulletEngine final : Engine {
    struct Body {
        Shape shape;
        std::unique_ptr<btRigidBody> rigid;
        btVector3 velocity, spin;
    };

    int most_substeps = 0; // Of two ticks each; with 0, Bullet steps once in a tick.
    std::vector<Body> bodies;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broad_phase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world{&dispatcher, &broad_phase, &solver, &configuration};
    std::unique_ptr<lope_bullet, void (*)(lope_bullet *)> adapter{nullptr, lope_bullet_destroy};

    void add(const Shape &shape, Motion motion, const btTransform &transform)
    {
        const auto mass = static_cast<btScalar>(motion == Motion::Dynamic ? crate_mass : 0);
        btVector3 inertia(0, 0, 0);
        if (mass > 0) {
            shape->calculateLocalInertia(mass, inertia);
        }
        auto rigid = std::make_unique<btRigidBody>(mass, nullptr, shape.get(), inertia);
        rigid->setCenterOfMassTransform(transform);
        rigid->setCollisionFlags(rigid->getCollisionFlags() |
                                 (motion == Motion::Kinematic ? btCollisionObject::CF_KINEMATIC_OBJECT : 0) |
                                 (motion == Motion::Sensor ? btCollisionObject::CF_NO_CONTACT_RESPONSE : 0));
        world.addRigidBody(rigid.get());
        bodies.push_back({shape, std::move(rigid), {0, 0, 0}, {0, 0, 0}});
    }

    void add_box(Motion motion, lope_vec3 centre, lope_vec3 half_size) override
    {
        add(std::make_shared<btBoxShape>(in_bullet(half_size)), motion,
            btTransform(btQuaternion::getIdentity(), in_bullet(centre)));
    }

    void set_velocity(size_t body, lope_vec3 velocity, double spin) override
    {
        bodies[body].velocity = in_bullet(velocity);
        bodies[body].spin = in_bullet({0, spin, 0});
        bodies[body].rigid->forceActivationState(DISABLE_DEACTIVATION);
    }

    void put(size_t body, lope_vec3 position) override
    {
        btRigidBody &rigid = *bodies[body].rigid;
        rigid.getWorldTransform().setOrigin(in_bullet(position));
        rigid.setInterpolationWorldTransform(rigid.getWorldTransform());
    }

    void remove(size_t body) override
    {
        world.removeRigidBody(bodies[body].rigid.get());
        bodies[body].rigid.reset();
    }

    lope_vec3 position(size_t body) override
    {
        const btVector3 at = bodies[body].rigid->getWorldTransform().getOrigin();
        return {at.x(), at.y(), at.z()};
    }

    lope_result open(const Options &options) override
    {
        lope_bullet_def def;
        assert_ok(lope_bullet_def_init(&def, sizeof def));
        options.fill(def);
        def.world = &world;
        lope_bullet *made = nullptr;
        const lope_result result = lope_bullet_create(&def, &made);
        adapter.reset(made);
        return result;
    }

    void close() override
    {
        adapter.reset();
    }

    const lope_collision *collision() override
    {
        return lope_bullet_collision(adapter.get());
    }

    lope_result step(uint64_t tick) override
    {
        const auto seconds = static_cast<btScalar>(tick_seconds);
        for (const Body &body : bodies) {
            if (body.rigid && body.rigid->isKinematicObject()) {
                btTransform next;
                btTransformUtil::integrateTransform(body.rigid->getWorldTransform(), body.velocity, body.spin,
                                                    seconds, next);
                body.rigid->setWorldTransform(next);
            }
        }
        world.stepSimulation(seconds, most_substeps, btScalar(2 * tick_seconds));
        return lope_bullet_update(adapter.get(), tick, tick_seconds);
    }

    void apply(const lope_world *characters) override
    {
        assert_ok(lope_bullet_apply(adapter.get(), characters));
    }

    // As Bullet's own ray finds it.
    double own_ground_at(double x, double z) const
    {
        // In double precision, Bullet's rays end deep inside round shapes, and its sweeps do not.
        if (std::is_same_v<btScalar, double>) {
            const btSphereShape point(btScalar(1e-3));
            const btTransform from(btQuaternion::getIdentity(), in_bullet({x, 5, z}));
            const btTransform to(btQuaternion::getIdentity(), in_bullet({x, -5, z}));
            btCollisionWorld::ClosestConvexResultCallback swept(from.getOrigin(), to.getOrigin());
            world.convexSweepTest(&point, from, to, swept);
            return swept.hasHit() ? swept.m_hitPointWorld.y() : no_ground;
        }
        btCollisionWorld::ClosestRayResultCallback hit(in_bullet({x, 5, z}), in_bullet({x, -5, z}));
        hit.m_flags = btTriangleRaycastCallback::kF_DisableHeightfieldAccelerator;

        world.rayTest(hit.m_rayFromWorld, hit.m_rayToWorld, hit);
        return hit.hasHit() ? hit.m_hitPointWorld.y() : no_ground;
    }
};

Shape without_margin(const Shape &shape)
{
    shape->setMargin(0);
    return shape;
}

std::shared_ptr<btConvexHullShape> pyramid()
{
    auto hull = std::make_shared<btConvexHullShape>();
    hull->setMargin(0);
    for (const lope_vec3 corner :
         {xyz(-2, 0, -2), xyz(2, 0, -2), xyz(2, 0, 2), xyz(-2, 0, 2), xyz(0.5, 1.5, 0)}) {
        hull->addPoint(in_bullet(corner));
    }
    return hull;
}

TEST(an_update_notices_a_hull_that_changed_within_its_bounds)
{
    BulletEngine engine;
    const auto hull = pyramid();
    engine.add(hull, Motion::Static, btTransform::getIdentity());
    assert_ok(engine.open({}));
    hull->getUnscaledPoints()[4].setX(-1.5);
    hull->recalcLocalAabb();
    assert_ok(engine.step(1));
    assert_near(ground_at(engine, -1.5, 0, {1, 0, 1, 0, 0, LOPE_BODIES_ALL}), 1.5, 1e-3);
}

TEST(every_kind_of_shape_lies_where_bullet_has_it)
{
    std::vector<float> heights(64);
    for (size_t i = 0; i < heights.size(); i++) {
        heights[i] = 0.1F * static_cast<float>(i * i % 7);
    }
    btTriangleMesh sheet;
    sheet.addTriangle({-3, 0, -3}, {0, 1, 3}, {3, 0, -3});
    btBvhTriangleMeshShape mesh(&sheet, true);
    btSphereShape ball(1.25);
    const Shape hull = pyramid();
    const auto compound = std::make_shared<btCompoundShape>();
    compound->addChildShape(btTransform(btQuaternion({0, 0, 1}, 0.25), {1, 0, 0}), hull.get());
    compound->addChildShape(btTransform(btQuaternion::getIdentity(), {-1, 0, 0}), &ball);
    const btVector3 centres[] = {{-1, 0, 0}, {1, 0, 0}};
    const btScalar radii[] = {1, 1.25};
    const std::vector<Shape> shapes = {
        std::make_shared<btCapsuleShapeZ>(1.25, 2),
        without_margin(std::make_shared<btCylinderShapeX>(btVector3(1, 1.5, 1.5))),
        without_margin(std::make_shared<btConeShape>(1.5, 1)),
        std::make_shared<btMultiSphereShape>(centres, radii, 2),
        std::make_shared<btHeightfieldTerrainShape>(8, 8, heights.data(), 0.0F, 1.0F, 1, false),
        std::make_shared<btScaledBvhTriangleMeshShape>(&mesh, btVector3(1, 2, -0.75)),
        std::make_shared<btStaticPlaneShape>(btVector3(0, 1, 0), 1),
        compound};
    for (const Shape &shape : shapes) {
        BulletEngine engine;
        engine.add(shape, Motion::Static, btTransform(btQuaternion({1, 2, 0}, 0.25), {0.25, 1, -0.125}));
        assert_ok(engine.open({}));
        expect_same_ground(engine, [&](double x, double z) { return engine.own_ground_at(x, z); });
    }
}

TEST(an_update_notices_a_hull_that_changed_and_an_object_that_went)
{
    BulletEngine engine;
    const auto hull = pyramid();
    engine.add(hull, Motion::Static, btTransform::getIdentity());
    assert_ok(engine.open({}));
    assert_near(ground_at(engine, 0.5, 0), 1.5, 1e-3);
    hull->setLocalScaling({1, 2, 1});
    assert_ok(engine.step(1));
    assert_near(ground_at(engine, 0.5, 0, {1, 0, 1, 0, 0, LOPE_BODIES_ALL}), 3, 1e-3);
    const btCollisionObject *object = engine.bodies[0].rigid.get();
    assert_int_equal(lope_bullet_id(engine.adapter.get(), object), 1);
    assert_ptr_equal(lope_bullet_object(engine.adapter.get(), 1), object);
    engine.remove(0);
    assert_ok(engine.step(2));
    assert_null(lope_bullet_object(engine.adapter.get(), 1));
}

TEST(a_hull_that_stays_as_it_is_blocks_on_and_is_not_built_again)
{
    test_host watcher = {};
    BulletEngine engine;
    engine.add(pyramid(), Motion::Static, btTransform::getIdentity());
    assert_ok(engine.open(watched_by(watcher)));
    const size_t allocations = watcher.allocations;
    assert_ok(engine.step(1));
    assert_near(ground_at(engine, -0.75, 0, {1, 0, 1, 0, 0, LOPE_BODIES_ALL}), 0.75, 1e-3);
    assert_int_equal(watcher.allocations, allocations);
}

TEST(a_compound_without_a_tree_hands_over_every_child)
{
    btBoxShape box({0.5, 0.5, 0.5});
    const auto compound = std::make_shared<btCompoundShape>(false);
    compound->addChildShape(btTransform(btQuaternion::getIdentity(), {-1, 0, 0}), &box);
    compound->addChildShape(btTransform(btQuaternion::getIdentity(), {1, 2, 0}), &box);
    BulletEngine engine;
    engine.add(compound, Motion::Static, btTransform::getIdentity());
    assert_ok(engine.open({}));
    assert_near(ground_at(engine, -1, 0), 0.5, 1e-3);
    assert_near(ground_at(engine, 1, 0), 2.5, 1e-3);
    assert_true(ground_at(engine, 0, 0) == no_ground);
}

TEST(a_kinematic_object_that_is_no_rigid_body_carries_its_rider)
{
    btBoxShape box({5, 0.5, 5});
    btCollisionObject deck;
    deck.setCollisionShape(&box);
    deck.setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
    BulletEngine engine;
    engine.world.addCollisionObject(&deck);
    assert_ok(engine.open({}));
    Walker walker(engine, {0, 0.5, 0});
    for (int tick = 0; tick < 16; tick++) {
        deck.getWorldTransform().getOrigin() += btVector3(0.125, 0, 0);
        walker.run(1, {});
    }
    assert_near(walker.feet().x, 2, 1e-3);
}

TEST(an_object_gets_an_id_from_its_first_update_and_never_a_used_one)
{
    BulletEngine engine;
    engine.add_box(Motion::Static, {0, 0, 0}, {1, 1, 1});
    assert_ok(engine.open({}));
    engine.remove(0);
    assert_ok(engine.step(1));
    engine.add_box(Motion::Static, {0, 0, 0}, {1, 1, 1});
    const btCollisionObject *object = engine.bodies[1].rigid.get();
    assert_int_equal(lope_bullet_id(engine.adapter.get(), object), 0);
    assert_ok(engine.step(2));
    assert_int_equal(lope_bullet_id(engine.adapter.get(), object), 2);
}

TEST(an_object_that_replaces_another_at_its_address_gets_a_new_id)
{
    BulletEngine engine;
    for (int i = 0; i < 3; i++) {
        engine.add_box(Motion::Static, {5.0 * i, 0, 0}, {1, 1, 1});
    }
    assert_ok(engine.open({}));
    btRigidBody *replaced = engine.bodies[0].rigid.get();
    btRigidBody *put_back = engine.bodies[1].rigid.get();
    engine.world.removeRigidBody(replaced);
    engine.world.removeRigidBody(put_back);
    replaced->~btRigidBody();
    engine.world.addRigidBody(::new (static_cast<void *>(replaced))
                                  btRigidBody(0, nullptr, engine.bodies[0].shape.get()));
    engine.world.addRigidBody(put_back);
    assert_ok(engine.step(1));
    const uint64_t ids[] = {4, 2, 3};
    for (size_t i = 0; i < 3; i++) {
        assert_int_equal(lope_bullet_id(engine.adapter.get(), engine.bodies[i].rigid.get()), ids[i]);
        assert_ptr_equal(lope_bullet_object(engine.adapter.get(), ids[i]), engine.bodies[i].rigid.get());
    }
    assert_null(lope_bullet_object(engine.adapter.get(), 1));
}

TEST(a_jump_through_a_motion_state_is_a_teleport)
{
    btDefaultMotionState motion;
    BulletEngine engine;
    engine.add_box(Motion::Kinematic, {0, 0, 0}, {3, 0.5, 3});
    engine.set_velocity(0, {}, 0);
    engine.bodies[0].rigid->setMotionState(&motion);
    assert_ok(engine.open({}));
    Walker walker(engine, {0, 0.5, 0});
    walker.run(5, {});
    motion.m_graphicsWorldTrans.setOrigin({50, 0, 0});
    walker.run(2, {});
    assert_near(walker.feet().x, 0, 1e-6);
    assert_near(lope_character_velocity(walker.hero).x, 0, 1e-6);
}

TEST(a_jump_from_a_raft_takes_its_speed_between_bullets_steps_too)
{
    for (int ticks = 20; ticks < 22; ticks++) {
        BulletEngine engine;
        engine.most_substeps = 1;
        engine.world.setGravity({0, 0, 0});
        engine.add_box(Motion::Dynamic, {0, -0.5, 0}, {5, 0.5, 5});
        engine.bodies[0].rigid->setMassProps(1e6, {0, 0, 0});
        engine.bodies[0].rigid->setLinearVelocity({3, 0, 0});
        assert_ok(engine.open({}));
        Walker walker(engine, {0, 0, 0});
        walker.run(ticks, {});
        assert_ok(lope_pawn_set_jump(lope_character_pawn(walker.hero), true));
        walker.run(3, {});
        assert_int_equal(lope_character_mode(walker.hero), LOPE_MODE_FALLING);
        assert_near(lope_character_velocity(walker.hero).x, 3, 0.01);
    }
}

TEST(hulls_cylinders_and_cones_are_solid)
{
    const Shape hull = pyramid();
    hull->setLocalScaling({-4, 8, 4});
    for (const Shape &shape : {hull, Shape(std::make_shared<btCylinderShape>(btVector3(4, 9, 4))),
                               Shape(std::make_shared<btConeShape>(8, 20))}) {
        BulletEngine engine;
        engine.add(shape, Motion::Static, btTransform(btQuaternion::getIdentity(), {0, -3, 0}));
        expect_solid(engine);
    }
}

void add_sheet(btTriangleMesh &mesh)
{
    mesh.addTriangle({-3, 0, -3}, {0, 0, 3}, {3, 0, -3});
}

TEST(a_mirrored_mesh_keeps_its_front)
{
    for (int kind = 0; kind < 4; kind++) {
        btTriangleMesh sheet;
        add_sheet(sheet);
        const auto mesh = std::make_shared<btBvhTriangleMeshShape>(&sheet, kind % 2 == 0);
        const Shape shape =
            kind < 2 ? Shape(mesh)
                     : std::make_shared<btScaledBvhTriangleMeshShape>(mesh.get(), btVector3(1, 1, 1));
        shape->setLocalScaling({-1, 1, 1});
        BulletEngine engine;
        engine.add(shape, Motion::Static, btTransform::getIdentity());
        expect_front_up(engine);
    }
}

TEST(a_shape_that_is_edited_in_place_wakes_whoever_rests_on_it)
{
    std::vector<float> heights(64, 0);
    BulletEngine terrain;
    terrain.add(std::make_shared<btHeightfieldTerrainShape>(8, 8, heights.data(), -1.0F, 1.0F, 1, false),
                Motion::Static, btTransform::getIdentity());
    assert_ok(terrain.open({}));
    expect_waking(
        terrain, [&] { std::fill(heights.begin(), heights.end(), -0.2F); }, -0.2);

    // A small mesh is read whole, and of a large one only what is near.
    for (const int vertices : {3, 100000}) {
        std::vector<btScalar> corners = {-3, 0, -3, 0, 0, 3, 3, 0, -3};
        corners.resize(3 * static_cast<size_t>(vertices));
        int indices[] = {0, 1, 2};
        btTriangleIndexVertexArray sheet(1, indices, sizeof indices, vertices, corners.data(),
                                         3 * sizeof(btScalar));
        const auto mesh = std::make_shared<btBvhTriangleMeshShape>(&sheet, true);
        BulletEngine engine;
        engine.add(mesh, Motion::Static, btTransform::getIdentity());
        assert_ok(engine.open({}));
        const auto lower = [&] {
            corners[1] = corners[4] = corners[7] = -0.25;
            mesh->refitTree({-4, -1, -4}, {4, 1, 4});
        };
        expect_waking(engine, lower, -0.25);
    }
}

TEST(a_convex_mesh_and_a_gimpact_compound_have_their_own_shapes)
{
    btTriangleMesh wedge;
    add_sheet(wedge);
    wedge.addTriangle({-3, 0, -3}, {0, 3, 3}, {3, 0, -3});
    btConvexTriangleMeshShape ramp(&wedge);
    const auto compound = std::make_shared<btGImpactCompoundShape>();
    compound->addChildShape(btTransform(btQuaternion::getIdentity(), {0, 1, 0}), &ramp);
    compound->updateBound();
    BulletEngine engine;
    engine.add(compound, Motion::Static, btTransform::getIdentity());
    assert_ok(engine.open({}));
    assert_near(ground_at(engine, 0, 0), 2.5, 1e-3);
}

TEST(two_threads_may_stand_on_a_gimpact_mesh)
{
    btTriangleMesh sheet;
    add_sheet(sheet);
    const auto mesh = std::make_shared<btGImpactMeshShape>(&sheet);
    mesh->updateBound();
    BulletEngine engine;
    engine.add(mesh, Motion::Static, btTransform::getIdentity());
    assert_ok(engine.open({}));
    std::atomic<int> found{0};
    const auto cast_rays = [&] {
        for (int i = 0; i < 20000; i++) {
            found += ground_at(engine, 0, 0) != no_ground ? 1 : 0;
        }
    };
    std::thread other(cast_rays);
    cast_rays();
    other.join();
    assert_int_equal(found, 40000);
}

TEST(a_game_of_the_other_precision_is_refused_by_name)
{
    test_host watcher = {};
    BulletEngine engine;
    lope_bullet_def def;
    assert_ok(lope_bullet_def_init(&def, sizeof def));
    def.host = test_host_callbacks(&watcher);
    def.world = &engine.world;
    lope_bullet *made = nullptr;
    assert_refused(&watcher,
                   lope_bullet_create_for(sizeof(float) + sizeof(double) - sizeof(btScalar), &def, &made),
                   LOPE_ERROR_VERSION, "BT_USE_DOUBLE_PRECISION");
}

struct Fog final : btEmptyShape {
    Fog()
    {
        m_shapeType = CUSTOM_CONCAVE_SHAPE_TYPE;
    }

    void getAabb(const btTransform &transform, btVector3 &low, btVector3 &high) const override
    {
        btTransformAabb({1, 1, 1}, 0, transform, low, high);
    }

    const char *getName() const override
    {
        return "Fog";
    }
};

TEST(an_unknown_shape_is_named_once_and_blocks_as_its_box)
{
    test_host watcher = {};
    BulletEngine engine;
    engine.add(std::make_shared<Fog>(), Motion::Static, btTransform::getIdentity());
    assert_ok(engine.open(watched_by(watcher)));
    assert_near(ground_at(engine, 0, 0), 1, 1e-3);
    assert_near(ground_at(engine, 0.5, 0), 1, 1e-3);
    assert_int_equal(watcher.messages, 1);
    assert_non_null(strstr(watcher.message, "Fog"));
}

} // namespace

std::unique_ptr<Engine> make_engine()
{
    return std::make_unique<BulletEngine>();
}

int main()
{
    const CMUnitTest tests[] = {
        cmocka_unit_test(an_update_notices_a_hull_that_changed_within_its_bounds),
        cmocka_unit_test(every_kind_of_shape_lies_where_bullet_has_it),
        cmocka_unit_test(an_update_notices_a_hull_that_changed_and_an_object_that_went),
        cmocka_unit_test(a_hull_that_stays_as_it_is_blocks_on_and_is_not_built_again),
        cmocka_unit_test(a_compound_without_a_tree_hands_over_every_child),
        cmocka_unit_test(a_kinematic_object_that_is_no_rigid_body_carries_its_rider),
        cmocka_unit_test(an_object_gets_an_id_from_its_first_update_and_never_a_used_one),
        cmocka_unit_test(an_unknown_shape_is_named_once_and_blocks_as_its_box),
        cmocka_unit_test(an_object_that_replaces_another_at_its_address_gets_a_new_id),
        cmocka_unit_test(a_jump_through_a_motion_state_is_a_teleport),
        cmocka_unit_test(a_jump_from_a_raft_takes_its_speed_between_bullets_steps_too),
        cmocka_unit_test(hulls_cylinders_and_cones_are_solid),
        cmocka_unit_test(a_mirrored_mesh_keeps_its_front),
        cmocka_unit_test(a_shape_that_is_edited_in_place_wakes_whoever_rests_on_it),
        cmocka_unit_test(a_convex_mesh_and_a_gimpact_compound_have_their_own_shapes),
        cmocka_unit_test(two_threads_may_stand_on_a_gimpact_mesh),
        cmocka_unit_test(a_game_of_the_other_precision_is_refused_by_name),
    };
    return RUN_TESTS(tests) + run_behaviours("geometry");
}
