/* Vectors, rotations, poses and boxes, in doubles. */
#ifndef LOPE_CORE_VECTOR_H
#define LOPE_CORE_VECTOR_H

#include "core/maths.h"

static inline lope_vec3 vec3(double x, double y, double z)
{
    return (lope_vec3){x, y, z};
}

#define ZERO_VECTOR vec3(0, 0, 0)
#define NO_ROTATION ((lope_quat){0, 0, 0, 1})

static inline lope_vec3 plus(lope_vec3 a, lope_vec3 b)
{
    return vec3(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline lope_vec3 minus(lope_vec3 a, lope_vec3 b)
{
    return vec3(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline lope_vec3 scaled(lope_vec3 v, double factor)
{
    return vec3(v.x * factor, v.y * factor, v.z * factor);
}

/* from + direction * amount */
static inline lope_vec3 advanced(lope_vec3 from, lope_vec3 direction, double amount)
{
    return plus(from, scaled(direction, amount));
}

static inline lope_vec3 between(lope_vec3 from, lope_vec3 to, double share)
{
    return advanced(from, minus(to, from), share);
}

static inline double dot(lope_vec3 a, lope_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline lope_vec3 cross(lope_vec3 a, lope_vec3 b)
{
    return vec3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline double length_squared(lope_vec3 v)
{
    return dot(v, v);
}

static inline double length(lope_vec3 v)
{
    return square_root(dot(v, v));
}

static inline bool is_zero(lope_vec3 v)
{
    return v.x == 0 && v.y == 0 && v.z == 0;
}

static inline bool is_same_vector(lope_vec3 a, lope_vec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

/* False for NaN. */
static inline bool is_within(lope_vec3 v, double limit)
{
    return fabs(v.x) <= limit && fabs(v.y) <= limit && fabs(v.z) <= limit;
}

/* Zero where the vector is too short to have a direction. */
static inline lope_vec3 normalized(lope_vec3 v)
{
    const double square = dot(v, v);
    return square > DBL_MIN ? scaled(v, 1 / square_root(square)) : ZERO_VECTOR;
}

static inline lope_vec3 limited(lope_vec3 v, double max_length)
{
    const double square = dot(v, v);
    return square > max_length * max_length ? scaled(v, max_length / square_root(square)) : v;
}

/* What is left of v in the plane of a unit normal. */
static inline lope_vec3 in_plane(lope_vec3 v, lope_vec3 normal)
{
    return advanced(v, normal, -dot(v, normal));
}

static inline lope_vec3 lesser_parts(lope_vec3 a, lope_vec3 b)
{
    return vec3(lesser(a.x, b.x), lesser(a.y, b.y), lesser(a.z, b.z));
}

static inline lope_vec3 greater_parts(lope_vec3 a, lope_vec3 b)
{
    return vec3(greater(a.x, b.x), greater(a.y, b.y), greater(a.z, b.z));
}

static inline lope_vec3 absolute_parts(lope_vec3 v)
{
    return vec3(fabs(v.x), fabs(v.y), fabs(v.z));
}

/* A vector's (forward, right, up) parts in a space, and back. */
static inline lope_vec3 into_space(const lope_space *space, lope_vec3 v)
{
    return vec3(dot(v, space->forward), dot(v, space->right), dot(v, space->up));
}

static inline lope_vec3 out_of_space(const lope_space *space, lope_vec3 parts)
{
    return advanced(advanced(scaled(space->forward, parts.x), space->right, parts.y), space->up, parts.z);
}

/* Turns (forward, right, up) parts by a yaw. */
static inline lope_vec3 yawed(lope_vec3 parts, double degrees)
{
    const sine_cosine turn = lope_sine_cosine(degrees);
    return vec3(parts.x * turn.cosine - parts.y * turn.sine, parts.x * turn.sine + parts.y * turn.cosine,
                parts.z);
}

static inline double quat_dot(lope_quat a, lope_quat b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

static inline lope_vec3 quat_axis_part(lope_quat q)
{
    return vec3(q.x, q.y, q.z);
}

static inline bool is_same_rotation(lope_quat a, lope_quat b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w;
}

static inline lope_quat quat_about(lope_vec3 unit_axis, double degrees)
{
    const sine_cosine half = lope_sine_cosine(degrees / 2);
    return (lope_quat){unit_axis.x * half.sine, unit_axis.y * half.sine, unit_axis.z * half.sine,
                       half.cosine};
}

static inline lope_quat quat_inverse(lope_quat q)
{
    return (lope_quat){-q.x, -q.y, -q.z, q.w};
}

/* The rotation that does b, then a. */
static inline lope_quat quat_product(lope_quat a, lope_quat b)
{
    const lope_vec3 u = quat_axis_part(a);
    const lope_vec3 v = quat_axis_part(b);
    const lope_vec3 axis = advanced(advanced(cross(u, v), v, a.w), u, b.w);
    return (lope_quat){axis.x, axis.y, axis.z, a.w * b.w - dot(u, v)};
}

static inline lope_vec3 rotated(lope_quat q, lope_vec3 v)
{
    const lope_vec3 twice = scaled(cross(quat_axis_part(q), v), 2);
    return plus(advanced(v, twice, q.w), cross(quat_axis_part(q), twice));
}

static inline lope_vec3 out_of_pose(const lope_pose *pose, lope_vec3 local)
{
    return plus(pose->position, rotated(pose->rotation, local));
}

static inline lope_vec3 into_pose(const lope_pose *pose, lope_vec3 world)
{
    return rotated(quat_inverse(pose->rotation), minus(world, pose->position));
}

static inline lope_box box_around(lope_vec3 centre, lope_vec3 half)
{
    return (lope_box){minus(centre, half), plus(centre, half)};
}

static inline lope_box box_joined(lope_box a, lope_box b)
{
    return (lope_box){lesser_parts(a.min, b.min), greater_parts(a.max, b.max)};
}

static inline lope_box box_widened(lope_box box, double margin)
{
    const lope_vec3 all = vec3(margin, margin, margin);
    return (lope_box){minus(box.min, all), plus(box.max, all)};
}

/* All that a box passes through on a move. */
static inline lope_box box_swept(lope_box box, lope_vec3 move)
{
    return box_joined(box, (lope_box){plus(box.min, move), plus(box.max, move)});
}

static inline bool boxes_overlap(const lope_box *a, const lope_box *b)
{
    return a->min.x <= b->max.x && b->min.x <= a->max.x && a->min.y <= b->max.y && b->min.y <= a->max.y &&
           a->min.z <= b->max.z && b->min.z <= a->max.z;
}

static inline bool box_contains(const lope_box *outer, const lope_box *inner)
{
    return outer->min.x <= inner->min.x && outer->min.y <= inner->min.y && outer->min.z <= inner->min.z &&
           inner->max.x <= outer->max.x && inner->max.y <= outer->max.y && inner->max.z <= outer->max.z;
}

#endif
