#ifndef SIM_RANDOM_H
#define SIM_RANDOM_H

#include <stdint.h>

/* The next of a seeded sequence, uniform from `low` to `high`, by SplitMix64. */
static inline double sim_random(uint64_t *seed, double low, double high)
{
    uint64_t bits = *seed += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return low + (high - low) * ((double)((bits ^ bits >> 31) >> 11) * 0x1p-53);
}

#endif
