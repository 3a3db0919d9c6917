/* Starting and ending actions, and the two that walk: the slide and the roll. Also what follows a landing. */
#include "locomotion/tick/steering.h"

/* Walking takes its velocity back from the distance moved, which rounds. */
#define SLIDE_SPEED_TOLERANCE 1.001
/* A slide that a wall has slowed to this share of its least speed ends even without headroom. */
#define BLOCKED_SLIDE_SHARE 0.5

static lope_denial check_posture(const steerer *s, lope_request request)
{
    const uint8_t state = s->seen->movement_state;
    if (request == LOPE_REQUEST_GET_UP) {
        return state == LOPE_MOVEMENT_RAGDOLL ? LOPE_DENIAL_NONE : LOPE_DENIAL_NOT_RAGDOLL;
    }
    if (request == LOPE_REQUEST_RAGDOLL) {
        return state == LOPE_MOVEMENT_RAGDOLL ? LOPE_DENIAL_BUSY : LOPE_DENIAL_NONE;
    }
    if (is_busy_acting(s)) {
        return LOPE_DENIAL_BUSY;
    }
    const bool hangs = state == LOPE_MOVEMENT_NONE && lope_character_mode(s->character) == LOPE_MODE_CUSTOM;
    if (state != LOPE_MOVEMENT_GROUNDED &&
        !(request == LOPE_REQUEST_MANTLE && (state == LOPE_MOVEMENT_IN_AIR || hangs))) {
        return LOPE_DENIAL_NOT_GROUNDED;
    }
    const bool is_too_slow = s->speed < s->def->min_slide_speed || s->speed == 0;
    return request == LOPE_REQUEST_SLIDE && is_too_slow ? LOPE_DENIAL_TOO_SLOW : LOPE_DENIAL_NONE;
}

lope_denial lope_actions_check(const steerer *s, lope_request request)
{
    mantle_plan plan;
    const lope_denial denial = check_posture(s, request);
    return denial == LOPE_DENIAL_NONE && request == LOPE_REQUEST_MANTLE ? lope_mantle_plan(s, &plan) : denial;
}

static bool is_granted(const steerer *s, lope_request request, lope_denial denial)
{
    if (denial != LOPE_DENIAL_NONE && is_requested(s, request)) {
        lope_steering_raise(s, LOPE_LOCOMOTION_DENIED, (uint8_t)denial, (uint8_t)request, 0);
    }
    return denial == LOPE_DENIAL_NONE;
}

static bool takes_request(const steerer *s, lope_request request)
{
    return is_requested(s, request) && is_granted(s, request, check_posture(s, request));
}

static void start_roll(steerer *s, bool is_landing)
{
    const double rate = is_landing ? s->def->roll_landing_rate : s->def->roll.rate;
    lope_actions_begin(s, LOPE_DOING_ROLL, s->def->roll_time * (s->def->roll.rate / rate));
    set_observed_flag(s->seen, OBSERVED_LANDING_ROLL, is_landing);
    s->now->yaw_lead = input_angle_from_body(s);
}

static void block_movement_input(const steerer *s)
{
    lope_command *command = s->step->command;
    command->move = ZERO_VECTOR;
    command->flags &=
        ~(uint32_t)(LOPE_COMMAND_JUMP_PRESSED | LOPE_COMMAND_JUMP_HELD | LOPE_COMMAND_REQUESTED_VELOCITY);
}

/* Has walking carry the crouched capsule at this velocity, over ledges too. */
static void coast_crouched(const steerer *s, lope_vec3 velocity)
{
    lope_pace *pace = s->step->pace;
    s->step->command->flags |= LOPE_COMMAND_CROUCH;
    pace->braking_friction_factor = pace->braking_deceleration_walking = 0;
    pace->can_walk_off_ledges_crouched = lope_character_settings(s->character)->can_walk_off_ledges;
    (void)lope_character_set_velocity(s->character, out_of_space(s->space, velocity));
}

static bool is_slide_over(const steerer *s)
{
    const double least = s->def->min_slide_speed;
    if (s->speed > least * SLIDE_SPEED_TOLERANCE) {
        return false;
    }
    const lope_settings *settings = lope_character_settings(s->character);
    const bool stays_low = (s->step->command->flags & LOPE_COMMAND_CROUCH) && settings->can_crouch;
    const double half_height =
        stays_low ? greater(settings->crouched_half_height, settings->radius) : settings->half_height;
    return s->speed <= least * BLOCKED_SLIDE_SHARE ||
           lope_character_fits(s->character, lope_character_position(s->character), half_height);
}

static void steer_slide(const steerer *s)
{
    const lope_locomotion_def *def = s->def;
    const double slowed = lesser(s->speed, def->max_slide_speed) - def->slide_velocity_reduction * s->seconds;
    const lope_vec3 heading = normalized(vec3(s->velocity.x, s->velocity.y, 0));
    coast_crouched(s, scaled(heading, greater(slowed, def->min_slide_speed)));
    s->step->pace->crouched_half_height = def->slide_height;
}

