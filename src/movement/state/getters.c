/* Reading a character. */
#include "movement/state/bodies.h"
#include "movement/state/character.h"

lope_pawn *lope_character_pawn(lope_character *character)
{
    return character ? &character->pawn : NULL;
}

lope_world *lope_character_world(const lope_character *character)
{
    return character ? character->world : NULL;
}

uint64_t lope_character_id(const lope_character *character)
{
    return character ? character->id : 0;
}

void *lope_character_user(const lope_character *character)
{
    return character ? character->user : NULL;
}

lope_vec3 lope_character_position(const lope_character *character)
{
    return character ? character->state.position : ZERO_VECTOR;
}

lope_vec3 lope_character_own_velocity(const lope_character *character)
{
    return character ? out_of_space(&character->tuning->axes, character->state.velocity) : ZERO_VECTOR;
}

lope_vec3 lope_character_frame_velocity(const lope_character *character)
{
    if (!character) {
        return ZERO_VECTOR;
    }
    const character_state *state = &character->state;
    return out_of_space(&character->tuning->axes,
                        plus(state->carry, lope_ground_velocity(character, state, state->position, true)));
}

lope_vec3 lope_character_velocity(const lope_character *character)
{
    if (!character || !has_flag(&character->state, STATE_HAS_CARRY)) {
        return lope_character_own_velocity(character);
    }
    return out_of_space(&character->tuning->axes, plus(character->state.velocity, shown_carry(character)));
}

double lope_character_yaw(const lope_character *character)
{
    return character ? character->state.yaw : 0;
}

lope_mode lope_character_mode(const lope_character *character)
{
    return character ? (lope_mode)character->state.mode : LOPE_MODE_NONE;
}

uint8_t lope_character_sub_mode(const lope_character *character)
{
    return character ? character->state.sub_mode : 0;
}

const lope_space *lope_character_space(const lope_character *character)
{
    return character ? &character->tuning->axes : NULL;
}

const lope_settings *lope_character_settings(const lope_character *character)
{
    return character ? &character->tuning->settings : NULL;
}

lope_result lope_character_copy_settings(const lope_character *character, lope_settings *settings,
                                         size_t size)
{
    if (!character) {
        return REFUSE_NULL(NULL, "character");
    }
    return lope_sized_write(settings, size, &character->tuning->settings, sizeof(lope_settings));
}

lope_query lope_character_query(const lope_character *character)
{
    return character ? query_of(character) : (lope_query){0};
}

bool lope_character_is_crouched(const lope_character *character)
{
    return character && has_flag(&character->state, STATE_CROUCHED);
}

lope_capsule lope_character_capsule(const lope_character *character)
{
    if (!character) {
        return (lope_capsule){.radius = 0};
    }
    const character_state *state = &character->state;
    const lope_vec3 up = character->tuning->axes.up;
    const double radius = character->tuning->settings.radius;
    return (lope_capsule){advanced(state->position, up, radius),
                          advanced(state->position, up, 2 * state->half_height - radius), radius};
}

bool lope_character_floor(const lope_character *character, lope_floor *floor)
{
    if (!character || character->state.floor.kind == FLOOR_NONE) {
        return false;
    }
    if (floor) {
        const floor_state *own = &character->state.floor;
        *floor = (lope_floor){out_of_space(&character->tuning->axes, own->normal), own->surface};
    }
    return true;
}

bool lope_character_can_walk_on(const lope_character *character, lope_vec3 normal,
                                const lope_surface *surface)
{
    return character && surface &&
           dot(normal, character->tuning->axes.up) >=
               least_walkable_normal_z(character->world, character->tuning, surface);
}
