/* Where every character stood at one moment, in hashed grids. All threads read it. */
#ifndef LOPE_MOVEMENT_STATE_CROWD_H
#define LOPE_MOVEMENT_STATE_CROWD_H

#include "collision/shapes.h"
#include "lope/movement.h"
#include "movement/state/state.h"

enum {
    CROWD_TIERS = 5
};

/* Two block each other if each one's mask has a layer of the other. */
typedef struct blocking_rule {
    uint32_t layers, mask;
} blocking_rule;

typedef enum member_flag {
    MEMBER_HAS_CHANGED = 1 << 0, /* Since the crowd was last published. */
    MEMBER_SHEDS = 1 << 1,       /* Nobody can stand on it. */
    MEMBER_HAS_HEADING = 1 << 2,
    MEMBER_IS_CROWDED_OUT = 1 << 3
} member_flag;

typedef struct crowd_member {
    lope_capsule capsule; /* Its radius is 0 once the character is gone. */
    uint64_t id;
    blocking_rule rule;
    float velocity[3]; /* Its own, along the world's axes. */
    int8_t heading[3];
    uint8_t flags;             /* member_flag bits. */
    float mass, shoving_speed; /* Its top speed if it shoves and is walking, and otherwise 0. */
    lope_vec3 feet;
    uint64_t base; /* The body that carries it, or 0. */
} crowd_member;

/* All that a search reads of a member that is not near. */
typedef struct crowd_entry {
    float min[3], max[3];
    uint32_t cell, member;
} crowd_entry;

/* A grid for the members of one size, so that a giant does not coarsen everyone's. */
typedef struct crowd_tier {
    double reach[3], cells_per_unit[3]; /* `reach` is the most that a member extends from its centre. */
    lope_box centres;
    uint32_t first, count, first_bucket, bucket_mask;
} crowd_tier;

typedef struct crowd {
    crowd_member *members; /* In order of id. The next three follow them in one block. */
    crowd_entry *entries;  /* By tier, then by bucket, then by id. */
    crowd_entry *unsorted;
    uint32_t *bucket_starts;
    uint32_t count, capacity;
    uint32_t tier_count;
    bool has_changed; /* Whether any member has. */
    bool is_sorted;
    crowd_tier tiers[CROWD_TIERS];
} crowd;

/* Visits each member that touches a box once, and perhaps some that miss it by a float's rounding. */
typedef struct crowd_search {
    const crowd *crowd;
    const crowd_tier *tier;
    float min[3], max[3];
    int64_t first[3], last[3], cell[3];
    const crowd_entry *next, *end;
    uint32_t wanted_cell, cell_mask; /* With a mask of 0, the whole tier is being visited. */
} crowd_search;

/* Makes room for this many, or returns false. */
bool lope_crowd_reserve(crowd *all, const lope_host *host, uint32_t count);
/* Takes in the world's characters as they stand. `seconds` is how long shovers will push for. Without
 * `is_searched` the grids may be left out. */
void lope_crowd_publish(crowd *all, const lope_world *world, double seconds, bool is_searched);
/* For a crowd that is put together by hand: one member, and then the grids of all, which are in order of id.
 */
crowd_member lope_crowd_describe(const lope_character *character, const character_state *state);
void lope_crowd_arrange(crowd *all, double seconds, double centimetre);

/* NULL if the id was not there, or has gone since. */
crowd_member *lope_crowd_find(const crowd *all, uint64_t id);
/* In a tick, the crowd as that began. Otherwise as it stands, or NULL if memory runs out. */
const crowd *lope_crowd_in_view(lope_world *world);

/* grids.c */

void lope_crowd_sort(crowd *all, double centimetre);
void lope_crowd_search(const crowd *all, const lope_box *box, crowd_search *search);
/* False after the last. */
bool lope_crowd_enter_next_cell(crowd_search *search);

/* NULL after the last. */
static LOPE_INLINE const crowd_member *crowd_next(crowd_search *search)
{
    do {
        while (search->next < search->end) {
            const crowd_entry *e = search->next++;
            if ((e->min[0] <= search->max[0]) & (e->max[0] >= search->min[0]) &
                (e->min[1] <= search->max[1]) & (e->max[1] >= search->min[1]) &
                (e->min[2] <= search->max[2]) & (e->max[2] >= search->min[2]) &
                (((e->cell ^ search->wanted_cell) & search->cell_mask) == 0)) {
                return &search->crowd->members[e->member];
            }
        }
    } while (lope_crowd_enter_next_cell(search));
    return NULL;
}

static inline blocking_rule blocking_rule_of(const lope_settings *settings)
{
    return (blocking_rule){settings->character_layers,
                           settings->collision_mask != 0 ? settings->character_mask : 0};
}

static inline bool block_each_other(blocking_rule a, blocking_rule b)
{
    return (a.mask & b.layers) && (b.mask & a.layers);
}

/* The next that blocks the character with this id and rule. */
static LOPE_INLINE const crowd_member *crowd_next_blocker(crowd_search *search, uint64_t id,
                                                          blocking_rule rule)
{
    const crowd_member *member = crowd_next(search);
    while (member && (member->id == id || !block_each_other(member->rule, rule))) {
        member = crowd_next(search);
    }
    return member;
}

static inline lope_vec3 velocity_of_member(const crowd_member *member)
{
    return vec3(member->velocity[0], member->velocity[1], member->velocity[2]);
}

#endif
