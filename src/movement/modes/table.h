/* The table of modes, and running a tick's time through it. */
#ifndef LOPE_MOVEMENT_MODES_TABLE_H
#define LOPE_MOVEMENT_MODES_TABLE_H

#include "movement/state/mover.h"

/* By lope_mode. */
const mode_row *lope_mode_table(void);
void lope_run_modes(mover *m);

#endif
