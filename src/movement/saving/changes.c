/* The calls that change a character from outside. Each is checked, shown to the recorder, and then made. */
#include "movement/rules/drop.h"
#include "movement/rules/sources.h"
#include "movement/saving/change_bytes.h"
#include "movement/state/lookup.h"
#include "movement/state/mover.h"
#include "movement/world/mode_change.h"
#include "movement/world/placing.h"

static lope_result check_mode(const lope_character *character, uint32_t option)
{
    const lope_host *host = host_of(character);
    const uint32_t mode = option % 256;
    const uint32_t sub_mode = option / 256;
    if (!lope_check_range(host, "mode", mode, 0, LOPE_MODE_CUSTOM) ||
        !lope_check_range(host, "sub_mode", sub_mode, 0, mode == LOPE_MODE_CUSTOM ? UINT8_MAX : 0)) {
        return LOPE_ERROR_ARGUMENT;
    }
    const extension *e = lope_find_extension(character, (uint8_t)sub_mode);
    if (mode == LOPE_MODE_CUSTOM && !(e && e->def.move)) {
        return REFUSE(host, LOPE_ERROR_NOT_FOUND, "sub_mode: no extension with the id %u has a move hook",
                      (unsigned)sub_mode);
    }
    return LOPE_OK;
}

static lope_result check_order(const lope_character *character, uint32_t option)
{
    const extension *e = option <= UINT16_MAX ? lope_find_extension(character, (uint8_t)option) : NULL;
    return e && e->def.obey ? LOPE_OK
                            : REFUSE(host_of(character), LOPE_ERROR_NOT_FOUND,
                                     "option: %u names no extension with an obey hook", (unsigned)option);
}

static void give_order(lope_character *character, const lope_change *change)
{
    const extension *e = lope_find_extension(character, (uint8_t)change->option);
    character->calls++;
    e->def.obey(e->def.user, character->extension_state + e->state_offset, (uint8_t)(change->option / 256),
                change->vector);
    character->calls--;
}

static lope_result check_new_source(const lope_character *character, stored_change *stored)
{
    const lope_host *host = host_of(character);

    if (lope_sized_read(host, "source", stored->change.source, &stored->source, sizeof stored->source) !=
            LOPE_OK ||
        !lope_check_source(character->world, &stored->source)) {
        return LOPE_ERROR_ARGUMENT;
    }
    stored->change.source = &stored->source;
    if (character->state.source_count == character->max_sources) {
        return REFUSE(host, LOPE_ERROR_FULL, "the character has its max_sources, %u",
                      (unsigned)character->max_sources);
    }
    return LOPE_OK;
}

/* Copies what the change points to. */
static lope_result check_change(const lope_character *character, stored_change *stored)
{
    static const char *const vector_names[] = {
        [LOPE_CHANGE_TELEPORT] = "position", [LOPE_CHANGE_VELOCITY] = "velocity",
        [LOPE_CHANGE_YAW] = "yaw",           [LOPE_CHANGE_LAUNCH] = "velocity",
        [LOPE_CHANGE_IMPULSE] = "impulse",   [LOPE_CHANGE_FORCE] = "force",
        [LOPE_CHANGE_AIM_SOURCE] = "point",  [LOPE_CHANGE_ORDER] = "vector"};
    const lope_host *host = host_of(character);
    lope_change *change = &stored->change;
    if (!lope_check_range(host, "change.type", change->type, 0, LOPE_CHANGE_ORDER) ||
        (vector_names[change->type] &&
         !lope_check_vector(host, vector_names[change->type], change->vector))) {
        return LOPE_ERROR_ARGUMENT;
    }
    const lope_settings *theirs = change->settings;
    switch (change->type) {
    case LOPE_CHANGE_SETTINGS:

        change->settings = &stored->settings;
        return lope_settings_read(host, &character->world->space, theirs, &stored->settings);
    case LOPE_CHANGE_MODE:
        return check_mode(character, change->option);
    case LOPE_CHANGE_LAUNCH:
        return lope_check_range(host, "flags", change->option, 0,
                                LOPE_LAUNCH_ADD_HORIZONTAL | LOPE_LAUNCH_ADD_VERTICAL)
                   ? LOPE_OK
                   : LOPE_ERROR_ARGUMENT;
    case LOPE_CHANGE_ADD_SOURCE:
        return check_new_source(character, stored);
    case LOPE_CHANGE_REMOVE_SOURCE:
    case LOPE_CHANGE_AIM_SOURCE:
        return lope_source_index(character, change->option) >= 0
                   ? LOPE_OK
                   : REFUSE(host, LOPE_ERROR_NOT_FOUND, "id: the character has no source %u",
                            (unsigned)change->option);
    case LOPE_CHANGE_STUN:
    case LOPE_CHANGE_IGNORE_INPUT:
        return lope_check_range(host, "option", change->option, 0, 1) ? LOPE_OK : LOPE_ERROR_ARGUMENT;
    case LOPE_CHANGE_ORDER:
        return check_order(character, change->option);
    default:
        return LOPE_OK;
    }
}

