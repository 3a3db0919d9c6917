#include "movement/modes/table.h"

#include "movement/modes/modes.h"
#include "movement/rules/water.h"

static double stay_put(mover *m, double seconds_left)
{
    (void)m, (void)seconds_left;
    return 0;
}

/* clang-format off */
static const mode_row mode_rows[] = {
    /*                                                           pushed gets   level  crou-  keeps  has
     *                                                           out    wet    input  ches   feet   base */
    [LOPE_MODE_NONE]        = {"none",        stay_put,             false, false, false, false, false, false},
    [LOPE_MODE_WALKING]     = {"walking",     lope_walk,            true,  true,  true,  true,  true,  true},
    [LOPE_MODE_NAV_WALKING] = {"nav_walking", lope_nav_walk,        false, false, true,  true,  true,  true},
    [LOPE_MODE_FALLING]     = {"falling",     lope_fall,            true,  true,  true,  true,  false, false},
    [LOPE_MODE_FLYING]      = {"flying",      lope_fly,             true,  false, false, false, false, false},
    [LOPE_MODE_SWIMMING]    = {"swimming",    lope_swim,            true,  false, false, false, false, false},
    [LOPE_MODE_FLOATING]    = {"floating",    lope_float,           true,  false, false, false, false, false},
    [LOPE_MODE_CUSTOM]      = {"custom",      lope_run_custom_mode, false, false, false, true,  true,  true},
};
/* clang-format on */

const mode_row *lope_mode_table(void)
{
    return mode_rows;
}

const char *lope_mode_name(lope_mode mode)
{
    return (size_t)mode < COUNT_OF(mode_rows) ? mode_rows[mode].name : NULL;
}

void lope_run_modes(mover *m)
{
    double seconds_left = m->seconds;
    while (seconds_left >= LEAST_SECONDS && m->iterations < m->settings->max_iterations) {
        const mode_row *mode = &mode_rows[m->state->mode];
        m->iterations++;
        seconds_left = mode->move(m, seconds_left);
        if (mode->gets_wet && m->world->collision.water) {
            lope_check_water(m);
        }
    }
}
