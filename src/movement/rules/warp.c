#include "movement/rules/warp.h"

/* No tick makes up more than this many times its even share of the miss. */
#define MOST_HASTE 3.0

typedef struct warp_goal {
    lope_vec3 way; /* From the feet. */
    double yaw;
} warp_goal;

/* False if its body has gone. Another character is taken to go on as it went. */
static bool find_warp_goal(const mover *m, lope_source_def *def, warp_goal *goal)
{
    lope_vec3 point = def->point;
    goal->yaw = def->yaw;
    if (def->flags & LOPE_SOURCE_FLAG_ON_BODY) {
        lope_body_state body;
        if (!lope_world_body(m->world, m->character->tick, def->target, &body)) {
            return false;
        }
        const lope_vec3 facing = local_direction(
            m, rotated(body.pose.rotation, lope_space_direction(&m->tuning->axes, def->yaw, 0)));
        point = out_of_pose(&body.pose, point);
        goal->yaw = lope_arctangent(facing.y, facing.x);
    } else if (def->target != 0) {
        const crowd_member *other = lope_crowd_find(&m->world->crowd, def->target);
        if (other) {
            point = def->point =
                plus(advanced(other->feet, velocity_of_member(other), m->frame_seconds), m->self->carried);
        }
    }
    goal->way = minus(nearby_from_world(&m->nearby, point), m->feet);
    const lope_vec3 toward = normalized(level(goal->way));
    if ((def->flags & LOPE_SOURCE_FLAG_FACE) && !is_zero(toward)) {
        goal->yaw = lope_arctangent(toward.y, toward.x);
    }
    goal->way = advanced(goal->way, toward, -def->distance);
    return true;
}

/* The miss is made up where the clip moves, so that feet which stand do not slide. */
static double share_of_the_miss(double step, double rest, double even_share, double least)
{
    return even_share >= 1 || rest < least ? even_share
                                           : lesser(step / (step + rest), MOST_HASTE * even_share);
}

static void warp_by(mover *m, active_source *source)
{
    lope_source_def *def = &source->def;
    lope_command *command = m->command;
    warp_goal goal;
    if (!find_warp_goal(m, def, &goal)) {
        return;
    }
    const bool is_animated = command->flags & LOPE_COMMAND_ANIMATION;
    const lope_vec3 step = is_animated ? local_direction(m, command->animation_translation) : ZERO_VECTOR;
    const double turn = is_animated ? command->animation_yaw : 0;
    const double seconds_left = def->duration - source->elapsed;
    const double even_share = seconds_left < m->seconds + LEAST_SECONDS ? 1 : m->seconds / seconds_left;
    const lope_vec3 rest = even_share < 1 ? minus(local_direction(m, def->vector), step) : ZERO_VECTOR;
    const double turn_left = even_share < 1 ? def->turn - turn : 0;
    def->vector = limited(world_direction(m, yawed(rest, -turn)), LOPE_MAX_COORDINATE / 2);
    def->turn = clamped(turn_left, -LOPE_MAX_COORDINATE, LOPE_MAX_COORDINATE);

    const lope_vec3 miss = minus(yawed(goal.way, -m->state->yaw), plus(step, rest));
    const double yaw_miss = wrapped_angle(goal.yaw - m->state->yaw - turn - turn_left);
    const double share = share_of_the_miss(length(step), length(rest), even_share, centimetres(m, 1));
    command->flags |= LOPE_COMMAND_ANIMATION;
    command->animation_translation =
        limited(world_direction(m, advanced(step, miss, share)), LOPE_MAX_COORDINATE / 2);
    command->animation_yaw = turn + yaw_miss * lesser(MOST_HASTE * even_share, 1);
}

void lope_warp_animation(mover *m)
{
    for (uint32_t i = 0; i < m->state->source_count; i++) {
        if (m->self->sources[i].def.type == LOPE_SOURCE_WARP) {
            warp_by(m, &m->self->sources[i]);
            return;
        }
    }
}
