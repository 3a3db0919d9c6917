/* Which way the body faces: on the move, in the air, and in place. */
#include "locomotion/tick/steering.h"
#include "locomotion/tools/state_weights.h"

#define QUARTER_TURN 90.0
#define HALF_TURN 180.0
/* Nobody goes this much faster than its top speed by itself. */
#define THROWN_SPEED_SHARE 1.05
#define LOG_OF_A_HALF (-0.6931471805599453)

void lope_rotation_turn_by(const steerer *s, double degrees)
{
    if (degrees != 0) {
        (void)lope_character_set_yaw(s->character, wrapped_angle(lope_character_yaw(s->character) + degrees));
    }
}

static void close_yaw_lead(const steerer *s, double lead, double share)
{
    s->now->yaw_lead = eased(lead, 0, share);
    lope_rotation_turn_by(s, lead - s->now->yaw_lead);
}

static double angle_from_body(const steerer *s, double yaw)
{
    return wrapped_angle(yaw - lope_character_yaw(s->character));
}

static bool lies_in_direction(const lope_locomotion_def *def, double angle, lope_direction direction,
                              double margin)
{
    if (direction == LOPE_DIRECTION_FORWARD) {
        return fabs(angle) <= def->forward_angle + margin;
    }
    if (direction == LOPE_DIRECTION_BACKWARD) {
        return fabs(angle) > def->backward_angle - margin;
    }
    const double aside = direction == LOPE_DIRECTION_RIGHT ? angle : -angle;
    return aside > def->forward_angle - margin && aside <= def->backward_angle + margin;
}

static lope_direction direction_of_movement(const steerer *s, double angle)
{
    const lope_direction present = (lope_direction)s->seen->direction;
    if (s->seen->rotation_mode == LOPE_ROTATION_VELOCITY_DIRECTION || s->seen->gait == LOPE_GAIT_SPRINTING) {
        return LOPE_DIRECTION_FORWARD;
    }
    if (s->speed <= s->def->moving_speed ||
        lies_in_direction(s->def, angle, present, s->def->direction_margin)) {
        return present;
    }
    int direction = LOPE_DIRECTION_FORWARD;
    while (direction < LOPE_DIRECTION_RIGHT &&
           !lies_in_direction(s->def, angle, (lope_direction)direction, 0)) {
        direction++;
    }
    return (lope_direction)direction;
}

static double mixed_yaw_offset(const steerer *s, double angle)
{
    double offset = 0;
    for (size_t i = 0; i < COUNT_OF(s->now->direction_weights); i++) {
        if (s->now->direction_weights[i] > 0) {
            offset += s->now->direction_weights[i] * lope_curve_value(&s->def->yaw_offsets[i], angle);
        }
    }
    return offset;
}

/* The way that it is going, if that is its own doing. One who is thrown faces its input, or else as it did.
 */
static double heading_of(const steerer *s)
{
    const lope_pace *pace = s->step->pace;
    const double most =
        s->seen->stance == LOPE_STANCE_CROUCHING ? pace->max_crouch_speed : pace->max_walk_speed;
    const double agreement = s->now->input[0] * s->velocity.x + s->now->input[1] * s->velocity.y;
    const double target = lope_character_yaw(s->character) + s->now->yaw_lead;
    if (s->seen->is_sliding || (agreement > 0 && s->speed <= THROWN_SPEED_SHARE * most)) {
        return s->velocity_yaw;
    }
    if (has_steering_input(s)) {
        return lope_arctangent(s->now->input[1], s->now->input[0]);
    }
    return target;
}

/* A target chases the goal at a steady rate, and the body is smoothed toward the target. */
static void rotate_on_the_move(const steerer *s, double strafe_angle)
{
    const lope_locomotion_def *def = s->def;
    double goal = s->now->view_yaw;
    double rate = def->aiming_yaw_rate;
    double smoothing = def->aiming_smoothing;
    if (s->seen->rotation_mode != LOPE_ROTATION_AIMING) {
        const bool looks = s->seen->rotation_mode == LOPE_ROTATION_LOOKING_DIRECTION;
        const bool strafes = looks && s->seen->gait != LOPE_GAIT_SPRINTING;
        goal = strafes ? goal + mixed_yaw_offset(s, strafe_angle) : heading_of(s);
        rate = looks ? def->looking_yaw_rate : def->velocity_yaw_rate;
        smoothing = lope_gait_handling(present_gaits(s), s->speed).rotation_rate *
                    ramp_value(&def->view_boost, s->view_rate);
    }
    const double reach = rate * s->seconds;
    const double chase = clamped(angle_from_body(s, goal - s->now->yaw_lead), -reach, reach);
    close_yaw_lead(s, wrapped_angle(s->now->yaw_lead + chase), smoothing_share(smoothing, s->seconds));
}

static void rotate_in_air(const steerer *s, bool has_jumped)
{
    const bool aims = s->seen->rotation_mode == LOPE_ROTATION_AIMING;
    const bool has_taken_off = s->state->reported[LOPE_LOCOMOTION_STATE_CHANGED] != LOPE_MOVEMENT_IN_AIR;
    double lead = has_taken_off ? 0 : s->now->yaw_lead;
    if (aims) {
        lead = angle_from_body(s, s->now->view_yaw);
    } else if (has_jumped && s->speed > s->def->jump_facing_speed) {
        lead = angle_from_body(s, s->velocity_yaw);
    }
    close_yaw_lead(s, lead,
                   smoothing_share(aims ? s->def->air_aiming_smoothing : s->def->air_smoothing, s->seconds));
}