static void change_own_velocity(lope_character *character, lope_vec3 velocity)
{
    character_state *state = &character->state;
    state->velocity = limited(minus(into_space(&character->tuning->axes, velocity), shown_carry(character)),
                              MAX_SPEED * character->world->centimetre);
    state->velocity.z = is_grounded(state) ? 0 : state->velocity.z;
}

static void accumulate_push(character_state *state, lope_vec3 *sum, lope_vec3 more)
{
    if (!has_flag(state, STATE_HAS_FORCES)) {
        state->velocity_change = state->force = ZERO_VECTOR;
        set_flag(state, STATE_HAS_FORCES, true);
    }
    *sum = limited(plus(*sum, more), LOPE_MAX_COORDINATE / 2);
}

static void drop_at_once(lope_character *character)
{
    mover m;
    lope_mover_open(&m, character);
    lope_drop_through(&m);
    lope_mover_close(&m);
}

static void make_change(lope_character *character, const lope_change *change)
{
    character_state *state = &character->state;
    switch (change->type) {
    case LOPE_CHANGE_SETTINGS:
        lope_character_retune(character, change->settings);
        break;
    case LOPE_CHANGE_TELEPORT:
        lope_character_put_at(character, change->vector);
        break;
    case LOPE_CHANGE_VELOCITY:
        change_own_velocity(character, change->vector);
        break;
    case LOPE_CHANGE_YAW:
        state->yaw = wrapped_angle(change->vector.x);
        break;
    case LOPE_CHANGE_MODE:
        lope_character_change_mode(character, (lope_mode)(change->option % 256),
                                   (uint8_t)(change->option / 256));
        break;
    case LOPE_CHANGE_LAUNCH:
        state->launch = change->vector;
        state->launch_flags = (uint8_t)change->option;
        set_flag(state, STATE_HAS_LAUNCH, true);
        break;
    case LOPE_CHANGE_IMPULSE:
        accumulate_push(state, &state->velocity_change,
                        scaled(change->vector, change->option ? 1 : 1 / character->tuning->settings.mass));
        break;
    case LOPE_CHANGE_FORCE:
        accumulate_push(state, &state->force, change->vector);
        break;
    case LOPE_CHANGE_ADD_SOURCE:
        lope_start_source(character, change->source);
        break;
    case LOPE_CHANGE_REMOVE_SOURCE:
        lope_finish_source(character, lope_source_index(character, change->option));
        break;
    case LOPE_CHANGE_AIM_SOURCE:
        character->sources[lope_source_index(character, change->option)].def.point = change->vector;
        break;
    case LOPE_CHANGE_STUN:
        set_flag(state, STATE_IS_STUNNED, change->option);
        break;
    case LOPE_CHANGE_IGNORE_INPUT:
        set_flag(state, STATE_IGNORES_INPUT, change->option);
        break;
    case LOPE_CHANGE_DROP_THROUGH:
        drop_at_once(character);
        break;
    case LOPE_CHANGE_ORDER:
        give_order(character, change);
        break;
    }
}

/* A recorder may make changes of its own, so this one is checked again afterwards. */
static lope_result record_change_of(lope_character *character, const lope_change *change,
                                    stored_change *stored)
{
    character->calls++;
    const lope_result result = character->recorder(character->recorder_user, character, &stored->change);
    character->calls--;
    stored->change = *change;
    return result == LOPE_OK ? check_change(character, stored) : result;
}

lope_result lope_character_apply(lope_character *character, const lope_change *change)
{
    if (!character || !change) {
        return REFUSE_NULL(host_of(character), character ? "change" : "character");
    }
    const uint64_t own_tick = character->tick;
    const uint64_t tick = change->tick == 0 || character->is_in_tick ? own_tick : change->tick - 1;
    stored_change stored;
    stored.change = *change;
    stored.change.tick = tick + 1;
    lope_result result = check_change(character, &stored);
    if (result == LOPE_OK && defers_changes(character)) {
        return character->role->defer(character->role, &stored.change);
    }
    if (result == LOPE_OK && !character->is_in_tick && character->recorder) {
        result = record_change_of(character, change, &stored);
    }
    if (result == LOPE_OK) {
        wake(character);
        character->is_disturbed = true;
        character->tick = tick;
        make_change(character, &stored.change);
        character->tick = own_tick;
    }
    return result;
}

lope_result lope_character_set_recorder(lope_character *character, lope_recorder *recorder, void *user)
{
    if (!character) {
        return REFUSE_NULL(NULL, "character");
    }
    if (recorder && character->recorder) {
        return REFUSE(host_of(character), LOPE_ERROR_EXISTS,
                      "the character has a recorder already, or a predictor");
    }
    character->recorder = recorder;
    character->recorder_user = user;
    return LOPE_OK;
}
