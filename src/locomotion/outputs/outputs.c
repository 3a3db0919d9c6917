/* One frame's update, and the values that all the others build on. */
#include "locomotion/outputs/outputs.h"

#include "core/prefetch.h"
#include "movement/state/character.h"

#include <string.h>

/* An observed character's velocity and view change once a tick, and frames may come faster. A value that
 * has stood still for longer than this has stopped changing. */
#define LONGEST_OBSERVED_TICK 0.05
/* Changes in shorter times are spread over this, to keep their rates finite. */
#define SHORTEST_OBSERVED_TICK 1e-4

static void start_animator(animator *a, lope_locomotion *layer, const lope_frame *frame)
{
    const tick_record *tick = &layer->last_tick;
    prefetch_span(tick, layer->memory.feet);
    prefetch_span(&layer->cue_count, layer->outputs.feet);
    a->layer = layer;
    a->def = &layer->shared->def;
    a->character = layer->character;
    a->space = lope_character_space(a->character);
    a->frame = frame;
    a->seconds = frame->seconds;
    a->state = steering_state_of(layer);
    a->seen = &a->state->seen;
    a->memory = &layer->memory;
    a->out = &layer->outputs;
    a->is_simulated = tick->exists && memcmp(&tick->seen, a->seen, sizeof tick->seen) == 0;
    a->yaw = lope_character_yaw(a->character);
    a->facing = lope_sine_cosine(a->yaw);
    a->velocity = into_space(a->space, lope_character_own_velocity(a->character));
    a->local_velocity = from_the_body(a, a->velocity);
}

static void read_simulated_motion(animator *a)
{
    const tick_record *tick = &a->layer->last_tick;
    a->view = (lope_angles){a->state->now.view_yaw, tick->view_pitch};
    a->input = vec3(a->state->now.input[0], a->state->now.input[1], 0);
    a->velocity_yaw = tick->velocity_yaw;
    a->out->acceleration = tick->acceleration;
    a->out->aim_yaw_rate = tick->view_rate;
}

/* What a change since the last frame counts as a second, or a negative number to keep the last rate. */
static double observed_frequency(double *since_change, bool has_changed, double seconds)
{
    const double elapsed = lesser(*since_change + seconds, greater(seconds, LONGEST_OBSERVED_TICK));
    *since_change = has_changed ? 0 : elapsed;
    return has_changed || elapsed >= LONGEST_OBSERVED_TICK ? 1 / greater(elapsed, SHORTEST_OBSERVED_TICK)
                                                           : -1;
}

static void read_observed_motion(animator *a)
{
    const lope_pawn *pawn = lope_character_pawn(a->layer->character);
    frame_memory *memory = a->memory;
    a->view = (lope_angles){lope_pawn_view_yaw(pawn), lope_pawn_view_pitch(pawn)};
    a->input = limited(scaled(vec3(a->seen->input[0], a->seen->input[1], 0), 1 / OBSERVED_INPUT_STEPS), 1);
    a->velocity_yaw = lope_arctangent(a->velocity.y, a->velocity.x);
    if (!memory->exists) {
        return;
    }
    const lope_vec3 change = minus(a->velocity, memory->velocity);
    const double turn = fabs(wrapped_angle(a->view.yaw - memory->view_yaw));
    const double changes = observed_frequency(&memory->since_velocity_changed, !is_zero(change), a->seconds);
    const double turns = observed_frequency(&memory->since_view_changed, turn > 0, a->seconds);
    if (changes > 0) {
        a->out->acceleration = out_of_space(a->space, scaled(change, changes));
    }
    if (turns > 0) {
        a->out->aim_yaw_rate = turn * turns;
    }
}

#define CHANGE_STATE(member, value)                                     \
    if (out->states.member != (value) || is_first) {                    \
        out->previous.member = is_first ? (value) : out->states.member; \
        out->states.member = (value);                                   \
    }

static void update_states(animator *a)
{
    lope_outputs *out = a->out;
    const bool is_first = !a->memory->exists;
    const lope_movement_state state = movement_state_of(a->character, a->seen->movement_state);
    const lope_stance stance =
        lope_character_is_crouched(a->character) ? LOPE_STANCE_CROUCHING : LOPE_STANCE_STANDING;
    CHANGE_STATE(movement_state, state)
    CHANGE_STATE(movement_action, (lope_movement_action)a->seen->action)
    CHANGE_STATE(rotation_mode, (lope_rotation_mode)a->seen->rotation_mode)
    CHANGE_STATE(gait, (lope_gait)a->seen->gait)
    CHANGE_STATE(stance, stance)
    CHANGE_STATE(overlay, (lope_overlay)a->seen->overlay)
    out->allowed_gait = (lope_gait)a->seen->allowed_gait;
    out->movement_direction = (lope_direction)a->seen->direction;
    out->sliding = a->seen->is_sliding;
    a->is_grounded = state == LOPE_MOVEMENT_GROUNDED;
}