static void steer_roll(const steerer *s)
{
    const double speed = s->def->roll_distance / greater(s->now->action_duration, s->seconds);
    coast_crouched(s, yawed(vec3(speed, 0, 0), lope_character_yaw(s->character) + s->now->yaw_lead));
}

/* Ends what the mode no longer fits, whether the move changed it or the host did. */
static void end_interrupted_action(steerer *s)
{
    const uint8_t action = s->seen->action;
    const uint8_t state = s->seen->movement_state;
    const bool is_mantle = action == LOPE_DOING_LOW_MANTLE || action == LOPE_DOING_HIGH_MANTLE;
    if ((action != LOPE_DOING_NOTHING || s->seen->is_sliding) &&
        state != (is_mantle ? LOPE_MOVEMENT_MANTLING : LOPE_MOVEMENT_GROUNDED)) {
        lope_actions_begin(s, LOPE_DOING_NOTHING, 0);
    }
}

static void take_requests(steerer *s)
{
    if (takes_request(s, LOPE_REQUEST_GET_UP)) {
        lope_ragdoll_end(s);
    }
    if (takes_request(s, LOPE_REQUEST_RAGDOLL)) {
        lope_ragdoll_start(s);
    }
    if (takes_request(s, LOPE_REQUEST_ROLL)) {
        start_roll(s, false);
    }
    if (takes_request(s, LOPE_REQUEST_SLIDE)) {
        s->seen->is_sliding = true;
    }
}

void lope_actions_before_move(steerer *s)
{
    end_interrupted_action(s);
    if (s->seen->is_sliding && is_slide_over(s)) {
        s->seen->is_sliding = false;
    }
    if (s->wishes.requests != 0) {
        take_requests(s);
    }
    if (is_busy_acting(s)) {
        block_movement_input(s);
    }
    if (s->seen->movement_state == LOPE_MOVEMENT_MANTLING ||
        s->seen->movement_state == LOPE_MOVEMENT_RAGDOLL) {
        s->step->command->flags &= ~(uint32_t)LOPE_COMMAND_CROUCH;
    }
    if (s->seen->is_sliding) {
        steer_slide(s);
    } else if (s->seen->action == LOPE_DOING_ROLL) {
        steer_roll(s);
    }
}

static void react_to_landing(steerer *s, double speed)
{
    const lope_locomotion_def *def = s->def;
    if (def->ragdoll_on_landing && speed >= def->ragdoll_landing_speed) {
        lope_ragdoll_start(s);
    } else if (def->roll_on_landing && speed >= def->roll_landing_speed && has_steering_input(s)) {
        start_roll(s, true);
    } else {
        s->now->landing_time_left = def->landing_time;
        s->now->landing_friction = has_steering_input(s) ? def->landing_friction : def->idle_landing_friction;
    }
}

/* A mantle keeps its own time, since it may end within a tick. */
static void advance_action(steerer *s)
{
    if (s->seen->movement_state == LOPE_MOVEMENT_GROUNDED) {
        s->now->action_time += s->seconds;
    }
    const double progress = share_of_time(s->now->action_time, s->now->action_duration);
    s->seen->progress = (uint8_t)rounded(progress * OBSERVED_PROGRESS_STEPS);
    if (progress == 1 && s->seen->movement_state == LOPE_MOVEMENT_GROUNDED) {
        lope_actions_begin(s, LOPE_DOING_NOTHING, 0);
    }
}

/* This waits until after the move, when the character and every body stand as of the same tick. */
static void try_mantle(steerer *s)
{
    const bool is_automatic =
        s->def->mantle_in_air && s->seen->movement_state == LOPE_MOVEMENT_IN_AIR && has_steering_input(s);
    if ((is_automatic || is_requested(s, LOPE_REQUEST_MANTLE)) &&
        is_granted(s, LOPE_REQUEST_MANTLE, check_posture(s, LOPE_REQUEST_MANTLE))) {
        (void)is_granted(s, LOPE_REQUEST_MANTLE, lope_mantle_start(s));
    }
}

void lope_actions_after_move(steerer *s)
{
    if (s->seen->action == LOPE_DOING_ROLL && s->def->ragdoll_off_ledges &&
        s->seen->movement_state == LOPE_MOVEMENT_IN_AIR) {
        lope_ragdoll_start(s);
    }
    end_interrupted_action(s);
    if (s->seen->action != LOPE_DOING_NOTHING) {
        advance_action(s);
    }
    s->now->landing_time_left = counted_down(s->now->landing_time_left, s->seconds);
    if (s->step->landing_speed >= 0 && s->seen->movement_state == LOPE_MOVEMENT_GROUNDED &&
        !is_busy_acting(s)) {
        react_to_landing(s, s->step->landing_speed);
    }
    try_mantle(s);
}
