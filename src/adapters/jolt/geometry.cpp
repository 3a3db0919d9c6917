// The geometry depth: Jolt's shapes, as boxes, capsules and triangles.
#include "adapter.hpp"

#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/TaperedCapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/TaperedCylinderShape.h>

namespace lope::jolt
{
namespace
{

// The rings in each end of a tapered capsule.
constexpr size_t cap_rings = 14;

// A shape that has no others in it, around its centre of mass.
struct Leaf {
    const lope_jolt &jolt;
    const JPH::TransformedShape &placed;
    const lope_surface &surface;
    lope_gatherer *gatherer;

    template <typename Shape> const Shape &as() const
    {
        return static_cast<const Shape &>(*placed.mShape);
    }

    lope_vec3 point(JPH::Vec3Arg local) const
    {
        return point_in_lope(jolt, placed.mShapePositionCOM, placed.mShapeRotation * local);
    }

    lope_pose pose() const
    {
        return pose_in_lope(jolt, placed.mShapePositionCOM, placed.mShapeRotation);
    }
};

struct Ring {
    float height, radius;
};

void hand_over_bounds(const Leaf &leaf)
{
    const JPH::AABox bounds = leaf.placed.mShape->GetLocalBounds().Scaled(leaf.placed.GetShapeScale());
    const lope_pose pose = {leaf.point(bounds.GetCenter()), leaf.pose().rotation};
    lope_gatherer_add_box(leaf.gatherer, &leaf.surface, &pose, vector_in_lope(bounds.GetExtent()));
}

// Jolt scales these only evenly.
void hand_over_capsule(const Leaf &leaf, float half_axis, float radius)
{
    const float scale = std::abs(leaf.placed.GetShapeScale().GetX());
    const JPH::Vec3 end(0, half_axis * scale, 0);
    const lope_capsule capsule = {leaf.point(-end), leaf.point(end), radius * scale};
    lope_gatherer_add_capsule(leaf.gatherer, &leaf.surface, &capsule);
}

// Turns an outline, given from the bottom up, about y. Jolt's own triangles for such shapes are meant for
// drawing, and are several percent too thin.
template <size_t count> void hand_over_outline(const Leaf &leaf, const std::array<Ring, count> &rings)
{
    const JPH::Vec3 scale = leaf.placed.GetShapeScale();
    const float width = std::abs(scale.GetX());
    const JPH::Vec3 centre = leaf.placed.mShape->GetCenterOfMass();
    // Upside down, it turns the other way, so that its triangles still face out.
    const double step = (scale.GetY() < 0 ? -360.0 : 360.0) / round_sides;
    const auto corner = [&](const Ring &ring, JPH::Vec3Arg outward) {
        return outward * (ring.radius * width) +
               JPH::Vec3(0, (ring.height - centre.GetY()) * scale.GetY(), 0);
    };
    TriangleBuffer triangles(leaf.gatherer, leaf.surface, leaf.pose());
    JPH::Vec3 from = JPH::Vec3::sAxisZ();
    for (int side = 1; side <= round_sides; side++) {
        const JPH::Vec3 to = vector_in_jolt({lope_sine(side * step), 0, lope_cosine(side * step)});
        for (size_t i = 0; i + 1 < count; i++) {
            triangles.add(corner(rings[i], from), corner(rings[i], to), corner(rings[i + 1], to));
            triangles.add(corner(rings[i], from), corner(rings[i + 1], to), corner(rings[i + 1], from));
        }
        from = to;
    }
}

void hand_over_cylinder(const Leaf &leaf, float half_height, float bottom_radius, float top_radius)
{
    hand_over_outline(
        leaf,
        std::array<Ring, 4>{
            {{-half_height, 0}, {-half_height, bottom_radius}, {half_height, top_radius}, {half_height, 0}}});
}

void hand_over_tapered_capsule(const Leaf &leaf, const JPH::TaperedCapsuleShape &shape)
{
    const double half = shape.GetHalfHeight();
    const double bottom = shape.GetBottomRadius();
    const double top = shape.GetTopRadius();
    const double rise = (bottom - top) / (2 * half);
    // The latitude at which the cone touches both spheres.
    const double seam = lope_arctangent(rise, std::sqrt(std::max(0.0, 1 - rise * rise)));
    const auto ring = [](double centre, double radius, double latitude) {
        return Ring{static_cast<float>(centre + radius * lope_sine(latitude)),
                    static_cast<float>(radius * lope_cosine(latitude))};
    };
    std::array<Ring, 2 * cap_rings> rings;
    for (size_t i = 0; i < cap_rings; i++) {
        const double share = static_cast<double>(i) / (cap_rings - 1);
        rings[i] = ring(-half, bottom, -90 + (seam + 90) * share);
        rings[cap_rings + i] = ring(half, top, seam + (90 - seam) * share);
    }
    hand_over_outline(leaf, rings);
}

// They stay in the shape's own coordinates, so that every box finds the same numbers.
void hand_over_triangles(const Leaf &leaf, const JPH::AABox &box)
{
    constexpr int capacity = 2 * JPH::Shape::cGetTrianglesMinTrianglesRequested;
    const JPH::Shape &shape = *leaf.placed.mShape;
    JPH::Shape::GetTrianglesContext context;
    shape.GetTrianglesStart(context, box.Transformed(leaf.placed.GetInverseCenterOfMassTransform()),
                            JPH::Vec3::sZero(), JPH::Quat::sIdentity(), leaf.placed.GetShapeScale());
    const lope_pose pose = leaf.pose();
    std::array<JPH::Float3, size_t{3} * capacity> corners;
    while (const int count = shape.GetTrianglesNext(context, capacity, corners.data())) {
        lope_gatherer_add_triangles(leaf.gatherer, &leaf.surface, &pose,
                                    reinterpret_cast<const float *>(corners.data()),
                                    static_cast<uint32_t>(count));
    }
}

void hand_over(const Leaf &leaf, const JPH::AABox &box)
{
    using Kind = JPH::EShapeSubType;
    const JPH::Shape &shape = *leaf.placed.mShape;
    const Kind kind = shape.GetSubType();
    if (kind == Kind::Box) {
        hand_over_bounds(leaf);
    } else if (kind == Kind::Sphere) {
        hand_over_capsule(leaf, 0, leaf.as<JPH::SphereShape>().GetRadius());
    } else if (kind == Kind::Capsule) {
        const auto &capsule = leaf.as<JPH::CapsuleShape>();
        hand_over_capsule(leaf, capsule.GetHalfHeightOfCylinder(), capsule.GetRadius());
    } else if (kind == Kind::Cylinder) {
        const auto &cylinder = leaf.as<JPH::CylinderShape>();
        hand_over_cylinder(leaf, cylinder.GetHalfHeight(), cylinder.GetRadius(), cylinder.GetRadius());
    } else if (kind == Kind::TaperedCylinder) {
        const auto &cone = leaf.as<JPH::TaperedCylinderShape>();
        hand_over_cylinder(leaf, cone.GetHalfHeight(), cone.GetBottomRadius(), cone.GetTopRadius());
    } else if (kind == Kind::TaperedCapsule) {
        hand_over_tapered_capsule(leaf, leaf.as<JPH::TaperedCapsuleShape>());
    } else if (kind == Kind::Mesh || kind == Kind::HeightField || kind == Kind::Plane ||
               shape.GetType() == JPH::EShapeType::Convex) {
        hand_over_triangles(leaf, box);
    } else if (kind != Kind::Empty) {
        const auto number = static_cast<unsigned>(kind);
        leaf.jolt.complaints.raise(leaf.jolt.def.host, number, JPH::sSubShapeTypeNames[number],
                                   leaf.surface.body);
        hand_over_bounds(leaf);
    }
}

} // namespace

void gather(void *user, const lope_query *query, const lope_box *box, lope_gatherer *gatherer)
{
    const lope_jolt &jolt = *static_cast<const lope_jolt *>(user);
    const JPH::AABox near = box_in_jolt(jolt, *box);
    for_each_body(jolt, *query, near, JPH::Vec3::sZero(), [&](const FoundBody &body) {
        // Compounds, and scaled, turned and offset shapes, have no triangles of their own.
        auto leaves = taker<JPH::TransformedShapeCollector>([&](const JPH::TransformedShape &placed) {
            hand_over({jolt, placed, body.surface, gatherer}, near);
        });
        body.shape.CollectTransformedShapes(near, leaves);
    });
}

} // namespace lope::jolt
