/* The hooks through which the layer takes part in a character's tick. */
#include "locomotion/tick/steering.h"
#include "movement/state/character.h"

#include <string.h>

/* No number of a saved state is larger: a place on a body is the difference of two coordinates. */
#define LARGEST_STEERING_NUMBER (4 * LOPE_MAX_COORDINATE)
#define STEERING_STATE_VERSION 1
/* Each state may change, each request be denied, and a turn begin. */
#define MAX_STEERING_EVENTS (REPORTED_STATES + LOPE_REQUEST_GET_UP + 2)

_Static_assert(sizeof(observed_state) == 16 && sizeof(steering_state) == 40 + 25 * sizeof(double),
               "the saved state must have no padding");

static void start_steerer(steerer *s, const lope_locomotion *layer, lope_character *character,
                          steering_state *state)
{
    s->layer = layer;
    s->def = &layer->shared->def;
    s->character = character;
    s->space = lope_character_space(character);
    s->state = state;
    s->seen = &state->seen;
    s->now = &state->now;
    s->velocity = into_space(s->space, lope_character_own_velocity(character));
    s->speed = level_speed(s->velocity);
    s->seen->movement_state = (uint8_t)movement_state_of(character, s->seen->movement_state);
    s->seen->stance = lope_character_is_crouched(character);
}

static void start_hook(steerer *s, const lope_locomotion *layer, const lope_step *step)
{
    start_steerer(s, layer, step->character, (steering_state *)step->state);
    s->step = step;
    s->seconds = step->seconds;
    lope_wishes_read(s, step->input);
    lope_orders_apply(s);
}

/* A path follower's request counts as full input. */
static void take_steering_input(const steerer *s)
{
    const lope_command *command = s->step->command;
    lope_vec3 input = into_space(s->space, command->move);
    input.z = 0;
    if (is_zero(input) && (command->flags & LOPE_COMMAND_REQUESTED_VELOCITY)) {
        input = normalized(into_space(s->space, in_plane(command->requested_velocity, s->space->up)));
    }
    input = limited(input, 1);
    s->now->input[0] = input.x;
    s->now->input[1] = input.y;
    s->seen->input[0] = (int8_t)rounded(input.x * OBSERVED_INPUT_STEPS);
    s->seen->input[1] = (int8_t)rounded(input.y * OBSERVED_INPUT_STEPS);
}

static void steer_before_move(void *layer, const lope_step *step)
{
    steerer s;
    start_hook(&s, layer, step);
    s.seen->rotation_mode = (uint8_t)s.wishes.rotation_mode;
    s.seen->overlay = (uint8_t)s.wishes.overlay;
    take_steering_input(&s);
    lope_gaits_set_pace(&s);
    lope_actions_before_move(&s);
    if (s.seen->movement_state != LOPE_MOVEMENT_NONE) {
        step->pace->rotates = false;
    }
}

static double steer_own_mode(void *layer, const lope_step *step, double seconds, uint32_t iteration)
{
    (void)iteration;
    steerer s;
    start_hook(&s, layer, step);
    s.seconds = seconds;
    switch (s.seen->movement_state) {
    case LOPE_MOVEMENT_MANTLING:
        return lope_mantle_move(&s);
    case LOPE_MOVEMENT_RAGDOLL:
        lope_ragdoll_move(&s);
        return 0;
    default:
        /* The host set this mode itself, so there is nothing to run. */
        (void)lope_character_set_mode(s.character, LOPE_MODE_FALLING, 0);
        return seconds;
    }
}

static void report_state_changes(const steerer *s)
{
    const uint8_t *values = (const uint8_t *)s->seen;
    uint8_t *reported = s->state->reported;
    if (memcmp(values, reported, REPORTED_STATES) == 0) {
        return;
    }
    for (int i = 0; i < REPORTED_STATES; i++) {
        if (values[i] != reported[i]) {
            lope_steering_raise(s, (lope_locomotion_event)i, values[i], reported[i], 0);
            reported[i] = values[i];
        }
    }
}

static void record_tick(const steerer *s, tick_record *record)
{
    const lope_step *step = s->step;
    record->exists = true;
    record->was_teleported |= record->teleport_count != step->teleport_count;
    record->teleport_count = step->teleport_count;
    record->seen = *s->seen;
    record->acceleration =
        scaled(minus(lope_character_own_velocity(s->character), step->old_velocity), 1 / s->seconds);
    record->view_pitch = step->command->view_pitch;
    record->view_rate = s->view_rate;
    record->velocity_yaw = s->velocity_yaw;
}

static void steer_after_move(void *layer, const lope_step *step)
{
    steerer s;
    start_hook(&s, layer, step);
    const double view_yaw = wrapped_angle(step->command->view_yaw);
    const bool has_jumped = step->has_jumped;
    s.view_rate = fabs(wrapped_angle(view_yaw - s.now->view_yaw)) / s.seconds;
    s.now->view_yaw = view_yaw;
    s.velocity_yaw = lope_arctangent(s.velocity.y, s.velocity.x);
    s.seen->jump_count = (uint8_t)(s.seen->jump_count + has_jumped);

    lope_gaits_follow_speed(&s);
    lope_rotation_update(&s, has_jumped);
    lope_actions_after_move(&s);
    s.state->orders.requests = 0;
    report_state_changes(&s);
    if (!step->is_prediction) {
        record_tick(&s, &((lope_locomotion *)layer)->last_tick);
        ((lope_locomotion *)layer)->is_settled = false;
    }
}

