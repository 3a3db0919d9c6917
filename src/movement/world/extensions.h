/* A character's list of extensions, and their bytes. */
#ifndef LOPE_MOVEMENT_WORLD_EXTENSIONS_H
#define LOPE_MOVEMENT_WORLD_EXTENSIONS_H

#include "movement/state/character.h"

/* Whether every extension accepts its part of these bytes. */
bool lope_extensions_accept(lope_character *character, const extension_bytes *state);
void lope_release_extensions(lope_character *character);

/* lope_character_add_extension for lope's own layers, whose ids a host may not take. */
lope_result lope_character_attach_layer(lope_character *character, const lope_extension_def *def);

#endif
