// A navigation mesh from Recast, and paths on it from Detour. Both are in metres with +Y up.
#ifndef LOPE_CROWD_NAVIGATION_HPP
#define LOPE_CROWD_NAVIGATION_HPP

#include "lope/movement.h"
#include "sim/body.h"

#include <recastnavigation/DetourNavMeshQuery.h>

#include <memory>
#include <vector>

class Navigation
{
public:
    // For characters with these settings. Throws std::runtime_error if nothing is walkable.
    Navigation(const sim_body &level, const lope_settings &settings);

    // The same ones in every run.
    lope_vec3 random_point();
    // Its corners, without the start. Empty unless it leads all the way.
    std::vector<lope_vec3> find_path(lope_vec3 from, lope_vec3 to) const;
    // The polygon under a point, and the place on it.
    dtPolyRef locate(lope_vec3 point, float *place) const;

    dtNavMesh &mesh() const
    {
        return *mesh_;
    }

private:
    std::unique_ptr<dtNavMesh, void (*)(dtNavMesh *)> mesh_{dtAllocNavMesh(), dtFreeNavMesh};
    std::unique_ptr<dtNavMeshQuery, void (*)(dtNavMeshQuery *)> query_{dtAllocNavMeshQuery(),
                                                                       dtFreeNavMeshQuery};
    dtQueryFilter filter_;
};

#endif
