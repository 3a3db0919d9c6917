// Bullet's shapes, as boxes, capsules, hulls and triangles. A host may edit any of them in place, so a stamp
// is the sum of what would be handed over.
#include "adapter.hpp"
#include "triangles.hpp"

#include <BulletCollision/Gimpact/btGImpactShape.h>

namespace lope::bullet
{
namespace
{

// A plane is handed over as a box that reaches this far. Bullet's own triangles for it follow the question.
constexpr double plane_reach_metres = 50000;
constexpr double plane_thickness_metres = 100;

class Gathering
{
public:
    Gathering(const lope_bullet &bullet, const lope_query &query, const lope_box &box, Receiver &receiver)
        : bullet_(bullet), query_(query), box_(box), receiver_(receiver)
    {
        const double margin = search_margin_metres * bullet.def.units_per_metre;
        low_ = point_in_bullet(bullet, box.min) - vector_in_bullet({margin, margin, margin});
        high_ = point_in_bullet(bullet, box.max) + vector_in_bullet({margin, margin, margin});
    }

    void run();

private:
    void hand_over_found(const btCollisionObject &object);
    void hand_over_recorded(uint64_t id, const lope_pose &pose);
    void hand_over_object(const btCollisionObject &object, uint64_t id, const btTransform &transform);
    void hand_over(const btCollisionShape &shape, const btTransform &transform);
    void hand_over_children(const btCompoundShape &compound, const btTransform &transform);
    void hand_over_triangles(const btConcaveShape &shape, const btTransform &transform);
    void hand_over_plane(const btStaticPlaneShape &plane, const btTransform &transform);
    void hand_over_bounds(const btCollisionShape &shape, const btTransform &transform);
    void hand_over_capsule(const btTransform &transform, int axis, btScalar half_axis, btScalar radius);
    btDbvtVolume box_within(const btTransform &transform) const;

