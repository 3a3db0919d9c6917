/* The operations on lanes, defined anew for each value of WIDTH. Each must round as the scalar one does, so
 * none is an estimate or a fused multiply-add. MSVC has no operators for vectors, so the kernels use these
 * alone. The scalar lane is a struct, which makes every compiler hold them to that. */

#if WIDTH == 1

typedef struct {
    float value;
} lanes;
typedef int32_t lane_mask;
#define lanes_of(number) ((lanes){number})
#define lanes_at(address) lanes_of(*(address))
#define lanes_from(rows, i) lanes_of((rows)[0][i])
#define lanes_store(address, a) (*(address) = (a).value)
#define lanes_root(a) lanes_of((float)square_root((a).value))
#define lanes_where(mask, a, b) ((mask) ? (a) : (b))
#define lanes_min(a, b) lanes_of(lesser_float((a).value, (b).value))
#define lanes_max(a, b) lanes_of(greater_float((a).value, (b).value))
#define add(a, b) lanes_of((a).value + (b).value)
#define sub(a, b) lanes_of((a).value - (b).value)
#define mul(a, b) lanes_of((a).value *(b).value)
#define over(a, b) lanes_of((a).value / (b).value)
#define negated(a) lanes_of(-(a).value)
#define below(a, b) ((a).value < (b).value)
#define at_most(a, b) ((a).value <= (b).value)
#define both(a, b) ((a) & (b))
#define either(a, b) ((a) | (b))
#define bits_of(mask) ((uint32_t)(mask))

#elif WIDTH == 8

typedef __m256 lanes;
typedef __m256 lane_mask;
#define lanes_of(number) _mm256_set1_ps(number)
#define lanes_at(address) _mm256_loadu_ps(address)
#define lanes_from(rows, i)                                                                            \
    _mm256_setr_ps((rows)[0][i], (rows)[1][i], (rows)[2][i], (rows)[3][i], (rows)[4][i], (rows)[5][i], \
                   (rows)[6][i], (rows)[7][i])
#define lanes_store(address, a) _mm256_storeu_ps(address, a)
#define lanes_root(a) _mm256_sqrt_ps(a)
#define lanes_where(mask, a, b) _mm256_blendv_ps(b, a, mask)
#define lanes_min(a, b) _mm256_min_ps(a, b)
#define lanes_max(a, b) _mm256_max_ps(a, b)
#define add(a, b) _mm256_add_ps(a, b)
#define sub(a, b) _mm256_sub_ps(a, b)
#define mul(a, b) _mm256_mul_ps(a, b)
#define over(a, b) _mm256_div_ps(a, b)
#define negated(a) _mm256_xor_ps(a, lanes_of(-0.0F))
#define below(a, b) _mm256_cmp_ps(a, b, _CMP_LT_OQ)
#define at_most(a, b) _mm256_cmp_ps(a, b, _CMP_LE_OQ)
#define both(a, b) _mm256_and_ps(a, b)
#define either(a, b) _mm256_or_ps(a, b)
#define bits_of(mask) ((uint32_t)_mm256_movemask_ps(mask))

#elif defined(LOPE_HAS_X86_SIMD)

typedef __m128 lanes;
typedef __m128 lane_mask;
#define lanes_of(number) _mm_set1_ps(number)
#define lanes_at(address) _mm_loadu_ps(address)
#define lanes_from(rows, i) _mm_setr_ps((rows)[0][i], (rows)[1][i], (rows)[2][i], (rows)[3][i])
#define lanes_store(address, a) _mm_storeu_ps(address, a)
#define lanes_root(a) _mm_sqrt_ps(a)
#define lanes_where(mask, a, b) _mm_or_ps(_mm_and_ps(mask, a), _mm_andnot_ps(mask, b))
#define lanes_min(a, b) _mm_min_ps(a, b)
#define lanes_max(a, b) _mm_max_ps(a, b)
#define add(a, b) _mm_add_ps(a, b)
#define sub(a, b) _mm_sub_ps(a, b)
#define mul(a, b) _mm_mul_ps(a, b)
#define over(a, b) _mm_div_ps(a, b)
#define negated(a) _mm_xor_ps(a, lanes_of(-0.0F))
#define below(a, b) _mm_cmplt_ps(a, b)
#define at_most(a, b) _mm_cmple_ps(a, b)
#define both(a, b) _mm_and_ps(a, b)
#define either(a, b) _mm_or_ps(a, b)
#define bits_of(mask) ((uint32_t)_mm_movemask_ps(mask))

#elif defined(LOPE_HAS_NEON)

typedef float32x4_t lanes;
typedef uint32x4_t lane_mask;
#define lanes_of(number) vdupq_n_f32(number)
#define lanes_at(address) vld1q_f32(address)
#define lanes_from(rows, i)                                                                                  \
    vsetq_lane_f32((rows)[3][i],                                                                             \
                   vsetq_lane_f32((rows)[2][i], vsetq_lane_f32((rows)[1][i], lanes_of((rows)[0][i]), 1), 2), \
                   3)
#define lanes_store(address, a) vst1q_f32(address, a)
#define lanes_root(a) vsqrtq_f32(a)
#define lanes_where(mask, a, b) vbslq_f32(mask, a, b)
/* NEON's own minimum and maximum treat the two zeros differently from every other set. */
#define lanes_min(a, b) lanes_where(below(a, b), a, b)
#define lanes_max(a, b) lanes_where(below(b, a), a, b)
#define add(a, b) vaddq_f32(a, b)
#define sub(a, b) vsubq_f32(a, b)
#define mul(a, b) vmulq_f32(a, b)
#define over(a, b) vdivq_f32(a, b)
#define negated(a) vnegq_f32(a)
#define below(a, b) vcltq_f32(a, b)
#define at_most(a, b) vcleq_f32(a, b)
#define both(a, b) vandq_u32(a, b)
#define either(a, b) vorrq_u32(a, b)
static const uint32_t bit_of_lane[] = {1, 2, 4, 8};
#define bits_of(mask) vaddvq_u32(vandq_u32(mask, vld1q_u32(bit_of_lane)))

#else

typedef v128_t lanes;
typedef v128_t lane_mask;
#define lanes_of(number) wasm_f32x4_splat(number)
#define lanes_at(address) wasm_v128_load(address)
#define lanes_from(rows, i) wasm_f32x4_make((rows)[0][i], (rows)[1][i], (rows)[2][i], (rows)[3][i])
#define lanes_store(address, a) wasm_v128_store(address, a)
#define lanes_root(a) wasm_f32x4_sqrt(a)
#define lanes_where(mask, a, b) wasm_v128_bitselect(a, b, mask)
/* These give their first argument on a tie, where the others give the second. */
#define lanes_min(a, b) wasm_f32x4_pmin(b, a)
#define lanes_max(a, b) wasm_f32x4_pmax(b, a)
#define add(a, b) wasm_f32x4_add(a, b)
#define sub(a, b) wasm_f32x4_sub(a, b)
#define mul(a, b) wasm_f32x4_mul(a, b)
#define over(a, b) wasm_f32x4_div(a, b)
#define negated(a) wasm_f32x4_neg(a)
#define below(a, b) wasm_f32x4_lt(a, b)
#define at_most(a, b) wasm_f32x4_le(a, b)
#define both(a, b) wasm_v128_and(a, b)
#define either(a, b) wasm_v128_or(a, b)
#define bits_of(mask) ((uint32_t)wasm_i32x4_bitmask(mask))

#endif

#define above(a, b) below(b, a)
#define at_least(a, b) at_most(b, a)