static void update_essential_values(const animator *a)
{
    lope_outputs *out = a->out;
    const lope_gait_settings *gaits = &a->def->gaits[out->states.rotation_mode][out->states.stance];
    out->speed = level_speed(a->velocity);
    out->speed_limit = lope_gait_speed(gaits, out->allowed_gait);
    out->handling = lope_gait_handling(gaits, out->speed);
    out->is_moving = out->speed > a->def->moving_speed;
    out->movement_input = out_of_space(a->space, scaled(a->input, out->handling.max_acceleration));
    out->movement_input_amount = level_speed(a->input);
    out->has_movement_input = out->movement_input_amount > 0;
    out->should_move = should_move_at(a->def, out->speed, out->has_movement_input);
    out->relative_velocity_direction = out_of_space(a->space, normalized(a->local_velocity));
    out->zoom_amount = a->frame->zoom_amount;
}

static void update_outputs(lope_locomotion *layer, const lope_frame *frame)
{
    animator a;
    start_animator(&a, layer, frame);
    layer->cue_count = 0;
    if (!a.memory->exists) {
        a.memory->seen = *a.seen;
    }
    if (a.is_simulated) {
        read_simulated_motion(&a);
    } else {
        read_observed_motion(&a);
    }
    update_states(&a);
    update_essential_values(&a);
    lope_grounded_values_update(&a);
    lope_aiming_values_update(&a);
    lope_stop_values_update(&a);
    lope_air_values_update(&a);
    lope_action_values_update(&a);

    a.memory->exists = true;
    a.memory->seen = *a.seen;
    a.memory->velocity = a.velocity;
    a.memory->view_yaw = a.view.yaw;
}

void lope_outputs_start(lope_locomotion *layer)
{
    lope_outputs *out = &layer->outputs;
    out->aim_sweep_time = out->input_yaw_offset_time = 0.5;
    out->jump_play_rate = layer->shared->def.jump_play_rate.at_low;
    out->mantle_target.rotation = NO_ROTATION;
    for (int side = 0; side < 2; side++) {
        out->feet[side].lock.rotation = out->feet[side].rotation = out->feet[side].target.rotation =
            NO_ROTATION;
        layer->memory.feet[side].anchor.rotation = NO_ROTATION;
    }
    lope_frame frame;
    (void)lope_frame_init(&frame, sizeof frame);
    update_outputs(layer, &frame);
}

/* Once a frame has changed nothing for a character that sleeps, no frame like it will. */
static LOPE_APART void update_sleeper(lope_locomotion *layer, const lope_frame *frame)
{
    const double curves[FRAME_CURVES] = {
        frame->scale,         frame->zoom_amount,   frame->gait_weight,         frame->crouch_weight,
        frame->feet_crossing, frame->foot_position, frame->mask_land_prediction};
    bool is_same = layer->is_settled;
    for (size_t i = 0; i < FRAME_CURVES; i++) {
        is_same &= curves[i] == layer->settled_frame[i];
    }
    if (is_same) {
        return;
    }
    uint8_t memory[sizeof layer->memory];
    uint8_t outputs[sizeof layer->outputs];
    memcpy(memory, &layer->memory, sizeof memory);
    memcpy(outputs, &layer->outputs, sizeof outputs);
    update_outputs(layer, frame);
    memcpy(layer->settled_frame, curves, sizeof curves);
    layer->is_settled = frame->seconds > 0 && layer->cue_count == 0 &&
                        memcmp(memory, (const uint8_t *)&layer->memory, sizeof memory) == 0 &&
                        memcmp(outputs, (const uint8_t *)&layer->outputs, sizeof outputs) == 0;
}

lope_result lope_locomotion_update(lope_locomotion *locomotion, const lope_frame *frame)
{
    if (!lope_frame_check(locomotion, frame)) {
        return LOPE_ERROR_ARGUMENT;
    }
    if (locomotion->character->rest_stamp != 0) {
        update_sleeper(locomotion, frame);
    } else {
        update_outputs(locomotion, frame);
    }
    return LOPE_OK;
}

const lope_outputs *lope_locomotion_outputs(const lope_locomotion *locomotion)
{
    return locomotion ? &locomotion->outputs : NULL;
}

const lope_cue *lope_locomotion_cues(const lope_locomotion *locomotion, uint32_t *count)
{
    if (count) {
        *count = locomotion ? locomotion->cue_count : 0;
    }
    return locomotion ? locomotion->cues : NULL;
}
