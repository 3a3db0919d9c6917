#include "movement/rules/forces.h"

#include "movement/rules/transition.h"

void lope_apply_forces(mover *m)
{
    character_state *state = m->state;

    set_flag(state, STATE_HAS_FORCES, false);
    const lope_vec3 total = advanced(state->velocity_change, state->force, m->seconds / m->settings->mass);
    lope_vec3 change = constrained(m, local_direction(m, total));
    if (is_grounded(state) && change.z > greater(m->tuning->gravity * m->seconds, 0)) {
        lope_enter_mode(m, LOPE_MODE_FALLING, 0);
    }
    if (state->mode != LOPE_MODE_NONE) {
        change.z = is_grounded(state) ? 0 : change.z;
        state->velocity = limited(plus(state->velocity, change), centimetres(m, MAX_SPEED));
    }
}

void lope_apply_launch(mover *m)
{
    character_state *state = m->state;

    set_flag(state, STATE_HAS_LAUNCH | STATE_HAS_EXCESS, false);
    if (state->mode == LOPE_MODE_NONE) {
        return;
    }
    lope_vec3 velocity = local_direction(m, state->launch);
    if (state->launch_flags & LOPE_LAUNCH_ADD_HORIZONTAL) {
        velocity = plus(velocity, level(state->velocity));
    }
    if (state->launch_flags & LOPE_LAUNCH_ADD_VERTICAL) {
        velocity.z += state->velocity.z;
    }
    if (state->mode != LOPE_MODE_FLOATING) {
        lope_enter_mode(m, LOPE_MODE_FALLING, 0);
    }
    state->jump_hold_left = 0;
    state->velocity = limited(constrained(m, velocity), centimetres(m, MAX_SPEED));
}
