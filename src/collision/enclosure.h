/* Which closed meshes hold a point. A line from inside one leaves it once more than it enters. */
#ifndef LOPE_COLLISION_ENCLOSURE_H
#define LOPE_COLLISION_ENCLOSURE_H

#include "collision/nearby.h"

enum {
    MAX_ENCLOSURES = 16
};

typedef struct enclosure_list {
    uint32_t count;
    lope_surface surfaces[MAX_ENCLOSURES]; /* One for each body. */
} enclosure_list;

/* Adds to `found`, which comes with the bodies that are likely, and keeps those that do hold the point. */
void lope_nearby_enclosures(nearby *n, lope_vec3 point, enclosure_list *found);

#endif
