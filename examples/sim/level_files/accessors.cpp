#include "accessors.hpp"

#include "level_file.hpp"

#include <algorithm>
#include <cstring>
#include <limits>

namespace sim
{
namespace
{

struct Layout {
    int view;
    size_t offset, count, width;
    int component;
    bool is_normalized;
};

template <typename Number> std::vector<double> read_as(const tinygltf::Model &model, const Layout &layout)
{
    const tinygltf::BufferView &view = item_at(model.bufferViews, layout.view, "buffer view");
    const std::vector<unsigned char> &bytes = item_at(model.buffers, view.buffer, "buffer").data;
    const size_t size = layout.width * sizeof(Number);
    const size_t stride = view.byteStride > 0 ? view.byteStride : size;
    require(view.byteOffset <= bytes.size() && view.byteLength <= bytes.size() - view.byteOffset &&
                layout.offset <= view.byteLength &&
                (layout.count == 0 || (layout.count - 1) * stride + size <= view.byteLength - layout.offset),
            "an accessor reaches past the end of its buffer");
    std::vector<double> numbers(layout.count * layout.width);
    for (size_t i = 0; i < numbers.size(); i++) {
        Number number;
        std::memcpy(&number,
                    &bytes[view.byteOffset + layout.offset + i / layout.width * stride +
                           i % layout.width * sizeof number],
                    sizeof number);
        numbers[i] = layout.is_normalized && std::is_integral_v<Number>
                         ? std::max(static_cast<double>(number) / std::numeric_limits<Number>::max(), -1.0)
                         : number;
    }
    return numbers;
}

std::vector<double> read(const tinygltf::Model &model, const Layout &layout)
{
    switch (layout.component) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
        return read_as<int8_t>(model, layout);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
        return read_as<uint8_t>(model, layout);
    case TINYGLTF_COMPONENT_TYPE_SHORT:
        return read_as<int16_t>(model, layout);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
        return read_as<uint16_t>(model, layout);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
        return read_as<uint32_t>(model, layout);
    case TINYGLTF_COMPONENT_TYPE_FLOAT:
        return read_as<float>(model, layout);
    default:
        throw BadFile("an accessor has an unknown componentType");
    }
}

void apply_sparse(const tinygltf::Model &model, const tinygltf::Accessor &accessor, size_t width,
                  std::vector<double> &numbers)
{
    const auto &sparse = accessor.sparse;
    const auto count = static_cast<size_t>(sparse.count);
    require(count <= accessor.count, "a sparse accessor replaces more items than it has");
    const std::vector<double> places =
        read(model, {sparse.indices.bufferView, static_cast<size_t>(sparse.indices.byteOffset), count, 1,
                     sparse.indices.componentType, false});
    const std::vector<double> values =
        read(model, {sparse.values.bufferView, static_cast<size_t>(sparse.values.byteOffset), count, width,
                     accessor.componentType, accessor.normalized});
    for (size_t i = 0; i < count; i++) {
        require(places[i] >= 0 && places[i] < static_cast<double>(accessor.count),
                "a sparse accessor names a missing item");
        std::copy_n(&values[i * width], width, &numbers[static_cast<size_t>(places[i]) * width]);
    }
}

} // namespace

std::vector<double> numbers_of(const tinygltf::Model &model, int accessor, int type)
{
    const tinygltf::Accessor &own = item_at(model.accessors, accessor, "accessor");
    require(own.type == type, "an accessor has the wrong type for its use");
    require_triangle_room(own.count / 3);
    const auto width = static_cast<size_t>(tinygltf::GetNumComponentsInType(static_cast<uint32_t>(type)));
    std::vector<double> numbers = own.bufferView < 0
                                      ? std::vector<double>(own.count * width)
                                      : read(model, {own.bufferView, own.byteOffset, own.count, width,
                                                     own.componentType, own.normalized});
    if (own.sparse.isSparse) {
        apply_sparse(model, own, width, numbers);
    }
    return numbers;
}

} // namespace sim
