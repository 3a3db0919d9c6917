/* Jumping: held, repeated, a little late, or a little early. */
#ifndef LOPE_MOVEMENT_RULES_JUMP_H
#define LOPE_MOVEMENT_RULES_JUMP_H

#include "movement/state/mover.h"

void lope_process_jump(mover *m);
/* The part of a jump that does not ask whether it may, nor change the velocity. */
void lope_begin_jump(mover *m, uint32_t jumps_before);

#endif
