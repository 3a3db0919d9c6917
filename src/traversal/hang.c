/* Hanging from a ledge. The hands lead along the lip, and the capsule follows them. */
#include "traversal/holding.h"
#include "traversal/moves.h"
#include "traversal/probes.h"

/* Centimetres that a lip may rise, sink or draw back from one tick to the next. */
#define LIP_WANDER 20.0
/* Centimetres past a corner at which the hands take hold again. */
#define ROUND_THE_CORNER 8.0
/* Less input along the ledge does not shimmy. */
#define LEAST_SHIMMY 0.25
/* Centimetres of play, so that rounding does not keep the capsule moving. */
#define HANG_SLACK 0.05
/* Centimetres a second. Slower rising counts as none, so that a catch at an apex does not depend on rounding.
 */
#define LEAST_RISE 1e-3

static lope_vec3 place_under(const traverser *t, const handhold *lip)
{
    return advanced(advanced(lip->point, lip->normal, t->settings->radius + GRIP_CLEARANCE * t->centimetre),
                    t->up, -t->def->hang_depth);
}

lope_denial lope_hang_plan(const traverser *t, move_plan *plan)
{
    const lope_traversal_def *def = t->def;
    const double rise = dot(lope_character_own_velocity(t->character), t->up);
    if (rise > LEAST_RISE * t->centimetre || lope_character_is_crouched(t->character)) {
        return LOPE_DENIAL_BUSY;
    }
    /* A fast fall must not pass the whole range between two ticks. */
    const double fall = t->step ? -rise * t->step->seconds : 0;
    const lip_search search = {feet_of(t), normalized(t->input), t->settings->radius + def->hang_reach,
                               def->hang_low,
                               greater(def->hang_high, def->hang_low + lesser(fall, def->hang_high))};
    const lope_denial denial = lope_find_lip(t, &search, &plan->hold);
    if (denial != LOPE_DENIAL_NONE) {
        return denial;
    }
    const double drop = dot(minus(search.from, place_under(t, &plan->hold)), t->up);
    lope_hit floor;
    const bool would_stand = drop > 0 && lope_is_way_blocked(t, search.from, scaled(t->up, -drop), &floor) &&
                             lope_character_can_walk_on(t->character, floor.normal, &floor.surface);
    return would_stand ? LOPE_DENIAL_TOO_LOW : LOPE_DENIAL_NONE;
}

/* The lip near a point, on a wall with about this normal. */
static bool find_lip_near(const traverser *t, lope_vec3 point, lope_vec3 normal, handhold *lip)
{
    const double wander = LIP_WANDER * t->centimetre;
    const double radius = t->settings->radius;
    const lip_search search = {advanced(point, normal, radius), scaled(normal, -1), radius + wander, -wander,
                               wander};
    handhold found;
    if (lope_find_lip(t, &search, &found) != LOPE_DENIAL_NONE) {
        return false;
    }
    /* The probe has a width, and where on it the wall touches is chance. */
    const lope_vec3 along = along_wall(lope_character_space(t->character), normal);
    const bool is_square = dot(found.normal, normal) > 0.999;
    found.point =
        is_square ? advanced(found.point, along, dot(minus(point, found.point), along)) : found.point;
    *lip = found;
    return true;
}

/* Input that leads back along the next wall would take the corner again and again. */
static bool turn_corner(const traverser *t, lope_vec3 point, lope_vec3 normal, lope_vec3 onward,
                        handhold *lip)
{
    return dot(t->input, onward) > -LEAST_SHIMMY && find_lip_near(t, point, normal, lip);
}

static void shimmy(const traverser *t, lope_vec3 way, double stride, handhold *lip)
{
    const double corner = ROUND_THE_CORNER * t->centimetre;
    const lope_vec3 normal = lip->normal;
    const lope_vec3 next = advanced(lip->point, way, stride);
    handhold ahead;
    lope_hit wall;
    if (lope_is_way_blocked(t, feet_of(t), scaled(way, stride + GRIP_CLEARANCE * t->centimetre), &wall) &&
        dot(wall.normal, way) < -LEAST_INTENT) {
        const lope_vec3 inner = normalized(level_part(t, wall.normal));
        const lope_vec3 point = advanced(wall.point, t->up, dot(minus(lip->point, wall.point), t->up));
        turn_corner(t, point, inner, normal, lip);
    } else if (find_lip_near(t, advanced(next, way, corner), normal, &ahead) &&
               dot(minus(ahead.point, next), way) > corner / 2) {
        if (!find_lip_near(t, next, normal, lip)) {
            *lip = ahead;
        }
    } else {
        turn_corner(t, advanced(advanced(next, way, corner / 2), normal, -2 * corner), way,
                    scaled(normal, -1), lip);
    }
}

static bool leaves_by_a_jump(const traverser *t, const handhold *lip, const lope_pose *pose)
{
    if (dot(t->input, lip->normal) > LEAST_INTENT) {
        lope_jump_from_wall(
            t, advanced(scaled(lip->normal, t->def->wall_jump_speed), t->up, t->settings->jump_velocity));
        return true;
    }
    lope_vec3 goal;
    const lope_denial denial = lope_climb_plan(t, lip, &goal);
    if (denial == LOPE_DENIAL_NONE) {
        lope_climb_start(t, pose, goal);
    } else {
        lope_raise_traversal_event(t, LOPE_TRAVERSAL_DENIED, LOPE_TRAVERSAL_HANG, denial);
    }
    return false;
}

double lope_hang_move(const traverser *t, const handhold *hold, const lope_pose *pose, double seconds)
{
    handhold lip;
    const double arm = t->settings->radius + t->def->hang_reach + t->def->hang_high;
    if (!find_lip_near(t, hold->point, hold->normal, &lip) ||
        length(minus(place_under(t, hold), feet_of(t))) > arm) {
        lope_let_go(t);
        return seconds;
    }
    lip = *hold;
    if (is_pressed_now(t, LOPE_COMMAND_JUMP_PRESSED) && leaves_by_a_jump(t, &lip, pose)) {
        return seconds;
    }
    if (t->state->shown.is_climbing) {
        return lope_climb_move(t, pose, seconds);
    }
    const lope_vec3 along = along_wall(lope_character_space(t->character), lip.normal);
    const double effort = dot(t->input, along);
    const lope_vec3 way = scaled(along, effort < 0 ? -1 : 1);
    const double lead = greater(dot(minus(place_under(t, &lip), feet_of(t)), way), 0);
    const double stride = fabs(effort) * t->def->shimmy_speed * seconds - lead;
    if (fabs(effort) > LEAST_SHIMMY && stride > 0) {
        shimmy(t, way, stride, &lip);
        lope_keep_hold(t, &lip);
    }
    const lope_vec3 place = place_under(t, &lip);
    if (is_within(minus(place, feet_of(t)), HANG_SLACK * t->centimetre)) {
        lope_character_set_velocity(t->character, ZERO_VECTOR);
    } else {
        lope_move_toward(t, place, greater(t->def->climb_speed, t->def->shimmy_speed) * seconds, seconds,
                         NULL);
    }
    lope_turn_toward(t, scaled(lip.normal, -1), seconds);
    return 0;
}
