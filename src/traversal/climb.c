/* Getting onto a ledge: straight up, and then across. */
#include "traversal/holding.h"
#include "traversal/moves.h"
#include "traversal/probes.h"

/* Shares of the radius: how far behind the lip the feet end, and by how much each further try clears a rising
 * top. */
#define CLIMB_INSET 0.5
#define CLIMB_LIFT 0.4
#define CLIMB_TRIES 3

lope_denial lope_climb_plan(const traverser *t, const handhold *lip, lope_vec3 *goal)
{
    const double radius = t->settings->radius;
    const lope_vec3 feet = feet_of(t);
    const lope_vec3 across =
        level_part(t, minus(advanced(lip->point, lip->normal, -CLIMB_INSET * radius), feet));
    double rise = dot(minus(lip->point, feet), t->up) + LOPE_HOVER_CENTIMETRES * t->centimetre;
    for (int tries = 0; tries < CLIMB_TRIES; tries++) {
        const lope_vec3 above = advanced(feet, t->up, rise);
        lope_hit hit;
        if (lope_is_way_blocked(t, feet, scaled(t->up, rise), &hit)) {
            break;
        }
        if (!lope_is_way_blocked(t, above, across, &hit)) {
            *goal = plus(above, across);
            return lope_character_find_floor(t->character, *goal, 2 * radius, NULL, NULL)
                       ? LOPE_DENIAL_NONE
                       : LOPE_DENIAL_TOO_STEEP;
        }
        rise += CLIMB_LIFT * radius;
    }
    return LOPE_DENIAL_NO_ROOM;
}

static double way_up_and_across(const traverser *t, lope_vec3 goal)
{
    const lope_vec3 way = minus(goal, feet_of(t));
    return fabs(dot(way, t->up)) + length(level_part(t, way));
}

void lope_climb_start(const traverser *t, const lope_pose *pose, lope_vec3 goal)
{
    t->state->shown.is_climbing = true;
    t->now->goal = into_pose(pose, goal);
    t->now->length = way_up_and_across(t, goal);
    lope_raise_traversal_event(t, LOPE_TRAVERSAL_CLIMBING, (lope_traversal_move)t->state->shown.move,
                               LOPE_DENIAL_NONE);
}

double lope_climb_move(const traverser *t, const lope_pose *pose, double seconds)
{
    const lope_vec3 goal = out_of_pose(pose, t->now->goal);
    const double stride = t->def->climb_speed * seconds;
    const double before = way_up_and_across(t, goal);
    const double rise = clamped(dot(minus(goal, feet_of(t)), t->up), -stride, stride);
    const lope_vec3 across = limited(level_part(t, minus(goal, feet_of(t))), stride - fabs(rise));
    lope_character_move(t->character, scaled(t->up, rise), LOPE_MOVE_SLIDE, NULL);
    lope_character_move(t->character, across, LOPE_MOVE_SLIDE, NULL);
    const double left = way_up_and_across(t, goal);
    const bool has_arrived = left < GRIP_CLEARANCE * t->centimetre;
    const bool is_blocked = before - left < stride / 4;
    lope_character_set_velocity(t->character, has_arrived || is_blocked
                                                  ? ZERO_VECTOR
                                                  : scaled(advanced(across, t->up, rise), 1 / seconds));
    lope_show_progress(t, 1 - left / (t->now->length + DBL_MIN));
    if (has_arrived) {
        lope_end_move(t);
        lope_character_set_mode(t->character, LOPE_MODE_WALKING, 0);
    } else if (is_blocked) {
        lope_let_go(t);
    }
    return 0;
}
