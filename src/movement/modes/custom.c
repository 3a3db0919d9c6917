/* A host's mode: its extension's `move` hook. */
#include "movement/modes/modes.h"
#include "movement/state/lookup.h"
#include "movement/state/step.h"

double lope_run_custom_mode(mover *m, double seconds_left)
{
    const extension *e = lope_find_extension(m->character, m->state->sub_mode);
    lope_mover_close(m);
    const lope_step step = step_for(m, e);
    const double unused = e->def.move(e->def.user, &step, seconds_left, m->iterations - 1);
    lope_mover_reopen(m);
    m->root.is_added = false;
    return m->state->sub_mode != e->def.id ? within_or(unused, seconds_left, 0) : 0;
}
