// glTF, through tinygltf.
#include "accessors.hpp"
#include "level_file.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>

namespace sim
{
namespace
{

constexpr const char *instancing = "EXT_mesh_gpu_instancing";

bool is_read_or_only_for_looks(const std::string &extension)
{
    const std::array prefixes = {instancing,     "KHR_mesh_quantization", "KHR_materials_",
                                 "KHR_texture_", "EXT_texture_",          "KHR_lights_"};
    return std::any_of(prefixes.begin(), prefixes.end(),
                       [&](const char *prefix) { return extension.rfind(prefix, 0) == 0; });
}

// tinygltf's own would let the shell expand a name. It also decodes a plus as a space, which only forms do.
std::string path_as_meant(const std::string &path, void *)
{
    std::error_code ignored;
    std::filesystem::path meant = path;
    std::string name = meant.filename();
    std::replace(name.begin(), name.end(), ' ', '+');
    return std::filesystem::exists(meant, ignored) ? path : meant.replace_filename(name).string();
}

bool is_a_file(const std::string &path, void *)
{
    std::error_code ignored;
    return std::filesystem::is_regular_file(path, ignored);
}

bool read_whole(std::vector<unsigned char> *bytes, std::string *, const std::string &path, void *)
{
    const std::string read = read_bytes(path);
    bytes->assign(read.begin(), read.end());
    return true;
}

bool skip_image(tinygltf::Image *, int, std::string *, std::string *, int, int, const unsigned char *, int,
                void *)
{
    return true;
}

tinygltf::Model parse(const std::string &bytes, bool is_binary, const std::string &folder)
{
    tinygltf::TinyGLTF loader;
    loader.SetImageLoader(skip_image, nullptr);
    loader.SetFsCallbacks({is_a_file, path_as_meant, read_whole, nullptr, nullptr});
    tinygltf::Model model;
    std::string error;
    std::string warning;
    const auto size = static_cast<unsigned>(bytes.size());
    const bool is_read =
        is_binary
            ? loader.LoadBinaryFromMemory(&model, &error, &warning,
                                          reinterpret_cast<const unsigned char *>(bytes.data()), size, folder)
            : loader.LoadASCIIFromString(&model, &error, &warning, bytes.data(), size, folder);
    for (const std::string &extension : model.extensionsRequired) {
        if (!is_read_or_only_for_looks(extension)) {
            throw BadFile("it requires the extension " + extension + ", which lope cannot read");
        }
    }
    // It drops a primitive that it cannot parse, and says so only here.
    if (!is_read || error.find("rimitive") != std::string::npos) {
        throw BadFile(error.substr(0, error.find('\n')));
    }
    return model;
}

std::vector<double> positions_of(const tinygltf::Model &model, const tinygltf::Primitive &primitive,
                                 const std::vector<double> &weights)
{
    std::vector<double> positions =
        numbers_of(model, primitive.attributes.at("POSITION"), TINYGLTF_TYPE_VEC3);
    for (size_t i = 0; i < std::min(weights.size(), primitive.targets.size()); i++) {
        if (weights[i] != 0 && primitive.targets[i].count("POSITION") > 0) {
            const std::vector<double> morph =
                numbers_of(model, primitive.targets[i].at("POSITION"), TINYGLTF_TYPE_VEC3);
            require(morph.size() == positions.size(), "a morph target has another length than its mesh");
            for (size_t k = 0; k < morph.size(); k++) {
                positions[k] += weights[i] * morph[k];
            }
        }
    }
    return positions;
}

void add_primitive(const tinygltf::Model &model, const tinygltf::Primitive &primitive,
                   const std::vector<double> &weights, FileMesh &mesh)
{
    const std::vector<double> positions = positions_of(model, primitive, weights);
    const size_t first = mesh.vertices.size();
    for (size_t i = 0; i < positions.size(); i += 3) {
        mesh.vertices.push_back({positions[i], positions[i + 1], positions[i + 2]});
    }
    const size_t vertex_count = mesh.vertices.size() - first;
    const std::vector<double> indices = primitive.indices < 0
                                            ? std::vector<double>()
                                            : numbers_of(model, primitive.indices, TINYGLTF_TYPE_SCALAR);
    const size_t count = primitive.indices < 0 ? vertex_count : indices.size();
    const bool is_list = primitive.mode == TINYGLTF_MODE_TRIANGLES;
    require(!is_list || count % 3 == 0, "a list of triangles has corners left over");
    for (size_t i = 0; i + 2 < count; i += is_list ? 3 : 1) {
        const size_t swap = primitive.mode == TINYGLTF_MODE_TRIANGLE_STRIP ? i % 2 : 0;
        for (const size_t at :
             {primitive.mode == TINYGLTF_MODE_TRIANGLE_FAN ? 0 : i, i + 1 + swap, i + 2 - swap}) {
            const double index = indices.empty() ? static_cast<double>(at) : indices[at];
            require(index >= 0 && index < static_cast<double>(vertex_count), "a face names a missing vertex");
            mesh.indices.push_back(static_cast<uint32_t>(first + static_cast<size_t>(index)));
        }
    }
}

// Each list holds one item for every instance, or is empty.
struct Motions {
    std::vector<double> translation, rotation, scale;

    size_t count() const
    {
        const size_t most = std::max({translation.size() / 3, rotation.size() / 4, scale.size() / 3});
        require((translation.empty() || translation.size() == 3 * most) &&
                    (rotation.empty() || rotation.size() == 4 * most) &&
                    (scale.empty() || scale.size() == 3 * most),
                "a translation, a rotation or a scale has the wrong length");
        return most;
    }

