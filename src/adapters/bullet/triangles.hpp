// The triangles of Bullet's concave shapes.
#ifndef LOPE_ADAPTERS_BULLET_TRIANGLES_HPP
#define LOPE_ADAPTERS_BULLET_TRIANGLES_HPP

#include "../physics/receiver.hpp"

#include <btBulletCollisionCommon.h>

namespace lope::bullet
{

// Where the host keeps one part of a mesh.
struct MeshPart {
    const unsigned char *vertices = nullptr, *indices = nullptr;
    PHY_ScalarType vertex_type = PHY_FLOAT, index_type = PHY_INTEGER;
    int vertex_count = 0, triangle_count = 0, vertex_stride = 0, index_stride = 0;

    void lock(const btStridingMeshInterface &mesh, int part)
    {
        mesh.getLockedReadOnlyVertexIndexBase(&vertices, vertex_count, vertex_type, vertex_stride, &indices,
                                              index_stride, triangle_count, index_type, part);
    }
};

// The shape itself if it is a mesh with a tree, the one in it if it is a scaled mesh, or else null.
const btBvhTriangleMeshShape *unscaled_mesh(const btCollisionShape &shape);
bool has_triangles(const btCollisionShape &shape);
bool is_mirrored(const btConcaveShape &shape);
// Adds those near a box, in the shape's coordinates.
void find_triangles(const btConcaveShape &shape, const btVector3 &low, const btVector3 &high,
                    TriangleBuffer &found);

} // namespace lope::bullet

#endif
