/* What a hook is shown of a tick. */
#ifndef LOPE_MOVEMENT_STATE_STEP_H
#define LOPE_MOVEMENT_STATE_STEP_H

#include "movement/state/mover.h"

static inline lope_step step_for(mover *m, const extension *e)
{
    lope_character *character = m->self;
    return (lope_step){character,
                       character->tick,
                       m->seconds,
                       m->command,
                       &m->pace,
                       character->extension_state + e->state_offset,
                       m->command->extension_bytes + e->input_offset,
                       m->old_position,
                       m->old_velocity,
                       character->report.events,
                       character->report.count,
                       character->is_prediction};
}

/* For a number that a hook has answered. */
static inline double within_or(double value, double most, double otherwise)
{
    return value >= 0 && value <= most ? value : otherwise;
}

#endif
