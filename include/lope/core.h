/** @file
 * What every layer shares: results, the host's allocator and log, vectors, spaces, deterministic maths,
 * curves and a fixed-step clock.
 *
 * These rules hold for the whole API, so single functions mention only where they differ.
 * - **Units.** Lengths are in the units of the object's lope_space, times in seconds, angles in degrees.
 * - **Ownership.** What a `create` returns is the caller's until its `destroy`, which accepts NULL. Every
 *   other pointer argument is read or copied during the call and not kept, except a `user` pointer and a
 *   lope object, which must outlive what was created from it.
 * - **Definitions** start with their size. Fill one with its `init` function, passing `sizeof` the struct,
 *   then change what you need. Any size but the library's own is refused, which catches headers from another
 *   release. A `create` takes NULL for the defaults.
 * - **Failures.** A function that returns lope_result checks its arguments. When it refuses, it logs a
 *   message that names the field, and changes nothing. A getter given NULL returns zero. What creates,
 *   adds or copies may also fail with LOPE_ERROR_OUT_OF_MEMORY; a tick never allocates.
 * - **Threads.** There is no global state. One thread at a time may change an object; any number may read
 *   it meanwhile if none changes it.
 */
#ifndef LOPE_CORE_H
#define LOPE_CORE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(LOPE_BUILDING) && defined(_WIN32)
#define LOPE_API __declspec(dllexport)
#elif defined(LOPE_BUILDING) && defined(__GNUC__)
#define LOPE_API __attribute__((visibility("default")))
#else
#define LOPE_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/** The version of these headers. */
#define LOPE_VERSION_MAJOR 2
#define LOPE_VERSION_MINOR 0
#define LOPE_VERSION_PATCH 0

/** Coordinates lie within plus and minus this many units. */
#define LOPE_MAX_COORDINATE 1e12

typedef enum lope_result {
    LOPE_OK = 0,
    LOPE_ERROR_ARGUMENT,      /**< NULL, NaN, or a value out of range. */
    LOPE_ERROR_OUT_OF_MEMORY, /**< The allocator returned NULL. */
    LOPE_ERROR_NOT_FOUND,     /**< Nothing has this id or name. */
    LOPE_ERROR_EXISTS,        /**< The id or name is taken. */
    LOPE_ERROR_FULL,          /**< A list or a buffer has no room. */
    LOPE_ERROR_STATE,         /**< The call is not possible now. */
    LOPE_ERROR_CORRUPT,       /**< Bytes or text that are cut short or damaged. */
    LOPE_ERROR_VERSION,       /**< Data from another format, simulation version or definition. */
    LOPE_ERROR_FILE,          /**< A file could not be read or written. */
    LOPE_ERROR_UNSUPPORTED    /**< This build or this host lacks what the call needs. */
} lope_result;

/** A few words for a result, in static storage. */
LOPE_API const char *lope_result_name(lope_result result);

/** The library's version, as "major.minor.patch", in static storage. */
LOPE_API const char *lope_version(void);

/** What lope borrows from its host. All zeros means malloc, free and standard error. */
typedef struct lope_host {
    /** Returns memory aligned as malloc's, or NULL. Set both this and `release`, or neither. */
    void *(*allocate)(void *user, size_t size);
    void (*release)(void *user, void *memory);
    /** Receives the reason for each refusal, on the thread of the refused call. A call that was given no
     * object has no host either, and reports to standard error. */
    void (*log)(void *user, lope_result result, const char *message);
    void *user;
} lope_host;

/** Zeroed memory for `count` items from the host, or NULL after logging why not. For adapters. */
LOPE_API void *lope_host_allocate(const lope_host *host, size_t count, size_t size);
/** Returns memory from lope_host_allocate. Accepts NULL. */
LOPE_API void lope_host_release(const lope_host *host, void *memory);
/** Logs a message through the host, and returns `result`. For adapters. */
LOPE_API lope_result lope_host_report(const lope_host *host, lope_result result, const char *message);

typedef struct lope_vec3 {
    double x, y, z;
} lope_vec3;

/** A rotation, of length 1. No rotation is {0, 0, 0, 1}. */
typedef struct lope_quat {
    double x, y, z, w;
} lope_quat;

/** Takes a point from a body's own coordinates to the world's: rotate, then add the position. */
typedef struct lope_pose {
    lope_vec3 position;
    lope_quat rotation;
} lope_pose;

/** A box along the world's axes. */
typedef struct lope_box {
    lope_vec3 min, max;
} lope_box;

/** The host's units and axes, of either handedness. Defaults and tolerances scale to it. A positive yaw
 * turns from forward toward right, and a positive pitch from forward toward up. Give a world, its scene and
 * its settings the same one: lope converts nothing. */
typedef struct lope_space {
    double units_per_metre;       /**< From 0.001 to 10,000. */
    lope_vec3 forward, right, up; /**< Of length 1, and at right angles. */
} lope_space;

/** Centimetres; forward is +X, right +Y and up +Z. Every definition starts with this space. */
LOPE_API lope_space lope_space_unreal(void);
/** Metres; forward is +Z, right -X and up +Y. */
LOPE_API lope_space lope_space_gltf(void);
/** The unit vector at a yaw and a pitch. */
LOPE_API lope_vec3 lope_space_direction(const lope_space *space, double yaw, double pitch);
/** The rotation that turns by a yaw about the space's up. */
LOPE_API lope_quat lope_space_rotation(const lope_space *space, double yaw);

/** @name Deterministic maths
 * These give the same bits on every platform, which the C library's do not. Use them wherever a value
 * reaches movement: a platform's path, a custom mode. They err by a few units in the last place.
 * @{ */
/** Correctly rounded, which mingw-w64's is not. It is 0 for a negative number. */
LOPE_API double lope_square_root(double x);
LOPE_API double lope_sine(double degrees);
LOPE_API double lope_cosine(double degrees);
/** The angle of (x, y) in degrees, from -180 to 180. It is 0 for the origin. */
LOPE_API double lope_arctangent(double y, double x);
/** e to the power x, held within the range of finite doubles. */
LOPE_API double lope_exponential(double x);
/** The natural logarithm. Values under the least normal double count as that value. */
LOPE_API double lope_logarithm(double x);
/** @} */

typedef struct lope_curve_key {
    double x, y;
} lope_curve_key;

/** A view of keys in order of rising x. The curve is linear between them and flat beyond them. */
typedef struct lope_curve {
    const lope_curve_key *keys;
    uint32_t count;
} lope_curve;

/** The curve's value at x, or 0 if it has no keys. */
LOPE_API double lope_curve_value(const lope_curve *curve, double x);

/** Turns frames of any length into ticks of one length. */
typedef struct lope_clock lope_clock;

typedef struct lope_clock_def {
    uint32_t size;
    lope_host host;
    double tick_seconds; /**< 1/60. */
    uint32_t max_ticks;  /**< 8 in one frame. Time beyond is dropped, so a hitch cannot snowball. */
} lope_clock_def;

LOPE_API lope_result lope_clock_def_init(lope_clock_def *def, size_t size);
LOPE_API lope_result lope_clock_create(const lope_clock_def *def, lope_clock **clock);
LOPE_API void lope_clock_destroy(lope_clock *clock);
/** Adds a frame's time, and says how many ticks of `tick_seconds` to run now. */
LOPE_API lope_result lope_clock_advance(lope_clock *clock, double seconds, uint32_t *ticks);
/** How far the frame lies between the last tick and the next, from 0 to 1. Draw with it. */
LOPE_API double lope_clock_fraction(const lope_clock *clock);

#ifdef __cplusplus
}
#endif

#endif
