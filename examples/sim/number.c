/* printf would take several times as long over a row of the trace as lope takes to simulate it. */
#include "number.h"

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

/* Between these, a double is a whole number and a fraction that leaves room in 64 bits to be multiplied
 * by 10. */
static const double SMALLEST_QUICK = 0x1p-7;
static const double LARGEST_QUICK = 0x1p52;

char *sim_put_whole(char *text, uint64_t value)
{
    char digits[20];
    size_t first = sizeof digits;
    do {
        digits[--first] = (char)('0' + value % 10);
        value /= 10;
    } while (value);
    memcpy(text, digits + first, sizeof digits - first);
    return text + sizeof digits - first;
}

/* Steele and White's method: it stops at the first digit that tells the value from its neighbours. `fraction`
 * counts half the gap between doubles, of which there are 2^bits in 1. */
static char *put_fraction(char *text, uint64_t fraction, int bits)
{
    const uint64_t one = (uint64_t)1 << bits;
    *text++ = '.';
    for (uint64_t margin = 10;; margin *= 10) {
        const uint64_t digit = fraction * 10 >> bits;
        fraction = fraction * 10 & (one - 1);
        const bool may_round_down = fraction < margin;
        const bool may_round_up = one - fraction < margin;
        const bool rounds_up = may_round_up && (!may_round_down || fraction > one / 2);
        *text++ = (char)('0' + digit + rounds_up);
        if (may_round_down || may_round_up) {
            return text;
        }
    }
}

char *sim_put_number(char *text, double value)
{
    const double size = fabs(value);
    if (size == 0) {
        *text = '0';
        return text + 1;
    }
    if (!(size >= SMALLEST_QUICK && size < LARGEST_QUICK)) {
        return text + snprintf(text, SIM_NUMBER_BYTES, "%.17g", value);
    }
    if (value < 0) {
        *text++ = '-';
    }
    uint64_t pattern = 0;
    memcpy(&pattern, &size, sizeof pattern);
    const int bits = 1076 - (int)(pattern >> 52);
    const uint64_t halves = ((pattern & (((uint64_t)1 << 52) - 1)) | (uint64_t)1 << 52) << 1;
    const uint64_t fraction = halves & (((uint64_t)1 << bits) - 1);
    text = sim_put_whole(text, halves >> bits);
    return fraction ? put_fraction(text, fraction, bits) : text;
}
