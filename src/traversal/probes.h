/* Feeling for walls and their lips. */
#ifndef LOPE_TRAVERSAL_PROBES_H
#define LOPE_TRAVERSAL_PROBES_H

#include "traversal/layer.h"

/* Where to look for a lip: from `from` along `facing`, at heights above `from`. */
typedef struct lip_search {
    lope_vec3 from, facing;
    double reach, low, high;
} lip_search;

/* Whether the character's standing capsule, with its feet at `from`, cannot make a move. */
bool lope_is_way_blocked(const traverser *t, lope_vec3 from, lope_vec3 move, lope_hit *hit);
/* A thin probe between two heights above `from`. */
bool lope_feel(const traverser *t, lope_vec3 from, double low, double high, lope_vec3 move, lope_hit *hit);
/* A wall beside the capsule, within `wall_reach`. */
lope_denial lope_find_wall(const traverser *t, lope_vec3 direction, handhold *wall);
/* The edge between a wall and the top that it carries. */
lope_denial lope_find_lip(const traverser *t, const lip_search *search, handhold *lip);

#endif
