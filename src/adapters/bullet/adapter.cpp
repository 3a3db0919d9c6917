#include "adapter.hpp"

#include <BulletCollision/Gimpact/btGImpactShape.h>
#include <BulletDynamics/Dynamics/btDiscreteDynamicsWorld.h>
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
    bullet.collision.stamp = stamp;
    return result == LOPE_OK ? lope_bullet_update(&bullet, 0, 0) : result;
}

void prepare_shape(lope_bullet &bullet, const btCollisionShape &shape)
{
    const auto prepare_children = [&](const auto &compound) {
        for (int i = 0; i < compound.getNumChildShapes(); i++) {
            prepare_shape(bullet, *compound.getChildShape(i));
        }
    };
    if (shape.isCompound()) {
        prepare_children(static_cast<const btCompoundShape &>(shape));
    } else if (const btGImpactCompoundShape *compound = as_gimpact_compound(shape)) {
        prepare_children(*compound);
    } else {
        bullet.hulls.prepare(shape, bullet.round);
        bullet.meshes.prepare(shape, bullet.round);
    }
}

// Bullet steps in fixed lengths, and keeps the time that is left over.
struct StepClock : btDiscreteDynamicsWorld {
    static btScalar left_over(const btCollisionWorld &world)
    {
#if defined(__cpp_rtti) || defined(_CPPRTTI)
        const auto *stepped = dynamic_cast<const btDiscreteDynamicsWorld *>(&world);
#else
        // Only worlds with active dynamic bodies are asked, and each of Bullet's own that has them is one.
        const auto *stepped = static_cast<const btDiscreteDynamicsWorld *>(&world);
#endif
        return stepped && stepped->*&StepClock::m_fixedTimeStep > 0 ? stepped->*&StepClock::m_localTime : 0;
    }
};

// Where it is at the end of the tick, which may lie between two of Bullet's steps.
btTransform transform_now(const lope_bullet &bullet, const btCollisionObject &object)
{
    btTransform transform = object.getWorldTransform();
    const btRigidBody *body = btRigidBody::upcast(&object);
    if (body && body->isKinematicObject() && body->getMotionState()) {
        body->getMotionState()->getWorldTransform(transform);
    } else if (body && !body->isKinematicObject() && body->isActive()) {
        const btScalar seconds = StepClock::left_over(*bullet.def.world);
        if (seconds > 0) {
            btTransformUtil::integrateTransform(object.getWorldTransform(), body->getLinearVelocity(),
                                                body->getAngularVelocity(), seconds, transform);
        }
    }
    return transform;
}

// Bullet makes up a kinematic body's velocity from its last jump, and then copies it for interpolation.
double speed_of(const btRigidBody *body)
{
    const bool is_known = body && (!body->isKinematicObject() ||
                                   body->getLinearVelocity() != body->getInterpolationLinearVelocity());
    return is_known ? body->getLinearVelocity().length() : unknown_speed;
}

Sighting sighting_of(const lope_bullet &bullet, const btCollisionObject &object, uint64_t id)
{
    const btRigidBody *body = btRigidBody::upcast(&object);
    btVector3 low;
    btVector3 high;
    object.getCollisionShape()->getAabb(btTransform::getIdentity(), low, high);
    return {id,
            pose_in_lope(bullet, transform_now(bullet, object)),
            {{low.x(), low.y(), low.z()}, {high.x(), high.y(), high.z()}},
            speed_of(body),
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

lope_result lope_bullet_create_for(size_t scalar_size, const lope_bullet_def *def, lope_bullet **bullet)
{
    lope_bullet_def own = default_def();
    if (read_def(def, own) != LOPE_OK) {
        return LOPE_ERROR_ARGUMENT;
    }
    if (scalar_size != 0 && scalar_size != sizeof(btScalar)) {
        return lope_host_report(
            &own.host, LOPE_ERROR_VERSION,
            scalar_size == sizeof(double)
                ? "the game has BT_USE_DOUBLE_PRECISION, so it must link lope-bullet-float64"
                : "the game lacks BT_USE_DOUBLE_PRECISION, so it must link lope-bullet");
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
        identify_objects(*bullet);
        bullet->round++;
        const btCollisionShape *latest = nullptr; // Copies of one shape often come in a row.
        for (const lope_bullet::Known &known : bullet->known) {
            const btCollisionObject &object = *known.object;
            if (object.getCollisionShape() != latest) {
                latest = object.getCollisionShape();
                prepare_shape(*bullet, *latest);
            }
            // A kinematic body without mass has the static flag too.
            if (!object.isStaticObject() || object.isKinematicObject()) {
                note(sighting_of(*bullet, object, known.id));
            }
        }
        bullet->hulls.drop_unused(bullet->round);
        bullet->meshes.drop_unused(bullet->round);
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
