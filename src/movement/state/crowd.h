/* Where every character stood at the start of the tick, in a hashed grid. All threads read it. */
#ifndef LOPE_MOVEMENT_STATE_CROWD_H
#define LOPE_MOVEMENT_STATE_CROWD_H

#include "core/vector.h"
#include "lope/movement.h"

typedef struct crowd_member {
    lope_capsule capsule; /* Its radius is 0 once the character is gone. */
    uint64_t id;
    lope_vec3 feet;
    uint64_t base; /* The body that carries it, or 0. */
    uint32_t next; /* In its bucket. */
    bool blocks;
} crowd_member;

typedef struct crowd {
    crowd_member *members; /* In order of id. */
    uint32_t *buckets;
    uint32_t count, capacity, bucket_capacity, bucket_count;
    lope_vec3 reach; /* The most that a capsule extends from its centre, by axis. */
    lope_vec3 cells_per_unit;
} crowd;

/* Visits the members that touch a box, some perhaps twice, in no order that a result may depend on. */
typedef struct crowd_search {
    const crowd *crowd;
    lope_box box;
    int64_t first[3], last[3], cell[3];
    uint32_t next;
    bool visits_all;
} crowd_search;

/* Makes room for this many, or returns false. */
bool lope_crowd_reserve(lope_world *world, uint32_t count);
void lope_crowd_publish(lope_world *world);
/* NULL if the id was not there at the start of the tick, or has gone since. */
crowd_member *lope_crowd_find(const crowd *all, uint64_t id);
void lope_crowd_search(const crowd *all, const lope_box *box, crowd_search *search);
/* NULL after the last. */
const crowd_member *lope_crowd_next(crowd_search *search);

#endif
