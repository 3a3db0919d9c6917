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
        const double scale = 1 / square_root(square);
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

static lope_vec3 velocity_of_point(const lope_body_state *body, lope_vec3 point)
{
    return plus(body->velocity, cross(body->angular_velocity, minus(point, body->pose.position)));
}

lope_vec3 lope_body_velocity_at(const mover *m, const lope_body_state *body, lope_vec3 point)
{
    return local_direction(m, velocity_of_point(body, nearby_to_world(&m->nearby, point)));
}

lope_vec3 lope_surface_velocity(const lope_character *character, const character_state *state)
{
    const material_effect *effect = material_effect_of(character->world, &state->floor.surface);
    if (!effect || state->floor.kind == FLOOR_NONE || is_zero(effect->surface_velocity)) {
        return ZERO_VECTOR;
    }
    const lope_quat turn = has_flag(state, STATE_HAS_BASE) ? state->base_pose.rotation : NO_ROTATION;
    return in_plane(into_space(&character->tuning->axes, rotated(turn, effect->surface_velocity)),
                    state->floor.normal);
}

lope_vec3 lope_ground_velocity(const lope_character *character, const character_state *state, lope_vec3 point,
                               bool with_turning)
{
    lope_vec3 velocity = lope_surface_velocity(character, state);
    lope_body_state body;
    if (has_flag(state, STATE_HAS_BASE) &&
        lope_world_body(character->world, character->tick, state->base, &body)) {
        const lope_vec3 in_world = with_turning ? velocity_of_point(&body, point) : body.velocity;
        velocity = plus(velocity, into_space(&character->tuning->axes, in_world));
    }
    return limited(velocity, MAX_SPEED * character->world->centimetre);
}

lope_vec3 lope_body_velocity_in_frame(const mover *m, const lope_body_state *body, lope_vec3 point)
{
    const lope_vec3 ground =
        lope_ground_velocity(m->character, m->state, nearby_to_world(&m->nearby, point), true);
    return minus(lope_body_velocity_at(m, body, point), plus(ground, m->state->carry));
}
