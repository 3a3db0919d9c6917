/* The input accumulator. */
#include "core/check.h"
#include "pawn/pawn_state.h"

/* A bare pawn has no world to keep its host and its space. */
typedef struct bare_pawn {
    lope_pawn pawn;
    lope_pawn_def def;
} bare_pawn;

lope_result lope_pawn_def_init(lope_pawn_def *def, size_t size)
{
    const lope_pawn_def defaults = {.space = lope_space_unreal()};
    return lope_sized_write(def, size, &defaults, sizeof defaults);
}

lope_result lope_pawn_create(const lope_pawn_def *def, lope_pawn **pawn)
{
    lope_pawn_def whole;
    lope_pawn_def_init(&whole, sizeof whole);
    if ((def && lope_sized_read(NULL, "def", def, &whole, sizeof whole) != LOPE_OK) ||
        !lope_check_host(&whole.host) || !lope_check_space(&whole.host, &whole.space)) {
        return LOPE_ERROR_ARGUMENT;
    }
    if (!pawn) {
        return REFUSE_NULL(&whole.host, "pawn");
    }
    bare_pawn *bare = lope_host_allocate(&whole.host, 1, sizeof *bare);
    if (!bare) {
        return LOPE_ERROR_OUT_OF_MEMORY;
    }
    bare->def = whole;
    bare->pawn = (lope_pawn){.is_bare = true, .host = &bare->def.host, .space = &bare->def.space};
    *pawn = &bare->pawn;
    return LOPE_OK;
}

void lope_pawn_destroy(lope_pawn *pawn)
{
    if (!pawn) {
        return;
    }
    const lope_host host = *pawn->host;
    if (!pawn->is_bare) {
        lope_log(&host, LOPE_ERROR_STATE, "pawn belongs to a character, and goes with it");
        return;
    }
    lope_pawn_unpossess(pawn);
    lope_host_release(&host, pawn);
}

void lope_pawn_possess(lope_pawn *pawn, lope_pawn **slot)
{
    lope_pawn_unpossess(pawn);
    pawn->possessor = slot;
    *slot = pawn;
}

void lope_pawn_unpossess(lope_pawn *pawn)
{
    if (pawn->possessor) {
        *pawn->possessor = NULL;
        pawn->possessor = NULL;
        pawn->held = ZERO_VECTOR;
        pawn->held_flags = 0;
    }
}

/* Refuses an addition that would take a sum out of range, as well as a bad one. */
static lope_result accumulate_vector(const lope_pawn *pawn, const char *field, lope_vec3 *sum, lope_vec3 part)
{
    const lope_vec3 total = plus(*sum, part);
    if (!lope_check_vector(pawn->host, field, total)) {
        return LOPE_ERROR_ARGUMENT;
    }
    *sum = total;
    return LOPE_OK;
}

lope_result lope_pawn_add_input(lope_pawn *pawn, lope_vec3 direction, double scale, bool force)
{
    if (!pawn) {
        return REFUSE_NULL(NULL, "pawn");
    }
    if (!lope_check_range(pawn->host, "scale", scale, -LOPE_MAX_COORDINATE, LOPE_MAX_COORDINATE)) {
        return LOPE_ERROR_ARGUMENT;
    }
    const double share = pawn->ignore_requests == 0 || force ? scale : 0;
    const lope_result result = accumulate_vector(pawn, "direction", &pawn->added, scaled(direction, share));
    pawn->has_added_input = !is_zero(pawn->added);
    return result;
}

lope_result lope_pawn_hold_input(lope_pawn *pawn, lope_vec3 input)
{
    if (!pawn) {
        return REFUSE_NULL(NULL, "pawn");
    }
    if (!lope_check_vector(pawn->host, "input", input)) {
        return LOPE_ERROR_ARGUMENT;
    }
    pawn->held_is_let_go = is_zero(input) && pawn->held_is_unseen;
    if (!pawn->held_is_let_go) {
        pawn->held_is_unseen = !is_zero(input) && (pawn->held_is_unseen || is_zero(pawn->held));
        pawn->held = input;
    }
    return LOPE_OK;
}

lope_vec3 lope_pawn_pending_input(const lope_pawn *pawn)
{
    return pawn ? pending_input(pawn) : ZERO_VECTOR;
}

lope_vec3 lope_pawn_last_input(const lope_pawn *pawn)
{
    return pawn ? pawn->last : ZERO_VECTOR;
}

