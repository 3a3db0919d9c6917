/* What slots and the layer share with lope_crossfade. */
#ifndef LOPE_LOCOMOTION_TOOLS_STATE_WEIGHTS_H
#define LOPE_LOCOMOTION_TOOLS_STATE_WEIGHTS_H

#include "locomotion/shares.h"

/* Raises one weight at a steady pace, and shrinks the others in proportion so that the sum stays 1. */
static inline void shift_weights(double *weights, uint32_t count, uint32_t target, double seconds,
                                 double duration)
{
    if (weights[target] == 1) {
        return;
    }
    const double risen = greater(risen_weight(weights[target], seconds, duration), weights[target]);
    const double kept = (1 - risen) / (1 - weights[target]);
    for (uint32_t i = 0; i < count; i++) {
        weights[i] = i == target ? risen : weights[i] * kept;
    }
}

static inline uint32_t weight_events(double before, double after)
{
    return (before == 0 && after > 0 ? LOPE_BLEND_EVENT_ENTERED : 0U) |
           (before < 1 && after == 1 ? LOPE_BLEND_EVENT_FULLY_BLENDED : 0U) |
           (before > 0 && after == 0 ? LOPE_BLEND_EVENT_LEFT : 0U);
}

/* lope_crossfade_advance without its checks. LONGEST_CLIP completes any transition. */
void lope_crossfade_pass_time(lope_crossfade *states, double seconds);

#endif
