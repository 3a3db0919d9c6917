/* Making a command: which point comes next, how fast to go there, and whether it has arrived. */
#include "steering/layer.h"

#include "movement/rules/sweep.h"

#include <string.h>

/* Until a tick has shown how long they are. */
#define USUAL_TICK_SECONDS (1.0 / 60)
/* In radii. A point is passed within the first; within the second, if the character has gone beyond it or
 * sees the next. */
#define POINT_REACH 0.5
#define PASSING_REACH 6.0
/* It aims to end within this share of its radius, and settles for the whole once it is held up. */
#define ARRIVAL_SHARE 0.25
#define HELD_UP_SECONDS 0.5
/* Off the ground nothing may brake it after it has arrived, so first it slows to so many radii a second. */
#define DRIFT_RADII 0.1
/* It slows as if it could brake by this share of its acceleration, and takes at least so long over the rest.
 */
#define BRAKING_SHARE 0.4
#define SETTLING_SECONDS 0.12

typedef struct walk {
    const steering_path *path;
    lope_pose pose; /* Of the path's body. */
    mover *mover;
} walk;

/* From the feet. The index before the first is where it set out from. */
static lope_vec3 point_ahead(const walk *w, int32_t index)
{
    lope_vec3 point = w->path->origin;
    if (index >= 0) {
        const float *offset = w->path->points[index];
        point = plus(point, vec3(offset[0], offset[1], offset[2]));
    }
    return nearby_from_world(&w->mover->nearby, w->path->body != 0 ? out_of_pose(&w->pose, point) : point);
}

/* A point on another storey is not near. */
static bool is_within_reach(const mover *m, lope_vec3 point, double reach)
{
    const double height = mode_of(m->character)->has_level_input ? 2 * m->settings->half_height : reach;
    return length_squared(level(point)) <= squared(reach) && fabs(point.z) <= height;
}

static bool is_in_sight(mover *m, lope_vec3 point)
{
    const upright body = {vec3(0, 0, m->settings->max_step_height + m->settings->radius), 0,
                          0.9 * m->settings->radius};
    lope_hit hit;
    return !nearby_sweep(&m->nearby, &body, limited(point, PASSING_REACH * m->settings->radius), &hit);
}

static bool has_passed(const walk *w, int32_t index, double step)
{
    mover *m = w->mover;
    const lope_vec3 point = point_ahead(w, index);
    if (!is_within_reach(m, point, greater(PASSING_REACH * m->settings->radius, 2 * step))) {
        return false;
    }
    const lope_vec3 next = point_ahead(w, index + 1);
    return is_within_reach(m, point, greater(POINT_REACH * m->settings->radius, step)) ||
           dot(point, level(minus(point, point_ahead(w, index - 1)))) < 0 ||
           (dot(point, level(minus(next, point))) < 0 && is_in_sight(m, next));
}

static double top_speed_of(const lope_character *character, const journey *state)
{
    const lope_settings *s = &character->tuning->settings;
    switch (character->state.mode) {
    case LOPE_MODE_FLYING:
        return s->max_fly_speed;
    case LOPE_MODE_SWIMMING:
        return s->max_swim_speed;
    case LOPE_MODE_FLOATING:
        return s->max_float_speed;
    default:
        return state->top_speed > 0 ? state->top_speed : s->max_walk_speed;
    }
}

static course course_to(const mover *m, lope_vec3 point, bool is_last, double top_speed, double seconds)
{
    const bool is_level = mode_of(m->character)->has_level_input;
    course c = {
        normalized(level(point)), length(level(point)), is_level ? 0 : point.z, top_speed, is_last, 0};
    if (is_last) {
        const double way = length(vec3(c.distance, 0, c.rise));
        c.speed =
            lesser(lesser(top_speed, square_root(2 * BRAKING_SHARE * m->settings->max_acceleration * way)),
                   way / greater(SETTLING_SECONDS, 2 * seconds));
    }
    return c;
}

/* Where input alone must brake and turn, as in the air, it pushes toward the velocity that is wanted. */
static lope_vec3 input_for(const mover *m, const course *c, lope_vec3 velocity, double top_speed)
{
    if (!is_grounded(m->state)) {
        const double whole = length(vec3(c->distance, 0, c->rise)) + DBL_MIN;
        velocity = raised(scaled(velocity, c->distance / whole), c->speed * c->rise / whole);
        const lope_vec3 present =
            mode_of(m->character)->has_level_input ? level(m->state->velocity) : m->state->velocity;
        velocity = advanced(velocity, minus(velocity, present), 2);
    }
    return world_direction(m, limited(scaled(velocity, 1 / (top_speed + DBL_MIN)), 1));
}

static void steer_along(const lope_steering *steering, const walk *w, const journey *state,
                        steering_orders *orders)
{
    mover *m = w->mover;
    const double seconds = state->seconds > 0 ? state->seconds : USUAL_TICK_SECONDS;
    const double top_speed = top_speed_of(m->character, state);
    while (orders->point + 1U < w->path->count && has_passed(w, orders->point, top_speed * seconds)) {
        orders->point++;
    }
    const lope_vec3 point = point_ahead(w, orders->point);
    course c = course_to(m, point, orders->point + 1U == w->path->count, top_speed, seconds);
    c.retreat = state->retreat_seconds;
    const double reach = m->settings->radius * (state->still_seconds > HELD_UP_SECONDS ? 1 : ARRIVAL_SHARE);
    const bool is_slow = length(m->state->velocity) < DRIFT_RADII * m->settings->radius;
    const bool may_stop =
        c.is_last && (is_grounded(m->state) || (is_slow && m->state->mode != LOPE_MODE_FALLING));
    const detour way = lope_avoid_others(m, &steering->def, &c, seconds);
    if (may_stop && (is_within_reach(m, point, reach) || way.is_crowded_out)) {
        orders->progress = LOPE_PROGRESS_ARRIVED;
        orders->is_crowded_out = !is_within_reach(m, point, m->settings->radius);
        return;
    }
    const lope_vec3 heading = scaled(world_direction(m, c.direction), HEADING_STEPS);
    memcpy(orders->heading,
           (int8_t[]){(int8_t)rounded(heading.x), (int8_t)rounded(heading.y), (int8_t)rounded(heading.z)},
           sizeof orders->heading);
    lope_pawn_add_input(&steering->character->pawn, input_for(m, &c, way.velocity, top_speed), 1, false);
}

void lope_steering_write_orders(void *user, uint8_t *input)
{
    const lope_steering *steering = user;
    lope_character *character = steering->character;
    const steering_path *path = &steering->path;
    const journey state = state_on_path(path, *state_of_steering(steering));
    steering_orders orders = {.serial = {(uint8_t)path->serial, (uint8_t)(path->serial >> 8)},
                              .point = state.point,
                              .progress =
                                  is_under_way(state.progress) ? LOPE_PROGRESS_MOVING : state.progress,
                              .is_crowded_out = has_flag(&character->state, STATE_IS_CROWDED_OUT)};
    lope_body_state carrier = {.pose.rotation.w = 1};
    if (is_under_way(state.progress) &&
        (path->body == 0 || lope_world_body(character->world, character->tick, path->body, &carrier))) {
        mover m;
        lope_mover_open(&m, character);
        steer_along(steering, &(walk){path, carrier.pose, &m}, &state, &orders);
        lope_mover_close(&m);
    }
    memcpy(input, &orders, sizeof orders);
}
