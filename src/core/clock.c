#include "core/check.h"
#include "core/maths.h"

/* Frames that sum to a tick on paper can fall short of it by a rounding error. */
#define CLOCK_ROUNDING 1e-9

struct lope_clock {
    lope_clock_def def;
    double ticks_owed;
};

static const lope_clock_def clock_defaults = {.tick_seconds = 1.0 / 60, .max_ticks = 8};

lope_result lope_clock_def_init(lope_clock_def *def, size_t size)
{
    return lope_sized_write(def, size, &clock_defaults, sizeof clock_defaults);
}

lope_result lope_clock_create(const lope_clock_def *def, lope_clock **clock)
{
    lope_clock_def whole = clock_defaults;
    if ((def && lope_sized_read(NULL, "def", def, &whole, sizeof whole) != LOPE_OK) ||
        !lope_check_host(&whole.host) ||
        !lope_check_range(&whole.host, "tick_seconds", whole.tick_seconds, 1e-6, 10) ||
        !lope_check_range(&whole.host, "max_ticks", whole.max_ticks, 1, UINT32_MAX)) {
        return LOPE_ERROR_ARGUMENT;
    }
    if (!clock) {
        return REFUSE_NULL(&whole.host, "clock");
    }
    lope_clock *made = lope_host_allocate(&whole.host, 1, sizeof *made);
    if (!made) {
        return LOPE_ERROR_OUT_OF_MEMORY;
    }
    made->def = whole;
    *clock = made;
    return LOPE_OK;
}

void lope_clock_destroy(lope_clock *clock)
{
    if (clock) {
        const lope_host host = clock->def.host;
        lope_host_release(&host, clock);
    }
}

lope_result lope_clock_advance(lope_clock *clock, double seconds, uint32_t *ticks)
{
    if (!clock) {
        return REFUSE_NULL(NULL, "clock");
    }
    if (!ticks) {
        return REFUSE_NULL(&clock->def.host, "ticks");
    }
    if (!lope_check_range(&clock->def.host, "seconds", seconds, 0, 1e9)) {
        return LOPE_ERROR_ARGUMENT;
    }
    const double owed = clock->ticks_owed + seconds / clock->def.tick_seconds;
    const double whole = floor(owed + CLOCK_ROUNDING);
    clock->ticks_owed = owed - whole;
    *ticks = (uint32_t)lesser(whole, clock->def.max_ticks);
    return LOPE_OK;
}

double lope_clock_fraction(const lope_clock *clock)
{
    return clock ? greater(clock->ticks_owed, 0) : 0;
}
