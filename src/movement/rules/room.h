/* Finding room for a capsule: on ever larger shells around its feet, in 26 directions. */
#ifndef LOPE_MOVEMENT_RULES_ROOM_H
#define LOPE_MOVEMENT_RULES_ROOM_H

#include "movement/state/mover.h"

typedef bool room_test(mover *m, lope_vec3 feet);

/* The nearest place within reach that passes the test. False if there is none. */
bool lope_find_room(mover *m, double reach, room_test *is_free, lope_vec3 *feet);

#endif
