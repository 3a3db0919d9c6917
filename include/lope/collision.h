/** @file
 * The interface through which movement sees the world, and queries on any such interface.
 *
 * A host plugs in at one of two depths. At the **geometry** depth it sets `gather`, hands over the shapes
 * near a box, and lope sweeps them: fast, and the same bits everywhere. At the **query** depth it sets
 * `sweep`, `overlap` and `ray`, and answers them itself. lope/scene.h is a ready-made host.
 *
 * Callbacks may run on any thread, several at once, and again for an earlier tick in a replay.
 */
#ifndef LOPE_COLLISION_H
#define LOPE_COLLISION_H

#include "lope/core.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum lope_surface_flag {
    LOPE_SURFACE_NO_STEP = 1 << 0,   /**< A walking character does not step up onto it. */
    LOPE_SURFACE_ONE_SIDED = 1 << 1, /**< Triangles, not solids, block only from (b - a) x (c - a). */
    LOPE_SURFACE_MOVING = 1 << 2,    /**< The body may move, so it carries and pushes. Needs `body`. */
    LOPE_SURFACE_DYNAMIC = 1 << 3,   /**< Physics moves the body, and characters push it. Needs `body`. */
    LOPE_SURFACE_CHARACTER = 1 << 4, /**< Set by lope: the id is a character's. */
    LOPE_SURFACE_NO_GRIP = 1 << 5    /**< Nobody mantles, hangs, runs, vaults or ties a rope on it. */
} lope_surface_flag;

/** What a shape belongs to, and is made of. */
typedef struct lope_surface {
    uint64_t body;     /**< The host's id for the body. 0 names none. */
    uint32_t material; /**< The host's own number, for footsteps and for lope_world_set_material. */
    uint32_t flags;    /**< lope_surface_flag bits. */
} lope_surface;

/** All points within `radius` of the segment from `a` to `b`. With `a` at `b`, a sphere. */
typedef struct lope_capsule {
    lope_vec3 a, b;
    double radius;
} lope_capsule;

/** For a collision with a `still_stamp`. Each body is one of the two. */
typedef enum lope_bodies {
    LOPE_BODIES_ALL,
    LOPE_BODIES_STILL,
    LOPE_BODIES_CHANGING
} lope_bodies;

/** Which bodies a question is about, and when. */
typedef struct lope_query {
    uint64_t tick;         /**< Bodies count as they stood after moving in this tick. */
    uint64_t ignored_body; /**< Left out, unless 0. */
    uint32_t mask;         /**< A body counts if its layers share a bit with this. */
    uint64_t character;    /**< The id of the one who asks, or 0: for teams and owners. See `stamp`. */
    uint64_t only_body;    /**< Unless 0, no other body counts. A `gather` may still hand others over. */
    lope_bodies bodies;    /**< Which of them a `gather` hands over. */
} lope_query;

/** Where a move or a ray is stopped, or how a capsule overlaps a body. */
typedef struct lope_hit {
    double fraction;       /**< The share of the move that is free, from 0 to 1. */
    double depth;          /**< Above 0 for an overlap: moving this far along `normal` ends it. */
    lope_vec3 point;       /**< On the body, in the world. */
    lope_vec3 normal;      /**< Of length 1, from `point` toward the capsule's axis. */
    lope_vec3 face_normal; /**< Of the face that holds `point`, on the capsule's side. Differs at edges. */
    lope_surface surface;
} lope_hit;

/** A body that can move, in one tick. */
typedef struct lope_body_state {
    lope_pose pose;
    lope_vec3 velocity;         /**< Of the pose's position. */
    lope_vec3 angular_velocity; /**< In radians a second, so a point moves by this x (point - position). */
    double mass;                /**< In kilograms, for a dynamic body. */
    bool teleported;            /**< It jumped to this pose in this tick, and takes no rider along. */
} lope_body_state;

typedef struct lope_water {
    double depth;             /**< Of the point below the surface. */
    double fluid_friction;    /**< Holds the character's own setting before the call. */
    double terminal_velocity; /**< Likewise. */
} lope_water;

/** Takes the shapes that a `gather` callback hands over. It lives for that call alone. */
typedef struct lope_gatherer lope_gatherer;

/** Hands over triangles: nine floats each, in the pose's coordinates. Keep them near the pose's position,
 * since floats are coarse far from it. Triangles without an area, or with NaN, are skipped. */
