#include "movement/rules/velocity.h"

/* Braking ends at this many centimetres a second, since friction alone never would. */
#define STOP_SPEED 10.0

/* Turning has no closed form, so rate independence takes it in slices of this many seconds. */
#define FINE_SLICE 0.001
#define MAX_SLICES 1024
/* Input this well in line with the motion does not turn it. */
#define STRAIGHT_COSINE (1 - 1e-12)

drive lope_ground_drive(const mover *m)
{
    const lope_pace *pace = &m->pace;
    drive d = drive_for(m, has_flag(m->state, STATE_CROUCHED) ? pace->max_crouch_speed : pace->max_walk_speed,
                        pace->ground_friction, pace->braking_deceleration_walking);
    d.request.z = 0;
    const material_effect *effect = material_effect_of(m->world, &m->state->floor.surface);
    if (effect) {
        d.max_speed *= effect->speed_scale;
        d.max_acceleration *= effect->acceleration_scale;
        d.friction *= effect->friction_scale;
        d.braking_friction *= effect->friction_scale;
        d.braking_deceleration *= effect->friction_scale;
    }
    d.input = level_intent(d.input);
    return d;
}

/* The input as a direction, an acceleration and the speed that it allows. */
typedef struct urge {
    lope_vec3 direction;
    double acceleration, cap;
} urge;

static LOPE_INLINE urge urge_of(const mover *m, const drive *d)
{
    return (urge){d->input.direction, d->input.effort * d->max_acceleration,
                  greater(d->input.effort * d->max_speed, m->settings->min_analog_speed)};
}

static double braked_speed(const mover *m, const drive *d, double speed, double seconds)
{
    const double longest =
        d->braking_friction > 0 ? greater(m->settings->braking_substep, seconds / MAX_SLICES) : seconds;
    while (seconds >= LEAST_SECONDS && speed > 0) {
        const double slice = seconds <= longest ? seconds : lesser(longest, seconds / 2);
        speed = greater(speed - (d->braking_friction * speed + d->braking_deceleration) * slice, 0);
        seconds -= slice;
    }
    return d->braking_deceleration > 0 && speed < centimetres(m, STOP_SPEED) ? 0 : speed;
}

static lope_vec3 braked(const mover *m, const drive *d, const urge *u, lope_vec3 v, double seconds)
{
    if (is_negligible(m, v)) {
        return ZERO_VECTOR;
    }
    const double speed = length(v);
    const double least = u->acceleration > 0 && dot(u->direction, v) > 0 ? u->cap : 0;
    return scaled(v, greater(braked_speed(m, d, speed, seconds), least) / speed);
}

static LOPE_INLINE lope_vec3 driven(const mover *m, const drive *d, urge u, lope_vec3 v, double seconds)
{
    const double grip = lesser(d->friction * seconds, 1);
    if (d->has_request) {
        const lope_vec3 request = limited(d->request, d->max_speed);
        u.cap = greater(u.cap, length(request));
        /* The two share one acceleration, except that input adds nothing to one who is too fast. */
        const double left = d->max_acceleration - (is_over_max(v, u.cap) ? 0 : u.acceleration);
        v = plus(v, limited(minus(request, v), left * seconds));
    }
    if (u.acceleration > 0 && !is_over_max(v, u.cap)) {
        v = between(v, scaled(u.direction, length(v)), grip);
    } else if (!d->has_request) {
        v = braked(m, d, &u, v, seconds);
    }
    if (d->is_fluid) {
        v = scaled(v, 1 - grip);
    }
    if (u.acceleration > 0) {
        const double limit = is_over_max(v, u.cap) ? length(v) : u.cap;
        v = limited(advanced(v, u.direction, u.acceleration * seconds), limit);
    }
    return v;
}

/* The limit of braking as its slices shrink: speed' = -(k speed + b). */
static lope_vec3 brake_exactly(const mover *m, const drive *d, double seconds, lope_vec3 *velocity)
{
    const double k = d->braking_friction + (d->is_fluid ? d->friction : 0);
    const double b = d->braking_deceleration;
    const double speed = length(*velocity);
    const double stop = centimetres(m, b > 0 ? STOP_SPEED : LEAST_MOVE);
    if (speed <= stop) {
        return *velocity = ZERO_VECTOR;
    }
    double end;
    double distance;
    if (k * seconds < LEAST_SECONDS) {
        end = greater(speed - b * seconds, stop);
        distance = (end > stop ? seconds : (speed - end) / b) * (speed + end) / 2;
    } else {
        end = greater((speed + b / k) * lope_exponential(-k * seconds) - b / k, stop);
        const double time = end > stop ? seconds : lope_logarithm((k * speed + b) / (k * stop + b)) / k;
        distance = (speed - end - b * time) / k;
    }
    const lope_vec3 direction = scaled(*velocity, 1 / speed);
    *velocity = scaled(direction, end > stop ? end : 0);
    return scaled(direction, clamped(distance / seconds, 0, speed));
}

/* The limit for input along the motion, which meets no friction on the ground. */
static lope_vec3 speed_up_exactly(const urge *u, double seconds, lope_vec3 *velocity)
{
    const double speed = lesser(length(*velocity), u->cap);
    const double end = lesser(speed + u->acceleration * seconds, u->cap);
    *velocity = scaled(u->direction, end);
    return scaled(u->direction, end - squared(end - speed) / (2 * u->acceleration * seconds + DBL_MIN));
}

LOPE_RARE static lope_vec3 drive_at_any_rate(const mover *m, const drive *d, double seconds,
                                             lope_vec3 *velocity)
{
    const urge u = urge_of(m, d);
    if (!d->has_request && u.acceleration == 0) {
        return brake_exactly(m, d, seconds, velocity);
    }
    if (!d->has_request && !d->is_fluid && !is_over_max(*velocity, u.cap) &&
        dot(*velocity, u.direction) >= length(*velocity) * STRAIGHT_COSINE) {
        return speed_up_exactly(&u, seconds, velocity);
    }
    const int slices = (int)lesser(seconds / FINE_SLICE + 1, MAX_SLICES);
    lope_vec3 sum = ZERO_VECTOR;
    for (int i = 0; i < slices; i++) {
        sum = plus(sum, *velocity);
        *velocity = driven(m, d, u, *velocity, seconds / slices);
        sum = plus(sum, *velocity);
    }
    return scaled(sum, 0.5 / slices);
}

lope_vec3 lope_apply_drive(const mover *m, const drive *d, double seconds, lope_vec3 *velocity)
{
    if (m->settings->rate_independent) {
        return drive_at_any_rate(m, d, seconds, velocity);
    }
    return *velocity = driven(m, d, urge_of(m, d), *velocity, seconds);
}

lope_vec3 lope_steer(mover *m, const drive *d, double seconds)
{
    lope_vec3 *velocity = &m->state->velocity;
    take_off_additives(m);
    lope_vec3 mean;
    if (m->root.overrides) {
        const lope_vec3 wanted = m->root.override;
        mean = *velocity = vec3(wanted.x, wanted.y, m->root.keeps_vertical ? velocity->z : wanted.z);
    } else {
        mean = lope_apply_drive(m, d, seconds, velocity);
    }
    return m->root.adds ? plus(mean, put_on_additives(m)) : mean;
}
