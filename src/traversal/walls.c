/* Running along a wall, and sliding down one. */
#include "traversal/holding.h"
#include "traversal/moves.h"
#include "traversal/probes.h"

/* Walls whose normals agree this well are one, so that a run does not begin again on the next triangle. */
#define SAME_WALL_COSINE 0.9
/* With this much input to one side, a wall on the other is not run on. */
#define STEERING_AWAY 0.1
/* A run ends when something has slowed it to this share of its least speed. */
#define STALLED_SHARE 0.5
/* A slide takes speed away at this many times the character's gravity. */
#define SLIDE_BRAKING 4.0

static lope_vec3 velocity_past(const traverser *t, const handhold *wall)
{
    lope_body_state body;
    lope_world_body(lope_character_world(t->character), t->tick, wall->body, &body);
    const lope_vec3 own =
        plus(lope_character_own_velocity(t->character), lope_character_frame_velocity(t->character));
    return minus(own,
                 plus(body.velocity, cross(body.angular_velocity, minus(wall->point, body.pose.position))));
}

static lope_denial judge_run(const traverser *t, const handhold *wall)
{
    const lope_vec3 along = in_plane(level_part(t, velocity_past(t, wall)), wall->normal);
    if (dot(wall->normal, t->now->spent_normal) > SAME_WALL_COSINE) {
        return LOPE_DENIAL_FORBIDDEN;
    }
    if (length(along) < t->def->wall_run_speed) {
        return LOPE_DENIAL_TOO_SLOW;
    }
    return dot(t->input, normalized(along)) > LEAST_INTENT ? LOPE_DENIAL_NONE : LOPE_DENIAL_FACING_AWAY;
}

lope_denial lope_wall_run_plan(const traverser *t, move_plan *plan)
{
    const lope_vec3 heading = level_part(t, lope_character_own_velocity(t->character));
    if (length_squared(heading) < squared(t->def->wall_run_speed)) {
        return LOPE_DENIAL_TOO_SLOW;
    }
    if (dot(t->input, heading) <= 0) {
        return LOPE_DENIAL_FACING_AWAY;
    }
    const lope_vec3 side = normalized(cross(t->up, heading));
    lope_denial denial = LOPE_DENIAL_NO_WALL;
    for (int sign = -1; sign <= 1 && denial != LOPE_DENIAL_NONE; sign += 2) {
        const bool steers_away = sign * dot(t->input, side) < -STEERING_AWAY;
        lope_denial own =
            steers_away ? LOPE_DENIAL_NO_WALL : lope_find_wall(t, scaled(side, sign), &plan->hold);
        own = own == LOPE_DENIAL_NONE ? judge_run(t, &plan->hold) : own;
        denial = own == LOPE_DENIAL_NO_WALL ? denial : own;
    }
    return denial;
}

lope_denial lope_wall_slide_plan(const traverser *t, move_plan *plan)
{
    if (dot(lope_character_own_velocity(t->character), t->up) >= 0) {
        return LOPE_DENIAL_BUSY;
    }
    const lope_denial denial = lope_find_wall(t, normalized(t->input), &plan->hold);
    return denial == LOPE_DENIAL_NONE && dot(t->input, plan->hold.normal) > -LEAST_INTENT
               ? LOPE_DENIAL_FACING_AWAY
               : denial;
}

static bool goes_on(const traverser *t, const handhold *wall, lope_vec3 along)
{
    if (t->state->shown.move == LOPE_TRAVERSAL_WALL_SLIDE) {
        return dot(t->input, wall->normal) < -LEAST_INTENT / 2;
    }
    return t->now->seconds < t->def->wall_run_seconds &&
           length(along) >= STALLED_SHARE * t->def->wall_run_speed &&
           dot(t->input, normalized(along)) > LEAST_INTENT / 2;
}

static lope_vec3 velocity_on_wall(const traverser *t, lope_vec3 along, double rise, double seconds)
{
    const double pull = gravity_of(t) * seconds;
    if (t->state->shown.move == LOPE_TRAVERSAL_WALL_RUN) {
        return advanced(along, t->up,
                        greater(rise - t->def->wall_run_gravity * pull, -t->settings->terminal_velocity));
    }
    const double braking = SLIDE_BRAKING * fabs(pull);
    const double sinking = -t->def->wall_slide_speed;
    return advanced(minus(along, limited(along, braking)), t->up,
                    rise + clamped(sinking - rise, -fabs(pull), braking));
}

/* Returns whether it has come down onto a floor. */
static bool move_on_wall(const traverser *t, const handhold *wall, lope_vec3 start, lope_vec3 end,
                         double seconds)
{
    const double gap = dot(minus(feet_of(t), wall->point), wall->normal) - t->settings->radius;
    const double closing = clamped(gap - GRIP_CLEARANCE * t->centimetre, 0, t->def->climb_speed * seconds);
    lope_hit hit;
    lope_character_set_velocity(t->character, end);
    lope_character_move(t->character, advanced(scaled(plus(start, end), seconds / 2), wall->normal, -closing),
                        LOPE_MOVE_SLIDE, &hit);
    if (hit.fraction == 1 || dot(end, hit.normal) >= 0) {
        return false;
    }
    const bool has_landed = lope_character_can_walk_on(t->character, hit.normal, &hit.surface);
    if (!has_landed) {
        lope_character_set_velocity(t->character, in_plane(end, hit.normal));
    }
    return has_landed;
}

double lope_wall_move(const traverser *t, const handhold *hold, const lope_pose *pose, double seconds)
{
    (void)pose;
    handhold wall;
    if (lope_find_wall(t, scaled(hold->normal, -1), &wall) != LOPE_DENIAL_NONE) {
        lope_let_go(t);
        return seconds;
    }
    lope_keep_hold(t, &wall);
    const bool runs = t->state->shown.move == LOPE_TRAVERSAL_WALL_RUN;
    t->now->spent_normal = runs ? wall.normal : t->now->spent_normal;
    const lope_vec3 velocity = lope_character_own_velocity(t->character);
    const lope_vec3 along = in_plane(level_part(t, velocity), wall.normal);
    const double rise = dot(velocity, t->up);
    if (is_pressed_now(t, LOPE_COMMAND_JUMP_PRESSED)) {
        lope_jump_from_wall(t, advanced(advanced(along, wall.normal, t->def->wall_jump_speed), t->up,
                                        greater(rise, t->settings->jump_velocity)));
        return seconds;
    }
    t->now->seconds += seconds;
    if (!goes_on(t, &wall, along)) {
        lope_let_go(t);
        return seconds;
    }
    lope_show_progress(t, runs ? t->now->seconds / t->def->wall_run_seconds : 0);
    lope_turn_toward(t, runs ? along : scaled(wall.normal, -1), seconds);
    if (move_on_wall(t, &wall, advanced(along, t->up, rise), velocity_on_wall(t, along, rise, seconds),
                     seconds)) {
        lope_let_go(t);
    }
    return 0;
}
