// Bullet keeps no faces for most convex shapes. These are worked out between ticks, and kept while the shape
// is in use.
#ifndef LOPE_ADAPTERS_BULLET_HULLS_HPP
#define LOPE_ADAPTERS_BULLET_HULLS_HPP

#include "../physics/hosted.hpp"

class btCollisionShape;
class btConvexShape;
class btGImpactCompoundShape;

namespace lope::bullet
{

// Null for any other shape.
const btGImpactCompoundShape *as_gimpact_compound(const btCollisionShape &shape);

class Hulls
{
public:
    // Tells when a shape was scaled or edited, or another took its address.
    using Outline = uint64_t;

    struct Hull {
        HostVector<float> points;
        HostVector<uint16_t> corners;
        Outline outline;
        uint64_t round;
    };

    explicit Hulls(const lope_host *host) : host_(host), hulls_(HostAllocator<int>(host))
    {
    }

    // Makes the one that a shape needs, if any, and marks it as used in this round.
    void prepare(const btCollisionShape &shape, uint64_t round);
    void drop_unused(uint64_t round);
    // Null for a shape that was not prepared.
    const Hull *find(const btCollisionShape &shape) const;

private:
    void prepare_convex(const btConvexShape &shape, uint64_t round);

    const lope_host *host_;
    HostMap<const btCollisionShape *, Hull> hulls_;
};

} // namespace lope::bullet

#endif
