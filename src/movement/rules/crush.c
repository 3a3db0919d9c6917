#include "movement/rules/crush.h"

#include "movement/rules/pushing.h"
#include "movement/rules/sweep.h"
#include "movement/state/bodies.h"

/* An overlap whose normal agrees this well with the first is still the same push. */
#define SAME_PUSH_COSINE 0.7
/* The share of the radius by which a pinned character gains on its pusher in a tick. */
#define PINNED_STRIDE_SHARE 0.25

double lope_closing_speed(const mover *m, const lope_hit *contact)
{
    lope_body_state body;
    if (!lope_read_body(m, &contact->surface, &body)) {
        return 0;
    }
    return greater(dot(lope_body_velocity_at(m, &body, contact->point), contact->normal),
                   dot(lope_body_velocity_in_frame(m, &body, contact->point), contact->normal));
}

/* A body that physics moves is pushed back instead. */
static void raise_crush(mover *m, const lope_hit *contact)
{
    if (m->report && !(contact->surface.flags & LOPE_SURFACE_DYNAMIC) &&
        !lope_report_has(m->report, LOPE_EVENT_CRUSHED, &contact->surface)) {
        lope_raise_contact(m, LOPE_EVENT_CRUSHED, contact, greater(lope_closing_speed(m, contact), 0));
    }
}

void lope_pin(mover *m, const lope_hit *contact)
{
    set_flag(m->state, STATE_IS_PINNED, true);
    m->state->pin = contact->surface.body;
    m->state->pin_normal = contact->normal;
    raise_crush(m, contact);
}

static bool find_pinning_overlap(mover *m, lope_hit *overlap)
{
    const upright capsule = capsule_at(m, m->feet, OVERLAP_MARGIN);
    lope_hit overlaps[MAX_PUSHES];
    overlap_list list = {overlaps, COUNT_OF(overlaps), 0};
    lope_nearby_overlaps(&m->nearby, &capsule, &list);
    for (uint32_t i = 0; i < list.count; i++) {
        if (overlaps[i].surface.body == m->state->pin) {
            *overlap = overlaps[i];
            return overlap->depth > centimetres(m, CRUSH_DEPTH);
        }
    }
    return false;
}

static bool gets_clear(mover *m, const lope_hit *overlap)
{
    if (dot(overlap->normal, m->state->pin_normal) < SAME_PUSH_COSINE) {
        return false;
    }
    const double most = PINNED_STRIDE_SHARE * m->settings->radius +
                        greater(lope_closing_speed(m, overlap), 0) * m->frame_seconds;
    lope_hit hit;
    m->nearby.lanes.filter.ignored_body = m->state->pin;
    const bool is_blocked = advance_feet(m, scaled(overlap->normal, lesser(overlap->depth, most)), &hit);
    m->nearby.lanes.filter.ignored_body = 0;
    return !is_blocked && overlap->depth <= most;
}

bool lope_stays_pinned(mover *m)
{
    lope_hit overlap;
    m->nearby.is_clear = false;
    if (!find_pinning_overlap(m, &overlap) || gets_clear(m, &overlap)) {
        set_flag(m->state, STATE_IS_PINNED, false);
        return false;
    }
    overlap.normal = m->state->pin_normal;
    if (overlap.surface.flags & LOPE_SURFACE_DYNAMIC) {
        lope_repel_body(m, &overlap);
    }
    raise_crush(m, &overlap);
    return true;
}
