#include "movement/rules/rotation.h"

/* A heading with a smaller square is noise. */
#define LEAST_HEADING 1e-12

static bool find_wanted_yaw(const mover *m, double *yaw)
{
    if (!m->settings->orient_to_movement) {
        *yaw = m->command->view_yaw;
        return m->settings->use_controller_desired_rotation;
    }
    lope_vec3 heading = level(input_of(m->input));
    if (length_squared(heading) < LEAST_HEADING && (m->command->flags & LOPE_COMMAND_REQUESTED_VELOCITY)) {
        heading = level(local_direction(m, m->command->requested_velocity));
    }
    if (length_squared(heading) < LEAST_HEADING) {
        return false;
    }
    *yaw = lope_arctangent(heading.y, heading.x);
    return true;
}

static void turn_by_settings(mover *m)
{
    const lope_settings *s = m->settings;
    double *yaw = &m->state->yaw;
    double wanted;
    if (s->use_controller_yaw) {
        *yaw = wrapped_angle(m->command->view_yaw);
    } else if (find_wanted_yaw(m, &wanted)) {
        const double turn = wrapped_angle(wanted - *yaw);
        const double most = s->rotation_rate * m->seconds;
        *yaw = wrapped_angle(s->rotation_rate < 0 || fabs(turn) <= most ? wanted
                                                                        : *yaw + clamped(turn, -most, most));
    }
}

void lope_rotate(mover *m)
{
    if (m->state->mode == LOPE_MODE_NONE) {
        return;
    }
    const bool is_suppressed = m->root.is_animation ? !m->settings->rotate_during_animation : m->root.turns;
    if (m->pace.rotates && !is_suppressed) {
        turn_by_settings(m);
    }
    if (m->root.turns) {
        m->state->yaw = wrapped_angle(m->state->yaw + m->root.turn);
    }
}
