#include "hulls.hpp"

#include "../physics/serving.hpp"

#include <BulletCollision/Gimpact/btGImpactShape.h>
#include <LinearMath/btConvexHullComputer.h>
#include <btBulletCollisionCommon.h>

#include <algorithm>

namespace lope::bullet
{
namespace
{

constexpr int latitudes = 8;

using Points = btAlignedObjectArray<btVector3>;

template <typename Take> struct CornerTaker final : btInternalTriangleIndexCallback {
    Take take;

    explicit CornerTaker(Take function) : take(function)
    {
    }

    void internalProcessTriangleIndex(btVector3 *corners, int, int) override
    {
        std::for_each(corners, corners + 3, take);
    }
};

// The margin is left out: it lies outside these shapes, where nothing is drawn.
template <typename Take> void for_each_vertex(const btPolyhedralConvexShape &shape, Take take)
{
    if (shape.getShapeType() == CONVEX_TRIANGLEMESH_SHAPE_PROXYTYPE) {
        const btVector3 everywhere(BT_LARGE_FLOAT, BT_LARGE_FLOAT, BT_LARGE_FLOAT);
        CornerTaker taker(take);
        static_cast<const btConvexTriangleMeshShape &>(shape).getMeshInterface()->InternalProcessAllTriangles(
            &taker, -everywhere, everywhere);
        return;
    }
    for (int i = 0; i < shape.getNumVertices(); i++) {
        btVector3 vertex;
        shape.getVertex(i, vertex);
        take(vertex);
    }
}

int axis_of(const btConvexShape &shape)
{
    switch (shape.getShapeType()) {
    case CYLINDER_SHAPE_PROXYTYPE:
        return static_cast<const btCylinderShape &>(shape).getUpAxis();
    case CONE_SHAPE_PROXYTYPE:
        return static_cast<const btConeShape &>(shape).getConeUpIndex();
    default:
        return 1;
    }
}

// A cone's margin lies outside it too, and a cylinder's only rounds its rims.
btVector3 furthest_point(const btConvexShape &shape, const btVector3 &direction, const btVector3 &outward,
                         int axis)
{
    if (shape.getShapeType() == CONE_SHAPE_PROXYTYPE) {
        return shape.localGetSupportingVertexWithoutMargin(direction);
    }
    if (shape.getShapeType() != CYLINDER_SHAPE_PROXYTYPE) {
        return shape.localGetSupportingVertex(direction);
    }
    const auto &cylinder = static_cast<const btCylinderShape &>(shape);
    btVector3 point = outward * cylinder.getRadius();
    point[axis] = std::copysign(cylinder.getHalfExtentsWithMargin()[axis], direction[axis]);
    return point;
}

void add_furthest_points(const btConvexShape &shape, Points &points)
{
    const int axis = axis_of(shape);
    for (int side = 0; side < round_sides; side++) {
        btVector3 outward(0, 0, 0);
        outward[(axis + 1) % 3] = static_cast<btScalar>(lope_cosine(360.0 * side / round_sides));
        outward[(axis + 2) % 3] = static_cast<btScalar>(lope_sine(360.0 * side / round_sides));
        for (int ring = -latitudes; ring <= latitudes; ring++) {
            const double latitude = 90.0 * ring / latitudes;
            btVector3 direction = outward * static_cast<btScalar>(lope_cosine(latitude));
            direction[axis] = static_cast<btScalar>(lope_sine(latitude));
            points.push_back(furthest_point(shape, direction, outward, axis));
        }
    }
}

// The hull's own vertices are rounded to a coarse grid, so the points that they came from are taken.
void add_hull_triangles(const Points &points, Hulls::Hull &kept)
{
    btConvexHullComputer hull;
    hull.compute(&points[0].x(), sizeof(btVector3), points.size(), 0, 0);
    if (hull.vertices.size() > UINT16_MAX) {
        return;
    }
    for (int vertex = 0; vertex < hull.vertices.size(); vertex++) {
        const btVector3 &point = points[hull.original_vertex_index[vertex]];
        kept.points.insert(kept.points.end(), {static_cast<float>(point.x()), static_cast<float>(point.y()),
                                               static_cast<float>(point.z())});
    }
    for (int face = 0; face < hull.faces.size(); face++) {
        const btConvexHullComputer::Edge *first = &hull.edges[hull.faces[face]];
        const int start = first->getSourceVertex();
        for (const auto *edge = first->getNextEdgeOfFace(); edge->getTargetVertex() != start;
             edge = edge->getNextEdgeOfFace()) {
            for (const int vertex : {start, edge->getSourceVertex(), edge->getTargetVertex()}) {
                kept.corners.push_back(static_cast<uint16_t>(vertex));
            }
        }
    }
}

// Changes when a vertex moves, also within the bounds.
Hulls::Outline outline_of(const btConvexShape &shape)
{
    btVector3 low;
    btVector3 high;
    shape.getAabb(btTransform::getIdentity(), low, high);
    Digest digest;
    const auto add = [&](const btVector3 &v) { digest.add(std::array{v.x(), v.y(), v.z()}); };
    digest.add(shape.getShapeType(), axis_of(shape));
    add(low);
    add(high);
    if (shape.isPolyhedral()) {
        for_each_vertex(static_cast<const btPolyhedralConvexShape &>(shape), add);
    }
    return digest.value();
}

bool is_handed_over_whole(const btCollisionShape &shape)
{
    const int type = shape.getShapeType();
    return type == BOX_SHAPE_PROXYTYPE || type == SPHERE_SHAPE_PROXYTYPE || type == CAPSULE_SHAPE_PROXYTYPE;
}

} // namespace

void Hulls::prepare_convex(const btConvexShape &shape, uint64_t round)
{
    const auto known = hulls_.find(&shape);
    if (known != hulls_.end() &&
        (known->second.round == round || known->second.outline == outline_of(shape))) {
        known->second.round = round;
        return;
    }
    Points points;
    if (shape.isPolyhedral()) {
        for_each_vertex(static_cast<const btPolyhedralConvexShape &>(shape),
                        [&](const btVector3 &vertex) { points.push_back(vertex); });
    } else {
        add_furthest_points(shape, points);
    }
    Hull hull = {HostVector<float>(HostAllocator<float>(host_)),
                 HostVector<uint16_t>(HostAllocator<uint16_t>(host_)), outline_of(shape), round};
    if (points.size() > 0) {
        add_hull_triangles(points, hull);
    }
    hulls_.insert_or_assign(&shape, std::move(hull));
}

void Hulls::prepare(const btCollisionShape &shape, uint64_t round)
{
    if (shape.isConvex() && !is_handed_over_whole(shape)) {
        prepare_convex(static_cast<const btConvexShape &>(shape), round);
    }
}

void Hulls::drop_unused(uint64_t round)
{

    erase_where(hulls_, [&](const auto &hull) { return hull.second.round != round; });
}

const btGImpactCompoundShape *as_gimpact_compound(const btCollisionShape &shape)
{
    const bool is_one = shape.getShapeType() == GIMPACT_SHAPE_PROXYTYPE &&
                        static_cast<const btGImpactShapeInterface &>(shape).getGImpactShapeType() ==
                            CONST_GIMPACT_COMPOUND_SHAPE;
    return is_one ? static_cast<const btGImpactCompoundShape *>(&shape) : nullptr;
}

const Hulls::Hull *Hulls::find(const btCollisionShape &shape) const
{
    const auto hull = hulls_.find(&shape);
    return hull != hulls_.end() && !hull->second.corners.empty() ? &hull->second : nullptr;
}

} // namespace lope::bullet