static bool is_steering_at_rest(void *user, const uint8_t *bytes)
{
    const lope_locomotion *layer = user;
    const lope_pawn *pawn = &layer->character->pawn;
    return lope_wishes_stand(layer) && ((const steering_state *)bytes)->now.view_yaw == pawn->view_yaw &&
           layer->last_tick.view_pitch == pawn->view_pitch;
}

static bool has_valid_states(const observed_state *seen)
{
    return seen->movement_state <= LOPE_MOVEMENT_RAGDOLL && seen->action <= LOPE_DOING_GET_UP &&
           seen->rotation_mode <= LOPE_ROTATION_AIMING && seen->gait <= LOPE_GAIT_SPRINTING &&
           seen->stance <= LOPE_STANCE_CROUCHING && seen->is_sliding <= 1 &&
           seen->allowed_gait <= LOPE_GAIT_SPRINTING && seen->direction <= LOPE_DIRECTION_RIGHT;
}

static bool has_valid_numbers(const steering_numbers *now)
{
    double numbers[sizeof *now / sizeof(double)];
    memcpy(numbers, now, sizeof numbers);
    bool is_valid = now->landing_friction >= 0 && now->turn_time >= 0 && now->action_time >= 0 &&
                    fabs(now->turn_angle) <= 180 && fabs(now->yaw_lead) <= 180;
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        is_valid = is_valid && fabs(numbers[i]) <= LARGEST_STEERING_NUMBER;
    }
    for (size_t i = 0; i < COUNT_OF(now->direction_weights); i++) {
        is_valid = is_valid && now->direction_weights[i] >= 0 && now->direction_weights[i] <= 1;
    }
    return is_valid;
}

static bool accepts_steering_state(void *layer, const uint8_t *bytes)
{
    (void)layer;
    const steering_state *state = (const steering_state *)bytes;
    return has_valid_states(&state->seen) && has_valid_numbers(&state->now) &&
           lope_orders_are_valid(&state->orders);
}

static void start_steering_state(steering_state *state)
{
    state->seen.allowed_gait = LOPE_GAIT_RUNNING;
    state->now.direction_weights[LOPE_DIRECTION_FORWARD] = 1;
}

/* Version 0 had eight more bytes before `mantle_body`, and no orders. */
static bool upgrade_steering_state(void *layer, uint8_t *bytes, const uint8_t *old, uint32_t old_size,
                                   uint8_t old_version)
{
    (void)layer;
    const size_t head = offsetof(steering_state, mantle_body);
    if (old_size == 0) {
        start_steering_state((steering_state *)bytes);
        return true;
    }
    if (old_version != 0 || old_size != offsetof(steering_state, orders) + sizeof(uint64_t)) {
        return false;
    }
    memcpy(bytes, old, head);
    memcpy(bytes + head, old + head + sizeof(uint64_t), offsetof(steering_state, orders) - head);
    return true;
}

void lope_steering_describe(lope_locomotion *layer, lope_extension_def *hooks)
{
    *hooks = (lope_extension_def){.size = sizeof *hooks,
                                  .id = LOPE_LOCOMOTION_EXTENSION,
                                  .state_size = sizeof(steering_state),
                                  .observed_size = sizeof(observed_state),
                                  .input_size = WISH_BYTES,
                                  .state_version = STEERING_STATE_VERSION,
                                  .request_size = STANDING_WISH_BYTES,
                                  .max_events = MAX_STEERING_EVENTS,
                                  .definition_hash = layer->shared->block.hash,
                                  .user = layer,
                                  .write_input = lope_wishes_write,
                                  .rests = is_steering_at_rest,
                                  .before = steer_before_move,
                                  .move = steer_own_mode,
                                  .after = steer_after_move,
                                  .obey = lope_orders_obey,
                                  .accepts = accepts_steering_state,
                                  .upgrade = upgrade_steering_state,
                                  .save_requests = lope_wishes_save,
                                  .restore_requests = lope_wishes_restore};
}

void lope_steering_start(const lope_locomotion *layer)
{
    steerer s;
    start_steerer(&s, layer, layer->character, steering_state_of(layer));
    start_steering_state(s.state);
    s.now->view_yaw = lope_character_yaw(s.character);
    lope_gaits_follow_speed(&s);
    memcpy(s.state->reported, s.seen, REPORTED_STATES);
}

lope_denial lope_locomotion_check(const lope_locomotion *locomotion, lope_request request)
{
    if (!locomotion || !lope_check_range(locomotion->host, "request", request, 0, LOPE_REQUEST_GET_UP)) {
        return LOPE_DENIAL_NONE;
    }
    steering_state copy = *steering_state_of(locomotion);
    steerer s = {0};
    start_steerer(&s, locomotion, locomotion->character, &copy);
    return lope_actions_check(&s, request);
}
