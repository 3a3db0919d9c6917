/* The calls of the built-in modes, as custom modes get them. */
#include "movement/rules/floor.h"
#include "movement/rules/frame.h"
#include "movement/rules/free_move.h"
#include "movement/rules/jump.h"
#include "movement/rules/push_out.h"
#include "movement/rules/pushing.h"
#include "movement/rules/sweep.h"
#include "movement/rules/velocity.h"

static lope_result check_in_hook(const lope_character *character)
{
    if (!character) {
        return REFUSE_NULL(NULL, "character");
    }
    return character->is_in_tick && character->running->seconds > 0
               ? LOPE_OK
               : REFUSE(host_of(character), LOPE_ERROR_STATE, "this call is only for an extension's hooks");
}

lope_result lope_character_accelerate(lope_character *character, lope_vec3 input, double max_speed,
                                      double friction, double braking_deceleration, double seconds)
{
    const lope_result result = check_in_hook(character);
    if (result != LOPE_OK) {
        return result;
    }
    const lope_host *host = host_of(character);
    if (!lope_check_vector(host, "input", input) ||
        !lope_check_range(host, "max_speed", max_speed, 0, LOPE_MAX_COORDINATE) ||
        !lope_check_range(host, "friction", friction, 0, LOPE_MAX_COORDINATE) ||
        !lope_check_range(host, "braking_deceleration", braking_deceleration, 0, LOPE_MAX_COORDINATE) ||
        !lope_check_range(host, "seconds", seconds, 0, MAX_TICK_SECONDS)) {
        return LOPE_ERROR_ARGUMENT;
    }
    if (seconds < LEAST_SECONDS) {
        return LOPE_OK;
    }
    mover m;
    lope_mover_open(&m, character);
    m.command = &(lope_command){0};
    m.pace = character->running->pace;
    m.input = intent_of(constrained(&m, local_direction(&m, input)));
    const double own_max =
        character->state.mode == LOPE_MODE_CUSTOM ? m.settings->max_custom_speed : max_speed;
    const drive d = drive_for(&m, lesser(max_speed, own_max), friction, braking_deceleration);
    lope_apply_drive(&m, &d, seconds, &m.state->velocity);
    return LOPE_OK;
}

static bool move_by_kind(mover *m, lope_vec3 move, lope_move_kind kind, lope_hit *first)
{
    if (kind == LOPE_MOVE_PLACE) {
        m->feet = constrained(m, move);
        m->self->is_placed = true;
        forget_surroundings(m->self);
        return false;
    }
    lope_push_out(m);
    if (kind == LOPE_MOVE_STEP) {
        return lope_move_freely(m, move, first);
    }
    const bool is_blocked =
        kind == LOPE_MOVE_SLIDE ? lope_slide(m, move, first) : advance_feet(m, move, first);
    if (is_blocked) {
        lope_note_hit(m, first);
    }
    return is_blocked;
}

lope_result lope_character_move(lope_character *character, lope_vec3 move, lope_move_kind kind, lope_hit *hit)
{
    const lope_result result = check_in_hook(character);
    if (result != LOPE_OK) {
        return result;
    }
    if (!lope_check_vector(host_of(character), "move", move) ||
        !lope_check_range(host_of(character), "kind", kind, 0, LOPE_MOVE_PLACE)) {
        return LOPE_ERROR_ARGUMENT;
    }
    mover m;
    lope_mover_open(&m, character);
    /* A mode need not keep a velocity, and what it runs into feels the move all the same. */
    const lope_vec3 velocity = character->state.velocity;
    const lope_vec3 own_move = local_direction(&m, move);
    const bool lacks_velocity = is_zero(velocity) && character->state.mode == LOPE_MODE_CUSTOM;
    if (lacks_velocity) {
        character->state.velocity = scaled(own_move, 1 / m.seconds);
    }
    lope_hit first;
    const bool is_blocked = move_by_kind(&m, own_move, kind, &first);
    if (lacks_velocity) {
        character->state.velocity = velocity;
    }
    if (hit) {
        *hit = is_blocked ? hit_in_world(&m.nearby, &first) : (lope_hit){.fraction = 1};
    }
    lope_mover_close(&m);
    return LOPE_OK;
}

