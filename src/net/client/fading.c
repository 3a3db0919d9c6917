#include "net/client/fading.h"

/* Ends an exponential fade before its numbers turn denormal and slow: e^-30 of any offset is invisible. */
#define FADING_TIME_CONSTANTS 30

void lope_fading_hide(lope_fading *fading, const lope_net_def *def, lope_vec3 jump, double turn)
{
    if (!fading || !def || (is_zero(jump) && turn == 0)) {
        return;
    }
    if (def->smoothing == LOPE_NET_SMOOTHING_OFF ||
        !(length(jump) <= def->snap_distance && fabs(turn) <= LOPE_MAX_COORDINATE)) {
        *fading = (lope_fading){.age = 0};
        return;
    }
    fading->offset = limited(minus(fading->offset, jump), def->max_offset);
    fading->previous_offset = limited(minus(fading->previous_offset, jump), def->max_offset);
    fading->yaw = wrapped_angle(fading->yaw - turn);
    fading->previous_yaw = wrapped_angle(fading->previous_yaw - turn);
    fading->age = 0;
}

/* The share of an offset that outlasts the next tick. */
static double fading_share_kept(const lope_fading *fading, const lope_net_def *def, double smoothing_time)
{
    if (def->smoothing == LOPE_NET_SMOOTHING_LINEAR) {
        const double time_left = smoothing_time - fading->age;
        return time_left > def->tick_seconds ? 1 - def->tick_seconds / time_left : 0;
    }
    const bool is_spent = fading->age >= FADING_TIME_CONSTANTS * smoothing_time;
    return is_spent ? 0 : lope_exponential(-def->tick_seconds / smoothing_time);
}

void lope_fading_tick(lope_fading *fading, const lope_net_def *def)
{
    if (!fading || !def) {
        return;
    }
    fading->previous_offset = fading->offset;
    fading->previous_yaw = fading->yaw;
    fading->offset = scaled(fading->offset, fading_share_kept(fading, def, def->position_smoothing));
    fading->yaw *= fading_share_kept(fading, def, def->yaw_smoothing);
    fading->age += def->tick_seconds;
}

lope_drawn lope_fading_drawn(const lope_fading *fading, const lope_character *character, double fraction)
{
    if (!fading) {
        return lope_character_drawn(character, fraction);
    }
    const double share = clamped(fraction, 0, 1);
    const lope_vec3 offset = between(fading->previous_offset, fading->offset, share);
    const lope_drawn drawn = lope_character_drawn(character, fraction);
    return (lope_drawn){
        .position = plus(drawn.position, offset),
        .smoothed = plus(drawn.smoothed, offset),
        .eye = plus(drawn.eye, offset),
        .yaw = wrapped_angle(drawn.yaw + angle_between(fading->previous_yaw, fading->yaw, share))};
}
