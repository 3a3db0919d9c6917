/* Arithmetic on single numbers that gives the same bits everywhere. */
#ifndef LOPE_CORE_MATHS_H
#define LOPE_CORE_MATHS_H

#include "core/compiler.h"
#include "lope/core.h"

#include <math.h>

#if defined(_WIN32) && (defined(__SSE2__) || (defined(_M_X64) && !defined(_M_ARM64EC)))
#include <emmintrin.h>

/* mingw-w64's sqrt is the x87's, which rounds twice. */
static inline double square_root(double value)
{
    const __m128d lane = _mm_set_sd(value);
    return _mm_cvtsd_f64(_mm_sqrt_sd(lane, lane));
}
#else
static inline double square_root(double value)
{
    return sqrt(value);
}
#endif

#define RADIANS_PER_DEGREE 0.017453292519943295
#define DEGREES_PER_RADIAN 57.29577951308232

/* fmin and fmax may return either zero when given both. These do not. */
static inline double lesser(double a, double b)
{
    return a < b ? a : b;
}

static inline double greater(double a, double b)
{
    return a > b ? a : b;
}

static inline double clamped(double value, double low, double high)
{
    return lesser(greater(value, low), high);
}

static inline double squared(double value)
{
    return value * value;
}

static inline double mixed(double from, double to, double share)
{
    return from + (to - from) * share;
}

/* The nearest whole number, for values under 2^51. */
static inline double rounded(double value)
{
    const double no_room_for_a_fraction = 6755399441055744.0;
    return (value + no_room_for_a_fraction) - no_room_for_a_fraction;
}

/* The same angle, above -180 and up to 180. */
static inline double wrapped_angle(double degrees)
{
    if (degrees > -180 && degrees <= 180) {
        return degrees;
    }
    const double wrapped = degrees - 360 * rounded(degrees / 360);
    return wrapped <= -180 ? wrapped + 360 : wrapped;
}

typedef struct sine_cosine {
    double sine, cosine;
} sine_cosine;

sine_cosine lope_sine_cosine(double degrees);
/* For a base of 0 or more. */
double lope_power(double base, double exponent);

#endif
