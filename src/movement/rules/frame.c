#include "movement/rules/frame.h"

#include "movement/rules/velocity.h"
#include "movement/state/bodies.h"

uint64_t lope_body_under(const mover *m, const lope_surface *surface)
{
    if (surface->flags & LOPE_SURFACE_CHARACTER) {
        const crowd_member *bearer = lope_crowd_find(&m->world->crowd, surface->body);
        return bearer ? bearer->base : 0;
    }
    return may_move(surface) ? surface->body : 0;
}

void lope_set_base(mover *m, uint64_t body)
{
    lope_body_state found;
    const bool has_base = body != 0 && lope_world_body(m->world, m->character->tick, body, &found);
    set_flag(m->state, STATE_HAS_BASE, has_base);
    if (has_base) {
        m->state->base = body;
        m->state->base_pose = found.pose;
    }
}

static lope_vec3 velocity_under_foot(const mover *m, bool with_turning)
{
    return lope_ground_velocity(m->character, m->state, nearby_to_world(&m->nearby, m->feet), with_turning);
}

static lope_vec3 imparted_velocity(const mover *m)
{
    const lope_settings *s = m->settings;
    const lope_vec3 v = velocity_under_foot(m, s->impart_base_velocity_angular);
    return constrained(m, vec3(s->impart_base_velocity_x ? v.x : 0, s->impart_base_velocity_y ? v.y : 0,
                               s->impart_base_velocity_z ? v.z : 0));
}

static void set_carry(character_state *state, lope_vec3 carry)
{
    state->carry = is_zero(carry) ? ZERO_VECTOR : carry;
    state->carry_left = CARRY_SECONDS;
    set_flag(state, STATE_HAS_CARRY, !is_zero(carry));
}

void lope_take_base(mover *m)
{
    lope_set_base(m, lope_body_under(m, &m->state->floor.surface));
}

void lope_join_ground(mover *m)
{
    const lope_vec3 change = level(minus(m->state->carry, imparted_velocity(m)));
    if (!is_zero(change)) {
        change_velocity(m, change);
    }
    set_carry(m->state, ZERO_VECTOR);
}

void lope_leave_ground(mover *m)
{
    if (!has_flag(m->state, STATE_HAS_CARRY)) {
        set_carry(m->state, imparted_velocity(m));
    }
    set_flag(m->state, STATE_HAS_BASE, false);
}

void lope_change_carry(mover *m, lope_vec3 carry)
{
    carry = constrained(m, limited(carry, centimetres(m, MAX_SPEED)));
    change_velocity(m, minus(m->state->carry, carry));
    set_carry(m->state, carry);
}

void lope_change_base(mover *m, uint64_t body)
{
    character_state *state = m->state;
    if (has_flag(state, STATE_HAS_BASE) ? state->base == body
                                        : body == 0 && !has_flag(state, STATE_HAS_CARRY)) {
        return;
    }
    const lope_vec3 before = plus(state->carry, velocity_under_foot(m, true));
    lope_set_base(m, body);
    set_carry(state, ZERO_VECTOR);
    change_velocity(m, constrained(m, minus(before, velocity_under_foot(m, true))));
}
