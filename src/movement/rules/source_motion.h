/* The velocity that each type of root motion source asks for. */
#ifndef LOPE_MOVEMENT_RULES_SOURCE_MOTION_H
#define LOPE_MOVEMENT_RULES_SOURCE_MOTION_H

#include "movement/state/mover.h"

/* What a source wants for the next `seconds` of its life: a local velocity, and perhaps a turn. */
lope_source_step lope_evaluate_source(mover *m, active_source *source, double seconds);

#endif