lope_result lope_character_set_base(lope_character *character, uint64_t body)
{
    const lope_result result = check_in_hook(character);
    if (result != LOPE_OK) {
        return result;
    }
    lope_body_state state;
    if (character->state.mode != LOPE_MODE_CUSTOM) {
        return REFUSE(host_of(character), LOPE_ERROR_STATE, "only a custom mode chooses its base");
    }
    if (body != 0 && !lope_world_body(character->world, character->tick, body, &state)) {
        return REFUSE(host_of(character), LOPE_ERROR_NOT_FOUND, "body: the collision has no body %llu",
                      (unsigned long long)body);
    }
    mover m;
    lope_mover_open(&m, character);
    lope_change_base(&m, body);
    set_flag(m.state, STATE_HOLDS_BASE, true);
    return LOPE_OK;
}

lope_result lope_character_jump_off(lope_character *character, lope_vec3 velocity)
{
    const lope_result result = check_in_hook(character);
    if (result != LOPE_OK) {
        return result;
    }
    if (!lope_check_vector(host_of(character), "velocity", velocity)) {
        return LOPE_ERROR_ARGUMENT;
    }
    mover m;
    lope_mover_open(&m, character);
    lope_begin_jump(&m, 0);
    m.state->velocity = limited(constrained(&m, local_direction(&m, velocity)), centimetres(&m, MAX_SPEED));
    character->running->command->flags &= ~(uint32_t)LOPE_COMMAND_JUMP_PRESSED;
    return LOPE_OK;
}

bool lope_character_probe(const lope_character *character, lope_vec3 from, double radius, double half_height,
                          lope_vec3 move, lope_hit *hit)
{
    const lope_host *host = host_of(character);
    if (!character || !hit) {
        (void)REFUSE_NULL(host, character ? "hit" : "character");
        return false;
    }
    if (!lope_check_vector(host, "from", from) || !lope_check_vector(host, "move", move) ||
        !lope_check_range(host, "radius", radius, RAY_RADIUS * character->world->centimetre,
                          LOPE_MAX_COORDINATE) ||
        !lope_check_range(host, "half_height", half_height, 0, LOPE_MAX_COORDINATE)) {
        return false;
    }
    mover m;
    character_state copy;
    if (character->is_in_tick) {
        lope_mover_open(&m, character->running->self);
    } else {
        copy = character->state;
        lope_mover_open_copy(&m, character, &copy);
    }
    const upright capsule = {raised(nearby_from_world(&m.nearby, from), radius),
                             2 * greater(half_height - radius, 0), radius};
    lope_hit found;
    if (!sweep_capsule(&m, &capsule, local_direction(&m, move), &found)) {
        return false;
    }
    *hit = hit_in_world(&m.nearby, &found);
    return true;
}

/* Opens a mover on a copy of the character that stands somewhere else. */
static bool open_elsewhere(mover *m, character_state *copy, const lope_character *character,
                           lope_vec3 position, const char *field, double length_asked)
{
    if (!character || !lope_check_vector(host_of(character), "position", position) ||
        !lope_check_range(host_of(character), field, length_asked, 0, LOPE_MAX_COORDINATE)) {
        return false;
    }
    *copy = character->state;
    copy->position = position;
    lope_mover_open_copy(m, character, copy);
    return true;
}

bool lope_character_find_floor(const lope_character *character, lope_vec3 position, double reach,
                               lope_floor *floor, double *drop)
{
    mover m;
    character_state copy;
    footing found;
    if (!open_elsewhere(&m, &copy, character, position, "reach", reach) ||
        !lope_find_floor(&m, reach, NO_GROUND, &found)) {
        return false;
    }
    if (floor) {
        *floor = (lope_floor){world_direction(&m, found.floor.normal), found.floor.surface};
    }
    if (drop) {
        *drop = found.gap - centimetres(&m, HOVER);
    }
    return true;
}

bool lope_character_fits(const lope_character *character, lope_vec3 position, double half_height)
{
    mover m;
    character_state copy;
    return open_elsewhere(&m, &copy, character, position, "half_height", half_height) &&
           lope_fits(&m, ZERO_VECTOR, half_height);
}
