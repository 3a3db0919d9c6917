/* Falling: gravity, air control, sliding down what is too steep, and landing. */
#include "movement/modes/modes.h"
#include "movement/rules/footing.h"
#include "movement/rules/pushing.h"
#include "movement/rules/velocity.h"
#include "movement/state/bodies.h"

#define MAX_APEXES 2
/* Centimetres a second. An engine's floats leave less than this between the parts of one vehicle. */
#define LEAST_RETREAT 5.0

/* One substep's velocities, with air control apart, since a wall cancels that. */
typedef struct arc {
    lope_vec3 end, mean;
    lope_vec3 control, mean_control; /* Their shares of `end` and `mean`. */
} arc;

static drive air_drive(const mover *m)
{
    const lope_settings *s = m->settings;
    drive d =
        drive_for(m, m->pace.max_walk_speed, s->falling_lateral_friction, s->braking_deceleration_falling);
    const bool is_boosted = s->air_boost_multiplier > 0 &&
                            length_squared(level(m->state->velocity)) < squared(s->air_boost_threshold);
    const double control = is_boosted ? lesser(s->air_control * s->air_boost_multiplier, 1) : s->air_control;
    /* One who climbs out of water has a hand on the bank. */
    d.max_acceleration *= has_flag(m->state, STATE_CLIMBS_A_BANK) ? greater(control, 1) : control;
    d.input = level_intent(d.input);
    d.request.z = 0;
    return d;
}

/* Only the speed along the input is bounded, so input across the motion always adds a little. */
static lope_vec3 strafed(const mover *m, const drive *d, lope_vec3 velocity, double seconds)
{
    const lope_vec3 direction = d->input.direction;
    const double effort = d->input.effort;
    const double room = effort * m->settings->air_strafe_speed - dot(velocity, direction);
    return advanced(velocity, direction, clamped(room, 0, effort * d->max_acceleration * seconds));
}

/* Changes a level velocity, and returns its mean meanwhile. */
static lope_vec3 steer_in_air(const mover *m, double seconds, lope_vec3 *velocity)
{
    const lope_vec3 start = *velocity;
    const drive d = air_drive(m);
    if (m->settings->air_strafe_speed > 0 && !d.has_request && d.input.effort > 0) {
        *velocity = strafed(m, &d, start, seconds);
        return between(start, *velocity, 0.5);
    }
    const lope_vec3 mean = lope_apply_drive(m, &d, seconds, velocity);
    return m->settings->rate_independent ? mean : between(start, *velocity, 0.5);
}

static bool feels_gravity(const mover *m)
{
    return !m->is_weightless && !(m->root.overrides && !m->root.keeps_vertical);
}

/* A substep that ends at the apex makes a jump's height the same at every tick rate. */
static double split_at_apex(mover *m, double seconds, bool *is_apex)
{
    const double rise = m->state->velocity.z;
    const double gravity = m->tuning->gravity;
    *is_apex = feels_gravity(m) && m->apexes < MAX_APEXES && gravity > 0 && rise > gravity * LEAST_SECONDS &&
               rise < gravity * seconds;
    if (!*is_apex) {
        return seconds;
    }
    m->apexes++;
    m->iterations--;
    return rise / gravity;
}

static void plan_arc(mover *m, double seconds, bool is_apex, arc *a)
{
    lope_vec3 *velocity = &m->state->velocity;
    const lope_vec3 start = level(*velocity);
    const double rise = m->root.overrides && !m->root.keeps_vertical ? m->root.override.z : velocity->z;
    lope_vec3 mean;
    *velocity = start;
    if (m->root.overrides) {
        mean = *velocity = level(m->root.override);
        a->control = a->mean_control = ZERO_VECTOR;
    } else {
        mean = steer_in_air(m, seconds, velocity);
        a->control = minus(*velocity, start);
        a->mean_control = minus(mean, start);
    }
    const double fallen =
        is_apex ? 0 : greater(rise - m->tuning->gravity * seconds, -m->settings->terminal_velocity);
    const double end_rise = feels_gravity(m) ? fallen : rise;
    *velocity = constrained(m, vec3(velocity->x, velocity->y, end_rise));
    a->mean = plus(vec3(mean.x, mean.y, (rise + end_rise) / 2), put_on_additives(m));
    a->end = *velocity;
}

