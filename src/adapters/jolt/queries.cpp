// The query depth: Jolt's own casts and overlap tests.
#include "adapter.hpp"

#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/ShapeCast.h>

namespace lope::jolt
{
namespace
{

// A tenth of Jolt's default, so that it is small beside the gap that characters keep.
constexpr double tolerance_metres = 1e-5;
// Jolt's iterations leave a contact's normal a little off its face's. Within this cosine they are one.
constexpr float same_normal_cosine = 0.99999F;

// A capsule that lives on the stack.
struct Probe {
    PlacedCapsule placed;
    JPH::CapsuleShape shape;
    JPH::RMat44 transform;

    Probe(const lope_jolt &jolt, const lope_capsule &capsule)
        : placed(capsule_in_jolt(jolt, capsule)), shape(placed.half_axis, placed.radius),
          transform(JPH::RMat44::sRotationTranslation(placed.rotation, placed.centre))
    {
        shape.SetEmbedded();
    }

    JPH::AABox bounds() const
    {
        return static_cast<const JPH::Shape &>(shape).GetWorldSpaceBounds(transform, JPH::Vec3::sOne());
    }
};

JPH::EBackFaceMode back_faces_of(const FoundBody &body)
{
    return body.surface.flags & LOPE_SURFACE_ONE_SIDED ? JPH::EBackFaceMode::IgnoreBackFaces
                                                       : JPH::EBackFaceMode::CollideWithBackFaces;
}

// lope needs true normals at edges, also at those that Jolt would smooth over.
template <typename Settings> Settings exact_settings(const lope_jolt &jolt)
{
    Settings settings;
    settings.mActiveEdgeMode = JPH::EActiveEdgeMode::CollideWithAll;
    settings.mCollisionTolerance = static_cast<float>(tolerance_metres * jolt.def.units_per_metre);
    return settings;
}

JPH::Vec3 face_toward(const FoundBody &body, JPH::SubShapeID part, JPH::RVec3Arg point, JPH::Vec3Arg side)
{
    const JPH::Vec3 face = body.shape.GetWorldSpaceSurfaceNormal(part, point);
    return face.Dot(side) < 0 ? -face : face;
}

lope_hit hit_of_contact(const lope_jolt &jolt, const FoundBody &body, const Probe &probe,
                        const JPH::CollideShapeResult &contact)
{
    const JPH::Vec3 normal = -contact.mPenetrationAxis.NormalizedOr(JPH::Vec3::sZero());
    const JPH::Vec3 face =
        face_toward(body, contact.mSubShapeID2, probe.placed.centre + contact.mContactPointOn2, normal);
    return {0,
            contact.mPenetrationDepth,
            point_in_lope(jolt, probe.placed.centre, contact.mContactPointOn2),
            vector_in_lope(face.Dot(normal) > same_normal_cosine ? face : normal),
            vector_in_lope(face),
            body.surface};
}

// The broad phase's order changes as it is rebuilt, and must not decide between two bodies.
bool precedes(const lope_hit &a, const lope_hit &b)
{
    return std::make_tuple(a.fraction, -a.depth, a.surface.body) <
           std::make_tuple(b.fraction, -b.depth, b.surface.body);
}

class FirstHit
{
public:
    explicit FirstHit(lope_hit *hit) : hit_(hit)
    {
    }

    void offer(const lope_hit &hit)
    {
        if (!is_found_ || precedes(hit, *hit_)) {
            *hit_ = hit;
            is_found_ = true;
        }
    }

    bool is_found() const
    {
        return is_found_;
    }

private:
    lope_hit *hit_;
    bool is_found_ = false;
};

} // namespace

bool sweep(void *user, const lope_query *query, const lope_capsule *capsule, lope_vec3 move, lope_hit *hit)
{
    const lope_jolt &jolt = *static_cast<const lope_jolt *>(user);
    const Probe probe(jolt, *capsule);
    const JPH::RShapeCast cast(&probe.shape, JPH::Vec3::sOne(), probe.transform, vector_in_jolt(move));
    auto settings = exact_settings<JPH::ShapeCastSettings>(jolt);
    settings.mBackFaceModeConvex = JPH::EBackFaceMode::CollideWithBackFaces;
    settings.mUseShrunkenShapeAndConvexRadius = true;
    settings.mReturnDeepestPoint = true;
    FirstHit first(hit);
    for_each_body(jolt, *query, probe.bounds(), cast.mDirection, [&](const FoundBody &body) {
        settings.mBackFaceModeTriangles = back_faces_of(body);
        JPH::ClosestHitCollisionCollector<JPH::CastShapeCollector> closest;
        body.shape.CastShape(cast, settings, probe.placed.centre, closest);
        if (closest.HadHit()) {
            lope_hit found = hit_of_contact(jolt, body, probe, closest.mHit);
            found.fraction = closest.mHit.mFraction;
            found.depth = found.fraction > 0 ? 0 : found.depth;
            first.offer(found);
        }
    });
    return first.is_found();
}

uint32_t overlap(void *user, const lope_query *query, const lope_capsule *capsule, lope_hit *hits,
                 uint32_t capacity)
{
    const lope_jolt &jolt = *static_cast<const lope_jolt *>(user);
    const Probe probe(jolt, *capsule);
    auto settings = exact_settings<JPH::CollideShapeSettings>(jolt);
    uint32_t count = 0;
    for_each_body(jolt, *query, probe.bounds(), JPH::Vec3::sZero(), [&](const FoundBody &body) {
        settings.mBackFaceMode = back_faces_of(body);
        auto contacts = taker<JPH::CollideShapeCollector>([&](const JPH::CollideShapeResult &contact) {
            const lope_hit found = hit_of_contact(jolt, body, probe, contact);
            lope_hit *place =
                count < capacity ? &hits[count] : std::max_element(hits, hits + count, precedes);
            if (found.depth > 0 && capacity > 0 && (count < capacity || precedes(found, *place))) {
                *place = found;
                count = std::min(count + 1, capacity);
            }
        });
        body.shape.CollideShape(&probe.shape, JPH::Vec3::sOne(), probe.transform, settings,
                                probe.placed.centre, contacts);
    });
    return count;
}

bool ray(void *user, const lope_query *query, lope_vec3 from, lope_vec3 move, lope_hit *hit)
{
    const lope_jolt &jolt = *static_cast<const lope_jolt *>(user);
    const JPH::RRayCast cast(point_in_jolt(jolt, from), vector_in_jolt(move));
    JPH::RayCastSettings settings;
    settings.mTreatConvexAsSolid = false;
    FirstHit first(hit);
    for_each_body(jolt, *query, box_in_jolt(jolt, {from, from}), cast.mDirection, [&](const FoundBody &body) {
        settings.mBackFaceModeTriangles = back_faces_of(body);
        JPH::ClosestHitCollisionCollector<JPH::CastRayCollector> closest;
        body.shape.CastRay(cast, settings, closest);
        if (closest.HadHit()) {
            const float fraction = closest.mHit.mFraction;
            const lope_vec3 face = vector_in_lope(
                face_toward(body, closest.mHit.mSubShapeID2, cast.GetPointOnRay(fraction), -cast.mDirection));
            first.offer({fraction, 0, point_in_lope(jolt, cast.mOrigin, fraction * cast.mDirection), face,
                         face, body.surface});
        }
    });
    return first.is_found();
}

} // namespace lope::jolt
