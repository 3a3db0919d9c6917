/* What answers a run's collision queries: lope's scene, or a physics engine behind its adapter. */
#ifndef SIM_BACKEND_H
#define SIM_BACKEND_H

#include "body.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Each back end defines this for itself. */
typedef struct sim_level sim_level;

/* It outlives the level, and so do its lists. */
typedef struct sim_level_def {
    lope_host host; /* Report every failure through it. */
    lope_space space;
    const sim_body *bodies;
    uint32_t body_count;
    const lope_box *water;
    uint32_t water_count;
    uint32_t history_ticks; /* How far back a replay may ask; 0 without one. */
} sim_level_def;

/* What a back end cannot do, it refuses with LOPE_ERROR_UNSUPPORTED and a message. */
typedef struct sim_backend {
    /* Builds the level as of tick 0, with each body unturned at its pivot. */
    lope_result (*create)(const sim_level_def *def, sim_level **level, lope_collision *collision);
    void (*destroy)(sim_level *level);
    /* Before each world tick, in this order: once; for each body that is switched; for each that has
     * LOPE_SURFACE_MOVING; and once. `body` is an index. The first and the last may be NULL. */
    lope_result (*begin_tick)(sim_level *level, uint64_t tick, double seconds);
    lope_result (*enable_body)(sim_level *level, uint64_t tick, uint32_t body, bool is_enabled);
    lope_result (*move_body)(sim_level *level, uint64_t tick, uint32_t body, const lope_body_state *state);
    lope_result (*end_tick)(sim_level *level, uint64_t tick, double seconds);
} sim_backend;

extern const sim_backend sim_backend_builtin;
extern const sim_backend sim_backend_jolt, sim_backend_jolt_queries; /* With SIM_HAS_JOLT. */
extern const sim_backend sim_backend_bullet;                         /* With SIM_HAS_BULLET. */

/* LOPE_ERROR_NOT_FOUND for an unknown name, and LOPE_ERROR_UNSUPPORTED for one that this build lacks. */
lope_result sim_backend_find(const char *name, const sim_backend **backend);

#ifdef __cplusplus
}
#endif

#endif
