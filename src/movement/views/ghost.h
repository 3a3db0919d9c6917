/* A guess at a character that another machine steers, which goes on under the input that it last had. */
#ifndef LOPE_MOVEMENT_VIEWS_GHOST_H
#define LOPE_MOVEMENT_VIEWS_GHOST_H

#include "movement/state/character.h"

typedef struct ghost {
    const lope_character *original;
    character_state state;
    uint64_t tick; /* That it has reached. */
    lope_vec3 input;
    double top_speed;
} ghost;

/* Runs its next tick among the world's crowd. Its extensions are left out, since their input is unknown. */
void lope_ghost_step(ghost *guess, double seconds);

#endif
