/** @file
 * Characters in a Bullet world, at the geometry depth. Link lope-bullet, or lope-bullet-float64 for a
 * Bullet in double precision.
 *
 * In each tick: step Bullet, call lope_bullet_update, tick the world, and call lope_bullet_apply. No lope
 * call may overlap Bullet's step. Bullet's units and axes are the world's.
 */
#ifndef LOPE_BULLET_H
#define LOPE_BULLET_H

#include "lope/movement.h"

#ifdef __cplusplus
class btCollisionObject;
class btCollisionWorld;
extern "C" {
#else
typedef struct btCollisionObject btCollisionObject;
typedef struct btCollisionWorld btCollisionWorld;
#endif

typedef struct lope_bullet lope_bullet;

/** What an object is to characters. */
typedef struct lope_bullet_body {
    const btCollisionObject *object;
    uint32_t layers;      /**< 1, and without contact response the top bit. With 0, no query meets it. */
    lope_surface surface; /**< Its id, which must stay, material 0, and the flags of its kind of motion. */
} lope_bullet_body;

typedef struct lope_bullet_def {
    uint32_t size;
    lope_host host;
    btCollisionWorld *world; /**< It must outlive the adapter. */
    uint32_t history_ticks;  /**< How far back a replay sees objects that are not static as they were: 1. */
    double units_per_metre;  /**< 1. */
    lope_vec3 origin;        /**< Where Bullet's origin lies in the world: zero. */
    /** Unless NULL, this answers about water and navigation data: a scene's, say. It must outlive the
     * adapter. */
    const lope_collision *volumes;
    /** Unless NULL, may change a body's layers, material and flags. It runs within queries, on any thread. */
    void (*describe)(void *user, lope_bullet_body *body);
    void *user;
} lope_bullet_def;

LOPE_API lope_result lope_bullet_def_init(lope_bullet_def *def, size_t size);
/** As lope_bullet_create, for a caller whose btScalar has this many bytes; 0 if it does not know. */
LOPE_API lope_result lope_bullet_create_for(size_t scalar_size, const lope_bullet_def *def,
                                            lope_bullet **bullet);

/** Takes the objects as they stand for tick 0. `def` is required. LOPE_ERROR_VERSION if the caller is
 * compiled for the other precision of Bullet. */
static inline lope_result lope_bullet_create(const lope_bullet_def *def, lope_bullet **bullet)
{
#if defined(BT_USE_DOUBLE_PRECISION)
    return lope_bullet_create_for(sizeof(double), def, bullet);
#elif defined(__cplusplus)
    return lope_bullet_create_for(sizeof(float), def, bullet);
#else
    return lope_bullet_create_for(0, def, bullet);
#endif
}
/** Destroy the worlds that use the adapter first. */
LOPE_API void lope_bullet_destroy(lope_bullet *bullet);
/** It lives as long as the adapter. A shape that it cannot hand over is logged by name, once for each kind,
 * and blocks as the box around it. */
LOPE_API const lope_collision *lope_bullet_collision(const lope_bullet *bullet);

/** Records where the objects stand after a step of `seconds`, as of `tick`, which is usually
 * lope_world_tick_number plus 1. One that went a metre further than its velocity explains was teleported;
 * for a kinematic one, whose velocity Bullet makes up, its last step counts instead.
 * After objects were added, removed or reshaped, call it before any other call or query. It allocates for
 * objects and shapes that are new. */
LOPE_API lope_result lope_bullet_update(lope_bullet *bullet, uint64_t tick, double seconds);
/** Applies the last tick's LOPE_EVENT_PUSHED. Call it once for a tick, and not in a replay. */
LOPE_API lope_result lope_bullet_apply(lope_bullet *bullet, const lope_world *world);

/** An object's id in lope, or 0 if the last update did not see it. Ids count up from 1, in the order in which
 * updates meet the objects, and are not used again. An update marks each object, in its extension pointer if
 * that is NULL. */
LOPE_API uint64_t lope_bullet_id(const lope_bullet *bullet, const btCollisionObject *object);
/** The object with an id, or NULL. */
LOPE_API btCollisionObject *lope_bullet_object(const lope_bullet *bullet, uint64_t id);

#ifdef __cplusplus
}
#endif

#endif
