/* A host's mode: its extension's `move` hook. */
#include "movement/modes/modes.h"
#include "movement/rules/carry.h"
#include "movement/rules/frame.h"
#include "movement/state/lookup.h"
#include "movement/state/step.h"

/* A mode that has named no base rides what is under its feet, and goes on at that velocity above it. */
static void ride_what_is_below(mover *m)
{
    uint64_t body;
    if (lope_probe_for_base(m, centimetres(m, SPAWN_REACH), &body)) {
        lope_change_base(m, body);
    } else if (has_flag(m->state, STATE_HAS_BASE)) {
        lope_leave_ground(m);
    }
}

double lope_run_custom_mode(mover *m, double seconds_left)
{
    const extension *e = lope_find_extension(m->character, m->state->sub_mode);
    lope_mover_close(m);
    const lope_step step = step_for(m, e);
    m->self->is_in_move_hook = true;
    const double unused = e->def.move(e->def.user, &step, seconds_left, m->iterations - 1);
    m->self->is_in_move_hook = false;
    lope_mover_reopen(m);
    m->root.is_added = false;
    if (m->state->sub_mode != e->def.id) {
        return within_or(unused, seconds_left, 0);
    }
    if (!has_flag(m->state, STATE_HOLDS_BASE)) {
        ride_what_is_below(m);
    }
    return 0;
}
