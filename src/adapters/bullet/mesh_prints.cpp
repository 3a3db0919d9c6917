#include "mesh_prints.hpp"

#include "triangles.hpp"

namespace lope::bullet
{
namespace
{

// Hashing this much takes about as long as one search.
constexpr uint64_t bytes_for_a_search = 16384;

const btStridingMeshInterface *mesh_of(const btCollisionShape &shape)
{
    const btBvhTriangleMeshShape *mesh = unscaled_mesh(shape);
    return mesh ? mesh->getMeshInterface() : nullptr;
}

template <typename Take> void for_each_array(const btStridingMeshInterface &mesh, Take take)
{
    const auto take_rows = [&](const unsigned char *bytes, int count, int stride, PHY_ScalarType type) {
        const size_t number = type == PHY_DOUBLE ? 8 : type == PHY_SHORT ? 2 : type == PHY_UCHAR ? 1 : 4;
        take(bytes,
             count > 0 ? static_cast<size_t>(count - 1) * static_cast<size_t>(stride) + 3 * number : 0);
    };
    for (int part = 0; part < mesh.getNumSubParts(); part++) {
        MeshPart own;
        own.lock(mesh, part);
        take_rows(own.vertices, own.vertex_count, own.vertex_stride, own.vertex_type);
        take_rows(own.indices, own.triangle_count, own.index_stride, own.index_type);
        mesh.unLockReadOnlyVertexBase(part);
    }
}

uint64_t print_of(const btStridingMeshInterface &mesh)
{
    const btVector3 &scale = mesh.getScaling();
    Digest digest;
    digest.add(std::array{scale.x(), scale.y(), scale.z()});
    for_each_array(mesh,
                   [&](const unsigned char *bytes, size_t size) { digest.add_many_bytes(bytes, size); });
    return digest.value() | 1;
}

} // namespace

void MeshPrints::prepare(const btCollisionShape &shape, uint64_t round)
{
    const btStridingMeshInterface *mesh = mesh_of(shape);
    if (!mesh || meshes_[mesh].round == round) {
        return;
    }
    Mesh &known = meshes_[mesh];
    const uint64_t worth = known.asks.exchange(0) * bytes_for_a_search;
    uint64_t bytes = 0;
    if (worth > 0) {
        for_each_array(*mesh, [&](const unsigned char *, size_t size) { bytes += size; });
    }
    // Changing the way changes every stamp, so the one in use is favoured.
    known.print = bytes < (known.print != 0 ? 2 * worth : worth) ? print_of(*mesh) : 0;
    known.round = round;
}

void MeshPrints::drop_unused(uint64_t round)
{
    erase_where(meshes_, [&](const auto &mesh) { return mesh.second.round != round; });
}

uint64_t MeshPrints::find(const btCollisionShape &shape) const
{
    const auto known = meshes_.find(mesh_of(shape));
    if (known == meshes_.end()) {
        return 0;
    }
    known->second.asks.fetch_add(1, std::memory_order_relaxed);
    return known->second.print;
}

} // namespace lope::bullet
