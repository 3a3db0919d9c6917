// What the Bullet adapter's update costs, beside Bullet's own step.
#include "clock.h"
#include "lope/bullet.h"

#include <btBulletDynamicsCommon.h>

#include <deque>

extern "C" double bench_bullet_update_share(uint32_t copies, uint32_t ticks)
{
    btConvexHullShape hull;
    for (int i = 0; i < 32; i++) {
        hull.addPoint(btVector3(btCos(btScalar(i)), btScalar(i % 5), btSin(btScalar(i))));
    }
    std::deque<btRigidBody> bodies;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher(&configuration);
    btDbvtBroadphase broad_phase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world(&dispatcher, &broad_phase, &solver, &configuration);
    for (uint32_t i = 0; i < copies; i++) {
        btRigidBody &body = bodies.emplace_back(0, nullptr, &hull);
        const uint32_t row = i / 100;
        body.getWorldTransform().setOrigin(5 * btVector3(btScalar(i % 100), 0, btScalar(row)));
        world.addRigidBody(&body);
    }
    lope_bullet_def def;
    lope_bullet_def_init(&def, sizeof def);
    def.world = &world;
    lope_bullet *bullet = nullptr;
    lope_bullet_create(&def, &bullet);
    double stepping = 0;
    double updating = 0;
    for (uint32_t tick = 1; tick <= ticks; tick++) {
        const double start = bench_now();
        world.stepSimulation(btScalar(1) / 60, 0);
        const double between = bench_now();
        lope_bullet_update(bullet, tick, 1.0 / 60);
        stepping += between - start;
        updating += bench_now() - between;
    }
    lope_bullet_destroy(bullet);
    return updating / stepping;
}
