/* Testing eight boxes against one.
 *
 * A box is six bounds: its least x, y and z, then its greatest x, y and z negated. A question is six limits:
 * its greatest x, y and z, then its least negated. The two overlap if no bound is above its limit, and the
 * box around several is the least of each bound. */
#ifndef LOPE_SCENE_BOX_LANES_H
#define LOPE_SCENE_BOX_LANES_H

#include "core/compiler.h"

#include <stddef.h>
#include <stdint.h>

#if defined(LOPE_HAS_X86_SIMD)
#include <emmintrin.h>
#endif

enum {
    BOX_BOUNDS = 6,
    BOX_LANES = 8
};

#if defined(LOPE_HAS_X86_SIMD)

/* Each limit is repeated for every lane. */
typedef struct short_limits {
    __m128i rows[BOX_BOUNDS];
} short_limits;

static LOPE_INLINE short_limits short_limits_of(const int16_t *limits)
{
    return (short_limits){{_mm_set1_epi16(limits[0]), _mm_set1_epi16(limits[1]), _mm_set1_epi16(limits[2]),
                           _mm_set1_epi16(limits[3]), _mm_set1_epi16(limits[4]), _mm_set1_epi16(limits[5])}};
}

static LOPE_INLINE __m128i shorts_above(const int16_t *bounds, size_t stride, const short_limits *limits,
                                        size_t row)
{
    return _mm_cmpgt_epi16(_mm_loadu_si128((const __m128i *)(bounds + row * stride)), limits->rows[row]);
}

/* A bit for each of the boxes that overlaps. Their bounds lie in six rows, `stride` apart. */
static LOPE_INLINE uint32_t short_boxes_met(const int16_t *bounds, size_t stride, const short_limits *limits)
{
    const __m128i x =
        _mm_or_si128(shorts_above(bounds, stride, limits, 0), shorts_above(bounds, stride, limits, 3));
    const __m128i y =
        _mm_or_si128(shorts_above(bounds, stride, limits, 1), shorts_above(bounds, stride, limits, 4));
    const __m128i z =
        _mm_or_si128(shorts_above(bounds, stride, limits, 2), shorts_above(bounds, stride, limits, 5));
    const __m128i apart = _mm_or_si128(_mm_or_si128(x, y), z);
    return ~(uint32_t)_mm_movemask_epi8(_mm_packs_epi16(apart, apart)) & 0xFF;
}

static LOPE_INLINE __m128 floats_within(const float *bounds, const float *limits, size_t row)
{
    return _mm_cmple_ps(_mm_loadu_ps(bounds + row * BOX_LANES), _mm_set1_ps(limits[row]));
}

static LOPE_INLINE uint32_t four_float_boxes_met(const float *bounds, const float *limits)
{
    const __m128 x = _mm_and_ps(floats_within(bounds, limits, 0), floats_within(bounds, limits, 3));
    const __m128 y = _mm_and_ps(floats_within(bounds, limits, 1), floats_within(bounds, limits, 4));
    const __m128 z = _mm_and_ps(floats_within(bounds, limits, 2), floats_within(bounds, limits, 5));
    return (uint32_t)_mm_movemask_ps(_mm_and_ps(_mm_and_ps(x, y), z));
}

/* The same, for rows of BOX_LANES floats. */
static LOPE_INLINE uint32_t float_boxes_met(const float *bounds, const float *limits)
{
    return four_float_boxes_met(bounds, limits) | four_float_boxes_met(bounds + 4, limits) << 4;
}

#else

typedef struct short_limits {
    int16_t rows[BOX_BOUNDS];
} short_limits;

static inline short_limits short_limits_of(const int16_t *limits)
{
    return (short_limits){{limits[0], limits[1], limits[2], limits[3], limits[4], limits[5]}};
}

static inline uint32_t lanes_not_apart(const uint16_t *apart)
{
    uint32_t met = 0;
    for (uint32_t lane = 0; lane < BOX_LANES; lane++) {
        met |= (uint32_t)(apart[lane] == 0) << lane;
    }
    return met;
}

static inline uint32_t short_boxes_met(const int16_t *bounds, size_t stride, const short_limits *limits)
{
    uint16_t apart[BOX_LANES] = {0};
    for (size_t row = 0; row < BOX_BOUNDS; row++) {
        for (size_t lane = 0; lane < BOX_LANES; lane++) {
            apart[lane] |= (uint16_t)(bounds[row * stride + lane] > limits->rows[row]);
        }
    }
    return lanes_not_apart(apart);
}

static inline uint32_t float_boxes_met(const float *bounds, const float *limits)
{
    uint16_t apart[BOX_LANES] = {0};
    for (size_t row = 0; row < BOX_BOUNDS; row++) {
        for (size_t lane = 0; lane < BOX_LANES; lane++) {
            apart[lane] |= (uint16_t) !(bounds[row * BOX_LANES + lane] <= limits[row]);
        }
    }
    return lanes_not_apart(apart);
}

#endif

/* Clears the lowest set bit, and returns its number. */
static LOPE_INLINE uint32_t take_lowest_lane(uint32_t *lanes)
{
    const uint32_t lane = lowest_bit(*lanes);
    *lanes &= *lanes - 1;
    return lane;
}

#endif
