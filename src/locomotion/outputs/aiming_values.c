/* Where the head and the spine look, and what plays while the body turns in place. */
#include "locomotion/outputs/outputs.h"

static void update_aim_angles(const animator *a)
{
    lope_outputs *out = a->out;
    lope_angles *smoothed = &out->smoothed_aim_rotation;
    const double share = a->memory->exists ? smoothing_share(a->def->aim_smoothing, a->seconds) : 1;
    smoothed->yaw = wrapped_angle(a->view.yaw - eased(wrapped_angle(a->view.yaw - smoothed->yaw), 0, share));
    smoothed->pitch = eased(smoothed->pitch, a->view.pitch, share);
    out->aim_angle = (lope_angles){wrapped_angle(a->view.yaw - a->yaw), a->view.pitch};
    out->smoothed_aim_angle = (lope_angles){wrapped_angle(smoothed->yaw - a->yaw), smoothed->pitch};

    const double turns = out->smoothed_aim_angle.yaw * (1.0 / 360);
    out->forward_yaw_time = 0.5 + turns;
    out->left_yaw_time = 0.5 - fabs(turns);
    out->right_yaw_time = 0.5 + fabs(turns);
}

static void update_input_yaw(const animator *a)
{
    frame_memory *memory = a->memory;
    if (a->input.x != memory->input[0] || a->input.y != memory->input[1]) {
        memory->input[0] = a->input.x;
        memory->input[1] = a->input.y;
        memory->input_yaw = lope_arctangent(a->input.y, a->input.x);
    }
    a->out->input_yaw_offset_time =
        eased(a->out->input_yaw_offset_time, 0.5 + wrapped_angle(memory->input_yaw - a->yaw) * (1.0 / 360),
              smoothing_share(a->def->input_yaw_smoothing, a->seconds));
}

static void update_turn_values(const animator *a)
{
    lope_outputs *out = a->out;
    const uint8_t flags = a->seen->flags;
    out->rotate_l = flags & OBSERVED_ROTATE_LEFT;
    out->rotate_r = flags & OBSERVED_ROTATE_RIGHT;
    out->turning = flags & OBSERVED_TURNING;
    out->rotate_rate = out->rotation_scale = ramp_value(&a->def->rotate_rate, out->aim_yaw_rate);
    if (out->turning) {
        out->rotation_scale =
            a->is_simulated ? lope_rotation_turn_scale(a->def, a->state) : a->def->turn.rate;
    }
    if (out->turning && a->seen->turn_count != a->memory->seen.turn_count) {
        add_cue(a->layer, flags & OBSERVED_TURN_180 ? LOPE_CUE_TURN_180 : LOPE_CUE_TURN_90,
                flags & OBSERVED_TURN_RIGHT ? LOPE_SIDE_RIGHT : LOPE_SIDE_LEFT, a->def->turn);
    }
}

void lope_aiming_values_update(const animator *a)
{
    lope_outputs *out = a->out;
    update_aim_angles(a);
    if (out->states.rotation_mode != LOPE_ROTATION_VELOCITY_DIRECTION) {
        out->aim_sweep_time = as_share(0.5 - out->aim_angle.pitch / 180);
        out->spine_yaw = out->aim_angle.yaw / a->def->spine_bones;
    } else if (out->has_movement_input) {
        update_input_yaw(a);
    }
    update_turn_values(a);
}
