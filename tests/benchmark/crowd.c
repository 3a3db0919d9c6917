/* Bots that pick a new heading every second or so, stand still a tenth of the time, and jump now and then. */
#include "bench.h"

#include "sim/vectors.h"

#include <stdlib.h>

enum {
    TRIES_FOR_A_PLACE = 100000,
    SHORTEST_WALK = 30, /* Ticks, as for the next two. */
    LONGEST_WALK = 120,
    BETWEEN_JUMPS = 240,
};

static const double TICK_SECONDS = 1.0 / 60;
static const double FLOOR_NORMAL = 0.75;
static const double CLEARANCE = 0.03;

typedef struct placer {
    lope_collision collision;
    lope_collision fronts; /* The same level, one-sided. */
    lope_box area;
    const lope_settings *settings;
    uint64_t seed;
} placer;

/* From inside a solid, the first thing overhead is the back of a face. */
static bool is_in_a_solid(const placer *p, lope_vec3 point)
{
    const lope_query query = {.mask = SIM_LAYER_SOLID};
    const lope_vec3 up = {0, p->area.max.y + 1 - point.y, 0};
    lope_hit any;
    lope_hit front;
    return up.y > 0 && lope_collision_ray(&p->collision, &query, point, up, &any) &&
           !(lope_collision_ray(&p->fronts, &query, point, up, &front) && front.fraction <= any.fraction);
}

/* A ray down from a random height finds floors on every storey. */
static bool try_place(placer *p, lope_vec3 *feet)
{
    const lope_query query = {.mask = SIM_LAYER_SOLID};
    const double radius = p->settings->radius;
    lope_vec3 from;
    from.x = sim_random(&p->seed, p->area.min.x, p->area.max.x);
    from.y = sim_random(&p->seed, p->area.min.y, p->area.max.y + 2);
    from.z = sim_random(&p->seed, p->area.min.z, p->area.max.z);
    lope_hit hit;
    const lope_vec3 down = {0, p->area.min.y - 1 - from.y, 0};
    if (!lope_collision_ray(&p->fronts, &query, from, down, &hit) || hit.face_normal.y < FLOOR_NORMAL) {
        return false;
    }
    const lope_vec3 up = {0, 1, 0};
    const lope_vec3 low = sim_along(hit.point, hit.face_normal, radius + CLEARANCE);
    const lope_capsule capsule = {low, sim_along(low, up, 2 * (p->settings->half_height - radius)),
                                  radius + CLEARANCE / 2};
    *feet = sim_along(low, up, -radius);
    return lope_collision_overlap(&p->collision, &query, &capsule, &hit, 1) == 0 && !is_in_a_solid(p, low);
}

static lope_box area_of(const bench_level *level, const bench_crowd_def *def)
{
    lope_box area = level->body.bounds;
    if (def->area_each > 0) {
        const lope_vec3 centre = sim_box_centre(area);
        const double half = sqrt(def->area_each * def->count) / 2;
        area = (lope_box){{centre.x - half, area.min.y, centre.z - half},
                          {centre.x + half, area.max.y, centre.z + half}};
    }
    return area;
}

static void place_characters(sim_scenario *crowd, const bench_level *level, const bench_crowd_def *def)
{
    sim_character bot = {
        .mode = LOPE_MODE_WALKING, .has_locomotion = def->has_locomotion, .traversal = def->traversal};
    lope_settings_init(&bot.settings, sizeof bot.settings, &crowd->space, LOPE_PRESET_DEFAULT);
    bot.settings.max_walk_speed = def->top_speed > 0 ? def->top_speed : bot.settings.max_walk_speed;

    bench_level fronts = *level;
    fronts.body.surface.flags = LOPE_SURFACE_ONE_SIDED;
    const sim_level_def level_defs[] = {bench_level_def(level, crowd->host),
                                        bench_level_def(&fronts, crowd->host)};
    placer p = {.area = area_of(level, def), .settings = &bot.settings, .seed = 3};
    sim_level *built[2];
    if (sim_backend_builtin.create(&level_defs[0], &built[0], &p.collision) != LOPE_OK ||
        sim_backend_builtin.create(&level_defs[1], &built[1], &p.fronts) != LOPE_OK) {
        bench_stop("%s: %s", level->name, crowd->log->message);
    }
    for (uint32_t i = 0; i < def->count; i++) {
        for (uint32_t tries = 0; !try_place(&p, &bot.position); tries++) {
            if (tries == TRIES_FOR_A_PLACE) {
                bench_stop("%s: no floor has room for a character; is +Y up, and --scale right for metres?",
                           level->name);
            }
        }
        crowd->characters[i] = bot;
    }
    sim_backend_builtin.destroy(built[0]);
    sim_backend_builtin.destroy(built[1]);
}

static void append(sim_scenario *crowd, sim_entry entry)
{
    if (crowd->entry_count == crowd->entry_capacity) {
        crowd->entry_capacity = 2 * crowd->entry_capacity + 1024;
        crowd->entries = realloc(crowd->entries, crowd->entry_capacity * sizeof entry);
        if (!crowd->entries) {
            bench_stop("out of memory");
        }
    }
    crowd->entries[crowd->entry_count++] = entry;
}

static void write_timelines(sim_scenario *crowd)
{
    struct mind {
        uint32_t next_turn;
        bool is_jumping;
    } *minds = bench_allocate(crowd->character_count, sizeof *minds);
    uint64_t seed = 4;
    for (uint32_t tick = 0; tick < crowd->ticks; tick++) {
        for (uint32_t i = 0; i < crowd->character_count; i++) {
            struct mind *mind = &minds[i];
            if (tick == mind->next_turn) {
                const lope_vec3 heading =
                    lope_space_direction(&crowd->space, sim_random(&seed, -180, 180), 0);
                const lope_vec3 move = sim_scaled(heading, sim_random(&seed, 0, 1) > 0.1);
                append(crowd, (sim_entry){.tick = tick, .owner = i, .type = SIM_ENTRY_MOVE, .vector = move});
                mind->next_turn += (uint32_t)sim_random(&seed, SHORTEST_WALK, LONGEST_WALK);
            }
            if (mind->is_jumping || sim_random(&seed, 0, BETWEEN_JUMPS) < 1) {
                mind->is_jumping = !mind->is_jumping;
                append(
                    crowd,
                    (sim_entry){.tick = tick, .owner = i, .type = SIM_ENTRY_JUMP, .is_on = mind->is_jumping});
            }
        }
    }
    free(minds);
}

sim_scenario *bench_crowd_create(bench_level *level, const bench_crowd_def *def)
{
    sim_scenario *crowd = bench_allocate(1, sizeof *crowd);
    *crowd = (sim_scenario){
        .path = level->name,
        .space = lope_space_gltf(),
        .tick_times = &TICK_SECONDS,
        .tick_time_count = 1,
        .ticks = def->ticks,
        .respawn_below = level->body.bounds.min.y - 2,
        .characters_collide = def->blocks,
        .bodies = &level->body,
        .body_count = 1,
        .characters = bench_allocate(def->count, sizeof *crowd->characters),
        .character_count = def->count,
        .log = bench_allocate(1, sizeof *crowd->log),
    };
    crowd->host = sim_log_host(crowd->log);
    place_characters(crowd, level, def);
    if (!def->is_idle) {
        write_timelines(crowd);
    }
    return crowd;
}

void bench_crowd_destroy(sim_scenario *crowd)
{
    free(crowd->characters);
    free(crowd->entries);
    free(crowd->log);
    free(crowd);
}
