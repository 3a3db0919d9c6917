/* Shares, ramps and smoothing, which all of the layer uses. */
#ifndef LOPE_LOCOMOTION_SHARES_H
#define LOPE_LOCOMOTION_SHARES_H

#include "core/check.h"
#include "core/vector.h"
#include "lope/locomotion.h"

/* Sums of tick lengths fall a few bits short of the time that they stand for. */
#define TIMER_TOLERANCE 1e-9
#define LONGEST_FRAME 10.0
#define LARGEST_ANGLE 1e9
/* Bounds on clips and blends that keep every quotient of two of them finite. */
#define SHORTEST_CLIP 1e-6
#define LONGEST_CLIP 1e6
#define FASTEST_CLIP 1e3
/* A blended curve counts as 1 from here on. */
#define FULL_CURVE 0.99

static inline double as_share(double value)
{
    return clamped(value, 0, 1);
}

static inline bool has_run_out(double elapsed, double duration)
{
    return elapsed >= duration - TIMER_TOLERANCE;
}

/* Exactly 1 at the end, also for a duration of 0. */
static inline double share_of_time(double elapsed, double duration)
{
    return has_run_out(elapsed, duration) ? 1 : elapsed / duration;
}

/* A weight that takes `duration` to rise from 0 to 1, `seconds` later. */
static inline double risen_weight(double weight, double seconds, double duration)
{
    return share_of_time(weight * duration + seconds, duration);
}

static inline double fallen_weight(double weight, double seconds, double duration)
{
    return 1 - risen_weight(1 - weight, seconds, duration);
}

static inline double counted_down(double time_left, double seconds)
{
    return has_run_out(seconds, time_left) ? 0 : time_left - seconds;
}

static inline double smoothstep_of(double share)
{
    const double x = as_share(share);
    return x * x * (3 - 2 * x);
}

static inline double smoothing_share(double smoothing, double seconds)
{
    return lesser(1, smoothing * seconds);
}

/* Lands on the target at last, rather than decaying into subnormal numbers, which are slow. */
static inline double eased(double value, double target, double share)
{
    const double too_close_to_tell = 1e-12;
    return fabs(target - value) < too_close_to_tell ? target : mixed(value, target, share);
}

static inline double ramp_value(const lope_ramp *ramp, double x)
{
    if (x <= ramp->low || x >= ramp->high) {
        return x <= ramp->low ? ramp->at_low : ramp->at_high;
    }
    return mixed(ramp->at_low, ramp->at_high, (x - ramp->low) / (ramp->high - ramp->low));
}

static inline double units_per_centimetre(const lope_space *space)
{
    return space->units_per_metre / 100;
}

/* Logs "`list`[`index`].`field` is ..." for a value out of range. */
static inline bool check_item_range(const lope_host *host, const char *list, uint32_t index,
                                    const char *field, double value, double low, double high)
{
    if (value >= low && value <= high) {
        return true;
    }
    lope_log(host, LOPE_ERROR_ARGUMENT, "%s[%u]%s is %g, but must be from %g to %g", list, (unsigned)index,
             field, value, low, high);
    return false;
}

#endif
