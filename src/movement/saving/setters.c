/* Each change as a call of its own. */
#include "movement/state/character.h"

lope_result lope_character_set_settings(lope_character *character, const lope_settings *settings)
{
    const lope_change change = {.type = LOPE_CHANGE_SETTINGS, .settings = settings};
    return lope_character_apply(character, &change);
}

lope_result lope_character_teleport(lope_character *character, lope_vec3 position)
{
    const lope_change change = {.type = LOPE_CHANGE_TELEPORT, .vector = position};
    return lope_character_apply(character, &change);
}

lope_result lope_character_set_velocity(lope_character *character, lope_vec3 velocity)
{
    const lope_change change = {.type = LOPE_CHANGE_VELOCITY, .vector = velocity};
    return lope_character_apply(character, &change);
}

lope_result lope_character_set_yaw(lope_character *character, double yaw)
{
    const lope_change change = {.type = LOPE_CHANGE_YAW, .vector.x = yaw};
    return lope_character_apply(character, &change);
}

lope_result lope_character_set_stunned(lope_character *character, bool is_stunned)
{
    const lope_change change = {.type = LOPE_CHANGE_STUN, .option = is_stunned};
    return lope_character_apply(character, &change);
}

lope_result lope_character_launch(lope_character *character, lope_vec3 velocity, uint32_t flags)
{
    const lope_change change = {.type = LOPE_CHANGE_LAUNCH, .option = flags, .vector = velocity};
    return lope_character_apply(character, &change);
}

lope_result lope_character_add_impulse(lope_character *character, lope_vec3 impulse, bool ignore_mass)
{
    const lope_change change = {.type = LOPE_CHANGE_IMPULSE, .option = ignore_mass, .vector = impulse};
    return lope_character_apply(character, &change);
}

lope_result lope_character_add_force(lope_character *character, lope_vec3 force)
{
    const lope_change change = {.type = LOPE_CHANGE_FORCE, .vector = force};
    return lope_character_apply(character, &change);
}

lope_result lope_character_remove_source(lope_character *character, uint16_t id)
{
    const lope_change change = {.type = LOPE_CHANGE_REMOVE_SOURCE, .option = id};
    return lope_character_apply(character, &change);
}

lope_result lope_character_aim_source(lope_character *character, uint16_t id, lope_vec3 point)
{
    const lope_change change = {.type = LOPE_CHANGE_AIM_SOURCE, .option = id, .vector = point};
    return lope_character_apply(character, &change);
}

lope_result lope_character_set_mode(lope_character *character, lope_mode mode, uint8_t sub_mode)
{
    if (!lope_check_range(host_of(character), "mode", mode, 0, LOPE_MODE_CUSTOM)) {
        return LOPE_ERROR_ARGUMENT;
    }
    const lope_change change = {.type = LOPE_CHANGE_MODE, .option = (uint32_t)mode + 256U * sub_mode};
    return lope_character_apply(character, &change);
}

lope_result lope_character_add_source(lope_character *character, const lope_source_def *def, uint16_t *id)
{
    const lope_change change = {.type = LOPE_CHANGE_ADD_SOURCE, .source = def};
    const lope_result result = lope_character_apply(character, &change);
    if (result == LOPE_OK && id) {
        *id = defers_changes(character) ? 0 : character->state.last_source_id;
    }
    return result;
}

lope_result lope_character_drop_through(lope_character *character)
{
    if (character && !character->is_in_tick && !is_owned_elsewhere(character)) {
        character->pawn.pending_flags |= LOPE_COMMAND_DROP_THROUGH;
        return LOPE_OK;
    }
    return lope_character_apply(character, &(lope_change){.type = LOPE_CHANGE_DROP_THROUGH});
}
