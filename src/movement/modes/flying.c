/* Flying: no gravity, and the friction of a fluid. */
#include "movement/modes/modes.h"
#include "movement/rules/free_move.h"
#include "movement/rules/velocity.h"

double lope_fly(mover *m, double seconds_left)
{
    const lope_settings *s = m->settings;
    drive d = drive_for(m, s->max_fly_speed, s->fluid_friction / 2, s->braking_deceleration_flying);
    d.is_fluid = true;
    lope_hit first;
    lope_drift(m, lope_steer(m, &d, seconds_left), seconds_left, &first);
    return 0;
}
