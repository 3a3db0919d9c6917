#include "movement/rules/stance.h"

#include "movement/rules/sweep.h"

static void take_height(mover *m, double half_height, double lift)
{
    character_state *state = m->state;
    drawn_state *drawn = &m->self->drawn;
    const double change = 2 * (half_height - state->half_height);
    drawn->eye_lag -= (float)(change + lift);
    drawn->previous_eye_lag -= (float)change;
    m->nearby.is_clear = false;
    m->feet.z += lift;
    state->half_height = half_height;
}

static bool try_height(mover *m, double half_height)
{
    const double growth = half_height - m->state->half_height;
    double lift = mode_of(m->character)->keeps_feet ? 0 : -growth;
    if (growth > 0) {
        /* Where the bottom would hit something, the capsule grows upward from there. */
        const upright capsule = capsule_at(m, m->feet, SKIN);
        lope_hit below;
        if (lift < 0 && sweep_capsule(m, &capsule, vec3(0, 0, lift), &below)) {
            lift *= below.fraction;
        }
        if (!lope_fits(m, raised(m->feet, lift), half_height)) {
            return false;
        }
    }
    take_height(m, half_height, lift);
    return true;
}

/* A swimmer crouches only where it would not get on at its full height. Otherwise a flooded tunnel would be a
 * way into a room, and no way out. */
static bool is_swimmer_hindered(mover *m)
{
    const double full = m->settings->half_height;
    const lope_vec3 ahead =
        advanced(m->feet, normalized(local_direction(m, m->command->move)), m->settings->radius / 2);
    return m->state->mode == LOPE_MODE_SWIMMING &&
           !lope_fits(m, raised(ahead, m->state->half_height - full), full);
}

void lope_update_stance(mover *m)
{
    character_state *state = m->state;
    const lope_settings *s = m->settings;
    const bool crouches = (m->command->flags & LOPE_COMMAND_CROUCH) && s->can_crouch &&
                          (mode_of(m->character)->crouches || is_swimmer_hindered(m));
    if (state->mode == LOPE_MODE_NONE) {
        return;
    }
    const double wanted =
        crouches ? clamped(m->pace.crouched_half_height, s->radius, s->half_height) : s->half_height;
    if ((wanted == state->half_height || try_height(m, wanted)) &&
        crouches != has_flag(state, STATE_CROUCHED)) {
        set_flag(state, STATE_CROUCHED, crouches);
        raise_event(m->report, crouches ? LOPE_EVENT_CROUCHED : LOPE_EVENT_STOOD);
    }
}
