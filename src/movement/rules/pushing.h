/* The impulses that a character gives to dynamic bodies. The host's physics applies them. */
#ifndef LOPE_MOVEMENT_RULES_PUSHING_H
#define LOPE_MOVEMENT_RULES_PUSHING_H

#include "movement/state/mover.h"

/* Reports a hit that blocked the character, and pushes the body if it is dynamic. */
void lope_note_hit(mover *m, const lope_hit *hit);
void lope_repel_body(mover *m, const lope_hit *overlap);
void lope_weigh_on_floor(mover *m);

#endif
