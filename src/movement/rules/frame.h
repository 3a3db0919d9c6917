/* The frame that a character moves in. On the ground and in a custom mode it is a body, the base. Off the
 * ground it is the velocity that the base had, the carry. */
#ifndef LOPE_MOVEMENT_RULES_FRAME_H
#define LOPE_MOVEMENT_RULES_FRAME_H

#include "movement/state/mover.h"

/* The moving body that carries one who stands on a surface, or 0. */
uint64_t lope_body_under(const mover *m, const lope_surface *surface);
/* Leaves its own velocity as it is. 0, or a body that is gone, is no base. */
void lope_set_base(mover *m, uint64_t body);
/* The same for the body under the floor. */
void lope_take_base(mover *m);
/* Trades the carry for the ground that it has come to stand on. */
void lope_join_ground(mover *m);
/* Goes on with the ground's velocity as the carry. */
void lope_leave_ground(mover *m);

/* These two keep the velocity that the world sees. */
void lope_change_base(mover *m, uint64_t body);
void lope_change_carry(mover *m, lope_vec3 carry);

#endif
