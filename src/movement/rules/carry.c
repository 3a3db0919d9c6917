#include "movement/rules/carry.h"

#include "movement/rules/floor.h"
#include "movement/rules/frame.h"
#include "movement/rules/slide.h"
#include "movement/state/bodies.h"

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
    if (!is_same_rotation(pose->rotation, old->rotation)) {
        const lope_quat turn = quat_product(pose->rotation, quat_inverse(old->rotation));
        const lope_vec3 centre = nearby_to_world(&m->nearby, raised(m->feet, m->settings->radius));
        const lope_vec3 arm = minus(centre, old->position);
        move = plus(move, minus(rotated(turn, arm), arm));
        if (!m->settings->ignore_base_rotation) {
            turn_with_base(m, turn);
        }
    }
    m->state->base_pose = *pose;
    /* A host that answers for itself can leave out one body, whose hit would hide those behind it. */
    m->nearby.lanes.filter.ignored_body = m->state->base;
    m->is_held_back = lope_slide(m, limited(local_direction(m, move), centimetres(m, MAX_SPEED)), NULL);
}

static void follow_base(mover *m)
{
    lope_body_state body;
    if (lope_world_body(m->world, m->character->tick, m->state->base, &body) && !body.teleported) {
        ride(m, &body.pose);
    } else {
        forget_floor(m->state);
        set_flag(m->state, STATE_HAS_BASE, false);
    }
}

/* To run into the still world is to be back in its frame, where the mode deals with the hit. */
static void follow_carry(mover *m)
{
    const lope_vec3 start = m->feet;
    lope_hit hit;
    if (m->character->is_prediction || advance_feet(m, scaled(m->state->carry, m->frame_seconds), &hit)) {
        m->feet = start;
        lope_change_carry(m, ZERO_VECTOR);
    }
}

void lope_follow_frame(mover *m)
{
    const lope_vec3 start = m->feet;
    const bool meets_characters = m->meets_characters;
    m->meets_characters = false;
    m->nearby.lanes.filter.unwanted_flags = LOPE_SURFACE_MOVING | LOPE_SURFACE_DYNAMIC;
    if (has_flag(m->state, STATE_HAS_BASE)) {
        follow_base(m);
    } else if (has_flag(m->state, STATE_HAS_CARRY) && m->frame_seconds > 0) {
        follow_carry(m);
    }
    const lope_vec3 drift = lope_surface_velocity(m->character, m->state);
    if (!is_zero(drift)) {
        lope_slide(m, scaled(drift, m->frame_seconds), NULL);
    }
    m->nearby.lanes.filter = (surface_filter){0};
    m->meets_characters = meets_characters;
    m->self->carried = world_direction(m, minus(m->feet, start));
    if (!is_zero(m->self->carried)) {
        m->nearby.is_clear = false;
    }
}

bool lope_probe_for_base(mover *m, double reach, uint64_t *body)
{
    /* From higher up, since feet that were put somewhere may be in the ground. */
    const double radius = m->settings->radius;
    lope_hit hit;
    const bool has_ground = probe_down(m, raised(m->feet, radius / 2), radius, reach + radius / 2, &hit);
    *body = has_ground ? lope_body_under(m, &hit.surface) : 0;
    return has_ground;
}

void lope_renew_carry(mover *m)
{
    uint64_t id;
    lope_body_state body;
    lope_probe_for_base(m, centimetres(m, FRAME_REACH), &id);
    lope_world_body(m->world, m->character->tick, id, &body);
    lope_change_carry(m, lope_body_velocity_at(m, &body, m->feet));
}
