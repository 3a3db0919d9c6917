/* A whole crowd's input and results in one call each. */
#include "core/check.h"
#include "movement/state/look_ahead.h"
#include "movement/state/lookup.h"

static lope_result check_crowd_count(const lope_world *world, uint32_t count)
{
    const lope_result result = lope_refuse_in_tick(world, NULL, "a call on every character");
    if (result != LOPE_OK || count == world->character_count) {
        return result;
    }
    return REFUSE(&world->host, LOPE_ERROR_ARGUMENT, "count is %lu, but the world has %lu characters",
                  (unsigned long)count, (unsigned long)world->character_count);
}

lope_result lope_world_hold_inputs(lope_world *world, const lope_vec3 *inputs, const uint8_t *buttons,
                                   uint32_t count)
{
    const lope_result result = check_crowd_count(world, count);
    if (result != LOPE_OK) {
        return result;
    }
    for (uint32_t i = 0; inputs && i < count; i++) {
        if (!lope_check_vector(&world->host, "an input", inputs[i])) {
            return LOPE_ERROR_ARGUMENT;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        prefetch_ahead(world, i);
        lope_pawn *pawn = &world->characters[i]->pawn;
        if (inputs) {
            lope_pawn_hold_input(pawn, inputs[i]);
        }
        if (buttons && ((buttons[i] ^ pawn->held_flags) & (LOPE_COMMAND_JUMP_HELD | LOPE_COMMAND_CROUCH))) {
            lope_pawn_set_jump(pawn, buttons[i] & LOPE_COMMAND_JUMP_HELD);
            lope_pawn_set_crouch(pawn, buttons[i] & LOPE_COMMAND_CROUCH);
        }
    }
    return LOPE_OK;
}

lope_result lope_world_read_characters(const lope_world *world, lope_vec3 *positions, lope_vec3 *velocities,
                                       double *yaws, uint8_t *modes, uint32_t count)
{
    const lope_result result = check_crowd_count(world, count);
    for (uint32_t i = 0; result == LOPE_OK && i < count; i++) {
        prefetch_ahead(world, i);
        const lope_character *character = world->characters[i];
        if (positions) {
            positions[i] = character->state.position;
        }
        if (velocities) {
            velocities[i] = lope_character_velocity(character);
        }
        if (yaws) {
            yaws[i] = character->state.yaw;
        }
        if (modes) {
            modes[i] = character->state.mode;
        }
    }
    return result;
}
