/* What the walk and run cycles need: directions, lean, stride and play rates. */
#include "locomotion/outputs/outputs.h"

#include <string.h>

/* Input within 60 degrees of straight against the velocity reverses it. */
#define REVERSAL_COSINE (-0.5)

static void update_velocity_blend(const animator *a)
{
    if (!a->out->is_moving) {
        return;
    }
    const lope_vec3 v = a->local_velocity;
    const lope_vec3 parts = scaled(v, 1 / greater(fabs(v.x) + fabs(v.y) + fabs(v.z), DBL_MIN));
    const double targets[] = {greater(parts.x, 0), greater(-parts.x, 0), greater(-parts.y, 0),
                              greater(parts.y, 0)};
    const double share = smoothing_share(a->def->velocity_blend_smoothing, a->seconds);
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        a->out->velocity_blend[i] = eased(a->out->velocity_blend[i], targets[i], share);
    }
}

static void update_grounded_lean(const animator *a)
{
    lope_outputs *out = a->out;
    const lope_vec3 acceleration = into_space(a->space, out->acceleration);
    const double possible = dot(acceleration, a->velocity) > 0 ? out->handling.max_acceleration
                                                               : out->handling.braking_deceleration;
    const lope_vec3 local = from_the_body(a, acceleration);
    const lope_vec3 relative =
        possible > DBL_MIN ? scaled(limited(local, possible), 1 / possible) : ZERO_VECTOR;
    out->relative_acceleration = out_of_space(a->space, relative);
    if (out->states.movement_state != LOPE_MOVEMENT_IN_AIR) {
        lean_toward(a, a->is_grounded ? relative : ZERO_VECTOR);
    }
}

static void update_stride(const animator *a)
{
    const lope_locomotion_def *def = a->def;
    lope_outputs *out = a->out;
    const double speed = out->speed / a->frame->scale;
    const double walk_share = speed / def->animated_walk_speed;
    const double run_share = speed / def->animated_run_speed;
    const double running = as_share(a->frame->gait_weight - 1);
    const double sprinting = as_share(a->frame->gait_weight - 2);
    const double walk_stride = lope_curve_value(&def->walk_stride, walk_share);
    const double standing_stride = mixed(walk_stride, lope_curve_value(&def->run_stride, run_share), running);
    const double rate =
        mixed(mixed(walk_share, run_share, running), speed / def->animated_sprint_speed, sprinting);
    out->walk_run_blend = out->states.gait != LOPE_GAIT_WALKING;
    out->stride_blend = mixed(standing_stride, walk_stride, as_share(a->frame->crouch_weight));
    out->standing_play_rate = lesser(rate / out->stride_blend, def->max_standing_play_rate);
    out->crouching_play_rate =
        lesser(speed / (def->animated_crouch_speed * out->stride_blend), def->max_crouching_play_rate);
}

static void update_yaw_offsets(const animator *a)
{
    lope_outputs *out = a->out;
    if (out->states.rotation_mode == LOPE_ROTATION_VELOCITY_DIRECTION) {
        memset(out->yaw_offsets, 0, sizeof out->yaw_offsets);
        out->yaw_offset = 0;
        return;
    }
    if (!out->is_moving) {
        return;
    }
    const double angle = wrapped_angle(a->velocity_yaw - a->view.yaw);
    out->yaw_offset = 0;
    for (uint32_t i = 0; i < COUNT_OF(out->yaw_offsets); i++) {
        const double weight = a->is_simulated ? a->state->now.direction_weights[i] : i == a->seen->direction;
        out->yaw_offsets[i] = lope_curve_value(&a->def->yaw_offsets[i], angle);
        out->yaw_offset += weight * out->yaw_offsets[i];
    }
}

/* Going sideways keeps the way that the hips face, also through a reversal, so the legs never twist. */
static lope_hips hips_toward(lope_direction direction, lope_hips hips)
{
    switch (direction) {
    case LOPE_DIRECTION_LEFT:
        return hips == LOPE_HIPS_F || hips == LOPE_HIPS_LF || hips == LOPE_HIPS_RB ? LOPE_HIPS_LF
                                                                                   : LOPE_HIPS_LB;
    case LOPE_DIRECTION_RIGHT:
        return hips == LOPE_HIPS_F || hips == LOPE_HIPS_RF || hips == LOPE_HIPS_LB ? LOPE_HIPS_RF
                                                                                   : LOPE_HIPS_RB;
    default:
        return direction == LOPE_DIRECTION_FORWARD ? LOPE_HIPS_F : LOPE_HIPS_B;
    }
}

static void update_hips(const animator *a)
{
    double *weight = &a->memory->hips_weight;
    lope_hips hips = hips_toward(a->out->movement_direction, a->out->hips_direction);
    if (hips == a->out->hips_direction) {
        *weight = *weight < 1 ? risen_weight(*weight, a->seconds, a->def->direction_time) : 1;
        if (*weight == 1 && a->frame->feet_crossing <= 0 && (hips == LOPE_HIPS_LB || hips == LOPE_HIPS_RB)) {
            hips = hips == LOPE_HIPS_LB ? LOPE_HIPS_LF : LOPE_HIPS_RF;
        }
    }
    if (hips != a->out->hips_direction) {
        a->out->hips_direction = hips;
        *weight = 0;
    }
}

/* Every reversal passes through rest, so it is the speed from before the input turned that counts. */
static void update_pivot(const animator *a)
{
    frame_memory *memory = a->memory;
    const double speed = level_speed(memory->velocity);
    const bool reverses =
        a->is_grounded && speed > a->def->moving_speed &&
        dot(a->input, memory->velocity) < REVERSAL_COSINE * speed * a->out->movement_input_amount;
    memory->pivot_time_left = counted_down(memory->pivot_time_left, a->seconds);
    if (reverses && !memory->was_reversing && speed < a->def->pivot_speed) {
        memory->pivot_time_left = a->def->pulse_time;
    }
    memory->was_reversing = reverses;
    a->out->pivot = memory->pivot_time_left > 0;
}

void lope_grounded_values_update(const animator *a)
{
    if (a->is_grounded) {
        update_velocity_blend(a);
    }
    update_grounded_lean(a);
    update_stride(a);
    update_yaw_offsets(a);
    update_hips(a);
    update_pivot(a);
}
