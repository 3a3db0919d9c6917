/* Swimming, and getting out of water. */
#include "movement/modes/modes.h"
#include "movement/rules/floor.h"
#include "movement/rules/free_move.h"
#include "movement/rules/sweep.h"
#include "movement/rules/transition.h"
#include "movement/rules/velocity.h"
#include "movement/rules/water.h"

/* Rising faster than this share of the top speed is damped near the surface. */
#define BOBBING_SHARE 0.33
/* With less of the body under water, a swimmer can push itself no higher. */
#define TREADING_IMMERSION 0.65
/* The climb out of water clears the bank by this share of the radius. */
#define BANK_CLEARANCE 0.25
/* Its top is felt this share of the capsule's width ahead, which is just past the rim. */
#define BANK_DEPTH_SHARE 0.55

static void bob(mover *m, double immersion, drive *d)
{
    const double bobbing_speed = BOBBING_SHARE * m->settings->max_swim_speed;
    double *rise = &m->state->velocity.z;
    if (*rise > bobbing_speed) {
        *rise = greater(*rise * squared(immersion), bobbing_speed);
    } else if (immersion < TREADING_IMMERSION) {
        d->input = d->input.direction.z > 0 ? level_intent(d->input) : d->input;
    }
}

/* A bank is a wall that the swimmer heads for and can see over, with its top within a step of the surface. */
static bool find_bank(mover *m, const lope_hit *wall, double surface, double *height)
{
    if (fabs(wall->normal.z) > m->tuning->walkable_normal_z ||
        dot(level(m->input.direction), wall->normal) >= 0) {
        return false;
    }
    const double radius = m->settings->radius;
    const double reach = 2 * m->state->half_height;
    const lope_vec3 over = scaled(normalized(level(wall->normal)), -2 * radius);
    const upright head = {raised(m->feet, reach), 0, centimetres(m, FEELER_RADIUS)};
    lope_hit top;
    if (sweep_capsule(m, &head, over, &top)) {
        return false;
    }
    const bool has_top = probe_down(m, advanced(head.base, over, BANK_DEPTH_SHARE), head.radius, reach, &top);
    const double rim = has_top ? greater(top.point.z, wall->point.z) : wall->point.z;
    *height = rim - m->feet.z;
    return rim - surface <= greater(m->settings->max_step_height, radius);
}

static double climbing_speed(const mover *m, double height)
{
    const double rise = greater(height, 0) + BANK_CLEARANCE * m->settings->radius;
    return greater(square_root(2 * greater(m->tuning->gravity, 0) * rise),
                   BOBBING_SHARE * m->settings->max_swim_speed);
}

/* Returns the velocity to move by. */
static lope_vec3 stroke(mover *m, const lope_water *water, double immersion, double seconds)
{
    const lope_settings *s = m->settings;
    drive d = drive_for(m, s->max_swim_speed, immersion * water->fluid_friction / 2,
                        s->braking_deceleration_swimming);
    d.is_fluid = true;
    take_off_additives(m);
    bob(m, immersion, &d);
    const lope_vec3 mean = lope_steer(m, &d, seconds);
    if (m->root.overrides && !m->root.keeps_vertical) {
        return mean;
    }
    const double sinking = m->tuning->gravity * (1 - s->buoyancy * immersion) * seconds;
    const double change = greater(-sinking, -water->terminal_velocity - m->state->velocity.z);
    change_velocity(m, vec3(0, 0, change));
    return raised(mean, change);
}

double lope_swim(mover *m, double seconds_left)
{
    lope_water water;
    if (!lope_find_water(m, &water)) {
        lope_enter_mode(m, LOPE_MODE_FALLING, 0);
        return seconds_left;
    }
    const double immersion = clamped(0.5 + water.depth / (2 * m->state->half_height), 0, 1);
    const lope_vec3 velocity = stroke(m, &water, immersion, seconds_left);

    /* The move stops where the centre leaves the water, and the rest of the time is a fall. */
    const double to_surface =
        velocity.z > 0 ? (water.depth + centimetres(m, SKIN)) / velocity.z : seconds_left;
    const double seconds = clamped(to_surface, LEAST_SECONDS, seconds_left);
    lope_hit wall;
    double height;
    const double surface = centre_of(m).z + water.depth;
    if (lope_drift(m, velocity, seconds, &wall) && immersion < 1 && find_bank(m, &wall, surface, &height)) {
        lope_enter_mode(m, LOPE_MODE_FALLING, 0);
        m->state->velocity.z = climbing_speed(m, height);
        set_flag(m->state, STATE_CLIMBS_A_BANK, true);
    } else if (!lope_find_water(m, &water)) {
        lope_enter_mode(m, LOPE_MODE_FALLING, 0);
    }
    return m->state->mode == LOPE_MODE_FALLING ? seconds_left - seconds : 0;
}
