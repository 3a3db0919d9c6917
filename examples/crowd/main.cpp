// Sends a crowd across any level, on paths from Detour, and draws its tracks.
#include "navigation.hpp"

#include "lope/scene.h"
#include "lope/steering.h"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <stdexcept>

namespace
{

constexpr double tick_seconds = 1.0 / 30;
constexpr int most_ticks = 30 * 600;
constexpr long most_walkers = 10000;
constexpr int tries_for_a_trip = 1000;

struct Walker {
    lope_character *character = nullptr;
    lope_steering *steering = nullptr;
    lope_vec3 goal = {};
    bool is_on_last_part = false;
    std::vector<lope_vec3> track;
};

// lope has said why on standard error.
void check(lope_result result)
{
    if (result != LOPE_OK) {
        throw std::runtime_error(lope_result_name(result));
    }
}

void send(Walker &walker, const Navigation &navigation)
{
    const auto path = navigation.find_path(lope_character_position(walker.character), walker.goal);
    const auto count = static_cast<uint32_t>(std::min<size_t>(path.size(), LOPE_MAX_PATH_POINTS));
    if (count > 0) {
        walker.is_on_last_part = count == path.size();
        check(lope_steering_follow(walker.steering, path.data(), count, 0));
    }
}

// One who was pushed round a corner needs a new path.
bool guide(Walker &walker, const Navigation &navigation)
{
    const lope_progress progress = lope_steering_progress(walker.steering, nullptr);
    if (progress == LOPE_PROGRESS_STUCK || (progress == LOPE_PROGRESS_ARRIVED && !walker.is_on_last_part)) {
        send(walker, navigation);
    }
    return lope_steering_progress(walker.steering, nullptr) == LOPE_PROGRESS_ARRIVED;
}

Walker make_walker(lope_world *world, const lope_settings &settings, Navigation &navigation)
{
    Walker walker;
    lope_character_def def;
    lope_character_def_init(&def, sizeof def);
    def.settings = &settings;
    int tries = 0;
    do {
        def.position = navigation.random_point();
        walker.goal = navigation.random_point();
    } while (navigation.find_path(def.position, walker.goal).size() < 2 && ++tries < tries_for_a_trip);
    check(lope_character_create(world, &def, &walker.character));
    check(lope_steering_create(walker.character, nullptr, &walker.steering));
    send(walker, navigation);
    return walker;
}

void draw(const char *path, const lope_box &bounds, const dtNavMesh &mesh, const std::vector<Walker> &walkers)
{
    std::ofstream svg(path);
    svg << R"(<svg xmlns="http://www.w3.org/2000/svg" style="background:#556" viewBox=")" << bounds.min.x
        << ' ' << bounds.min.z << ' ' << bounds.max.x - bounds.min.x << ' ' << bounds.max.z - bounds.min.z
        << "\">\n";
    const dtMeshTile &tile = *mesh.getTile(0);
    for (const dtPoly *polygon = tile.polys; polygon < tile.polys + tile.header->polyCount; polygon++) {
        svg << R"(<polygon fill="#eee" stroke="#eee" stroke-width="0.05" points=")";
        for (size_t i = 0; i < polygon->vertCount; i++) {
            const float *corner = &tile.verts[size_t{3} * polygon->verts[i]];
            svg << corner[0] << ',' << corner[2] << ' ';
        }
        svg << "\"/>\n";
    }
    for (const Walker &walker : walkers) {
        svg << R"(<g stroke="hsl()" << lope_character_id(walker.character) * 47 % 360
            << R"-(,70%,42%)" stroke-width="0.07" fill="none"><polyline points=")-";
        for (const lope_vec3 point : walker.track) {
            svg << point.x << ',' << point.z << ' ';
        }
        svg << R"("/><circle r="0.34" cx=")" << walker.track.back().x << R"(" cy=")" << walker.track.back().z
            << "\"/></g>\n";
    }
    if (!(svg << "</svg>\n").flush()) {
        throw std::runtime_error(std::string(path) + " cannot be written");
    }
}

// Returns how many arrived.
size_t walk(lope_world *world, const Navigation &navigation, std::vector<Walker> &walkers)
{
    size_t arrived = 0;
    for (int tick = 0; tick < most_ticks && arrived < walkers.size(); tick++) {
        check(lope_world_tick(world, tick_seconds));
        arrived = 0;
        for (Walker &walker : walkers) {
            const bool is_there = guide(walker, navigation);
            arrived += is_there ? 1 : 0;
            if (tick == 0 || (tick % 4 == 0 && !is_there)) {
                walker.track.push_back(lope_character_position(walker.character));
            }
        }
    }
    return arrived;
}

bool play(const sim_body &level, size_t count, const char *picture)
{
    const lope_space space = lope_space_gltf();
    lope_settings settings;
    lope_settings_init(&settings, sizeof settings, &space, LOPE_PRESET_DEFAULT);
    settings.max_walk_speed = 3;
    settings.can_walk_off_ledges = false;
    Navigation navigation(level, settings);

    lope_scene_def scene_def;
    lope_scene_def_init(&scene_def, sizeof scene_def);
    scene_def.space = space;
    lope_scene *scene = nullptr;
    check(lope_scene_create(&scene_def, &scene));
    const std::unique_ptr<lope_scene, void (*)(lope_scene *)> own_scene(scene, lope_scene_destroy);
    lope_mesh_def mesh;
    lope_mesh_def_init(&mesh, sizeof mesh);
    mesh.vertex_count = level.mesh.vertex_count;
    mesh.triangle_count = level.mesh.triangle_count;
    mesh.double_vertices = &level.mesh.vertices->x;
    mesh.indices = level.mesh.indices;
    check(lope_scene_add_mesh(scene, nullptr, &mesh));

    lope_world_def world_def;
    lope_world_def_init(&world_def, sizeof world_def);
    world_def.space = space;
    world_def.collision = lope_scene_collision(scene);
    world_def.characters_collide = true;
    lope_world *world = nullptr;
    check(lope_world_create(&world_def, &world));
    const std::unique_ptr<lope_world, void (*)(lope_world *)> own_world(world, lope_world_destroy);

    std::vector<Walker> walkers(count);
    std::generate(walkers.begin(), walkers.end(), [&] { return make_walker(world, settings, navigation); });
    const size_t arrived = walk(world, navigation, walkers);
    draw(picture, level.bounds, navigation.mesh(), walkers);
    std::printf("%zu of %zu arrived in %.0f s. Their tracks are in %s.\n", arrived, count,
                static_cast<double>(lope_world_tick_number(world)) * tick_seconds, picture);
    return arrived == count;
}

} // namespace

int main(int count, char **arguments)
{
    const long walkers = count > 2 ? std::strtol(arguments[2], nullptr, 10) : 300;
    if (count < 2 || count > 4 || walkers < 1 || walkers > most_walkers) {
        (void)std::fputs("Usage: lope-crowd LEVEL [COUNT] [TRACKS.svg]\n"
                         "LEVEL is an OBJ or glTF file in metres with +Y up. COUNT is from 1 to 10000, and "
                         "300 by default.\n",
                         stderr);
        return 2;
    }
    const sim_transform unmoved = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}};
    sim_body level = {};
    char cause[1024];
    int status = 2;
    try {
        if (sim_body_load(arguments[1], &unmoved, false, &level, cause, sizeof cause) != LOPE_OK) {
            throw std::runtime_error(cause);
        }
        status = play(level, static_cast<size_t>(walkers), count > 3 ? arguments[3] : "tracks.svg") ? 0 : 1;
    } catch (const std::exception &failure) {
        (void)std::fprintf(stderr, "lope-crowd: %s\n", failure.what());
    }
    sim_body_release(&level);
    return status;
}
