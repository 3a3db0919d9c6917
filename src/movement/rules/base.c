#include "movement/rules/base.h"

#include "movement/rules/slide.h"
#include "movement/rules/velocity.h"
#include "movement/state/bodies.h"

void lope_take_base(mover *m)
{
    lope_body_state body;
    const bool has_base = lope_read_body(m, &m->state->floor.surface, &body);
    set_flag(m->state, STATE_HAS_BASE, has_base);
    if (has_base) {
        m->state->base_pose = body.pose;
    }
}

static lope_vec3 surface_velocity(const mover *m)
{
    const character_state *state = m->state;
    const material_effect *effect = material_effect_of(m->world, &state->floor.surface);
    if (!effect || state->floor.kind == FLOOR_NONE || is_zero(effect->surface_velocity)) {
        return ZERO_VECTOR;
    }
    const lope_quat turn = has_flag(state, STATE_HAS_BASE) ? state->base_pose.rotation : NO_ROTATION;
    return in_plane(local_direction(m, rotated(turn, effect->surface_velocity)), state->floor.normal);
}

static void turn_with_base(mover *m, lope_quat turn)
{
    const lope_vec3 forward = local_direction(m, rotated(turn, m->tuning->axes.forward));
    const double yaw = lope_arctangent(forward.y, forward.x);
    m->state->yaw = wrapped_angle(m->state->yaw + yaw);
    m->self->drawn.base_turn = (float)yaw;
}

/* The lower sphere's centre is what rides along, which keeps its distance from a base that tilts. */
static void ride(mover *m, const lope_pose *pose)
{
    const lope_pose *old = &m->state->base_pose;
    lope_vec3 move = minus(pose->position, old->position);
    const lope_quat a = pose->rotation;
    const lope_quat b = old->rotation;
    if (!is_same_vector(quat_axis_part(a), quat_axis_part(b)) || a.w != b.w) {
        const lope_quat turn = quat_product(a, quat_inverse(b));
        const lope_vec3 centre = nearby_to_world(&m->nearby, raised(m->feet, m->settings->radius));
        const lope_vec3 arm = minus(centre, old->position);
        move = plus(move, minus(rotated(turn, arm), arm));
        if (!m->settings->ignore_base_rotation) {
            turn_with_base(m, turn);
        }
    }
    m->state->base_pose = *pose;

    /* The base has already moved, so it is not in the way of its own rider. */
    m->nearby.lanes.filter.ignored_body = m->state->floor.surface.body;
    lope_slide(m, limited(local_direction(m, move), centimetres(m, MAX_SPEED)), NULL);
    m->nearby.lanes.filter.ignored_body = 0;
}

void lope_follow_base(mover *m)
{
    if (has_flag(m->state, STATE_HAS_BASE)) {
        lope_body_state body;
        if (!lope_read_body(m, &m->state->floor.surface, &body) || body.teleported) {
            forget_floor(m->state);
            return;
        }
        ride(m, &body.pose);
    }
    const lope_vec3 drift = surface_velocity(m);
    if (!is_zero(drift)) {
        lope_slide(m, scaled(drift, m->seconds), NULL);
    }
}

static lope_vec3 ground_velocity(const mover *m, bool with_turning)
{
    lope_vec3 velocity = surface_velocity(m);
    lope_body_state body;
    if (has_flag(m->state, STATE_HAS_BASE) && lope_read_body(m, &m->state->floor.surface, &body)) {
        velocity = plus(velocity, with_turning ? lope_body_velocity_at(m, &body, m->feet)
                                               : local_direction(m, body.velocity));
    }
    return limited(velocity, centimetres(m, MAX_SPEED));
}

static lope_vec3 imparted_velocity(const mover *m)
{
    const lope_settings *s = m->settings;
    const lope_vec3 v = ground_velocity(m, s->impart_base_velocity_angular);
    return constrained(m, vec3(s->impart_base_velocity_x ? v.x : 0, s->impart_base_velocity_y ? v.y : 0,
                               s->impart_base_velocity_z ? v.z : 0));
}

/* The ground has carried the character for all of this tick, so its velocity counts from the next. */
void lope_leave_ground(mover *m)
{
    m->imparted = imparted_velocity(m);
    m->has_left_ground = true;
}

void lope_impart_velocity(mover *m)
{
    if (!m->has_left_ground || m->state->mode != LOPE_MODE_FALLING || is_zero(m->imparted)) {
        return;
    }
    m->state->velocity = plus(m->state->velocity, m->imparted);
    m->state->former_base_velocity = m->imparted;
    set_flag(m->state, STATE_HAS_FORMER_BASE, m->settings->former_base_half_life != 0);
}

void lope_join_ground(mover *m, double seconds_left)
{
    if (m->has_left_ground) {
        m->has_left_ground = false;
        return;
    }
    const lope_vec3 velocity = level(ground_velocity(m, true));
    if (!is_zero(velocity)) {
        change_velocity(m, scaled(level(imparted_velocity(m)), -1));
        lope_slide(m, scaled(velocity, seconds_left), NULL);
    }
}
