/* A character's list of root motion sources. */
#ifndef LOPE_MOVEMENT_RULES_SOURCES_H
#define LOPE_MOVEMENT_RULES_SOURCES_H

#include "movement/state/character.h"

bool lope_check_source(const lope_world *world, const lope_source_def *def);
/* -1 if there is none. */
int lope_source_index(const lope_character *character, uint32_t id);
void lope_start_source(lope_character *character, const lope_source_def *def);
void lope_finish_source(lope_character *character, int index);

#endif