/* Slides, but gains no more height than was meant: a slope that would give more counts as upright. */
static lope_vec3 slide_in_air(const mover *m, const walls *met, lope_vec3 v, lope_vec3 control)
{
    v = plus(minus(v, control), lope_along_walls_on_floor(m, met, UP_AXIS, control));
    const lope_vec3 along = lope_along_walls(met, v);
    const double highest = greater(v.z, 0);
    if (along.z <= highest) {
        return along;
    }
    walls upright_walls;
    upright_walls.count = 0;
    for (uint32_t i = 0; i < met->count; i++) {
        const lope_vec3 normal = met->normals[i];
        lope_add_wall(m, &upright_walls, normal.z > 0 ? normalized(level(normal)) : normal);
    }
    return lope_along_walls(&upright_walls, vec3(v.x, v.y, highest));
}

/* How fast a wall draws back from the character's frame. That much of its velocity is not into the wall. */
static lope_vec3 retreat_of(const mover *m, const lope_hit *hit)
{
    lope_body_state body;
    if (hit->surface.flags & LOPE_SURFACE_CHARACTER) {
        return ZERO_VECTOR;
    }
    const lope_vec3 velocity = lope_read_body(m, &hit->surface, &body)
                                   ? lope_body_velocity_in_frame(m, &body, hit->point)
                                   : scaled(m->state->carry, -1);
    const double speed = dot(velocity, hit->normal);
    return speed < -centimetres(m, LEAST_RETREAT) ? scaled(hit->normal, speed) : ZERO_VECTOR;
}

/* Only a sinking character catches a ledge with its rim, or comes to rest in a wedge. */
static bool find_landing(mover *m, const lope_hit *hit, const walls *met, bool is_sinking, floor_state *floor)
{
    if (!is_sinking && !is_walkable(m, hit->normal, &hit->surface)) {
        return false;
    }
    const lope_refusal refusal = lope_judge_contact(m, hit, m->feet, NO_GROUND);
    if (refusal == LOPE_REFUSAL_NONE) {
        *floor = lope_floor_of_contact(m, hit);
        return true;
    }
    m->report->landing_refusal = (uint8_t)refusal;
    footing wedge;
    if (is_sinking && (met->count == MAX_WALLS || lope_walls_hold(m, met)) &&
        lope_find_floor_by_sliding(m, centimetres(m, HIGHEST_HOVER), NO_GROUND, &wedge)) {
        *floor = wedge.floor;
        return true;
    }
    return false;
}

/* Returns the time that a landing left over. */
static double follow_arc(mover *m, const arc *a, double seconds, double seconds_after)
{
    walls met;
    met.count = 0;
    lope_vec3 move = scaled(a->mean, seconds);
    double left = seconds;
    lope_hit hit;
    while (met.count < MAX_WALLS && !is_negligible(m, move) && advance_feet(m, move, &hit)) {
        left *= 1 - hit.fraction;
        lope_add_wall(m, &met, hit.normal);
        floor_state floor;
        if (find_landing(m, &hit, &met, a->end.z <= 0, &floor)) {
            /* The landing's speed is that of its own moment. */
            m->state->velocity.z -= met.count == 1 ? (a->end.z - a->mean.z) * 2 * left / seconds : 0;
            lope_land(m, &hit, &floor, left + seconds_after);
            return left;
        }
        lope_note_hit(m, &hit);
        const lope_vec3 retreat = retreat_of(m, &hit);
        m->state->velocity = plus(slide_in_air(m, &met, minus(a->end, retreat), a->control), retreat);
        move = scaled(slide_in_air(m, &met, a->mean, a->mean_control), left);
    }
    return 0;
}

double lope_fall(mover *m, double seconds_left)
{
    take_off_additives(m);
    const bool was_rising = m->state->velocity.z > 0;
    bool is_apex;
    const double seconds = split_at_apex(m, next_substep(m, seconds_left), &is_apex);
    arc a;
    plan_arc(m, seconds, is_apex, &a);
    const double unused = follow_arc(m, &a, seconds, seconds_left - seconds);

    const double rise = m->root.is_added ? m->root.baseline.z : m->state->velocity.z;
    if (was_rising && rise <= 0 && m->state->mode == LOPE_MODE_FALLING) {
        raise_event(m->report, LOPE_EVENT_APEX);
    }
    return seconds_left - seconds + unused;
}
