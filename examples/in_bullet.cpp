// A character pushes a crate through a Bullet world.
#include "lope/bullet.h"

#include <btBulletDynamicsCommon.h>

#include <cstdio>

namespace
{

constexpr float seconds = 1.0F / 60;

void tick(btDynamicsWorld &physics, lope_bullet *bullet, lope_world *world)
{
    physics.stepSimulation(seconds, 0);
    lope_bullet_update(bullet, lope_world_tick_number(world) + 1, seconds);
    lope_world_tick(world, seconds);
    lope_bullet_apply(bullet, world);
}

void walk_forward(btDynamicsWorld &physics)
{
    lope_bullet_def adapter;
    lope_bullet_def_init(&adapter, sizeof adapter);
    adapter.world = &physics;
    lope_bullet *bullet = nullptr;
    lope_bullet_create(&adapter, &bullet);

    lope_world_def def;
    lope_world_def_init(&def, sizeof def);
    def.space = lope_space_gltf();
    def.collision = lope_bullet_collision(bullet);
    lope_world *world = nullptr;
    lope_world_create(&def, &world);

    lope_character_def hero_def;
    lope_character_def_init(&hero_def, sizeof hero_def);
    lope_character *hero = nullptr;
    lope_character_create(world, &hero_def, &hero);
    for (int i = 0; hero && i < 90; i++) {
        lope_pawn_add_input(lope_character_pawn(hero), def.space.forward, 1, false);
        tick(physics, bullet, world);
    }
    lope_world_destroy(world);
    lope_bullet_destroy(bullet);
}

} // namespace

int main()
{
    btStaticPlaneShape plane({0, 1, 0}, 0);
    btRigidBody ground(0, nullptr, &plane);
    btBoxShape cube({0.5, 0.5, 0.5});
    btRigidBody crate(30, nullptr, &cube, {5, 5, 5});
    crate.getWorldTransform().setOrigin({0, 0.5, 2});

    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher(&configuration);
    btDbvtBroadphase broad_phase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld physics(&dispatcher, &broad_phase, &solver, &configuration);
    physics.addRigidBody(&ground);
    physics.addRigidBody(&crate);

    walk_forward(physics);
    const double pushed = crate.getWorldTransform().getOrigin().z() - 2;
    std::printf("The crate went %.1f m.\n", pushed);
    return pushed > 1 ? 0 : 1;
}
