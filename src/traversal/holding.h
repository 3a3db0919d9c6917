/* What all moves share: taking hold of a body, keeping it, and letting go. */
#ifndef LOPE_TRAVERSAL_HOLDING_H
#define LOPE_TRAVERSAL_HOLDING_H

#include "traversal/layer.h"

void lope_raise_traversal_event(const traverser *t, lope_traversal_event event, lope_traversal_move move,
                                lope_denial denial);
/* Enters the layer's mode on the hold's body, in place of any other move. */
void lope_take_hold(const traverser *t, lope_traversal_move move, const handhold *hold);
/* False if the body has gone, or jumped. */
bool lope_find_hold(const traverser *t, handhold *hold, lope_pose *pose);
/* Moves the hold, and the character's frame if it is on another body. */
void lope_keep_hold(const traverser *t, const handhold *hold);
/* Forgets the move, and leaves the mode as it is. */
void lope_end_move(const traverser *t);
void lope_let_go(const traverser *t);
void lope_jump_from_wall(const traverser *t, lope_vec3 velocity);
/* Goes toward a place, by at most `most`, and takes that as its velocity. */
void lope_move_toward(const traverser *t, lope_vec3 place, double most, double seconds, lope_hit *hit);
void lope_turn_toward(const traverser *t, lope_vec3 direction, double seconds);
void lope_show_progress(const traverser *t, double progress);
/* Brings what observers get up to date. */
void lope_show_hold(const traverser *t);

#endif
