/* Taking a character's command, and stepping it by hand. */
#ifndef LOPE_MOVEMENT_WORLD_COMMANDS_H
#define LOPE_MOVEMENT_WORLD_COMMANDS_H

#include "movement/state/character.h"

bool lope_command_read(const lope_host *host, const lope_command *theirs, lope_command *ours);
void lope_character_take_command(lope_character *character, lope_command *command);

#endif
