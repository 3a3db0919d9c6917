/* Compiles the kernels for each instruction set, and chooses among them. */
#include "collision/lane_contacts.h"

#include "collision/processor.h"

// clang-format off
#if defined(LOPE_HAS_X86_SIMD)
#include <immintrin.h>
/* clang-cl's leaves out what the command line does not ask for. */
#if defined(__clang__) && defined(_MSC_VER)
#include <smmintrin.h>
#include <avxintrin.h>
#endif
#elif defined(LOPE_HAS_NEON)
#include <arm_neon.h>
#elif defined(LOPE_NARROW_SIMD_NAME)
#include <wasm_simd128.h>
#endif
// clang-format on

/* Added to a divisor that may be zero. It is too small to change any other. */
#define TINY_SQUARE 1e-30F

#define KERNEL WIDTH_TARGET static LOPE_INLINE
#define KERNEL_APART WIDTH_TARGET static LOPE_APART

// clang-format off
#include "collision/kernel_names.h"

#define WIDTH 1
#define WIDTH_NAME "scalar"
#define WIDTH_TARGET
#include "collision/kernel_body.h"

#if defined(LOPE_NARROW_SIMD_NAME)
#define WIDTH 4
#define WIDTH_NAME LOPE_NARROW_SIMD_NAME
#define WIDTH_TARGET
#include "collision/kernel_body.h"
#endif

#if defined(LOPE_HAS_X86_SIMD)
#define WIDTH 8
#define WIDTH_NAME "avx2"
#define WIDTH_TARGET LOPE_TARGET_AVX2
#include "collision/kernel_body.h"
#endif

#include "collision/kernel_names.h"
// clang-format on

const kernel_set *lope_kernels_for(lope_simd simd, bool has_avx2)
{
#if defined(LOPE_HAS_X86_SIMD)
    if (simd == LOPE_SIMD_BEST && has_avx2) {
        return &kernels_of_width_8;
    }
#endif
#if defined(LOPE_NARROW_SIMD_NAME)
    if (simd != LOPE_SIMD_NONE) {
        return &kernels_of_width_4;
    }
#endif
    (void)simd, (void)has_avx2;
    return &kernels_of_width_1;
}

const char *lope_simd_name(lope_simd simd)
{
    return lope_kernels_for(simd, lope_processor_has_avx2())->name;
}
