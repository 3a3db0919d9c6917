/* Calling the extensions. The character is up to date for each call, and may be changed by it. */
#include "movement/steps.h"

static lope_step step_for(mover *m, const extension *e)
{
    lope_character *character = m->self;
    return (lope_step){character,
                       character->tick,
                       m->seconds,
                       m->command,
                       &m->pace,
                       character->extension_state + e->state_offset,
                       m->command->extension_bytes + e->input_offset,
                       m->old_position,
                       m->old_velocity,
                       character->report.events,
                       character->report.count,
                       character->is_prediction};
}

static double within_or(double value, double most, double otherwise)
{
    return value >= 0 && value <= most ? value : otherwise;
}

/* A hook cannot be refused, so what it spoiled goes back to what it was. */
static void mend_pace_and_command(mover *m)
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
    memcpy(list->last_input, m->command->extension_bytes, sizeof list->last_input);
    m->old_position = m->state->position;
    m->old_velocity = lope_character_velocity(m->character);
    for (const extension *e = list->items; e < list->items + list->count; e++) {
        if (e->def.before) {
            const lope_step step = step_for(m, e);
            e->def.before(e->def.user, &step);
        }
    }
    mend_pace_and_command(m);
    list->last_pace = m->pace;
}

double lope_run_custom_mode(mover *m, double seconds_left)
{
    const extension *e = lope_find_extension(m->character, m->state->sub_mode);
    lope_mover_close(m);
    const lope_step step = step_for(m, e);
    const double unused = e->def.move(e->def.user, &step, seconds_left, m->iterations - 1);
    lope_mover_reopen(m);
    m->root.is_added = false;
    return m->state->sub_mode != e->def.id ? within_or(unused, seconds_left, 0) : 0;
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
