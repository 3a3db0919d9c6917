/** @file
 * Characters in a Jolt Physics world. Link lope-jolt, built with the same Jolt options as the host.
 *
 * In each tick: step Jolt, call lope_jolt_update, tick the world, and call lope_jolt_apply. No lope call may
 * overlap Jolt's step. Jolt's units and axes are the world's. A body's id in lope is its
 * `BodyID::GetIndexAndSequenceNumber()` plus 1.
 */
#ifndef LOPE_JOLT_H
#define LOPE_JOLT_H

#include "lope/movement.h"

#ifdef __cplusplus
namespace JPH
{
class PhysicsSystem;
}
typedef JPH::PhysicsSystem lope_jolt_system;
extern "C" {
#else
/** A JPH::PhysicsSystem. */
typedef struct lope_jolt_system lope_jolt_system;
#endif

typedef struct lope_jolt lope_jolt;

typedef enum lope_jolt_depth {
    LOPE_JOLT_GEOMETRY, /**< Jolt hands over nearby shapes, and lope sweeps them. Faster and more exact. */
    LOPE_JOLT_QUERIES   /**< Jolt's own shape casts answer. */
} lope_jolt_depth;

/** What a body is to characters. */
typedef struct lope_jolt_body {
    uint64_t user_data;    /**< Jolt's. */
    uint32_t object_layer; /**< Jolt's. */
    uint32_t layers;       /**< 1, and for a sensor the top bit. With 0, no query meets it. */
    lope_surface surface;  /**< Its id, which must stay, material 0, and the flags of its motion type. */
} lope_jolt_body;

typedef struct lope_jolt_def {
    uint32_t size;
    lope_host host;
    lope_jolt_system *system; /**< It must outlive the adapter. */
    lope_jolt_depth depth;
    uint32_t history_ticks; /**< How far back a replay sees bodies that are not static as they were: 1. */
    double units_per_metre; /**< 1. */
    lope_vec3 origin;       /**< Where Jolt's origin lies in the world: zero. */
    /** Unless NULL, this answers about water and navigation data: a scene's, say. It must outlive the
     * adapter. */
    const lope_collision *volumes;
    /** Unless NULL, may change a body's layers, material and flags. It runs within queries, on any thread,
     * and must not call Jolt. */
    void (*describe)(void *user, lope_jolt_body *body);
    void *user;
} lope_jolt_def;

LOPE_API lope_result lope_jolt_def_init(lope_jolt_def *def, size_t size);
/** Takes the bodies as they stand for tick 0. `def` is required. LOPE_ERROR_VERSION if Jolt was built with
 * other options. */
LOPE_API lope_result lope_jolt_create(const lope_jolt_def *def, lope_jolt **jolt);
/** Removes the followers from Jolt. Destroy the worlds that use the adapter first. */
LOPE_API void lope_jolt_destroy(lope_jolt *jolt);
/** It lives as long as the adapter. A shape that it cannot hand over is logged by name, once for each kind,
 * and blocks as the box around it. */
LOPE_API const lope_collision *lope_jolt_collision(const lope_jolt *jolt);

/** Records where the bodies stand after a step of `seconds`, as of `tick`, which is usually
 * lope_world_tick_number plus 1. A body that went a metre further than its velocity explains was teleported.
 * It allocates for bodies that are new or first move, and holds their shapes until the next update. */
LOPE_API lope_result lope_jolt_update(lope_jolt *jolt, uint64_t tick, double seconds);
/** Applies the last tick's LOPE_EVENT_PUSHED, and brings each follower to its character, or removes it if
 * the world no longer has that character. Call it once for a tick, and not in a replay. */
LOPE_API lope_result lope_jolt_apply(lope_jolt *jolt, const lope_world *world);

/** Adds a capsule of a character's mass that follows it, so that Jolt's rays, sensors and bodies meet it.
 * Characters do not. Its user data is the character's id. `body`, unless NULL, gets its id in lope.
 * LOPE_ERROR_EXISTS if the character has one, and LOPE_ERROR_FULL if Jolt has no room for a body. */
LOPE_API lope_result lope_jolt_add_follower(lope_jolt *jolt, const lope_character *character,
                                            uint32_t object_layer, uint64_t *body);
/** LOPE_ERROR_NOT_FOUND if the character with this id has none. */
LOPE_API lope_result lope_jolt_remove_follower(lope_jolt *jolt, uint64_t character);

#ifdef __cplusplus
}
#endif

#endif
