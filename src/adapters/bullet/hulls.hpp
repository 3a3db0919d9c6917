// Bullet keeps no faces for most convex shapes. These are worked out between ticks, and kept while the shape
// is in use.
#ifndef LOPE_ADAPTERS_BULLET_HULLS_HPP
#define LOPE_ADAPTERS_BULLET_HULLS_HPP

#include "../physics/hosted.hpp"

class btCollisionShape;
class btConvexShape;

namespace lope::bullet
{

class Hulls
{
public:
    explicit Hulls(const lope_host *host) : host_(host), hulls_(HostAllocator<int>(host))
    {
    }

    // Makes those that a shape and its children need, and marks them as used in this round.
    void prepare(const btCollisionShape &shape, uint64_t round);
    void drop_unused(uint64_t round);
    // Nine numbers for each triangle, or null for a shape that was not prepared.
    const HostVector<float> *find(const btCollisionShape &shape) const;

private:
    // Tells when a shape was scaled or edited, or another took its address.
    using Outline = std::array<double, 8>;

    struct Hull {
        HostVector<float> corners;
        Outline outline;
        uint64_t round;
    };

    static Outline outline_of(const btConvexShape &shape);
    void prepare_convex(const btConvexShape &shape, uint64_t round);

    const lope_host *host_;
    HostMap<const btCollisionShape *, Hull> hulls_;
};

} // namespace lope::bullet

#endif
