#include "movement/world/commands.h"

#include "movement/world/tick.h"

#include <string.h>

bool lope_command_read(const lope_host *host, const lope_command *theirs, lope_command *ours)
{
    const double most = LOPE_MAX_COORDINATE;
    *ours = (lope_command){0};
    return lope_sized_read(host, "command", theirs, ours, sizeof *ours) == LOPE_OK &&
           lope_check_vector(host, "command.move", ours->move) &&
           lope_check_range(host, "command.view_yaw", ours->view_yaw, -most, most) &&
           lope_check_range(host, "command.view_pitch", ours->view_pitch, -most, most) &&
           lope_check_vector(host, "command.requested_velocity", ours->requested_velocity) &&
           lope_check_vector(host, "command.animation_translation", ours->animation_translation) &&
           lope_check_range(host, "command.animation_yaw", ours->animation_yaw, -most, most) &&
           lope_check_range(host, "command.time_dilation", ours->time_dilation, 0, MAX_DILATION);
}

static void write_extension_bytes(lope_character *character, lope_command *command)
{
    const extension_list *list = character->extensions;
    command->size = sizeof *command;
    command->time_dilation = character->world->dilation;
    memset(command->extension_bytes, 0, sizeof command->extension_bytes);
    /* No hook would see them, so requests wait until time goes on. */
    if (own_seconds(character, 1, character->world->dilation) == 0) {
        return;
    }
    character->calls++;
    for (const extension *e = list->items; e < list->items + list->count; e++) {
        if (e->def.write_input) {
            e->def.write_input(e->def.user, command->extension_bytes + e->input_offset);
        }
    }
    character->calls--;
}

void lope_character_take_command(lope_character *character, lope_command *command)
{
    /* The view turns here and not in the tick, so that a replay does not turn it again. */
    if (character->drawn.base_turn != 0 && character->tuning->settings.turn_view_with_base) {
        lope_pawn_turn_view(&character->pawn, character->drawn.base_turn, 0);
    }
    character->drawn.base_turn = 0;
    if (character->extensions) {
        write_extension_bytes(character, command);
    }
    lope_pawn_fill_command(&character->pawn, command);
}

lope_result lope_character_consume(lope_character *character, lope_command *command, size_t size)
{
    if (!character) {
        return REFUSE_NULL(NULL, "character");
    }
    lope_command whole = {0};
    /* A first, empty write finds a bad `command` or `size` before any input is used up. */
    if (lope_command_init(command, size) != LOPE_OK) {
        return LOPE_ERROR_ARGUMENT;
    }
    character->rest_stamp = 0;
    lope_character_take_command(character, &whole);
    whole.flags |= LOPE_COMMAND_TIME_DILATION;
    whole.time_dilation = character->world->dilation;
    return lope_sized_write(command, size, &whole, sizeof whole);
}

lope_result lope_character_step(lope_character *character, uint64_t tick, double seconds,
                                const lope_command *command)
{
    if (!character) {
        return REFUSE_NULL(NULL, "character");
    }
    const lope_host *host = host_of(character);
    if (is_in_use(character)) {
        return REFUSE(host, LOPE_ERROR_STATE,
                      "a character cannot be stepped from within its own tick or callback");
    }
    lope_command whole;
    if (!lope_check_range(host, "seconds", seconds, 0, MAX_TICK_SECONDS) ||
        !lope_command_read(host, command, &whole)) {
        return LOPE_ERROR_ARGUMENT;
    }
    wake(character);
    character->last_round = character->world->rounds;
    const double dilation =
        whole.flags & LOPE_COMMAND_TIME_DILATION ? whole.time_dilation : character->world->dilation;
    lope_character_run_tick(character, tick, seconds, dilation, &whole);
    wake(character);
    return LOPE_OK;
}

lope_result lope_character_set_manual(lope_character *character, bool is_manual)
{
    if (!character) {
        return REFUSE_NULL(NULL, "character");
    }
    character->is_manual = is_manual;
    return LOPE_OK;
}
