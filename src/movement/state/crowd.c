#include "movement/state/crowd.h"

#include "core/array.h"
#include "movement/state/look_ahead.h"

#define NO_MEMBER UINT32_MAX
/* A cell is this many reaches wide, so that a capsule's neighbours lie in about two cells along each axis. */
#define CELL_REACHES 5.0

static uint32_t buckets_for(uint32_t count)
{
    uint32_t buckets = 16;
    while (buckets < 2 * count) {
        buckets *= 2;
    }
    return buckets;
}

bool lope_crowd_reserve(lope_world *world, uint32_t count)
{
    crowd *all = &world->crowd;
    crowd_member *members = array_reserve(&world->host, all->members, sizeof *members, &all->capacity, count);
    if (!members) {
        return false;
    }
    all->members = members;
    uint32_t *buckets = array_reserve(&world->host, all->buckets, sizeof *buckets, &all->bucket_capacity,
                                      buckets_for(world->characters_collide ? count : 0));
    all->buckets = buckets ? buckets : all->buckets;
    return buckets != NULL;
}

static void find_cell(const crowd *all, lope_vec3 point, int64_t cell[3])
{
    const double most = 1e15;
    cell[0] = (int64_t)rounded(clamped(point.x * all->cells_per_unit.x, -most, most));
    cell[1] = (int64_t)rounded(clamped(point.y * all->cells_per_unit.y, -most, most));
    cell[2] = (int64_t)rounded(clamped(point.z * all->cells_per_unit.z, -most, most));
}

static uint32_t *bucket_of(const crowd *all, const int64_t cell[3])
{
    const uint64_t hash = (uint64_t)cell[0] * UINT64_C(0x9E3779B97F4A7C15) +
                          (uint64_t)cell[1] * UINT64_C(0xC2B2AE3D27D4EB4F) +
                          (uint64_t)cell[2] * UINT64_C(0x165667B19E3779F9);
    return &all->buckets[(hash >> 32) & (all->bucket_count - 1)];
}

static void fill_grid(crowd *all)
{
    all->bucket_count = buckets_for(all->count);
    memset(all->buckets, 0xFF, all->bucket_count * sizeof *all->buckets);
    const lope_vec3 cell_size = scaled(all->reach, CELL_REACHES);
    all->cells_per_unit = vec3(1 / cell_size.x, 1 / cell_size.y, 1 / cell_size.z);
    for (uint32_t i = 0; i < all->count; i++) {
        crowd_member *member = &all->members[i];
        int64_t cell[3];
        find_cell(all, between(member->capsule.a, member->capsule.b, 0.5), cell);
        uint32_t *bucket = bucket_of(all, cell);
        member->next = *bucket;
        *bucket = i;
    }
}

void lope_crowd_publish(lope_world *world)
{
    crowd *all = &world->crowd;
    all->count = world->character_count;
    all->reach = ZERO_VECTOR;
    for (uint32_t i = 0; i < all->count; i++) {
        prefetch_ahead(world, i);
        lope_character *character = world->characters[i];
        const character_state *state = &character->state;
        const lope_capsule capsule = lope_character_capsule(character);
        character->is_placed = false;
        all->members[i] = (crowd_member){capsule,         character->id,
                                         state->position, has_flag(state, STATE_HAS_BASE) ? state->base : 0,
                                         NO_MEMBER,       character->tuning->settings.collision_mask != 0};
        const lope_vec3 half_axis = absolute_parts(scaled(minus(capsule.b, capsule.a), 0.5));
        all->reach = greater_parts(all->reach, advanced(half_axis, vec3(1, 1, 1), capsule.radius));
    }
    if (world->characters_collide && all->count > 0) {
        fill_grid(all);
    }
}

crowd_member *lope_crowd_find(const crowd *all, uint64_t id)
{
    uint32_t low = 0;
    for (uint32_t high = all->count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (all->members[middle].id < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    const bool is_there =
        low < all->count && all->members[low].id == id && all->members[low].capsule.radius > 0;
    return is_there ? &all->members[low] : NULL;
}

void lope_crowd_search(const crowd *all, const lope_box *box, crowd_search *search)
{
    search->crowd = all;
    search->box = *box;
    find_cell(all, minus(box->min, all->reach), search->first);
    find_cell(all, plus(box->max, all->reach), search->last);
    double cells = 1;
    for (size_t axis = 0; axis < 3; axis++) {
        search->cell[axis] = search->first[axis];
        cells *= (double)(search->last[axis] - search->first[axis] + 1);
    }
    search->visits_all = cells >= all->count;
    search->next = search->visits_all ? 0 : *bucket_of(all, search->cell);
}

static bool enter_next_cell(crowd_search *search)
{
    for (size_t axis = 0; axis < 3; axis++) {
        if (search->cell[axis] < search->last[axis]) {
            search->cell[axis]++;
            search->next = *bucket_of(search->crowd, search->cell);
            return true;
        }
        search->cell[axis] = search->first[axis];
    }
    return false;
}

const crowd_member *lope_crowd_next(crowd_search *search)
{
    const crowd *all = search->crowd;
    do {
        while (search->next < all->count) {
            const crowd_member *member = &all->members[search->next];
            search->next = search->visits_all ? search->next + 1 : member->next;
            const lope_box box = box_of_capsule(&member->capsule);
            if (boxes_overlap(&box, &search->box) && member->blocks) {
                return member;
            }
        }
    } while (!search->visits_all && enter_next_cell(search));
    return NULL;
}
