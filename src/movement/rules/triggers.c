#include "movement/rules/triggers.h"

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

static trigger_set find_triggers(mover *m, lope_vec3 feet)
{
    const upright capsule = capsule_at(m, feet, 0);
    lope_hit overlaps[MAX_TRIGGER_OVERLAPS];
    overlap_list list = {overlaps, MAX_TRIGGER_OVERLAPS, 0};
    if (m->settings->trigger_mask != 0) {
        m->nearby.query.mask = m->settings->trigger_mask;
        lope_nearby_overlaps(&m->nearby, &capsule, &list);
        m->nearby.query.mask = m->settings->collision_mask;
    }
    trigger_set set = {.count = 0};
    for (uint32_t i = 0; i < list.count; i++) {
        const uint64_t body = overlaps[i].surface.body;
        if (!has_trigger(set.bodies, set.count, body)) {
            uint32_t at = set.count++;
            for (; at > 0 && set.bodies[at - 1] > body; at--) {
                set.bodies[at] = set.bodies[at - 1];
            }
            set.bodies[at] = body;
        }
    }
    return set;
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

/* Returns how many triggers there had no room. */
static uint32_t visit_triggers(mover *m, lope_vec3 feet)
{
    character_state *state = m->state;
    const trigger_set now = find_triggers(m, feet);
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
    const int samples =
        (int)lesser(length(minus(m->feet, start)) / m->settings->radius + 1, MAX_TRIGGER_SAMPLES);
    for (int i = 1; i < samples; i++) {
        visit_triggers(m, between(start, m->feet, (double)i / samples));
    }
    const uint32_t lost = visit_triggers(m, m->feet);
    if (lost > 0) {
        lope_report_add(m->report, &(lope_event){.type = LOPE_EVENT_OVERFLOW, .code = lost});
    }
}
