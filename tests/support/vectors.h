/* Vector arithmetic for tests, apart from the library's own, so that the two cannot share a fault. */
#ifndef LOPE_TESTS_VECTORS_H
#define LOPE_TESTS_VECTORS_H

#include "support/test.h"

#define COUNT_OF(array) ((uint32_t)(sizeof(array) / sizeof((array)[0])))
#define NO_ROTATION ((lope_quat){0, 0, 0, 1})
#define NOTHING xyz(0, 0, 0)

static inline lope_vec3 plus(lope_vec3 a, lope_vec3 b)
{
    return xyz(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline lope_vec3 minus(lope_vec3 a, lope_vec3 b)
{
    return xyz(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline lope_vec3 times(lope_vec3 v, double factor)
{
    return xyz(v.x * factor, v.y * factor, v.z * factor);
}

static inline double inner(lope_vec3 a, lope_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline lope_vec3 outer(lope_vec3 a, lope_vec3 b)
{
    return xyz(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline double size_of(lope_vec3 v)
{
    return sqrt(inner(v, v));
}

static inline double apart(lope_vec3 a, lope_vec3 b)
{
    return size_of(minus(a, b));
}

static inline lope_vec3 direction_of(lope_vec3 v)
{
    return times(v, 1 / size_of(v));
}

static inline lope_quat turn_about(lope_vec3 axis, double degrees)
{
    const lope_vec3 part = times(direction_of(axis), lope_sine(degrees / 2));
    return (lope_quat){part.x, part.y, part.z, lope_cosine(degrees / 2)};
}

static inline lope_vec3 turned(lope_quat q, lope_vec3 v)
{
    const lope_vec3 axis = {q.x, q.y, q.z};
    const lope_vec3 twice = times(outer(axis, v), 2);
    return plus(plus(v, times(twice, q.w)), outer(axis, twice));
}

static inline lope_vec3 to_world(const lope_pose *pose, lope_vec3 point)
{
    return plus(pose->position, turned(pose->rotation, point));
}

static inline lope_vec3 to_body(const lope_pose *pose, lope_vec3 point)
{
    const lope_quat q = pose->rotation;
    return turned((lope_quat){q.x, q.y, q.z, -q.w}, minus(point, pose->position));
}

/* Each part lies from `low` to `high`. */
static inline lope_vec3 random_vector(uint64_t *seed, double low, double high)
{
    const double x = random_between(seed, low, high);
    const double y = random_between(seed, low, high);
    return xyz(x, y, random_between(seed, low, high));
}

static inline lope_vec3 random_direction(uint64_t *seed)
{
    return direction_of(random_vector(seed, -1, 1));
}

static inline lope_quat random_rotation(uint64_t *seed)
{
    const lope_vec3 axis = random_direction(seed);
    return turn_about(axis, random_between(seed, -180, 180));
}

#endif
