// What the adapters for physics engines share in answering lope, and in acting on its events.
#ifndef LOPE_ADAPTERS_SERVING_HPP
#define LOPE_ADAPTERS_SERVING_HPP

#include "receiver.hpp"

#include "lope/movement.h"

#include <array>
#include <atomic>
#include <cstdio>

namespace lope
{

constexpr uint32_t solid_layer = 1;
constexpr uint32_t trigger_layer = 1U << 31;
// An engine's floats may put a shape a little off, so boxes are widened by this before it sees them.
constexpr double search_margin_metres = 0.01;
// Cylinders and the like have this many sides, which leaves them at most 0.5% too thin.
constexpr int round_sides = 32;

inline bool is_asked_for(const lope_query &query, uint32_t layers, const lope_surface &surface)
{
    return (layers & query.mask) != 0 && (query.ignored_body == 0 || surface.body != query.ignored_body) &&
           (query.only_body == 0 || surface.body == query.only_body);
}

inline uint32_t motion_flags(bool moves, bool is_dynamic)
{
    const uint32_t moving = LOPE_SURFACE_MOVING;
    return !moves ? 0 : is_dynamic ? moving | LOPE_SURFACE_DYNAMIC : moving;
}

// Sets up all of an adapter's lope_collision but its shapes.
template <typename Adapter> lope_result start_serving(Adapter &adapter)
{
    lope_collision &collision = adapter.collision;
    lope_collision_init(&collision, sizeof collision);
    collision.units_per_metre = adapter.def.units_per_metre;
    collision.user = &adapter;
    collision.body = [](void *user, uint64_t tick, uint64_t body, lope_body_state *state) {
        return static_cast<const Adapter *>(user)->movers.describe(tick, body, state);
    };
    collision.next_mover = [](void *user, const lope_query *query, const lope_box *box, uint64_t after) {
        return static_cast<const Adapter *>(user)->movers.next_near(query->tick, *box, after);
    };
    if (adapter.def.volumes && adapter.def.volumes->water) {
        collision.water = [](void *user, uint64_t tick, lope_vec3 point, lope_vec3 up, lope_water *water) {
            const lope_collision *volumes = static_cast<const Adapter *>(user)->def.volumes;
            return volumes->water(volumes->user, tick, point, up, water);
        };
    }
    if (adapter.def.volumes && adapter.def.volumes->navigation) {
        collision.navigation = [](void *user, uint64_t tick, lope_vec3 point, lope_vec3 up, double reach,
                                  lope_hit *ground) {
            const lope_collision *volumes = static_cast<const Adapter *>(user)->def.volumes;
            return volumes->navigation(volumes->user, tick, point, up, reach, ground);
        };
    }
    return adapter.movers.open(adapter.def.units_per_metre, adapter.def.history_ticks);
}

// Completes a stamp of the engine's shapes, with the moves of its bodies and with the water.
template <typename Adapter>
uint64_t stamp_with(const Adapter &adapter, uint64_t tick, const lope_box &box, uint64_t shapes)
{
    const lope_collision *volumes = adapter.def.volumes;
    const uint64_t water = !volumes ? 1 : volumes->stamp ? volumes->stamp(volumes->user, tick, &box) : 0;
    return water != 0 ? Digest().add(shapes, water, adapter.movers.stamp(tick, box)).value() | 1 : 0;
}

// Logs each kind of shape that cannot be handed over once, from whichever thread meets it first.
class ShapeComplaints
{
public:
    void raise(const lope_host &host, unsigned kind, const char *name, uint64_t body) const
    {
        const uint64_t bit = uint64_t{1} << kind % 64;
        if (raised_.fetch_or(bit) & bit) {
            return;
        }
        std::array<char, 200> message;
        (void)std::snprintf(
            message.data(), message.size(),
            "body %llu has a %s shape, which cannot be handed over; it blocks as the box around it",
            static_cast<unsigned long long>(body), name);
        lope_host_report(&host, LOPE_ERROR_UNSUPPORTED, message.data());
    }

private:
    mutable std::atomic<uint64_t> raised_{0};
};

// Characters stand in order of id, so the sums in the engine are the same in every run.
template <typename Push> void for_each_push(const lope_world *world, Push push)
{
    for (uint32_t index = 0; index < lope_world_character_count(world); index++) {
        uint32_t count = 0;
        const lope_event *events = lope_character_events(lope_world_character_at(world, index), &count);
        for (uint32_t i = 0; i < count; i++) {
            if (events[i].type == LOPE_EVENT_PUSHED) {
                push(events[i]);
            }
        }
    }
}

} // namespace lope

#endif
