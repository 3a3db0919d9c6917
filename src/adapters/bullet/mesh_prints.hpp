// A host may edit a mesh in place, so a stamp must read it: either the triangles near each box, through
// Bullet's slow tree, or all of it once in an update. This does the latter where a crowd makes it cheaper.
#ifndef LOPE_ADAPTERS_BULLET_MESH_PRINTS_HPP
#define LOPE_ADAPTERS_BULLET_MESH_PRINTS_HPP

#include "../physics/hosted.hpp"

#include <atomic>

class btCollisionShape;
class btStridingMeshInterface;

namespace lope::bullet
{

class MeshPrints
{
public:
    explicit MeshPrints(const lope_host *host) : meshes_(HostAllocator<int>(host))
    {
    }

    // Marks a shape's mesh, if it has one, as used in this round.
    void prepare(const btCollisionShape &shape, uint64_t round);
    void drop_unused(uint64_t round);
    // The hash of a shape's whole mesh, or 0. Any thread may ask.
    uint64_t find(const btCollisionShape &shape) const;

private:
    struct Mesh {
        uint64_t round = 0, print = 0;
        mutable std::atomic<uint32_t> asks{0}; // Since the last update.
    };

    HostMap<const btStridingMeshInterface *, Mesh> meshes_;
};

} // namespace lope::bullet

#endif
