/* Ladders, which are data of the definition and no part of the level. */
#include "traversal/holding.h"
#include "traversal/moves.h"

/* Centimetres: from a ladder's middle to its side, and the stretch at its top that counts as the ledge. */
#define LADDER_HALF_WIDTH 40.0
#define LADDER_TOP 30.0
/* The share of the way to the ladder's middle, each second. */
#define CENTRING_RATE 8.0

/* How a character stands to a ladder. */
typedef struct ladder_stance {
    lope_vec3 right;
    double gap, side, height; /* From the capsule's side to the rungs; from their middle; from their foot. */
} ladder_stance;

static ladder_stance stance_to(const traverser *t, const handhold *foot)
{
    const lope_vec3 offset = minus(feet_of(t), foot->point);
    const lope_vec3 right = along_wall(lope_character_space(t->character), foot->normal);
    return (ladder_stance){right, dot(offset, foot->normal) - t->settings->radius, dot(offset, right),
                           dot(offset, t->up)};
}

/* One who gets on at the top begins over the ledge. */
static bool reaches_ladder(const traverser *t, const lope_ladder *ladder, const ladder_stance *s)
{
    const double reach = t->def->wall_reach;
    const double top = LADDER_TOP * t->centimetre;
    const double behind = s->height > ladder->height - t->settings->radius - top ? t->settings->radius : 0;
    return s->gap < reach && s->gap > -reach - behind && fabs(s->side) < LADDER_HALF_WIDTH * t->centimetre &&
           s->height > -reach && s->height < ladder->height + top;
}

static lope_denial judge_ladder(const traverser *t, const lope_ladder *ladder, handhold *foot)
{
    lope_body_state body;
    if (!lope_world_body(lope_character_world(t->character), t->tick, ladder->body, &body) &&
        ladder->body != 0) {
        return LOPE_DENIAL_NO_WALL;
    }
    foot->body = ladder->body;
    foot->point = out_of_pose(&body.pose, ladder->foot);
    if (length(level_part(t, minus(feet_of(t), foot->point))) >
        t->settings->radius + t->def->wall_reach + LADDER_HALF_WIDTH * t->centimetre) {
        return LOPE_DENIAL_NO_WALL;
    }
    const lope_vec3 facing = lope_space_direction(lope_character_space(t->character), ladder->yaw, 0);
    foot->normal = normalized(level_part(t, rotated(body.pose.rotation, scaled(facing, -1))));
    const ladder_stance s = stance_to(t, foot);
    if (!reaches_ladder(t, ladder, &s)) {
        return LOPE_DENIAL_NO_WALL;
    }
    const double away = dot(t->input, foot->normal);
    const bool is_meant = s.height < ladder->height - LADDER_TOP * t->centimetre
                              ? away < -LEAST_INTENT && s.gap > -t->def->wall_reach
                              : away > LEAST_INTENT && lope_character_mode(t->character) == LOPE_MODE_WALKING;
    return is_meant ? LOPE_DENIAL_NONE : LOPE_DENIAL_FACING_AWAY;
}

static uint32_t first_ladder_from(const shared_moves *shared, double place)
{
    uint32_t low = 0;
    for (uint32_t high = shared->still_ladder_count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (shared->ladders[middle].place < place) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

lope_denial lope_ladder_plan(const traverser *t, move_plan *plan)
{
    const shared_moves *shared = t->shared;
    const lope_vec3 forward = lope_world_space(lope_character_world(t->character))->forward;
    const double place = dot(feet_of(t), forward);
    const double range = t->settings->radius + 2 * t->def->wall_reach +
                         (LADDER_HALF_WIDTH + LADDER_TOP) * t->centimetre +
                         fabs(dot(t->up, forward)) * shared->tallest_ladder;
    lope_denial denial = LOPE_DENIAL_NO_WALL;
    for (uint32_t i = first_ladder_from(shared, place - range);
         i < t->def->ladder_count && denial != LOPE_DENIAL_NONE; i++) {
        if (i < shared->still_ladder_count && shared->ladders[i].place > place + range) {
            i = shared->still_ladder_count - 1;
            continue;
        }
        const lope_denial own = judge_ladder(t, &shared->ladders[i].ladder, &plan->hold);
        denial = own == LOPE_DENIAL_NO_WALL ? denial : own;
        plan->ladder = i;
    }
    return denial;
}

static void climb_rungs(const traverser *t, const handhold *foot, const lope_ladder *ladder,
                        const ladder_stance *s, double seconds)
{
    const lope_settings *settings = t->settings;
    const double clearance = GRIP_CLEARANCE * t->centimetre;
    lope_character_accelerate(t->character, scaled(t->up, -dot(t->input, foot->normal)),
                              t->def->ladder_pace * settings->max_custom_speed, settings->ground_friction,
                              settings->braking_deceleration_walking, seconds);
    const double wanted = dot(lope_character_own_velocity(t->character), t->up) * seconds;
    const double rise = lesser(wanted, ladder->height + clearance - s->height);
    const double pull = lesser(CENTRING_RATE * seconds, 1);
    const lope_vec3 move = advanced(advanced(scaled(t->up, rise), s->right, -s->side * pull), foot->normal,
                                    (clearance - s->gap) * pull);
    lope_character_move(t->character, move, LOPE_MOVE_SLIDE, NULL);
    const double height = stance_to(t, foot).height;
    lope_character_set_velocity(t->character, scaled(t->up, (height - s->height) / seconds));
    t->state->shown.rung_height = (float)height;
    lope_show_progress(t, height / (ladder->height + DBL_MIN));
    lope_turn_toward(t, scaled(foot->normal, -1), seconds);
}

double lope_ladder_move(const traverser *t, const handhold *hold, const lope_pose *pose, double seconds)
{
    const lope_ladder *ladder = &t->shared->ladders[t->state->ladder].ladder;
    const ladder_stance s = stance_to(t, hold);
    if (!reaches_ladder(t, ladder, &s)) {
        lope_let_go(t);
        return seconds;
    }
    if (is_pressed_now(t, LOPE_COMMAND_JUMP_PRESSED)) {
        lope_jump_from_wall(t, scaled(plus(t->up, hold->normal), t->def->ladder_jump_speed));
        return seconds;
    }
    const double away = dot(t->input, hold->normal);
    const handhold top = {advanced(advanced(hold->point, t->up, ladder->height), s.right, s.side),
                          hold->normal, hold->body};
    lope_vec3 goal;
    if (away < 0 && s.height >= ladder->height && lope_climb_plan(t, &top, &goal) == LOPE_DENIAL_NONE) {
        lope_climb_start(t, pose, goal);
        return lope_climb_move(t, pose, seconds);
    }
    const double reach = t->def->wall_reach;
    if (away > 0 && s.height < reach &&
        lope_character_find_floor(t->character, feet_of(t), reach, NULL, NULL)) {
        lope_end_move(t);
        lope_character_set_mode(t->character, LOPE_MODE_WALKING, 0);
        return 0;
    }
    climb_rungs(t, hold, ladder, &s, seconds);
    return 0;
}
