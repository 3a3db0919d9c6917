/* Every compiler extension that lope uses, each with a plain C fallback. Every source file includes this
 * before its first function, through any other private header. */
#ifndef LOPE_CORE_COMPILER_H
#define LOPE_CORE_COMPILER_H

#include <float.h>
#include <stdint.h>

#if defined(__FAST_MATH__) || defined(_M_FP_FAST) || defined(__ASSOCIATIVE_MATH__) || \
    defined(__RECIPROCAL_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error \
    "lope cannot be built with fast maths: it reorders arithmetic, which breaks bit-exact results, and drops NaN checks"
#endif

#if defined(FLT_EVAL_METHOD) && (FLT_EVAL_METHOD == 1 || FLT_EVAL_METHOD == 2)
#error \
    "lope cannot be built with x87 arithmetic: its extra precision breaks bit-exact results. Use -msse2 -mfpmath=sse"
#endif

/* The source may be built under a host's flags, so it turns fused multiply-add off by itself. */
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(__GNUC__) && defined(__FP_FAST_FMA)
/* gcc 12's vectoriser fuses what looks like a complex product, even with contraction off. */
#pragma GCC optimize("fp-contract=off", "no-tree-loop-vectorize", "no-tree-slp-vectorize")
#elif defined(__GNUC__) && !defined(LOPE_CONTRACTION_IS_OFF)
#pragma GCC optimize("fp-contract=off")
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#endif

#if (defined(__GNUC__) || defined(__clang__)) && !defined(LOPE_PLAIN_C)
#define LOPE_HAS_BUILTINS
#define LOPE_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#define LOPE_INLINE inline __attribute__((always_inline))
#define LOPE_APART __attribute__((noinline))
#define LOPE_RARE __attribute__((noinline, cold))
#define LOPE_PREFETCH(address) __builtin_prefetch(address)
#define LOPE_TARGET_AVX2 __attribute__((target("avx2")))
#elif defined(_MSC_VER) && !defined(LOPE_PLAIN_C)
#define LOPE_PRINTF(format_index)
#define LOPE_INLINE __forceinline
#define LOPE_APART __declspec(noinline)
#define LOPE_RARE __declspec(noinline)
#define LOPE_PREFETCH(address) ((void)(address))
#define LOPE_TARGET_AVX2
#else
#define LOPE_PRINTF(format_index)
#define LOPE_INLINE inline
#define LOPE_APART
#define LOPE_RARE
#define LOPE_PREFETCH(address) ((void)(address))
#endif

#if defined(LOPE_PLAIN_C)
#elif defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define LOPE_HAS_X86_SIMD
#define LOPE_NARROW_SIMD_NAME "sse2"
#elif defined(__aarch64__) || defined(_M_ARM64)
#define LOPE_HAS_NEON
#define LOPE_NARROW_SIMD_NAME "neon"
#elif defined(__wasm_simd128__)
#define LOPE_NARROW_SIMD_NAME "simd128"
#endif

/* The index of the lowest bit that is set. One must be. */
static inline uint32_t lowest_bit(uint32_t bits)
{
#if defined(LOPE_HAS_BUILTINS)
    return (uint32_t)__builtin_ctz(bits);
#else
    uint32_t index = 0;
    while (!(bits >> index & 1)) {
        index++;
    }
    return index;
#endif
}

/* Likewise. */
static inline uint32_t highest_bit(uint32_t bits)
{
#if defined(LOPE_HAS_BUILTINS)
    return 31 - (uint32_t)__builtin_clz(bits);
#else
    uint32_t index = 0;
    while (bits >>= 1) {
        index++;
    }
    return index;
#endif
}

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#endif
