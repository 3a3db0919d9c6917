/* The weights of a state machine's states. */
#include "locomotion/tools/state_weights.h"

#include <string.h>

#define MAX_BLENDED_STATES 1024

struct lope_crossfade {
    lope_host host;
    uint32_t count, target;
    double duration;
    bool has_advanced;
    double weights[]; /* Now, and then as many again from before the last advance. */
};

lope_result lope_crossfade_create(const lope_host *host, uint32_t count, uint32_t initial,
                                  lope_crossfade **states)
{
    if (!states) {
        return REFUSE_NULL(host, "states");
    }
    if ((host && !lope_check_host(host)) || !lope_check_range(host, "count", count, 1, MAX_BLENDED_STATES) ||
        !lope_check_range(host, "initial", initial, 0, count - 1)) {
        return LOPE_ERROR_ARGUMENT;
    }
    lope_crossfade *made = lope_host_allocate(host, 1, sizeof *made + 2 * sizeof(double) * count);
    if (!made) {
        return LOPE_ERROR_OUT_OF_MEMORY;
    }
    made->host = host ? *host : (lope_host){0};
    made->count = count;
    made->target = initial;
    made->weights[initial] = 1;
    *states = made;
    return LOPE_OK;
}

void lope_crossfade_destroy(lope_crossfade *states)
{
    if (states) {
        const lope_host host = states->host;
        lope_host_release(&host, states);
    }
}

lope_result lope_crossfade_enter(lope_crossfade *states, uint32_t state, double seconds)
{
    if (!states) {
        return REFUSE_NULL(NULL, "states");
    }
    if (!lope_check_range(&states->host, "state", state, 0, states->count - 1) ||
        !lope_check_range(&states->host, "seconds", seconds, 0, LONGEST_CLIP)) {
        return LOPE_ERROR_ARGUMENT;
    }
    states->target = state;
    states->duration = seconds;
    return LOPE_OK;
}

void lope_crossfade_pass_time(lope_crossfade *states, double seconds)
{
    /* The first advance leaves the old weights at 0, so that the initial state enters in it. */
    if (states->has_advanced) {
        memcpy(states->weights + states->count, states->weights, states->count * sizeof(double));
    }
    states->has_advanced = true;
    shift_weights(states->weights, states->count, states->target, seconds, states->duration);
}

lope_result lope_crossfade_advance(lope_crossfade *states, double seconds)
{
    if (!states) {
        return REFUSE_NULL(NULL, "states");
    }
    if (!lope_check_range(&states->host, "seconds", seconds, 0, LONGEST_FRAME)) {
        return LOPE_ERROR_ARGUMENT;
    }
    lope_crossfade_pass_time(states, seconds);
    return LOPE_OK;
}

double lope_crossfade_weight(const lope_crossfade *states, uint32_t state)
{
    return states && state < states->count ? states->weights[state] : 0;
}

uint32_t lope_crossfade_events(const lope_crossfade *states, uint32_t state)
{
    if (!states || state >= states->count || !states->has_advanced) {
        return 0;
    }
    return weight_events(states->weights[states->count + state], states->weights[state]);
}

double lope_crossfade_curve(const lope_crossfade *states, const double *values)
{
    double sum = 0;
    for (uint32_t i = 0; states && values && i < states->count; i++) {
        sum += states->weights[i] * values[i];
    }
    return sum;
}
