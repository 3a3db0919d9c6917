// A physics engine behind its adapter, in metres with +Y up, and the behaviours that every one must have.
#ifndef LOPE_TESTS_ENGINE_HPP
#define LOPE_TESTS_ENGINE_HPP

#include <cstring>
#include <functional>
#include <memory>
#include <vector>

#include "lope/movement.h"
#include "lope/scene.h"
#include "support/test.h"

constexpr double tick_seconds = 1.0 / 60;
constexpr double no_ground = -1000;
constexpr double crate_mass = 20;

enum class Motion {
    Static,
    Kinematic,
    Dynamic,
    Sensor
};

struct Options {
    lope_host host = {};
    uint32_t history_ticks = 1;
    lope_vec3 origin = {};
    const lope_collision *volumes = nullptr;
    uint32_t *layers = nullptr; // Of every body, whenever it is asked for.
    bool is_one_sided = false;
    bool describes = false; // Gives every body the layers 6 and the material 9.

    template <typename Def> void fill(Def &def) const
    {
        def.host = host;
        def.history_ticks = history_ticks;
        def.origin = origin;
        def.volumes = volumes;
        if (is_one_sided) {
            def.describe = [](void *, auto *body) { body->surface.flags |= LOPE_SURFACE_ONE_SIDED; };
        }
        if (layers) {
            def.user = layers;
            def.describe = [](void *user, auto *body) { body->layers = *static_cast<uint32_t *>(user); };
        }
        if (describes) {
            def.describe = [](void *, auto *body) {
                body->layers = 6;
                body->surface.material = 9;
            };
        }
    }
};

// Bodies are numbered in the order of adding.
class Engine
{
public:
    virtual ~Engine() = default;
    virtual void add_box(Motion motion, lope_vec3 centre, lope_vec3 half_size) = 0;
    virtual void set_velocity(size_t body, lope_vec3 velocity, double spin) = 0;
    virtual void put(size_t body, lope_vec3 position) = 0;
    virtual void remove(size_t body) = 0;
    virtual lope_vec3 position(size_t body) = 0;
    // Makes the adapter, in place of any earlier one.
    virtual lope_result open(const Options &options) = 0;
    virtual void close() = 0;
    virtual const lope_collision *collision() = 0;
    virtual lope_result step(uint64_t tick) = 0;
    virtual void apply(const lope_world *world) = 0;
};

// Each test program defines this.
std::unique_ptr<Engine> make_engine();
// Returns how many failed.
int run_behaviours(const char *name);

// A character in an engine whose adapter is open.
class Walker
{
public:
    Walker(Engine &engine, lope_vec3 position);
    void run(int ticks, lope_vec3 input);
    lope_vec3 feet() const;

    std::unique_ptr<lope_world, void (*)(lope_world *)> world{nullptr, lope_world_destroy};
    lope_character *hero = nullptr;

private:
    Engine &engine_;
};

// The first surface from y = 20 down to -20.
double ground_at(Engine &engine, double x, double z, lope_query query = {0, 0, 1, 0, 0, LOPE_BODIES_ALL});
// Wherever the engine's own rays meet a shape within 2 m of the origin, lope finds its surface within 2 cm.
void expect_same_ground(Engine &engine, const std::function<double(double x, double z)> &own_ground_at);
// A character that has come to rest at the origin is found at this height soon after a change.
void expect_waking(Engine &engine, const std::function<void()> &change, double height);
// The middle of a solid around the origin is no place for a character.
void expect_solid(Engine &engine);
// A one-sided surface at the origin faces up.
void expect_front_up(Engine &engine);

Options watched_by(test_host &watcher);

#endif