LOPE_API void lope_gatherer_add_triangles(lope_gatherer *gatherer, const lope_surface *surface,
                                          const lope_pose *pose, const float *corners, uint32_t count);
/** The same for one copy of a shared mesh: `scale` stretches the corners before the pose places them. A
 * mirror keeps the fronts of one-sided triangles. */
LOPE_API void lope_gatherer_add_scaled_triangles(lope_gatherer *gatherer, const lope_surface *surface,
                                                 const lope_pose *pose, lope_vec3 scale, const float *corners,
                                                 uint32_t count);

/** A convex solid. */
typedef struct lope_hull {
    const float *points;     /**< x, y and z of each. */
    const uint16_t *corners; /**< Three points for each triangle, with (b - a) x (c - a) facing out. */
    uint32_t triangle_count; /**< Of its whole surface. */
} lope_hull;

/** Hands over a hull, stretched by `scale` and then placed. One without a volume blocks as a sheet. */
LOPE_API void lope_gatherer_add_hull(lope_gatherer *gatherer, const lope_surface *surface,
                                     const lope_pose *pose, lope_vec3 scale, const lope_hull *hull);
/** Hands over a solid box around the pose's position. */
LOPE_API void lope_gatherer_add_box(lope_gatherer *gatherer, const lope_surface *surface,
                                    const lope_pose *pose, lope_vec3 half_size);
/** Hands over a solid capsule or sphere, in the world's coordinates. */
LOPE_API void lope_gatherer_add_capsule(lope_gatherer *gatherer, const lope_surface *surface,
                                        const lope_capsule *capsule);

/** A host's callbacks. Set `gather`, or else `sweep`, `overlap` and `ray`. The others are optional. */
typedef struct lope_collision {
    uint32_t size;
    double units_per_metre; /**< 100. It scales the tolerances of queries, and must be a world's own. */
    void *user;

    /** Hands over every shape that touches the box, in any order, and perhaps more. A shape must come with
     * the same pose and numbers whichever box found it. */
    void (*gather)(void *user, const lope_query *query, const lope_box *box, lope_gatherer *gatherer);

    /** Finds the first contact of a moving capsule. One that overlaps at the start has a fraction of 0 and a
     * depth. */
    bool (*sweep)(void *user, const lope_query *query, const lope_capsule *capsule, lope_vec3 move,
                  lope_hit *hit);
    /** Writes a capsule's overlaps, the deepest if there are more than `capacity`, and returns how many it
     * wrote. */
    uint32_t (*overlap)(void *user, const lope_query *query, const lope_capsule *capsule, lope_hit *hits,
                        uint32_t capacity);
    /** Finds the first surface on the segment from `from` to `from + move`. */
    bool (*ray)(void *user, const lope_query *query, lope_vec3 from, lope_vec3 move, lope_hit *hit);

    /** Describes a moving or dynamic body as of a tick. False if it is gone or disabled. */
    bool (*body)(void *user, uint64_t tick, uint64_t body, lope_body_state *state);
    /** Whether a point is in water. Depth counts along `up`. */
    bool (*water)(void *user, uint64_t tick, lope_vec3 point, lope_vec3 up, lope_water *water);
    /** Finds the navigation data straight above or below a point, or else nearest to it, within `reach`.
     * Fills the hit's point, normal and surface. */
    bool (*navigation)(void *user, uint64_t tick, lope_vec3 point, lope_vec3 up, double reach,
                       lope_hit *ground);
    /** Names the state of all that touches the box: two equal answers promise the same shapes and water
     * there. 0 promises nothing. With this, lope keeps what it gathered, and resting characters sleep. A
     * level that never changes can always answer 1. It must change too when a character's filter does. */
    uint64_t (*stamp)(void *user, uint64_t tick, const lope_box *box);
    /** As `stamp`, for the bodies that the host counts as still, and equal to it where no other touches the
     * box. With this, `gather` must heed the query's `bodies`, and a body that passes by does not cost the
     * still ones their place in the cache. */
    uint64_t (*still_stamp)(void *user, uint64_t tick, const lope_box *box);
    /** The least id above `after` among the moving and dynamic bodies that the query admits and that may
     * touch the box on their way from the tick before to the query's, or 0. Bodies at rest count. With this,
     * a fast or thin body meets whom it passes. `body` must then answer for the tick before too, `stamp` must
     * change when a body passes through its box, and the query depth must heed `only_body`. */
    uint64_t (*next_mover)(void *user, const lope_query *query, const lope_box *box, uint64_t after);

    bool has_avx2; /**< Leave it as lope_collision_init has set it. It spares each query the asking. */
} lope_collision;