    const lope_bullet &bullet_;
    const lope_query &query_;
    const lope_box &box_;
    Receiver &receiver_;
    btVector3 low_, high_;
    lope_surface surface_ = {}; // Of the object at hand.
};

// Bullet's callbacks are classes. These pass what they are given to a function.
template <typename Take> struct ProxyTaker final : btBroadphaseAabbCallback {
    Take take;

    explicit ProxyTaker(Take function) : take(function)
    {
    }

    bool process(const btBroadphaseProxy *proxy) override
    {
        take(*static_cast<const btCollisionObject *>(proxy->m_clientObject));
        return true;
    }
};

template <typename Take> void for_each_leaf(const btDbvtNode *node, const btDbvtVolume &box, const Take &take)
{
    for (; node && Intersect(node->volume, box); node = node->childs[1]) {
        if (node->isleaf()) {
            take(node->dataAsInt);
            return;
        }
        for_each_leaf(node->childs[0], box, take);
    }
}

btDbvtVolume Gathering::box_within(const btTransform &transform) const
{
    btVector3 low;
    btVector3 high;
    btTransformAabb(low_, high_, 0, transform.inverse(), low, high);
    return btDbvtVolume::FromMM(low, high);
}

void Gathering::hand_over_capsule(const btTransform &transform, int axis, btScalar half_axis, btScalar radius)
{
    const btVector3 end = transform.getBasis().getColumn(axis) * half_axis;
    const lope_capsule capsule = {point_in_lope(bullet_, transform.getOrigin() - end),
                                  point_in_lope(bullet_, transform.getOrigin() + end), radius};
    receiver_.add_capsule(surface_, capsule);
}

void Gathering::hand_over_bounds(const btCollisionShape &shape, const btTransform &transform)
{
    btVector3 low;
    btVector3 high;
    shape.getAabb(btTransform::getIdentity(), low, high);
    const btVector3 half = (high - low) / 2;
    const lope_pose pose =
        pose_in_lope(bullet_, btTransform(transform.getBasis(), transform * ((low + high) / 2)));
    receiver_.add_box(surface_, pose, {half.x(), half.y(), half.z()});
}

void Gathering::hand_over_plane(const btStaticPlaneShape &plane, const btTransform &transform)
{
    const double reach = plane_reach_metres * bullet_.def.units_per_metre;
    const double half_thickness = plane_thickness_metres / 2 * bullet_.def.units_per_metre;
    const btVector3 &normal = plane.getPlaneNormal();
    lope_pose pose = pose_in_lope(bullet_, transform * btTransform(shortestArcQuat({0, 0, 1}, normal),
                                                                   normal * plane.getPlaneConstant()));
    // The box's centre lies down its own z.
    const lope_quat q = pose.rotation;
    pose.position.x -= half_thickness * 2 * (q.x * q.z + q.w * q.y);
    pose.position.y -= half_thickness * 2 * (q.y * q.z - q.w * q.x);
    pose.position.z -= half_thickness * (1 - 2 * (q.x * q.x + q.y * q.y));
    receiver_.add_box(surface_, pose, {reach, reach, half_thickness});
}

void Gathering::hand_over_triangles(const btConcaveShape &shape, const btTransform &transform)
{
    if (const uint64_t print = receiver_.is_stamping() ? bullet_.meshes.find(shape) : 0) {
        const btVector3 &scale = shape.getLocalScaling();
        receiver_.note(Digest().add(print, surface_, pose_in_lope(bullet_, transform),
                                    std::array{scale.x(), scale.y(), scale.z()}));
        return;
    }
    TriangleBuffer triangles(receiver_, surface_, pose_in_lope(bullet_, transform), is_mirrored(shape));
    const btDbvtVolume box = box_within(transform);
    find_triangles(shape, box.Mins(), box.Maxs(), triangles);
}

void Gathering::hand_over_children(const btCompoundShape &compound, const btTransform &transform)
{
    const auto hand_over_child = [&](int child) {
        hand_over(*compound.getChildShape(child), transform * compound.getChildTransform(child));
    };
    if (const btDbvt *tree = compound.getDynamicAabbTree()) {
        for_each_leaf(tree->m_root, box_within(transform), hand_over_child);
        return;
    }
    for (int child = 0; child < compound.getNumChildShapes(); child++) {
        hand_over_child(child);
    }
}

void Gathering::hand_over(const btCollisionShape &shape, const btTransform &transform)
{
    const int type = shape.getShapeType();
    if (type == BOX_SHAPE_PROXYTYPE) {
        hand_over_bounds(shape, transform);
    } else if (type == SPHERE_SHAPE_PROXYTYPE) {
        hand_over_capsule(transform, 0, 0, static_cast<const btSphereShape &>(shape).getRadius());
    } else if (type == CAPSULE_SHAPE_PROXYTYPE) {
        const auto &capsule = static_cast<const btCapsuleShape &>(shape);
        hand_over_capsule(transform, capsule.getUpAxis(), capsule.getHalfHeight(), capsule.getRadius());
    } else if (type == STATIC_PLANE_PROXYTYPE) {
        hand_over_plane(static_cast<const btStaticPlaneShape &>(shape), transform);
    } else if (shape.isCompound()) {
        hand_over_children(static_cast<const btCompoundShape &>(shape), transform);
    } else if (const btGImpactCompoundShape *compound = as_gimpact_compound(shape)) {
        for (int child = 0; child < compound->getNumChildShapes(); child++) {
            hand_over(*compound->getChildShape(child), compound->childrenHasTransform()
                                                           ? transform * compound->getChildTransform(child)
                                                           : transform);
        }
    } else if (has_triangles(shape)) {
        hand_over_triangles(static_cast<const btConcaveShape &>(shape), transform);
    } else if (const Hulls::Hull *hull = bullet_.hulls.find(shape)) {
        receiver_.add_hull(
            surface_, pose_in_lope(bullet_, transform),
            {hull->points.data(), hull->corners.data(), static_cast<uint32_t>(hull->corners.size() / 3)},
            hull->outline);
    } else if (type != EMPTY_SHAPE_PROXYTYPE) {
        bullet_.complaints.raise(bullet_.def.host, static_cast<unsigned>(type), shape.getName(),
                                 surface_.body);
        hand_over_bounds(shape, transform);
    }
}

void Gathering::hand_over_object(const btCollisionObject &object, uint64_t id, const btTransform &transform)
{
    const bool is_dynamic =
        !object.isStaticOrKinematicObject() && object.getInternalType() == btCollisionObject::CO_RIGID_BODY;
    lope_bullet_body described = {&object,
                                  object.hasContactResponse() ? solid_layer : trigger_layer,
                                  {id, 0, motion_flags(bullet_.movers.knows(id), is_dynamic)}};
    if (bullet_.def.describe) {
        bullet_.def.describe(bullet_.def.user, &described);
    }
    surface_ = {id, described.surface.material, described.surface.flags};
    if (is_asked_for(query_, described.layers, surface_)) {
        receiver_.note(Digest().add(id, described.layers));
        hand_over(*object.getCollisionShape(), transform);
    }
}

void Gathering::hand_over_found(const btCollisionObject &object)
{
    const uint64_t id = lope_bullet_id(&bullet_, &object);
    if (!bullet_.movers.knows(id)) {
        hand_over_object(object, id, object.getWorldTransform());
    }
}

void Gathering::hand_over_recorded(uint64_t id, const lope_pose &pose)
{
    const btCollisionObject *object = lope_bullet_object(&bullet_, id);
    if (!object) {
        return;
    }
    const btVector3 axis = vector_in_bullet({pose.rotation.x, pose.rotation.y, pose.rotation.z});
    const btTransform transform(
        btQuaternion(axis.x(), axis.y(), axis.z(), static_cast<btScalar>(pose.rotation.w)),
        point_in_bullet(bullet_, pose.position));
    hand_over_object(*object, id, transform);
}

void Gathering::run()
{
    ProxyTaker taker([&](const btCollisionObject &object) { hand_over_found(object); });
    bullet_.def.world->getBroadphase()->aabbTest(low_, high_, taker);
    bullet_.movers.for_each_near(query_.tick, box_,
                                 [&](uint64_t id, const lope_pose &pose) { hand_over_recorded(id, pose); });
}

} // namespace

void gather(void *user, const lope_query *query, const lope_box *box, lope_gatherer *gatherer)
{
    Receiver receiver(gatherer);
    Gathering(*static_cast<const lope_bullet *>(user), *query, *box, receiver).run();
}

uint64_t stamp(void *user, uint64_t tick, const lope_box *box)
{
    const lope_bullet &bullet = *static_cast<const lope_bullet *>(user);
    Receiver receiver(nullptr);
    Gathering(bullet, {tick, 0, UINT32_MAX, 0, 0, LOPE_BODIES_ALL}, *box, receiver).run();
    return stamp_with(bullet, tick, *box, receiver.sum());
}

} // namespace lope::bullet
