#include "movement/rules/triggers.h"
#include "collision/enclosure.h"

#include <string.h>

#define MAX_TRIGGER_SAMPLES 1024
/* A body may overlap in six ways. */
#define MAX_TRIGGER_OVERLAPS (6 * MAX_TRIGGERS + 1)

typedef struct trigger_set {
    uint64_t bodies[MAX_TRIGGER_OVERLAPS];
    uint32_t count;
} trigger_set;

static bool has_trigger(const uint64_t *bodies, uint32_t count, uint64_t body)
{
    for (uint32_t i = 0; i < count; i++) {
        if (bodies[i] == body) {
            return true;
        }
    }
    return false;
}

static void add_trigger(trigger_set *set, uint64_t body)
{
    if (!has_trigger(set->bodies, set->count, body) && set->count < MAX_TRIGGER_OVERLAPS) {
        uint32_t at = set->count++;
        for (; at > 0 && set->bodies[at - 1] > body; at--) {
            set->bodies[at] = set->bodies[at - 1];
        }
        set->bodies[at] = body;
    }
}

typedef enum trigger_kind {
    TRIGGER_STILL = 1 << 0,
    TRIGGER_MOVING = 1 << 1
} trigger_kind;

static bool is_of_kind(const lope_surface *surface, unsigned kinds)
{
    return (kinds & (may_move(surface) ? TRIGGER_MOVING : TRIGGER_STILL)) != 0;
}

/* Those that the capsule touches, and the closed meshes that hold it. */
static void find_triggers(mover *m, lope_vec3 feet, unsigned kinds, trigger_set *set)
{
    const upright capsule = capsule_at(m, feet, 0);
    lope_hit overlaps[MAX_TRIGGER_OVERLAPS];
    overlap_list list = {overlaps, MAX_TRIGGER_OVERLAPS, 0};
    enclosure_list around = {.count = m->state->trigger_count};
    for (uint32_t i = 0; i < around.count; i++) {
        around.surfaces[i].body = m->state->triggers[i];
    }
    m->nearby.query.mask = m->settings->trigger_mask;
    lope_nearby_overlaps(&m->nearby, &capsule, &list);
    lope_nearby_enclosures(&m->nearby, capsule.base, &around);
    m->nearby.query.mask = m->settings->collision_mask;
    for (uint32_t i = 0; i < list.count + around.count; i++) {
        const lope_surface *surface =
            i < list.count ? &overlaps[i].surface : &around.surfaces[i - list.count];
        if (is_of_kind(surface, kinds)) {
            add_trigger(set, surface->body);
        }
    }
}

static void raise_differences(mover *m, lope_event_type type, const uint64_t *bodies, uint32_t count,
                              const uint64_t *others, uint32_t other_count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (!has_trigger(others, other_count, bodies[i])) {
            lope_report_add(m->report, &(lope_event){.type = type, .surface.body = bodies[i]});
        }
    }
}

/* A trigger that moves is taken to share the character's frame, so the way through it is the character's own.
 * Returns how many triggers there had no room. */
static uint32_t visit_triggers(mover *m, lope_vec3 feet, lope_vec3 feet_in_frame)
{
    character_state *state = m->state;
    trigger_set now = {.count = 0};
    if (m->settings->trigger_mask != 0 && is_same_vector(feet, feet_in_frame)) {
        find_triggers(m, feet, TRIGGER_STILL | TRIGGER_MOVING, &now);
    } else if (m->settings->trigger_mask != 0) {
        find_triggers(m, feet, TRIGGER_STILL, &now);
        find_triggers(m, feet_in_frame, TRIGGER_MOVING, &now);
    }
    const uint32_t count = now.count < MAX_TRIGGERS ? now.count : MAX_TRIGGERS;
    raise_differences(m, LOPE_EVENT_LEFT, state->triggers, state->trigger_count, now.bodies, count);
    raise_differences(m, LOPE_EVENT_ENTERED, now.bodies, count, state->triggers, state->trigger_count);
    memcpy(state->triggers, now.bodies, count * sizeof now.bodies[0]);
    state->trigger_count = (uint8_t)count;
    return now.count - count;
}

void lope_update_triggers(mover *m)
{
    const lope_vec3 start = nearby_from_world(&m->nearby, m->character->drawn.previous_position);
    const bool is_teleported = m->state->teleport_count != m->old_teleport_count;
    const lope_vec3 start_in_frame =
        is_teleported ? start : plus(start, local_direction(m, m->character->carried));
    const double way = greater(length(minus(m->feet, start)), length(minus(m->feet, start_in_frame)));
    const int samples = (int)lesser(way / m->settings->radius + 1, MAX_TRIGGER_SAMPLES);
    for (int i = 1; i < samples; i++) {
        const double share = (double)i / samples;
        visit_triggers(m, between(start, m->feet, share), between(start_in_frame, m->feet, share));
    }
    const uint32_t lost = visit_triggers(m, m->feet, m->feet);
    if (lost > 0) {
        lope_report_add(m->report, &(lope_event){.type = LOPE_EVENT_OVERFLOW, .code = lost});
    }
}
