/* Handing the character to the host's ragdoll, and taking it back. */
#include "locomotion/tick/steering.h"

/* In centimetres a second squared, before the character's own scale. */
#define RAGDOLL_GRAVITY 980.0
/* In centimetres. A ragdoll's capsule this near its floor lies on it. */
#define RAGDOLL_FLOOR_REACH 5.0

static bool lies_on_floor(const steerer *s, double *drop)
{
    return lope_character_find_floor(s->character, lope_character_position(s->character),
                                     RAGDOLL_FLOOR_REACH * s->layer->centimetre, NULL, drop);
}

void lope_ragdoll_start(steerer *s)
{
    lope_actions_begin(s, LOPE_DOING_NOTHING, 0);
    s->seen->movement_state = LOPE_MOVEMENT_RAGDOLL;
    set_observed_flag(s->seen, OBSERVED_FACE_UP, false);
    (void)lope_character_set_mode(s->character, LOPE_MODE_CUSTOM, LOPE_LOCOMOTION_EXTENSION);
}

void lope_ragdoll_end(steerer *s)
{
    const bool is_grounded = lies_on_floor(s, NULL);
    if (is_grounded) {
        lope_actions_begin(s, LOPE_DOING_GET_UP, s->def->get_up_time);
        (void)lope_character_set_velocity(s->character, ZERO_VECTOR);
    }
    s->seen->movement_state = is_grounded ? LOPE_MOVEMENT_GROUNDED : LOPE_MOVEMENT_IN_AIR;
    (void)lope_character_set_mode(s->character, is_grounded ? LOPE_MODE_WALKING : LOPE_MODE_FALLING, 0);
}

/* The capsule is centred on the pelvis, unless that would sink it into a floor. */
static lope_vec3 feet_under_pelvis(const steerer *s, lope_vec3 pelvis)
{
    const lope_capsule capsule = lope_character_capsule(s->character);
    const lope_query query = lope_character_query(s->character);
    const lope_vec3 down = scaled(s->space->up, -capsule_half_height(&capsule));
    lope_hit floor;
    if (!lope_collision_ray(collision_around(s->character), &query, pelvis, down, &floor)) {
        return plus(pelvis, down);
    }
    return feet_above(s, floor.point,
                      lope_character_can_walk_on(s->character, floor.normal, &floor.surface) ? floor.normal
                                                                                             : s->space->up);
}

static void follow_pelvis(const steerer *s)
{
    const locomotion_wishes *wishes = &s->wishes;
    const lope_vec3 feet = feet_under_pelvis(s, plus(s->step->old_position, wishes->pelvis_offset));
    const lope_vec3 move = minus(feet, lope_character_position(s->character));
    (void)lope_character_move(s->character, limited(move, s->def->max_ragdoll_speed * s->seconds),
                              LOPE_MOVE_SLIDE, NULL);
    (void)lope_character_set_velocity(
        s->character, minus(wishes->pelvis_velocity, lope_character_frame_velocity(s->character)));
    (void)lope_character_set_yaw(s->character,
                                 wrapped_angle(wishes->pelvis_yaw - (wishes->is_face_up ? 180 : 0)));
    set_observed_flag(s->seen, OBSERVED_FACE_UP, wishes->is_face_up);
}

/* Without a pelvis to follow, the capsule drops and skids to a halt. */
static void tumble_alone(steerer *s)
{
    const lope_vec3 start = lope_character_position(s->character);
    const double gravity =
        RAGDOLL_GRAVITY * s->layer->centimetre * lope_character_settings(s->character)->gravity_scale;
    lope_vec3 velocity = s->velocity;
    double drop = 0;
    const bool is_down = velocity.z <= 0 && lies_on_floor(s, &drop);
    if (is_down) {
        const double braking = lope_gait_handling(present_gaits(s), s->speed).braking_deceleration;
        velocity = limited(vec3(velocity.x, velocity.y, 0), greater(s->speed - braking * s->seconds, 0));
    } else {
        velocity.z = greater(velocity.z - gravity * s->seconds, -s->def->max_ragdoll_speed);
    }
    const lope_vec3 move =
        advanced(scaled(out_of_space(s->space, velocity), s->seconds), s->space->up, -drop);
    (void)lope_character_move(s->character, move, LOPE_MOVE_SLIDE, NULL);

    const lope_vec3 moved = minus(lope_character_position(s->character), start);
    const lope_vec3 actual = scaled(is_down ? in_plane(moved, s->space->up) : moved, 1 / s->seconds);
    (void)lope_character_set_velocity(s->character, limited(actual, length(velocity)));
    /* Wedged between steep slopes, it has no floor but has come to rest all the same. */
    const bool rests = is_down || length(actual) <= s->def->moving_speed;
    s->now->action_time = rests ? lesser(s->now->action_time + s->seconds, s->def->ragdoll_rest_time) : 0;
    if (rests && !s->def->follows_pelvis && has_run_out(s->now->action_time, s->def->ragdoll_rest_time)) {
        lope_ragdoll_end(s);
    }
}

void lope_ragdoll_move(steerer *s)
{
    if (s->wishes.has_pelvis) {
        follow_pelvis(s);
    } else {
        tumble_alone(s);
    }
}
