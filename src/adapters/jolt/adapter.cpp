#include "adapter.hpp"

#include <Jolt/RegisterTypes.h>

namespace lope::jolt
{
namespace
{

lope_jolt_def default_def()
{
    lope_jolt_def def = {};
    def.history_ticks = 1;
    def.units_per_metre = 1;
    return def;
}

lope_result start(lope_jolt &jolt)
{
    const lope_result result = start_serving(jolt);
    lope_collision &collision = jolt.collision;
    collision.stamp = stamp;
    if (jolt.def.depth == LOPE_JOLT_GEOMETRY) {
        collision.gather = gather;
    } else {
        collision.sweep = sweep;
        collision.overlap = overlap;
        collision.ray = ray;
    }
    return result == LOPE_OK ? lope_jolt_update(&jolt, 0, 0) : result;
}

Sighting sighting_of(const lope_jolt &jolt, const JPH::Body &body)
{
    const float inverse_mass = body.IsDynamic() ? body.GetMotionProperties()->GetInverseMass() : 0;
    JPH::AABox bounds = body.GetShape()->GetLocalBounds();
    bounds.Translate(body.GetShape()->GetCenterOfMass());
    return {id_in_lope(body.GetID()),
            pose_in_lope(jolt, body.GetPosition(), body.GetRotation()),
            {vector_in_lope(bounds.mMin), vector_in_lope(bounds.mMax)},
            body.GetPointVelocity(body.GetPosition()).Length(),
            inverse_mass > 0 ? 1.0 / inverse_mass : 0,
            body.IsInBroadPhase()};
}

void note_shape(lope_jolt &jolt, const JPH::Body &body)
{
    const size_t index = body.GetID().GetIndex();
    if (index >= jolt.shapes.size()) {
        jolt.shapes.resize(index + 1);
    }
    const JPH::Shape *shape = body.GetShape();
    SeenShape &seen = jolt.shapes[index];
    seen.round = jolt.round;
    if (seen.address != shape) {
        seen = {is_fixed(*shape) ? shape : nullptr, shape, ++jolt.last_serial, jolt.round};
    }
}

void forget_unseen_shapes(lope_jolt &jolt)
{
    for (SeenShape &seen : jolt.shapes) {
        if (seen.round != jolt.round) {
            seen = {};
        }
    }
}

} // namespace

JPH::TransformedShape shape_at(const lope_jolt &jolt, const JPH::Body &body, const lope_pose *pose)
{
    JPH::TransformedShape shape = body.GetTransformedShape();
    if (pose) {
        const lope_quat q = pose->rotation;
        shape.SetWorldTransform(
            point_in_jolt(jolt, pose->position),
            JPH::Quat(JPH::Vec4(vector_in_jolt({q.x, q.y, q.z}), static_cast<float>(q.w))),
            JPH::Vec3::sOne());
    }
    return shape;
}

lope_jolt_body describe_body(const lope_jolt &jolt, const JPH::Body &body)
{
    const uint64_t id = id_in_lope(body.GetID());
    if (!body.IsStatic() && jolt.followed.count(id) > 0) {
        return {};
    }
    // A body that no update has seen has no record to ride on, so it stands still until one does.
    const bool moves = !body.IsStatic() && jolt.movers.knows(id);
    lope_jolt_body described = {body.GetUserData(),
                                body.GetObjectLayer(),
                                body.IsSensor() ? trigger_layer : solid_layer,
                                {id, 0, motion_flags(moves, body.IsDynamic())}};
    if (jolt.def.describe) {
        jolt.def.describe(jolt.def.user, &described);
    }
    described.surface.body = id;
    return described;
}

} // namespace lope::jolt

using namespace lope;
using namespace lope::jolt;

lope_result lope_jolt_def_init(lope_jolt_def *def, size_t size)
{
    return write_def(def, size, default_def());
}

lope_result lope_jolt_create(const lope_jolt_def *def, lope_jolt **jolt)
{
    lope_jolt_def own = default_def();
    if (read_def(def, own) != LOPE_OK) {
        return LOPE_ERROR_ARGUMENT;
    }
    if (!own.system) {
        return refuse(&own.host, "system is NULL");
    }
    if (own.depth != LOPE_JOLT_GEOMETRY && own.depth != LOPE_JOLT_QUERIES) {
        return refuse(&own.host, "depth is neither LOPE_JOLT_GEOMETRY nor LOPE_JOLT_QUERIES");
    }
    if (!JPH::VerifyJoltVersionID()) {
        return lope_host_report(
            &own.host, LOPE_ERROR_VERSION,
            "lope-jolt was built for another version of Jolt, or with other JPH_ options");
    }
    return create_adapter(own, start, jolt);
}

void lope_jolt_destroy(lope_jolt *jolt)
{
    if (jolt) {
        remove_followers(*jolt);
    }
    destroy_adapter(jolt);
}

const lope_collision *lope_jolt_collision(const lope_jolt *jolt)
{
    return jolt ? &jolt->collision : nullptr;
}

lope_result lope_jolt_update(lope_jolt *jolt, uint64_t tick, double seconds)
{
    if (!jolt) {
        return refuse(nullptr, "jolt is NULL");
    }
    return jolt->movers.record(tick, seconds, [&](auto note) {
        jolt->def.system->GetBodies(jolt->all_bodies);
        jolt->seconds = seconds;
        jolt->round++;
        for (const JPH::BodyID id : jolt->all_bodies) {
            const JPH::BodyLockRead lock(jolt->def.system->GetBodyLockInterface(), id);
            if (!lock.Succeeded() ||
                (!lock.GetBody().IsStatic() && jolt->followed.count(id_in_lope(id)) > 0)) {
                continue;
            }
            note_shape(*jolt, lock.GetBody());
            if (!lock.GetBody().IsStatic()) {
                note(sighting_of(*jolt, lock.GetBody()));
            }
        }
        forget_unseen_shapes(*jolt);
    });
}