/** Clears every callback, and sets centimetres. */
LOPE_API lope_result lope_collision_init(lope_collision *collision, size_t size);

/** @name Queries
 * These work at either depth, allocate nothing, and may run on any thread. They mend or drop a host's bad
 * answers. Given NULL, NaN or a radius that is not above 0, they log why and find nothing.
 * @{ */
/** The first contact of a moving capsule, or its deepest overlap at the start. */
LOPE_API bool lope_collision_sweep(const lope_collision *collision, const lope_query *query,
                                   const lope_capsule *capsule, lope_vec3 move, lope_hit *hit);
/** Writes up to `capacity` overlaps, deepest first, and returns how many it wrote. */
LOPE_API uint32_t lope_collision_overlap(const lope_collision *collision, const lope_query *query,
                                         const lope_capsule *capsule, lope_hit *hits, uint32_t capacity);
/** The first surface on the segment from `from` to `from + move`. Solids that hold `from` are passed. */
LOPE_API bool lope_collision_ray(const lope_collision *collision, const lope_query *query, lope_vec3 from,
                                 lope_vec3 move, lope_hit *hit);
/** @} */

/** The instructions that sweep gathered triangles. All give the same bits. */
typedef enum lope_simd {
    LOPE_SIMD_BEST,   /**< AVX2 if the processor has it, else as LOPE_SIMD_NARROW. */
    LOPE_SIMD_NARROW, /**< SSE2, NEON or WebAssembly's SIMD if the build has one, else as LOPE_SIMD_NONE. */
    LOPE_SIMD_NONE
} lope_simd;

/** What a choice comes to on this processor: "avx2", "sse2", "neon", "simd128" or "scalar", in static
 * storage. */
LOPE_API const char *lope_simd_name(lope_simd simd);

/** @name Checking a host
 * @{ */

/** What a host's callbacks may get wrong. */
typedef enum lope_fault {
    LOPE_FAULT_MISSED = 1 << 0,         /**< The box was not found. */
    LOPE_FAULT_PHANTOM = 1 << 1,        /**< Something was found in empty space. */
    LOPE_FAULT_UNIT = 1 << 2,           /**< A length is in another unit. */
    LOPE_FAULT_FRACTION = 1 << 3,       /**< A move stops in the wrong place. */
    LOPE_FAULT_POINT = 1 << 4,          /**< A hit's point is not where the two touch. */
    LOPE_FAULT_FLIPPED_NORMAL = 1 << 5, /**< A normal points into the box. */
    LOPE_FAULT_NORMAL = 1 << 6,         /**< A normal has another length or direction. */
    LOPE_FAULT_FACE_NORMAL = 1 << 7,    /**< A face normal is none of the touching faces'. */
    LOPE_FAULT_START_OVERLAP = 1 << 8,  /**< A sweep that starts in the box does not say so. */
    LOPE_FAULT_DEPTH = 1 << 9,          /**< An overlap has the wrong depth, or a plain hit has one. */
    LOPE_FAULT_FILTER = 1 << 10,        /**< The mask or the ignored body was not heeded. */
    LOPE_FAULT_BODY = 1 << 11,          /**< The box moves or is dynamic, but `body` does not know it. */
    LOPE_FAULT_UNSTEADY = 1 << 12       /**< What `gather` hands over depends on the box that it is given. */
} lope_fault;

typedef struct lope_check_def {
    uint32_t size;
    lope_host host;
    lope_space space; /**< The world's. */
    lope_query query; /**< One that finds the box: tick 0, and every layer. */
    /** A still box that the host has put in its world, as a solid or as triangles that face out. Its sides
     * are from 1 to 10 m long, and nothing else lies within 3 m of it. */
    lope_box box;
} lope_check_def;

LOPE_API lope_result lope_check_def_init(lope_check_def *def, size_t size);
/** Sweeps, overlaps and casts rays at a known box, and logs one message for each kind of fault in the
 * answers. LOPE_ERROR_STATE if there was any. `faults`, unless NULL, gets their lope_fault bits. */
LOPE_API lope_result lope_collision_check(const lope_collision *collision, const lope_check_def *def,
                                          uint32_t *faults);
/** @} */

#ifdef __cplusplus
}
#endif

#endif
