/* Carrying boxes from one set of axes to another. */
#ifndef LOPE_SCENE_FRAMES_H
#define LOPE_SCENE_FRAMES_H

#include "core/vector.h"

/* Far above what rounding costs a rotated number, and far below anything that matters. */
#define TURNED_BOX_SLACK 1e-12

/* The box around one whose own axes are these. */
static inline lope_box box_along_axes(const lope_box *box, lope_vec3 x, lope_vec3 y, lope_vec3 z)
{
    const lope_vec3 centre = scaled(plus(box->min, box->max), 0.5);
    const lope_vec3 half = scaled(minus(box->max, box->min), 0.5);
    const lope_vec3 reach = advanced(advanced(scaled(absolute_parts(x), half.x), absolute_parts(y), half.y),
                                     absolute_parts(z), half.z);
    const double slack = TURNED_BOX_SLACK * dot(plus(absolute_parts(centre), half), vec3(1, 1, 1));
    return box_widened(box_around(advanced(advanced(scaled(x, centre.x), y, centre.y), z, centre.z), reach),
                       slack);
}

static inline bool is_unturned(lope_quat rotation)
{
    return is_zero(quat_axis_part(rotation));
}

static inline lope_box box_turned(const lope_box *box, lope_quat rotation)
{
    return box_along_axes(box, rotated(rotation, vec3(1, 0, 0)), rotated(rotation, vec3(0, 1, 0)),
                          rotated(rotation, vec3(0, 0, 1)));
}

static inline lope_box box_out_of_pose(const lope_pose *pose, const lope_box *local)
{
    const lope_box box = is_unturned(pose->rotation) ? *local : box_turned(local, pose->rotation);
    return (lope_box){plus(box.min, pose->position), plus(box.max, pose->position)};
}

static inline lope_box box_into_pose(const lope_pose *pose, const lope_box *world)
{
    const lope_box box = {minus(world->min, pose->position), minus(world->max, pose->position)};
    return is_unturned(pose->rotation) ? box : box_turned(&box, quat_inverse(pose->rotation));
}

/* Hosts often keep rotations as floats, and a length that is off would scale the body. */
static inline lope_pose pose_of_unit_rotation(const lope_pose *pose)
{
    const lope_quat q = pose->rotation;
    const double norm = square_root(quat_dot(q, q));
    return (lope_pose){pose->position, {q.x / norm, q.y / norm, q.z / norm, q.w / norm}};
}

#endif
