/* The weights of a state machine's states. */
#include "locomotion/state_weights.h"

#include <string.h>

#define MAX_BLENDED_STATES 1024

struct lope_states {
    lope_host host;
    uint32_t count, target;
    double duration;
    bool has_advanced;
    double weights[]; /* Now, and then as many again from before the last advance. */
};

lope_result lope_states_create(const lope_host *host, uint32_t count, uint32_t initial, lope_states **states)
{
    if (!states) {
        return REFUSE_NULL(host, "states");
    }
    if ((host && !lope_check_host(host)) || !lope_check_range(host, "count", count, 1, MAX_BLENDED_STATES) ||
        !lope_check_range(host, "initial", initial, 0, count - 1)) {
        return LOPE_ERROR_ARGUMENT;
    }
    lope_states *made = lope_host_allocate(host, 1, sizeof *made + 2 * sizeof(double) * count);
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

void lope_states_destroy(lope_states *states)
{
    if (states) {
        const lope_host host = states->host;
        lope_host_release(&host, states);
    }
}

lope_result lope_states_enter(lope_states *states, uint32_t state, double seconds)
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

void lope_states_pass_time(lope_states *states, double seconds)
{
    /* The first advance leaves the old weights at 0, so that the initial state enters in it. */
    if (states->has_advanced) {
        memcpy(states->weights + states->count, states->weights, states->count * sizeof(double));
    }
    states->has_advanced = true;
    shift_weights(states->weights, states->count, states->target, seconds, states->duration);
}

lope_result lope_states_advance(lope_states *states, double seconds)
{
    if (!states) {
        return REFUSE_NULL(NULL, "states");
    }
    if (!lope_check_range(&states->host, "seconds", seconds, 0, LONGEST_FRAME)) {
        return LOPE_ERROR_ARGUMENT;
    }
    lope_states_pass_time(states, seconds);
    return LOPE_OK;
}

double lope_states_weight(const lope_states *states, uint32_t state)
{
    return states && state < states->count ? states->weights[state] : 0;
}

uint32_t lope_states_events(const lope_states *states, uint32_t state)
{
    if (!states || state >= states->count || !states->has_advanced) {
        return 0;
    }
    return weight_events(states->weights[states->count + state], states->weights[state]);
}

double lope_states_curve(const lope_states *states, const double *values)
{
    double sum = 0;
    for (uint32_t i = 0; states && values && i < states->count; i++) {
        sum += states->weights[i] * values[i];
    }
    return sum;
}
