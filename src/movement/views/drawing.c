/* The pose between two ticks. Nothing here feeds back. */
#include "movement/state/character.h"

lope_drawn lope_character_drawn(const lope_character *character, double fraction)
{
    if (!character) {
        return (lope_drawn){.yaw = 0};
    }
    const character_state *state = &character->state;
    const drawn_state *drawn = &character->drawn;
    const lope_vec3 up = character->tuning->axes.up;
    const double back = fraction >= 0 ? 1 - lesser(fraction, 1) : 1;
    const double eye_height = 2 * state->half_height - character->tuning->settings.eye_depth;

    lope_drawn result;
    result.position = between(state->position, drawn->previous_position, back);
    result.smoothed = advanced(result.position, up, mixed(drawn->step_lag, drawn->previous_step_lag, back));
    result.eye =
        advanced(result.smoothed, up, eye_height + mixed(drawn->eye_lag, drawn->previous_eye_lag, back));
    result.yaw = wrapped_angle(state->yaw + wrapped_angle(drawn->previous_yaw - (float)state->yaw) * back);
    return result;
}
