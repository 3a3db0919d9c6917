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
    lope_vec3 feet;          // Its character's, at the last apply.
};

// What the last update knew of one body's shape.
struct SeenShape {
    // Held, so that no other shape can take its address. Null for one that can change in place.
    JPH::RefConst<JPH::Shape> fixed;
    const JPH::Shape *address = nullptr;
    uint64_t serial = 0, round = 0;
};

} // namespace lope::jolt

struct lope_jolt {
    explicit lope_jolt(const lope_jolt_def &from)
        : def(from), movers(&def.host), followers(lope::HostAllocator<int>(&def.host)),
          followed(lope::HostAllocator<int>(&def.host)), shapes(lope::HostAllocator<int>(&def.host))
    {
    }

    lope_jolt_def def;
    lope_collision collision = {};
    lope::Movers movers;
    lope::ShapeComplaints complaints;
    lope::HostMap<uint64_t, lope::jolt::Follower> followers; // By character.
    lope::HostMap<uint64_t, uint64_t> followed;              // The characters, by their followers' bodies.
    lope::HostVector<lope::jolt::SeenShape> shapes;          // By the bodies' indices.
    uint64_t last_serial = 0, round = 0;                     // Each update is a round.
    double seconds = 0;                                      // Of the last update.
    JPH::BodyIDVector all_bodies;                            // Kept for its memory.
};

namespace lope::jolt
{

void gather(void *user, const lope_query *query, const lope_box *box, lope_gatherer *gatherer);
uint64_t stamp(void *user, uint64_t tick, const lope_box *box);
// Hands over the parts of a body that lie near a box.
void hand_over_body(const lope_jolt &jolt, const JPH::TransformedShape &shape, const lope_surface &surface,
                    const lope_box &box, Receiver &receiver);
// Whether a shape, and all that is in it, stays as it is for as long as it lives.
bool is_fixed(const JPH::Shape &shape);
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

// A box in a shape's coordinates. It is moved there in doubles, and only then turned.
inline JPH::AABox box_within(const lope_box &box, double margin, lope_vec3 position, JPH::QuatArg rotation)
{
    const auto offset = [&](lope_vec3 corner, double outward) {
        return vector_in_jolt({corner.x - position.x + outward, corner.y - position.y + outward,
                               corner.z - position.z + outward});
    };
    return JPH::AABox(offset(box.min, -margin), offset(box.max, margin))
        .Transformed(JPH::Mat44::sRotation(rotation.Conjugated()));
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

// What a body is to characters. A follower is on no layer.
lope_jolt_body describe_body(const lope_jolt &jolt, const JPH::Body &body);
// Where Jolt has it, unless there is a pose.
JPH::TransformedShape shape_at(const lope_jolt &jolt, const JPH::Body &body, const lope_pose *pose);

// Visits each body that a box may meet on a move in a tick, with its pose then, which is null if it is
// static.
template <typename Visit>
void for_each_body_near(const lope_jolt &jolt, uint64_t tick, const JPH::AABox &box, JPH::Vec3Arg move,
                        Visit visit)
{
    const auto visit_locked = [&](JPH::BodyID id, const lope_pose *pose) {
        const JPH::BodyLockRead lock(jolt.def.system->GetBodyLockInterface(), id);
        if (lock.Succeeded()) {
            visit(lock.GetBody(), pose);
        }
    };
    const auto visit_present = [&](JPH::BodyID id) {
        lope_body_state state;
        if (!jolt.movers.knows(id_in_lope(id))) {
            visit_locked(id, nullptr);
        } else if (!jolt.movers.is_past(tick) && jolt.movers.describe(tick, id_in_lope(id), &state)) {
            visit_locked(id, &state.pose);
        }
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
    if (jolt.movers.is_past(tick)) {
        const lope_box swept = {point_in_lope(jolt, JPH::RVec3(JPH::Vec3::sMin(box.mMin, box.mMin + move))),
                                point_in_lope(jolt, JPH::RVec3(JPH::Vec3::sMax(box.mMax, box.mMax + move)))};
        jolt.movers.for_each_near(
            tick, swept, [&](uint64_t id, const lope_pose &pose) { visit_locked(id_in_jolt(id), &pose); });
    }
}

// The same, for the bodies that a query is about.
template <typename Visit>
void for_each_body(const lope_jolt &jolt, const lope_query &query, const JPH::AABox &box, JPH::Vec3Arg move,
                   Visit visit)
{
    for_each_body_near(jolt, query.tick, box, move, [&](const JPH::Body &body, const lope_pose *pose) {
        const lope_jolt_body described = describe_body(jolt, body);
        if (is_asked_for(query, described.layers, described.surface)) {
            visit(FoundBody{shape_at(jolt, body, pose), described.surface});
        }
    });
}

} // namespace lope::jolt

#endif
