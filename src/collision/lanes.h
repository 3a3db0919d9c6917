/* The few operations on lanes that C's operators do not give. They are defined anew for each value
 * of WIDTH. Each must round as the scalar one does, so none is an estimate or a fused multiply-add. */

#if WIDTH == 1

typedef float lanes;
typedef int32_t lane_mask;
#define lanes_of(value) (value)
#define lanes_at(address) (*(address))
#define lanes_from(rows, i) ((rows)[0][i])
#define lanes_root(a) sqrtf(a)
#define lanes_where(mask, a, b) ((mask) ? (a) : (b))
#define lanes_min(a, b) lesser_float(a, b)
#define lanes_max(a, b) greater_float(a, b)
#define lanes_store(address, a) (*(address) = (a))
#define bits_of(mask) ((uint32_t)(mask))

#elif WIDTH == 8

typedef __m256 lanes;
typedef __typeof__(_mm256_set1_ps(0) < _mm256_set1_ps(1)) lane_mask;
#define lanes_of(value) _mm256_set1_ps(value)
#define lanes_at(address) _mm256_loadu_ps(address)
#define lanes_from(rows, i)                                                                      \
    ((lanes){(rows)[0][i], (rows)[1][i], (rows)[2][i], (rows)[3][i], (rows)[4][i], (rows)[5][i], \
             (rows)[6][i], (rows)[7][i]})
#define lanes_root(a) _mm256_sqrt_ps(a)
#define lanes_where(mask, a, b) _mm256_blendv_ps(b, a, (lanes)(mask))
#define lanes_min(a, b) _mm256_min_ps(a, b)
#define lanes_max(a, b) _mm256_max_ps(a, b)
#define lanes_store(address, a) _mm256_storeu_ps(address, a)
#define bits_of(mask) ((uint32_t)_mm256_movemask_ps((lanes)(mask)))

#elif defined(LOPE_HAS_X86_SIMD)

typedef __m128 lanes;
typedef __typeof__(_mm_set1_ps(0) < _mm_set1_ps(1)) lane_mask;
#define lanes_of(value) _mm_set1_ps(value)
#define lanes_at(address) _mm_loadu_ps(address)
#define lanes_from(rows, i) ((lanes){(rows)[0][i], (rows)[1][i], (rows)[2][i], (rows)[3][i]})
#define lanes_root(a) _mm_sqrt_ps(a)
#define lanes_where(mask, a, b) _mm_or_ps(_mm_and_ps((lanes)(mask), a), _mm_andnot_ps((lanes)(mask), b))
#define lanes_min(a, b) _mm_min_ps(a, b)
#define lanes_max(a, b) _mm_max_ps(a, b)
#define lanes_store(address, a) _mm_storeu_ps(address, a)
#define bits_of(mask) ((uint32_t)_mm_movemask_ps((lanes)(mask)))

#else

typedef float32x4_t lanes;
typedef __typeof__(vdupq_n_f32(0) < vdupq_n_f32(1)) lane_mask;
#define lanes_of(value) vdupq_n_f32(value)
#define lanes_at(address) vld1q_f32(address)
#define lanes_from(rows, i) ((lanes){(rows)[0][i], (rows)[1][i], (rows)[2][i], (rows)[3][i]})
#define lanes_root(a) vsqrtq_f32(a)
#define lanes_where(mask, a, b) vbslq_f32((uint32x4_t)(mask), a, b)
/* NEON's own minimum and maximum treat the two zeros differently from every other set. */
#define lanes_min(a, b) lanes_where((a) < (b), a, b)
#define lanes_max(a, b) lanes_where((a) > (b), a, b)
#define lanes_store(address, a) vst1q_f32(address, a)
#define bits_of(mask) vaddvq_u32(vandq_u32((uint32x4_t)(mask), (uint32x4_t){1, 2, 4, 8}))

#endif

typedef struct lanes3 {
    lanes x, y, z;
} lanes3;

KERNEL lanes3 lanes3_of(const float parts[3])
{
    return (lanes3){lanes_of(parts[0]), lanes_of(parts[1]), lanes_of(parts[2])};
}

KERNEL lanes3 lanes3_at(const float parts[3][BATCH_SIZE], uint32_t lane)
{
    return (lanes3){lanes_at(&parts[0][lane]), lanes_at(&parts[1][lane]), lanes_at(&parts[2][lane])};
}

/* Each lane takes three floats from its own row, starting at `first`. */
KERNEL lanes3 lanes3_from(const float *const rows[WIDTH], size_t first)
{
    return (lanes3){lanes_from(rows, first), lanes_from(rows, first + 1), lanes_from(rows, first + 2)};
}

KERNEL void lanes3_store(float parts[3][BATCH_SIZE], uint32_t lane, lanes3 v)
{
    lanes_store(&parts[0][lane], v.x);
    lanes_store(&parts[1][lane], v.y);
    lanes_store(&parts[2][lane], v.z);
}

KERNEL lanes3 lanes3_minus(lanes3 a, lanes3 b)
{
    return (lanes3){a.x - b.x, a.y - b.y, a.z - b.z};
}

KERNEL lanes3 lanes3_scaled(lanes3 v, lanes factor)
{
    return (lanes3){v.x * factor, v.y * factor, v.z * factor};
}

KERNEL lanes3 lanes3_advanced(lanes3 from, lanes3 direction, lanes amount)
{
    return (lanes3){from.x + direction.x * amount, from.y + direction.y * amount,
                    from.z + direction.z * amount};
}

KERNEL lanes lanes3_dot(lanes3 a, lanes3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

KERNEL lanes3 lanes3_cross(lanes3 a, lanes3 b)
{
    return (lanes3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

KERNEL lanes3 lanes3_where(lane_mask mask, lanes3 a, lanes3 b)
{
    return (lanes3){lanes_where(mask, a.x, b.x), lanes_where(mask, a.y, b.y), lanes_where(mask, a.z, b.z)};
}

KERNEL lanes3 lanes3_least(lanes3 a, lanes3 b)
{
    return (lanes3){lanes_min(a.x, b.x), lanes_min(a.y, b.y), lanes_min(a.z, b.z)};
}

KERNEL lanes3 lanes3_most(lanes3 a, lanes3 b)
{
    return (lanes3){lanes_max(a.x, b.x), lanes_max(a.y, b.y), lanes_max(a.z, b.z)};
}

KERNEL lanes lanes_clamped(lanes value, lanes high)
{
    const lanes at_least_zero = lanes_max(value, lanes_of(0));
    return lanes_min(at_least_zero, high);
}
