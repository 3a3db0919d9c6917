// Telling whether anything near a box has changed. Jolt is asked each time, so no change needs a call.
#include "adapter.hpp"

#include <Jolt/Physics/Collision/Shape/CompoundShape.h>
#include <Jolt/Physics/Collision/Shape/DecoratedShape.h>

namespace lope::jolt
{
namespace
{

// The count of references that marks a shape which lives inside something else, and cannot be held.
constexpr uint32_t embedded_references = 0x0ebedded;

void stamp_body(const lope_jolt &jolt, const JPH::Body &body, const lope_pose *pose, const lope_box &box,
                Receiver &receiver)
{
    const lope_jolt_body described = describe_body(jolt, body);
    if (described.layers == 0) {
        return;
    }
    const size_t index = body.GetID().GetIndex();
    Digest digest;
    digest.add(described.surface, described.layers);
    if (index >= jolt.shapes.size() || jolt.shapes[index].fixed != body.GetShape()) {
        hand_over_body(jolt, shape_at(jolt, body, pose), described.surface, box, receiver);
    } else if (pose) {
        digest.add(jolt.shapes[index].serial);
    } else {
        const JPH::RVec3 at = body.GetCenterOfMassPosition();
        digest.add(jolt.shapes[index].serial, body.GetRotation(),
                   std::array{at.GetX(), at.GetY(), at.GetZ()});
    }
    receiver.note(digest);
}

} // namespace

bool is_fixed(const JPH::Shape &shape)
{
    if (shape.GetRefCount() >= embedded_references) {
        return false;
    }
    switch (shape.GetType()) {
    case JPH::EShapeType::Decorated:
        return is_fixed(*static_cast<const JPH::DecoratedShape &>(shape).GetInnerShape());
    case JPH::EShapeType::Compound: {
        const auto &parts = static_cast<const JPH::CompoundShape &>(shape).GetSubShapes();
        return shape.GetSubType() == JPH::EShapeSubType::StaticCompound &&
               std::all_of(parts.begin(), parts.end(),
                           [](const auto &part) { return is_fixed(*part.mShape); });
    }
    case JPH::EShapeType::Convex:
        return shape.GetSubType() < JPH::EShapeSubType::User1 ||
               shape.GetSubType() > JPH::EShapeSubType::UserConvex8;
    case JPH::EShapeType::Mesh:
    case JPH::EShapeType::Plane:
    case JPH::EShapeType::Empty:
        return true;
    default:
        return false;
    }
}

uint64_t stamp(void *user, uint64_t tick, const lope_box *box)
{
    const lope_jolt &jolt = *static_cast<const lope_jolt *>(user);
    Receiver receiver(nullptr);
    for_each_body_near(
        jolt, tick, box_in_jolt(jolt, *box), JPH::Vec3::sZero(),
        [&](const JPH::Body &body, const lope_pose *pose) { stamp_body(jolt, body, pose, *box, receiver); });
    return stamp_with(jolt, tick, *box, receiver.sum());
}

} // namespace lope::jolt
