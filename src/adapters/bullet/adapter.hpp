// The Bullet adapter's state.
#ifndef LOPE_ADAPTERS_BULLET_ADAPTER_HPP
#define LOPE_ADAPTERS_BULLET_ADAPTER_HPP

#include "../physics/movers.hpp"
#include "../physics/serving.hpp"
#include "hulls.hpp"
#include "lope/bullet.h"
#include "mesh_prints.hpp"

#include <btBulletCollisionCommon.h>

struct lope_bullet {
    // The mark tells an object from a later one at its address.
    struct Known {
        btCollisionObject *object;
        const void *mark;
        uint64_t id;
    };

    explicit lope_bullet(const lope_bullet_def &from)
        : def(from), movers(&def.host), hulls(&def.host), meshes(&def.host),
          known(lope::HostAllocator<int>(&def.host)), earlier(lope::HostAllocator<int>(&def.host)),
          objects(lope::HostAllocator<int>(&def.host))
    {
    }

    lope_bullet_def def;
    lope_collision collision = {};
    lope::Movers movers;
    lope::bullet::Hulls hulls;
    lope::bullet::MeshPrints meshes;
    lope::ShapeComplaints complaints;
    lope::HostVector<Known> known; // In the order of the world's own list, as of the last update.
    lope::HostVector<Known>
        earlier; // Those that an update did not find in their places. Kept for its memory.
    lope::HostMap<uint64_t, btCollisionObject *> objects; // By id.
    uint64_t last_id = 0, round = 0;                      // Each update is a round.
};

namespace lope::bullet
{

void gather(void *user, const lope_query *query, const lope_box *box, lope_gatherer *gatherer);

uint64_t stamp(void *user, uint64_t tick, const lope_box *box);
// Brings `known` and `objects` up to date with the world's list.
void identify_objects(lope_bullet &bullet);

inline btVector3 vector_in_bullet(lope_vec3 v)
{
    return {static_cast<btScalar>(v.x), static_cast<btScalar>(v.y), static_cast<btScalar>(v.z)};
}

inline btVector3 point_in_bullet(const lope_bullet &bullet, lope_vec3 point)
{
    const lope_vec3 origin = bullet.def.origin;
    return vector_in_bullet({point.x - origin.x, point.y - origin.y, point.z - origin.z});
}

inline lope_vec3 point_in_lope(const lope_bullet &bullet, const btVector3 &point)
{
    const lope_vec3 origin = bullet.def.origin;
    return {origin.x + point.x(), origin.y + point.y(), origin.z + point.z()};
}

// The rotation is brought to length 1 in doubles, since an error there would tilt a large shape.
inline lope_pose pose_in_lope(const lope_bullet &bullet, const btTransform &transform)
{
    const btQuaternion turn = transform.getRotation();
    const lope_quat q = {turn.x(), turn.y(), turn.z(), turn.w()};
    const double norm = std::sqrt(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    return {point_in_lope(bullet, transform.getOrigin()), {q.x / norm, q.y / norm, q.z / norm, q.w / norm}};
}

} // namespace lope::bullet

#endif
