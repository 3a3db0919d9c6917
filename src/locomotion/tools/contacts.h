/* Finding when a clip's feet are planted. */
#ifndef LOPE_LOCOMOTION_TOOLS_CONTACTS_H
#define LOPE_LOCOMOTION_TOOLS_CONTACTS_H

#include "lope/locomotion.h"

typedef struct foot_sample {
    lope_vec3 velocity;
    double height; /* Over the lowest of that step. */
    bool is_down;
} foot_sample;

typedef struct analysed_clip {
    lope_analysis_def def;
    const lope_track_sample *samples;
    uint32_t count;
    foot_sample *feet[2];
    double ground_speed;
} analysed_clip;

/* Fills `feet` and `ground_speed`. `scratch` has room for `count` numbers. */
void lope_find_contacts(analysed_clip *clip, double *scratch);

/* The sample so many after another: round a loop, or otherwise no farther than the ends. */
static inline uint32_t sample_after(const analysed_clip *clip, uint32_t index, int64_t steps)
{
    const int64_t count = clip->count > 0 ? clip->count : 1;
    const int64_t other = index + steps;
    return (uint32_t)(clip->def.loops ? (other % count + count) % count
                      : other < 0     ? 0
                      : other < count ? other
                                      : count - 1);
}

#endif
