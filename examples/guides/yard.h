/* The start of each guide's program: a floor at z = 0 and a hero on it, in centimetres. */
#ifndef LOPE_EXAMPLES_YARD_H
#define LOPE_EXAMPLES_YARD_H

#include "lope/movement.h"
#include "lope/net.h"
#include "lope/scene.h"

#define TICK_SECONDS (1.0 / 60)

typedef struct yard {
    lope_scene *scene;
    lope_world *world;
    lope_character *hero;
    struct yard_server *server; /* NULL offline. */
} yard;

/* Ends the program if it fails. */
yard yard_open(void);
/* Makes `other` the server of the yard's hero, with a tenth of a second each way. Returns that server's
 * authority. */
lope_authority *yard_go_online(yard *y, const yard *other, const lope_net_def *def);

/* Online, a correction is a failure. */
void yard_run(const yard *y, int ticks);
/* Prints a figure, and remembers if it is more than 1 from the one that the guide gives. */
void yard_expect(const char *what, double value, double wanted);
/* Returns the program's exit status. */
int yard_close(const yard *y);

#endif
