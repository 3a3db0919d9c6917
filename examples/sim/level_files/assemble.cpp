// Sorts a file's placings into copies of shared meshes, and one mesh for all the rest.
#include "level_file.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

namespace sim
{
namespace
{

// Axes that are further from square than this shear a mesh, which a copy cannot do.
constexpr double max_skew = 1e-6;
constexpr double max_stretch = 1000;
constexpr uint64_t max_placed_triangles = 1000000000;

template <typename Item> Item *c_array(size_t count)
{
    auto *items = static_cast<Item *>(std::calloc(count + 1, sizeof(Item)));
    if (!items) {
        throw std::bad_alloc();
    }
    return items;
}

void keep(const FileMesh &from, sim_mesh &mesh)
{
    mesh.vertices = c_array<lope_vec3>(from.vertices.size());
    mesh.indices = c_array<uint32_t>(from.indices.size());
    std::copy(from.vertices.begin(), from.vertices.end(), mesh.vertices);
    std::copy(from.indices.begin(), from.indices.end(), mesh.indices);
    mesh.vertex_count = static_cast<uint32_t>(from.vertices.size());
    mesh.triangle_count = static_cast<uint32_t>(from.indices.size() / 3);
}

bool is_mirror(const sim_transform &t)
{
    return sim_dot(sim_cross(t.x, t.y), t.z) < 0;
}

lope_vec3 placed_in_range(const sim_transform &t, lope_vec3 vertex)
{
    const lope_vec3 p = along_axes(t, t.origin, vertex);
    require(std::fabs(p.x) <= LOPE_MAX_COORDINATE && std::fabs(p.y) <= LOPE_MAX_COORDINATE &&
                std::fabs(p.z) <= LOPE_MAX_COORDINATE,
            "a vertex is not a number, or lies beyond 1e12");
    return p;
}

void merge(const FileMesh &mesh, const sim_transform &t, FileMesh &into)
{
    const auto first = static_cast<uint32_t>(into.vertices.size());
    for (const lope_vec3 vertex : mesh.vertices) {
        into.vertices.push_back(placed_in_range(t, vertex));
    }
    // A mirror would turn one-sided faces inside out.
    const bool is_mirrored = is_mirror(t);
    for (size_t i = 0; i < mesh.indices.size(); i++) {
        into.indices.push_back(first + mesh.indices[is_mirrored ? i + 2 - 2 * (i % 3) : i]);
    }
}

// Each row is the rotation times one of its own parts. The longest loses least.
lope_quat rotation_to(lope_vec3 x, lope_vec3 y, lope_vec3 z)
{
    const std::array<lope_quat, 4> rows = {{{1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y},
                                            {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                                            {z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
                                            {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}}};
    const auto length = [](lope_quat q) { return std::sqrt(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w); };
    const lope_quat q = *std::max_element(rows.begin(), rows.end(),
                                          [&](lope_quat a, lope_quat b) { return length(a) < length(b); });
    return {q.x / length(q), q.y / length(q), q.z / length(q), q.w / length(q)};
}

// A mesh that stands in several places. It is kept at about the size that it has there.
struct Prop {
    size_t uses = 0;
    double size = 0;
    uint32_t number = UINT32_MAX;
};

bool is_copy(const sim_transform &t, const Prop &prop)
{
    const auto is_square = [&](lope_vec3 a, lope_vec3 b) {
        return sim_length(a) > prop.size / max_stretch && sim_length(a) < prop.size * max_stretch &&
               std::fabs(sim_dot(a, b)) <= max_skew * sim_length(a) * sim_length(b);
    };
    return prop.uses > 1 && is_square(t.x, t.y) && is_square(t.y, t.z) && is_square(t.z, t.x);
}

sim_copy copy_at(const sim_transform &t, const Prop &prop, uint64_t first_triangle)
{
    const lope_vec3 scale = {is_mirror(t) ? -sim_length(t.x) : sim_length(t.x), sim_length(t.y),
                             sim_length(t.z)};
    const lope_quat rotation =
        rotation_to(sim_scaled(t.x, 1 / scale.x), sim_scaled(t.y, 1 / scale.y), sim_scaled(t.z, 1 / scale.z));
    return {prop.number,
            static_cast<uint32_t>(first_triangle),
            {t.origin, rotation},
            sim_scaled(scale, 1 / prop.size)};
}

void keep_prop(const FileMesh &mesh, Prop &prop, sim_body &body)
{
    FileMesh sized;
    merge(mesh, {{prop.size, 0, 0}, {0, prop.size, 0}, {0, 0, prop.size}, {}}, sized);
    prop.number = body.prop_count++;
    keep(sized, body.props[prop.number]);
}

void keep_copies(const LevelFile &level, const std::vector<Placing> &copies, std::vector<Prop> &props,
                 sim_body &body)
{
    body.props = c_array<sim_mesh>(props.size());
    body.copies = c_array<sim_copy>(copies.size());
    std::vector<lope_box> boxes(props.size());
    uint64_t triangles = body.mesh.triangle_count;
    for (const Placing &placing : copies) {
        Prop &prop = props[placing.mesh];
        lope_box &box = boxes[placing.mesh];
        if (prop.number == UINT32_MAX) {
            keep_prop(level.meshes[placing.mesh], prop, body);
            box = sim_mesh_bounds(&body.props[prop.number]);
        }
        for (int i = 0; i < 8; i++) {
            const lope_vec3 corner = {(i & 1 ? box.max : box.min).x, (i & 2 ? box.max : box.min).y,
                                      (i & 4 ? box.max : box.min).z};
            const lope_vec3 p = placed_in_range(placing.transform, sim_scaled(corner, 1 / prop.size));
            body.bounds = triangles == 0 && i == 0 ? lope_box{p, p} : sim_box_with(body.bounds, p);
        }
        body.copies[body.copy_count++] = copy_at(placing.transform, prop, triangles);
        triangles += body.props[prop.number].triangle_count;
        require(triangles <= max_placed_triangles,
                "its instances have more than the limit of 1,000 million triangles");
    }
}

} // namespace

void assemble(LevelFile level, const sim_transform &root, bool keeps_copies, sim_body &body)
{
    std::vector<Prop> props(level.meshes.size());
    for (Placing &placing : level.placings) {
        placing.transform = within(root, placing.transform);
        Prop &prop = props[placing.mesh];
        prop.uses += keeps_copies ? 1 : 0;
        const double size = sim_length(placing.transform.x);
        prop.size = prop.size == 0 && std::isnormal(size) ? std::ldexp(1, std::ilogb(size)) : prop.size;
    }
    std::vector<Placing> copies;
    std::vector<Placing> singles;
    uint64_t corners = 0;
    for (const Placing &placing : level.placings) {
        const FileMesh &mesh = level.meshes[placing.mesh];
        if (!mesh.indices.empty() && is_copy(placing.transform, props[placing.mesh])) {
            copies.push_back(placing);
        } else if (!mesh.indices.empty()) {
            singles.push_back(placing);
            corners += std::max(mesh.indices.size(), mesh.vertices.size());
        }
    }
    require(!copies.empty() || !singles.empty(), "it has no triangles");
    require_triangle_room(corners / 3);
    FileMesh merged;
    for (const Placing &placing : singles) {
        merge(level.meshes[placing.mesh], placing.transform, merged);
    }
    keep(merged, body.mesh);
    body.bounds = sim_mesh_bounds(&body.mesh);
    keep_copies(level, copies, props, body);
}

} // namespace sim
