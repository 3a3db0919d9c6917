#include "movement/world/placing.h"

#include "movement/rules/carry.h"
#include "movement/rules/floor.h"
#include "movement/rules/frame.h"
#include "movement/world/mode_change.h"

/* A turn of gravity with a lesser cosine pivots on the centre, since on the feet it could bury the capsule.
 */
#define GENTLE_TILT 0.9

/* One who was aboard something stays in the frame of whatever is below, however far. */
static void find_frame_again(lope_character *character)
{
    const character_state *state = &character->state;
    mover m;
    lope_mover_open(&m, character);
    m.meets_characters = false;
    if (has_flag(state, STATE_HAS_CARRY)) {
        lope_renew_carry(&m);
    } else if (state->mode == LOPE_MODE_WALKING || state->mode == LOPE_MODE_CUSTOM) {
        uint64_t body;
        lope_probe_for_base(
            &m, has_flag(state, STATE_HAS_BASE) ? centimetres(&m, FRAME_REACH) : step_down_reach(&m), &body);
        lope_set_base(&m, body);
    }
}

void lope_character_put_at(lope_character *character, lope_vec3 position)
{
    character_state *state = &character->state;
    state->position = character->drawn.previous_position = position;
    state->teleport_count++;
    set_flag(state, STATE_HOLDS_BASE | STATE_IS_PINNED, false);
    character->drawn.step_lag = character->drawn.previous_step_lag = 0;
    character->is_placed = true;
    forget_floor(state);
    forget_surroundings(character);
    find_frame_again(character);
    forget_surroundings(character);
    if (!has_flag(state, STATE_HAS_BASE | STATE_HAS_CARRY)) {
        character->carried = ZERO_VECTOR;
    }
    raise_event(&character->report, LOPE_EVENT_TELEPORTED);
}

static void tilt_character(lope_character *character, const lope_space *from, const lope_space *to)
{
    character_state *state = &character->state;
    lope_vec3 *vectors[] = {&state->velocity, &state->excess, &state->carry, &state->pin_normal};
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
        character->is_placed = true;
        if (is_grounded(state)) {
            lope_character_change_mode(character, LOPE_MODE_FALLING, 0);
        }
    }
    state->velocity.z = is_grounded(state) ? 0 : state->velocity.z;
}

void lope_character_follow_gravity(lope_character *character)
{
    const lope_space axes =
        lope_axes_tilted(&character->tuning->axes, character->tuning->settings.gravity_direction);
    if (!lope_axes_are_equal(&axes, &character->tuning->axes)) {
        const tuning old = *character->tuning;
        lope_character_adopt_tuning(character, &old.settings, &axes);
        tilt_character(character, &old.axes, &axes);
    }
}

void lope_character_retune(lope_character *character, const lope_settings *settings)
{
    character_state *state = &character->state;
    const tuning old = *character->tuning;
    lope_character_adopt_tuning(character, settings, &old.axes);
    if (settings->radius != old.settings.radius || settings->half_height != old.settings.half_height) {
        forget_surroundings(character);
        fit_height(state, settings);
    }
    lope_character_follow_gravity(character);
}
