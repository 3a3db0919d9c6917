/* A stick figure that lope's locomotion outputs alone animate. It stands in for a host's animation system:
 * its clips are formulas, and its skeleton is a list of lines. It never changes how its character moves. */
#ifndef FIGURE_H
#define FIGURE_H

#include "lope/locomotion.h"

typedef struct figure figure;

typedef enum figure_part {
    FIGURE_LEFT,
    FIGURE_RIGHT,
    FIGURE_TRUNK
} figure_part;

/* In the world's coordinates. */
typedef struct figure_line {
    lope_vec3 from, to;
    figure_part part;
} figure_line;

typedef struct figure_foot {
    lope_vec3 sole; /* Under the ankle, where the leg put it. */
    bool is_planted, is_locked;
} figure_foot;

/* The figure fits the character's height. Destroy it before the layer. */
lope_result figure_create(const lope_character *character, lope_locomotion *locomotion, figure **made);
void figure_destroy(figure *self);

/* Runs one frame, which includes the layer's update. `drawn` is the character at this `fraction` of a tick.
 */
lope_result figure_update(figure *self, double seconds, double fraction, const lope_drawn *drawn);

/* Valid until the next update. */
const figure_line *figure_lines(const figure *self, uint32_t *count);
figure_foot figure_foot_at(const figure *self, lope_side side);

#endif
