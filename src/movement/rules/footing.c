#include "movement/rules/footing.h"

#include "movement/rules/base.h"
#include "movement/rules/transition.h"

void lope_take_footing(mover *m, double reach)
{
    footing found;
    forget_floor(m->state);
    if (lope_find_floor(m, reach, NO_GROUND, &found)) {
        stand_on(m, &found);
        lope_take_base(m);
    } else {
        lope_enter_mode(m, LOPE_MODE_FALLING, 0);
    }
}

void lope_land(mover *m, const lope_hit *contact, const floor_state *floor, double seconds_left)
{
    m->report->landing_refusal = LOPE_REFUSAL_NONE;
    lope_raise_contact(m, LOPE_EVENT_LANDED, contact, greater(-m->state->velocity.z, 0));
    lope_enter_mode(m, LOPE_MODE_WALKING, 0);
    m->state->floor = *floor;
    lope_take_base(m);
    lope_join_ground(m, seconds_left);
}
