#include "triangles.hpp"

#include <mutex>

namespace lope::bullet
{
namespace
{

struct TriangleTaker final : btTriangleCallback {
    TriangleBuffer &triangles;

    explicit TriangleTaker(TriangleBuffer &buffer) : triangles(buffer)
    {
    }

    void processTriangle(btVector3 *corners, int, int) override
    {
        triangles.add(corners[0], corners[1], corners[2]);
    }
};

// Reads a mesh's triangles where the host keeps them. Bullet locks the mesh anew for each one, which costs
// more than all else that a stamp does.
class MeshReader
{
public:
    MeshReader(const btStridingMeshInterface &mesh, const btVector3 &scale) : mesh_(mesh), scale_(scale)
    {
    }
    MeshReader(const MeshReader &) = delete;
    MeshReader &operator=(const MeshReader &) = delete;
    ~MeshReader()
    {
        unlock();
    }

    void read(int part, int triangle, TriangleBuffer &found)
    {
        if (part != part_) {
            unlock();
            own_.lock(mesh_, part);
            part_ = part;
        }
        const unsigned char *indices = own_.indices + static_cast<ptrdiff_t>(triangle) * own_.index_stride;
        found.add(corner(indices, 0), corner(indices, 1), corner(indices, 2));
    }

private:
    template <typename Number> static Number number_at(const unsigned char *bytes, size_t index)
    {
        Number number;
        std::memcpy(&number, bytes + index * sizeof number, sizeof number);
        return number;
    }

    template <typename Number> btVector3 vertex_at(const unsigned char *bytes) const
    {
        return btVector3(static_cast<btScalar>(number_at<Number>(bytes, 0)),
                         static_cast<btScalar>(number_at<Number>(bytes, 1)),
                         static_cast<btScalar>(number_at<Number>(bytes, 2))) *
               scale_;
    }

    btVector3 corner(const unsigned char *indices, size_t corner) const
    {
        const uint32_t index = own_.index_type == PHY_SHORT   ? number_at<uint16_t>(indices, corner)
                               : own_.index_type == PHY_UCHAR ? indices[corner]
                                                              : number_at<uint32_t>(indices, corner);
        const unsigned char *vertex = own_.vertices + static_cast<ptrdiff_t>(index) * own_.vertex_stride;
        return own_.vertex_type == PHY_FLOAT ? vertex_at<float>(vertex) : vertex_at<double>(vertex);
    }

    void unlock()
    {
        if (part_ >= 0) {
            mesh_.unLockReadOnlyVertexBase(part_);
        }
    }

    const btStridingMeshInterface &mesh_;
    btVector3 scale_;
    MeshPart own_;
    int part_ = -1;
};

// The nodes lie in the order of a walk, and each inner one knows how many to skip.
void search_tree(btOptimizedBvh &tree, const btVector3 &low, const btVector3 &high, MeshReader &reader,
                 TriangleBuffer &found)
{
    std::array<unsigned short, 3> from;
    std::array<unsigned short, 3> to;
    tree.quantizeWithClamp(from.data(), low, 0);
    tree.quantizeWithClamp(to.data(), high, 1);
    const btQuantizedBvhNode *node = &tree.getQuantizedNodeArray()[0];
    const btQuantizedBvhNode *end = node + (node->isLeafNode() ? 1 : node->getEscapeIndex());
    while (node < end) {
        const bool is_near =
            testQuantizedAabbAgainstQuantizedAabb(from.data(), to.data(), node->m_quantizedAabbMin,
                                                  node->m_quantizedAabbMax) != 0;
        if (is_near && node->isLeafNode()) {
            reader.read(node->getPartId(), node->getTriangleIndex(), found);
        }
        node += is_near || node->isLeafNode() ? 1 : node->getEscapeIndex();
    }
}

btVector3 outer_scale(const btCollisionShape &shape)
{
    return shape.getShapeType() == SCALED_TRIANGLE_MESH_SHAPE_PROXYTYPE ? shape.getLocalScaling()
                                                                        : btVector3(1, 1, 1);
}

// False unless the mesh has the usual compact tree.
bool search_mesh(const btBvhTriangleMeshShape &mesh, const btVector3 &scale, btVector3 low, btVector3 high,
                 TriangleBuffer &found)
{
    btOptimizedBvh *tree = const_cast<btBvhTriangleMeshShape &>(mesh).getOptimizedBvh();
    if (!tree || !tree->isQuantized() || tree->getQuantizedNodeArray().size() == 0) {
        return false;
    }
    const btVector3 one_end = low / scale;
    low = high = high / scale;
    low.setMin(one_end);
    high.setMax(one_end);
    MeshReader reader(*mesh.getMeshInterface(), scale * mesh.getMeshInterface()->getScaling());
    search_tree(*tree, low, high, reader, found);
    return true;
}

} // namespace

const btBvhTriangleMeshShape *unscaled_mesh(const btCollisionShape &shape)
{
    if (shape.getShapeType() == SCALED_TRIANGLE_MESH_SHAPE_PROXYTYPE) {
        return static_cast<const btScaledBvhTriangleMeshShape &>(shape).getChildShape();
    }
    return shape.getShapeType() == TRIANGLE_MESH_SHAPE_PROXYTYPE
               ? static_cast<const btBvhTriangleMeshShape *>(&shape)
               : nullptr;
}

bool has_triangles(const btCollisionShape &shape)
{
    const int type = shape.getShapeType();
    return type == TRIANGLE_MESH_SHAPE_PROXYTYPE || type == SCALED_TRIANGLE_MESH_SHAPE_PROXYTYPE ||
           type == TERRAIN_SHAPE_PROXYTYPE || type == GIMPACT_SHAPE_PROXYTYPE ||
           type == MULTIMATERIAL_TRIANGLE_MESH_PROXYTYPE;
}

bool is_mirrored(const btConcaveShape &shape)
{
    const btBvhTriangleMeshShape *mesh = unscaled_mesh(shape);
    const btVector3 scale = mesh ? outer_scale(shape) * mesh->getLocalScaling() : shape.getLocalScaling();
    return scale.x() * scale.y() * scale.z() < 0;
}

void find_triangles(const btConcaveShape &shape, const btVector3 &low, const btVector3 &high,
                    TriangleBuffer &found)
{
    const btBvhTriangleMeshShape *mesh = unscaled_mesh(shape);
    if (mesh && search_mesh(*mesh, outer_scale(shape), low, high, found)) {
        return;
    }
    // A GImpact mesh counts its readers without a lock, and several worlds may share one.
    static std::mutex gimpact;
    std::unique_lock lock(gimpact, std::defer_lock);
    if (shape.getShapeType() == GIMPACT_SHAPE_PROXYTYPE) {
        lock.lock();
    }
    TriangleTaker taker(found);
    shape.processAllTriangles(&taker, low, high);
}

} // namespace lope::bullet
