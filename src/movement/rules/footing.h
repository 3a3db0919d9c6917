/* Coming to stand on a floor. */
#ifndef LOPE_MOVEMENT_RULES_FOOTING_H
#define LOPE_MOVEMENT_RULES_FOOTING_H

#include "movement/rules/floor.h"

/* Rising off a steep contact would make room to move toward it, and so ratchet up any slope. */
static inline void stand_on(mover *m, const footing *found)
{
    m->state->floor = found->floor;
    const bool is_low = found->gap < centimetres(m, LOWEST_HOVER) && found->floor.kind != FLOOR_STEEP;
    if (is_low || found->gap > centimetres(m, HIGHEST_HOVER)) {
        const double height = m->feet.z;
        lope_hit hit;
        advance_feet(m, vec3(0, 0, centimetres(m, HOVER) - found->gap), &hit);
        m->state->floor.height -= m->feet.z - height;
    }
}

/* Finds a floor within `reach` and hovers over it, or else starts to fall. */
void lope_take_footing(mover *m, double reach);
void lope_land(mover *m, const lope_hit *contact, const floor_state *floor, double seconds_left);

/* A floor that rises faster than a character in the air has caught it. */
void lope_land_if_overtaken(mover *m, const lope_hit *contact);

#endif
