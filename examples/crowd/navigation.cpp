#include "navigation.hpp"

#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/Recast.h>

#include <array>
#include <cmath>
#include <random>
#include <stdexcept>

namespace
{

constexpr float cell_size = 0.12F, cell_height = 0.1F;
constexpr double max_cells = 5e7;
constexpr int max_path = 1024;

void require(bool holds, const char *fault = "Recast could not make a navigation mesh of the level")
{
    if (!holds) {
        throw std::runtime_error(fault);
    }
}

template <typename Thing>
std::unique_ptr<Thing, void (*)(Thing *)> owned(Thing *thing, void (*release)(Thing *))
{
    require(thing != nullptr);
    return {thing, release};
}

std::array<float, 3> narrowed(lope_vec3 v)
{
    return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

// A character's measures, in cells.
struct Walker {
    int height, climb, radius;
    float slope;
};

// Finds the cells that a character can stand in.
void find_standing_room(rcContext &context, const sim_body &level, const Walker &walker,
                        rcCompactHeightfield &room)
{
    const auto low = narrowed(level.bounds.min);
    const auto high = narrowed(level.bounds.max);
    require(double{high[0] - low[0]} * (high[2] - low[2]) < max_cells * cell_size * cell_size,
            "the level is over 800 m across, which is too large for one tile; is it in metres?");
    int width = 0;
    int depth = 0;
    rcCalcGridSize(low.data(), high.data(), cell_size, &width, &depth);
    const auto solid = owned(rcAllocHeightfield(), rcFreeHeightField);
    require(
        rcCreateHeightfield(&context, *solid, width, depth, low.data(), high.data(), cell_size, cell_height));
    for (uint32_t i = 0; i < sim_body_triangle_count(&level); i++) {
        lope_vec3 corners[3];
        sim_body_triangle(&level, i, corners);
        const std::array points = {narrowed(corners[0]), narrowed(corners[1]), narrowed(corners[2])};
        const int order[] = {0, 1, 2};
        unsigned char area = RC_NULL_AREA;
        rcMarkWalkableTriangles(&context, walker.slope, points[0].data(), 3, order, 1, &area);
        require(rcRasterizeTriangles(&context, points[0].data(), &area, 1, *solid, walker.climb));
    }
    rcFilterLowHangingWalkableObstacles(&context, walker.climb, *solid);
    rcFilterLedgeSpans(&context, walker.height, walker.climb, *solid);
    rcFilterWalkableLowHeightSpans(&context, walker.height, *solid);
    require(rcBuildCompactHeightfield(&context, walker.height, walker.climb, *solid, room) &&
            rcErodeWalkableArea(&context, walker.radius, room));
}

void hand_to_detour(const rcPolyMesh &polygons, const rcPolyMeshDetail &detail, const Walker &walker,
                    dtNavMesh &mesh)
{
    const std::vector<unsigned short> flags(static_cast<size_t>(polygons.npolys), 1);
    dtNavMeshCreateParams made = {};
    made.verts = polygons.verts;
    made.vertCount = polygons.nverts;
    made.polys = polygons.polys;
    made.polyAreas = polygons.areas;
    made.polyFlags = flags.data();
    made.polyCount = polygons.npolys;
    made.nvp = polygons.nvp;
    made.detailMeshes = detail.meshes;
    made.detailVerts = detail.verts;
    made.detailVertsCount = detail.nverts;
    made.detailTris = detail.tris;
    made.detailTriCount = detail.ntris;
    made.walkableClimb = static_cast<float>(walker.climb) * cell_height;
    made.cs = cell_size;
    made.ch = cell_height;
    made.buildBvTree = true;
    rcVcopy(made.bmin, polygons.bmin);
    rcVcopy(made.bmax, polygons.bmax);
    unsigned char *bytes = nullptr;
    int size = 0;
    require(polygons.npolys > 0,
            "nothing in the level can be walked on; is +Y up, and are its floors facing up?");
    require(dtCreateNavMeshData(&made, &bytes, &size) &&
            dtStatusSucceed(mesh.init(bytes, size, DT_TILE_FREE_DATA)));
}

// Those who have arrived stand still, so a goal in a doorway would shut it.
constexpr float elbow_room = 1.2F;

float random_share()
{
    static std::minstd_rand numbers; // NOLINT(cert-msc32-c,cert-msc51-cpp)
    return static_cast<float>(numbers() % 65536) / 65536;
}

} // namespace

Navigation::Navigation(const sim_body &level, const lope_settings &settings)
{
    const Walker walker = {static_cast<int>(std::ceil(2 * settings.half_height / cell_height)),
                           static_cast<int>(settings.max_step_height / cell_height),
                           static_cast<int>(std::ceil(settings.radius / cell_size)) + 1,
                           static_cast<float>(settings.walkable_floor_angle)};
    rcContext context(false);
    const auto room = owned(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    const auto outlines = owned(rcAllocContourSet(), rcFreeContourSet);
    const auto polygons = owned(rcAllocPolyMesh(), rcFreePolyMesh);
    const auto detail = owned(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    find_standing_room(context, level, walker, *room);
    require(mesh_ && query_ && rcBuildDistanceField(&context, *room) &&
            rcBuildRegions(&context, *room, 0, 200, 1000) &&
            rcBuildContours(&context, *room, 1, 100, *outlines) &&
            rcBuildPolyMesh(&context, *outlines, DT_VERTS_PER_POLYGON, *polygons) &&
            rcBuildPolyMeshDetail(&context, *polygons, *room, 1, 0.2F, *detail));
    hand_to_detour(*polygons, *detail, walker, *mesh_);
    require(dtStatusSucceed(query_->init(mesh_.get(), 16 * max_path)));
}

lope_vec3 Navigation::random_point()
{
    dtPolyRef polygon = 0;
    float point[3] = {};
    float room = 0;
    for (int tries = 0; tries < 100 && room < elbow_room; tries++) {
        float wall[3] = {};
        float normal[3] = {};
        query_->findRandomPoint(&filter_, random_share, &polygon, point);
        query_->findDistanceToWall(polygon, point, 2 * elbow_room, &filter_, &room, wall, normal);
    }
    return {point[0], point[1], point[2]};
}

dtPolyRef Navigation::locate(lope_vec3 point, float *place) const
{
    const float reach[] = {1, 1, 1};
    dtPolyRef polygon = 0;
    query_->findNearestPoly(narrowed(point).data(), reach, &filter_, &polygon, place);
    return polygon;
}

std::vector<lope_vec3> Navigation::find_path(lope_vec3 from, lope_vec3 to) const
{
    float start[3] = {};
    float end[3] = {};
    const dtPolyRef first = locate(from, start);
    const dtPolyRef last = locate(to, end);
    std::vector<dtPolyRef> polygons(max_path);
    std::vector<float> corners(size_t{3} * max_path);
    int count = 0;
    query_->findPath(first, last, start, end, &filter_, polygons.data(), &count, max_path);
    std::vector<lope_vec3> path;
    if (count > 0 && polygons[static_cast<size_t>(count) - 1] == last) {
        query_->findStraightPath(start, end, polygons.data(), count, corners.data(), nullptr, nullptr, &count,
                                 max_path);
        for (size_t i = 1; i < static_cast<size_t>(count); i++) {
            path.push_back({corners[3 * i], corners[3 * i + 1], corners[3 * i + 2]});
        }
    }
    return path;
}
