/* Running a tick's time through the modes, and changing from one to another. */
#include "movement/steps.h"

void lope_enter_mode(mover *m, lope_mode mode, uint8_t sub_mode)
{
    character_state *state = m->state;
    if (state->mode == mode && state->sub_mode == sub_mode) {
        return;
    }
    lope_report_add(m->report, &(lope_event){.type = LOPE_EVENT_MODE_CHANGED,
                                             .mode = (uint8_t)mode,
                                             .sub_mode = sub_mode,
                                             .old_mode = state->mode,
                                             .old_sub_mode = state->sub_mode});
    if (is_grounded(state) && mode == LOPE_MODE_FALLING) {
        lope_leave_ground(m);
    }
    if (state->mode == LOPE_MODE_FALLING) {
        state->jump_count = 0;
        state->jump_hold_left = state->coyote_left = 0;
        set_flag(state, STATE_HAS_FORMER_BASE | STATE_CLIMBS_A_BANK, false);
    }
    forget_floor(state);
    state->mode = (uint8_t)mode;
    state->sub_mode = sub_mode;

    if (is_grounded(state)) {
        state->velocity.z = m->root.baseline.z = 0;
    } else if (mode == LOPE_MODE_NONE) {
        state->velocity = ZERO_VECTOR;
        set_flag(state, STATE_HAS_FORCES | STATE_HAS_LAUNCH | STATE_HAS_EXCESS, false);
    }
}

double lope_substep(const mover *m, double seconds_left)
{
    const double longest = m->settings->max_substep;
    if (seconds_left <= longest || m->iterations >= m->settings->max_iterations) {
        return seconds_left;
    }
    return lesser(longest, seconds_left / 2);
}

static double run_mode(mover *m, double seconds_left)
{
    switch ((lope_mode)m->state->mode) {
    case LOPE_MODE_WALKING:
        return lope_walk(m, seconds_left);
    case LOPE_MODE_NAV_WALKING:
        return lope_nav_walk(m, seconds_left);
    case LOPE_MODE_FALLING:
        return lope_fall(m, seconds_left);
    case LOPE_MODE_FLYING:
        return lope_fly(m, seconds_left);
    case LOPE_MODE_SWIMMING:
        return lope_swim(m, seconds_left);
    case LOPE_MODE_FLOATING:
        return lope_float(m, seconds_left);
    case LOPE_MODE_CUSTOM:
        return lope_run_custom_mode(m, seconds_left);
    case LOPE_MODE_NONE:
        break;
    }
    return 0;
}

void lope_run_modes(mover *m)
{
    double seconds_left = m->seconds;
    while (seconds_left >= LEAST_SECONDS && m->iterations < m->settings->max_iterations) {
        const bool can_get_wet = m->state->mode == LOPE_MODE_WALKING || m->state->mode == LOPE_MODE_FALLING;
        m->iterations++;
        seconds_left = run_mode(m, seconds_left);
        if (can_get_wet && m->world->collision.water) {
            lope_check_water(m);
        }
    }
}
