#include "movement/rules/step_up.h"

#include "movement/rules/floor.h"

/* Whether a slope ends within a step of the ground. A feeler at that height goes as far as the slope would
 * take to get there, which tells a bevelled kerb or a log from a hillside. */
static bool crests_in_time(mover *m, const lope_hit *contact, double ground)
{
    const double radius = centimetres(m, FEELER_RADIUS);
    const double top = ground + m->settings->max_step_height + centimetres(m, 2 * STEP_SLACK);
    const lope_vec3 outward = level(contact->normal);
    const double sine = greater(length(outward), RIM_NORMAL_Z);
    const double run = (top - contact->point.z) * greater(contact->normal.z, 0) / sine + 2 * radius;
    const lope_vec3 end = advanced(contact->point, outward, -run / sine);
    const upright feeler = {vec3(m->feet.x, m->feet.y, top + radius), 0, radius};
    lope_hit hit;
    return !sweep_capsule(m, &feeler, level(minus(end, m->feet)), &hit);
}

static lope_refusal judge_climb(mover *m, const lope_hit *contact, double ground)
{
    if (forbids_stepping(&contact->surface) && contact->point.z > ground + centimetres(m, STEP_SLACK)) {
        return LOPE_REFUSAL_FORBIDDEN;
    }
    if (contact->normal.z < OVERHEAD_NORMAL_Z || is_above_a_step(m, contact->point.z, ground)) {
        return LOPE_REFUSAL_TOO_HIGH;
    }
    if (is_walkable(m, contact->normal, &contact->surface) || lope_is_ledge(m, contact) ||
        crests_in_time(m, contact, ground)) {
        return LOPE_REFUSAL_NONE;
    }
    return contact->normal.z < RIM_NORMAL_Z ? LOPE_REFUSAL_TOO_HIGH : LOPE_REFUSAL_TOO_STEEP;
}

static lope_refusal climb(mover *m, const lope_hit *obstacle, lope_vec3 stride, double ground)
{
    const lope_vec3 start = m->feet;
    const double rise = m->settings->max_step_height + centimetres(m, 2 * SKIN) + lesser(ground - start.z, 0);
    lope_hit hit;
    advance_feet(m, vec3(0, 0, greater(rise, 0)), &hit);

    lope_slide(m, stride, NULL);
    const lope_vec3 outward = level(obstacle->normal);
    if (dot(minus(m->feet, start), outward) >= LEAST_STEP_PROGRESS * lesser(dot(stride, outward), 0)) {
        return LOPE_REFUSAL_NO_ROOM;
    }

    const bool lands = m->feet.z > start.z && advance_feet(m, vec3(0, 0, start.z - m->feet.z), &hit);
    return lands ? judge_climb(m, &hit, ground) : LOPE_REFUSAL_NONE;
}

double lope_step_up(mover *m, const lope_hit *obstacle, lope_vec3 move, double ground)
{
    const lope_vec3 start = m->feet;
    double share = 0;
    lope_refusal refusal = judge_climb(m, obstacle, ground);
    if (refusal == LOPE_REFUSAL_NONE && !is_negligible(m, move)) {
        share = lesser(STRIDE_SHARE * m->settings->radius / length(move), 1);
        refusal = climb(m, obstacle, scaled(move, share), ground);
    }
    if (m->report) {
        m->report->step_refusal = (uint8_t)refusal;
    }
    if (refusal != LOPE_REFUSAL_NONE) {
        m->feet = start;
        return 0;
    }
    return share;
}
