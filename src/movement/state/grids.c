/* Sorting a crowd into grids, and searching them. */
#include "movement/state/crowd.h"

#include <float.h>
#include <string.h>

/* A cell is this many reaches wide, so that a capsule's neighbours seldom lie in more than four. */
#define CELL_REACHES 8.0
/* The first tier's members are up to this many centimetres long, and each next tier's four times that. */
#define FIRST_TIER_LENGTH 64.0
/* A tier with no more members than this is quicker to read through. */
#define FEW_MEMBERS 4

static LOPE_INLINE uint32_t tier_for(const crowd_entry *e, float first_length)
{
    const float length =
        greater_float(e->max[0] - e->min[0], greater_float(e->max[1] - e->min[1], e->max[2] - e->min[2]));
    return (uint32_t)(length > first_length) + (length > 4 * first_length) + (length > 16 * first_length) +
           (length > 64 * first_length);
}

static LOPE_INLINE lope_vec3 centre_of_entry(const crowd_entry *e)
{
    return scaled(
        vec3((double)e->min[0] + e->max[0], (double)e->min[1] + e->max[1], (double)e->min[2] + e->max[2]),
        0.5);
}

/* Cells count from the tier's least centre, so a level crowd lies in one layer of them. */
static LOPE_INLINE void find_cell(const crowd_tier *tier, lope_vec3 centre, int64_t cell[3])
{
    const lope_vec3 offset = minus(centre, tier->centres.min);
    cell[0] = (int64_t)(offset.x * tier->cells_per_unit[0]);
    cell[1] = (int64_t)(offset.y * tier->cells_per_unit[1]);
    cell[2] = (int64_t)(offset.z * tier->cells_per_unit[2]);
}

static LOPE_INLINE uint32_t hash_of_cell(const int64_t cell[3])
{
    return (uint32_t)(((uint64_t)cell[0] * UINT64_C(0x9E3779B97F4A7C15) +
                       (uint64_t)cell[1] * UINT64_C(0xC2B2AE3D27D4EB4F) +
                       (uint64_t)cell[2] * UINT64_C(0x165667B19E3779F9)) >>
                      32);
}

static void measure_tiers(crowd *all, float first_length, crowd_tier *tiers)
{
    for (size_t i = 0; i < CROWD_TIERS; i++) {
        tiers[i] = (crowd_tier){.centres = {{DBL_MAX, DBL_MAX, DBL_MAX}, {-DBL_MAX, -DBL_MAX, -DBL_MAX}}};
    }
    for (const crowd_entry *e = all->unsorted; e < all->unsorted + all->count; e++) {
        crowd_tier *tier = &tiers[tier_for(e, first_length)];
        const lope_vec3 centre = centre_of_entry(e);
        tier->count++;
        tier->centres = box_joined(tier->centres, (lope_box){centre, centre});
        for (size_t axis = 0; axis < 3; axis++) {
            tier->reach[axis] = greater(tier->reach[axis], ((double)e->max[axis] - e->min[axis]) / 2);
        }
    }
}

/* Returns how many starts they have. */
static uint32_t lay_out_tiers(crowd *all, crowd_tier *tiers, double centimetre)
{
    uint32_t entries = 0;
    uint32_t starts = 0;
    all->tier_count = 0;
    for (crowd_tier *tier = tiers; tier < tiers + CROWD_TIERS; tier++) {
        if (tier->count == 0) {
            continue;
        }
        tier->bucket_mask = (4U << highest_bit(tier->count)) - 1;
        tier->first = entries;
        tier->first_bucket = starts;
        entries += tier->count;
        starts += tier->bucket_mask + 1;
        for (size_t axis = 0; axis < 3; axis++) {
            tier->cells_per_unit[axis] = 1 / (CELL_REACHES * greater(tier->reach[axis], centimetre));
        }
        all->tiers[all->tier_count++] = *tier;
    }
    return starts + 1;
}

