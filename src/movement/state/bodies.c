#include "movement/state/bodies.h"

/* A host's rotation may be a float's. */
#define UNIT_TOLERANCE 1e-12

static bool mend_body(lope_body_state *body)
{
    lope_quat *q = &body->pose.rotation;
    const double square = quat_dot(*q, *q);
    if (!(square > 0.5 && square < 2) || !is_within(body->pose.position, LOPE_MAX_COORDINATE) ||
        !is_within(body->velocity, LOPE_MAX_COORDINATE) ||
        !is_within(body->angular_velocity, LOPE_MAX_COORDINATE)) {
        return false;
    }
    if (fabs(square - 1) > UNIT_TOLERANCE) {
        const double scale = 1 / sqrt(square);
        *q = (lope_quat){q->x * scale, q->y * scale, q->z * scale, q->w * scale};
    }
    body->mass = body->mass > 0 ? lesser(body->mass, LOPE_MAX_COORDINATE) : 0;
    return true;
}

bool lope_world_body(const lope_world *world, uint64_t tick, uint64_t body, lope_body_state *state)
{
    if (!world || !state) {
        return false;
    }
    const lope_collision *collision = &world->collision;
    const lope_body_state still = {.pose.rotation = NO_ROTATION};
    *state = still;
    if (body != 0 && collision->body && collision->body(collision->user, tick, body, state) &&
        mend_body(state)) {
        return true;
    }
    *state = still;
    return false;
}

bool lope_read_body(const mover *m, const lope_surface *surface, lope_body_state *body)
{
    return may_move(surface) && lope_world_body(m->world, m->character->tick, surface->body, body);
}

lope_vec3 lope_body_velocity_at(const mover *m, const lope_body_state *body, lope_vec3 point)
{
    const lope_vec3 arm = minus(nearby_to_world(&m->nearby, point), body->pose.position);
    return local_direction(m, plus(body->velocity, cross(body->angular_velocity, arm)));
}
