// From a path to a body.
#include "level_file.hpp"

extern "C" {
#include "../text_file.h"
}

#include <filesystem>
#include <memory>
#include <strings.h>

namespace sim
{
namespace
{

constexpr size_t max_file_bytes = size_t{2047} << 20;

// Its message names the file already.
struct Unreadable : std::runtime_error {
    using std::runtime_error::runtime_error;
};

template <typename Read> std::string taken_from(Read read)
{
    sim_problem problem = {};
    size_t length = 0;
    const std::unique_ptr<char, void (*)(void *)> bytes(read(&length, &problem), free);
    if (!bytes) {
        throw Unreadable(problem.message);
    }
    return {bytes.get(), length};
}

std::string read_text(const char *path)
{
    const std::string bytes = read_bytes(path);
    return taken_from([&](size_t *length, sim_problem *problem) {
        *length = bytes.size();
        return sim_text_decode(bytes.data(), length, path, problem);
    });
}

LevelFile read_level(const char *path)
{
    const std::filesystem::path name = path;
    const auto ends_in = [&](const char *suffix) {
        return strcasecmp(name.extension().c_str(), suffix) == 0;
    };
    if (ends_in(".obj")) {
        return read_obj(read_text(path));
    }
    require(ends_in(".gltf") || ends_in(".glb"), "a level's name must end in .obj, .gltf or .glb");
    return read_gltf(ends_in(".glb") ? read_bytes(path) : read_text(path), ends_in(".glb"),
                     name.parent_path());
}

} // namespace

std::string read_bytes(const std::string &path)
{
    return taken_from([&](size_t *length, sim_problem *problem) {
        return sim_file_read(path.c_str(), max_file_bytes, length, problem);
    });
}

} // namespace sim

lope_result sim_body_load(const char *path, const sim_transform *transform, bool keeps_copies, sim_body *body,
                          char *cause, size_t capacity)
{
    try {
        sim::assemble(sim::read_level(path), *transform, keeps_copies, *body);
        return LOPE_OK;
    } catch (const sim::Unreadable &failure) {
        (void)snprintf(cause, capacity, "%s", failure.what());
    } catch (const std::bad_alloc &) {
        (void)snprintf(cause, capacity, "%s: out of memory", path);
    } catch (const std::exception &failure) {
        (void)snprintf(cause, capacity, "%s: %s", path, failure.what());
    }
    sim_body_release(body);
    return LOPE_ERROR_FILE;
}
