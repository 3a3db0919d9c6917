/* Moving along the walls that a move has met. Any surface in the way is a wall here. */
#ifndef LOPE_MOVEMENT_RULES_SLIDE_H
#define LOPE_MOVEMENT_RULES_SLIDE_H

#include "movement/rules/sweep.h"

typedef struct walls {
    uint32_t count;
    lope_vec3 normals[MAX_WALLS];
} walls;

/* False if there is no room, which ends a move. */
bool lope_add_wall(const mover *m, walls *met, lope_vec3 normal);
/* The nearest move to `move` that enters no wall: along one, along the crease of two, or none. It is never
 * longer and never turns back, so nothing shakes in a corner. */
lope_vec3 lope_along_walls(const walls *met, lope_vec3 move);
/* The same for a level move that will follow a floor with this normal. */
lope_vec3 lope_along_walls_on_floor(const mover *m, const walls *met, lope_vec3 floor_normal, lope_vec3 move);
/* Moves, sliding along whatever is in the way, and returns whether anything was. `first` may be NULL. */
bool lope_slide(mover *m, lope_vec3 move, lope_hit *first);

#endif
