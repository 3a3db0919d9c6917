/* Being crushed. Once a pusher is deep inside the capsule, the shortest way out may lead right through it. So
 * the character is pinned: it gives way only a little at a time, and only as the push began. */
#ifndef LOPE_MOVEMENT_RULES_CRUSH_H
#define LOPE_MOVEMENT_RULES_CRUSH_H

#include "movement/state/mover.h"

void lope_pin(mover *m, const lope_hit *contact);
/* Gives way if there is room now. False once the pusher no longer holds it. */
bool lope_stays_pinned(mover *m);
/* How fast a body comes toward the capsule: in the world, or if that is faster, in the character's frame. */
double lope_closing_speed(const mover *m, const lope_hit *contact);

#endif
