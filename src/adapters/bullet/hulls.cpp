#include "hulls.hpp"

#include "../physics/serving.hpp"

#include <LinearMath/btConvexHullComputer.h>
#include <btBulletCollisionCommon.h>

namespace lope::bullet
{
namespace
{

constexpr int latitudes = 8;

using Points = btAlignedObjectArray<btVector3>;

// The margin is left out: it lies outside these shapes, where nothing is drawn.
void add_vertices(const btPolyhedralConvexShape &shape, Points &points)
{
    for (int i = 0; i < shape.getNumVertices(); i++) {
        shape.getVertex(i, points.expandNonInitializing());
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
void add_hull_triangles(const Points &points, HostVector<float> &corners)
{
    btConvexHullComputer hull;
    hull.compute(&points[0].x(), sizeof(btVector3), points.size(), 0, 0);
    for (int face = 0; face < hull.faces.size(); face++) {
        const btConvexHullComputer::Edge *first = &hull.edges[hull.faces[face]];
        const int start = first->getSourceVertex();
        for (const auto *edge = first->getNextEdgeOfFace(); edge->getTargetVertex() != start;
             edge = edge->getNextEdgeOfFace()) {
            for (const int vertex : {start, edge->getSourceVertex(), edge->getTargetVertex()}) {
                const btVector3 &point = points[hull.original_vertex_index[vertex]];
                corners.insert(corners.end(), {static_cast<float>(point.x()), static_cast<float>(point.y()),
                                               static_cast<float>(point.z())});
            }
        }
    }
}

// Changes when a vertex moves, also within the bounds.
double fingerprint_of(const btPolyhedralConvexShape &shape)
{
    double sum = shape.getNumVertices();
    for (int i = 0; i < shape.getNumVertices(); i++) {
        btVector3 vertex;
        shape.getVertex(i, vertex);
        sum += (i + 1.0) * (vertex.x() + 1.37 * vertex.y() + 2.71 * vertex.z());
    }
    return sum;
}

bool is_handed_over_whole(const btCollisionShape &shape)
{
    const int type = shape.getShapeType();
    return type == BOX_SHAPE_PROXYTYPE || type == SPHERE_SHAPE_PROXYTYPE || type == CAPSULE_SHAPE_PROXYTYPE;
}

} // namespace

Hulls::Outline Hulls::outline_of(const btConvexShape &shape)
{
    btVector3 low;
    btVector3 high;
    shape.getAabb(btTransform::getIdentity(), low, high);
    const double fingerprint =
        shape.isPolyhedral() ? fingerprint_of(static_cast<const btPolyhedralConvexShape &>(shape)) : 0;
    return {
        low.x(),    low.y(), low.z(), high.x(), high.y(), high.z(), static_cast<double>(shape.getShapeType()),
        fingerprint};
}

void Hulls::prepare_convex(const btConvexShape &shape, uint64_t round)
{
    const Outline outline = outline_of(shape);
    const auto known = hulls_.find(&shape);
    if (known != hulls_.end() && known->second.outline == outline) {
        known->second.round = round;
        return;
    }
    Points points;
    if (shape.isPolyhedral()) {
        add_vertices(static_cast<const btPolyhedralConvexShape &>(shape), points);
    } else {
        add_furthest_points(shape, points);
    }
    Hull hull = {HostVector<float>(HostAllocator<float>(host_)), outline, round};
    if (points.size() > 0) {
        add_hull_triangles(points, hull.corners);
    }
    hulls_.insert_or_assign(&shape, std::move(hull));
}

void Hulls::prepare(const btCollisionShape &shape, uint64_t round)
{
    if (shape.isCompound()) {
        const auto &compound = static_cast<const btCompoundShape &>(shape);
        for (int i = 0; i < compound.getNumChildShapes(); i++) {
            prepare(*compound.getChildShape(i), round);
        }
    } else if (shape.isConvex() && !is_handed_over_whole(shape)) {
        prepare_convex(static_cast<const btConvexShape &>(shape), round);
    }
}

void Hulls::drop_unused(uint64_t round)
{
    erase_where(hulls_, [&](const auto &hull) { return hull.second.round != round; });
}

const HostVector<float> *Hulls::find(const btCollisionShape &shape) const
{
    const auto hull = hulls_.find(&shape);
    return hull != hulls_.end() && !hull->second.corners.empty() ? &hull->second.corners : nullptr;
}

} // namespace lope::bullet