    sim_transform at(size_t i) const
    {
        const auto vector_in = [](const std::vector<double> &list, size_t first, double absent) {
            return list.empty() ? lope_vec3{absent, absent, absent}
                                : lope_vec3{list[first], list[first + 1], list[first + 2]};
        };
        const lope_vec3 size = vector_in(scale, 3 * i, 1);
        const lope_vec3 axis = vector_in(rotation, 4 * i, 0);
        const double w = rotation.empty() ? 1 : rotation[4 * i + 3];
        const auto turned = [&](lope_vec3 v) {
            return sim_along(v, sim_cross(axis, sim_along(sim_cross(axis, v), v, w)),
                             2 / (sim_dot(axis, axis) + w * w));
        };
        return {turned({size.x, 0, 0}), turned({0, size.y, 0}), turned({0, 0, size.z}),
                vector_in(translation, 3 * i, 0)};
    }
};

sim_transform transform_of(const tinygltf::Node &node)
{
    const std::vector<double> &m = node.matrix;
    if (m.empty()) {
        const Motions own = {node.translation, node.rotation, node.scale};
        require(own.count() <= 1, "a translation, a rotation or a scale has the wrong length");
        return own.at(0);
    }
    require(m.size() == 16, "a matrix must have 16 numbers");
    return {{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
}

Motions instances_of(const tinygltf::Model &model, const tinygltf::Node &node)
{
    const auto found = node.extensions.find(instancing);
    const auto list = [&](const char *name, int type) {
        const bool is_given = found != node.extensions.end() && found->second.Has("attributes") &&
                              found->second.Get("attributes").Has(name);
        return is_given ? numbers_of(model, found->second.Get("attributes").Get(name).GetNumberAsInt(), type)
                        : std::vector<double>();
    };
    return {list("TRANSLATION", TINYGLTF_TYPE_VEC3), list("ROTATION", TINYGLTF_TYPE_VEC4),
            list("SCALE", TINYGLTF_TYPE_VEC3)};
}

// A file without scenes is taken whole.
std::vector<int> roots_of(const tinygltf::Model &model)
{
    if (!model.scenes.empty()) {
        return item_at(model.scenes, std::max(model.defaultScene, 0), "scene").nodes;
    }
    std::vector<bool> is_child(model.nodes.size());
    for (const tinygltf::Node &node : model.nodes) {
        for (const int child : node.children) {
            item_at(model.nodes, child, "node");
            is_child[static_cast<size_t>(child)] = true;
        }
    }
    std::vector<int> roots;
    for (size_t i = 0; i < is_child.size(); i++) {
        if (!is_child[i]) {
            roots.push_back(static_cast<int>(i));
        }
    }
    return roots;
}

class Walk
{
public:
    explicit Walk(const tinygltf::Model &model) : model_(model)
    {
    }

    LevelFile run()
    {
        std::vector<bool> is_seen(model_.nodes.size());
        std::vector<std::pair<int, sim_transform>> pending;
        for (const int root : roots_of(model_)) {
            pending.emplace_back(root, unmoved);
        }
        for (size_t i = 0; i < pending.size(); i++) {
            const tinygltf::Node &node = item_at(model_.nodes, pending[i].first, "node");
            require(!is_seen[static_cast<size_t>(pending[i].first)], "a node has two parents, or is its own");
            is_seen[static_cast<size_t>(pending[i].first)] = true;
            const sim_transform transform = within(pending[i].second, transform_of(node));
            if (node.mesh >= 0) {
                place(node, transform);
            }
            for (const int child : node.children) {
                pending.emplace_back(child, transform);
            }
        }
        return std::move(level_);
    }

private:
    size_t mesh_of(const tinygltf::Node &node)
    {
        const tinygltf::Mesh &source = item_at(model_.meshes, node.mesh, "mesh");
        const std::vector<double> &weights = node.weights.empty() ? source.weights : node.weights;
        const auto [known, is_new] = meshes_.try_emplace({node.mesh, weights}, level_.meshes.size());
        if (is_new) {
            FileMesh &mesh = level_.meshes.emplace_back();
            for (const tinygltf::Primitive &primitive : source.primitives) {
                require(primitive.mode <= TINYGLTF_MODE_TRIANGLE_FAN, "a primitive has an unknown mode");
                if (primitive.mode >= TINYGLTF_MODE_TRIANGLES && primitive.attributes.count("POSITION") > 0) {
                    add_primitive(model_, primitive, weights, mesh);
                    require_triangle_room((stored_ + std::max(mesh.indices.size(), mesh.vertices.size())) /
                                          3);
                }
            }
            stored_ += std::max(mesh.indices.size(), mesh.vertices.size());
        }
        return known->second;
    }

    void place(const tinygltf::Node &node, const sim_transform &transform)
    {
        if (node.skin >= 0) {
            throw BadFile("the node \"" + node.name + "\" is skinned, which a level cannot be");
        }
        const size_t mesh = mesh_of(node);
        const Motions instances = instances_of(model_, node);
        const size_t count = std::max<size_t>(instances.count(), 1);
        require(level_.placings.size() + count <= max_placings,
                "it has more than the limit of 10 million instances");
        for (size_t i = 0; i < count; i++) {
            level_.placings.push_back({mesh, within(transform, instances.at(i))});
        }
    }

    const tinygltf::Model &model_;
    LevelFile level_;
    std::map<std::pair<int, std::vector<double>>, size_t> meshes_; // By their number and their morph weights.
    uint64_t stored_ = 0;                                          // Corners so far.
};

} // namespace

LevelFile read_gltf(const std::string &bytes, bool is_binary, const std::string &folder)
{
    const tinygltf::Model model = parse(bytes, is_binary, folder);
    return Walk(model).run();
}

} // namespace sim
