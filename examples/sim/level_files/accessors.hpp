// The numbers that a glTF keeps in its buffers.
#ifndef LOPE_SIM_LEVEL_FILES_ACCESSORS_HPP
#define LOPE_SIM_LEVEL_FILES_ACCESSORS_HPP

#include <tiny_gltf.h>

#include <stdexcept>
#include <string>
#include <vector>

namespace sim
{

// All of an accessor's numbers, which must be of this TINYGLTF_TYPE.
std::vector<double> numbers_of(const tinygltf::Model &model, int accessor, int type);

template <typename Item> const Item &item_at(const std::vector<Item> &list, int index, const char *kind)
{
    if (index < 0 || static_cast<size_t>(index) >= list.size()) {
        throw std::runtime_error(std::string("it names ") + kind + " " + std::to_string(index) +
                                 ", which it lacks");
    }
    return list[static_cast<size_t>(index)];
}

} // namespace sim

#endif
