#include "movement/rules/transition.h"
#include "movement/rules/frame.h"

static void change_frame_for(mover *m, lope_mode mode)
{
    character_state *state = m->state;
    set_flag(state, STATE_HOLDS_BASE, false);
    if (mode == LOPE_MODE_NONE || mode == LOPE_MODE_NAV_WALKING) {
        lope_set_base(m, 0);
        lope_change_carry(m, ZERO_VECTOR);
    } else if (mode_of(m->character)->has_base && !m->world->modes[mode].has_base) {
        lope_leave_ground(m);
    }
    /* The sea does not go along with the ship, and a pool on its deck does. */
    if (mode == LOPE_MODE_SWIMMING) {
        state->carry_left = 0;
    }
}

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
    change_frame_for(m, mode);
    if (state->mode == LOPE_MODE_FALLING) {
        state->jump_count = 0;
        state->jump_hold_left = state->coyote_left = 0;
        set_flag(state, STATE_CLIMBS_A_BANK | STATE_IS_DROPPING, false);
        m->nearby.lanes.is_dropping = false;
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
