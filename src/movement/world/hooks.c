#include "movement/world/hooks.h"

#include "movement/state/step.h"

/* A sum of sizes fails for NaN as each would, and takes one comparison. */
static bool is_plainly_sound(const lope_pace *p, const lope_command *c)
{
    const double pace = p->max_walk_speed + p->max_crouch_speed + p->max_acceleration + p->ground_friction +
                        p->braking_friction_factor + p->braking_deceleration_walking +
                        p->crouched_half_height;
    const double least = lesser(
        lesser(lesser(p->max_walk_speed, p->max_crouch_speed),
               lesser(p->max_acceleration, p->ground_friction)),
        lesser(lesser(p->braking_friction_factor, p->braking_deceleration_walking), p->crouched_half_height));
    const lope_vec3 sizes = plus(plus(absolute_parts(c->move), absolute_parts(c->requested_velocity)),
                                 plus(absolute_parts(c->animation_translation),
                                      absolute_parts(vec3(c->view_yaw, c->view_pitch, c->animation_yaw))));
    return least >= 0 && pace + sizes.x + sizes.y + sizes.z <= LOPE_MAX_COORDINATE;
}

/* A hook cannot be refused, so what it spoiled goes back to what it was. */
LOPE_RARE static void mend_pace_and_command(mover *m)
{
    const double most = LOPE_MAX_COORDINATE;
    const lope_settings *s = &m->character->tuning->settings;
    lope_pace *pace = &m->pace;
    pace->max_walk_speed = within_or(pace->max_walk_speed, most, s->max_walk_speed);
    pace->max_crouch_speed = within_or(pace->max_crouch_speed, most, s->max_crouch_speed);
    pace->max_acceleration = within_or(pace->max_acceleration, most, s->max_acceleration);
    pace->ground_friction = within_or(pace->ground_friction, most, s->ground_friction);
    pace->braking_friction_factor =
        within_or(pace->braking_friction_factor, most, s->braking_friction_factor);
    pace->braking_deceleration_walking =
        within_or(pace->braking_deceleration_walking, most, s->braking_deceleration_walking);
    pace->crouched_half_height = within_or(pace->crouched_half_height, most, s->crouched_half_height);

    const lope_command *c = m->command;
    if (!is_within(c->move, most) || !is_within(c->requested_velocity, most) ||
        !is_within(c->animation_translation, most) ||
        !is_within(vec3(c->view_yaw, c->view_pitch, c->animation_yaw), most)) {
        lope_log(&m->world->host, LOPE_ERROR_ARGUMENT,
                 "a before hook left a number out of range in the command, which is ignored");
        *m->command = (lope_command){.size = sizeof(lope_command)};
    }
}

void lope_run_before_hooks(mover *m)
{
    extension_list *list = m->self->extensions;
    lope_mover_close(m);
    m->self->is_disturbed = !is_zero(m->feet);
    memcpy(list->last_input, m->command->extension_bytes, sizeof list->last_input);

    for (const extension *e = list->items; e < list->items + list->count; e++) {
        if (e->def.before) {
            const lope_step step = step_for(m, e);
            e->def.before(e->def.user, &step);
        }
    }
    if (!is_plainly_sound(&m->pace, m->command)) {
        mend_pace_and_command(m);
    }
    list->last_pace = m->pace;
    if (m->self->is_disturbed) {
        lope_mover_reopen(m);
    }
}

void lope_run_after_hooks(mover *m)
{
    const extension_list *list = m->character->extensions;
    for (const extension *e = list->items; e < list->items + list->count; e++) {
        if (e->def.after) {
            const lope_step step = step_for(m, e);
            e->def.after(e->def.user, &step);
        }
    }
}
