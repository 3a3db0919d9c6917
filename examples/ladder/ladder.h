/* Ladders, as a custom mode. Moving toward one takes hold and climbs, moving away climbs down, and a jump
 * pushes off. The climbing speed is the character's `max_custom_speed` times LADDER_PACE. */
#ifndef LOPE_EXAMPLES_LADDER_H
#define LOPE_EXAMPLES_LADDER_H

#include "lope/movement.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The extension's id, and so the sub-mode of a character that climbs. */
#define LADDER_EXTENSION 1
#define LADDER_PACE 0.4

/* A ladder blocks nothing, so put it against a wall. */
typedef struct ladder {
    lope_vec3 foot; /* The middle of its lower end. */
    double height;
    double yaw; /* That a climber faces. */
} ladder;

typedef struct ladder_list {
    const ladder *ladders;
    uint32_t count;
} ladder_list;

/* Lets a character climb these ladders. The list must outlive it, and be the same on every peer. */
lope_result ladder_attach(lope_character *character, ladder_list *list);

#ifdef __cplusplus
}
#endif

#endif
