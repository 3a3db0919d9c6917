/* What plays for a slide, a mantle, a roll and a ragdoll. */
#include "locomotion/outputs/outputs.h"

static void cue_started_action(const animator *a)
{
    const uint8_t flags = a->seen->flags;
    lope_playback playback = a->def->roll;
    lope_cue_type type = flags & OBSERVED_FACE_UP ? LOPE_CUE_GET_UP_BACK : LOPE_CUE_GET_UP_FRONT;
    if (a->seen->action == LOPE_DOING_ROLL) {
        type = LOPE_CUE_ROLL;
        playback.rate = flags & OBSERVED_LANDING_ROLL ? a->def->roll_landing_rate : playback.rate;
    } else {
        playback.start = 0;
        playback.rate = 1;
    }
    if (a->seen->action == LOPE_DOING_LOW_MANTLE || a->seen->action == LOPE_DOING_HIGH_MANTLE) {
        type = a->seen->action == LOPE_DOING_LOW_MANTLE ? LOPE_CUE_LOW_MANTLE : LOPE_CUE_HIGH_MANTLE;
    }
    add_cue(a->layer, type, LOPE_SIDE_LEFT, playback);
}

static void update_ragdoll_values(const animator *a)
{
    lope_outputs *out = a->out;
    const bool is_limp = a->seen->movement_state == LOPE_MOVEMENT_RAGDOLL;
    if (is_limp != (a->memory->seen.movement_state == LOPE_MOVEMENT_RAGDOLL)) {
        add_cue(a->layer, is_limp ? LOPE_CUE_STOP_SLOTS : LOPE_CUE_SNAPSHOT_POSE, LOPE_SIDE_LEFT,
                (lope_playback){.rate = 1, .blend_out = a->def->stop_time});
    }
    out->flail_rate = is_limp ? as_share(length(a->velocity) / a->def->flail_speed) : 0;
    out->motor_stiffness = a->def->motor_stiffness * out->flail_rate;
    out->ragdoll_gravity = -a->velocity.z < a->def->max_ragdoll_speed;
    out->face_up = a->seen->flags & OBSERVED_FACE_UP;
}

static void update_mantle_values(const animator *a)
{
    const steering_numbers *now = &a->state->now;
    lope_body_state body;
    if (!find_bearing_body(a->character, a->state->mantle_body, lope_character_query(a->character).tick,
                           &body)) {
        return;
    }
    const lope_vec3 facing = into_space(a->space, rotated(body.pose.rotation, now->mantle_facing));
    a->out->mantle_height = now->mantle_height;
    a->out->mantle_target = (lope_pose){out_of_pose(&body.pose, now->mantle_target),
                                        lope_space_rotation(a->space, lope_arctangent(facing.y, facing.x))};
}

void lope_action_values_update(const animator *a)
{
    lope_outputs *out = a->out;
    const lope_capsule capsule = lope_character_capsule(a->character);
    out->half_height = capsule_half_height(&capsule);
    out->mesh_offset =
        out->sliding && a->def->wants_slide_mesh_offset ? a->def->slide_mesh_offset : ZERO_VECTOR;
    update_ragdoll_values(a);
    out->action_progress = 0;
    if (a->seen->action == LOPE_DOING_NOTHING) {
        return;
    }
    out->action_progress = a->is_simulated
                               ? share_of_time(a->state->now.action_time, a->state->now.action_duration)
                               : a->seen->progress / OBSERVED_PROGRESS_STEPS;
    if (a->seen->action_count != a->memory->seen.action_count) {
        cue_started_action(a);
    }
    if (a->is_simulated && out->states.movement_state == LOPE_MOVEMENT_MANTLING) {
        update_mantle_values(a);
    }
}
