#include "collision/processor.h"

#include "core/compiler.h"

#if defined(LOPE_HAS_X86_SIMD)

#if !defined(LOPE_HAS_BUILTINS)
#include <intrin.h>
#endif

/* The four registers, from eax to edx. */
typedef struct processor_answer {
    int registers[4];
} processor_answer;

static processor_answer ask_processor(int leaf)
{
    processor_answer a;
#if defined(LOPE_HAS_BUILTINS)
    __asm__("cpuid"
            : "=a"(a.registers[0]), "=b"(a.registers[1]), "=c"(a.registers[2]), "=d"(a.registers[3])
            : "a"(leaf), "c"(0));
#else
    __cpuidex(a.registers, leaf, 0);
#endif
    return a;
}

/* A bit for each kind of register that the system saves. */
static uint32_t saved_registers(void)
{
#if defined(LOPE_HAS_BUILTINS)
    uint32_t low;
    uint32_t high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
#else
    return (uint32_t)_xgetbv(0);
#endif
}

bool lope_processor_has_avx2(void)
{
    const int avx_and_xgetbv = 1 << 28 | 1 << 27;
    const uint32_t sse_and_avx = 6;
    const int avx2 = 1 << 5;
    return ask_processor(0).registers[0] >= 7 &&
           (ask_processor(1).registers[2] & avx_and_xgetbv) == avx_and_xgetbv &&
           (saved_registers() & sse_and_avx) == sse_and_avx && (ask_processor(7).registers[1] & avx2);
}

#else

bool lope_processor_has_avx2(void)
{
    return false;
}

#endif
