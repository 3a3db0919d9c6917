/* The hooks of a tick: they take over what the command decided, and notice when it gets nowhere. */
#include "steering/layer.h"

#include <string.h>

/* One who is stuck backs out for up to so long, by lot, so that it tries another way each time. */
#define LONGEST_RETREAT 1.5

static float draw_retreat(const lope_step *step)
{
    const uint64_t lot = (step->tick + 7919 * step->character->id) * UINT64_C(0x9E3779B97F4A7C15) >> 56;
    return (float)(LONGEST_RETREAT * (lot & 1 ? 1 : -1) * (double)(128 + lot) / 384);
}

static void announce_progress(const lope_step *step, lope_progress progress)
{
    lope_character_raise(
        step->character,
        &(lope_event){.type = LOPE_EVENT_CUSTOM, .sub_mode = LOPE_STEERING_EXTENSION, .code = progress});
}

void lope_steering_take_orders(void *user, const lope_step *step)
{
    (void)user;
    journey *state = (journey *)step->state;
    steering_orders orders;
    memcpy(&orders, step->input, sizeof orders);
    const uint16_t serial = (uint16_t)(orders.serial[0] | orders.serial[1] << 8);
    const uint8_t progress = orders.progress <= LOPE_PROGRESS_ARRIVED ? orders.progress : LOPE_PROGRESS_IDLE;
    if (progress == LOPE_PROGRESS_ARRIVED && (serial != state->serial || state->progress != progress)) {
        announce_progress(step, LOPE_PROGRESS_ARRIVED);
    }
    if (serial != state->serial || !is_under_way(progress) || !is_under_way(state->progress)) {
        const float retreat = is_under_way(progress) ? state->retreat_seconds : 0;
        *state = (journey){.serial = serial, .progress = progress, .retreat_seconds = retreat};
    }
    state->point = orders.point;
    character_state *body = &step->character->state;
    set_flag(body, STATE_HAS_HEADING, is_under_way(progress));
    set_flag(body, STATE_IS_CROWDED_OUT, progress == LOPE_PROGRESS_ARRIVED && orders.is_crowded_out);
    memcpy(body->heading, orders.heading, sizeof body->heading);
}

void lope_steering_watch_progress(void *user, const lope_step *step)
{
    journey *state = (journey *)step->state;
    if (!is_under_way(state->progress)) {
        return;
    }
    const lope_character *character = step->character;
    const lope_settings *s = &character->tuning->settings;
    const lope_vec3 move = minus(minus(character->state.position, step->old_position), character->carried);
    const lope_vec3 drift = plus(vec3(state->drift[0], state->drift[1], state->drift[2]), move);
    const bool has_left = length_squared(drift) > squared(s->radius);
    put_floats(state->drift, has_left ? ZERO_VECTOR : drift);
    state->still_seconds = has_left ? 0 : state->still_seconds + (float)step->seconds;
    const bool is_stuck = state->still_seconds > ((const lope_steering *)user)->def.stuck_seconds;
    state->retreat_seconds -= (float)clamped(state->retreat_seconds, -step->seconds, step->seconds);
    if (is_stuck && state->progress != LOPE_PROGRESS_STUCK) {
        state->retreat_seconds = draw_retreat(step);
        announce_progress(step, LOPE_PROGRESS_STUCK);
    }
    state->progress = is_stuck ? LOPE_PROGRESS_STUCK : LOPE_PROGRESS_MOVING;
    state->seconds = (float)step->seconds;
    const bool is_crouched = has_flag(&character->state, STATE_CROUCHED);
    state->top_speed = (float)(is_crouched ? step->pace->max_crouch_speed : step->pace->max_walk_speed);
}

bool lope_steering_accepts(void *user, const uint8_t *bytes)
{
    (void)user;
    const journey *s = (const journey *)bytes;
    return s->progress <= LOPE_PROGRESS_ARRIVED &&
           is_within(vec3(s->drift[0], s->drift[1], s->drift[2]), LOPE_MAX_COORDINATE) &&
           is_within(vec3(s->still_seconds, s->top_speed, s->seconds), 2 * LOPE_MAX_COORDINATE) &&
           fabsf(s->retreat_seconds) <= LONGEST_RETREAT && s->top_speed >= 0 && s->seconds >= 0;
}
