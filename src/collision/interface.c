#include "collision/interface.h"
#include "collision/processor.h"

static const lope_collision no_collision = {.size = sizeof(lope_collision), .units_per_metre = 100};

lope_result lope_collision_init(lope_collision *collision, size_t size)
{
    lope_collision own = no_collision;
    own.has_avx2 = lope_processor_has_avx2();
    return lope_sized_write(collision, size, &own, sizeof own);
}

lope_result lope_collision_read(const lope_host *host, const lope_collision *theirs, lope_collision *ours)
{
    *ours = no_collision;
    if (lope_sized_read(host, "collision", theirs, ours, sizeof *ours) != LOPE_OK ||
        !lope_check_range(host, "collision.units_per_metre", ours->units_per_metre, 1e-3, 1e4)) {
        return LOPE_ERROR_ARGUMENT;
    }
    if (!ours->gather && !(ours->sweep && ours->overlap && ours->ray)) {
        return REFUSE(host, LOPE_ERROR_ARGUMENT, "collision: set gather, or all of sweep, overlap and ray");
    }
    return LOPE_OK;
}
