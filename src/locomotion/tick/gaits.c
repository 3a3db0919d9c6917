/* Which gait is allowed and which shows, and how the character handles at its speed. */
#include "locomotion/tick/steering.h"

static double mapped_speed_of(const lope_gait_settings *gaits, double speed)
{
    if (speed > gaits->run_speed) {
        return ramp_value(&(lope_ramp){gaits->run_speed, gaits->sprint_speed, 2, 3}, speed);
    }
    if (speed > gaits->walk_speed) {
        return ramp_value(&(lope_ramp){gaits->walk_speed, gaits->run_speed, 1, 2}, speed);
    }
    return ramp_value(&(lope_ramp){0, gaits->walk_speed, 0, 1}, speed);
}

lope_gait_key lope_gait_handling(const lope_gait_settings *gaits, double speed)
{
    const double mapped = mapped_speed_of(gaits, speed);
    const lope_gait_key *from = gaits->keys;
    const lope_gait_key *last = from + gaits->key_count - 1;
    while (from < last && from[1].mapped_speed <= mapped) {
        from++;
    }
    const bool is_between = from < last && mapped > from->mapped_speed;
    const lope_gait_key *to = from + is_between;
    const double share =
        is_between ? (mapped - from->mapped_speed) / (to->mapped_speed - from->mapped_speed) : 0;
    return (lope_gait_key){.mapped_speed = mapped,
                           .max_acceleration = mixed(from->max_acceleration, to->max_acceleration, share),
                           .braking_deceleration =
                               mixed(from->braking_deceleration, to->braking_deceleration, share),
                           .ground_friction = mixed(from->ground_friction, to->ground_friction, share),
                           .rotation_rate = mixed(from->rotation_rate, to->rotation_rate, share)};
}

double lope_gait_speed(const lope_gait_settings *gaits, lope_gait gait)
{
    if (gait == LOPE_GAIT_WALKING) {
        return gaits->walk_speed;
    }
    return gait == LOPE_GAIT_RUNNING ? gaits->run_speed : gaits->sprint_speed;
}

static bool may_sprint(const steerer *s)
{
    const lope_vec3 input = vec3(s->now->input[0], s->now->input[1], 0);
    const double amount = level_speed(input);
    if (s->seen->stance != LOPE_STANCE_STANDING || s->seen->rotation_mode == LOPE_ROTATION_AIMING ||
        amount <= s->def->sprint_input) {
        return false;
    }
    return s->seen->rotation_mode == LOPE_ROTATION_VELOCITY_DIRECTION ||
           yawed(input, -s->step->command->view_yaw).x >= amount * s->layer->shared->sprint_cosine;
}

/* The gait's value stands in for the definition's, so what settings and hooks did to that is done to this. */
static void compose(double *paced, double base, double gait)
{
    *paced = *paced == base ? gait : base > 0 ? gait * (*paced / base) : gait + *paced;
}

void lope_gaits_set_pace(steerer *s)
{
    const bool is_held_back = s->wishes.gait == LOPE_GAIT_SPRINTING && !may_sprint(s);
    const lope_gait allowed = is_held_back ? LOPE_GAIT_RUNNING : s->wishes.gait;
    s->seen->allowed_gait = (uint8_t)allowed;
    if (s->seen->movement_state == LOPE_MOVEMENT_NONE) {
        return;
    }
    const lope_gait_settings *stances = s->def->gaits[s->seen->rotation_mode];
    const lope_gait_key handling = lope_gait_handling(present_gaits(s), s->speed);
    lope_pace *pace = s->step->pace;
    const lope_pace *base = s->step->base_pace;
    compose(&pace->max_walk_speed, base->max_walk_speed,
            lope_gait_speed(&stances[LOPE_STANCE_STANDING], allowed));
    compose(&pace->max_crouch_speed, base->max_crouch_speed,
            lope_gait_speed(&stances[LOPE_STANCE_CROUCHING], allowed));
    compose(&pace->max_acceleration, base->max_acceleration, handling.max_acceleration);
    compose(&pace->braking_deceleration_walking, base->braking_deceleration_walking,
            handling.braking_deceleration);
    compose(&pace->ground_friction, base->ground_friction, handling.ground_friction);
    compose(&pace->braking_friction_factor, base->braking_friction_factor,
            s->now->landing_time_left > 0 ? s->now->landing_friction : 0);
}

void lope_gaits_follow_speed(steerer *s)
{
    const lope_gait_settings *gaits = present_gaits(s);
    if (s->seen->allowed_gait == LOPE_GAIT_SPRINTING && s->speed > gaits->run_speed + s->def->gait_margin) {
        s->seen->gait = LOPE_GAIT_SPRINTING;
    } else {
        s->seen->gait =
            s->speed >= gaits->walk_speed + s->def->gait_margin ? LOPE_GAIT_RUNNING : LOPE_GAIT_WALKING;
    }
}
