#include "movement/state/drawn.h"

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
