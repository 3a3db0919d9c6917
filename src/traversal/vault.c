/* Going over a fence without losing speed. */
#include "traversal/holding.h"
#include "traversal/moves.h"
#include "traversal/probes.h"

/* Centimetres: how far under the top the far side is felt for, and how far beyond the greatest thickness that
 * starts. */
#define UNDER_THE_TOP 6.0
#define BEHIND_THE_BARRIER 4.0
/* A barrier is met at an angle with at least this cosine. */
#define SQUARE_ENOUGH 0.5
/* It rises at most this many times as fast as it runs. */
#define STEEPEST_VAULT 2.0
/* It gives up after this many times the time that the way should take. */
#define VAULT_PATIENCE 3.0

static lope_denial find_thickness(const traverser *t, const handhold *lip, double *thickness)
{
    const double most = t->def->vault_thickness + BEHIND_THE_BARRIER * t->centimetre;
    const double above = UNDER_THE_TOP * t->centimetre;
    const lope_vec3 behind = advanced(lip->point, lip->normal, -most);
    lope_hit hit;
    if (lope_feel(t, lip->point, above, above, scaled(lip->normal, -most), &hit)) {
        return LOPE_DENIAL_NO_ROOM;
    }
    if (lope_feel(t, behind, above, above, scaled(t->up, -above - t->def->vault_low / 2), &hit)) {
        return LOPE_DENIAL_TOO_THICK;
    }
    const bool has_back = lope_feel(t, behind, -above, 0, scaled(lip->normal, most), &hit);
    *thickness = has_back ? greater(dot(minus(lip->point, hit.point), lip->normal), 0) : 0;
    return LOPE_DENIAL_NONE;
}

lope_denial lope_vault_plan(const traverser *t, move_plan *plan)
{
    const lope_traversal_def *def = t->def;
    const lope_vec3 feet = feet_of(t);
    const lope_vec3 velocity = level_part(t, lope_character_own_velocity(t->character));
    const lope_vec3 facing =
        lope_space_direction(lope_character_space(t->character), lope_character_yaw(t->character), 0);
    const lope_vec3 heading = normalized(length(velocity) > def->vault_speed ? velocity
                                         : is_zero(t->input)                 ? facing
                                                                             : t->input);
    const double hover = LOPE_HOVER_CENTIMETRES * t->centimetre;
    const lip_search search = {advanced(feet, t->up, -hover), heading, t->settings->radius + def->vault_reach,
                               def->vault_low, def->vault_high};
    double thickness = 0;
    lope_denial denial = lope_find_lip(t, &search, &plan->hold);
    denial = denial == LOPE_DENIAL_NONE ? find_thickness(t, &plan->hold, &thickness) : denial;
    if (denial != LOPE_DENIAL_NONE) {
        return denial;
    }
    const handhold *lip = &plan->hold;
    const double depth = dot(minus(feet, lip->point), lip->normal) + thickness + t->settings->radius +
                         GRIP_CLEARANCE * t->centimetre;
    const lope_vec3 across = scaled(heading, depth / greater(-dot(heading, lip->normal), SQUARE_ENOUGH));
    const lope_vec3 rise = scaled(t->up, dot(minus(lip->point, feet), t->up) + hover);
    plan->goal = plus(plus(feet, rise), across);
    plan->speed = greater(length(velocity), def->vault_speed);
    lope_hit hit;
    const bool is_blocked = lope_is_way_blocked(t, feet, rise, &hit) ||
                            lope_is_way_blocked(t, plus(feet, rise), across, &hit) ||
                            lope_is_way_blocked(t, plan->goal, scaled(t->up, -def->vault_low / 2), &hit);
    return is_blocked ? LOPE_DENIAL_NO_ROOM : LOPE_DENIAL_NONE;
}

void lope_vault_start(const traverser *t, const move_plan *plan)
{
    handhold lip;
    lope_pose pose;
    lope_find_hold(t, &lip, &pose);
    t->now->goal = into_pose(&pose, plan->goal);
    t->now->length = length(level_part(t, minus(plan->goal, feet_of(t))));
    t->now->speed = plan->speed;
}

/* A clip's root motion takes the place of the vault's own path. */
static void vault_by_animation(const traverser *t, const handhold *hold, lope_vec3 goal, double seconds)
{
    const lope_space *axes = lope_character_space(t->character);
    const lope_vec3 move = out_of_space(axes, yawed(into_space(axes, t->step->command->animation_translation),
                                                    lope_character_yaw(t->character)));
    lope_move_toward(t, advanced(feet_of(t), move, seconds / t->step->seconds),
                     t->settings->terminal_velocity * seconds, seconds, NULL);
    const double left = dot(minus(feet_of(t), goal), hold->normal);
    lope_show_progress(t, 1 - left / (t->now->length + DBL_MIN));
    if (left < GRIP_CLEARANCE * t->centimetre / 4) {
        lope_let_go(t);
    }
}

double lope_vault_move(const traverser *t, const handhold *hold, const lope_pose *pose, double seconds)
{
    if (is_pressed_now(t, LOPE_COMMAND_ANIMATION)) {
        vault_by_animation(t, hold, out_of_pose(pose, t->now->goal), seconds);
        return 0;
    }
    hold_numbers *now = t->now;
    const lope_vec3 way = minus(out_of_pose(pose, now->goal), feet_of(t));
    const lope_vec3 heading = normalized(level_part(t, way));
    const double left = length(level_part(t, way));
    const double stride = lesser(now->speed * seconds, left);
    /* The capsule's round bottom may still be a little low when its side reaches the barrier. */
    const double gap = dot(minus(feet_of(t), hold->point), hold->normal) - t->settings->radius / 2;
    const double height = dot(way, t->up);
    const double rise =
        lesser(gap > stride ? height * stride / gap : height, STEEPEST_VAULT * now->speed * seconds);
    const lope_vec3 velocity = scaled(heading, now->speed);
    lope_hit hit;
    lope_character_set_velocity(t->character, advanced(velocity, t->up, rise / seconds));
    lope_character_move(t->character, scaled(t->up, rise), LOPE_MOVE_SLIDE, NULL);
    lope_character_move(t->character, scaled(heading, stride), LOPE_MOVE_STOP, &hit);
    now->seconds += seconds;
    lope_show_progress(t, 1 - (left - stride * hit.fraction) / (now->length + DBL_MIN));
    lope_turn_toward(t, scaled(hold->normal, -1), seconds);
    const bool has_arrived = stride == left && hit.fraction == 1;
    if (!has_arrived && now->seconds * now->speed < VAULT_PATIENCE * (now->length + t->def->vault_high)) {
        return 0;
    }
    lope_character_set_velocity(t->character, has_arrived ? velocity : ZERO_VECTOR);
    lope_let_go(t);
    return has_arrived && now->speed > 0 ? greater(seconds - stride / now->speed, 0) : 0;
}
