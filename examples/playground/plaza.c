#include "plaza.h"

#include "lope/steering.h"
#include "sim/random.h"
#include "sim/scenario.h"

enum {
    WALKERS = 60,
    POINTS_OF_A_TRIP = 3
};

/* In metres. The wall runs along x. */
#define HALF_SIZE 16.0
#define GATE_OFFSET 4.0
#define GATE_HALF_WIDTH 1.1

static json_t *wall_between(double from, double to)
{
    return json_pack("{s:{s:[fff],s:[fff]},s:i}", "box", "min", from, 0.0, -0.2, "max", to, 1.4, 0.2,
                     "material", 1);
}

static json_t *walker(uint64_t *seed, uint32_t number)
{
    json_t *path = json_array();
    double side = number % 2 ? 1 : -1;
    const uint32_t row = number / 20;
    json_t *start = json_pack("[fff]", 1.3 * (number % 20) - 12, 0.0, side * (3.0 + 1.5 * row));
    for (int trip = 0; trip < LOPE_MAX_PATH_POINTS / POINTS_OF_A_TRIP; trip++) {
        const double gate = sim_random(seed, 0, 1) < 0.5 ? -GATE_OFFSET : GATE_OFFSET;
        const double x = sim_random(seed, -0.8, 0.8) * HALF_SIZE;
        const double z = sim_random(seed, 0.3, 0.8) * HALF_SIZE;
        json_array_append_new(path, json_pack("[fff]", gate, 0.0, 0.7 * side));
        side = -side;
        json_array_append_new(path, json_pack("[fff]", gate, 0.0, 0.7 * side));
        json_array_append_new(path, json_pack("[fff]", x, 0.0, z * side));
    }
    return json_pack("{s:o,s:{s:f,s:f,s:b,s:b},s:[{s:i,s:o}]}", "position", start, "settings",
                     "max_walk_speed", sim_random(seed, 1.1, 1.9), "mass", 70.0, "orient_to_movement", true,
                     "bears_others", false, "timeline", "tick", 0, "go_to", path);
}

json_t *plaza_document(bool is_plain)
{
    json_t *hero =
        json_pack("{s:[fff],s:{s:b,s:b},s:[{s:i,s:i}]}", "position", GATE_OFFSET, 0.0, -9.0, "settings",
                  "shoves", true, "orient_to_movement", true, "timeline", "tick", 0, "control_pitch", -20);
    if (!is_plain) {
        json_object_set_new(hero, "locomotion", json_object());
    }
    json_t *characters = json_pack("[o]", hero);
    uint64_t seed = 1;
    for (uint32_t i = 0; i < WALKERS; i++) {
        json_array_append_new(characters, walker(&seed, i));
    }
    json_t *floor = json_pack("{s:{s:[fff],s:[fff]}}", "box", "min", -HALF_SIZE, -1.0, -HALF_SIZE, "max",
                              HALF_SIZE, 0.0, HALF_SIZE);
    return json_pack("{s:i,s:s,s:i,s:i,s:b,s:[oooo],s:o}", "format", SIM_FORMAT, "space", "gltf", "ticks", 0,
                     "respawn_below", -20, "characters_collide", true, "bodies", floor,
                     wall_between(-HALF_SIZE, -GATE_OFFSET - GATE_HALF_WIDTH),
                     wall_between(GATE_HALF_WIDTH - GATE_OFFSET, GATE_OFFSET - GATE_HALF_WIDTH),
                     wall_between(GATE_OFFSET + GATE_HALF_WIDTH, HALF_SIZE), "characters", characters);
}