static void rotate_in_place(const steerer *s)
{
    const lope_locomotion_def *def = s->def;
    const double angle = angle_from_body(s, s->now->view_yaw);
    const double scaled_time = ramp_value(&def->rotate_rate, s->view_rate) * s->seconds;
    set_observed_flag(s->seen, OBSERVED_ROTATE_LEFT, angle < -def->rotate_angle);
    set_observed_flag(s->seen, OBSERVED_ROTATE_RIGHT, angle > def->rotate_angle);

    double turn = 0;
    if (s->wishes.has_yaw_curve) {
        turn = s->wishes.rotation_yaw_speed * scaled_time;
    } else if (fabs(angle) > def->rotate_angle) {
        turn = clamped(angle, -def->rotate_yaw_speed * scaled_time, def->rotate_yaw_speed * scaled_time);
    }
    const double left = wrapped_angle(angle - turn);
    const double excess = left - clamped(left, -def->rotate_limit, def->rotate_limit);
    lope_rotation_turn_by(s, turn + excess * smoothing_share(def->aiming_smoothing, s->seconds));
}

static void await_turn_in_place(const steerer *s)
{
    const lope_locomotion_def *def = s->def;
    const double angle = angle_from_body(s, s->now->view_yaw);
    const bool waits =
        s->wishes.enables_transition && fabs(angle) > def->turn_angle && s->view_rate < def->turn_view_rate;
    s->now->turn_wait = waits ? s->now->turn_wait + s->seconds : 0;
    if (!waits || !has_run_out(s->now->turn_wait, def->turn_delay)) {
        return;
    }
    s->now->turn_wait = s->now->turn_time = 0;
    s->now->turn_angle = angle;
    s->seen->turn_count++;
    set_observed_flag(s->seen, OBSERVED_TURNING, true);
    set_observed_flag(s->seen, OBSERVED_TURN_RIGHT, angle > 0);
    set_observed_flag(s->seen, OBSERVED_TURN_180, fabs(angle) >= def->turn_180_angle);
    lope_steering_raise(s, LOPE_LOCOMOTION_TURN_IN_PLACE, 0, 0, angle);
}

double lope_rotation_turn_scale(const lope_locomotion_def *def, const steering_state *state)
{
    return def->turn.rate * fabs(state->now.turn_angle) /
           (state->seen.flags & OBSERVED_TURN_180 ? HALF_TURN : QUARTER_TURN);
}

static void play_turn_in_place(const steerer *s)
{
    const double before = share_of_time(s->now->turn_time, s->def->turn_time);
    s->now->turn_time = lesser(s->now->turn_time + s->seconds, s->def->turn_time);
    const double after = share_of_time(s->now->turn_time, s->def->turn_time);
    if (s->wishes.has_yaw_curve) {
        lope_rotation_turn_by(s, s->wishes.rotation_yaw_speed * lope_rotation_turn_scale(s->def, s->state) *
                                     s->seconds);
    } else {
        lope_rotation_turn_by(s, s->now->turn_angle * (smoothstep_of(after) - smoothstep_of(before)));
    }
    set_observed_flag(s->seen, OBSERVED_TURNING, after < 1 || s->wishes.rotation_yaw_speed != 0);
}

static void rotate_at_rest(const steerer *s)
{
    s->now->yaw_lead = 0;
    if (s->seen->rotation_mode == LOPE_ROTATION_AIMING) {
        rotate_in_place(s);
    } else if (s->seen->flags & OBSERVED_TURNING) {
        play_turn_in_place(s);
    } else if (s->seen->rotation_mode == LOPE_ROTATION_LOOKING_DIRECTION) {
        await_turn_in_place(s);
    }
}

static void rotate_in_roll(const steerer *s)
{
    const double half_life = s->def->roll_half_life;
    close_yaw_lead(s, s->now->yaw_lead,
                   half_life > 0 ? 1 - lope_exponential(LOG_OF_A_HALF * s->seconds / half_life) : 1);
}

void lope_rotation_update(steerer *s, bool has_jumped)
{
    observed_state *seen = s->seen;
    const double strafe_angle = wrapped_angle(s->velocity_yaw - s->now->view_yaw);
    seen->direction = (uint8_t)direction_of_movement(s, strafe_angle);
    shift_weights(s->now->direction_weights, COUNT_OF(s->now->direction_weights), seen->direction, s->seconds,
                  s->def->direction_time);

    const bool is_free =
        seen->action == LOPE_DOING_NOTHING &&
        (!is_animated_tick(s) || lope_character_settings(s->character)->rotate_during_animation);
    const bool is_grounded = is_free && seen->movement_state == LOPE_MOVEMENT_GROUNDED;
    const bool rests =
        is_grounded && !seen->is_sliding && !should_move_at(s->def, s->speed, has_steering_input(s));
    set_observed_flag(seen, OBSERVED_ROTATE_LEFT, false);
    set_observed_flag(seen, OBSERVED_ROTATE_RIGHT, false);
    if (!rests || seen->rotation_mode != LOPE_ROTATION_LOOKING_DIRECTION) {
        s->now->turn_wait = 0;
    }
    if (!rests || seen->rotation_mode == LOPE_ROTATION_AIMING) {
        set_observed_flag(seen, OBSERVED_TURNING, false);
    }

    if (rests) {
        rotate_at_rest(s);
    } else if (is_grounded) {
        rotate_on_the_move(s, strafe_angle);
    } else if (is_free && seen->movement_state == LOPE_MOVEMENT_IN_AIR) {
        rotate_in_air(s, has_jumped);
    } else if (seen->action == LOPE_DOING_ROLL) {
        rotate_in_roll(s);
    } else {
        s->now->yaw_lead = 0;
    }
}