void lope_crowd_sort(crowd *all, double centimetre)
{
    const float first_length = (float)(FIRST_TIER_LENGTH * centimetre);
    crowd_tier tiers[CROWD_TIERS];
    measure_tiers(all, first_length, tiers);
    const uint32_t start_count = lay_out_tiers(all, tiers, centimetre);
    all->is_sorted = true;
    if (all->count == 0) {
        return;
    }
    uint32_t *starts = memset(all->bucket_starts, 0, start_count * sizeof *starts);
    for (crowd_entry *e = all->unsorted; e < all->unsorted + all->count; e++) {
        const crowd_tier *tier = &tiers[tier_for(e, first_length)];
        int64_t cell[3];
        find_cell(tier, centre_of_entry(e), cell);
        e->cell = hash_of_cell(cell);
        starts[tier->first_bucket + (e->cell & tier->bucket_mask)]++;
    }
    for (uint32_t i = 1; i < start_count; i++) {
        starts[i] += starts[i - 1];
    }
    /* Filling each bucket from its end leaves its start behind. */
    for (const crowd_entry *e = all->unsorted + all->count; e-- > all->unsorted;) {
        const crowd_tier *tier = &tiers[tier_for(e, first_length)];
        all->entries[--starts[tier->first_bucket + (e->cell & tier->bucket_mask)]] = *e;
    }
}

static LOPE_INLINE void enter_cell(crowd_search *search)
{
    const crowd_tier *tier = search->tier;
    search->wanted_cell = hash_of_cell(search->cell);
    const uint32_t *start =
        &search->crowd->bucket_starts[tier->first_bucket + (search->wanted_cell & tier->bucket_mask)];
    search->next = search->crowd->entries + start[0];
    search->end = search->crowd->entries + start[1];
}

static LOPE_INLINE void enter_tier(crowd_search *search)
{
    const crowd_tier *tier = search->tier;
    const lope_vec3 reach = vec3(tier->reach[0], tier->reach[1], tier->reach[2]);
    const lope_vec3 low = vec3(search->min[0], search->min[1], search->min[2]);
    const lope_vec3 high = vec3(search->max[0], search->max[1], search->max[2]);
    const lope_box centres = {greater_parts(minus(low, reach), tier->centres.min),
                              lesser_parts(plus(high, reach), tier->centres.max)};
    search->cell_mask = 0;
    search->next = search->end = search->crowd->entries + tier->first;
    if (!(centres.min.x <= centres.max.x && centres.min.y <= centres.max.y &&
          centres.min.z <= centres.max.z)) {
        return;
    }
    find_cell(tier, centres.min, search->first);
    find_cell(tier, centres.max, search->last);
    double cells = 1;
    for (size_t axis = 0; axis < 3; axis++) {
        search->cell[axis] = search->first[axis];
        cells *= (double)(search->last[axis] - search->first[axis] + 1);
    }
    if (tier->count <= FEW_MEMBERS || cells >= tier->count) {
        search->end += tier->count;
    } else {
        search->cell_mask = UINT32_MAX;
        enter_cell(search);
    }
}

void lope_crowd_search(const crowd *all, const lope_box *box, crowd_search *search)
{
    search->crowd = all;
    put_floats(search->min, box->min);
    put_floats(search->max, box->max);
    search->wanted_cell = search->cell_mask = 0;
    if (all->is_sorted && all->tier_count > 0) {
        search->tier = all->tiers;
        enter_tier(search);
    } else {
        search->tier = NULL;
        search->next = all->unsorted;
        search->end = all->count > 0 ? all->unsorted + all->count : search->next;
    }
}

bool lope_crowd_enter_next_cell(crowd_search *search)
{
    for (size_t axis = 0; search->cell_mask != 0 && axis < 3; axis++) {
        if (search->cell[axis] < search->last[axis]) {
            search->cell[axis]++;
            enter_cell(search);
            return true;
        }
        search->cell[axis] = search->first[axis];
    }
    if (!search->tier || search->tier + 1 == search->crowd->tiers + search->crowd->tier_count) {
        search->cell_mask = 0;
        return false;
    }
    search->tier++;
    enter_tier(search);
    return true;
}
