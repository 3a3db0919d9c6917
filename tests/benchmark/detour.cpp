#include "detour.h"

#include "clock.h"
#include "crowd/navigation.hpp"
#include "lope/steering.h"

#include <recastnavigation/DetourCrowd.h>

#include <cmath>

struct bench_trips {
    Navigation navigation;
    std::vector<std::vector<lope_vec3>> paths;
};

bench_trips *bench_trips_create(const sim_body *level, const lope_settings *settings, uint32_t count)
{
    auto *trips = new bench_trips{{*level, *settings}, {}};
    while (trips->paths.size() < count) {
        const lope_vec3 start = trips->navigation.random_point();
        std::vector<lope_vec3> path = trips->navigation.find_path(start, trips->navigation.random_point());
        if (!path.empty() && path.size() <= LOPE_MAX_PATH_POINTS) {
            path.insert(path.begin(), start);
            trips->paths.push_back(path);
        }
    }
    return trips;
}

void bench_trips_destroy(bench_trips *trips)
{
    delete trips;
}

const lope_vec3 *bench_trip(const bench_trips *trips, uint32_t index, uint32_t *count)
{
    *count = static_cast<uint32_t>(trips->paths[index].size());
    return trips->paths[index].data();
}

// Its agents have the settings of Recast's own demo, with the avoidance that a crowd starts with.
double bench_trips_by_detour(const bench_trips *trips, const lope_settings *settings, uint32_t ticks,
                             lope_vec3 *ends)
{
    dtCrowd crowd;
    dtCrowdAgentParams agent = {};
    agent.radius = static_cast<float>(settings->radius);
    agent.height = static_cast<float>(2 * settings->half_height);
    agent.maxAcceleration = static_cast<float>(settings->max_acceleration);
    agent.maxSpeed = static_cast<float>(settings->max_walk_speed);
    agent.collisionQueryRange = 12 * agent.radius;
    agent.pathOptimizationRange = 30 * agent.radius;
    agent.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE | DT_CROWD_OPTIMIZE_VIS |
                        DT_CROWD_OPTIMIZE_TOPO;
    const auto count = static_cast<int>(trips->paths.size());
    crowd.init(count, agent.radius, &trips->navigation.mesh());
    for (const auto &path : trips->paths) {
        float place[3] = {};
        trips->navigation.locate(path.front(), place);
        const int index = crowd.addAgent(place, &agent);
        const dtPolyRef goal = trips->navigation.locate(path.back(), place);
        crowd.requestMoveTarget(index, goal, place);
    }
    // Finding the paths is not timed, as it is not for lope.
    for (int index = 0; index < count; index++) {
        while (crowd.getAgent(index)->targetState >= DT_CROWDAGENT_TARGET_REQUESTING) {
            crowd.update(0, nullptr);
        }
    }
    double seconds = 0;
    for (uint32_t tick = 0; tick < ticks; tick++) {
        const double start = bench_now();
        crowd.update(1.0F / 60, nullptr);
        seconds += bench_now() - start;
        for (int index = 0; index < count; index++) {
            const float *at = crowd.getAgent(index)->npos;
            const lope_vec3 goal = trips->paths[static_cast<size_t>(index)].back();
            ends[index] = {at[0], at[1], at[2]};
            if (std::hypot(at[0] - goal.x, at[1] - goal.y, at[2] - goal.z) < agent.radius) {
                crowd.resetMoveTarget(index);
            }
        }
    }
    return seconds;
}
