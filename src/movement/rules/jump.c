#include "movement/rules/jump.h"

#include "movement/rules/transition.h"

/* A jump draws away from its slope by at least this share of its speed. */
#define LEAST_CLEARING_SHARE (1.0 / 3)

static double run_down(double seconds_left, double seconds)
{
    return seconds_left - seconds >= LEAST_SECONDS ? seconds_left - seconds : 0;
}

/* A fall that began without a jump has spent one, once coyote time is over. */
static uint32_t jumps_spent(const character_state *state)
{
    const bool has_missed_one =
        state->mode == LOPE_MODE_FALLING && state->jump_count == 0 && state->coyote_left == 0;
    return has_missed_one ? 1 : state->jump_count;
}

static bool may_jump(const mover *m)
{
    const character_state *state = m->state;
    return (is_grounded(state) || state->mode == LOPE_MODE_FALLING) && !is_creeping(m) &&
           jumps_spent(state) < m->settings->jump_max_count;
}

static void thrust(mover *m)
{
    character_state *state = m->state;
    state->velocity.z = greater(state->velocity.z, m->settings->jump_velocity);
    m->is_weightless = !m->settings->gravity_while_jumping && state->jump_hold_left > 0;
    state->jump_hold_left = run_down(state->jump_hold_left, m->seconds);
}

/* Running up a slope that rises as fast as the jump would land at once, so the jump costs speed toward it. */
static void clear_the_slope(mover *m)
{
    const floor_state *floor = &m->state->floor;
    const lope_vec3 downhill = level(floor->normal);
    const double most = (1 - LEAST_CLEARING_SHARE) * m->settings->jump_velocity * floor->normal.z;
    const double excess = -dot(m->state->velocity, downhill) - most;
    if (floor->kind == FLOOR_FACE && excess > 0) {
        m->state->velocity =
            constrained(m, advanced(m->state->velocity, downhill, excess / length_squared(downhill)));
    }
}

void lope_begin_jump(mover *m, uint32_t jumps_before)
{
    character_state *state = m->state;
    raise_event(m->report, LOPE_EVENT_JUMPED);
    set_flag(state, STATE_HAS_JUMPED, true);
    lope_enter_mode(m, LOPE_MODE_FALLING, 0);
    state->jump_count = (uint8_t)(jumps_before + 1);
    state->jump_hold_left = m->settings->jump_max_hold_time;
    state->jump_buffer_left = state->coyote_left = 0;
}

void lope_process_jump(mover *m)
{
    character_state *state = m->state;
    const bool is_pressed = (m->command->flags & LOPE_COMMAND_JUMP_PRESSED) != 0;
    if ((is_pressed || state->jump_buffer_left > 0) && may_jump(m)) {
        clear_the_slope(m);
        lope_begin_jump(m, jumps_spent(state));
        thrust(m);
        return;
    }
    if (state->jump_hold_left > 0 && (m->command->flags & LOPE_COMMAND_JUMP_HELD)) {
        thrust(m);
    } else {
        state->jump_hold_left = 0;
    }
    state->jump_buffer_left =
        is_pressed ? m->settings->jump_buffer_time : run_down(state->jump_buffer_left, m->seconds);
    state->coyote_left = run_down(state->coyote_left, m->seconds);
}
