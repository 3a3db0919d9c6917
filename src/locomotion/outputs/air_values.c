/* Jumping, falling, and seeing a landing come. */
#include "locomotion/outputs/outputs.h"

static void update_jump_values(const animator *a)
{
    lope_outputs *out = a->out;
    frame_memory *memory = a->memory;
    memory->jump_time_left = counted_down(memory->jump_time_left, a->seconds);
    if (a->seen->jump_count != memory->seen.jump_count) {
        memory->jump_time_left = a->def->pulse_time;
        out->jump_play_rate = ramp_value(&a->def->jump_play_rate, out->speed);
        out->jump_foot = a->frame->foot_position < 0 ? LOPE_SIDE_LEFT : LOPE_SIDE_RIGHT;
    }
    out->jumped = memory->jump_time_left > 0;
}

static double predicted_landing(const animator *a)
{
    const double unmasked = 1 - as_share(a->frame->mask_land_prediction);
    if (-a->velocity.z <= a->def->land_prediction_speed || unmasked == 0) {
        return 0;
    }
    const lope_capsule capsule = lope_character_capsule(a->character);

    const double reach = ramp_value(&a->def->land_sweep, -a->velocity.z);
    const lope_vec3 move = scaled(normalized(lope_character_own_velocity(a->character)), reach);
    lope_hit hit;
    const bool lands = lope_character_probe(a->character, lope_character_position(a->character),
                                            capsule.radius, capsule_half_height(&capsule), move, &hit) &&
                       lope_character_can_walk_on(a->character, hit.normal, &hit.surface);
    return lands ? (1 - hit.fraction) * unmasked : 0;
}

void lope_air_values_update(const animator *a)
{
    const lope_locomotion_def *def = a->def;
    lope_outputs *out = a->out;
    update_jump_values(a);
    out->fall_speed = a->velocity.z;
    out->land_prediction = 0;
    if (out->states.movement_state != LOPE_MOVEMENT_IN_AIR) {
        return;
    }
    out->land_prediction = predicted_landing(a);
    out->land_heaviness = ramp_value(&def->land_heaviness, -a->velocity.z);
    const double lean = lope_curve_value(&def->air_lean, a->velocity.z / def->air_lean_fall_speed);
    lean_toward(a, scaled(a->local_velocity, lean / def->air_lean_speed));
}
