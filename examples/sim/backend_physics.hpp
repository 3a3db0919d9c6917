// What the back ends on a physics engine share. The engine holds what blocks; water and navigation data,
// which it has no notion of, stay in lope's own scene.
#ifndef SIM_BACKEND_PHYSICS_HPP
#define SIM_BACKEND_PHYSICS_HPP

#include "backend.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <new>
#include <vector>

namespace sim
{

inline lope_vec3 middle_of(const lope_box &box)
{
    return {(box.min.x + box.max.x) / 2, (box.min.y + box.max.y) / 2, (box.min.z + box.max.z) / 2};
}

template <typename Vector> Vector offset_between(lope_vec3 from, lope_vec3 to)
{
    return {static_cast<float>(to.x - from.x), static_cast<float>(to.y - from.y),
            static_cast<float>(to.z - from.z)};
}

inline bool moves(const sim_body &body)
{
    return (body.surface.flags & LOPE_SURFACE_MOVING) != 0;
}

// Where the engine's body stands at first.
inline lope_vec3 anchor_of(const sim_body &body)
{
    return moves(body) ? body.pivot : middle_of(body.bounds);
}

// Engines work in floats, so a far level is brought near their origin.
inline lope_vec3 origin_for(const sim_level_def &def)
{
    const double pitch = 1024 * def.space.units_per_metre;
    const lope_vec3 first = def.body_count > 0 ? middle_of(def.bodies[0].bounds) : lope_vec3{};
    return {std::round(first.x / pitch) * pitch, std::round(first.y / pitch) * pitch,
            std::round(first.z / pitch) * pitch};
}

// Fills in what both adapters' definitions have.
template <typename Def>
void describe_level(Def &adapter, const sim_level_def &def, const lope_collision &volumes)
{
    adapter.host = def.host;
    adapter.history_ticks = def.history_ticks + 1;
    adapter.units_per_metre = def.space.units_per_metre;
    adapter.origin = origin_for(def);
    adapter.volumes = &volumes;
}

// Makes a sim_backend of an engine, which has a constructor from the definition, `build`, `enable`, `move`
// and `update`.
template <typename Engine> class PhysicsLevel
{
public:
    static constexpr sim_backend backend()
    {
        return {create, destroy, begin_tick, enable_body, move_body, end_tick};
    }

    explicit PhysicsLevel(const sim_level_def &def) : def_(def), volumes_def_(def), engine_(def)
    {
    }

private:
    static PhysicsLevel &of(sim_level *level)
    {
        return *reinterpret_cast<PhysicsLevel *>(level);
    }

    lope_result build(lope_collision &collision)
    {
        for (uint32_t i = 0; i < def_.body_count; i++) {
            places_.push_back(static_cast<uint32_t>(navigation_.size()));
            if (def_.bodies[i].is_navigation) {
                navigation_.push_back(def_.bodies[i]);
            }
        }
        volumes_def_.bodies = navigation_.data();
        volumes_def_.body_count = static_cast<uint32_t>(navigation_.size());
        sim_level *volumes = nullptr;
        const lope_result result = sim_backend_builtin.create(&volumes_def_, &volumes, &volumes_collision_);
        volumes_.reset(volumes);
        return result == LOPE_OK ? engine_.build(volumes_collision_, collision) : result;
    }

    static lope_result create(const sim_level_def *def, sim_level **made, lope_collision *collision)
    {
        try {
            auto level = std::make_unique<PhysicsLevel>(*def);
            const lope_result result = level->build(*collision);
            if (result == LOPE_OK) {
                *made = reinterpret_cast<sim_level *>(level.release());
            }
            return result;
        } catch (const std::bad_alloc &) {
            return lope_host_report(&def->host, LOPE_ERROR_OUT_OF_MEMORY,
                                    "out of memory for the physics engine");
        }
    }

    static void destroy(sim_level *level)
    {
        delete &of(level);
    }

    static lope_result begin_tick(sim_level *level, uint64_t tick, double seconds)
    {
        return sim_backend_builtin.begin_tick(of(level).volumes_.get(), tick, seconds);
    }

    static lope_result enable_body(sim_level *level, uint64_t tick, uint32_t body, bool is_enabled)
    {
        PhysicsLevel &self = of(level);
        if (self.def_.bodies[body].is_navigation) {
            return sim_backend_builtin.enable_body(self.volumes_.get(), tick, self.places_[body], is_enabled);
        }
        self.engine_.enable(body, is_enabled);
        return LOPE_OK;
    }

    static lope_result move_body(sim_level *level, uint64_t tick, uint32_t body, const lope_body_state *state)
    {
        PhysicsLevel &self = of(level);
        if (self.def_.bodies[body].is_navigation) {
            return sim_backend_builtin.move_body(self.volumes_.get(), tick, self.places_[body], state);
        }
        self.engine_.move(body, *state);
        return LOPE_OK;
    }

    static lope_result end_tick(sim_level *level, uint64_t tick, double seconds)
    {
        return of(level).engine_.update(tick, seconds);
    }

    const sim_level_def &def_;
    std::vector<sim_body> navigation_;
    std::vector<uint32_t> places_; // Of each body that is in `navigation_`.
    sim_level_def volumes_def_;
    std::unique_ptr<sim_level, void (*)(sim_level *)> volumes_{nullptr, sim_backend_builtin.destroy};
    lope_collision volumes_collision_ = {};
    Engine engine_;
};

} // namespace sim

#endif
