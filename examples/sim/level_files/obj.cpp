// OBJ, through tinyobjloader.
#include "level_file.hpp"

#include <tiny_obj_loader.h>

#include <algorithm>
#include <cmath>
#include <sstream>

namespace sim
{
namespace
{

// tinyobjloader takes a missing or misspelt number for 0.
bool starts_with_three_numbers(const char *text)
{
    for (int i = 0; i < 3; i++) {
        char *end = nullptr;
        const double number = std::strtod(text, &end);
        if (end == text || !std::isfinite(number) || (*end != '\0' && *end != ' ' && *end != '\t')) {
            return false;
        }
        text = end;
    }
    return true;
}

void check_statement(const std::string &statement, size_t line)
{
    const size_t start = std::min(statement.find_first_not_of(" \t"), statement.size());
    const size_t end = std::min(statement.find_first_of(" \t", start), statement.size());
    const std::string_view word(&statement[start], end - start);
    const char *fault = nullptr;
    if (word == "v" && !starts_with_three_numbers(&statement[end])) {
        fault = "a vertex needs three numbers, written with a point";
    } else if (word == "f" && statement.find_first_not_of("0123456789+-/ \t", end) != std::string::npos) {
        fault = "a face must be a list of vertex numbers";
    } else if (word == "surf" || word == "call") {
        fault = "free-form surfaces and calls to other files cannot be read; export polygons";
    }
    if (fault) {
        throw BadFile("line " + std::to_string(line) + ": " + fault);
    }
}

// tinyobjloader knows neither comments after a statement nor lines that go on after a backslash.
std::stringstream one_statement_a_line(const std::string &text)
{
    std::stringstream out;
    std::string statement;
    for (size_t at = 0, line = 1; at <= text.size(); line++) {
        const size_t end = std::min(text.find_first_of("\r\n", at), text.size());
        const std::string_view whole(&text[at], end - at);
        const std::string_view kept = whole.substr(0, whole.find('#'));
        at = end + (text.compare(end, 2, "\r\n") == 0 ? 2 : 1);
        statement += kept;
        const bool is_geometry = statement.find_first_of("vf") == statement.find_first_not_of(" \t");
        if (is_geometry && !kept.empty() && kept.back() == '\\' && at <= text.size()) {
            statement.back() = ' ';
        } else {
            check_statement(statement, line);
            out << statement << '\n';
            statement.clear();
        }
    }
    return out;
}

struct Faces {
    FileMesh mesh;
    std::vector<uint32_t> corners, counts;
};

void take_vertex(void *user, double x, double y, double z, double)
{
    static_cast<Faces *>(user)->mesh.vertices.push_back({x, y, z});
}

void take_face(void *user, tinyobj::index_t *corners, int count)
{
    Faces &faces = *static_cast<Faces *>(user);
    require(count >= 3, "a face has fewer than three corners");
    faces.counts.push_back(static_cast<uint32_t>(count));
    for (int i = 0; i < count; i++) {
        const int64_t number = corners[i].vertex_index;
        const int64_t index =
            number < 0 ? static_cast<int64_t>(faces.mesh.vertices.size()) + number : number - 1;
        faces.corners.push_back(index < 0 ? UINT32_MAX : static_cast<uint32_t>(index));
    }
}

} // namespace

LevelFile read_obj(const std::string &text)
{
    require(text.find('\0') == std::string::npos, "it is not text, or is UTF-16 without a byte order mark");
    std::stringstream statements = one_statement_a_line(text);
    tinyobj::callback_t callbacks;
    callbacks.vertex_cb = take_vertex;
    callbacks.index_cb = take_face;
    Faces faces;
    std::string error;
    if (!tinyobj::LoadObjWithCallback(statements, callbacks, &faces, nullptr, nullptr, &error)) {
        throw BadFile(error);
    }
    require(std::all_of(faces.corners.begin(), faces.corners.end(),
                        [&](uint32_t corner) { return corner < faces.mesh.vertices.size(); }),
            "a face names a missing vertex");
    require_triangle_room(faces.corners.size() - 2 * faces.counts.size());
    std::vector<uint32_t> polygon;
    auto first = faces.corners.begin();
    for (const uint32_t count : faces.counts) {
        polygon.assign(first, first + count);
        add_polygon(faces.mesh, polygon);
        first += count;
    }
    LevelFile level = {{}, {{0, unmoved}}};
    level.meshes.push_back(std::move(faces.mesh));
    return level;
}

} // namespace sim