lope_result lope_pawn_ignore_input(lope_pawn *pawn, bool ignore)
{
    if (!pawn) {
        return REFUSE_NULL(NULL, "pawn");
    }
    if (ignore) {
        pawn->ignore_requests++;
    } else if (pawn->ignore_requests > 0) {
        pawn->ignore_requests--;
    }
    return LOPE_OK;
}

lope_result lope_pawn_reset_ignore_input(lope_pawn *pawn)
{
    if (!pawn) {
        return REFUSE_NULL(NULL, "pawn");
    }
    pawn->ignore_requests = 0;
    return LOPE_OK;
}

/* Returns whether this is a new press. */
static bool hold_flag(lope_pawn *pawn, lope_command_flag flag, bool held)
{
    const bool is_press = held && !(pawn->held_flags & flag);
    pawn->held_flags = (uint8_t)(held ? pawn->held_flags | flag : pawn->held_flags & ~flag);
    return is_press;
}

lope_result lope_pawn_set_jump(lope_pawn *pawn, bool held)
{
    if (!pawn) {
        return REFUSE_NULL(NULL, "pawn");
    }
    if (hold_flag(pawn, LOPE_COMMAND_JUMP_HELD, held) && pawn->jump_presses < UINT8_MAX) {
        pawn->jump_presses++;
    }
    return LOPE_OK;
}

lope_result lope_pawn_set_crouch(lope_pawn *pawn, bool held)
{
    if (!pawn) {
        return REFUSE_NULL(NULL, "pawn");
    }
    if (hold_flag(pawn, LOPE_COMMAND_CROUCH, held)) {
        pawn->pending_flags |= LOPE_COMMAND_CROUCH;
    }
    return LOPE_OK;
}

lope_result lope_pawn_request_velocity(lope_pawn *pawn, lope_vec3 velocity)
{
    if (!pawn) {
        return REFUSE_NULL(NULL, "pawn");
    }
    if (!lope_check_vector(pawn->host, "velocity", velocity)) {
        return LOPE_ERROR_ARGUMENT;
    }
    pawn->requested_velocity = velocity;
    pawn->pending_flags |= LOPE_COMMAND_REQUESTED_VELOCITY;
    return LOPE_OK;
}

lope_result lope_pawn_add_animation_motion(lope_pawn *pawn, lope_vec3 translation, double yaw)
{
    if (!pawn) {
        return REFUSE_NULL(NULL, "pawn");
    }
    if (!lope_check_range(pawn->host, "yaw", yaw, -LOPE_MAX_COORDINATE, LOPE_MAX_COORDINATE) ||
        accumulate_vector(pawn, "translation", &pawn->animation_translation, translation) != LOPE_OK) {
        return LOPE_ERROR_ARGUMENT;
    }
    pawn->animation_yaw = wrapped_angle(pawn->animation_yaw + yaw);
    pawn->pending_flags |= LOPE_COMMAND_ANIMATION;
    return LOPE_OK;
}

lope_result lope_command_init(lope_command *command, size_t size)
{
    const lope_command nothing = {0};
    return lope_sized_write(command, size, &nothing, sizeof nothing);
}

void lope_pawn_fill_command(lope_pawn *pawn, lope_command *command)
{
    command->move = take_movement_input(pawn);
    command->view_yaw = pawn->view_yaw;
    command->view_pitch = pawn->view_pitch;
    command->flags = pawn->held_flags | pawn->pending_flags;
    if (pawn->jump_presses > 0) {
        pawn->jump_presses--;
        command->flags |= LOPE_COMMAND_JUMP_PRESSED;
    }
    command->requested_velocity = command->animation_translation = ZERO_VECTOR;
    command->animation_yaw = 0;
    if (pawn->pending_flags != 0) {
        command->requested_velocity = pawn->requested_velocity;
        command->animation_translation = pawn->animation_translation;
        command->animation_yaw = pawn->animation_yaw;
        pawn->requested_velocity = pawn->animation_translation = ZERO_VECTOR;
        pawn->animation_yaw = 0;
        pawn->pending_flags = 0;
    }
}

lope_result lope_pawn_consume(lope_pawn *pawn, lope_command *command, size_t size)
{
    if (!pawn) {
        return REFUSE_NULL(NULL, "pawn");
    }
    lope_command whole = {0};
    /* A first, empty write finds a bad `command` or `size` before any input is used up. */
    if (lope_command_init(command, size) != LOPE_OK) {
        return LOPE_ERROR_ARGUMENT;
    }
    lope_pawn_fill_command(pawn, &whole);
    return lope_sized_write(command, size, &whole, sizeof whole);
}
