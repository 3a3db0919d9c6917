/* Each move has a `plan` that changes nothing, a `start`, and a `move` that returns the time that it leaves.
 */
#ifndef LOPE_TRAVERSAL_MOVES_H
#define LOPE_TRAVERSAL_MOVES_H

#include "traversal/layer.h"

typedef struct move_plan {
    handhold hold;
    lope_vec3 goal;
    double speed;
    uint32_t ladder;
} move_plan;

/* climb.c: up and then across, onto the ledge of a hang or a ladder. */
lope_denial lope_climb_plan(const traverser *t, const handhold *lip, lope_vec3 *goal);
void lope_climb_start(const traverser *t, const lope_pose *pose, lope_vec3 goal);
double lope_climb_move(const traverser *t, const lope_pose *pose, double seconds);

lope_denial lope_hang_plan(const traverser *t, move_plan *plan);
double lope_hang_move(const traverser *t, const handhold *hold, const lope_pose *pose, double seconds);

lope_denial lope_wall_run_plan(const traverser *t, move_plan *plan);
lope_denial lope_wall_slide_plan(const traverser *t, move_plan *plan);
double lope_wall_move(const traverser *t, const handhold *hold, const lope_pose *pose, double seconds);

lope_denial lope_vault_plan(const traverser *t, move_plan *plan);
void lope_vault_start(const traverser *t, const move_plan *plan);
double lope_vault_move(const traverser *t, const handhold *hold, const lope_pose *pose, double seconds);

/* Of the point in `plan->hold`. */
lope_denial lope_rope_plan(const traverser *t, move_plan *plan);
void lope_rope_start(const traverser *t, const move_plan *plan);
double lope_rope_move(const traverser *t, const handhold *hold, const lope_pose *pose, double seconds);
/* After a tick in which another mode moved one who is tied. */
void lope_rope_hold_back(const traverser *t, const handhold *hold);
void lope_rope_reel(const traverser *t, double effort);

lope_denial lope_ladder_plan(const traverser *t, move_plan *plan);
double lope_ladder_move(const traverser *t, const handhold *hold, const lope_pose *pose, double seconds);

#endif
