/* How input, friction and braking change a velocity. */
#ifndef LOPE_MOVEMENT_RULES_VELOCITY_H
#define LOPE_MOVEMENT_RULES_VELOCITY_H

#include "movement/state/mover.h"

/* What a mode brings to the velocity rule. */
typedef struct drive {
    intent input;
    double max_speed, max_acceleration;
    double friction, braking_friction, braking_deceleration;
    bool is_fluid;
    bool has_request; /* A path follower's. */
    lope_vec3 request;
} drive;

/* A drive with the tick's input, and the braking friction that goes with `friction`. */
static LOPE_INLINE drive drive_for(const mover *m, double max_speed, double friction,
                                   double braking_deceleration)
{
    const lope_settings *s = m->settings;
    const double braking_friction = s->use_separate_braking_friction ? s->braking_friction : friction;
    drive d = {.input = m->input,
               .max_speed = max_speed,
               .max_acceleration = m->pace.max_acceleration,
               .friction = friction,
               .braking_friction = m->pace.braking_friction_factor * braking_friction,
               .braking_deceleration = braking_deceleration};
    if (m->command->flags & LOPE_COMMAND_REQUESTED_VELOCITY) {
        d.has_request = true;
        d.request = constrained(m, local_direction(m, m->command->requested_velocity));
    }
    return d;
}
/* The drive on the present floor. */
drive lope_ground_drive(const mover *m);

/* Changes the velocity over `seconds`, and returns the one to move by meanwhile. */
lope_vec3 lope_apply_drive(const mover *m, const drive *d, double seconds, lope_vec3 *velocity);
/* The same for the character's own velocity, with root motion in its place or on top. */
lope_vec3 lope_steer(mover *m, const drive *d, double seconds);

/* With a little room, so that rounding never brakes a character at its top speed. */
static inline bool is_over_max(lope_vec3 velocity, double cap)
{
    return length_squared(velocity) > 1.01 * squared(cap);
}

/* Each substep starts from the velocity without the additive sources, so that they never compound. */
static inline void take_off_additives(mover *m)
{
    if (m->root.is_added) {
        m->state->velocity = m->root.baseline;
        m->root.is_added = false;
    }
}

/* Returns what it added. */
static inline lope_vec3 put_on_additives(mover *m)
{
    if (!m->root.adds) {
        return ZERO_VECTOR;
    }
    m->root.baseline = m->state->velocity;
    m->root.is_added = true;
    m->state->velocity = plus(m->state->velocity, m->root.additive);
    return m->root.additive;
}

/* For a change that must outlast the additives. */
static inline void change_velocity(mover *m, lope_vec3 change)
{
    m->state->velocity = plus(m->state->velocity, change);
    if (m->root.is_added) {
        m->root.baseline = plus(m->root.baseline, change);
    }
}

#endif
