// The Jolt adapter's state, and how it finds the bodies that a query is about.
#ifndef LOPE_ADAPTERS_JOLT_ADAPTER_HPP
#define LOPE_ADAPTERS_JOLT_ADAPTER_HPP

#include <Jolt/Jolt.h>

#include <Jolt/Physics/Body/BodyLock.h>
#include <Jolt/Physics/Collision/AABoxCast.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include "../physics/movers.hpp"
#include "../physics/serving.hpp"
#include "lope/jolt.h"

namespace lope::jolt
{

struct Follower {
    JPH::BodyID body;
    float radius, half_axis; // Of its shape.
};

} // namespace lope::jolt

struct lope_jolt {
    explicit lope_jolt(const lope_jolt_def &from)
        : def(from), movers(&def.host), followers(lope::HostAllocator<int>(&def.host)),
          followed(lope::HostAllocator<int>(&def.host))
    {
    }

    lope_jolt_def def;
    lope_collision collision = {};
    lope::Movers movers;
    lope::ShapeComplaints complaints;
    lope::HostMap<uint64_t, lope::jolt::Follower> followers; // By character.
    lope::HostMap<uint64_t, uint64_t> followed;              // The characters, by their followers' bodies.
    JPH::BodyIDVector all_bodies;                            // Kept for its memory.
};

namespace lope::jolt
{

void gather(void *user, const lope_query *query, const lope_box *box, lope_gatherer *gatherer);
bool sweep(void *user, const lope_query *query, const lope_capsule *capsule, lope_vec3 move, lope_hit *hit);
uint32_t overlap(void *user, const lope_query *query, const lope_capsule *capsule, lope_hit *hits,
                 uint32_t capacity);
bool ray(void *user, const lope_query *query, lope_vec3 from, lope_vec3 move, lope_hit *hit);
void remove_followers(lope_jolt &jolt);

inline uint64_t id_in_lope(JPH::BodyID body)
{
    return uint64_t{body.GetIndexAndSequenceNumber()} + 1;
}

inline JPH::BodyID id_in_jolt(uint64_t id)
{
    return JPH::BodyID(static_cast<uint32_t>(id - 1));
}

inline JPH::Vec3 vector_in_jolt(lope_vec3 v)
{
    return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

inline lope_vec3 vector_in_lope(JPH::Vec3Arg v)
{
    return {v.GetX(), v.GetY(), v.GetZ()};
}

inline JPH::RVec3 point_in_jolt(const lope_jolt &jolt, lope_vec3 point)
{
    const lope_vec3 origin = jolt.def.origin;
    return {static_cast<JPH::Real>(point.x - origin.x), static_cast<JPH::Real>(point.y - origin.y),
            static_cast<JPH::Real>(point.z - origin.z)};
}

// The sum is taken in doubles, which keeps a small offset fine.
inline lope_vec3 point_in_lope(const lope_jolt &jolt, JPH::RVec3Arg point,
                               JPH::Vec3Arg offset = JPH::Vec3::sZero())
{
    const lope_vec3 origin = jolt.def.origin;
    return {origin.x + point.GetX() + offset.GetX(), origin.y + point.GetY() + offset.GetY(),
            origin.z + point.GetZ() + offset.GetZ()};
}

inline lope_pose pose_in_lope(const lope_jolt &jolt, JPH::RVec3Arg position, JPH::QuatArg rotation)
{
    return {point_in_lope(jolt, position),
            {rotation.GetX(), rotation.GetY(), rotation.GetZ(), rotation.GetW()}};
}

inline JPH::AABox box_in_jolt(const lope_jolt &jolt, const lope_box &box)
{
    JPH::AABox widened(point_in_jolt(jolt, box.min), point_in_jolt(jolt, box.max));
    widened.ExpandBy(
        JPH::Vec3::sReplicate(static_cast<float>(search_margin_metres * jolt.def.units_per_metre)));
    return widened;
}

// A capsule as Jolt has them: along y, around a centre.
struct PlacedCapsule {
    JPH::RVec3 centre;
    JPH::Quat rotation;
    float radius, half_axis;
};

inline PlacedCapsule capsule_in_jolt(const lope_jolt &jolt, const lope_capsule &capsule)
{
    const lope_vec3 a = capsule.a;
    const lope_vec3 b = capsule.b;
    const JPH::Vec3 axis = vector_in_jolt({b.x - a.x, b.y - a.y, b.z - a.z});
    const auto radius = static_cast<float>(capsule.radius);
    // Jolt has no capsule without an axis.
    const float least_half_axis = radius * FLT_EPSILON;
    return {point_in_jolt(jolt, {(a.x + b.x) / 2, (a.y + b.y) / 2, (a.z + b.z) / 2}),
            JPH::Quat::sFromTo(JPH::Vec3::sAxisY(), axis.NormalizedOr(JPH::Vec3::sAxisY())), radius,
            std::max(axis.Length() / 2, least_half_axis)};
}

// Passes a collector's hits to a function.
template <typename Collector, typename Take> class Taker final : public Collector
{
public:
    explicit Taker(Take take) : take_(take)
    {
    }

    void AddHit(const typename Collector::ResultType &result) override
    {
        take_(result);
    }

private:
    Take take_;
};

template <typename Collector, typename Take> Taker<Collector, Take> taker(Take take)
{
    return Taker<Collector, Take>(take);
}

struct FoundBody {
    JPH::TransformedShape shape;
    lope_surface surface;
};

// False if the body is gone, or the query is not about it. It stands at `pose`, unless that is null.
bool find_body(const lope_jolt &jolt, const lope_query &query, JPH::BodyID id, const lope_pose *pose,
               FoundBody &found);

// Visits the bodies that a box may meet on a move, as they stood in the query's tick.
template <typename Visit>
void for_each_body(const lope_jolt &jolt, const lope_query &query, const JPH::AABox &box, JPH::Vec3Arg move,
                   Visit visit)
{
    FoundBody found;
    const auto visit_present = [&](JPH::BodyID id) {
        jolt.movers.for_found(query.tick, id_in_lope(id), [&](const lope_pose *pose) {
            if (find_body(jolt, query, id, pose, found)) {
                visit(found);
            }
        });
    };
    const JPH::BroadPhaseQuery &broad_phase = jolt.def.system->GetBroadPhaseQuery();
    if (move == JPH::Vec3::sZero()) {
        auto collector = taker<JPH::CollideShapeBodyCollector>(visit_present);
        broad_phase.CollideAABox(box, collector);
    } else {
        auto collector = taker<JPH::CastShapeBodyCollector>(
            [&](const JPH::BroadPhaseCastResult &hit) { visit_present(hit.mBodyID); });
        broad_phase.CastAABox({box, move}, collector);
    }
    if (!jolt.movers.is_past(query.tick)) {
        return;
    }
    JPH::AABox swept = box;
    swept.Encapsulate(JPH::AABox(box.mMin + move, box.mMax + move));
    jolt.movers.for_each_in(query.tick, [&](uint64_t id, const lope_pose &pose) {
        if (find_body(jolt, query, id_in_jolt(id), &pose, found) &&
            found.shape.GetWorldSpaceBounds().Overlaps(swept)) {
            visit(found);
        }
    });
}

} // namespace lope::jolt

#endif
