/* Taking in where the characters stand. */
#include "movement/state/look_ahead.h"

#include <string.h>

bool lope_crowd_reserve(crowd *all, const lope_host *host, uint32_t count)
{
    if (count <= all->capacity) {
        return true;
    }
    /* A tier has up to four buckets for each member, and one more start than buckets. */
    const size_t starts_each = 4;
    const uint32_t capacity = count + count / 2 + CROWD_TIERS;
    crowd_member *members = lope_host_allocate(
        host, capacity, sizeof(crowd_member) + 2 * sizeof(crowd_entry) + starts_each * sizeof(uint32_t));
    if (!members) {
        return false;
    }
    const crowd old = *all;
    all->members = members;
    all->entries = (crowd_entry *)(members + capacity);
    all->unsorted = all->entries + capacity;
    all->bucket_starts = (uint32_t *)(all->unsorted + capacity);
    all->capacity = capacity - CROWD_TIERS;
    if (old.members) {
        memcpy(all->members, old.members, old.count * sizeof *old.members);
        memcpy(all->entries, old.entries, old.count * sizeof *old.entries);
        memcpy(all->unsorted, old.unsorted, old.count * sizeof *old.unsorted);
        memcpy(all->bucket_starts, old.bucket_starts,
               starts_each * (old.capacity + CROWD_TIERS) * sizeof(uint32_t));
    }
    lope_host_release(host, old.members);
    return true;
}

static LOPE_INLINE void describe_member(const lope_character *character, const character_state *state,
                                        crowd_member *member)
{
    const lope_settings *s = &character->tuning->settings;
    const lope_vec3 up = character->tuning->axes.up;
    member->capsule =
        (lope_capsule){advanced(state->position, up, s->radius),
                       advanced(state->position, up, 2 * state->half_height - s->radius), s->radius};
    member->id = character->id;
    member->rule = blocking_rule_of(s);
    put_floats(member->velocity, out_of_space(&character->tuning->axes, state->velocity));
    memcpy(member->heading, state->heading, sizeof member->heading);
    member->flags = (uint8_t)((s->bears_others ? 0 : MEMBER_SHEDS) |
                              (has_flag(state, STATE_HAS_HEADING) ? MEMBER_HAS_HEADING : 0) |
                              (has_flag(state, STATE_IS_CROWDED_OUT) ? MEMBER_IS_CROWDED_OUT : 0));
    member->mass = (float)s->mass;
    member->shoving_speed =
        s->shoves && is_grounded(state) && !is_zero(state->velocity) ? (float)s->max_walk_speed : 0;
    member->feet = state->position;
    member->base = has_flag(state, STATE_HAS_BASE) ? state->base : 0;
}

/* A shover reaches as far as it would walk in two ticks. */
static LOPE_INLINE crowd_entry entry_of(const crowd_member *member, uint32_t index, double seconds)
{
    lope_box box = box_of_capsule(&member->capsule);
    if (member->shoving_speed > 0) {
        box = box_swept(box, scaled(velocity_of_member(member), 2 * seconds));
    }
    crowd_entry entry = {.member = index};
    put_floats(entry.min, box.min);
    put_floats(entry.max, box.max);
    return entry;
}

void lope_crowd_publish(crowd *all, const lope_world *world, double seconds, bool is_searched)
{
    const bool is_ticks = all == &world->crowd;
    const uint32_t old_count = all->count;
    all->count = world->character_count;
    all->has_changed = all->count != old_count;
    for (uint32_t i = 0; i < all->count; i++) {
        prefetch_ahead(world, i);
        lope_character *character = world->characters[i];
        crowd_member *member = &all->members[i];
        if (is_ticks && character->is_published && i < old_count && member->id == character->id) {
            member->flags &= (uint8_t)~MEMBER_HAS_CHANGED;
            continue;
        }
        const crowd_member old = *member;
        describe_member(character, &character->state, member);
        if (i >= old_count || old.id != member->id || member->shoving_speed + old.shoving_speed > 0 ||
            !is_same_vector(old.capsule.a, member->capsule.a) ||
            !is_same_vector(old.capsule.b, member->capsule.b) ||
            old.capsule.radius != member->capsule.radius ||
            memcmp(&old.rule, &member->rule, sizeof old.rule) != 0) {
            member->flags |= MEMBER_HAS_CHANGED;
            all->has_changed = true;
            all->unsorted[i] = entry_of(member, i, seconds);
        }
        if (is_ticks) {
            character->is_placed = character->is_apart = false;
            character->yielded = ZERO_VECTOR;
            character->is_published = character->rest_stamp != 0;
        }
    }
    all->is_sorted &= !all->has_changed;
    if (is_searched && !all->is_sorted) {
        lope_crowd_sort(all, world->centimetre);
    }
}

crowd_member lope_crowd_describe(const lope_character *character, const character_state *state)
{
    crowd_member member;
    describe_member(character, state, &member);
    return member;
}

void lope_crowd_arrange(crowd *all, double seconds, double centimetre)
{
    for (uint32_t i = 0; i < all->count; i++) {
        all->unsorted[i] = entry_of(&all->members[i], i, seconds);
    }
    lope_crowd_sort(all, centimetre);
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

const crowd *lope_crowd_in_view(lope_world *world)
{
    if (world->is_in_tick && (world->characters_collide || world->has_followers)) {
        return &world->crowd;
    }
    if (!world->is_present_fresh) {
        if (!lope_crowd_reserve(&world->present, &world->host, world->character_count)) {
            return NULL;
        }
        lope_crowd_publish(&world->present, world, 0, true);
        world->is_present_fresh = !world->is_in_tick;
    }
    return &world->present;
}
