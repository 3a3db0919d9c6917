/* The pose between two ticks. Nothing here feeds back. */
#include "movement/character.h"

/* The time constant of the lags, in seconds. */
#define LAG_SECONDS 0.08
/* A lag under this many centimetres is over. */
#define LEAST_LAG 0.01

static float faded(const lope_character *character, float lag, double seconds)
{
    if (lag == 0) {
        return 0;
    }
    const double rest = lag * LAG_SECONDS / (LAG_SECONDS + seconds);
    return fabs(rest) < LEAST_LAG * character->world->centimetre ? 0 : (float)rest;
}

void lope_drawn_start_tick(lope_character *character, double seconds)
{
    drawn_state *drawn = &character->drawn;
    drawn->previous_position = character->state.position;
    drawn->previous_yaw = (float)character->state.yaw;
    drawn->previous_step_lag = drawn->step_lag;
    drawn->previous_eye_lag = drawn->eye_lag;
    drawn->step_lag = faded(character, drawn->step_lag, seconds);
    drawn->eye_lag = faded(character, drawn->eye_lag, seconds);
    drawn->base_turn = 0;
}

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
