#include "movement/rules/drop.h"

#include "movement/rules/sweep.h"
#include "movement/rules/transition.h"

/* A sheet lets a capsule pass that has sunk into it, so the drop begins by this many centimetres at once. */
#define DROP_DEPTH (HIGHEST_HOVER + 2 * ONE_SIDED_DEPTH)

void lope_drop_through(mover *m)
{
    const floor_state *floor = &m->state->floor;
    if (m->state->mode != LOPE_MODE_WALKING || !(floor->surface.flags & LOPE_SURFACE_ONE_SIDED)) {
        return;
    }
    const lope_vec3 start = m->feet;
    const double depth = centimetres(m, DROP_DEPTH) / floor->normal.z;
    lope_hit solid;
    m->nearby.lanes.filter.unwanted_flags = LOPE_SURFACE_ONE_SIDED;
    const bool is_held = advance_feet(m, vec3(0, 0, -depth), &solid);
    m->nearby.lanes.filter.unwanted_flags = 0;
    if (is_held) {
        m->feet = start;
        return;
    }
    m->self->drawn.step_lag += (float)depth;
    lope_enter_mode(m, LOPE_MODE_FALLING, 0);
    set_flag(m->state, STATE_IS_DROPPING, true);
    m->nearby.lanes.is_dropping = true;
}
