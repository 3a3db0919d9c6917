/* The host's moving bodies, in numbers that can be trusted. */
#ifndef LOPE_MOVEMENT_STATE_BODIES_H
#define LOPE_MOVEMENT_STATE_BODIES_H

#include "movement/state/mover.h"

/* As of the character's tick. False if the surface cannot move, or its body is gone. */
bool lope_read_body(const mover *m, const lope_surface *surface, lope_body_state *body);
lope_vec3 lope_body_velocity_at(const mover *m, const lope_body_state *body, lope_vec3 point);

#endif
