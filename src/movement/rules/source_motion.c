#include "movement/rules/source_motion.h"

static double source_curve_at(const mover *m, uint16_t id, double x, double otherwise)
{
    const world_curve *curve = &m->world->curves[id];
    return curve->count > 0 ? lope_curve_value(&(lope_curve){curve->keys, curve->count}, x) : otherwise;
}

static double progress_at(const lope_source_def *def, double elapsed)
{
    if (def->duration <= 0) {
        return 0;
    }
    const bool is_endless = def->type == LOPE_SOURCE_JUMP && (def->flags & LOPE_SOURCE_FLAG_NO_TIMEOUT);
    return is_endless ? elapsed / def->duration : lesser(elapsed / def->duration, 1);
}

/* The progress along a path, which the time curve may hurry or hold back. */
static double path_progress_at(const mover *m, const lope_source_def *def, double elapsed)
{
    const double progress = progress_at(def, elapsed);
    return source_curve_at(m, def->time_curve, lesser(progress, 1), lesser(progress, 1)) +
           greater(progress - 1, 0);
}

static lope_vec3 path_offset(const mover *m, const lope_source_def *def, lope_vec3 heading, double progress)
{
    const lope_vec3 ahead = is_zero(level(heading)) ? vec3(1, 0, 0) : normalized(level(heading));
    const lope_vec3 along = scaled(ahead, source_curve_at(m, def->path_curves[0], progress, 0));
    const lope_vec3 aside =
        scaled(vec3(-ahead.y, ahead.x, 0), source_curve_at(m, def->path_curves[1], progress, 0));
    return raised(plus(along, aside), source_curve_at(m, def->path_curves[2], progress, 0));
}

static lope_vec3 point_on_move(const mover *m, const lope_source_def *def, double elapsed)
{
    const lope_vec3 start = nearby_from_world(&m->nearby, def->vector);
    lope_vec3 way = minus(nearby_from_world(&m->nearby, def->point), start);
    if (def->type == LOPE_SOURCE_MOVE_TO_DYNAMIC && def->distance > 0) {
        way = minus(way, limited(way, def->distance));
    }
    const double progress = path_progress_at(m, def, elapsed);
    return plus(advanced(start, way, progress), path_offset(m, def, way, progress));
}

static lope_vec3 move_to_goal(const mover *m, const lope_source_step *step)
{
    const lope_vec3 goal = point_on_move(m, step->source, step->elapsed + step->seconds);
    const lope_vec3 move = minus(goal, m->feet);
    if (!(step->source->flags & LOPE_SOURCE_FLAG_RESTRICT_SPEED)) {
        return move;
    }
    return limited(move, length(minus(goal, point_on_move(m, step->source, step->elapsed))));
}

static lope_vec3 point_on_jump(const mover *m, const lope_source_def *def, double elapsed)
{
    const lope_vec3 heading = normalized(level(local_direction(m, def->vector)));
    const double progress = path_progress_at(m, def, elapsed);
    const lope_vec3 on_arc =
        raised(scaled(heading, def->distance * progress), 4 * def->height * progress * (1 - progress));
    return plus(on_arc, path_offset(m, def, heading, progress));
}

static void push_radially(const mover *m, lope_source_step *step, double progress)
{
    const lope_source_def *def = step->source;
    const lope_vec3 outward = minus(centre_of(m), nearby_from_world(&m->nearby, def->point));
    const double distance = length(outward);
    if (distance >= def->distance) {
        return;
    }
    lope_vec3 way = is_zero(def->vector) ? scaled(outward, def->flags & LOPE_SOURCE_FLAG_PULL ? -1 : 1)
                                         : local_direction(m, def->vector);
    way = normalized(def->flags & LOPE_SOURCE_FLAG_LEVEL ? level(way) : way);
    const double share = source_curve_at(m, def->distance_curve, distance / def->distance, 1) +
                         source_curve_at(m, def->time_curve, progress, 1) - 1;
    step->velocity = scaled(way, def->strength * clamped(share, 0, 1));
    if ((def->flags & LOPE_SOURCE_FLAG_FACE) && !is_zero(level(way))) {
        step->turn = wrapped_angle(lope_arctangent(way.y, way.x) - m->state->yaw);
    }
}

static void ask_host(mover *m, lope_source_step *step)
{
    const source_function *function = &m->world->source_functions[step->source->function];
    lope_source_step asked = *step;
    lope_mover_close(m);
    function->call(function->user, &asked);
    lope_mover_reopen(m);
    if (is_within(asked.velocity, LOPE_MAX_COORDINATE) && fabs(asked.turn) <= LOPE_MAX_COORDINATE) {
        step->velocity = local_direction(m, asked.velocity);
        step->turn = wrapped_angle(asked.turn);
    }
}

lope_source_step lope_evaluate_source(mover *m, active_source *source, double seconds)
{
    lope_source_def *def = &source->def;
    const crowd_member *target = def->target != 0 ? lope_crowd_find(&m->world->crowd, def->target) : NULL;
    def->point = target ? target->feet : def->point;

    lope_source_step step = {m->character, def, source->elapsed, seconds, ZERO_VECTOR, 0};
    const double end = source->elapsed + seconds;
    switch (def->type) {
    case LOPE_SOURCE_CONSTANT:
        step.velocity = scaled(local_direction(m, def->vector),
                               source_curve_at(m, def->time_curve, progress_at(def, end), 1));
        break;
    case LOPE_SOURCE_RADIAL:
        push_radially(m, &step, progress_at(def, end));
        break;
    case LOPE_SOURCE_MOVE_TO:
    case LOPE_SOURCE_MOVE_TO_DYNAMIC:
        step.velocity = scaled(move_to_goal(m, &step), 1 / seconds);
        break;
    case LOPE_SOURCE_JUMP:
        step.velocity =
            scaled(minus(point_on_jump(m, def, end), point_on_jump(m, def, step.elapsed)), 1 / seconds);
        break;
    case LOPE_SOURCE_CUSTOM:
        ask_host(m, &step);
        break;
    case LOPE_SOURCE_WARP:
        break;
    }
    step.velocity = limited(step.velocity, centimetres(m, MAX_SPEED));
    return step;
}
