/* The floating pawn and the spectator. */
#include "movement/modes/modes.h"
#include "movement/rules/pushing.h"
#include "movement/rules/slide.h"
#include "movement/rules/velocity.h"

static lope_vec3 floated(const mover *m, lope_vec3 v, double seconds)
{
    const lope_settings *s = m->settings;
    if (m->command->flags & LOPE_COMMAND_REQUESTED_VELOCITY) {
        const lope_vec3 request =
            limited(local_direction(m, m->command->requested_velocity), s->max_float_speed);
        return plus(v, limited(minus(request, v), s->float_acceleration * seconds));
    }
    const double cap = s->max_float_speed * m->input.effort;
    const double speed = length(v);
    if (cap > 0 && !is_over_max(v, cap)) {
        v = between(v, scaled(input_of(m->input), speed), lesser(s->turning_boost * seconds, 1));
    } else {
        v = limited(v, greater(speed - s->float_deceleration * seconds, cap));
    }
    const double limit = is_over_max(v, cap) ? length(v) : cap;
    return limited(advanced(v, input_of(m->input), s->float_acceleration * seconds), limit);
}

double lope_float(mover *m, double seconds_left)
{
    lope_vec3 *velocity = &m->state->velocity;
    take_off_additives(m);
    *velocity = m->root.overrides ? m->root.override : floated(m, *velocity, seconds_left);
    put_on_additives(m);

    const lope_vec3 start = m->feet;
    lope_hit first;
    if (lope_slide(m, scaled(*velocity, seconds_left), &first)) {
        lope_note_hit(m, &first);
        *velocity = scaled(minus(m->feet, start), 1 / seconds_left);
    }
    return 0;
}
