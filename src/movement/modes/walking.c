/* Walking: move along the floor, find the floor again, and hover over it. */
#include "movement/modes/modes.h"
#include "movement/rules/footing.h"
#include "movement/rules/frame.h"
#include "movement/rules/pushing.h"
#include "movement/rules/step_up.h"
#include "movement/rules/transition.h"
#include "movement/rules/velocity.h"

/* A move of which less than this share is made has got nowhere. */
#define PINCHED_SHARE 0.01

/* A level move, tilted into a floor's plane. */
static lope_vec3 onto_ramp(const mover *m, lope_vec3 move, lope_vec3 normal)
{
    const lope_vec3 tilted = vec3(move.x, move.y, (normal.x * move.x + normal.y * move.y) * (-1 / normal.z));
    return m->settings->maintain_horizontal_velocity ? tilted : limited(tilted, length(move));
}

/* Whether a hit is only the floor getting steeper. An edge may touch at a walkable angle and be a step. */
static bool is_ramp(const mover *m, const lope_hit *hit)
{
    const floor_state *floor = &m->state->floor;
    if (!is_walkable(m, hit->normal, &hit->surface) || (hit->surface.flags & LOPE_SURFACE_CHARACTER)) {
        return false;
    }
    const double height = dot(minus(hit->point, m->feet), floor->normal) / floor->normal.z;
    const double allowed = forbids_stepping(&hit->surface) ? 0 : m->settings->max_step_height;
    return !is_on_edge(hit) || height + centimetres(m, LOWEST_HOVER - SKIN) <= allowed;
}

/* Returns the share of the move that the step made, or 0. */
static double take_step(mover *m, const lope_hit *obstacle, lope_vec3 move)
{
    const double ground = ground_height(m);
    const double share = lope_step_up(m, obstacle, move, ground);
    footing landing;
    if (share > 0 && share < 1 && lope_find_floor(m, step_down_reach(m), ground, &landing)) {
        m->state->floor = landing.floor;
    } else if (share > 0) {
        m->state->floor.normal = UP_AXIS;
        m->state->floor.height = ground - m->feet.z;
    }
    return share;
}

/* Returns whether anything may have held the move back. */
static bool move_along_floor(mover *m, lope_vec3 move, bool may_step)
{
    floor_state *floor = &m->state->floor;
    walls met;
    met.count = 0;
    bool is_hindered = false;
    lope_vec3 rest = move;
    for (int stride = 0; stride < MAX_STRIDES; stride++) {
        lope_hit hit;
        if (is_negligible(m, rest) || !advance_feet(m, onto_ramp(m, rest, floor->normal), &hit)) {
            return is_hindered;
        }
        move = scaled(move, 1 - hit.fraction);
        if (is_ramp(m, &hit)) {
            *floor = lope_floor_of_contact(m, &hit);
        } else {
            is_hindered = true;
            const double stepped = may_step ? take_step(m, &hit, scaled(rest, 1 - hit.fraction)) : 0;
            move = scaled(move, 1 - stepped);
            if (stepped == 0) {
                lope_note_hit(m, &hit);
                if (!lope_add_wall(m, &met, hit.normal)) {
                    break;
                }
            }
        }
        rest = lope_along_walls_on_floor(m, &met, floor->normal, move);
    }
    return true;
}

static bool keep_footing(mover *m)
{
    footing found;
    if (!lope_find_floor(m, step_down_reach(m), ground_height(m), &found)) {
        return false;
    }
    stand_on(m, &found);
    return true;
}

/* A step onto a steep face that does not hold would slide back, land, and be taken again for ever. */
LOPE_RARE static bool has_climbed_in_vain(mover *m, lope_vec3 start)
{
    const upright capsule = capsule_at(m, m->feet, SKIN);
    lope_hit below;
    return m->feet.z > start.z &&
           sweep_capsule(m, &capsule, vec3(0, 0, centimetres(m, -HIGHEST_HOVER)), &below) &&
           dot(level(below.normal), minus(m->feet, start)) < 0;
}

/* Walls may leave a capsule whose rim is on an edge no level way at all, but room to step down past that
 * edge. */
LOPE_RARE static void step_down_from_pinch(mover *m, lope_vec3 move)
{
    const lope_vec3 start = m->feet;
    const floor_state floor = m->state->floor;
    lope_slide(m, vec3(0, 0, -m->settings->max_step_height), NULL);
    const lope_vec3 slid = minus(m->feet, start);
    if (slid.z > centimetres(m, -2 * HIGHEST_HOVER) || dot(slid, normalized(move)) < centimetres(m, SKIN) ||
        !keep_footing(m)) {
        m->feet = start;
        m->state->floor = floor;
    }
}

