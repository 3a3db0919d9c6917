#include "net/fading.h"

/* Ends an exponential fade before its numbers turn denormal and slow: e^-30 of any offset is invisible. */
#define FADING_TIME_CONSTANTS 30

void lope_fading_hide(net_fading *fading, const lope_net_def *def, net_placement jump)
{
    if (is_zero(jump.position) && jump.yaw == 0) {
        return;
    }
    if (def->smoothing == LOPE_NET_SMOOTHING_OFF || length(jump.position) > def->snap_distance) {
        fading->current = (net_placement){0};
        return;
    }
    fading->current.position = limited(minus(fading->current.position, jump.position), def->max_offset);
    fading->current.yaw = wrapped_angle(fading->current.yaw - jump.yaw);
    fading->age = 0;
}

/* The share of an offset that outlasts the next tick. */
static double fading_share_kept(const net_fading *fading, const lope_net_def *def, double smoothing_time)
{
    if (def->smoothing == LOPE_NET_SMOOTHING_LINEAR) {
        const double time_left = smoothing_time - fading->age;
        return time_left > def->tick_seconds ? 1 - def->tick_seconds / time_left : 0;
    }
    const bool is_spent = fading->age >= FADING_TIME_CONSTANTS * smoothing_time;
    return is_spent ? 0 : lope_exponential(-def->tick_seconds / smoothing_time);
}

void lope_fading_fade(net_fading *fading, const lope_net_def *def)
{
    fading->current.position =
        scaled(fading->current.position, fading_share_kept(fading, def, def->position_smoothing));
    fading->current.yaw *= fading_share_kept(fading, def, def->yaw_smoothing);
    fading->age += def->tick_seconds;
}

lope_drawn lope_fading_drawn(const net_fading *fading, const lope_character *character, double fraction)
{
    const double share = clamped(fraction, 0, 1);
    const lope_vec3 offset = between(fading->previous.position, fading->current.position, share);
    const lope_drawn drawn = lope_character_drawn(character, fraction);
    return (lope_drawn){
        .position = plus(drawn.position, offset),
        .smoothed = plus(drawn.smoothed, offset),
        .eye = plus(drawn.eye, offset),
        .yaw = wrapped_angle(drawn.yaw + angle_between(fading->previous.yaw, fading->current.yaw, share))};
}
