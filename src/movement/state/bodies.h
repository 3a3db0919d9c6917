/* The host's moving bodies, in numbers that can be trusted. */
#ifndef LOPE_MOVEMENT_STATE_BODIES_H
#define LOPE_MOVEMENT_STATE_BODIES_H

#include "movement/state/mover.h"

/* As of the character's tick. False if the surface cannot move, or its body is gone. */
bool lope_read_body(const mover *m, const lope_surface *surface, lope_body_state *body);
lope_vec3 lope_body_velocity_at(const mover *m, const lope_body_state *body, lope_vec3 point);

/* The velocity of a conveyor under foot. This and the next are along the character's axes. */
lope_vec3 lope_surface_velocity(const lope_character *character, const character_state *state);
/* That, and the base's at a point in the world. */
lope_vec3 lope_ground_velocity(const lope_character *character, const character_state *state, lope_vec3 point,
                               bool with_turning);
/* How fast a body's point moves, as the character sees it from its frame. */
lope_vec3 lope_body_velocity_in_frame(const mover *m, const lope_body_state *body, lope_vec3 point);

#endif
