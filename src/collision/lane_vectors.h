/* Three lanes at a time. */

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
    return (lanes3){sub(a.x, b.x), sub(a.y, b.y), sub(a.z, b.z)};
}

KERNEL lanes3 lanes3_scaled(lanes3 v, lanes factor)
{
    return (lanes3){mul(v.x, factor), mul(v.y, factor), mul(v.z, factor)};
}

KERNEL lanes3 lanes3_advanced(lanes3 from, lanes3 direction, lanes amount)
{
    return (lanes3){add(from.x, mul(direction.x, amount)), add(from.y, mul(direction.y, amount)),
                    add(from.z, mul(direction.z, amount))};
}

KERNEL lanes lanes3_dot(lanes3 a, lanes3 b)
{
    return add(add(mul(a.x, b.x), mul(a.y, b.y)), mul(a.z, b.z));
}

KERNEL lanes3 lanes3_cross(lanes3 a, lanes3 b)
{
    return (lanes3){sub(mul(a.y, b.z), mul(a.z, b.y)), sub(mul(a.z, b.x), mul(a.x, b.z)),
                    sub(mul(a.x, b.y), mul(a.y, b.x))};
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
