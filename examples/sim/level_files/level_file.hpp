// A level as a file has it: meshes, and the places where they stand.
#ifndef LOPE_SIM_LEVEL_FILES_LEVEL_FILE_HPP
#define LOPE_SIM_LEVEL_FILES_LEVEL_FILE_HPP

#include "../body.h"

extern "C" {
#include "../vectors.h"
}

#include <stdexcept>
#include <string>
#include <vector>

namespace sim
{

constexpr uint64_t max_triangles = 50000000;
constexpr size_t max_placings = 10000000;

// Why a file cannot be played.
struct BadFile : std::runtime_error {
    using std::runtime_error::runtime_error;
};

inline void require(bool holds, const char *fault)
{
    if (!holds) {
        throw BadFile(fault);
    }
}

inline void require_triangle_room(uint64_t count)
{
    require(count <= max_triangles, "it has more than the limit of 50 million triangles");
}

struct FileMesh {
    std::vector<lope_vec3> vertices;
    std::vector<uint32_t> indices;
};

struct Placing {
    size_t mesh;
    sim_transform transform;
};

struct LevelFile {
    std::vector<FileMesh> meshes;
    std::vector<Placing> placings;
};

constexpr sim_transform unmoved = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}};

inline lope_vec3 along_axes(const sim_transform &t, lope_vec3 from, lope_vec3 parts)
{
    return sim_along(sim_along(sim_along(from, t.x, parts.x), t.y, parts.y), t.z, parts.z);
}

inline sim_transform within(const sim_transform &parent, const sim_transform &child)
{
    return {along_axes(parent, {}, child.x), along_axes(parent, {}, child.y), along_axes(parent, {}, child.z),
            along_axes(parent, parent.origin, child.origin)};
}

std::string read_bytes(const std::string &path);
LevelFile read_obj(const std::string &text);
// Buffers in other files are looked for in `folder`.
LevelFile read_gltf(const std::string &bytes, bool is_binary, const std::string &folder);
// Adds the triangles of a polygon, which may be concave, wound as it is.
void add_polygon(FileMesh &mesh, const std::vector<uint32_t> &corners);
// Fills a body's meshes, copies and bounds. Release it also if this throws.
void assemble(LevelFile level, const sim_transform &root, bool keeps_copies, sim_body &body);

} // namespace sim

#endif
