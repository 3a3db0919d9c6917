// A physics engine knows only the present. This remembers where its moving bodies stood in recent ticks, in
// a scene that has each as the box around its shape.
#ifndef LOPE_ADAPTERS_MOVERS_HPP
#define LOPE_ADAPTERS_MOVERS_HPP

#include "hosted.hpp"

#include "lope/scene.h"

#include <algorithm>
#include <optional>

namespace lope
{

// A body that went this much further than its speed explains was teleported.
constexpr double teleport_metres = 1;
constexpr double max_step_seconds = 10;

constexpr double unknown_speed = -1;
// In metres a second. A new body of unknown speed may be under way already.
constexpr double first_step_speed = 200;

// A body as the engine has it now.
struct Sighting {
    uint64_t id;
    lope_pose pose;
    lope_box bounds; // In its own coordinates.
    double speed;    // Or `unknown_speed`, and then its last step counts.
    double mass;
    bool is_in_world;
};

inline bool holds(const lope_box &outer, const lope_box &inner)
{
    return outer.min.x <= inner.min.x && outer.min.y <= inner.min.y && outer.min.z <= inner.min.z &&
           outer.max.x >= inner.max.x && outer.max.y >= inner.max.y && outer.max.z >= inner.max.z;
}

class Movers
{
public:
    explicit Movers(const lope_host *host) : host_(host), bodies_(HostAllocator<int>(host))
    {
    }

    Movers(const Movers &) = delete;
    Movers &operator=(const Movers &) = delete;

    ~Movers()
    {
        lope_scene_destroy(scene_);
    }

    lope_result open(double units_per_metre, uint32_t history_ticks)
    {
        lope_scene_def def;
        lope_scene_def_init(&def, sizeof def);
        def.host = *host_;
        def.space.units_per_metre = units_per_metre;
        def.history_ticks = history_ticks;
        teleport_distance_ = teleport_metres * units_per_metre;
        return lope_scene_create(&def, &scene_);
    }

    // `list` passes each body that is not static to the function that it is given. One that is refused does
    // not hold up the others.
    template <typename List> lope_result record(uint64_t tick, double seconds, List list)
    {
        if (!(seconds >= 0 && seconds <= max_step_seconds)) {
            return refuse(host_, "seconds must be from 0 to 10");
        }
        tick_ = tick;
        round_++;
        return without_throwing([&] {
            lope_result first_failure = LOPE_OK;
            list([&](const Sighting &body) {
                const lope_result result = note(body, seconds);
                first_failure = first_failure != LOPE_OK ? first_failure : result;
            });
            erase_where(bodies_,
                        [&](const auto &body) { return body.second.round != round_ && forget(body.first); });
            return first_failure;
        });
    }

    bool is_past(uint64_t tick) const
    {
        return tick < tick_;
    }

    bool knows(uint64_t id) const
    {
        return !bodies_.empty() && bodies_.count(id) > 0;
    }

    // As lope_collision's `body`.
    bool describe(uint64_t tick, uint64_t id, lope_body_state *state) const
    {
        const auto body = bodies_.find(id);
        const lope_collision *records = lope_scene_collision(scene_);
        if (body == bodies_.end() || !records->body(records->user, tick, id, state)) {
            return false;
        }
        state->mass = body->second.mass;
        return true;
    }

    // As lope_collision's `next_mover`.
    uint64_t next_near(uint64_t tick, const lope_box &box, uint64_t after) const
    {
        const lope_collision *records = lope_scene_collision(scene_);
        const lope_query query = {tick, 0, UINT32_MAX, 0, 0, LOPE_BODIES_ALL};
        return records->next_mover(records->user, &query, &box, after);
    }

    // As lope_collision's `stamp`, for the poses alone.
    uint64_t stamp(uint64_t tick, const lope_box &box) const
    {
        const lope_collision *records = lope_scene_collision(scene_);
        return bodies_.empty() ? 0 : records->stamp(records->user, tick, &box);
    }

    // Passes on the id and the pose of each body that was near a box in a tick. A body stands as it was
    // recorded even in the present, since a replay must see the same bits.
    template <typename Visit> void for_each_near(uint64_t tick, const lope_box &box, Visit visit) const
    {
        for (uint64_t id = 0; !bodies_.empty() && (id = next_near(tick, box, id)) != 0;) {
            lope_body_state state;
            if (describe(tick, id, &state)) {
                visit(id, state.pose);
            }
        }
    }

private:
    struct Known {
        uint64_t round;
        double mass;
        lope_box bounds;
        std::optional<lope_vec3> velocity; // Of its last step, even if that was taken for a teleport.
    };

    // Without a speed to go by, a step is explained if it is short or like the last.
    bool has_jumped(Known &known, const Sighting &body, lope_vec3 from, double seconds) const
    {
        const lope_vec3 to = body.pose.position;
        const lope_vec3 step = {to.x - from.x, to.y - from.y, to.z - from.z};
        const double speed = body.speed == unknown_speed && !known.velocity
                                 ? first_step_speed * teleport_distance_
                                 : body.speed;
        const lope_vec3 last = known.velocity.value_or(lope_vec3{});
        known.velocity = seconds > 0 ? lope_vec3{step.x / seconds, step.y / seconds, step.z / seconds} : last;
        const double length = std::hypot(step.x, step.y, step.z);
        const double unexplained =
            speed != unknown_speed
                ? length - speed * seconds
                : std::min(length, std::hypot(step.x - last.x * seconds, step.y - last.y * seconds,
                                              step.z - last.z * seconds));
        return unexplained > teleport_distance_;
    }

    lope_result note(const Sighting &body, double seconds)
    {
        Known &known = bodies_[body.id];
        if (known.round != 0 && !holds(known.bounds, body.bounds)) {
            forget(body.id);
            known.round = 0;
        }
        known = {round_, body.mass, known.round != 0 ? known.bounds : body.bounds, known.velocity};
        lope_body_state before;
        if (!lope_scene_body_state(scene_, body.id, tick_ > 0 ? tick_ - 1 : 0, &before)) {
            return introduce(body);
        }
        const lope_result result = has_jumped(known, body, before.pose.position, seconds)
                                       ? lope_scene_teleport_body(scene_, body.id, tick_, &body.pose)
                                       : lope_scene_move_body(scene_, body.id, tick_, seconds, &body.pose);
        return result == LOPE_OK ? lope_scene_enable_body(scene_, body.id, tick_, body.is_in_world) : result;
    }

    lope_result introduce(const Sighting &body)
    {
        lope_body_def def;
        lope_body_def_init(&def, sizeof def);
        def.id = body.id;
        def.pose = body.pose;
        def.flags = LOPE_SURFACE_MOVING;
        def.enabled = body.is_in_world;
        const lope_result result = lope_scene_add_box(scene_, &def, &body.bounds);
        if (result != LOPE_OK) {
            bodies_.erase(body.id);
        }
        return result;
    }

    bool forget(uint64_t id)
    {
        return lope_scene_remove_body(scene_, id) == LOPE_OK;
    }

    const lope_host *host_;
    lope_scene *scene_ = nullptr;
    HostMap<uint64_t, Known> bodies_;
    uint64_t tick_ = 0, round_ = 0;
    double teleport_distance_ = 0;
};

} // namespace lope

#endif
