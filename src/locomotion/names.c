/* The names of the layer's values and outputs. */
#include "locomotion/shares.h"

static const char *const movement_state_names[] = {"none", "grounded", "in_air", "mantling", "ragdoll"};
static const char *const movement_action_names[] = {"none", "low_mantle", "high_mantle", "rolling",
                                                    "getting_up"};
static const char *const rotation_mode_names[] = {"velocity_direction", "looking_direction", "aiming"};
static const char *const gait_names[] = {"walking", "running", "sprinting"};
static const char *const stance_names[] = {"standing", "crouching"};
static const char *const overlay_names[] = {"default",    "masculine", "feminine",  "injured", "hands_tied",
                                            "rifle",      "pistol_1h", "pistol_2h", "bow",     "torch",
                                            "binoculars", "box",       "barrel"};
static const char *const movement_direction_names[] = {"forward", "backward", "left", "right"};
static const char *const hips_names[] = {"f", "b", "lf", "lb", "rf", "rb"};
static const char *const stop_names[] = {"none", "quick", "full"};
static const char *const foot_side_names[] = {"left", "right"};
static const char *const request_names[] = {"mantle", "roll", "slide", "ragdoll", "get_up"};

static const char *const locomotion_event_names[] = {
    "movement_state_changed", "movement_action_changed", "rotation_mode_changed",
    "gait_changed",           "stance_changed",          "overlay_changed",
    "sliding_changed",        "turn_in_place",           "action_denied"};
static const char *const cue_names[] = {"turn_90",         "turn_180",   "stop_step",     "corrective_step",
                                        "stop_transition", "stop_slots", "snapshot_pose", "low_mantle",
                                        "high_mantle",     "roll",       "get_up_front",  "get_up_back"};

#define NAME_AMONG(names, value) ((size_t)(value) < COUNT_OF(names) ? (names)[value] : NULL)

const char *lope_gait_name(lope_gait gait)
{
    return NAME_AMONG(gait_names, gait);
}

const char *lope_rotation_mode_name(lope_rotation_mode mode)
{
    return NAME_AMONG(rotation_mode_names, mode);
}

const char *lope_overlay_name(lope_overlay overlay)
{
    return NAME_AMONG(overlay_names, overlay);
}

const char *lope_request_name(lope_request request)
{
    return NAME_AMONG(request_names, request);
}

const char *lope_locomotion_event_name(lope_locomotion_event event)
{
    return NAME_AMONG(locomotion_event_names, event);
}

const char *lope_cue_name(lope_cue_type type)
{
    return NAME_AMONG(cue_names, type);
}

_Static_assert(sizeof(lope_gait) == sizeof(uint32_t), "the table gives enums as whole numbers");

