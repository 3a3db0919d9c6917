// The geometry depth: Jolt's shapes, as boxes, capsules, hulls and triangles.
#include "adapter.hpp"

#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/HeightFieldShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/TaperedCapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/TaperedCylinderShape.h>
#include <Jolt/Physics/Collision/Shape/TriangleShape.h>

namespace lope::jolt
{
namespace
{

// The rings in each end of a tapered capsule.
constexpr size_t cap_rings = 14;
// Jolt's hulls have at most 256 points. It writes triangles a batch at a time.
constexpr size_t max_hull_triangles = 512 + JPH::Shape::cGetTrianglesMinTrianglesRequested;

// A shape that has no others in it, around its centre of mass.
struct Leaf {
    const lope_jolt &jolt;
    const JPH::TransformedShape &placed;
    const lope_surface &surface;
    Receiver &receiver;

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

    JPH::AABox within(const lope_box &box) const
    {
        return box_within(box, search_margin_metres * jolt.def.units_per_metre, pose().position,
                          placed.mShapeRotation);
    }

    void add_hull(const float *points, size_t point_count, const uint16_t *corners, size_t triangles) const
    {
        Digest name;
        name.add_bytes(points, receiver.is_stamping() ? 3 * sizeof(float) * point_count : 0);
        receiver.add_hull(surface, pose(), {points, corners, static_cast<uint32_t>(triangles)}, name.value());
    }
};

struct Ring {
    float height, radius;
};

void hand_over_bounds(const Leaf &leaf)
{
    const JPH::AABox bounds = leaf.placed.mShape->GetLocalBounds().Scaled(leaf.placed.GetShapeScale());
    const lope_pose pose = {leaf.point(bounds.GetCenter()), leaf.pose().rotation};
    leaf.receiver.add_box(leaf.surface, pose, vector_in_lope(bounds.GetExtent()));
}

// Jolt scales these only evenly.
void hand_over_capsule(const Leaf &leaf, float half_axis, float radius)
{
    const float scale = std::abs(leaf.placed.GetShapeScale().GetX());
    const JPH::Vec3 end(0, half_axis * scale, 0);
    const lope_capsule capsule = {leaf.point(-end), leaf.point(end), radius * scale};
    leaf.receiver.add_capsule(leaf.surface, capsule);
}

// Of points that go up each side in turn.
template <size_t rings> constexpr auto outline_corners()
{
    std::array<uint16_t, 6 * (rings - 1) *round_sides> corners = {};
    size_t count = 0;
    for (size_t side = 0; side < round_sides; side++) {
        for (size_t ring = 0; ring + 1 < rings; ring++) {
            const size_t from = side * rings + ring;
            const size_t to = (side + 1) % round_sides * rings + ring;
            for (const size_t corner : {from, to, to + 1, from, to + 1, from + 1}) {
                corners[count++] = static_cast<uint16_t>(corner);
            }
        }
    }
    return corners;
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
    std::array<JPH::Float3, count * round_sides> points;
    for (size_t side = 0; side < round_sides; side++) {
        const double angle = static_cast<double>(side) * step;
        const JPH::Vec3 outward = vector_in_jolt({lope_sine(angle), 0, lope_cosine(angle)});
        for (size_t i = 0; i < count; i++) {
            corner(rings[i], outward).StoreFloat3(&points[side * count + i]);
        }
    }
    static constexpr auto corners = outline_corners<count>();
    leaf.add_hull(&points[0].x, points.size(), corners.data(), corners.size() / 3);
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
void hand_over_triangles(const Leaf &leaf, const lope_box &box)
{
    constexpr int capacity = 2 * JPH::Shape::cGetTrianglesMinTrianglesRequested;
    const JPH::Shape &shape = *leaf.placed.mShape;
    JPH::Shape::GetTrianglesContext context;
    shape.GetTrianglesStart(context, leaf.within(box), JPH::Vec3::sZero(), JPH::Quat::sIdentity(),
                            leaf.placed.GetShapeScale());
    const lope_pose pose = leaf.pose();
    std::array<JPH::Float3, size_t{3} * capacity> corners;
    while (const int count = shape.GetTrianglesNext(context, capacity, corners.data())) {
        leaf.receiver.add_triangles(leaf.surface, pose, reinterpret_cast<const float *>(corners.data()),
                                    static_cast<uint32_t>(count));
    }
}

constexpr auto corners_in_order()
{
    std::array<uint16_t, 3 *max_hull_triangles> corners = {};
    for (size_t i = 0; i < corners.size(); i++) {
        corners[i] = static_cast<uint16_t>(i);
    }
    return corners;
}

// A host's own convex shape may have more triangles than a hull can, and is then only a surface.
[[gnu::noinline]] void hand_over_convex(const Leaf &leaf, const lope_box &box)
{
    constexpr int batch = JPH::Shape::cGetTrianglesMinTrianglesRequested;
    const JPH::Shape &shape = *leaf.placed.mShape;
    JPH::Shape::GetTrianglesContext context;
    shape.GetTrianglesStart(context, JPH::AABox::sBiggest(), JPH::Vec3::sZero(), JPH::Quat::sIdentity(),
                            leaf.placed.GetShapeScale());
    std::array<JPH::Float3, 3 * max_hull_triangles> points;
    size_t count = 0;
    for (int more = 1; more > 0; count += static_cast<size_t>(more)) {
        if (count + batch > max_hull_triangles) {
            hand_over_triangles(leaf, box);
            return;
        }
        more =
            shape.GetTrianglesNext(context, static_cast<int>(max_hull_triangles - count), &points[3 * count]);
    }
    static constexpr auto corners = corners_in_order();
    leaf.add_hull(&points[0].x, 3 * count, corners.data(), count);
}

void hand_over_triangle(const Leaf &leaf, const JPH::TriangleShape &shape)
{
    const JPH::Vec3 scale = leaf.placed.GetShapeScale();
    TriangleBuffer(leaf.receiver, leaf.surface, leaf.pose(), scale.GetX() * scale.GetY() * scale.GetZ() < 0)
        .add(shape.GetVertex1() * scale, shape.GetVertex2() * scale, shape.GetVertex3() * scale);
}

// Its heights can be set in place, and are quicker to read than its triangles.
void stamp_heights(const Leaf &leaf, const JPH::HeightFieldShape &field, const lope_box &box)
{
    const JPH::Vec3 scale = leaf.placed.GetShapeScale();
    const JPH::AABox near = leaf.within(box).Scaled(scale.Reciprocal());
    const uint32_t last = field.GetSampleCount() - 1;
    const JPH::Vec3 first = field.GetPosition(0, 0);
    const JPH::Vec3 size = field.GetPosition(last, last) - first;
    const auto samples_along = [&](uint32_t axis) {
        const float a = (near.mMin[axis] - first[axis]) / size[axis] * static_cast<float>(last);
        const float b = (near.mMax[axis] - first[axis]) / size[axis] * static_cast<float>(last);
        return std::pair(
            static_cast<uint32_t>(std::clamp<float>(std::min(a, b), 0, static_cast<float>(last))),
            static_cast<uint32_t>(std::clamp<float>(std::max(a, b) + 1, 0, static_cast<float>(last))));
    };
    Digest digest;
    digest.add(leaf.surface, leaf.pose(), leaf.placed.mShapeScale);
    const auto columns = samples_along(0);
    const auto rows = samples_along(2);
    for (uint32_t y = rows.first; y <= rows.second; y++) {
        for (uint32_t x = columns.first; x <= columns.second; x++) {
            const JPH::Vec3 point = field.GetPosition(x, y);
            digest.add(std::array{point.GetX(), point.GetY(), point.GetZ(),
                                  field.IsNoCollision(x, y) ? 1.0F : 0.0F});
        }
    }
    leaf.receiver.note(digest);
}

void hand_over(const Leaf &leaf, const lope_box &box)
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
    } else if (kind == Kind::Triangle) {
        hand_over_triangle(leaf, leaf.as<JPH::TriangleShape>());
    } else if (shape.GetType() == JPH::EShapeType::Convex) {
        hand_over_convex(leaf, box);
    } else if (kind == Kind::HeightField && leaf.receiver.is_stamping()) {
        stamp_heights(leaf, leaf.as<JPH::HeightFieldShape>(), box);
    } else if (kind == Kind::Mesh || kind == Kind::HeightField || kind == Kind::Plane) {
        hand_over_triangles(leaf, box);
    } else if (kind != Kind::Empty) {
        const auto number = static_cast<unsigned>(kind);
        leaf.jolt.complaints.raise(leaf.jolt.def.host, number, JPH::sSubShapeTypeNames[number],
                                   leaf.surface.body);
        hand_over_bounds(leaf);
    }
}

} // namespace

void hand_over_body(const lope_jolt &jolt, const JPH::TransformedShape &shape, const lope_surface &surface,
                    const lope_box &box, Receiver &receiver)
{
    // Compounds, and scaled, turned and offset shapes, have no triangles of their own.
    auto leaves = taker<JPH::TransformedShapeCollector>([&](const JPH::TransformedShape &placed) {
        hand_over({jolt, placed, surface, receiver}, box);
    });
    shape.CollectTransformedShapes(box_in_jolt(jolt, box), leaves);
}

void gather(void *user, const lope_query *query, const lope_box *box, lope_gatherer *gatherer)
{
    const lope_jolt &jolt = *static_cast<const lope_jolt *>(user);
    Receiver receiver(gatherer);
    for_each_body(jolt, *query, box_in_jolt(jolt, *box), JPH::Vec3::sZero(), [&](const FoundBody &body) {
        hand_over_body(jolt, body.shape, body.surface, *box, receiver);
    });
}

} // namespace lope::jolt
