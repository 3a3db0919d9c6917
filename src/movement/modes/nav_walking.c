/* Walking on a host's navigation data, which stands in for the level's geometry. */
#include "movement/modes/modes.h"
#include "movement/rules/floor.h"
#include "movement/rules/pushing.h"
#include "movement/rules/transition.h"
#include "movement/rules/velocity.h"

static bool find_navigation(const mover *m, lope_vec3 feet, double reach, lope_hit *ground)
{
    const lope_collision *collision = &m->world->collision;
    const lope_vec3 point = nearby_to_world(&m->nearby, feet);
    lope_hit answer = {0};
    if (!collision->navigation ||
        !collision->navigation(collision->user, m->character->tick, point, m->tuning->axes.up, reach,
                               &answer) ||
        !is_within(minus(answer.point, point), 2 * reach)) {
        return false;
    }
    const bool has_normal =
        is_within(answer.normal, 2) && dot(answer.normal, m->tuning->axes.up) >= RIM_NORMAL_Z;
    *ground = (lope_hit){.point = nearby_from_world(&m->nearby, answer.point),
                         .normal = has_normal ? normalized(local_direction(m, answer.normal)) : UP_AXIS,
                         .surface = {answer.surface.body, answer.surface.material, 0}};
    return true;
}

/* Navigation data is only roughly where the level is. */
static void drop_to_geometry(mover *m, lope_hit *ground)
{
    const double radius = centimetres(m, FEELER_RADIUS);
    const double reach = step_down_reach(m);
    const upright feeler = {raised(ground->point, reach + radius), 0, radius};
    lope_hit hit;
    if (nearby_sweep(&m->nearby, &feeler, vec3(0, 0, -2 * reach), &hit)) {
        ground->point.z += reach * (1 - 2 * hit.fraction);
        ground->surface = (lope_surface){hit.surface.body, hit.surface.material, 0};
    }
}

static lope_vec3 move_among_movers(mover *m, lope_vec3 move)
{
    const lope_vec3 start = m->feet;
    lope_hit first;
    m->nearby.lanes.filter.wanted_flags = LOPE_SURFACE_MOVING | LOPE_SURFACE_DYNAMIC;
    if (lope_slide(m, move, &first)) {
        lope_note_hit(m, &first);
    }
    m->nearby.lanes.filter.wanted_flags = 0;
    const lope_vec3 moved = level(minus(m->feet, start));
    m->feet = start;
    return moved;
}

double lope_nav_walk(mover *m, double seconds_left)
{
    character_state *state = m->state;
    /* The feet may have been taken a step away from the data, to the geometry. */
    const double reach = step_down_reach(m) + centimetres(m, HOVER);
    lope_hit ground;
    if (!find_navigation(m, m->feet, reach, &ground)) {
        lope_enter_mode(m, LOPE_MODE_WALKING, 0);
        return seconds_left;
    }
    const drive ground_drive = lope_ground_drive(m);
    const lope_vec3 wanted =
        constrained(m, scaled(level(lope_steer(m, &ground_drive, seconds_left)), seconds_left));
    const lope_vec3 move = m->settings->nav_sweeps ? move_among_movers(m, wanted) : wanted;
    find_navigation(m, plus(m->feet, move), reach + length(move), &ground);
    if (m->settings->nav_follows_geometry) {
        drop_to_geometry(m, &ground);
    }

    const lope_vec3 moved = level(minus(ground.point, m->feet));
    if (!m->root.overrides && !is_within(minus(moved, wanted), centimetres(m, GRAZE))) {
        state->velocity = scaled(limited(moved, length(wanted)), 1 / seconds_left);
    }
    state->velocity.z = 0;
    m->feet = raised(ground.point, centimetres(m, HOVER));
    state->floor = (floor_state){ground.normal, centimetres(m, -HOVER), ground.surface, FLOOR_FACE};
    forget_surroundings(m->self);
    return 0;
}
