#include "traversal/holding.h"

#include "collision/shapes.h"

/* Degrees a second, at which a character turns to what it holds. */
#define FACING_RATE 900.0

void lope_raise_traversal_event(const traverser *t, lope_traversal_event event, lope_traversal_move move,
                                lope_denial denial)
{
    lope_event raised_event = {.type = LOPE_EVENT_CUSTOM,
                               .code = event,
                               .mode = (uint8_t)denial,
                               .sub_mode = LOPE_TRAVERSAL_EXTENSION,
                               .old_mode = (uint8_t)move};
    handhold hold;
    lope_pose pose;
    if (event == LOPE_TRAVERSAL_STARTED && lope_find_hold(t, &hold, &pose)) {
        raised_event.point = hold.point;
        raised_event.vector = hold.normal;
    }
    lope_character_raise(t->character, &raised_event);
}

bool lope_find_hold(const traverser *t, handhold *hold, lope_pose *pose)
{
    lope_body_state body;
    const uint64_t id = t->state->body;
    const bool exists = lope_world_body(lope_character_world(t->character), t->tick, id, &body) || id == 0;
    *pose = body.pose;
    *hold = (handhold){out_of_pose(pose, t->now->grip),
                       normalized(level_part(t, rotated(pose->rotation, t->now->normal))), id};
    return exists && !body.teleported;
}

void lope_keep_hold(const traverser *t, const handhold *hold)
{
    lope_body_state body;
    t->state->body =
        lope_world_body(lope_character_world(t->character), t->tick, hold->body, &body) ? hold->body : 0;
    t->now->grip = into_pose(&body.pose, hold->point);
    t->now->normal = rotated(quat_inverse(body.pose.rotation), hold->normal);
    if (lope_character_sub_mode(t->character) == LOPE_TRAVERSAL_EXTENSION) {
        lope_character_set_base(t->character, t->state->body);
    }
}

void lope_end_move(const traverser *t)
{
    const lope_traversal_move move = (lope_traversal_move)t->state->shown.move;
    if (move != LOPE_TRAVERSAL_NONE) {
        t->state->shown = (shown_move){.move = LOPE_TRAVERSAL_NONE};
        lope_raise_traversal_event(t, LOPE_TRAVERSAL_ENDED, move, LOPE_DENIAL_NONE);
    }
}

void lope_take_hold(const traverser *t, lope_traversal_move move, const handhold *hold)
{
    lope_end_move(t);
    t->state->shown = (shown_move){.move = (uint8_t)move, .teleport_count = t->step->teleport_count};
    *t->now = (hold_numbers){.spent_normal =
                                 move == LOPE_TRAVERSAL_WALL_SLIDE ? t->now->spent_normal : ZERO_VECTOR};
    if (move != LOPE_TRAVERSAL_ROPE) {
        lope_character_set_mode(t->character, LOPE_MODE_CUSTOM, LOPE_TRAVERSAL_EXTENSION);
    }
    lope_keep_hold(t, hold);
    lope_raise_traversal_event(t, LOPE_TRAVERSAL_STARTED, move, LOPE_DENIAL_NONE);
}

void lope_let_go(const traverser *t)
{
    const uint8_t move = t->state->shown.move;
    t->now->wait_seconds = move == LOPE_TRAVERSAL_HANG || move == LOPE_TRAVERSAL_LADDER ? REGRIP_SECONDS : 0;
    lope_end_move(t);
    if (lope_character_sub_mode(t->character) == LOPE_TRAVERSAL_EXTENSION) {
        lope_character_set_mode(t->character, LOPE_MODE_FALLING, 0);
    }
}

void lope_jump_from_wall(const traverser *t, lope_vec3 velocity)
{
    lope_let_go(t);
    lope_character_jump_off(t->character, velocity);
}

void lope_move_toward(const traverser *t, lope_vec3 place, double most, double seconds, lope_hit *hit)
{
    const lope_vec3 start = feet_of(t);
    const lope_vec3 move = limited(minus(place, start), most);
    lope_character_set_velocity(t->character, scaled(move, 1 / seconds));
    lope_character_move(t->character, move, LOPE_MOVE_SLIDE, hit);
    lope_character_set_velocity(t->character, scaled(minus(feet_of(t), start), 1 / seconds));
}

void lope_turn_toward(const traverser *t, lope_vec3 direction, double seconds)
{
    const lope_vec3 parts = into_space(lope_character_space(t->character), direction);
    const double yaw = lope_character_yaw(t->character);
    const double turn = wrapped_angle(lope_arctangent(parts.y, parts.x) - yaw);
    lope_character_set_yaw(t->character, yaw + clamped(turn, -FACING_RATE * seconds, FACING_RATE * seconds));
}

void lope_show_progress(const traverser *t, double progress)
{
    t->state->shown.progress = (uint8_t)rounded(clamped(progress, 0, 1) * UINT8_MAX);
}

void lope_show_hold(const traverser *t)
{
    handhold hold;
    lope_pose pose;
    lope_find_hold(t, &hold, &pose);
    put_floats(t->state->shown.normal, hold.normal);
    put_floats(t->state->shown.point, minus(hold.point, feet_of(t)));
}
