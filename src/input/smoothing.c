/* The modifiers that remember earlier ticks. */
#include "input/input_state.h"

#define NUDGE_SNAP_DISTANCE 0.01
/* smooth_delta only approaches its target. Arriving from this near lets a released action complete. */
#define DELTA_SNAP_DISTANCE 1e-4

/* Short ticks share a sample, so that the samples cover the window at any frame rate. */
static void add_smoothing_sample(smooth_state *state, double window, lope_vec3 value, double seconds)
{
    if (state->samples[0].seconds >= window / (SMOOTHING_SAMPLES - 1)) {
        memmove(state->samples + 1, state->samples, sizeof state->samples - sizeof state->samples[0]);
        state->samples[0].seconds = 0;
    }
    state->samples[0].seconds += seconds;
    state->samples[0].value = between(state->samples[0].value, value, seconds / state->samples[0].seconds);
}

static lope_vec3 run_smooth(smooth_state *state, double window, lope_vec3 value, double seconds)
{
    if (is_zero(value)) {
        *state = (smooth_state){0};
        return value;
    }
    if (seconds > 0) {
        add_smoothing_sample(state, window, value, seconds);
    }
    if (seconds >= window) {
        return value;
    }
    lope_vec3 sum = ZERO_VECTOR;
    double covered = 0;
    for (size_t i = 0; i < SMOOTHING_SAMPLES; i++) {
        const double weight = lesser(state->samples[i].seconds, window - covered);
        sum = advanced(sum, state->samples[i].value, weight);
        covered += weight;
    }
    return covered > DBL_MIN ? scaled(sum, 1 / covered) : value;
}

/* `family` is one of the "in" methods. */
static double eased_in(lope_smoothing family, double t, double exponent)
{
    switch (family) {
    case LOPE_SMOOTHING_CIRCULAR_IN:
        return 1 - square_root(1 - t * t);
    case LOPE_SMOOTHING_EASE_IN:
        return lope_power(t, exponent);
    case LOPE_SMOOTHING_EXPO_IN:
        return lope_power(2, 10 * (t - 1));
    default:
        return 1 - lope_cosine(90 * t);
    }
}

/* Each family lists its methods as in, out, in and out. */
static double eased_share(lope_smoothing method, double t, double exponent)
{
    const unsigned form = (method - LOPE_SMOOTHING_CIRCULAR_IN) % 3U;
    const lope_smoothing family = (lope_smoothing)(method - form);
    if (form == 0) {
        return eased_in(family, t, exponent);
    }
    if (form == 1) {
        return 1 - eased_in(family, 1 - t, exponent);
    }
    return t < 0.5 ? eased_in(family, 2 * t, exponent) / 2 : 1 - eased_in(family, 2 - 2 * t, exponent) / 2;
}

static double smooth_delta_share(const lope_modifier *def, double distance, double seconds)
{
    switch (def->method) {
    case LOPE_SMOOTHING_LERP:
        return def->speed;
    case LOPE_SMOOTHING_INTERP_TO:
        return lesser(1, def->speed * seconds);
    case LOPE_SMOOTHING_CONSTANT:
        return lesser(1, def->speed * seconds / distance);
    default:
        return eased_share(def->method, def->speed, def->exponent.x);
    }
}

static lope_vec3 run_smooth_delta(smooth_delta_state *state, const lope_modifier *def, lope_vec3 value,
                                  double seconds)
{
    const lope_vec3 target = normalized(minus(value, state->previous));
    const double distance = length(minus(target, state->output));
    const bool arrives = def->speed == 0 || distance <= DELTA_SNAP_DISTANCE;
    state->previous = value;
    state->output =
        arrives ? target : between(state->output, target, smooth_delta_share(def, distance, seconds));
    return state->output;
}

static lope_vec3 run_nudge(lope_vec3 *output, double rate, lope_vec3 value, double seconds)
{
    *output = between(*output, value, 1 - lope_exponential(-rate * seconds));
    if (length(minus(value, *output)) <= NUDGE_SNAP_DISTANCE) {
        *output = value;
    }
    return *output;
}

lope_vec3 lope_run_smoothing(rule_run *run, const lope_modifier *def, void *state, lope_vec3 value)
{
    const double seconds = run->input->seconds;
    if (def->type == LOPE_MODIFIER_SMOOTH) {
        return run_smooth(state, def->window, value, seconds);
    }
    return def->type == LOPE_MODIFIER_SMOOTH_DELTA ? run_smooth_delta(state, def, value, seconds)
                                                   : run_nudge(state, def->rate, value, seconds);
}
