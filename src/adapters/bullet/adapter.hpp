// The Bullet adapter's state.
#ifndef LOPE_ADAPTERS_BULLET_ADAPTER_HPP
#define LOPE_ADAPTERS_BULLET_ADAPTER_HPP

#include "../physics/movers.hpp"
#include "../physics/serving.hpp"
#include "hulls.hpp"
#include "lope/bullet.h"

#include <btBulletCollisionCommon.h>

struct lope_bullet {
    struct Known {
        uint64_t id, round;
    };

    explicit lope_bullet(const lope_bullet_def &from)
        : def(from), movers(&def.host), hulls(&def.host), known(lope::HostAllocator<int>(&def.host)),
          objects(lope::HostAllocator<int>(&def.host))
    {
    }

    lope_bullet_def def;
    lope_collision collision = {};
    lope::Movers movers;
    lope::bullet::Hulls hulls;
    lope::ShapeComplaints complaints;
    lope::HostMap<const btCollisionObject *, Known> known;
    lope::HostMap<uint64_t, btCollisionObject *> objects; // By id.
    uint64_t last_id = 0, round = 0;                      // Each update is a round.
};

namespace lope::bullet
{

void gather(void *user, const lope_query *query, const lope_box *box, lope_gatherer *gatherer);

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