/* clang-format off */
#define OUTPUT_FIELD(name, member, type, ...) {name, type, offsetof(lope_outputs, member), __VA_ARGS__}
#define OUTPUT_AS(name, member) OUTPUT_FIELD(name, member, LOPE_SETTING_NUMBER, NULL, 0)
#define OUTPUT_NUMBER(member) OUTPUT_AS(#member, member)
#define OUTPUT_SWITCH(member) OUTPUT_FIELD(#member, member, LOPE_SETTING_SWITCH, NULL, 0)
#define OUTPUT_VECTOR_AS(name, member) OUTPUT_FIELD(name, member, LOPE_SETTING_VECTOR, NULL, 0)
#define OUTPUT_VECTOR(member) OUTPUT_VECTOR_AS(#member, member)
#define OUTPUT_ENUM(member, names) OUTPUT_FIELD(#member, member, LOPE_SETTING_WHOLE, names, COUNT_OF(names))
/* NOLINTBEGIN(bugprone-macro-parentheses): a member's name cannot stand in parentheses. */
#define OUTPUT_STATE(prefix, group, member) \
    OUTPUT_FIELD(prefix #member, group.member, LOPE_SETTING_WHOLE, member##_names, COUNT_OF(member##_names))
#define OUTPUT_HANDLING(member) OUTPUT_AS(#member, handling.member)
/* NOLINTEND(bugprone-macro-parentheses) */
#define OUTPUT_STATES(prefix, group) \
    OUTPUT_STATE(prefix, group, movement_state), OUTPUT_STATE(prefix, group, movement_action), \
    OUTPUT_STATE(prefix, group, rotation_mode), OUTPUT_STATE(prefix, group, gait), \
    OUTPUT_STATE(prefix, group, stance), OUTPUT_STATE(prefix, group, overlay)
#define OUTPUT_FOOT(name, side) \
    OUTPUT_AS(name ".stop_lock", stop_lock[side]), OUTPUT_AS(name ".lock_alpha", feet[side].lock_alpha), \
    OUTPUT_VECTOR_AS(name ".lock", feet[side].lock.position), OUTPUT_VECTOR_AS(name ".offset", feet[side].offset), \
    OUTPUT_AS(name ".pitch", feet[side].pitch), OUTPUT_AS(name ".roll", feet[side].roll), \
    OUTPUT_AS(name ".landing_alpha", feet[side].landing_alpha), \
    OUTPUT_VECTOR_AS(name ".landing_point", feet[side].landing_point)
/* clang-format on */

static const lope_output layer_outputs[] = {
    OUTPUT_STATES("", states),
    OUTPUT_STATES("previous.", previous),
    OUTPUT_ENUM(allowed_gait, gait_names),
    OUTPUT_ENUM(movement_direction, movement_direction_names),
    OUTPUT_ENUM(hips_direction, hips_names),
    OUTPUT_ENUM(stop, stop_names),
    OUTPUT_ENUM(stop_foot, foot_side_names),
    OUTPUT_ENUM(jump_foot, foot_side_names),
    OUTPUT_SWITCH(is_moving),
    OUTPUT_SWITCH(has_movement_input),
    OUTPUT_SWITCH(should_move),
    OUTPUT_SWITCH(sliding),
    OUTPUT_SWITCH(pivot),
    OUTPUT_SWITCH(jumped),
    OUTPUT_SWITCH(rotate_l),
    OUTPUT_SWITCH(rotate_r),
    OUTPUT_SWITCH(turning),
    OUTPUT_SWITCH(ragdoll_gravity),
    OUTPUT_SWITCH(face_up),
    OUTPUT_VECTOR(acceleration),
    OUTPUT_VECTOR(movement_input),
    OUTPUT_VECTOR(relative_velocity_direction),
    OUTPUT_VECTOR(relative_acceleration),
    OUTPUT_NUMBER(speed),
    OUTPUT_NUMBER(movement_input_amount),
    OUTPUT_NUMBER(aim_yaw_rate),
    OUTPUT_NUMBER(zoom_amount),
    OUTPUT_NUMBER(speed_limit),
    OUTPUT_HANDLING(mapped_speed),
    OUTPUT_HANDLING(max_acceleration),
    OUTPUT_HANDLING(braking_deceleration),
    OUTPUT_HANDLING(ground_friction),
    OUTPUT_HANDLING(rotation_rate),
    OUTPUT_AS("velocity_blend.f", velocity_blend[LOPE_DIRECTION_FORWARD]),
    OUTPUT_AS("velocity_blend.b", velocity_blend[LOPE_DIRECTION_BACKWARD]),
    OUTPUT_AS("velocity_blend.l", velocity_blend[LOPE_DIRECTION_LEFT]),
    OUTPUT_AS("velocity_blend.r", velocity_blend[LOPE_DIRECTION_RIGHT]),
    OUTPUT_AS("lean.fb", lean_fb),
    OUTPUT_AS("lean.lr", lean_lr),
    OUTPUT_NUMBER(walk_run_blend),
    OUTPUT_NUMBER(stride_blend),
    OUTPUT_NUMBER(standing_play_rate),
    OUTPUT_NUMBER(crouching_play_rate),
    OUTPUT_AS("f_yaw", yaw_offsets[LOPE_DIRECTION_FORWARD]),
    OUTPUT_AS("b_yaw", yaw_offsets[LOPE_DIRECTION_BACKWARD]),
    OUTPUT_AS("l_yaw", yaw_offsets[LOPE_DIRECTION_LEFT]),
    OUTPUT_AS("r_yaw", yaw_offsets[LOPE_DIRECTION_RIGHT]),
    OUTPUT_NUMBER(yaw_offset),
    OUTPUT_NUMBER(smoothed_aim_rotation.yaw),
    OUTPUT_NUMBER(smoothed_aim_rotation.pitch),
    OUTPUT_NUMBER(aim_angle.yaw),
    OUTPUT_NUMBER(aim_angle.pitch),
    OUTPUT_NUMBER(smoothed_aim_angle.yaw),
    OUTPUT_NUMBER(smoothed_aim_angle.pitch),
    OUTPUT_NUMBER(aim_sweep_time),
    OUTPUT_NUMBER(spine_yaw),
    OUTPUT_NUMBER(forward_yaw_time),
    OUTPUT_NUMBER(left_yaw_time),
    OUTPUT_NUMBER(right_yaw_time),
    OUTPUT_NUMBER(input_yaw_offset_time),
    OUTPUT_NUMBER(rotate_rate),
    OUTPUT_NUMBER(rotation_scale),
    OUTPUT_NUMBER(moving_weight),
    OUTPUT_NUMBER(plant_weight),
    OUTPUT_NUMBER(jump_play_rate),
    OUTPUT_NUMBER(fall_speed),
    OUTPUT_NUMBER(land_prediction),
    OUTPUT_NUMBER(land_heaviness),
    OUTPUT_NUMBER(half_height),
    OUTPUT_VECTOR(mesh_offset),
    OUTPUT_NUMBER(action_progress),
    OUTPUT_NUMBER(mantle_height),
    OUTPUT_VECTOR_AS("mantle_target", mantle_target.position),
    OUTPUT_NUMBER(flail_rate),
    OUTPUT_NUMBER(motor_stiffness),
    OUTPUT_FOOT("left_foot", LOPE_SIDE_LEFT),
    OUTPUT_FOOT("right_foot", LOPE_SIDE_RIGHT),
    OUTPUT_VECTOR(pelvis_offset),
    OUTPUT_NUMBER(pelvis_alpha),
};

const lope_output *lope_output_at(uint32_t index)
{
    return index < COUNT_OF(layer_outputs) ? &layer_outputs[index] : NULL;
}