static bool may_walk_off(const mover *m)
{
    return m->settings->can_walk_off_ledges && (m->pace.can_walk_off_ledges_crouched || !is_creeping(m));
}

/* Takes back a move that lost the floor, and tries its part along the edge instead. False if there is no
 * floor where it started either. */
LOPE_RARE static bool keep_to_ledge(mover *m, lope_vec3 start, const floor_state *floor, lope_vec3 move)
{
    lope_hit edge;
    m->feet = start;
    m->state->floor = *floor;
    if (probe_down(m, start, m->settings->radius, step_down_reach(m), &edge) && is_on_edge(&edge)) {
        move_along_floor(m, in_plane(move, normalized(level(edge.normal))), true);
        if (keep_footing(m)) {
            return true;
        }
        m->feet = start;
        m->state->floor = *floor;
    }
    return keep_footing(m);
}

static void walk_off_ledge(mover *m, const floor_state *floor)
{
    m->state->floor = *floor;
    raise_event(m->report, LOPE_EVENT_WALKED_OFF_LEDGE);
    lope_enter_mode(m, LOPE_MODE_FALLING, 0);
    m->state->coyote_left = m->settings->coyote_time;
}

/* Whatever height the floor's own slope does not explain, the drawn mesh makes up gradually. */
static void lag_behind_steps(mover *m, const floor_state *before, lope_vec3 moved)
{
    const bool is_on_faces = before->kind == FLOOR_FACE && m->state->floor.kind == FLOOR_FACE;
    const double jolt = is_on_faces ? dot(moved, before->normal) : moved.z;
    if (!is_on_faces || fabs(jolt) > centimetres(m, HOVER)) {
        const double most = m->settings->max_step_height;
        m->self->drawn.step_lag = (float)clamped(m->self->drawn.step_lag - jolt, -most, most);
    }
}

static lope_vec3 with_shove(const mover *m, lope_vec3 velocity)
{
    const double square = length_squared(m->shove);
    return square > 0 ? advanced(velocity, m->shove, 1 - dot(velocity, m->shove) / square) : velocity;
}

double lope_walk(mover *m, double seconds_left)
{
    character_state *state = m->state;
    if (state->floor.kind == FLOOR_NONE) {
        lope_take_footing(m, centimetres(m, SPAWN_REACH));
        if (state->mode != LOPE_MODE_WALKING) {
            return seconds_left;
        }
    }
    const double seconds = next_substep(m, seconds_left);
    const lope_vec3 start = m->feet;
    const floor_state floor = state->floor;
    const drive ground_drive = lope_ground_drive(m);
    const lope_vec3 move = scaled(level(lope_steer(m, &ground_drive, seconds)), seconds);

    m->shove = ZERO_VECTOR;
    bool is_hindered = move_along_floor(m, move, true);
    bool has_floor = keep_footing(m);
    if (!has_floor && is_hindered && has_climbed_in_vain(m, start)) {
        m->feet = start;
        state->floor = floor;
        move_along_floor(m, move, false);
        has_floor = keep_footing(m);
    }
    if (!has_floor && !may_walk_off(m)) {
        has_floor = keep_to_ledge(m, start, &floor, move);
        is_hindered = true;
    }
    if (is_hindered && !m->root.overrides) {
        state->velocity = with_shove(m, scaled(minus(m->feet, start), 1 / seconds));
    }
    if (is_hindered && has_floor && state->floor.kind == FLOOR_STEEP && may_walk_off(m) &&
        length_squared(minus(m->feet, start)) < squared(PINCHED_SHARE) * length_squared(move)) {
        step_down_from_pinch(m, move);
    }
    state->velocity.z = 0;
    if (!has_floor) {
        walk_off_ledge(m, &floor);
        return is_negligible(m, move) ? seconds_left : seconds_left - seconds;
    }
    const lope_surface *surface = &state->floor.surface;
    if (surface->body != floor.surface.body || surface->flags != floor.surface.flags ||
        (surface->flags & LOPE_SURFACE_CHARACTER)) {
        lope_take_base(m);
    }
    lag_behind_steps(m, &floor, minus(m->feet, start));
    return seconds_left - seconds;
}
