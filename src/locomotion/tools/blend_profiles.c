/* Spreading one blend's weight over bones. */
#include "locomotion/shares.h"

static double bone_weight(lope_blend_kind kind, double weight, double factor)
{
    return kind == LOPE_BLEND_TIME_PROFILE ? share_of_time(weight, factor) : lesser(1, weight * factor);
}

lope_result lope_blend_bones(const lope_host *host, lope_blend_kind kind, double weight,
                             const double *factors, uint32_t count, double *weights)
{
    if (!weights && count > 0) {
        return REFUSE_NULL(host, "weights");
    }
    if (!lope_check_range(host, "kind", kind, 0, LOPE_BLEND_MASK) ||
        !lope_check_range(host, "weight", weight, 0, 1)) {
        return LOPE_ERROR_ARGUMENT;
    }
    const double max_factor = kind == LOPE_BLEND_WEIGHT_PROFILE ? DBL_MAX : 1;
    for (uint32_t i = 0; factors && i < count; i++) {
        if (!check_item_range(host, "factors", i, "", factors[i], 0, max_factor)) {
            return LOPE_ERROR_ARGUMENT;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        weights[i] = bone_weight(kind, weight, factors ? factors[i] : 1);
    }
    return LOPE_OK;
}
