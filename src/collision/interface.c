#include "collision/interface.h"

static const lope_collision no_collision = {.size = sizeof(lope_collision), .units_per_metre = 100};

lope_result lope_collision_init(lope_collision *collision, size_t size)
{
    return lope_sized_write(collision, size, &no_collision, sizeof no_collision);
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
