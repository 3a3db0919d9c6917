/* The calls that change a character from outside. Each is checked, shown to the recorder, and then made. */
#include "movement/rules/sources.h"
#include "movement/saving/change_bytes.h"
#include "movement/state/lookup.h"
#include "movement/state/mover.h"
#include "movement/world/mode_change.h"

/* A turn of gravity with a lesser cosine pivots on the centre, since on the feet it could bury the capsule.
 */
#define GENTLE_TILT 0.9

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

static lope_result check_new_source(const lope_character *character, stored_change *stored)
{
    const lope_host *host = host_of(character);
    lope_source_def_init(&stored->source, sizeof stored->source);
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

/* Fills in whatever a caller's shorter structs lack. */
static lope_result check_change(const lope_character *character, stored_change *stored)
{
    static const char *const vector_names[] = {
        [LOPE_CHANGE_TELEPORT] = "position", [LOPE_CHANGE_VELOCITY] = "velocity",
        [LOPE_CHANGE_YAW] = "yaw",           [LOPE_CHANGE_LAUNCH] = "velocity",
        [LOPE_CHANGE_IMPULSE] = "impulse",   [LOPE_CHANGE_FORCE] = "force",
        [LOPE_CHANGE_AIM_SOURCE] = "point"};
    const lope_host *host = host_of(character);
    lope_change *change = &stored->change;
    if (!lope_check_range(host, "change.type", change->type, 0, LOPE_CHANGE_AIM_SOURCE) ||
        (vector_names[change->type] &&
         !lope_check_vector(host, vector_names[change->type], change->vector))) {
        return LOPE_ERROR_ARGUMENT;
    }
    const lope_settings *theirs = change->settings;
    switch (change->type) {
    case LOPE_CHANGE_SETTINGS:
        stored->settings = character->tuning->settings;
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
    default:
        return LOPE_OK;
    }
}

static void tilt_character(lope_character *character, const lope_space *from, const lope_space *to)
{
    character_state *state = &character->state;
    lope_vec3 *vectors[] = {&state->velocity, &state->excess, &state->former_base_velocity};
    for (size_t i = 0; i < COUNT_OF(vectors); i++) {
        *vectors[i] = into_space(to, out_of_space(from, *vectors[i]));
    }
    const lope_vec3 normal = into_space(to, out_of_space(from, state->floor.normal));
    state->floor.normal = state->floor.kind != FLOOR_NONE && normal.z >= character->tuning->walkable_normal_z
                              ? normalized(normal)
                              : UP_AXIS;
    if (dot(from->up, to->up) < GENTLE_TILT) {
        const lope_vec3 position = advanced(state->position, minus(from->up, to->up), state->half_height);
        state->position = is_within(position, LOPE_MAX_COORDINATE) ? position : state->position;
        if (is_grounded(state)) {
            lope_character_change_mode(character, LOPE_MODE_FALLING, 0);
        }
    }
    state->velocity.z = is_grounded(state) ? 0 : state->velocity.z;
}

static void change_settings(lope_character *character, const lope_settings *settings)
{
    character_state *state = &character->state;
    const tuning old = *character->tuning;
    const bool tilts = !is_same_vector(settings->gravity_direction, old.settings.gravity_direction);
    const lope_space axes = tilts ? lope_axes_tilted(&old.axes, settings->gravity_direction) : old.axes;
    lope_character_adopt_tuning(character, settings, &axes);
    if (settings->radius != old.settings.radius || settings->half_height != old.settings.half_height) {
        forget_surroundings(character);
        state->half_height = has_flag(state, STATE_CROUCHED)
                                 ? clamped(state->half_height, settings->radius, settings->half_height)
                                 : settings->half_height;
    }
    if (tilts) {
        tilt_character(character, &old.axes, &axes);
    }
}

static void teleport_character(lope_character *character, lope_vec3 position)
{
    character->state.position = character->drawn.previous_position = position;
    character->drawn.step_lag = character->drawn.previous_step_lag = 0;
    forget_floor(&character->state);
    forget_surroundings(character);
    raise_event(&character->report, LOPE_EVENT_TELEPORTED);
}

static void change_own_velocity(lope_character *character, lope_vec3 velocity)
{
    character_state *state = &character->state;
    state->velocity =
        limited(into_space(&character->tuning->axes, velocity), MAX_SPEED * character->world->centimetre);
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

static void make_change(lope_character *character, const lope_change *change)
{
    character_state *state = &character->state;
    switch (change->type) {
    case LOPE_CHANGE_SETTINGS:
        change_settings(character, change->settings);
        break;
    case LOPE_CHANGE_TELEPORT:
        teleport_character(character, change->vector);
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
    }
}

lope_result lope_character_apply(lope_character *character, const lope_change *change)
{
    if (!character || !change) {
        return REFUSE_NULL(host_of(character), character ? "change" : "character");
    }
    stored_change stored;
    stored.change = *change;
    lope_result result = check_change(character, &stored);
    if (result == LOPE_OK && !character->is_in_tick && character->recorder) {
        result = character->recorder(character->recorder_user, character, &stored.change);
    }
    if (result == LOPE_OK) {
        wake(character);
        make_change(character, &stored.change);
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
