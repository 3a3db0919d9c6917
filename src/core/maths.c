/* Each function shrinks its argument by an identity, then sums a Taylor series until the terms fall under
 * the last bit. Only + - * / and sqrt are used, which IEEE 754 defines exactly. */
#include "core/maths.h"

#include <string.h>

/* ln 2 in two parts. The first has few enough bits that its product with an exponent is exact. */
#define LN2_HIGH 0.693147180369123816490
#define LN2_LOW 1.90821492927058770002e-10
#define EXPONENT_BIAS 1023
#define MANTISSA_BITS 52

/* The even and the odd terms are summed side by side, which halves the wait. */
static LOPE_INLINE double polynomial(const double *coefficients, size_t count, double x)
{
    const double square = x * x;
    double sums[2];
    sums[(count - 1) % 2] = coefficients[count - 1];
    sums[count % 2] = coefficients[count - 2];
    for (size_t i = count - 2; i-- > 0;) {
        sums[i % 2] = sums[i % 2] * square + coefficients[i];
    }
    return sums[0] + sums[1] * x;
}

sine_cosine lope_sine_cosine(double degrees)
{
    static const double sine_terms[] = {
        1.0,          -1.0 / 6,        1.0 / 120,        -1.0 / 5040,
        1.0 / 362880, -1.0 / 39916800, 1.0 / 6227020800, -1.0 / 1307674368000};
    static const double cosine_terms[] = {1.0,
                                          -1.0 / 2,
                                          1.0 / 24,
                                          -1.0 / 720,
                                          1.0 / 40320,
                                          -1.0 / 3628800,
                                          1.0 / 479001600,
                                          -1.0 / 87178291200,
                                          1.0 / 20922789888000};
    if (!(fabs(degrees) < 1e15)) {
        return (sine_cosine){0, 1};
    }
    const double quarters = rounded(degrees / 90);
    const double x = (degrees - 90 * quarters) * RADIANS_PER_DEGREE;
    const double sine = x * polynomial(sine_terms, COUNT_OF(sine_terms), x * x);
    const double cosine = polynomial(cosine_terms, COUNT_OF(cosine_terms), x * x);
    switch ((uint64_t)(int64_t)quarters % 4) {
    case 0:
        return (sine_cosine){sine, cosine};
    case 1:
        return (sine_cosine){cosine, 0 - sine};
    case 2:
        return (sine_cosine){0 - sine, -cosine};
    default:
        return (sine_cosine){-cosine, sine};
    }
}

double lope_square_root(double x)
{
    return square_root(greater(x, 0));
}

double lope_sine(double degrees)
{
    return lope_sine_cosine(degrees).sine;
}

double lope_cosine(double degrees)
{
    return lope_sine_cosine(degrees).cosine;
}

/* For 0 <= rise <= run. Turns back by the nearest multiple of 15 degrees first. */
static double first_octant_angle(double rise, double run)
{
    static const double tangents[] = {0, 0.2679491924311227, 0.5773502691896257, 1};
    static const double terms[] = {1.0,       -1.0 / 3, 1.0 / 5,   -1.0 / 7, 1.0 / 9,
                                   -1.0 / 11, 1.0 / 13, -1.0 / 15, 1.0 / 17};
    const int sector = (rise > 0.1317 * run) + (rise > 0.4142 * run) + (rise > 0.7673 * run);
    const double x = (rise - tangents[sector] * run) / (run + tangents[sector] * rise);
    return 15 * sector + DEGREES_PER_RADIAN * x * polynomial(terms, COUNT_OF(terms), x * x);
}

double lope_arctangent(double y, double x)
{
    const double across = fabs(x);
    const double along = fabs(y);
    if (!(across + along > 0)) {
        return 0;
    }
    const double acute =
        along > across ? 90 - first_octant_angle(across, along) : first_octant_angle(along, across);
    const double upper = x < 0 ? 180 - acute : acute;
    return y < 0 ? -upper : upper;
}

double lope_exponential(double x)
{
    static const double terms[] = {1.0,
                                   1.0,
                                   1.0 / 2,
                                   1.0 / 6,
                                   1.0 / 24,
                                   1.0 / 120,
                                   1.0 / 720,
                                   1.0 / 5040,
                                   1.0 / 40320,
                                   1.0 / 362880,
                                   1.0 / 3628800,
                                   1.0 / 39916800,
                                   1.0 / 479001600,
                                   1.0 / 6227020800};
    if (!(x > -708)) {
        return 0;
    }
    x = lesser(x, 709);
    const double doublings = rounded(x / (LN2_HIGH + LN2_LOW));
    const double rest = (x - doublings * LN2_HIGH) - doublings * LN2_LOW;
    const uint64_t bits = (uint64_t)((int64_t)doublings + EXPONENT_BIAS) << MANTISSA_BITS;
    double power_of_two;
    memcpy(&power_of_two, &bits, sizeof bits);
    return power_of_two * polynomial(terms, COUNT_OF(terms), rest);
}

double lope_logarithm(double x)
{
    static const double terms[] = {2.0,      2.0 / 3,  2.0 / 5,  2.0 / 7,  2.0 / 9, 2.0 / 11,
                                   2.0 / 13, 2.0 / 15, 2.0 / 17, 2.0 / 19, 2.0 / 21};
    int exponent;
    double mantissa = frexp(clamped(x, DBL_MIN, DBL_MAX), &exponent);
    if (mantissa * mantissa < 0.5) {
        mantissa *= 2;
        exponent--;
    }
    const double ratio = (mantissa - 1) / (mantissa + 1);
    return exponent * LN2_HIGH +
           (exponent * LN2_LOW + ratio * polynomial(terms, COUNT_OF(terms), ratio * ratio));
}

double lope_power(double base, double exponent)
{
    if (exponent == 0 || exponent == 1 || exponent == 2) {
        return exponent == 0 ? 1 : base * (exponent == 1 ? 1 : base);
    }
    return base > 0 ? lope_exponential(exponent * lope_logarithm(base)) : 0;
}
