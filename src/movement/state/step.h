/* What a hook is shown of a tick. */
#ifndef LOPE_MOVEMENT_STATE_STEP_H
#define LOPE_MOVEMENT_STATE_STEP_H

#include "movement/state/mover.h"

static inline lope_step step_for(mover *m, const extension *e)
{
    lope_character *character = m->self;
    return (lope_step){.character = character,
                       .tick = character->tick,
                       .seconds = m->seconds,
                       .command = m->command,
                       .pace = &m->pace,
                       .state = character->extension_state + e->state_offset,
                       .input = m->command->extension_bytes + e->input_offset,
                       .base_pace = &character->definition->tuning.pace,
                       .old_position = m->old_position,
                       .old_velocity = m->old_velocity,
                       .events = character->report.events,
                       .event_count = character->report.count,
                       .landing_speed = m->landing_speed,
                       .teleport_count = character->state.teleport_count,
                       .has_jumped = has_flag(&character->state, STATE_HAS_JUMPED),
                       .is_stunned = has_flag(&character->state, STATE_IS_STUNNED),
                       .is_prediction = character->is_prediction};
}

/* For a number that a hook has answered. */
static inline double within_or(double value, double most, double otherwise)
{
    return value >= 0 && value <= most ? value : otherwise;
}

#endif
