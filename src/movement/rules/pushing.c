#include "movement/rules/pushing.h"

#include "movement/state/bodies.h"

/* A body slower than this many centimetres a second is at rest. */
#define RESTING_SPEED 1.0

static void raise_push(mover *m, const lope_surface *surface, lope_vec3 point, lope_vec3 impulse)
{
    if (!is_zero(impulse)) {
        lope_raise_contact(m, LOPE_EVENT_PUSHED,
                           &(lope_hit){.point = point, .normal = impulse, .surface = *surface}, 0);
    }
}

static void push_body(mover *m, const lope_hit *hit)
{
    const lope_settings *s = m->settings;
    lope_body_state body;
    if (!lope_read_body(m, &hit->surface, &body)) {
        return;
    }
    const lope_vec3 body_velocity = lope_body_velocity_in_frame(m, &body, hit->point);
    const bool is_resting = length(body_velocity) < centimetres(m, RESTING_SPEED);
    double impulse = is_resting ? s->push_impulse : s->push_force * m->seconds;
    if (s->scale_push_to_velocity) {
        const double own_speed = -dot(m->state->velocity, hit->normal);
        const double lead = own_speed + dot(body_velocity, hit->normal);
        impulse *= own_speed > 0 ? clamped(lead / own_speed, 0, 1) : 0;
        /* A light body would otherwise leave far faster than the character that pushed it. */
        impulse = body.mass > 0 ? lesser(impulse, body.mass * greater(lead, 0)) : impulse;
    }
    raise_push(m, &hit->surface, hit->point, scaled(hit->normal, -impulse));
}

void lope_repel_body(mover *m, const lope_hit *overlap)
{
    const lope_settings *s = m->settings;
    lope_body_state body;
    if (!m->report || m->seconds == 0 || lope_report_has(m->report, LOPE_EVENT_PUSHED, &overlap->surface) ||
        !lope_read_body(m, &overlap->surface, &body)) {
        return;
    }
    const double closing = dot(
        minus(lope_body_velocity_in_frame(m, &body, overlap->point), m->state->velocity), overlap->normal);
    const double touch = clamped(body.mass * closing, 0, s->max_touch_impulse);
    raise_push(m, &overlap->surface, overlap->point,
               scaled(overlap->normal, -(touch + s->repulsion * s->mass * m->seconds)));
}

void lope_weigh_on_floor(mover *m)
{
    const floor_state *floor = &m->state->floor;
    const double weight = m->settings->standing_force_scale * m->settings->mass * m->tuning->gravity;
    raise_push(m, &floor->surface, raised(m->feet, floor->height), vec3(0, 0, -weight * m->seconds));
}

/* The other moves itself in its next tick, by the velocity that is kept here. */
static void shove_character(mover *m, const lope_hit *hit)
{
    const crowd_member *other = lope_crowd_find(&m->world->crowd, hit->surface.body);
    const lope_vec3 toward = normalized(scaled(level(hit->normal), -1));
    if (other) {
        const double most = m->pace.max_walk_speed * m->settings->mass / (m->settings->mass + other->mass);
        m->shove = scaled(toward, clamped(dot(m->state->velocity, toward), 0, most));
    }
}

void lope_note_hit(mover *m, const lope_hit *hit)
{
    if (m->settings->shoves && (hit->surface.flags & LOPE_SURFACE_CHARACTER) && m->character->running == m) {
        shove_character(m, hit);
    }
    if (!m->report || lope_report_has(m->report, LOPE_EVENT_HIT, &hit->surface)) {
        return;
    }
    lope_raise_contact(m, LOPE_EVENT_HIT, hit, greater(-dot(m->state->velocity, hit->normal), 0));
    if (hit->surface.flags & LOPE_SURFACE_DYNAMIC) {
        push_body(m, hit);
    }
}
