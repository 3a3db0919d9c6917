#include "adapter.hpp"

#include <BulletDynamics/Dynamics/btRigidBody.h>

namespace lope::bullet
{
namespace
{

lope_bullet_def default_def()
{
    lope_bullet_def def = {};
    def.history_ticks = 1;
    def.units_per_metre = 1;
    return def;
}

lope_result start(lope_bullet &bullet)
{
    const lope_result result = start_serving(bullet);
    bullet.collision.gather = gather;
    return result == LOPE_OK ? lope_bullet_update(&bullet, 0, 0) : result;
}

// This allocates nothing and comes first, so that no pointer is left dangling if memory then runs out.
void forget_removed_objects(lope_bullet &bullet)
{
    const btCollisionObjectArray &objects = bullet.def.world->getCollisionObjectArray();
    bullet.round++;
    for (int i = 0; i < objects.size(); i++) {
        const auto known = bullet.known.find(objects[i]);
        if (known != bullet.known.end()) {
            known->second.round = bullet.round;
        }
    }
    erase_where(bullet.known, [&](const auto &known) {
        const bool is_gone = known.second.round != bullet.round;
        if (is_gone) {
            bullet.objects.erase(known.second.id);
        }
        return is_gone;
    });
}

uint64_t identify(lope_bullet &bullet, btCollisionObject &object)
{
    const auto [known, is_new] =
        bullet.known.try_emplace(&object, lope_bullet::Known{bullet.last_id + 1, bullet.round});
    bullet.last_id += is_new ? 1 : 0;
    bullet.objects[known->second.id] = &object;
    return known->second.id;
}

Sighting sighting_of(const lope_bullet &bullet, const btCollisionObject &object, uint64_t id)
{
    const btRigidBody *body = btRigidBody::upcast(&object);
    btVector3 low;
    btVector3 high;
    object.getCollisionShape()->getAabb(btTransform::getIdentity(), low, high);
    return {id,
            pose_in_lope(bullet, object.getWorldTransform()),
            {{low.x(), low.y(), low.z()}, {high.x(), high.y(), high.z()}},
            body ? body->getLinearVelocity().length() : 0,
            body ? body->getMass() : 0,
            true};
}

} // namespace
} // namespace lope::bullet

using namespace lope;
using namespace lope::bullet;

lope_result lope_bullet_def_init(lope_bullet_def *def, size_t size)
{
    return write_def(def, size, default_def());
}

lope_result lope_bullet_create(const lope_bullet_def *def, lope_bullet **bullet)
{
    lope_bullet_def own = default_def();
    if (read_def(def, own) != LOPE_OK) {
        return LOPE_ERROR_ARGUMENT;
    }
    return own.world ? create_adapter(own, start, bullet) : refuse(&own.host, "world is NULL");
}

void lope_bullet_destroy(lope_bullet *bullet)
{
    destroy_adapter(bullet);
}

const lope_collision *lope_bullet_collision(const lope_bullet *bullet)
{
    return bullet ? &bullet->collision : nullptr;
}

lope_result lope_bullet_update(lope_bullet *bullet, uint64_t tick, double seconds)
{
    if (!bullet) {
        return refuse(nullptr, "bullet is NULL");
    }
    return bullet->movers.record(tick, seconds, [&](auto note) {
        forget_removed_objects(*bullet);
        btCollisionWorld &world = *bullet->def.world;
        for (int i = 0; i < world.getNumCollisionObjects(); i++) {
            btCollisionObject &object = *world.getCollisionObjectArray()[i];
            const uint64_t id = identify(*bullet, object);
            bullet->hulls.prepare(*object.getCollisionShape(), bullet->round);
            // A kinematic body without mass has the static flag too.
            if (!object.isStaticObject() || object.isKinematicObject()) {
                // Bullet leaves the broad phase as it was before the step.
                world.updateSingleAabb(&object);
                note(sighting_of(*bullet, object, id));
            }
        }
        bullet->hulls.drop_unused(bullet->round);
    });
}

lope_result lope_bullet_apply(lope_bullet *bullet, const lope_world *world)
{
    if (!bullet || !world) {
        return bullet ? refuse(&bullet->def.host, "world is NULL") : refuse(nullptr, "bullet is NULL");
    }
    for_each_push(world, [&](const lope_event &push) {
        btCollisionObject *object = lope_bullet_object(bullet, push.surface.body);
        if (btRigidBody *body = object ? btRigidBody::upcast(object) : nullptr) {
            body->activate();
            body->applyImpulse(vector_in_bullet(push.vector),
                               point_in_bullet(*bullet, push.point) - body->getCenterOfMassPosition());
        }
    });
    return LOPE_OK;
}

uint64_t lope_bullet_id(const lope_bullet *bullet, const btCollisionObject *object)
{
    if (!bullet) {
        return 0;
    }
    const auto known = bullet->known.find(object);
    return known != bullet->known.end() ? known->second.id : 0;
}

btCollisionObject *lope_bullet_object(const lope_bullet *bullet, uint64_t id)
{
    if (!bullet) {
        return nullptr;
    }
    const auto object = bullet->objects.find(id);
    return object != bullet->objects.end() ? object->second : nullptr;
}
