/* The steps that work out a frame's outputs. */
#ifndef LOPE_LOCOMOTION_OUTPUTS_OUTPUTS_H
#define LOPE_LOCOMOTION_OUTPUTS_OUTPUTS_H

#include "locomotion/layer.h"

/* One frame's view of a character. Vectors are forward, right and up. */
typedef struct animator {
    lope_locomotion *layer;
    const lope_locomotion_def *def;
    const lope_character *character;
    const lope_space *space;
    const lope_frame *frame;
    const steering_state *state;
    const observed_state *seen;
    frame_memory *memory;
    lope_outputs *out;
    double seconds;
    bool is_simulated; /* Otherwise `seen` is all of the state that is up to date. */
    bool is_grounded;
    double yaw, velocity_yaw;
    sine_cosine facing;
    lope_angles view;
    lope_vec3 velocity, input;
    lope_vec3 local_velocity; /* From the body. */
} animator;

static inline lope_vec3 from_the_body(const animator *a, lope_vec3 parts)
{
    return vec3(parts.x * a->facing.cosine + parts.y * a->facing.sine,
                parts.y * a->facing.cosine - parts.x * a->facing.sine, parts.z);
}

/* A step waits for the last one's blends, so that a host without `enable_transition` is not asked anew in
 * every frame. */
static inline void add_cue(lope_locomotion *layer, lope_cue_type type, lope_side side, lope_playback playback)
{
    if (layer->cue_count < MAX_CUES) {
        layer->cues[layer->cue_count++] = (lope_cue){type, side, playback};
    }
    layer->is_settled = false;
    layer->memory.step_wait = playback.blend_in + playback.blend_out;
}

static inline void lean_toward(const animator *a, lope_vec3 target)
{
    const double share = smoothing_share(a->def->lean_smoothing, a->seconds);
    a->out->lean_fb = eased(a->out->lean_fb, target.x, share);
    a->out->lean_lr = eased(a->out->lean_lr, target.y, share);
}

/* frame.c */
/* Checks a caller's frame, but for its feet. */
bool lope_frame_check(const lope_locomotion *layer, const lope_frame *frame);
bool lope_frame_check_feet(const lope_host *host, const lope_frame *frame);

void lope_grounded_values_update(const animator *a);
void lope_aiming_values_update(const animator *a);
void lope_stop_values_update(const animator *a);
void lope_air_values_update(const animator *a);
void lope_action_values_update(const animator *a);

#endif
